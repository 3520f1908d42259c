"""Where a board ends: the rows that have no borders to show for it, and the sides that are cut."""

from enum import Enum

import numpy as np

from ..engine import RANKED_LEVELS, Mask
from .looks import distances, looks_of
from .network import Sign, chances_of
from .patches import GREY, SIDE, Floats, backgrounds, cut_patches
from .reading import Grid, Pixels

_SAME = 5  # levels of grey that two colours may differ by
_BEGINNING, _MIDDLE = slice(4, 7), slice(6, 14)  # of a patch, past any border
_NARROW, _THINNEST_FRAME = 0.2, 0.07  # margins around a grid, in cells
_MOST_ADDED = 60  # rows on one side


class Side(Enum):
    """A side of a grid. Its value is the left turns that bring it to the bottom."""

    BOTTOM, LEFT, TOP, RIGHT = range(4)

    def moved(self, grid: Grid, cells: int) -> Grid:
        """The grid with this side so many cells further out."""
        bottom, left, top, right = (cells * (side is self) for side in Side)
        return grid.part(-top, -left, grid.rows + bottom, grid.cols + right)

    def margin(self, pixels: Pixels, grid: Grid) -> float:
        """How many cells would fit between this side and the picture's edge."""
        height, width = pixels.shape[:2]
        gaps = height - grid.bottom, grid.left, grid.top, width - grid.right
        return gaps[self.value] / max(1, grid.cell_width if self.value % 2 else grid.cell_height)

    def edge(self, shape: tuple[int, ...]) -> Mask:
        """The cells along this side."""
        cells = np.zeros(shape, bool)
        np.rot90(cells, self.value)[-1] = True
        return cells


def whole_board(pixels: Pixels, grid: Grid) -> Grid:
    """The grid less the outer rows that are no cells, and with those that it lacked."""
    for side in (*Side, *Side):
        while min(grid.rows, grid.cols) > 3 and _is_clutter(pixels, grid, side):
            grid = side.moved(grid, -1)
    for _ in range(_MOST_ADDED):
        before, board = grid, cut_patches(pixels, grid).reshape(-1, SIDE, SIDE, 3)
        looks, colours = looks_of(board), backgrounds(board)
        for side in Side:
            has_room = side.margin(pixels, grid) > 0.78
            if has_room and _is_next_row(_rows_at(pixels, grid, side), side, looks, colours):
                grid = side.moved(grid, 1)
        if grid == before:
            break
    return grid


def cut_sides(pixels: Pixels, grid: Grid, patches: Floats) -> list[Side]:
    """The sides beyond which more cells seem to begin. `patches` are the grid's own.

    Little shows beyond a side on the picture's very edge. There the board counts as whole if it
    has a frame, or has a standard size and is cropped as closely on the opposite side.
    """
    if min(grid.rows, grid.cols) < 2:  # no line between two cells shows how the board would go on
        return []
    sides = []
    for side in Side:
        if side.margin(pixels, grid) < _NARROW:
            is_open = not is_standard(grid) or Side((side.value + 2) % 4).margin(pixels, grid) > 1
        else:
            is_open = _goes_on(_turned(_rows_at(pixels, grid, side), side), _BEGINNING)
        if is_open and _is_frameless(pixels, grid, side, patches):
            sides.append(side)
    return sides


def flush_sides(pixels: Pixels, grid: Grid, patches: Floats) -> list[Side]:
    """The sides on the picture's very edge that have no frame to show that the board ends there."""
    flush = (side for side in Side if side.margin(pixels, grid) < _THINNEST_FRAME)
    return [side for side in flush if _is_frameless(pixels, grid, side, patches)]


def _is_frameless(pixels: Pixels, grid: Grid, side: Side, patches: Floats) -> bool:
    """Whether what lies just beyond a side has the colours of the cells' own rims."""
    rows = _turned(_rows_at(pixels, grid, side), side)
    rims = _turned(patches, side)[:, :, np.r_[:6, -4:0], 4:-4].mean(3).reshape(-1, 3)
    return bool((distances(rows[1, 1:-1, 4, 4:-4].mean(1), rims) < 3 * _SAME).mean() > 0.6)


def is_standard(grid: Grid) -> bool:
    return any(sorted(level.shape) == sorted(grid[4:]) for level in RANKED_LEVELS)


def _rows_at(pixels: Pixels, grid: Grid, side: Side) -> Floats:
    """The patches of the last row on a side and of the row beyond, with one more at each end."""
    rows, cols = grid.rows, grid.cols
    lines = {
        Side.BOTTOM: (rows - 1, -1, rows + 1, cols + 1),
        Side.LEFT: (-1, -1, rows + 1, 1),
        Side.TOP: (-1, -1, 1, cols + 1),
        Side.RIGHT: (-1, cols - 1, rows + 1, cols + 1),
    }
    return np.rot90(cut_patches(pixels, grid.part(*lines[side])), side.value)


def _turned(rows: Floats, side: Side) -> Floats:
    """The rows with each patch turned too, so that they join up with the board above them."""
    return np.rot90(rows, side.value, (2, 3))


def _is_clutter(pixels: Pixels, grid: Grid, side: Side) -> bool:
    """Whether the last row on a side has no lines between its cells, and is unlike the middle."""
    rows = _rows_at(pixels, side.moved(grid, -1), side)
    if _has_lines(_turned(rows, side), _MIDDLE):
        return False
    down, across = grid.rows // 4, grid.cols // 4
    middle = grid.part(down, across, grid.rows - down, grid.cols - across)
    colours = backgrounds(cut_patches(pixels, middle)).reshape(-1, 3)
    is_strange = distances(backgrounds(rows[1, 1:-1]), colours) > 2 * _SAME
    return bool((is_strange | (chances_of(rows[1, 1:-1])[:, Sign.OTHER] > 0.5)).mean() > 0.7)


def _is_next_row(rows: Floats, side: Side, looks: Floats, colours: Floats) -> bool:
    """Whether the row beyond is more of the board, whose cells have these looks and colours."""
    row = rows[1, 1:-1]
    has_colour = distances(backgrounds(row), colours) < 2 * _SAME
    if has_colour.mean() < 0.25:
        return False
    chances = chances_of(row)
    has_look = distances(looks_of(row), looks) < 2 * _SAME
    has_sign = chances[:, [1, 2, 3, 4, 5, 6, Sign.FLAG]].max(1) > 0.9
    is_flat = np.ptp(row[:, 5:-5, 5:-5], (1, 2)).max(1) < 3 * _SAME
    is_flat |= chances[:, Sign.PLAIN] > 0.9
    if (has_sign & has_look).any():
        is_cell = has_sign | (has_look | is_flat) & (chances[:, Sign.OTHER] < 0.5)
        return bool(is_cell.mean() > 0.85)
    is_alike = has_look & (chances[:, Sign.OTHER] < 0.5) | has_colour & is_flat
    return bool(is_alike.mean() > 0.85) and _goes_on(_turned(rows, side), _MIDDLE)


def _goes_on(rows: Floats, depth: slice) -> bool:
    """Whether the board runs on, this deep into the lower of two turned rows.

    Where it has no lines, its outline must run on at both ends, and some cell must merge into the
    one below it.
    """
    down = np.concatenate([rows[0, 1:-1, -5:], rows[1, 1:-1, : depth.stop]], 1)
    merges = np.ptp(down[:, :, _MIDDLE].mean(2), 1).max(1) < _SAME
    has_outline = _joints(rows[1, :, depth])[[0, -1]].min() > 2 * _SAME
    return bool(has_outline and merges.any()) or _has_lines(rows, depth)


def _has_lines(rows: Floats, depth: slice) -> bool:
    """Whether the lines between cells run on, this deep into the lower of two turned rows."""
    usual = float(np.quantile(_joints(rows[0, 1:-1, _MIDDLE]), 0.25))
    noise = float(np.quantile(_line_strengths(rows[1, 1:-1, depth, _MIDDLE]), 0.3))
    if usual > _SAME / 2:  # digits are not to drown a line that is nearly as strong as these
        noise = min(noise, usual / 5)
    faintest = max(_SAME / 2, usual / 5, 2 * noise)
    return bool((_joints(rows[1, 1:-1, depth]) > faintest).mean() > 0.6)


def _joints(row: Floats) -> Floats:
    """The strength of the line between each patch of a row and the next."""
    return _line_strengths(np.concatenate([row[:-1, :, -4:], row[1:, :, :4]], 2))


def _line_strengths(pieces: Floats) -> Floats:
    """For each piece of a picture, the strongest edge that runs from its top to its bottom."""
    thirds = np.stack([part.mean(1) for part in np.array_split(pieces @ GREY, 3, 1)])
    slopes = thirds[..., 2:] - thirds[..., :-2]
    strengths: Floats = np.maximum(slopes.min(0), -slopes.max(0)).max(1)
    return strengths
