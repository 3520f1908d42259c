"""Layout units, and the few sizes that screens are built from.

At 1920 × 1080 a unit is a pixel, and no ordinary window is under 1066 × 800 units. A smaller one
is laid out as a phone: 360 × 640 is 562 × 1000 units.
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


# On a phone
PHONE_UNIT = 0.64  # pixels, at a density of 1
PHONE_TEXT = 22  # the least size of text, which is 14 pixels
PHONE_TARGET = 69  # the least side of a control, which is 44 pixels


def is_phone(size: tuple[int, int], density: float) -> bool:
    """Whether a window of `size` pixels is too small for the ordinary layout."""
    return size[0] < 640 * density or size[1] < 480 * density


class Viewport:
    """The window's size and shape in layout units, and how many pixels a unit is."""

    def __init__(
        self,
        size: tuple[int, int],
        fonts: Fonts,
        density: float = 1,
        phone: bool = False,
        shows_keys: bool = True,
    ) -> None:
        """Choose the size of a unit for a window of `size` pixels, and classify its shape."""
        width, height = self.size = size
        self.fonts, self.phone = fonts, phone
        self.shows_keys = shows_keys  # beside buttons, and in the help and the settings
        self.density = density  # the system's scaling: 2 on a Retina screen
        if phone:  # a browser's own bars may leave less than the whole screen
            least = (562, 860) if height > width else (860, 500)
            fitting = max(min(width / least[0], height / least[1]), 0.3)
            self.unit = min(PHONE_UNIT * density, fitting)
        else:
            least = 1066, 800
            self.unit = max(min(width / 1066, height / 1080), 0.6 * density)  # in pixels
        self.seen = FRect(0, 0, width / self.unit, height / self.unit)  # what the window shows
        self.area = FRect(0, 0, max(self.seen.w, least[0]), max(self.seen.h, least[1]))
        self.least_text, self.least_target = (PHONE_TEXT, PHONE_TARGET) if phone else (0, 0)
        self.narrow, self.low = self.area.w < 1500, self.area.h < 1000
        self.tall = self.area.h > self.area.w
        self.cramped = self.area.w < 1300 and not self.tall  # little room for parts side by side

    def font_size(self, size: float) -> int:
        """Convert a size of text from layout units to pixels. On a phone none is too small."""
        return round(max(size, self.least_text) * self.unit)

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
