"""The compact window: a menu bar, the counters, the face and the board. Its sizes are pixels."""

from typing import NamedTuple

from ....engine import Level
from ....model import COMPACT_CELLS
from ...draw import Canvas
from ...geometry import FRect, Rect

_LEAST_WIDTH = 128  # of the counters and the face
_FIGURES, _FIGURE = 164, 20  # the width of their panel, and the height of each


class CompactSizes(NamedTuple):
    """The size of the compact window and of its cells, and the place of each of its parts."""

    size: tuple[int, int]
    cell: int
    menus: Rect
    counters: Rect
    board: Rect
    figures: Rect


def compact_sizes(
    level: Level, wanted: int, figures: int, room: tuple[int, int], density: float
) -> CompactSizes | None:
    """The window with the largest cells up to `wanted` that fits the room; None if none does."""
    cells = range(wanted, COMPACT_CELLS[0] - 1, -1)
    each = (_sizes(level, cell, figures, density) for cell in cells)
    return next((one for one in each if Rect((0, 0), room).contains(Rect((0, 0), one.size))), None)


def _sizes(level: Level, cell: int, figures: int, density: float) -> CompactSizes:
    """The window for cells of this size, with a panel for so many figures."""

    def px(length: float) -> int:
        """A length in this screen's pixels."""
        return round(length * density)

    rim, side = px(10 if cell < 40 else 16), px(cell)
    width = max(level.cols * side, px(_LEAST_WIDTH))
    menus = Rect(px(2), px(2), width + 2 * rim - px(4), px(22 if cell < 40 else 28))
    height = min(px(max(1.6 * cell, 28)), width / 4.6, px(68))
    counters = Rect(rim - px(6), menus.bottom + px(2), width + 2 * px(6), height)
    board = Rect(0, counters.bottom + rim + px(2), level.cols * side, level.rows * side)
    board.centerx = counters.centerx
    panel = Rect(width + 2 * rim, counters.top, px(_FIGURES), px(figures * _FIGURE + 12))
    size = width + 2 * rim, board.bottom + rim
    if figures:
        size = panel.right + px(4), max(size[1], panel.bottom + px(4))
    return CompactSizes(size, cell, menus, counters, board, panel)


def draw_background(ui: Canvas, area: FRect) -> None:
    ui.fill(ui.clip, "popup")
