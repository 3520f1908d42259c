"""Stamps are all that a front end must be able to draw. A frame is a list of them, back to front.

A stamp is a value: two that are equal put the same pixels in the same place. Its `bounds` are the
x, y, width and height of all the pixels that it may touch.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple, Protocol

import numpy as np

from ...engine import Tiles
from ..geometry import Rect
from .colour import Colour
from .fonts import Weight
from .images import Backdrop, Icon, Line, Map, Photo, Polygon, RoundedBox, Size, Sprite
from .outlines import Outline
from .theme import Theme
from .tiles import checkered

Bounds = tuple[int, ...]

_FEW_CELLS = 12  # if any more have changed, they are painted as one area


class Blend(IntEnum):
    """How a fill's colour meets what lies under it."""

    COVER = auto()
    MULTIPLY = auto()
    ADD = auto()


class Fill(NamedTuple):
    """A stamp that fills its bounds with an opaque colour."""

    bounds: Bounds
    colour: Colour
    blend: Blend = Blend.COVER


class Text(NamedTuple):
    """A stamp of one line of text, whose baseline begins at `start`."""

    bounds: Bounds
    start: tuple[int, int]
    text: str
    size: int
    weight: Weight
    colour: Colour


class Picture(NamedTuple):
    """A stamp of an image, with its top left at `corner`."""

    bounds: Bounds
    image: "Image"
    corner: tuple[int, int]


@dataclass(eq=False)
class Scatter:
    """A stamp of a few images, each at many corners. It equals no other: comparing is slow."""

    bounds: Bounds
    corners: Mapping["Image", Sequence[Sequence[int]]]


@dataclass(frozen=True)
class Cells:
    """A stamp of a block of tiles. Blocks in the same place are equal, whatever their tiles.

    The painter compares their tiles with `changes`, and so repaints single cells.
    """

    bounds: Bounds
    theme: Theme
    corner: tuple[int, int]
    size: int
    shape: tuple[int, ...]
    parity: int  # of the first cell's row plus its column, which aligns a checkerboard
    tiles: Tiles = field(compare=False)

    def touching(self, clip: Rect) -> tuple[tuple[int, int], Tiles]:
        """Return the corner of the cells that touch `clip`, and their indexes in `layers_of`."""
        size, within = self.size, clip.move(-self.corner[0], -self.corner[1])
        top, left = within.top // size, within.left // size
        tiles = self.tiles[top : -(-within.bottom // size), left : -(-within.right // size)]
        if self.theme.checkered and size > 3:  # any smaller, a checkerboard only shimmers
            tiles = checkered(tiles, self.parity + top + left)
        return (self.corner[0] + left * size, self.corner[1] + top * size), tiles

    def changes(self, before: "Cells") -> Iterable[Rect]:
        """Return rectangles of pixels that cover the cells whose tiles differ from `before`."""
        rows, cols = np.nonzero(self.tiles != before.tiles)
        size, (x, y) = self.size, self.corner
        if len(rows) <= _FEW_CELLS:
            places = zip(rows.tolist(), cols.tolist(), strict=True)
            return [Rect(x + col * size, y + row * size, size, size) for row, col in places]
        first = Rect(x + cols.min() * size, y + rows[0] * size, size, size)
        return [first.union(Rect(x + cols.max() * size, y + rows[-1] * size, size, size))]


class Collage(NamedTuple):
    """An image that is made of stamps, for a drawing that is repeated many times."""

    size: Size
    stamps: tuple["Stamp", ...]


class Frame(NamedTuple):
    """One picture of an animation, and the milliseconds for which it shows."""

    size: Size
    stamps: list["Stamp"]
    ms: int


class Animation(Protocol):
    """Frames that are made one by one, as there may be thousands."""

    def frames(self) -> Iterable[Frame]: ...

    def samples(self) -> Iterable[Frame]:
        """A few frames that between them have the colours of all."""


Image = RoundedBox | Line | Polygon | Icon | Sprite | Backdrop | Map | Photo | Outline | Collage
Stamp = Fill | Text | Picture | Scatter | Cells
