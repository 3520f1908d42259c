"""A WebSocket for the desktop and the commands. A browser has its own."""

import asyncio
from collections import deque
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from ..background import Task

_LARGEST_MESSAGE = 2**22  # bytes: the end of a race has everybody's moves


class ThreadSocket:
    """A connection that a thread of its own opens and serves, so that no call waits for it."""

    def __init__(self, url: str) -> None:
        self._loop = asyncio.new_event_loop()
        self._outgoing, self._incoming = asyncio.Queue[str](), deque[str]()
        self.task = Task(lambda: self._run(url))

    def send(self, text: str) -> None:
        with suppress(RuntimeError):  # the connection has ended, as `receive` tells
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, text)

    def receive(self) -> list[str]:
        return [self._incoming.popleft() for _ in range(len(self._incoming))]

    def close(self) -> None:
        self.send("")

    def _run(self, url: str) -> None:
        try:
            with (
                suppress(OSError, ValueError, WebSocketException),
                asyncio.Runner(loop_factory=lambda: self._loop) as runner,
            ):
                runner.run(self._talk(url))
        finally:
            self._incoming.append("")

    async def _talk(self, url: str) -> None:
        """Connect, and pass messages both ways until either side closes."""
        # A proxy of the system's could not reach a friend's computer. The server does the pinging.
        async with connect(
            url, proxy=None, max_size=_LARGEST_MESSAGE, ping_interval=None, close_timeout=1
        ) as connection:
            sending = asyncio.create_task(self._send_all(connection))
            try:
                async for text in connection:
                    self._incoming.append(text if isinstance(text, str) and text else "?")
            finally:
                sending.cancel()

    async def _send_all(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException):
            while text := await self._outgoing.get():
                await connection.send(text)
            await connection.close()
