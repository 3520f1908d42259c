"""What a theme has to draw."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from tools.art import raster


@dataclass(frozen=True)
class Theme:
    """Drawings by file name. A digit comes with its aspect ratio."""

    tiles: dict[str, str]
    faces: dict[str, str]
    digits: dict[str, tuple[str, float]]
    backdrops: dict[str, str]
    render_backdrop: Callable[[str, int], Image.Image] = raster.backdrop
