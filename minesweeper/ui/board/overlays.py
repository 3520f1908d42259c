"""Draws over the cells: the cursor, the odds, a wrong answer's cross, and where more lies."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...engine import Tile, Tiles
from ...text import percent_figure, rounded_percent
from ..draw import Canvas, Collage, Fonts, Image, Theme
from ..geometry import FRect, Rect, Vector2

USUAL_RISK = 0.2  # odds under this are tinted as safe, and odds over it as dangerous

_SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}


def draw_cursor(ui: Canvas, cell: Rect) -> None:
    """Draw the keyboard's cursor, which is a ring around the pixels of `cell`."""
    place = ui.units(cell)
    ui.box(place.inflate(6, 6), line="popup", radius=place.w / 6 + 3, stroke=7)
    ui.box(place.inflate(2, 2), line="text", radius=place.w / 6 + 1, stroke=3)


def draw_cross(ui: Canvas, cell: Rect) -> None:
    """Mark a cell as a wrong answer, in a corner, so that what is drawn on it stays in view."""
    place, ink = ui.units(cell), ui.theme["danger" if ui.theme.colour else "text"]
    radius = max(0.19 * place.w, 8)
    centre = place.right - radius, place.top + radius
    ui.box(place, line=ink, radius=place.w / 7, stroke=max(place.w / 20, 2))
    ui.disc(centre, radius, ink, "popup")
    ui.icon("close", centre, 1.3 * radius, "popup")


def draw_doubt(ui: Canvas, cell: Rect) -> None:
    """Mark a cell that may have been misread, with a box and a question mark in its corner."""
    place = ui.units(cell)
    stroke = min(max(place.w / 16, 3), place.w / 8)
    ui.box(place.inflate(4, 4), line="popup", radius=place.w / 7 + 2, stroke=stroke + 3)
    ui.box(place.inflate(2, 2), line="accent", radius=place.w / 7, stroke=stroke + 1)
    if place.w >= 26:  # or the question mark would hide the cell that is to be checked
        badge = FRect(0, 0, *[max(0.4 * place.w, 17)] * 2)
        badge.bottomright = place.x + 0.3 * place.w, place.y + 0.3 * place.h
        ui.disc(badge.center, badge.w / 2, "accent", "popup", 1)
        ui.line_of_text("?", badge, round(0.9 * badge.h * ui.unit), "on_accent", "Black", "centre")


def draw_cut_edges(ui: Canvas, visible: Rect, board: Rect) -> None:
    """Shade each edge of the `visible` part past which the board goes on, and point that way."""
    step = max(round(3 * ui.unit), 1)
    for side, (x, y) in _SIDES.items():
        if (edge := getattr(visible, side)) == getattr(board, side):
            continue
        for depth in range(step, 6 * step, step):
            ui.tint(visible.move_to(**{"w" if x else "h": depth, side: edge}), "board", 0.16)
        out = Vector2(x, y)
        tip = (visible.center + Vector2(x * visible.w, y * visible.h) / 2) / ui.unit - out * 4
        arrow = [tip - out * 9 + out.yx * 14, tip, tip - out * 9 - out.yx * 14]
        ui.line(arrow, "board", 8)
        ui.line(arrow, "clue", 4)


def draw_odds(ui: Canvas, first: Rect, odds: NDArray[np.float64], tiles: Tiles) -> None:
    """Draw the chance of a mine on each covered cell of a block, whose top left cell is at `first`.

    A flag on a certain mine is left as it is.
    """
    flags = tiles == Tile.FLAG.value
    wanted = ~np.isnan(odds) & ~(flags & (odds == 1)) & (tiles <= Tile.FLAG.value)
    places = np.argwhere(wanted)[:, ::-1] * first.w + first.topleft
    kinds = zip(odds[wanted].tolist(), flags[wanted].tolist(), strict=True)
    alike = defaultdict[tuple[float, bool], list[list[int]]](list)
    for kind, place in zip(kinds, places.tolist(), strict=True):
        alike[kind].append(place)
    corners = defaultdict[Image, list[list[int]]](list)
    least = ui.font_size(0)
    for (chance, flag), some in alike.items():
        corners[_odds_tile(ui.theme, ui.fonts, _rounded(chance), first.w, flag, least)] += some
    ui.scatter(corners, ui.clip)


def _rounded(chance: float) -> float:
    """Round a chance to the hundredth, so that few pictures serve, but never into 0 or 1."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return 0.009 if chance < 0.5 else 0.991
    return rounded_percent(chance) / 100


@lru_cache(256)
def _odds_tile(
    theme: Theme, fonts: Fonts, chance: float, size: int, flagged: bool, least: int
) -> Collage:
    """Return an image of a cell with its chance of a mine, tinted by how safe or risky that is.

    The figure has at `least` that font size, if the cell has room for it.
    """
    extreme = theme["safe" if chance < USUAL_RISK else "danger"]
    reach = 1 - chance / USUAL_RISK if chance < USUAL_RISK else min((chance - USUAL_RISK) * 3, 1)
    tint, certain = theme["plot"].mixed(extreme, reach), chance in (0, 1)
    mine = chance == 1  # solid, so that it differs from 0 in greys too
    fill, ink = (
        (tint, theme["popup"]) if mine else (theme["popup"].mixed(tint, 0.36), theme["text"])
    )
    ui, gap = Canvas((size, size), fonts, theme), size // 24
    inner = ui.units(ui.clip.inflate(-2 * gap, -2 * gap))
    ui.box(inner, fill, tint if certain else fill, size / 7 / ui.unit, (1 + gap // 2) / ui.unit)
    if flagged:
        side = (size // 3 + 1) / ui.unit
        ui.icon("flag", (2 * inner.x + side / 2,) * 2, side)
    if size >= 14:
        line = inner.move_to(centery=size * (0.58 if flagged else 0.48) / ui.unit)
        figure = percent_figure(chance)
        fitting = round(size * (0.64 if len(figure) < 3 and not flagged else 0.5))
        points = max(round(size * 0.42), min(least, fitting), 10)
        ui.line_of_text(figure, line, points, ink, "Semibold", "centre")
    return Collage(ui.size, tuple(ui.stamps))
