"""Whatever a screen began stops when the player leaves it: presses, playback and work."""

import threading
from contextlib import contextmanager
from unittest import mock

import pygame
import pytest

from minesweeper.background import report_progress, running_jobs
from minesweeper.ui.scenes.routes import Go, OpenFiles, OpenReview

from ..helpers import played

WALL = "*...* .*.*. ..... ....."


@contextmanager
def endless(target):
    """Make a function work until its job is stopped. The event is set once it has been."""
    stopped, abandoned = threading.Event(), threading.Event()

    def work(*_, **__):
        try:
            while not abandoned.wait(0.002):
                report_progress(0)
            raise ValueError("the test is over")
        finally:
            stopped.set()

    with mock.patch(target, work):
        try:
            yield stopped
        finally:
            abandoned.set()


def in_play(*keys):
    def begin(player):
        player.play(WALL)
        player.click((3, 0))
        player.key(*keys)

    return begin


def won(player):
    player.play(WALL)
    player.win()


def visiting(place):
    def begin(player):
        player.store.save(played("lost"))
        player.wait(0)
        player.go(place)
        player.wait(0)

    return begin


WORK = {
    "play.coach.hint_pages": in_play("h"),
    "play.coach.probabilities": in_play("o"),
    "play.coach.best_move": in_play("o"),
    "ui.scenes.boards.endings.review": won,
    "ui.scenes.learn.overview.study_games": visiting(Go.LEARN),
    "ui.review_router.Playback": visiting(OpenReview(played())),
    "ui.scenes.dialogs.importing.import_files": lambda p: p.go(OpenFiles([p.folder], True)),
}


@pytest.mark.parametrize("function", WORK)
def test_a_screens_work_stops_when_it_closes(player, function):
    with endless(f"minesweeper.{function}") as stopped:
        WORK[function](player)
        assert not stopped.is_set()
        player.go(Go.MENU)
        assert stopped.wait(10)
    assert (player.screen, "Error" in player.text) == ("Menu", False)


@pytest.mark.parametrize("function", ["probabilities", "best_move"])
def test_the_odds_of_a_position_are_not_worked_on_after_it_has_gone(player, function):
    with endless(f"minesweeper.play.coach.{function}") as stopped:
        in_play("o", "o")(player)
        assert stopped.wait(10)


def test_judging_gives_way_to_a_game_and_goes_on_after_it(player):
    with endless("minesweeper.career.judging.judge_games") as stopped:
        visiting(Go.GAMES)(player)
        assert not stopped.is_set()
        player.key("b")
        player.wait(0)
        assert stopped.wait(10)
    player.key("escape")
    player.settle()
    assert player.store.db.read("SELECT judged FROM games") == [(1,)]


def test_the_program_does_not_end_while_games_are_being_judged(player):
    with endless("minesweeper.career.judging.judge_games") as stopped:
        visiting(Go.GAMES)(player)
        before = set(running_jobs)
        player.context.backlog.close()
        assert (stopped.is_set(), bool(before - set(running_jobs))) == (True, True)


def test_a_finger_that_rests_on_a_cell_does_nothing_once_the_menu_opens(player):
    in_play()(player)
    player.finger(pygame.FINGERDOWN, (0, 0))
    player.key("f10", "escape")
    player.wait(600)
    assert not player.game.flags


@pytest.mark.parametrize("leave", [["f10", "escape"], ["p", "p"]])
def test_a_press_or_a_tap_does_not_outlast_a_menu_or_a_pause(player, leave):
    in_play()(player)
    player.tap((0, 1))
    player.key(*leave)
    assert "shovel" not in player.controls
    player.down((0, 1))
    player.key(*leave)
    player.up((0, 1))
    assert len(player.game.moves) == 1


def test_a_button_that_is_held_as_the_focus_goes_is_not_pressed(player):
    in_play()(player)
    player.down("face")
    player.blur()
    player.up("face")
    assert (len(player.game.moves), "Paused" in player.text) == (1, True)


def test_half_a_click_on_a_finished_board_is_forgotten_with_the_focus(player):
    won(player)
    player.wait(700)
    player.click((0, 1))
    player.down((0, 1))
    player.blur()
    player.up((0, 1))
    assert player.screen == "Win"


def test_tab_shows_that_the_player_has_seen_the_result(player):
    in_play()(player)
    player.click((0, 0))
    player.key("return")
    assert player.screen == "Loss"
    player.key("tab", "return")
    assert player.screen == "Dropdown"


def test_escape_puts_away_one_thing_at_a_time(player):
    in_play("h")(player)
    player.tap((0, 1))
    seen = []
    for _ in range(3):
        player.key("escape")
        seen.append(("shovel" in player.controls, "safe cell." in player.text, player.screen))
    assert seen == [(False, True, "Play"), (False, False, "Play"), (False, False, "Menu")]


def test_a_compact_loss_opens_for_its_verdict_and_its_proof_and_closes_in_turn(player):
    player.key("f9")
    in_play()(player)
    player.click((1, 1))
    states = []
    for key in ("h", "h", "escape", "escape"):
        player.settle()
        player.key(key)
        states.append((bool(player.window.fitted), player.board_scene.coach.looking_back))
    assert states == [(False, False), (False, True), (False, False), (True, False)]


def test_a_passing_message_goes_after_its_time(player):
    player.key("s")
    player.wait(2499)
    assert "Sound off" in player.text
    player.wait(1)
    assert "Sound off" not in player.text


def test_a_proof_can_be_closed_midway_and_its_last_page_has_one_way_out(player):
    in_play("h")(player)
    player.settle()
    assert player.controls["got_it"].control.primary is False
    while player.board_scene.coach.has_more:
        player.key("h")
    assert player.text.count("Got it") == 1
    player.click("got_it")
    assert player.board_scene.coach.page is None


def test_a_window_that_was_covered_is_painted_again_whole(player):
    player.settle()
    before = player.pixels()
    player.window.surface.fill("red")
    player.post(pygame.WINDOWEXPOSED)
    assert (player.pixels() == before).all()


@pytest.mark.parametrize(("files", "told"), [(40, False), (42, True)])
def test_a_long_report_of_an_import_says_how_much_it_leaves_out(player, tmp_path, files, told):
    for number in range(files):
        (tmp_path / f"{number}.jpg").touch()
    player.drop(*tmp_path.glob("*.jpg"))
    assert ("more." in player.text, "And 2 more." in player.text) == (told, told)


def test_what_an_error_left_half_drawn_is_painted_over(player):
    def fail():
        with player.app.recovering():
            player.window.surface.fill("red")
            raise KeyError("oops")

    fail()
    player.wait(0)
    once, player.app._recovered_at = player.pixels(pygame.Rect(0, 0, 50, 50)), -1e9
    fail()  # under the same dialog, so that nothing else makes the corner change
    player.wait(0)
    assert (player.pixels(pygame.Rect(0, 0, 50, 50)) == once).all()
