"""A canvas that belongs to no window."""

from collections.abc import Iterable

from ..draw import Canvas, Fonts, Stamp, Theme
from ..draw.images import Size
from ..draw.sizes import PHONE_UNIT
from ..draw.stamps import Fill
from ..widgets import ActiveIds, Layout, Piece

_ENDLESS = 10**5, 10**5


class Paper(Canvas):
    """A canvas with no edge, on which a unit is `unit` pixels and all is sized for a phone."""

    def __init__(self, fonts: Fonts, theme: Theme, unit: float) -> None:
        super().__init__(_ENDLESS, fonts, theme, unit / PHONE_UNIT, phone=True)

    def stamps_of(self, size: Size, pieces: Iterable[Piece]) -> list[Stamp]:
        """Return the stamps of some pieces, on a plain ground of `size` pixels."""
        ground = Fill((0, 0, *size), self.theme["button"])
        layouts = (Layout(self, piece) for piece in pieces)
        return [ground, *(stamp for each in layouts for stamp in each.stamps(self, ActiveIds()))]
