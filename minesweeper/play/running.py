"""Tells whether a position is from one of the player's own games that can still rank."""

from collections.abc import Collection, Iterable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ..engine import Tile
from ..model import GameRecord
from ..solver.work import fits_solver
from ..storage import Store, UnreadableError
from .draft import Draft, Version

_FEW_NUMBERS = 4  # fewer agree with a game by chance, unless they are all that it shows
# A part of a board, or a reading with mistakes, must have this many numbers that agree with the
# game's, and no more than this share of its open cells may differ.
_TELLING_NUMBERS, _MOST_MISREAD = 12, 0.05


class RunningGames:
    """What the player could see, when this was made, of each unfinished game that can rank."""

    def __init__(self, playing: Iterable[GameRecord], store: Store, ended: Collection[str]) -> None:
        """Load the stored games, apart from those that have `ended`. This is work for a job."""
        records = [*playing]
        with suppress(UnreadableError):
            for game in store.unfinished():
                if fits_solver(game.level) and game.key not in ended:
                    with suppress(ValueError):
                        records.append(store.load(game.id))
        self._seen = [
            (each.key, each.game.position.cells)
            for each in records
            if each.can_rank and fits_solver(each.game.level)
        ]

    def shown_in(self, draft: Draft) -> list[str]:
        """The keys of the games that a draft is from, or was from before it was edited."""
        versions = [_sure_cells(each) for each in (*draft.sources, draft.now)] if self._seen else []
        return [
            key
            for key, seen in self._seen
            if any(_is_from(cells, seen) or _is_from(cells.T, seen) for cells in versions)
        ]


def _sure_cells(version: Version) -> NDArray[np.int8]:
    """The numbers of a version's open cells that are not in doubt, and −1 for all other cells."""
    cells = np.where(version.tiles < Tile.COVERED, version.tiles, np.int8(-1))
    for cell in version.doubtful:
        cells[cell] = -1
    return cells


def _is_from(cells: NDArray[np.int8], seen: NDArray[np.int8]) -> bool:
    """Whether the open `cells` are those of `seen`: in their own places, or at some offset.

    A phone's screenshot may show a board turned or in part, and a reading may have a row too many.
    """
    places = np.argwhere(cells >= 0)
    if not len(places):
        return False
    if cells.shape == seen.shape and (cells == seen)[cells >= 0].all():
        return bool((cells > 0).sum() >= min(_FEW_NUMBERS, (seen > 0).sum()))
    values, places = cells[cells >= 0].tolist(), places - places.min(0)
    seen = np.pad(seen, 1, constant_values=-1)
    down, across = seen.shape - places.max(0)
    if min(down, across) < 1:
        return False
    wrong, right_numbers = np.zeros((2, down, across), int)  # at each offset
    for (row, col), value in zip(places.tolist(), values, strict=True):
        same = seen[row : row + down, col : col + across] == value
        wrong += ~same
        right_numbers += same & (value > 0)
    agrees = (right_numbers >= _TELLING_NUMBERS) & (wrong <= _MOST_MISREAD * len(values))
    return bool(agrees.any())
