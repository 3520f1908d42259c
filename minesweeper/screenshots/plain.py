"""Telling zeros from covered cells, when neither has anything drawn on it.

A game opens all the neighbours of a zero, so plain cells that touch are all zeros or all covered:

    a 1 b b      The 2 needs both cells below it, so region b is covered. No number needs
    a 1 2 b      region a, and it looks more like the numbers than like b, so it is open.
    a 1 b b
"""

from collections.abc import Iterator

import numpy as np

from ..engine import Mask, Tile, Tiles, neighbour_counts, spread
from .looks import distances
from .patches import Floats

_NOISE = 1.5  # levels of grey by which two cells of one kind may differ


def find_zeros(tiles: Tiles, plain: Mask, looks: Floats, cut: Mask) -> tuple[Mask, Mask]:
    """The plain cells that are zeros, and the cells whose looks do not bear the answer out.

    In `tiles` all plain cells are covered. A number in `cut` may have neighbours out of sight.
    """
    numbers = tiles <= 8
    needs = np.where(numbers & ~cut, tiles, 0)
    room = neighbour_counts(~numbers)
    regions = list(_regions(plain))
    beside_flag = spread(tiles == Tile.FLAG)
    covered = np.zeros_like(plain)
    for region in regions:
        is_needed = (needs > room - neighbour_counts(region))[spread(region)].any()
        if is_needed or (region & beside_flag).any():
            covered |= region
    if not numbers.any():
        return np.zeros_like(plain), np.zeros_like(plain)

    to_covered = distances(looks, looks[covered | ~plain & ~numbers]) + _NOISE
    to_number = distances(looks, looks[numbers]) + _NOISE
    zeros = np.zeros_like(plain)
    undecided = [region for region in regions if not (region & covered).any()]
    for region in sorted(undecided, key=np.count_nonzero, reverse=True):
        to_open = np.minimum(to_number[region], distances(looks[region], looks[zeros]) + _NOISE)
        if np.median(to_covered[region] / to_open) > (1 if len(to_open) < 4 else 0.7):
            zeros |= region

    # Looks are checked against cells that are surely covered: proven mines, and flags.
    mines = ~numbers & (neighbour_counts((needs == room) & (needs > 0)) > 0) | (tiles == Tile.FLAG)
    to_mine = distances(looks, looks[mines if mines.any() else covered]) + _NOISE
    to_open = np.minimum(to_number, distances(looks, looks[zeros]) + _NOISE)
    odd = covered & (to_open < 0.6 * to_mine)
    for region in undecided:
        if (region & zeros).any():
            to_others = np.minimum(to_number, distances(looks, looks[zeros & ~region]) + _NOISE)
            is_clear = np.median((to_others / to_covered)[region]) < 0.6 or region.sum() > 5
            odd |= region & ((to_covered < 2.2 * _NOISE) | (not is_clear))
        elif np.median((to_covered / to_open)[region]) > 0.7:
            odd |= region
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
