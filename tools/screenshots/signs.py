"""Made-up flags, mines, marks and clutter, each on a clear square."""

import math
from random import Random

from PIL import Image, ImageDraw

from .lettering import font_mask

Colour = tuple[int, int, int]

BOX = 64
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def any_colour(chance: Random) -> Colour:
    """A grey, a tint or a full colour."""
    grey, strength = chance.uniform(0, 255), chance.choice((0, 0.2, 0.5, 1))
    red, green, blue = (round(grey + (chance.uniform(0, 255) - grey) * strength) for _ in range(3))
    return red, green, blue


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    return picture


def flag(chance: Random, ink: Colour, fonts: list[str]) -> Image.Image:
    picture, pen = _sheet()
    between = chance.uniform
    red = (chance.randint(170, 255), chance.randint(0, 90), chance.randint(0, 70))
    cloth = chance.choice((red, red, red, ink, ink, any_colour(chance)))
    pole = chance.choice((ink, ink, cloth))
    has_foot = chance.random() < 0.6
    x = between(20, 32) if has_foot else between(10, 20)
    reach, drop, top = between(22, 48), between(22, 48), between(0, 5)
    if chance.random() < 0.92:
        pen.rectangle((x - between(1.5, 4), chance.choice((0, top + 8)), x + 2, 62), pole)
    if has_foot:
        half, high, middle = between(8, 26), between(4, 13), x + between(-2, 5)
        if chance.random() < 0.5:
            pen.rectangle((middle - half, 63 - high, middle + half, 63), pole)
            pen.rectangle((middle - half / 2, 57 - high, middle + half / 2, 63), pole)
        else:
            pen.polygon([(middle - half, 63), (x, 58 - high * 1.5), (middle + half, 63)], pole)
    if chance.random() < 0.65:
        tip = [(x + reach, top + drop * between(0.35, 0.65) + n) for n in (-1, between(0, 4))]
        outline = [(x - 3, top), *tip, (x - 3, top + drop)]
    else:
        wave, notch = between(0, 7), chance.choice((0, 0, 10))
        upper = [(x + reach * n / 4, top + wave * (n > 1.5) + between(0, 2)) for n in range(5)]
        lower = [(along, down + drop * 0.9) for along, down in reversed(upper)]
        outline = [*upper, (x + reach - notch, top + wave + drop / 2), *lower]
    if chance.random() < 0.07:
        pen.line([*outline, outline[0]], cloth, 5)
    else:
        pen.polygon(outline, cloth, chance.choice((cloth, cloth, pole)), 2)
    if chance.random() < 0.06:  # a flag that means "maybe"
        picture.paste(ink, (40, 36), font_mask(chance.choice(fonts), "?").resize((16, 27)))
    if chance.random() < 0.3:
        picture = picture.rotate(between(-25, 25))
    if chance.random() < (0.6 if has_foot else 0.15):
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return picture


def mine(chance: Random, ink: Colour) -> Image.Image:
    """A ball with spikes, a fuse or neither."""
    picture, pen = _sheet()
    style, radius = chance.random(), chance.uniform(18, 26)
    spikes, width = chance.choice((4, 6, 8, 8, 8, 8, 10, 12)), chance.randint(3, 9)
    turn = chance.choice((0, 0, chance.random()))

    def point(step: float, distance: float) -> tuple[float, float]:
        angle = math.tau * (step + turn) / spikes
        return 32 + distance * math.cos(angle), 32 + distance * math.sin(angle)

    if style < 0.78:
        short = chance.uniform(26, 32)
        for n in range(spikes):
            pen.line([(32, 32), point(n, short if n % 2 else 32)], ink, width)
    elif style < 0.9:
        pen.line([(32, 32), (50, 10), (58, 8)], ink, width)
    pen.circle((32, 32), radius, ink)
    if chance.random() < 0.65:
        at = chance.choice((24, 25, 26, 32))
        pen.circle((at, at), chance.uniform(3, 7), chance.choice((WHITE, any_colour(chance))))
    return picture


def mark(chance: Random, ink: Colour) -> Image.Image:
    """A target, a star, a square, a cross or a tick, as games put on a cell to point it out."""
    picture, pen = _sheet()
    style, width = chance.random(), chance.randint(5, 11)
    if style < 0.25:
        corners, inner = 2 * chance.randint(5, 10), chance.uniform(13, 20)
        turns = [(math.tau * n / corners, inner if n % 2 else 32) for n in range(corners)]
        pen.polygon([(32 + r * math.sin(a), 32 - r * math.cos(a)) for a, r in turns], ink)
    elif style < 0.4:
        pen.rectangle((4, 4, 60, 60), chance.choice((ink, ink, None)), ink, width)
    elif style < 0.65:
        if chance.random() < 0.4:
            pen.circle((32, 32), 31, WHITE)
        pen.circle((32, 32), 27, None, ink, min(width, 8))
        pen.circle((32, 32), chance.uniform(7, 11), ink)
    elif style < 0.8:
        pen.line([(6, 6), (58, 58)], ink, width)
        pen.line([(6, 58), (58, 6)], ink, width)
    else:
        pen.line([(4, 34), (24, 54), (60, 10)], ink, width)
    return picture


def words(chance: Random, ink: Colour, fonts: list[str]) -> Image.Image:
    """A letter or a few characters, which no one would take for one digit."""
    text = chance.choice(
        (
            chance.choice("ACDEHKMNRUVWXYacdehkmnuvwxy%#=+9"),
            str(chance.randint(10, 100)),
            f"{chance.randint(0, 99)}%",
            "".join(chance.choices("aeimnorstuTMS.:", k=chance.randint(2, 4))) + "e",
        )
    )
    mask = font_mask(chance.choice(fonts), text)
    spare = max(0, mask.width - mask.height) // 2
    return inked(mask.crop((0, -spare, mask.width, mask.height + spare)), ink)


def pointer(chance: Random) -> Image.Image:
    picture, pen = _sheet()
    fill, edge = chance.choice(((WHITE, BLACK), (WHITE, BLACK), (BLACK, WHITE)))
    arrow = [(0, 0), (38, 38), (23, 39), (32, 59), (23, 63), (14, 42), (0, 54)]
    pen.polygon(arrow, fill, edge, chance.randint(2, 4))
    return picture


def _sheet() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (BOX, BOX))
    return picture, ImageDraw.Draw(picture)
