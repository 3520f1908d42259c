"""Gestures on the board: taps, long presses, drags, pinches and double clicks."""

from collections.abc import Callable
from typing import NamedTuple

from ...engine import Cell
from ..geometry import Vector2
from ..platform import Phase, Pointer
from .camera import Camera

LONG_PRESS_MS = 450
QUICK_PRESS_MS = 300  # a long press, where that is the usual way to flag
DOUBLE_MS = 300
TOGETHER_MS = 30  # two fingers that land within this time have come to pinch
TAP_SLACK = 10  # pixels that a tap may wander, at a density of 1

OnLift = Callable[[], object]


class _Rest(NamedTuple):
    """A finger that is still where it came down: since when, and on which cell."""

    since: int
    cell: Cell | None
    on_lift: OnLift | None = None  # what its long press has left to be done


class Touch:
    """Turns fingers on the board into taps and long presses, or pans and zooms the camera.

    The taps of two thumbs may overlap. Once a finger has moved, none that is down makes a tap.
    `long_press` may return what is to be done when the finger lifts, unless it has moved by then.
    """

    def __init__(
        self,
        camera: Camera,
        tap: Callable[[Cell | None], object],
        long_press: Callable[[Cell], OnLift | None],
    ) -> None:
        self._camera, self._tap, self._long_press = camera, tap, long_press
        self.fingers: dict[int | None, Vector2] = {}
        self._resting: dict[int | None, _Rest] = {}  # the fingers that may yet make a tap
        self._moving = False  # the fingers that are down pan or pinch

    @property
    def pressed(self) -> list[Cell]:
        """The cells that would be tapped if the fingers were lifted now."""
        return [rest.cell for rest in self._resting.values() if rest.cell]

    def cancel(self) -> None:
        """Forget the fingers that are down, without a tap or a long press."""
        self.fingers, self._resting = {}, {}

    def handle(self, event: Pointer, now: int) -> None:
        """Follow a finger that comes down, moves or lifts, and report a tap if it makes one."""
        if event.phase is Phase.DOWN:
            self._land(event, now)
        elif event.finger in self.fingers:
            strayed = event.pos.distance_to(self.fingers[event.finger])
            if self._moving or strayed > TAP_SLACK * self._camera.density:
                self._moving, self._resting = True, {}
                self._drag(event)
            if event.phase is Phase.UP:
                del self.fingers[event.finger]
                if rest := self._resting.pop(event.finger, None):
                    rest.on_lift() if rest.on_lift else self._tap(rest.cell)

    def update(self, now: int, long_ms: int) -> None:
        """Report a long press, if a lone finger has now rested on a cell for `long_ms`."""
        if any(now - rest.since >= long_ms and not rest.on_lift for rest in self._resting.values()):
            (finger, rest), self._resting = self._resting.popitem(), {}
            if rest.cell and len(self.fingers) == 1 and (on_lift := self._long_press(rest.cell)):
                self._resting[finger] = rest._replace(on_lift=on_lift)

    def _land(self, event: Pointer, now: int) -> None:
        """Note a new finger, which may make a tap unless it joins a drag or begins a pinch."""
        self.fingers[event.finger] = event.pos
        together = any(now - rest.since < TOGETHER_MS for rest in self._resting.values())
        self._moving = len(self.fingers) > 1 and (self._moving or together)
        if self._moving:
            self._resting = {}
        else:
            self._resting[event.finger] = _Rest(now, self._camera.cell_at(event.pos))

    def _drag(self, event: Pointer) -> None:
        """Pan the camera with a finger that has moved, and zoom if two fingers pinch."""
        before, self.fingers[event.finger] = self.fingers[event.finger], event.pos
        others = [pos for finger, pos in self.fingers.items() if finger != event.finger]
        self._camera.pan((event.pos - before) / len(self.fingers))
        if len(others) == 1:
            apart, were = (max(others[0].distance_to(pos), 1) for pos in (event.pos, before))
            self._camera.zoom(apart / were, (event.pos + others[0]) / 2)


class DoubleClick:
    """Detects two clicks or taps on the same cell in quick succession."""

    def __init__(self) -> None:
        self._first: tuple[Cell | None, int] = (None, 0)

    def completes(self, cell: Cell | None, now: int) -> bool:
        """Note a click, and return whether it is the second of a double click on that cell."""
        double = cell is not None and cell == self._first[0] and now - self._first[1] <= DOUBLE_MS
        self._first = (None if double else cell, now)
        return double
