"""Draws clicks on the cells: the wasted ones, and a shorter way beside the one that was taken."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ...engine import Cell
from ..draw import BLACK, WHITE, Canvas, Colour, Viewport
from ..geometry import FRect, Rect
from ..widgets import Piece
from .view import BoardView

# These lie on tiles of any shade, so they are no theme's colours. White stands out on both.
WASTED, BETTER = Colour.parse("#c8101e"), Colour.parse("#1348c4")


def wasted_clicks(ui: Viewport, view: BoardView, cells: Iterable[Cell]) -> Piece:
    """A cross in the corner of each cell in view on which a click was wasted."""
    camera, counts = view.camera, Counter(cells).items()
    seen = tuple((camera.rect(cell), count) for cell, count in counts if camera.shows(cell))
    return view.over(ui, _draw_wasted, seen)


def two_ways(ui: Viewport, view: BoardView, better: Iterable[Cell], taken: Iterable[Cell]) -> Piece:
    """A number on each click of the `better` way, and a cross on each that it leaves out."""
    rect = view.camera.rect
    return view.over(ui, _draw_ways, tuple(map(rect, better)), tuple(map(rect, taken)))


def _draw_wasted(ui: Canvas, cells: Sequence[tuple[Rect, int]]) -> None:
    for cell, count in cells:
        badge = _badge(ui, cell, "topright")
        if count > 1:
            _draw_chip(ui, badge.move_to(w=1.7 * badge.w, right=badge.right), WASTED, f"×{count}")
        else:
            _draw_chip(ui, badge, WASTED)


def _draw_ways(ui: Canvas, better: Sequence[Rect], taken: Sequence[Rect]) -> None:
    _draw_wasted(ui, [(cell, 1) for cell in taken if cell not in better])
    for number, cell in enumerate(better, 1):
        _draw_chip(ui, _badge(ui, cell, "bottomleft"), BETTER, str(number))


def _badge(ui: Canvas, cell: Rect, corner: str) -> FRect:
    """The place of a round badge in a corner of a cell, which leaves its number to be read."""
    place = ui.units(cell)
    side = min(max(0.48 * place.w, 13 / ui.unit), 38)
    return FRect(0, 0, side, side).move_to(**{corner: getattr(place.inflate(2, 2), corner)})


def _draw_chip(ui: Canvas, area: FRect, fill: Colour, text: str = "") -> None:
    """Draw a badge with this text, or else a cross. Its two rims show on dark and on light."""
    sign = WHITE
    if not ui.theme.colour:  # a mid grey would be lost among the numbers
        fill, sign = ui.theme["text"], ui.theme["popup"]
    ui.pill(area.inflate(2, 2), BLACK)
    ui.pill(area, fill, WHITE if ui.theme.colour else fill, area.h / 16)
    if text:
        ui.line_of_text(text, area, round(0.78 * area.h * ui.unit), sign, "Bold", "centre")
    else:
        ui.icon("close", area.center, 0.62 * area.h, sign)
