"""Progress and a Cancel button, while the player waits for slow work."""

from collections.abc import Callable
from math import cos
from typing import TYPE_CHECKING, Generic, TypeVar

from ..canvas import cut
from ..jobs import Job
from ..widgets import Choice, Gui
from .scene import Scene

if TYPE_CHECKING:
    from ..flow import Flow

T = TypeVar("T")


class Waiting(Scene, Generic[T]):
    def __init__(self, flow: "Flow", title: str, job: Job[T], then: Callable[[], object]) -> None:
        super().__init__(flow)
        self.title, self.job, self._then = title, job, then

    @property
    def moving(self) -> bool:
        return True

    def update(self, now: int) -> None:
        if self.job.done and self.flow.scene is self:
            self.flow.back()
            self._then()

    def close(self) -> None:
        self.job.cancel()

    def draw(self, ui: Gui) -> None:
        inner = ui.dialog(self.title, (720, 250))
        ui.buttons(cut(inner, "bottom", 58), [Choice("Cancel", self.flow.back, "Esc")])
        track = cut(inner, "top", 14).move(0, 14)
        ui.box(track, "button", "line", 7)
        bar = track.move_to(w=round(track.w * (self.job.progress or 0.2) / 8) * 8)
        if not self.job.progress:  # no telling how far it is
            bar.x += (track.w - bar.w) * (1 - cos(self.flow.now / 400)) / 2
        ui.box(bar, "accent", radius=7)
