"""A large horned sea mine for backdrops, 100 units in radius and centred on the origin."""

from dataclasses import dataclass
from math import cos, radians, sin

from tools.art.colour import fade, mix
from tools.art.svg import Paint, circle, ellipse, line, linear, place, rect, shape

LIGHT_ANGLE = 35  # degrees clockwise from straight up


@dataclass(frozen=True)
class Finish:
    hull: Paint
    dark: str
    metal: str
    rim: str


def _horn(finish: Finish, angle: float, reach: float = 1) -> str:
    """A reach of 1 stands on the outline; a smaller one leans towards the viewer."""
    depth = (1 - reach**2) ** 0.5
    sides = (finish.dark, finish.metal, mix(finish.metal, finish.rim, 0.45))
    lit = linear(*(sides if angle < LIGHT_ANGLE else sides[::-1]), towards=(1, 0))
    collar, tip = -9 * reach, -38 * reach
    horn = (
        shape(f"M-15 {collar}V0A15 {15 * depth + 1} 0 0 0 15 0V{collar}Z", lit)
        + ellipse(0, collar, 15, 15 * depth + 1, mix(finish.metal, finish.rim, 0.22))
        + shape(f"M-8 {collar}a8 {8 * depth} 0 0 0 16 0L7 {tip}a7 7 0 0 0-14 0Z", lit)
    )
    return place(0, 0, place(0, -97 * reach, horn), turn=angle)


def _seam(finish: Finish) -> str:
    angles = [radians(degrees) for degrees in range(18, 170, 12)]
    rivets = (
        circle(101 * cos(a), 4 + 16 * sin(a), 1.9, fade(finish.rim, 0.42 + 0.3 * cos(a)))
        for a in angles
    )
    arc = "M-99 4A99 16 0 0 0 99 4"
    band = linear(finish.dark, finish.metal, mix(finish.metal, finish.rim, 0.12), towards=(1, 0))
    return (
        place(0, 2.5, line(arc, finish.dark, 10))
        + place(0, -1, line(arc, fade(finish.rim, 0.3), 9))
        + line(arc, band, 9)
        + "".join(rivets)
    )


def sea_mine(finish: Finish) -> str:
    hull = circle(0, 0, 100, finish.hull)
    rim_light = "".join(
        shape(f"M-100 0A100 100 0 0 1 100 0A100 {100 - width} 0 0 0-100 0Z", fade(finish.rim, glow))
        for width, glow in ((12, 0.06), (8, 0.08), (5, 0.14), (2.2, 0.85))
    )
    cap = linear(finish.dark, finish.metal, mix(finish.metal, finish.rim, 0.5), towards=(1, 0))
    return (
        "".join(_horn(finish, angle) for angle in (-160, -128, -74, -37, 37, 74, 112, 152))
        + rect(-19, -111, 38, 20, cap, 4)
        + hull
        + place(0, 0, rim_light, turn=LIGHT_ANGLE)
        + _seam(finish)
        + "".join(_horn(finish, *spot) for spot in ((-58, 0.62), (4, 0.62), (72, 0.5)))
    )
