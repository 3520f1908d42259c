"""Changing the keys."""

from functools import partial

from pygame import FRect

from ..canvas import columns, cut, rows
from ..events import Event, Key, Phase, Pointer
from ..keys import RESERVED, Command, clashes
from ..widgets import Choice, Gui
from .scene import Scene

_MODIFIERS = ("shift", "ctrl", "alt", "meta", "super", "lock")


class Rebind(Scene):
    backdrop = "difficulty"
    waiting: Command | None = None  # for its new key

    def handle(self, event: Event) -> bool:
        if self.waiting and isinstance(event, Key):
            if event.name in RESERVED and not event.repeat:
                self.waiting = None
            elif event.name and not (event.repeat or event.ctrl or event.name.endswith(_MODIFIERS)):
                self.flow.store.set("keys", self.settings.keys | {self.waiting.name: event.name})
                self.waiting = None
            return True
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            self.waiting = None
        return super().handle(event)

    def draw(self, ui: Gui) -> None:
        restore = Choice("Restore defaults", partial(self.flow.store.set, "keys", {}))
        body, footer = ui.page("Keys", self.flow.back, restore)
        ui.panel(body)
        inner = body.inflate(-40, -32)
        self._draw_status(ui, cut(inner, "bottom", 50).inflate(-28, 0))
        across = 2 if body.h > body.w else 3
        down = -(-len(Command) // across)
        places = (place for column in columns(inner, across, 20) for place in rows(column, down, 4))
        for command, place in zip(Command, places, strict=False):
            ui.hotspot(command.label, place, partial(setattr, self, "waiting", command))
            line = place.inflate(-28, 0)
            cap = cut(line, "right", 96).inflate(0, min(40 - place.h, -6))
            clash, waiting = clashes(command, self.settings), command is self.waiting
            ui.text(command.label, line, 24, "danger" if clash else "text")
            ui.box(cap, "accent" if waiting else "button", "danger" if clash else "line", 9, 2)
            key = "…" if waiting else "! " * bool(clash) + self.key(command)
            ui.text(key, cap, 22, "on_accent" if waiting else "text", "Semibold", "centre")
        footer()

    def _draw_status(self, ui: Gui, area: FRect) -> None:
        clashing = next((each for each in Command if clashes(each, self.settings)), None)
        if self.waiting:
            ui.text(f"Press the new key for “{self.waiting.label}”. Esc cancels.", area, 24, "clue")
        elif clashing:
            other = clashes(clashing, self.settings)[0]
            clash = f"“{clashing.label}” and “{other.label}” both use {self.key(clashing)}."
            ui.text(f"{clash} Change one of them.", area, 24, "danger", "Semibold")
        else:
            ui.text(
                "Choose a line, then press its new key. Esc, Tab and Enter stay.", area, 24, "quiet"
            )
