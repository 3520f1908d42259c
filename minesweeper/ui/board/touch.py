"""Gestures on the board: taps, long presses, drags, pinches and double clicks."""

from collections.abc import Callable

from ...engine import Cell
from ..geometry import Vector2
from ..platform import Phase, Pointer
from .camera import Camera

LONG_PRESS_MS = 450
DOUBLE_MS = 300
TAP_SLACK = 14  # pixels that a tap may wander


class Touch:
    """Turns fingers on the board into taps and long presses, or pans and zooms the camera."""

    def __init__(
        self,
        camera: Camera,
        tap: Callable[[Cell | None], object],
        long_press: Callable[[Cell], object],
    ) -> None:
        self._camera, self._tap, self._long_press = camera, tap, long_press
        self.fingers: dict[int | None, Vector2] = {}
        self._still_since: int | None = None  # while one finger rests where it came down

    def cancel(self) -> None:
        """Forget the fingers that are down, without a tap or a long press."""
        self.fingers, self._still_since = {}, None

    def handle(self, event: Pointer, now: int) -> None:
        """Follow a finger that comes down, moves or lifts, and report a tap if it makes one."""
        if event.phase is Phase.DOWN:
            self.fingers[event.finger] = event.pos
            self._still_since = now if len(self.fingers) == 1 else None
        elif event.finger not in self.fingers:
            return
        elif event.phase is Phase.UP:
            landed = self.fingers.pop(event.finger)
            still, self._still_since = self._still_since, None
            if still is not None:
                self._tap(self._camera.cell_at(landed))
        elif (
            self._still_since is None
            or event.pos.distance_to(self.fingers[event.finger]) > TAP_SLACK
        ):
            self._still_since = None
            self._drag(event)

    def update(self, now: int) -> None:
        """Report a long press, if one finger has now rested on a cell for long enough."""
        if self._still_since is not None and now - self._still_since >= LONG_PRESS_MS:
            self._still_since = None
            if cell := self._camera.cell_at(*self.fingers.values()):
                self._long_press(cell)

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
