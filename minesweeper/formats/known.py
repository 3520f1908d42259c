"""The one list of file formats. Reading, writing, importing, the dialogs and the help go by it."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple, NoReturn

from ..text import tr, translatable
from .codes import MAX_SEARCHED, board_in
from .content import MAX_BYTES, Content, FormatError, PositionFile, check_layout
from .evf import to_evf
from .link import has_link, parse_link
from .mbf import parse_mbf, to_mbf
from .pictures import parse_picture
from .rawvf import is_rawvf, parse_rawvf, to_rawvf
from .rows import has_rows
from .text import parse_text, to_text
from .toollib import MAX_BINARY_BYTES, parse_binary

# Rows of dots look like noise in every encoding, and a short text suits many. So no encoding is
# ruled out for noise, and the sample is too small for a code page to outscore valid UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]

Writer = Callable[[Content], bytes]


class Format(NamedTuple):
    """A kind of file, and how it is read and written. Either function raises `FormatError`."""

    extensions: tuple[str, ...]  # the first is the one that exports get
    read: Callable[[bytes], Content]
    write: Writer | None = None
    title: str = ""  # of its button in the Export dialog, not yet translated
    holds_replays: bool = False  # so that an import looks into it
    max_bytes: int = MAX_BYTES


def decode(data: bytes) -> str:
    """The text of a file, in whichever of the usual encodings it was saved."""
    from charset_normalizer import from_bytes

    return str(
        from_bytes(data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS).best()
    )


def read_text(data: bytes, mines: int | None = None) -> Content:
    """The replay, board or position in a text file, whatever its extension."""
    return parse_any_text(decode(data), data, mines)


def parse_any_text(text: str, data: bytes = b"", mines: int | None = None) -> Content:
    """The replay, link, code, board or position in a text. `data` is the file that it came from.

    Rows of cells come before any code: digits can look like hex, and a title may hold a link.
    """
    if is_rawvf(text):
        return parse_rawvf(text, data)
    if has_link(text):
        linked = parse_link(text)
        return check_layout(linked) if isinstance(linked, PositionFile) else linked
    try:
        return parse_text(text, mines)
    except ValueError:
        if not has_rows(start := text[:MAX_SEARCHED]) and (board := board_in(start)):
            return board
        raise


def _refuse_set(data: bytes) -> NoReturn:
    raise FormatError(tr("a set of games, not one: import it"))


def _binary(extension: str) -> Format:
    """The `Format` of the binary replays with this extension, which ms-toollib reads."""
    return Format(
        (extension,),
        partial(parse_binary, extension=extension),
        holds_replays=True,
        max_bytes=MAX_BINARY_BYTES,
    )


TEXT = Format(
    (".txt",),
    read_text,
    lambda content: to_text(content).encode(),
    translatable("Board as text"),
    holds_replays=True,
)
PICTURE = Format((".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"), parse_picture)
# These two are drawn, which takes the screens' code. So whoever exports one brings its writer.
PROOF = Format((".png",), parse_picture, title=translatable("Proof as a picture"))
FILM = Format((".gif",), parse_picture, title=translatable("Animation"))
SET = Format((".evfs",), _refuse_set, holds_replays=True)
FORMATS = (
    _binary(".evf")._replace(write=to_evf, title=translatable("Replay for Metasweeper")),
    Format((".rawvf",), read_text, to_rawvf, translatable("Replay as text"), holds_replays=True),
    Format((".mbf", ".abf"), parse_mbf, to_mbf, translatable("Board for other programs")),
    TEXT,
    _binary(".avf"),
    _binary(".rmv"),
    _binary(".mvf"),
    SET,
    PICTURE,
    PROOF,
    FILM,
)
BY_EXTENSION = {extension: each for each in FORMATS for extension in each.extensions}
WRITABLE = [extension for extension, each in BY_EXTENSION.items() if each.title]
