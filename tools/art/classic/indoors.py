"""Classic's rooms, on a grid of 320 by 180 pixels."""

from tools.art.colour import mix
from tools.art.svg import circle, ellipse, group, place, rect, shape

OUTLINE = "#4a4640"
CASE = "#e4dcc6"
SCREEN_BOARD = ("####1...", "##F21...", "##21..11", "#F1...1F", "##1...1#")
# Three by five pixels each, as paths within a cell of eight.
SCREEN_MARKS = {
    "1": shape("M4 2h1v4h1v1h-3v-1h1v-2h-1v-1h1z", "#0000ff"),
    "2": shape("M3 2h3v3h-2v1h2v1h-3v-3h2v-1h-2z", "#007000"),
    "F": shape("M4 1h1v3h-2v-1h-1v-1h2z", "#f00000") + shape("M4 4h1v1h1v1h-4v-1h2z", "#000000"),
}


def bevel(x: int, y: int, width: int, height: int, colour: str) -> str:
    return (
        rect(x, y, width, height, mix(colour, "#000000", 0.35))
        + rect(x, y, width - 1, height - 1, mix(colour, "#ffffff", 0.75))
        + rect(x + 1, y + 1, width - 2, height - 2, colour)
    )


def box(x: int, y: int, width: int, height: int, colour: str = CASE) -> str:
    outline = rect(x - 1, y - 1, width + 2, height + 2, OUTLINE, 1.5)
    return outline + bevel(x, y, width, height, colour)


def wall(colour: str, floor: int) -> str:
    diamond = shape("M1 0h1v1h1v1h-1v1h-1v-1h-1v-1h1z", mix(colour, "#ffffff", 0.22))
    spots = ((x + y % 24 // 12 * 8, y) for x in range(2, 320, 16) for y in range(4, floor, 12))
    return rect(0, 0, 320, 180, colour) + "".join(place(x, y, diamond) for x, y in spots)


def _game_window() -> str:
    raised = bevel(0, 0, 8, 8, "#c0c0c0")
    sunken = rect(0, 0, 8, 8, "#909090") + rect(1, 1, 7, 7, "#d4d4d4")
    cells = (
        place(2 + 8 * x, 18 + 8 * y, raised if mark in "#F" else sunken, SCREEN_MARKS.get(mark, ""))
        for y, row in enumerate(SCREEN_BOARD)
        for x, mark in enumerate(row)
    )
    counter = rect(0, 0, 14, 7, "#000000") + "".join(
        rect(x, 1, 3, 5, "#ff2418") + rect(x + 1, 2, 1, 3, "#000000") for x in (2, 6, 10)
    )
    return group(
        bevel(0, 0, 68, 60, "#c0c0c0"),
        rect(2, 2, 64, 4, "#000080"),
        rect(62, 3, 3, 2, "#ffffff"),
        place(3, 9, counter),
        place(51, 9, counter),
        circle(34.5, 12.5, 4.6, "#ffee00"),
        shape("M32 10h1v2h-1zM36 10h1v2h-1zM32 13h1v1h3v-1h1v1h-1v1h-3v-1h-1z", "#000000"),
        *cells,
    )


def _computer() -> str:
    keys = (bevel(5 + 5 * x, 116 + 4 * y, 5, 4, "#f6f1e2") for x in range(17) for y in range(3))
    return group(
        box(30, 82, 36, 8, mix(CASE, OUTLINE, 0.25)),
        box(0, 0, 96, 83),
        rect(6, 5, 84, 70, OUTLINE, 2),
        rect(7, 6, 82, 68, "#008080", 2),
        place(14, 10, _game_window()),
        rect(84, 78, 4, 2, "#2fc24f"),
        box(-4, 89, 104, 20),
        *(rect(x, 94, 1, 10, "#9a927e") for x in range(2, 28, 3)),
        bevel(58, 93, 36, 7, "#cfc6ae"),
        rect(62, 96, 28, 1, OUTLINE),
        rect(88, 103, 5, 2, "#f09a2a"),
        box(2, 114, 91, 16),
        *keys,
        shape("M108 117v-6h-7v-1h8v7z", OUTLINE),
        box(103, 117, 11, 14),
        shape("M108 117h1v5h5v1h-11v-1h5z", "#9a927e"),
    )


def plant() -> str:
    leaf = ellipse(0, -15, 3.5, 13, "#2f7d43") + ellipse(1, -16, 2, 11, "#55b257")
    leaves = "".join(place(0, -14, leaf, turn=angle) for angle in (-48, 46, -22, 24, 0))
    return leaves + box(-6, -12, 12, 12, "#cf7040") + box(-8, -16, 16, 4, "#cf7040")


def desk() -> str:
    grain = ((12, 152, 50), (84, 163, 60), (20, 172, 36), (128, 148, 34), (250, 175, 50))
    return group(
        wall("#9fd6d0", 138),
        rect(0, 138, 320, 42, "#ebcb9a"),
        rect(0, 138, 320, 2, "#d9b27a"),
        *(rect(x, y, length, 1, "#dfba84") for x, y, length in grain),
        rect(186, 142, 110, 5, "#cfa870"),
        place(189, 35, _computer()),
        place(306, 144, plant()),
    )


def _cup(metal: str) -> str:
    dark = mix(metal, "#402000", 0.4)
    return group(
        shape("M-13-29h26v9l-6 5h-14l-6-5zM-11-27v6l4 4h14l4-4v-6z", dark),
        shape("M-8-31h16v11q0 7-6 9v4h4v2h-12v-2h4v-4q-6-2-6-9z", metal),
        shape("M5-31h3v11q0 7-6 9v4h-1v-5q4-3 4-8z", dark),
        rect(-6, -28, 2, 9, "#fffbe6"),
        rect(-9, -32, 18, 2, mix(metal, "#ffffff", 0.5)),
        bevel(-8, -5, 16, 5, "#6b4426"),
        fill_rule="evenodd",
    )


def _books() -> str:
    spines = ((-11, 20, "#c0392b"), (-6, 17, "#2a4fc0"), (-1, 22, "#2f7d43"), (4, 18, "#e0a020"))
    return "".join(
        bevel(x, -height, 5, height, colour) + rect(x + 1, 3 - height, 3, 1, "#fffbe6")
        for x, height, colour in spines
    )


def trophy_room() -> str:
    colours = ("#f59a8c", "#ffe27a", "#8fc3f5", "#9ad892")
    pennants = (shape(f"M{x} 0h12l-6 9z", colours[x // 14 % 4]) for x in range(0, 320, 14))
    floor = (
        rect(x + y % 12 // 6 * 12, y, 12, 6, "#c4c4cc")
        for x in range(0, 320, 24)
        for y in range(162, 180, 6)
    )
    shelves = (
        (16, 82, _cup("#ffcb2e")),
        (304, 82, _cup("#cfd6e0")),
        (16, 128, _books()),
        (304, 128, _cup("#d98a4a")),
        (112, 104, _cup("#cfd6e0")),
        (160, 92, _cup("#ffcb2e")),
        (208, 110, _cup("#d98a4a")),
    )
    return group(
        wall("#ecdcb4", 140),
        *pennants,
        *(bevel(x, 142, 20, 20, "#cfa870") for x in range(0, 320, 20)),
        bevel(-1, 139, 322, 3, "#e2c08c"),
        rect(0, 162, 320, 18, "#ececf0"),
        *floor,
        *(place(x, y, item, bevel(-15, 0, 30, 3, "#a8733f")) for x, y, item in shelves),
    )
