import pygame
import pytest
from pygame import Vector2

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Status

from ..helpers import picture, safe_cells

CORNERS = "*..* .... .... *..*"


def round_buttons(player):
    return [name for name in ("shovel", "flag", "close") if name in player.controls]


def test_each_kind_of_cell_has_its_buttons(player):
    player.play("*.... ..... ..... ....* ...*.")
    for cell, buttons, choice in [
        ((0, 0), ["shovel", "flag", "close"], "flag"),
        ((0, 0), ["flag", "close"], "close"),
        ((1, 1), ["shovel", "flag", "close"], "shovel"),
        ((1, 1), ["shovel", "close"], "shovel"),
    ]:
        player.wait(400)
        player.tap(cell)
        assert round_buttons(player) == buttons
        player.tap(choice)
        assert round_buttons(player) == []
    assert picture(player.game) == "F1000 11000 00011 0012. 001.."
    player.tap((4, 4))
    player.tap((1, 2))
    assert round_buttons(player) == []


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080), (720, 1280)])
@pytest.mark.parametrize("cell", [(0, 0), (0, 29), (15, 0), (15, 29), (8, 15)])
def test_round_buttons_are_large_on_screen_and_clear_of_the_cell(player, size, cell):
    player.resize(size)
    player.key("e")
    player.tap(cell)
    for name in ("shovel", "flag", "close"):
        button = player.rect(name)
        assert button.w >= 65
        assert pygame.Rect((0, 0), size).contains(button)
        assert not button.colliderect(player.rect(cell))
        assert (button.x > player.rect(cell).x) == (player.rect(cell).centerx < size[0] / 2)


def test_a_double_tap_opens_and_a_long_press_flags(player):
    player.play(CORNERS)
    for pause in (301, 300):
        assert player.game.status is Status.READY
        player.tap((1, 1))
        player.wait(pause)
    player.tap((1, 1))
    player.finger(pygame.FINGERDOWN, (0, 0))
    player.wait(600)
    player.finger(pygame.FINGERUP, (0, 0))
    assert (picture(player.game), round_buttons(player)) == ("F... .1.. .... ....", [])


def test_a_setting_gives_the_mouse_round_buttons(player):
    player.click("settings")
    player.click("round_buttons")
    player.play(CORNERS)
    player.click((1, 1))
    assert player.game.status is Status.READY
    player.click("shovel")
    assert picture(player.game) == ".... .1.. .... ...."


def test_a_second_button_does_not_leave_the_mouse_stuck_as_a_finger(player):
    player.store.settings.round_buttons = True
    player.play(CORNERS)
    player.down((1, 1))
    player.down((1, 1), 3)
    player.up((1, 1))
    player.up((1, 1), 3)
    player.wait(1000)
    assert not player.game.moves


def test_a_drag_pans_a_board_that_does_not_fit(player):
    player.store.settings.cell_size = 96
    player.key("e")
    before, start = player.camera.board, Vector2(player.camera.area.center)
    player.finger(pygame.FINGERDOWN, start)
    player.finger(pygame.FINGERMOTION, start + Vector2(80, -40))
    player.finger(pygame.FINGERUP, start + Vector2(80, -40))
    assert (player.camera.board, round_buttons(player)) == (before.move(80, -40), [])


def test_a_whole_game_by_keyboard_from_the_menu_to_the_scores(player):
    player.key("return", "return", "space")
    here = player.board_scene.view.cursor
    while player.screen == "Play":
        row, col = safe_cells(player.game)[0]
        player.key(*["down"] * (row - here[0]), *["up"] * (here[0] - row))
        player.key(*["right"] * (col - here[1]), *["left"] * (here[1] - col))
        player.key("f", "return", "f", "return")
        here = row, col
    player.wait(700)
    player.key("tab")
    player.type("Bex")
    player.key("return")
    assert (player.screen, "Bex" in player.text) == ("Scores", True)


@pytest.mark.parametrize("route", [[], ["t"], ["f1"], ["return"], ["b", "f10"], ["b", "p"]])
def test_level_keys_deal_from_any_screen(player, route):
    for key, level in (("e", EXPERT), ("i", INTERMEDIATE), ("f2", INTERMEDIATE), ("b", BEGINNER)):
        player.key("escape", "escape", *(route if key != "f2" else []), key)
        assert (player.screen, player.game.level) == ("Play", level)


def test_shortcuts_survive_caps_lock_and_a_russian_layout_but_not_ctrl(player):
    player.key("e", mod=pygame.KMOD_LCTRL)
    player.key("e", mod=pygame.KMOD_LGUI)
    assert player.screen == "Menu"
    player.key("e", mod=pygame.KMOD_CAPS)
    assert player.game.level == EXPERT
    player.post(pygame.KEYDOWN, key=1080, scancode=5, mod=0)
    assert player.game.level == BEGINNER


def test_a_held_key_repeats_the_cursor_but_not_a_flag(player):
    player.key("b", "left")
    for name, scancode in (("left", 80), ("f", 9)):
        for _ in range(2):
            player.post(pygame.KEYDOWN, key=pygame.key.key_code(name), scancode=scancode, mod=0)
    assert [move.cell for move in player.game.moves] == [(4, 2)]


@pytest.mark.parametrize(("released", "col"), [(True, 3), (False, 2)])
def test_the_repeats_that_pile_up_in_a_slow_frame_count_once_at_most(player, released, col):
    player.key("b", "left")
    left = {"key": pygame.K_LEFT, "scancode": pygame.KSCAN_LEFT, "mod": 0}
    player.post(pygame.KEYDOWN, **left)
    for _ in range(3):
        player.queue(pygame.KEYDOWN, **left)
    player.post(pygame.KEYUP if released else pygame.KEYDOWN, **left)
    player.key("f")
    assert [move.cell for move in player.game.moves] == [(4, col)]


def test_a_key_that_was_down_when_the_window_lost_the_focus_is_pressed_anew(player):
    player.key("b", "left")
    flag = {"key": pygame.K_f, "scancode": pygame.KSCAN_F, "mod": 0}
    player.post(pygame.KEYDOWN, **flag)
    player.post(pygame.WINDOWFOCUSLOST)
    player.post(pygame.KEYDOWN, **flag)
    assert len(player.game.moves) == 2


def test_keys_are_rebound_a_clash_is_shown_and_defaults_restored(player):
    player.click("settings")
    player.click("keys")
    player.click("expert")
    player.key("x")
    assert player.stack.running
    assert "“Expert” and “Exit” both use X" in player.text
    player.click("expert")
    player.key("f7")
    assert "both use" not in player.text
    player.restart()
    player.key("e")
    assert player.screen == "Menu"
    player.key("f7")
    assert player.game.level == EXPERT
    for name in ("game", "settings", "keys", "restore"):
        player.click(name)
    player.key("f7")
    assert player.screen == "KeysPage"
    player.key("e")
    assert player.screen == "Play"


@pytest.mark.parametrize(
    "route", [[], ["difficulty"], ["settings"], ["scores"], ["settings", "keys"]]
)
def test_tab_reaches_every_stop_and_shows_it(player, route):
    for name in route:
        player.click(name)
    stops = {name for name, target in player.controls.items() if target.control.focusable}
    pictures = {player.pixels().tobytes()}
    for _ in stops:
        player.key("tab")
        pictures.add(player.pixels().tobytes())
    assert len(pictures) == len(stops) + 1


def test_with_no_cursor_space_and_f_act_under_the_pointer(player):
    player.key("e")
    player.move((2, 3))
    player.key("space")
    assert player.game.first_open.cell == (2, 3)
    player.move(mine := player.covered(mines=True)[0])
    player.key("f")
    player.move(safe := player.covered(mines=False)[0])
    player.key("space")
    assert (player.game.flags, player.game.last_cell) == ({mine}, safe)
    assert player.board_scene.view.cursor is None


@pytest.mark.parametrize("key", ["left", "space"])
def test_moving_the_mouse_hands_the_keys_back_to_the_pointer(player, key):
    player.start("e")
    player.move(pygame.Vector2(1, 1))
    player.key(key)
    assert player.board_scene.view.cursor
    player.move(mine := player.covered(mines=True)[-1])
    player.key("f")
    assert (player.board_scene.view.cursor, player.game.flags) == (None, {mine})


def test_a_window_that_moves_under_the_mouse_takes_nothing_from_a_keyboard_player(player):
    player.start("e")
    player.key("left")
    cursor = player.board_scene.view.cursor
    player.resize((900, 600))
    for place in (20, 20), (400, 300):
        player.move(pygame.Vector2(place))
    player.wait(500)
    player.move(pygame.Vector2(401, 300))
    assert player.board_scene.view.cursor == cursor
    player.move(pygame.Vector2(500, 300))
    assert player.board_scene.view.cursor is None


def test_a_nudge_of_the_mouse_takes_nothing_from_a_keyboard_player(player):
    player.start("e")
    player.move(mine := player.covered(mines=True)[0])
    player.key("left")
    cursor, nudge = player.board_scene.view.cursor, pygame.Vector2(2, 1)
    nudged = nudge + player.pos(mine)
    player.move(nudged)
    player.key("f", "f")
    assert (player.board_scene.view.cursor, player.game.flags) == (cursor, frozenset())
    player.key("e")
    player.move(nudged + nudge)
    player.key("space")
    assert player.game.first_open.cell == player.board_scene.view.cursor
