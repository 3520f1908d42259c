"""Each cell's sign, as the network and the other cells of the board tell it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import Mask
from .looks import squared_distances
from .network import Sign, chances_of, inputs_of
from .patches import GREY, SIDE, Floats

SURE = 0.85
_ALIKE = 0.1  # of their contrast, by which look-alikes differ on average
_UNLIKE = 0.25
_MOST_COMPARED = 1000


class Signs(NamedTuple):
    chances: Floats  # of each sign, along a last axis
    likeliest: NDArray[np.intp]  # never `Sign.OTHER`
    unsure: Mask


def read_signs(patches: Floats) -> Signs:
    chances = chances_of(patches)
    middles = inputs_of(patches.reshape(-1, SIDE, SIDE, 3))[:, 4:-4, 4:-4]
    middles = middles.reshape(*chances.shape[:2], -1) / np.float32(np.sqrt(middles[0].size))
    _follow_look_alikes(middles, chances)
    # Games write odds on covered cells, in two digits or in small ones.
    if (chances[..., Sign.OTHER] > SURE).sum() > 3:
        chances[_are_small_digits(patches, chances)] = np.eye(len(Sign) + 9)[Sign.OTHER]
    likeliest = chances[..., : Sign.OTHER].argmax(-1)
    likeliest[chances[..., Sign.OTHER] > SURE] = Sign.MARK
    unsure = (
        _are_unsure(chances) | _are_smudged(patches, likeliest) | _are_loners(middles, likeliest)
    )
    return Signs(chances, likeliest, unsure)


def _are_unsure(chances: Floats) -> Mask:
    """A flag, a mark and nothing at all count as one answer, as the solver gets the same cell."""
    harmless = chances[..., Sign.PLAIN : Sign.MINE].sum(-1)
    unsure: Mask = np.maximum(chances[..., :9].max(-1), harmless) < SURE
    return unsure


def _follow_look_alikes(middles: Floats, chances: Floats) -> None:
    """Give each unsure cell the chances of a sure one that looks the same, if there is one."""
    unsure = _are_unsure(chances)
    if unsure.any() and not unsure.all():
        squares = squared_distances(middles[unsure], middles[~unsure][:_MOST_COMPARED])
        has_twin = squares.min(1, keepdims=True) < _ALIKE**2
        chances[unsure] = np.where(has_twin, chances[~unsure][squares.argmin(1)], chances[unsure])


def _are_small_digits(patches: Floats, chances: Floats) -> Mask:
    """The digits that are much shorter than the board's tall ones."""
    digits = np.isin(chances.argmax(-1), [*range(9), Sign.MINE])  # a tiny 0 is like a mine
    steps = np.abs(np.diff(patches[:, :, 2:-2, 5:-5] @ GREY, axis=2)).max(-1)
    inked = steps > 0.3 * steps.max(-1, keepdims=True)
    heights = inked.shape[-1] - inked.argmax(-1) - inked[..., ::-1].argmax(-1)
    usual = np.quantile(heights[digits], 0.75) if digits.any() else 0
    small: Mask = digits & (heights < min(0.7 * usual, SIDE / 2))
    return small


def _are_smudged(patches: Floats, signs: NDArray[np.intp]) -> Mask:
    """The plain cells that have as much ink as a digit, such as a pointer that may hide one."""
    plain, digits = signs == Sign.PLAIN, signs <= 8
    if not plain.any() or not digits.any():
        return np.zeros(plain.shape, bool)
    ink = (patches[:, :, 6:-6, 6:-6] @ GREY).std((2, 3))
    smudged: Mask = plain & (ink > max(0.6 * np.median(ink[digits]), 3 * np.median(ink[plain])))
    return smudged


def _are_loners(middles: Floats, signs: NDArray[np.intp]) -> Mask:
    """The digits and flags that look like none of the several others with the same sign."""
    loners = np.zeros(signs.shape, bool)
    for sign in (*range(9), Sign.FLAG):
        if len(group := middles[signs == sign]) > 3:
            squares = squared_distances(group, group[:_MOST_COMPARED])
            np.fill_diagonal(squares[:_MOST_COMPARED], np.inf)
            nearest = np.sqrt(squares.min(1))
            loners[signs == sign] = nearest > max(_UNLIKE, 3 * np.median(nearest))
    return loners
