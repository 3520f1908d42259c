"""Drawing in layout units. At 1920 × 1080 a unit is a pixel; no window is under 1066 × 800."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import pygame
from pygame import Color, FRect, Rect, Surface, Vector2
from pygame.typing import Point

from . import shapes
from .shapes import Weight
from .theme import Ink, Theme

Align = Literal["left", "centre", "right"]

CLEAR = Color(0, 0, 0, 0)


def faded(colour: Color, opacity: float) -> Color:
    return Color(colour.r, colour.g, colour.b, round(colour.a * opacity))


def columns(area: FRect, count: int, gap: float = 0) -> list[FRect]:
    width = (area.w - gap * (count - 1)) / count
    return [FRect(area.x + i * (width + gap), area.y, width, area.h) for i in range(count)]


def rows(area: FRect, count: int, gap: float = 0) -> list[FRect]:
    height = (area.h - gap * (count - 1)) / count
    return [FRect(area.x, area.y + i * (height + gap), area.w, height) for i in range(count)]


def cut(area: FRect, side: Literal["top", "bottom", "left", "right"], size: float) -> FRect:
    """Take a strip off one side of `area`, which shrinks by it."""
    strip = area.copy()
    length = "h" if side in ("top", "bottom") else "w"
    setattr(strip, length, size)
    setattr(strip, side, getattr(area, side))
    setattr(area, length, getattr(area, length) - size)
    if side in ("top", "left"):
        setattr(area, side, getattr(area, side) + size)
    return strip


class Canvas:
    def __init__(self, surface: Surface, theme: Theme) -> None:
        self.surface, self.theme = surface, theme
        width, height = self.size = surface.size
        self.unit = max(min(width / 1066, height / 1080), 0.6)
        # A window manager may ignore the least size; the layout then runs off the edge.
        self.area = FRect(0, 0, max(width / self.unit, 1066), max(height / self.unit, 800))
        self._box = lru_cache(96)(shapes.rounded_box)
        self.scaled = lru_cache(64)(
            lambda name, size: pygame.transform.smoothscale(theme.sprite(name), size)
        )

    def pixels(self, area: FRect) -> Rect:
        return Rect([round(value * self.unit) for value in area])

    def units(self, area: Rect) -> FRect:
        return FRect([value / self.unit for value in area])

    def measure(self, text: str, size: float, weight: Weight = "Regular") -> float:
        return shapes.text_width(text, round(size * self.unit), weight) / self.unit

    def text(
        self,
        text: str,
        area: FRect,
        size: float = 26,
        ink: Ink | Color = "text",
        weight: Weight = "Regular",
        align: Align = "left",
    ) -> None:
        """One line, centred on the height of its capitals, and cut short if it does not fit."""
        while len(text) > 1 and self.measure(text, size, weight) > area.w + 1:
            text = text[: min(len(text) - 2, 200)] + "…"
        spare = area.w - self.measure(text, size, weight)
        x = area.x + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
        points = round(size * self.unit)
        y = (
            round(area.centery * self.unit + points * 0.33)
            - shapes.font(points, weight).get_ascent()
        )
        line = shapes.lettering(text, points, weight, tuple(self.theme[ink]))
        self.surface.blit(line, (round(x * self.unit), y))

    def wrap(self, text: str, width: float, size: float) -> list[str]:
        lines: list[str] = []
        width = max(width, 2 * size)
        for paragraph in text.split("\n"):
            lines.append("")
            for word in paragraph.split(" "):
                if lines[-1] and self.measure(f"{lines[-1]} {word}", size) > width:
                    lines.append("")
                lines[-1] += f" {word}" if lines[-1] else word
                while self.measure(lines[-1], size) > width and len(lines[-1]) > 1:  # a long path
                    fits = int(len(lines[-1]) * 0.9 * width / self.measure(lines[-1], size)) or 1
                    lines[-1:] = lines[-1][:fits], lines[-1][fits:]
        return lines

    def paragraph(
        self, text: str, area: FRect, size: float = 26, ink: Ink = "text", align: Align = "left"
    ) -> None:
        """Wrapped text, set smaller if that is what it takes to fit."""
        while len(lines := self.wrap(text, area.w, size)) * size * 1.22 > area.h and size > 17:
            size -= 1
        leading = min(size * 1.36, area.h / len(lines))
        for number, line in enumerate(lines):
            place = FRect(area.x, area.y + number * leading, area.w, leading)
            self.text(line, place, size, ink, align=align)

    def box(
        self,
        area: FRect,
        fill: Ink | Color = CLEAR,
        line: Ink | Color = CLEAR,
        radius: float = 14,
        stroke: float = 1.4,
    ) -> None:
        self._rounded(self.pixels(area), radius * self.theme.roundness, fill, line, stroke)

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Ink | Color = CLEAR,
        line: Ink | Color = CLEAR,
        stroke: float = 2,
    ) -> None:
        area = FRect(centre, (0, 0)).inflate(2 * radius, 2 * radius)
        self._rounded(self.pixels(area), radius + 1, fill, line, stroke)

    def panel(self, area: FRect, fill: Ink | Color = "panel", radius: float = 22) -> None:
        self.box(area, fill, "line", radius)
        self.bevel(area)

    def frame(self, inside: Rect, width: float, fill: Ink) -> None:
        """An opaque rim, to be drawn before what it holds. It changes too often to be kept."""
        rim = round(width * self.unit)
        whole, radius = inside.inflate(2 * rim, 2 * rim), 1.5 * width
        corner = round(radius * self.theme.roundness * self.unit)
        for name in ("topleft", "topright", "bottomleft", "bottomright"):
            patch = Rect(0, 0, 2 * corner, 2 * corner).move_to(**{name: getattr(whole, name)})
            self._rounded(patch, radius + 1, fill, CLEAR, 0)
        for y in (whole.top, inside.bottom):
            self.surface.fill(self.theme[fill], (whole.x + corner, y, whole.w - 2 * corner, rim))
        for x in (whole.left, inside.right):
            self.surface.fill(self.theme[fill], (x, whole.y + corner, rim, whole.h - 2 * corner))
        self.bevel(self.units(whole))

    def bevel(self, area: FRect, sunken: bool = False) -> None:
        if self.theme.bevel:
            outer, depth = self.pixels(area), max(round(3 * self.unit), 2)
            light, dark = ("#6e6e6e", "#ffffff") if sunken else ("#ffffff", "#6e6e6e")
            for inset in range(depth):
                edge = Rect(outer.topleft, (outer.w - 1, outer.h - 1)).inflate([-2 * inset] * 2)
                for colour, corner in ((light, edge.topleft), (dark, edge.bottomright)):
                    points = [edge.bottomleft, corner, edge.topright]
                    pygame.draw.lines(self.surface, colour, False, points)

    def sprite(self, name: str, area: FRect) -> None:
        place = self.pixels(area)
        self.surface.blit(self.scaled(name, place.size), place)

    def icon(self, name: str, centre: Point, size: float, ink: Ink | Color = "text") -> None:
        picture = shapes.icon(name, max(round(size * self.unit), 1), tuple(self.theme[ink]))
        self.surface.blit(picture, picture.get_rect(center=Vector2(centre) * self.unit))

    def line(self, points: Sequence[Point], ink: Ink | Color, width: float = 1) -> None:
        path = [Vector2(point) * self.unit for point in points]
        for start, end in pairwise(path):
            if start != end:
                pygame.draw.aaline(
                    self.surface, self.theme[ink], start, end, max(round(width * self.unit), 1)
                )

    def rule(self, area: FRect) -> None:
        """A hairline along the top of `area`."""
        self.box(FRect(area.topleft, (area.w, 1 / self.unit)), "line", radius=0)

    def _rounded(
        self, place: Rect, radius: float, fill: Ink | Color, line: Ink | Color, stroke: float
    ) -> None:
        if place.w > 0 and place.h > 0:
            colours = tuple(self.theme[fill]), tuple(self.theme[line])
            width = max(round(stroke * self.unit), 1)
            self.surface.blit(
                self._box(place.size, round(radius * self.unit), *colours, width), place
            )
