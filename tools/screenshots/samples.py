"""Screenshots whose boards are known, and the altered copies that people pass around."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from minesweeper.screenshots.reading import Grid, Pixels

from .examples import compressed
from .signs import any_colour

_CLASSIC_SKINS = ("arbiter", "classic", "jsminesweeper", "minesweeper-online")


class Sample(NamedTuple):
    name: str
    pixels: Pixels
    rows: list[str]  # a digit for an open cell, a dot for a covered one, and F for a flag
    grid: Grid
    is_classic: bool = False


def samples_in(folder: Path) -> Iterator[Sample]:
    """The pictures that the folder's `truth.jsonl` lists."""
    for line in (folder / "truth.jsonl").read_text("utf-8").splitlines():
        truth = json.loads(line)
        with Image.open(folder / truth["file"]) as picture:
            pixels = np.asarray(picture.convert("RGB"))
        rows, (x, y, width, height) = truth["rows"], truth["grid"]
        grid = Grid(x, y, x + width, y + height, 1, 1).part(0, 0, len(rows), len(rows[0]))
        is_classic = truth.get("classic", truth["skin"].startswith(_CLASSIC_SKINS))
        yield Sample(truth["file"], pixels, rows, grid, is_classic)


def altered_copies(sample: Sample) -> dict[str, Pixels]:
    """The picture scaled, cropped to within two cells of its board, padded and compressed."""
    chance, picture, grid = Random(sample.name), Image.fromarray(sample.pixels), sample.grid

    def scaled(factor: float, resampling: Image.Resampling) -> Image.Image:
        size = round(picture.width * factor), round(picture.height * factor)
        return picture.resize(size, resampling)

    margins = [chance.uniform(0, 2) * grid.cell_width * way for way in (-1, -1, 1, 1)]
    box = np.clip(np.rint(np.add(grid[:4], margins)), 0, picture.size * 2)
    left, top, right, bottom = (chance.randint(10, 400) for _ in range(4))
    copies = {
        "0.6×": scaled(0.6, Image.Resampling.LANCZOS),
        "0.8×": scaled(0.8, Image.Resampling.BILINEAR),
        "1.3×": scaled(1.3, Image.Resampling.BICUBIC),
        "2×": scaled(2, Image.Resampling.BICUBIC),
        "cropped": picture.crop(tuple(box)),
        "padded": ImageOps.expand(picture, (left, top, right, bottom), any_colour(chance)),
        "JPEG 60": compressed(picture, 60),
    }
    return {name: np.asarray(copy) for name, copy in copies.items()}
