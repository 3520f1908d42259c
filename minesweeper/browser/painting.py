"""Puts stamps into JSON for `site/painter.js`. Each is a list that begins with its kind."""

from base64 import b64encode
from functools import lru_cache
from pathlib import Path

from ..assets import ROOT, SPRITES
from ..ui.draw import Collage, Image, Picture, Stamp, Theme
from ..ui.draw.images import Backdrop, Icon, Line, Map, Polygon, RoundedBox, Sprite
from ..ui.draw.outlines import Outline
from ..ui.draw.stamps import Cells, Fill, Scatter, Text
from ..ui.draw.tiles import layers_of
from ..ui.geometry import Rect

Plain = list[object]


@lru_cache(256)
def address(path: Path) -> str:
    """Return the address of one of the game's files, from the site's own folder."""
    return path.relative_to(ROOT).as_posix()


def plain_stamp(stamp: Stamp, clip: Rect, files: set[str]) -> Plain:
    """Return the part of a stamp within `clip`, and add the pictures that it needs to `files`."""
    box = tuple(clip)
    match stamp:
        case Picture(_, image, corner):
            return ["images", box, [[_plain_image(image, files), [corner]]]]
        case Scatter():
            places = stamp.corners.items()
            return ["images", box, [[_plain_image(image, files), each] for image, each in places]]
        case Text(_, start, text, size, weight, colour):
            return ["text", box, start, text, size, weight, colour]
        case Fill(_, colour, blend):
            return ["fill", box, colour, blend.name]
        case Cells():
            corner, tiles = stamp.touching(clip)
            block = _tile_set(stamp.theme, files), tiles.shape[1], _text(tiles.tobytes())
            return ["cells", box, corner, stamp.size, *block]


def _plain_image(image: Image, files: set[str]) -> Plain:
    """Return an image as its kind, its size and what else that kind needs."""

    def file(path: Path) -> str:
        files.add(name := address(path))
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
        case Outline():
            return ["Pixels", image.size, _outline_text(image)]
        case Map(size, theme, columns, tiles):
            return ["Map", size, _tile_set(theme, files), columns, _text(tiles)]
        case Collage(size, stamps):
            return ["Collage", size, [plain_stamp(s, Rect(s.bounds), files) for s in stamps]]


@lru_cache(4)
def tile_files(theme: Theme) -> list[list[str]]:
    """Return the addresses of each tile's sprites."""
    return [[address(theme.path(name)) for name in names] for names in layers_of(theme)]


def _tile_set(theme: Theme, files: set[str]) -> Plain:
    """Return all that the page needs to make a theme's tiles."""
    files.update(*tile_files(theme))
    return [tile_files(theme), theme["board"], "" if theme.colour else "even"]


@lru_cache(256)
def _outline_text(outline: Outline) -> str:
    return _text(outline.pixels())


def _text(data: bytes) -> str:
    return b64encode(data).decode()
