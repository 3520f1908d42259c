"""Which sprites make up each tile."""

from functools import cache

from ...engine import Tile, Tiles
from .theme import Theme

FULL_SIZE = 256  # the side of a tile's sprite, in pixels

# Tiles that only the screen has, numbered on from those of the engine.
START = max(Tile) + 1  # the covered cell at which a game must begin
CROWDED = START + 1  # added to a number that has too many flags around it

_LAYERS: dict[int, tuple[str, ...]] = {
    0: ("open",),
    **{number: ("open", str(number)) for number in range(1, 9)},
    Tile.COVERED: ("covered",),
    Tile.QUESTION: ("covered", "question"),
    Tile.FLAG: ("covered", "flag"),
    Tile.HIT: ("hit", "mine"),
    Tile.MINE: ("revealed", "mine"),
    Tile.WRONG_FLAG: ("covered", "wrong"),
    START: ("covered", "start"),
    CROWDED: ("open",),
    **{CROWDED + number: ("crowded", str(number)) for number in range(1, 9)},
}


@cache
def layers_of(theme: Theme) -> list[list[str]]:
    """Return each tile's sprites, from the back to the front, on the colour "board".

    A theme with a checkerboard has each tile twice: the second half is for the other squares.
    """
    return [
        [f"tiles/{name}{ending * (name in ('open', 'covered'))}" for name in _LAYERS[tile]]
        for ending in (("", "-alt") if theme.checkered else ("",))
        for tile in range(len(_LAYERS))
    ]


def checkered(tiles: Tiles, parity: int) -> Tiles:
    """Return a copy in which every other tile is its twin from the second half of `layers_of`.

    `parity` is the first cell's row plus its column.
    """
    tiles = tiles.copy()
    for row in (0, 1):
        tiles[row::2, (row + parity + 1) % 2 :: 2] += len(_LAYERS)
    return tiles
