"""The numbers that keep any layout of mines from fitting, whatever the total."""

from contextlib import suppress

from ..engine import Mask, Tiles, neighbour_counts
from ..solver.numbering import numbering_of, spots_of
from ..solver.odds.constraints import Constraint, UnmetError, settle
from ..solver.odds.counting import counted_parts
from ..solver.work import Budget, TooComplexError

_STEPS = 300_000


def clashing_numbers(tiles: Tiles, cut: Mask) -> Mask:
    """Numbers without which a layout fits the rest, as far as a brief search can tell.

    Those in `cut` are left out, as they have neighbours out of sight.
    """
    covered = tiles > 8
    clashes: Mask = ~covered & ~cut & (tiles > neighbour_counts(covered))
    numbering, spots = numbering_of(*tiles.shape), frozenset(spots_of(covered))
    asking = ~covered & ~cut & ~clashes & (neighbour_counts(covered) > 0)
    constraints = {
        source: Constraint(spots.intersection(numbering.around(source)), need, source)
        for source, need in zip(spots_of(asking), tiles[asking].tolist(), strict=True)
    }
    budget = Budget(_STEPS)
    with suppress(TooComplexError):
        while True:
            budget.spend(len(constraints))
            try:
                counted_parts(settle(constraints.values(), budget)[0], budget)
                break
            except UnmetError as error:
                clashes[numbering.cell(error.source)] = True
                del constraints[error.source]
    return clashes
