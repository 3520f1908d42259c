"""Board text and position text, as people and other programs write them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..engine import UNKNOWN, Board, Position, Tiles, cells_in
from ..text import tr
from .captions import implied_total, stated_total
from .content import BoardFile, Content, FormatError, PositionFile, board_of, check_layout
from .rows import COVERS, Sheet, sheet_of

Characters = NDArray[np.uint8]  # one in ASCII for each cell


def parse_text(text: str, mines: int | None = None) -> BoardFile | PositionFile:
    """The board or position in a text, with `mines` as its total if it states none.

    Raises `ValueError`, also for a position that no layout fits.
    """
    sheet = sheet_of(text)
    characters = characters_of([row.text for row in sheet.rows])
    if sheet.is_board:
        return _parse_board(characters, sheet)
    return check_layout(_parse_position(characters, sheet, mines))


def to_text(content: Content) -> str:
    """A position as position text, or the layout of a board or replay as board text."""
    if isinstance(content, PositionFile):
        return f"mines: {content.position.mines}\n{tiles_text(content.tiles())}"
    layout = board_of(content)
    characters = np.where(layout.board.mines, ord("*"), ord(".")).astype(np.uint8)
    if layout.start and not layout.board.mines[layout.start]:  # a replay can start on a mine
        characters[layout.start] = ord("S")
    return characters_text(characters)


def tiles_text(tiles: Tiles) -> str:
    """Numbers, covered cells and flags as the rows of position text."""
    return characters_text(np.frombuffer(b"012345678..F", np.uint8)[tiles])


def characters_text(characters: Characters) -> str:
    """A grid of ASCII codes as text, with a line for each row."""
    return "".join(row.tobytes().decode() + "\n" for row in characters)


def characters_of(rows: list[str]) -> Characters:
    """Rows of text of one length, as a grid of ASCII codes."""
    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)


def _parse_board(characters: Characters, sheet: Sheet) -> BoardFile:
    """The board in rows of `*`, `.` and `S`. It must have the mines that a caption states."""
    board, starts = Board(characters == ord("*")), cells_in(characters == ord("S"))
    if len(starts) > 1:
        raise FormatError(
            tr(
                "line {line}: a second S; a board has one start",
                line=sheet.rows[starts[1][0]].number,
            )
        )
    total = stated_total(sheet.captions)
    if total not in (None, board.level.mines):
        raise FormatError(
            tr(
                "the mine count is {said}, but the rows hold {found}",
                said=total,
                found=board.level.mines,
            )
        )
    return BoardFile(board, starts[0] if starts else None)


def _parse_position(characters: Characters, sheet: Sheet, mines: int | None) -> PositionFile:
    """The position in rows of numbers, flags and covered cells, with its total of mines."""
    numbers = characters.astype(np.int8) - ord("0")
    cells = np.where((numbers >= 0) & (numbers <= 8), numbers, UNKNOWN)
    covers, dots = np.isin(characters, list(COVERS.encode())), characters == ord(".")
    if covers.any():
        # A dot is then an open zero. But a game leaves no zero beside a covered cell, so there
        # it is in doubt if zeros are also written as 0, or if the rows may be a layout of mines.
        beside = sliding_window_view(np.pad(covers, 1), (3, 3)).any(axis=(2, 3))
        unclear = np.flatnonzero((dots & beside).any(axis=1))
        if unclear.size and ((cells == 0).any() or (cells == UNKNOWN).all()):
            raise FormatError(
                tr(
                    "line {line}: a dot may be covered or open here; write all covered cells "
                    "as dots, and open zeros as 0",
                    line=sheet.rows[unclear[0]].number,
                )
            )
        cells[dots] = 0
    flags, total = frozenset(cells_in(characters == ord("F"))), stated_total(sheet.captions)
    if total is None:
        total = mines
    if total is None:
        total = implied_total(sheet.captions, sheet.titles, characters.shape, len(flags))
    return PositionFile(Position(cells, total), flags)
