"""The player's rating at puzzles, by Mark Glickman's Glicko system, one answer at a time."""

from math import hypot, log, log10, pi, sqrt
from typing import NamedTuple

from .difficulty import HIGHEST, LOWEST

_Q = log(10) / 400
_PUZZLE_DEVIATION = 60  # since a puzzle's rating is only an estimate
_WEIGHT = 1 / sqrt(1 + 3 * (_Q * _PUZZLE_DEVIATION / pi) ** 2)
_SURE_DEVIATION, _DRIFT = 90, 12  # by which a player may change from one puzzle to the next
_THREE_IN_FOUR = 400 * log10(3)  # a puzzle this far under a player is solved that often


class Rating(NamedTuple):
    """A player's rating, and its deviation: how far off it may be."""

    points: float = 600
    deviation: float = 500
    has_missed: bool = False

    @property
    def shown(self) -> int:
        return round(self.points)

    @property
    def is_new(self) -> bool:
        """Whether it rests on so few answers that each moves it far."""
        return self.deviation > 2 * _SURE_DEVIATION

    @property
    def aim(self) -> int:
        """The rating of the puzzle to serve next: one that is solved three times in four.

        While the rating is unsure it is a little harder, since an open question tells more.
        """
        lead = _THREE_IN_FOUR * min(_SURE_DEVIATION / self.deviation, 1)
        return round(min(max(self.points - lead, LOWEST), HIGHEST))

    def after(self, puzzle: int, right: bool) -> "Rating":
        """The rating after an answer to a puzzle of this rating.

        Right answers alone do not tell how good a player is, as each was likely. So the deviation
        keeps its size until the first miss, and a strong player climbs in a dozen steps.
        """
        expected = 1 / (1 + 10 ** (_WEIGHT * (puzzle - self.points) / 400))
        variance = 1 / (self.deviation**-2 + (_Q * _WEIGHT) ** 2 * expected * (1 - expected))
        points = self.points + _Q * _WEIGHT * variance * (right - expected)
        missed = self.has_missed or not right
        deviation = hypot(sqrt(variance), _DRIFT) if missed else self.deviation
        return Rating(min(max(points, LOWEST), HIGHEST + _THREE_IN_FOUR), deviation, missed)
