"""ZiNi: a greedy estimate of the fewest clicks that clear a board with flags and chords.

A safe cell's premium is what a chord there saves: the uncleared 3BV that it reaches, less a click
for each unflagged mine, for the chord, and for the cell itself if it is covered.

    1 1 1      Each 1 is 3BV. The top middle one reaches five of them, so its premium is
    1 * 1      5 - 1 - 1 - 1 = 2, the best. Open it, flag and chord: 3 clicks. Now the flag is
    1 1 1      free, and the left 1 reaches two more: 2 - 1 = 1. That is a fourth click, and the
               last corner is a fifth.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .grid import Mask, framed, neighbour_counts, spread
from .level import Cell

ZINI_CELLS = 10_000  # a larger board gets no ZiNi

_EVEN = 100  # a premium of 0, as it is kept in a byte
_NEVER = 20  # what a mine or the frame starts from; neighbours move it by 9 at most


class _GreedyPlayer:
    """Counts ZiNi by clearing a board, always with the chord that saves the most clicks.

    Cells are numbered down each column of a framed board, which is the order that breaks ties.
    """

    def __init__(self, mines: Mask, counts: NDArray[np.int8]) -> None:
        mines, counts = mines.T, counts.T
        zeros, stride = (counts == 0) & ~mines, mines.shape[1] + 2
        island_cells = ~(mines | spread(zeros))
        self.chords: list[Cell] = []
        self._stride = stride
        self._block = [down + across * stride for across in (-1, 0, 1) for down in (-1, 0, 1)]
        self._unflagged, self._covered, self._zeros, self._island_cells = (
            bytearray(framed(mask).tobytes()) for mask in (mines, ~mines, zeros, island_cells)
        )
        premiums = np.full((len(mines) + 2, stride), _NEVER, np.uint8)
        reach = neighbour_counts(island_cells) + island_cells
        premiums[1:-1, 1:-1] = np.where(mines, _NEVER, _EVEN + reach - counts - 2)
        self._premiums = bytearray(premiums.tobytes())
        self._targets: list[int] = np.flatnonzero(framed(zeros | island_cells)).tolist()
        self._openings: dict[int, set[int]] = {}  # for each zero, its opening with the rim
        for cell in self._targets:
            if self._zeros[cell] and cell not in self._openings:
                self._add_to_premiums(self._opening_at(cell), 1)

    def clicks(self) -> int:
        """Clear the whole board, and return how many clicks that took."""
        premiums, covered, clicks = np.frombuffer(self._premiums, np.uint8), self._covered, 0
        for target in self._targets:
            while covered[target]:
                if self._premiums[best := int(premiums.argmax())] >= _EVEN:
                    clicks += self._chord(best)
                else:
                    clicks += 1
                    self._open(target)
        return clicks

    def _opening_at(self, start: int) -> set[int]:
        """The cells of the opening with the zero `start`, rim included. Notes it for each zero."""
        cells, queue = {start}, [start]
        for zero in queue:
            self._openings[zero] = cells
            new = {zero + step for step in self._block} - cells
            cells |= new
            queue += [cell for cell in new if self._zeros[cell]]
        cells.intersection_update([cell for cell in cells if self._covered[cell]])
        return cells

    def _add_to_premiums(self, cells: Iterable[int], by: int) -> None:
        premiums = self._premiums
        for cell in cells:
            premiums[cell] += by

    def _chord(self, cell: int) -> int:
        """Open `cell` if need be, flag its mines and chord. Return the clicks that this takes."""
        self.chords.append((cell % self._stride - 1, cell // self._stride - 1))
        clicks = 1 + self._covered[cell]
        for near in [cell + step for step in self._block]:
            if self._unflagged[near]:
                self._unflagged[near], clicks = False, clicks + 1
                self._add_to_premiums([near + step for step in self._block], 1)
            elif self._covered[near]:
                self._open(near)
        return clicks

    def _open(self, cell: int) -> None:
        """Open a cell, or a zero's whole opening, and update the premiums that this changes."""
        opening = self._openings.get(cell, ())
        self._add_to_premiums(opening, -1)
        if self._island_cells[cell]:
            self._add_to_premiums([cell + step for step in self._block], -1)
        for each in opening or (cell,):
            self._premiums[each] += self._covered[each]
            self._covered[each] = False


def zini(mines: Mask, counts: NDArray[np.int8]) -> int | None:
    """The board's ZiNi, an estimate of the fewest clicks that clear it; None if it is too large."""
    return _GreedyPlayer(mines, counts).clicks() if mines.size <= ZINI_CELLS else None


def zini_chords(mines: Mask, counts: NDArray[np.int8]) -> list[Cell]:
    """The numbers that ZiNi chords on its way through a board."""
    player = _GreedyPlayer(mines, counts)
    player.clicks()
    return player.chords
