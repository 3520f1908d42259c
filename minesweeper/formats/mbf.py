"""MBF and ABF: a board's size, then the place of each mine."""

import struct

import numpy as np

from ..engine import Board, Level
from ..text import tr, translatable
from .content import BoardFile, Content, FormatError, board_of, check_fits

_HEADER = struct.Struct(">BBH")


def parse_mbf(data: bytes) -> BoardFile:
    """The board in the bytes of an MBF file."""
    if len(data) < _HEADER.size:
        raise FormatError(tr("the file is cut short: it ends inside the MBF header"))
    cols, rows, count = _HEADER.unpack_from(data)
    size = _HEADER.size + 2 * count
    if len(data) != size:
        message = (
            translatable(
                "cut short or not MBF: a mine count of {mines} takes {size} bytes, not {found}"
            )
            if len(data) < size
            else translatable(
                "too long or not MBF: a mine count of {mines} takes {size} bytes, not {found}"
            )
        )
        raise FormatError(tr(message, mines=count, size=size, found=len(data)))
    level = Level(rows, cols, count)
    mines = np.zeros(level.shape, bool)
    for col, row in struct.iter_unpack("BB", data[_HEADER.size :]):
        if mines[level.check((row, col))]:
            raise FormatError(tr("the mine at ({row}, {col}) is listed twice", row=row, col=col))
        mines[row, col] = True
    return BoardFile(Board(mines))


def has_mbf_length(data: bytes) -> bool:
    """Whether there are as many bytes as an MBF file with this header has."""
    return len(data) == _HEADER.size + 2 * int.from_bytes(data[2:4])


def to_mbf(content: Content) -> bytes:
    """The layout of a board or a replay, as the bytes of an MBF file."""
    board = board_of(content).board
    level = board.level
    check_fits(level, "MBF", side=255, mines=65535)
    places = np.argwhere(board.mines)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(level.cols, level.rows, level.mines) + places.tobytes()
