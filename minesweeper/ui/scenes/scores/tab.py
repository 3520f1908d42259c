"""What the tabs of High scores share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Generic, TypeVar

from ....background import NO_JOB, start
from ....engine import Level
from ....model import level_title, mode_title
from ....text import tr
from ...draw import BODY, Viewport
from ...platform import UiEvent, key_label
from ...widgets import Box, Button, Paragraph, Widget
from ..scene import Context, Scene

T = TypeVar("T")

PAGE_WIDTH = 1700  # at which Games shows every column
_PATIENCE = 0.02  # seconds that a frame waits for the answer to a new question
_REFRESH_MS = 1000  # the least time between two readings, while the store keeps changing


@dataclass
class LevelAndMode:
    """The level and mode that the tabs show. They share one, so that a choice holds in all."""

    level: Level
    mode: str

    @property
    def titles(self) -> dict[str, str]:
        """The translated titles of both, for the {level} and {mode} of a message."""
        return {"level": level_title(self.level), "mode": mode_title(self.mode)}


class Tab(ABC):
    """The base of one tab of High scores. The page takes its bar, body and buttons from it."""

    def __init__(self, page: Scene, table: LevelAndMode) -> None:
        self.page, self.context, self.table = page, page.context, table
        self.store = page.context.store

    @abstractmethod
    def bar(self, ui: Viewport) -> Widget:
        """Return the row of controls above the body, which choose what the body shows."""

    @abstractmethod
    def body(self, ui: Viewport) -> Widget:
        """Return the tab's main content."""

    def buttons(self) -> list[Button]:
        """Return the tab's buttons, for the bottom right of the page."""
        return []

    def update(self) -> None:  # noqa: B027
        """Catch up with the store. The page calls this each time before it describes the tab."""

    @property
    def next_change_at(self) -> float:
        """The time at which the tab next changes without any input."""
        return inf

    def handle(self, event: UiEvent) -> bool:
        """Offer an input event to the tab, and return whether the tab has used it up."""
        return False

    def watch(self) -> None:  # noqa: B027
        """Open the selected game in Review, if the tab has one."""

    def watch_button(self) -> Button:
        """Return the Watch replay button, which Enter presses."""
        return Button("watch", tr("Watch replay"), self.watch, key_label("return"), primary=True)


class Query(Generic[T]):
    """A value read from the store in a job. The last answer stands until the next is ready."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.value: T | None = None
        self.error = ""
        self._job = NO_JOB
        self._asked: object = None
        self._version, self._again_at = -1, 0  # the store's version, and when to read it again

    def ask(self, work: Callable[[], T]) -> None:
        """Run `work` in a job, if it differs from the last one or the store has changed.

        `work` must be a `Call`, so that the same question compares equal.
        """
        store = self._context.store
        question = work, store.settings.own_names, store.settings.levels  # as answers go by those
        is_new = question != self._asked
        if is_new or self._context.now >= self.next_change_at:
            self._job.cancel()
            self._asked, self._version = question, store.version
            self._job = start(work, self._answer, partial(self._answer, None), _PATIENCE * is_new)

    def _answer(self, value: T | None, error: str = "") -> None:
        """Keep the job's result or its error, and put off the next reading for a while."""
        self.value, self.error, self._again_at = value, error, self._context.now + _REFRESH_MS

    @property
    def next_change_at(self) -> float:
        """When to ask again, because the store has changed since the last answer."""
        is_current = self._job.running or self._version == self._context.store.version
        return inf if is_current else self._again_at

    def placeholder(self) -> Widget:
        """Return what to show while there is no value: the error if there was one, or a blank."""
        return unreadable_note(self.error) if self.error else centred_note("")


def centred_note(text: str, size: float = BODY) -> Widget:
    """Return quiet text for the middle of a panel that has nothing else to show."""
    return Box(Paragraph(text, size, "quiet", align="centre"), pad=(30, 0), down=0.45, grow=1)


def unreadable_note(cause: str) -> Widget:
    """Return a centred note that says why the scores cannot be read."""
    return centred_note(tr("The scores cannot be read: {cause}.", cause=cause))
