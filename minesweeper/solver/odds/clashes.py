"""Finds the numbers to blame when no layout fits a position.

In the row `1 . 0` the 1 needs the covered cell to be a mine, and the 0 needs it to be safe. Either
alone can be met, so the clash is the two together, and no other number on the board is in it.
"""

from contextlib import suppress
from math import dist

import numpy as np
from numpy.typing import NDArray

from ...engine import Cell, Mask, Position, neighbour_counts
from ..numbering import Spot, numbering_of, spots_of
from ..work import Budget, TooComplexError
from .constraints import Constraint, UnmetError, settle
from .counting import counted_parts
from .probability import Odds
from .reading import NoLayoutError, Reading


def why_impossible(position: Position, knows_total: bool) -> tuple[list[Cell], str]:
    """The numbers that clash; or if none do, in words, why the total of mines does not fit."""
    if clashes := _clashing_numbers(position):
        return clashes, ""
    try:
        if knows_total:
            Odds.of(Reading(position))
    except NoLayoutError as error:
        return [], str(error)
    except TooComplexError:
        pass
    return [], ""


def _clashing_numbers(position: Position) -> list[Cell]:
    """The numbers that cannot all be right, whatever the total of mines; none if they can.

    Each belongs to a clash that would end without it. Past the solver's limit of steps, it returns
    the clashes that it has found by then.
    """
    numbering, budget = numbering_of(*position.level.shape), Budget()
    numbers = constraints_of(position.cells, position.cells >= 0)
    found: list[Cell] = []
    with suppress(TooComplexError):
        while (source := unmet_number(numbers, budget)) is not None:
            near = numbering.cell(source)
            numbers.sort(key=lambda each: dist(numbering.cell(each.source), near))
            clash = _least_clash(numbers, budget)
            found += (numbering.cell(each.source) for each in clash)
            numbers = [each for each in numbers if each not in clash]
    return sorted(found)


def constraints_of(cells: NDArray[np.int8], heeded: Mask) -> list[Constraint]:
    """What the `heeded` open cells ask of the covered ones, which are −1."""
    numbering, covered = numbering_of(*cells.shape), frozenset(spots_of(cells < 0))
    asking = heeded & ((cells > 0) | (neighbour_counts(cells < 0) > 0))
    return [
        Constraint(covered.intersection(numbering.around(spot)), need, spot)
        for spot, need in zip(spots_of(asking), cells[asking].tolist(), strict=True)
    ]


def _least_clash(numbers: list[Constraint], budget: Budget) -> list[Constraint]:
    """Some of these clashing numbers, from as early in the list as may be, with none to spare."""
    count = 1
    while unmet_number(numbers[:count], budget) is None:
        count *= 2
    kept = numbers[:count]
    for number in reversed(numbers[:count]):
        if unmet_number(others := [each for each in kept if each != number], budget) is not None:
            kept = others
    return kept


def unmet_number(numbers: list[Constraint], budget: Budget) -> Spot | None:
    """A number that cannot be met along with the others, or None if some layout meets them all."""
    budget.spend(len(numbers))
    try:
        counted_parts(settle(numbers, budget)[0], budget)
    except UnmetError as error:
        return error.source
    return None
