"""Made-up lettering: the system's fonts, and digits of square pixels."""

import subprocess
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

_SYMBOL_FONTS = ("D050000L", "StandardSymbols", "Z003")  # these claim digits that they lack
_ORDER = "012345678?"
_PIXEL_FONTS = (
    """
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# ..#
    #.# .#. ### ### ### ### ### ..# ### .##
    #.# .#. #.. ..# ..# ..# #.# ..# #.# ...
    ### ### ### ### ..# ### ### ..# ### .#.
    """,
    """
    .###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###.
    #...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...#
    #...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# ....#
    #...# ..#.. ...#. .###. #..#. ....# ####. ..#.. .###. ...#.
    #...# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ..#..
    #...# ..#.. .#... ....# ...#. #...# #...# .#... #...# .....
    .###. .###. ##### ####. ...#. .###. .###. .#... .###. ..#..
    """,
    """
    .####. ..##.. .####. #####. ##..## ###### .####. ###### .####. .####.
    ##..## .###.. ##..## ....## ##..## ##.... ##.... ....## ##..## ##..##
    ##..## ..##.. ....## ....## ##..## #####. ##.... ....## ##..## ....##
    ##..## ..##.. ..###. ..###. ###### ....## #####. ...##. .####. ...##.
    ##..## ..##.. .##... ....## ....## ....## ##..## ...##. ##..## ..##..
    ##..## ..##.. ##.... ....## ....## ....## ##..## ..##.. ##..## ......
    .####. ###### ###### #####. ....## #####. .####. ..##.. .####. ..##..
    """,
)
# Heavy square digits, as strokes through the points (x, y) of a box from 0 to 8.
_STROKES = {
    "0": ("10 70 81 87 78 18 07 01 10",),
    "1": ("22 40 48", "28 68"),
    "2": ("01 10 70 81 83 16 07 08 88",),
    "3": ("00 70 81 83 74 85 87 78 08", "44 74"),
    "4": ("20 04 84", "70 78"),
    "5": ("80 00 04 74 85 87 78 08",),
    "6": ("70 10 01 07 18 78 87 85 74 04",),
    "7": ("00 80 82 48",),
    "8": ("14 03 01 10 70 81 83 74 14 05 07 18 78 87 85 74",),
    "?": ("12 11 20 60 71 72 44 45", "48 48"),
}


@cache
def system_fonts() -> list[str]:
    """The files of the upright fonts that have digits, as fontconfig lists them."""
    command = ["fc-list", "--format=%{file}\n", ":charset=30-39 3f:slant=0"]
    files = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return sorted(
        file
        for file in set(files)
        if file.endswith((".ttf", ".otf")) and not Path(file).name.startswith(_SYMBOL_FONTS)
    )


@cache
def font_mask(font: str, text: str, size: int = 48) -> Image.Image:
    """The ink of a text, cropped. At under 20 points it has hard pixels, as on old screens."""
    mask = Image.new("L", (size * (len(text) + 1), size * 2))
    pen = ImageDraw.Draw(mask)
    pen.fontmode = "1" if size < 20 else "L"
    pen.text((size // 4, 0), text, 255, _font(font, size))
    mask = mask.crop(mask.getbbox())
    return mask.resize(
        (mask.width * 48 // size, mask.height * 48 // size), Image.Resampling.NEAREST
    )


def digit_mask(char: str, fonts: list[str], seed: int) -> Image.Image:
    """The ink of a digit or a question mark. One seed gives one style for them all."""
    chance = Random(seed)
    style = chance.random()
    if style < 0.28:
        mask = _stroked(char, chance)
    elif style < 0.38:
        rows = chance.choice(_PIXEL_FONTS).strip().splitlines()
        dots = [[dot == "#" for dot in row.split()[_ORDER.index(char)]] for row in rows]
        mask = Image.fromarray(np.kron(dots, np.full((6, 6), 255)).astype(np.uint8))
    elif style < 0.46:
        mask = font_mask(chance.choice(fonts), char, chance.choice((14, 16, 18)))
    else:
        mask = _emboldened(chance.choice(fonts), char, chance.choice((1, 1, 1, 3, 3, 5)))
    return mask.crop(mask.getbbox())


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@cache
def _emboldened(font: str, char: str, weight: int) -> Image.Image:
    mask = font_mask(font, char)
    padded = mask.crop((-2, -2, mask.width + 2, mask.height + 2))
    return padded.filter(ImageFilter.MaxFilter(weight)) if weight > 1 else mask


def _stroked(char: str, chance: Random) -> Image.Image:
    """A digit drawn with a square nib, on a coarse grid or a fine one."""
    side = chance.choice((10, 10, 20, 40))
    wide, high = side * chance.choice((0.2, 0.3, 0.3)), side * chance.choice((0.2, 0.2, 0.15))
    bend = chance.uniform(0, 0.5)
    dots = np.zeros((side, side), np.uint8)
    for stroke in _STROKES[char]:
        points = [[int(n) + chance.uniform(-bend, bend) for n in at] for at in stroke.split()]
        along = np.linspace(0, len(points) - 1, len(points) * 8 - 7)
        xs, ys = (np.interp(along, range(len(points)), n) for n in np.clip(points, 0, 8).T / 8)
        lefts, tops = np.rint([xs * (side - wide), ys * (side - high)]).astype(int).tolist()
        for x, y in zip(lefts, tops, strict=True):
            dots[y : y + round(high), x : x + round(wide)] = 255
    return Image.fromarray(dots).resize((40, 40), Image.Resampling.NEAREST)
