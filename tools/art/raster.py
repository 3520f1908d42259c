"""Turns SVG markup into images."""

from importlib.resources import files
from io import BytesIO

import numpy as np
import resvg_py
from PIL import Image

from tools.art.svg import tag

FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf"
WIDTH, HEIGHT = 1920, 1080


def _render(body: str, size: tuple[int, int], zoom: float, smooth: bool = True) -> Image.Image:
    width, height = size
    document = tag(
        "svg",
        tag("g", body, transform=f"scale({zoom})"),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
    )
    png = resvg_py.svg_to_bytes(
        svg_string=document,
        skip_system_fonts=True,
        font_files=[str(FONT)],
        shape_rendering="geometric_precision" if smooth else "crisp_edges",
    )
    return Image.open(BytesIO(png)).convert("RGBA")


def sprite(body: str, height: int = 256, aspect: float = 1) -> Image.Image:
    """Renders a drawing that is 100 units high."""
    pixels = np.array(_render(body, (round(height * aspect), height), height / 100))
    alpha = pixels[..., 3]
    edge = pixels[(alpha > 0) & (alpha < 255)]
    if edge.size:
        # Scaling mixes in the colour of invisible pixels; left black, they make a dark fringe.
        pixels[alpha == 0, :3] = np.median(edge[:, :3], axis=0)
    return Image.fromarray(pixels)


def backdrop(body: str, height: int) -> Image.Image:
    """Renders a drawing of WIDTH by HEIGHT units."""
    return _render(body, (height * WIDTH // HEIGHT, height), height / HEIGHT).convert("RGB")


def pixel_backdrop(body: str, height: int) -> Image.Image:
    """Renders a drawing of 320 by 180 units, each unit as one hard-edged square."""
    small = _render(body, (320, 180), 1, smooth=False).convert("RGB")
    return small.resize((height * WIDTH // HEIGHT, height), Image.Resampling.NEAREST)
