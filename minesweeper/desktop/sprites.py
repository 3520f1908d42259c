"""Reads a theme's pictures into surfaces. The themes share each cache, so a new one clears it."""

from functools import lru_cache
from math import ceil
from weakref import ref

import pygame
from pygame import Surface

from ..ui.draw import Backdrop, Bitmap, Photo, Sprite, Theme
from ..ui.draw.images import Crop, Size


def load(theme: Theme, name: str) -> Surface:
    """Read a theme's picture into a new surface, in greys if Colour is off."""
    image = pygame.image.load(theme.path(name)).convert(Surface((1, 1), pygame.SRCALPHA))
    if theme.colour:
        return image
    if name.startswith("digits/"):  # a lit digit stays as bright as its strongest colour
        rgb = pygame.surfarray.pixels3d(image)
        rgb[...] = rgb.max(axis=2, keepdims=True)
    return pygame.transform.grayscale(image)


shared = lru_cache(48)(load)  # the same picture, which must not be changed


def scaled(sprite: Sprite) -> Surface:
    """Return a new surface with a sprite at its size and opacity."""
    picture = pygame.transform.smoothscale(shared(sprite.theme, sprite.name), sprite.size)
    picture.set_alpha(sprite.opacity)
    return picture


@lru_cache(4)
def backdrop(wanted: Backdrop) -> Surface:
    """Return a surface with a backdrop, cropped and scaled."""
    picture = pygame.image.load(wanted.theme.path(wanted.file))
    picture = picture.subsurface(wanted.crop(picture.size)).convert(Surface((1, 1), depth=32))
    if picture.size != wanted.size:
        picture = pygame.transform.smoothscale(picture, wanted.size)
    return picture if wanted.theme.colour else pygame.transform.grayscale(picture)


def photo(wanted: Photo) -> Surface:
    """Return a surface with a part of a screenshot. The cache keeps no screenshot alive."""
    return _photo(wanted.size, ref(wanted.source), wanted.crop)


@lru_cache(8)
def _photo(size: Size, source: ref[Bitmap], crop: Crop) -> Surface:
    from PIL import Image  # unlike pygame, it crops between pixels

    bitmap, (x, y, width, height) = source(), crop
    assert bitmap
    part = Image.fromarray(bitmap.pixels[int(y) : ceil(y + height), int(x) : ceil(x + width)])
    box = x % 1, y % 1, min(x % 1 + width, part.width), min(y % 1 + height, part.height)
    part = part.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=2)
    return pygame.image.frombytes(part.tobytes(), size, "RGB").convert(Surface((1, 1), depth=32))
