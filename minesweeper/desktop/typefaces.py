"""Finds a typeface for each character: the game's own, or else one of the system's that has it."""

import mmap
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
import pygame

from ..text import JOINERS
from ..ui.draw import Weight

_KNOWN_SIGNS = set("…–−→←↑↓▲▼“”")  # so that English never searches a font

# Where there is no fontconfig, these are tried before all the others. Chinese comes first, as
# Japanese fonts have many of its characters in other shapes.
_PREFERRED = ("msyh", "PingFang", "Hiragino Sans GB", "NotoSansCJK", "simsun", "segoeui", "malgun")
_RIGHT_TO_LEFT = "Arab", "Hebr"
# The tag of each script that needs shaping, by the first word of a letter's name in Unicode.
_SCRIPTS = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "BENGALI": "Beng"},
    **{"GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya", "TAMIL": "Taml", "TELUGU": "Telu"},
    **{"KANNADA": "Knda", "MALAYALAM": "Mlym", "SINHALA": "Sinh", "TIBETAN": "Tibt"},
    **{"THAI": "Thai", "LAO": "Laoo", "MYANMAR": "Mymr", "KHMER": "Khmr"},
}
_FOLDERS = (
    os.path.expandvars("$WINDIR/Fonts"),
    os.path.expandvars("$LOCALAPPDATA/Microsoft/Windows/Fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "/usr/share/fonts"),
)


class Typeface(NamedTuple):
    """A font file, and which font in it to use for which script."""

    path: str
    index: int = 0  # type: ignore[assignment]  # within a collection; it hides tuple.index
    script: str = ""  # the ISO 15924 tag, if the letters join or run from right to left


@cache
def own_face(weight: Weight) -> Typeface:
    """Return the typeface that comes with the game, in this weight."""
    return Typeface(f"{font_source_sans_pro.font_directory}/SourceSansPro-{weight}.ttf")


@lru_cache(96)
def font_of(face: Typeface, size: int) -> pygame.Font:
    """Open a typeface as a pygame font of `size` pixels, set up for its script and direction."""
    if not face.index:
        font = pygame.Font(face.path, size)
    else:  # pygame opens only a collection's first font, so a private view lists ours first
        with Path(face.path).open("rb") as file:
            view = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        view[12:16] = view[12 + 4 * face.index : 16 + 4 * face.index]
        font = pygame.Font(view, size)  # type: ignore[arg-type]
    if face.script:
        font.set_script(face.script)
        if face.script in _RIGHT_TO_LEFT:
            font.set_direction(pygame.DIRECTION_RTL)
    return font


def runs(text: str, weight: Weight) -> list[tuple[str, Typeface]]:
    """Split `text` into stretches of one typeface each, in the order they are drawn from the left.

    A space between two words of one script stays in their stretch.
    """
    own = own_face(weight)
    if text.isascii():
        return [(text, own)]
    faces = [_face_for(char, weight) or own for char in text]
    if wide := next((char for char in text if unicodedata.east_asian_width(char) == "W"), None):
        han = faces[text.index(wide)]  # Chinese has its own shapes for these marks
        faces = [han if c in "“”…" and _has_glyph(han, c) else faces[i] for i, c in enumerate(text)]
    for index, char in enumerate(text[1:], 1):
        before, after = faces[index - 1], faces[index + 1 : index + 2]
        if before.script and (char in JOINERS or (char == " " and after == [before])):
            faces[index] = before
    grouped = groupby(zip(text, faces, strict=True), lambda pair: pair[1])
    found = [("".join(char for char, _ in run), face) for face, run in grouped]
    if backwards := [i for i, (_, face) in enumerate(found) if face.script in _RIGHT_TO_LEFT]:
        stretch = slice(backwards[0], backwards[-1] + 1)
        found[stretch] = reversed(found[stretch])
    return found


def can_draw(text: str) -> bool:
    """Whether some font, the game's or the system's, has each character of `text`."""
    return all(_face_for(char, "Regular") for char in text)


# The system's typefaces that have served already and are tried first, by whether they are bold.
_found: dict[bool, list[Typeface]] = {False: [], True: []}


@lru_cache(8192)
def _face_for(char: str, weight: Weight) -> Typeface | None:
    """Return a typeface that has `char`, preferring the game's own, or None if none has it."""
    if char <= "ſ" or char in _KNOWN_SIGNS or _has_glyph(own_face(weight), char):
        return own_face(weight)
    found = _found[weight != "Regular"]
    faces = chain(found, _candidates(char, weight))
    face = next((each for each in faces if _has_glyph(each, char)), None)
    if face and face not in found:
        found.append(face)
    script = _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")
    return face and face._replace(script=script)


def _has_glyph(face: Typeface, char: str) -> bool:
    font = _freetype_font(face)
    return bool(font and font.get_metrics(char)[0])


@lru_cache(32)
def _freetype_font(face: Typeface) -> "pygame.freetype.Font | None":
    """Open a typeface with `pygame.freetype`, or return None if it is unreadable or not scalable.

    Only that module of pygame can tell a missing glyph from an empty box.
    """
    import pygame.freetype

    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        font = pygame.freetype.Font(face.path, 12, face.index, ucs4=True)
        return font if font.scalable else None
    return None


def _candidates(char: str, weight: Weight) -> Iterator[Typeface]:
    """Yield system typefaces that may have `char`: fontconfig's choice, or else all of them."""
    import subprocess

    if sys.platform not in ("win32", "darwin"):
        style = "weight=80" if weight == "Regular" else "weight=200"
        han = ":lang=zh-cn" * (unicodedata.east_asian_width(char) in "WF")
        pattern = f"sans-serif:charset={ord(char):x}:color=false:{style}{han}"
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            command = ["fc-match", "--format=%{index} %{file}", pattern]
            index, _, path = subprocess.check_output(command, timeout=20).partition(b" ")
            yield Typeface(os.fsdecode(path), int(index) & 0xFFFF)
            return
    yield from _installed_faces()


@cache
def _installed_faces() -> list[Typeface]:
    """Return every typeface in the system's font folders, with the preferred ones first."""

    def order(path: Path) -> tuple[int, bool, int]:
        """Sort key of a font file: preferred families first, and in each the plain weight."""
        rank = next(
            (rank for rank, name in enumerate(_PREFERRED) if path.name.startswith(name)), 99
        )
        return rank, "Bold" in path.name, len(path.name)  # to find a family's plain weight

    paths = (path for folder in _FOLDERS for path in Path(folder).rglob("*.[ot]t[cf]"))
    return [Typeface(str(path)) for path in sorted(paths, key=order)]
