"""The tour's walk through races: a rival, challenges and a room."""

from datetime import date
from unittest import mock

from minesweeper import BEGINNER, EXPERT, Game
from minesweeper.formats.link import to_link
from minesweeper.model import Daily, GameRecord, Origin
from minesweeper.race.protocol import Trouble
from minesweeper.race.race import Step
from minesweeper.server import addresses
from minesweeper.ui.scenes.routes import Deal, EnterRoom, Go, OpenText, RaceRival

from ..helpers import mines, played, safe_cells
from ..race.network import ADDRESS, move, network_for, safe

NAME = "Åðå"


def clear(player, ms=100):
    """Win the race on screen, and wait for the standings."""
    for cell in safe_cells(player.game):
        if cell in safe_cells(player.game):
            player.wait(ms)
            player.board_scene.session.dig(cell)
    player.wait(1000)


def guessing_win():
    """A win on a board whose last two cells are a coin's toss."""
    game = Game.on(type(played().game.board)([[c == "*" for c in r] for r in ("*...", "....")]))
    game.open((0, 3), 0)
    game.open((1, 0), 9000)
    return GameRecord(game, origin=Origin.KNOWN, name=NAME, at=9000, paused=True)


def daily_win(day):
    board, start = Daily(day).deal()
    game = Game.on(board)
    for number, cell in enumerate([start, *safe_cells(game)]):
        game.open(cell, 300 * number)
    return GameRecord(game, origin=Origin.DAILY, day=day, at=game.last_at)


def rivals(player):
    player.click("race")
    player.settle()
    yield "chooser"
    with mock.patch("minesweeper.ui.race_router.Archive.latest_win", return_value=None):
        player.click("challenge")
        player.settle()
    yield "no-win"
    player.key("escape")
    player.go(RaceRival(EXPERT, 70))
    player.settle()
    yield "countdown"
    player.wait(3000)
    yield "go"
    for cell in safe_cells(player.game)[:90]:
        player.wait(100)
        player.board_scene.session.dig(cell)
    player.wait(100)
    yield "ahead"
    player.click(next(each for each in mines(player.game) if player.camera.shows(each)))
    player.wait(1200)
    yield "frozen"
    player.wait(40_000)
    player.key("f2")
    yield "behind"
    player.wait(9000)
    player.key("escape")
    yield "leave"
    player.key("y")
    yield "left"
    player.go(Go.BACK)
    player.go(RaceRival(BEGINNER, 600))
    player.settle()
    player.wait(3000)
    clear(player)
    yield "won"
    player.click("challenge")
    yield "code"
    player.key("escape", "escape")
    player.wait(1100)
    player.settle()
    yield "score"


def challenges(player):
    player.go(Deal(BEGINNER))
    player.click((4, 4))
    player.settle()
    player.win()
    player.key("f10")
    yield "menu"
    player.store.settings.site = "example.org"
    player.click("challenge")
    yield "link"
    with mock.patch.object(player.window, "copy", return_value=True):
        player.click("ok")
    yield "copied"
    player.store.settings.site = ""
    player.wait(9000)
    player.key("v")
    player.settle()
    yield "review"
    player.click("race")
    player.settle()
    yield "seen"
    player.key("escape")
    player.go(OpenText(to_link(guessing_win(), NAME)))
    player.settle()
    yield "guesses"
    player.key("return")
    player.wait(3000)
    player.click((0, 0))
    yield "free-hit"
    clear(player, 10_000)
    yield "second"
    player.go(OpenText(to_link(daily_win(date(2026, 3, 2)), "")))
    player.settle()
    yield "daily"
    player.key("return")
    player.settle()
    yield "daily-lanes"


def rooms(player):
    wait, connect, network = player.wait, player.window.connect, network_for(player)
    player.click("race")
    player.settle()
    for site, has_rooms in ((ADDRESS.site, False), (ADDRESS.site, True), ("", True)):
        with mock.patch.multiple(player.window, site=site, has_rooms=has_rooms):
            player.key("f8", "f8")
            player.wait(3000)
            yield "chooser"
            if has_rooms:
                player.click("join")
                player.key("return")
                yield "join"
                player.key("escape")
            if site:
                player.go(EnterRoom(ADDRESS._replace(site="http://a.test/" if has_rooms else site)))
                yield "elsewhere"
                player.key("escape")
    player.go(EnterRoom(ADDRESS))
    player.settle()
    yield "connecting"
    player.wait(300)
    yield "no-room"
    player.key("escape")
    yield from _hosting(player)
    yield from _a_full_room(player, network)
    player.wait, player.window.connect = wait, connect


def _hosting(player):
    server = mock.MagicMock()
    server.return_value.__enter__.return_value.url = "http://192.168.100.200:8361/"
    for host, effect in (
        (addresses.LOOPBACK, None),
        ("192.168.100.200", None),
        ("", ValueError("0")),
    ):
        server.side_effect = effect
        with (
            mock.patch("minesweeper.server.server.Server", server),
            mock.patch("minesweeper.server.site.is_built", return_value=host != addresses.LOOPBACK),
            mock.patch.object(addresses, "own_address", return_value=host),
        ):
            player.click("host")
            player.settle()
        player.wait(300)
        yield "hosting"
        if host == addresses.LOOPBACK:
            player.click("add_rival")
            player.wait(300)
            yield "rival"
            player.stack.top._rivals.clear()
            player.key("escape")
            yield "close"
            player.click("yes")
        else:
            player.key("escape")


def _a_full_room(player, network):
    others = []
    for name in (NAME, "", NAME * 13, "", "", "", ""):
        others.append(network.join(name, EXPERT))
        player.wait(200)
    player.go(EnterRoom(ADDRESS))
    player.settle()
    player.wait(300)
    for each in others[:5]:
        each.send("ready", True)
    others[6]._drop(player.now)
    network.clients.remove(others[6])
    player.wait(300)
    yield "waiting"
    network.clients.append(others[6])
    player.wait(1000)
    for each in others:
        each.send("ready", True)
    player.click("ready")
    player.wait(3500)
    race, client = player.stack.top.race, player.stack.scenes[-2].client
    for count in range(40):
        for each in others[: 7 - count // 6]:
            move(each, player.now, safe(each)[0])
        player.wait(100)
    move(others[2], player.now, mines(player.game)[0])
    others[5].race.me.gone = True
    player.wait(300)
    yield "eight"
    for facts in ({"online": False}, {"deadline": player.now + 9000}):
        with mock.patch.multiple(client, update=lambda now: None, **facts):
            player.wait(100)
            yield "news"
    for settled in (True, False):
        with mock.patch.multiple(race, live=False, settled=settled):
            player.wait(100)
            yield "alone"
    with mock.patch.object(client, "update"):
        for count in range(8):
            for number, racer in enumerate(race.racers):
                racer.steps = [Step(0, 0.5 if racer is race.me else 0.9 if number < count else 0.1)]
            player.wait(100)
            yield "place"
        for racer in race.racers:
            racer.steps = [Step(0, 0.1)]
        player.wait(100)
        yield "level"
    player.key("escape", "y")
    others[0].send("ready", True)
    player.wait(600)
    yield "live-standings"
    player.key("escape")
    yield "under-way"
    with mock.patch.multiple(client, update=lambda now: None, online=False):
        player.wait(100)
        yield "rejoining"
    player.go(player.stack.top._standings(race))
    client._end(Trouble.LOST)
    player.key("f2")
    yield "gone"
    player.wait(9000)
    with mock.patch.object(race, "record", played()):
        for steps in (race.me.steps, [Step(9000, 1)]):
            race.me.steps = steps
            player.wait(600)
            yield "finished"
    player.key("escape")
    player.wait(100)
    yield "closed"
    network.clients.clear()


RACES = rivals, challenges, rooms
