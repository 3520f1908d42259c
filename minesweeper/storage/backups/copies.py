"""One game that two stores both have: which copy stands, and whether it may still rank."""

import sqlite3
import zlib
from contextlib import suppress
from typing import NamedTuple

from ...model import ORIGINS
from ..values import CheckedRow
from .incoming import unpacked
from .rows import GameRows

_CHECKED = ("rows", "cols", "mines", "mode", "origin", "date", "result", "ms", "exposed")


class Copy(NamedTuple):
    """What counts of one store's copy of a game."""

    result: str
    when: float  # its last save, as a Julian day
    ms: int
    moves: bytes  # unpacked, so that those of an earlier save begin those of a later one
    exposed: bool
    imported: bool
    whole: bool  # damage has taken nothing of it

    @classmethod
    def of(cls, rows: GameRows, db: sqlite3.Connection) -> "Copy":
        row, moves = CheckedRow(_CHECKED, map(rows.game.get, _CHECKED)), b""
        with suppress(zlib.error, TypeError):
            moves = unpacked(each for each, _ in rows.logs)
        (when,) = db.execute("SELECT ifnull(julianday(?), 0)", (row["date"],)).fetchone()
        imported, whole = ORIGINS[row["origin"]].from_file, moves and rows.boards and not row.lost
        return cls(
            row["result"], when, row["ms"], moves, bool(row["exposed"]), imported, bool(whole)
        )

    @property
    def over(self) -> bool:
        """Whether it was played to its end. One that was given up was not."""
        return self.result in ("won", "lost")

    def replaces(self, here: "Copy") -> bool:
        """Whether this copy, from a backup, takes the place of the one that is here."""
        if self.over != here.over:
            return self.over
        if not here.whole:
            return True
        if not self.over:
            return (len(self.moves), self.ms, self.moves) > (len(here.moves), here.ms, here.moves)
        if here.imported or self.moves == here.moves:
            return False
        # The first end stands, as it showed the mines. "lost" sorts before "won".
        return (self.when, self.result, self.moves) < (here.when, here.result, here.moves)

    def is_spoilt_by(self, other: "Copy") -> bool:
        """Whether the other copy shows that this one's mines were, or may be, known in play."""
        if self.imported or not (other.whole and self.whole):
            return other.exposed and not self.imported and other.result == self.result
        went_its_own_way = not self.moves.startswith(other.moves)
        if self.result == "unfinished":
            return other.exposed or other.result != "unfinished" or went_its_own_way
        if (self.result, self.moves) == (other.result, other.moves):
            return other.exposed
        return went_its_own_way and other.when <= self.when
