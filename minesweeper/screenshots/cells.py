"""Reading the cells of one grid, and judging how far to trust the result."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..background import report_progress
from ..engine import Mask, Tile, Tiles, cells_in, neighbour_counts, spread
from .clashes import clashing_numbers
from .extent import Side, cut_sides, is_standard
from .looks import looks_of
from .network import Sign
from .patches import cut_patches
from .plain import find_zeros
from .reading import Grid, Pixels, Reading
from .signs import SURE, read_signs

_MOST_MENDED = 12  # cells
# The tile that each sign stands for. A plain cell counts as covered until it is found to be a zero.
_TILES = np.array([*range(9), Tile.COVERED, Tile.COVERED, Tile.FLAG, Tile.COVERED], np.int8)


class Attempt(NamedTuple):
    """A reading of one grid, with the counts that tell whether it is a board at all."""

    reading: Reading
    numbers: int  # that are sure, from 1 to 8
    clashes: int  # numbers that no layout fits
    unsure: int  # cells whose sign is not clear
    odd: int  # cells that look unlike what they were found to be
    mines: int  # that are surely showing


class _Board(NamedTuple):
    """What follows from one choice of signs."""

    tiles: Tiles
    odd: Mask  # cells that look unlike what they were found to be
    clashes: Mask

    @property
    def trouble(self) -> int:
        return int(self.odd.sum() + 3 * self.clashes.sum())


def read_cells(pixels: Pixels, grid: Grid) -> Attempt:
    patches = cut_patches(pixels, grid)
    (chances, signs, unsure), looks = read_signs(patches), looks_of(patches)
    cut = np.zeros_like(unsure)
    for side in cut_sides(pixels, grid, patches):
        cut |= side.edge(cut.shape)

    def board_of(signs: NDArray[np.intp], cut: Mask) -> _Board:
        report_progress(0)
        tiles = _TILES[signs]
        zeros, odd = find_zeros(tiles, signs == Sign.PLAIN, looks, unsure | cut & (signs <= 8))
        tiles[zeros] = 0
        unopened = (tiles > 8) & spread(tiles == 0) & (signs != Sign.PLAIN)
        return _Board(tiles, odd & ~unsure | unopened, clashing_numbers(tiles, cut))

    # A suspect takes another of its likely signs if the rest of the board then fits better.
    board = board_of(signs, cut)
    suspects = unsure | board.odd & (signs != Sign.PLAIN)
    for cell in cells_in(suspects) if suspects.sum() <= _MOST_MENDED else []:
        for sign in dict.fromkeys(
            [*np.argsort(-chances[cell][: Sign.MINE])[:3], Sign.PLAIN, Sign.MARK]
        ):
            if board.trouble and sign != signs[cell]:
                changed = signs.copy()
                changed[cell] = sign
                if (other := board_of(changed, cut)).trouble < board.trouble:
                    signs, board = changed, other

    # So too a side at the picture's edge is cut if its numbers need cells beyond it.
    for side in Side:
        if board.trouble and side.margin(pixels, grid) < 1:
            more = cut | side.edge(cut.shape)
            if (other := board_of(signs, more)).trouble < board.trouble - board.odd[more].sum():
                cut, board = more, other

    doubtful = suspects | cut | board.odd | spread(board.clashes)
    flags = board.tiles == Tile.FLAG
    if (overflagged := neighbour_counts(flags) > board.tiles).sum() > 3:  # more than a slip
        doubtful |= flags & spread(overflagged)
    if (signs == Sign.MARK).any() and not is_standard(grid):
        # The marks may be those of a hint, for which a game shows only a part of its board.
        doubtful[[0, -1]] = doubtful[:, [0, -1]] = True
    return Attempt(
        Reading(pixels, grid, board.tiles, frozenset(cells_in(doubtful)), bool(cut.any())),
        numbers=int(((signs >= 1) & (signs <= 8) & ~unsure).sum()),
        clashes=int(board.clashes.sum()),
        unsure=int(unsure.sum()),
        odd=int(board.odd.sum()),
        mines=int((chances[..., Sign.MINE] > SURE).sum()),
    )
