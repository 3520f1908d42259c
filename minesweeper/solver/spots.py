"""Where a board still needs the player. Unlike the rest of the solver, it serves any size."""

from ..engine.grid import Mask, neighbour_counts, spread
from ..engine.position import Position


def plain_mines(position: Position) -> Mask:
    """Those of the numbers that touch no more covered cells than they count."""
    covered = position.cells < 0
    return covered & spread(neighbour_counts(covered) == position.cells)


def unfinished_spots(position: Position) -> Mask:
    """The covered cells that no single number proves a mine; those on the frontier, if any is."""
    covered = position.cells < 0
    spots = covered & ~plain_mines(position)
    frontier = spots & spread(~covered)
    return frontier if frontier.any() else spots
