"""The road to Expert: one path of lessons and wins, and where a player stands on it."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from ..engine import BEGINNER, EXPERT, INTERMEDIATE, SMALL_BEGINNER, Level
from ..model import DEFAULT_MODE, GRADED, Mode
from ..solver.deal.grades import Grade
from ..text import translatable
from .lessons import Lesson, lessons

HARD_GRADES = Grade.HARD, Grade.EVIL


class Goal(NamedTuple):
    """A stop that is a win without help. The road deals a game of its level and mode for it."""

    name: str
    title: str  # not yet translated
    after: str  # the name of the lesson that it follows
    level: Level
    mode: Mode

    @property
    def is_on_the_side(self) -> bool:
        """Whether winning it leaves the stops before it to be done. A daily board may be hard."""
        return self.mode.grade in HARD_GRADES

    def is_met_by(self, level: Level, mode: Mode) -> bool:
        """Whether a win at this level and in this mode reaches the goal."""
        if self.is_on_the_side:
            return mode.grade in HARD_GRADES
        if self.level == EXPERT:
            return level == EXPERT and mode.rules.guess_free == self.mode.rules.guess_free
        return self.level == usual_size(level)


Stop = Lesson | Goal

GOALS = (
    Goal("beginner", translatable("Win Beginner"), "chords", BEGINNER, GRADED[Grade.EASY]),
    Goal(
        "intermediate",
        translatable("Win Intermediate"),
        "reductions",
        INTERMEDIATE,
        GRADED[Grade.MEDIUM],
    ),
    Goal("no-guess", translatable("No-guess Expert"), "holes", EXPERT, GRADED[Grade.MEDIUM]),
    Goal("hard", translatable("A hard board"), "counting", INTERMEDIATE, GRADED[Grade.HARD]),
    Goal("expert", translatable("Win Expert"), "endgames", EXPERT, DEFAULT_MODE),
)


class State(Enum):
    """Where a stop lies for a player."""

    DONE = auto()
    PASSED = auto()  # it is not done, but a later win has put it behind them
    NEXT = auto()
    AHEAD = auto()


def usual_size(level: Level) -> Level:
    """A level, with either size of Beginner as the usual one."""
    return BEGINNER if level == SMALL_BEGINNER else level


@cache
def stops() -> list[Stop]:
    """All the stops, in order."""
    found: list[Stop] = []
    for lesson in lessons():
        found += [lesson, *(goal for goal in GOALS if goal.after == lesson.name)]
    return found


class Road:
    """The state of each stop, given the lessons as they are stored and the kinds of game won."""

    def __init__(
        self, taken: Mapping[str, tuple[int, bool]], won: Iterable[tuple[Level, Mode]]
    ) -> None:
        met = [goal for kind in won for goal in GOALS if goal.is_met_by(*kind)]
        done = {name for name, (_, is_done) in taken.items() if is_done} | {e.name for e in met}
        names = [stop.name for stop in stops()]
        behind = max((names.index(e.name) for e in met if not e.is_on_the_side), default=0)
        self.next = next((stop for stop in stops()[behind:] if stop.name not in done), None)
        self._states = (
            dict.fromkeys(names, State.AHEAD)
            | dict.fromkeys(names[:behind], State.PASSED)
            | dict.fromkeys(done, State.DONE)
            | ({self.next.name: State.NEXT} if self.next else {})
        )

    def state_of(self, stop: Stop) -> State:
        return self._states[stop.name]

    def is_behind(self, stop: Stop) -> bool:
        """Whether a stop is done or passed."""
        return self.state_of(stop) in (State.DONE, State.PASSED)
