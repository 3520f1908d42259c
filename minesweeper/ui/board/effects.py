"""Brief animations. Each is a function of its age, and none holds up the game."""

from dataclasses import dataclass

import numpy as np

from ...engine import Cell, Span, Tile, Tiles

RIPPLE_MS = 170
BLAST_MS = 650
POP_MS = 130


@dataclass(frozen=True)
class Ripple:
    """An animation in which a move's changes to the tiles spread outwards from its cell."""

    centre: Cell
    start: int
    length: int  # in milliseconds
    span: Span
    before: Tiles  # the tiles of `span` before the change

    def apply(self, tiles: Tiles, now: int) -> None:
        """Change `tiles` in place, so that cells which the ripple has not reached look as before.

        In a blast, the mines at the ripple's front show as exploding.
        """
        rows, cols = (
            np.arange(side.start, side.stop, side.step, dtype=np.int32) - centre
            for side, centre in zip(self.span, self.centre, strict=True)
        )
        changed = tiles != self.before
        squares = (np.square(rows)[:, None] + np.square(cols)) * changed
        farthest = float(squares.max()) ** 0.5
        # Never slower than this, so that a chord's few cells open at once.
        front = 1.5 + max(farthest, 8) * (now - self.start) / self.length
        if self.length == BLAST_MS:
            tiles[(tiles == Tile.MINE.value) & (squares > (front - 1.5) ** 2)] = Tile.HIT
        tiles += (squares > int(front**2)) * (self.before - tiles)


def pop_scale(age: int) -> float:
    """Return the scale of a flag `age` ms after it is planted: it grows past 1 and settles back.

    The scale moves in steps that are few enough for their pictures to be cached.
    """
    rest = 1 - age / POP_MS
    return round(1 + 1.1 * rest**2 - 1.6 * rest**3, 1)
