"""Zooming and panning, up to a million cells."""

import numpy as np
import pygame
import pytest
from pygame import Vector2

from minesweeper import Board, Level
from minesweeper.desktop import atlas, sprites
from minesweeper.engine.field import Tile
from minesweeper.formats import BoardFile
from minesweeper.ui.draw.theme import Theme
from minesweeper.ui.scenes.routes import Deal

from ..helpers import mines


@pytest.fixture
def player(player):
    player.go(Deal(Level(1000, 1000, 150_000), seed=1))
    return player


def test_a_huge_board_opens_playable_and_0_shows_all_of_it(player):
    assert player.camera.size >= 24
    assert "minimap" in player.controls
    player.key("0")
    assert player.camera.area.contains(player.camera.board)
    assert "minimap" not in player.controls


def test_every_zoom_step_shows_and_clicks_land_on_the_cell_that_is_drawn(player):
    player.key("0")
    sizes, point = [player.camera.size], Vector2(player.camera.area.center) + Vector2(31, -17)
    while sizes[-1] < 74:
        player.key("=")
        sizes.append(player.camera.size)
        if sizes[-1] >= 6:
            player.click(point, 3)
            assert player.rect(player.game.moves[-1].cell).collidepoint(point)
    assert sizes == sorted(set(sizes))
    player.key("-")
    assert player.camera.size < 74


def test_ctrl_wheel_zooms_about_the_pointer(player):
    point = Vector2(300, 200)
    cell, size = player.camera.cell_at(point), player.camera.size
    player.move(cell)
    point = Vector2(player.pos(cell))
    player.hold(pygame.KMOD_LCTRL)
    for _ in range(4):
        player.wheel(1)
    assert player.camera.size > 2 * size
    assert player.camera.cell_at(point) == cell


def test_a_pinch_zooms_and_makes_no_move(player):
    size = player.camera.size
    player.finger(pygame.FINGERDOWN, Vector2(500, 300), 0)
    player.finger(pygame.FINGERDOWN, Vector2(600, 300), 1)
    player.finger(pygame.FINGERMOTION, Vector2(701, 300), 1)
    player.wait(1000)
    player.finger(pygame.FINGERUP, Vector2(500, 300), 0)
    player.finger(pygame.FINGERUP, Vector2(701, 300), 1)
    assert (player.camera.size, player.game.moves) == (2 * size, [])


def test_the_minimap_and_the_cell_cursor_pan(player):
    player.down("minimap")
    player.move(Vector2(0, 0))
    player.up(Vector2(0, 0))
    assert player.camera.board.topleft == player.camera.area.topleft
    player.key(*["down"] * 40, "f")
    assert player.camera.area.contains(player.rect(player.game.moves[-1].cell))
    assert player.camera.board.y < player.camera.area.y


def test_a_million_cells_are_saved_resumed_and_replayed(player):
    player.key("space")
    opened = player.game.field.tiles.copy()
    player.restart()
    player.key("return", "p")
    assert (player.game.field.tiles == opened).all()
    assert player.camera.visible.colliderect(player.rect(player.game.moves[0].cell))
    player.click(next(cell for cell in mines(player.game) if cell > (500, 500)))
    assert "up to 10,000 cells" in player.text
    player.key("v")
    player.settle()
    player.key("end", "left")
    assert (player.stack.top.playback.game.field.tiles == opened).all()


@pytest.mark.parametrize("how", ["click", "tap"])
def test_far_out_a_click_zooms_in_and_opens_nothing(player, how):
    player.key("0")
    getattr(player, how)((100, 900))
    assert (player.camera.shows((100, 900)), player.game.moves) == (True, [])


def test_shift_and_an_arrow_turn_a_page_and_no_key_opens_a_cell_unseen(player):
    player.key("space")
    start = player.game.moves[0].cell
    player.key("right", "right", mod=pygame.KMOD_LSHIFT)
    assert not player.camera.shows(start)
    player.key("f")
    assert len(player.game.moves) == 1
    player.key("f")
    assert player.game.moves[-1].col > start[1] + 60


def test_next_spot_finds_the_last_cells_of_a_sparse_board(player):
    layout = np.zeros((1000, 1000), bool)
    layout[[0, 300, 998], [1, 300, 999]] = True
    player.app.router.show(BoardFile(Board(layout)))
    player.key("0", "left", "up", "space")
    assert player.game.safe_left == 2
    player.click("find")
    player.key("space", "g", "space")
    assert player.screen == "Win"


def test_tiles_are_prepared_while_another_thread_scales_a_sprite(player):
    theme = Theme("harbour", colour=True)
    sprites.shared(theme, "tiles/flag").lock()  # as scaling does
    atlas.prepare(theme)
    pair = pygame.Surface((64, 32))
    atlas.draw_cells(pair, (0, 0), theme, np.int8([[Tile.FLAG, Tile.COVERED]]), 32)
    flag, covered = np.split(pygame.surfarray.array3d(pair).astype(int), 2)
    assert abs(flag - covered).max() > 100


def test_the_minimap_leads_where_it_is_pressed(player):
    player.click(Vector2(player.rect("minimap").topright) + Vector2(-1, 1))
    assert player.camera.board.topright == player.camera.area.topright


def test_the_map_of_a_long_board_leads_to_where_it_is_pressed(player):
    player.go(Deal(Level(100, 400, 6000), 1))
    place = player.rect("minimap").inflate(-12, -12)
    player.click(Vector2(place.left + 0.75 * place.w, place.centery))
    assert player.camera.shows((50, 300))


def test_the_cursor_stays_in_view_as_the_keys_zoom_in(player):
    player.start("e")
    player.key(*["left"] * 6, *["+"] * 6)
    assert player.camera.shows(player.board_scene.view.cursor)
    assert "minimap" in player.controls


def test_ctrl_and_the_wheel_size_the_compact_window(player):
    player.key("f9", "b")
    before = player.store.settings.compact_cell
    player.hold(pygame.KMOD_LCTRL)
    player.wheel(2)
    assert (player.store.settings.compact_cell, player.camera.size) == (before + 2, before + 2)
