"""Layout units, and the few sizes that screens are built from.

At 1920 × 1080 a unit is a pixel, and no window is under 1066 × 800 units.
"""

from typing import Literal

from ..geometry import FRect, Rect
from .fonts import Fonts

# Font sizes
TITLE = 64
HEADING = 40
LEAD = 30
BODY = 27
SMALL = 24
NOTE = 22
FINE = 19
SMALLEST_TEXT = 17  # text that does not fit shrinks no further than this

# Spacing
GAP = 12
GUTTER = 24
BUTTON = 58  # its height
CORNER = 14  # its radius
PANEL_CORNER = 22


class Viewport:
    """The window's size and shape in layout units, and how many pixels a unit is."""

    def __init__(self, size: tuple[int, int], fonts: Fonts, density: float = 1) -> None:
        """Choose the size of a unit for a window of `size` pixels, and classify its shape."""
        width, height = self.size = size
        self.fonts = fonts
        self.unit = max(min(width / 1066, height / 1080), 0.6 * density)  # in pixels
        self.density = density  # the system's scaling: 2 on a Retina screen
        # A window manager may ignore the minimum size; the layout then runs off the edge.
        self.area = FRect(0, 0, max(width / self.unit, 1066), max(height / self.unit, 800))
        self.seen = FRect(0, 0, width / self.unit, height / self.unit)  # what the window shows
        self.narrow, self.low = self.area.w < 1500, self.area.h < 1000
        self.tall = self.area.h > self.area.w
        self.cramped = self.area.w < 1300 and not self.tall  # little room for parts side by side

    def pixels(self, area: FRect) -> Rect:
        """Convert a rectangle from layout units to pixels."""
        return Rect([round(value * self.unit) for value in area])

    def units(self, area: Rect) -> FRect:
        """Convert a rectangle from pixels to layout units."""
        return FRect([value / self.unit for value in area])


def cut(area: FRect, side: Literal["top", "bottom", "left", "right"], size: float) -> FRect:
    """Return a strip from one side of `area`, and shrink `area` in place by that much."""
    length = "h" if side in ("top", "bottom") else "w"
    strip = area.move_to(**{length: size, side: getattr(area, side)})
    setattr(area, length, getattr(area, length) - size)
    if side in ("top", "left"):
        setattr(area, side, getattr(area, side) + size)
    return strip
