"""The Review screen, and files in the window."""

import pygame
import pytest
from pygame import Vector2

from minesweeper import BEGINNER, Status, formats
from minesweeper.ui.scenes.routes import Go, OpenReview
from tools.driver import RIGHT

from ..helpers import figure, history, picture

WALL = "*...* .*.*. ..... ....."


def shown(player):
    return picture(player.stack.top.playback.game)


@pytest.fixture
def pictures(player):
    """Play a game with a long pause, a needless guess and a blunder; the board after each move."""
    player.play(WALL)
    pictures = [picture(player.game)]
    for pause, cell, button in [
        (500, (3, 0), 1),
        (1000, (1, 3), RIGHT),
        (9000, (1, 0), 1),
        (2000, (0, 2), 1),
        (500, (1, 1), 1),
    ]:
        player.wait(pause)
        player.click(cell, button)
        pictures.append(picture(player.game))
    player.key("v")
    player.settle()
    player.key("home")
    return pictures


def test_it_plays_back_at_the_chosen_speed_and_pauses(player, pictures):
    player.key("space")
    player.wait(999)
    assert shown(player) == pictures[1]
    player.key(*["up"] * 5)
    player.wait(1200)
    assert (shown(player), player.header.clock) == (pictures[3], "10.59")
    player.key("space")
    player.wait(5000)
    player.key(*["down"] * 9, "space")
    player.wait(400)
    assert player.header.clock == "10.69"
    player.wait(60_000)
    assert (shown(player), player.header.face) == (pictures[-1], "dead")


def test_stepping_and_scrubbing(player, pictures):
    player.key("end")
    for expected in pictures[::-1]:
        assert shown(player) == expected
        player.key("left")
    timeline = player.rect("timeline")
    player.down(Vector2(timeline.center))
    assert shown(player) == pictures[2]
    player.move(Vector2(5000, 0))
    assert shown(player) == pictures[-1]


def test_a_key_tours_the_mistakes_with_their_proofs(player, pictures):
    assert "Lost after 12.50 s · 2 mistakes" in player.text
    player.key("j")
    assert "There was no need to guess." in player.text
    assert shown(player) == pictures[3]
    player.key("h", "h")
    assert "Safe cells" in player.text
    player.key("j")
    assert "That one could be avoided." in player.text


def test_the_longest_pause_and_what_could_be_proved(player, pictures):
    player.key("k")
    assert "The longest pause: 9.0 s." in player.text
    assert "✓ was safe" in player.text
    player.key("k")
    assert "second longest pause: 2.0 s" in player.text
    assert ("next_hesitation" in player.controls, "next_guess" in player.controls) == (True, False)
    player.key("j")
    player.settle()
    assert ("next_hesitation" in player.controls, "next_guess" in player.controls) == (False, True)


def test_losing_the_focus_stops_the_replay_and_lets_go_of_a_button(player, pictures):
    player.key("space")
    player.down("close")
    player.blur()
    player.up("close")
    assert (player.screen, player.board_scene.reviewer.playing) == ("Review", False)


def test_play_from_here_is_practice(player, pictures):
    player.key("k", "o", "u")
    assert (player.screen, picture(player.game)) == ("Play", pictures[2])
    player.win()
    assert [score.result for score in history(player.store)] == ["lost"]


def test_practice_returns_to_the_review_and_spares_the_saved_game(player, pictures):
    player.start()
    player.go(OpenReview(player.store.load(1)))
    player.settle()
    player.key("k", "u")
    player.click((0, 0))
    player.key("escape")
    assert player.screen == "Review"
    player.key("escape", "return")
    assert player.game.level == BEGINNER
    assert [score.result for score in history(player.store)] == ["unfinished", "lost"]


def test_unfinished_practice_is_saved_when_nothing_else_waits(player, pictures):
    player.key("k", "u")
    player.click((1, 0))
    player.restart()
    player.key("return")
    assert (picture(player.game), "Practice" in player.text) == (pictures[3], True)


def test_a_clipboard_that_is_not_utf_8_is_read(player, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", b"M\xf6n board\nS..*\n....".decode)
    player.key("v", mod=pygame.KMOD_LCTRL)
    assert "Start at the marked cell" in player.text


def test_a_stored_game_is_reviewed_from_the_history_but_not_a_running_one(player, pictures):
    player.start()
    player.restart()
    player.go(Go.GAMES)
    player.settle()
    player.key("v")
    assert "That game is not over" in player.text
    player.key("escape", "down", "return")
    player.settle()
    player.key("end")
    assert shown(player) == pictures[-1]
    player.key("f8")
    assert figure(player, "clicks") == "5"


def test_the_win_screen_speaks_plainly_unless_figures_are_on(player):
    player.play("*. .. ..")
    player.click((2, 0))
    player.click((2, 0), RIGHT)
    player.wait(4000)
    player.click((0, 1))
    assert "surviving every guess was 50%" in player.text
    assert "3BV" not in player.text
    player.key("f8")
    assert [figure(player, key) for key in ("speed", "clicks", "efficiency")] == [
        "0.50",
        "3",
        "67%",
    ]


@pytest.mark.parametrize("extension", ["rawvf", "evf"])
def test_export_says_where_overwrites_nothing_and_can_be_dropped_back(
    player, pictures, data_dir, extension
):
    if extension == "evf":
        pytest.importorskip("ms_toollib")
    for _ in range(2):
        player.click("export")
        player.click(extension)
        text = player.text.replace(" ", "")
        player.key("return")
    _, second = sorted((data_dir / "exports").iterdir())
    assert str(second) in text
    player.key("b")
    player.drop(second)
    player.key("end")
    assert shown(player) == pictures[-1]
    assert len(history(player.store)) == 1


def test_a_dropped_board_is_played_unranked_from_its_start(player, tmp_path):
    (tmp_path / "board.txt").write_text("S..*\n....\n*...")
    player.drop(tmp_path / "board.txt")
    assert "Start at the marked cell" in player.text
    assert "Unranked" in player.text


@pytest.mark.parametrize(
    ("text", "cause"), [("", "empty"), ("mines: 1\n4..\n...", "4"), ("..*\n.*\n...", "line 2")]
)
def test_a_bad_file_gets_its_cause_and_costs_no_game(player, tmp_path, text, cause):
    player.start()
    (tmp_path / "bad.txt").write_text(text)
    player.drop(tmp_path / "bad.txt")
    assert cause in player.stack.top.text
    player.key("escape")
    assert player.game.status is Status.PLAYING


def test_copy_and_paste(player):
    player.play(WALL)
    player.click((3, 0))
    player.click((1, 1), RIGHT)
    player.key("c", "v", mod=pygame.KMOD_LCTRL)
    assert pygame.scrap.get_text() == "mines: 4\n.....\n.F...\n11211\n00000\n"
    player.settle()
    player.key("h")
    assert (player.screen, "There is a safe cell." in player.text) == ("Study", True)
    player.key("escape", "escape", "p")
    player.click((0, 0))
    player.key("c", mod=pygame.KMOD_LCTRL)
    assert formats.parse(pygame.scrap.get_text()).start == (3, 0)


def test_practice_from_the_start_marks_the_first_cell_and_leaves_the_level(player, pictures):
    player.key("home", "u")
    assert "Start at the marked cell" in player.text
    player.key("f2")
    assert player.game.level == BEGINNER


def test_every_button_stays_on_a_small_screen_beside_the_minimap(player, pictures):
    player.store.settings.cell_size = 96
    player.resize((640, 480))
    assert {"minimap", "next_guess", "par"} <= player.controls.keys()
    assert all(pygame.Rect(8, 0, 624, 480).contains(each.rect) for each in player.controls.values())


def test_review_waits_so_that_the_first_j_finds_the_first_mistake(player, pictures):
    player.wait(60_000)
    player.key("j")
    assert "1 of 2: There was no need to guess." in player.text


@pytest.mark.parametrize(("size", "cell_size"), [((640, 480), 0), ((1280, 720), 32)])
def test_a_board_that_was_whole_in_play_is_whole_in_review(player, size, cell_size):
    player.resize(size)
    player.store.settings.cell_size = cell_size
    player.start("e")
    player.click(player.covered(mines=True)[0])
    assert "minimap" not in player.controls
    player.key("v")
    player.settle()
    assert (player.screen, "minimap" in player.controls) == ("Review", False)
