"""Tile overlays that the themes share, each in its own colours."""

from math import cos, pi, sin

from tools.art.svg import Paint, circle, line, place, ring, shape, through


def flag(pole: str, cloth: Paint, fold: str) -> str:
    return (
        shape("M38 19C50 19 60 31 79 35Q81 36.5 79 38C64 46 52 46 38 56Z", cloth)
        + shape("M38 43C52 38 64 39 80 36.5L79 38C64 46 52 46 38 56Z", fold)
        + line("M36 20V76M26 77H50", pole, 6.5)
    )


def crossed_flag(upright: str, cross: str, outline: str) -> str:
    strokes = "M44 42L80 78M80 42L44 78"
    return place(-9, -3, upright) + line(strokes, outline, 16) + line(strokes, cross, 9)


def mine(body: Paint, horns: str, glint: str) -> str:
    horn = line("M0 0V-32", horns, 8)
    return (
        "".join(place(50, 50, horn, turn=angle) for angle in range(0, 360, 45))
        + circle(50, 50, 25, body)
        + circle(41.5, 41.5, 5.5, glint)
    )


def burst(colour: str) -> str:
    """A star whose points fall between a mine's horns."""
    corners = ((i * pi / 8, 49 if i % 2 else 30) for i in range(16))
    return shape(through((50 + r * cos(a), 50 + r * sin(a)) for a, r in corners), colour)


def target(colour: str) -> str:
    return ring(50, 50, 24, colour, 7) + circle(50, 50, 10.5, colour)
