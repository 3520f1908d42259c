"""Measures and wraps text, with a front end's fonts. All sizes here are in pixels."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ...text import one_line

Weight = Literal["Regular", "Semibold", "Bold", "Black"]

ICONS = {"✓": "check", "✕": "close", "⏸": "pause"}  # characters that are drawn with an icon
LEADING = 1.3  # the distance between lines, as a multiple of the font size
TIGHTEST_LEADING = 1.12

_ICON_WIDTH = 0.85  # with its margins, as a multiple of the font size
_ICON = re.compile(f"([{''.join(ICONS)}])")
_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"
_OPENING, _CLOSING = "（「《“(", "，。、；：！？）」》”…,.;:!?)%"  # no line ends or begins with one
# It is slow to compile, and a launch in English does not need it.
_BREAK = f"(?<=[^{_OPENING}])(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?=[^{_CLOSING}])"


class Typeset(NamedTuple):
    """Text that is broken into lines, with the font size at which to draw them."""

    lines: tuple[str, ...]
    size: int
    whole: bool  # False if something was cut off, or a word broken


class Fonts(ABC):
    """The game's typeface, and the system's behind it. A front end does the measuring."""

    def __init__(self) -> None:
        self.parts, self.width = lru_cache(1024)(self._parts), lru_cache(4096)(self._width)
        self.wrap, self.typeset = lru_cache(512)(self._wrap), lru_cache(512)(self._typeset)

    @abstractmethod
    def measure(self, text: str, size: int, weight: Weight) -> int:
        """Return the width of a line of text that has no icons."""

    @abstractmethod
    def can_draw(self, text: str) -> bool:
        """Whether some font has each character of `text`."""

    def _parts(self, text: str, size: int, weight: Weight) -> list[tuple[str, int]]:
        """Split `text`, as one line, into icons and the stretches between, each with its width."""
        return [
            (part, round(size * _ICON_WIDTH) if part in ICONS else self.measure(part, size, weight))
            for part in _ICON.split(one_line(text))
            if part
        ]

    def _width(self, text: str, size: int, weight: Weight) -> int:
        """Return the width of `text` when it is drawn on one line."""
        return sum(width for _, width in self._parts(text, size, weight))

    def _wrap(self, text: str, width: int, size: int, weight: Weight) -> Typeset:
        """Break `text` into lines no wider than `width`.

        A word is split only if it is wider than a whole line, as a path may be.
        """
        lines: list[str] = []
        whole = True
        for paragraph in text.split("\n"):
            lines.append("")
            for space, word in _words(paragraph):
                if lines[-1] and self.width(lines[-1] + space + word, size, weight) > width:
                    lines.append("")
                if lines[-1] or word != "·":  # a line break separates two facts without the dot
                    lines[-1] += space + word if lines[-1] else word
                while (
                    len(lines[-1]) > 1 and (needed := self.width(lines[-1], size, weight)) > width
                ):
                    fits = max(int(len(lines[-1]) * 0.9 * width / max(needed, 1)), 1)
                    lines[-1:], whole = (lines[-1][:fits], lines[-1][fits:]), False
        return Typeset(tuple(line.removesuffix(" ·") for line in lines), size, whole)

    def _typeset(self, text: str, room: tuple[int, int], sizes: range, weight: Weight) -> Typeset:
        """Wrap `text` at the first of `sizes` that fits `room`, or else cut it short with "…"."""
        width, height = room
        for size in sizes:
            most = max(int(height / (size * TIGHTEST_LEADING)), 1)
            wrapped = self.wrap(text, width, size, weight)
            if wrapped.whole and len(wrapped.lines) <= most:
                return wrapped
        wrapped = self.wrap(text, width, sizes[0], weight)
        if len(wrapped.lines) * sizes[0] * TIGHTEST_LEADING <= height:
            return wrapped  # a word too long for any size is better broken than tiny
        lines = self.wrap(text, width, size, weight).lines
        last = self.elide(" ".join(lines[most - 1 :]), width, size, weight)
        return Typeset((*lines[: most - 1], last), size, False)

    def elide(self, text: str, width: int, size: int, weight: Weight) -> str:
        """Return `text`, cut short with an ellipsis if it is wider than `width`."""
        while len(text) > 1 and self.width(text, size, weight) > width:
            text = text[: min(len(text) - 2, 200)] + "…"
        return text


def _words(paragraph: str) -> Iterator[tuple[str, str]]:
    """Yield each word of a paragraph as a pair: the space or nothing before it, and the word.

    In Chinese and Japanese every character counts as a word.
    """
    for word in paragraph.split(" "):
        for index, part in enumerate([word] if word.isascii() else re.split(_BREAK, word)):
            yield "" if index else " ", part
