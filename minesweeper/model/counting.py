"""The counts that follow a game's moves and its pointer. They are kept up, not made afresh."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from ..engine import CELL_PIXELS, Cell, Game, Input, Kind, MouseEvent, Move, count_regions, spread


def solved_in(game: Game) -> int:
    """The part of a game's 3BV that is cleared. This passes over the whole board."""
    board = game.board
    return board.bbbv - board.bbbv_of(game.position.cells < 0) if board else 0


def seems_solved_in(game: Game) -> int:
    """Estimate the 3BV that is cleared from what the player sees, without the mines.

    A number counts until an opening turns up beside it.
    """
    cells = game.position.cells
    return count_regions(cells == 0) + int(np.count_nonzero((cells > 0) & ~spread(cells == 0)))


def is_barely_begun(game: Game) -> bool:
    """Whether a game's mines are laid, and under a tenth of its 3BV is cleared."""
    return game.board is not None and 10 * solved_in(game) < game.board.bbbv


def clock_start(game: Game) -> int:
    """The time, as a move has it, at which a game's clock read 0."""
    return game.last_at - game.elapsed()


def clock_at(game: Game, move: Move) -> int:
    """What the clock showed at a move, in milliseconds."""
    return move.at - clock_start(game)


class EffectiveMoves:
    """Which moves are effective: those that open something, and each mine's first flag."""

    def __init__(self, game: Game, blind: bool = False) -> None:
        """If `blind`, any cell's first flag is effective, so that the count shows no mine."""
        self._game, self._blind = game, blind
        self._flagged: set[Cell] = set()
        self._effective: list[bool] = []

    def update(self) -> list[bool]:
        """Judge any new moves, and return for each move so far whether it is effective."""
        self._effective += map(self._judge, self._game.moves[len(self._effective) :])
        return self._effective

    def _judge(self, move: Move) -> bool:
        """Whether the next move is effective. A flag is remembered, so it counts only once."""
        board = self._game.board
        mine = move.has_cell and board is not None and bool(board.mines[move.cell])
        if move.kind is not Kind.FLAG:
            return move.opens and not mine
        first = move.cell not in self._flagged
        self._flagged.add(move.cell)
        return first and (mine or self._blind)


class PathLength:
    """The pointer's travel over the board while the clock ran, in pixels of a 16-pixel cell."""

    def __init__(self, game: Game, trace: Sequence[MouseEvent], size: int = CELL_PIXELS) -> None:
        """Measure along `trace`, in whose pixels a cell is `size` wide."""
        self._game, self._trace, self._size = game, trace, size
        self._last: tuple[int, int] | None = None
        self._read, self._travel = 0, 0.0

    def update(self, events: int | None = None) -> float:
        """Measure on, up to that many events or else to the trace's end, and return the total."""
        game, last, travel = self._game, self._last, self._travel
        if not (first := game.first_open):
            return 0.0
        width, height = game.level.cols * self._size, game.level.rows * self._size
        new = self._trace[self._read : events]
        for at, code, x, y in new:
            if 0 <= x < width and 0 <= y < height:
                if last:
                    travel += hypot(x - last[0], y - last[1])
                    last = x, y
                elif game.rules.clock_from_deal or (at, code is Input.LEFT_UP) > (first.at, False):
                    last = x, y
        self._read, self._last, self._travel = self._read + len(new), last, travel
        return round(travel * CELL_PIXELS / self._size, 2)
