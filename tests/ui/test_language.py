"""Every screen in a made-up language that is 40% longer than English."""

import re
from functools import cache
from gettext import NullTranslations
from itertools import combinations
from pprint import pformat

import pytest
from pygame import FRect

from minesweeper.desktop.fonts import FONTS
from minesweeper.desktop.typefaces import can_draw
from minesweeper.formats.known import WRITABLE
from minesweeper.text import language
from minesweeper.text.catalogues import codes, names_of, set_language
from minesweeper.ui.scenes.dialogs.message import Message
from minesweeper.ui.widgets.labels import ElidedLabel, Label
from minesweeper.ui.widgets.layout import Piece
from minesweeper.ui.widgets.widget import Control, Role
from tools.catalogues import template

from ..helpers import lacking
from .test_monkey import screens
from .tour import tour

ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áþçðéƒĝĥíĵķĺṃñóρġŕšţúνŵχýžÁΒÇÐÉΓĜĤÍĴĶĹṂÑÓÞǪŔŠŢÚΥŴΧÝŽ",
)
NOT_WORDS = re.compile(
    "|".join(
        [
            r"English|http\S+|[A-Z\d]{4}-[A-Z\d]{4}|python.*web|\b[A-Z]\d*\b",
            *map(re.escape, WRITABLE),
        ]
    )
)  # addresses, codes, commands, keys and extensions
LARGER = (720, 1280), (1920, 1080)

every_message = cache(template)


def messages(folder):
    """Those that a translator would be given, each under its first form."""
    entries = every_message().values()
    return {
        each.msgid for each in entries if any(f.startswith(folder) for f, _ in each.occurrences)
    }


def stretched(text):
    """Two letters in five are doubled, and spaces and stops count towards that."""
    result, owed = "", 0
    for part in re.findall(r"\{\w+\}|.", text, re.DOTALL):
        owed += 0.4
        extra = round(owed) if part.isalpha() else 0
        result += part.translate(ACCENTED) * (1 + extra) if len(part) == 1 else part
        owed -= extra
    return result


class Pseudo(NullTranslations):
    def __init__(self):
        super().__init__()
        self.known, self.used = messages(""), set()

    def gettext(self, message):
        return self.ngettext(message, message, 1)

    def pgettext(self, context, message):
        marks = not re.search("[A-Za-z]", re.sub(r"\{\w+\}", "", message))
        return message if marks else self.gettext(message)

    def ngettext(self, one, many, count):
        self.used.add(one)
        english = one if count == 1 else many
        return stretched(english) if one in self.known else english


@pytest.fixture
def pseudo():
    language.use(catalogue := Pseudo())
    yield catalogue
    language.use(NullTranslations())


def ink(ui, label, area):
    """Where each of a label's lines has its letters."""
    size = label.typeset(ui, area).size
    for line, room in label.lines(ui, area):
        width = FONTS.width(line, size, label.weight) / ui.unit
        x = room.x + (room.w - width) * {"left": 0, "centre": 0.5, "right": 1}[label.align]
        yield FRect(x, 0, width, 0.9 * size / ui.unit).move_to(centery=room.centery)


def faults(player):
    """Whatever is cut, overlaps or is still English, on the top scene."""
    ui, scene = player.app.screen.ui, player.stack.top
    path = re.compile(rf"{re.escape(str(player.folder.parent))}\S*")
    for layer in (player.app.screen.layers[scene], player.app.screen.layers[None]):
        everything = [placed for layout in layer for placed in layout.placed]
        controls = [each for each in everything if isinstance(each.widget, Control)]
        labels = [each for each in everything if isinstance(each.widget, Label)]
        for text in [each.widget.label for each in controls] + [e.widget.text for e in labels]:
            if re.search("[A-Za-z]", NOT_WORDS.sub("", path.sub("", text))):
                yield "English", text
        lines = []
        for label, area, clip, scroller, _ in labels:
            typeset = label.typeset(ui, area)
            whole = typeset.whole
            if path.search(label.text):  # it may break anywhere
                whole = not typeset.lines[-1].endswith("…")
            places = [place for place in ink(ui, label, area) if place.w]
            inside = scroller or all(ui.area.contains(place) for place in places)
            if not (inside and (whole or isinstance(label, ElidedLabel))):
                yield "cut", label.text
            lines += [(label.text, place.clip(ui.units(clip))) for place in places]
        for (one, here), (other, there) in combinations(lines, 2):
            if here.colliderect(there):
                yield "overlap", one, other
        for control, area, clip, *_ in controls:
            shown = area.clip(ui.units(clip))
            for text, place in lines if control.role is not Role.SCROLLER else ():
                if place.colliderect(shown) and not shown.inflate(4, 4).contains(place):
                    yield "overlap", text, control.id


@pytest.mark.parametrize(
    "size", [(640, 480), *(pytest.param(each, marks=pytest.mark.slow) for each in LARGER)]
)
def test_no_text_is_cut_overlaps_or_is_left_in_english(pseudo, player, size):
    player.resize(size)
    found, seen = {}, set()
    for sight in tour(player):
        seen.add(player.screen)
        found |= dict.fromkeys(faults(player), sight)
    assert not found, pformat(found)
    assert seen >= screens()
    shown = (
        messages("ui")
        | messages("desktop")
        | messages("solver/proof/sentences")
        | messages("solver/guess/sentences")
        | messages("learn")
    )
    unused = shown - pseudo.used - UNSEEN - messages("ui/scenes/boards/speech") - SPOKEN
    assert not unused, pformat(unused, width=200)


SPOKEN = {
    "({sum})",
    "Move {number} of {of}",
    "Playing",
    "Stopped",
    "Left and Right change it",
    "The marked cell is at {cell}.",
    "On a board the arrows move, {around} reads the neighbours, and {status} repeats the rest.",
}


@pytest.mark.slow
@pytest.mark.parametrize("code", codes()[1:])
def test_each_language_fits_the_smallest_window(player, code):
    if not can_draw(names_of(code).own):
        lacking(f"a font for {code}")
    set_language(code)
    player.resize((640, 480))
    found = {fault: sight for sight in tour(player) for fault in faults(player)}
    found = {fault: sight for fault, sight in found.items() if fault[0] != "English"}
    assert not found, pformat(found)


# These end the program before there is a window.
UNSEEN = {
    "pygame has replaced pygame-ce here; use a virtual environment without it",
    "no display to open a window on ({cause})",
    "no display to open a window on",
}


def test_the_made_up_language_is_two_fifths_longer(pseudo):
    english = "".join(re.sub(r"\{\w+\}", "", each) for each in pseudo.known)
    translated = "".join(re.sub(r"\{\w+\}", "", stretched(each)) for each in pseudo.known)
    assert 1.38 < len(translated) / len(english) < 1.45


@pytest.mark.parametrize(
    ("places", "fault"),
    [
        ({"Plain words": (9, 9, 500, 40)}, "English"),
        ({"éééé éééé éééé éééé": (9, 9, 60, 30)}, "cut"),
        ({"éééé": (1040, 9, 200, 40)}, "cut"),
        ({"éééé": (9, 9, 200, 40), "óóóó": (40, 20, 200, 40)}, "overlap"),
    ],
)
def test_each_kind_of_fault_is_noticed(player, places, fault):
    player.resize((640, 480))
    scene = Message(player.context, "", "")
    scene.describe = lambda ui: [Piece(FRect(area), Label(text)) for text, area in places.items()]
    player.go(scene)
    assert {kind for kind, *_ in faults(player)} == {fault}
