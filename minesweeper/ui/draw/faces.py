"""Which font draws a character: our own, or else one of the system's that has it."""

import mmap
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import font_source_sans_pro
import pygame

from ...text.lines import JOINERS

Weight = Literal["Regular", "Semibold", "Bold", "Black"]

ICONS = {"✓": "check", "✕": "close", "⏸": "pause"}  # drawn as they are elsewhere

_USUAL = {*ICONS, *"…–−→←↑↓▲▼“”"}  # so that English never has to look in a font
# Where there is no fontconfig, these are tried before all the others. Chinese comes first, as
# Japanese fonts have many of its characters in other shapes.
_FIRST = ("msyh", "PingFang", "Hiragino Sans GB", "NotoSansCJK", "simsun", "segoeui", "malgun")
_FROM_THE_RIGHT = "Arab", "Hebr"
# By the first word of a letter's name in Unicode.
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


class Face(NamedTuple):
    path: str
    index: int = 0  # type: ignore[assignment]  # within a collection; it hides tuple.index
    script: str = ""  # its tag, if its letters join or run from the right


@cache
def own_face(weight: Weight) -> Face:
    return Face(f"{font_source_sans_pro.font_directory}/SourceSansPro-{weight}.ttf")


@lru_cache(96)
def font_of(face: Face, size: int) -> pygame.Font:
    if not face.index:
        font = pygame.Font(face.path, size)
    else:  # pygame opens only a collection's first font, so a private view lists ours first
        with Path(face.path).open("rb") as file:
            view = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        view[12:16] = view[12 + 4 * face.index : 16 + 4 * face.index]
        font = pygame.Font(view, size)  # type: ignore[arg-type]
    if face.script:
        font.set_script(face.script)
        if face.script in _FROM_THE_RIGHT:
            font.set_direction(pygame.DIRECTION_RTL)
    return font


def runs(text: str, weight: Weight) -> list[tuple[str, Face]]:
    """The text in stretches of one face each, from the left. A space stays within its script."""
    own = own_face(weight)
    if text.isascii():
        return [(text, own)]
    faces = [_face_for(char, weight) or own for char in text]
    if wide := next((char for char in text if unicodedata.east_asian_width(char) == "W"), None):
        han = faces[text.index(wide)]  # Chinese has its own shapes for these marks
        faces = [han if c in "“”…" and _has(han, c) else faces[i] for i, c in enumerate(text)]
    for index, char in enumerate(text[1:], 1):
        before, after = faces[index - 1], faces[index + 1 : index + 2]
        if before.script and (char in JOINERS or (char == " " and after == [before])):
            faces[index] = before
    grouped = groupby(zip(text, faces, strict=True), lambda pair: pair[1])
    found = [("".join(char for char, _ in run), face) for face, run in grouped]
    if backwards := [i for i, (_, face) in enumerate(found) if face.script in _FROM_THE_RIGHT]:
        stretch = slice(backwards[0], backwards[-1] + 1)
        found[stretch] = reversed(found[stretch])
    return found


def can_draw(text: str) -> bool:
    return all(_face_for(char, "Regular") for char in text)


_found: dict[bool, list[Face]] = {False: [], True: []}  # by whether they are bold


@lru_cache(8192)
def _face_for(char: str, weight: Weight) -> Face | None:
    if char <= "ſ" or char in _USUAL or _has(own_face(weight), char):
        return own_face(weight)
    found = _found[weight != "Regular"]
    face = next((each for each in found if _has(each, char)), None)
    if face is None:
        face = next((each for each in _candidates(char, weight) if _has(each, char)), None)
        found += filter(None, [face])
    script = _SCRIPTS.get(unicodedata.name(char, "").partition(" ")[0], "")
    return face and face._replace(script=script)


def _has(face: Face, char: str) -> bool:
    probe = _probe(face)
    return bool(probe and probe.get_metrics(char)[0])


@lru_cache(32)
def _probe(face: Face) -> "pygame.freetype.Font | None":
    """Only this module of pygame tells a missing glyph from an empty box."""
    import pygame.freetype

    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        font = pygame.freetype.Font(face.path, 12, face.index, ucs4=True)
        return font if font.scalable else None
    return None


def _candidates(char: str, weight: Weight) -> Iterator[Face]:
    import subprocess

    if sys.platform not in ("win32", "darwin"):
        style = "weight=80" if weight == "Regular" else "weight=200"
        han = ":lang=zh-cn" * (unicodedata.east_asian_width(char) in "WF")
        pattern = f"sans-serif:charset={ord(char):x}:color=false:{style}{han}"
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            command = ["fc-match", "--format=%{index} %{file}", pattern]
            index, _, path = subprocess.check_output(command, timeout=20).partition(b" ")
            yield Face(os.fsdecode(path), int(index) & 0xFFFF)
            return
    yield from _installed()


@cache
def _installed() -> list[Face]:
    def order(path: Path) -> tuple[int, bool, int]:
        rank = next((rank for rank, name in enumerate(_FIRST) if path.name.startswith(name)), 99)
        return rank, "Bold" in path.name, len(path.name)  # to find a family's plain weight

    paths = (path for folder in _FOLDERS for path in Path(folder).rglob("*.[ot]t[cf]"))
    return [Face(str(path)) for path in sorted(paths, key=order)]
