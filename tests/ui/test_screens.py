"""Menus, dialogs, scores, settings, and what is remembered."""

import json
from dataclasses import asdict

import pygame
import pytest

from minesweeper import EXPERT, Level, Status
from minesweeper.model.settings import Settings
from minesweeper.ui.scenes.routes import Deal
from minesweeper.ui.widgets.widget import Role
from tools.driver import RIGHT

from ..helpers import history, mines, picture, played
from .test_language import faults


def results(player):
    return [score.result for score in history(player.store)[::-1]]


def test_the_six_screens_each_have_their_own_backdrop(player):
    corners = {}

    def look():
        corners[player.screen] = player.pixels(pygame.Rect(0, 0, 12, 720)).tobytes()

    player.store.settings.animations = False
    for step in (
        lambda: player.click("difficulty"),
        lambda: player.click("play"),
        lambda: (player.start(), player.click(mines(player.game)[0])),
        lambda: (player.start(), player.win()),
        lambda: player.click("scores"),
    ):
        look()
        step()
    look()
    assert list(corners) == ["Menu", "Difficulty", "Play", "Loss", "Win", "Scores"]
    assert len(set(corners.values())) == 6


def test_a_win_is_stored_at_once_and_the_name_as_it_is_typed(player):
    player.start()
    player.win()
    assert history(player.store)[0].name == "Player"
    player.key("tab")
    player.type("Bex Ωn" + "i" * 50)
    player.key("f2")
    assert (player.screen, history(player.store)[0].name) == ("Play", "Bex Ωn" + "i" * 34)


def test_later_wins_take_the_last_name_and_leave_the_keys_alone(player):
    player.store.settings.name = "Ada"
    player.start()
    player.win()
    player.click("name")
    player.type("Bo")
    player.key("left", "backspace", "escape")
    player.start()
    player.win()
    player.key("e")
    assert player.game.level == EXPERT
    assert [score.name for score in history(player.store)] == ["o", "o"]


def test_a_slow_win_asks_no_name(player):
    for _ in range(10):
        player.store.save(played(ms=10))
    player.start()
    player.win()
    assert "name" not in player.controls


def test_a_slipped_key_loses_nothing(player):
    player.start()
    player.click(mines(player.game)[0], RIGHT)
    player.wait(72_000)
    before = picture(player.game)
    player.key("e")
    player.click((0, 0), RIGHT)
    for leave in (lambda: player.key("escape"), player.restart):
        leave()
        assert "Beginner · 1:12" in player.text
        player.click("continue")
        assert (picture(player.game), player.header.clock) == (before, "72")
        assert "Paused" in player.text
    assert results(player) == ["unfinished"]
    player.start("e")
    player.wait(10_000)
    player.click(player.covered(mines=True)[0])
    assert results(player) == ["abandoned", "lost"]


def test_a_resumed_game_keeps_its_time_and_its_rank(player):
    player.start()
    player.wait(2000)
    player.restart()
    player.key("return", "p")
    player.win(1500)
    assert [(score.ms, score.ranked) for score in history(player.store)] == [(3500, True)]
    player.restart()
    assert "continue" not in player.controls


def test_custom_shows_a_correction_before_it_deals(player):
    player.click("difficulty")
    player.click("mode.classic")
    player.key("c")
    for value in ("5", "35", "9999"):
        player.type(value)
        player.key("tab" if value != "9999" else "return")
    assert "Changed mines to 232" in player.text
    player.click("ok")
    assert player.game.level == Level(9, 30, 232)
    player.key("c")
    assert player.controls["rows"].control.state == "9"
    player.click("rows.more")
    player.click("back")
    assert player.game.level == Level(9, 30, 232)


def test_clicking_ok_also_shows_a_correction_first(player):
    player.key("c")
    player.type("5")
    player.click("ok")
    assert "Changed rows to 8" in player.text
    player.click("ok")
    assert player.game.level == Level(8, 9, 10)


def test_a_level_that_the_mode_refuses_is_corrected_in_view(player):
    player.store.settings.level = "200x200/9000"
    player.store.settings.mode = "no-guess"
    player.key("f2")
    assert "Changed rows to 100. Changed columns to 100. Changed mines to 2500." in player.text


def test_scores_open_on_the_table_of_the_game_just_won(player):
    player.start()
    player.store.settings.mode = "classic"
    player.win(4560)
    player.click("scores")
    assert "Player 4.56" in player.text


@pytest.mark.parametrize("size", [(300, 200), (1, 1), (2000, 30)])
def test_a_window_forced_under_the_least_size_survives(player, size):
    player.window.native.minimum_size = (1, 1)
    player.resize(size)
    player.key("t", "f1", "c", "escape", "e", "space")
    assert (player.window.surface.size, player.game.status) == (size, Status.PLAYING)


def test_the_menu_bar_shows_keys_and_switches_and_works_by_keyboard(player):
    player.start()
    player.click("game")
    assert "Same board again R" in player.text
    row, off = player.rect("marks"), player.pixels("marks")
    player.key("m", "f10")
    assert (player.pixels(row) != off).any()
    player.key("right", *["down"] * 4, "return")
    assert player.screen == "HowTo"
    player.key("b")
    player.click("game")
    player.click((8, 8))
    assert (player.screen, player.game.status) == ("Play", Status.READY)
    player.click("help")
    player.click("about")
    assert "MIT licence" in player.text


def test_every_setting_persists(player):
    player.click("settings")
    for name, target in list(player.controls.items()):
        if name.endswith(".next") or target.control.role is Role.SWITCH:
            player.click(name)
    player.click("speed")
    for name in ("small_beginner", "deal_again", "show_figures", "compact"):
        player.click(name)
    player.key("escape", "escape", "return")
    player.click("mode.casual")
    player.key("e")
    player.restart()
    flipped = {name: not on for name, on in vars(Settings()).items() if isinstance(on, bool)}
    changed = {"theme": "classic", "cell_size": 16, "level": "expert", "mode": "casual"}
    changed |= {"window": player.store.settings.window, "language": "es", "flagging": False}
    assert asdict(player.store.settings) == asdict(Settings()) | flipped | changed


def test_f11_is_remembered(player):
    player.key("f11")
    assert player.window.surface.size == pygame.display.get_desktop_sizes()[0]
    player.key("f11")
    player.restart()
    assert not player.store.settings.fullscreen


def test_a_fixed_cell_size_holds_on_every_level_and_the_wheel_scrolls(player):
    player.store.settings.cell_size = 64
    for key in "bie":
        player.key(key)
        assert player.rect((0, 0)).size == (64, 64)
    before = player.camera.board
    player.wheel(-1)
    assert player.camera.board.y < before.y
    player.hold(pygame.KMOD_LSHIFT)
    player.wheel(-1)
    assert player.camera.board.x < before.x
    assert not player.game.moves


@pytest.mark.parametrize("theme", ["night-sea", "classic", "harbour", "no such theme"])
def test_colour_off_leaves_only_greys(player, theme):
    player.store.settings.theme = theme
    player.store.save(played())
    player.key("l")
    for step in (player.start, player.win, lambda: player.click("scores")):
        step()
        player.wait(300)
        assert (player.pixels().max(axis=2) - player.pixels().min(axis=2)).max() <= 1


def test_the_scores_screen(player):
    player.key("t")
    assert "Win on Beginner in Standard mode" in player.text
    for number in range(12):
        player.store.save(
            played("lost" if number == 8 else "won", 10_000 + number * 10, f"N{number}")
        )
    player.key("escape", "t")
    assert "12 games 92% won 3 streak 8 best streak" in player.text
    assert "1 N0 10.00" in player.text
    assert "10 N10 10.10" in player.text
    player.click("tab.games")
    assert "N8 Lost" in player.text


@pytest.mark.parametrize("name", ["W" * 40, "地雷" * 20, "\u200b", "a\0b\nc", "😀" * 40])
def test_no_name_breaks_the_table(player, name):
    pictures, record = [], played()
    for each in ("Ada", name):
        record.name = each
        player.store.save(record)
        player.key("t")
        row = player.rect("row.1")
        pictures.append(player.pixels(row.move_to(w=row.w // 2).move(row.w // 2, 0)))
    assert (pictures[0] == pictures[1]).all()


def test_x_exits(player):
    player.key("x")
    assert not player.stack.running


def test_input_never_meets_a_screen_that_has_no_layout_yet(player):
    player.app.go(Deal(EXPERT))
    player.key("space")
    assert player.game.moves[0].cell == (8, 15)


def test_a_game_is_saved_as_it_runs_even_under_the_menu_bar(player):
    player.start()
    player.key("f10")
    player.wait(500)
    assert player.store.unfinished()[0].ms == 500


def test_a_board_file_is_not_the_level_that_f2_deals(player, tmp_path):
    player.key("i")
    (tmp_path / "board.txt").write_text("S..*\n....\n*...")
    player.drop(tmp_path / "board.txt")
    assert player.game.level == Level(3, 4, 2)
    player.key("f2")
    assert player.game.level == Level(16, 16, 40)


@pytest.mark.parametrize("how", ["p", "blur", "restart", "never"])
def test_a_paused_win_keeps_its_rank_and_is_marked_wherever_it_is_listed(player, run, how):
    player.key("b", "p", "p")  # before the first cell, there is nothing to think about
    player.click((4, 4))
    while player.screen != "Play":
        player.start()
    if how != "never":
        {"p": lambda: player.key("p"), "blur": player.blur, "restart": player.restart}[how]()
        player.key("return")
        player.key("p") if how == "restart" else None
    player.win(6000)
    paused, texts = how != "never", [player.text]
    for keys in (["v"], ["t"], ["tab", "right", "right"], ["escape"] * 3 + ["return"]):
        player.key(*keys)
        texts.append(player.text)
    assert ["⏸" in text for text in texts] == [paused] * 4 + [False]
    assert ("No best time yet" in texts[-1].partition("Intermediate")[0]) == paused
    assert ["*6.00" in run("scores", *flags)[1] for flags in ([], ["--all"])] == [paused] * 2
    (score,) = json.loads(run("scores", "--json")[1])
    assert list(score.items())[-3:] == [("ranked", True), ("paused", paused), ("grade", None)]


def test_a_level_with_only_unranked_wins_says_so(player):
    player.store.settings.mode = "casual"
    player.start()
    player.click(player.covered(mines=True)[0])
    player.key("y")
    player.win()
    player.key("escape")
    player.click("difficulty")
    assert [score.result for score in history(player.store)] == ["won"]
    assert player.text.count("No best time yet") == 3


@pytest.mark.parametrize("theme", ["night-sea", "classic", "harbour"])
def test_the_selected_row_can_be_seen(player, theme):
    player.store.settings.theme = theme
    for _ in range(2):
        player.store.save(played())
    player.key("t")
    selected = player.pixels("row.2").astype(int)
    player.key("up")
    assert abs(player.pixels("row.2") - selected).max(axis=2).mean() > 12


def test_the_high_scores_have_one_name_and_the_controls_page_has_every_help(player):
    player.start()
    player.win()
    assert player.controls["scores"].control.label == "High scores"
    player.key("f10")
    assert player.controls["scores"].control.label == "High scores"
    player.key("f1")
    assert "Hint, odds, ask H, O, A Try from here, review U, V" in player.text


def test_the_plot_has_room_for_its_widest_label(player):
    player.store.save(played(ms=2850))
    player.key("t")
    assert "2.9 s" in player.text
    assert {kind for kind, *_ in faults(player)} == {"English"}
