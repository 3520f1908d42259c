"""How hard a position is, as a rating that is worked out from its proof. It is an estimate.

A 1-2 (900) on one reduced number (+130), whose mine has no flag (+60), with one safe cell among
sixteen covered ones (+100), is rated 1,190.
"""

from collections.abc import Collection
from math import log2

import numpy as np
from numpy.typing import NDArray

from ..engine import Cell, Position
from ..model import REDUCED
from ..solver import probabilities
from ..solver.proof.beats import Proof, Technique, hardest

LOWEST, HIGHEST = 400, 2600

# In the order of the times that real players take over them; docs/learn.md has the figures.
_TECHNIQUES = {
    Technique.ALL_MINES: 400,
    Technique.ALL_SAFE: 400,
    Technique.ONE_ONE: 700,
    Technique.PAIR: 750,
    Technique.HOLE: 830,
    Technique.ONE_TWO: 900,
    Technique.CHAIN: 910,
    Technique.COUNT: 920,
    Technique.ONE_TWO_ONE: 970,
    Technique.ONE_TWO_TWO_ONE: 1000,
}
_REDUCTION, _MOST_REDUCTIONS = 130, 2  # for each number of the hardest step that is reduced
_PATTERN, _BEAT = 250, 110  # for each further pattern, and each beat of a chain or a count
_UNFLAGGED, _MOST_UNFLAGGED = 60, 5  # for each mine that single numbers must find first
_HALVING, _PLENTY = 100, 8  # for each time that the safe cells are half as many as one in eight


def proof_rating(
    proof: Proof,
    position: Position,
    flags: Collection[Cell],
    odds: NDArray[np.float64] | None = None,
) -> int:
    """The rating of a position, given the proof of its easiest safe cell, and its odds if known."""
    main = hardest(proof)
    is_bare = main.technique is Technique.COUNT and not main.numbers  # every mine is found
    points = float(LOWEST if is_bare else _TECHNIQUES[main.technique])
    if main.technique > Technique.ALL_SAFE:
        reduced = sum(number.need < number.value for number in main.numbers)
        points += _REDUCTION * min(reduced, _MOST_REDUCTIONS)
    points += _PATTERN * sum(step.technique.is_pattern for step in proof if step is not main)
    points += _BEAT * sum(len(step.beats) for step in proof if step.technique >= Technique.CHAIN)
    mines = (
        cell for step in proof if step.technique is Technique.ALL_MINES for cell in step.proves
    )
    points += _UNFLAGGED * min(sum(cell not in flags for cell in mines), _MOST_UNFLAGGED)
    odds = probabilities(position) if odds is None else odds
    covered, safe = int((odds < 1).sum()), int((odds == 0).sum())
    points += _HALVING * max(log2(covered / safe / _PLENTY), 0)
    return min(round(points / 10) * 10, HIGHEST)


def usual_rating(skill: str) -> int:
    """The rating of an ordinary puzzle of one skill, which stands in for one that had none."""
    technique = Technique.ONE_ONE if skill == REDUCED else Technique(skill)
    extra = _REDUCTION * (skill == REDUCED) + 5 * _BEAT * (technique >= Technique.CHAIN)
    return _TECHNIQUES[technique] + extra + _HALVING
