"""The tour's walk past par: savings, moments, watching it and playing for it."""

from unittest import mock

from minesweeper import BEGINNER, Level
from minesweeper.career.moments import Moment
from minesweeper.career.split import Part
from minesweeper.engine import Action
from minesweeper.play.findings import Page, ShorterWay
from minesweeper.solver.par.shortest import shortest_way
from minesweeper.ui.scenes.routes import PlayForPar, PractiseAt, ShowMoments
from tools.driver import LEFT, MIDDLE, RIGHT

from ..helpers import history, mines

# The opening proves both mines of the second row, and the cell between them.
LEDGE = "*....*. .*.*... ......* ......."
BUTTONS = {Action.OPEN: LEFT, Action.FLAG: RIGHT, Action.CHORD: MIDDLE}


def play_the_long_way(player):
    """Win `LEDGE` with two wasted clicks, a useless flag, and a click for each cell."""
    player.play(LEDGE)
    player.click((3, 0))
    player.wait(900)
    for _ in range(2):
        player.click((2, 1), MIDDLE)
    player.wait(900)
    player.click((1, 1), RIGHT)
    while player.screen == "Play":
        player.wait(300)
        player.click(player.covered(mines=False)[-1])
    player.settle()


def play_par(player):
    """Make the clicks of par, with the mouse."""
    for action, cell in shortest_way(player.game.board, player.board_scene.record.start):
        player.click(cell, BUTTONS[action])


def par(player):
    play_the_long_way(player)
    game_id = max(each.id for each in history(player.store))
    player.key("v")
    player.settle()
    yield "split"
    player.key("y")
    yield "saving"
    for flags in (None, 0, 1, 2):
        player.board_scene.coach.pages = [Page(ShorterWay(flags, 1 + (flags or 0), 5))]
        player.resize(player.window.size)
        yield "shorter-way"
    player.click("watch")
    player.settle()
    player.wait(1200)
    yield "watching"
    moments = [Moment(game_id, 1, part, 1800) for part in Part]
    moments.append(Moment(game_id, 4, Part.PATTERNS, 1800))
    moments.append(Moment(game_id, 0, Part.EXTRA_CLICKS, 200))
    player.go(ShowMoments(moments))
    for moment in moments:
        player.settle()
        yield f"moment-{moment.reason}"
        player.click("go_on")

    player.go(PractiseAt(game_id, 1))
    player.settle()
    yield "jump"
    player.wait(9000)
    player.go(PlayForPar(Level(40, 40, 99)))
    player.settle()
    yield "too-large"
    player.go(PlayForPar(BEGINNER))
    player.settle()
    yield "ready"
    for _ in range(2):
        player.click((4, 4))
    yield "wasted"
    player.click(mines(player.game)[0])
    player.settle()
    yield "lost"
    for name, par_is_more in (("over", -2), ("level", 0), ("under", 1)):
        player.key("r")
        player.settle()
        session = player.board_scene.session
        with mock.patch.object(session, "par", session.par + par_is_more):
            play_par(player)
            player.wait(3000)
            yield f"won-{name}"
