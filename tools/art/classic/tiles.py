"""Classic's tiles."""

from tools.art import pieces
from tools.art.colour import shaded_to_read
from tools.art.svg import circle, line, place, rect, shape, tag

BLACK, RED = "#000000", "#f00000"
OPEN = "#d4d4d4"
NUMBERS = {
    "#0000ff": "M33 38L47 27H52V73M32 73H70",
    "#008000": "M32 39V34L39 27H61L68 34V43L32 65V73H74",
    "#ff0000": "M26 27H61L68 34V43L61 50L68 57V66L61 73H26M41 50H61",
    "#000080": "M43 22L32 51V55H76M63 21V79",
    "#800000": "M73 27H33V48H61L68 55V66L61 73H26",
    "#008080": "M68 27H40L32 35V66L39 73H61L68 66V56L61 49H32",
    "#000000": "M26 27H68V36L46 70V79",
    "#808080": "M39 27H61L68 34V43L61 50H39L32 43V34ZM39 50H61L68 57V66L61 73H39L32 66V57Z",
}


def _chunky(path: str, colour: str) -> str:
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=13)


def _sunken(colour: str) -> str:
    return rect(0, 0, 100, 100, "#808080") + rect(4.6875, 4.6875, 96, 96, colour)


def _raised() -> str:
    return (
        rect(0, 0, 100, 100, "#7b7b7b")
        + shape("M0 0H100L0 100Z", "#ffffff")
        + rect(10.9375, 10.9375, 78.125, 78.125, "#c0c0c0")
    )


def _flag() -> str:
    stand = shape("M51 50V66H40V72H28V81H77V72H66V66H58V50Z", BLACK)
    return stand + shape("M58 18V56H52L23 37L52 18Z", RED)


def _mine() -> str:
    spikes = (
        rect(46, 13, 8, 74, BLACK)
        + rect(13, 46, 74, 8, BLACK)
        + line("M27 27L73 73M73 27L27 73", BLACK, 7)
    )
    return spikes + circle(50, 50, 26, BLACK) + rect(36, 36, 11, 11, "#ffffff")


def _on_open(drawing: str) -> str:
    """The grid line takes the top and left edges, which moves the centre."""
    return place(2.3, 2.3, drawing)


def tiles() -> dict[str, str]:
    numbers = {
        str(n): _on_open(_chunky(path, shaded_to_read(colour, OPEN)))
        for n, (colour, path) in enumerate(NUMBERS.items(), 1)
    }
    question = _chunky("M35 40V34L42 27H58L65 34V42L50 53V62M50 68V80", BLACK)
    return {
        "covered": _raised(),
        "open": _sunken(OPEN),
        "crowded": _sunken("#d83828") + rect(10, 10, 84.7, 84.7, "#ffd0c4"),
        "revealed": _sunken(OPEN),
        "hit": _sunken(RED) + _on_open(pieces.burst("#ffee00")),
        **numbers,
        "flag": _flag(),
        "question": question,
        "mine": _on_open(_mine()),
        "wrong": pieces.crossed_flag(_flag(), "#b00000", "#ffffff"),
        "start": pieces.target("#00632b"),
    }
