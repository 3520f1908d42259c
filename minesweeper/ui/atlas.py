"""Turns an array of looks into pixels with one NumPy gather, whatever the number of cells."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from ..engine.field import Tile, Tiles
from .theme import Theme

# Looks that only the screen has, numbered on from the engine's tiles.
START = max(Tile) + 1
CROWDED = START + 1  # plus the number

_LAYERS: dict[int, tuple[str, ...]] = {
    0: ("open",),
    **{number: ("open", str(number)) for number in range(1, 9)},
    Tile.COVERED: ("covered",),
    Tile.QUESTION: ("covered", "question"),
    Tile.FLAG: ("covered", "flag"),
    Tile.HIT: ("hit", "mine"),
    Tile.MINE: ("revealed", "mine"),
    Tile.WRONG_FLAG: ("covered", "wrong"),
    START: ("covered", "start"),
    CROWDED: ("open",),
    **{CROWDED + number: ("crowded", str(number)) for number in range(1, 9)},
}
_CHECKERED = ("open", "covered")


@lru_cache(4)
def _masters(theme: Theme, side: int) -> list[Surface]:
    """Every look, then every look again for the checkerboard's other squares."""
    if side < 256:
        return [pygame.transform.smoothscale(tile, (side, side)) for tile in _masters(theme, 256)]
    tiles = []
    for suffix in ("", "-alt"):
        for layers in _LAYERS.values():
            tiles.append(tile := Surface((side, side), depth=32))
            tile.fill(theme["board"])
            for name in layers:
                tile.blit(theme.sprite(f"tiles/{name}{suffix * (name in _CHECKERED)}"))
    return tiles


@lru_cache(6)
def _scanlines(theme: Theme, size: int) -> NDArray[np.uint32]:
    """Line `y` of look `n` is row `n * size + y`."""
    masters = _masters(theme, 64 if size <= 32 else 256)  # a short way down is as sharp, and quick
    tiles = (pygame.transform.smoothscale(tile, (size, size)) for tile in masters)
    lines = np.concatenate([pygame.surfarray.array2d(tile).T for tile in tiles])
    return np.ascontiguousarray(lines, np.uint32)


def render(theme: Theme, looks: Tiles, size: int, parity: int = 0) -> Surface:
    """A picture of `looks`. `parity` is the first cell's row plus its column."""
    height, width = looks.shape
    first_lines = looks * np.int32(size)
    if size > 3:  # any smaller, a checkerboard only shimmers
        for row in (0, 1):
            first_lines[row::2, (row + parity + 1) % 2 :: 2] += len(_LAYERS) * size
    lines = first_lines[:, None, :] + np.arange(size, dtype=np.int32)[:, None]
    pixels = _scanlines(theme, size).take(lines, axis=0)
    picture = pygame.image.frombuffer(pixels.data, (width * size, height * size), "BGRA")
    picture.set_alpha(None)
    return picture
