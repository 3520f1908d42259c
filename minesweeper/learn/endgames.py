"""Puzzles about guessing: the last corner of an Expert game, where the choice of cell matters."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ..background import report_progress
from ..engine import EXPERT, Board, Mask, spread
from ..solver import probabilities
from ..solver.deal.playout import Playout
from ..solver.deal.repairs import Dice, scatter, stable_dice
from ..solver.guess.guessing import POINT
from ..solver.guess.reasons import winning_chances
from ..solver.numbering import numbering_of
from ..solver.work import TooComplexError
from .puzzles import Puzzle

LEAD = 0.05  # by which the best cell wins more often than some other that looks as good
_MOST_DOUBTFUL = 16  # cells, so that a person can think it through
_LARGEST = 8, 10  # the shorter and the longer side


def make_guess_puzzle(seed: int | None = None) -> Puzzle:
    """Make a puzzle in which no cell is safe, and the risk alone does not tell the best guess."""
    return next(filter(_is_telling, expert_endgames(stable_dice(seed))))


def expert_endgames(dice: Dice) -> Iterator[Puzzle]:
    """Yield small corners in which lucky Expert games are stuck near their end, without end."""
    numbering = numbering_of(*EXPERT.shape)
    unpack, first = numbering.unpack, numbering.bit((0, 0))
    while True:
        report_progress(0)
        mines = scatter(EXPERT.mines, numbering.all & ~numbering.spread(first), dice)
        playout, board = Playout(numbering, mines, (0, 0)), Board(unpack(mines))
        while not playout.advance():
            whole = Puzzle(board, unpack(playout.opened))
            safe = playout.undecided & ~mines
            if playout.undecided.bit_count() <= _MOST_DOUBTFUL and (corner := _corner(whole)):
                yield corner
            lucky = safe & numbering.spread(playout.opened) or safe
            playout.undecided ^= lucky & -lucky


def _corner(whole: Puzzle) -> Puzzle | None:
    """The part of a board around its doubtful cells, if that is small and has the same odds.

    It is None if a cell is safe.
    """
    odds = probabilities(whole.position)
    doubtful: Mask = (odds > 0) & (odds < 1)
    if (odds == 0).any() or not doubtful.any():
        return None
    rows, cols = np.nonzero(spread(spread(doubtful)))
    part = np.s_[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    if (np.sort(odds[part].shape) > _LARGEST).any():
        return None
    corner = Puzzle(Board(whole.board.mines[part]), whole.opened[part]).flagged()
    same = np.allclose(probabilities(corner.position), odds[part], equal_nan=True)
    all_flagged = len(corner.flags) == (odds[part] == 1).sum()
    return corner if same and all_flagged else None


def _is_telling(puzzle: Puzzle) -> bool:
    """Whether few cells are the best, and one that is no riskier than they wins far less often."""
    with suppress(TooComplexError):
        wins, odds = winning_chances(puzzle.position), probabilities(puzzle.position)
        most = max(wins.values())
        best = [cell for cell in wins if wins[cell] >= most - POINT]
        risk = min(odds[cell] for cell in best)
        lures = [cell for cell in wins if odds[cell] <= risk and wins[cell] <= most - LEAD]
        return bool(lures) and 3 * len(best) <= len(wins)
    return False
