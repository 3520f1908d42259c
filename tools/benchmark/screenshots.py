"""Reading the screenshots in MINESWEEPER_SAMPLES, against a second and against saving them."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from timeit import repeat

import numpy as np
from PIL import Image

from minesweeper.screenshots.reading import Pixels
from minesweeper.screenshots.screenshot import read_screenshot

from ..screenshots.samples import samples_in

_LARGEST = 50_000_000  # pixels


def measure() -> Iterator[tuple[str, float, float, str]]:
    """(what, our seconds, the peer's seconds, the unit)"""
    folder = Path(os.environ["MINESWEEPER_SAMPLES"], "screenshots")
    pictures = [sample.pixels for sample in samples_in(folder)]
    ours = [_seconds(read_screenshot, pixels) for pixels in pictures]
    what = f"Reading a screenshot, median of {len(pictures)}"
    yield f"{what}, beside one second", median(ours), 1, "s"
    yield f"{what}, beside saving it as PNG", median(ours), median(map(_saving, pictures)), "s"
    yield "The slowest of them, beside one second", max(ours), 1, "s"
    first = Image.fromarray(pictures[0])
    factor = (_LARGEST / first.width / first.height) ** 0.5
    huge = np.asarray(first.resize((int(first.width * factor), int(first.height * factor))))
    yield (
        "50 megapixels, beside saving it as PNG",
        _seconds(read_screenshot, huge),
        _saving(huge),
        "s",
    )


def _saving(pixels: Pixels) -> float:
    return _seconds(lambda each: Image.fromarray(each).save(BytesIO(), "PNG"), pixels)


def _seconds(work: Callable[[Pixels], object], pixels: Pixels) -> float:
    return min(repeat(partial(work, pixels), number=1, repeat=3))
