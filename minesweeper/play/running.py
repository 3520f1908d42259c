"""Tells whether a position is from one of the player's own games that can still rank."""

from collections.abc import Collection, Iterable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ..engine import Cell, Position
from ..model import GameRecord
from ..solver.work import fits_solver
from ..storage import Store, UnreadableError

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

    def shown_in(self, position: Position, doubtful: Collection[Cell] = ()) -> list[str]:
        """The keys of the games that a position is from, whatever its `doubtful` cells are.

        A phone's screenshot may show a board turned, or only a part of it.
        """
        cells = position.cells.copy()
        for cell in doubtful:
            cells[cell] = -1
        return [key for key, seen in self._seen if _is_from(cells, seen) or _is_from(cells.T, seen)]


def _is_from(cells: NDArray[np.int8], seen: NDArray[np.int8]) -> bool:
    """Whether the open `cells` are those of `seen`: exactly, or very nearly at some offset."""
    shown = cells >= 0
    if cells.shape == seen.shape and shown.any() and (cells == seen)[shown].all():
        return True
    down, across = np.subtract(seen.shape, cells.shape) + 1
    if min(down, across) < 1:
        return False
    wrong, right_numbers = np.zeros((2, down, across), int)  # at each offset
    for row, col in np.argwhere(shown).tolist():
        same = seen[row : row + down, col : col + across] == cells[row, col]
        wrong += ~same
        right_numbers += same & (cells[row, col] > 0)
    agrees = (right_numbers >= _TELLING_NUMBERS) & (wrong <= _MOST_MISREAD * shown.sum())
    return bool(agrees.any())
