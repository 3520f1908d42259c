"""Widgets that show text. They wrap and shrink it to fit, and know when they could not."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from ..draw import (
    BODY,
    LEADING,
    SMALLEST_TEXT,
    Align,
    Canvas,
    Colour,
    Ink,
    Typeset,
    Viewport,
    Weight,
)
from ..geometry import FRect
from .widget import ActiveIds, Extent, Widget


@dataclass(frozen=True)
class Label(Widget):
    """Text that asks for room for one line, and wraps or shrinks if it gets less width."""

    text: str
    size: float = BODY
    ink: Ink | Colour = "text"
    weight: Weight = "Regular"
    align: Align = "left"
    at_top: ClassVar[bool] = False  # whether the lines start at the top, or else are centred

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size of the text on one line."""
        wanted = ui.fonts.width(self.text, ui.font_size(self.size), self.weight) / ui.unit
        return wanted, max(self.size, ui.least_text) * LEADING

    def typeset(self, ui: Viewport, area: FRect) -> Typeset:
        """Return the lines and the largest font size with which the text fits `area`."""
        largest, least = ui.font_size(self.size), ui.font_size(min(self.size, SMALLEST_TEXT))
        room = ceil(area.w * ui.unit), ceil(area.h * ui.unit)
        return ui.fonts.typeset(self.text, room, range(largest, least - 1, -1), self.weight)

    def lines(self, ui: Viewport, area: FRect) -> list[tuple[str, FRect]]:
        """Return each line of the text as it fits `area`, with the place of that line."""
        lines, size, _ = self.typeset(ui, area)
        leading = min(size / ui.unit * LEADING, area.h / len(lines))
        top = area.top if self.at_top else area.centery - leading * len(lines) / 2
        return [
            (line, area.move_to(y=top + i * leading, h=leading)) for i, line in enumerate(lines)
        ]

    def paint(self, ui: Canvas, area: FRect, active: ActiveIds) -> None:
        """Draw the text, wrapped and shrunk if it does not fit on one line."""
        size, lines = ui.font_size(self.size), [(self.text, area)]
        # Most labels are one centred line that fits, which needs no typesetting.
        if (
            self.at_top
            or "\n" in self.text
            or ui.fonts.width(self.text, size, self.weight) > area.w * ui.unit
        ):
            size, lines = self.typeset(ui, area).size, self.lines(ui, area)
        for line, place in lines:
            ui.line_of_text(line, place, size, self.ink, self.weight, self.align)


class Paragraph(Label):
    """Text that asks for as many lines as it needs, and starts at the top of its area."""

    at_top = True

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size of the text when it is wrapped to `width`."""
        size = ui.font_size(self.size)
        lines = (
            ui.fonts.wrap(self.text, ceil(width * ui.unit), size, self.weight).lines
            if self.text
            else ()
        )
        line = super().measure(ui, width)
        return min(line[0], width), len(lines) * line[1]


class FoldingLabel(Label):
    """A label that asks for more lines on a phone if it needs them, as it cannot shrink there."""

    def measure(self, ui: Viewport, width: float) -> Extent:
        """Return the size of the text on one line, or on a phone wrapped to `width`."""
        wanted, line = super().measure(ui, width)
        if not ui.phone or wanted <= width:
            return wanted, line
        wrapped = ui.fonts.wrap(
            self.text, ceil(width * ui.unit), ui.font_size(self.size), self.weight
        )
        return width, len(wrapped.lines) * line


class ElidedLabel(Label):
    """A label for a player's own words, of any length: it is cut short, and never shrunk."""

    def typeset(self, ui: Viewport, area: FRect) -> Typeset:
        """Return the text as one line at full size, cut short with "…" if it is too wide."""
        size = ui.font_size(self.size)
        shown = ui.fonts.elide(self.text, ceil(area.w * ui.unit), size, self.weight)
        return Typeset((shown,), size, shown == self.text)
