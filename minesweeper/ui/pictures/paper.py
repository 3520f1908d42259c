"""A canvas that belongs to no window."""

from collections.abc import Iterable

from ..draw import Canvas, Fonts, Stamp, Theme
from ..draw.images import Size
from ..draw.sizes import PHONE_TEXT, PHONE_UNIT
from ..draw.stamps import Fill
from ..widgets import ActiveIds, Layout, Piece

_ENDLESS = 10**5, 10**5


class Paper(Canvas):
    """A canvas with no edge, on which a unit is `unit` pixels and all is sized for a phone."""

    def __init__(self, fonts: Fonts, theme: Theme, unit: float) -> None:
        super().__init__(_ENDLESS, fonts, theme, unit / PHONE_UNIT, phone=True)

    def ground(self, size: Size) -> Stamp:
        """Return the plain background of a picture of `size` pixels."""
        return Fill((0, 0, *size), self.theme["button"])

    def stamps_of(self, pieces: Iterable[Piece], least_text: float = PHONE_TEXT) -> list[Stamp]:
        """Return the stamps of some pieces, in which no text is under `least_text` units."""
        self.least_text = round(least_text)
        stamps = [
            each for piece in pieces for each in Layout(self, piece).stamps(self, ActiveIds())
        ]
        self.least_text = PHONE_TEXT
        return stamps
