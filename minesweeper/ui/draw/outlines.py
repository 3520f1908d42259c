"""Draws a line around any set of cells, as one small picture for each cell. Sizes are in pixels."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from .colour import Colour

Neighbours = tuple[tuple[bool, ...], ...]  # 3 × 3: which cells around this one are in the set


class Stroke(Enum):
    """A style of line: the number of dashes along a cell's side, and the share that they fill."""

    SOLID = 1, 1.0
    DASHED = 3, 0.42
    DOTTED = 4, 0.08


class Pen(NamedTuple):
    """The colours and the style in which a set of cells is outlined and filled."""

    line: Colour
    fill: Colour
    halo: Colour  # under the line, so that the line shows on any tile
    width: float
    stroke: Stroke = Stroke.SOLID
    inset: float = 0
    radius: float = 0


class Outline(NamedTuple):
    """The image of one cell's part of an outline, given which of its neighbours are in the set."""

    size: tuple[int, int]
    around: Neighbours
    pen: Pen

    def pixels(self) -> bytes:
        """Return its red, green, blue and alpha, row by row.

        Each pixel is shaded by its depth inside the set, which the nearest three cells decide.
        """
        (size, _), around, pen = self
        middle = np.arange(size) + 0.5
        side, reach = np.where(middle < size / 2, 0, 2), np.minimum(middle, size - middle)
        member, (y, x) = np.array(around), np.ix_(reach, reach)
        beside, above = member[1, side][None, :], member[side, 1][:, None]
        inset = pen.inset + pen.width / 2  # of the line's middle
        past = [(pen.radius + inset - each).clip(0) for each in (x, y)]
        corner = np.minimum(pen.radius - np.hypot(*past), np.minimum(x, y) - inset)
        corner = np.where(np.hypot(*past) > 0, corner, np.minimum(x, y) - inset)
        inner = np.where(member[np.ix_(side, side)], size, np.hypot(x, y) - inset)
        depth = np.select([beside & above, beside, above], [inner, y - inset, x - inset], corner)

        dashes, share = pen.stroke.value
        along = np.select(
            [beside & above, beside, above], [0 * x, x, y], np.maximum(x, y) - inset / 2
        )
        period = size / dashes
        gap = (abs(along % period - period / 2) - share * period / 2).clip(0)
        off_line = np.hypot(depth, gap)
        colour, alpha = np.zeros((size, size, 3)), np.zeros((size, size, 1))
        for ink, inside in (
            (pen.fill, depth),
            (pen.halo, pen.width / 2 + 1 - abs(depth)),
            (pen.line, pen.width / 2 - off_line),
        ):
            cover = (inside + 0.5).clip(0, 1)[..., None] * ink[3] / 255
            colour, alpha = colour * (1 - cover) + cover * ink[:3], alpha * (1 - cover) + cover
        pixels = np.dstack([colour / alpha.clip(1e-6), 255 * alpha])
        return pixels.round().astype(np.uint8).tobytes()
