"""Night Sea: glossy blue tiles over moonlit water."""

from tools.art.faces import faces
from tools.art.lettering import counter_digits
from tools.art.night_sea.backdrops import backdrops
from tools.art.night_sea.tiles import tiles
from tools.art.svg import circle, linear
from tools.art.theme import Theme


def theme() -> Theme:
    head = circle(50, 50, 48, linear("#ffdb80", "#ffc857", "#f5ac38"))
    return Theme(tiles(), faces(head, "#2a1c05"), counter_digits("#eef4fb"), backdrops())
