"""What the pages share: a title, a body, and buttons under it."""

from abc import abstractmethod
from functools import cached_property

from ....text import tr
from ...draw import GAP, GUTTER, TITLE, Viewport, cut
from ...geometry import FRect
from ...widgets import Box, Button, Label, Memo, Piece, Row, Widget, button, button_row
from ..scene import Scene


class PageScene(Scene):
    """The base of a full-window screen with a title, a body, and a row of buttons at the bottom."""

    backdrop = "difficulty"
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
        size = min(ui.area.w - 64, 1520), min(ui.area.h - 48, 1560 if ui.tall else 900)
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
