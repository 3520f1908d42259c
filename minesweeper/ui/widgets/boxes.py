"""Widgets that share out room among others."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from ..draw import PANEL_CORNER, Canvas, Ink, Viewport
from ..geometry import FRect
from .widget import NOTHING, ActiveIds, Call, Children, Extent, Widget


@dataclass(frozen=True)
class Box(Widget):
    """Gives one child padding, a size, an alignment and a background. With no child it is a gap."""

    child: Widget = NOTHING
    _: KW_ONLY
    width: float = 0  # at least
    height: float = 0  # at least
    widest: float = 1e9
    pad: Extent = (0, 0)
    grow: float = 0
    across: float | None = None  # where the child sits, from 0 to 1; None stretches it
    down: float | None = None
    background: Callable[[Canvas, FRect], object] | None = None  # draws the background

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the child's size plus the padding, kept within the box's limits."""
        x, y = self.pad
        inner = self.child.measure(ui, min(width, self.widest) - 2 * x)
        wanted = max(inner[0] + 2 * x, self.width)
        return min(wanted, self.widest), max(inner[1] + 2 * y, self.height)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Place the child inside the padding, stretched or aligned."""
        room = area.inflate(-2 * self.pad[0], -2 * self.pad[1])
        place = room.copy()
        if self.across is not None:
            place.w = min(self.child.measure(ui, room.w)[0], room.w)
            place.x += (room.w - place.w) * self.across
        if self.down is not None:
            place.h = min(self.child.measure(ui, place.w)[1], room.h)
            place.y += (room.h - place.h) * self.down
        return [(self.child, place)]

    def paint(self, ui: Canvas, area: FRect, active: ActiveIds) -> None:
        """Draw the background, if there is one."""
        if self.background:
            self.background(ui, area)


SPRING = Box(grow=1)  # a gap that takes up the spare room


def panel(
    child: Widget, pad: Extent, grow: float = 0, fill: Ink = "panel", radius: float = PANEL_CORNER
) -> Box:
    """Return `child` with padding, on a rounded panel."""
    return Box(child, pad=pad, grow=grow, background=Call(Canvas.panel, fill=fill, radius=radius))


def ruled(child: Widget, grow: float = 0) -> Box:
    """Return `child` with a thin line along its top."""
    return Box(child, grow=grow, background=Canvas.rule)


class _Container(Widget):
    """A widget with several children, which caches its measurements.

    A container measures its children several times, so without a cache nesting would multiply the
    work.
    """

    @cached_property
    def _measured(self) -> dict[tuple[Viewport, float], Extent]:
        """The cache of sizes, by the viewport and the width that was offered."""
        return {}

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size from `_measure`, which is called only once for each width."""
        if (key := (ui, width)) not in self._measured:
            self._measured[key] = self._measure(ui, width)
        return self._measured[key]

    @abstractmethod
    def _measure(self, ui: Viewport, width: float) -> Extent:
        """Work out the size that the container would like, without the cache."""


@dataclass(frozen=True, init=False)
class _Linear(_Container):
    """The base of `Row` and `Column`: children in one line, with a gap between each two."""

    children: tuple[Widget, ...]
    gap: float

    def __init__(self, *children: Widget | None, gap: float = 0) -> None:
        """Hold the children, leaving out any that is None."""
        vars(self).update(children=tuple(filter(None, children)), gap=gap)

    @property
    def _gaps(self) -> float:
        """The total length of the gaps between the children."""
        return self.gap * max(len(self.children) - 1, 0)

    def _lengths(self, wanted: Sequence[float], room: float) -> list[float]:
        """Return each child's length, adjusted from `wanted` to the `room` that there is.

        The children that grow take up the difference. If they cannot, all shrink in proportion.
        """
        shares = [child.grow for child in self.children]
        spare = room - self._gaps - sum(wanted)
        if spare < 0:
            giving = [want * bool(share) for want, share in zip(wanted, shares, strict=True)]
            shares = giving if sum(giving) >= -2 * spare else list(wanted)
        each = spare / (sum(shares) or 1)
        return [max(want + each * share, 0) for want, share in zip(wanted, shares, strict=True)]


class Row(_Linear):
    """Lays out its children from left to right.

    Those that grow split what the others leave, whatever they hold, so equal rows make a table.
    """

    def _measure(self, ui: Viewport, width: float) -> Extent:
        """Return the children's total width with the gaps, and the height of the tallest."""
        wanted = sum(child.measure(ui, width)[0] for child in self.children) + self._gaps
        places = self.arrange(ui, FRect(0, 0, width, 0))
        return wanted, max((child.measure(ui, place.w)[1] for child, place in places), default=0)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Place the children side by side, each at the full height."""
        wanted = [0 if child.grow else child.measure(ui, area.w)[0] for child in self.children]
        x = area.x
        for child, width in zip(self.children, self._lengths(wanted, area.w), strict=True):
            yield child, FRect(x, area.y, width, area.h)
            x += width + self.gap


class Column(_Linear):
    """Lays out its children from top to bottom."""

    def _measure(self, ui: Viewport, width: float) -> Extent:
        """Return the width of the widest child, and the children's total height with the gaps."""
        sizes = [child.measure(ui, width) for child in self.children]
        return max((w for w, _ in sizes), default=0), sum(h for _, h in sizes) + self._gaps

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Place the children one under another, each at the full width."""
        wanted = [child.measure(ui, area.w)[1] for child in self.children]
        y = area.y
        for child, height in zip(self.children, self._lengths(wanted, area.h), strict=True):
            yield child, FRect(area.x, y, area.w, height)
            y += height + self.gap


@dataclass(frozen=True)
class Wrap(_Container):
    """Lays out its children in a grid of equal places, with as many columns as fit."""

    children: tuple[Widget, ...]
    gap: Extent
    most: int = 99  # the most columns
    downwards: bool = False  # whether the children fill a column first, and not a row

    def _measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size of the grid, if each place is as large as the largest child."""
        columns, rows, widest = self._grid(ui, width)
        each = (width + self.gap[0]) / columns - self.gap[0]
        height = max(child.measure(ui, each)[1] for child in self.children)
        across, down = self.gap
        return (widest + across) * columns - across, (height + down) * rows - down

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Divide `area` into equal places, and give one to each child."""
        columns, rows, _ = self._grid(ui, area.w)
        across, down = (area.w + self.gap[0]) / columns, (area.h + self.gap[1]) / rows
        first = FRect(area.topleft, (across - self.gap[0], down - self.gap[1]))
        for index, child in enumerate(self.children):
            row, col = divmod(index, rows)[::-1] if self.downwards else divmod(index, columns)
            yield child, first.move(col * across, row * down)

    def _grid(self, ui: Viewport, width: float) -> tuple[int, int, float]:
        """Return the numbers of columns and rows for `width`, and the widest child's width.

        The rows are filled as evenly as they can be.
        """
        count = len(self.children)
        widest = max(child.measure(ui, width)[0] for child in self.children)
        fit = int((width + self.gap[0] + 0.5) / max(widest + self.gap[0], 1))
        rows = -(-count // max(min(fit, self.most), 1))
        return -(-count // rows), rows, widest


@dataclass(frozen=True)
class FirstFit(Widget):
    """Shows the first of several alternative widgets that is narrow enough, or else the last."""

    make: Callable[[], Sequence[Widget]]  # gives the forms; it is not called until they are needed

    @cached_property
    def _forms(self) -> Sequence[Widget]:
        """The alternative widgets, made when they are first needed."""
        return self.make()

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size of the alternative that fits `width`."""
        return self._first_fit(ui, width).measure(ui, width)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Give the whole area to the alternative that fits it."""
        return [(self._first_fit(ui, area.w), area)]

    def _first_fit(self, ui: Viewport, width: float) -> Widget:
        """Return the first alternative that is no wider than `width`, or else the last."""
        *roomy, last = self._forms
        return next((form for form in roomy if form.measure(ui, width)[0] <= width + 0.5), last)


@dataclass(frozen=True)
class IfKeys(Widget):
    """Shows a widget that names a key where the player has a keyboard, and else another."""

    keyed: Widget
    otherwise: Widget = NOTHING

    def measure(self, ui: Viewport, width: float) -> Extent:
        return (self.keyed if ui.shows_keys else self.otherwise).measure(ui, width)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        return [(self.keyed if ui.shows_keys else self.otherwise, area)]


@dataclass(frozen=True)
class OnPhone(Widget):
    """Shows one widget on a phone, and another in an ordinary window."""

    small: Widget
    otherwise: Widget = NOTHING

    def measure(self, ui: Viewport, width: float) -> Extent:
        return (self.small if ui.phone else self.otherwise).measure(ui, width)

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        return [(self.small if ui.phone else self.otherwise, area)]


@dataclass(frozen=True)
class Placer(Widget):
    """A widget whose children and their places come from a function, as in a plot."""

    place: Callable[[Viewport, FRect], Children]

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Return the children and places that the function gives for `area`."""
        return self.place(ui, area)
