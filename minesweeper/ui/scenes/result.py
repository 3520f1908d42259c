"""Win and Loss: the board stays where it is, with the result under it."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from pygame import FRect

from ...engine.field import Tiles
from ...engine.level import Cell
from ...engine.metrics import bbbv_per_second, points
from ...engine.mouse import Clicks, Mouse
from ...engine.moves import Action
from ...storage.record import DEFAULT_NAME, MAX_NAME, Record
from ...storage.tables import seconds
from ..board_input import mouse_event
from ..board_view import BoardView
from ..canvas import cut
from ..effects import CONFETTI_MS, draw_confetti
from ..events import Event, Key, Phase, Pointer, Text
from ..keys import Command, Commands
from ..text_field import TextField
from ..touch import DoubleClick
from ..widgets import Gui
from ..words import caption, plural
from .board_scene import BoardScene, Header, Strip
from .play import GUARD_MS

if TYPE_CHECKING:
    from ..flow import Flow

NAME = "Your name"


class Result(BoardScene):
    face: str

    def __init__(self, flow: "Flow", record: Record, view: BoardView) -> None:
        super().__init__(flow, view)
        self.record, self.game = record, record.game
        self.ended = flow.now
        self._mouse, self._double = Mouse(self.game, Clicks()), DoubleClick()

    def commands(self) -> Commands:
        return {**super().commands(), Command.AGAIN: partial(self.flow.again, self.record)}

    def handle(self, event: Event) -> bool:
        if self.flow.now - self.ended < GUARD_MS:
            match event:
                case Key(name="space" | "return"):
                    return True
                case Text(text=" ") if self.controls.field and self.controls.field.selected:
                    return True
                case Pointer(phase=Phase.DOWN) if event.finger is not None:
                    return True
                case Pointer(phase=Phase.DOWN) if self.camera.cell_at(event.pos):
                    return True
        if isinstance(event, Pointer) and event.finger is None and self._mouse.held:
            self.click(event)
            return True
        return super().handle(event)

    def click(self, event: Pointer) -> None:
        if action := self._mouse.handle(mouse_event(event, self.view, 0)):
            self.tap(self._mouse.cell if action is Action.OPEN else None)

    def tap(self, cell: Cell | None) -> None:
        if self._double.completes(cell, self.flow.now):
            self.flow.deal()

    def leave(self, pause: bool) -> None:
        super().leave(pause)
        self._mouse = Mouse(self.game, Clicks())

    def tiles(self, window: tuple[slice, slice] = np.s_[:, :]) -> Tiles:
        return self.game.view(window)

    def header(self) -> Header:
        stop, ms = self.game.rules.clock_stop, self.game.elapsed()
        clock = str(stop) if stop and ms >= stop * 1000 else seconds(ms)
        return Header(self.game.mines_left, self.face, clock, caption(self.record))


class Win(Result):
    backdrop, face = "win", "cool"

    def __init__(self, flow: "Flow", record: Record, view: BoardView) -> None:
        super().__init__(flow, record, view)
        keys = [score.key for score in flow.store.top_ten(self.game.level, record.mode)]
        self.place = keys.index(record.key) + 1 if record.key in keys else None
        self.name = TextField(self.settings.name, MAX_NAME, changed=self._rename)
        if self.place and not self.settings.name:
            self.controls.focus = NAME

    def _rename(self) -> None:
        """Every letter is stored as it is typed, so that no way of leaving loses the name."""
        typed = self.name.text if self.name.text.strip() else ""
        self.record.name = typed or DEFAULT_NAME
        self.flow.store.save(self.record)
        self.flow.store.set("name", typed)

    def escape(self) -> None:
        if self.controls.field:
            self.controls.focus = ""
        else:
            super().escape()

    @property
    def moving(self) -> bool:
        return self.settings.animations and self.flow.now - self.ended < CONFETTI_MS

    def strip(self) -> Strip:
        assert self.game.board
        bbbv, ms = self.game.board.bbbv, self.game.elapsed()
        rank = {None: "You won!", 1: "A new best time!"}.get(self.place, f"Number {self.place}!")
        speed = bbbv_per_second(bbbv, ms)
        text = f"3BV {bbbv}" + (f" · {speed:.2f} 3BV/s" if speed else "")
        choices = [
            self.choice(Command.SCORES, "Scores"),
            self.choice(Command.NEW, "New game", primary=True),
        ]
        title = f"{rank} {seconds(ms)} s · {plural(points(bbbv, ms), 'point')}"
        return Strip(title, text, choices, "clue")

    def draw_beside_buttons(self, ui: Gui, room: FRect) -> None:
        if self.place:
            ui.field(NAME, cut(room, "right", min(room.w, 250)), self.name, self._named)

    def _named(self) -> None:
        self.controls.focus = ""
        self.flow.scores()

    def draw(self, ui: Gui) -> None:
        super().draw(ui)
        if self.moving:
            draw_confetti(ui, self.flow.now - self.ended)


class Loss(Result):
    backdrop, face = "loss", "dead"

    def strip(self) -> Strip:
        left = self.game.safe_left
        choices = [self.choice(Command.AGAIN), self.choice(Command.NEW, "New game", primary=True)]
        return Strip("You hit a mine.", f"{plural(left, 'safe cell')} to go.", choices, "danger")
