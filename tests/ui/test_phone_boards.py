"""Boards on a phone: turned to suit it, played with one tap, and steady under the finger."""

from random import Random
from unittest import mock

import numpy as np
import pygame
import pytest
from pygame import FINGERDOWN, FINGERMOTION, FINGERUP, Vector2

from minesweeper import EXPERT, Status
from minesweeper.formats import PositionFile
from minesweeper.play.draft import Draft, version_of
from minesweeper.ui.board.turning import turned_page
from minesweeper.ui.platform import Command
from minesweeper.ui.scenes.boards.speech import around_text
from minesweeper.ui.scenes.routes import Deal, Go
from minesweeper.ui.scenes.study.study import Study

from ..helpers import mines, picture, safe_cells
from .test_phone_layout import phone_faults
from .tour_of_boards import boards_on_a_phone

SMALL, LARGE, SIDEWAYS = (360, 640), (390, 844), (844, 390)
CORNERS = "*..* .... .... *..*"


@pytest.fixture
def phone(player):
    player.store.settings.animations = False
    player.resize(LARGE)
    return player


def hold(player, cell, ms=300):
    player.finger(FINGERDOWN, cell)
    player.wait(ms)
    player.finger(FINGERUP, cell)


def expert(player):
    player.go(Deal(EXPERT, 3))
    player.tap((8, 15))
    player.wait(1000)


def test_a_board_turns_only_where_that_helps(phone):
    expert(phone)
    for size, shape, whole in [
        (SMALL, (30, 16), False),
        (SIDEWAYS, (16, 30), True),
        ((720, 1280), (30, 16), True),
        ((1000, 1100), (16, 30), True),
        (LARGE, (30, 16), True),
    ]:
        phone.resize(size)
        camera = phone.camera
        assert (camera.shape, camera.area.contains(camera.board)) == (shape, whole)
        assert camera.size >= 22
        assert camera.board.w <= camera.area.w
    phone.go(Study(phone.context, Draft(version_of(PositionFile(phone.game.position))), [], False))
    phone.wait(0)
    assert (phone.screen, phone.camera.turned) == ("Study", False)
    phone.resize((1280, 720))
    phone.play("*. .. .. .. .. ..")
    assert not phone.camera.turned


def test_the_same_game_turned_and_unturned_has_the_same_record(phone):
    def record(size, turned):
        phone.resize(size)
        phone.go(Deal(EXPERT, 3))
        chance, corner = Random(1), Vector2(phone.camera.board.topleft)

        def at(cell):
            """A point in a cell and off its diagonal, worked out without the camera's help."""
            point = Vector2(cell[1] + 0.85, cell[0] + 0.15)
            return corner + (point.yx if turned else point) * phone.camera.size

        phone.tap(at((8, 15)))
        for _ in range(6):
            phone.wait(100)
            chance.choice((phone.tap, phone.click))(at(chance.choice(safe_cells(phone.game))))
            phone.move(at(mine := chance.choice(mines(phone.game))))
            hold(phone, at(mine))
        return phone.game.moves, phone.board_scene.record.trace

    phone.store.settings.cell_size = 20
    moves, trace = record(LARGE, turned=True)
    assert len(moves) == 13
    assert (moves, trace) == record(SIDEWAYS, turned=False)


def test_a_turned_board_is_drawn_as_its_mirror_image_would_be(phone):
    phone.play("*...*. .*.*.. ...... ......")
    phone.tap((3, 0))
    hold(phone, (1, 1))
    coach, game = phone.board_scene.coach, phone.game
    phone.key("o", "h")
    phone.settle()
    views = []
    while coach.has_more:
        phone.key("h")
        views.append((coach.page, phone.camera.visible, phone.pixels(phone.camera.visible)))
    assert phone.camera.turned
    assert any(page.beat for page, *_ in views)
    phone.play(" ".join("".join(".*"[int(each)] for each in row) for row in game.board.mines.T))
    phone.tap((0, 3))
    hold(phone, (1, 1))
    phone.key("o")
    phone.settle()
    for page, place, pixels in views:
        phone.board_scene.coach.show([turned_page(page)] * 2)
        phone.post(pygame.WINDOWEXPOSED)
        assert np.array_equal(phone.pixels(place), pixels)
        if page.beat:
            cells = [*page.beat.gives, *(cell for each in page.beat.groups for cell in each.cells)]
            beat = phone.board_scene.coach.page.beat
            seen = [*beat.gives, *(cell for each in beat.groups for cell in each.cells)]
            assert seen == [cell[::-1] for cell in cells]


def test_arrows_and_speech_follow_the_view(phone):
    phone.play("*.... ..... ....*")
    scene = phone.board_scene
    scene.speech()
    hold(phone, (0, 1))
    assert "ow 2 column 1: flag" in scene.speech()
    scene.visit("cell 1 0", press=False)
    phone.key("down")
    assert scene.view.cursor == (0, 2)
    grid, focus = scene.grid()
    assert (grid.place, focus) == ((5, 3), "cell 2 0")
    assert grid.children[1].children[0].name == "row 2 column 1: flag"
    assert "up: flag, up right" in around_text(phone.camera, scene.board.tiles, (0, 2))


def test_a_tap_digs_a_hold_flags_and_the_switch_swaps_them(phone):
    phone.play("*..* .... *... *..*")
    with mock.patch.object(phone.window, "vibrate") as vibrate:
        phone.tap((0, 1))
        hold(phone, (0, 0))
        assert (picture(phone.game), vibrate.call_count) == ("F1.. .... .... ....", 1)
        phone.tap("tap.flag")
        phone.tap((3, 0))
        hold(phone, (3, 1))
        assert (picture(phone.game), vibrate.call_count) == ("F1.. .... .... F2..", 3)
    phone.tap((0, 1))
    assert picture(phone.game) == "F11. 221. .... F2.."


def test_round_buttons_remain_as_a_setting(phone):
    phone.store.settings.round_buttons = True
    phone.play(CORNERS)
    phone.tap((1, 1))
    assert (phone.game.moves, "tap" in phone.controls) == ([], False)
    phone.tap("shovel")
    assert phone.game.status is Status.PLAYING


def test_a_pressed_cell_shows_it_until_the_finger_strays(phone):
    phone.play(CORNERS)
    covered, start = phone.pixels((1, 1)), Vector2(phone.pos((1, 1)))
    phone.finger(FINGERDOWN, start)
    assert (phone.pixels((1, 1)) != covered).any()
    phone.finger(FINGERMOTION, start + Vector2(0, 12))
    assert (phone.pixels((1, 1)) == covered).all()
    phone.wait(1000)
    phone.finger(FINGERUP, start)
    phone.finger(FINGERDOWN, start)  # a flick too quick for any movement to be reported
    phone.finger(FINGERUP, start + Vector2(0, 30))
    assert not phone.game.moves


def test_the_slack_of_a_tap_grows_with_the_density(phone):
    with mock.patch.object(type(phone.window), "density", 2):
        phone.resize((720, 1280))
        phone.play(CORNERS)
        phone.finger(FINGERDOWN, (1, 1))
        phone.finger(FINGERUP, Vector2(phone.pos((1, 1))) + Vector2(0, 18))
    assert phone.game.moves


def test_two_thumbs_both_count_but_a_pinch_does_not(phone):
    phone.play(CORNERS)
    cases = (0, 0, 0, 0), (60, 20, 0, 0), (60, 0, 400, 0), (60, 0, 0, 2)
    for apart, spread, rest, moves in cases:
        first, second = Vector2(phone.pos((1, 1))), Vector2(phone.pos((2, 2)))
        phone.finger(FINGERDOWN, first, 1)
        phone.wait(apart)
        phone.finger(FINGERDOWN, second, 2)
        phone.finger(FINGERMOTION, second + Vector2(spread, 0), 2)
        phone.wait(rest)
        phone.finger(FINGERUP, first, 1)
        phone.finger(FINGERUP, second + Vector2(spread, 0), 2)
        assert len(phone.game.moves) == moves


def test_the_board_keeps_still_in_play_and_returns_from_a_proof(phone):
    phone.resize(SMALL)
    phone.go(Deal(EXPERT, 3))
    own = phone.camera.board
    phone.tap((8, 15))
    hold(phone, (2, 12))
    hold(phone, (2, 12))
    phone.tap("hint")
    phone.settle()
    assert phone.camera.board == own
    while phone.board_scene.coach.has_more:
        phone.tap("hint")
        assert phone.camera.size > 40
        assert all(map(phone.camera.shows, phone.board_scene.board.explained()))
        assert phone.camera.visible.bottom < phone.rect("card").top
    phone.tap("got_it")
    assert phone.camera.board == own


def test_a_loss_keeps_its_mine_in_view_and_ignores_taps_on_their_way(phone):
    expert(phone)
    fatal, size = max(mines(phone.game), key=lambda cell: cell[1]), phone.camera.size
    phone.tap(fatal)
    phone.settle()
    phone.tap("new")
    assert (phone.screen, phone.camera.size, phone.camera.shows(fatal)) == ("Loss", size, True)
    phone.wait(1000)
    phone.tap(fatal)
    phone.tap(fatal)
    assert phone.screen == "Loss"


def test_the_face_asks_before_it_gives_up_a_game(phone):
    expert(phone)
    game = phone.game
    for answer in ("face", "no", safe_cells(game)[0]):
        phone.tap("face")
        phone.wait(400)
        assert "new" in phone.controls
        phone.tap(answer)
        phone.wait(400)
        assert (phone.game, "new" in phone.controls) == (game, False)
    phone.tap("face")
    phone.wait(400)
    phone.tap("new")
    assert phone.game.status is Status.READY


def test_the_map_and_the_timeline_work_by_finger(phone):
    phone.resize(SMALL)
    expert(phone)
    phone.tap(Vector2(phone.rect("minimap").midbottom) - Vector2(0, 2))
    assert phone.camera.board.bottom == phone.camera.area.bottom
    phone.tap(max(mines(phone.game), key=lambda cell: cell[1]))
    phone.wait(1000)
    phone.tap("review")
    phone.settle()
    line, reviewer = phone.rect("timeline"), phone.board_scene.reviewer
    phone.tap(Vector2(line.center))
    assert reviewer.guess is None
    phone.tap(Vector2(line.right - 25, line.centery))
    assert reviewer.guess is not None


def test_menus_leave_out_what_the_window_lacks(phone):
    phone.window.lacks = {Command.EXIT, Command.FULLSCREEN}
    expert(phone)
    phone.tap("game")
    assert {"odds", "ask", "new", "menu", "how_to", "about"} <= {*phone.controls}
    for size in (LARGE, (1280, 720)):
        phone.resize(size)
        assert not {"exit", "fullscreen"} & {*phone.controls}


def test_what_only_a_phone_says_fits_it_and_matches_the_switch(phone):
    said = {}
    for sight in boards_on_a_phone(phone):
        assert not list(phone_faults(phone)), sight
        said[sight] = phone.text
    assert "Hold a cell to flag it." in said["lesson-flag-dig"]
    assert "Tap a cell to flag it." in said["lesson-flag-flag"]
    assert "Odds in the menu" in said["where-the-odds-are"]
    assert not any("click" in text.lower() for text in said.values())


def test_a_hold_that_digs_waits_for_the_lift_and_a_drag_cancels_it(phone):
    phone.play(CORNERS)
    phone.tap((1, 1))
    phone.tap("tap.flag")
    phone.finger(FINGERDOWN, (0, 3))
    phone.wait(600)
    phone.finger(FINGERMOTION, (2, 2))
    phone.finger(FINGERUP, (2, 2))
    assert len(phone.game.moves) == 1
    hold(phone, (0, 1), 600)
    assert phone.game.moves[-1].cell == (0, 1)
    assert phone.game.moves[-1].opens


def test_a_tap_on_a_cell_that_the_edge_cuts_brings_it_into_view(phone):
    phone.resize(SMALL)
    expert(phone)
    camera, moves = phone.camera, len(phone.game.moves)
    edge = Vector2(camera.area.centerx, camera.area.bottom - 2)
    camera.pan(Vector2(0, camera.area.bottom - 6 - camera.rect(camera.cell_at(edge)).top))
    phone.wait(0)
    cell = camera.cell_at(edge)
    phone.tap(edge)
    assert len(phone.game.moves) == moves
    assert camera.area.contains(camera.rect(cell))


def test_a_second_tap_on_a_card_that_has_closed_digs_nothing(phone):
    expert(phone)
    phone.tap("pause")
    phone.wait(1000)
    phone.tap("pause")
    moves = len(phone.game.moves)
    phone.tap(safe_cells(phone.game)[0])
    assert len(phone.game.moves) == moves
    phone.wait(300)
    phone.tap(safe_cells(phone.game)[0])
    assert len(phone.game.moves) == moves + 1


def test_the_switch_stays_with_its_game(phone):
    expert(phone)
    phone.tap("tap.flag")
    phone.wait(0)
    phone.go(Go.MENU)
    phone.go(Go.CONTINUE)
    assert phone.board_scene.view.flagging
    phone.go(Deal(EXPERT, 4))
    assert not phone.board_scene.view.flagging
