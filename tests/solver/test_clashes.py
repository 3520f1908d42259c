"""The numbers that are blamed for an impossible position, against trying every layout."""

from itertools import combinations, product

import numpy as np

from minesweeper import Position
from minesweeper.engine import cells_in, neighbour_counts
from minesweeper.solver.odds.clashes import why_impossible

from .positions import position


def met_together(cells):
    """For each layout of mines, the set of open cells that it gives their numbers."""
    for choice in product((False, True), repeat=int((cells < 0).sum())):
        mines = np.zeros(cells.shape, bool)
        mines[cells < 0] = choice
        yield set(cells_in(neighbour_counts(mines) == cells))


def test_each_marked_number_is_needed_for_a_clash_and_the_rest_fit():
    chance, impossible = np.random.default_rng(1), 0
    for _ in range(150):
        cells = neighbour_counts(mines := chance.random((3, 5)) < 0.25)
        cells[mines | (chance.random(cells.shape) < 0.2)] = -1
        cells[*chance.integers(cells.shape)] = chance.integers(4)
        numbers, layouts = set(cells_in(cells >= 0)), list(met_together(cells))

        def can_hold(some, layouts=layouts):
            return any(met.issuperset(some) for met in layouts)

        clashes, fault = why_impossible(Position(cells, 0), knows_total=False)
        assert (bool(clashes), fault) == (not can_hold(numbers), "")
        assert can_hold(numbers - set(clashes))
        groups = [{*some} for size in range(len(clashes)) for some in combinations(clashes, size)]
        for cell in clashes:  # it is needed for a clash
            assert any(can_hold(others) and not can_hold(others | {cell}) for others in groups)
        impossible += bool(clashes)
    assert impossible > 50


def test_a_clash_takes_in_no_bystander_and_a_second_one_is_found_too():
    seen = position("1.0...1...3.", 5)
    assert why_impossible(seen, True) == ([(0, 0), (0, 2), (0, 10)], "")


def test_a_total_that_does_not_fit_blames_no_number():
    clashes, fault = why_impossible(position("... 121", 1), True)
    assert (clashes, "too small" in fault) == ([], True)
