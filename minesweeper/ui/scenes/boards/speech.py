"""A board in words, for a player who cannot see it.

Rows and columns are those on the screen, which differ on a turned board, and count from 1.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import starmap, zip_longest
from math import isnan

import numpy as np

from ....engine import Cell, Span, Tile, Tiles
from ....play.coach import Coach
from ....play.findings import Mark, Page
from ....solver.proof.legend import legend
from ....text import (
    as_sentence,
    current_language,
    listed,
    named,
    percent,
    sentences,
    tr,
    translatable,
    trn,
)
from ...board.camera import Camera
from ...board.view import BoardView, TileSource, tile_at
from ...platform import Node, NodeRole

_REACH = 15  # of the grid, in rows each way from the cursor; it has twice as many columns
_MOST_NAMED = 12  # cells in one sentence

_TILES: dict[int, str] = {
    0: translatable("blank"),
    Tile.COVERED: translatable("covered"),
    Tile.QUESTION: translatable("question mark"),
    Tile.FLAG: translatable("flag"),
    Tile.HIT: translatable("exploded mine"),
    Tile.MINE: translatable("mine"),
    Tile.WRONG_FLAG: translatable("wrong flag"),
}
_MARKS = {
    (True, False): translatable("Mines: {cells}"),
    (False, False): translatable("Safe (✓): {cells}"),
    (True, True): translatable("Would be mines: {cells}"),
    (False, True): translatable("Would be safe: {cells}"),
}
_AROUND = {
    (-1, -1): translatable("up left: {tile}"),
    (-1, 0): translatable("up: {tile}"),
    (-1, 1): translatable("up right: {tile}"),
    (0, -1): translatable("left: {tile}"),
    (0, 1): translatable("right: {tile}"),
    (1, -1): translatable("down left: {tile}"),
    (1, 0): translatable("down: {tile}"),
    (1, 1): translatable("down right: {tile}"),
}


def cell_name(cell: Cell) -> str:
    """A cell's place in words, such as "row 2 column 3"."""
    return tr("row {row} column {column}", row=cell[0] + 1, column=cell[1] + 1)


def cell_names(cells: Iterable[Cell], name: Callable[[Cell], str] = cell_name) -> str:
    """A list of cells in words. A long one ends in "and 7 more"."""
    every = list(cells)
    if (more := len(every) - _MOST_NAMED) < 2:
        return listed(map(name, every))
    rest = trn("and {count} more", "and {count} more", more)
    return listed([*map(name, every[:_MOST_NAMED]), rest])


def tile_name(tile: int) -> str:
    """What a cell shows, in words: its number, "flag", "covered" and so on."""
    return tr(_TILES[tile]) if tile in _TILES else str(tile)


def _cell_text(cell: Cell, tile: int) -> str:
    """A cell's place and what it shows, in words."""
    return named(cell_name(cell), tile_name(tile))


def _span_about(shape: tuple[int, int], centre: Cell) -> Span:
    """The part of a board that the reader gets: all of it, or the part around `centre`."""
    rows, cols = (
        slice(first := max(min(middle - reach, side - 2 * reach), 0), min(first + 2 * reach, side))
        for middle, side, reach in zip(centre, shape, (_REACH, 2 * _REACH), strict=True)
    )
    return rows, cols


def grid_of(
    view: BoardView, source: TileSource, start: Cell | None, coach: Coach
) -> tuple[Node, str]:
    """The board as a screen reader's grid, and the id of the node that has the focus."""
    camera, page, language = view.camera, view.page_as_seen(coach.picture), current_language()
    shape, cursor = camera.shape, view.cursor and camera.as_seen(view.cursor)
    start = start and camera.as_seen(start)
    rows, cols = span = _span_about(shape, cursor or (shape[0] // 2, shape[1] // 2))
    odds = page.odds if coach.odds.chances is None else camera.block_as_seen(coach.odds.chances)
    proved = defaultdict[int, list[tuple[int, bool]]](list)
    for (row, col), mark in page.marks.items():
        if not mark.supposed:
            proved[row].append((col, mark.mine))
    scale = *camera.board.topleft, camera.size

    def row_node(row: int, tiles: Tiles) -> Node:
        risks = b"" if odds is None else odds[row, cols].tobytes()
        facts = tiles.tobytes(), risks, tuple(proved[row]), start
        cells = _cells_in_row(language, row, cols.start, *facts)
        return Node(f"board {row}", NodeRole.ROW, "", children=cells, scale=scale)

    tiles = camera.block_as_seen(source(camera.as_seen(span)))
    lines = tuple(starmap(row_node, enumerate(tiles, rows.start)))
    name, bounds = board_name(shape), tuple(camera.visible)
    grid = Node("board", NodeRole.GRID, name, bounds, lines, acts=True, place=shape)
    return grid, _id(cursor) if cursor else grid.id


# Most rows and cells are as they were a frame ago, and the reader skips a node that it has had.
# The language is an argument only so that each has its own.


@lru_cache(4 * _REACH)
def _cells_in_row(
    language: str,
    row: int,
    first: int,
    tiles: bytes,
    risks: bytes,
    proved: tuple[tuple[int, bool], ...],
    start: Cell | None,
) -> tuple[Node, ...]:
    """The reader's nodes for one row's cells, from column `first` on."""
    mines = dict(proved)
    known = [None if isnan(each) else each for each in np.frombuffer(risks).tolist()]
    return tuple(
        _cell_node(language, (row, col), tile, risk, mines.get(col), (row, col) == start)
        for col, (tile, risk) in enumerate(zip_longest(tiles, known), first)
    )


@lru_cache(16 * _REACH**2)  # two grids
def _cell_node(
    language: str, cell: Cell, tile: int, risk: float | None, mine: bool | None, start: bool
) -> Node:
    """The reader's node for one cell, whose name has its place, its tile and any advice."""
    notes = [tr("start here")] * start
    if tile >= Tile.COVERED and mine is not None:
        notes.append(tr("proved a mine") if mine else tr("proved safe"))
    elif risk is not None:
        notes.append(tr("risk {risk}", risk=percent(risk)))
    name, bounds = listed([_cell_text(cell, tile), *notes]), (cell[1], cell[0], 1, 1)
    return Node(_id(cell), NodeRole.CELL, name, bounds, acts=True, place=cell)


def board_name(shape: tuple[int, int]) -> str:
    """What a screen reader calls the board, with its size."""
    return tr("Board. Rows: {rows}. Columns: {cols}.", rows=shape[0], cols=shape[1])


def _id(cell: Cell) -> str:
    """The id of a cell's node."""
    return f"cell {cell[0]} {cell[1]}"


def cell_of(name: str) -> Cell | None:
    """The cell that a node's id stands for; None if it is another kind of node."""
    kind, *place = name.split(" ")
    return (int(place[0]), int(place[1])) if kind == "cell" else None


def around_text(camera: Camera, source: TileSource, cell: Cell) -> str:
    """A cell of the board and its eight neighbours, in sentences."""
    block = {
        camera.as_seen((row - cell[0], col - cell[1])): tile_at(source, (row, col))
        for row, col in sorted(camera.level.around(cell), key=camera.as_seen)
    }
    own, tiles = block.pop((0, 0)), list(block.values())
    covered, flags = tiles.count(Tile.COVERED) + tiles.count(Tile.QUESTION), tiles.count(Tile.FLAG)
    return sentences(
        as_sentence(_cell_text(camera.as_seen(cell), own)),
        tr("Covered around it: {covered}. Flags: {flags}.", covered=covered, flags=flags),
        as_sentence(listed(tr(_AROUND[way], tile=tile_name(each)) for way, each in block.items())),
    )


def change_text(before: Tiles, after: Tiles, cursor: Cell | None) -> str:
    """What was opened, flagged or hit, in words. The mines shown at the end are left out."""
    changed = np.flatnonzero(before != after)
    tiles = after.take(changed)
    opened, told = tiles < Tile.COVERED.value, (tiles <= Tile.HIT.value) & (tiles > 0)
    if (count := int(opened.sum())) and (tiles == Tile.FLAG.value).any():
        told &= opened
    rows, cols = np.unravel_index(changed[told if count != 1 else told | opened], after.shape)
    row, col = cursor or (0, 0)
    nearest = np.argsort(np.hypot(rows - row, cols - col), kind="stable")
    cells = zip(rows[nearest].tolist(), cols[nearest].tolist(), strict=True)
    each = cell_names(cells, lambda cell: _cell_text(cell, after.item(cell)))
    many = trn("Opened {count} cell.", "Opened {count} cells.", count)
    return sentences(many * (count > 1), each and as_sentence(each))


def page_text(page: Page) -> str:
    """All that a page of the coach draws on the board, in sentences."""
    return sentences(*map(as_sentence, _drawn(page)))


def _drawn(page: Page) -> Iterator[str]:
    """Yield a phrase for each kind of thing that a page draws."""
    if page.beat:
        yield from legend(page.beat, cell_names)
        return
    if page.lit:
        yield tr("Boxed: {numbers}", numbers=cell_names(page.lit))
    if page.ring:
        yield tr("Ringed: {cell}", cell=cell_name(page.ring))
    for (mine, supposed), line in _MARKS.items():
        if cells := [c for c, mark in page.marks.items() if mark == Mark(mine, supposed)]:
            yield tr(line, cells=cell_names(cells))
