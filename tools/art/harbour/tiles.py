"""Harbour's tiles."""

from tools.art import pieces
from tools.art.colour import shaded_to_read
from tools.art.lettering import glyph
from tools.art.svg import circle, rect

NUMBERS = ("#1270e8", "#1a9a3c", "#e8281e", "#14217a", "#9428c4", "#f0e400", "#101418", "#b8740b")
INK = "#11283d"
DARKEST_OPEN = "#d8ecfa"


def _flat(colour: str) -> str:
    return rect(0, 0, 100, 100, colour)


def tiles() -> dict[str, str]:
    flag = pieces.flag(INK, "#e5322a", "#b8231c")
    numbers = (shaded_to_read(colour, DARKEST_OPEN) for colour in NUMBERS)
    return {
        "covered": _flat("#9cb4cb"),
        "covered-alt": _flat("#8ea8c2"),
        "open": _flat("#e6f4fd"),
        "open-alt": _flat(DARKEST_OPEN),
        "crowded": _flat("#f0786a") + rect(6, 6, 88, 88, "#ffe6df", 8),
        "revealed": _flat("#ffe2a0"),
        "hit": _flat("#e5322a") + pieces.burst("#fff3c9"),
        **{str(n): glyph(str(n), colour, 55) for n, colour in enumerate(numbers, 1)},
        "flag": flag,
        "question": glyph("?", INK),
        "mine": pieces.mine(INK, INK, "#ffffff"),
        "wrong": pieces.crossed_flag(flag, INK, "#ffffff"),
        "start": circle(50, 50, 33, "#ffffff") + pieces.target("#066b46"),
    }
