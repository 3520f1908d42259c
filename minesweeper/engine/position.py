"""What the player knows."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .level import Level, check_shape

UNKNOWN = -1


class Position:
    """The open numbers (0 to 8, and -1 for a covered cell) and the board's total of mines."""

    def __init__(self, cells: ArrayLike, mines: int) -> None:
        given = np.asarray(cells)
        check_shape(given.shape)
        if given.dtype.kind not in "iu" or given.min() < UNKNOWN or given.max() > 8:
            raise ValueError("cells must be whole numbers: 0 to 8 when open, -1 when covered")
        self.level = Level(given.shape[0], given.shape[1], mines)
        self.mines = self.level.mines
        self.cells: NDArray[np.int8] = given.astype(np.int8, order="C")
        self.cells.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self.level == other.level
            and np.array_equal(self.cells, other.cells)
        )

    def __hash__(self) -> int:
        return hash((self.level, self.cells.tobytes()))
