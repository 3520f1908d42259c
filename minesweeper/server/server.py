"""The server's sockets: one port for the site's files and for the rooms."""

import asyncio
import logging
import socket
import traceback
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from pathlib import Path
from time import monotonic
from typing import Self, cast
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from ..background import Task
from ..race.protocol import code_in, encode
from ..race.rules import deal
from ..text import os_error_cause, tr
from .addresses import own_address
from .room import Room
from .rooms import MOST_CONNECTIONS, Rooms, Visit
from .site import respond

TICK = 0.05  # seconds between two rounds of news
LARGEST_MESSAGE, LARGEST_BACKLOG = 4096, 2**21  # bytes: from a client, and waiting for one
_PING_SECONDS, _REQUEST_SECONDS, _DOWNLOAD_SECONDS = 2, 10, 600
_QUIET = logging.Logger(__name__, logging.CRITICAL)  # a client's bad request is no news


class Server:
    """Listens on a host and port at once, or raises `ValueError`. `run` then serves until `stop`.

    As a context manager it serves in the background.
    """

    def __init__(self, site: Path, host: str, port: int) -> None:
        self._site, self._rooms = site, Rooms(self._deal)
        self._stopping, self._task = False, cast(Task[None] | None, None)
        self._sockets = Counter[str]()  # of every kind, by the address that they come from
        self._chores = set[asyncio.Future[None]]()
        self._connections = set[ServerConnection]()
        family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=512)
        except (OSError, TypeError) as error:  # the second is for a name that no host can have
            cause = os_error_cause(error) if isinstance(error, OSError) else error
            place = f"{shown}:{port}"
            raise ValueError(
                tr("cannot listen on {address}: {cause}", address=place, cause=cause)
            ) from None
        bound, self.port, *_ = self._socket.getsockname()
        self.url = f"http://{own_address() if bound == '0.0.0.0' else shown}:{self.port}/"

    def run(self) -> None:
        with self._socket:
            asyncio.run(self._serve())

    def stop(self) -> None:
        """Close the rooms and every connection, in a moment. Any thread may call it."""
        self._stopping = True

    def __enter__(self) -> Self:
        self._task = Task(self.run)
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        if self._task:
            self._task.result()

    async def _serve(self) -> None:
        owner = self

        class Connection(ServerConnection):
            """A connection that counts against its address from its first byte."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                owner._admit(self)

        async with serve(
            self._visit,
            sock=self._socket,
            process_request=self._answer,
            create_connection=Connection,
            compression=None,
            server_header=None,
            open_timeout=_DOWNLOAD_SECONDS,
            ping_interval=None,
            close_timeout=1,
            max_size=LARGEST_MESSAGE,
            logger=_QUIET,
        ):
            try:
                while not self._stopping:
                    await asyncio.sleep(TICK)
                    self._rooms.update(_now())
            finally:
                self._rooms.close()
                for connection in self._connections:
                    if not _room_code(connection.request):
                        connection.transport.abort()

    def _admit(self, connection: ServerConnection) -> None:
        """Count a new connection. Close it if its address has too many, or it asks nothing."""
        peer = _peer(connection)
        address = _network_of(peer)

        def forget(_: object) -> None:
            self._connections.remove(connection)
            self._sockets -= Counter([address])

        self._connections.add(connection)
        self._sockets[address] += 1
        connection.connection_lost_waiter.add_done_callback(forget)
        if self._sockets[address] > 4 * MOST_CONNECTIONS and not ip_address(peer).is_loopback:
            connection.transport.abort()
        connection.loop.call_later(_REQUEST_SECONDS, _abort_if_silent, connection)

    async def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer a request for a file; or return None, and so let a player into a room."""
        if not _room_code(request):
            connection.close_timeout = _DOWNLOAD_SECONDS  # which sending the file counts towards
            return await asyncio.to_thread(respond, self._site, request)
        origins = {urlsplit(each).netloc for each in request.headers.get_all("Origin")}
        if not origins <= {*request.headers.get_all("Host")}:  # another site's page
            return connection.respond(HTTPStatus.FORBIDDEN, "")
        return None

    async def _visit(self, connection: ServerConnection) -> None:
        """Pass a player's messages on, until their connection ends."""

        def send(text: str) -> None:
            """Send without waiting. A client that does not read what it is sent is cut off."""
            broadcast([connection], text)
            if connection.transport.get_write_buffer_size() > LARGEST_BACKLOG:
                connection.transport.abort()

        def hang_up() -> None:
            self._keep(asyncio.ensure_future(connection.close()))

        code, address = _room_code(connection.request), _client_address(connection)
        visit = Visit(self._rooms, code, address, send, hang_up, _now())
        pinging = asyncio.ensure_future(_keep_pinging(connection, visit))
        try:
            with suppress(ConnectionClosed):
                async for text in connection:
                    visit.hear(text, _now())
                    if visit not in self._rooms.visits:
                        break
            if connection.close_code == CloseCode.GOING_AWAY:  # its tab is closed or reloaded
                visit.hear(encode("leave"), _now())
        except Exception:  # a bug, which the operator must see and no other player must feel
            traceback.print_exc()
        finally:
            pinging.cancel()
            visit.end(_now())

    def _deal(self, room: Room) -> None:
        """Deal a room's board in a thread, and then start its race."""

        async def deal_and_start() -> None:
            course = None
            with suppress(ValueError):  # no board of that level was found
                course = await asyncio.to_thread(deal, room.level)
            room.start(course, _now())

        self._keep(asyncio.ensure_future(deal_and_start()))

    def _keep(self, chore: asyncio.Future[None]) -> None:
        """Hold on to a task until it is done, as the loop itself does not."""
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)


async def _keep_pinging(connection: ServerConnection, visit: Visit) -> None:
    """Tell the visit of each answer, which the library's own pings do not, and cut off silence."""
    with suppress(ConnectionClosed, TimeoutError):
        while True:
            await asyncio.sleep(_PING_SECONDS)
            async with asyncio.timeout(_REQUEST_SECONDS):
                await (await connection.ping())
            visit.note_alive(_now())
    connection.transport.abort()


def _abort_if_silent(connection: ServerConnection) -> None:
    if not connection.request:
        connection.transport.abort()


def _now() -> int:
    return round(1000 * monotonic())


def _room_code(request: Request | None) -> str:
    """The code of the room that a request is for; empty if it is for none."""
    folder, _, name = (request.path if request else "").rpartition("/")
    return name if folder.endswith("/room") and name == code_in(name) else ""


def _peer(connection: ServerConnection) -> str:
    """The address at the other end of a connection, or a stand-in if that has ended already."""
    return str(connection.remote_address[0]) if connection.remote_address else "::"


def _client_address(connection: ServerConnection) -> str:
    """Where a player is. A proxy on this same computer is believed about that, and no other."""
    peer = _peer(connection)
    told = connection.request.headers.get_all("X-Real-IP") if connection.request else []
    with suppress(ValueError):
        if told and ip_address(peer).is_loopback:
            return _network_of(told[-1])
    return _network_of(peer)


def _network_of(address: str) -> str:
    """What counts as one address: in IPv6, every household has a network of its own."""
    whole = ip_address(address)
    return str(whole if whole.version == 4 else ip_network((int(whole), 64), strict=False))
