"""What hangs above the night sea."""

from math import sin
from random import Random

from tools.art.colour import fade
from tools.art.raster import WIDTH
from tools.art.scenery import lens
from tools.art.svg import circle, ellipse, linear, place, radial, rect, shape

MOONLIGHT = "#f6f2dc"


def glow(x: float, y: float, rx: float, ry: float, colour: str, strength: float) -> str:
    # A straight falloff would show the edge of the ellipse.
    falloff = (fade(colour, strength * (1 - step / 16) ** 2.4) for step in range(17))
    return ellipse(x, y, rx, ry, radial(*falloff))


def stars(rng: Random, count: int, lowest: float) -> str:
    drawn = []
    for _ in range(count):
        x, height = rng.uniform(0, WIDTH), rng.random()
        colour = fade("#dce9fb", rng.uniform(0.25, 0.85) * (1 - 0.8 * height))
        drawn.append(circle(x, height * lowest, 0.7 + 1.2 * rng.random() ** 3, colour))
    return "".join(drawn)


def full_moon(x: float, y: float, radius: float) -> str:
    seas = (
        "M-74-18Q-72-52-42-62Q-20-74-6-56Q14-62 26-46Q46-44 48-24Q66-14 60 6Q48 18 38 2"
        "Q20 4 14-18Q0-30-14-20Q-32-16-26 4Q-10 16-18 34Q-36 46-48 26Q-74 16-74-18Z"
    )
    craters = ((22, 58, 11), (52, 44, 5), (-12, 72, 5), (72, -34, 7), (-40, -36, 12))
    return glow(x, y, radius * 2.2, radius * 2.2, "#d5e6fa", 0.9) + place(
        x,
        y,
        circle(0, 0, 100, radial("#fffdf0", MOONLIGHT, "#e4e2cf", centre=(0.55, 0.4), radius=0.62)),
        shape(seas, "#8d9bb014"),
        *(circle(*crater, "#8d9bb01e") for crater in craters),
        scale=radius / 100,
    )


def crescent(x: float, y: float, radius: float) -> str:
    lit = shape("M0-100A100 100 0 0 1 0 100A118 118 0 0 0 0-100Z", MOONLIGHT)
    return place(x, y, circle(0, 0, 100, "#b9d3f512"), lit, scale=radius / 100, turn=28)


def cloud(rng: Random, x: float, y: float, length: float, colour: str, opacity: float) -> str:
    wisps = "".join(
        lens(
            x + rng.uniform(-0.28, 0.28) * length,
            y + row * length / 62,
            length * rng.uniform(0.5, 1),
            length / rng.uniform(30, 48),
        )
        for row in range(-1, 3)
    )
    clear, body = fade(colour, 0), fade(colour, opacity)
    return shape(wisps, linear(clear, body, body, clear, towards=(1, 0)))


def aurora(rng: Random, level: float, colour: str, strength: float) -> str:
    phase = rng.uniform(0, 6)
    hem = [(x, level + 60 * sin(x / 310 + phase) + 22 * sin(x / 115)) for x in range(0, WIDTH, 2)]
    curtain = linear(*(fade(colour, strength * s) for s in (0, 0.06, 0.18, 0.36, 0.62, 1, 0)))
    return "".join(rect(x, y - 250, 2, 300, curtain) for x, y in hem)
