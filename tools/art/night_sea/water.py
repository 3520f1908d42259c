"""The sea's surface, as rows of waves that things can float between."""

from dataclasses import dataclass
from random import Random

from tools.art.colour import fade, mix
from tools.art.raster import HEIGHT, WIDTH
from tools.art.scenery import Profile, below, crest, lens, swell
from tools.art.svg import Gradient, line, linear, place, rect, shape

ROWS = 9


@dataclass(frozen=True)
class Water:
    horizon: float
    far: str
    near: str
    glint: str
    light_x: float
    brightness: float

    def level(self, row: float) -> float:
        """Perspective crowds the far rows together."""
        return self.horizon + (HEIGHT - self.horizon) * float((row / ROWS) ** 1.9)


def _sheen(water: Water, strength: float) -> Gradient:
    """Brightest under the light and fading to either side."""
    distances = (abs(x - water.light_x) / 260 for x in range(0, WIDTH + 1, 60))
    levels = (strength * (0.1 + water.brightness / (1 + d**3)) for d in distances)
    return linear(*(fade(water.glint, level) for level in levels), towards=(1, 0))


def _glitter(rng: Random, water: Water, row: int, profile: Profile) -> str:
    nearness = row / ROWS
    depth = water.level(row + 1) - water.level(row)
    glints = []
    for _ in range(6 + 3 * min(row, 5)):
        x = rng.gauss(water.light_x, 38 + 95 * nearness)
        y = profile(x) + rng.uniform(0.08, 1) * depth
        opacity = water.brightness * rng.uniform(0.3, 1) * (1 - nearness) ** 1.3
        size = rng.uniform(0.35, 1) * (70 + 110 * nearness)
        slope = (profile(x + 20) - profile(x - 20)) * 0.9
        glint = shape(lens(0, 0, size, 2.4 + 5 * nearness), fade(water.glint, opacity))
        glints.append(place(x, y, glint, turn=slope))
    for _ in range(10):
        x = rng.uniform(0, WIDTH)
        ripple = lens(x, profile(x) + rng.uniform(0.2, 0.9) * depth, 50 + 170 * nearness, 2.6)
        glints.append(shape(ripple, fade(water.glint, 0.05)))
    return "".join(glints)


def waves(rng: Random, water: Water) -> list[str]:
    """The rows from the horizon to the viewer."""
    flat = rect(0, water.horizon, WIDTH, HEIGHT, water.far)
    rows = [flat + _glitter(rng, water, 0, lambda _: water.horizon)]
    for row in range(1, ROWS):
        nearness = row / ROWS
        profile = swell(rng, water.level(row), 24 * nearness**1.6, 160 + 700 * nearness)
        top, foot = (mix(water.far, water.near, min(1, nearness * s)) for s in (0.7, 1.45))
        body = below(profile, water.level(row + 1) + 60 * nearness)
        rows.append(
            shape(body, linear(top, foot))
            + line(crest(profile), _sheen(water, 0.45 - 0.3 * nearness), 0.8 + 1.6 * nearness)
            + _glitter(rng, water, row, profile)
        )
    return rows
