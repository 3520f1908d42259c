"""One exercise after another: a lesson, puzzles to try again, or the mistakes that are due."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import date
from functools import partial
from random import Random

from ..model import PLAIN_SKILL
from ..play.events import Cue, GameEvent
from ..storage import Store
from ..storage.progress import Mistake
from .exercise import Exercise
from .lessons import Lesson, Section, Task
from .mistakes import rescheduled
from .progress import Progress, is_due
from .puzzles import Puzzle


class ExerciseRun(ABC):
    """A series of exercises, with the number of the current one and the results so far."""

    length: int | None = None  # None if it is endless
    guided = False

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store, self.progress = store, progress
        self.results: list[bool] = []  # whether each so far was solved cleanly
        self.number = 0  # of the exercise in hand

    @property
    def over(self) -> bool:
        """Whether the last exercise has been passed."""
        return self.number == self.length

    def exercise(self) -> Exercise:
        """Make the current exercise, and listen for its answer."""
        exercise = Exercise(self._current_section(), self._store, self.guided)
        exercise.listeners.append(partial(self._on_event, exercise))
        return exercise

    def advance(self) -> None:
        """Go on to the next exercise. One that got no answer counts as solved."""
        self.number += 1
        self.results += [True] * (self.number - len(self.results))

    def _on_event(self, exercise: Exercise, event: GameEvent) -> None:
        """Record the first answer to an exercise. Only that counts, so leaving undoes nothing."""
        if event in (Cue.RIGHT, Cue.WRONG, Cue.HINTED) and len(self.results) == self.number:
            self.results.append(exercise.clean)
            self._record_answer(exercise)

    @abstractmethod
    def _current_section(self) -> Section:
        """The position and the task of the current exercise."""

    def _record_answer(self, exercise: Exercise) -> None:  # noqa: B027
        """Record the first answer to an exercise in the player's progress, if the run keeps any."""


class LessonRun(ExerciseRun):
    """The parts of one lesson in turn, from where the player left off."""

    guided = True
    then: ExerciseRun | None = None  # the puzzles that the lesson was taken for

    def __init__(
        self, store: Store, progress: Progress, lesson: Lesson, is_aside: bool = False
    ) -> None:
        super().__init__(store, progress)
        self.is_aside = is_aside  # the player has come from something else, and will go back to it
        self.lesson, self.length = lesson, len(lesson.parts)
        self.number = progress.place_in(lesson)
        self.results = [True] * self.number

    def _current_section(self) -> Section:
        return self.lesson.parts[self.number]

    def _on_event(self, exercise: Exercise, event: GameEvent) -> None:
        """Store the place in the lesson when a part is solved. Wrong moves cost nothing."""
        if event is Cue.RIGHT:
            self.results.append(True)
            self.progress.reach(self.lesson, self.number + 1)

    def advance(self) -> None:
        """Go on to the next section, and store how far the lesson has come."""
        super().advance()
        self.progress.reach(self.lesson, self.number)


class RetryRun(ExerciseRun):
    """One puzzle that was missed a moment ago, with nothing at stake."""

    length = 1

    def __init__(self, store: Store, progress: Progress, puzzle: Puzzle) -> None:
        super().__init__(store, progress)
        self._puzzle = puzzle

    def _current_section(self) -> Section:
        return Section(self._puzzle)


class MistakeRun(ExerciseRun):
    """A series of puzzles from the player's own mistakes, each rotated or mirrored."""

    def __init__(
        self, store: Store, progress: Progress, mistakes: Iterable[Mistake], today: date
    ) -> None:
        """Make a puzzle of each mistake, and drop any whose stored picture is damaged."""
        super().__init__(store, progress)
        self._today, self._puzzles, chance = today, list[tuple[Mistake, Puzzle]](), Random()
        for mistake in mistakes:
            try:
                self._puzzles.append(
                    (mistake, Puzzle.of(mistake.picture).turned(chance.randrange(21)))
                )
            except ValueError:  # it is damaged
                progress.drop(mistake)
        self.length = len(self._puzzles)

    @property
    def mistake(self) -> Mistake:
        """The mistake that the current puzzle was made from."""
        return self._puzzles[self.number][0]

    def _current_section(self) -> Section:
        mistake, puzzle = self._puzzles[self.number]
        if puzzle.ring:
            return Section(puzzle, Task.DECIDE)
        # Flags on the mines that single numbers show would give a plain puzzle away.
        return Section(puzzle if mistake.skill == PLAIN_SKILL else puzzle.flagged())

    def _record_answer(self, exercise: Exercise) -> None:
        """Set when the mistake comes back, by this answer, or drop it if it is learnt."""
        if exercise.clean and not is_due(self.mistake, self._today):  # too early to be a return
            return
        if later := rescheduled(self.mistake, exercise.clean, self._today):
            self.progress.keep(later)
        else:
            self.progress.drop(self.mistake)
