"""The drawing calls that widgets use. None paints: each adds to a list of stamps."""

from collections.abc import Mapping, Sequence
from typing import Literal

from ...engine import Tiles
from ..geometry import FRect, Point, Rect
from .colour import BLACK, CLEAR, WHITE, Colour
from .fonts import ICONS, Fonts, Weight
from .images import Bitmap, Crop, Icon, Line, Photo, Polygon, Polyline, RoundedBox, Sprite
from .sizes import CORNER, PANEL_CORNER, Viewport
from .stamps import Blend, Cells, Fill, Image, Picture, Scatter, Stamp, Text
from .theme import Ink, Theme

Align = Literal["left", "centre", "right"]


class Canvas(Viewport):
    """Records drawing calls as stamps, for one size of window and one theme."""

    def __init__(
        self,
        size: tuple[int, int],
        fonts: Fonts,
        theme: Theme,
        density: float = 1,
        phone: bool = False,
        shows_keys: bool = True,
    ) -> None:
        super().__init__(size, fonts, density, phone, shows_keys)
        self.theme = theme
        self.stamps: list[Stamp] = []
        self.clip = Rect((0, 0), size)  # the pixels outside which nothing is drawn

    # These take pixels

    def picture(self, image: Image, corner: Point) -> None:
        """Draw an image with its top left at the pixel `corner`."""
        place = Rect(corner, image.size)
        if bounds := place.clip(self.clip):
            self.stamps.append(Picture(tuple(bounds), image, place.topleft))

    def scatter(self, corners: Mapping[Image, Sequence[Sequence[int]]], within: Rect) -> None:
        """Draw each image at all of its corners, as one stamp that is cut off at `within`."""
        if bounds := within.clip(self.clip):
            self.stamps.append(Scatter(tuple(bounds), corners))

    def fill(self, place: Rect, ink: Ink | Colour, blend: Blend = Blend.COVER) -> None:
        """Fill a rectangle of pixels with an opaque colour."""
        if bounds := place.clip(self.clip):
            self.stamps.append(Fill(tuple(bounds), self.theme[ink], blend))

    def tint(self, place: Rect, ink: Ink, opacity: float) -> None:
        """Cover a rectangle of pixels with a colour that lets what lies under it show through."""
        self.fill(place, WHITE.mixed(BLACK, opacity), Blend.MULTIPLY)
        self.fill(place, BLACK.mixed(self.theme[ink], opacity), Blend.ADD)

    def cells(self, tiles: Tiles, corner: tuple[int, int], size: int, parity: int = 0) -> None:
        """Draw a block of tiles, each `size` pixels square, with its top left at `corner`.

        `parity` is the first cell's row plus its column, which aligns a checkerboard.
        """
        if bounds := Rect(corner, (tiles.shape[1] * size, tiles.shape[0] * size)).clip(self.clip):
            self.stamps.append(
                Cells(tuple(bounds), self.theme, corner, size, tiles.shape, parity % 2, tiles)
            )

    def frame(self, inside: Rect, width: float, fill: Ink) -> None:
        """Draw an opaque border, `width` units wide, around the pixels `inside`.

        Call it before drawing what it holds. It is made of corners and strips, since its size
        changes too often for one picture to be cached.
        """
        rim = round(width * self.unit)
        whole, radius = inside.inflate(2 * rim, 2 * rim), 1.5 * width
        corner = round(radius * self.theme.roundness * self.unit)
        for name in ("topleft", "topright", "bottomleft", "bottomright"):
            patch = Rect(0, 0, 2 * corner, 2 * corner).move_to(**{name: getattr(whole, name)})
            self._rounded_box(patch, radius + 1, fill, CLEAR, 0)
        for y in (whole.top, inside.bottom):
            self.fill(Rect(whole.x + corner, y, whole.w - 2 * corner, rim), fill)
        for x in (whole.left, inside.right):
            self.fill(Rect(x, whole.y + corner, rim, whole.h - 2 * corner), fill)
        self.bevel(self.units(whole))

    # These take layout units

    def line_of_text(
        self, text: str, area: FRect, size: int, ink: Ink | Colour, weight: Weight, align: Align
    ) -> None:
        """Draw one line of text in `area`, centred on its capitals. `size` is in pixels."""
        colour, parts = self.theme[ink], self.fonts.parts(text, size, weight)
        spare = area.w * self.unit - sum(width for _, width in parts)
        x = round(area.x * self.unit + spare * {"left": 0, "centre": 0.5, "right": 1}[align])
        baseline = round(area.centery * self.unit + size * 0.33)
        for part, width in parts:
            if part in ICONS:
                self._icon(
                    ICONS[part], (x + width / 2, baseline - size * 0.33), size * 0.68, colour
                )
            elif bounds := Rect(x, baseline - size, width + size / 8, size * 1.3).clip(self.clip):
                self.stamps.append(Text(tuple(bounds), (x, baseline), part, size, weight, colour))
            x += width

    def box(
        self,
        area: FRect,
        fill: Ink | Colour = CLEAR,
        line: Ink | Colour = CLEAR,
        radius: float = CORNER,
        stroke: float = 1.4,
    ) -> None:
        """Draw a rounded rectangle with a fill and an outline. The theme scales `radius`."""
        self._rounded_box(self.pixels(area), radius * self.theme.roundness, fill, line, stroke)

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Ink | Colour = CLEAR,
        line: Ink | Colour = CLEAR,
        stroke: float = 2,
    ) -> None:
        """Draw a circle with a fill and an outline."""
        self.pill(FRect(centre, (0, 0)).inflate(2 * radius, 2 * radius), fill, line, stroke)

    def pill(
        self, area: FRect, fill: Ink | Colour, line: Ink | Colour = CLEAR, stroke: float = 2
    ) -> None:
        """Draw a box whose two ends are half circles, even in a theme with square corners."""
        self._rounded_box(self.pixels(area), area.h / 2 + 1, fill, line, stroke)

    def panel(
        self,
        area: FRect,
        fill: Ink | Colour = "panel",
        radius: float = PANEL_CORNER,
        sunken: bool = False,
    ) -> None:
        """Draw a filled box with the theme's outline, and its bevel if it has one."""
        self.box(area, fill, "line", radius)
        self.bevel(area, sunken)

    def bevel(self, area: FRect, sunken: bool = False) -> None:
        """Draw light and dark edges that make `area` look raised or sunken, if the theme does."""
        if self.theme.bevel:
            shades = WHITE, Colour(110, 110, 110)
            lit, shaded = shades[::-1] if sunken else shades
            for inset in range(max(round(3 * self.unit), 2)):
                edge = self.pixels(area).inflate(-2 * inset, -2 * inset)
                self.fill(edge.move_to(h=1), lit)
                self.fill(edge.move_to(w=1), lit)
                self.fill(edge.move_to(h=1, bottom=edge.bottom), shaded)
                self.fill(edge.move_to(w=1, right=edge.right), shaded)

    def rule(self, area: FRect) -> None:
        """Draw a line one pixel high along the top of `area`."""
        self.box(FRect(area.topleft, (area.w, 1 / self.unit)), "line", radius=0)

    def sprite(self, name: str, area: FRect) -> None:
        """Draw the theme's picture called `name`, scaled to fill `area`."""
        place = self.pixels(area)
        self.picture(Sprite(place.size, self.theme, name), place.topleft)

    def photo(self, area: FRect, source: Bitmap, crop: Crop) -> None:
        """Draw the part `crop` of a screenshot, which is in its pixels, scaled to fill `area`."""
        place = self.pixels(area)
        self.picture(Photo(place.size, source, crop), place.topleft)

    def icon(self, name: str, centre: Point, size: float, ink: Ink | Colour = "text") -> None:
        """Draw the icon called `name` in one colour, `size` units square."""
        middle = centre[0] * self.unit, centre[1] * self.unit
        self._icon(name, middle, size * self.unit, self.theme[ink])

    def _icon(self, name: str, centre: Point, size: float, colour: Colour) -> None:
        """Draw an icon whose centre and size are in pixels."""
        place = Rect((0, 0), (max(round(size), 1),) * 2).move_to(center=centre)
        self.picture(Icon(place.size, name, colour), place.topleft)

    def line(self, points: Sequence[Point], ink: Ink | Colour, width: float = 1) -> None:
        """Draw a smooth line through `points`."""
        stroke = max(round(width * self.unit), 1)
        place, path = self._enclose(points, stroke)
        self.picture(Line(place.size, path, self.theme[ink], stroke), place.topleft)

    def polygon(self, points: Sequence[Point], ink: Ink | Colour) -> None:
        """Draw a filled polygon with smooth edges."""
        place, path = self._enclose(points, 1)
        self.picture(Polygon(place.size, path, self.theme[ink]), place.topleft)

    def _enclose(self, points: Sequence[Point], margin: int) -> tuple[Rect, Polyline]:
        """Return a rectangle of pixels around `points`, and the points relative to its corner."""
        xs, ys = ([point[axis] * self.unit for point in points] for axis in (0, 1))
        place = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        place.inflate_ip(2 * margin + 4, 2 * margin + 4)
        return place, tuple((x - place.x, y - place.y) for x, y in zip(xs, ys, strict=True))

    def _rounded_box(
        self, place: Rect, radius: float, fill: Ink | Colour, line: Ink | Colour, stroke: float
    ) -> None:
        """Draw a rounded box at the pixels `place`. `radius` and `stroke` are in units."""
        if place.w > 0 and place.h > 0:
            corner = min(round(radius * self.unit), min(place.size) // 2)
            width = max(round(stroke * self.unit), 1)
            box = RoundedBox(place.size, corner, self.theme[fill], self.theme[line], width)
            self.picture(box, place.topleft)
