"""A nautical chart, Harbour's backdrop for choosing a board."""

from math import cos, sin, tau
from random import Random

from tools.art.harbour.props import GOLD, RED, WHITE, buoy, lighthouse, sailboat, town
from tools.art.raster import HEIGHT, WIDTH
from tools.art.svg import circle, group, line, place, rect, ring, shape, through

INK = "#5f8db5"
# How far each contour lies outside the shore, from the shallows to the hilltop.
CONTOURS = ((95, "#bfe4f4"), (45, "#d6f0f8"), (0, "#f8ebc6"), (-32, "#cfe8b8"), (-85, "#b9dea6"))


def _island(seed: int, radius: float, offset: float) -> str:
    rng = Random(seed)
    lobes = [(count, rng.uniform(0, tau)) for count in (2, 3, 5, 7)]
    points = []
    for step in range(240):
        angle = tau * step / 240
        wobble = sum(0.3 / count * sin(count * angle + phase) for count, phase in lobes)
        reach = (radius + offset) * (1 + wobble)
        points.append((reach * cos(angle), 0.8 * reach * sin(angle)))
    return through(points) + "Z"


def _compass() -> str:
    def point(colour: str) -> str:
        return shape("M0-100L15-15L0 0Z", colour) + shape("M0-100L-15-15L0 0Z", WHITE)

    return group(
        ring(0, 0, 76, INK, 2),
        ring(0, 0, 66, WHITE, 6),
        *(place(0, 0, point(INK), turn=angle, scale=0.62) for angle in range(45, 360, 90)),
        *(place(0, 0, point(INK if angle else RED), turn=angle) for angle in range(0, 360, 90)),
        circle(0, 0, 7, GOLD),
    )


def chart() -> str:
    islands = ((20, 800, 270), (1850, 1010, 300), (1500, 20, 190), (820, 560, 150))
    grid = "".join(f"M{at} 0V{HEIGHT}M0 {at}H{WIDTH}" for at in range(60, WIDTH, 120))
    route = "M90 470C420 300 420 1000 900 985S1400 700 1830 690"
    return group(
        rect(0, 0, WIDTH, HEIGHT, "#aadaf0"),
        *(
            place(x, y, shape(_island(x, radius, offset), colour))
            for offset, colour in CONTOURS
            for x, y, radius in islands
        ),
        line(grid, "#ffffff55", 1.5),
        group(line(route, WHITE, 6), stroke_dasharray="2 18"),
        place(1822, 420, _compass(), scale=0.86),
        place(95, 470, sailboat(RED), scale=0.55),
        place(20, 800, town(Random(3), 3), scale=0.6),
        place(900, 992, buoy(), scale=0.7),
        place(1830, 950, lighthouse(), scale=0.6),
    )
