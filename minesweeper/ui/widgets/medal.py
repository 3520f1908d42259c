"""The medal that marks a moment of reward."""

from math import cos, pi, sin

from ..draw import BLACK, WHITE, Canvas
from ..geometry import FRect
from .widget import Art, Call, Widget

_POINTS = 14  # of its rim


def medal(icon: str, size: float) -> Widget:
    """Return a rosette with an icon in it, `size` units wide and high."""
    return Art(Call(_draw_medal, icon, size), size, size)


def _draw_medal(icon: str, size: float, ui: Canvas, area: FRect) -> None:
    gold, radius = ui.theme["accent"], 0.38 * size
    x, y = area.centerx, area.centery - 0.1 * size
    for side in (-1, 1):
        corners = (0.0, 0.1), (0.26, 0.1), (0.36, 0.52), (0.22, 0.47), (0.12, 0.58)
        ui.polygon([(x + side * a * size, y + b * size) for a, b in corners], "danger")
    turns = ((pi * n / _POINTS, radius * (1 - 0.13 * (n % 2))) for n in range(2 * _POINTS))
    ui.polygon([(x + far * sin(turn), y + far * cos(turn)) for turn, far in turns], gold)
    ui.disc((x, y), 0.7 * radius, gold.mixed(WHITE, 0.25), gold.mixed(BLACK, 0.25))
    ui.icon(icon, (x, y), 0.85 * radius, "on_accent")
