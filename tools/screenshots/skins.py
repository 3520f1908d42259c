"""Made-up looks of a board: random colours, borders, lettering and signs."""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from minesweeper.screenshots.network import Sign

from . import signs
from .lettering import digit_mask
from .signs import BLACK, WHITE, Colour, any_colour

CELL = 48  # pixels
_USUAL_INKS = (
    BLACK,
    (0, 0, 255),
    (0, 128, 0),
    (255, 0, 0),
    (0, 0, 128),
    (128, 0, 0),
    (0, 128, 128),
    BLACK,
    (128, 128, 128),
)


class Skin:
    """One made-up look. Its signs are at least `contrast` brighter or darker than their cells."""

    def __init__(self, seed: int, fonts: list[str], contrast: float = 22) -> None:
        self._chance = chance = Random(f"skin {seed}")
        self._seed, self._fonts, self._contrast = seed, fonts, contrast
        self._is_grey = chance.random() < 0.25
        if self._is_grey:
            grey = chance.randint(175, 215)
            self._open = self._covered = (grey, grey, grey)
            self.open_face = self._face(self._open, "lines")
            self.covered_face = self._face(self._covered, "bevel")
        else:
            self._open = any_colour(chance)
            self._covered = self._ink_on(self._open)
            border = chance.choice(("lines", "tile", "tile", "none"))
            self.open_face = self._face(self._open, border)
            self.covered_face = self._face(self._covered, chance.choice((border, border, "bevel")))
        self._height = chance.uniform(0.55, 0.72) if self._is_grey else chance.uniform(0.34, 0.84)
        self._stretch = chance.triangular(0.55, 1.25, 1)
        self._shift = chance.gauss(0, 0.035), chance.gauss(0, 0.035)
        self._has_shadow = chance.random() < 0.12

    def cell(self, sign: int, is_open: bool) -> Image.Image:
        """A cell with a sign on it. Each call makes up new details."""
        chance = self._chance
        cell = (self.open_face if is_open else self.covered_face).copy()
        if sign == Sign.PLAIN:
            return cell
        art = self._art(sign, self._open if is_open else self._covered)
        art = art.crop(art.getbbox()) if sign != Sign.OTHER else art
        height = CELL * (self._height if sign <= 8 else chance.uniform(0.36, 0.85))
        width = min(height * art.width / art.height * self._stretch, CELL * 0.82)
        art = art.resize((max(2, round(width)), round(height)), Image.Resampling.BILINEAR)
        x = round((CELL - width) / 2 + CELL * (self._shift[0] + chance.gauss(0, 0.012)))
        y = round((CELL - height) / 2 + CELL * self._shift[1])
        if self._has_shadow:
            shadow = chance.choice((BLACK, WHITE))
            for dx, dy in chance.choice(([(2, 2)], [(1, 1), (-1, 1), (1, -1), (-1, -1)])):
                cell.paste(shadow, (x + dx, y + dy), art)
        cell.paste(art, (x, y), art)
        return cell

    def _art(self, sign: int, ground: Colour) -> Image.Image:
        chance, ink = self._chance, self._ink_on(ground)
        if self._is_grey and chance.random() < 0.85:
            ink = _mix(_USUAL_INKS[sign if sign <= 8 else 0], ink, chance.uniform(0, 0.15))
        if sign == Sign.FLAG:
            return signs.flag(chance, ink, self._fonts)
        if sign == Sign.MINE:
            return signs.mine(chance, ink)
        if sign == Sign.OTHER:
            return signs.words(chance, ink, self._fonts)
        if sign == Sign.MARK and chance.random() < 0.45:
            return signs.mark(chance, ink)
        char = "?" if sign == Sign.MARK else str(sign)
        return signs.inked(digit_mask(char, self._fonts, self._seed), ink)

    def _ink_on(self, ground: Colour) -> Colour:
        while True:
            ink = any_colour(self._chance)
            if abs(np.dot(np.subtract(ink, ground), (0.3, 0.6, 0.1))) >= self._contrast:
                return ink

    def _face(self, colour: Colour, border: str) -> Image.Image:
        chance, end = self._chance, CELL - 1
        face = Image.new("RGB", (CELL, CELL), colour)
        if not self._is_grey and chance.random() < 0.5:
            shading = _shading(chance)
            face = Image.fromarray(np.clip(shading + colour, 0, 255).astype(np.uint8))
            # Shading must not outshine a sign, or faint blotches would be learnt as signs.
            self._contrast = max(
                self._contrast, min(90, 20 + 1.3 * np.ptp(shading[12:-12, 12:-12]))
            )
        pen = ImageDraw.Draw(face)
        dark = _mix(colour, BLACK, chance.uniform(0.25, 0.6))
        line = dark if self._is_grey else _mix(colour, self._ink_on(colour), chance.uniform(0.4, 1))
        if border == "bevel":
            light, width = _mix(colour, WHITE, chance.uniform(0.2, 1)), chance.randint(3, 9)
            for n in range(width):
                pen.line([(n, end - n), (end - n, end - n), (end - n, n)], dark)
                pen.line([(n, end - n), (n, n), (end - n, n)], light)
            if not self._is_grey and chance.random() < 0.5:
                face = face.filter(ImageFilter.BoxBlur(chance.uniform(0, 3)))
                ImageDraw.Draw(face).rectangle((0, 0, end, end), None, line, chance.randint(1, 3))
        elif border == "lines":
            near, far = chance.randint(1, 3), chance.choice((0, 0, 1, 2))
            pen.rectangle((near - 9, near - 9, end + 9 - far, end + 9 - far), None, line, 9)
        elif border == "tile":
            gap, mask = chance.randint(1, 5), Image.new("L", face.size, 255)
            box = (gap, gap, end - gap, end - gap)
            ImageDraw.Draw(mask).rounded_rectangle(box, chance.choice((0, 3, 6, 9, 14)), 0)
            face.paste(line, mask=mask)
        return face


def _shading(chance: Random) -> NDArray[np.float64]:
    """Light to add to a face: a slope, and perhaps a bulge, a shadow, a gloss or a grain."""
    y, x = np.mgrid[-1 : 1 : CELL * 1j, -1 : 1 : CELL * 1j]
    noise = np.random.default_rng(chance.getrandbits(32))
    blotches, grain = (
        Image.fromarray(noise.normal(0, 0.45, (side, side)).astype(np.float32)).resize((CELL, CELL))
        for side in (chance.randint(3, 7), chance.randint(10, 24))
    )
    slant = y * chance.gauss(0, 1) + x * chance.gauss(0, 1) + chance.gauss(0, 0.4)
    shapes = (
        x * x + y * y - 0.5,
        np.maximum(abs(x), abs(y)) ** 3,
        np.tanh(12 * slant) / 2,
        np.exp(-12 * (slant + x * x / 2) ** 2),
        np.asarray(blotches),
        np.asarray(grain),
    )
    light = x * chance.gauss(0, 10) + y * chance.gauss(0, 14)
    light += sum(shape * chance.gauss(0, 18) for shape in shapes if chance.random() < 0.3)
    return np.array(light[..., None] * [chance.uniform(0.6, 1) for _ in "rgb"])


def _mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
