"""Mouse, touch and keys on a live board. Each ends in an action of the session."""

from collections.abc import Callable
from functools import partial
from math import floor

import numpy as np

from ...engine import (
    CELL_PIXELS,
    OPENABLE,
    PRESS,
    RELEASE,
    Action,
    Cell,
    Input,
    MouseEvent,
    Status,
    Tile,
)
from ...play.session import Session
from ...solver.unfinished import unfinished_cells
from ...solver.work import fits_solver
from ...text import tr
from ..draw import Canvas, Viewport
from ..geometry import FRect, Vector2
from ..platform import STEPS, Command, Commands, Phase, Pointer
from ..widgets import Box, Call, Callback, Column, Control, ControlState, Piece, control_fill
from .touch import DoubleClick
from .view import BoardView

ROUND_BUTTON = 66  # pixels of an ordinary screen, or layout units where those are larger


def mouse_event(event: Pointer, view: BoardView, at: int) -> MouseEvent:
    """Turn a pointer event in the window into the engine's, which has a place on the board."""
    code = Input.MOVE
    if event.phase is not Phase.MOVE:
        code = (PRESS if event.phase is Phase.DOWN else RELEASE)[event.button]
    if code is Input.LEFT_DOWN and event.shift:
        code = Input.SHIFT_DOWN
    if view.camera.cell_at(event.pos) is None:
        return MouseEvent(at, code, -1, -1)
    x, y = view.camera.locate(event.pos) * CELL_PIXELS
    return MouseEvent(at, code, floor(x), floor(y))


class BoardInput:
    """Turns the mouse, the keys and taps on a live board into the session's moves."""

    def __init__(
        self, session: Session, view: BoardView, pointer: Callable[[], Vector2 | None]
    ) -> None:
        self._session, self._game, self._pointer = session, session.game, pointer
        self._view, self._double = view, DoubleClick()
        self.selected: Cell | None = None  # a finger's, with the round buttons beside it

    def deselect(self) -> None:
        """Put away the round buttons beside a tapped cell."""
        self.selected = None

    def flag(self, cell: Cell) -> None:
        self.deselect()
        self._session.act(Action.FLAG, cell)

    def _dig(self, cell: Cell) -> None:
        """Open a covered cell, or chord on an open one."""
        self.deselect()
        self._session.dig(cell)

    # Mouse

    def mouse(self, event: Pointer) -> None:
        """Pass a movement, press or release of the mouse on to the session."""
        if event.phase is Phase.DOWN:
            self.deselect()
        self._session.point(mouse_event(event, self._view, self._session.record.at))

    # Keys

    def commands(self) -> Commands:
        """The keys that move the cursor, open and flag."""
        return {
            **{command: partial(self._move_cursor, step) for command, step in STEPS.items()},
            **({} if fits_solver(self._game.level) else {Command.FIND: self._go_to_unfinished}),
            Command.OPEN: self.open_at_cursor,
            Command.FLAG: partial(self._at_cursor, self.flag),
        }

    def open_at_cursor(self) -> None:
        if self._game.status is Status.READY and not self._pointed_at():
            self._view.show_cursor(self._recent())
        self._at_cursor(self._dig)

    def _at_cursor(self, act: Callable[[Cell], None]) -> None:
        """Act on the cell under the pointer or else the cursor. A hidden cursor only appears."""
        if cell := self._pointed_at():
            act(cell)
        else:
            self._view.at_cursor(act, self._recent())

    def _pointed_at(self) -> Cell | None:
        """The cell under the mouse, while no cursor shows. On a touchpad, keys are the buttons."""
        view, pointer = self._view, self._pointer()
        cursor_shows = view.cursor and view.camera.shows(view.cursor)
        if pointer is None or cursor_shows or view.camera.too_far:
            return None
        return view.camera.cell_at(pointer)

    def _move_cursor(self, by: tuple[int, int]) -> None:
        self._view.step_cursor(by, self._recent())

    def _recent(self) -> list[Cell | None]:
        """The cells at which the cursor may appear, best first. A tapped cell is let go."""
        selected, self.selected = self.selected, None
        return [selected, self._game.last_cell, self._session.record.start]

    def _go_to_unfinished(self) -> None:
        """Move the cursor to the next unfinished cell, in reading order, that is not in view."""
        game, camera = self._game, self._view.camera
        spots = unfinished_cells(game.position)
        elsewhere = spots.copy()
        elsewhere[camera.span] = camera.too_far & spots[camera.span]
        places = np.flatnonzero(elsewhere if elsewhere.any() else spots)
        if places.size:
            row, col = self._view.cursor or (0, 0)
            after = np.searchsorted(places, row * game.level.cols + col, "right") % places.size
            cell = divmod(int(places[after]), game.level.cols)
            camera.centre_on(Vector2(cell).yx)
            self.deselect()
            self._view.place_cursor(cell)

    # Touch

    def tap(self, cell: Cell | None, now: int) -> None:
        """Select the tapped cell for the round buttons, or open it at a second tap."""
        if self._double.completes(cell, now) and cell:
            self._dig(cell)
        else:
            self.selected = cell if cell and self._game.field.tile(cell) else None

    def play_at_once(self, cell: Cell, held: bool) -> None:
        """Dig at a tap and flag at a hold, or by the switch the other way round.

        A tap on a number chords either way.
        """
        if self._game.field.tile(cell) >= Tile.COVERED:
            self._dig(cell) if held == self._view.flagging else self.flag(cell)
        elif not held and self._game.field.tile(cell):
            self._dig(cell)

    def pushed_in(self, cell: Cell) -> list[Cell]:
        """The cells that a finger on `cell` pushes in: itself, or those around a number."""
        return (
            [cell] if self._game.field.tile(cell) >= Tile.COVERED else self._game.level.around(cell)
        )

    def buttons(self, ui: Viewport) -> list[Piece]:
        """The round buttons beside the selected cell, on the side towards the board's centre."""
        cell, camera = self.selected, self._view.camera
        if cell is None or not camera.visible.colliderect(camera.rect(cell)):
            return []
        size, beside = ROUND_BUTTON * max(ui.density / ui.unit, 1.15), ui.units(camera.rect(cell))
        tile = self._game.field.tile(cell)
        dig = _round_button("shovel", tr("Open"), Call(self._dig, cell), size)
        flag = _round_button("flag", tr("Flag"), Call(self.flag, cell), size)
        buttons = Column(
            dig if tile != Tile.FLAG else None,
            flag if tile == Tile.FLAG or tile in OPENABLE else None,
            _round_button("close", tr("Close"), self.deselect, size),
            gap=8,
        )
        column = FRect((0, 0), buttons.measure(ui, size)).move_to(centery=beside.centery)
        if camera.rect(cell).centerx <= camera.area.centerx:
            column.left = beside.right + 12
        else:
            column.right = beside.left - 12
        within = ui.units(camera.area) if ui.phone else ui.area.inflate(-8, -8)
        return [Piece(column.clamp(within), buttons)]


def _round_button(icon: str, label: str, action: Callback, size: float) -> Control:
    content, skin = Box(width=size, height=size), Call(_draw_round_button, icon)
    return Control(icon, label, action, content, skin, focusable=False)


def _draw_round_button(icon: str, ui: Canvas, area: FRect, state: ControlState) -> None:
    main = icon == "shovel"
    ui.disc(area.center, area.w / 2, control_fill(ui, "accent" if main else "popup", state), "text")
    ui.icon(icon, area.center, area.w / 2, "on_accent" if main else "text")
