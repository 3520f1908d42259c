"""A TCP relay on loopback that delays what passes, and can cut a connection."""

import asyncio
import socket
from contextlib import contextmanager, suppress

from minesweeper.background import Task


class Relay:
    def __init__(self, target, delay):
        self._target, self._delay, self._stopping = target, delay, False
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}/"
        self.rooms = []  # for each connection to a room, its two transports

    def cut(self, number):
        """Break one of the connections to a room, in the order in which they were made."""
        for transport in self.rooms[number]:
            self._loop.call_soon_threadsafe(transport.abort)

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        await asyncio.start_server(self._join, sock=self._socket)
        while not self._stopping:
            await asyncio.sleep(0.05)
        self._socket.close()

    async def _join(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            back, onward = await asyncio.open_connection("127.0.0.1", self._target)
            if b"/room/" in (first := await reader.read(2**16)):
                self.rooms.append((writer.transport, onward.transport))
            onward.write(first)
            await asyncio.gather(self._pass(reader, onward), self._pass(back, writer))

    async def _pass(self, reader, writer):
        due = self._loop.time()
        while True:
            data = await reader.read(2**20)
            due = max(self._loop.time() + self._delay, due + 1e-6)  # so that the order holds
            self._loop.call_at(due, *((writer.write, data) if data else (writer.close,)))
            if not data:
                return


@contextmanager
def relayed(port, delay):
    relay = Relay(port, delay)
    task = Task(lambda: asyncio.run(relay._serve()))
    try:
        yield relay
    finally:
        relay._stopping = True
        task.result()
