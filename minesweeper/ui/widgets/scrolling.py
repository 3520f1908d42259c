"""Moves a scene's scrollers for the wheel, the keys, a finger, the scroll bar and the focus."""

from typing import NamedTuple

from ..draw import Viewport
from ..platform import Pointer
from .layout import Placed
from .scroller import BAR, Scroller

SWIPE = 14  # units that a finger moves before it scrolls


class _Drag(NamedTuple):
    """A drag that scrolls: the scroller, and the pointer's y and the offset when it began."""

    scroller: Placed
    y: float
    offset: float
    ratio: float  # units scrolled for each that the pointer moves
    slack: float  # how far the pointer must move before anything scrolls


class Scrolling:
    """Keeps how far each of a scene's scrollers is scrolled, and changes that on input."""

    def __init__(self) -> None:
        self.offsets: dict[str, float] = {}
        self.ui: Viewport  # of the last layout
        self._drag: _Drag | None = None

    def move(self, scroller: Placed, by: float) -> bool:
        """Scroll down `by` units, as far as the ends allow. Return False if all of it fits."""
        overflow = self._overflow(scroller)
        self.offsets[_widget(scroller).id] = min(max(self._offset(scroller) + by, 0), overflow)
        return overflow > 0

    def reveal(self, placed: Placed) -> None:
        """Scroll just far enough to bring a widget into view."""
        if scroller := placed.scroller:
            self.move(scroller, placed.area.y - placed.area.clamp(scroller.area).y)

    def grab(self, placed: Placed | None, event: Pointer) -> None:
        """Begin a drag, if the press is on a scroll bar or is a finger on scrolling content."""
        self._drag, (x, y) = None, event.pos / self.ui.unit
        scroller = placed and (placed if isinstance(placed.widget, Scroller) else placed.scroller)
        if not (scroller and (overflow := self._overflow(scroller))):
            return
        widget, area = _widget(scroller), scroller.area
        if x > area.right - BAR:
            thumb = widget.thumb(area, overflow)
            ratio = overflow / max(area.h - thumb.h, 1)
            if not thumb.top <= y <= thumb.bottom:
                self.move(scroller, (y - thumb.centery) * ratio)
            self._drag = _Drag(scroller, y, self._offset(scroller), ratio, 0)
        elif event.finger is not None:
            self._drag = _Drag(scroller, y, self._offset(scroller), -1, SWIPE)

    def drag(self, event: Pointer) -> str:
        """Scroll with the pointer during a drag, and return the scroller's id; "" if none."""
        drag = self._drag
        if drag is None or abs(moved := event.pos.y / self.ui.unit - drag.y) < drag.slack:
            return ""
        self._drag = drag._replace(slack=0)
        self.move(drag.scroller, drag.offset + moved * drag.ratio - self._offset(drag.scroller))
        return _widget(drag.scroller).id

    def release(self) -> None:
        """End any drag."""
        self._drag = None

    def _overflow(self, scroller: Placed) -> float:
        """Return how far a scroller can scroll."""
        return _widget(scroller).overflow(self.ui, scroller.area)

    def _offset(self, scroller: Placed) -> float:
        """Return how far a scroller is scrolled now."""
        return min(self.offsets.get(_widget(scroller).id, 0), self._overflow(scroller))


def _widget(scroller: Placed) -> Scroller:
    """Return the widget of a placed scroller, typed as a `Scroller`."""
    assert isinstance(scroller.widget, Scroller)
    return scroller.widget
