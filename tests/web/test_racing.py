"""A desktop window, a phone and a rival in one race; and links between the two sides."""

import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from minesweeper import BEGINNER
from minesweeper.assets import ROOT, SITE
from minesweeper.race.client import RoomClient
from minesweeper.race.protocol import RoomAddress, new_code
from minesweeper.race.sockets import ThreadSocket
from tools.web.tab import PLAIN_HOST, Tab, phone, serving

from ..helpers import history, lacking, mines, safe_cells
from ..race.relay import relayed
from ..race.test_server import rival, until
from ..ui.test_races import copied, paste, win_by_mouse


class Desktop:
    """A player's window, on the real clock."""

    def __init__(self, player):
        self.player, self._zero = player, time.monotonic() - player.now / 1000

    def until(self, condition, seconds=60):
        began = time.monotonic()
        while True:
            time.sleep(0.02)
            self.player.wait(round(1000 * (time.monotonic() - self._zero)) - self.player.now)
            if condition():
                return
            assert time.monotonic() < began + seconds, self.player.text_now


def times_in(text):
    """The seconds of each row of the standings, in order."""
    return [float(each) for each in re.findall(r"(\d+\.\d\d)\ss", text)]


def race_three(player, profile, url, phone_url=None, midway=lambda: None):
    address, desktop = RoomAddress(url, new_code()), Desktop(player)
    player.store.settings.name = "Desk"
    phone_profile = profile(phone(), ignore_https_errors=True, service_workers="block")
    with rival(address, "--pace", 150, "--level", "beginner") as computer:
        try:
            probe = None
            while not (probe and probe.seats):  # until the rival has made the room
                probe = RoomClient(ThreadSocket, address, "", None)
                until(lambda: probe.seats or probe.trouble, probe)  # noqa: B023
                time.sleep(0 if probe.seats else 1)
            probe.leave()
            paste(player, f"Come: {address}")
            desktop.until(lambda: "Rival, 10 s" in player.text_now)
            tab = Tab(phone_profile, str(address._replace(site=phone_url or url)), waits=False)
            tab.shows("Desk", seconds=90)
            tab.press("ready")
            desktop.until(lambda: player.text_now.count("Ready") == 3)  # two seats and the button
            player.click("ready")
            desktop.until(lambda: player.screen == "Racing" and player.game.moves)
            game = player.game
            player.click(mines(game)[0])
            midway()
            tab.settle(500)
            tab.solve(10)
            while game.live:
                desktop.until(lambda: not player.board_scene.session.frozen_for)
                player.click(safe_cells(game)[0])
            desktop.until(lambda: "review.3" in player.controls and computer.poll() is not None)
            printed = json.loads(computer.stdout.read())
        finally:
            computer.kill()
    tab.control("review.3").wait_for(state="attached")
    assert sorted(each["name"] for each in printed) == ["Desk", "Player 4", "Rival, 10 s"]
    for text, own in ((player.text_now, "Desk"), (tab.text, "Player 4")):
        names = ["You" if each["name"] == own else each["name"] for each in printed]
        assert re.search(".*".join(names), text.removeprefix("You won!")), text
        assert times_in(text) == [pytest.approx(each["seconds"], abs=0.01) for each in printed]
        assert text.count(" hit") == sum(each["hits"] > 0 for each in printed)
    (desk,) = (each for each in printed if each["name"] == "Desk")
    assert (desk["seconds"], desk["hits"]) == (history(player.store)[0].ms / 1000, 1)
    return tab


def test_a_desktop_a_phone_and_a_rival_show_the_same_standings(player, profile, url):
    tab = race_three(player, profile, url, url.replace("127.0.0.1", PLAIN_HOST))
    tab.press("review.1")
    tab.shows("Won in")
    tab.page.reload()
    tab.shows("The race starts when all are ready.", seconds=90)
    assert "Desk" in tab.text and "Away" not in tab.text


def test_so_they_do_through_a_relay_that_delays_and_cuts_connections(player, profile):
    with serving() as server, relayed(server.port, delay=0.2) as relay:
        race_three(player, profile, relay.url, midway=lambda: [relay.cut(-1), relay.cut(-2)])
        assert len(relay.rooms) >= 6  # the rival, the probe, and the other two twice


@contextmanager
def behind_nginx(folder, servers):
    """Run nginx with the file in the docs, and yield its address."""
    if not shutil.which("nginx"):
        lacking("nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout minesweeper.key"
    make += " -out minesweeper.crt -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    text = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/race.md").read_text(), re.DOTALL)[1]
    swaps = {"443": f"127.0.0.1:{port}", "/etc/ssl": folder, "8361": servers[0].port}
    swaps["8362"] = servers[1].port
    text = re.sub("|".join(swaps), lambda found: str(swaps[found[0]]), text)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = "".join(f"{each}_temp_path {folder}/{each};" for each in kinds)
    (file := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {paths} {text} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", file]) as nginx:
        try:
            until((folder / "pid").exists)
            yield f"https://127.0.0.1:{port}/"
        finally:
            nginx.kill()


def test_so_they_do_behind_nginx_with_two_servers(player, profile, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "minesweeper.crt"))
    with ExitStack() as stack:
        servers = [stack.enter_context(serving()) for _ in range(2)]
        url = stack.enter_context(behind_nginx(tmp_path, servers))
        race_three(player, profile, url)
        rooms = [RoomAddress(url, new_code()) for _ in range(24)]
        for level in (BEGINNER, None):  # one makes each room, and another finds it
            clients = [RoomClient(ThreadSocket, each, "", level) for each in rooms]
            until(lambda: all(each.seats for each in clients), *clients)  # noqa: B023
        assert all(len(each._rooms.by_code) > 1 for each in servers)


def test_a_link_made_on_each_side_is_raced_on_the_other(player, profile, url):
    player.store.settings.mode, player.store.settings.site = "no-guess", url
    player.start()
    player.win(90_000)
    board = player.game.board
    player.key("f10")
    player.click("challenge")
    player.type("Desk")
    phone_profile = profile(phone(), permissions=["clipboard-read", "clipboard-write"])
    requests = []
    phone_profile.on("request", lambda request: requests.append(request.url.partition("#")[0]))
    tab = Tab(phone_profile, copied(player), waits=False)
    tab.shows("Logic alone wins this board.", seconds=90)
    assert "Desk" in tab.text and not any("sweep1" in each for each in [tab.page.url, *requests])
    tab.press("start")
    tab.settle(3500)
    tab.solve(10)
    tab.shows("You won!")
    own, ghost = times_in(tab.text)
    tab.press("challenge", "ok")
    paste(player, tab.page.evaluate("navigator.clipboard.readText()"))
    assert (times_in(player.text)[-1], ghost) == (own, 90)
    player.key("return")
    player.wait(3000)
    assert (player.game.board.mines == board.mines).all()
    win_by_mouse(player)
    assert own in times_in(player.text)


def test_a_static_host_offers_rivals_and_no_rooms(profile):
    handler = partial(SimpleHTTPRequestHandler, directory=SITE)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/#room=7KQ4-M2XD"
        tab = Tab(profile(service_workers="block"), url, waits=False)
        tab.shows("This site has no rooms.", seconds=90)
        tab.press("ok", "race", "start")
        tab.shows("Get ready")
        server.shutdown()
