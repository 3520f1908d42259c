"""A won game or a position as a code that fits in a link. docs/files.md has the layout.

Links are stored data: what a version's code means never changes.
"""

import re
import struct
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit

from ..model import RACE_CELLS, GameRecord
from ..text import number, tr, translatable
from .content import FormatError, PositionFile, ReplayFile
from .packing import MAX_MOVES, MAX_PACKED, pack_game, pack_position, unpack_game, unpack_position
from .recording import check_length

MAX_LENGTH = 99_999

# The version says what a link holds, so that a release which knows no positions asks for an update.
_CHALLENGE, _POSITION = 1, 10
_UNPACK: dict[int, Callable[[bytes], PositionFile | ReplayFile]] = {
    _CHALLENGE: unpack_game,
    _POSITION: unpack_position,
}
_TOO_LONG = translatable("a link has at most {most} characters")
_START = re.compile(r"(?:(?<![A-Za-z0-9])|(?<=%23))sweep([0-9]{1,3})-([0-9]*)-?")  # %23 is #
_UNBROKEN = re.compile(r"[\w-]*", re.ASCII)
_LINE_BREAKS = re.compile(r"[\s>]+")  # that mail adds, with its marks of a quotation
_CHECKSUM = 8  # hex digits


def to_link(record: GameRecord, name: str, site: str = "") -> str:
    """A win under this name as a link to a site, or without one as the bare code."""
    if record.result != "won":
        raise FormatError(tr("only a game that was won can be a challenge"))
    if not record.can_be_raced:
        raise FormatError(tr("a challenge has at most {most} cells", most=number(RACE_CELLS)))
    if len(record.game.moves) > MAX_MOVES:
        raise FormatError(tr("a challenge has at most {most} moves", most=number(MAX_MOVES)))
    check_length(record.ms)
    return _link(_CHALLENGE, pack_game(record, name), site)


def position_link(file: PositionFile, site: str = "") -> str:
    """A position with its flags as a link to a site, or without one as the bare code."""
    return _link(_POSITION, [pack_position(file)], site)


def _link(version: int, parts: Iterable[bytes], site: str) -> str:
    """The parts as a code with its length and checksum, after the site if one is given."""
    packer = zlib.compressobj(9, wbits=-15)
    # Each part has its own kind of bytes, and so gets a block with a table of its own.
    blocks = [packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in parts]
    body = urlsafe_b64encode(b"".join(blocks) + packer.flush()).decode().rstrip("=")
    if (length := len(body) + _CHECKSUM) > MAX_LENGTH:
        raise FormatError(tr(_TOO_LONG, most=number(MAX_LENGTH)))
    code = f"sweep{version}-{length}-{body}{_checksum(body)}"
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


def parse_link(text: str) -> PositionFile | ReplayFile:
    """The game or position of the first link or code in a text. Raises `FormatError`."""
    start = _START.search(text)
    assert start
    if not (unpack := _UNPACK.get(int(start[1]))):
        raise FormatError(tr("the link is from a newer version: update the game to open it"))
    if len(start[2]) > len(str(MAX_LENGTH)):
        raise FormatError(tr(_TOO_LONG, most=number(MAX_LENGTH)))
    length, rest = int(start[2] or MAX_LENGTH), text[start.end() : start.end() + 2 * MAX_LENGTH]
    code = _LINE_BREAKS.sub("", rest)[:length]
    body, altered = code[:-_CHECKSUM], tr("the link has been altered: ask for it again")
    if not (code.isascii() and code[-_CHECKSUM:] == _checksum(body)):
        unbroken = _UNBROKEN.match(rest)
        is_cut = unbroken and unbroken.end() < length
        raise FormatError(tr("the link is cut short: copy all of it") if is_cut else altered)
    try:
        packed = urlsafe_b64decode(body + "==")
        return unpack(zlib.decompressobj(-15).decompress(packed, MAX_PACKED))
    except (zlib.error, struct.error, LookupError, OverflowError, ValueError):
        raise FormatError(altered) from None


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
