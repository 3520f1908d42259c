"""Hints, odds, no-guess games and the reasons for a loss."""

import threading

import numpy as np
import pygame
import pytest

from minesweeper import Level, Position, Status, formats, solver
from minesweeper.background import report_progress, start
from minesweeper.play.findings import Mark, Page, PlainFinding
from minesweeper.text.numbers import percent
from minesweeper.ui.scenes.routes import Deal, WaitFor
from tools.driver import MIDDLE, RIGHT, finish_jobs

from ..helpers import history, mines, picture

# Opening the bottom row leaves 1 1 2 1 1 under two rows of covered cells.
WALL = "*...* .*.*. ..... ....."
FIFTY = "*. .. .."


def lit(player):
    player.settle()
    return set(player.stack.top.coach.page.lit)


def safe(player):
    player.settle()
    return {cell for cell, mark in player.stack.top.coach.page.marks.items() if not mark.mine}


def test_a_hint_tells_a_little_more_each_time(player):
    player.play(WALL)
    player.click((3, 0))
    player.key("h")
    assert "There is a safe cell." in player.text
    assert not lit(player)
    player.key("h")
    assert lit(player)
    assert not safe(player)
    covered = {cell: player.pixels(cell) for cell in np.ndindex(2, 5)}
    player.key(*"hhhh")
    assert "safe." in player.text
    cell = min(safe(player))
    assert solver.probabilities(player.game.position)[cell] == 0
    assert (player.pixels(cell) != covered[cell]).any()
    player.click(cell)
    assert "Got it" not in player.text


def test_a_wrong_flag_is_pointed_out_first(player):
    player.play(WALL)
    player.click((3, 0))
    player.click((1, 4), RIGHT)
    player.key("h")
    assert "One of your flags is wrong." in player.text
    player.key(*"hhhhhh")
    assert (1, 4) in safe(player) and "That flag is wrong" in player.text
    player.click((1, 4), RIGHT)
    assert "wrong" not in player.text


def test_a_forced_guess_is_named_with_its_risk(player):
    player.play(FIFTY)
    player.click((2, 0))
    player.key("h")
    assert "You must guess." in player.text
    player.key("h")
    assert "being a mine is 50%" in player.text


@pytest.mark.parametrize("key", ["h", "o"])
@pytest.mark.parametrize("accepts", [True, False])
def test_help_unranks_a_game_only_after_a_warning(player, key, accepts):
    player.start()
    player.wait(300)
    board = player.pixels(player.camera.board)
    player.key(key)
    assert "Help makes this game unranked." in player.text
    assert (player.pixels(player.camera.board) == board).all()
    player.key(key if accepts else "escape")
    player.restart()
    player.key("return", "p")
    player.win()
    assert history(player.store)[0].ranked == (not accepts)


def test_the_odds_follow_the_game(player):
    player.store.settings.animations = False
    player.play(WALL)
    player.click((3, 0))
    looks = [player.pixels((0, 0)).tobytes()]
    for step in (lambda: player.key("o"), lambda: player.click((1, 0)), lambda: player.key("o")):
        step()
        player.settle()
        looks.append(player.pixels((0, 0)).tobytes())
    assert len(set(looks)) == 3
    assert looks[0] == looks[-1]


def test_only_certainty_is_0_or_100():
    chances = [0, 1e-9, 0.007, 0.5, 0.996, 1]
    assert list(map(percent, chances)) == ["0%", "<1%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize(
    ("layout", "clicks", "reason"),
    [
        (WALL, [(3, 0), (1, 1)], "That one could be avoided."),
        (WALL, [(3, 0), (0, 0)], "There was no need to guess."),
        (FIFTY, [(2, 0), (0, 0)], "Plain bad luck. No cell was safe. That move had a risk of 50%"),
        (
            "*..... ...... .....*",
            [(0, 1), (0, 0)],
            "one was safer. Lesson → That move had a risk of 20%",
        ),
        (FIFTY, [(0, 0)], "The first cell."),
    ],
)
def test_a_loss_says_why(player, layout, clicks, reason):
    player.play(layout)
    for cell in clicks:
        player.wait(2001)  # the opening is over
        player.click(cell)
    assert reason in player.text


def test_a_quick_guess_at_the_start_is_no_mistake(player):
    player.play(WALL)
    player.click((3, 0))
    player.click((0, 0))
    assert "An opening click. That move had a risk of 40%." in player.text
    assert "retry" not in player.controls
    player.key("v")
    player.settle()
    player.key("escape")
    assert "0 mistakes" in player.text


def test_hints_loss_and_review_agree_on_a_sealed_pair(player):
    player.play("*....... ........ **...... " + "........ " * 4 + "......*.")
    player.click((4, 4))
    player.wait(5000)
    player.key("a")
    player.click((0, 0))
    player.settle()
    player.key("h")
    assert "No play elsewhere can tell anything about that cell." in player.text
    player.key("escape")
    player.click((0, 0))
    assert "Plain bad luck. No play elsewhere could have told" in player.text
    assert "No cell was safe" not in player.text
    assert "retry" not in player.controls
    player.key("v")
    player.settle()
    player.key("escape")
    assert "0 mistakes" in player.text


def test_a_chord_over_a_wrong_flag_is_explained_step_by_step(player):
    player.play(WALL)
    player.click((3, 0))
    player.click((1, 0), RIGHT)
    player.click((2, 0), MIDDLE)
    assert "A chord over a wrong flag." in player.text
    player.key(*"hhhhhh")
    assert (1, 0) in safe(player)
    player.key("escape")
    assert "Try from here" in player.text


def test_try_from_here_plays_on_and_leaves_the_loss_on_record(player):
    player.start()
    before = picture(player.game)
    player.click(mines(player.game)[0])
    player.key("u")
    assert (player.screen, picture(player.game)) == ("Play", before)
    player.win()
    assert "Practice" in player.text
    assert [score.result for score in history(player.store)] == ["lost"]


def test_a_no_guess_win_has_a_table_of_its_own(player):
    player.click("difficulty")
    player.click("mode.no-guess")
    player.start()
    while player.screen == "Play":
        player.click(solver.hint(player.game.position)[-1].safe[0])
    assert [(score.mode, score.ranked) for score in history(player.store)] == [("no-guess", True)]


def test_slow_work_shows_progress_and_can_be_cancelled(player):
    release = threading.Event()

    def slow():
        release.wait()
        report_progress(0.5)
        pytest.fail("the work went on")

    player.key("b")
    player.go(WaitFor("Laying the mines", "", slow, pytest.fail))
    player.wait(5000)
    player.click("back")
    release.set()
    player.settle()
    assert (player.screen, player.game.status, player.header.clock) == ("Play", Status.READY, "0")


def test_past_its_limit_the_solver_says_so(player):
    player.go(Deal(Level(101, 100, 2000)))
    player.key("space", "h")
    assert "up to 10,000 cells" in player.text
    assert not player.game.helped


def test_the_odds_stop_when_their_job_is_cancelled():
    cells = np.full((41, 41), -1)
    cells[1::2, 1::2] = 2
    go = threading.Event()
    ended = []
    job = start(lambda: ended.append(go.wait() and solver.probabilities(Position(cells, 400))))
    job.cancel()
    go.set()
    job.wait()
    assert not ended


def test_a_job_that_ends_in_mid_frame_is_still_drawn(player, monkeypatch):
    player.play(WALL)
    coach, go = player.stack.top.coach, threading.Event()
    coach.show_from_job(lambda: go.wait() and [Page(PlainFinding.SAFE_CELL, {(0, 0): Mark(False)})])
    plain, strip = player.pixels((0, 0)), player.stack.top.strip

    def finish_then_describe():
        go.set()
        finish_jobs()
        return strip()

    monkeypatch.setattr(player.stack.top, "strip", finish_then_describe)
    player.post(pygame.WINDOWEXPOSED)
    player.wait(0)
    assert (player.pixels((0, 0)) != plain).any()


def test_a_copy_of_a_running_game_is_no_way_around_the_warning(player):
    player.start()
    player.restart()
    pygame.scrap.put_text(
        formats.to_text(formats.PositionFile(player.store.load(1).game.position, ()))
    )
    player.key("v", mod=pygame.KMOD_LCTRL)
    assert "That position is from this game." in player.text
    assert player.screen == "Play"


def test_a_small_risk_does_not_look_like_none(player):
    def top_left(risk):
        player.board_scene.coach.odds.chances = np.full((4, 5), risk)
        player.post(pygame.WINDOWEXPOSED)
        return player.pixels((0, 0)).tobytes()

    player.play(WALL)
    assert len({top_left(risk) for risk in (0.0, 0.001, 0.01, 0.99, 0.999, 1.0)}) == 6


def test_a_hint_brings_its_cells_into_view(player):
    player.store.settings.cell_size = 96
    player.go(Deal(Level(100, 100, 1500), 1))
    player.key("space")
    player.wheel(99)
    player.key("h")
    player.settle()
    player.key("h")
    assert all(map(player.camera.shows, lit(player) or [(99, 99)]))
