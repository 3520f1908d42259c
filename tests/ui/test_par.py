"""Par in the window: savings and the split in Review, moments, and playing for par."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pygame
import pytest

from minesweeper import BEGINNER, INTERMEDIATE, Status
from minesweeper.career.moments import Moment
from minesweeper.career.split import Part
from minesweeper.engine import Action
from minesweeper.model import EVERY_MODE
from minesweeper.model.habits import LossCause
from minesweeper.solver.par.shortest import shortest_way
from minesweeper.ui.scenes.routes import DealIn, Go, PlayForPar, PractiseAt, ShowMoments
from tools.driver import LEFT, RIGHT

from ..helpers import history, mines, played
from .tour_of_par import play_par, play_the_long_way


@pytest.fixture
def review(player):
    play_the_long_way(player)
    player.key("v")
    player.settle()
    return player.board_scene


@pytest.fixture
def session(player):
    """A game for par, begun from the menu of another board."""
    player.key("b", "f10", "right")
    player.click("for_par")
    player.settle()
    return player.board_scene.session


def test_review_shows_a_saving_and_then_plays_par(player, review):
    player.click("par")
    assert "1 of 3: One flag and a chord here: 2 clicks, not 3." in player.text
    player.key("return")
    player.settle()
    par = player.board_scene.playback
    assert "The game took 15 clicks." in player.text
    player.wait(60_000)
    assert (par.game.status, par.game.board) == (Status.WON, review.record.game.board)
    assert player.header.clock == str(len(shortest_way(par.game.board)))
    player.key("escape")
    assert player.board_scene is review


def test_the_bands_are_named_and_add_up_to_the_clock(player, review):
    assert "Wasted clicks: 0.6 s" in player.text
    player.resize((360, 640))
    assert "Hesitation Travel Wasted clicks" in player.text


@pytest.mark.parametrize("theme", ["night-sea", "classic", "harbour"])
def test_a_wasted_click_stands_out_in_greys_and_then_goes(player, review, theme):
    player.store.settings.theme, player.store.settings.colour = theme, False
    player.key("end")
    plain = player.pixels((2, 1)).astype(int)
    player.key("home", "right")
    assert (np.abs(player.pixels((2, 1)) - plain) > 90).mean() > 0.02


def test_a_loss_opens_on_its_fatal_move(player):
    player.play("*...* .*.*. ..... .....")
    for cell in ((3, 0), (1, 2), (1, 1)):
        player.wait(3000)
        player.click(cell)
    player.key("v")
    assert "That one could be avoided." in player.text
    assert player.board_scene.playback.index == 2
    player.key("space")
    player.wait(100)
    assert player.board_scene.playback.index == 1


def test_moments_lead_from_game_to_game_and_back(player):
    play_the_long_way(player)
    player.store.save(played("lost"))
    player.go(Go.GAMES)
    moments = [Moment(1, 1, Part.WASTED_CLICKS, 600), Moment(2, 1, LossCause.NEEDLESS_GUESS, 0)]
    player.go(ShowMoments(moments))
    assert "1 of 2: 0.6 s went to wasted clicks." in player.text
    assert player.board_scene.playback.wasted_cells(all_so_far=False) == [(2, 1)] * 2
    player.key("return")
    assert "2 of 2: " in player.text
    assert player.board_scene.record.result == "lost"
    assert player.board_scene.reviewer.guess == 0
    player.key("return")
    assert player.screen == "Scores"


def test_a_moment_of_travel_ticks_what_was_left_behind(player):
    player.play("....* .*... ..... .....")
    for cell in ((3, 0), (1, 0), (1, 1)):
        player.click(cell)
    player.go(ShowMoments([Moment(1, 2, Part.TRAVEL, 300)]))
    player.settle()
    reviewer = player.board_scene.reviewer
    assert (reviewer.jump, (0, 1) in reviewer.coach.picture.marks) == (((1, 0), (1, 1)), True)
    player.key("right")
    assert (reviewer.jump, "went to travel" in player.text) == (None, False)


def test_a_verdict_that_is_put_away_leaves_no_other_claim(player):
    player.store.save(played("lost"))
    player.store.flush()
    player.go(ShowMoments([Moment(1, 1, "1-2", 5000)]))
    player.settle()
    player.key("escape")
    assert ("went to" in player.text, "go_on" in player.controls) == (False, True)


def test_practice_in_a_stored_game_and_an_easy_board(player):
    play_the_long_way(player)
    player.go(PractiseAt(1, 2))
    assert ("Practice" in player.text, player.game.flags) == (True, {(1, 1)})
    player.go(DealIn(INTERMEDIATE, EVERY_MODE["no-guess/easy"]))
    assert player.board_scene.record.mode.key == "no-guess/easy"
    assert player.store.settings.mode == "standard"


def test_par_is_watched_without_figures_of_a_pace(player):
    player.store.settings.show_figures = True
    player.go(PlayForPar(BEGINNER))
    player.settle()
    play_par(player)
    player.key("y")
    player.settle()
    assert player.screen == "ParReview" and "3BV/s" not in player.text


def test_par_can_be_made_and_leaves_no_trace(player):
    player.start("i")
    player.go(PlayForPar(BEGINNER))
    player.settle()
    board = player.game.board
    play_par(player)
    assert ("Par!" in player.text, player.header.clock) == (True, "0")
    player.key("r")
    player.settle()
    assert (player.screen, player.game.board) == ("ParPlay", board)
    player.click((4, 4))
    player.click(mines(player.game)[0])
    player.key("y")
    player.settle()
    assert player.screen == "ParReview"
    player.key("escape", "n")
    player.settle()
    assert (player.screen, player.game.board is board) == ("ParPlay", False)
    player.click((4, 4))
    player.restart()
    assert [(game.level, game.result) for game in history(player.store)] == [
        (INTERMEDIATE, "unfinished")
    ]
    with closing(sqlite3.connect(player.store.path)) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (1,)
    assert player.context.dealer.level == player.context.dealer.saved.waiting.level == INTERMEDIATE
    assert not player.store.tally(BEGINNER, player.context.dealer.mode).played


def test_each_wasted_click_shows_as_it_happens(player, session):
    player.click((0, 0))  # refused, as it is not the start
    player.click((4, 4))
    before = player.pixels((4, 4))
    assert (session.clicks, session.wasted) == (1, [])
    player.click((4, 4), RIGHT)
    assert "2 clicks · 1 wasted" in player.text
    assert "That click was wasted." in player.text
    assert (player.pixels((4, 4)) != before).any()
    for press in (player.down, player.up):  # both buttons are one click
        press((4, 4), RIGHT)
        press((4, 4), LEFT)
    assert session.clicks == 3
    player.click(safe := player.covered(mines=False)[0], RIGHT)
    assert not session.just_wasted  # or that would tell that the flag is wrong
    player.click(safe, RIGHT)
    assert (session.clicks, session.wasted) == (5, [(4, 4), (4, 4), safe])
    assert player.header.clock == str(session.par - 5)


def test_there_is_no_clock_and_no_pause(player, session):
    player.click((4, 4))
    player.blur()
    player.key("p")
    player.wait(5000)
    assert (session.paused, player.header.clock) == (False, str(session.par - 1))


def test_par_by_keys(player, session):
    for action, cell in shortest_way(player.game.board, (4, 4)):
        player.board_scene.view.cursor = cell
        player.key("left", "right") if cell[1] else player.key("right", "left")
        player.key("f" if action is Action.FLAG else "space")
    assert "Par!" in player.text


def test_par_by_finger(player, session):
    player.resize((360, 640))
    for action, cell in shortest_way(player.game.board, (4, 4)):
        player.finger(pygame.FINGERDOWN, cell)
        player.wait(400 if action is Action.FLAG else 50)
        player.finger(pygame.FINGERUP, cell)
    assert "Par!" in player.text


def test_a_quick_game_loads_nothing_of_review_or_par():
    code = "import sys, minesweeper.ui.app, minesweeper.ui.router; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "boards.play" in loaded
    assert not [name for name in loaded.split() if name.endswith((".par", ".review", ".split"))]
