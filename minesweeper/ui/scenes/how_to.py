"""How to play: a few pages of pictures, drawn with the theme's own tiles."""

from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import FRect

from ...engine.field import Tile
from .. import atlas
from ..canvas import columns, cut, rows
from ..keys import Command
from ..marks import Mark, draw_mark
from ..widgets import Choice, Gui
from .scene import Scene


class Lesson(NamedTuple):
    title: str
    icon: str
    picture: str  # rows of tiles; y and n are covered cells marked ✓ and ✕, a to c are lit 1 to 3
    text: str  # may name a command in braces, for its key


PAGES = {
    "Basics": [
        Lesson(
            "Open every safe cell", "mouse-left", "001.. 001.. 012.. 01... 01...",
            "Mines hide under some of the tiles. Click a tile to open it. Open all the safe ones "
            "to win; open a mine and you lose. Your first click is always safe.",
        ),
        Lesson(
            "Read the numbers", "", "01110 01*10 12b10 1*100 11100",
            "A number counts the mines in the eight cells around it, corners included. The lit 2 "
            "touches two mines. A blank cell touches none.",
        ),
        Lesson(
            "Flag the mines", "mouse-right", "00000 0a111 01F.. 01... 01...",
            "The lit 1 touches only one covered cell, so that is its mine. Right-click it to "
            "plant a flag. A flagged cell cannot be opened by accident.",
        ),
    ],
    "Next steps": [
        Lesson(
            "Chord", "mouse-both", "00000 011a1 01Fyy 01... 01...",
            "The lit 1 has its flag, so its other neighbours are safe. Click the number, or press "
            "both buttons on it, to open them all at once.",
        ),
        Lesson(
            "Two numbers: 1-1", "", "..... ..... ..y.. aa121 00000",
            "The 1 at the wall has its mine in one of two cells. The next 1 touches both, so it "
            "has its mine too, and its third cell ✓ is safe.",
        ),
        Lesson(
            "Two numbers: 1-2", "", "..... ..... y..n. 1ab21 00000",
            "The cells that the 2 shares with the 1 hold only one mine. So its other mine is ✕, "
            "and the 1 is full, which makes ✓ safe.",
        ),
    ],
    "Controls": [
        Lesson(
            "Mouse", "pointer", "",
            "Left click opens.\nRight click, or Shift and left, flags.\nMiddle, both buttons, or "
            "a click on a number chords.\nThe wheel scrolls; with Ctrl it zooms.\nThe face starts "
            "a new game.",
        ),
        Lesson(
            "Keyboard", "next", "",
            "{UP} {DOWN} {LEFT} {RIGHT} move the cursor.\n{OPEN} or Enter opens or chords.\n{FLAG} "
            "flags.\n{PAUSE} pauses.\n{NEW} deals a new game.\n{BEGINNER}, {INTERMEDIATE} and "
            "{EXPERT} choose a level.\nTab reaches the buttons, {MENU} the menu.\nEsc goes back.",
        ),
        Lesson(
            "Touch", "shovel", "",
            "Tap a cell for its round buttons: the shovel opens, the flag flags.\nTap twice to "
            "open at once.\nPress and hold to flag.\nDrag to scroll, and pinch to zoom.",
        ),
    ],
}  # fmt: skip

_TILES = {"F": Tile.FLAG, "*": Tile.MINE, "a": 1, "b": 2, "c": 3} | {str(n): n for n in range(9)}
_MARKS = {"y": Mark.SAFE, "n": Mark.MINE} | dict.fromkeys("abc", Mark.CLUE)


class HowTo(Scene):
    backdrop = "difficulty"
    page = next(iter(PAGES))

    def draw(self, ui: Gui) -> None:
        turn = partial(setattr, self, "page")
        later = list(PAGES)[list(PAGES).index(self.page) + 1 :]
        onward = partial(turn, later[0]) if later else self.flow.back
        body, footer = ui.page(
            "How to play",
            self.flow.back,
            Choice("Next" if later else "Done", onward, "Enter", True),
        )
        tabs = FRect(body.right - 560, body.y - 86, 560, 54)
        ui.tabs("Page", tabs, {name: name for name in PAGES}, self.page, turn)
        tall = body.h > body.w
        cards = rows(body, 3, 20) if tall else columns(body, 3, 20)
        for card, lesson in zip(cards, PAGES[self.page], strict=True):
            ui.panel(card)
            inner = card.inflate(-52, -48)
            if lesson.picture:
                side = inner.h if tall else min(inner.w, inner.h * 0.54)
                _draw_picture(ui, cut(inner, "left" if tall else "top", side), lesson.picture)
                cut(inner, "left" if tall else "top", 32 if tall else 14)
            title = cut(inner, "top", 58)
            if lesson.icon:
                ui.icon(lesson.icon, cut(title, "right", 38).center, 38, "clue")
            ui.text(lesson.title, title, 33 if inner.w > 340 else 28, weight="Bold")
            keys = {command.name: self.key(command) for command in Command}
            ui.paragraph(lesson.text.format_map(keys), inner, 26 if lesson.picture else 29)
        footer()


def _draw_picture(ui: Gui, area: FRect, picture: str) -> None:
    lines = picture.split()
    looks = np.array([[_TILES.get(char, Tile.COVERED) for char in line] for line in lines], np.int8)
    size = int((min(area.size) - 16) * ui.unit) // len(lines)
    image = atlas.render(ui.theme, looks, size)
    place = image.get_rect(center=ui.pixels(area).center)
    ui.slab(ui.units(place).inflate(16, 16), "board", 14)
    ui.surface.blit(image, place)
    for row, line in enumerate(lines):
        for col, char in enumerate(line):
            if char in _MARKS:
                cell = place.move(col * size, row * size).move_to(size=(size, size))
                draw_mark(ui, cell, _MARKS[char])
