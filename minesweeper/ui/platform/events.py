"""The few events that the scenes handle. A front end makes them from its system's."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ...engine import MouseButton
from ..draw.images import Pixels
from ..geometry import Vector2


class Phase(Enum):
    """Whether a pointer has been pressed, moved or released."""

    DOWN = auto()
    MOVE = auto()
    UP = auto()


class Pointer(NamedTuple):
    """A press, move or release of the mouse or a finger, at a place in the window's pixels."""

    phase: Phase
    pos: Vector2
    button: MouseButton = MouseButton.LEFT
    shift: bool = False
    finger: int | None = None
    hovers: bool = False  # the mouse moves with no button down
    ctrl: bool = False


class Wheel(NamedTuple):
    """A turn of the mouse wheel, with the pointer's place. `zoom` is whether Ctrl is held."""

    pos: Vector2
    turn: Vector2
    zoom: bool


class Key(NamedTuple):
    """A press of a key, by its name, with the modifiers that are held."""

    name: str
    ctrl: bool = False
    shift: bool = False
    repeat: bool = False
    alt: bool = False
    also: str = ""  # another key that it stands for, if nothing is bound to its own name


class Typed(NamedTuple):
    """Text that the player has typed, or that an input method is composing."""

    text: str
    settled: bool = True  # False while an input method is still composing it


class Edited(NamedTuple):
    """The whole new text of the focused field, where the system does the editing."""

    text: str


class Pasted(NamedTuple):
    """The text of the clipboard, which the player has pasted."""

    text: str


class Dropped(NamedTuple):
    """Files that the player has dropped on the window."""

    paths: tuple[Path, ...]


class GivenPicture(NamedTuple):
    """A picture that the player has pasted, dropped or chosen, and the front end has decoded."""

    pixels: Pixels


class NotGiven(NamedTuple):
    """Why nothing has come of what the player pasted, dropped or chose, as a sentence."""

    cause: str


class Device(Enum):
    """What the player is playing with: the mouse, a touch screen or the keys."""

    MOUSE = auto()
    TOUCH = auto()
    KEYS = auto()


class Signal(Enum):
    """An event of the window itself, such as that it has lost the focus or is to close."""

    LET_GO = auto()  # the system has taken the fingers away, as for a gesture of its own
    BACK = auto()  # a phone's or a browser's own button
    BLUR = auto()
    REDRAW = auto()
    QUIT = auto()


UiEvent = (
    Pointer | Wheel | Key | Typed | Edited | Pasted | Dropped | GivenPicture | NotGiven | Signal
)
