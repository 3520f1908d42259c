"""Text in other scripts: its fonts, its wrapping, and input methods."""

import pygame
import pytest

from minesweeper.desktop.fonts import FONTS
from minesweeper.desktop.typefaces import can_draw, own_face, runs
from minesweeper.text.catalogues import set_language
from minesweeper.text.language import current_language
from minesweeper.text.lines import one_line

from ..helpers import history, lacking


@pytest.fixture
def chinese_font(player):
    if not can_draw("扫雷"):
        lacking("a font for Chinese")


def test_chinese_wraps_without_spaces_and_no_line_begins_with_a_stop(chinese_font):
    text = "数字表示周围的雷数，翻开所有安全的格子。" * 3
    for width in range(70, 200, 7):
        lines, size, whole = FONTS.wrap(text, width, 20, "Regular")
        assert whole and "".join(lines) == text
        assert all(FONTS.width(line, size, "Regular") <= width for line in lines)
        assert not {line[0] for line in lines} & set("，。")


def test_chinese_quotes_come_from_the_chinese_font(chinese_font):
    assert len(runs("按“提示”键…", "Regular")) == 1
    assert runs("“Hint”", "Regular") == [("“Hint”", own_face("Regular"))]


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("عبد-الله", ["الله", "-", "عبد"]),
        ("1. محمد 23 علي!", ["1. ", "علي", " 23 ", "محمد", "!"]),
        ("علی\u200cرضا خان", ["علی\u200cرضا خان"]),
    ],
)
def test_a_name_that_runs_from_the_right_keeps_its_order(player, name, from_the_left):
    if not can_draw("علی"):
        lacking("a font for Arabic")
    assert [run for run, _ in runs(one_line(name), "Regular")] == from_the_left


def test_a_name_is_typed_through_an_input_method(player, chinese_font):
    player.start()
    player.win()
    player.wait(9000)
    player.click("name")
    player.post(pygame.TEXTINPUT, text="小")
    before = player.pixels("name")
    player.post(pygame.TEXTEDITING, text="ming", start=4, length=0)
    assert (player.pixels("name") != before).any()
    player.key("backspace", "escape")  # both are the input method's
    player.post(pygame.TEXTINPUT, text="明")
    player.key("return")
    assert history(player.store)[0].name == "小明"


def test_with_no_font_for_a_language_the_game_says_so_in_english(player, monkeypatch):
    monkeypatch.setattr("minesweeper.desktop.fonts.can_draw", str.isascii)
    set_language("zh")
    player.restart()
    assert current_language() == "en"
    assert "no font for Chinese" in player.text
