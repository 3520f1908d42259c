"""A position as constraints, less all that single numbers prove."""

from math import dist

import numpy as np
from numpy.typing import NDArray

from ...engine import Cell, Position, neighbour_counts
from ...text import tr
from ..numbering import Spot, numbering_of, spots_of
from ..work import Budget, check_size
from .constraints import Constraint, UnmetError, settle


class NoLayoutError(ValueError):
    """No layout of mines fits the position."""


class Reading:
    """A position after single numbers have proved all they can, where the solver's work starts.

    Its covered cells are split into `safe`, `mines` and `undecided`, and `constraints` holds what
    the numbers still ask of the undecided ones.
    """

    def __init__(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise ValueError(f"position must be a Position, not {type(position).__name__}")
        check_size(position.level)
        self.position, self.budget = position, Budget()
        self.numbering = numbering = numbering_of(*position.level.shape)

        # Most numbers are done with after one round, which is far cheaper on whole arrays.
        numbers = position.cells
        covered = numbers < 0
        room = neighbour_counts(covered)
        mines = covered & (neighbour_counts(numbers == room) > 0)
        found = neighbour_counts(mines)
        needs = numbers - found
        if (wrong := ~covered & ((numbers > room) | (needs < 0))).any():
            raise self.no_layout_error(spots_of(wrong)[0])
        unmet = ~covered & (room > found)
        rest = frozenset(spots_of(covered & ~mines))

        given = (
            Constraint(rest.intersection(numbering.around(source)), need, source)
            for source, need in zip(spots_of(unmet), needs[unmet].tolist(), strict=True)
        )
        try:
            self.constraints, self.safe, self.mines = settle(given, self.budget)
        except UnmetError as error:
            raise self.no_layout_error(error.source) from None
        self.undecided = rest - self.safe - self.mines
        self.mines.update(spots_of(mines))

    def safe_near(self, cell: Cell, reach: float) -> list[Cell]:
        """The safe cells that are less than `reach` cells away from this one, row by row."""
        safe = map(self.numbering.cell, sorted(self.safe))
        return [each for each in safe if dist(each, cell) < reach]

    def array(self, values: dict[Spot, float], default: float) -> NDArray[np.float64]:
        """Values by spot as an array of the board's shape: NaN if open, `default` if not given."""
        flat = np.full(self.numbering.size, default)
        flat[list(values)] = list(values.values())
        board = flat.reshape(-1, self.numbering.stride)[1:-1, 1:-1]
        return np.where(self.position.cells < 0, board, np.nan)

    def no_layout_error(self, source: Spot) -> NoLayoutError:
        """The error that says that the number at `source` cannot be met."""
        row, col = self.numbering.cell(source)
        return NoLayoutError(
            tr(
                "no layout fits: the {number} at ({row}, {col}) "
                "cannot be met with the cells and numbers around it",
                number=self.position.cells.item(row, col),
                row=row,
                col=col,
            )
        )
