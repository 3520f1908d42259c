from pathlib import Path
from random import Random

import font_source_sans_pro
import numpy as np
from PIL import Image, ImageDraw

from minesweeper import INTERMEDIATE
from minesweeper.assets import SPRITES
from minesweeper.engine import Tile
from tools.screenshots.boards import made_up_game, made_up_screenshot

# The game's own font is on every system, and is not among those that the network was trained on.
FONTS = [str(Path(font_source_sans_pro.font_directory, "SourceSansPro-Bold.ttf"))]
GREY_SKIN = 2  # a seed that gives raised grey cells


def made_up(seed=GREY_SKIN, level=INTERMEDIATE, on_mines=Tile.FLAG, pitch=24):
    return made_up_screenshot(made_up_game(level, seed, on_mines), seed, FONTS, pitch)


def area_of(grid, cell):
    """The rows and columns of pixels that a cell takes up."""
    left, top, right, bottom = map(round, grid.part(*cell, cell[0] + 1, cell[1] + 1)[:4])
    return slice(top, bottom), slice(left, right)


def cells_showing(sample, char):
    rows = enumerate(sample.rows)
    return [(row, col) for row, line in rows for col, shown in enumerate(line) if shown == char]


def table(width, height, rows, cols, write):
    picture = Image.new("RGB", (cols * width + 40, rows * height + 40), "white")
    pen, chance = ImageDraw.Draw(picture), Random(1)
    for row, col in np.ndindex(rows, cols):
        x, y = 20 + col * width, 20 + row * height
        pen.rectangle((x, y, x + width, y + height), None, "grey")
        middle = x + width / 2, y + height / 2
        pen.text(middle, write(chance), "black", anchor="mm", font_size=height * 0.7)
    return picture


def page_of_text():
    picture, chance = Image.new("RGB", (700, 500), "white"), Random(1)
    lines = ("".join(chance.choices("etaoin shrdlu 12", k=90)) for _ in range(24))
    ImageDraw.Draw(picture).text((10, 10), "\n".join(lines), "black", font_size=16)
    return picture


def scenery():
    with Image.open(min((SPRITES / "harbour" / "backdrops").iterdir())) as picture:
        return picture.convert("RGB").resize((960, 540))


def noise(side):
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (side, side, 3), np.uint8))


NO_BOARDS = {
    "blank": lambda: Image.new("RGB", (640, 480), "white"),
    "one pixel": lambda: noise(1),
    "tiny": lambda: noise(20),
    "a thread": lambda: noise(20).resize((5000, 2)),
    "noise": lambda: noise(400),
    "blotches": lambda: noise(30).resize((600, 600)),
    "mosaic": lambda: noise(12).resize((360, 360), Image.Resampling.NEAREST),
    "scenery": scenery,
    "text": page_of_text,
    "spreadsheet": lambda: table(64, 20, 20, 9, lambda chance: str(chance.randint(0, 999))),
    "graph paper": lambda: table(20, 20, 17, 23, lambda _: ""),
    "calendar": lambda: table(40, 40, 5, 7, lambda chance: str(chance.randint(1, 31))),
    "crossword": lambda: table(30, 30, 13, 13, lambda chance: chance.choice("ETAOINSHRDLU  ")),
    "sudoku": lambda: table(40, 40, 9, 9, lambda chance: chance.choice("123456789" + " " * 9)),
}
