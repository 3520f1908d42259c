from itertools import combinations

import numpy as np
import pytest

from minesweeper import Board, Position, solver
from minesweeper.solver.odds.probability import Odds, chance
from minesweeper.solver.odds.reading import Reading
from minesweeper.solver.work import TooComplexError

from ..helpers import cells, samples
from .positions import position


def every_layout(seen):
    """By brute force: an array of all the layouts that fit."""
    covered, fitting = cells(seen.cells < 0), []
    numbers = [(seen.cells[at], set(seen.level.around(at))) for at in cells(seen.cells >= 0)]
    for mines in combinations(covered, seen.mines):
        if all(len(near.intersection(mines)) == number for number, near in numbers):
            fitting.append(np.zeros(seen.level.shape, bool))
            for mine in mines:
                fitting[-1][mine] = True
    return np.array(fitting)


def small_position(rng, most_covered=13):
    """Any safe cells may be open, so a 0 can lie beside covered cells."""
    while True:
        board = Board(rng.random(rng.integers(1, 6, 2)) < rng.uniform(0.1, 0.5))
        covered = board.mines | (rng.random(board.mines.shape) < rng.uniform(0.2, 0.8))
        if covered.sum() <= most_covered and not board.mines.all():
            return Position(np.where(covered, -1, board.counts), board.level.mines)


def lattice(side):
    """A position built to be hard: numbers far enough apart to prove nothing, yet all linked."""
    mines = np.random.default_rng(0).random((side, side)) < 0.4
    mines[1::2, 1::2] = False
    numbers = np.full(mines.shape, -1)
    numbers[1::2, 1::2] = Board(mines).counts[1::2, 1::2]
    return Board(mines), Position(numbers, int(mines.sum()))


@pytest.mark.parametrize("sample", samples("positions.jsonl"))
def test_odds_match_the_reference(sample):
    odds = solver.probabilities(position(" ".join(sample["rows"]), sample["mines"]))
    expected = np.array(sample["probability"], float)
    np.testing.assert_allclose(odds, expected, atol=1e-8)
    assert (odds == 0).any() == (sample["kind"] != "guess")


def test_odds_match_brute_force():
    rng = np.random.default_rng(1)
    for _ in range(600):
        seen = small_position(rng)
        expected = np.where(seen.cells < 0, every_layout(seen).mean(axis=0), np.nan)
        np.testing.assert_array_equal(solver.probabilities(seen), expected)


def test_a_position_is_refused_just_when_no_layout_fits():
    rng, refused = np.random.default_rng(2), 0
    for _ in range(600):
        seen = small_position(rng)
        numbers, mines = seen.cells.copy(), seen.mines
        if rng.random() < 0.5:
            numbers[tuple(rng.integers(numbers.shape))] = rng.integers(4)
        else:
            mines = int(rng.integers(numbers.size))
        changed = Position(numbers, mines)
        if len(every_layout(changed)):
            solver.probabilities(changed)
        else:
            refused += 1
            with pytest.raises(ValueError, match="no layout fits"):
                solver.probabilities(changed)
    assert 100 < refused < 500


def test_joint_risk_matches_brute_force():
    rng = np.random.default_rng(3)
    for _ in range(300):
        seen = small_position(rng)
        chosen = (seen.cells < 0) & (rng.random(seen.level.shape) < 0.3)
        reading = Reading(seen)
        risk = Odds.of(reading).joint_risk(map(reading.numbering.spot, cells(chosen)))
        assert risk == every_layout(seen)[:, chosen].any(axis=1).mean()


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        (".. .4", 3, r"the 4 at \(1, 1\)"),
        ("01 11", 1, r"the 1 at \(0, 1\)"),
        ("1.0", 1, r"the 0 at \(0, 2\)"),
        (".1. .3.", 3, r"the [13] at \([01], 1\)"),
        ("2. ..", 1, "count of 1 .* too small.* at least 2"),
        ("1.. ...", 4, "count of 4 .* too large.* at most 3"),
        ("00 00", 1, "too large"),
    ],
)
def test_a_refusal_names_the_cause(text, mines, cause):
    with pytest.raises(ValueError, match=cause):
        solver.probabilities(position(text, mines))


def test_only_a_position_is_taken():
    with pytest.raises(ValueError, match="must be a Position, not list"):
        solver.probabilities([[1, -1]])


def test_rounding_never_makes_a_certainty():
    assert 0 < chance(1, 10**400) < chance(10**400 - 1, 10**400) < 1


def test_the_largest_board_is_served_and_no_larger():
    assert (solver.probabilities(Position(np.full((100, 100), -1), 2000)) == 0.2).all()
    with pytest.raises(TooComplexError, match="10,000 cells"):
        solver.probabilities(Position(np.full((100, 101), -1), 2000))


def test_a_long_frontier_needs_no_recursion():
    numbers = np.full((2, 1000), -1)
    numbers[0] = 1
    odds = solver.probabilities(Position(numbers, 334))
    assert np.array_equal(odds[1], np.arange(1000) % 3 == 0)


def test_a_hard_position_meets_the_work_limit():
    with pytest.raises(TooComplexError, match="too complex"):
        solver.probabilities(lattice(99)[1])
