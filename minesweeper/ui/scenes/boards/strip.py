"""The panel under a board: what is going on, and what can be done about it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...draw import GAP, LEAD, NOTE, SMALL, Canvas, Ink, Viewport, cut
from ...geometry import FRect
from ...widgets import (
    Art,
    Box,
    Button,
    Column,
    Control,
    Label,
    Paragraph,
    Piece,
    Row,
    Widget,
    button_row,
    flat,
)


class Strip(NamedTuple):
    """What the panel under a board shows: a title, a text, and buttons."""

    title: str
    text: str
    buttons: Sequence[Button] = ()
    ink: Ink = "text"
    beside: Widget | None = None  # the buttons
    size: float = SMALL  # of the text
    link: Button | None = None  # to the lesson on what the words name; it follows the title
    aloud: str = ""  # in place of the text, for a screen reader
    beside_aloud: str = ""
    # The rest is for a phone.
    switch: Widget | None = None  # between digging and flagging
    in_play: bool = False  # it is no card: its words show only where the board leaves room
    urgent: bool = False  # unless they must be read, and so may lie over the board

    def describe(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The panel, with its changing words and its buttons as separate pieces."""
        words = area.inflate(-56, -16)
        if ui.narrow:
            actions = cut(words, "bottom", 62)
        else:
            wanted = _width(ui, tuple(c._replace(action=object) for c in self.buttons))
            wanted += self.beside.measure(ui, area.w)[0] + GAP if self.beside else 0
            actions = cut(words, "right", min(wanted, 0.6 * area.w))
            cut(words, "right", GAP)
        title: Widget = Box(Label(self.title, LEAD, self.ink, "Bold"), height=38)
        if self.link:
            title = Box(Row(title, link_control(self.link), gap=GAP), across=0)
        row = Row(self.beside, _buttons(ui, self.buttons), gap=GAP)
        return [
            Piece(area, Art(Canvas.panel)),
            Piece(
                words, Box(Column(title, Box(Paragraph(self.text, self.size), grow=1)), down=0.5)
            ),
            Piece(actions, Box(row, across=1, down=0.5)),
        ]


def link_control(link: Button) -> Control:
    """A quiet button that looks like a link."""
    words = Box(Label(f"{link.label} →", NOTE, "clue", "Semibold"), pad=(10, 0))
    return Control(link.id, link.label, link.action, words, flat)


def _buttons(ui: Viewport, buttons: Sequence[Button]) -> Widget:
    """The strip's row of buttons, which are smaller in a narrow window."""
    return button_row(buttons, SMALL, 52) if ui.narrow else button_row(buttons, 25)


@lru_cache(4)
def _width(ui: Viewport, buttons: tuple[Button, ...]) -> float:
    """The width of a row of buttons. They come without actions, which cannot be hashed."""
    return _buttons(ui, buttons).measure(ui, ui.area.w)[0]
