"""Brief animations. Each is a function of its age, and none holds up the game."""

from dataclasses import dataclass
from math import cos, degrees, sin
from random import Random

import numpy as np

from ...engine import Cell, Span, Tile, Tiles
from ..draw import Canvas, Ink
from ..geometry import FRect, Vector2

RIPPLE_MS = 170
BLAST_MS = 650
POP_MS = 130
CONFETTI_MS = 2600

_CONFETTI_INKS: tuple[Ink, ...] = ("accent", "safe", "danger", "plot", "text")


@dataclass(frozen=True)
class Ripple:
    """An animation in which a move's changes to the tiles spread outwards from its cell."""

    centre: Cell
    start: int
    length: int  # in milliseconds
    span: Span
    before: Tiles  # the tiles of `span` before the change

    def apply(self, tiles: Tiles, now: int) -> None:
        """Change `tiles` in place, so that cells which the ripple has not reached look as before.

        In a blast, the mines at the ripple's front show as exploding.
        """
        rows, cols = (
            np.arange(side.start, side.stop, side.step, dtype=np.int32) - centre
            for side, centre in zip(self.span, self.centre, strict=True)
        )
        changed = tiles != self.before
        squares = (np.square(rows)[:, None] + np.square(cols)) * changed
        farthest = float(squares.max()) ** 0.5
        # Never slower than this, so that a chord's few cells open at once.
        front = 1.5 + max(farthest, 8) * (now - self.start) / self.length
        if self.length == BLAST_MS:
            tiles[(tiles == Tile.MINE.value) & (squares > (front - 1.5) ** 2)] = Tile.HIT
        tiles += (squares > int(front**2)) * (self.before - tiles)


def pop_scale(age: int) -> float:
    """Return the scale of a flag `age` ms after it is planted: it grows past 1 and settles back.

    The scale moves in steps that are few enough for their pictures to be cached.
    """
    rest = 1 - age / POP_MS
    return round(1 + 1.1 * rest**2 - 1.6 * rest**3, 1)


def draw_confetti(age: int, ui: Canvas, area: FRect) -> None:
    """Draw the confetti of a win, `age` ms after it bursts from the two bottom corners."""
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
        ui.polygon(corners, _CONFETTI_INKS[scrap % len(_CONFETTI_INKS)])
