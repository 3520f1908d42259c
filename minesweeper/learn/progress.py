"""How far the player has come. Only the loop changes it, and each change is stored at once."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import accumulate

from ..engine import Level
from ..model import SKILLS, Mode
from ..storage import Store, UnreadableError
from ..storage.progress import Attempt, Mistake, ProgressStore, Studied
from .difficulty import HIGHEST, usual_rating
from .glicko import Rating
from .lessons import Lesson
from .road import Road

_WEEK = 7 * 24 * 3600 * 10**6  # in microseconds


class Progress:
    """The player's place on the road and in each lesson, their rating, and mistakes to retry."""

    def __init__(self, store: Store) -> None:
        self._store, self.stored = store, ProgressStore(store)
        self.read()

    def read(self) -> None:
        """Read all the progress afresh from the store. If that fails, `error` says why."""
        self._lessons: dict[str, tuple[int, bool]] = {}
        self._attempts: list[Attempt] = []
        self._won: set[tuple[Level, Mode]] = set()
        self.best_rush = 0
        self.mistakes: dict[str, Mistake] = {}
        self.unstudied: dict[int, Studied] = {}  # the games to look through, by their ids
        self.error = ""  # why it could not be read
        self._ratings: list[Rating] = []  # empty until they are next wanted
        try:
            self._lessons, self.unstudied = self.stored.lessons(), self.stored.unstudied()
            self.mistakes = {each.key: each for each in self.stored.mistakes()}
            self._attempts = [each for each in self.stored.attempts() if each.skill in SKILLS]
            self.best_rush, self._won = self.stored.best_rush(), self._store.kinds_won()
        except UnreadableError as error:
            self.error = str(error)

    def read_wins(self) -> None:
        """Read just the kinds of game won. That takes in those which wait to be stored."""
        with suppress(UnreadableError):
            self._won = self._store.kinds_won()

    @property
    def road(self) -> Road:
        return Road(self._lessons, self._won)

    # Lessons

    def place_in(self, lesson: Lesson) -> int:
        """The index of the part to go on from in a lesson; 0 if it is new or finished."""
        part = self._lessons.get(lesson.name, (0, False))[0]
        return part if 0 <= part < len(lesson.parts) else 0

    def is_done(self, lesson: Lesson) -> bool:
        """Whether the player has ever finished this lesson."""
        return self._lessons.get(lesson.name, (0, False))[1]

    def reach(self, lesson: Lesson, part: int) -> None:
        """Store that the player has come to this part of a lesson. Past the last, it is done."""
        done = part == len(lesson.parts) or self.is_done(lesson)
        self._lessons[lesson.name] = part, done
        self.stored.save_lesson(lesson.name, part, done)

    # Puzzles

    @property
    def _counted(self) -> list[Attempt]:
        """The attempts that rate the player. Old ones wait while some may be made out of games."""
        is_doubtful = Studied.BY_OLD_RULES in self.unstudied.values()
        return [each for each in self._attempts if each.rating or not is_doubtful]

    @property
    def ratings(self) -> list[Rating]:
        """The player's rating at first, and after each attempt."""
        self._ratings = self._ratings or list(accumulate(self._counted, _rated, initial=Rating()))
        return self._ratings

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]

    def gain_this_week(self) -> int:
        """By how many points the rating has risen in seven days, or since it was no longer new."""
        since = time.time_ns() // 1000 - _WEEK
        week = self.ratings[sum(each.at < since for each in self._counted) :]
        return (
            self.rating.shown - next((each for each in week if not each.is_new), self.rating).shown
        )

    def note(self, attempt: Attempt) -> None:
        """Let the first answer to a rated puzzle move the rating, and store it."""
        attempt = attempt._replace(at=time.time_ns() // 1000)
        self.ratings.append(_rated(self.rating, attempt))
        self._attempts.append(attempt)
        self.stored.add_attempt(attempt)

    def note_rush(self, solved: int) -> None:
        """Store how many puzzles a Rush has solved so far, if that is the most yet."""
        if solved > self.best_rush:
            self.best_rush = solved
            self.stored.save_rush(solved)

    # Mistakes

    def due(self, today: date) -> list[Mistake]:
        """The mistakes whose puzzles are due on this day."""
        return [each for each in sorted(self.mistakes.values()) if is_due(each, today)]

    def keep(self, mistake: Mistake) -> None:
        """Store a mistake, in place of any other from the same game."""
        self.mistakes[mistake.key] = mistake
        self.stored.save_mistake(mistake)

    def drop(self, mistake: Mistake) -> None:
        """Delete a mistake, so that its puzzle does not come back."""
        self.mistakes.pop(mistake.key, None)
        self.stored.drop_mistake(mistake.key)

    def mark_studied(self, game_id: int, unearned: Sequence[Attempt]) -> None:
        """Note that a game has been looked through, and forget the attempts made of it."""
        for attempt in unearned:
            for same in [each for each in self._attempts if each._replace(at=0) == attempt][:1]:
                self._attempts.remove(same)
        self._ratings = []
        self.unstudied.pop(game_id, None)
        self.stored.mark_studied(game_id, unearned)


def _rated(rating: Rating, attempt: Attempt) -> Rating:
    """The rating after an attempt."""
    is_sound = 0 < attempt.rating <= HIGHEST
    return rating.after(attempt.rating if is_sound else usual_rating(attempt.skill), attempt.right)


def is_due(mistake: Mistake, today: date) -> bool:
    """Whether a mistake's puzzle is due.

    So is one further off than any interval, since a clock that ran ahead set that date.
    """
    return not 0 < (mistake.due - today).days <= 30
