"""What a proof draws on a cell. Each mark has its own shape, so that none rests on colour."""

from enum import Enum

from pygame import Rect

from .canvas import Canvas, faded
from .theme import Ink


class Mark(Enum):
    CLUE = "clue", ""
    SAFE = "safe", "check"
    MINE = "danger", "close"

    def __init__(self, ink: Ink, icon: str) -> None:
        self.ink, self.icon = ink, icon


def draw_mark(ui: Canvas, cell: Rect, mark: Mark) -> None:
    place = ui.units(cell)
    colour = ui.theme[mark.ink]
    fill = faded(ui.theme["popup"].lerp(colour, 0.2), 0.92) if mark.icon else faded(colour, 0.14)
    ui.box(place, fill, colour, place.w / 6, max(place.w / 15, 2.5))
    if mark.icon:
        ui.icon(mark.icon, place.center, place.w * 0.58, colour)
