"""Made-up cells to learn from, worn as real ones are: scaled, compressed and off centre."""

from io import BytesIO
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from minesweeper.screenshots.network import Sign
from minesweeper.screenshots.patches import Floats, cut_patches
from minesweeper.screenshots.reading import Grid

from . import signs
from .skins import CELL, Skin

ROWS, COLS = 4, 5
# How often each sign is shown, in the order of `Sign`: nearer to real boards than all alike.
_SHARES = (4, 20, 20, 16, 13, 10, 8, 6, 6, 45, 13, 22, 10, 15)


def sheet_of_examples(seed: int, fonts: list[str]) -> tuple[Floats, list[int]]:
    """The patches of twenty cells of one made-up skin, and the sign on each."""
    chance, skin = Random(f"sheet {seed}"), Skin(seed, fonts)
    shown = chance.choices(range(len(_SHARES)), _SHARES, k=ROWS * COLS)
    sheet = Image.new("RGB", (COLS * CELL, ROWS * CELL))
    for index, sign in enumerate(shown):
        sheet.paste(_cell(skin, sign, chance), (index % COLS * CELL, index // COLS * CELL))

    pitch = chance.choice((chance.uniform(7, 16), chance.uniform(12, 24), chance.uniform(16, 40)))
    width, height = round(COLS * pitch), round(ROWS * pitch)
    filters = [Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]
    if pitch > 15:
        filters.append(Image.Resampling.NEAREST)
    sheet = sheet.resize((width, height), chance.choice(filters))
    if pitch > 12 and chance.random() < 0.2:
        sheet = sheet.filter(ImageFilter.GaussianBlur(chance.uniform(0.02, 0.05) * pitch))
    if chance.random() < 0.4:
        sheet = compressed(sheet, chance.randint(40 if pitch > 10 else 65, 95))
    x, y = (chance.gauss(0, 0.035) * pitch for _ in "xy")
    patches = cut_patches(np.asarray(sheet), Grid(x, y, x + width, y + height, ROWS, COLS))
    return patches.reshape(-1, *patches.shape[2:]), shown


def compressed(picture: Image.Image, quality: int) -> Image.Image:
    file = BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return Image.open(file)


def _cell(skin: Skin, sign: int, chance: Random) -> Image.Image:
    if sign == Sign.OTHER and chance.random() < 0.55:
        return _clutter(skin, chance)
    is_open = sign <= 8 or chance.random() < (0.15 if sign in (Sign.FLAG, Sign.MARK) else 0.5)
    cell = skin.cell(sign, is_open)
    extra = chance.random()
    if extra > 0.94:  # the outline of an open area, or the shadow of a neighbour
        near, far = ([chance.choice((0, chance.randint(2, 7))) for _ in "xy"] for _ in range(2))
        box = (near[0] - 9, near[1] - 9, CELL + 8 - far[0], CELL + 8 - far[1])
        ImageDraw.Draw(cell).rectangle(box, None, signs.any_colour(chance), 9)
    elif extra < 0.04:  # a highlight
        inset = chance.randint(0, 3)
        box = (inset, inset, CELL - 1 - inset, CELL - 1 - inset)
        colour, width = signs.any_colour(chance), chance.randint(2, 5)
        ImageDraw.Draw(cell).rounded_rectangle(box, chance.randint(0, 8), None, colour, width)
    elif extra < 0.11:  # a pointer, whose tip may be on a neighbour
        size = chance.randint(22, 62)
        arrow = signs.pointer(chance).resize((size, size))
        at = chance.randint(-16, 40), chance.randint(-size * 2 // 3, 40)
        cell.paste(arrow, at, arrow)
    return cell


def _clutter(skin: Skin, chance: Random) -> Image.Image:
    """What lies around a board or between its cells: a frame, or parts of several signs."""
    cell = skin.open_face.copy()
    if chance.random() < 0.5:
        x, y = chance.choice(((0, 1), (1, 0), (1, 1)))
        x, y = x * chance.randint(18, 30), y * chance.randint(18, 30)
        for left in {-x, CELL - x} - {CELL}:
            for top in {-y, CELL - y} - {CELL}:
                cell.paste(skin.cell(chance.randint(2, 6), True), (left, top))
        return cell
    cell.paste(signs.any_colour(chance), (0, 0, CELL, CELL))
    for top in sorted(
        (chance.randint(14, 34), *chance.choices(range(CELL), k=chance.randint(0, 3)))
    ):
        cell.paste(signs.any_colour(chance), (0, top, CELL, CELL))
    return cell.rotate(chance.choice((0, 90)))
