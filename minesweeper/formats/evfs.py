"""EVFS: the replays of one sitting with Metasweeper, one after the other."""

import re
import struct
from collections.abc import Iterator
from itertools import count

from ..text import number, tr
from .content import FormatError, damaged
from .toollib import check_toollib

MAX_GAMES = 100_000

_HEADER = struct.Struct(">BH")  # the version, and the length of each game's checksum
_GAME = re.compile(rb"([^\0]{0,1000})\0(.{4})", re.DOTALL)  # its file name, and its length


def games_in(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the file name and the EVF of each game in a set.

    Raises `FormatError` where the set is cut or damaged, after the whole games before that place.
    """
    check_toollib("EVF")
    if len(data) <= _HEADER.size:
        raise FormatError(tr("the set holds no games"))
    version, checksum = _HEADER.unpack_from(data)
    if version:
        raise damaged("EVFS")
    at = _HEADER.size
    for place in count(1):
        if place > MAX_GAMES:
            raise FormatError(
                tr("more than {limit} games, which is the limit", limit=number(MAX_GAMES))
            )
        game = _GAME.match(data, at)
        if not (game and 0 < (length := int.from_bytes(game[2])) <= len(data) - game.end()):
            break
        name = re.split(r"[/\\]", game[1].decode(errors="replace"))[-1].removesuffix(".evf")
        yield f"{name or place}.evf", data[game.end() : game.end() + length]
        if (at := game.end() + length + checksum) == len(data):
            return
        if at > len(data):
            break
    raise FormatError(tr("the set is cut short or damaged at game {number}", number=place))
