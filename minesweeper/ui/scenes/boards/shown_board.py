"""Boards that are not played: one to look at and ask about, and one whose game has just ended."""

from functools import partial
from math import inf

from ....engine import Action, Cell, Clicks, Game, Mouse, MouseButton, Span, Status, Tile, Tiles
from ....play.coach import Coach
from ....solver.work import fits_solver
from ...board.input import mouse_event
from ...board.sketch import subject_of
from ...board.touch import LONG_PRESS_MS, QUICK_PRESS_MS, DoubleClick, OnLift, Touch
from ...board.view import BoardView, TileSource, tile_at
from ...draw import Viewport
from ...geometry import FRect
from ...platform import STEPS, Command, Commands, Pointer
from ...widgets import Callback, Piece
from ..routes import Deal
from ..scene import Context
from .guard import Guard, Press


class ShownBoard:
    """A board on screen with the coach's drawings. It can be moved about, but not played.

    `source` gives its tiles. With `invite`, which lets the player ask the coach about cells, a
    click on a covered cell is a question.
    """

    def __init__(
        self,
        context: Context,
        view: BoardView,
        coach: Coach,
        source: TileSource,
        invite: Callback | None = None,
    ) -> None:
        self.context, self.view, self.camera, self.coach = context, view, view.camera, coach
        self._source, self._invite = source, invite
        self.guard = Guard(context, self.camera)
        self.spot: Cell | None = None  # where the action is, so that it is kept in view
        self._touch = Touch(self.camera, self._tap, self._long_press)

    # The picture

    @property
    def hidden(self) -> bool:
        """Whether the cells are covered up, as during a pause."""
        return False

    @property
    def start(self) -> Cell | None:
        """The cell that is marked to start from, if any."""
        return None

    def tiles(self, span: Span) -> Tiles:
        """A copy of the tiles in a span. A proof about a hit shows them as they were before it."""
        before = self.coach.looking_back and self.coach.before_hit
        return before().view(span) if before else self._source(span)

    def subject(self) -> list[Cell]:
        """The cells that are brought into view whenever they change; the last matter most."""
        return [self.spot, *self.explained()] if self.spot else self.explained()

    def explained(self) -> list[Cell]:
        """The cells that the coach's page is about. After a hit, none until the player asks why."""
        coach = self.coach
        stays_put = coach.before_hit and not coach.looking_back
        return subject_of(coach.page) if coach.page and not stays_put else []

    def hit(self) -> list[Cell]:
        """The cells of the verdict on a mine that has just been hit, which no card may hide."""
        coach, fatal = self.coach, self._last_played
        if not (coach.before_hit and fatal) or coach.looking_back:
            return []
        return [*subject_of(coach.picture), fatal]

    @property
    def _last_played(self) -> Cell | None:
        return None

    def own_part(self, room: FRect) -> FRect:
        """The part of the board's room that is for its cells."""
        return room

    def describe(self, ui: Viewport) -> list[Piece]:
        """The cells in view, and what lies over them."""
        view = self.view
        pieces = view.cells(ui, self.tiles, self.context.now)
        pieces += view.advice(ui, self.tiles, self.coach)
        if self.coach.asking and view.cursor:
            pieces.append(view.cursor_ring(ui, view.cursor))
        return pieces

    def buttons(self, ui: Viewport) -> list[Piece]:
        """Any buttons that float over the whole screen."""
        return []

    def update(self, now: int) -> None:
        """Follow the clock."""
        self._touch.update(now, QUICK_PRESS_MS if self.one_tap else LONG_PRESS_MS)

    @property
    def next_change_at(self) -> float:
        """When the picture next changes without any input."""
        now = self.context.now
        return now if now < self.view.animation_ends or self._touch.fingers else inf

    # Keys

    @property
    def takes_keys(self) -> bool:
        """Whether the arrows, Space and Enter are for the board, and not for the buttons."""
        return self.coach.asking or self.coach.place is not None

    @property
    def awaits_answer(self) -> bool:
        """Whether play has stopped for an answer in the strip, which Enter may give."""
        return False

    @property
    def is_read_aloud(self) -> bool:
        """Whether a player who cannot see the board is reading it with the cursor."""
        reader = self.context.window.reader
        return bool(self.view.cursor) and not self.hidden and reader.in_use and reader.listening

    def commands(self) -> Commands:
        """The board's own commands, other than those of `arrow_commands`."""
        turn_back = {Command.TURN_BACK: (lambda: None) if self.hidden else self.coach.turn_back}
        return turn_back | {Command.ASK: self._ask_at_cursor} if self._invite else turn_back

    def arrow_commands(self, walking: bool) -> Commands:
        """What the arrows and Space do for now: choose a cell to ask about, or turn a proof.

        If the player is `walking` the board with a screen reader, the arrows move the cursor.
        """
        coach, view, commands = self.coach, self.view, dict[Command, Callback]()
        if coach.asking or walking:
            recent = [coach.picture.ring, *self.subject()[-1:]]
            if coach.asking:
                commands[Command.OPEN] = partial(view.at_cursor, coach.ask, recent)
            commands |= {each: partial(view.step_cursor, by, recent) for each, by in STEPS.items()}
        if coach.place and not view.cursor:
            commands |= {Command.LEFT: coach.turn_back, Command.RIGHT: coach.turn}
        return {} if self.hidden else commands

    def _ask_at_cursor(self) -> None:
        """Invite a question. If the cursor is on a cell, that cell is the question."""
        assert self._invite
        self._invite()
        if (cell := self.view.cursor) and self.camera.shows(cell):
            self.coach.ask(cell)

    def escape(self, walking: bool) -> bool:
        """Put away the newest thing that the coach shows. False if there was nothing."""
        coach = self.coach
        if coach.asking and not walking:
            self.view.cursor = None  # or one more Enter would open the cell that was asked about
        if coach.offered:
            coach.offered = None
        elif coach.looking_back:
            coach.back_to_verdict()
        elif coach.page and not coach.before_hit:
            coach.dismiss()
        else:
            return False
        return True

    # The mouse and fingers

    @property
    def one_tap(self) -> bool:
        """Whether a finger plays with single taps and holds, and not with the round buttons."""
        return self.context.on_phone and not self.context.store.settings.round_buttons

    def is_dragging(self, event: Pointer) -> bool:
        """Whether this finger, or a button of the mouse, came down on the board and is held."""
        return event.finger in self._touch.fingers

    def point(self, event: Pointer) -> None:
        """Take an event of the mouse or a finger that no control has used."""
        if event.finger is not None or event.button is MouseButton.LEFT:
            self._touch.handle(event, self.context.now)

    def _tap(self, cell: Cell | None) -> None:
        """Ask about the tapped cell, or zoom in on it if the cells are too small to tell apart."""
        self.view.cursor = None
        if cell and self.camera.too_far:
            self.camera.zoom_to_cell(cell)
        elif cell and self._invite and tile_at(self.tiles, cell) >= Tile.COVERED:
            if not self.coach.asking:
                self._invite()
            self.coach.ask(cell)

    def _long_press(self, cell: Cell) -> OnLift | None:
        """Act on a finger that rests on a cell, or return what to do when it lifts."""
        return None

    def leave(self, pause: bool) -> None:
        """Let go of every button and finger, as input now goes elsewhere."""
        self._touch.cancel()

    def close(self) -> None:
        """Stop the coach's work, as the board leaves the screen."""
        self.coach.close()


class FinishedBoard(ShownBoard):
    """The board of a game that has just ended. A double click on it deals a new game.

    Where one tap plays, two in a row are too easily left over from the game, and do nothing.
    """

    def __init__(self, context: Context, view: BoardView, game: Game) -> None:
        coach = Coach()
        invite = (
            coach.ask_about_hit if game.status is Status.LOST and fits_solver(game.level) else None
        )
        super().__init__(context, view, coach, game.view, invite)
        self._game, self._double = game, DoubleClick()
        self._mouse = Mouse(game, Clicks())  # which tells a click from a chord
        self.guard.block(Press.CELL, Press.FINGER, Press.MOVE_KEY)

    @property
    def _last_played(self) -> Cell | None:
        return self._game.last_cell

    def is_dragging(self, event: Pointer) -> bool:
        return bool(self._mouse.held) if event.finger is None else super().is_dragging(event)

    def point(self, event: Pointer) -> None:
        """Take an event of the mouse or a finger. A plain left click counts as a tap."""
        if event.finger is not None:
            super().point(event)
        elif action := self._mouse.handle(mouse_event(event, self.view, 0)):
            self._tap(self._mouse.cell if action is Action.OPEN else None)

    def _tap(self, cell: Cell | None) -> None:
        """Deal a new game at a double tap, or ask about the cell while the board looks back."""
        if self.coach.looking_back:
            super()._tap(cell)
        elif not self.one_tap and self._double.completes(cell, self.context.now):
            self.context.go(Deal())

    def leave(self, pause: bool) -> None:
        """Let go of every button and finger, as input now goes elsewhere."""
        super().leave(pause)
        self._mouse = Mouse(self._game, Clicks())
