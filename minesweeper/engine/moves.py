"""The entries of a game's record. The numbers are stored on disk, so they never change."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from .level import Cell


class Action(Enum):
    """What the player can ask to do to a cell, by mouse, touch or key."""

    OPEN = auto()
    FLAG = auto()
    CHORD = auto()


class Kind(IntEnum):
    """What a recorded move did. Its number is stored on disk, so it never changes."""

    OPEN = 0
    CHORD = 1
    FLAG = 2
    QUESTION = 3
    CLEAR = 4  # a flag or a question mark is taken off
    TAKE_BACK = 5
    GIVE_UP = 6  # the player declines to take back a mine hit
    HELP = 7  # the player sees a hint or the odds
    FREEZE = 8  # in a race: the mines that were just hit are flagged, and `row` seconds must pass


class Move(NamedTuple):
    """One entry of a game's record: when it was made, what it did, and on which cell."""

    at: int  # milliseconds since the board appeared, without pauses
    kind: Kind
    row: int = 0
    col: int = 0

    @property
    def cell(self) -> Cell:
        return self.row, self.col

    @property
    def has_cell(self) -> bool:
        """Whether the move is on a cell. A take-back, help or a freeze, for one, is not."""
        return self.kind < Kind.TAKE_BACK

    @property
    def opens(self) -> bool:
        """Whether the move opens cells: it is an open or a chord."""
        return self.kind in (Kind.OPEN, Kind.CHORD)
