"""A row that goes on in further lines when it is too wide."""

from dataclasses import dataclass

from ..draw import Viewport
from ..geometry import FRect
from .widget import Children, Extent, Widget

_Line = list[tuple[Widget, Extent]]


@dataclass(frozen=True)
class Flow(Widget):
    """Lays out its children like words: each at its own width, and as many to a line as fit.

    The children that grow take the spare width of their line.
    """

    children: tuple[Widget, ...]
    gap: float

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the width of the longest line, and the height of all the lines."""
        lines = self._lines(ui, width)
        height = sum(_height(line) + self.gap for line in lines) - self.gap
        return max(map(self._width, lines), default=0), max(height, 0)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Place the lines one under another, from the top of `area`."""
        y = area.y
        for line in self._lines(ui, area.w):
            shares = [child.grow for child, _ in line]
            x, spare = area.x, (area.w - self._width(line)) / (sum(shares) or 1)
            for (child, (width, _)), share in zip(line, shares, strict=True):
                yield child, FRect(x, y, width + spare * share, _height(line))
                x += width + spare * share + self.gap
            y += _height(line) + self.gap

    def _lines(self, ui: Viewport, width: float) -> list[_Line]:
        """Split the children, each with its size, into lines no wider than `width`."""
        lines: list[_Line] = []
        for child in self.children:
            wanted, height = child.measure(ui, width)
            if not lines or self._width(lines[-1]) + self.gap + wanted > width + 0.5:
                lines.append([])
            lines[-1].append((child, (min(wanted, width), height)))
        return lines

    def _width(self, line: _Line) -> float:
        return sum(width + self.gap for _, (width, _) in line) - self.gap


def _height(line: _Line) -> float:
    return max(height for _, (_, height) in line)
