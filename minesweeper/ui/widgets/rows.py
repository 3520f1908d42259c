"""A scrolling list of any length, and the lines of a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..draw import Viewport
from ..geometry import FRect
from .scroller import BAR, Scroller
from .widget import Children, Extent, Widget


@dataclass(frozen=True, kw_only=True)
class Rows(Scroller):
    """A scrolling list that makes only the rows in view. It moves by whole rows, so none is cut."""

    count: int
    height: float  # of a row
    row: Callable[[int], Widget]

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Ask for the height of three rows; the list grows into any more room."""
        return 0, 3 * self.height

    def in_view(self, area: FRect) -> int:
        """Return how many rows fit in `area`, which is at least one."""
        return max(int(area.h / self.height), 1)

    def overflow(self, ui: Viewport, area: FRect) -> float:
        """Return the height of the rows that do not fit in `area`."""
        return max(self.count - self.in_view(area), 0) * self.height

    def first(self, ui: Viewport, area: FRect) -> int:
        """Return the index of the first row in view."""
        return round(min(self.offset, self.overflow(ui, area)) / self.height)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Make the rows that are in view, and spread them evenly over `area`."""
        first, pitch = self.first(ui, area), area.h / self.in_view(area)
        for place, number in enumerate(range(first, self.count)[: self.in_view(area)]):
            yield self.row(number), FRect(area.x, area.y + place * pitch, area.w - BAR, pitch)


@dataclass(frozen=True)
class TableRow(Widget):
    """A table's row, whose cells have fixed shares of the width. It is quicker than a `Row`."""

    cells: Sequence[Widget]
    shares: Sequence[float]
    pad: float = 0
    gap: float = 10

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Place the cells side by side by their shares, without measuring any."""
        x, each = area.x + self.pad, (area.w - 2 * self.pad + self.gap) / sum(self.shares)
        for cell, share in zip(self.cells, self.shares, strict=True):
            yield cell, FRect(x, area.y, each * share - self.gap, area.h)
            x += each * share
