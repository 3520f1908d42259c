"""The base of every screen with a board. It holds the parts, and passes each its work."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from ....model import Counts
from ....play.findings import Proved
from ....solver.proof.beats import Technique
from ....text import tr
from ...draw import Viewport
from ...geometry import FRect, Vector2
from ...platform import ARROWS, Command, Commands, Device, Key, Node, Pointer, UiEvent, Wheel
from ...widgets import Box, Button, Piece, Widget, icon_button
from ..routes import Deal
from ..scene import Scene
from .board_layout import BoardLayout
from .coach_strips import CoachStrips
from .dropdown import Dropdown
from .figure_panel import FigurePanel
from .guard import STRAY_MS, Press
from .header import Header
from .shown_board import ShownBoard
from .strip import Strip
from .voice import BoardVoice


class BoardScene(Scene):
    """A screen with a header, a board, and a strip under it that says what is going on.

    A subclass chooses the kind of board, and says what the header and the strip show. With
    `counts`, the player's chosen figures show beside the board.
    """

    backdrop, allows_judging = "play", False
    takes_keys = False  # if set, the arrows, Space and Enter never move among the buttons

    def __init__(self, board: ShownBoard, counts: Callable[[], Counts] | None = None) -> None:
        super().__init__(board.context)
        self.board, self.view, self.camera, self.coach = (
            board,
            board.view,
            board.camera,
            board.coach,
        )
        self.figures = FigurePanel(self.context, counts)
        self.layout = BoardLayout(
            self, board, self.figures, self._open_menu, self.press_face, self.needs_strip
        )
        self.coach_strips, self.voice = CoachStrips(self, board), BoardVoice(self, board)

    # What each screen fills in

    @abstractmethod
    def header(self) -> Header:
        """What the row over the board shows now."""

    @abstractmethod
    def strip(self) -> Strip:
        """What the panel under the board shows now."""

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """Whatever else lies over the board, or in `area`: the layout's `extra_height`."""
        return []

    def needs_strip(self) -> bool:
        """Whether the strip must show now, which rules out the compact window."""
        return True

    def more_buttons(self) -> list[Button]:
        """The buttons for which a phone's strip has no room, so that its menu has them."""
        return []

    def race_buttons(self) -> list[Button]:
        """The lines that the Game menu gets for a won game: to send it, or to race it."""
        return []

    def press_face(self) -> None:
        """Do what a press on the face does: deal a new game."""
        self.new_game()

    def new_game(self) -> None:
        """Deal a new game of this screen's kind."""
        self.go(Deal())

    # The picture and the voice

    def describe(self, ui: Viewport) -> list[Piece]:
        """The whole screen, as the layout arranges it."""
        self._yield_cursor()
        header, finding = self.header(), self.coach.picture.finding
        if isinstance(finding, Proved) and finding.reason.technique is Technique.COUNT:
            header = header._replace(mines=finding.reason.beats[0].left)  # as the words say
        return self.layout.describe(ui, header, self.strip, self.extra)

    def leave_button(self) -> Widget:
        """The small button, to go beside those of a strip, that closes this screen."""
        return Box(icon_button("back", tr("Back"), "close", self.back), down=0.5)

    def window_size(self) -> tuple[int, int] | None:
        """The compact window's size, if that is the one to show."""
        return sizes.size if (sizes := self.layout.compact) else None

    @property
    def next_change_at(self) -> float:
        return self.board.next_change_at

    def update(self, now: int) -> None:
        self.board.update(now)

    def grid(self) -> tuple[Node, str] | None:
        """The board as a screen reader's grid, and the id of its focused part."""
        return self.voice.grid()

    def speech(self) -> str:
        """What a screen reader is to be told of the changes since it last asked."""
        return self.voice.news(self.header(), self.strip())

    def visit(self, name: str, press: bool) -> None:
        """Move the cursor to the cell that a screen reader has gone to, and open it if asked."""
        if self.voice.visit(name) and press:
            self._open_cell()

    # Input

    @property
    def walking(self) -> bool:
        """Whether the arrows read the board out to a player who cannot see it."""
        return self.board.is_read_aloud and not self.controls.focus

    def own_commands(self) -> Commands:
        """The keyboard commands of every board screen: zoom, the menu, and the board's own."""
        return {
            Command.ZOOM_IN: partial(self.layout.zoom, 1),
            Command.ZOOM_OUT: partial(self.layout.zoom, -1),
            Command.ZOOM_FIT: self.camera.zoom_to_fit,
            Command.MENU: partial(self._open_menu, "game"),
            Command.AROUND: self.voice.say_around,
            **self.board.commands(),
        }

    def commands(self) -> Commands:
        """Map each keyboard command that works here to its action, the arrows' too."""
        return {**super().commands(), **self.board.arrow_commands(self.walking)}

    def _open_menu(self, name: str) -> None:
        self.controls.focus = ""
        facts = self.camera.level, self.coach.odds.on, self.header().caption, self.more_buttons()
        self.go(Dropdown(self, name, *facts, self.race_buttons()))

    def _open_cell(self) -> None:
        """Do what the key for opening a cell does here, if it does anything."""
        if Command.OPEN in self.commands():
            self.run(Command.OPEN)

    def run(self, command: Command) -> None:
        """Carry out a keyboard command. If the cursor then shows, the player is at the keys."""
        super().run(command)
        if self.view.cursor:  # so that a nudge of the mouse does not hide it
            self.context.device = Device.KEYS

    def _yield_cursor(self) -> None:
        """Hide the cursor if the player has taken up the mouse, so that the keys act under that."""
        if self.context.device is Device.MOUSE and not self.board.is_read_aloud:
            self.view.cursor = None

    def handle(self, event: UiEvent) -> bool:
        """Pass an event to the guard, the layout, the buttons or the board. True if used up."""
        board = self.board
        self._yield_cursor()
        match event:
            case _ if not self.controls.field and board.guard.blocks(event):
                pass
            case Wheel():
                self.layout.turn_wheel(event)
            case Key(name, shift=True) if name in ARROWS:
                (across, down), area = ARROWS[name], self.camera.area
                self.camera.pan(-0.8 * Vector2(across * area.w, down * area.h))
            case Key():
                return self._handle_key(event)
            case Pointer():
                waited = board.awaits_answer
                if board.is_dragging(event) or not super().handle(event):
                    board.point(event)
                elif waited and not board.awaits_answer and self.context.on_phone:
                    board.guard.block(Press.CELL, ms=STRAY_MS)  # cells now lie where the card was
            case _:
                return super().handle(event)
        return True

    def _handle_key(self, key: Key) -> bool:
        """Give a key to the buttons or to the board. False if it may still be a shortcut."""
        board = self.board
        if self._is_for_controls(key):
            waited, used = board.awaits_answer, super().handle(key)
            if waited and not board.awaits_answer:
                board.guard.block(Press.MOVE_KEY)  # Enter has answered, and one more would dig
            return used
        if not key.name.endswith("shift"):
            self.controls.focus = ""
        if key.name == "return" and not (key.repeat or key.ctrl):
            self._open_cell()
        return False

    def _is_for_controls(self, key: Key) -> bool:
        """Whether a key moves among the buttons or works one, and so is not the board's."""
        if key.name == "tab" or not (self.takes_keys or self.board.takes_keys or self.walking):
            return True
        if focused := self.controls.all.get(self.controls.focus):
            steps = ("left", "right") if focused.control.step else ()
            return key.name in ("return", "space", *steps)
        asks = self.coach.asking and self.view.cursor not in (None, self.coach.answered)
        return key.name == "return" and not asks and any(c.primary for c in self.strip().buttons)

    def escape(self) -> None:
        """Put away what the board shows, or else go back."""
        if not self.board.escape(self.walking):
            self.back()

    def leave(self, pause: bool) -> None:
        """Let go of every button, as input now goes elsewhere. With `pause`, stop any game."""
        super().leave(pause)
        self.board.leave(pause)

    def close(self) -> None:
        """Stop the board's work, as the scene is taken off the stack."""
        super().close()
        self.board.close()
