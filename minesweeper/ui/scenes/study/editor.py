"""The editor, in which the player corrects a reading or enters a position."""

from functools import partial

from ....background import NO_JOB, start
from ....engine import Cell, Level, Tile
from ....formats.content import Content
from ....play.coach import PATIENCE
from ....play.draft import Draft, Version
from ....play.running import RunningGames
from ....solver.odds.clashes import why_impossible
from ....text import as_sentence, dotted, named, sentences, tr, trn
from ...draw import Ink, Viewport
from ...draw.sizes import PHONE_TARGET
from ...geometry import FRect
from ...platform import Command, Commands, Key, UiEvent
from ...widgets import Button, Call, Callback, Piece
from ..boards.board_scene import BoardScene
from ..boards.card import SPACE
from ..boards.header import Header
from ..boards.speech import cell_names
from ..boards.strip import Strip
from ..routes import PlaceCorners, Prove
from ..scene import Context
from .boards import EditedBoard
from .dialogs import Size, Total
from .palette import palette

_TYPED = {".": Tile.COVERED, "delete": Tile.COVERED} | {str(n): n for n in range(9)}
_CARD = 232  # its height on an upright phone: a title, three lines and a row of buttons


class Editor(BoardScene):
    """The screen on which a draft is changed. The odds and any clash follow each change.

    A position from one of the `running` games gets neither here, as they would be help.
    """

    board: EditedBoard

    def __init__(self, context: Context, draft: Draft, running: RunningGames) -> None:
        super().__init__(EditedBoard(context, draft))
        self.draft, self._running = draft, running
        self.layout.framing.may_turn, self.layout.phone.fixed_card = False, _CARD
        self._wants_odds = not draft.now.reading  # they would hide what is to be compared
        self._checked: Version | None = None
        self._fault = ""  # why no layout fits
        self._is_running = False
        self._job = NO_JOB
        self._undo, self._redo = Call(self._change, draft.undo), Call(self._change, draft.redo)

    # Following the changes

    def _change(self, edit: Callback) -> None:
        """Make an edit. If the draft then has another size or reading, a new editor takes over."""
        before = self.draft.now
        edit()
        now = self.draft.now
        if now.tiles.shape != before.tiles.shape or now.reading is not before.reading:
            self.go(Editor(self.context, self.draft, self._running))

    def _check(self) -> None:
        """Look for a clash and work out the odds, if the draft has changed since the last call."""
        draft = self.draft
        if self._checked is not draft.now:
            self._checked, self._is_running = draft.now, bool(self._running.shown_in(draft))
            self._job.cancel()
            if self._is_running:  # a clash would tell what a cell cannot be
                self._show_fault(([], ""))
            else:
                work = partial(why_impossible, draft.file.position, draft.now.mines is not None)
                self._job = start(work, self._show_fault, patience=PATIENCE)
        shows = self._wants_odds and draft.now.mines is not None and not self._is_running
        self.coach.odds.on = self._wants_odds
        self.coach.odds.show(draft.file.position if shows else None)

    def _show_fault(self, found: tuple[list[Cell], str]) -> None:
        self.board.clashes, self._fault = found

    def close(self) -> None:
        super().close()
        self._job.cancel()

    # Input

    def own_commands(self) -> Commands:
        """Add the keys for the proof, the odds and undo."""
        return {
            **super().own_commands(),
            Command.HINT: self._prove,
            Command.ODDS: self._switch_odds,
            Command.TURN_BACK: self._undo,
        }

    def handle(self, event: UiEvent) -> bool:
        """Take a tile's own key, Ctrl+Z and Ctrl+Y before any other screen's use of them."""
        match event:
            case Key(name, ctrl=False) if (typed := name.strip("[]")) in _TYPED:
                self.board.type_tile(_TYPED[typed])
            case Key("z", ctrl=True, shift=False):
                self._undo()
            case Key("z" | "y", ctrl=True):
                self._redo()
            case _:
                return super().handle(event)
        return True

    def _prove(self) -> None:
        """Go on to the proof, by way of the total of mines if that is not known."""
        prove = Call(self.go, Prove(self.draft))
        if self.board.clashes:
            self.camera.show_cells(self.board.clashes)
        elif self.draft.now.mines is None or self._fault:
            self.go(Total(self.context, self.draft, prove, self._fault))
        else:
            prove()

    def _switch_odds(self) -> None:
        self._wants_odds = not self._wants_odds
        if self._wants_odds and self.draft.now.mines is None:
            self._ask_total()

    def _place_corners(self) -> None:
        assert self.draft.now.reading
        self.go(PlaceCorners(self.draft.now.reading.pixels, self.draft))

    def _ask_total(self) -> None:
        self.go(Total(self.context, self.draft))

    def _ask_size(self) -> None:
        def resize(level: Level) -> None:
            self._change(partial(self.draft.resize, level))

        self.go(Size(self.context, self.draft.level, resize))

    def content(self) -> Content | None:
        """The position, for Ctrl+C, once it has a total."""
        return None if self.draft.now.mines is None else self.draft.file

    # The picture

    def describe(self, ui: Viewport) -> list[Piece]:
        """The whole screen, with room for the palette: two rows on a phone, and else one."""
        self._check()
        self.layout.extra_height = 2 * (PHONE_TARGET + SPACE) if ui.phone else 84
        self.layout.phone.usual_card = _CARD + self.layout.extra_height + 2 * SPACE
        return super().describe(ui)

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The palette."""
        undo = self._undo if self.draft.can_undo else None
        return [palette(ui, area, self.board.brush, self.board.choose, undo)]

    def header(self) -> Header:
        now, (rows, cols) = self.draft.now, self.draft.level.shape
        if now.mines is None:
            return Header("-", "calm", "", "" if self.context.on_phone else f"{rows} × {cols}")
        caption = dotted(f"{rows} × {cols}", trn("{count} mine", "{count} mines", now.mines))
        left = now.mines - len(self.draft.file.flags)
        return Header(left, "calm", "", "" if self.context.on_phone else caption)

    def more_buttons(self) -> list[Button]:
        doubt = Button("find", tr("Next doubt"), self.board.go_to_doubt, self.key(Command.FIND))
        doubts = [doubt, self._accept_button()] if self.draft.now.doubtful else []
        return [*doubts, Button("redo", tr("Redo"), self._redo)]

    def _accept_button(self) -> Button:
        return Button("accept", tr("All are right"), self.board.accept_all)

    def strip(self) -> Strip:
        context, draft = self.context, self.draft
        if draft.now.reading:
            buttons = [
                Button("corners", tr("Corners"), self._place_corners),
                Button("total", tr("Mines"), self._ask_total),
            ]
        else:
            buttons = [Button("size", tr("Size and mines"), self._ask_size)]
        if not context.on_phone:
            odds = self.button_for(Command.ODDS)
            buttons.append(self._accept_button() if draft.now.doubtful else odds)
        buttons.append(self.button_for(Command.HINT, tr("Proof"), primary=not self.board.clashes))
        title, text, ink = self._words()
        marked = self.board.clashes or sorted(draft.now.doubtful)
        aloud = sentences(text, as_sentence(named(tr("Marked"), cell_names(marked)))) * bool(marked)
        leave = self.leave_button() if context.on_phone else None
        return Strip(title, text, buttons, ink, leave, aloud=aloud)

    def _words(self) -> tuple[str, str, Ink]:
        """The strip's title, text and colour: about what is wrong, or else how to edit."""
        now, how = self.draft.now, self._how_to_edit()
        if self.board.clashes and now.is_cut:
            text = tr("The crossed numbers count mines outside the picture. Cover them to go on.")
            return tr("The board seems to be cut off"), text, "danger"
        if self.board.clashes:
            cause = tr("No layout of mines fits the crossed numbers.")
            return tr("These numbers clash"), sentences(cause, how), "danger"
        if self._fault:
            return tr("Check the total of mines"), as_sentence(self._fault), "danger"
        if now.is_cut:
            text = tr("Numbers at its edge may count mines outside the picture.")
            return tr("The board seems to be cut off"), text, "clue"
        if now.doubtful:
            title = trn("{count} cell is doubtful", "{count} cells are doubtful", len(now.doubtful))
            return title, how, "clue"
        if self._is_running and self._wants_odds:
            text = tr("It matches a game of yours that is not over, so it gets no odds here.")
            return tr("Edit the position"), text, "text"
        title = tr("Does it match the picture?") if now.reading else tr("Edit the position")
        return title, how, "text"

    def _how_to_edit(self) -> str:
        """What the player can do next with the cells."""
        if self.view.cursor:
            keys = {"cover": self.key(Command.OPEN), "flag": self.key(Command.FLAG)}
            return tr("Type 0 to 8 for a number, {cover} to cover and {flag} to flag.", **keys)
        if self.board.selected:
            return tr("Choose the right tile for the ringed cell.")
        if self.board.brush is not None:
            return tr("Each cell that you press gets this tile.")
        if self.draft.now.reading:
            return tr("To correct a cell, press it and then a tile.")
        return tr("Choose a tile, and then the cells that get it.")
