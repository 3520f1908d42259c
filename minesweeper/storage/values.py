"""Damage that SQLite cannot see: a value that makes no sense is lost, and costs no other."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any, get_args

from ..engine import cached_level
from ..model import ORIGINS, Origin, Result

MOST_MOVES = 4_000_000  # of a game that comes from elsewhere: four to a cell of the largest board

_LEVEL = ("rows", "cols", "mines")
_OPTIONAL = ("solved", "effective", "path", "zini", "no_flags", "mistakes")
_LARGEST = 2**48  # far more than any count of milliseconds

# For each column of text, a test that is false or raises `ValueError` if a value makes no sense.
_TEXTS: dict[str, Callable[[str], object]] = {
    "key": str.isalnum,
    "name": lambda name: True,
    "file": lambda name: True,
    "date": datetime.fromisoformat,
    "day": lambda day: not day or date.fromisoformat(day),
    "began": lambda day: not day or date.fromisoformat(day),
    "mode": str.isprintable,  # it may be one that this release lacks
    "result": get_args(Result).__contains__,
    "origin": ORIGINS.__contains__,
}
# What takes the place of a value that makes no sense. In any other column it is 0.
_STAND_INS = {**dict.fromkeys(_TEXTS, ""), **dict.fromkeys(_OPTIONAL), "origin": Origin.KNOWN.key}


class CheckedRow(dict[str, Any]):
    """A stored row by column name, with a stand-in for each value that makes no sense.

    `lost` names those columns. Any column that is not one of text must hold a count.
    """

    def __init__(self, columns: Iterable[str], row: Iterable[object]) -> None:
        super().__init__(zip(columns, row, strict=True))
        lost = {
            column
            for column, value in self.items()
            if not (type(value) is int and 0 <= value < _LARGEST and column not in _TEXTS)
            and not _makes_sense(column, value)
        }
        if "mines" in self:
            try:
                cached_level(self["rows"], self["cols"], self["mines"])
            except ValueError:
                lost.update(_LEVEL)
                self.update(rows=1, cols=1, mines=0)
        self.lost = frozenset(lost)
        self.update({column: _STAND_INS.get(column, 0) for column in lost.difference(_LEVEL)})


def is_count(value: object) -> bool:
    """Whether a stored value makes sense as a count of anything, such as milliseconds."""
    return type(value) is int and 0 <= value < _LARGEST


def inflated(blob: bytes, limit: int) -> bytes:
    """Decompress a stored value. Raises `zlib.error` if it is damaged, or past `limit` bytes."""
    stream = zlib.decompressobj()
    data = stream.decompress(blob, limit + 1)
    if len(data) > limit or not stream.eof:
        raise zlib.error
    return data


def _makes_sense(column: str, value: object) -> bool:
    """Whether a value other than a count is right for its column: text, a fraction or NULL."""
    if column not in _TEXTS:
        fraction = column == "path" and isinstance(value, float) and 0 <= value < _LARGEST
        return fraction or (value is None and column in _OPTIONAL)
    with suppress(ValueError):
        return isinstance(value, str) and bool(_TEXTS[column](value))
    return False
