"""Reading the cells of one grid, and judging how far to trust the result."""

from typing import NamedTuple

import numpy as np

from ..engine import Mask, Tile, Tiles, cells_in, spread
from .clashes import clashing_numbers
from .extent import cut_sides
from .looks import looks_of
from .network import Sign, chances_of
from .patches import cut_patches
from .plain import find_zeros
from .reading import Grid, Pixels, Reading

_SURE = 0.85
# The tile that each sign stands for. A plain cell counts as covered until it is found to be a zero.
_TILES = np.array([*range(9), Tile.COVERED, Tile.COVERED, Tile.FLAG, Tile.COVERED, Tile.COVERED])


class Attempt(NamedTuple):
    """A reading of one grid, with the counts that tell whether it is a board at all."""

    reading: Reading
    numbers: int  # that are sure, from 1 to 8
    clashes: int  # numbers that no layout fits
    unsure: int  # cells whose sign is not clear
    mines: int  # that are surely showing


def read_cells(pixels: Pixels, grid: Grid) -> Attempt:
    patches = cut_patches(pixels, grid)
    chances = chances_of(patches)
    signs = chances.argmax(-1)
    tiles: Tiles = _TILES[signs].astype(np.int8)
    # A flag, a mark and nothing at all give the solver the same cell.
    harmless = chances[..., Sign.PLAIN : Sign.MINE].sum(-1)
    unsure: Mask = np.where(signs <= 8, chances.max(-1), harmless) < _SURE

    cut = np.zeros_like(unsure)
    for side in cut_sides(pixels, grid, patches):
        cut |= side.edge(cut.shape)
    zeros, odd = find_zeros(tiles, signs == Sign.PLAIN, looks_of(patches), cut)
    tiles[zeros] = 0
    clashes = clashing_numbers(tiles) & ~cut
    doubtful = frozenset(cells_in(unsure | odd | cut | spread(clashes)))
    return Attempt(
        Reading(pixels, grid, tiles, doubtful, bool(cut.any())),
        numbers=int(((signs >= 1) & (signs <= 8) & ~unsure).sum()),
        clashes=int(clashes.sum()),
        unsure=int(unsure.sum()),
        mines=int((chances[..., Sign.MINE] > _SURE).sum()),
    )
