"""What the solver draws on a cell. Each mark has its own shape, so that none rests on colour."""

from enum import Enum
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from . import shapes
from .canvas import Canvas, faded
from .theme import Ink, Theme

USUAL_RISK = 0.2


class Mark(Enum):
    CLUE = "clue", "", False
    SAFE = "safe", "check", False
    MINE = "danger", "close", False
    KNOWN_SAFE = "safe", "check", True
    KNOWN_MINE = "danger", "close", True
    GUESS = "clue", "ring", False

    def __init__(self, ink: Ink, icon: str, faint: bool) -> None:
        self.ink, self.icon, self.faint = ink, icon, faint


def draw_mark(ui: Canvas, cell: Rect, mark: Mark) -> None:
    place, colour = ui.units(cell), ui.theme[mark.ink]
    stroke = max(place.w / 15, 2.5)
    if mark is Mark.GUESS:
        ui.disc(place.center, place.w / 2 + 1, line="popup", stroke=stroke + 3)
        ui.disc(place.center, place.w / 2, line=colour, stroke=stroke)
    elif mark is Mark.CLUE:
        ui.box(place, faded(colour, 0.14), colour, place.w / 6, stroke)
    elif mark.faint:
        ui.disc(place.center, place.w * 0.3, faded(ui.theme["popup"], 0.75))
        ui.icon(mark.icon, place.center, place.w * 0.34, colour)
    else:
        ui.box(place, ui.theme["popup"].lerp(colour, 0.2), colour, place.w / 6, stroke)
        ui.icon(mark.icon, place.center, place.w * 0.58, colour)


@lru_cache(256)
def odds_tile(theme: Theme, label: str, size: int, flagged: bool) -> Surface:
    """A cell's chance of a mine: a percentage, tinted as it lies under or over the usual."""
    chance = int(label.strip("<>")) / 100
    extreme = theme["safe" if chance < USUAL_RISK else "danger"]
    reach = 1 - chance / USUAL_RISK if chance < USUAL_RISK else min((chance - USUAL_RISK) * 3, 1)
    tint, certain = theme["plot"].lerp(extreme, reach), label in ("0", "100")
    fill = theme["popup"].lerp(tint, 0.36)
    tile, gap = Surface((size, size), pygame.SRCALPHA), size // 24
    radius, inner = round(size / 7 * theme.roundness), (size - 2 * gap, size - 2 * gap)
    edge = tint if certain else fill
    tile.blit(shapes.rounded_box(inner, radius, tuple(fill), tuple(edge), 1 + gap // 2), (gap, gap))
    if flagged:
        tile.blit(shapes.icon("flag", size // 3 + 1, tuple(theme["text"])), (2 * gap, 2 * gap))
    if size >= 14:
        points = max(round(size * 0.42), 10)
        text = shapes.lettering(label, points, "Semibold", tuple(theme["text"]))
        middle = (size + points // 8) / 2, size * (0.6 if flagged else 0.49)
        tile.blit(text, text.get_rect(center=middle))
    return tile
