"""The lines of a typed text, without what keyboards and editors add to them."""

import re
from itertools import islice
from typing import NamedTuple

from ..engine import MAX_SIDE
from ..text import number, tr, translatable
from .content import FormatError

MAX_CHARACTERS = 8_000_000
MAX_LINES = 2 * MAX_SIDE  # that are not blank
MAX_LINE = 20 * MAX_SIDE  # characters: room for a row with any spacing
NO_KNOWN_FORMAT = translatable("not a board, a position or a replay in any known format")

_BINARY = re.compile("[\0-\x08]")
INVISIBLE = re.compile(r"[\u200b-\u200f\u2060\ufeff\x1a]+")
# A word processor's ellipsis, and an East Asian keyboard's wide forms of ASCII.
_PLAIN = {ord("…"): "..."} | {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}


class TypedLine(NamedTuple):
    """One line of a typed text with its line number, tidied and in capitals."""

    number: int
    spaced: str  # in capitals
    text: str  # the same, without spaces


def typed_lines(text: str) -> list[TypedLine]:
    """The lines of a text that are not blank. Raises `FormatError` if it is past a limit."""
    if len(text) > MAX_CHARACTERS:
        raise FormatError(
            tr(
                "more than {limit} characters, the limit for a board's text",
                limit=number(MAX_CHARACTERS),
            )
        )
    if _BINARY.search(text):
        raise FormatError(tr(NO_KNOWN_FORMAT))
    numbered = enumerate(INVISIBLE.sub("", text).splitlines(), 1)
    filled = ((place, line) for place, line in numbered if line.strip())
    lines = list(islice(filled, MAX_LINES + 1))
    if not lines:
        raise FormatError(tr("the text is empty"))
    if len(lines) > MAX_LINES:
        raise FormatError(
            tr(
                "more than {lines} lines, but a board has at most {rows} rows",
                lines=MAX_LINES,
                rows=MAX_SIDE,
            )
        )
    for place, line in lines:
        if len(line) > MAX_LINE:
            raise FormatError(
                tr(
                    "line {line} has more than {limit} characters, which is the limit",
                    line=place,
                    limit=number(MAX_LINE),
                )
            )
    plain = ((place, line.translate(_PLAIN).upper()) for place, line in lines)
    return [TypedLine(place, line, "".join(line.split())) for place, line in plain]
