"""Perfect play once few layouts are left: the guess that wins on the most of them."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...text import tr
from ..numbering import Spot, as_integer
from ..odds.probability import Odds
from ..work import Budget, TooComplexError

MAX_LAYOUTS = 5000
MAX_DOUBTFUL = 100  # cells; it also bounds the depth of the search
SEARCH_STEPS = 4_000_000

# Bit n is set if it holds the nth layout, so that opening a cell splits it with a few ANDs.
LayoutSet = int


class _Candidate(NamedTuple):
    """A cell to open, the layouts in which it is safe, and those split by the number it shows."""

    spot: Spot
    safe: LayoutSet
    shows: list[LayoutSet]


class Endgame:
    """A search of every way to play a position out. It remembers the layout sets it has solved.

    It raises `TooComplexError` if there are too many layouts or cells, or its steps run out.
    """

    def __init__(self, odds: Odds) -> None:
        self._odds, self._budget = odds, Budget(SEARCH_STEPS)
        spots = sorted(spot for spot, risk in odds.risks.items() if risk < 1)
        if odds.layouts > MAX_LAYOUTS or len(spots) > MAX_DOUBTFUL:
            raise TooComplexError(tr("too many layouts are left to try them all"))
        self._candidates = _candidates_at(odds, spots, _all_layouts(odds, self._budget))
        self._wins_of: dict[LayoutSet, int] = {}

    def best_guess(self) -> Spot:
        """The cell to open first, so as to win on the most layouts."""
        _, spot = self._best((1 << self._odds.layouts) - 1, self._candidates)
        spots = (each.spot for each in self._candidates)
        return spot or min(spots, key=self._odds.risks.__getitem__)

    def chance(self, spot: Spot) -> float:
        """The chance of winning with perfect play, after opening this cell first."""
        shows = (some for each in self._candidates if each.spot == spot for some in each.shows)
        return sum(self._wins(some, self._candidates) for some in shows) / self._odds.layouts

    def _best(self, layouts: LayoutSet, candidates: list[_Candidate]) -> tuple[int, Spot | None]:
        """How many of the layouts perfect play wins, and the cell to open first.

        A cell that can show only one number tells nothing, now or later, so it can wait. When
        all are such, nothing tells the layouts apart, and just one is won.
        """
        self._budget.spend(4 + len(candidates))
        informative = []
        for candidate in candidates:
            if safe := candidate.safe & layouts:
                shows = [some for shown in candidate.shows if (some := shown & safe)]
                if len(shows) > 1:
                    if safe == layouts:
                        return sum(self._wins(some, candidates) for some in shows), candidate.spot
                    informative.append(_Candidate(candidate.spot, safe, shows))
        informative.sort(key=lambda candidate: -candidate.safe.bit_count())

        most, choice = 1, None
        for spot, safe, shows in informative:
            reachable = safe.bit_count()
            for some in shows:
                if reachable <= most:
                    break
                reachable -= some.bit_count() - self._wins(some, informative)
            if reachable > most:
                most, choice = reachable, spot
        return most, choice

    def _wins(self, layouts: LayoutSet, candidates: list[_Candidate]) -> int:
        """How many of the layouts perfect play wins. The answer is cached."""
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._wins_of:
            self._wins_of[layouts] = self._best(layouts, candidates)[0]
        return self._wins_of[layouts]


def _all_layouts(odds: Odds, budget: Budget) -> list[tuple[Spot, ...]]:
    """Every layout that fits, as the spots of its mines. Certain mines may be left out."""
    total = odds.reading.position.mines - len(odds.mines)
    interior = sorted(odds.reading.undecided.difference(odds.frontier))
    if odds.interior_risk == 1:  # it may be huge, and is the same in every layout
        total, interior = total - len(interior), []
    fewest = sum(part.fewest for part in odds.parts)
    most = sum(part.most for part in odds.parts) + len(interior)
    begun: list[tuple[Spot, ...]] = [()]
    for part in odds.parts:
        budget.spend(part.layouts * (len(begun) + len(part.groups)))
        fewest, most = fewest - part.fewest, most - part.most
        begun = [
            earlier + mines
            for mines in part.every_layout()
            for earlier in begun
            if fewest <= total - len(earlier) - len(mines) <= most
        ]
    return [mines + rest for mines in begun for rest in combinations(interior, total - len(mines))]


def _candidates_at(
    odds: Odds, spots: list[Spot], layouts: list[tuple[Spot, ...]]
) -> list[_Candidate]:
    """For each of `spots`, the layouts in which it is safe and in which it shows each number."""
    # A certain mine adds the same to a number in every layout, so it is left out.
    rows = {spot: row for row, spot in enumerate(spots)}
    mines = np.zeros((len(spots), len(layouts)), bool)
    for index, layout in enumerate(layouts):
        mines[[rows[spot] for spot in layout if spot in rows], index] = True
    candidates = []
    for spot, safe in zip(spots, ~mines, strict=True):
        near = [rows[other] for other in odds.reading.numbering.around(spot) if other in rows]
        numbers = mines[near].sum(axis=0)
        shows = [as_integer(safe & (numbers == number)) for number in range(len(near) + 1)]
        candidates.append(_Candidate(spot, as_integer(safe), [some for some in shows if some]))
    return candidates
