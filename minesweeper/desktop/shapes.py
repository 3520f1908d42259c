"""Makes small pictures with smooth edges: icons, rounded boxes, lines and polygons."""

from functools import cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from ..assets import SPRITES
from ..ui.draw import Colour
from ..ui.draw.images import Polyline, Size


@cache
def _load_icon(name: str) -> Surface:
    picture = pygame.image.load(SPRITES / "icons" / f"{name}.png")
    return picture.convert(Surface((1, 1), pygame.SRCALPHA))


def icon(size: Size, name: str, colour: Colour) -> Surface:
    """Return a picture of the icon called `name`, in one colour."""
    picture = pygame.transform.smoothscale(_load_icon(name), size)
    picture.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)  # no dark fringe
    picture.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def line(size: Size, points: Polyline, colour: Colour, width: int) -> Surface:
    """Return a transparent picture with a smooth line through `points`."""
    picture = _blank(size, colour)
    for start, end in pairwise(points):
        if start != end:
            pygame.draw.aaline(picture, colour, start, end, width)
    return picture


def polygon(size: Size, points: Polyline, colour: Colour) -> Surface:
    """Return a transparent picture with a filled polygon whose edges are smooth."""
    picture = _blank(size, colour)
    pygame.draw.polygon(picture, colour, points)
    pygame.draw.aalines(picture, colour, True, points)
    return picture


def _blank(size: Size, colour: Colour) -> Surface:
    """Return a transparent picture whose hidden colour is `colour`, so edges get no dark fringe."""
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill((*colour[:3], 0))
    return picture


def rounded_box(size: Size, radius: int, fill: Colour, line: Colour, stroke: int) -> Surface:
    """Return a picture of a rounded rectangle, with a fill and an outline `stroke` pixels wide.

    One corner is shaded by its distance from the outline, then mirrored and stretched.
    """
    reach = max(radius, stroke) + 1
    inward = np.arange(reach + 1) + 0.5
    past = radius - inward
    depth = radius - np.hypot(*np.ix_(past.clip(0), past.clip(0)))
    depth -= np.maximum.outer(past, past).clip(None, 0)
    inside = (depth + 0.5).clip(0, 1)
    on_line = (stroke + 0.5 - depth).clip(0, 1) * line[3] / 255
    on_fill = (1 - on_line) * fill[3] / 255
    alpha = on_line + on_fill
    rgb = np.multiply.outer(on_line, line[:3]) + np.multiply.outer(on_fill, fill[:3])
    corner = np.dstack([rgb / alpha.clip(1e-6)[..., None], alpha * inside * 255])
    pixels = corner[..., [2, 1, 0, 3]].round().astype(np.uint8, order="C").view(np.uint32)[..., 0]
    xs, ys = (np.minimum(np.arange(n), np.arange(n)[::-1]).clip(0, reach) for n in size)
    return pygame.image.frombuffer(pixels.take(xs, axis=1).take(ys, axis=0).data, size, "BGRA")
