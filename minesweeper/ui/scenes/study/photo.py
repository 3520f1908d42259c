"""A whole screenshot on screen."""

from ...draw import Bitmap, Canvas
from ...geometry import FRect


def fitted(bitmap: Bitmap, area: FRect) -> FRect:
    """The largest rectangle of a screenshot's shape that fits in the middle of `area`."""
    height, width, _ = bitmap.pixels.shape
    scale = min(area.w / width, area.h / height)
    return FRect(0, 0, max(width * scale, 2), max(height * scale, 2)).move_to(center=area.center)


def draw_whole(bitmap: Bitmap, ui: Canvas, area: FRect) -> None:
    height, width, _ = bitmap.pixels.shape
    ui.photo(fitted(bitmap, area), bitmap, (0, 0, width, height))
