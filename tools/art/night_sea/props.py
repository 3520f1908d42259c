"""Silhouettes for the night sea, each standing on the origin."""

from math import sin
from random import Random

from tools.art.colour import fade, mix
from tools.art.night_sea.sky import glow
from tools.art.scenery import lens
from tools.art.svg import circle, line, linear, place, rect, shape, tag, through

LAMP = "#ffd98a"


def headland(colour: str) -> str:
    """Rises from the sea on the right to a flat top at (0, -62)."""
    outline = (
        "M-420 0V-92Q-330-112-250-88T-110-70L-60-62H44L58-50L70-48L84-26L104-20L118-6L150 0Z"
        "M160 0l10-13l12 3l12 10zM206 0l8-6l12 6z"
    )
    facets = "M44-62L58-50L70-48L84-26L104-20L118-6L150 0H76L62-24L50-32Z"
    return shape(outline, colour) + shape(facets, mix(colour, "#9cc0e8", 0.08))


def lighthouse(colour: str) -> str:
    band = mix(colour, "#b5cdea", 0.26)
    fading = [fade(LAMP, 0.13 * (1 - step / 6) ** 2) for step in range(7)]
    light = linear(*fading, towards=(1, 0))
    return (
        "".join(shape(f"M0-113l620 {-w - 14}v{2 * w}L0-109Z", light) for w in (44, 24))
        + shape("M-16 1L-10-100H10L16 1ZM-52 1V-16L-36-28L-20-16H-10V1Z", colour)
        + shape("M-14.8-20L-13.6-40H13.6L14.8-20ZM-12.4-60L-11.2-80H11.2L12.4-60Z", band)
        + rect(-15, -104, 30, 5, colour, 1)
        + rect(-7, -118, 14, 14, LAMP)
        + shape("M-11-118L-1-129V-135H1V-129L11-118Z", colour)
        + rect(-39, -14, 6, 7, LAMP)
        + glow(0, -111, 62, 62, LAMP, 0.75)
    )


def ship(colour: str) -> str:
    hull = "M-104-27L-60-19H96L90 2H-86Z"
    decks = "M-44-18V-32H-34V-47H4V-32H58V-18ZM16-31L20-58H34L33-31Z"
    masts = "M-64-20V-68M-72-55H-56M72-19V-52M-14-47V-62"
    return (
        shape(hull + decks, colour)
        + line(masts, colour, 2.2)
        + line("M-102-27L-64-66L72-51L94-19", colour, 0.7)
        + "".join(rect(x, -28, 4, 4, LAMP) for x in range(-36, 52, 12))
        + rect(-30, -43, 16, 4, LAMP)
        + circle(-64, -69, 2, LAMP)
    )


def beacon() -> str:
    return (
        glow(0, -10, 70, 70, "#ff5a4a", 0.8)
        + shape("M-10 0V-12a10 10 0 0 1 20 0V0Z", linear("#ffb3a0", "#ff6b5e", "#d93b35"))
        + circle(0, -11, 4.5, "#fff1e6")
        + rect(-13, -2, 26, 4, "#0b1626", 1.5)
    )


def buoy(colour: str) -> str:
    frame = "M-24-14L-11-92H11L24-14M-20-38H20L-15-66H15"
    return (
        line(frame, colour, 5)
        + shape("M-40 30V-8Q-40-18-28-18H28Q40-18 40-8V30Z", colour)
        + line("M0-17H28Q39-17 39-8V8", "#8fb6e060", 1.6)
        + place(0, -94, beacon(), scale=0.75)
    )


def chain(length: float, colour: str) -> str:
    links = "".join(
        tag("rect", x=-7, y=y, width=14, height=26, rx=7, fill="none", stroke_width=4)
        + line(f"M0 {y + 21}v22", colour, 5)
        for y in range(0, int(length), 38)
    )
    return tag("g", links, stroke=colour)


def kelp(rng: Random, height: float, colour: str) -> str:
    phase, lean = rng.uniform(0, 6), rng.uniform(-50, 50)
    shares = [step / 40 for step in range(41)]
    spine = [(lean * s + 16 * s * sin(8 * s + phase), 11 * (1 - s**3), -height * s) for s in shares]
    left = [(x - half, y) for x, half, y in spine]
    right = [(x + half, y) for x, half, y in reversed(spine)]
    return shape(through(left + right), colour)


def shoal(rng: Random, colour: str) -> str:
    fish = shape(lens(0, 0, 28, 9) + "M-11 0l-9-6v12z", colour)
    return "".join(
        place(rng.gauss(0, 75), rng.gauss(0, 24), fish, scale=rng.uniform(0.6, 1), turn=-8)
        for _ in range(16)
    )
