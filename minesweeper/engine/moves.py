"""The entries of a game's record. The numbers are stored on disk, so they never change."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from .level import Cell


class Action(Enum):
    """What mouse, touch and keys can ask for."""

    OPEN = auto()
    FLAG = auto()
    CHORD = auto()


class Kind(IntEnum):
    OPEN = 0
    CHORD = 1
    FLAG = 2
    QUESTION = 3
    CLEAR = 4
    TAKE_BACK = 5
    GIVE_UP = 6  # a take-back declined
    HELP = 7  # a hint or the odds


class Move(NamedTuple):
    at: int  # milliseconds since the board appeared, without pauses
    kind: Kind
    row: int = 0
    col: int = 0

    @property
    def cell(self) -> Cell:
        return self.row, self.col

    @property
    def has_cell(self) -> bool:
        return self.kind < Kind.TAKE_BACK

    @property
    def opens(self) -> bool:
        return self.kind in (Kind.OPEN, Kind.CHORD)
