"""What every screen has in common, and what it knows of the program."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from ...career.backlog import Backlog
from ...play.dealer import Dealer
from ...storage import Store
from ...text import ENGLISH, current_language, names_of, set_language, tr
from ..draw import Canvas, Viewport, is_phone
from ..geometry import Vector2
from ..platform import (
    ARROWS,
    Command,
    Commands,
    Device,
    Key,
    Node,
    Pointer,
    Signal,
    UiEvent,
    Window,
    key_label,
)
from ..widgets import Button, Call, Controls, Piece, Scroller, Widget
from .routes import SHORTCUTS, Go, Route, ShowMessage

if TYPE_CHECKING:
    from ...formats.content import Content


NUDGE = 60  # pixels that the mouse may stray while the player is at the keys
SETTLE_MS = 500  # that a window may take to come to its new size and place


class Context:
    """All that a scene knows of the program around it. `go` follows a route, or shows a scene."""

    def __init__(
        self, store: Store, window: Window, go: Callable[["Route | Scene"], None], now: int
    ) -> None:
        self.store, self.window, self.go = store, window, go
        self.dealer, self.backlog = Dealer(store), Backlog(store)
        self.now = now  # the time of this frame, in milliseconds
        self.device = window.first_device  # that the player last used
        self.has_left_menu = self.has_keyboard = False
        self._mouse: Vector2 | None = None  # where it was when it was last in use
        self._window_place: object = None
        self._settles_at = -inf  # until then, the window's move may pass for the mouse's
        self.note_window()

    @property
    def pointer(self) -> Vector2 | None:
        """Where the mouse is, if the player aims with it and not with the keys or a finger."""
        return self._mouse if self.device is Device.MOUSE else None

    def note_window(self) -> None:
        """See whether the window is now a phone's. The compact one is small, but is not."""
        self.on_phone = not self.window.fitted and is_phone(self.window.size, self.window.density)

    @property
    def shows_keys(self) -> bool:
        """Whether to name keys. On a phone or a tablet that waits until one has been pressed."""
        return self.has_keyboard or not (self.on_phone or self.window.first_device is Device.TOUCH)

    def note_device(self, event: UiEvent) -> None:
        """Work out from an event whether the player now uses the mouse, a finger or the keys."""
        if (place := (self.window.size, self.window.position)) != self._window_place:
            self._window_place, self._mouse = place, None
            self._settles_at = self.now + SETTLE_MS if self.device is Device.KEYS else -inf
        match event:
            case Pointer(finger=None, hovers=True) if self.device is Device.KEYS:
                if self._mouse is None or self.now < self._settles_at:
                    self._mouse = event.pos
                if event.pos.distance_to(self._mouse) > NUDGE * self.window.density:
                    self.device, self._mouse = Device.MOUSE, event.pos
            case Pointer(finger=None):
                self.device, self._mouse = Device.MOUSE, event.pos
            case Pointer():
                self.device = Device.TOUCH
            case Key(name) if name in ("tab", "return", *ARROWS):
                self.device = Device.KEYS  # not for a shortcut: the other hand may be on the mouse
            case Signal.BLUR:
                self._mouse = None

    def apply_language(self) -> None:
        """Title the window in the current language, or turn to English if no font can draw it."""
        names = names_of(current_language())
        if not self.window.fonts.can_draw(names.own):
            set_language(ENGLISH)
            text = (
                f"This computer has no font for {names.english}, so the game is in English. "
                "Install one (for Chinese, Noto Sans CJK) and start the game again."
            )
            self.go(ShowMessage(f"No font for {names.english}", text))
        self.window.set_title(tr("Minesweeper"))


class Scene(ABC):
    """One screen, menu or dialog: it describes itself as widgets, and takes input."""

    backdrop = ""  # with none, the scene lies over the one under it
    pauses = True  # a game under it
    takes_imports = False  # so that even one file that is dropped on it is imported
    holds_player = ""  # a message, if no route may lead away from it until it is closed
    stays_under_practice = False  # so that Esc comes back to it
    allows_judging = True  # so that stored games may be judged meanwhile

    def __init__(self, context: Context) -> None:
        self.context, self.go, self.settings = context, context.go, context.store.settings
        self.controls = Controls()
        self.unheard = False  # a screen reader is to be told all of it again

    # The picture

    @abstractmethod
    def describe(self, ui: Viewport) -> list[Piece]:
        """What the scene shows now, from back to front, which is also the order of Tab."""

    def window_size(self) -> tuple[int, int] | None:
        """The size that the window must have while this scene is on top; None for any."""
        return None

    @property
    def next_change_at(self) -> float:
        """When the description next changes without any input."""
        return inf

    @property
    def urgent(self) -> bool:
        """Whether input must be seen within a millisecond."""
        return False

    def update(self, now: int) -> None:  # noqa: B027
        """Bring the scene up to this time, before each frame in which it shows."""

    def keep_up(self, now: int) -> bool:
        """Do what cannot wait while other screens hide this one. True if there is news to show."""
        return False

    def update_on_top(self) -> None:  # noqa: B027
        """Go elsewhere without any input, if it is time to. Only the top scene is asked."""

    def after_frame(self, ui: Canvas) -> None:  # noqa: B027
        """Do or start work that no frame should wait for, now that one has been shown."""

    # For a screen reader

    def speech(self) -> str | None:
        """What to tell a screen reader since the last call. With None, any new words are read."""
        return None

    def grid(self) -> "tuple[Node, str] | None":
        """The scene's board as a screen reader's grid, and the id of the focused part."""
        return None

    def visit(self, name: str, press: bool) -> None:  # noqa: B027
        """Follow a screen reader to a part of the grid, and press it if asked to."""

    # Input

    def handle(self, event: UiEvent) -> bool:
        """Take an event, and say whether it is used up. A key that is not may be a shortcut."""
        # Space presses the main button only where the player has given it nothing else to do.
        if isinstance(event, Key) and event.name == "space" and not self.controls.focus:
            return not self.command_of(event) and self.controls.handle(event)
        return self.controls.handle(event)

    def own_commands(self) -> Commands:
        """The keyboard commands that this scene adds to those of every screen."""
        return {}

    def commands(self) -> Commands:
        """Every keyboard command that works here. Of two with the same key, the first runs."""
        own = self.own_commands()
        taken = {*own, *self.context.window.lacks}
        shared = {each: partial(self.go, to) for each, to in SHORTCUTS.items() if each not in taken}
        return {**own, **shared, Command.STATUS: Call(setattr, self, "unheard", True)}

    def command_of(self, key: Key) -> Command | None:
        """The command that a key press stands for here, if any."""
        function_key = key.name[:1] == "f" and key.name[1:].isdigit()
        if not function_key and (key.ctrl or self.controls.field):
            return None
        ranked = sorted(self.commands(), key=lambda each: each.has_lost_key(self.settings))
        bound = {each.key(self.settings): each for each in reversed(ranked)}
        return bound.get(key.name) or bound.get(key.also or key.name)

    def run(self, command: Command) -> None:
        """Carry out a keyboard command."""
        self.commands()[command]()

    def content(self) -> "Content | None":
        """The board, position or replay that Ctrl+C copies, if any."""
        return None

    def back(self) -> None:
        """Close this scene, and return to the one under it."""
        self.go(Go.BACK)

    def question_before(self, leaving: Go) -> "Scene | None":
        """A dialog that asks before this route is followed, if closing the scene hurts others."""
        return None

    def escape(self) -> None:
        """Do what Esc does here."""
        self.back()

    def leave(self, pause: bool) -> None:
        """Let go of every button, as input now goes elsewhere. With `pause`, stop any game."""
        self.controls.release()

    def close(self) -> None:
        """Tidy up, as the scene is taken off the stack."""
        self.leave(pause=True)

    # Parts of a description

    def key(self, command: Command) -> str:
        """The label of the key that runs a command; empty if the system keeps that key."""
        key = command.key(self.settings)
        return "" if key in self.context.window.reserved_keys else key_label(key)

    def button_for(self, command: Command, label: str = "", primary: bool = False) -> Button:
        """A button for a command, which shows its key."""
        name, action = command.name.lower(), Call(self.run, command)
        key = "" if command.has_lost_key(self.settings) else self.key(command)
        return Button(name, label or command.label, action, key, primary)

    def link_to(self, place: Go, label: str, key: str = "", primary: bool = False) -> Button:
        """A button that goes to another screen."""
        return Button(place.name.lower(), label, Call(self.go, place), key, primary)

    def back_link(self, label: str = "") -> Button:
        """The Back button, which shows Esc as its key."""
        return self.link_to(Go.BACK, label or tr("Back"), key_label("escape"))

    def scrolled(self, content: Widget, name: str = "body", menu: str = "") -> Scroller:
        """Wrap a widget so that it scrolls if it does not fit, and keeps its place."""
        offset = self.controls.scrolling.offsets.get(name, 0)
        return Scroller(id=name, label=menu, content=content, offset=offset)


def reader_keys(scene: Scene) -> str:
    """The sentence that tells a screen reader's user which keys read the board."""
    keys = {"around": scene.key(Command.AROUND), "status": scene.key(Command.STATUS)}
    return tr(
        "On a board the arrows move, {around} reads the neighbours, and {status} repeats the rest.",
        **keys,
    )
