"""A won game as a code that fits in a link. docs/files.md has the layout.

Links are stored data: what a version's code means never changes.
"""

import re
import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence
from datetime import date
from math import gcd
from urllib.parse import urlsplit

import numpy as np

from ..engine import Board, Game, Kind, Level, Move
from ..model import EVERY_MODE, MAX_NAME, RACE_CELLS, GameRecord, Origin
from ..text import number, one_line, tr
from .content import FormatError, ReplayFile
from .recording import check_length

VERSION = 1
MAX_MOVES, MAX_LENGTH = 20_000, 99_999

_START = re.compile(r"(?<![A-Za-z0-9])sweep([0-9]{1,3})-([0-9]*)-?")
_UNBROKEN = re.compile(r"[\w-]*", re.ASCII)
_LINE_BREAKS = re.compile(r"[\s>]+")  # that mail adds, with its marks of a quotation
_CHECKSUM = 8  # hex digits
# Rows, columns, whether it was helped and paused, the day, the unit of time, the number of moves.
_HEADER = struct.Struct(">HH??IIH")
_MOVE = np.dtype([("kind", "u1"), ("step", ">u2"), ("gap", ">u4")])
_NEAR = 128  # added to each step, so that a near one has no high byte


def to_link(record: GameRecord, name: str, site: str = "") -> str:
    """A win under this name as a link to a site, or without one as the bare code."""
    if record.result != "won":
        raise FormatError(tr("only a game that was won can be a challenge"))
    if not record.can_be_raced:
        raise FormatError(tr("a challenge has at most {most} cells", most=number(RACE_CELLS)))
    if len(record.game.moves) > MAX_MOVES:
        raise FormatError(tr("a challenge has at most {most} moves", most=number(MAX_MOVES)))
    check_length(record.ms)
    packer = zlib.compressobj(9, wbits=-15)
    # Each part has its own kind of bytes, and so gets a block with a table of its own.
    blocks = [packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in _parts(record, name)]
    body = urlsafe_b64encode(b"".join(blocks) + packer.flush()).decode().rstrip("=")
    code = f"sweep{VERSION}-{len(body) + _CHECKSUM}-{body}{_checksum(body)}"
    return f"{site_address(site)}#{code}" if site.strip() else code


def site_address(text: str) -> str:
    """A site's address as it was typed, made whole and without any `#`. Raises `FormatError`."""
    text = text.strip().partition("#")[0]
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        is_plain = text.isprintable() and " " not in text and not url.username
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and is_plain:
            return url._replace(path=url.path or "/").geturl()
    except ValueError:
        pass
    raise FormatError(tr("{text} is not the address of a site", text=repr(text[:80])))


def has_link(text: str) -> bool:
    """Whether a link or a code begins anywhere in a text."""
    return "sweep" in text and bool(_START.search(text))


def parse_link(text: str) -> ReplayFile:
    """The game of the first link or code in a text. Raises `FormatError`."""
    start = _START.search(text)
    assert start
    if int(start[1]) > VERSION:
        raise FormatError(tr("the link is from a newer version: update the game to open it"))
    if len(start[2]) > len(str(MAX_LENGTH)):
        raise FormatError(tr("a link has at most {most} characters", most=number(MAX_LENGTH)))
    length, rest = int(start[2] or MAX_LENGTH), text[start.end() : start.end() + 2 * MAX_LENGTH]
    code = _LINE_BREAKS.sub("", rest)[:length]
    body, altered = code[:-_CHECKSUM], tr("the link has been altered: ask for it again")
    if not (code.isascii() and code[-_CHECKSUM:] == _checksum(body)):
        unbroken = _UNBROKEN.match(rest)
        is_cut = unbroken and unbroken.end() < length
        raise FormatError(tr("the link is cut short: copy all of it") if is_cut else altered)
    try:
        most = 1000 + MAX_MOVES * _MOVE.itemsize
        data = zlib.decompressobj(-15).decompress(urlsafe_b64decode(body + "=="), most)
        return ReplayFile(_record(data), challenge=True)
    except (zlib.error, struct.error, KeyError, OverflowError, ValueError):
        raise FormatError(altered) from None


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"


def _parts(record: GameRecord, name: str) -> Iterator[bytes]:
    """Yield the header with the texts and the mines, and then each byte of all moves in turn."""
    game = record.game
    assert game.board
    zero = game.last_at - game.elapsed()
    gaps = np.diff([max(move.at - zero, 0) for move in game.moves], prepend=0).tolist()
    unit = gcd(*gaps) or 1
    steps = _steps(game.moves, game.level)
    moves = np.array(
        [(m.kind, s, g // unit) for m, s, g in zip(game.moves, steps, gaps, strict=True)], _MOVE
    )
    day = record.day.toordinal() if record.day else 0
    yield b"".join(
        [
            _HEADER.pack(*game.level.shape, record.had_help, record.paused, day, unit, len(moves)),
            f"{record.mode.key}\0{one_line(name).strip()[:MAX_NAME]}\0".encode(),
            np.packbits(game.board.mines).tobytes(),
        ]
    )
    yield from (plane.tobytes() for plane in moves.view(np.uint8).reshape(len(moves), -1).T)


def _steps(moves: Sequence[Move], level: Level) -> Iterator[int]:
    """Yield how far each move's cell is from the last, in reading order; or else its `row`."""
    last = 0
    for move in moves:
        place = move.row * level.cols + move.col if move.has_cell else last
        yield (place - last + _NEAR) % level.cells if move.has_cell else move.row
        last = place


def _record(data: bytes) -> GameRecord:
    """Replay what `_parts` has written. Anything but a win by legal moves raises an error."""
    rows, cols, helped, paused, day, unit, count = _HEADER.unpack_from(data)
    key, name, rest = data[_HEADER.size :].split(b"\0", 2)
    mode, cells = EVERY_MODE[key.decode()], rows * cols
    if cells > RACE_CELLS or count > MAX_MOVES:
        raise ValueError("too large")
    mines, planes = np.split(np.frombuffer(rest, np.uint8), [(cells + 7) // 8])
    game = Game.on(Board(np.unpackbits(mines)[:cells].reshape(rows, cols)), mode.rules)
    moves, place = planes.reshape(_MOVE.itemsize, count).T.tobytes(), 0
    for kind, step, gap in np.frombuffer(moves, _MOVE).tolist():
        move = Move(game.last_at + gap * unit, Kind(kind), step)
        if move.has_cell:
            place = (place + step - _NEAR) % cells
            move = Move(move.at, move.kind, *divmod(place, cols))
        if not game.allows(move) or move.row >= 2**15 or len(game.freezes) > cells:
            raise ValueError("no player could have made that move")
        game.play(move)
    check_length(game.last_at)
    record = GameRecord(
        game,
        mode,
        Origin.IMPORTED,
        name=one_line(name.decode()[:MAX_NAME]),
        at=game.last_at,
        day=date.fromordinal(day) if day else None,
        paused=paused,
        exposed=helped,
    )
    if record.result != "won":
        raise ValueError("not a win")
    return record
