"""Finding where the lines between cells run, and the rectangle of cells that they border."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..background import report_progress
from .patches import Floats, shrink
from .pitches import SMALLEST, Size, likely_cell_sizes, local_cell_sizes, slopes_of
from .reading import Grid, Pixels

Worth = NDArray[np.float64]

MOST_GRIDS = 12
_MOST_PIXELS = 4_000_000  # a larger picture is searched at a smaller scale
_FAINTEST = 3  # levels of grey across a border
# What a cell adds to a rectangle, by how many upright and how many level borders it has. Where
# cells have no borders, only corners show: those of the board, and those of its open areas.
_BORDERS = np.array([[-0.7, -0.7, -0.7], [-0.7, -0.6, -0.1], [-0.7, -0.1, 1]])
_CORNERS = np.array([[-0.05, -0.05, -0.05], [-0.05, 1, 1], [-0.05, 1, 1]])
_SEED = 5  # cells a side of the block that a search starts from


def likely_grids(pixels: Pixels) -> Iterator[Grid]:
    """Rectangles of cells that may be the board or most of it, the likeliest first."""
    scale = math.ceil(math.sqrt(pixels.shape[0] * pixels.shape[1] / _MOST_PIXELS))
    if min(pixels.shape[:2]) <= 3 * SMALLEST * scale:
        return
    small = shrink(pixels, scale)
    grey = ((small[..., 1] * np.uint16(2) + small[..., 0] + small[..., 2]) // 4).astype(np.uint8)
    for worth, (width, height) in _searches(grey):
        report_progress(0)
        factor = max(1, int(min(width, height) / 14))
        if grid := _find_grid(shrink(grey, factor), width / factor, height / factor, worth):
            left, top, right, bottom = (edge * scale * factor for edge in grid[:4])
            yield Grid(left, top, right, bottom, grid.rows, grid.cols)


def _searches(grey: Pixels) -> Iterator[tuple[Worth, Size]]:
    sizes = likely_cell_sizes(grey, 5)
    yield from product([_BORDERS], sizes)
    yield from product([_CORNERS], sizes[:3])
    yield from product([_BORDERS], local_cell_sizes(grey, 4))


def _find_grid(grey: Pixels, width: float, height: float, worth: Worth) -> Grid | None:
    """The largest grid that grows from one of the places where edges repeat most evenly."""
    upright, level = _long_edges(grey, height), _long_edges(grey.T, width).T
    evenness = _evenness(upright, width, height) * _evenness(level.T, height, width).T
    grids = []
    for _ in range(3):
        row, col = (int(n) for n in np.unravel_index(evenness.argmax(), evenness.shape))
        evenness[max(0, row - _SEED) : row + _SEED, max(0, col - _SEED) : col + _SEED] = 0
        seed = Grid(0, 0, width, height, 1, 1).part(row, col, row + _SEED, col + _SEED)
        grids.append(_grow(seed, upright, level, worth))
    return max(filter(None, grids), key=lambda grid: grid.rows * grid.cols, default=None)


def _grow(grid: Grid, upright: Floats, level: Floats, worth: Worth) -> Grid | None:
    """Fit lines to the edges within a grid, find all the cells that they border, and repeat."""
    width, height = grid.cell_width, grid.cell_height
    for play in (0, 0.02, 0.01):
        rows = slice(max(0, round(grid.top)), round(grid.bottom))
        cols = slice(max(0, round(grid.left)), round(grid.right))
        left, width = _fit_lines(upright[rows].sum(0), grid.left, grid.right, width, play)
        top, height = _fit_lines(level[:, cols].sum(1), grid.top, grid.bottom, height, play)
        xs, ys = _lines(left, width, level.shape[1]), _lines(top, height, len(level))
        if min(len(xs), len(ys)) < 4:
            return None
        borders = _count_borders(upright, xs, ys), _count_borders(level.T, ys, xs).T
        whole = Grid(xs[0], ys[0], xs[-1], ys[-1], len(ys) - 1, len(xs) - 1)
        grid = whole.part(*_best_rectangle(worth[borders]))
        if min(grid.rows, grid.cols) < 3:
            return None
    return grid


def _long_edges(grey: Pixels, cell_height: float) -> Floats:
    """The strength of upright edges that run straight for most of a cell, as few digits do."""
    length = max(4, round(0.6 * cell_height))
    least = most = slopes_of(grey)
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        least, most = np.minimum(least[step:], least[:-step]), np.maximum(most[step:], most[:-step])
        covered += step
    edges = np.zeros(grey.shape, np.float32)
    edges[length // 2 :][: len(least)] = np.clip(np.maximum(least, -most), 0, 12)
    return edges


def _evenness(edges: Floats, width: float, height: float) -> Floats:
    """For each block of cells, how well its upright edges keep in step with this width."""
    ys, xs = (
        np.arange(0, n - 1, step) for n, step in zip(edges.shape, (height, width), strict=True)
    )
    wave = np.exp(2j * np.pi * np.arange(edges.shape[1]) / width)
    cells = np.add.reduceat(np.add.reduceat(edges, ys.astype(int)) * wave, xs.astype(int), 1)
    blocks = sliding_window_view(np.pad(cells, (0, _SEED - 1)), (_SEED, _SEED))
    evenness: Floats = np.abs(blocks.sum((2, 3)))
    return evenness


def _fit_lines(
    profile: Floats, start: float, end: float, pitch: float, play: float
) -> tuple[float, float]:
    """The place of one line and the pitch, within `play` of the given one, that fit edges best.

    The outermost lines are left out, since a frame beside them would pull the fit outwards.
    """
    at = np.arange(max(0, round(start + pitch / 2)), min(len(profile), round(end - pitch / 2)))
    pitches = pitch * np.linspace(1 - play, 1 + play, 81 if play else 1)
    waves = np.exp(2j * np.pi * (at + 0.5) / pitches[:, None])
    strengths = profile[at] - profile[at].sum() / max(1, len(at))
    first, second, third = ((waves**n * strengths).sum(1) for n in (1, 2, 3))
    best = (np.abs(first) ** 2 + np.abs(second) ** 2 + np.abs(third) ** 2).argmax()
    return float(np.angle(first[best]) / (2 * np.pi) * pitches[best]), float(pitches[best])


def _lines(one: float, pitch: float, size: int) -> list[float]:
    """All the lines in step with one, around the cells that are nearly whole in the picture."""
    spare = 0.22 * pitch
    first = (one + spare) % pitch - spare
    return [first + n * pitch for n in range(int((size + spare - first) / pitch) + 1)]


def _count_borders(edges: Floats, xs: list[float], ys: list[float]) -> NDArray[np.int64]:
    """How many of each cell's left and right sides lie on a long edge."""
    reach = 0.17 * (xs[1] - xs[0])
    rows = _strongest_near(edges, np.convolve(ys, [0.5, 0.5], "valid"), 0.1 * (ys[1] - ys[0]))
    lines = _strongest_near(rows.T, np.array(xs), reach).T >= _FAINTEST
    return lines[:, 1:].astype(np.int64) + lines[:, :-1]


def _strongest_near(edges: Floats, places: NDArray[np.floating], reach: float) -> Floats:
    near = (places[:, None] + np.linspace(-reach, reach, 2 * math.ceil(reach) + 1)).astype(int)
    strongest: Floats = edges[np.clip(near, 0, len(edges) - 1)].max(1)
    return strongest


def _best_rectangle(scores: NDArray[np.float64]) -> tuple[int, int, int, int]:
    """The top, left, bottom and right of the rectangle with the highest sum."""
    sums = np.pad(scores.cumsum(0).cumsum(1), (1, 0))
    best, rectangle = 0.0, (0, 0, 0, 0)
    for top in range(len(scores)):
        strips = sums[top:] - sums[top]
        gains = strips - np.minimum.accumulate(strips, 1)
        rows, right = (int(n) for n in np.unravel_index(gains.argmax(), gains.shape))
        if gains[rows, right] > best:
            best = gains[rows, right]
            rectangle = top, int(strips[rows, :right].argmin()), top + rows, right
    return rectangle
