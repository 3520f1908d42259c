"""The real server, on real sockets on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from minesweeper import BEGINNER
from minesweeper.race import protocol
from minesweeper.race.client import RoomClient
from minesweeper.race.protocol import RoomAddress, Trouble, encode, new_code
from minesweeper.race.sockets import ThreadSocket
from minesweeper.server import addresses, rooms
from minesweeper.server import server as module
from minesweeper.server.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "127.0.0.1", 0) as server:
        yield server


def room_on(server):
    return RoomAddress(server.url, new_code())


def until(condition, *clients, seconds=20):
    began = time.monotonic()
    while not condition():
        assert time.monotonic() < began + seconds
        time.sleep(0.01)
        for each in clients:
            each.update(round(1000 * time.monotonic()))


def rival(*arguments):
    command = [sys.executable, "-m", "minesweeper", "rival", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_two_rivals_race_and_print_the_same_standings(server):
    with rival(server.url, "--pace", 35, "--level", "beginner") as maker:
        address = maker.stderr.readline().split()[-1]
        watcher = RoomClient(ThreadSocket, RoomAddress.parse(address), "", None)
        until(lambda: server._rooms.by_code)
        until(lambda: watcher.seats, watcher)
        watcher.leave()
        with rival(address, "--pace", 50, "--language", "ru") as joiner:
            first, second = (
                json.loads(each.communicate(timeout=60)[0]) for each in (maker, joiner)
            )
    assert first == second and (maker.returncode, joiner.returncode) == (0, 0)
    assert sorted(each["name"] for each in first) == ["Rival, 2 s", "Rival, 3 s"]
    assert [list(each) for each in first] == [["name", "seconds", "hits"]] * 2
    assert 0 <= first[0]["seconds"] <= first[1]["seconds"]


def test_the_rival_command_names_each_mistake_in_one_line(run, server, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        nowhere = f"127.0.0.1:{closed.getsockname()[1]}#room=7KQ4-M2XD"
    monkeypatch.setattr(rooms, "MOST_ROOMS", 0)
    for words, arguments in {
        "no room answers": [nowhere],
        "no place for another room": [room_on(server)],
        "eight letters": [f"{server.url}#room=7KQ"],
        "pace from 35 to 600": [server.url, "--pace", "nan"],
        "at most 1,000 cells": [server.url, "--level", "40x40/99"],
    }.items():
        status, out, err = run("rival", *arguments)
        assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_server_that_stops_says_so_and_frees_its_port(tmp_path):
    with Server(tmp_path, "127.0.0.1", 0) as server:
        client = RoomClient(ThreadSocket, room_on(server), "A", BEGINNER)
        until(lambda: client.seats, client)
        idle = socket.create_connection(("127.0.0.1", server.port))
    until(lambda: client.trouble, client)
    idle.close()
    assert client.trouble is Trouble.CLOSED
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_bad_clients_are_cut_off_and_the_room_goes_on(server, monkeypatch):
    monkeypatch.setattr(module, "_REQUEST_SECONDS", 0.2)
    address = room_on(server)
    client = RoomClient(ThreadSocket, address, "A", BEGINNER)
    until(lambda: client.seats, client)
    with pytest.raises(InvalidStatus, match="403"):
        connect(address.socket_url, origin="http://elsewhere.test", proxy=None)
    with pytest.raises(InvalidStatus, match="404"):
        connect(address.socket_url[:-9], proxy=None)
    for message in ("x" * 5000, b"\0", "[" * 4000):
        with connect(address.socket_url, proxy=None) as bad, pytest.raises(ConnectionClosed):
            bad.send(message)
            [bad.recv(5) for _ in range(2)]
    for opening in (b"", b"\xff" * 99 + b"\r\n\r\n"):
        with socket.create_connection(("127.0.0.1", server.port), 5) as silent:
            silent.sendall(opening)
            while silent.recv(999):
                pass
    client.send("name", "Still here")
    until(lambda: client.seats[0].name == "Still here", client)


def test_behind_a_proxy_the_limit_goes_by_the_address_that_it_tells(server, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_CONNECTIONS", 1)
    answers = []
    with ExitStack() as stack:
        for told in ("192.0.2.1", "192.0.2.2", "192.0.2.1", "2001:db8::1", "2001:db8::2"):
            url, headers = room_on(server).socket_url, {"X-Real-IP": told}
            link = stack.enter_context(connect(url, additional_headers=headers, proxy=None))
            if len(answers) not in (2, 4):
                link.send(encode("hello", protocol.VERSION, "t" * 16, "", 0, "beginner"))
            answers.append(json.loads(link.recv(5))[:2])
    assert answers == [["room", 1]] * 2 + [
        ["refused", "too_many"],
        ["room", 1],
        ["refused", "too_many"],
    ]


def test_a_host_takes_the_address_that_a_phone_can_reach(monkeypatch):
    def own(**adapters):
        found = [
            SimpleNamespace(
                nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))]
            )
            for name, ip in adapters.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
        return addresses.own_address()

    assert own(lo="127.0.0.1", eth0="169.254.3.4") == "127.0.0.1"
    assert own(docker0="172.17.0.1", virbr0="192.168.122.1", wlan0="10.0.0.7") == "10.0.0.7"
    assert own(tun0="10.8.0.2", eth0="10.1.1.1", wlan0="192.168.1.5") == "192.168.1.5"
