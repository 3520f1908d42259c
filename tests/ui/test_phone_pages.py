"""The screens without a board, under a finger on a phone."""

import pygame
import pytest

from minesweeper.ui.app import FRAME_MS
from minesweeper.ui.geometry import Vector2
from minesweeper.ui.platform import Command
from minesweeper.ui.scenes.routes import Go

from ..helpers import played
from .test_phone_layout import phone_faults
from .tour_of_pages import pages_on_a_phone


@pytest.fixture
def phone(player):
    player.resize((360, 640))
    return player


@pytest.fixture
def games(phone):
    """The Games tab, with fifteen wins and a loss."""
    for number in range(16):
        phone.store.save(played("lost" if number == 3 else "won", 20_000 + 1000 * number))
    phone.go(Go.MENU)
    phone.wait(0)
    for name in ("scores", "tab.games"):
        phone.tap(name)
    phone.settle()
    return phone


def swipe(player, by, rest=0):
    """Drag a finger up by `by` pixels in 48 ms, and lift it `rest` ms later."""
    player.finger(pygame.FINGERDOWN, Vector2(150, 400))
    for step in (1, 2, 3):
        player.wait(16)
        player.finger(pygame.FINGERMOTION, Vector2(150, 400 - by * step / 3))
    player.wait(rest)
    player.finger(pygame.FINGERUP, Vector2(150, 400 - by))


def offset(player, name="games"):
    return player.controls[name].control.offset


def test_a_flick_glides_slows_and_stops(games):
    swipe(games, 60)
    places = [offset(games)]
    for ms in (100, 100, 3000, 100):
        games.wait(ms)
        places.append(offset(games))
    assert places[1] - places[0] > places[2] - places[1] > 0
    assert places[2] < places[3] == places[4]


def test_a_finger_that_rests_first_leaves_the_list_exactly_there(games):
    top = games.rect("row.3").top
    swipe(games, 50, rest=150)
    games.wait(500)
    assert games.rect("row.3").top == pytest.approx(top - 50, abs=1)


def test_a_touch_stops_a_glide_and_presses_nothing(phone):
    phone.tap("settings")
    swipe(phone, 24)
    phone.wait(30)
    assert phone.app.next_step_at == phone.now + FRAME_MS
    there = offset(phone, "body")
    phone.tap("sound")
    phone.wait(500)
    assert phone.store.settings.sound and offset(phone, "body") == there
    phone.tap("sound")
    assert not phone.store.settings.sound


def test_games_are_filtered_sorted_selected_and_watched_by_touch(games):
    for name in ("filters", "result", "won", "back", "sort", "sort.time"):
        games.tap(name)
        games.settle()
    assert "15 games" in games.text and "20.00" in games.controls["row.1"].control.label
    for name in ("select", "row.2", "row.4", "export"):
        games.tap(name)
    assert "3 selected" in games.text
    for name in ("back", "select", "row.2", "watch"):
        games.tap(name)
    games.settle()
    assert games.screen == "Review"


def test_the_keys_keep_the_cursor_in_view(games):
    games.key("end")
    assert games.rect("games").inflate(2, 2).contains(games.rect("row.16"))


def test_buttons_wrap_with_the_main_one_lowest_and_widest(games):
    back, export, watch = map(games.rect, ("back", "export", "watch"))
    assert export.bottom < watch.top == back.top and watch.w > 2 * back.w


def test_a_game_is_three_taps_away_and_continue_names_it(phone):
    phone.tap("difficulty")
    phone.tap("play")
    assert phone.screen == "Play"
    phone.click((4, 4))
    phone.go(Go.MENU)
    phone.wait(0)
    assert "Beginner" in phone.text


def test_custom_raises_no_keyboard_and_keeps_its_fields_high(phone):
    for name in ("difficulty", "level.custom", "play"):
        phone.tap(name)
    assert not phone.stack.top.controls.field and phone.rect("mines").bottom < 320


def test_nothing_is_offered_that_a_phone_lacks(phone):
    phone.window.lacks = (Command.EXIT, Command.COMPACT, Command.FULLSCREEN)
    phone.resize((390, 844))
    offered = set()
    for name in ("settings", "speed", "back", "back"):
        phone.tap(name)
        offered |= set(phone.controls)
    assert "sound" in offered and not offered & {"exit", "compact", "fullscreen", "keys"}


def test_how_to_play_gives_the_touch_controls_in_use(phone):
    phone.tap("how_to")
    assert "Tap the number" in phone.text
    assert not any(word in phone.text for word in ("Mouse", "Keyboard", "Tap twice"))
    phone.store.settings.round_buttons = True
    phone.tap("back")
    phone.tap("how_to")
    assert "Tap twice" in phone.text


def test_the_sights_of_a_phone_alone_have_no_fault(games):
    assert not [fault for _ in pages_on_a_phone(games) for fault in phone_faults(games)]
