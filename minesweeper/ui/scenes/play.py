"""The Play screen."""

from collections.abc import Hashable
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

import numpy as np

from ...engine.field import Tile, Tiles
from ...engine.game import Status
from ...engine.level import Cell
from ...engine.moves import Action, Kind
from ..board_input import BoardInput
from ..board_view import BoardView
from ..controls import Callback, Control
from ..events import Event, Key, Pointer
from ..keys import Command, Commands
from ..session import Session
from ..widgets import Choice, Gui
from ..words import caption, clock, plural
from .board_scene import BoardScene, Header, Strip

if TYPE_CHECKING:
    from ..flow import Flow

GUARD_MS = 700  # after a game's end or a hit, in which a fast player's next input does nothing


class Play(BoardScene):
    def __init__(self, flow: "Flow", session: Session, view: BoardView) -> None:
        super().__init__(flow, view)
        self.session, self.game = session, session.game
        self.input = BoardInput(session, view, self.settings, self._act)
        self._second = session.elapsed // 1000
        self._out_of_flags = False
        self._guard_until = 0
        self._prepared: Hashable = None

    # Input

    def commands(self) -> Commands:
        commands: dict[Command, Callback] = {
            **super().commands(),
            Command.AGAIN: partial(self.flow.again, self.session.record),
        }
        if self.game.live:
            commands[Command.PAUSE] = self._resume if self.session.paused else self._pause
        return commands if self.session.paused else {**commands, **self.input.commands()}

    def handle(self, event: Event) -> bool:
        guarded = self.flow.now < self._guard_until
        if guarded and isinstance(event, Key) and event.name in ("space", "return"):
            return True
        if self.session.paused:
            return super().handle(event)
        if isinstance(event, Pointer) and event.finger is None and self.session.mouse.held:
            self.input.mouse(event)  # a drag that began on the board stays with it
            return True
        if isinstance(event, Key) and not (event.name == "tab" or self._for_focus(event)):
            if event.name == "return" and not event.repeat:
                self.input.open_at_cursor()
            return False
        return super().handle(event)

    def _for_focus(self, key: Key) -> bool:
        """Enter and Space go to a button that Tab has reached; other keys return to the board."""
        if key.name in ("return", "space") and self.controls.focus in self.controls.all:
            return True
        if not key.name.endswith("shift"):
            self.controls.focus = ""
        return False

    def click(self, event: Pointer) -> None:
        if self.input.wants_touch(event) or self.session.paused:
            super().click(event)
        else:
            self.input.mouse(event)

    def tap(self, cell: Cell | None) -> None:
        if not self.session.paused:
            self.input.tap(cell, self.flow.now)

    def long_press(self, cell: Cell) -> None:
        if not self.session.paused:
            self.input.press(Action.FLAG, cell)

    def escape(self) -> None:
        if self.input.selected:
            self.input.selected = None
        else:
            super().escape()

    def leave(self, pause: bool) -> None:
        super().leave(pause)
        self.input.selected = None
        self.session.let_go()
        if pause and self.session.timed:
            self.session.pause()

    # The game

    def update(self, now: int) -> None:
        self.session.update(now)
        super().update(now)
        second, stop = self.session.elapsed // 1000, self.game.rules.clock_stop
        if second > self._second and (stop is None or second <= stop):
            self.flow.sounds.play("tick")
        self._second = second

    def _act(self, action: Action, cell: Cell) -> None:
        started = self.session.started
        move = self.session.act(action, cell)
        blank = self.game.field.tile(cell) == Tile.COVERED
        self._out_of_flags = move is None and action is Action.FLAG and blank
        if move is None:
            return
        if self.session.started and not started:
            self.flow.started(self)
        lost = self.game.status is Status.LOST
        if self.settings.animations:
            self.view.animate(move, self.flow.now, blast=lost)
        if not self.game.live:
            self.flow.sounds.play("boom" if lost else "win")
            self._guard_until = self.flow.now + GUARD_MS
            self.controls.focus = ""
        if self.game.over:
            self.flow.finish(self)

    def _pause(self) -> None:
        self.leave(pause=True)
        self.session.pause()

    def _resume(self) -> None:
        self.controls.focus = ""
        self.session.resume(self.flow.now)

    def _take_back(self) -> None:
        self.session.note(Kind.TAKE_BACK)
        self.view.still_from = 0
        self._resume()

    def _give_up(self) -> None:
        hit = self.game.moves[-1]
        self.session.note(Kind.GIVE_UP)
        if self.settings.animations:
            self.view.animate(hit, self.flow.now, blast=True)
        self.flow.finish(self)

    # The picture

    @property
    def urgent(self) -> bool:
        return not self.session.paused

    @property
    def shows_board(self) -> bool:
        return not (self.session.paused and self.game.live)

    def look(self) -> Hashable:
        return super().look(), tuple(self.session.mouse.pressed), len(self.game.moves)

    def tiles(self, window: tuple[slice, slice] = np.s_[:, :]) -> Tiles:
        return self.game.view(window)

    def header(self) -> Header:
        game = self.game
        face = "dead" if not game.live else "surprised" if self.session.mouse.armed else "calm"
        time = clock(self.session.elapsed, game.rules)
        return Header(game.mines_left, face, time, caption(self.session.record))

    def strip(self) -> Strip:
        game = self.game
        chances = f"{plural(game.chances, 'chance')} left"
        if game.can_take_back:
            choices = [Choice("No", self._give_up), Choice("Yes", self._take_back, "Enter", True)]
            text = "You hit a mine. Yes plays on from just before it, unranked. No ends the game."
            return Strip(f"Take it back? {chances}", text, choices, "danger")
        if self.session.paused:
            resume = self.choice(Command.PAUSE, "Resume", primary=True)
            menu = Choice("Menu", self.flow.back, "Esc")
            return Strip("Paused", "The clock is stopped.", [menu, resume])
        choices = [self.choice(Command.PAUSE)]
        if self._out_of_flags:
            text = "There are as many flags as mines, so one of them is wrong. Take one off first."
            return Strip("No flags left", text, choices, "clue")
        if game.status is Status.READY:
            title = "Start at the marked cell" if self.session.record.start else "Open any cell"
            text = "Left click opens a cell, right click flags it."
        else:
            title = f"{plural(game.safe_left, 'safe cell')} to go"
            text = ""
        return Strip(f"{title} · {chances}" if game.rules.chances else title, text, choices)

    def draw(self, ui: Gui) -> None:
        super().draw(ui)
        self.input.draw_buttons(ui)
        if self._prepared != (ui.theme, ui.size):
            self._prepared = ui.theme, ui.size
            self.flow.sounds.load()
            # Decoding a backdrop takes several frames, which the last move must not wait for.
            for name in ("loss", "win"):
                Thread(target=ui.theme.backdrop, args=(name, ui.size)).start()

    def draw_board(self, ui: Gui) -> None:
        if self.shows_board:
            start = self.session.record.start if self.game.status is Status.READY else None
            pressed, tint = self.session.mouse.pressed, self.game.rules.tint_crowded
            self.view.draw(ui, self.tiles, self.flow.now, pressed, start, tint)
            if cell := self.input.selected or self.input.cursor:
                self.view.draw_cursor(ui, cell)
        else:
            bed = self.view.draw_bed(ui)
            ui.add(Control("Board", ui.pixels(bed), self._resume, focusable=False))
            ui.disc(bed.center, 64, ui.lit("Board", "button"), "line")
            ui.icon("play", bed.center, 56)
