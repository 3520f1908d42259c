"""Small pictures of positions."""

import numpy as np

from ....engine import Tile
from ....learn.puzzles import Puzzle
from ...draw import Canvas
from ...geometry import FRect, Rect
from ...widgets import Art, Call, Widget


def thumbnail(puzzle: Puzzle, width: float, height: float) -> Widget:
    """Return a widget that shows a puzzle's position, as large as fits."""
    return Art(Call(_draw_position, puzzle.picture), width, height)


def _draw_position(picture: str, ui: Canvas, area: FRect) -> None:
    """Draw a small board, which `picture` gives as text, in the middle of `area`."""
    board, opened, flags, _ = Puzzle.of(picture)
    looks = np.where(opened, board.counts, Tile.COVERED.value).astype(np.int8)
    for cell in flags:
        looks[cell] = Tile.FLAG
    rows, cols = looks.shape
    size = max(int(min((area.w - 12) / cols, (area.h - 12) / rows, 52) * ui.unit), 2)
    place = Rect(0, 0, size * cols, size * rows).move_to(center=ui.pixels(area).center)
    ui.frame(place, 6, "board")
    ui.cells(looks, place.topleft, size)
