"""Study through the real event loop: screenshots, the editor, corners, rank and sharing."""

from contextlib import closing

import numpy as np
import pygame
import pytest
from PIL import Image

from minesweeper import EXPERT, Position, formats, solver
from minesweeper.engine import Tile, cells_in
from minesweeper.formats import PositionFile
from minesweeper.play.findings import BestGuess, Proved
from minesweeper.ui.geometry import Vector2
from minesweeper.ui.scenes.routes import Deal, Go, OpenText
from tools.driver import RIGHT, Driver

from .tour_of_study import MARGIN, PITCH, ROWS, press, show_reading

CTRL = pygame.KMOD_LCTRL


def rows(player):
    """The editor's or Study's cells, as position text."""
    tiles = player.board_scene.board.tiles(np.s_[:, :])
    return tuple("".join("012345678.?F"[tile] for tile in row) for row in tiles.tolist())


def empty_grid(player):
    press(player, "study", "grid")
    assert player.screen == "Editor"


def expert_game(player, moves=25):
    """Leave an Expert game running, some proven moves in."""
    player.store.settings.mode = "no-guess"
    player.go(Deal(EXPERT))
    player.click((8, 15))
    for _ in range(moves):
        player.board_scene.session.dig(solver.best_move(player.game.position))
    player.post(pygame.WINDOWEXPOSED)
    player.wait(1000)
    assert player.screen == "Play"
    return player.game.position


def screenshot(player, path):
    Image.fromarray(player.pixels().swapaxes(0, 1)).save(path)
    return path


@pytest.fixture
def shot(tmp_path):
    """A screenshot of an Expert game in another copy with a store of its own, and its position."""
    with closing(Driver(tmp_path / "other")) as other:
        seen = expert_game(other)
        return screenshot(other, tmp_path / "shot.png"), seen


def test_a_chosen_screenshot_is_a_drawn_proof_in_three_presses(shot, player, monkeypatch):
    path, seen = shot
    monkeypatch.setattr("minesweeper.desktop.file_dialog.choose", lambda *_: [path])
    press(player, "study", "picture", "hint")
    scene = player.board_scene
    assert (player.screen, scene.content().position) == ("Study", seen)
    assert isinstance(scene.coach.page.finding, Proved)
    assert scene.coach.page.beat
    assert "read rightly" not in player.text


def test_where_no_cell_is_safe_the_proof_is_the_best_guess(player):
    show_reading(player, ("..", "11"), mines=1)
    press(player, "hint")
    assert isinstance(player.board_scene.coach.page.finding, BestGuess)


@pytest.mark.parametrize("size", [(1280, 720), (390, 844), (844, 390)])
def test_the_picture_shows_the_same_cells_as_the_board_and_takes_presses_too(player, size):
    player.resize(size)
    show_reading(player, ["." * 12] * 12, mines=5)
    for _ in range(2):
        for cell in ((5, 5), (6, 7)):
            pixels = player.pixels().astype(int)
            x, y = np.nonzero((pixels == (8 * cell[0], 8 * cell[1], 200)).all(2))
            assert np.ptp(x) == pytest.approx(player.camera.size, rel=0.2)
            player.tap(Vector2(x.mean(), y.mean()))
            assert player.board_scene.board.selected == cell
        player.key("escape", "+", "+")


def test_doubts_are_corrected_one_after_another(player):
    show_reading(player, (".....", "71217", "00000"), mines=2, doubtful=[(1, 0), (1, 2), (1, 4)])
    assert "These numbers clash" in player.text
    press(player, "tile.1", "tile.2")
    assert player.board_scene.draft.now.doubtful == {(1, 4)}
    press(player, "tile.1")
    assert rows(player) == ROWS
    assert "Does it match the picture?" in player.text


def test_a_proof_from_a_doubtful_reading_says_so_and_keeps_the_marks(player):
    looks = []
    for doubtful in ([], [(1, 0)]):
        show_reading(player, mines=2, doubtful=doubtful)
        press(player, "hint")
        assert ("read rightly" in player.text) == bool(doubtful)
        looks.append(player.pixels((1, 0)))
    assert (looks[0] != looks[1]).any()


def saved_proof(player):
    """Page through the proof, save it from its last page, and return the picture's height."""
    press(player, "hint")
    while player.board_scene.coach.has_more:
        player.key("h")
    press(player, "share")
    warned = "This reading may be wrong" in player.text
    press(player, "picture")
    (path,) = player.folder.glob("exports/*.png")
    with Image.open(path) as picture:
        height = picture.height
    path.unlink()
    return height, warned


def test_an_unsure_reading_warns_in_share_and_on_its_picture(player):
    found = []
    for doubt in ({}, {"doubtful": [(1, 0)]}, {"is_cut": True}):
        show_reading(player, mines=2, **doubt)
        found.append(saved_proof(player))
    (plain, warned), *others = found
    assert not warned
    assert all(height > plain and warned for height, warned in others)


def test_a_cut_board_says_so_before_any_clash_and_after_its_doubts_are_settled(player):
    show_reading(player, ("....3", *ROWS[1:]), mines=2, doubtful=[(1, 0)], is_cut=True)
    assert "count mines outside the picture" in player.text
    press(player, "accept", f"tile.{Tile.COVERED:d}", (0, 4))
    assert (player.board_scene.draft.now.doubtful, rows(player)) == (set(), ROWS)
    assert "seems to be cut off" in player.text
    press(player, "hint")
    assert (player.screen, "seems to be cut off" in player.text) == ("Study", True)


def test_the_selected_doubt_and_a_clash_each_look_different(player):
    def look(cell):
        return player.pixels(player.rect(cell).inflate(20, 20)).astype(int)

    show_reading(player, ["." * 30] * 16, mines=9, doubtful=[(2, 2), (2, 6)])
    assert (abs(look((2, 2)) - look((2, 6))).max(2) > 80).mean() > 0.05
    press(player, (9, 9), "tile.8")
    fits = look((9, 9))
    press(player, (9, 10), "tile.8", (9, 10), f"tile.{Tile.COVERED:d}", (9, 11), "tile.0")
    assert (9, 9) in player.board_scene.board.clashes
    assert (abs(look((9, 9)) - fits).max(2) > 80).mean() > 0.05


def test_an_unknown_total_is_asked_for_and_never_made_up(player):
    show_reading(player)
    assert player.board_scene.content() is None
    press(player, "hint", "ok")
    assert (player.screen, "Type a number." in player.text) == ("Total", True)
    for typed, screen in (("99", "Total"), ("2", "Study")):
        press(player, "text")
        player.key("a", mod=CTRL)
        player.type(typed)
        press(player, "ok")
        assert player.screen == screen
    assert player.board_scene.content().position.mines == 2


def test_a_total_that_does_not_fit_is_named_and_asked_for_again(player):
    show_reading(player, mines=4)
    assert "there is room for at most 2" in player.text
    press(player, "hint")
    assert player.screen == "Total"


def test_odds_follow_each_change_and_a_clash_marks_only_its_numbers(player):
    empty_grid(player)
    odds = player.board_scene.coach.odds
    assert odds.chances[0, 1] == pytest.approx(10 / 81)
    press(player, "tile.1", (0, 0), (8, 8))
    assert odds.chances[0, 1] == pytest.approx(1 / 3)
    press(player, "tile.3", (0, 1), "tile.0", (0, 2))
    assert player.board_scene.board.clashes == [(0, 1), (0, 2)]
    assert odds.chances is None
    press(player, "hint")
    assert player.screen == "Editor"
    press(player, "undo")
    assert (player.board_scene.board.clashes, odds.chances[0, 2]) == ([], 1)


def test_a_stroke_of_the_mouse_paints_and_is_undone_as_one(player):
    empty_grid(player)
    press(player, (0, 5), "tile.2", "tile.0")
    player.down((0, 0))
    player.move((0, 2))
    player.up((0, 2))
    player.move((0, 3))
    player.click((0, 8), RIGHT)
    assert rows(player)[0] == "000..2..F"
    for before in ("000..2...", ".....2...", "." * 9, "." * 9):
        player.key("z", mod=CTRL)
        assert rows(player)[0] == before
    player.key("y", "y", mod=CTRL)
    assert rows(player)[0] == "000..2..."


def test_a_finger_paints_with_taps_and_flags_with_a_hold(player):
    player.resize((390, 844))
    empty_grid(player)
    board = player.camera.board
    for place in ("tile.8", (0, 0), "tile.1", (0, 0), (0, 1)):
        player.tap(place)
        player.settle()
        assert player.camera.board == board  # whatever the card says
    player.finger(pygame.FINGERDOWN, (1, 0))
    player.wait(500)
    player.finger(pygame.FINGERUP, (1, 0))
    assert rows(player)[:2] == ("11.......", "F........")


def test_keys_type_a_position_row_by_row_or_under_the_pointer(player):
    empty_grid(player)
    player.move((4, 4))
    player.key("3")
    player.key("down", *"01f.", "space", "[2]", *"0007", "backspace")
    assert (*rows(player)[:2], rows(player)[4]) == ("01F..2000", "." * 9, "....3....")


def test_a_new_size_keeps_the_cells_and_can_be_undone(player):
    empty_grid(player)
    press(player, "tile.1", (0, 0), "size")
    player.type("2")
    player.key("tab")
    player.type("3")
    player.key("tab")
    player.type("1")
    press(player, "ok")
    assert (rows(player), player.header.mines) == (("1..", "..."), 1)
    press(player, "undo")
    assert (player.camera.level.shape, rows(player)[0]) == ((9, 9), "1........")


def test_any_position_can_be_edited_and_a_wrong_key_loses_no_edit(player):
    player.go(OpenText("mines: 2\n" + "\n".join(ROWS)))
    player.settle()
    press(player, "edit", (0, 1), f"tile.{Tile.FLAG:d}")
    player.key("escape")
    assert (player.screen, rows(player)) == ("Study", ROWS)
    player.key("b")
    player.go(Go.STUDY)
    press(player, "grid")
    player.key("escape")
    press(player, "last")
    assert rows(player) == (".F...", *ROWS[1:])


def test_dragged_corners_snap_to_the_board_and_the_new_reading_can_be_undone(shot, player):
    path, seen = shot
    player.drop(path)
    whole, cell = rows(player), player.board_scene.draft.now.reading.grid
    press(player, "corners")
    scale = player.rect("picture").w / 1280
    pitch = (cell.right - cell.left) / cell.cols * scale
    start = Vector2(player.pos("bottom_right"))
    player.down(start)
    player.move(end := start - Vector2(10.15 * pitch, 1.9 * pitch))
    player.up(end)
    player.settle()
    press(player, "read")
    assert rows(player) == tuple(row[:20] for row in whole[:14])
    assert player.board_scene.draft.now.mines is None
    press(player, "undo")
    assert (rows(player), player.header.mines) == (whole, seen.mines)
    player.key("escape")
    assert player.screen == "Menu"


def test_reading_the_same_grid_again_keeps_the_total(player):
    show_reading(player, mines=2)
    press(player, "corners", "read")
    draft = player.board_scene.draft
    assert (draft.can_undo, draft.now.mines) == (True, 2)


def test_corners_move_by_keys_and_stay_within_the_picture(player):
    show_reading(player, mines=2)
    press(player, "corners")
    player.stack.top.controls.set_focus("top_left")
    player.key(*["left"] * 40, *["down"] * 90)
    picture, corner = player.rect("picture"), Vector2(player.pos("top_left"))
    assert corner.x == pytest.approx(picture.left, abs=2)
    bottom = picture.top + picture.h * (MARGIN + 3 * PITCH) / (2 * MARGIN + 3 * PITCH)
    assert picture.centery < corner.y < bottom


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: Image.new("RGB", (400, 300), "teal").save(path), "no board"),
        (lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40)), "cut short"),
    ],
)
def test_a_bad_picture_gets_a_line_and_no_proof(player, tmp_path, make, cause):
    make(path := tmp_path / "bad.png")
    player.drop(path)
    assert cause in player.text.lower()
    press(player, "ok")
    assert player.screen == "Menu"


def test_a_picture_of_a_lost_game_says_so_and_offers_no_corners(player, tmp_path):
    expert_game(player)
    player.click(player.covered(mines=True)[0])
    player.settle()
    player.wait(3000)
    player.drop(screenshot(player, tmp_path / "lost.png"))
    assert ("This game is over" in player.text, "corners" in player.controls) == (True, False)


def test_a_picture_of_the_running_game_leads_back_to_it_for_help(player, tmp_path):
    expert_game(player)
    player.drop(screenshot(player, tmp_path / "own.png"))
    press(player, "odds")
    assert player.board_scene.coach.odds.chances is None
    press(player, "hint")
    assert (player.screen, player.board_scene.record.can_rank) == ("Play", True)
    assert "That position is from this game" in player.text


@pytest.mark.parametrize("disguise", ["turned", "part", "misread", "larger"])
def test_a_turned_or_partial_or_misread_copy_of_the_running_game_is_known_too(player, disguise):
    cells = expert_game(player).cells.copy()
    cells[8, 15] = 8 if disguise == "misread" else cells[8, 15]
    others = {
        "turned": cells.T,
        "part": cells[2:, 5:25],
        "larger": np.pad(cells, 2, constant_values=-1),
    }
    player.app.router.show(PositionFile(Position(others.get(disguise, cells), 60)))
    player.settle()
    assert player.screen == "Play"


def as_rows(cells):
    return ["".join("012345678."[each] for each in row) for row in cells.tolist()]


def test_neither_doubts_nor_edits_hide_that_a_reading_is_of_the_running_game(player):
    cells = expert_game(player).cells.copy()
    cells[::2] = 8
    show_reading(player, as_rows(cells), mines=99, doubtful=cells_in(cells == 8))
    press(player, "accept")
    player.key("o")
    player.settle()
    assert (player.board_scene.coach.odds.chances, player.board_scene.board.clashes) == (None, [])
    press(player, "hint")
    assert player.screen == "Play"


def test_a_few_numbers_that_agree_by_chance_are_not_the_running_game(player):
    seen = expert_game(player).cells
    cells = np.full(seen.shape, -1)
    for cell in cells_in(seen == 1)[:3]:
        cells[cell] = 1
    for shown in (cells, cells[:, 1:]):
        player.app.router.show(PositionFile(Position(shown, 99)))
        player.settle()
        assert player.screen == "Study"


def test_a_picture_of_a_game_in_another_copy_costs_its_rank_after_asking(data_dir, tmp_path):
    with closing(Driver(data_dir)) as other:
        expert_game(other)
        path = screenshot(other, tmp_path / "own.png")
        other.store.flush()
        with closing(Driver(data_dir)) as player:
            player.drop(path)
            press(player, "hint")
            (game,) = player.store.unfinished()
            assert "Help makes this game unranked." in player.text
            assert player.store.load(game.id).can_rank
            press(player, "no")
            assert "share" not in player.controls
            press(player, "hint", "hint")
            assert isinstance(player.board_scene.coach.page.finding, Proved)
            assert not player.store.load(game.id).can_rank


def test_another_game_of_the_same_size_is_studied_freely(shot, player):
    expert_game(player)
    player.drop(shot[0])
    press(player, "hint")
    assert isinstance(player.board_scene.coach.page.finding, Proved)


def test_a_shared_link_opens_the_same_position_in_study(player):
    player.store.settings.site = "example.org"
    file = formats.parse("mines: 2\n.F...\n11211\n00000")
    player.app.router.show(file)
    player.settle()
    press(player, "share", "link")
    assert pygame.scrap.get_text().startswith("https://example.org/#sweep")
    player.go(Go.MENU)
    player.key("v", mod=CTRL)
    player.settle()
    assert (player.screen, player.board_scene.content()) == ("Study", file)
