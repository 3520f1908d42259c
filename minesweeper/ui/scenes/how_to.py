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
    picture: str  # rows of tiles; y and n are covered cells marked ✓ and ✕, a and b a lit 1 and 2
    text: str  # may name a command in braces, for its key; with no picture, "action: input|…"


PAGES = {
    "Basics": [
        Lesson(
            "Clear the board", "mouse-left", "001.. 001.. 012.. 01... 01...",
            "Mines hide under some of the tiles. Click a tile to open it. Open all the safe ones "
            "to win; open a mine and you lose. Your first click is always safe.",
        ),
        Lesson(
            "Read the numbers", "", "01110 01*10 12b10 1*100 11100",
            "A number counts the mines in the eight cells around it, corners included. The lit 2 "
            "touches two mines. A blank cell touches none.",
        ),
        Lesson(
            "Flag the mines", "mouse-right", "00000 0a121 01F.. 02... 01...",
            "The lit 1 touches only one covered cell, so that is its mine. Right-click it to "
            "plant a flag. A flagged cell cannot be opened by accident.",
        ),
    ],
    "Next steps": [
        Lesson(
            "Chord", "mouse-both", "..... .yyy. .yaF. .yyy. .....",
            "The lit 1 has its flag, so its other neighbours are safe. Click the number, or press "
            "both buttons on it, to open them all at once.",
        ),
        Lesson(
            "Two numbers: 1-1", "", "..... ..... ..y.. aa111 00000",
            "The 1 at the wall has its mine in one of two cells. The next 1 touches both, so it "
            "has its mine too, and its third cell ✓ is safe.",
        ),
        Lesson(
            "Two numbers: 1-2", "", "..... ..... y..n. 1ab11 00000",
            "The cells that the 2 shares with the 1 hold only one mine. So its other mine is ✕, "
            "and the 1 has its mine, so ✓ is safe.",
        ),
    ],
    "Help": [
        Lesson(
            "Ask for a hint", "", "..... ..... y..n. 1ab11 00000",
            "Stuck? {HINT} says whether a cell is safe. Press it again to see where to look, and "
            "again for the proof. {ODDS} shows the odds. Help makes a game unranked.",
        ),
        Lesson(
            "Learn from a loss", "", "00000 0a121 01X.* 02... 01*..",
            "The game tells you whether logic could have saved you. {TRY} goes back one move to "
            "try again, and {REVIEW} replays the whole game with your guesses marked.",
        ),
        Lesson(
            "Never guess", "", "00000 01110 01F10 01110 00000",
            "A random board sometimes forces a guess. In No-guess mode it never does: if you are "
            "stuck, there is a safe cell to find. Choose the mode under New game.",
        ),
    ],
    "Controls": [
        Lesson(
            "Mouse", "", "",
            "Open: Left click|Flag: Right click|Chord: Both buttons|Scroll: Wheel|"
            "Zoom: Ctrl + wheel|New game: The face",
        ),
        Lesson(
            "Keyboard", "", "",
            "Move: {UP} {DOWN} {LEFT} {RIGHT}|Open, chord: {OPEN}|Flag: {FLAG}|Pause: {PAUSE}|"
            "Zoom: {ZOOM_IN} {ZOOM_OUT} {ZOOM_FIT}|New game: {NEW}|Buttons: Tab|Menu: {MENU}",
        ),
        Lesson(
            "Touch", "", "",
            "Buttons: Tap|Open, chord: Tap twice|Flag: Hold|Scroll: Drag|Zoom: Pinch|"
            "New game: The face",
        ),
    ],
}  # fmt: skip

_TILES = {"F": Tile.FLAG, "*": Tile.MINE, "X": Tile.HIT, "a": 1, "b": 2} | {
    str(n): n for n in range(9)
}
_MARKS = {"y": Mark.SAFE, "n": Mark.MINE} | dict.fromkeys("ab", Mark.CLUE)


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
        tabs = FRect(body.right - 620, body.y - 86, 620, 54)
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
            if lesson.picture:
                ui.paragraph(lesson.text.format_map(keys), inner)
            else:
                _draw_table(ui, inner, [line.format_map(keys) for line in lesson.text.split("|")])
        footer()


def _draw_table(ui: Gui, area: FRect, lines: list[str]) -> None:
    for line, place in zip(lines, rows(area, 8), strict=False):
        action, _, key = line.partition(": ")
        ui.rule(place)
        ui.text(action, place, 25, "quiet")
        ui.text(key, place, 25, "text", "Semibold", "right")


def _draw_picture(ui: Gui, area: FRect, picture: str) -> None:
    lines = picture.split()
    looks = np.array([[_TILES.get(char, Tile.COVERED) for char in line] for line in lines], np.int8)
    size = int((min(area.size) - 16) * ui.unit) // len(lines)
    image = atlas.render(ui.theme, looks, size)
    place = image.get_rect(center=ui.pixels(area).center)
    ui.frame(place, 8, "board")
    ui.surface.blit(image, place)
    for row, line in enumerate(lines):
        for col, char in enumerate(line):
            if char in _MARKS:
                cell = place.move(col * size, row * size).move_to(size=(size, size))
                draw_mark(ui, cell, _MARKS[char])
