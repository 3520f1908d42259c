"""Classic: bevelled grey tiles over pixel art."""

from tools.art.classic.backdrops import backdrops
from tools.art.classic.segments import counter_digits
from tools.art.classic.tiles import tiles
from tools.art.faces import faces
from tools.art.raster import pixel_backdrop
from tools.art.svg import circle
from tools.art.theme import Theme


def theme() -> Theme:
    head = circle(50, 50, 48, "#000000") + circle(50, 50, 43.5, "#ffee00")
    return Theme(tiles(), faces(head, "#000000"), counter_digits(), backdrops(), pixel_backdrop)
