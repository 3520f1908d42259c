"""Screenshots of this game, played with no window."""

import numpy as np

from minesweeper import Level
from minesweeper.screenshots.reading import Grid
from minesweeper.ui.scenes.routes import Deal

from ..driver import RIGHT, Driver
from .samples import Sample
from .scoring import rows_of


def play_some(player: Driver, level: Level, seed: int, clicks: int) -> None:
    """Deal a board, open some safe cells and flag a few mines."""
    chance = np.random.default_rng(seed)
    player.go(Deal(level, seed=seed))
    player.click((level.rows // 2, level.cols // 2))
    player.settle()
    for click in range(clicks):
        flags = click % 3 == 2
        cells = player.covered(mines=flags)
        if len(cells) > 1 and player.screen == "Play":
            cell = cells[chance.integers(len(cells))]
            player.click(cell, RIGHT) if flags else player.click(cell)
    player.wait(2000)


def screenshot_of(player: Driver, name: str = "") -> Sample:
    """The whole window, and the position that it shows."""
    player.settle()
    player.wait(2000)
    tiles = player.game.field.tiles
    rows, cols = tiles.shape
    first, last = player.rect((0, 0)), player.rect((rows - 1, cols - 1))
    if player.rect((0, 1)).top != first.top:  # an upright window shows a wide board on its side
        tiles = tiles.T
    grid = Grid(first.left, first.top, last.right, last.bottom, *tiles.shape)
    return Sample(name, player.pixels().swapaxes(0, 1), rows_of(tiles), grid)
