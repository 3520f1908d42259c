"""The player's settings, and which stored values make sense."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from ..engine import BEGINNER, EXPERT, INTERMEDIATE, SMALL_BEGINNER, Level
from .figures import USUAL_FIGURES
from .modes import DEFAULT_MODE, EVERY_MODE
from .record import MAX_NAME

CELL_SIZES = (0, 16, 20, 24, 28, 32, 40, 48, 64, 80, 96)  # 0 is "as large as fits"
COMPACT_CELLS = range(8, 129)
MAX_ADDRESS = 300


@dataclass
class Settings:
    """All that the player has chosen. The fields' names are stored, so they never change."""

    level: str = "beginner"
    mode: str = DEFAULT_MODE.key
    lent_mode: list[str] = field(default_factory=list)  # the road's, and `mode` at that time
    name: str = ""
    language: str = ""  # that of the system, if it is empty or unknown
    theme: str = "night-sea"
    fullscreen: bool = True
    colour: bool = True
    animations: bool = True
    sound: bool = True
    tick: bool = True
    clock: bool = True
    marks: bool = False
    left_chords: bool = True
    auto_flags: bool = False  # a click on a number flags its certain mines
    round_buttons: bool = False
    flagging: bool = False  # a phone's switch, in the game that was last played
    cell_size: int = 0
    small_beginner: bool = False
    deal_again: bool = False  # after an early loss
    compact: bool = False
    compact_cell: int = 24
    show_figures: bool = False
    figures: list[str] = field(default_factory=lambda: [each.key for each in USUAL_FIGURES])
    own_names: list[str] = field(default_factory=list)  # among those of imported games
    window: list[int] = field(default_factory=list)  # its monitor, its place there and its size
    site: str = ""  # the address that a challenge's link leads to
    show_road: bool = True  # its next stop, on the menu and after a win
    keys: dict[str, str] = field(default_factory=dict)  # the commands that were rebound

    @property
    def beginner(self) -> Level:
        """The level that Beginner stands for: 9 × 9, or by a setting 8 × 8."""
        return SMALL_BEGINNER if self.small_beginner else BEGINNER

    @property
    def levels(self) -> tuple[Level, ...]:
        """The player's Beginner, then Intermediate and Expert."""
        return self.beginner, INTERMEDIATE, EXPERT

    @classmethod
    def parse(cls, stored: Iterable[tuple[str, bytes]]) -> "Settings":
        """Make settings from stored names and JSON values. A bad value keeps its default."""
        settings, texts = cls(), dict(stored)
        for name in (each.name for each in fields(cls)):
            with suppress(KeyError, TypeError, ValueError, RecursionError):
                value = json.loads(texts[name])
                if type(value) is type(getattr(settings, name)) and (
                    name not in _CHECKS or _CHECKS[name](value)
                ):
                    setattr(settings, name, value)
        return settings


# A stored value is used only if its check returns something true, and raises nothing.
_CHECKS: dict[str, Callable[[Any], object]] = {
    "level": Level.parse,
    "mode": lambda key: key in EVERY_MODE,
    "name": lambda name: len(name) <= MAX_NAME and name.encode(),
    "site": lambda site: len(site) <= MAX_ADDRESS and site.isprintable(),
    "cell_size": lambda size: size in CELL_SIZES,
    "compact_cell": lambda size: size in COMPACT_CELLS,
    "figures": lambda keys: all(isinstance(key, str) for key in keys),
    "own_names": lambda names: "".join(names).encode() is not None,  # a lone surrogate raises
    "window": lambda numbers: all(type(each) is int and abs(each) < 2**15 for each in numbers),
    "keys": lambda keys: all(isinstance(key, str) and key.isprintable() for key in keys.values()),
}
