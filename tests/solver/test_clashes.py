"""The numbers that are blamed for an impossible position, against trying every layout."""

from itertools import product

import numpy as np

from minesweeper import Position
from minesweeper.engine import neighbour_counts
from minesweeper.solver.odds.clashes import why_impossible

from .positions import position


def can_hold(cells, numbers):
    """Whether any layout of mines gives these cells their numbers."""
    for choice in product((False, True), repeat=int((cells < 0).sum())):
        mines = np.zeros(cells.shape, bool)
        mines[cells < 0] = choice
        counts = neighbour_counts(mines)
        if all(counts[cell] == cells[cell] for cell in numbers):
            return True
    return False


def test_the_marked_numbers_clash_and_the_rest_do_not():
    chance, impossible = np.random.default_rng(1), 0
    for _ in range(150):
        cells = neighbour_counts(mines := chance.random((3, 5)) < 0.25)
        cells[mines | (chance.random(cells.shape) < 0.2)] = -1
        cells[*chance.integers(cells.shape)] = chance.integers(4)
        numbers = set(map(tuple, np.argwhere(cells >= 0).tolist()))
        clashes, fault = why_impossible(Position(cells, 0), knows_total=False)
        assert (bool(clashes), fault) == (not can_hold(cells, numbers), "")
        assert can_hold(cells, numbers - set(clashes))
        impossible += bool(clashes) and not can_hold(cells, clashes)
    assert impossible > 50


def test_a_clash_takes_in_no_bystander_and_a_second_one_is_found_too():
    seen = position("1.0...1...3.", 5)
    assert why_impossible(seen, True) == ([(0, 0), (0, 2), (0, 10)], "")


def test_a_total_that_does_not_fit_blames_no_number():
    clashes, fault = why_impossible(position("... 121", 1), True)
    assert (clashes, "too small" in fault) == ([], True)
