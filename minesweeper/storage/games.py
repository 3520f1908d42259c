"""One game, as rows: its figures, its board, and a log of its moves and pointer."""

import sqlite3
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple
from datetime import date, datetime
from itertools import starmap
from typing import cast

import numpy as np

from ..background import report_progress
from ..engine import Board, Clicks, Game, Input, Kind, MouseEvent, Move
from ..model import EVERY_MODE, ORIGINS, Counts, GameRecord, from_store, local_time
from ..text import tr
from .tallies import count_result, recount
from .values import CheckedRow

_Play = Callable[[Game, Move], None]

ENTRY = struct.Struct("<qBhh")  # a move or a mouse event
EXPOSE = "UPDATE games SET (exposed, ranked) = (1, 0) WHERE key = ?"
_LOADED = (
    *("key", "rows", "cols", "mode", "origin", "name", "date", "result", "at"),
    *("lefts", "rights", "chords", "moves_saved", "paused", "exposed", "day", "path", "began"),
)


class Save:
    """A snapshot of a game's record, which another thread can write while the game goes on."""

    def __init__(self, record: GameRecord) -> None:
        self.record, self.over = record, record.game.over
        self._lengths = len(record.game.moves), len(record.trace)  # both lists only grow
        self._values = (
            *(record.date.isoformat(), record.name, record.result, record.ranked, record.paused),
            record.fair,
            *(record.ms, record.at, *astuple(record.clicks), *self._lengths),
        )

    def write(self, db: sqlite3.Connection) -> bool:
        """Write the game's row and its new moves, and return whether the game is exposed."""
        record, (moves, trace) = self.record, self._lengths
        if self.over and not record.origin.listed:
            db.execute("DELETE FROM games WHERE key = ?", (record.key,))
            return False
        game_id, was, exposed, *saved = db.execute(
            "SELECT id, result, exposed, moves_saved, trace_saved FROM games WHERE key = ?",
            (record.key,),
        ).fetchone() or (self._insert(db), "unfinished", False, None, None)
        exposed = bool(exposed or record.exposed)
        if record.day and was == "unfinished":  # another copy may have ended a try meanwhile
            ended = """SELECT 1 FROM games
                WHERE day != '' AND (day, +rows) = (?, ?) AND result != 'unfinished'"""
            exposed |= bool(db.execute(ended, (str(record.day), record.game.level.rows)).fetchone())
        # At its end a game is written once more, whole: smaller, and free of any damage so far.
        # So it is if a backup has brought another end of it since.
        ends = self.over and (was == "unfinished" or saved != [moves, trace])
        if ends or not all(type(each) is int for each in saved):
            db.execute("REPLACE INTO boards VALUES (?, ?)", (game_id, pack_board(record.game)))
            db.execute("DELETE FROM logs WHERE game = ?", (game_id,))
            saved = [0, 0]
        made, traced = record.game.moves[saved[0] : moves], record.trace[saved[1] : trace]
        if made or traced:
            db.execute(
                "INSERT INTO logs VALUES (?, ?, ?)", (game_id, pack_log(made), pack_log(traced))
            )
        db.execute(
            "UPDATE games SET (date, name, result, ranked, paused, fair, ms, at, lefts, rights,"
            " chords, moves_saved, trace_saved)"
            " = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            (*self._values, game_id),
        )
        if self.over and was != record.result:
            put_counts(game_id, record.counts(), db)
        if exposed:
            db.execute(EXPOSE, (record.key,))
        count_result(db, record.key, was)
        return exposed

    def _insert(self, db: sqlite3.Connection) -> int:
        """Add the row of a game that is saved for the first time, and return its id."""
        record, board = self.record, self.record.game.board
        assert board, "only a started game is saved"
        added = db.execute(
            "INSERT INTO games (key, rows, cols, mines, mode, bbbv, origin, day, began,"
            " rival, rival_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(record.key, *astuple(board.level), record.mode.key, board.bbbv),
                *(record.origin.key, str(record.day or ""), str(record.began or "")),
                *record.rival,
            ),
        )
        return cast(int, added.lastrowid)


def put_counts(game_id: int, counts: Counts, db: sqlite3.Connection) -> None:
    """Write a game's counted figures into its row, and mark it as waiting to be judged."""
    db.execute(
        "UPDATE games SET (solved, effective, path, zini, no_flags, judged) = (?, ?, ?, ?, ?, 0)"
        " WHERE id = ?",
        (counts.solved, counts.effective, counts.path, counts.zini, counts.no_flags, game_id),
    )


def expose(key: str, db: sqlite3.Connection) -> None:
    """Mark a stored game as helped from outside its window, which costs it its rank."""
    db.execute(EXPOSE, (key,))
    if db.execute("SELECT 1 FROM games WHERE key = ? AND result = 'won'", (key,)).fetchone():
        recount(db, key)  # its own copy has won it meanwhile


class StoredGame:
    """One game's rows, as read from the store.

    Reading them is quick, so the store is soon let go. The slow part is left to `record`.
    """

    def __init__(self, game_id: int, db: sqlite3.Connection) -> None:
        self.id = game_id
        row = db.execute(
            f"SELECT {', '.join(_LOADED)} FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        if row is None:
            raise no_such_game(game_id)
        self.values = CheckedRow(_LOADED, row)
        self.stamp = row[_LOADED.index("moves_saved")], row[0]  # it changes if the game does
        self._boards = db.execute("SELECT mines FROM boards WHERE game = ?", (game_id,)).fetchall()
        self._logs = db.execute(
            "SELECT moves, trace FROM logs WHERE game = ? ORDER BY rowid", (game_id,)
        ).fetchall()

    def record(self, traced: bool = True, play: _Play = Game.play) -> GameRecord:
        """Replay the rows into a `GameRecord`. Raises `ValueError` if they are damaged.

        Unless it is `traced` it lacks the pointer's trace, which takes most of the time. `play`
        makes each move, and may refuse it with a `ValueError`.
        """
        try:
            return self._record(traced, play)
        except (zlib.error, struct.error, LookupError, TypeError, ValueError) as error:
            raise ValueError(tr("stored game {id} is damaged", id=self.id)) from error

    def _record(self, traced: bool, play: _Play) -> GameRecord:
        """Replay the stored moves on the stored board. Damage may raise many kinds of error."""
        values = self.values
        mode, shape = EVERY_MODE[values["mode"]], (values["rows"], values["cols"])
        bits = np.unpackbits(np.frombuffer(zlib.decompress(self._boards[0][0]), np.uint8))
        game = Game.on(Board(bits[: shape[0] * shape[1]].reshape(shape)), mode.rules)
        for number, (moves, _) in enumerate(self._logs):
            for count, (at, kind, row, col) in enumerate(_unpack_log(moves)):
                if count % 1024 == 0:
                    report_progress(number / len(self._logs) / 2)
                play(game, Move(at, Kind(kind), row, col))
        if not game.first_open or values["moves_saved"] not in (0, len(game.moves)):
            raise ValueError("part of the log is missing")
        clicks = Clicks(values["lefts"], values["rights"], values["chords"])
        return GameRecord(
            game,
            mode,
            ORIGINS[values["origin"]],
            name=values["name"],
            at=max(values["at"], game.last_at),
            trace=from_store(list(self._trace()), game, clicks) if traced else [],
            clicks=clicks,
            date=datetime.fromisoformat(values["date"]) if values["date"] else local_time(),
            day=date.fromisoformat(values["day"]) if values["day"] else None,
            began=date.fromisoformat(values["began"]) if values["began"] else None,
            key=values["key"],
            paused=bool(values["paused"]),
            exposed=bool(values["exposed"]),
            path=values["path"] if ORIGINS[values["origin"]].from_file else None,
        )

    def _trace(self) -> Iterator[MouseEvent]:
        """Yield the game's stored mouse events, in order."""
        for number, (_, trace) in enumerate(self._logs):
            for count, (at, code, x, y) in enumerate(_unpack_log(trace)):
                if count % 4096 == 0:
                    report_progress(0.5 + number / len(self._logs) / 2)
                yield MouseEvent(at, Input(code), x, y)


def no_such_game(game_id: int) -> ValueError:
    """The error to raise for an id that no stored game has."""
    return ValueError(tr("there is no stored game {id}", id=game_id))


def pack_log(entries: Iterable[Move] | Iterable[MouseEvent]) -> bytes:
    """Moves or mouse events as the compressed bytes that the store keeps."""
    return zlib.compress(b"".join(starmap(ENTRY.pack, entries)), 3)


def pack_board(game: Game) -> bytes:
    """A game's mines as the compressed bits that the store keeps."""
    assert game.board
    return zlib.compress(np.packbits(game.board.mines).tobytes(), 1)


def _unpack_log(blob: bytes) -> Iterator[tuple[int, int, int, int]]:
    """The four numbers of each move or mouse event that `pack_log` packed."""
    return ENTRY.iter_unpack(zlib.decompress(blob))
