"""What a session reports to those who listen: the screen, the sound, the saved game."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from ..engine import Move


class Cue(Enum):
    """Something that has happened in a session, with no details to it."""

    STARTED = auto()  # the first cell was opened
    TICKED = auto()  # the clock shows another second
    PAUSED = auto()
    RESUMED = auto()
    HIT = auto()  # a mine went off, which may yet be taken back
    TOOK_BACK = auto()
    LOST = auto()
    WON = auto()
    RIGHT = auto()  # an exercise is solved
    WRONG = auto()
    HINTED = auto()
    LESSON_DONE = auto()
    MILESTONE = auto()  # a first win on a level, a goal of the road, or a best Rush
    ROAD_DONE = auto()


class Refusal(Enum):
    """Why a request did nothing."""

    TOO_LARGE = auto()  # for the solver
    START_IS_SAFE = auto()  # so there is nothing to help with yet
    START_HERE = auto()  # a daily board is begun at its marked cell
    ANY_CELL_IS_SAFE = auto()


class Moved(NamedTuple):
    """The event that a move has been made."""

    move: Move


GameEvent = Cue | Refusal | Moved
Listener = Callable[[GameEvent], object]
