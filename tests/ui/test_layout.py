"""Screens as values: they lay themselves out and scroll, and only their changes are painted."""

from dataclasses import replace

import pygame
import pytest
from pygame import Rect, Vector2

from minesweeper import EXPERT
from minesweeper.learn.milestones import Outlook
from minesweeper.learn.road import stops
from minesweeper.model.modes import DEFAULT_MODE, EVERY_MODE, MODES
from minesweeper.ui.scenes.dialogs.message import Message
from minesweeper.ui.scenes.pages import settings
from minesweeper.ui.scenes.pages.menu import Menu
from minesweeper.ui.scenes.routes import Deal, Go
from minesweeper.ui.widgets.boxes import panel
from minesweeper.ui.widgets.buttons import Button
from minesweeper.ui.widgets.layout import Piece
from minesweeper.ui.widgets.widget import NOTHING, Role

from .test_language import faults
from .test_monkey import assert_painted_as_if_from_scratch

LAST = "extra_11"


def in_view(player, name):
    target = player.controls[name]
    return target.placed.clip.contains(target.rect)


@pytest.fixture
def crowded(player, monkeypatch):
    """Settings with twenty switches, in the smallest window."""
    for number in range(12):
        monkeypatch.setitem(settings._SWITCHES, f"extra_{number}", ("Extra", "One more line"))
        vars(player.store.settings)[f"extra_{number}"] = False
    player.resize((640, 480))
    player.go(Go.SETTINGS)
    assert not in_view(player, LAST)
    return player


def swipe(player):
    start = Vector2(player.pos("fullscreen"))
    player.finger(pygame.FINGERDOWN, start)
    player.finger(pygame.FINGERMOTION, start - (0, 500))
    player.finger(pygame.FINGERUP, start - (0, 500))


def drag_the_bar(player):
    top = Vector2(player.rect("body").topright) + Vector2(-3, 9)
    player.down(top)
    player.move(top + Vector2(0, 300))
    player.up(top + Vector2(0, 300))


@pytest.mark.parametrize(
    "scroll",
    [
        lambda player: player.wheel(-9),
        lambda player: player.key("page down", "page down"),
        lambda player: player.key(*["tab"] * 5, mod=pygame.KMOD_LSHIFT),
        lambda player: player.key(*["tab"] * 4, "right", *["down"] * 9),
        swipe,
        drag_the_bar,
    ],
    ids=["wheel", "page keys", "tab", "arrows", "swipe", "bar"],
)
def test_a_twentieth_setting_is_reached_by(crowded, scroll):
    before = vars(crowded.store.settings).copy()
    scroll(crowded)
    assert in_view(crowded, LAST)
    assert_painted_as_if_from_scratch(crowded)
    crowded.click(LAST)
    assert vars(crowded.store.settings) == before | {LAST: True}


def test_what_is_scrolled_out_of_sight_takes_no_click(crowded):
    crowded.wheel(-2)
    hidden = crowded.rect("language.next")
    assert hidden.bottom < crowded.rect("body").top
    crowded.click(hidden)
    assert crowded.store.settings.language == ""


def test_scrolling_stops_at_each_end(crowded):
    top = crowded.rect("theme")
    crowded.wheel(-99)
    bottom = crowded.rect(LAST)
    crowded.wheel(1)
    assert crowded.rect(LAST).y > bottom.y
    crowded.wheel(99)
    assert crowded.rect("theme") == top


def test_more_modes_than_fit_abreast_go_on_another_line(player, monkeypatch):
    for key in "567":
        monkeypatch.setitem(MODES, key, replace(DEFAULT_MODE, key=key))
        monkeypatch.setitem(EVERY_MODE, key, replace(DEFAULT_MODE, key=key))
    player.resize((640, 480))
    player.go(Go.DIFFICULTY)
    assert player.rect("mode.7").top > player.rect("mode.standard").bottom
    assert {kind for kind, *_ in faults(player)} == {"English"}
    player.click("mode.7")
    assert player.store.settings.mode == "7"


def test_two_buttons_may_have_one_label(player):
    pressed, dialog = [], Message(player.context, "", "")
    dialog.buttons = lambda: [Button(n, "Watch", lambda n=n: pressed.append(n)) for n in "ab"]
    player.go(dialog)
    player.click("b")
    player.click("a")
    assert pressed == ["b", "a"]


def test_a_control_says_what_it_is_and_how_it_stands(player):
    def told(name):
        control = player.controls[name].control
        return control.role, control.label, control.state

    player.key("e", "f", "f")
    assert told("mines_left") == (Role.READOUT, "Mines left", "98")
    player.key("f10")
    assert told("expert") == (Role.MENU_ITEM, "Expert", True)
    player.click("settings")
    player.click("sound")
    assert told("sound") == (Role.SWITCH, "Sound", False)
    assert told("theme") == (Role.GROUP, "Theme", "Night Sea")


def test_a_control_answers_before_it_was_ever_painted(player):
    player.key("escape")
    for key in (pygame.K_t, pygame.K_RIGHT):
        player.queue(pygame.KEYDOWN, key=key, scancode=key % 512, mod=0)
    player.wait(0)
    assert player.controls["table"].control.state == "Intermediate"


def painted_by(player, act):
    """The rectangles that `act` paints in, found by what it wipes off a scribbled window."""
    surface = player.window.surface
    surface.fill("magenta")
    act()
    wiped = pygame.mask.from_threshold(surface, "magenta", (1, 1, 1, 255))
    wiped.invert()
    return wiped.get_bounding_rects()


def test_only_what_changes_is_painted(player):
    player.go(Deal(EXPERT, 3))
    player.key("space")
    player.click((0, 0), 2)
    player.wait(500)
    assert painted_by(player, lambda: (player.move((3, 3)), player.wait(100))) == []
    face, cell = painted_by(player, lambda: player.down((3, 3)))
    assert player.rect("face").contains(face)
    assert cell == player.rect((3, 3))
    (digit,) = painted_by(player, lambda: player.wait(400))
    assert player.rect("clock").contains(digit)
    assert painted_by(player, lambda: player.post(pygame.WINDOWEXPOSED)) == [Rect(0, 0, 1280, 720)]


def test_a_dialog_over_a_dialog_dims_the_screen_again(player):
    corners = []
    for key in ("c", "escape"):
        player.key(key)
        corners.append(player.pixels(Rect(1000, 0, 200, 100)).sum())
    player.key("c")
    player.go(Go.ABOUT)
    assert player.pixels(Rect(1000, 0, 200, 100)).sum() < corners[0] < corners[1]


def test_pieces_that_only_change_places_are_painted_again(player):
    dialog = Message(player.context, "", "")
    inks = ["danger", "safe"]
    dialog.describe = lambda ui: [Piece(ui.area, panel(NOTHING, (0, 0), fill=ink)) for ink in inks]
    player.go(dialog)
    inks.reverse()
    player.key("f9")
    assert_painted_as_if_from_scratch(player)


@pytest.mark.parametrize(
    "size", [(640, 480), (640, 520), (700, 520), (800, 600), (1920, 1080), (844, 390), (360, 640)]
)
def test_the_fullest_menu_needs_no_scrolling(player, size, monkeypatch):
    monkeypatch.setattr(Menu, "_read", lambda _: Outlook(stops()[1], False, 12, 3))
    player.start()
    player.key("escape")
    player.resize(size)
    player.settle()
    player.wait(0)
    assert {"continue", "exit", "next_stop"} <= set(player.controls)
    assert all(in_view(player, name) for name in player.controls)
    window = Rect((0, 0), size)
    assert all(window.contains(target.rect) for target in player.controls.values())
    assert not player.rect("next_stop").inflate(0, 8).colliderect(player.rect("exit"))
