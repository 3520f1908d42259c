from pathlib import Path

import font_source_sans_pro

from minesweeper import INTERMEDIATE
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
