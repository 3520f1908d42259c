"""The browser's main loop. `site/worker.js` calls `Loop.turn` at each event, and when it is due."""

import gc
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from time import time
from typing import Any

import numpy as np
from pyodide.ffi import can_run_sync

from ..background import CancelledError, Task, running_jobs, turns
from ..storage import Store
from ..text import codes, set_language, tr
from ..text.catalogues import system_language
from ..ui.app import App, clock
from ..ui.draw import BODY
from ..ui.platform import Dropped, GivenPicture, Key, Request, Signal, Typed, UiEvent
from ..ui.scenes.routes import Notify, ShowMessage
from .events import translate
from .keeping import Keeper
from .page import Page, send
from .screenshots import ReaderFinder
from .window import BrowserWindow

DATA = Path("/data")
LATE_MS = 100  # an event that has waited this long is late
LEAVING_MS = 60_000  # for which work may go on, once another tab wants the game
BUSY_MS = 500  # before the page shows its own progress bar, where the game cannot show one


class Loop:
    """The game in a worker, from the stored chunks of its store and the page's facts in JSON."""

    def __init__(self, page: Page, facts: str, stored: Any = None) -> None:
        known = json.loads(facts)
        os.environ["LANGUAGE"] = ":".join(known["languages"])
        sys.meta_path.append(ReaderFinder(page, known["game"]))
        Task.at_once, turns.on_no_switch = not can_run_sync(), self._show_busy
        self._page, self._began, self._busy = page, clock(), False
        self._leaving_since: int | None = None
        self._touched = False  # a finger is down, and so the page keeps saying so
        self._state: dict[str, object] = {}  # what the page was last told of the game
        chunks = None if stored is None else {key: data.to_bytes() for key, data in stored}
        self._keeper = Keeper(page, DATA, chunks)
        self.store = store = Store(DATA)
        self.window = window = BrowserWindow(page, store.settings, self._keeper, known)
        wanted, unread = store.settings.language, None
        try:
            window.fetch_language(code := wanted if wanted in codes() else system_language())
            set_language(code)
        except OSError as error:
            unread = ShowMessage("The game is in English for now", str(error))
        self.app = App(store, window)
        if unread:
            self.app.go(unread)
        gc.freeze()
        gc.enable()

    def turn(self, events: str) -> float:
        """Take the page's events in JSON, and return the milliseconds until the next turn."""
        app, store, self._began = self.app, self.store, clock()
        waiting, wall_clock = json.loads(events), round(1000 * time())
        with app.recovering():
            # An event that had to wait is taken at its own time, or a hold would pass for a tap.
            while waiting and (age := wall_clock - waiting[0][0]) > LATE_MS:
                then = max(self._began - age, app.context.now)
                app.step(self._translated([waiting.pop(0)]), then)
            # Under a finger the game keeps the page's time, or a stall would make a tap a hold.
            lifts = [at for at, _, *event in waiting if event[:2] == ["pointer", "UP"]]
            heard = min(lifts) if lifts else waiting[-1][0] if waiting else 0
            now = self._began - (wall_clock - heard) * self._touched
            app.step(self._translated(waiting), max(min(now, self._began), app.context.now))
            app.rest()
            self._leave_if_due()
        self._keeper.update(store.version)
        if self._busy:
            self._busy = False
            send(self._page, "busy", done=None)
        self._tell_state()
        return max(app.next_step_at - clock(), 1)

    def _translated(self, events: list[list[Any]]) -> Iterator[UiEvent]:
        """Yield the game's events for the page's, and see to those that are no input."""
        window, go = self.window, self.app.go
        for _, number, *event in events:
            if event[:2] != ["pointer", "MOVE"] and event[0] != "touched":
                window.reader.seen = max(window.reader.seen, number)
            match event:
                case ["facts", facts]:
                    window.note(facts)
                    yield Signal.REDRAW
                case ["touched", touched]:
                    self._touched = touched
                case ["request", name, press]:
                    window.reader.requests.append(Request(name, press))
                case ["dropped", names]:
                    yield Dropped(tuple(map(Path, names)))
                case ["chosen", names]:
                    window.on_chosen(list(map(Path, names)))
                    yield Signal.REDRAW
                case ["picture", width, height]:
                    yield self._picture(width, height)
                case ["updated"]:
                    go(Notify(tr("A new version is ready for the next start."), long=True))
                case ["saved", "taken"] if not self._keeper.error:
                    send(self._page, "moved")  # it slept through the other tab's call
                case ["saved", trouble]:
                    self._keeper.note_saved(trouble)
                case ["leave"]:
                    self._leaving_since = clock()
                    yield Signal.BLUR
                case _ if translated := translate(event):
                    top = self.app.stack.top
                    yield translated
                    # The page's focus had not yet followed the game's into this field.
                    typing = top is self.app.stack.top and top.controls.field
                    if typing and isinstance(translated, Key) and not translated.ctrl:
                        yield Typed(event[1] * (len(event[1]) == 1))

    def _picture(self, width: int, height: int) -> GivenPicture:
        """Take the pixels of a picture that the page has decoded."""
        gc.collect()  # closed screens may hold earlier pictures, and this memory never shrinks
        self._page.read_picture(pixels := np.empty((height, width, 3), np.uint8))
        return GivenPicture(pixels)

    def _leave_if_due(self) -> None:
        """Make way for another tab once all is stored. With what cannot be, this one stays open."""
        if self._leaving_since is None:
            return
        self.app.context.backlog.close()
        if clock() > self._leaving_since + LEAVING_MS:
            self.app.stack.clear()
        if self._keeper.error:
            self._leaving_since = None
            send(self._page, "staying")
        elif not (running_jobs or self.store.behind or self._keeper.is_behind(self.store.version)):
            send(self._page, "moved")

    def _tell_state(self) -> None:
        """Tell the page what its Back button, its own colours and a closing tab need to know."""
        ui = self.app.screen.ui
        state: dict[str, object] = {
            "deep": len(self.app.stack.scenes) > 1,
            "unsaved": bool(self._keeper.error and self.app.context.has_left_menu),
            "theme": ui.theme.path("any").parent.name,
            "fontSize": ui.font_size(BODY) / ui.density,
            "colours": {ink: ui.theme[ink] for ink in ("text", "popup", "board", "clue")},
        }
        if state != self._state:
            self._state = state
            send(self._page, "state", **state)

    def _show_busy(self, fraction: float) -> None:
        """Have the page show progress and Cancel, for work that is holding up this turn."""
        if clock() - self._began > BUSY_MS:
            self._busy = True
            send(self._page, "busy", done=fraction)
            if self._page.is_revoked(self.window.facts["cancel"]):
                raise CancelledError
