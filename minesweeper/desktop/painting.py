"""Draws stamps on a pygame surface."""

from functools import lru_cache
from itertools import repeat

import numpy as np
import pygame
from pygame import Surface

from ..ui.draw import Blend, Collage, Image, Picture, Stamp
from ..ui.draw.images import Backdrop, Icon, Line, Map, Photo, Polygon, RoundedBox, Sprite
from ..ui.draw.outlines import Outline
from ..ui.draw.stamps import Cells, Fill, Scatter, Text
from ..ui.geometry import Rect
from . import atlas, shapes, sprites
from .fonts import render_line

_BLENDS = {Blend.COVER: 0, Blend.MULTIPLY: pygame.BLEND_RGB_MULT, Blend.ADD: pygame.BLEND_RGB_ADD}
_SMALL = 128 * 128  # pixels; many more small images are kept than large ones


def draw(stamp: Stamp, target: Surface, clip: Rect) -> None:
    """Paint the part of a stamp that lies within `clip`, which is a part of its bounds."""
    match stamp:
        case Picture(_, image, (x, y)):
            target.blit(surface_of(image), clip, clip.move(-x, -y))
        case Text(_, (x, y), text, size, weight, colour):
            line, baseline = render_line(text, size, weight, colour)
            target.blit(line, clip, clip.move(-x, baseline - y))
        case Fill(_, colour, blend):
            target.fill(colour, clip, _BLENDS[blend])
        case Cells():
            corner, tiles = stamp.touching(clip)
            target.set_clip(clip)
            atlas.draw_cells(target, corner, stamp.theme, tiles, stamp.size)
            target.set_clip(None)
        case Scatter():
            target.set_clip(clip)
            for image, corners in stamp.corners.items():
                target.fblits(zip(repeat(surface_of(image)), corners))
            target.set_clip(None)


def surface_of(image: Image) -> Surface:
    """Return the pixels of an image, which are kept for a while and must not be changed."""
    if isinstance(image, Backdrop):
        return sprites.backdrop(image)
    if isinstance(image, Photo):
        return sprites.photo(image)
    if isinstance(image, Line | Polygon | Map):  # they seldom come twice
        return _passing(image)
    return (_small if image.size[0] * image.size[1] <= _SMALL else _large)(image)


def _render(image: Image) -> Surface:
    """Return a new surface with an image."""
    match image:
        case RoundedBox():
            return shapes.rounded_box(*image)
        case Icon():
            return shapes.icon(*image)
        case Line():
            return shapes.line(*image)
        case Polygon():
            return shapes.polygon(*image)
        case Sprite():
            return sprites.scaled(image)
        case Backdrop():
            return sprites.backdrop(image)
        case Photo():
            return sprites.photo(image)
        case Outline():
            picture = pygame.image.frombytes(image.pixels(), image.size, "RGBA")
            return picture.convert(Surface((1, 1), pygame.SRCALPHA))
        case Map(size, theme, columns, tiles):
            picture = Surface((columns, len(tiles) // columns), depth=32)
            array = np.frombuffer(tiles, np.int8).reshape(-1, columns)
            atlas.draw_cells(picture, (0, 0), theme, array, 1)
            return pygame.transform.scale(picture, size)
        case Collage(size, stamps):
            picture = Surface(size, pygame.SRCALPHA)
            for stamp in stamps:
                draw(stamp, picture, Rect(stamp.bounds))
            return picture


_passing, _small, _large = (lru_cache(most)(_render) for most in (8, 512, 64))
