"""A scatter plot with a trend line."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10

import numpy as np

from ..draw import FINE, Canvas, Viewport, cut
from ..geometry import FRect
from .boxes import Placer, ruled
from .labels import Label
from .widget import NOTHING, Art, Call, Children, Widget

Points = Sequence[tuple[float, float]]  # each is an x from 0 to 1, and a value
AxisLabels = Sequence[tuple[float, str]]  # each is an x from 0 to 1, and the text under it


def plot(
    dots: Points, line: Points, format_value: Callable[[float], str], marks: AxisLabels = ()
) -> Widget:
    """Return a scatter plot of `dots` with a trend `line`, and `marks` as the x axis's labels."""
    return Placer(Call(_place_plot, dots, line, format_value, marks))


def _place_plot(
    dots: Points,
    line: Points,
    format_value: Callable[[float], str],
    marks: AxisLabels,
    ui: Viewport,
    area: FRect,
) -> Children:
    """Choose round ticks for the y axis, and place the labels, the grid lines and the dots."""
    least, most = min(value for _, value in dots), max(value for _, value in dots)
    rough = max(most - least, 0.1 * most, 0.01) / (3 if area.h > 200 else 2 if area.h > 120 else 1)
    power: float = 10 ** floor(log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    low = floor(least / step)
    ticks = range(low, max(ceil(most / step), low + 1) + 1)
    labels = [
        Label(format_value(round(tick * step, 6)), FINE, "quiet", align="right") for tick in ticks
    ]
    area = area.inflate(0, -24)
    foot = cut(area, "bottom", 18 * bool(marks)).move(0, 6)
    margin = cut(area, "left", max(label.measure(ui, area.w)[0] for label in labels) + 14)
    for label, y in zip(labels, np.linspace(area.bottom, area.top, len(labels)), strict=True):
        yield label, FRect(margin.x, y - 12, margin.w - 10, 24)
        yield ruled(NOTHING), FRect(area.x, y, area.w, 0)
    inner = area.inflate(-20, 0)
    for along, text in marks:
        label = Label(text, FINE, "quiet")
        place = FRect((0, foot.y), label.measure(ui, area.w))
        yield label, place.move_to(centerx=inner.x + along * inner.w).clamp(area.move_to(y=foot.y))

    def scaled(points: Points) -> Points:
        """Return the points with each value as a share of the y axis, from 0 to 1."""
        return tuple((along, (value / step - low) / (len(ticks) - 1)) for along, value in points)

    yield Art(Call(_draw_plot, scaled(dots), scaled(line))), inner


def _draw_plot(dots: Points, line: Points, ui: Canvas, area: FRect) -> None:
    """Draw the dots and the trend line, whose x and y run from 0 to 1 over `area`."""

    def placed(points: Points) -> Points:
        """Convert points from shares of the area to layout units."""
        return [(area.x + along * area.w, area.bottom - up * area.h) for along, up in points]

    for dot in placed(dots):
        ui.disc(dot, 4.5 if len(dots) > 20 else 6, "plot")
    if line:
        ui.line(placed(line), "safe", 3.5)
