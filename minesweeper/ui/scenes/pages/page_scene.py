"""What the pages share: a title, a body, and buttons under it."""

from abc import abstractmethod
from functools import cached_property
from typing import Literal

from ....text import tr
from ...draw import GAP, GUTTER, HEADING, SMALL, TITLE, Viewport, cut
from ...geometry import FRect
from ...widgets import (
    Box,
    Button,
    Column,
    Label,
    Memo,
    Piece,
    Row,
    Widget,
    button,
    button_row,
    icon_button,
)
from ..scene import Scene

_PHONE_GAP = 10


class PageScene(Scene):
    """The base of a full-window screen with a title, a body, and a row of buttons at the bottom."""

    backdrop, widest = "difficulty", 1520
    title: str  # a `translatable` message

    @abstractmethod
    def body(self, ui: Viewport) -> Widget:
        """Return the page's main content, which goes between the title and the buttons."""

    def corner(self, ui: Viewport) -> Widget | None:
        """Return the widget for the top right corner, across from the title, if there is one."""
        return None

    def bar(self, ui: Viewport) -> Widget | None:
        """Return the row of controls between the title and the body, if there is one."""
        return None

    def fixed_buttons(self) -> list[Button]:
        """Return the buttons beside Back, which stay where they are while others come and go."""
        return []

    def buttons(self) -> list[Button]:
        """Return the buttons for the bottom right, across from Back."""
        return []

    @cached_property
    def _bar_height(self) -> Memo[Widget, Viewport, float, float]:
        """A function that measures the bar's height at a width, and remembers its last answer."""
        return Memo(lambda bar, ui, width: bar.measure(ui, width)[1])

    def describe(self, ui: Viewport) -> list[Piece]:
        if ui.phone:
            return self._describe_for_phone(ui)
        size = min(ui.area.w - 64, self.widest), min(ui.area.h - 48, 1560 if ui.tall else 900)
        room = FRect((0, 0), size).move_to(center=ui.area.center)
        top, bottom = cut(room, "top", 84), cut(room, "bottom", 60)
        title, corner = Box(Label(tr(self.title), TITLE, weight="Bold"), grow=1), self.corner(ui)
        back = Box(button(self.back_link()), width=190)
        fixed = (button(each, height=60) for each in self.fixed_buttons())
        others = Box(button_row(self.buttons(), height=60), across=1, grow=1)
        room.inflate_ip(0, -28 if ui.low else -48)
        under = []
        if bar := self.bar(ui):
            room.y, room.h = room.y - 6, room.h + 6
            under = [Piece(cut(room, "top", self._bar_height(bar, ui, room.w)), bar)]
            cut(room, "top", GAP if ui.low else 18)
        return [
            Piece(
                top, Row(title, corner and Box(corner, widest=0.65 * top.w, down=0.7), gap=GUTTER)
            ),
            *under,
            Piece(room, self.body(ui)),
            Piece(bottom, Row(back, *fixed, others, gap=GAP)),
        ]

    def _describe_for_phone(self, ui: Viewport) -> list[Piece]:
        """Upright, the buttons lie under the thumb. Sideways they share the lines at the top."""
        room = ui.area.inflate(-2 * GAP, -2 * GAP)
        title = Label(tr(self.title), HEADING, weight="Bold")
        back, corner, bar = self.back_link(), self.corner(ui), self.bar(ui)
        fixed, others = self.fixed_buttons(), self.buttons()

        def strip(side: Literal["top", "bottom"], widget: Widget) -> Piece:
            """Cut the room that a widget needs from the body's."""
            place = cut(room, side, widget.measure(ui, room.w)[1])
            cut(room, side, _PHONE_GAP)
            return Piece(place, widget)

        def at_right(specs: list[Button]) -> Widget | None:
            specs = [each._replace(width=170 * each.primary) for each in specs]
            return Box(button_row(specs, SMALL), down=0) if specs else None

        if ui.tall:
            head = strip("top", Column(Box(title, pad=(8, 0)), corner, bar, gap=_PHONE_GAP))
            foot = strip("bottom", button_row([back, *fixed, *others], height=74))
            return [head, Piece(room, self.body(ui)), foot]
        first = Row(
            Box(icon_button(back.id, back.label, "left", back.action), down=0),
            Box(corner or title, grow=1),
            at_right(fixed if bar else [*fixed, *others]),
            gap=GAP,
        )
        second = bar and Row(Box(bar, grow=1), at_right(others), gap=GAP)
        return [strip("top", Column(first, second, gap=_PHONE_GAP)), Piece(room, self.body(ui))]
