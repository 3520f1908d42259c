"""The desktop's main loop."""

import gc
import sys
import time

import pygame

from ..ui.app import FRAME_MS, App, clock
from .events import EventTranslator, take_events
from .window import DesktopWindow

IDLE_MS = 50  # between two looks for input, on a still screen
ALERT_MS = 2000  # after any input, more is likely


def favour_frames() -> None:
    """Tune Python so that neither a job nor the garbage collector holds up a frame."""
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)  # there, any less is 0
    gc.freeze()


def run(app: App, window: DesktopWindow) -> None:
    """Show frames until the player exits, and then close the window."""
    favour_frames()
    translator = EventTranslator(window)
    try:
        with app.recovering():
            app.step([], clock())
        while app.stack.running:
            with app.recovering():
                app.rest()
                window.attach_reader()
                app.step(translator.translate_all(_wait(app)), clock())
    finally:
        app.close()
        window.close()


def _wait(app: App) -> list[pygame.Event]:
    """Wait for input, or until the next frame is due, and return any events.

    `event.wait` answers at once but wakes every millisecond, so a still screen polls.
    """
    due, now = app.next_step_at, app.context.now
    if due <= now + FRAME_MS or app.stack.top.urgent or now - app.last_input < ALERT_MS:
        return take_events(max(round(min(due - clock(), FRAME_MS)), 1))
    while not (events := take_events()) and clock() < due:
        time.sleep(IDLE_MS / 1000)
    return events
