"""Redraws sprites/: python -m tools.art [--theme NAME]"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from tools.art import classic, harbour, night_sea
from tools.art.icons import icons
from tools.art.night_sea.tiles import window_icon
from tools.art.raster import sprite
from tools.art.theme import Theme

SPRITES = Path(__file__).resolve().parents[2] / "sprites"
THEMES = {"night-sea": night_sea.theme, "classic": classic.theme, "harbour": harbour.theme}

Images = Iterator[tuple[str, Image.Image]]


def shared_images() -> Images:
    yield "icon", sprite(window_icon())
    for name, drawing in icons().items():
        yield f"icons/{name}", sprite(drawing, 128)


def theme_images(theme: Theme) -> Images:
    for name, drawing in theme.tiles.items():
        yield f"tiles/{name}", sprite(drawing)
    for name, drawing in theme.faces.items():
        yield f"faces/{name}", sprite(drawing)
    for name, (drawing, aspect) in theme.digits.items():
        yield f"digits/{name}", sprite(drawing, 160, aspect)
    for name, drawing in theme.backdrops.items():
        for height in (1080, 2160):
            yield f"backdrops/{name}-{height}", theme.render_backdrop(drawing, height)


def save(folder: Path, images: Images) -> None:
    for name, image in images:
        path = folder / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, compress_level=9)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.art", description="Redraw sprites/.")
    parser.add_argument("--theme", choices=THEMES, help="redraw this theme and leave the others")
    chosen = parser.parse_args().theme
    save(SPRITES, shared_images())
    for name in [chosen] if chosen else THEMES:
        save(SPRITES / name, theme_images(THEMES[name]()))


if __name__ == "__main__":
    main()
