"""Room for more than fits."""

from dataclasses import dataclass

from pygame import FRect

from ..draw.canvas import Canvas, faded
from ..draw.sizes import Viewport
from .widget import Attention, Children, Control, Extent, Role

BAR = 22  # the room that the bar takes, once it is needed
OVERHANG = 8  # of what shows, so that no focus ring is cut


@dataclass(frozen=True, kw_only=True)
class Scroller(Control):
    """It stretches content that fits, and gives way before its neighbours do."""

    role: Role = Role.SCROLLER
    focusable: bool = False
    offset: float = 0

    @property
    def share(self) -> float:
        return 1

    def measure(self, ui: Viewport, width: float) -> Extent:
        wanted = self.content.measure(ui, width)
        return wanted[0], min(wanted[1], 0.8 * ui.area.h)

    def reach(self, ui: Viewport, area: FRect) -> float:
        """How far it can scroll."""
        if self.content.measure(ui, area.w)[1] <= area.h + 1:
            return 0
        return self.content.measure(ui, area.w - BAR)[1] - area.h

    def arrange(self, ui: Viewport, area: FRect) -> Children:
        if reach := self.reach(ui, area):
            area = FRect(area.x, area.y - min(self.offset, reach), area.w - BAR, area.h + reach)
        return [(self.content, area)]

    def thumb(self, area: FRect, reach: float) -> FRect:
        length = max(area.h**2 / (area.h + reach), 40)
        top = area.y + (area.h - length) * min(self.offset / reach, 1)
        return FRect(area.right - 10, top, 10, length)

    def paint(self, ui: Canvas, area: FRect, attention: Attention) -> None:
        if reach := self.reach(ui, area):
            thumb = self.thumb(area, reach)
            ui.box(thumb.move_to(y=area.y, h=area.h), faded(ui.theme["text"], 0.14), radius=5)
            ui.box(thumb, "text" if attention.pressed == self.id else "quiet", radius=5)
