"""What a room's server and its players agree on. docs/race.md lists the messages.

A message is a JSON list that begins with its name.
"""

import json
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum, auto
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ..engine import Kind, Move
from ..formats.link import site_address
from ..model import MAX_NAME
from ..text import one_line, tr

VERSION = 1  # of the messages and the rules; it is the first value of `hello` in every version
SEATS = 8
MOST_MOVES, MOVES_AT_ONCE = 5000, 100  # of a game, and of one message
HEARTBEAT_MS = 500  # the longest that the server stays silent

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that could be read as another
_CODE = r"([0-9A-Z]{4})[- ]?([0-9A-Z]{4})(?![0-9A-Z])"
_IN_A_TEXT = re.compile(r"([^\s<>()\"'«“]{0,300})#room=(\S{0,20}(?: \w{4})?)")

Message = list[Any]


class Trouble(StrEnum):
    """Why a player is not in a room, or no longer. The server sends those up to `OLD_SERVER`."""

    NO_ROOM = auto()
    FULL = auto()
    BUSY = auto()  # the server has as many rooms as it may
    TOO_MANY = auto()  # connections or wrong codes, from the player's address
    BROKE_RULES = auto()  # with a message that no player's game sends
    IDLE = auto()
    CLOSED = auto()
    OLD_GAME = auto()
    OLD_SERVER = auto()
    UNREACHABLE = auto()
    LOST = auto()
    NONSENSE = auto()  # came from the server


class RefusalError(Exception):
    """The server's reason to close a connection."""

    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


def encode(*message: object) -> str:
    return json.dumps(message, separators=(",", ":"))


def decode(text: str | bytes) -> Message:
    """The message in a text; an empty one if there is none."""
    with suppress(ValueError, RecursionError):
        if isinstance(text, str) and isinstance(message := json.loads(text), list):
            return message
    return []


def moves_in(rows: Iterable[object]) -> list[Move]:
    """The moves that a message lists. Raises `ValueError` if any is not four whole numbers."""
    moves = []
    for row in rows:
        match row:
            case [int(at), int(kind), int(down), int(across)] if bool not in map(type, row):
                moves.append(Move(at, Kind(kind), down, across))
            case _:
                raise ValueError("not a move")
    return moves


def tidy_name(name: object) -> str:
    """The name that a message gives, as one line that is short enough to show."""
    return one_line(str(name)[:MAX_NAME]).strip()


def new_code() -> str:
    """A room's code, which is one of 656 billion."""
    return code_in("".join(secrets.choice(_ALPHABET) for _ in range(8)))


def code_in(text: str) -> str:
    """The code that a text begins with, in capitals and with its hyphen; empty if there is none."""
    found = re.match(_CODE, text.strip().upper())
    return f"{found[1]}-{found[2]}" if found else ""


class RoomAddress(NamedTuple):
    """Where a room is: the address of its server's site, and its code."""

    site: str
    code: str  # empty for a room that is still to be made

    def __str__(self) -> str:
        return f"{self.site}#room={self.code}"

    @classmethod
    def parse(cls, text: str, usual_site: str = "", needs_code: bool = False) -> "RoomAddress":
        """Read a room's address anywhere in a text, or a code alone, which is on `usual_site`.

        Unless it `needs_code`, a server's address will do.
        Raises `ValueError` with the cause.
        """
        found, text = _IN_A_TEXT.search(text[:9999]), text.strip()
        site, code = (found[1], found[2]) if found else (text, "")
        if not found and re.fullmatch(_CODE, text.upper()):
            site, code = "", text
        if (found or needs_code) and not code_in(code):
            raise ValueError(tr("a room's code has eight letters and digits, such as 7KQ4-M2XD"))
        if not (site := site or usual_site):
            raise ValueError(tr("give the room's whole address, and not only its code"))
        # An address in numbers, or with a port, is that of a friend's computer, which has no TLS.
        is_plain = re.match(r"[\d.]+(/|$)|[^/]*:\d|localhost", site)
        site = site_address(f"http://{site}" if is_plain else site)
        return cls(site.partition("?")[0], code_in(code))

    @property
    def socket_url(self) -> str:
        """The address to connect to. A proxy can choose a server by its path alone."""
        url = urlsplit(self.site)
        folder = url.path.removesuffix("index.html").rstrip("/")
        return f"{url.scheme.replace('http', 'ws')}://{url.netloc}{folder}/room/{self.code}"
