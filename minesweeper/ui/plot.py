"""The plot of winning times."""

from math import ceil, floor, log10

import numpy as np
from pygame import FRect

from .canvas import Canvas, cut


def draw_times(ui: Canvas, area: FRect, times: list[float]) -> None:
    """A dot for each win, oldest first, and their trend."""
    rough = max(max(times) - min(times), 1) / 3
    power: float = 10 ** floor(log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    low = floor(min(times) / step)
    high = max(ceil(max(times) / step), low + 1)
    area = area.inflate(0, -24)
    labels = cut(area, "left", 62)

    def height(time: float) -> float:
        return area.bottom - (time / step - low) / (high - low) * area.h

    for mark in range(low, high + 1):
        y = height(mark * step)
        ui.text(f"{mark * step:g} s", FRect(labels.x - 12, y, 64, 0), 19, "quiet", align="right")
        ui.rule(FRect(area.x, y, area.w, 0))
    xs = np.linspace(area.x + 10, area.right - 10, len(times)) if times[1:] else [area.centerx]
    for x, time in zip(xs, times, strict=True):
        ui.disc((x, height(time)), 4.5 if len(times) > 20 else 6, "plot")
    if len(times) > 2:
        along = np.linspace(xs[0], xs[-1], 60)
        weights = np.exp(-np.square(np.subtract.outer(along, xs) / area.w * min(len(times), 7)))
        trend = weights @ times / weights.sum(axis=1)
        ui.line([(x, height(time)) for x, time in zip(along, trend, strict=True)], "safe", 3.5)
