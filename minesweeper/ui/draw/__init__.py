"""Turns shapes, text and tiles into stamps, which are the few things that a front end draws."""

from .canvas import Align, Canvas
from .colour import BLACK, CLEAR, WHITE, Colour
from .fonts import LEADING, Fonts, Typeset, Weight
from .images import Backdrop, Bitmap, Map, Photo, Sprite
from .painter import Painter, Patch
from .sizes import (
    BODY,
    BUTTON,
    CORNER,
    FINE,
    GAP,
    GUTTER,
    HEADING,
    LEAD,
    NOTE,
    PANEL_CORNER,
    SMALL,
    SMALLEST_TEXT,
    TITLE,
    Viewport,
    cut,
    is_phone,
)
from .stamps import Animation, Blend, Collage, Frame, Image, Picture, Stamp
from .theme import Ink, Theme, theme_of, theme_titles
