"""Harbour: a flat checkerboard over a daytime port."""

from tools.art.faces import faces
from tools.art.harbour.backdrops import backdrops
from tools.art.harbour.tiles import tiles
from tools.art.lettering import counter_digits
from tools.art.svg import circle
from tools.art.theme import Theme


def theme() -> Theme:
    cheeks = circle(21, 56, 7.5, "#ff9f5a") + circle(79, 56, 7.5, "#ff9f5a")
    head = circle(50, 50, 48, "#ffc53d") + cheeks
    return Theme(tiles(), faces(head, "#11283d"), counter_digits("#11283d"), backdrops())
