"""Makes PNG and GIF files from stamps. It needs no display."""

from collections.abc import Iterable, Iterator
from io import BytesIO

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from pygame import Surface

from ..ui.draw import Animation, Collage, Fonts, Frame, Painter, Stamp
from ..ui.draw.images import Pixels, Size
from ..ui.geometry import Rect
from .fonts import FONTS
from .painting import draw

_AS_BEFORE = 255  # the transparent colour of a GIF, through which the frame before shows
_COMMON = 64  # colours
_KEEP = 1  # a GIF's way to dispose of a frame: leave it there


def fonts_without_window() -> Fonts:
    pygame.font.init()
    return FONTS


def to_png(picture: Collage) -> bytes:
    Image.fromarray(_rgb_of(_painted(*picture))).save(file := BytesIO(), "PNG")
    return file.getvalue()


def to_gif(animation: Animation) -> bytes:
    """An endless GIF with one palette, in which a frame holds only the pixels that change.

    Pillow's own `save` would keep every frame in memory, which is a gigabyte for an Expert game.
    """
    samples = [_painted(frame.size, frame.stamps) for frame in animation.samples()]
    palette, size = _Palette(np.vstack([*map(_rgb_of, samples)])), samples[0].size
    (screen := Image.new("P", size)).putpalette(palette.colours.tobytes().ljust(3 * 256))
    parts = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0]
    for changes, corner, ms in _changes(animation.frames(), size, palette):
        options = {"duration": ms, "transparency": _AS_BEFORE, "disposal": _KEEP}
        parts += GifImagePlugin.getdata(Image.fromarray(changes), corner, **options)
    return b"".join([*parts, b";"])


class _Palette:
    """Up to 255 colours for some pixels: the commonest exactly, and others that cover the rest.

    Pillow's own look-up drops two bits of each channel, which tints the pale themes.
    """

    def __init__(self, pixels: Pixels) -> None:
        image = Image.fromarray(pixels)
        counted = sorted(image.getcolors(pixels.size) or (), reverse=True)
        spread = image.quantize(_AS_BEFORE - _COMMON, Image.Quantize.MAXCOVERAGE).getpalette()
        common = np.ravel([colour for _, colour in counted[:_COMMON]])
        self.colours = np.array([*common, *(spread or ())], np.uint8).reshape(-1, 3)[:_AS_BEFORE]
        self._nearest = np.full((256, 256, 256), _AS_BEFORE, np.uint8)  # filled as colours are met

    def indexes(self, pixels: Pixels) -> NDArray[np.uint8]:
        """The place in `colours` of the nearest to each pixel."""
        channels = tuple(np.moveaxis(pixels, -1, 0))
        new = np.unique(pixels[self._nearest[channels] == _AS_BEFORE], axis=0).astype(np.int32)
        self._nearest[tuple(new.T)] = np.square(new[:, None] - self.colours).sum(-1).argmin(-1)
        return np.asarray(self._nearest[channels])


def _changes(
    frames: Iterable[Frame], size: Size, palette: _Palette
) -> Iterator[tuple[NDArray[np.uint8], tuple[int, int], int]]:
    """Yield for each frame the part that differs from the last, its corner, and its time."""
    painter, surface, whole = Painter(), Surface(size, depth=32), Rect((0, 0), size)
    shown = np.full(size[::-1], _AS_BEFORE, np.uint8)
    for frame in frames:
        patches, before = painter.patches(frame.stamps), shown.copy()
        for patch in patches:
            for stamp, clip in patch.stamps:
                draw(stamp, surface, clip)
        areas = [area for patch in patches if (area := patch.area.clip(whole))]
        for area in areas:
            shown[_span(area)] = palette.indexes(_rgb_of(surface.subsurface(area)))
        bounds = areas[0].unionall(areas) if areas else Rect(0, 0, 1, 1)
        new, old = shown[_span(bounds)], before[_span(bounds)]
        yield np.where(new == old, _AS_BEFORE, new), bounds.topleft, frame.ms


def _painted(size: Size, stamps: Iterable[Stamp]) -> Surface:
    surface = Surface(size, depth=32)
    for stamp in stamps:
        draw(stamp, surface, Rect(stamp.bounds))
    return surface


def _rgb_of(surface: Surface) -> Pixels:
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def _span(area: Rect) -> tuple[slice, slice]:
    return np.s_[area.top : area.bottom, area.left : area.right]
