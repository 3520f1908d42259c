"""What a screenshot was found to show."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import Cell, Tiles

Pixels = NDArray[np.uint8]  # height × width × red, green and blue


class Grid(NamedTuple):
    """Where a board lies in a picture: its outer edges in pixels, and how many cells it has."""

    left: float
    top: float
    right: float
    bottom: float
    rows: int
    cols: int

    @property
    def cell_width(self) -> float:
        return (self.right - self.left) / self.cols

    @property
    def cell_height(self) -> float:
        return (self.bottom - self.top) / self.rows

    def part(self, top: int, left: int, bottom: int, right: int) -> "Grid":
        """The grid between these lines of this one, which may lie beyond its edges."""
        return Grid(
            self.left + left * self.cell_width,
            self.top + top * self.cell_height,
            self.left + right * self.cell_width,
            self.top + bottom * self.cell_height,
            bottom - top,
            right - left,
        )


@dataclass(frozen=True, eq=False)
class Reading:
    """The board in a picture. Each tile is a number from 0 to 8, covered or a flag."""

    pixels: Pixels
    grid: Grid
    tiles: Tiles
    doubtful: frozenset[Cell]  # the cells that may have been misread
    is_cut: bool = False  # the board seems to go on past the picture's edge


class LostGameError(ValueError):
    """A picture shows a board with its mines, so there is no next move to find."""
