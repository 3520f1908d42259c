"""Every screen on the smallest phone, upright and on its side."""

from pprint import pformat

import pytest

from minesweeper.text.catalogues import codes, names_of, set_language
from minesweeper.ui.widgets import Control, Label, Role

from ..helpers import lacking
from .test_language import faults
from .tour import tour

UPRIGHT, SIDEWAYS = (360, 640), (640, 360)


def phone_faults(player):
    """Whatever is cut or overlaps, and whatever is too small for a finger or an eye."""
    yield from (fault for fault in faults(player) if fault[0] != "English")
    screen = player.app.screen
    for layout in screen.layers[player.stack.top] + screen.layers[None]:
        for widget, area, _, scroller, _ in layout.placed:
            if isinstance(widget, Label) and widget.typeset(screen.ui, area).size < 14:
                yield "small text", widget.text
            if isinstance(widget, Control) and widget.role is not Role.SCROLLER:
                rect, reach = screen.ui.pixels(area), screen.ui.pixels(screen.ui.area.inflate(2, 2))
                if (widget.action or widget.field or widget.drag) and min(rect.size) < 44:
                    yield "small control", widget.id
                if not reach.contains(rect.move_to(y=0, h=1) if scroller else rect):
                    yield "off the screen", widget.id


def on_phones(player, sizes, keyboard=False):
    """Take the tour in an ordinary window, and yield each sight's name at each of these sizes."""
    for sight in tour(player):
        if not player.window.fitted:
            usual, had_keyboard = player.window.size, player.context.has_keyboard
            player.context.has_keyboard = keyboard
            for size in sizes:
                player.resize(size)
                yield f"{sight}-{size[0]}x{size[1]}"
            player.context.has_keyboard = had_keyboard
            player.resize(usual)


@pytest.mark.slow
@pytest.mark.parametrize(("code", "keyboard"), [("en", True), *((code, False) for code in codes())])
def test_every_screen_fits_a_phone(player, code, keyboard):
    if not player.window.fonts.can_draw(names_of(code).own):
        lacking(f"a font for {code}")
    set_language(code)
    sights = on_phones(player, (UPRIGHT, SIDEWAYS), keyboard)
    found = {fault: sight for sight in sights for fault in phone_faults(player)}
    assert not found, pformat(found)
