"""Progress and a Cancel button, while the player waits for slow work."""

from functools import partial
from math import cos
from time import monotonic
from typing import Generic, TypeVar

from ....background import Task, start
from ....text import as_sentence
from ...draw import Canvas
from ...geometry import FRect
from ...widgets import Art, Call, Callback, Widget
from ..routes import ShowMessage, WaitFor
from ..scene import Context
from .dialog import Dialog

T = TypeVar("T")

PATIENCE = 0.1  # seconds before the dialog shows


class Waiting(Dialog, Generic[T]):
    """Runs the work of a `WaitFor`, shows its progress if it is slow, and then goes on."""

    width = 720

    def __init__(self, context: Context, wait: WaitFor[T]) -> None:
        super().__init__(context, wait.title)
        self._wait = wait
        self._next: Callback | None = None  # what is to be done, once the work has ended
        began = monotonic()
        self._job = start(wait.work, self._succeed, self._fail, PATIENCE)
        # With no other thread the work is over by now, however slow. The dialog then stays until
        # the loop's time has caught up, and so takes the presses that were made meanwhile.
        took = monotonic() - began
        self._stays_until = context.now + 1000 * took * (Task.at_once and took > PATIENCE)

    def begin(self) -> None:
        """Go on at once if the work is done already, and else show this dialog."""
        if self._next and self.context.now >= self._stays_until:
            self._next()
        elif self._next or self._job.running:  # or else a browser's own button has cancelled it
            self.go(self)

    def _succeed(self, result: T) -> None:
        """Keep the work's result, to be given to the route's `then` when the dialog closes."""
        self._next = partial(self._wait.then, result)

    def _fail(self, cause: str) -> None:
        """Keep the work's error, to be shown as a message when the dialog closes."""
        self._next = partial(self.go, ShowMessage(self._wait.error_title, as_sentence(cause)))

    @property
    def next_change_at(self) -> float:
        return self.context.now

    def update_on_top(self) -> None:
        """Close the dialog and go on, if the work has ended."""
        if self._next and self.context.now >= self._stays_until:
            self.back()
            self._next()

    def close(self) -> None:
        """Cancel the work."""
        self._job.cancel()

    def body(self) -> Widget:
        progress = self._job.progress
        # Until the work reports progress, a short bar swings from side to side.
        sway = 0 if progress else (1 - cos(self.context.now / 400)) / 2
        return Art(Call(_draw_bar, progress or 0.2, sway), height=40)


def _draw_bar(share: float, sway: float, ui: Canvas, area: FRect) -> None:
    """Draw a progress bar that fills `share` of its track, slid right by `sway`, from 0 to 1."""
    track = area.move_to(h=14, centery=area.centery)
    ui.box(track, "button", "line", 7)
    bar = track.move_to(w=round(track.w * share / 8) * 8)
    ui.box(bar.move((track.w - bar.w) * sway, 0), "accent", radius=7)
