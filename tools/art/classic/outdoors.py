"""Classic's landscapes, on a grid of 320 by 180 pixels."""

from random import Random

from tools.art.colour import fade, mix
from tools.art.scenery import Profile, below, swell
from tools.art.svg import circle, clipped, group, place, rect, shape

BLUE_SKY = ("#8ccbf5", "#e2f5fb")
WOOD = "#7a5230"


def _sky(top: str, bottom: str) -> str:
    edges = (0, 26, 48, 66, 80, 92, 102, 110)
    return "".join(rect(0, y, 320, 180, mix(top, bottom, i / 7)) for i, y in enumerate(edges))


def _cloud(x: int, y: int, colour: str, scale: float = 1) -> str:
    puffs = ((-17, -2, 6), (-7, -6, 9), (6, -5, 7), (16, -1, 6), (23, 1, 4), (-24, 1, 4))
    lit = "".join(circle(*puff, colour) for puff in puffs)
    shadow = "".join(circle(*puff, mix(colour, "#6f8fc0", 0.18)) for puff in puffs)
    body = clipped(
        rect(-30, -20, 60, 22, colour), shadow, clipped(rect(-30, -20, 60, 20, colour), lit)
    )
    return place(x, y, body, scale=scale)


def _hill(profile: Profile, colour: str) -> str:
    outline = below(profile)
    return shape(outline, mix(colour, "#f4ffc0", 0.35)) + place(0, 2, shape(outline, colour))


def _oak() -> str:
    crown = ((-7, -17, 7), (7, -17, 7), (0, -25, 9), (0, -16, 7))
    return (
        rect(-2, -12, 4, 14, WOOD)
        + "".join(circle(x, y, r, "#2f7d43") for x, y, r in crown)
        + "".join(circle(x + 1, y - 2, r - 2, "#46a04f") for x, y, r in crown)
        + shape("M1-31h4v2h-4zM8-22h3v2h-3zM-7-21h3v1h-3z", "#86cf6a")
    )


def _pine() -> str:
    return (
        rect(-1, -4, 2, 6, WOOD)
        + shape("M0-24L5-15H3L7-9H4L9-3H-9L-4-9H-7L-3-15H-5Z", "#2c7250")
        + shape("M0-24L5-15H3L7-9H4L9-3H1Z", "#3f9160")
    )


def _windmill() -> str:
    sail = rect(-0.7, -24, 1.4, 24, WOOD) + rect(0.7, -24, 5, 17, "#fffaf0")
    return (
        shape("M-10 3L-6-28H6L10 3Z", "#e9d9b8")
        + shape("M-10 3L-6-28H-3L-5 3Z", "#c7b08a")
        + shape("M-8-28L-4-35H4L8-28Z", "#c0392b")
        + shape("M-2 3V-6H3V3ZM-1-16h3v4h-3z", WOOD)
        + "".join(place(0, -29, sail, turn=angle) for angle in (45, 135, 225, 315))
        + rect(-1, -30, 3, 3, "#3b2a1a")
    )


def _marker() -> str:
    return shape("M0-12h1V0h2v1h-5V0h2z", "#202020") + shape("M1-13L9-9.5L1-6Z", "#e81c1c")


def _flowers(rng: Random, top: int) -> str:
    drawn = []
    for _ in range(46):
        tuft = shape("M0 0h1v1h1v-2h1v2h1v-1h1v2h-5z", "#479a45")
        petals = shape("M1 0h1v1h1v1h-1v1h-1v-1h-1v-1h1z", rng.choice(("#ffffff", "#ffe95c")))
        plant = rng.choice((tuft, tuft, petals + rect(1, 1, 1, 1, "#f09a2a")))
        drawn.append(place(rng.randrange(316), rng.randrange(top, 178), plant))
    return "".join(drawn)


def meadow(sky: tuple[str, str], sun: str, cloud: str, light: str) -> str:
    """`light` is a translucent colour that washes over the whole scene."""
    rng = Random(5)
    far, middle, near = swell(rng, 112, 6, 150), swell(rng, 128, 5, 210), swell(rng, 152, 4, 260)
    fence = "".join(rect(x, near(x) - 8, 2, 11, "#fffaf0") for x in range(236, 320, 7))
    rails = "".join(rect(x, round(near(x)) - 5, 1, 2, "#e2d6bd") for x in range(234, 320))
    return group(
        _sky(*sky),
        sun,
        _cloud(34, 52, cloud),
        _cloud(118, 76, cloud, 0.7),
        _cloud(250, 40, cloud),
        _cloud(212, 88, cloud, 0.6),
        _hill(far, "#9fd4b0"),
        _hill(middle, "#84cc74"),
        *(place(x, round(middle(x)) + 4, _pine()) for x in (60, 72, 252, 312)),
        place(24, round(middle(24)) + 3, _windmill()),
        place(290, round(middle(290)) + 6, _oak()),
        _hill(near, "#65b855"),
        rails,
        fence,
        _flowers(rng, 160),
        *(place(x, y, _marker()) for x, y in ((14, 170), (52, 164), (268, 172), (300, 167))),
        rect(0, 0, 320, 180, light),
    )


def sun(y: int, colour: str) -> str:
    halos = "".join(circle(292, y, radius, fade(colour, 0.25)) for radius in (24, 18))
    return halos + circle(292, y, 13, colour)


def _peak(x: int, top: int) -> str:
    snow = shape("M0 0L15 18L9 16L5 23L0 17L-6 22L-9 16L-15 18Z", "#ffffff")
    shadow = shape("M0 0L-3 14L2 26L-6 48L4 72L-8 120H-100Z", "#3c4f9030")
    return place(x, top, shape("M0 0L100 120H-100Z", "#a3b3d6"), snow, shadow, _marker())


def mountains() -> str:
    """Peaks that rise from left to right, like the levels."""
    rng = Random(9)
    shore = swell(rng, 166, 3, 170)
    ripples = (
        rect(rng.randrange(320), rng.randrange(144, 164), 12, 1, "#d5f0fb") for _ in range(30)
    )
    return group(
        _sky(*BLUE_SKY),
        _cloud(18, 58, "#ffffff"),
        _cloud(205, 26, "#ffffff"),
        _cloud(130, 62, "#ffffff", 0.7),
        *(_peak(x, top) for x, top in ((302, 62), (208, 76), (112, 88), (16, 100))),
        _hill(swell(rng, 134, 3, 90), "#8cc9a0"),
        rect(0, 141, 320, 40, "#86c8ee"),
        *ripples,
        _hill(shore, "#65b855"),
        _flowers(rng, 171),
        *(place(x, round(shore(x)) + 4, _pine()) for x in (6, 18, 29, 290, 302, 314)),
    )
