"""Screenshots of made-up games in made-up skins."""

from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from minesweeper import Board, Game, Level
from minesweeper.engine import Tile, Tiles, cells_in
from minesweeper.screenshots.network import Sign
from minesweeper.screenshots.reading import Grid

from .samples import Sample
from .scoring import rows_of
from .signs import any_colour
from .skins import CELL, Skin

_SIGNS: dict[int, int] = {
    0: Sign.PLAIN,
    Tile.COVERED: Sign.PLAIN,
    Tile.QUESTION: Sign.MARK,
    Tile.FLAG: Sign.FLAG,
    Tile.MINE: Sign.MINE,
}


def made_up_game(level: Level, seed: int, on_mines: Tile = Tile.FLAG) -> Tiles:
    """A game with about half its safe cells open, and `on_mines` on a third of its mines."""
    chance = np.random.default_rng(seed)
    mines = (chance.permutation(level.cells) < level.mines).reshape(level.shape)
    game = Game.on(Board(mines))
    safe = cells_in(~mines)
    for index in chance.permutation(len(safe)):
        if game.field.opened < len(safe) / 2:
            game.open(safe[index])
    tiles = game.field.tiles.copy()
    tiles[mines & (chance.random(level.shape) < 1 / 3)] = on_mines
    return tiles


def made_up_screenshot(tiles: Tiles, seed: int, fonts: list[str], pitch: float = 24) -> Sample:
    """The tiles in a random skin, on a page with a heading."""
    chance, skin = Random(seed), Skin(-1 - seed, fonts, contrast=60)  # training has seeds from 0 up

    @cache
    def face(tile: int) -> Image.Image:
        return skin.cell(_SIGNS.get(tile, tile), tile <= 8 or tile == Tile.MINE)

    rows, cols = tiles.shape
    board = Image.new("RGB", (cols * CELL, rows * CELL))
    for (row, col), tile in np.ndenumerate(tiles):
        board.paste(face(int(tile)), (col * CELL, row * CELL))
    width, height = round(cols * pitch), round(rows * pitch)
    left, top = chance.randint(20, 150), chance.randint(60, 150)
    page = Image.new("RGB", (width + 2 * left, height + top + 40), any_colour(chance))
    pen, frame = ImageDraw.Draw(page), chance.randint(0, 12)
    pen.text((left, 10), "Mines: 40   Time: 123", any_colour(chance), font_size=22)
    box = (left - frame, top - frame, left + width + frame - 1, top + height + frame - 1)
    pen.rectangle(box, any_colour(chance))
    page.paste(board.resize((width, height), Image.Resampling.LANCZOS), (left, top))
    grid = Grid(left, top, left + width, top + height, rows, cols)
    return Sample(f"made-up-{seed}", np.asarray(page), rows_of(tiles), grid)
