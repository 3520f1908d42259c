"""Playing by mouse, and the rules as the screen shows them."""

import pygame
import pytest
from pygame import Vector2

from minesweeper import Status
from tools.driver import LEFT, MIDDLE, RIGHT

from ..helpers import history, mines, picture

CORNERS = "*..* .... .... *..*"
OFF_BOARD = Vector2(3, 300)


@pytest.fixture
def player(player):
    player.store.settings.animations = False
    return player


@pytest.fixture
def heard(player, monkeypatch):
    """The sounds that reach the mixer."""
    sounds = []

    class Sound(pygame.mixer.Sound):
        def __init__(self, path):
            self.play = lambda: sounds.append(path.stem)

    monkeypatch.setattr(pygame.mixer, "Sound", Sound)
    return sounds


def test_a_pressed_cell_follows_the_pointer(player):
    player.play(CORNERS)
    covered = player.pixels((1, 1))
    player.down((1, 1))
    assert (player.pixels((1, 1)) != covered).any()
    assert player.header.face == "surprised"
    player.move((2, 2))
    assert (player.pixels((1, 1)) == covered).all()
    player.up(OFF_BOARD)
    assert (player.game.status, player.header.face) == (Status.READY, "calm")


def test_no_pixel_between_cells_is_dead(player):
    player.play(CORNERS)
    for corner in ("topleft", "bottomright"):
        rect = player.rect((1, 1))
        player.click(Vector2(getattr(rect.move_to(size=(rect.w - 1, rect.h - 1)), corner)), RIGHT)
    player.click(Vector2(player.rect((1, 1)).bottomright), RIGHT)
    assert [move.cell for move in player.game.moves] == [(1, 1), (1, 1), (2, 2)]


def test_clicks_within_one_frame_all_count(player):
    player.play(CORNERS)
    for cell, button in (((1, 1), LEFT), ((0, 0), RIGHT), ((2, 2), LEFT), ((0, 1), 4)):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            player.queue(kind, pos=player.pos(cell), button=button)
    player.wait(0)
    assert picture(player.game) == "F... .1.. ..1. ...."


def test_shift_click_flags(player):
    player.play(CORNERS)
    player.hold(pygame.KMOD_LSHIFT)
    player.click((1, 1))
    assert (picture(player.game), player.header.mines) == (".... .F.. .... ....", 3)


@pytest.mark.parametrize(
    ("mode", "setting", "button", "chords"),
    [
        ("standard", True, LEFT, True),
        ("standard", False, LEFT, False),
        ("classic", True, LEFT, False),
        ("classic", False, MIDDLE, True),
    ],
)
def test_which_click_on_a_number_chords(player, mode, setting, button, chords):
    player.store.settings.left_chords = setting
    player.play(CORNERS, mode)
    player.click((1, 1))
    player.click((0, 0), RIGHT)
    player.click((1, 1), button)
    assert player.game.position.cells[2, 2] == (1 if chords else -1)


@pytest.mark.parametrize(("mode", "tinted"), [("standard", True), ("classic", False)])
def test_a_number_with_too_many_flags_is_tinted(player, mode, tinted):
    player.play(CORNERS, mode)
    player.click((1, 1))
    plain = player.pixels((1, 1))
    player.click((0, 0), RIGHT)
    assert (player.pixels((1, 1)) == plain).all()
    player.click((0, 1), RIGHT)
    assert (player.pixels((1, 1)) != plain).any() == tinted


def test_only_a_full_left_click_on_the_face_deals(player):
    player.start()
    game, raised = player.game, player.pixels("face")
    player.click("face", RIGHT)
    player.down("face")
    assert (player.pixels("face") != raised).any()
    player.move(OFF_BOARD)
    assert (player.pixels("face") == raised).all()
    player.up(OFF_BOARD)
    assert player.game is game
    player.click("face")
    assert player.game.status is Status.READY


@pytest.mark.parametrize(
    ("mode", "early", "late", "ticks"),
    [("standard", "0", "16:40", 2), ("casual", "3", "16:43", 3), ("classic", "0", "999", 1)],
)
def test_the_clock(player, heard, mode, early, late, ticks):
    player.play(CORNERS, mode)
    player.wait(3000)
    assert player.header.clock == early
    player.click((1, 1))
    player.wait(999_000)
    player.wait(1000)
    assert (player.header.clock, heard) == (late, ["tick"] * ticks)
    player.click((0, 0))
    assert player.game.elapsed() == 1_000_000 + 1000 * int(early)


def test_the_sound_and_the_tick_have_switches(player, heard):
    player.store.settings.tick = False
    player.start()
    player.win(5000)
    player.settle()
    player.key("escape")
    player.start()
    player.click(mines(player.game)[0])
    player.key("s")
    player.start()
    player.win()
    assert heard == ["win", "milestone", "boom"]


@pytest.mark.parametrize("leave", ["p", "blur", "t", "escape"])
def test_pausing_stops_the_clock_hides_the_board_and_resumes_without_a_move(player, leave):
    player.play(CORNERS)
    player.click((1, 1))
    player.wait(2000)
    player.down((2, 2))
    player.blur() if leave == "blur" else player.key(leave)
    player.up(OFF_BOARD)
    player.wait(60_000)
    if player.screen != "Play":
        player.key("escape" if leave == "t" else "return")
    assert player.pixels((0, 1)).std(axis=(0, 1)).max() == 0
    player.click((2, 2))
    player.click((2, 2))
    player.wait(1000)
    assert (picture(player.game), player.header.clock) == (".... .1.. .... ....", "3")


def test_the_result_leaves_the_board_in_place_and_survives_a_fast_player(player):
    player.play(CORNERS)
    place = player.camera.board
    player.click((0, 0))
    assert (player.screen, player.header.face, player.camera.board) == ("Loss", "dead", place)
    player.wait(650)
    player.click((1, 1))
    player.click((1, 1))
    player.tap("new")
    player.key("space", "return")
    assert player.screen == "Loss"
    player.wait(100)
    for cell, pause, button in (((1, 1), 301, LEFT), ((1, 1), 0, LEFT), ((2, 2), 0, RIGHT)):
        player.click(cell, button)
        player.wait(pause)
    player.click((2, 2))
    assert player.screen == "Loss"
    player.click((2, 2))
    assert (player.screen, player.game.status) == ("Play", Status.READY)


def test_casual_asks_before_a_hit_loses(player):
    player.play(CORNERS, "casual")
    player.click((1, 1))
    player.click((0, 0))
    player.key("return")
    assert "Take it back? 3 chances left" in player.text
    assert picture(player.game) == "X... .1.. .... ...."
    player.click("yes")
    assert "2 chances left" in player.text
    assert picture(player.game) == ".... .1.. .... ...."
    player.click((0, 3))
    player.restart()
    player.click("continue")
    assert "Take it back? 2 chances left" in player.text
    player.key("n")
    assert (player.screen, history(player.store)[0].result) == ("Loss", "lost")


def test_casual_says_when_the_flags_run_out(player):
    player.play("*.. ...", "casual")
    player.click((1, 1), RIGHT)
    assert "No flags left" not in player.text
    player.click((1, 2), RIGHT)
    assert "No flags left" in player.text


def test_the_same_board_again_marks_its_start_and_is_unranked(player):
    player.start()
    layout = mines(player.game)
    player.key("r")
    assert (player.pixels((4, 4)) != player.pixels((4, 6))).any()
    player.win()
    assert mines(player.game) == layout
    assert [(s.result, s.ranked) for s in history(player.store)] == [("won", 0), ("abandoned", 0)]


@pytest.mark.parametrize("animations", [True, False])
def test_an_opening_ripples_out_within_200_ms(player, animations):
    player.store.settings.animations = animations
    player.play(" ".join(start.ljust(20, ".") for start in ("*", ".*", "*")))
    player.click((1, 19))
    at_once = player.pixels((1, 5))
    player.wait(200)
    soon = player.pixels((1, 5))
    player.wait(2000)
    assert (player.pixels((1, 5)) == soon).all()
    assert (at_once != soon).any() == animations


def test_a_continued_game_is_heard_once(player, heard):
    player.start()
    player.key("escape", "return", "p")
    player.click(mines(player.game)[0])
    assert heard == ["boom"]
