"""The game in a window. A front end's loop gives it events and the time."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from ..background import deliver, running_jobs
from ..storage import Store
from ..text import as_sentence, tr
from .notices import Notices, repair_message
from .platform import Key, Phase, Pointer, Signal, UiEvent, Window
from .scenes.pages.menu import Menu
from .scenes.routes import Route, ShowMessage
from .scenes.scene import Context, Scene
from .screen import Screen
from .stack import SceneStack

if TYPE_CHECKING:
    from .narrator import Narrator
    from .router import Router

FRAME_MS = 16
DOZE_MS = 250  # the longest between two steps, in which the store and the notices are seen to
AWAY_MS = 30_000  # without any input, the player has left


def clock() -> int:
    """The time in milliseconds. (On Windows, `monotonic` moves in steps of 16 before 3.13.)"""
    return time.perf_counter_ns() // 1_000_000


class App:
    """The game in its window. A loop calls `step` for each frame, and `rest` between two."""

    def __init__(self, store: Store, window: Window) -> None:
        self._store, self.window = store, window
        self.context = Context(store, window, self.go, clock())
        self.stack, self.screen = SceneStack(Menu(self.context)), Screen(self.context)
        self.notices = Notices(store, window)
        self._outside_shown: object = None  # `_outside` as of the last description
        self.last_input = self._recovered_at = -inf
        self._narrated = False  # since the last description
        store.write_between_frames()
        self.context.apply_language()

    @cached_property
    def router(self) -> "Router":
        """The router, made at its first use: it imports every screen, and the menu needs none."""
        from .router import Router

        return Router(self.context, self.stack, self.notices)

    def go(self, to: Route | Scene) -> None:
        """Follow a route, or show a scene."""
        self.router.go(to)
        self.context.has_left_menu |= len(self.stack.scenes) > 1

    def close(self) -> None:
        """Close the scenes, and stop their work."""
        self.stack.clear()
        self.context.backlog.close()

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Turn a bug into a report and a return to the menu. Two in a second are fatal."""
        try:
            yield
        except Exception as error:
            from ..play.crash_report import write_crash_report

            cause = write_crash_report(error, self._store.path.parent, self.window.hand_over)
            if clock() < self._recovered_at + 1000:
                raise OSError(cause) from error
            self.stack.clear()
            self.screen.painter.forget()
            self.go(ShowMessage(tr("Something went wrong"), as_sentence(cause)))
            self._recovered_at = clock()

    def step(self, events: Iterable[UiEvent], now: int) -> None:
        """Handle `events` in order, and show whatever has changed."""
        stale = self._update(now) or not self.screen.shows(self.stack.shown)
        for event in events:
            pointer = event if isinstance(event, Pointer) else None
            if stale and not (pointer and pointer.phase is Phase.MOVE):  # those come in floods
                self._lay_out()
            if event is Signal.REDRAW:
                self.screen.painter.forget()
            self.context.note_device(event)
            was_typing = self.stack.top.controls.field
            self.context.has_keyboard |= isinstance(event, Key) and not was_typing
            self.stack.handle(event)
            if (
                was_typing and not pointer
            ):  # if the field is left, no input method gets the next key
                self._lay_out()
            stale |= not (pointer and pointer.hovers) or bool(self.stack.top.controls.pressed)
            self.last_input = now
        reader = self.window.reader
        while reader.requests:
            self._lay_out()
            self._narrator.handle_request(reader.requests.pop(0), self.stack.top)
            stale = True
        if stale or now >= self.screen.next_change_at or self._outside != self._outside_shown:
            self._lay_out()
        if patches := self.screen.patches():
            self.window.paint(patches)
        if reader.needs_update or (reader.ready and not self._narrated):
            self._narrator.narrate(self.stack.top, self.notices.text)
            self._narrated = True

    def _update(self, now: int) -> bool:
        """Bring everything up to this moment, and say whether a job, a glide or a room has news."""
        self.context.now = now
        self.notices.update(now)
        news = sum(scene.keep_up(now) for scene in self.stack.scenes)
        for scene in self.stack.shown:
            scene.update(now)
        delivered = deliver()
        self.stack.top.update_on_top()
        if repair := self._store.take_repair():
            self.go(repair_message(repair))
        self.context.backlog.update(self.stack.shown[0].allows_judging)
        return self.stack.top.controls.scrolling.update(now) or delivered or news > 0

    @property
    def _outside(self) -> object:
        """All that can change a screen without an event, a job's result or its own clock."""
        return self.notices.text, self._store.version, self.context.device

    @cached_property
    def _narrator(self) -> "Narrator":
        """The narrator, made only once a screen reader listens."""
        from .narrator import Narrator

        return Narrator(self.screen, self.window.reader)

    def rest(self) -> None:
        """Between two frames, do the work that no frame should wait for."""
        for scene in self.stack.shown:
            scene.after_frame(self.screen.ui)
        self._store.update()
        now = self.context.now
        playing = self.stack.top.urgent and now - self.last_input < AWAY_MS
        self.window.sounds.update(now, expected=playing)

    def _lay_out(self) -> None:
        """Have the scenes describe themselves again, in a window of the size that they want."""
        self._outside_shown, self._narrated = self._outside, False
        self.window.fit(self.stack.top.window_size())
        self.context.note_window()
        self.screen.lay_out(self.stack.shown, self.notices)
        controls = self.stack.top.controls
        self.window.set_typing(controls.all[controls.focus].rect if controls.field else None)

    @property
    def next_step_at(self) -> float:
        """When the loop must step again, if no input comes first."""
        now, change = self.context.now, self.stack.top.next_change_at
        untold = self.window.reader.listening and not self._narrated
        gliding = self.stack.top.controls.scrolling.gliding
        if change <= now or untold or gliding or any(job.running for job in running_jobs):
            return now + FRAME_MS
        return min(change, now + DOZE_MS)
