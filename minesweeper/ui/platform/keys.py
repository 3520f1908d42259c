"""Everything that a key can do, and which key does it."""

from collections.abc import Callable, Mapping
from enum import Enum

from ...model import Settings
from ...text import tr, translatable
from .events import Key


class Command(Enum):
    """Something that a key can do, with its label and its default key.

    Rebindings are stored under the member's name.
    """

    NEW = translatable("New"), "f2"
    NEW_TOO = translatable("New (second key)"), "n"
    AGAIN = translatable("Same board again"), "r"
    BEGINNER = translatable("Beginner"), "b"
    INTERMEDIATE = translatable("Intermediate"), "i"
    EXPERT = translatable("Expert"), "e"
    CUSTOM = translatable("Custom…"), "c"
    DAILY = translatable("Today's board"), "d"
    PAUSE = translatable("Pause"), "p"
    SCORES = translatable("High scores"), "t"
    EXIT = translatable("Exit"), "x"
    UP = translatable("Cursor up"), "up"
    DOWN = translatable("Cursor down"), "down"
    LEFT = translatable("Cursor left"), "left"
    RIGHT = translatable("Cursor right"), "right"
    OPEN = translatable("Open or chord"), "space"
    FLAG = translatable("Flag"), "f"
    ZOOM_IN = translatable("Zoom in"), "+"
    ZOOM_OUT = translatable("Zoom out"), "-"
    ZOOM_FIT = translatable("Zoom to fit"), "0"
    HINT = translatable("Hint"), "h"
    ODDS = translatable("Odds"), "o"
    ASK = translatable("Ask about a cell"), "a"
    TURN_BACK = translatable("Back a page in a proof"), "backspace"
    FIND = translatable("Next spot"), "g"
    TRY = translatable("Try from here"), "u"
    REVIEW = translatable("Review"), "v"
    NEXT_GUESS = translatable("Review: next guess"), "j"
    NEXT_HESITATION = translatable("Review: pauses"), "k"
    PAR = translatable("Review: par"), "y"
    EXPORT = translatable("Review: export"), "w"
    MENU = translatable("Game menu"), "f10"
    MARKS = translatable("Marks (?)"), "m"
    COLOUR = translatable("Colour"), "l"
    SOUND = translatable("Sound"), "s"
    FULLSCREEN = translatable("Fullscreen"), "f11"
    COMPACT = translatable("Compact window"), "f9"
    FIGURES = translatable("Figures"), "f8"
    AROUND = translatable("Read out the neighbours"), "z"
    STATUS = translatable("Read out the status"), "q"
    HOW_TO = translatable("How to play"), "f1"

    def __init__(self, label: str, default: str) -> None:
        self._label, self.default = label, default

    @property
    def label(self) -> str:
        """The command's name for the player, translated."""
        return tr(self._label)

    def key(self, settings: Settings) -> str:
        """Return the name of the command's key: the one that the player bound, or the default."""
        return settings.keys.get(self.name, self.default)

    def has_lost_key(self, settings: Settings) -> bool:
        """Whether the command has lost its default key, as the player bound that to another."""
        return self.name not in settings.keys and self.default in settings.keys.values()


Commands = Mapping[Command, Callable[[], object]]

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
STEPS = {Command.UP: (-1, 0), Command.DOWN: (1, 0), Command.LEFT: (0, -1), Command.RIGHT: (0, 1)}
REPEATING = {*STEPS, Command.ZOOM_IN, Command.ZOOM_OUT}
RESERVED = ("escape", "tab", "return")  # every screen needs these as they are

_SYMBOLS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "-": "−"}
_NAMES = {
    "escape": translatable("Esc"),
    "return": translatable("Enter"),
    "space": translatable("Space"),
    "tab": translatable("Tab"),
    "backspace": translatable("Backspace"),
    "insert": translatable("Insert"),
    "delete": translatable("Delete"),
    "home": translatable("Home"),
    "end": translatable("End"),
    "page up": translatable("Page Up"),
    "page down": translatable("Page Down"),
}


_SAME_KEY = {"enter": "return", "=": "+", "[+]": "+", "[-]": "-", "[0]": "0"}
# A key is named by its unshifted character, and many layouts have none for +, − or 0. There the
# key in the American place stands in, and for + also Shift with the digit that has it in print.
_STAND_INS = {"=": "+", "-": "-", "0": "0"}
_PLUS = "1", "3", "4"  # Swiss, Hungarian and Turkish
_PUNCTUATION = {("q", "/"), ("q", ";"), ("w", "'")}  # Hebrew and Greek have these for Q and W
_ACCENTED = range(0x80, 0x2B0)  # the Latin letters of Unicode, past ASCII


def key_named(key: Key, place: str) -> Key:
    """Return a press under the names that bindings use, given the American key in its `place`."""
    name, also = key.name, "+" if key.shift and place in _PLUS else _STAND_INS.get(place, "")
    foreign = not (name and name.isascii()) or (place, name) in _PUNCTUATION
    if foreign and place.isalpha():
        also = place
        if key.ctrl or len(name) != 1 or ord(name) not in _ACCENTED:
            name = place  # a key of another script bears that letter too
    return key._replace(name=_SAME_KEY.get(name, name), also=also)


def key_label(key: str) -> str:
    """Return a key's name as it is shown to the player, such as "Esc", "F2" or "↑"."""
    if len(key.title()) > len(key):  # ß has no capital of one letter
        return key
    return tr(_NAMES[key]) if key in _NAMES else _SYMBOLS.get(key, key.title())


def clashes(command: Command, settings: Settings) -> list[Command]:
    """Return the other commands that have the same key as `command`."""
    key = command.key(settings)
    return [other for other in Command if other is not command and other.key(settings) == key]
