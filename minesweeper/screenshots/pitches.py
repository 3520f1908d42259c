"""Guessing the size of a cell from the distances at which straight edges repeat."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..background import report_progress
from .patches import Floats
from .reading import Pixels

Slopes = NDArray[np.int16]
Size = tuple[float, float]  # a cell's width and height

SMALLEST, LARGEST = 6, 300  # cells, in pixels
_MOST_STRETCH = 1.35  # a cell's long side over its short one
_WINDOW = 400  # pixels a side
_BAND = 5  # pixels that an edge must run straight for
_STEP = 1.002  # from one pitch that is tried to the next


def likely_cell_sizes(grey: Pixels, count: int) -> list[Size]:
    """Up to `count` sizes that the cells may have, the likeliest first."""
    return [size for _, size in sorted(_scored_sizes(grey), reverse=True)[:count]]


def local_cell_sizes(grey: Pixels, count: int) -> list[Size]:
    """Likely sizes in parts of the picture, for a small board among text and tables."""
    tops, lefts = (range(0, side - _WINDOW // 2, _WINDOW // 2) for side in grey.shape)
    windows = (grey[y : y + _WINDOW, x : x + _WINDOW] for y, x in product(tops, lefts))
    bests = (max(scored) for window in windows if (scored := _scored_sizes(window)))
    sizes: list[Size] = []
    for _, size in sorted(bests, reverse=True):
        if not any(np.allclose(size, other, rtol=0.03) for other in sizes):
            sizes.append(size)
    return sizes[:count]


def _scored_sizes(grey: Pixels) -> list[tuple[float, Size]]:
    report_progress(0)
    return [
        (across * down * min(width / height, height / width) ** 4, (width, height))
        for (across, width), (down, height) in product(_pitches(grey), _pitches(grey.T))
        if 1 / _MOST_STRETCH < width / height < _MOST_STRETCH
    ]


def slopes_of(grey: Pixels) -> Slopes:
    """How much brighter each pixel's right neighbour is than its left one."""
    slopes = np.zeros(grey.shape, np.int16)
    np.subtract(grey[:, 2:], grey[:, :-2], out=slopes[:, 1:-1], dtype=np.int16)
    return slopes


def _pitches(grey: Pixels) -> list[tuple[float, float]]:
    """The strongest distances between upright edges, each as (strength, pixels).

    Edges 16 pixels apart match themselves when moved by 16, 32 or 48, and not by 8, 24 or 40. A
    pitch scores the first kind less the second, so here 32 scores nothing, and 8 half as much.
    """
    match = _autocorrelation(grey)
    largest = min(LARGEST, grey.shape[1] / 3)
    pitches = np.exp(np.arange(np.log(SMALLEST), np.log(largest), np.log(_STEP)))
    scores = np.zeros(len(pitches))
    for multiple in range(1, 6):
        at, before, after = (
            np.interp((multiple + shift) * pitches, np.arange(len(match)), match)
            for shift in (0, -0.5, 0.5)
        )
        scores += at - np.maximum(before, after)
    found: list[tuple[float, float]] = []
    while len(found) < 6 and scores.max(initial=0) > 0:
        best = scores.argmax()
        found.append((float(scores[best]), float(pitches[best])))
        scores[np.abs(pitches / pitches[best] - 1) < 0.06] = 0
    return found


def _autocorrelation(grey: Pixels) -> Floats:
    """How well the upright edges match themselves, for each distance that they are moved by."""
    height, width = grey.shape
    bands = slopes_of(grey)[: height // _BAND * _BAND].reshape(-1, _BAND, width)
    edges = np.maximum(bands.min(1), -bands.max(1))
    strengths = np.sqrt(np.clip(edges - 1, 0, 25), dtype=np.float32)
    size = 1 << (2 * width).bit_length()
    power = (np.abs(np.fft.rfft(strengths, size)) ** 2).sum(0)
    return np.fft.irfft(power)[:width].astype(np.float32)
