"""The main loop."""

import sys
import time
from collections.abc import Hashable, Iterable

import pygame

from ..storage.store import Store
from .events import Phase, Pointer, Translator
from .flow import Flow
from .jobs import Job
from .theme import Theme
from .widgets import Gui
from .window import Window, start_video

FRAME_MS = 16
IDLE_MS = 50
ALERT_MS = 2000  # after any input, more is likely


def clock() -> int:
    return time.monotonic_ns() // 1_000_000


class App:
    def __init__(self, store: Store, windowed: bool = False) -> None:
        self._store = store
        self._style = store.settings.theme, store.settings.colour
        theme, desktop = Theme(*self._style), start_video()
        fullscreen = store.settings.fullscreen and not windowed
        # Going fullscreen is mostly waiting, which is time enough to decode the first picture.
        decoding = Job(lambda: fullscreen and theme.backdrop("menu", desktop), patience=0.001)
        self.window = Window(desktop, fullscreen)
        decoding.wait()
        self.flow = Flow(store, self.window, clock())
        self._translator = Translator(self.window)
        self.ui = Gui(self.window.surface, theme)
        self._stale = True  # the picture, and so the controls, may be out of date
        self._drawn: Hashable = None
        self._unshown = False
        self._last_input = 0

    def run(self) -> None:
        sys.setswitchinterval(0.0005)  # so that slow work in a thread cannot hold up a frame
        try:
            self.step([], clock())
            while self.flow.running:
                self.step(self._wait(), clock())
        finally:
            self.close()

    def close(self) -> None:
        self.flow.close()
        self.window.native.destroy()

    def step(self, events: Iterable[pygame.Event], now: int) -> None:
        """Handle `events` in order, and show a frame if anything has changed."""
        self.flow.update(now)
        self._stale |= self.flow.scene.controls is not self.ui.controls  # slow work has led on
        for event in filter(None, map(self._translator.translate, events)):
            moving = isinstance(event, Pointer) and event.phase is Phase.MOVE
            if self._stale:
                self._draw()
            self.flow.handle(event)
            self._stale, self._last_input = not moving, now
        if self._stale or self._drawn != self.flow.look():
            self._draw()
        if self._unshown:
            self._unshown = False
            self.window.native.flip()

    def _wait(self) -> list[pygame.Event]:
        """`event.wait` answers at once but wakes every millisecond, so a still screen polls."""
        scene, now = self.flow.scene, self.flow.now
        if scene.moving or scene.urgent or now - self._last_input < ALERT_MS:
            timeout = FRAME_MS - (clock() - now) if scene.moving else FRAME_MS
            return [pygame.event.wait(max(timeout, 1)), *pygame.event.get()]
        time.sleep(IDLE_MS / 1000)
        return pygame.event.get()

    def _draw(self) -> None:
        surface, settings = self.window.surface, self._store.settings
        style = settings.theme, settings.colour
        if style != self._style or surface.size != self.ui.size:
            self.ui = Gui(surface, self.ui.theme if style == self._style else Theme(*style))
            self._style = style
        self.ui.surface = surface
        look = self.flow.look()  # first, as a job may end in mid-frame
        self.flow.draw(self.ui)
        self.window.set_typing(self.flow.scene.controls.field is not None)
        self._stale, self._drawn, self._unshown = False, look, True
