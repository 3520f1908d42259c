"""Par: the shortest list of clicks that we can find to win a board, with its mines known."""

from functools import lru_cache
from typing import NamedTuple

from ...engine import OPENABLE, Action, Board, Cell, Game, Level, Tile, cells_in, spread
from ...engine.zini import zini_chords
from ...text import number, tr
from ..work import PAR_CELLS
from .chords import ChordSearch, openings_of


class Click(NamedTuple):
    """One click of a way through a board."""

    action: Action
    cell: Cell


def check_par(level: Level) -> None:
    """Raise a `ValueError` for the player if boards of this level are too large to have a par."""
    if level.cells > PAR_CELLS:
        raise ValueError(
            tr("par is worked out for boards of up to {most} cells", most=number(PAR_CELLS))
        )


def shortest_way(board: Board, start: Cell | None = None) -> list[Click]:
    """The clicks of par, in an order that is easy to follow. They are never more than ZiNi.

    If `start` is a zero, it is the first click. That costs nothing, since its opening either takes
    a click of its own or can start its group of chords.
    """
    check_par(board.level)
    game, clicks = Game.on(board), list[Click]()
    here = start or (0, 0)

    def play(action: Action, cell: Cell) -> None:
        nonlocal here
        game.act(action, here := cell)
        clicks.append(Click(action, cell))

    if start and board.zeros[start]:
        play(Action.OPEN, start)
    chords = set(_best_chords(board))
    singles = _unopened_by(board, chords)
    while game.live:
        covered = set(cells_in(game.field.tiles == Tile.COVERED.value))
        singles &= covered
        # While any chord is ready no new group is begun, or one group might be begun twice.
        cell = _nearest((chords - covered or chords) | singles, here)
        if cell in covered:
            play(Action.OPEN, _starter(board, cell) if cell in chords else cell)
            continue
        chords.remove(cell)
        around = [near for near in board.level.around(cell) if game.field.tile(near) in OPENABLE]
        if not all(board.mines[near] for near in around):
            for mine in (near for near in around if board.mines[near]):
                play(Action.FLAG, mine)
            play(Action.CHORD, cell)
    return clicks


@lru_cache(4)
def _best_chords(board: Board) -> list[Cell]:
    """The numbers that par chords."""
    return ChordSearch(board).best(to_beat=zini_chords(board.mines, board.counts))


def _unopened_by(board: Board, chords: set[Cell]) -> set[Cell]:
    """A cell to click for each unit of the 3BV that none of these chords opens."""
    reached = {near for cell in chords for near in board.level.around(cell)}
    lone = set(cells_in(~(board.mines | spread(board.zeros)))) - reached
    return lone | {min(zeros) for zeros in openings_of(board) if reached.isdisjoint(zeros)}


def _starter(board: Board, number: Cell) -> Cell:
    """The cell to open so that a covered number shows: a zero beside it, or else itself."""
    return next((near for near in board.level.around(number) if board.zeros[near]), number)


def _nearest(cells: set[Cell], to: Cell) -> Cell:
    """The cell that is nearest to another; of equals, the first in reading order."""
    return min(cells, key=lambda cell: ((cell[0] - to[0]) ** 2 + (cell[1] - to[1]) ** 2, cell))
