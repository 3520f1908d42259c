"""Night Sea's tiles."""

from tools.art import pieces
from tools.art.lettering import glyph
from tools.art.svg import circle, clipped, line, linear, place, radial, rect, shape

NUMBERS = ("#6cb8ff", "#6fe3a0", "#ff8a7a", "#b9a3ff", "#f59ae0", "#ffe066", "#f2f6fb", "#e0a94f")
INK = "#070e1a"
STEEL = radial("#33465f", "#101b2c", INK, centre=(0.35, 0.3), radius=0.7)


def _sunken(colour: str) -> str:
    return rect(3, 3, 94, 94, colour, 13)


def _raised(light: str, top: str, bottom: str, side: str) -> str:
    return (
        _sunken(side) + rect(3, 3, 94, 60, light, 13) + rect(3, 5, 94, 87, linear(top, bottom), 13)
    )


def tiles() -> dict[str, str]:
    covered = _raised("#6592c2", "#44709f", "#345a85", "#223f62")
    flag = pieces.flag("#f4f8fd", "#ff7a6b", "#ee5548")
    return {
        "covered": covered,
        "open": _sunken("#0f2136"),
        "crowded": _sunken("#c9525a") + rect(6.5, 6.5, 87, 87, "#521c2c", 10),
        "revealed": _raised("#b9cbe0", "#98aec8", "#8097b3", "#5a7190"),
        "hit": _sunken("#f04a3e") + pieces.burst("#ffe08a"),
        **{str(n): glyph(str(n), colour) for n, colour in enumerate(NUMBERS, 1)},
        "flag": place(0, -1, flag),
        "question": place(0, -2, glyph("?", "#ffffff")),
        "mine": place(0, -1, pieces.mine(STEEL, INK, "#e6f0fb")),
        "wrong": place(0, -1, pieces.crossed_flag(flag, "#ffe066", INK)),
        "start": place(0, -2, circle(50, 50, 24, "#08142455"), pieces.target("#5ee6b0")),
    }


def window_icon() -> str:
    plate = rect(2, 2, 96, 96, linear("#3f78b5", "#1b4068"), 22)
    wave = "M0 76Q12 68 25 75T50 75T75 75T100 75"
    return plate + clipped(
        plate,
        circle(50, 47, 39, linear("#ffe6a3", "#ffc857")),
        place(4, 5, pieces.mine(STEEL, INK, "#e6f0fb"), scale=0.92),
        shape(wave + "V100H0Z", "#143459e8"),
        line(wave, "#8cc4f5", 2.5),
    )
