"""Races, through the real event loop."""

import subprocess
import sys
import time
from datetime import date
from unittest import mock

import pygame
import pytest

from minesweeper import BEGINNER, EXPERT, formats
from minesweeper.formats.link import to_link
from minesweeper.model import Daily, Origin
from minesweeper.race.client import RoomClient
from minesweeper.race.protocol import Trouble
from minesweeper.race.sockets import ThreadSocket
from minesweeper.ui.platform import Pasted
from minesweeper.ui.scenes.routes import Go, OpenReview, RaceRival

from ..helpers import history, mines, played, safe_cells
from ..race.network import ADDRESS, finish, move, network_for, safe
from .test_monkey import assert_painted_as_if_from_scratch
from .tour_of_races import clear, daily_win


def paste(player, text):
    player.app.step([Pasted(text)], player.now)
    player.settle()


def copied(player, button="ok"):
    with mock.patch.object(player.window, "copy", return_value=True) as copy:
        player.click(button)
    return copy.call_args.args[0]


def win_by_mouse(player, ms=200):
    while player.game.live:
        player.wait(ms)
        player.click(player.covered(mines=False)[0])
    player.wait(1000)


def test_a_rival_is_two_clicks_from_the_menu_and_the_next_is_faster(player):
    player.click("race")
    player.settle()
    assert "Rival, 41 s" in player.text
    player.click("start")
    player.settle()
    player.wait(2999)
    assert (player.screen, player.game.level, player.game.moves) == ("Racing", BEGINNER, [])
    player.wait(1)
    win_by_mouse(player)
    assert "You won!" in player.text and "You 1, the rival 0" in player.text
    assert_painted_as_if_from_scratch(player)
    player.click("review.2")
    player.settle()
    assert "Rival, 41 s" in player.text and "Won in" in player.text
    player.key("escape", "return")
    player.settle()
    assert "Rival, 33 s" in player.text
    player.wait(3000)
    player.key("escape", "y")
    assert "You 0, the rival 1" in player.text and "did not finish" in player.text
    player.key("escape")
    player.wait(1100)
    assert "Rival, 33 s You 0, the rival 1" in player.text
    assert [(each.origin, each.result) for each in history(player.store)] == [
        ("race", "abandoned"),
        ("race", "won"),
    ]


def test_nothing_pauses_helps_or_deals_and_leaving_asks_first(player, tmp_path):
    player.start("e")
    waiting = player.board_scene.record
    player.go(RaceRival(EXPERT, 70))
    player.settle()
    player.wait(3000)
    game = player.game
    player.key(*"hhooapnrbiecdtuv", "f1", "f2", "f9", "f10")
    player.key("o", mod=pygame.KMOD_LCTRL)
    paste(player, "*.\n..\n")
    player.blur()
    player.wait(2000)
    assert (player.screen, player.game, len(game.moves)) == ("Racing", game, 1)
    assert player.header.clock == "2"
    for key in ("x", "escape"):
        player.key(key)
        assert "Leave the race?" in player.text
        player.key("escape")
    player.key("escape", "y", "escape")
    assert (player.screen, player.board_scene.record) == ("Play", waiting)
    assert player.context.dealer.saved.waiting.key == waiting.key


def test_a_hit_freezes_the_mouse_and_shows_in_the_lane(player):
    player.go(RaceRival(EXPERT, 70))
    player.settle()
    player.wait(3000)
    with mock.patch.object(player.window.sounds, "play") as sound:
        player.click(mine := mines(player.game)[0])
    sound.assert_called_with("boom.wav")
    player.wait(4900)
    player.click(cell := safe_cells(player.game)[0])
    assert player.game.flags == {mine} and "hit a mine: 1 s" in player.text
    player.wait(100)
    assert cell in safe_cells(player.game)
    player.click(cell)
    assert cell not in safe_cells(player.game) and "hit a mine" not in player.text
    assert_painted_as_if_from_scratch(player)


def test_a_link_shows_no_mine_is_raced_and_is_sent_back(player):
    paste(player, f"Beat this: {to_link(played(ms=60_000), 'Bex', 'a.test')}!")
    assert player.screen == "TakeChallenge" and "Bex Beginner · 60.00 s" in player.text
    assert "seen" not in player.text
    player.key("return")
    player.wait(3000)
    assert (player.game.board.mines == played().game.board.mines).all()
    win_by_mouse(player)
    assert "You won!" in player.text
    ms = history(player.store)[0].ms
    player.key("return")
    player.type("Cy")
    back = formats.parse(link := copied(player)).record
    assert (link[:7], back.name, back.ms, back.exposed) == ("sweep1-", "Cy", ms, False)
    player.click("rematch")
    player.wait(3000)
    clear(player)
    player.key("return")
    assert formats.parse(copied(player)).record.exposed  # the board was known by then
    paste(player, link)
    assert "You have seen this board before." in player.text
    paste(player, link[:-3])
    assert "cut short" in player.text


def test_a_win_is_sent_to_the_site_in_settings_and_raced_from_review(player):
    player.click("settings")
    player.click("site")
    paste(player, "example.org/m/")
    player.key("escape")
    player.start()
    player.win()
    player.key("f10")
    player.click("challenge")
    assert copied(player).startswith("https://example.org/m/#sweep1-")
    for result, can_race in (("lost", False), ("won", True)):
        player.go(OpenReview(played(result, origin=Origin.IMPORTED)))
        player.settle()
        assert ("race" in player.controls) == can_race
    player.click("race")
    player.settle()
    player.key("return")
    assert player.screen == "Racing"


def test_a_link_to_a_daily_board_is_that_days_try_with_the_ghosts_lane(player):
    day = date(2026, 3, 2)
    paste(player, to_link(daily_win(day), "Bex"))
    player.key("return")
    player.settle()
    player.click(player.board_scene.record.start)
    player.wait(6000)
    ghost, own = (player.controls[f"lane.{n}"].control for n in range(2))
    assert (player.screen, ghost.label) == ("Play", "Bex") and ghost.state != own.state
    player.click(mines(player.game)[0])
    assert player.screen == "Loss" and "lane.0" in player.controls
    assert player.store.calendar().first[Daily(day)].result == "lost"


def in_a_race(player):
    network = network_for(player)
    friend = network.join("Bex", BEGINNER)
    player.wait(200)
    paste(player, f"Come to {ADDRESS}.")
    player.wait(200)
    friend.send("ready", True)
    player.click("ready")
    player.wait(3400)
    return network, friend


def test_a_room_is_joined_by_pasting_raced_in_and_raced_in_again(player):
    network, friend = in_a_race(player)
    assert player.header.place == "Room 7KQ4-M2XD"
    move(friend, player.now, mines(player.game)[0])
    win_by_mouse(player)
    assert "still racing · 1 mine hit" in player.text
    player.key("v")
    player.settle()
    player.key("f2")
    assert player.screen == "Review" and "Leave the room first." in player.text
    network.wait = player.wait
    player.wait(5000)
    finish(friend, network)
    player.key("escape")
    player.wait(600)
    assert {"review.1", "review.2"} <= player.controls.keys()
    assert friend.race.standings()[0].ms == history(player.store)[0].ms
    friend.send("ready", True)
    player.wait(600)
    assert "ready for a rematch" in player.text
    player.key("return")
    player.wait(500)
    assert player.screen == "Racing" and not player.game.moves
    player.key("escape", "y", "escape")
    player.wait(300)
    assert (player.screen, len(friend.seats)) == ("Menu", 1)


def test_if_the_server_dies_the_game_is_finished_alone_and_kept(player):
    network, friend = in_a_race(player)
    move(friend, player.now, safe(friend)[0])
    network.die()
    player.wait(4000)
    assert "Connecting again" in player.text
    player.wait(40_000)
    assert "The room is gone" in player.text
    win_by_mouse(player)
    assert [each.result for each in history(player.store)] == ["won"]
    assert player.text.startswith("Finished") and "Bex when last heard of" in player.text
    player.key("escape")
    player.wait(0)
    assert "connection to the room is lost" in player.text


def test_a_board_that_is_finished_after_the_end_still_shows_its_time(player):
    network, friend = in_a_race(player)
    network.wait = player.wait
    finish(friend, network)
    player.wait(46_000)
    assert "The race is over" in player.text
    win_by_mouse(player)
    assert f"too late, in {history(player.store)[0].ms / 1000:.2f} s" in player.text


def test_a_wrong_code_can_be_put_right(player):
    network_for(player)
    player.click("race")
    player.settle()
    player.click("join")
    paste(player, str(ADDRESS))
    player.key("return")
    player.settle()
    player.wait(300)
    assert "There is no room with that code" in player.text
    player.key("return")
    player.click("join")
    assert player.controls["text"].control.state == str(ADDRESS)


def test_hosting_serves_a_room_until_the_host_leaves(player, monkeypatch):
    monkeypatch.setattr("minesweeper.server.addresses.own_address", lambda: "127.0.0.1")
    monkeypatch.setattr("minesweeper.server.PORT", 0)

    def until(condition):
        for _ in range(1000):
            time.sleep(0.01)
            player.wait(10)
            guest and guest.update(player.now)
            if condition():
                return
        pytest.fail(player.text)

    guest = None
    player.click("race")
    player.settle()
    player.click("host")
    player.settle()
    until(lambda: "copy" in player.controls)
    address = type(ADDRESS).parse(copied(player, "copy"))
    guest = RoomClient(ThreadSocket, address, "Bex", None)
    until(lambda: "Bex" in player.text_now)
    player.key("x")
    assert "Close the room?" in player.text and player.stack.running
    player.key("escape", "escape")
    assert "Close the room?" in player.text
    player.click("yes")
    until(lambda: guest.trouble)
    assert (player.screen, guest.trouble) == ("RaceChooser", Trouble.CLOSED)


def test_whoever_never_races_loads_none_of_it(data_dir):
    code = """if True:
        import sys
        from tools.driver import driving
        with driving(size=(800, 600)) as player:
            player.start(); player.win(); player.settle(); player.key("v"); player.settle()
        unwanted = "minesweeper.race", "websockets", "qrcodegen"
        print([each for each in sys.modules if each.startswith(unwanted)])
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"


@pytest.mark.parametrize("place", [Go.RACE, Go.DIFFICULTY])
def test_a_page_of_levels_follows_a_change_of_beginners_size(player, place):
    player.go(place)
    player.settle()
    player.go(Go.SPEED)
    player.store.settings.small_beginner = True
    player.key("escape")
    player.settle()
    assert player.controls["level.8x8/10"].control.state
