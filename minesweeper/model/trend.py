"""A figure over many games, as a few dots and a smooth line."""

from typing import NamedTuple

import numpy as np

from .figures import Numbers

_MOST_DOTS = 120
_STEPS = 48  # of the line
_WINDOW = 5  # the fewest dots that a median is taken of, so that no one game can move it far


class Trend(NamedTuple):
    """How a figure has changed over time: the dots and the line of its chart, and its change."""

    start: float = 0
    end: float = 0
    # Each point is how far it lies from the start to the end, and a value.
    dots: tuple[tuple[float, float], ...] = ()  # of many games, each is the median of several
    line: tuple[tuple[float, float], ...] = ()  # empty if they are too few
    now: float = 0  # the median of the latest third
    change: float = 0  # from that of the first third; 0 if chance alone could have made it


def trend_of(when: Numbers, values: Numbers) -> Trend:
    """Work out the trend of a figure's `values`, in games that were played at the times `when`."""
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
    if len(known) < 2 * _WINDOW:
        return Trend(start, end, dots)
    window = max(len(ys) // 3, _WINDOW)
    runs = np.median(np.lib.stride_tricks.sliding_window_view(ys, window), axis=1)
    medians = runs[np.clip(places - window // 2, 0, len(runs) - 1)]
    along = np.linspace(xs[0], xs[-1], _STEPS)
    far = np.square(np.subtract.outer(along, xs) * 10)
    weights = np.exp(far.min(axis=1, keepdims=True) - far)  # or a long gap would leave none
    smooth = weights @ medians / weights.sum(axis=1)
    return Trend(
        start,
        end,
        dots,
        line=tuple(zip(along.tolist(), smooth.tolist(), strict=True)),
        now=float(runs[-1]),
        change=float(runs[-1] - runs[0]) if differ(ys[:window], ys[-window:]) else 0.0,
    )


def differ(first: Numbers, last: Numbers) -> bool:
    """Whether one sample lies above the other, by Mann and Whitney's test at the 5% level.

    It counts the pairs in which the later value is higher, so how far off one is plays no part.
    """
    pairs, lead = len(first) * len(last), np.sign(np.subtract.outer(last, first)).sum()
    return bool(abs(lead) > 1.96 * (pairs * (len(first) + len(last) + 1) / 3) ** 0.5)
