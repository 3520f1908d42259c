"""The numbers that keep any layout of mines from fitting, whatever the total."""

from contextlib import suppress

import numpy as np

from ..engine import Mask, Tiles, neighbour_counts
from ..solver.numbering import numbering_of
from ..solver.odds.clashes import constraints_of, unmet_number
from ..solver.work import Budget, TooComplexError

_STEPS = 300_000


def clashing_numbers(tiles: Tiles, cut: Mask) -> Mask:
    """Numbers without which a layout fits the rest, as far as a brief search can tell.

    Those in `cut` are left out, as they have neighbours out of sight.
    """
    covered = tiles > 8
    clashes: Mask = ~covered & ~cut & (tiles > neighbour_counts(covered))
    numbering, budget = numbering_of(*tiles.shape), Budget(_STEPS)
    numbers = constraints_of(np.where(covered, np.int8(-1), tiles), ~covered & ~cut & ~clashes)
    with suppress(TooComplexError):
        while (source := unmet_number(numbers, budget)) is not None:
            clashes[numbering.cell(source)] = True
            numbers = [each for each in numbers if each.source != source]
    return clashes
