"""The tour's walk past Study: a reading, its corners and total, the editor, and sharing."""

from unittest import mock

import numpy as np

from minesweeper.engine import Tile
from minesweeper.formats import PictureFile
from minesweeper.screenshots.reading import Grid, Reading
from minesweeper.ui.scenes.routes import Go, OpenPicture

PITCH, MARGIN = 20, 30  # of the made-up screenshots, in pixels
# The 1-2-1 proves the middle cell of the top row safe.
ROWS = ".....", "11211", "00000"


def reading_of(rows=ROWS, doubtful=(), is_cut=False):
    """A reading of these rows, with a picture in which each cell's colour tells its place."""
    tiles = [[{".": Tile.COVERED, "F": Tile.FLAG}.get(c) or int(c) for c in row] for row in rows]
    down, across = np.indices(shape := np.shape(tiles))
    cells = np.dstack([down * 8, across * 8, np.full(shape, 200)]).repeat(PITCH, 0).repeat(PITCH, 1)
    pixels = np.pad(cells, [(MARGIN, MARGIN)] * 2 + [(0, 0)]).astype(np.uint8)
    grid = Grid(MARGIN, MARGIN, MARGIN + cells.shape[1], MARGIN + cells.shape[0], *shape)
    return Reading(pixels, grid, np.array(tiles, np.int8), frozenset(doubtful), is_cut)


def show_reading(player, *facts, mines=None, **more):
    player.app.router.show(PictureFile(reading_of(*facts, **more), mines))
    player.settle()


def press(player, *places):
    for place in places:
        player.click(place)
        player.settle()


def study(player):
    player.go(Go.STUDY)
    yield "start"
    player.go(OpenPicture(np.zeros((90, 160, 3), np.uint8)))
    player.settle()
    yield "unread"
    press(player, "corners")
    yield "corners"
    show_reading(player, is_cut=True, doubtful=[(1, 0)])
    yield "cut"
    press(player, "hint")
    yield "cut-total"
    show_reading(player, ("....3", *ROWS[1:]), is_cut=True)
    yield "cut-clash"
    show_reading(player, mines=2, is_cut=True)
    press(player, "hint")
    yield "cut-proof"
    show_reading(player, (".F...", *ROWS[1:]), doubtful=[(1, 0), (1, 4)])
    yield "doubtful"
    press(player, "game")
    yield "menu"
    player.key("escape")
    press(player, "hint")
    yield "total"
    press(player, "ok")
    yield "no-total"
    press(player, "text")
    player.type("9")
    press(player, "ok")
    if player.screen == "Study":
        player.go(Go.BACK)
        player.settle()
    yield "wrong-total"
    show_reading(player, mines=2, doubtful=[(1, 0)])
    press(player, "hint")
    yield "proof"
    player.key("escape")
    player.wait(1000)
    yield "position"
    for site in ("", "example.org"):
        player.store.settings.site = site
        press(player, "share")
        yield "share"
        player.key("escape")
    player.store.settings.site = ""
    show_reading(player, mines=2)
    yield "sure"
    player.go(Go.STUDY)
    yield "last"
    press(player, "grid")
    yield "empty"
    press(player, "tile.8", (0, 0))
    yield "clash"
    press(player, "undo")
    player.key("down")
    yield "by-keys"
    with mock.patch("minesweeper.play.running.RunningGames.shown_in", return_value=["key"]):
        player.key("1")
        player.settle()
    yield "running"
    press(player, "size")
    yield "size"
