"""Reading the cells of one grid, and judging how far to trust the result."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..background import report_progress
from ..engine import EXPERT, Mask, Tile, Tiles, cells_in, neighbour_counts, spread
from .clashes import clashing_numbers
from .extent import Side, cut_sides, flush_sides, is_standard
from .looks import distances, looks_of
from .network import Sign
from .patches import Floats, cut_patches
from .plain import find_zeros
from .reading import Grid, Pixels, Reading
from .signs import SURE, read_signs

_MOST_MENDED = 12  # cells
_STRANGE = 15  # levels of grey from any other look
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
    """What follows from one choice of signs and of cells that lie along a cut."""

    signs: NDArray[np.intp]
    cut: Mask
    tiles: Tiles
    odd: Mask  # cells that look unlike what they were found to be
    clashes: Mask

    @property
    def trouble(self) -> int:
        return int(self.odd.sum() + 3 * self.clashes.sum())


def read_cells(pixels: Pixels, grid: Grid) -> Attempt:
    patches = cut_patches(pixels, grid)
    (chances, likeliest, unsure), looks = read_signs(patches), looks_of(patches)
    cut = np.zeros_like(unsure)
    for side in cut_sides(pixels, grid, patches):
        cut |= side.edge(cut.shape)
    board = _board_of(likeliest, cut, looks, unsure)

    # A suspect takes another of its likely signs if the rest of the board then fits better.
    suspects = unsure | board.odd & (likeliest != Sign.PLAIN)
    for cell in cells_in(suspects) if suspects.sum() <= _MOST_MENDED else []:
        for sign in (*np.argsort(-chances[cell][: Sign.PLAIN])[:3], Sign.PLAIN, Sign.MARK):
            if board.trouble:
                signs = board.signs.copy()
                signs[cell] = sign
                other = _board_of(signs, cut, looks, unsure)
                board = other if other.trouble < board.trouble else board

    # So too a side at the picture's edge is cut if its numbers need cells beyond it.
    for side in Side:
        if board.trouble and side.margin(pixels, grid) < 1:
            other = _board_of(board.signs, board.cut | side.edge(cut.shape), looks, unsure)
            if other.trouble < board.trouble - board.odd[other.cut].sum():
                board = other

    doubtful = suspects | board.cut | board.odd | spread(board.clashes) | _excess_flags(board.tiles)
    if min(grid.rows, grid.cols) < 2:  # which has no inside to compare its edges with
        doubtful[:] = True
    elif not is_standard(grid):
        doubtful |= _unlikely_edges(board.signs, looks)
    elif board.tiles.size < EXPERT.cells:  # it may be a part of a larger board, cut along its lines
        for side in flush_sides(pixels, grid, patches):
            doubtful |= side.edge(cut.shape) & (board.tiles <= 8)
    return Attempt(
        Reading(pixels, grid, board.tiles, frozenset(cells_in(doubtful)), bool(board.cut.any())),
        numbers=int(((likeliest >= 1) & (likeliest <= 8) & ~unsure).sum()),
        clashes=int(board.clashes.sum()),
        unsure=int(unsure.sum()),
        odd=int((board.odd & ~unsure).sum()),
        mines=int((chances[..., Sign.MINE] > SURE).sum()),
    )


def _board_of(signs: NDArray[np.intp], cut: Mask, looks: Floats, unsure: Mask) -> _Board:
    report_progress(0)
    tiles, plain = _TILES[signs], signs == Sign.PLAIN
    zeros, odd = find_zeros(tiles, plain, looks, unsure | cut & (signs <= 8))
    tiles[zeros] = 0
    unopened = (tiles > 8) & ~plain & spread(tiles == 0)
    return _Board(signs, cut, tiles, odd | unopened, clashing_numbers(tiles, cut))


def _excess_flags(tiles: Tiles) -> Mask:
    """The flags beside numbers that have too many, if that is too common to be a player's slip."""
    flags: Mask = tiles == Tile.FLAG
    overfull = neighbour_counts(flags) > tiles
    return flags & spread(overfull) if overfull.sum() > 3 else np.zeros_like(flags)


def _unlikely_edges(signs: NDArray[np.intp], looks: Floats) -> Mask:
    """The outer cells, on each side where the board may really end elsewhere.

    That is where a row has no number and looks like nothing inside. It is every side if there are
    marks, as those may be a hint's, for which a game shows only a part of its board.
    """
    edges = np.zeros(signs.shape, bool)
    for side in Side:
        edge = side.edge(signs.shape)
        is_strange = np.median(distances(looks[edge], looks[~edge])) > _STRANGE
        if (is_strange and (signs[edge] > 8).all()) or (signs == Sign.MARK).any():
            edges |= edge
    return edges
