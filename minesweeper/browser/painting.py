"""Puts stamps into JSON for `site/painter.js`. Each is a list that begins with its kind."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..assets import ROOT, SPRITES
from ..ui.draw import Bitmap, Collage, Image, Picture, Stamp, Theme
from ..ui.draw.images import Backdrop, Icon, Line, Map, Photo, Polygon, RoundedBox, Sprite
from ..ui.draw.outlines import Outline
from ..ui.draw.stamps import Cells, Fill, Scatter, Text
from ..ui.draw.tiles import layers_of
from ..ui.geometry import Rect

Plain = list[object]


@dataclass
class Needs:
    """What the page must have to draw some stamps: the addresses of pictures, and screenshots."""

    files: set[str] = field(default_factory=set)
    bitmaps: set[Bitmap] = field(default_factory=set)


@lru_cache(256)
def address(path: Path) -> str:
    """Return the address of one of the game's files, from the site's own folder."""
    return path.relative_to(ROOT).as_posix()


def plain_stamp(stamp: Stamp, clip: Rect, needs: Needs) -> Plain:
    """Return the part of a stamp within `clip`, and add what it is drawn from to `needs`."""
    box = tuple(clip)
    match stamp:
        case Picture(_, image, corner):
            return ["images", box, [[_plain_image(image, needs), [corner]]]]
        case Scatter():
            places = stamp.corners.items()
            return ["images", box, [[_plain_image(image, needs), each] for image, each in places]]
        case Text(_, start, text, size, weight, colour):
            return ["text", box, start, text, size, weight, colour]
        case Fill(_, colour, blend):
            return ["fill", box, colour, blend.name]
        case Cells():
            corner, tiles = stamp.touching(clip)
            block = _tile_set(stamp.theme, needs), tiles.shape[1], _text(tiles.tobytes())
            return ["cells", box, corner, stamp.size, *block]


def _plain_image(image: Image, needs: Needs) -> Plain:
    """Return an image as its kind, its size and what else that kind needs."""

    def file(path: Path) -> str:
        needs.files.add(name := address(path))
        return name

    match image:
        case RoundedBox() | Line() | Polygon():
            return [type(image).__name__, *image]
        case Icon(size, name, colour):
            return ["Icon", size, file(SPRITES / "icons" / f"{name}.png"), colour]
        case Sprite(size, theme, name, opacity):
            grey = "" if theme.colour else "brightest" if name.startswith("digits/") else "even"
            return ["Sprite", size, file(theme.path(name)), grey, opacity]
        case Backdrop(size, theme):
            crop, grey = image.crop(theme.size_of(image.file)), "" if theme.colour else "even"
            return ["Backdrop", size, file(theme.path(image.file)), grey, crop, theme["board"]]
        case Photo(size, source, crop):
            needs.bitmaps.add(source)
            return ["Photo", size, id(source), crop]
        case Outline():
            return ["Pixels", image.size, _outline_text(image)]
        case Map(size, theme, columns, tiles):
            return ["Map", size, _tile_set(theme, needs), columns, _text(tiles)]
        case Collage(size, stamps):
            return ["Collage", size, [plain_stamp(s, Rect(s.bounds), needs) for s in stamps]]


@lru_cache(4)
def tile_files(theme: Theme) -> list[list[str]]:
    """Return the addresses of each tile's sprites."""
    return [[address(theme.path(name)) for name in names] for names in layers_of(theme)]


def _tile_set(theme: Theme, needs: Needs) -> Plain:
    """Return all that the page needs to make a theme's tiles."""
    needs.files.update(*tile_files(theme))
    return [tile_files(theme), theme["board"], "" if theme.colour else "even"]


@lru_cache(256)
def _outline_text(outline: Outline) -> str:
    return _text(outline.pixels())


def _text(data: bytes) -> str:
    return b64encode(data).decode()
