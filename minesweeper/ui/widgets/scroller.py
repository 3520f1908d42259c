"""A widget that scrolls content which is too tall for it."""

from dataclasses import dataclass

from ..draw import Canvas, Viewport
from ..geometry import FRect
from .widget import ActiveIds, Children, Control, Extent, Role

BAR = 22  # the width that the scroll bar takes, once it is needed; on a phone it takes none
OVERHANG = 8  # content shows this far outside the scroller, so that no focus ring is cut


def bar_width(ui: Viewport) -> float:
    """Return the width that a scroll bar takes from the content."""
    return 0 if ui.phone else BAR


@dataclass(frozen=True, kw_only=True)
class Scroller(Control):
    """A control that scrolls its content up and down, with a bar, if the content is too tall.

    It stretches content that fits, and shrinks before its neighbours do.
    """

    role: Role = Role.SCROLLER
    focusable: bool = False
    offset: float = 0  # how far down it is scrolled
    grow = 1

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the content's size, but no more than four fifths of the window's height."""
        wanted = self.content.measure(ui, width)
        return wanted[0], min(wanted[1], 0.8 * ui.area.h)

    def overflow(self, ui: Viewport, area: FRect) -> float:
        """Return how far the content can scroll in `area`; 0 if all of it fits."""
        if self.content.measure(ui, area.w)[1] <= area.h + 1:
            return 0
        return self.content.measure(ui, area.w - bar_width(ui))[1] - area.h

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        """Place the content, moved up by the offset and narrowed for the bar if it overflows."""
        if overflow := self.overflow(ui, area):
            area = FRect(
                area.x,
                area.y - min(self.offset, overflow),
                area.w - bar_width(ui),
                area.h + overflow,
            )
        return [(self.content, area)]

    def thumb(self, area: FRect, overflow: float) -> FRect:
        """Return the place of the scroll bar's handle."""
        length = max(area.h**2 / (area.h + overflow), 40)
        top = area.y + (area.h - length) * min(self.offset / overflow, 1)
        return FRect(area.right - 10, top, 10, length)

    def paint(self, ui: Canvas, area: FRect, active: ActiveIds) -> None:
        """Draw the scroll bar, if the content overflows."""
        if overflow := self.overflow(ui, area):
            thumb = self.thumb(area, overflow)
            if ui.phone:  # a thin mark in the margin, which is not for dragging
                thumb = thumb.move_to(x=area.right + 3, w=5)
            ui.box(thumb.move_to(y=area.y, h=area.h), ui.theme["text"].faded(0.14), radius=5)
            ui.box(thumb, "text" if active.pressed == self.id else "quiet", radius=5)
