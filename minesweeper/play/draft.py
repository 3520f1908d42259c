"""A position that is being studied and edited, with undo."""

from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np

from ..engine import Cell, Level, Tile, Tiles
from ..formats import PictureFile, PositionFile
from ..screenshots.reading import Reading
from ..solver.work import MAX_CELLS

MOST_SIDE = isqrt(MAX_CELLS)  # that the player can ask for, so that the solver takes the draft


class Version(NamedTuple):
    """A draft as it stands after some edit. Its tiles are never changed in place."""

    tiles: Tiles
    mines: int | None  # the total; None until the player has given it
    doubtful: frozenset[Cell] = frozenset()
    reading: Reading | None = None  # of the screenshot that it came from

    @property
    def is_cut(self) -> bool:
        """Whether the board seems to go on past its screenshot's edge. No edit can mend that."""
        return bool(self.reading and self.reading.is_cut)

    @property
    def is_unsure(self) -> bool:
        """Whether an answer about this position may be wrong about the real board."""
        return self.is_cut or bool(self.doubtful)


def version_of(content: PictureFile | PositionFile) -> Version:
    """The first version of a draft of this screenshot or position."""
    if isinstance(content, PositionFile):
        return Version(content.tiles(), content.position.mines)
    reading = content.reading
    return Version(reading.tiles, content.total, reading.doubtful, reading)


class Draft:
    """A position that the player can change cell by cell. It may be impossible, or lack a total."""

    def __init__(self, first: Version) -> None:
        self._versions, self._place = [first], 0

    @classmethod
    def empty(cls, level: Level) -> "Draft":
        """A draft in which every cell is covered."""
        return cls(Version(np.full(level.shape, Tile.COVERED, np.int8), level.mines))

    @property
    def now(self) -> Version:
        return self._versions[self._place]

    @property
    def sources(self) -> list[Version]:
        """The version that the draft began with, and each later one that a new reading made."""
        first, *_ = versions = self._versions[: self._place + 1]
        return [first, *(new for old, new in pairwise(versions) if new.reading is not old.reading)]

    @property
    def level(self) -> Level:
        """The size and the total of mines, which is 0 while it is not known."""
        rows, cols = self.now.tiles.shape
        return Level(rows, cols, self.now.mines or 0)

    @property
    def file(self) -> PositionFile:
        """The position with its flags, and the total of `level`."""
        return PositionFile.of(self.now.tiles, self.level.mines)

    def put(self, cell: Cell, tile: int, joins_last: bool = False) -> None:
        """Give a cell this tile, which ends any doubt about it.

        With `joins_last`, as within one stroke, an undo takes back this and the last edit together.
        """
        tiles = self.now.tiles.copy()
        tiles[cell] = tile
        changed = self.now._replace(tiles=tiles, doubtful=self.now.doubtful - {cell})
        self._place -= joins_last and self.can_undo
        self.change_to(changed)

    def accept_all(self) -> None:
        """End every doubt, and leave the tiles as they were read."""
        self.change_to(self.now._replace(doubtful=frozenset()))

    def resize(self, level: Level) -> None:
        """Take a level's size and total. The top left cells stay, and new ones are covered."""
        tiles = np.full(level.shape, Tile.COVERED, np.int8)
        kept = self.now.tiles[: level.rows, : level.cols]
        tiles[: kept.shape[0], : kept.shape[1]] = kept
        self.change_to(self.now._replace(tiles=tiles, mines=level.mines))

    def change_to(self, version: Version) -> None:
        """Make an edit that can be undone. Whatever had been undone before is then gone."""
        self._place += 1
        self._versions[self._place :] = [version]

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    def undo(self) -> None:
        self._place -= self.can_undo

    def redo(self) -> None:
        self._place += self._place + 1 < len(self._versions)
