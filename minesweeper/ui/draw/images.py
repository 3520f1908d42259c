"""Images, each as a value that says what it shows. A front end makes the pixels, and keeps them.

All sizes are in pixels.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .colour import Colour
from .theme import Theme

Size = tuple[int, int]
Polyline = tuple[tuple[float, float], ...]
Pixels = NDArray[np.uint8]  # height × width × red, green and blue
Crop = tuple[float, float, float, float]  # x, y, width and height


class RoundedBox(NamedTuple):
    """A rectangle with round corners, a fill, and an outline `stroke` wide inside its edge."""

    size: Size
    radius: int
    fill: Colour
    line: Colour
    stroke: int


class Line(NamedTuple):
    """A smooth line through some points."""

    size: Size
    points: Polyline
    colour: Colour
    width: int


class Polygon(NamedTuple):
    """A filled polygon with smooth edges."""

    size: Size
    points: Polyline
    colour: Colour


class Icon(NamedTuple):
    """The shape in `sprites/icons/` that has this name, in one colour."""

    size: Size
    name: str
    colour: Colour


class Sprite(NamedTuple):
    """One of a theme's pictures, such as "faces/calm", stretched to `size`."""

    size: Size
    theme: Theme
    name: str
    opacity: int = 255


class Backdrop(NamedTuple):
    """One of a theme's background pictures, cropped and scaled to fill `size`."""

    size: Size
    theme: Theme
    name: str

    @property
    def file(self) -> str:
        """The name of its picture in the theme, which is the smaller one if that is enough."""
        width, height = self.size
        return f"backdrops/{self.name}-{1080 if width <= 1920 and height <= 1080 else 2160}"

    def crop(self, whole: Size) -> tuple[int, int, int, int]:
        """Return the x, y, width and height of the part to show, of a picture of size `whole`."""
        scale = min(whole[0] / self.size[0], whole[1] / self.size[1])
        width, height = (max(round(side * scale), 1) for side in self.size)
        across = 0.5
        if self.name == "menu":  # its subject is on the right
            across = 0.78 if width < 0.6 * height else 0.72
        return round((whole[0] - width) * across), (whole[1] - height) // 2, width, height


class Map(NamedTuple):
    """A board's tiles, each as one patch of its average colour. `tiles` has a byte for each."""

    size: Size
    theme: Theme
    columns: int
    tiles: bytes


class Bitmap:
    """The pixels of a screenshot, which must not change. It equals only itself."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels


class Photo(NamedTuple):
    """A part of a screenshot, smoothly scaled to `size`. `crop` is in its pixels, and inside it."""

    size: Size
    source: Bitmap
    crop: Crop
