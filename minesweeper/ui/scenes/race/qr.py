"""A text as a QR code."""

from functools import lru_cache
from itertools import groupby

from qrcodegen import QrCode

from ...draw import BLACK, WHITE, Canvas
from ...geometry import FRect, Rect
from ...widgets import Art, Call

_QUIET = 3  # modules of white around the code


def qr_code(text: str, size: float) -> Art:
    """Return the QR code of a text, in black on white whatever the theme."""
    return Art(Call(_draw, text), size, size)


@lru_cache(2)
def _modules(text: str) -> list[list[bool]]:
    code = QrCode.encode_text(text, QrCode.Ecc.MEDIUM)
    places = range(-_QUIET, code.get_size() + _QUIET)
    return [[code.get_module(x, y) for x in places] for y in places]


def _draw(text: str, ui: Canvas, area: FRect) -> None:
    """Draw the code in the middle of `area`, with each module a whole number of pixels."""
    rows, room = _modules(text), ui.pixels(area)
    side = max(min(room.size) // len(rows), 1)
    whole = Rect(0, 0, side * len(rows), side * len(rows)).move_to(center=room.center)
    ui.box(ui.units(whole), WHITE, radius=10)
    for down, row in enumerate(rows):
        x = whole.x
        for dark, run in groupby(row):
            width = side * len(list(run))
            if dark:
                ui.fill(Rect(x, whole.y + down * side, width, side), BLACK)
            x += width
