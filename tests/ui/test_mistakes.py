"""Your mistakes, through the window: from a game to its puzzle, and back to the decision."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from minesweeper import Game, solver
from minesweeper.learn.progress import Progress
from minesweeper.model.record import GameRecord
from minesweeper.storage.progress import Mistake
from minesweeper.ui.scenes.routes import Go
from tools.driver import RIGHT, finish_jobs

from ..helpers import board, cells

WALL = "*...* .*.*. ..... ....."
# Once (4, 0) is open, single numbers prove the mine at (2, 2) and several safe cells.
PLAIN = "..*..*. ....... ..*...* ....*.. ......."

# A board, the moves after its first, the cell that was misjudged, and what is true of that cell.
SLIPS = {
    "a mine that single numbers prove": (PLAIN, (4, 0), [("open", (2, 2))], (2, 2), "mine"),
    "a mine that a pattern proves": (WALL, (3, 0), [("open", (1, 1))], (1, 1), "mine"),
    "a guess beside easy cells": (PLAIN, (4, 0), [("open", (0, 5))], (0, 5), "unsure"),
    "a chord over a flag on a safe cell": (
        WALL,
        (3, 0),
        [("flag", (1, 2)), ("chord", (2, 1))],
        (1, 2),
        "safe",
    ),
    "a pause": (WALL, (3, 0), [("open", (1, 2)), ("open", (0, 0))], (1, 2), "safe"),
}


def store_game(player, layout, first, moves):
    (game := Game.on(board(layout))).open(first, 0)
    for number, (action, cell) in enumerate(moves):
        getattr(game, action)(cell, 9000 + number)
    assert game.over
    player.store.save(record := GameRecord(game))
    player.wait(0)
    return record


def open_learn(player):
    player.go(Go.LEARN)
    player.settle()
    player.wait(100)


def retry(player):
    player.click("retry")
    player.settle()
    player.wait(800)


@pytest.fixture
def unturned(monkeypatch):
    monkeypatch.setattr("minesweeper.learn.puzzles.Puzzle.turned", lambda self, way: self)


def answer(player, cell, what):
    player.click("unsure") if what == "unsure" else player.click(cell, {"safe": 1}.get(what, RIGHT))
    player.settle()


def test_looking_through_games_changes_nothing_until_the_loop_takes_the_result(player):
    store_game(player, WALL, (3, 0), [("open", (1, 1))])
    player.app.go(Go.LEARN)
    finish_jobs()
    player.store.flush()
    assert not player.stack.top.progress.mistakes and not Progress(player.store).mistakes
    player.wait(100)
    assert "1 is due today" in player.text


def test_closing_learn_meanwhile_loses_nothing_and_counts_nothing_twice(player):
    for _ in range(3):
        store_game(player, WALL, (3, 0), [("open", (1, 1))])
    for _ in range(2):
        player.app.go(Go.LEARN)
        player.app.go(Go.BACK)
    for _ in range(2):
        open_learn(player)
        assert "3 are due today" in player.text
        player.restart()


@pytest.mark.parametrize("slip", SLIPS)
def test_a_puzzle_asks_about_the_very_cell_that_was_misjudged(player, unturned, slip):
    *game, cell, truth = SLIPS[slip]
    record = store_game(player, *game)
    open_learn(player)
    retry(player)
    assert not player.game.flags
    for elsewhere in set(cells(solver.probabilities(player.game.position) == 0)) - {cell}:
        player.click(elsewhere)
        assert "Right!" not in player.text and "not the ringed cell" in player.text
    assert (player.board_scene.coach.picture.ring, player.header.pips) == (cell, (None,))
    for wrong in sorted({"safe", "mine", "unsure"} - {truth}):
        answer(player, cell, wrong)
        assert "Right!" not in player.text and player.header.pips == (False,)
        if player.board_scene.coach.page:
            player.key("escape")
    answer(player, cell, truth)
    assert "Right!" in player.text
    player.click("hint")
    player.settle()
    assert player.board_scene.coach.page.beat
    assert Progress(player.store).mistakes[record.key].solved == 0


def test_a_guess_where_only_a_pattern_helped_asks_for_that_safe_cell(player, unturned):
    store_game(player, WALL, (3, 0), [("open", (0, 0))])
    open_learn(player)
    retry(player)
    player.click((0, 0))
    assert "That would be a guess" in player.text
    player.click((1, 2))
    assert "Right!" in player.text


def test_as_a_puzzle_serves_the_move_that_lost_and_not_an_earlier_slip(player, unturned):
    player.play(WALL)
    player.click((3, 0))
    player.wait(9000)
    player.click((1, 2))
    player.click((1, 1))
    player.settle()
    open_learn(player)
    player.key("escape")
    player.wait(800)
    retry(player)
    assert (1, 1) not in player.game.flags
    player.click((1, 1), RIGHT)
    assert "Right!" in player.text and "you opened" in player.text


def keep_as_released(player, key, kind, picture):
    """Store a puzzle that names no cell and is far along its schedule, as earlier releases did."""
    mistake = Mistake(key, "1-1", kind, picture, date(2020, 1, 1), date(2020, 1, 9), 2)
    Progress(player.store).keep(mistake)
    player.wait(0)
    with closing(sqlite3.connect(player.store.path)) as db, db:
        db.execute("UPDATE games SET studied = 1")
    return mistake


@pytest.mark.parametrize("kind", ["blunder", "needless_guess", "pause", "restaged"])
def test_a_released_puzzle_whose_game_is_gone_still_plays(player, kind):
    keep_as_released(player, "gone", kind, "*...* .*.*. 11211 00000")
    open_learn(player)
    retry(player)
    player.click(cells(solver.probabilities(player.game.position) == 0)[0])
    assert "Right!" in player.text


def test_a_released_puzzle_gains_its_cell_and_keeps_its_schedule(player, unturned):
    record = store_game(player, WALL, (3, 0), [("open", (1, 1))])
    old = keep_as_released(player, record.key, "blunder", "*...* .*.*. 11211 00000")
    open_learn(player)
    assert Progress(player.store).mistakes[record.key][-3:] == old[-3:]
    retry(player)
    player.click((1, 1), RIGHT)
    assert "Right!" in player.text
