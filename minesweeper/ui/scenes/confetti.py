"""The confetti after a win, or at the end of a lesson."""

from math import cos, degrees, inf, sin
from random import Random

from ..draw import Canvas, Ink, Viewport
from ..geometry import FRect, Vector2
from ..widgets import Art, Call, Piece
from .scene import Context

CONFETTI_MS = 2600

_INKS: tuple[Ink, ...] = ("accent", "safe", "danger", "plot", "text")


class Confetti:
    """Confetti that begins to fall now, unless animations are off or the window is compact."""

    def __init__(self, context: Context) -> None:
        self._context, self._began = context, context.now

    @property
    def _age(self) -> int:
        return self._context.now - self._began

    @property
    def _is_falling(self) -> bool:
        wanted = self._context.store.settings.animations and not self._context.window.fitted
        return wanted and self._age < CONFETTI_MS

    @property
    def next_change_at(self) -> float:
        return self._context.now if self._is_falling else inf

    def describe(self, ui: Viewport) -> list[Piece]:
        return [Piece(ui.area, Art(Call(_draw, self._age)))] if self._is_falling else []


def _draw(age: int, ui: Canvas, area: FRect) -> None:
    """Draw the confetti `age` ms after it bursts from the two bottom corners."""
    chance, seconds = Random(0), age / 1000
    width, height = area.size
    flown = (1 - 0.04**seconds) * height
    size = 9 * min((CONFETTI_MS - age) / 500, 1)
    for scrap in range(140):
        side = scrap % 2
        aim = Vector2(0, -chance.uniform(0.5, 1.3)).rotate(chance.uniform(8, 62) * (1 - 2 * side))
        spin = chance.uniform(4, 11) * seconds + scrap
        centre = Vector2(side * width, height) + aim * flown
        centre += (sin(spin / 2) * 12, 0.11 * height * seconds**2)
        along = Vector2(size, 0).rotate(degrees(spin))
        across = along.rotate(90) * 0.6 * cos(spin * 1.3)
        corners = [centre + along * a + across * b for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        ui.polygon(corners, _INKS[scrap % len(_INKS)])
