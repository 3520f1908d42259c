"""Night Sea's backdrops."""

from dataclasses import dataclass
from random import Random

from tools.art.colour import fade, mix
from tools.art.night_sea import props, sky, stargazing
from tools.art.night_sea.water import Water, waves
from tools.art.raster import HEIGHT, WIDTH
from tools.art.scenery import below, gull, lens, swell
from tools.art.sea_mine import Finish, sea_mine
from tools.art.svg import circle, group, line, linear, place, radial, rect, ring, shape

NIGHT_SKY = ("#060c1a", "#091730", "#0f2646", "#16365a")
MOONLIT = Finish(
    hull=radial("#35537a", "#15253d", "#08111f", "#040912", centre=(0.72, 0.16), radius=0.85),
    dark="#040811",
    metal="#182a45",
    rim="#c4defa",
)


@dataclass(frozen=True)
class Hour:
    """The light on the scene behind the board."""

    sky: tuple[str, ...]
    stars: int
    cloud: str
    water: Water
    land: str


def _sky(colours: tuple[str, ...], horizon: float) -> str:
    return rect(0, 0, WIDTH, horizon + 2, linear(*colours))


def _menu() -> str:
    rng = Random(4)
    water = Water(620, "#133254", "#030b17", "#cfe6ff", 1490, 1)
    rows = waves(rng, water)
    mine = sea_mine(MOONLIT) + place(0, -111, props.beacon())
    return group(
        _sky(NIGHT_SKY, water.horizon),
        sky.glow(1490, 310, 660, 620, "#5c96d6", 0.75),
        sky.stars(rng, 230, 560),
        sky.full_moon(1490, 290, 104),
        sky.cloud(rng, 1640, 372, 470, "#6286b5", 0.62),
        sky.cloud(rng, 1270, 250, 340, "#8fb0d8", 0.2),
        sky.cloud(rng, 1150, 440, 520, "#7fa5d2", 0.09),
        sky.cloud(rng, 330, 520, 760, "#07142a", 0.16),
        group(
            place(-1800, 621, props.headland("#0a1a30"), scale=0.7),
            place(-1800, 578, props.lighthouse("#0a1a30"), scale=0.7),
            transform="scale(-1 1)",
        ),
        place(960, 620, props.ship("#0b1d35"), scale=0.42),
        *rows[:7],
        place(1335, 815, mine, scale=1.62, turn=-9),
        *rows[7:],
    )


def _difficulty() -> str:
    rng = Random(8)
    shaft = linear("#6fb0e800", "#6fb0e813", "#6fb0e80c", "#6fb0e804", "#6fb0e800")
    parts = [rect(0, 0, WIDTH, HEIGHT, linear("#0a213d", "#0c2949", "#09203a", "#061528"))]
    for x, width in ((560, 90), (860, 50), (1060, 150), (1330, 70), (1520, 130), (1760, 60)):
        drift = (x - 1700) * 0.55
        parts.append(shape(f"M{x} -160h{width}l{drift + width} 1160h{-3 * width}z", shaft))
    for _ in range(46):
        glint = lens(rng.gauss(1350, 420), rng.uniform(4, 80), rng.uniform(70, 260), 6)
        parts.append(shape(glint, fade("#8cc4f5", rng.uniform(0.02, 0.05))))
    parts.append(shape(below(swell(rng, 930, 30, 900)), "#071a30"))
    moorings = ((700, 800, 0.26), (1130, 620, 0.22), (1560, 170, 0.3), (330, 700, 0.34))
    for x, y, size in (*moorings, (1810, 470, 0.78), (105, 400, 0.58)):
        haze = min(0.75, 1.1 - 1.4 * size)
        dark, metal, rim = (mix(c, "#0c2846", haze) for c in ("#040811", "#11223a", "#5d93c8"))
        hull = radial(mix("#24476f", "#0c2846", haze), dark, centre=(0.7, 0.15), radius=0.7)
        tether = place(0, 96, props.chain((HEIGHT - y) / size, dark))
        parts.append(place(x, y, tether, sea_mine(Finish(hull, dark, metal, rim)), scale=size))
    parts += [place(x, y, props.shoal(rng, "#2a5a8870")) for x, y in ((1130, 190), (900, 915))]
    for _ in range(40):
        bubble = rng.gauss(rng.choice((60, 1860)), 40), rng.uniform(200, 900)
        parts.append(ring(*bubble, rng.uniform(2, 7), "#8cc4f530", 1.3))
    for x in (*range(10, 300, 34), *range(1600, WIDTH, 34)):
        frond = props.kelp(rng, rng.uniform(170, 420), rng.choice(("#04121f", "#072434")))
        parts.append(place(x, HEIGHT, frond))
    return group(*parts, shape(below(swell(rng, 1035, 20, 760)), "#030b16"))


def _open_sea(hour: Hour, heavens: str) -> str:
    rng = Random(11)
    water = hour.water
    rows = waves(rng, water)
    return group(
        _sky(hour.sky, water.horizon),
        sky.stars(Random(2), hour.stars, 540),
        heavens,
        sky.cloud(rng, 1690, 500, 560, mix(hour.cloud, "#ffffff", 0.15), 0.3),
        sky.cloud(rng, 380, 400, 720, hour.cloud, 0.17),
        sky.cloud(rng, 1160, 565, 640, hour.land, 0.2),
        shape("M300 691Q420 655 520 670T760 691Z", mix(hour.land, hour.sky[-1], 0.55)),
        place(110, 691, props.headland(hour.land)),
        place(110, 630, props.lighthouse(hour.land)),
        *rows[:2],
        place(1530, 706, props.ship(hour.land), scale=0.72),
        *rows[2:7],
        place(1830, 912, props.buoy(water.near), turn=7),
        *rows[7:],
    )


def _play() -> str:
    water = Water(690, "#112e4e", "#030b17", "#cfe2f5", 1780, 0.55)
    heavens = sky.glow(1780, 400, 420, 400, "#4f88c6", 0.5) + sky.crescent(1775, 390, 46)
    return _open_sea(Hour(NIGHT_SKY, 220, "#3f76b3", water, "#08162a"), heavens)


def _win() -> str:
    colours = ("#0a142c", "#15244a", "#33365f", "#7a5468", "#d08a5a", "#f7bd68")
    water = Water(690, "#5d4a5c", "#061020", "#ffd98a", 1780, 1)
    flock = ((1600, 420, 0.8), (1665, 385, 0.6), (1545, 380, 0.5), (300, 480, 0.6))
    heavens = (
        sky.glow(1780, 640, 760, 420, "#ffbe5c", 0.7)
        + sky.glow(1780, 670, 260, 260, "#fff0b8", 1)
        + circle(1780, 672, 70, linear("#fffbe0", "#ffd77a"))
        + "".join(place(x, y, gull("#2a2440"), scale=size) for x, y, size in flock)
    )
    return _open_sea(Hour(colours, 50, "#ffbe5c", water, "#1d1c34"), heavens)


def _loss() -> str:
    colours = ("#0a0a18", "#1c0f22", "#3a1528", "#66202f", "#8f2c33")
    water = Water(690, "#411a2b", "#070a16", "#ff8f78", 1780, 0.7)
    heavens = (
        sky.glow(1780, 620, 760, 420, "#d8453c", 0.7)
        + circle(1780, 640, 76, linear("#ff8a68", "#d93f3a"))
        + sky.cloud(Random(3), 1760, 625, 480, "#471526", 0.9)
    )
    return _open_sea(Hour(colours, 110, "#d8453c", water, "#150a17"), heavens)


def _scores() -> str:
    rng = Random(21)
    water = Water(760, "#0f3048", "#030b17", "#8ff0cf", 1000, 0.3)
    peaks = (
        "M0 762V520L60 440L110 500L150 478L260 620L320 590L470 730L560 700L680 762Z"
        "M1240 762L1400 690L1480 716L1620 570L1680 610L1790 420L1850 500L1880 480L1920 540V762Z"
    )
    snow = (
        "M60 440L110 500L150 478L215 562L160 530L140 560L100 530L84 580L66 510L30 545L20 493Z"
        "M1790 420L1850 500L1880 480L1920 540V590L1876 530L1850 570L1816 520L1800 600L1780 500"
        "L1722 537ZM1620 570L1680 610L1650 650L1626 612L1580 612Z"
    )
    return group(
        _sky(("#060c1a", "#08172e", "#0c2640", "#12394f"), water.horizon),
        sky.stars(rng, 300, 700),
        sky.aurora(rng, 250, "#6f7dff", 0.16),
        sky.aurora(rng, 440, "#3fe6b0", 0.36),
        shape(peaks, linear("#0c2038", "#08182b")),
        shape(snow, linear("#4c7f9c", "#16344f")),
        *waves(rng, water),
    )


def _learn() -> str:
    rng = Random(14)
    water = Water(760, "#172f58", "#030b17", "#cfe0ff", 1760, 0.3)
    rows = waves(rng, water)
    land = "#08142a"
    figures = (
        (stargazing.ORION, 100, 440, 1),
        (stargazing.SWAN, 520, 470, 1.15),
        (stargazing.CASSIOPEIA, 960, 420, 1.2),
        (stargazing.LYRE, 1400, 480, 1.2),
        (stargazing.PLOUGH, 1812, 490, 1),
    )
    return group(
        _sky(("#060c1a", "#0a1532", "#14244e", "#213c6c"), water.horizon),
        place(900, 520, stargazing.milky_way(rng), turn=-13),
        sky.glow(1742, 365, 420, 440, "#5c86d6", 0.3),
        sky.stars(rng, 240, 720),
        *(place(x, y, stargazing.constellation(rng, f), scale=s) for f, x, y, s in figures),
        # The Plough's last two stars point to the Pole Star.
        group(line("M1832 419L1752 371", "#ffd98a90", 1.6), stroke_dasharray="1 8"),
        place(1742, 365, stargazing.star(4, props.LAMP)),
        sky.cloud(rng, 1500, 680, 620, "#7f9bd2", 0.12),
        place(110, 761, props.headland(land)),
        place(104, 699, stargazing.observatory(land)),
        *rows[:4],
        place(1826, 829, stargazing.tall_ship("#050d1c"), scale=0.9),
        *rows[4:7],
        place(112, 946, stargazing.navigator("#02070f"), scale=0.9, turn=-2),
        rows[7],
        place(1090, 1020, props.buoy("#02070f"), scale=0.62, turn=-6),
        rows[8],
    )


def backdrops() -> dict[str, str]:
    return {
        "menu": _menu(),
        "difficulty": _difficulty(),
        "play": _play(),
        "win": _win(),
        "loss": _loss(),
        "scores": _scores(),
        "learn": _learn(),
    }
