"""However a long game is displaced, it is offered back until the new one ends."""

from datetime import date

import pygame
import pytest

from minesweeper import EXPERT
from minesweeper.model import Daily
from minesweeper.model.modes import DEFAULT_MODE
from minesweeper.ui.scenes.routes import PlayDaily

from ..helpers import history, picture, played

OFFER = "Your other game (Expert · 60:00) is kept until this one ends."
BOARD = "*.* ... ... ... *.*".replace(" ", "\n")


def results(player):
    player.settle()
    return [score.result for score in history(player.store)][::-1]


def an_hour_in(player):
    player.start("e")
    player.wait(3_600_000)
    return picture(player.game)


def drop(player):
    (path := player.folder / "board.txt").write_text(BOARD)
    player.drop(path)


def paste(player):
    pygame.scrap.put_text(BOARD)
    player.key("v", mod=pygame.KMOD_LCTRL)
    player.settle()


WAYS = {
    **{key: lambda player, key=key: player.key(key) for key in ("i", "f2")},
    "again": lambda player: player.key("r"),
    "face": lambda player: player.click("face"),
    "after a restart": lambda player: (player.restart(), player.key("i")),
    "twice": lambda player: (player.start("i"), player.key("e")),
    "drop": drop,
    "paste": paste,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_long_game_is_offered_back(player, way):
    before = an_hour_in(player)
    WAYS[way](player)
    player.click((4, 4) if player.game.level.cols > 4 else (2, 1))
    assert OFFER in player.text
    player.click("try")
    player.settle()
    assert (picture(player.game), player.header.clock) == (before, "60:00")
    assert "Paused" in player.text and "Your other game" not in player.text
    player.restart()
    assert results(player) == ["unfinished", *["abandoned"] * (1 + (way == "twice"))]


def test_it_is_given_up_when_the_new_one_ends_and_breaks_the_streak_there(player):
    player.store.save(played(level=EXPERT))
    an_hour_in(player)
    player.start("e")
    player.win(10_000)
    assert results(player) == ["won", "abandoned", "won"]
    assert player.store.tally(EXPERT, DEFAULT_MODE)[:4] == (3, 2, 1, 1)


def test_a_short_game_is_given_up_at_once(player):
    player.start("e")
    player.wait(60_000)
    player.start("e")
    assert ("try" in player.controls, results(player)) == (False, ["abandoned", "unfinished"])


def test_it_stays_under_continue_if_the_new_one_ends_before_the_offer_is_seen(player):
    before = an_hour_in(player)
    player.start("e")
    player.wait(9999)
    player.click(player.covered(mines=True)[0])
    player.key("escape")
    player.click("continue")
    assert picture(player.game) == before


def test_a_second_long_game_does_not_push_out_the_first(player):
    before = an_hour_in(player)
    player.start("i")
    player.wait(61_000)
    player.start("e")
    assert OFFER in player.text
    player.key("u")
    assert (picture(player.game), "(Intermediate · 1:01)" in player.text) == (before, True)


def test_only_the_game_that_was_named_is_given_up(player):
    an_hour_in(player)
    player.start("i")
    player.wait(61_000)
    player.start("e")
    player.win(10_000)
    player.key("escape")
    assert "Intermediate · 1:01" in player.text
    assert results(player) == ["abandoned", "unfinished", "won"]


def test_the_time_before_the_first_open_is_no_time_to_see_the_offer(player):
    player.store.settings.mode = "casual"
    an_hour_in(player)
    player.key("e")
    player.wait(11_000)
    player.click((4, 4))
    player.win(300)
    assert results(player) == ["unfinished", "won"]


def test_it_is_still_offered_after_a_restart_and_is_then_never_given_up(player):
    before = an_hour_in(player)
    player.start("i")
    player.restart()
    player.click("continue")
    assert "Your other game (Expert · 60:00) is waiting too." in player.text
    player.key("p")
    player.win(20_000)
    assert results(player) == ["unfinished", "won"]
    player.key("escape")
    player.start("i")
    player.restart()
    player.click("continue")
    player.key("u")
    assert picture(player.game) == before


@pytest.mark.parametrize("daily", [False, True])
@pytest.mark.parametrize("restart", [False, True])
def test_a_game_whose_board_was_played_again_meanwhile_is_not_fair(player, daily, restart):
    if daily:
        player.go(PlayDaily(Daily(date(2026, 12, 21))))
        player.settle()
        player.key("space")
    else:
        player.start("e")
    player.wait(61_000)
    player.key("r", "space")
    if restart:
        player.restart()
        player.go(PlayDaily(Daily(date(2026, 12, 21)))) if daily else player.click("continue")
        player.settle()
    player.key("u", "p")
    player.win()
    assert (player.board_scene.record.ms, player.board_scene.record.fair) == (62_000, False)
    assert [each.ranked for each in history(player.store) if each.result == "won"] == [False]


def test_two_long_games_change_places(player):
    before = an_hour_in(player)
    player.start("i")
    player.wait(120_000)
    player.key("u", "p")
    assert picture(player.game) == before
    assert "Your other game (Intermediate · 2:00)" in player.text
    assert results(player) == ["unfinished"] * 2


def test_the_compact_window_says_which_key_goes_back(player):
    player.key("f9")
    before = an_hour_in(player)
    player.start("i")
    assert f"{OFFER} Press U to go back to it." in player.text
    player.key("u")
    assert picture(player.game) == before


def test_a_long_try_at_a_daily_board_is_offered_back_too(player):
    player.go(PlayDaily(Daily(date(2026, 12, 21))))
    player.settle()
    player.key("space")
    player.wait(120_000)
    player.key("r", "space", "u")
    assert player.header.clock == "120"
