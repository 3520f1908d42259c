"""A small map of the whole board, with a frame around the part in view. Dragging on it pans."""

from math import ceil

import numpy as np

from ...text import tr
from ..draw import Canvas, Map, Viewport
from ..geometry import FRect, Rect, Vector2
from ..widgets import Art, Call, Control, Piece, Role
from .camera import Camera
from .view import Snapshot, TileSource

HIT_MARGIN = 12  # the map takes clicks in an area this many pixels larger than it looks


def minimap(
    ui: Viewport, camera: Camera, source: TileSource, room: FRect, reach: FRect | None = None
) -> list[Piece]:
    """Return the pieces of a map of the board that fits `room`: the map, and the frame on it.

    A drag may begin anywhere in `reach`, or else on the map and just around it.
    """
    rows, cols = camera.shape
    scale = min(room.w / cols, room.h / rows) * ui.unit
    place = Rect(0, 0, max(cols * scale, 8), max(rows * scale, 8))
    place.center = ui.pixels(room).center
    reach = reach or ui.units(place.inflate(HIT_MARGIN, HIT_MARGIN))
    step = ceil(1 / scale)
    control = Control(
        "minimap",
        tr("Map of the board"),
        None,
        Art(Call(_draw_map, place, Snapshot(camera.block_as_seen(source(np.s_[::step, ::step]))))),
        role=Role.MAP,
        drag=Call(_pan, camera, place, ui.pixels(reach)),
        focusable=False,
    )

    across, down = place.w / camera.board.w, place.h / camera.board.h
    x, y, width, height = camera.visible.move(-camera.board.x, -camera.board.y)
    seen = Rect(place.x + x * across, place.y + y * down, width * across, height * down)
    return [
        Piece(reach, control),
        Piece(ui.units(seen.inflate(4, 4)), Art(_draw_frame)),
    ]


def _pan(camera: Camera, place: Rect, reach: Rect, share: Vector2) -> None:
    """Centre the camera on the point of the map that is dragged, given as a `share` of `reach`."""
    x, y = Vector2(share.x * reach.w, share.y * reach.h) + reach.topleft - place.topleft
    rows, cols = camera.shape
    camera.centre_on(camera.point_as_seen(Vector2(x / place.w * cols, y / place.h * rows)))


def _draw_map(place: Rect, tiles: Snapshot[np.int8], ui: Canvas, area: FRect) -> None:
    """Draw the tiles at a pixel each, scaled to `place`, on a panel."""
    ui.panel(ui.units(place).inflate(14, 14), "popup", 10)
    ui.picture(
        Map(place.size, ui.theme, tiles.array.shape[1], tiles.array.tobytes()), place.topleft
    )


def _draw_frame(ui: Canvas, area: FRect) -> None:
    """Draw the frame around the part of the map that is in view."""
    ui.box(area, line="clue", radius=0, stroke=max(2, 2 / ui.unit))
