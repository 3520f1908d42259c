"""Moves a scene's scrollers for the wheel, the keys, a finger, the scroll bar and the focus."""

from math import exp
from typing import NamedTuple

from ..draw import Viewport
from ..geometry import Vector2
from ..platform import Pointer
from .layout import Placed
from .scroller import Scroller, bar_width

SWIPE = 14  # units that a finger moves before it scrolls
_FLICK_MS = 100  # a flick's speed is the finger's over this last stretch of time
_FADE_MS = 325  # in which a glide slows to 1/e of its speed
_SLOWEST, _FASTEST = 0.06, 10  # the speeds of a glide, in units a millisecond


class _Drag(NamedTuple):
    """A drag that scrolls: the scroller, and the pointer's y and the offset when it began."""

    scroller: Placed
    y: float
    offset: float
    ratio: float  # units scrolled for each that the pointer moves
    slack: float  # how far the pointer must move before anything scrolls


class _Glide(NamedTuple):
    """A scroller that moves on after a flick, and its speed in units a millisecond."""

    scroller: Placed
    speed: float


class Scrolling:
    """Keeps how far each of a scene's scrollers is scrolled, and changes that on input."""

    def __init__(self) -> None:
        self.offsets: dict[str, float] = {}
        self.ui: Viewport  # of the last layout
        self._drag: _Drag | None = None
        self._glide: _Glide | None = None
        self._now = 0
        self._trail: list[tuple[int, float]] = []  # the latest times and ys of the drag

    @property
    def gliding(self) -> bool:
        """Whether a scroller is still moving after a flick."""
        return self._glide is not None

    def update(self, now: int) -> bool:
        """Bring any glide up to this time, and return whether there was one."""
        passed, self._now = now - self._now, now
        if self._glide is None:
            return False
        scroller, speed = self._glide
        slower = speed * exp(-passed / _FADE_MS)
        self.move(scroller, (speed - slower) * _FADE_MS)
        at_end = self._offset(scroller) == (self._overflow(scroller) if speed > 0 else 0)
        self._glide = None if at_end or abs(slower) < _SLOWEST else _Glide(scroller, slower)
        return True

    def stop(self, at: Vector2 | None = None) -> str:
        """Stop any glide. Return its scroller's id if the pixel `at` is on it, and else ""."""
        glide, self._glide = self._glide, None
        if glide and at is not None and glide.scroller.area.collidepoint(at / self.ui.unit):
            return _widget(glide.scroller).id
        return ""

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
        self._trail = [(self._now, y)]
        if (bar := bar_width(self.ui)) and x > area.right - bar:
            thumb = widget.thumb(area, overflow)
            ratio = overflow / max(area.h - thumb.h, 1)
            if not thumb.top <= y <= thumb.bottom:
                self.move(scroller, (y - thumb.centery) * ratio)
            self._drag = _Drag(scroller, y, self._offset(scroller), ratio, 0)
        elif event.finger is not None or not bar:
            self._drag = _Drag(scroller, y, self._offset(scroller), -1, SWIPE)

    def drag(self, event: Pointer) -> str:
        """Scroll with the pointer during a drag, and return the scroller's id; "" if none."""
        drag = self._drag
        if drag is None or abs(moved := event.pos.y / self.ui.unit - drag.y) < drag.slack:
            return ""
        self._drag = drag._replace(slack=0)
        recent = [each for each in self._trail if each[0] >= self._now - _FLICK_MS]
        self._trail = [*recent, (self._now, drag.y + moved)]
        self.move(drag.scroller, drag.offset + moved * drag.ratio - self._offset(drag.scroller))
        return _widget(drag.scroller).id

    def lift(self) -> None:
        """End any drag. Content that a finger was still moving glides on."""
        drag, self._drag = self._drag, None
        if drag and drag.ratio < 0 and not drag.slack:
            (then, start), (now, end) = self._trail[0], self._trail[-1]
            speed = (start - end) / (now - then) if now > then else 0
            if abs(speed) > 3 * _SLOWEST:
                self._glide = _Glide(drag.scroller, min(max(speed, -_FASTEST), _FASTEST))

    def release(self) -> None:
        """End any drag or glide."""
        self._drag = self._glide = None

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
