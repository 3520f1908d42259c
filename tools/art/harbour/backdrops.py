"""Harbour's backdrops."""

from dataclasses import dataclass
from random import Random

from tools.art.colour import fade, mix
from tools.art.harbour import props, school
from tools.art.harbour.chart import chart
from tools.art.harbour.props import GOLD, NAVY, RED, WHITE
from tools.art.raster import HEIGHT, WIDTH
from tools.art.scenery import below, gull, swell
from tools.art.sea_mine import Finish, sea_mine
from tools.art.svg import circle, group, line, linear, place, radial, rect, shape

HORIZON = 660
PAINTED = Finish(
    hull=radial("#4a78a6", "#2f5279", "#24405f", centre=(0.7, 0.2), radius=0.8),
    dark="#1d3653",
    metal="#3d6690",
    rim="#d9eefc",
)


@dataclass(frozen=True)
class Weather:
    zenith: str
    haze: str
    cloud: str
    sun: str
    sun_y: float
    far: str
    near: str
    land: str


DAY = Weather("#a9dbf7", "#f2fafd", WHITE, "#ffe488", 360, "#b9e6f2", "#92d1ea", "#6fb59e")
DAWN = Weather("#fff1cf", "#ffd47a", WHITE, "#fffbe6", 560, "#ffe9b8", "#a9bfe6", "#c98a58")
RED_SKY = Weather("#ffe0d8", "#f4806c", "#ffe9e2", "#d93a30", 560, "#eea69c", "#a487a8", "#8a4a68")


def _sky(weather: Weather, sun_x: float) -> str:
    discs = ((150, 0.14), (112, 0.22), (76, 1))
    clouds = ((180, 380, 1), (620, 520, 0.6), (1130, 300, 0.8), (1560, 470, 0.62), (1860, 230, 0.9))
    flock = ((0, 0, 1), (70, -36, 0.75), (-54, -44, 0.6))
    hills = mix(weather.haze, weather.land, 0.3), mix(weather.haze, weather.land, 0.5)
    return group(
        rect(0, 0, WIDTH, HORIZON + 2, linear(weather.zenith, weather.haze)),
        *(circle(sun_x, weather.sun_y, r, fade(weather.sun, opacity)) for r, opacity in discs),
        *(place(x, y, props.cloud(fade(weather.cloud, 0.85)), scale=s) for x, y, s in clouds),
        *(place(1370 + x, 400 + y, gull("#55708f"), scale=size) for x, y, size in flock),
        shape(below(swell(Random(6), HORIZON - 50, 26, 1100)), hills[0]),
        shape(below(swell(Random(2), HORIZON - 14, 17, 760)), hills[1]),
    )


def _waves(weather: Weather) -> list[str]:
    """Five rows from the horizon to the viewer."""
    rng = Random(7)
    rows = [rect(0, HORIZON, WIDTH, HEIGHT, weather.far)]
    for row, level in enumerate((735, 820, 915, 1010), 1):
        profile = swell(rng, level, 2.6 * row, 200 + 90 * row)
        spots = [x + rng.uniform(0, 180) for x in range(0, WIDTH, 270)]
        ripples = "".join(
            f"M{x} {level + rng.uniform(24, 62)}q9 8 18 0q9 8 18 0q9 8 18 0" for x in spots
        )
        water = shape(below(profile), mix(weather.far, weather.near, row / 4))
        rows.append(water + line(ripples, "#ffffff90", 3))
    return rows


def _menu() -> str:
    rows = _waves(DAY)
    mine = sea_mine(PAINTED) + place(0, -111, props.perched_gull(), scale=0.85)
    return group(
        _sky(DAY, 1660),
        rows[0],
        place(1490, 650, props.town(Random(1), 7)),
        place(1130, 650, props.quay(800)),
        place(1200, 648, props.lighthouse(), scale=1.2),
        rows[1],
        rows[2],
        place(1750, 860, props.trawler(), scale=0.95),
        rows[3],
        place(1390, 915, mine, scale=1.35, turn=-6),
        rows[4],
    )


def _port(weather: Weather, light: str) -> str:
    """`light` is a translucent colour that washes over the whole scene."""
    rows = _waves(weather)
    return group(
        _sky(weather, 1700),
        rows[0],
        place(-20, 660, props.town(Random(4), 6)),
        place(-10, 660, props.quay(480)),
        place(1740, 668, props.quay(200)),
        place(1835, 666, props.lighthouse()),
        place(1080, 700, props.sailboat(GOLD), scale=0.4),
        rows[1],
        place(1580, 790, props.sailboat(RED), scale=0.75),
        rows[2],
        place(150, 875, props.trawler()),
        rows[3],
        place(1820, 975, props.buoy(), turn=4),
        rows[4],
        rect(0, 0, WIDTH, HEIGHT, light),
    )


def _regatta() -> str:
    rows = _waves(DAY)
    colours = ("#ffb3a6", "#ffe08a", WHITE, "#a9e2c6")
    bunting = (
        place(x, 44 - ((x % 640 - 320) / 50) ** 2, shape("M-17 0H17L0 38Z", colours[x // 40 % 4]))
        for x in range(20, WIDTH, 40)
    )
    cord = "M0 3" + "q320 82 640 0" * 3
    return group(
        _sky(DAY, 1810),
        line(cord, WHITE, 2.5),
        *bunting,
        rows[0],
        *(place(x, 700, props.sailboat(GOLD), scale=0.45) for x in (260, 640, 1240, 1770)),
        rows[1],
        place(420, 790, props.sailboat("#4fb890"), scale=0.9),
        place(1420, 790, props.sailboat("#7db6dd", RED), scale=0.9),
        rows[2],
        place(100, 885, props.sailboat(RED), scale=1.05),
        place(930, 885, props.sailboat(RED), scale=1.2),
        rows[3],
        place(1820, 975, props.sailboat(GOLD, NAVY), scale=1.05),
        rows[4],
        place(760, 1050, props.buoy(), scale=0.9, turn=-4),
    )


def _sailing_school() -> str:
    rows = _waves(DAY)
    pupils = ((1, 1060, school.BLUE), (2, 840, "#3fa67e"), (3, 620, RED))
    return group(
        _sky(DAY, 1560),
        rows[0],
        place(1180, 700, props.sailboat(GOLD), scale=0.4),
        place(1720, 668, props.quay(220)),
        place(1810, 666, school.signal_mast()),
        place(1876, 666, props.perched_gull(), scale=0.5),
        rows[1],
        place(-20, 716, school.jetty(380)),
        place(100, 716, school.schoolhouse(), scale=1.05),
        rows[2],
        place(100, 900, school.dinghy(4, "#8a72c9"), scale=0.8, turn=-3),
        rows[3],
        place(1820, 930, props.buoy(), turn=4),
        rows[4],
        *(place(x, 1046, school.dinghy(n, hull), scale=0.92) for n, x, hull in pupils),
        place(1340, 1046, school.launch()),
    )


def backdrops() -> dict[str, str]:
    return {
        "menu": _menu(),
        "difficulty": chart(),
        "play": _port(DAY, "#ffffff00"),
        "win": _port(DAWN, "#ffb93010"),
        "loss": _port(RED_SKY, "#e8403820"),
        "scores": _regatta(),
        "learn": _sailing_school(),
    }
