"""Leaves out the numbers that a count can do without."""

from collections.abc import Sequence

from ..numbering import bits
from ..odds.constraints import Constraint, UnmetError, settle
from ..odds.counting import counted_parts
from ..work import Budget
from .clues import Clue, Clues, Known


def needed_clues(clues: Clues, used: Sequence[Clue], known: Known, budget: Budget) -> list[Clue]:
    """Thin out numbers that refute `known` together with the total, until none can be spared."""
    kept = list(used)
    for clue in used:
        if not _has_layout(clues, others := [each for each in kept if each != clue], known, budget):
            kept = others
    return kept


def _has_layout(clues: Clues, numbers: Sequence[Clue], known: Known, budget: Budget) -> bool:
    """Whether any layout fits `known`, the total of mines and just these numbers."""
    given = [Constraint(frozenset(bits(cells)), need) for cells, need in map(known.need, numbers)]
    try:
        left, safe, mines = settle(given, budget)
        parts = counted_parts(left, budget)
    except UnmetError:
        return False
    totals = {known.mines.bit_count() + len(mines)}
    for part in parts:
        own = [part.fewest + extra for extra, count in enumerate(part.counts) if count]
        totals = {total + each for total in totals for each in own}
    touched = len(safe) + len(mines) + sum(len(part.spots) for part in parts)
    free = (clues.covered & ~known.cells).bit_count() - touched
    return any(0 <= clues.total - total <= free for total in totals)
