"""Proofs on the board, and asking about a cell."""

from unittest import mock

import numpy as np
import pygame
import pytest

from minesweeper import Level, Position, Status, formats, solver
from minesweeper.formats import PositionFile
from minesweeper.play.findings import Mark
from minesweeper.ui.board.sketch import Sketch
from minesweeper.ui.scenes.routes import Deal
from tools.driver import MIDDLE, RIGHT

from ..helpers import picture
from ..solver.positions import TELLING, position
from ..solver.test_hints import FILES
from .test_monkey import assert_painted_as_if_from_scratch

# Opening the bottom row leaves 1 1 2 1 1 under two rows of covered cells.
WALL = "*...* .*.*. ..... ....."


@pytest.fixture
def playing(player):
    player.store.settings.animations = False
    player.play(WALL)
    player.click((3, 0))
    return player


def press(player, *keys):
    for key in keys:
        player.key(key)
        player.settle()


def study(player, seen, flags=()):
    player.app.router.show(PositionFile(seen, frozenset(flags)))
    player.settle()


def beats(player):
    """Turn to the end of the proof, and return its beats."""
    coach = player.board_scene.coach
    shown = [coach.page.beat]
    while coach.has_more:
        player.key("h")
        shown.append(coach.page.beat)
    return list(filter(None, shown))


WAYS = {
    "mouse": (lambda p: p.click("hint"), lambda p: p.click("turn_back")),
    "touch": (lambda p: p.tap("hint"), lambda p: p.tap("turn_back")),
    "keys": (lambda p: p.key("h"), lambda p: p.key("backspace")),
    "enter": (lambda p: p.key("return"), lambda p: p.key("backspace")),
    "arrows": (lambda p: p.key("right"), lambda p: p.key("left")),
}


@pytest.mark.parametrize("way", WAYS)
def test_beats_go_forward_and_back(playing, way):
    forward, back = WAYS[way]
    press(playing, *"hhh")
    first, button = playing.pixels(playing.camera.board), playing.rect("hint")
    assert "1-1" in playing.text and "1/2" in playing.text
    forward(playing)
    assert "2/2" in playing.text and playing.rect("got_it") == button
    assert (playing.pixels(playing.camera.board) != first).any()
    back(playing)
    assert (playing.pixels(playing.camera.board) == first).all()
    assert picture(playing.game) == "..... ..... 11211 00000"


def test_with_a_cursor_the_arrows_still_lead_to_the_safe_cell(playing):
    press(playing, "up", *"hhhh", "up", "up", "right", "right", "space")
    assert picture(playing.game) == "..... ..2.. 11211 00000"


def test_marks_stay_until_their_cells_are_dealt_with(player):
    player.store.settings.animations = False
    player.play("*..* .... ....".replace("*..*", ".**."))
    player.click((2, 0))
    plain = {cell: player.pixels(cell) for cell in np.ndindex(1, 4)}

    def marked():
        return [
            col for (row, col), was in plain.items() if (player.pixels((row, col)) != was).any()
        ]

    press(player, *"hhhhhhh", "escape")
    assert marked() == [0, 1, 2, 3]
    player.click((0, 0))
    player.click((0, 1), RIGHT)
    dealt_with = player.pixels(player.rect((0, 0)).union(player.rect((0, 1))))
    assert marked() == [0, 1, 2, 3]
    player.board_scene.coach.forget()
    player.post(pygame.WINDOWEXPOSED)
    assert marked() == [0, 1]
    assert (player.pixels(player.rect((0, 0)).union(player.rect((0, 1)))) == dealt_with).all()


@pytest.mark.parametrize("theme", ["night-sea", "classic", "harbour"])
def test_no_mark_hides_a_flag(player, theme):
    player.store.settings.theme = theme
    seen, cell = TELLING[6]
    flags = [tuple(each) for each in np.argwhere(seen.cells < 0).tolist() if tuple(each) != cell]
    study(player, seen, flags)

    def cloth(flag):
        red, green, blue = np.moveaxis(player.pixels(flag).astype(int), 2, 0)
        middle = np.s_[len(red) // 5 : -len(red) // 4, len(red) // 6 : len(red) // 2]
        return (red > 1.25 * np.maximum(green, blue))[middle].sum()

    whole = cloth(flags[0])
    player.click(cell)
    player.settle()
    while player.board_scene.coach.has_more:
        player.key("h")
        assert min(map(cloth, flags)) > 0.7 * whole > 0


def test_the_screen_gives_the_proof_that_programs_get(player, run):
    file = formats.read(path := FILES / "count_by_room.txt")
    study(player, file.position)
    press(player, "h")
    texts, coach = [], player.board_scene.coach
    while coach.has_more:
        player.key("h")
        texts += [player.board_scene.strip().text] if coach.page.beat else []
    steps, report = " ".join(step.text for step in solver.hint(file.position)), run("analyze", path)
    assert len(texts) == 8
    assert all(text in steps and text in report[1] for text in texts)


def test_mines_that_are_flagged_need_no_beat(player):
    file = formats.read(FILES / "count_by_room.txt")
    study(player, file.position, file.flags)
    press(player, "h")
    assert [beat.idea.name for beat in beats(player)] == ["LEFT", *["AT_MOST"] * 5, "REST", "DONE"]


def test_the_view_goes_to_each_beat(player):
    grid = np.zeros((40, 100), int)
    grid[0], grid[1] = -1, 1
    player.store.settings.cell_size = 96
    study(player, Position(grid, 34))
    player.key("a")
    player.board_scene.coach.ask((0, 30))
    player.settle()
    coach = player.board_scene.coach
    while coach.has_more:
        player.wheel(-99)
        player.key("h")
        beat = coach.page.beat
        assert all(map(player.camera.shows, [*beat.gives, *(n.cell for n in beat.numbers)]))


def test_a_sum_that_is_too_wide_for_the_view_is_zoomed_out_to(player):
    player.store.settings.cell_size = 96
    study(player, formats.read(FILES / "count_by_room.txt").position)
    press(player, *"hhhhhhhhh")
    groups = player.board_scene.coach.page.beat.groups
    assert len(groups) == 5
    assert all(player.camera.shows(cell) for group in groups for cell in group.cells)


def test_each_beat_is_painted_as_if_from_scratch(player):
    player.resize((640, 480))
    for seen, cell in TELLING:
        study(player, seen)
        player.click(cell)
        player.settle()
        while player.board_scene.coach.has_more:
            player.key("h")
            assert_painted_as_if_from_scratch(player)


ASKING = {
    "mouse": lambda p: (p.click("help"), p.click("ask"), p.click((1, 1))),
    "touch": lambda p: (p.tap("help"), p.tap("ask"), p.tap((1, 1))),
    "keys": lambda p: p.key("a", "up", "up", "left", "return"),
    "cursor": lambda p: p.key("up", "up", "up", "right", "a"),
}


@pytest.mark.parametrize("way", ASKING)
def test_asking_about_a_mine_proves_it_and_opens_nothing(playing, way):
    ASKING[way](playing)
    assert "That cell is a mine." in playing.text
    assert beats(playing)[-1].proves[1, 1] is True
    assert (playing.game.status, playing.game.helped) == (Status.PLAYING, True)


def test_an_uncertain_cell_gets_its_odds_and_a_layout_each_way(playing):
    playing.key("a")
    playing.click((0, 0))
    assert "40% for a mine" in playing.text
    assert playing.board_scene.coach.page.marks[0, 0] == Mark(True, supposed=True)
    playing.key("h")
    assert playing.board_scene.coach.page.marks[0, 0] == Mark(False, supposed=True)
    playing.click((0, 0))
    assert playing.game.status is Status.PLAYING


def test_nothing_opens_until_asking_is_closed(playing):
    press(playing, *"hhhh", "a")
    for cell, answer in (((1, 2), "is safe"), ((1, 1), "is a mine"), *[((1, 2), "is safe")] * 2):
        playing.click(cell)
        playing.wait(400)
        assert f"That cell {answer}." in playing.text
    playing.click((1, 1), RIGHT)
    playing.click((2, 0), MIDDLE)
    assert picture(playing.game) == "..... .F... 11211 00000"
    playing.key("escape")
    playing.click((1, 2))
    assert picture(playing.game) == "..... .F2.. 11211 00000"


def test_enter_asks_about_each_cell_that_the_cursor_moves_to(playing):
    press(playing, "a", "up", "up", "up", "return", "right", "right", "return")
    assert playing.board_scene.coach.answered == (0, 4)
    for _ in range(3):
        playing.wait(800)
        press(playing, "return")
    assert playing.game.live


def test_a_click_after_the_warning_about_asking_opens_nothing(player):
    player.start()
    player.key("a")
    player.click(player.covered(mines=True)[0])
    assert player.game.live


@pytest.mark.parametrize("mode", ["casual", "standard"])
@pytest.mark.parametrize("how", ["click", "enter"])
def test_one_press_too_many_at_the_end_of_a_proof_does_nothing(player, mode, how):
    player.play(WALL, mode)
    player.click((3, 0))
    player.click((1, 1))
    player.settle()
    player.wait(1000)
    beats(player)
    spot, game = player.rect("got_it"), player.game
    for _ in range(2):
        player.click(spot) if how == "click" else player.key("return")
        player.wait(150)
    assert (player.game, game.status) == (game, Status.LOST)


def test_the_marks_of_the_furthest_page_stay(playing):
    press(playing, *"hhhh", "backspace", "escape")
    assert playing.board_scene.coach.picture.marks == {(1, 2): Mark(False)}


def test_a_beat_draws_its_needs_labels_and_doubts_and_dims_the_rest(player):
    seen = position("..101. .21011 .10000 .31000 ..1000", 5)
    study(player, seen, flags=[(2, 0)])
    far = player.pixels((0, 4))
    player.click((1, 0))
    press(player, "h", "h", "h")
    ui, page = player.app.screen.ui, player.board_scene.coach.page
    assert (page.beat.idea.name, player.pixels((0, 4)).mean() < far.mean()) == ("LIMITS", True)
    with mock.patch.object(ui, "line_of_text") as written:
        Sketch(ui, player.rect((0, 0)), (0, 0), player.board_scene.board.tiles(np.s_[:, :])).draw(
            page
        )
    assert sorted(call.args[0] for call in written.call_args_list) == ["2", "?", "up to 1"]


def test_asking_costs_the_rank_only_after_a_warning_and_is_no_clutter_before(player):
    player.start()
    assert "ask" not in player.controls
    player.key("a")
    assert "Help makes this game unranked." in player.text and not player.game.helped
    player.key("a", "escape")
    assert player.game.helped and "ask" in player.controls


def test_a_key_that_the_player_has_bound_beats_the_new_default(playing):
    playing.store.bind_key("SOUND", "a")
    playing.key("a")
    assert not playing.store.settings.sound and not playing.board_scene.coach.asking


def test_a_click_asks_in_study(player):
    study(player, position("... 121", 2))
    player.click((0, 1))
    assert "That cell is safe. Lesson → Technique: 1-2-1." in player.text


def test_a_loss_can_be_asked_about_and_then_says_why_again(playing):
    playing.click((1, 1))
    playing.wait(1000)
    press(playing, "a")
    playing.click((1, 3))
    playing.click((1, 3))
    assert "That cell is a mine." in playing.text
    press(playing, "escape")
    assert "That one could be avoided." in playing.text


def test_review_names_a_proven_move_and_shows_why(playing):
    playing.click((1, 2))
    playing.click((1, 1))
    press(playing, "v", "home", "right")
    assert "The next move is proven: 1-1." in playing.text
    press(playing, "h")
    assert beats(playing)[-1].proves == {(1, 2): False}
    press(playing, "escape", "right", "left")
    assert not playing.board_scene.coach.picture.marks


@pytest.mark.parametrize("restarts", [False, True])
def test_casual_explains_the_hit_before_it_is_taken_back(player, restarts):
    player.play(WALL, "casual")
    player.click((3, 0))
    player.click((1, 1))
    if restarts:
        player.restart()
        player.click("continue")
    assert "Take it back?" in player.text and "prove that it was a mine" in player.text
    player.wait(1000)
    player.click("hint")
    assert beats(player)[-1].proves[1, 1] is True
    player.wait(1000)
    press(player, "return")
    assert "Take it back?" in player.text and player.game.can_take_back
    press(player, "y")
    assert picture(player.game) == "..... ..... 11211 00000"
    assert "Got it" not in player.text


def test_a_board_past_the_limit_cannot_be_asked_about(player):
    player.go(Deal(Level(101, 100, 2000)))
    player.key("space", "a")
    assert "up to 10,000 cells" in player.text
