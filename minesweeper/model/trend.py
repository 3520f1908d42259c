"""A figure over many games, as a few dots and a smooth line."""

from typing import NamedTuple

import numpy as np

from .figures import Numbers

_MOST_DOTS = 120
_STEPS = 48  # of the line


class Trend(NamedTuple):
    start: float = 0
    end: float = 0
    # Each point is how far it lies from the start to the end, and a value.
    dots: tuple[tuple[float, float], ...] = ()  # of many games, each is the median of several
    line: tuple[tuple[float, float], ...] = ()  # empty if they are too few


def trend_of(when: Numbers, values: Numbers, fewest: int) -> Trend:
    known = np.flatnonzero(~np.isnan(when + values))
    if not len(known):
        return Trend()
    oldest_first = known[np.argsort(when[known], kind="stable")]
    parts = np.array_split(oldest_first, min(len(known), _MOST_DOTS))
    times = np.array([when[part[len(part) // 2]] for part in parts])
    ys = np.array([np.sort(values[part])[len(part) // 2] for part in parts])
    start, end, places = float(times[0]), float(times[-1]), np.arange(len(parts))
    xs = (times - start) / (end - start) if end > start else (places + 0.5) / len(parts)
    dots = tuple(zip(xs.tolist(), ys.tolist(), strict=True))
    if len(known) < fewest:
        return Trend(start, end, dots)
    along = np.linspace(xs[0], xs[-1], _STEPS)
    far = np.square(np.subtract.outer(along, xs) * min(len(xs), 6))
    weights = np.exp(far.min(axis=1, keepdims=True) - far)  # or a long gap would leave none
    smooth = weights @ ys / weights.sum(axis=1)
    return Trend(start, end, dots, tuple(zip(along.tolist(), smooth.tolist(), strict=True)))
