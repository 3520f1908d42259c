"""Turns an array of tiles into pixels with a few NumPy gathers, whatever the number of cells."""

import threading
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from ..engine import Tiles
from ..ui.draw import Theme
from ..ui.draw.tiles import FULL_SIZE, layers_of
from . import sprites

_SMALLEST_PICTURE = 32


class _Band(threading.local):
    """Where pixels are gathered, a band at a time: fresh memory would cost more than that."""

    def __init__(self) -> None:
        self.pixels = np.empty(2**17, np.uint32)


_BAND = _Band()  # a job that draws an export has its own


@lru_cache(256)
def _tile_picture(theme: Theme, tile: int, side: int) -> Surface:
    """Return a tile's sprites as one picture, `side` pixels square; `side` is a power of two."""
    if side < FULL_SIZE:
        return pygame.transform.smoothscale(_tile_picture(theme, tile, 2 * side), (side, side))
    picture = Surface((side, side), pygame.SRCALPHA)
    picture.fill(theme["board"])
    # Private copies: SDL cannot blit a surface while another thread is scaling it.
    for name in layers_of(theme)[tile]:
        picture.blit(sprites.load(theme, name))
    return picture


def prepare(theme: Theme) -> None:
    """Load every tile's sprites now, so that no later frame has to."""
    for tile in range(len(layers_of(theme))):
        _tile_picture(theme, tile, _SMALLEST_PICTURE)


@lru_cache(48)  # more than the sizes of a zoom from end to end and back
class _Atlas:
    """One theme's tile pictures at one size, in an array whose row `tile * size + y` is a line."""

    def __init__(self, theme: Theme, size: int) -> None:
        self._theme, self._size = theme, size
        self.lines = np.empty((len(layers_of(theme)) * size, size), np.uint32)
        self._ready: set[int] = set()

    def add(self, tiles: Iterable[int]) -> None:
        """Scale those of `tiles` that are not yet in the atlas, and write them into it."""
        size = self._size
        side = min(max(1 << (2 * size - 1).bit_length(), _SMALLEST_PICTURE), FULL_SIZE)
        for tile in set(tiles) - self._ready:
            place = pygame.image.frombuffer(
                self.lines[tile * size :][:size].data, (size, size), "BGRA"
            )
            pygame.transform.smoothscale(_tile_picture(self._theme, tile, side), place.size, place)
            self._ready.add(tile)


def draw_cells(
    target: Surface, corner: tuple[int, int], theme: Theme, tiles: Tiles, size: int
) -> None:
    """Paint a block of tiles on `target`, each `size` pixels square, starting at `corner`."""
    atlas, every = _Atlas(theme, size), range(len(layers_of(theme)))
    atlas.add(np.flatnonzero(np.bincount(tiles.ravel())).tolist() if size > 3 else every)
    lines = tiles[:, None, :] * np.intp(size) + np.arange(size)[:, None]
    lines, width = lines.reshape(-1, tiles.shape[1]), tiles.shape[1] * size
    for top in range(0, len(lines), height := len(_BAND.pixels) // width):
        part = lines[top : top + height]
        pixels = _BAND.pixels[: part.size * size].reshape(*part.shape, size)
        atlas.lines.take(part, axis=0, out=pixels, mode="clip")
        picture = pygame.image.frombuffer(pixels.data, (width, len(part)), "BGRA")
        picture.set_alpha(None)
        target.blit(picture, (corner[0], corner[1] + top))
