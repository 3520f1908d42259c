"""One server under 400 players, beside a bare relay; and a click in a race, beside any other."""

import asyncio
import json
import subprocess
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from statistics import median, quantiles
from time import monotonic

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, broadcast, serve

from minesweeper import EXPERT, Board, Game
from minesweeper.engine import Cell, cells_in
from minesweeper.race.protocol import SEATS, VERSION, RoomAddress, encode, new_code
from minesweeper.ui.scenes.routes import Deal, RaceRival

from ..driver import driving
from .x_server import x_server

ROOMS, SECONDS = 50, 30
GAP = 0.22  # seconds between two moves of a player who takes 42 s on Expert
DEALERS, DENSEST = 10, "25x40/350"  # more rooms, which deal again as often as they may

Row = tuple[str, float, float] | tuple[str, float, float, str]


def measure() -> Iterator[Row]:
    ours = _under_load([sys.executable, "-m", "minesweeper", "serve", "--port", "0"], bare=False)
    bare = _under_load([sys.executable, "-m", __name__], bare=True)
    yield "From a move to the others' lanes, 99th percentile, beside a bare relay", ours[0], bare[0]
    yield "The server's CPU meanwhile", 100 * ours[1], 100 * bare[1], "%"
    yield "Moves a second", ours[2], bare[2], "moves"
    yield _clicks()


def _under_load(command: list[str], bare: bool) -> tuple[float, float, float]:
    """The 99th percentile of the delay, the server's share of a core, and the moves a second."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            load = _Load(server.stdout.readline().strip(), bare)
            cpu = asyncio.run(load.run(psutil.Process(server.pid)))
        finally:
            server.kill()
    return quantiles(load.delays, n=100)[-1], cpu, len(load.delays) / (SEATS - 1) / SECONDS


class _Load:
    """Rooms full of players who open safe cells, and time each move to each of the others."""

    def __init__(self, url: str, bare: bool) -> None:
        self._url, self._bare, self._chance = url, bare, Random(1)
        self.delays: list[float] = []
        self._started, self._counts = 0, False
        # By a room, a mover and a watcher: the time on the mover's clock, and when it was sent.
        self._sent = defaultdict[tuple[str, int, int], deque[tuple[int, float]]](deque)

    async def run(self, server: psutil.Process) -> float:
        """Play, and return the server's share of a core from when all are under way."""
        codes = [new_code() for _ in range(ROOMS)]
        tasks = [self._play(code, seat) for code in codes for seat in range(1, SEATS + 1)]
        for code in (new_code() for _ in range(0 if self._bare else DEALERS)):
            tasks += [self._deal_again_and_again(code) for _ in range(2)]
        running = asyncio.gather(*tasks)
        while self._started < ROOMS * SEATS and not running.done():
            await asyncio.sleep(0.1)
        await asyncio.sleep(4)  # past the countdown
        self._counts, before = True, sum(server.cpu_times()[:2])
        await asyncio.wait([running], timeout=SECONDS)
        self._counts, after = False, sum(server.cpu_times()[:2])
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        return float(after - before) / SECONDS

    def _connect(self, code: str) -> connect:
        home = {"X-Real-IP": f"10.0.{self._chance.randrange(256)}.{self._chance.randrange(256)}"}
        url = RoomAddress(self._url, code).socket_url
        return connect(url, additional_headers=home, proxy=None, compression=None, close_timeout=0)

    async def _play(self, code: str, seat: int) -> None:
        await asyncio.sleep(seat / 5)  # so that seats are taken in order
        async with self._connect(code) as link:
            cells, zero = [(0, 0)] * 999, monotonic() + 3
            if not self._bare:
                seat, cells, zero = await _get_ready(link)
            self._started += 1
            await asyncio.gather(
                self._watch(link, code, seat), self._move(link, code, seat, cells, zero)
            )

    async def _move(
        self, link: ClientConnection, code: str, seat: int, cells: list[Cell], zero: float
    ) -> None:
        due = zero
        for index, cell in enumerate(cells, 1):
            due += self._chance.expovariate(1 / GAP)
            await asyncio.sleep(due - monotonic())
            at = round(1000 * (monotonic() - zero))
            for other in {*range(1, SEATS + 1)} - {seat}:
                self._sent[code, seat, other].append((at, monotonic()))
            move = encode("moves", 1, index, [[at, 0, *cell]])
            await link.send(encode("lanes", [[seat, at, 0.5, 0, 0, False]]) if self._bare else move)

    async def _watch(self, link: ClientConnection, code: str, seat: int) -> None:
        async for text in link:
            kind, lanes, *_ = json.loads(text)
            assert kind in ("lanes", "room"), text
            for mover, at, *_ in lanes if kind == "lanes" else ():
                waiting = self._sent[code, mover, seat]
                while waiting and waiting[0][0] <= at:
                    delay = monotonic() - waiting.popleft()[1]
                    self.delays += [delay] * self._counts

    async def _deal_again_and_again(self, code: str) -> None:
        async with self._connect(code) as link:
            await link.send(encode("hello", VERSION, new_code() * 2, "", 0, DENSEST))
            await link.send(encode("ready", True))
            async for text in link:
                if (message := json.loads(text))[0] == "start":
                    await link.send(encode("quit", message[1]))
                    await link.send(encode("ready", True))


async def _get_ready(link: ClientConnection) -> tuple[int, list[Cell], float]:
    """Take a seat, and wait for the start. Return the seat, the cells to open, and its time."""
    await link.send(encode("hello", VERSION, new_code() * 2, "", 0, "expert"))
    seat, ready = 0, False
    while (message := json.loads(await link.recv()))[0] != "start":
        if message[0] == "room" and len(message[-1]) == SEATS and not ready:
            seat, ready = message[1], True
            await link.send(encode("ready", True))
    zero, (rows, cols, mines, *start) = monotonic() - message[2] / 1000, message[3]
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(mines), np.uint8))
    game = Game.on(board := Board(bits[: rows * cols].reshape(rows, cols)))
    for cell in [tuple(start), *cells_in(~board.mines & ~board.zeros)]:
        game.open(cell)
    return seat, [move.cell for move in game.moves[1:]], zero


def _clicks() -> Row:
    """The time from a release on a safe cell to its frame, on Expert; the median of 300 of each."""
    laps: dict[bool, list[float]] = {True: [], False: []}
    with x_server(), driving() as player:
        for races in (True, False) * 3:
            player.go(RaceRival(EXPERT, 42) if races else Deal(EXPERT))
            player.settle()
            player.wait(3000) if races else player.click((8, 15))
            for _ in range(100):
                player.wait(220)
                player.click(player.covered(mines=False)[0])
                laps[races].append(player.laps[-1])
            player.stack.clear()
    return (
        "A click in a race, beside one in an ordinary game",
        median(laps[True]),
        median(laps[False]),
    )


async def _relay() -> None:
    """Pass each message on to the others on the same path, and do nothing else."""
    rooms = defaultdict[str, set[ServerConnection]](set)

    async def pass_on(link: ServerConnection) -> None:
        assert link.request
        (room := rooms[link.request.path]).add(link)
        with suppress(Exception):
            async for text in link:
                broadcast(room - {link}, text)

    async with serve(pass_on, "127.0.0.1", 0, compression=None, backlog=512) as server:
        print(f"http://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}/", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_relay())
