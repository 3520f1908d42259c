"""Telling zeros from covered cells, when neither has anything drawn on it.

A game opens all the neighbours of a zero, so plain cells that touch are all zeros or all covered:

    a 1 b b      The 2 touches one cell of region a, so it needs region b, which is covered.
    a 1 2 b      No number needs region a. It looks more like the numbers' cells than like
    a a 1 b      those of b, so it is open.
"""

from collections.abc import Iterator

import numpy as np

from ..engine import Mask, Tile, Tiles, neighbour_counts, spread
from .looks import distances
from .patches import Floats

_NOISE = 1.5  # levels of grey by which two cells of one kind may differ


def find_zeros(tiles: Tiles, plain: Mask, looks: Floats, unsure: Mask) -> tuple[Mask, Mask]:
    """The plain cells that are zeros, and the cells whose looks do not bear the answer out.

    In `tiles` all plain cells are covered. Nothing is concluded from a cell that is `unsure`.
    """

    def distance_to(cells: Mask) -> Floats:
        return distances(looks, looks[cells & ~unsure]) + np.float32(_NOISE)

    numbers, flags = tiles <= 8, (tiles == Tile.FLAG) & ~unsure
    zeros, covered = np.zeros_like(plain), ~plain & ~numbers
    if not numbers.any():
        return zeros, zeros
    needs, room = np.where(numbers & ~unsure, tiles, 0), neighbour_counts(~numbers)
    undecided = []
    for region in _regions(plain):
        around = spread(region)
        if (flags | (needs > room - neighbour_counts(region)))[around].any():
            covered |= region
        else:
            undecided.append(region)

    to_number = to_open = distance_to(numbers)
    if undecided and not (covered & plain | flags).any():
        # No cell is known to be covered, so the region least like the numbers has to show how.
        undecided.sort(key=lambda region: float(np.median(to_number[region])))
        if np.median(to_number[undecided[-1]]) > 4 * _NOISE:
            covered |= undecided.pop()
    to_covered = distance_to(covered)
    for region in sorted(undecided, key=np.count_nonzero, reverse=True):
        # A large region that no number needs is seldom covered.
        if np.median((to_covered / to_open)[region]) > (1 if region.sum() < 4 else 0.7):
            zeros |= region
            to_open = np.minimum(to_number, distance_to(zeros))

    # A misread sign can join zeros to a covered region, so those are held against proven mines.
    mines = flags | ~numbers & spread((needs == room) & (needs > 0))
    mines = mines & ~unsure if (mines & ~unsure).any() else covered
    usual = np.median(to_open[mines]) if mines.any() else 0
    odd = covered & (to_open < np.maximum(0.6 * distance_to(mines), max(0.3 * usual, 1.3 * _NOISE)))
    # Where looks decided, they must have been clear. A small opening cannot vouch for itself.
    for region in undecided:
        if not (region & zeros).any():
            odd |= region & (np.median((to_covered / to_open)[region]) > 0.7)
        elif region.sum() < 6:
            to_others = np.minimum(to_number, distance_to(zeros & ~region))
            odd |= region & (np.median((to_others / to_covered)[region]) > 0.6)
    # A digit on a cell that looks covered may be a flag, a pointer or a note.
    looks_covered = to_covered < 2.2 * _NOISE
    odd |= zeros & looks_covered
    for number in np.unique(tiles[numbers & looks_covered]):
        to_others = distance_to(zeros | numbers & (tiles != number))
        odd |= (tiles == number) & (to_covered < 0.4 * to_others)
    return zeros, odd


def _regions(cells: Mask) -> Iterator[Mask]:
    left = cells.copy()
    while left.any():
        region = np.zeros_like(left)
        region.flat[left.argmax()] = True
        while ((grown := spread(region) & left) != region).any():
            region = grown
        left &= ~region
        yield region
