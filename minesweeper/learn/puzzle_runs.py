"""Endless runs of new puzzles: rated, of one lesson's skills, or against the clock."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from ..background import NO_JOB, start
from ..model import GUESS
from ..storage import Store
from ..storage.progress import Attempt
from .difficulty import HIGHEST, LOWEST, usual_rating
from .endgames import make_guess_puzzle
from .exercise import Exercise
from .lessons import Section, Task
from .progress import Progress
from .puzzles import Made, find_rated_puzzle, make_puzzle
from .runs import ExerciseRun

RUSH_MS, PENALTY_MS, BONUS_MS = 180_000, 10_000, 5000
STREAK = 5  # right answers in a row that earn the bonus
_RUSH_STEP = 40  # points of rating, from one puzzle to the next
_AHEAD = 3  # puzzles that are made before they are wanted
_FLAGS_UNTIL = 500  # a player's lead over a skill's usual rating, up to which mines come flagged


class Order(NamedTuple):
    """What a run wants as its puzzle of some number: one of a skill, or else of a rating."""

    number: int
    skill: str = ""
    rating: int = 0


def make(order: Order) -> Made:
    """Make the puzzle that is ordered. This is work for a job."""
    if order.skill:
        return Made(
            make_guess_puzzle() if order.skill == GUESS else make_puzzle(order.skill), order.skill
        )
    return find_rated_puzzle(order.rating)


class PuzzleRun(ExerciseRun):
    """A series of new puzzles, each of which is made while the player is at an earlier one."""

    made: Made  # the current one, once it has been set as an exercise

    def __init__(self, store: Store, progress: Progress) -> None:
        super().__init__(store, progress)
        self._stock: dict[Order, Made] = {}
        self._job = NO_JOB

    @abstractmethod
    def order(self, number: int) -> Order:
        """What is wanted as the puzzle with this number."""

    def _coming(self) -> list[Order]:
        """What may be wanted after the current puzzle, soonest first."""
        return [self.order(self.number + ahead) for ahead in range(1, 1 + _AHEAD)]

    @property
    def missing(self) -> Order | None:
        """The order for the current puzzle, if that has yet to be made."""
        return None if (order := self.order(self.number)) in self._stock else order

    def keep(self, order: Order, made: Made) -> None:
        """Keep the puzzle that a job has made for an order, unless one is kept for it already."""
        self._stock.setdefault(order, made)

    def make_ahead(self) -> None:
        """Start a job on the next missing puzzle. One at a time keeps the window quick."""
        missing = [each for each in self._coming() if each not in self._stock]
        if missing and not self._job.running:
            self._job = start(partial(make, missing[0]), partial(self.keep, missing[0]))

    def _current_section(self) -> Section:
        self.made = self._stock[self.order(self.number)]
        self._stock = {key: each for key, each in self._stock.items() if key.number >= self.number}
        return Section(self.made.puzzle, Task.ENDGAME if self.made.skill == GUESS else Task.OPEN)


class SkillRun(PuzzleRun):
    """Unrated puzzles of these skills in turn."""

    def __init__(self, store: Store, progress: Progress, skills: Sequence[str]) -> None:
        super().__init__(store, progress)
        self.skills = skills

    def order(self, number: int) -> Order:
        return Order(number, self.skills[number % len(self.skills)])

    def _current_section(self) -> Section:
        section, skill = super()._current_section(), self.made.skill
        if skill == GUESS or self.progress.rating.points > usual_rating(skill) + _FLAGS_UNTIL:
            return section
        return section._replace(puzzle=section.puzzle.flagged())


class RatedRun(PuzzleRun):
    """Mixed puzzles at the player's level, whose first answers move the rating."""

    gain = 0  # in points, by the last first answer

    def order(self, number: int) -> Order:
        return Order(number, rating=self.progress.rating.aim)

    def _coming(self) -> list[Order]:
        """The orders for the next puzzle: until this one is answered, one for each outcome."""
        if len(self.results) > self.number:
            return [self.order(self.number + 1)]
        ratings = (self.progress.rating.after(self.made.rating, right) for right in (True, False))
        return [Order(self.number + 1, rating=each.aim) for each in ratings]

    def gain_by(self, right: bool) -> int:
        """The points that a right answer or a miss would bring, on the current puzzle."""
        rating = self.progress.rating
        return rating.after(self.made.rating, right).shown - rating.shown

    def _record_answer(self, exercise: Exercise) -> None:
        self.gain = self.gain_by(exercise.clean)
        self.progress.note(Attempt(self.made.skill, exercise.clean, exercise.ms, self.made.rating))


class Rush(PuzzleRun):
    """Ever harder puzzles for three minutes. The clock runs only while one is on screen."""

    def __init__(self, store: Store, progress: Progress) -> None:
        super().__init__(store, progress)
        self.to_beat, self.left_ms = progress.best_rush, RUSH_MS  # as the current puzzle began
        self.misses: list[Made] = []

    def order(self, number: int) -> Order:
        return Order(number, rating=min(LOWEST + _RUSH_STEP * number, HIGHEST))

    @property
    def over(self) -> bool:
        """Whether the time is up."""
        return self.left_ms <= 0

    @property
    def solved(self) -> int:
        return sum(self.results)

    @property
    def streak(self) -> int:
        """The number of right answers since the last miss."""
        return sum(takewhile(bool, reversed(self.results)))

    @property
    def change_ms(self) -> int:
        """The time that the last answer has added or cost."""
        if self.results and not self.streak:
            return -PENALTY_MS
        return BONUS_MS if self.streak and self.streak % STREAK == 0 else 0

    def stop(self) -> None:
        """End the run now."""
        self.left_ms = 0

    def _record_answer(self, exercise: Exercise) -> None:
        self.left_ms += self.change_ms - exercise.record.at
        self.misses += [self.made] * (not exercise.clean)
        self.progress.note_rush(self.solved)
