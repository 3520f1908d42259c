"""The editor's row of tiles to choose from, with Undo at its end."""

from collections.abc import Callable

import numpy as np

from ....engine import Tile
from ....text import tr
from ...draw import CORNER, Canvas, Viewport
from ...geometry import FRect, Rect
from ...widgets import (
    Art,
    Box,
    Call,
    Callback,
    Column,
    Control,
    Piece,
    Role,
    Row,
    icon_widget,
    raised,
)
from ..boards.card import SPACE
from ..boards.speech import tile_name

_TILES = Tile.COVERED, Tile.FLAG, *range(9)
_SIDE = 72  # of a button in an ordinary window


def palette(
    ui: Viewport,
    area: FRect,
    brush: int | None,
    choose: Callable[[int], object],
    undo: Callback | None,
) -> Piece:
    """A button for each tile, of which the `brush` is lit, and Undo."""
    tiles = (
        Control(
            f"tile.{tile:d}",
            tile_name(tile),
            Call(choose, tile),
            Art(Call(_draw_tile, tile)),
            Call(raised, "accent" if tile == brush else "button", CORNER),
            role=Role.SWITCH,
            state=tile == brush,
        )
        for tile in _TILES
    )
    icon = icon_widget("undo", 30, "text" if undo else "quiet")
    buttons = *tiles, Control("undo", tr("Undo"), undo, icon, Call(raised, "button", CORNER))
    places = [Box(each, grow=1) for each in buttons]
    if ui.phone:
        rows = (Box(Row(*half, gap=3), grow=1) for half in (places[:6], places[6:]))
        return Piece(area.move_to(y=area.y + SPACE, h=area.h - SPACE), Column(*rows, gap=SPACE))
    width = len(buttons) * (_SIDE + SPACE) - SPACE
    return Piece(area.move_to(w=width, h=_SIDE, centerx=area.centerx), Row(*places, gap=SPACE))


def _draw_tile(tile: int, ui: Canvas, area: FRect) -> None:
    side = round((min(area.size) - 16) * ui.unit)
    place = Rect(0, 0, side, side).move_to(center=ui.pixels(area).center)
    ui.cells(np.full((1, 1), tile, np.int8), place.topleft, side)
    if not tile:  # or it would pass for an empty button
        ui.line_of_text("0", area, side // 2, ui.theme["quiet"], "Semibold", "centre")
