"""A won game or a position as the bytes that a link holds. docs/files.md has the layouts.

Links are stored data: what these bytes mean never changes.
"""

import struct
from collections.abc import Iterator, Sequence
from datetime import date
from math import gcd

import numpy as np

from ..engine import MAX_SIDE, Board, Game, Kind, Level, Move, Tile
from ..model import EVERY_MODE, MAX_NAME, RACE_CELLS, GameRecord, Origin
from ..text import one_line
from .content import PositionFile, ReplayFile
from .recording import check_length

MAX_MOVES = 20_000
MAX_PACKED = MAX_SIDE**2 + 1000  # bytes: room for the largest position, and so for any game

_POSITION = struct.Struct(">HHI")  # rows, columns and mines
_TILES = np.array([*range(9), Tile.COVERED, Tile.FLAG], np.int8)  # by the byte that stands for each
# Rows, columns, whether it was helped and paused, the day, the unit of time, the number of moves.
_GAME = struct.Struct(">HH??IIH")
_MOVE = np.dtype([("kind", "u1"), ("step", ">u2"), ("gap", ">u4")])
_NEAR = 128  # added to each step, so that a near one has no high byte


def pack_position(file: PositionFile) -> bytes:
    """The size and the total, and then a byte for each cell."""
    level, cells = file.position.level, np.searchsorted(_TILES, file.tiles())
    return _POSITION.pack(*level.shape, level.mines) + cells.astype(np.uint8).tobytes()


def unpack_position(data: bytes) -> PositionFile:
    """The position that `pack_position` has written. Any other bytes raise an error."""
    rows, cols, mines = _POSITION.unpack_from(data)
    tiles = _TILES[np.frombuffer(data[_POSITION.size :], np.uint8)]
    return PositionFile.of(tiles.reshape(rows, cols), mines)


def pack_game(record: GameRecord, name: str) -> Iterator[bytes]:
    """Yield the header with the texts and the mines, and then each byte of all moves in turn."""
    game = record.game
    assert game.board
    zero = game.last_at - game.elapsed()
    gaps = np.diff([max(move.at - zero, 0) for move in game.moves], prepend=0).tolist()
    unit = gcd(*gaps) or 1
    steps = _steps(game.moves, game.level)
    moves = np.array(
        [(m.kind, s, g // unit) for m, s, g in zip(game.moves, steps, gaps, strict=True)], _MOVE
    )
    day = record.day.toordinal() if record.day else 0
    yield b"".join(
        [
            _GAME.pack(*game.level.shape, record.had_help, record.paused, day, unit, len(moves)),
            f"{record.mode.key}\0{one_line(name).strip()[:MAX_NAME]}\0".encode(),
            np.packbits(game.board.mines).tobytes(),
        ]
    )
    yield from (plane.tobytes() for plane in moves.view(np.uint8).reshape(len(moves), -1).T)


def _steps(moves: Sequence[Move], level: Level) -> Iterator[int]:
    """Yield how far each move's cell is from the last, in reading order; or else its `row`."""
    last = 0
    for move in moves:
        place = move.row * level.cols + move.col if move.has_cell else last
        yield (place - last + _NEAR) % level.cells if move.has_cell else move.row
        last = place


def unpack_game(data: bytes) -> ReplayFile:
    """Replay what `pack_game` has written. Anything but a win by legal moves raises an error."""
    rows, cols, helped, paused, day, unit, count = _GAME.unpack_from(data)
    key, name, rest = data[_GAME.size :].split(b"\0", 2)
    mode, cells = EVERY_MODE[key.decode()], rows * cols
    if cells > RACE_CELLS or count > MAX_MOVES:
        raise ValueError("too large")
    mines, planes = np.split(np.frombuffer(rest, np.uint8), [(cells + 7) // 8])
    game = Game.on(Board(np.unpackbits(mines)[:cells].reshape(rows, cols)), mode.rules)
    moves, place = planes.reshape(_MOVE.itemsize, count).T.tobytes(), 0
    for kind, step, gap in np.frombuffer(moves, _MOVE).tolist():
        move = Move(game.last_at + gap * unit, Kind(kind), step)
        if move.has_cell:
            place = (place + step - _NEAR) % cells
            move = Move(move.at, move.kind, *divmod(place, cols))
        if not game.allows(move) or move.row >= 2**15 or len(game.freezes) > cells:
            raise ValueError("no player could have made that move")
        game.play(move)
    check_length(game.last_at)
    record = GameRecord(
        game,
        mode,
        Origin.IMPORTED,
        name=one_line(name.decode()[:MAX_NAME]),
        at=game.last_at,
        day=date.fromordinal(day) if day else None,
        paused=paused,
        exposed=helped,
    )
    if record.result != "won":
        raise ValueError("not a win")
    return ReplayFile(record, challenge=True)
