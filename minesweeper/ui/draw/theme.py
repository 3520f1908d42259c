"""A theme is a folder of sprites and a palette."""

import struct
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from ...assets import SPRITES
from ...model import Settings
from ...text import translatable
from .colour import Colour

# The name of a colour in a theme's palette.
Ink = Literal[
    "text", "quiet", "accent", "on_accent", "clue", "safe", "on_safe", "danger",
    "panel", "popup", "line", "button", "selected", "board", "counter", "plot",
]  # fmt: skip

PNG_HEAD = 24  # the bytes of a PNG file that end with its size

# A theme's title is read from its folder. These put those of our own into the catalogue.
# Translators: "Classic" names both a theme and a mode.
_TITLES = translatable("Classic"), translatable("Night Sea"), translatable("Harbour")


def _folders() -> list[str]:
    """Return the names of the folders in `sprites/` that hold a theme."""
    return sorted(path.parent.name for path in SPRITES.glob("*/theme.toml"))


@cache
def theme_titles() -> dict[str, str]:
    """Return every theme's untranslated title by its folder, with the default first."""
    return {folder: theme_of(folder, True).title for folder in [Settings.theme, *_folders()]}


@cache
def theme_of(folder: str, colour: bool) -> "Theme":
    """Return the shared `Theme` of a folder, in colour or in greys.

    Pictures are cached by their theme, so a second copy of it would have to load them again.
    """
    return Theme(folder, colour)


class Theme:
    """The palette and the pictures of one folder of sprites, in colour or in greys."""

    def __init__(self, folder: str, colour: bool) -> None:
        """Read the `theme.toml` of `folder`, or the default theme's if there is no such folder."""
        self._folder = SPRITES / (folder if folder in _folders() else Settings.theme)
        self.colour = colour
        facts = tomllib.loads((self._folder / "theme.toml").read_text("utf-8"))
        self.title: str = facts["name"]
        self.roundness: float = facts["roundness"]
        self.bevel: bool = facts["bevel"]
        self.checkered = (self._folder / "tiles" / "covered-alt.png").exists()
        self._palette = {
            name: self.shade(Colour.parse(code)) for name, code in facts["palette"].items()
        }

    def __getitem__(self, ink: Ink | Colour) -> Colour:
        """Return the palette's colour of that name. A `Colour` is returned as it is."""
        return self._palette[ink] if isinstance(ink, str) else ink

    def shade(self, colour: Colour) -> Colour:
        """Return `colour`, or its grey if the Colour setting is off."""
        return colour if self.colour else colour.grey

    def path(self, name: str) -> Path:
        """Return the file of the picture with this name, such as "faces/calm"."""
        return self._folder / f"{name}.png"

    @cache  # noqa: B019
    def size_of(self, name: str) -> tuple[int, int]:
        """Return a picture's width and height. A browser has only the head of its file."""
        with self.path(name).open("rb") as file:
            return struct.unpack(">16xII", file.read(PNG_HEAD))
