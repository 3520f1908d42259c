"""Logic played out on a known board, with each set of cells as the bits of one integer.

Knowing the mines spares all counting, and gives nothing away: a number has all its mines
exactly when no undecided mine touches it, and a player sees that from the number alone.
"""

from functools import lru_cache

import numpy as np

from ..engine.grid import Mask
from ..engine.level import Cell


class Grid:
    """Cells as bits, row by row. A spare column keeps shifts from wrapping around."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.stride = rows, cols, cols + 1
        self.all = self.pack(np.ones((rows, cols), bool))
        block = {row * self.stride + col for row in (-1, 0, 1) for col in (-1, 0, 1)}
        self.margin = 3 * self.stride + 3
        beside = {-self.stride, -1, 1, self.stride}
        apart = {one + other for one in block for other in block} - beside - {0}
        # For each way that two numbers can lie: the offset of the second, and the cells that
        # touch only the first and only the second. Side by side settles most, so it comes first.
        self.pairs = [
            [
                (
                    self.margin + offset,
                    [self.margin + cell for cell in block - moved - {0}],
                    [self.margin + cell for cell in moved - block - {offset}],
                )
                for offset in sorted(offsets)
                for moved in [{cell + offset for cell in block}]
            ]
            for offsets in (beside, apart)
        ]

    def bit(self, cell: Cell) -> int:
        return 1 << cell[0] * self.stride + cell[1]

    def pack(self, mask: Mask) -> int:
        padded = np.zeros((self.rows, self.stride), bool)
        padded[:, :-1] = mask
        return int.from_bytes(np.packbits(padded, bitorder="little").tobytes(), "little")

    def unpack(self, cells: int) -> Mask:
        size = self.rows * self.stride
        data = np.frombuffer(cells.to_bytes(size // 8 + 1, "little"), np.uint8)
        bits = np.unpackbits(data, count=size, bitorder="little")
        return bits.reshape(self.rows, self.stride)[:, :-1].astype(bool)

    def spread(self, cells: int) -> int:
        """The cells and their neighbours, and some bits off the board."""
        cells |= cells << 1 | cells >> 1
        return cells | cells << self.stride | cells >> self.stride


grid_of = lru_cache(maxsize=8)(Grid)


class Play:
    """A game in which logic opens every cell that it proves safe."""

    def __init__(self, grid: Grid, mines: int, start: Cell) -> None:
        self.grid = grid
        self.mines = mines
        self.undecided = grid.all ^ grid.bit(start)

    @property
    def opened(self) -> int:
        return self.grid.all ^ (self.undecided | self.mines)

    def advance(self) -> bool:
        """Go as far as single numbers and pairs lead. Return whether that wins."""
        while True:
            self._apply_singles()
            # With no mine or no safe cell left, the total settles the rest.
            if self.undecided & self.mines in (0, self.undecided):
                return True
            if not self._apply_pairs():
                return False

    def _apply_singles(self) -> None:
        spread, mines, undecided = self.grid.spread, self.mines, self.undecided
        safe = self.grid.all ^ mines
        hidden_mines, hidden_safe = undecided & mines, undecided & safe
        # `a ^ (a & b)` is `a & ~b` without the slow negative number.
        while True:
            opened = safe ^ hidden_safe
            full = opened ^ (opened & spread(hidden_safe))
            hidden_mines ^= hidden_mines & spread(full)
            satisfied = opened ^ (opened & spread(hidden_mines))
            found = hidden_safe & spread(satisfied)
            if not found:
                break
            hidden_safe ^= found
        self.undecided = hidden_mines | hidden_safe

    def _apply_pairs(self) -> bool:
        """Two numbers settle the cells they do not share if one's are safe, the other's mines."""
        grid, undecided = self.grid, self.undecided
        numbers = self.opened & grid.spread(undecided)
        partners = numbers << grid.margin
        mines = (undecided & self.mines) << grid.margin
        safe = undecided << grid.margin ^ mines
        for pairs in grid.pairs:
            found = 0
            for offset, only_first, only_second in pairs:
                firsts = numbers & partners >> offset
                for shift in only_first:
                    firsts ^= firsts & mines >> shift
                for shift in only_second:
                    firsts ^= firsts & safe >> shift
                if firsts:
                    for shift in only_first + only_second:
                        found |= firsts << shift
            if found := undecided & found >> grid.margin:
                self.undecided ^= found
                return True
        return False
