"""Other desktops: a second monitor, a dense screen and a Mac's keys. Each is simulated."""

from unittest import mock

import pygame
import pytest
from pygame import Rect

from minesweeper import Level
from minesweeper.desktop import window
from minesweeper.ui.scenes.routes import Deal, Go

FIRST, SECOND = Rect(0, 0, 1024, 768), Rect(1024, 0, 1600, 900)


def place(player):
    native = player.window.native
    return Rect(native.position, native.size)


@pytest.fixture
def monitors(player, monkeypatch):
    """A test may unplug one. The window has been dragged to the second."""
    found = [FIRST, SECOND]
    monkeypatch.setattr(window, "monitors", lambda: found)
    monkeypatch.setattr(
        window._sdl(), "SDL_GetWindowDisplayIndex", lambda _: place(player).collidelist(found)
    )
    player.resize((800, 600))
    player.window.native.position = 1100, 50
    return found


def test_fullscreen_is_on_the_monitor_that_has_the_window(player, monitors):
    asked = []
    with mock.patch.object(player.window, "native", Spy(player, asked)):
        player.key("f11")
        assert asked == [SECOND]
        player.key("f11")
    assert place(player) == Rect(1100, 50, 800, 600)


class Spy:
    """The window, but for going fullscreen, which the dummy driver does on its one screen."""

    def __init__(self, player, asked):
        vars(self).update(
            native=player.window.native,
            set_fullscreen=lambda desktop: asked.append(place(player)),
        )

    def __getattr__(self, name):
        return getattr(self.native, name)

    def __setattr__(self, name, value):
        setattr(self.native, name, value)


def test_the_monitor_is_remembered_until_it_is_gone(player, monitors):
    player.restart()
    assert place(player) == Rect(1100, 50, 800, 600)
    monitors.remove(SECOND)
    player.restart()
    assert FIRST.contains(place(player))


def test_a_dense_screen_has_cells_and_buttons_of_the_same_real_size(player):
    def sizes(density):
        with mock.patch.object(window.DesktopWindow, "density", density):
            player.resize((640 * density, 480 * density))
            player.go(Deal(Level(30, 30, 100)))
            player.tap((15, 15))
            return player.camera.size / density, player.rect("shovel").w / density

    assert sizes(2) == pytest.approx(sizes(1), abs=1)


def test_ctrl_cmd_f_goes_fullscreen_and_back_and_flags_nothing(player):
    player.start()
    for fullscreen in (True, False):
        player.key("f", mod=pygame.KMOD_LCTRL | pygame.KMOD_LGUI)
        assert player.window.fullscreen is fullscreen
    assert not player.game.flags


def all_in_view(player):
    shown = (each for each in player.controls.values() if each.control.focusable)
    return all(each.placed.clip.contains(each.rect) for each in shown)


def test_every_key_is_in_view_on_an_ordinary_screen(player):
    player.resize((1920, 1080))
    player.go(Go.SETTINGS)
    player.click("keys")
    assert "status" in player.controls and all_in_view(player)


def test_the_game_menu_and_the_settings_fit_the_smallest_window(player):
    player.resize((640, 480))
    player.start()
    player.key("f10")
    assert "exit" in player.controls and "figures" not in player.controls and all_in_view(player)
    player.click("settings")
    assert "round_buttons" in player.controls and all_in_view(player)
    player.key("escape", "f8", "f10")
    assert player.controls["figures"].control.state is True
