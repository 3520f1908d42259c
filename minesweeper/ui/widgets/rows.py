"""A scrolling list of any length, and the lines of a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from ..draw import Viewport
from ..geometry import FRect
from .scroller import BAR, Scroller
from .widget import Children, Extent, Widget


@dataclass(frozen=True, kw_only=True)
class Rows(Scroller):
    """A scrolling list that makes only the rows in view. It moves by whole rows, so none is cut.

    On a phone it follows the finger smoothly instead, and its `content` scrolls above the rows.
    """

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
        if ui.phone:
            return max(self._head(ui, area) + self.count * self.height - area.h, 0)
        return max(self.count - self.in_view(area), 0) * self.height

    def first(self, ui: Viewport, area: FRect) -> int:
        """Return the index of the first row in view."""
        return round(min(self.offset, self.overflow(ui, area)) / self.height)

    def offset_showing(self, ui: Viewport, area: FRect, row: int) -> float:
        """Return the offset nearest to the present one at which all of a row is in view."""
        if ui.phone:
            top = self._head(ui, area) + row * self.height
            return min(max(self.offset, top + self.height - area.h), top)
        return min(max(self.first(ui, area), row - self.in_view(area) + 1), row) * self.height

    def _head(self, ui: Viewport, area: FRect) -> float:
        """Return the height of the content above the rows."""
        return self.content.measure(ui, area.w)[1]

    def _arrange_smoothly(self, ui: Viewport, area: FRect) -> Children:
        """Place the content and the rows that show, even in part, at exactly the offset."""
        head, offset = self._head(ui, area), min(self.offset, self.overflow(ui, area))
        if offset < head:
            yield self.content, area.move_to(y=area.y - offset, h=head)
        first, last = (max(y - head, 0) / self.height for y in (offset, offset + area.h))
        for number in range(int(first), min(ceil(last), self.count)):
            y = area.y + head + number * self.height - offset
            yield self.row(number), area.move_to(y=y, h=self.height)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Make the rows that are in view, and spread them evenly over `area`."""
        if ui.phone:
            yield from self._arrange_smoothly(ui, area)
            return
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
