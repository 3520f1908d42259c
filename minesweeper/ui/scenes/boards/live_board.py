"""A board that is being played."""

from collections.abc import Callable
from functools import partial

from ....engine import Board, Cell, MouseButton, Status
from ....play.coach import Help
from ....play.events import Cue, GameEvent, Listener, Moved, Refusal
from ....play.session import Session
from ....text import tr
from ...board.input import BoardInput
from ...board.touch import DOUBLE_MS, OnLift
from ...board.view import BoardView
from ...draw import Canvas, Ink, Viewport
from ...geometry import FRect
from ...platform import Command, Commands, Device, Pointer
from ...widgets import Control, ControlState, Piece, Widget, control_fill
from ..routes import Notify, WaitFor
from ..scene import Context
from .card import tap_switch
from .guard import Press
from .shown_board import ShownBoard
from .wording import refusal_text


class LiveBoard(ShownBoard):
    """A session's board on screen: it turns input into moves, and gives them motion and sound.

    `listener` hears what the session reports, for as long as the board is on screen.
    """

    def __init__(
        self, context: Context, view: BoardView, session: Session, listener: Listener
    ) -> None:
        super().__init__(context, view, session.coach, session.shown_tiles, self._invite_question)
        self._session, self._game = session, session.game
        self._input = BoardInput(session, view, lambda: context.pointer)
        self._listeners = [context.window.sounds.play_for, self._hear, listener]
        session.listeners += self._listeners
        session.lay_by = self._lay

    def close(self) -> None:
        """Stop listening to the session, as the board leaves the screen."""
        super().close()
        for listener in self._listeners:
            self._session.listeners.remove(listener)

    def _hear(self, event: GameEvent) -> None:
        """Show what the session reports."""
        game, now, animate = self._game, self.context.now, self.context.store.settings.animations
        if (
            isinstance(event, Moved)
            and not event.move.opens
            and self.context.device is Device.TOUCH
        ):
            self.context.window.vibrate()
        match event:
            case Refusal():
                self.context.go(Notify(refusal_text(event)))
            case Moved(move) if animate:
                self.view.animate(move, now, blast=game.status is Status.LOST)
            case Cue.HIT:
                self.guard.block(Press.MOVE_KEY)
                if self.context.on_phone:  # a card's buttons now lie where cells were
                    self.guard.block(Press.FINGER)
                self.view.cursor = self.view.cursor if self.is_read_aloud else None
            case Cue.TOOK_BACK:
                self.view.animation_ends = 0
            case Cue.LOST if animate:  # perhaps long after the hit
                self.view.animate(game.moves[game.last_open or 0], now, blast=True)

    def _lay(self, lay: Callable[[], Board], then: Callable[[Board], object]) -> None:
        """Lay the mines in a job, with a dialog if that is slow."""
        titles = tr("Laying the mines…"), tr("Laying the mines did not work")
        self.context.go(WaitFor(*titles, lay, then))

    # The picture

    @property
    def hidden(self) -> bool:
        """Whether the cells are covered up, because the game is paused."""
        return self._session.hidden

    @property
    def start(self) -> Cell | None:
        """The cell that is marked to start from, until the first open."""
        return self._session.record.start if self._game.status is Status.READY else None

    @property
    def _last_played(self) -> Cell | None:
        return self._game.last_cell

    @property
    def tap_flags(self) -> bool:
        """Whether the switch shows, and is set so that a tap flags and a hold digs."""
        return self.one_tap and self.view.flagging

    def switch(self) -> Widget | None:
        """The switch between digging and flagging, if a finger plays with single taps."""
        return tap_switch(self.view.flagging, self._set_flagging) if self.one_tap else None

    def _set_flagging(self, flagging: bool) -> None:
        self.view.flagging = flagging

    def pressed(self) -> list[Cell]:
        """The cells that look pushed in, by the mouse or by a finger that is about to play."""
        fingers = self._touch.pressed if self._plays_at_once else ()
        under = (cell for each in fingers for cell in self._input.pushed_in(each))
        return [*self._session.mouse.pressed, *under]

    def describe(self, ui: Viewport) -> list[Piece]:
        """The cells with any pressed ones, advice and the cursor; or, if paused, a play button."""
        view = self.view
        if self.hidden:
            frame = view.frame(ui, empty=True)
            resume = Control(
                "board", tr("Resume"), self._resume, skin=_draw_play_button, focusable=False
            )
            return [frame, Piece(frame.area, resume)]
        if self.one_tap:
            self._input.deselect()
        # The frame shows how the switch is set, also while a card hides that.
        ink: Ink = "accent" if self.tap_flags else "board"
        pressed, tint = self.pressed(), self._game.rules.tint_overflagged
        pieces = view.cells(ui, self.tiles, self.context.now, pressed, self.start, tint, ink)
        pieces += view.advice(ui, self.tiles, self.coach)
        cell = self._input.selected or view.cursor
        return [*pieces, view.cursor_ring(ui, cell)] if cell else pieces

    def buttons(self, ui: Viewport) -> list[Piece]:
        """The round buttons beside a tapped cell."""
        return self._input.buttons(ui)

    def update(self, now: int) -> None:
        """Move the session's clock on to this time."""
        self._session.update(now)
        super().update(now)

    @property
    def next_change_at(self) -> float:
        return min(super().next_change_at, self._session.next_second)

    # Input

    @property
    def takes_keys(self) -> bool:
        """Whether the arrows, Space and Enter are for the board, as they are during play."""
        return not self._session.paused or super().takes_keys

    @property
    def awaits_answer(self) -> bool:
        """Whether play waits for an answer in the strip: to a hint, an offer or a pause."""
        return bool(self.coach.offered or self.coach.page or self._session.paused)

    def commands(self) -> Commands:
        """The keys for moves and help, or while the game stands still those that still work."""
        session, commands = self._session, dict(super().commands())
        if not session.paused:
            helps = {Command.HINT: Help.HINT, Command.ODDS: Help.ODDS}
            asks = {command: partial(session.ask, each) for command, each in helps.items()}
            return {**commands, **self._input.commands(), **asks}
        if self.coach.before_hit:
            return commands | {Command.HINT: self.coach.turn}
        del commands[Command.ASK]
        return commands

    def _invite_question(self) -> None:
        """Let the player ask about a cell: as it was before the hit, if a mine has been hit."""
        self._input.deselect()
        self.coach.ask_about_hit() if self.coach.before_hit else self._session.ask(Help.CELL)

    def _resume(self) -> None:
        """Resume at a click on the hidden board. The second half of a double click is no move."""
        self._session.resume(self.context.now)
        self.guard.block(Press.SAME_CELL, ms=DOUBLE_MS)

    def escape(self, walking: bool) -> bool:
        """Put away the round buttons, or else what the coach shows. False if there was nothing."""
        selected, self._input.selected = self._input.selected, None
        return bool(selected) or (not self.hidden and super().escape(walking))

    def is_dragging(self, event: Pointer) -> bool:
        """Whether this finger, or a button of the mouse, came down on the board and is held."""
        return super().is_dragging(event) or (
            event.finger is None and bool(self._session.mouse.held)
        )

    def point(self, event: Pointer) -> None:
        """Take an event of the mouse or a finger: as part of a move, or as a tap or a drag."""
        if event.finger is None and (self._session.mouse.held or not self._is_like_finger(event)):
            self._input.mouse(event)
        else:
            super().point(event)

    def _is_like_finger(self, event: Pointer) -> bool:
        """Whether the mouse now taps and drags as a finger does, and makes no move by itself."""
        taps = self.coach.asking or self.context.store.settings.round_buttons or self.tap_flags
        stopped = self._session.paused or self.camera.too_far or None in self._touch.fingers
        return stopped or (taps and event.button is MouseButton.LEFT and not event.shift)

    @property
    def _plays_at_once(self) -> bool:
        """Whether a tap on a cell is now a move, and not a question, a zoom or a selection."""
        busy = self._session.paused or self.coach.asking or self.camera.too_far
        return self.one_tap and not busy

    def _tap(self, cell: Cell | None) -> None:
        """Select or open the tapped cell, unless the tap is a question or a zoom."""
        asks = self.coach.asking or self.coach.looking_back
        if not self.hidden and (asks or self.camera.too_far):
            super()._tap(cell)
        elif cell and self._plays_at_once and self.camera.is_at_cut(cell):
            self.camera.reveal(cell)
        elif cell and self._plays_at_once:
            self.view.cursor = None
            self._input.play_at_once(cell, held=False)
        elif not self._session.paused:
            self.view.cursor = None
            self._input.tap(cell, self.context.now)

    def _long_press(self, cell: Cell) -> OnLift | None:
        """Flag the cell on which a finger rests, or dig there if the switch says so.

        A dig waits for the finger to lift, as it may only be slow to begin a drag.
        """
        if self._plays_at_once and self.tap_flags:
            self.context.window.vibrate()
            return partial(self._input.play_at_once, cell, held=True)
        if self._plays_at_once:
            self._input.play_at_once(cell, held=True)
        elif not self.camera.too_far:
            self._input.flag(cell)
        return None

    def leave(self, pause: bool) -> None:
        """Let go of every button, as input now goes elsewhere. With `pause`, pause the game."""
        super().leave(pause)
        self._input.deselect()
        self._session.release_buttons()
        if pause and self._session.timed:
            self._session.pause()


def _draw_play_button(ui: Canvas, area: FRect, state: ControlState) -> None:
    ui.disc(area.center, 64, control_fill(ui, "button", state), "line")
    ui.icon("play", area.center, 56)
