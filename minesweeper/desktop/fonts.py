"""Measures and renders lines of text with pygame. All sizes here are in pixels."""

from functools import lru_cache

import pygame
from pygame import Surface

from ..ui.draw import Colour, Fonts, Weight
from .typefaces import can_draw, font_of, own_face, runs


class DesktopFonts(Fonts):
    """The game's own font files, and the system's for any character that they lack."""

    def measure(self, text: str, size: int, weight: Weight) -> int:
        return sum(font_of(face, size).size(run)[0] for run, face in runs(text, weight))

    def can_draw(self, text: str) -> bool:
        return can_draw(text)


FONTS = DesktopFonts()


@lru_cache(1024)
def render_line(text: str, size: int, weight: Weight, colour: Colour) -> tuple[Surface, int]:
    """Return a picture of a line of text, and the y of its typefaces' common baseline."""
    own, width = font_of(own_face(weight), size), FONTS.width(text, size, weight)
    if text.isascii() and width:
        return own.render(text, True, colour), own.get_ascent()
    line, x = Surface((width + size // 8, own.get_height()), pygame.SRCALPHA), 0
    for run, face in runs(text, weight):
        font = font_of(face, size)
        if advance := font.size(run)[0]:
            line.blit(font.render(run, True, colour), (x, own.get_ascent() - font.get_ascent()))
        x += advance
    return line, own.get_ascent()
