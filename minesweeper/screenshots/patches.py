"""Cutting a picture into patches: one small square of fixed size for each cell."""

import numpy as np
from numpy.typing import NDArray

from .reading import Grid, Pixels

Floats = NDArray[np.float32]

SIDE = 20  # of a patch, in pixels
GREY = np.array([0.3, 0.6, 0.1], np.float32)  # what red, green and blue add to brightness


def shrink(pixels: Pixels, factor: int) -> Pixels:
    """The picture with each square of `factor` pixels a side, up to 256, averaged into one."""
    if factor == 1:
        return pixels
    for _ in range(2):
        end = len(pixels) // factor * factor
        total = np.zeros_like(pixels[:end:factor], np.uint16)
        for start in range(factor):
            total += pixels[start:end:factor]
        total //= factor
        pixels = total.astype(np.uint8).swapaxes(0, 1)
    return pixels


def cut_patches(pixels: Pixels, grid: Grid) -> Floats:
    """The grid's cells, as rows × cols × SIDE × SIDE × 3. Past its edge, the picture repeats it."""
    height, width = pixels.shape[:2]
    left, right = np.clip([grid.left - 1, grid.right + 2], [0, 1], [width - 1, width]).astype(int)
    top, bottom = np.clip([grid.top - 1, grid.bottom + 2], [0, 1], [height - 1, height]).astype(int)
    crop = pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
    factor = max(1, min(int(min(grid.cell_width, grid.cell_height) / SIDE), 256, *crop.shape[:2]))
    board = shrink(crop, factor).astype(np.float32)
    for start, end, cells in (
        (grid.top - top, grid.bottom - top, grid.rows),
        (grid.left - left, grid.right - left, grid.cols),
    ):
        board = _resample(board, start / factor, end / factor, cells * SIDE).swapaxes(0, 1)
    return np.ascontiguousarray(board.reshape(grid.rows, SIDE, grid.cols, SIDE, 3).swapaxes(1, 2))


def backgrounds(patches: Floats) -> Floats:
    """Each patch's commonest colour, roughly: the median of a ring between its sign and its rim."""
    ring = np.zeros((SIDE, SIDE), bool)
    ring[3:-3, 3:-3] = True
    ring[4:-4, 5:-5] = False
    colours = np.sort(patches[..., ring, :].swapaxes(-1, -2))
    return colours[..., colours.shape[-1] // 2]


def _resample(values: Floats, start: float, end: float, count: int) -> Floats:
    """`count` even samples of the first axis, each the mean over its span or over one pixel."""
    step = (end - start) / count
    span = max(step, 1)
    starts = start + (np.arange(count) + 0.5) * step - span / 2
    result = np.zeros((count, *values.shape[1:]), np.float32)
    for offset in range(int(np.ceil(span)) + 1):
        at = np.floor(starts) + offset
        overlap = np.maximum(np.minimum(at + 1, starts + span) - np.maximum(at, starts), 0)
        weights = (overlap / span).astype(np.float32)[:, None, None]
        result += weights * values[np.clip(at.astype(int), 0, len(values) - 1)]
    return result
