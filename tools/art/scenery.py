"""Outlines that more than one theme's backdrops use."""

from collections.abc import Callable
from math import sin, tau
from random import Random

from tools.art.raster import HEIGHT, WIDTH
from tools.art.svg import line, through

Profile = Callable[[float], float]


def swell(rng: Random, level: float, height: float, length: float) -> Profile:
    """The height of an irregular wave or range of hills at each x."""
    first, second = rng.uniform(0, tau), rng.uniform(0, tau)
    return lambda x: (
        level
        + height * (sin(tau * x / length + first) + 0.4 * sin(tau * x / (length * 0.43) + second))
    )


def crest(profile: Profile) -> str:
    return through((x, profile(x)) for x in range(-8, WIDTH + 9, 4))


def below(profile: Profile, bottom: float = HEIGHT) -> str:
    return f"{crest(profile)}V{bottom}H-8Z"


def lens(x: float, y: float, length: float, thickness: float) -> str:
    """A sliver that tapers to both ends: a glint, a ripple or a wisp of cloud."""
    half = length / 2
    return f"M{x - half} {y}q{half} {-thickness} {length} 0q{-half} {thickness} {-length} 0z"


def gull(colour: str) -> str:
    return line("M-22-3Q-10-13 0 1Q10-15 23-7", colour, 3.2)
