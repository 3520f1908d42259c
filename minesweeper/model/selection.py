"""Which games of the archive are meant, and in what order."""

from enum import Enum, auto
from typing import NamedTuple

from ..engine import Level
from .daily import Result
from .figures import Figure


class Whose(Enum):
    """A filter on games by who played them, and whether here or in an imported file."""

    ALL = auto()
    MINE = auto()  # played here, or imported under one of the player's own names
    PLAYED_HERE = auto()
    IMPORTED = auto()


class Other(Enum):
    """The filter value that stands for all custom levels at once."""

    LEVELS = auto()  # than the ranked ones


class Selection(NamedTuple):
    """A filter on the archive's games. A field that is None lets any value through."""

    level: Level | Other | None = None
    mode: str | None = None
    result: Result | None = None
    no_flags: bool | None = None
    days: int | None = None  # the last so many, of which today is one
    whose: Whose | str = Whose.ALL  # or a player's name
    earned: bool = False  # only those without help, on a board that was not known or rehearsed
    unpaused: bool = False
    bbbv: range | None = None
    races: bool = True


# The wins that count in the player's Records.
RECORD_WINS = Selection(result="won", whose=Whose.MINE, earned=True, unpaused=True)


class SortKey(Enum):
    """What games can be sorted by, apart from their figures."""

    DATE = auto()
    NAME = auto()
    LEVEL = auto()
    MODE = auto()
    RESULT = auto()
    NOTES = auto()


class Order(NamedTuple):
    """What a list of games is sorted by, and in which direction."""

    by: SortKey | Figure = SortKey.DATE
    descending: bool = True
