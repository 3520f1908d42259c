"""The pixels of a picture file, and the board that they show."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np

from ..text import tr, translatable
from .content import FormatError, PictureFile

if TYPE_CHECKING:
    from PIL.Image import Image

    from ..screenshots.reading import Pixels

MAX_MEGAPIXELS = 50

# How each kind begins. No file of another format that we read can begin so.
SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0{4}", re.DOTALL)
_KINDS = "PNG", "JPEG", "WEBP", "GIF", "BMP"
_UNREADABLE = translatable("cut short, damaged, or not a PNG, JPEG, WebP, GIF or BMP picture")


def parse_picture(data: bytes) -> PictureFile:
    """The board in a picture file. Raises `ValueError` if it shows none, or a lost game."""
    from ..screenshots.screenshot import read_screenshot

    return PictureFile(read_screenshot(pixels_of(data)))


def pixels_of(data: bytes) -> "Pixels":
    """A picture file as a viewer shows it: upright, over white, and its first frame if it moves.

    Raises `FormatError` if it is damaged, or past the limit, which is known before it is decoded.
    """
    if find_spec("PIL") is None:  # in a browser, whose page has decoded all that it knew
        raise FormatError(tr(_UNREADABLE))
    from PIL import Image

    with decoding():
        # That reads PNG's checksums, and leaves the image unfit for use.
        Image.open(BytesIO(data), formats=_KINDS).verify()
        return plain_pixels(Image.open(BytesIO(data), formats=_KINDS))


def too_large() -> str:
    """The cause for which a picture past the limit is refused."""
    return tr("more than {limit} megapixels, which is the limit", limit=MAX_MEGAPIXELS)


@contextmanager
def decoding() -> Iterator[None]:
    """Have Pillow refuse to open a picture past the limit, and turn its errors into one line."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6 // 2  # it only warns, up to twice this
    try:
        with warnings.catch_warnings(action="ignore"):  # about its size, or a camera's odd notes
            yield
    except Image.DecompressionBombError:
        raise FormatError(too_large()) from None
    except MemoryError:
        raise
    except Exception:  # Pillow raises a dozen kinds
        raise FormatError(tr(_UNREADABLE)) from None


def plain_pixels(image: "Image") -> "Pixels":
    """The pixels of an image of any mode, upright and over white."""
    from PIL import ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    return np.array(_in_plain_colours(image))


def _in_plain_colours(image: "Image") -> "Image":
    """An image of any mode in 8-bit red, green and blue, with white behind what is transparent."""
    from PIL import Image

    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip and not scale
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper, image = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    paper.paste(image, mask=image)
    return paper
