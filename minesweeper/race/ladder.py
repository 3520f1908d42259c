"""Which rival a player is offered, and how they have fared against each."""

from collections import Counter
from math import log
from statistics import median
from typing import NamedTuple

from ..engine import Level
from ..storage import Store
from ..storage.archive import Archive
from .rival import PACES, seconds_on

_LATEST = 10  # wins, whose median is the player's own time


class Ladder(NamedTuple):
    """A player's standing among the rivals on one level."""

    level: Level
    own_ms: float  # their usual time; 0 if they have no win there
    score: Counter[tuple[int, bool]]  # the races against each pace, by whether they were won

    @classmethod
    def on(cls, store: Store, level: Level) -> "Ladder":
        """Read a level's ladder from the store. This is work for a job."""
        archive = Archive(store)
        times = archive.latest_times(level, _LATEST)
        return cls(level, median(times) if times else 0, Counter(archive.rival_races(level)))

    @property
    def is_empty(self) -> bool:
        """Whether the player has neither won nor raced on this level."""
        return not (self.own_ms or self.score)

    @property
    def next_pace(self) -> int:
        """The pace to offer: the player's own, or one step faster than any they have beaten."""
        own = self.own_ms / 1000 or seconds_on(self.level, PACES[0])
        nearest = min(PACES, key=lambda pace: abs(log(seconds_on(self.level, pace) / own)))
        return min([nearest, *(faster_than(pace) for pace, won in self.score if won)])


def faster_than(pace: int) -> int:
    """The pace of the next faster rival; or of the fastest, if there is none."""
    return next((each for each in PACES if each < pace), PACES[-1])


def ladders(store: Store) -> list[Ladder]:
    """The ladder on each of the player's levels, with the one to offer first.

    That is the remembered level if they have won or raced there, else the hardest on which they
    have, and else Beginner.
    """
    every = [Ladder.on(store, level) for level in store.settings.levels]
    played = [each for each in reversed(every) if not each.is_empty]
    played.sort(key=lambda each: str(each.level) != store.settings.level)
    return [*played, *(each for each in every if each.is_empty)]
