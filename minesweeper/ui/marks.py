"""What the solver draws on a cell. Each mark has its own shape, so that none rests on colour."""

from enum import Enum, auto
from functools import lru_cache

import pygame
from pygame import Color, Rect, Surface

from . import shapes
from .canvas import Canvas, faded
from .theme import Ink, Theme

USUAL_RISK = 0.2
GOLD = Color("#ffc857")


class Mark(Enum):
    CLUE = auto()
    SAFE = auto()
    MINE = auto()
    WRONG_FLAG = auto()
    KNOWN_SAFE = auto()
    KNOWN_MINE = auto()
    GUESS = auto()


def draw_mark(ui: Canvas, cell: Rect, mark: Mark) -> None:
    place, theme = ui.units(cell), ui.theme
    side, stroke = place.w, max(place.w / 14, 3)
    ink: Ink = "danger" if mark in (Mark.MINE, Mark.KNOWN_MINE) else "safe"
    match mark:
        case Mark.GUESS:
            ui.disc(place.center, side / 2 + 1, line="popup", stroke=stroke + 3)
            ui.disc(place.center, side / 2, line="clue", stroke=stroke)
        case Mark.CLUE:
            # The glow multiplies or adds, since paint over the number would dim it.
            light = theme["board"].g > 128
            glow = theme.shade(GOLD).lerp(*(("white", 0.5) if light else ("black", 0.86)))
            blend = pygame.BLEND_RGB_MULT if light else pygame.BLEND_RGB_ADD
            ui.surface.fill(glow, ui.pixels(place.inflate(-stroke, -stroke)), blend)
            ui.box(place, line="clue", radius=side / 6, stroke=stroke * (1.3 if light else 1))
        case Mark.KNOWN_SAFE | Mark.KNOWN_MINE:
            ui.disc(place.center, side * 0.3, faded(theme["popup"], 0.75))
            ui.icon("check" if ink == "safe" else "flag", place.center, side * 0.34, ink)
        case Mark.WRONG_FLAG:  # the flag stays in view
            ui.box(place, line=ink, radius=side / 6, stroke=stroke)
            corner = place.move(side * 0.22, side * 0.22).center
            ui.disc(corner, side * 0.27, "popup", ink)
            ui.icon("check", corner, side * 0.32, ink)
        case _:
            ui.box(place, theme["popup"].lerp(theme[ink], 0.2), ink, side / 6, stroke)
            ui.icon("check" if ink == "safe" else "close", place.center, side * 0.58, ink)


@lru_cache(256)
def odds_tile(theme: Theme, label: str, size: int, flagged: bool) -> Surface:
    """A cell's chance of a mine: a percentage, tinted as it lies under or over the usual."""
    chance = int(label.strip("<>")) / 100
    extreme = theme["safe" if chance < USUAL_RISK else "danger"]
    reach = 1 - chance / USUAL_RISK if chance < USUAL_RISK else min((chance - USUAL_RISK) * 3, 1)
    tint, certain = theme["plot"].lerp(extreme, reach), label in ("0", "100")
    mine = label == "100"  # solid, so that it differs from 0 in greys too
    fill, ink = (tint, theme["popup"]) if mine else (theme["popup"].lerp(tint, 0.36), theme["text"])
    tile, gap = Surface((size, size), pygame.SRCALPHA), size // 24
    radius, inner = round(size / 7 * theme.roundness), (size - 2 * gap, size - 2 * gap)
    edge = tint if certain else fill
    tile.blit(shapes.rounded_box(inner, radius, tuple(fill), tuple(edge), 1 + gap // 2), (gap, gap))
    if flagged:
        tile.blit(shapes.icon("flag", size // 3 + 1, tuple(theme["text"])), (2 * gap, 2 * gap))
    if size >= 14:
        points = max(round(size * 0.42), 10)
        text = shapes.lettering(label, points, "Semibold", tuple(ink))
        middle = (size + points // 8) / 2, size * (0.6 if flagged else 0.49)
        tile.blit(text, text.get_rect(center=middle))
    return tile
