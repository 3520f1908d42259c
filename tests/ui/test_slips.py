"""No ordinary key or click loses a game or changes a name by surprise."""

import ctypes
import os
import struct
import sys
from contextlib import closing
from pathlib import Path
from unittest import mock

import pygame
import pytest

from minesweeper import Status
from minesweeper.desktop.window import DesktopWindow
from minesweeper.ui.app import App
from minesweeper.ui.scenes.routes import Deal

from ..helpers import history, picture

WALL = "*...* .*.*. ..... ....."


def cursor_on_a_mine(player, mode="standard"):
    player.play(WALL, mode)
    player.click((3, 0))
    player.key("up", "up", "up", "right")
    assert player.game.board.mines[player.board_scene.view.cursor]


def test_the_first_words_fit_the_device_last_used(player):
    player.key("b")
    for use, words in (
        (lambda: player.tap((0, 0)), "Tap twice to open. Hold to flag."),
        (lambda: player.move((1, 1)), "Click to open. Right-click to flag."),
        (lambda: player.key("left"), "Press Space to open, and F to flag."),
    ):
        use()
        assert words in player.text


def test_while_the_strip_asks_something_enter_is_its_main_button(player):
    cursor_on_a_mine(player)
    player.key("h")
    assert "Show where" in player.text
    player.key("return")
    assert "Show why" in player.text
    player.key(*["return"] * 9)
    assert ("Got it" in player.text, player.game.status) == (False, Status.PLAYING)
    player.wait(700)
    player.key("return")
    assert player.screen == "Loss"


def test_enter_answers_the_question_about_the_rank(player):
    player.key("e", "space", "h", "return")
    assert (player.game.helped, len(player.game.moves)) == (True, 2)


@pytest.mark.parametrize("mod", [pygame.KMOD_LALT, pygame.KMOD_LCTRL], ids=["alt", "ctrl"])
def test_no_shortcut_fires_with_a_modifier_but_alt_enter_switches_fullscreen(player, mod):
    cursor_on_a_mine(player)
    before = picture(player.game)
    player.key("x", "n", "space", "f", "return", mod=mod)
    assert (player.stack.running, player.screen, picture(player.game)) == (True, "Play", before)
    assert player.window.fullscreen == (mod == pygame.KMOD_LALT)


def test_after_a_first_top_ten_win_each_key_does_what_its_button_says(player):
    for key, screen in (("v", "Review"), ("t", "Scores"), ("return", "Play")):
        player.start()
        player.win()
        player.wait(700)
        assert "name" in player.controls
        player.type(key) if len(key) == 1 else player.key(key)
        player.settle()
        assert player.screen == screen
    assert {player.store.settings.name, *(s.name for s in history(player.store))} == {"", "Player"}


@pytest.mark.parametrize(("command", "screen"), [("NEW", "Play"), ("SCORES", "Scores")])
def test_space_does_at_once_what_it_was_bound_to(player, command, screen):
    player.store.bind_key(command, "space")
    player.play(WALL)
    player.click((0, 0))
    player.key("space")
    assert player.screen == screen


def test_the_guard_follows_a_rebound_open_key(player):
    player.store.bind_key("OPEN", "n")
    cursor_on_a_mine(player, "casual")
    player.key("n", "n")
    assert "Take it back?" in player.text


def test_whatever_hides_the_board_pauses_it(player, tmp_path):
    (tmp_path / "position.txt").write_text("mines: 2\n01..\n01..\n01..")
    player.start()
    player.key("f10")
    player.drop(tmp_path / "position.txt")
    player.wait(60_000)
    player.key("escape", "escape")
    assert ("Paused" in player.text, player.header.clock) == (True, "0")


def test_continue_brings_back_the_cursor_and_the_zoom(player):
    player.key("e", "space", "left", "+", "+")
    before = player.board_scene.view.cursor, player.camera.board
    player.key("escape", "return")
    assert (player.board_scene.view.cursor, player.camera.board) == before


def test_a_clipboard_that_another_program_holds_gets_a_line(player):
    player.start()
    with mock.patch("pygame.scrap.put_text", side_effect=pygame.error("cannot open clipboard")):
        player.key("c", mod=pygame.KMOD_LCTRL)
    assert "another program holds the clipboard" in player.text


@pytest.fixture
def sdl(player):
    """The library under pygame, for events that pygame itself would not make."""
    if sys.platform != "linux":
        pytest.skip("finds the library through /proc")
    maps = Path("/proc/self/maps").read_text().splitlines()
    library = ctypes.CDLL(next(line.split()[-1] for line in maps if "libSDL2-2" in line))
    library.SDL_strdup.restype = ctypes.c_void_p
    return library


def test_quarter_notches_scroll_the_whole_distance(player, sdl):
    player.store.settings.cell_size = 64
    player.key("e")
    player.wheel(9)
    top = player.camera.board.y
    player.wheel(-1)
    notch = top - player.camera.board.y
    player.wheel(9)
    for whole in (0, 0, 0, -1):  # SDL adds the fractions up
        event = struct.pack("IIIIiiIff", pygame.MOUSEWHEEL, 0, 0, 0, 0, whole, 0, 0, -0.25)
        sdl.SDL_PushEvent(event.ljust(56, b"\0"))
    player.wait(0)
    assert top - player.camera.board.y == notch > 0


@pytest.mark.parametrize(("text", "shown"), [("S..*\n....", "Start at the marked"), ("", "empty")])
def test_a_dropped_file_whose_name_is_not_utf_8_is_opened(player, sdl, tmp_path, text, shown):
    name = os.fsencode(tmp_path) + b"/\xff.txt"
    Path(os.fsdecode(name)).write_text(text)
    sdl.SDL_PushEvent(struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(name)).ljust(56, b"\0"))
    assert shown in player.text


@pytest.mark.parametrize("question", ["resume", "take back"])
def test_a_double_enter_that_answers_the_strip_opens_nothing(player, question):
    player.play("*...* .*.*. ..... .....", "casual")
    player.click((3, 0))
    player.key("up", "up", "up", "right", "p" if question == "resume" else "space")
    player.wait(1000)
    player.key("return", "return")
    assert player.game.live and not player.board_scene.session.paused


def test_a_click_on_another_cell_just_after_resuming_is_a_move(player):
    player.start("e")
    first, *_, other = player.covered(mines=False)
    player.key("p")
    player.click(first)
    player.click(other)
    assert player.game.last_cell == other


def test_a_game_that_is_dealt_before_the_first_frame_starts_its_clock_at_zero(store):
    store.settings.mode = "casual"
    with mock.patch("minesweeper.ui.app.clock", return_value=5_000_000):
        app = App(store, DesktopWindow(store.settings, windowed=True))
    with closing(app.window), closing(app):
        app.go(Deal())
        app.step([], 5_002_000)
        assert app.stack.top.header().clock == "2"
