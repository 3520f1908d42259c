"""Games from files: putting them in, once each, and taking an import out again."""

import sqlite3
import struct
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, astuple
from hashlib import blake2b
from typing import NamedTuple

from ..engine.mouse import MouseEvent
from ..model.figures import Counts
from ..model.record import Record, local_time, new_key
from .games import pack_board, pack_log, put_counts
from .store import Store


class Packed(NamedTuple):
    """A game from a file, packed in a worker so that the store has only to put it in."""

    columns: dict[str, object]
    counts: Counts
    board: bytes
    log: tuple[bytes, bytes]

    @classmethod
    def of(cls, record: Record, file: str) -> "Packed":
        game, counts = record.game, record.counts()
        columns = {
            **{"key": fingerprint(record), **asdict(game.level), "mode": record.mode.key},
            **{"bbbv": counts.bbbv, "origin": record.origin.key, "date": record.date.isoformat()},
            **{"name": record.name, "result": record.result, "ms": record.ms, "at": record.at},
            **dict(zip(("lefts", "rights", "chords"), astuple(record.clicks), strict=True)),
            **{"moves_saved": len(game.moves), "trace_saved": len(record.trace), "file": file},
            **{"exposed": record.exposed, "fair": not record.exposed},
        }
        log = pack_log(game.moves), _pack_trace(record.trace)
        return cls(columns, counts, pack_board(game), log)

    def write(self, import_id: int, db: sqlite3.Connection) -> bool:
        """False if the store has it already."""
        columns = self.columns | {"import": import_id}
        marks = ", ".join("?" * len(columns))
        added = db.execute(
            f"INSERT OR IGNORE INTO games ({', '.join(columns)}) VALUES ({marks})",
            tuple(columns.values()),
        )
        if not (added.rowcount and (game_id := added.lastrowid)):
            return False
        put_counts(game_id, self.counts, db)
        db.execute("INSERT INTO boards VALUES (?, ?)", (game_id, self.board))
        db.execute("INSERT INTO logs VALUES (?, ?, ?)", (game_id, *self.log))
        return True


def fingerprint(record: Record) -> str:
    """The same for a game in any format: its player, its board, and what was opened when."""
    game = record.game
    assert game.board and game.first_open
    opens = [(move.at - game.first_open.at, *move.cell) for move in game.moves if move.opens]
    facts = f"{record.name.strip()!a} {game.level.shape} {opens}".encode()
    return blake2b(facts + game.board.mines.tobytes(), digest_size=16).hexdigest()


def _pack_trace(trace: list[MouseEvent]) -> bytes:
    """A file's pointer may lie any way off the board."""
    try:
        return pack_log(trace)
    except struct.error:
        return pack_log(
            each._replace(x=-1, y=-1) if max(abs(each.x), abs(each.y)) >= 2**15 else each
            for each in trace
        )


class Batch(NamedTuple):
    """What one import brought."""

    id: int
    title: str
    date: str
    games: int


class Imports:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db
        self._own: dict[tuple[object, object], list[int]] | None = None  # by their time and 3BV

    def add(self, key: str, title: str, games: Sequence[Packed]) -> int:
        """To the import of that key, in one transaction. Return how many were new."""
        fresh, added = [each for each in games if not self._was_played_here(each)], 0

        def change(db: sqlite3.Connection) -> None:
            nonlocal added
            begin = "INSERT OR IGNORE INTO imports (key, title, date) VALUES (?, ?, ?)"
            db.execute(begin, (key, title, local_time().isoformat()))
            (import_id,) = db.execute("SELECT id FROM imports WHERE key = ?", (key,)).fetchone()
            added = sum(each.write(import_id, db) for each in fresh)

        if fresh:
            self._db.write_now(new_key(), change)
        return added

    def remove(self, batch: Batch) -> Batch:
        def change(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM games WHERE import = ?", (batch.id,))
            db.execute("DELETE FROM imports WHERE id = ?", (batch.id,))

        self._db.write_now(f"remove {batch.id}", change)
        return batch

    def batches(self) -> list[Batch]:
        """Newest first. One whose own line damage took is still listed."""
        counted = (
            "SELECT import, count(*) AS games FROM games WHERE import NOT NULL GROUP BY import"
        )
        query = f"""SELECT import, printf('%s', title), printf('%s', date), games
            FROM ({counted}) LEFT JOIN imports ON id = import ORDER BY import DESC"""
        return [Batch(*row) for row in self._db.read(query)]

    def names(self) -> dict[str, int]:
        """Of the imported games' players, each with its number of games; the commonest first."""
        query = """SELECT name, count(*) FROM games WHERE import NOT NULL AND typeof(name) = 'text'
            GROUP BY name ORDER BY 2 DESC, 1"""
        return dict(self._db.read(query))

    def _was_played_here(self, game: Packed) -> bool:
        """One that was given up is known by its moves, as its clock ran on after the last."""
        if self._own is None:
            self._own = defaultdict(list)
            mark = "CASE WHEN result IN ('won', 'lost') THEN ms ELSE moves_saved END"
            for game_id, *facts in self._db.read(
                f"SELECT id, {mark}, bbbv FROM games WHERE import IS NULL"
            ):
                self._own[facts[0], facts[1]].append(game_id)
        mark = "moves_saved" if game.columns["result"] == "unfinished" else "ms"
        for game_id in self._own.get((game.columns[mark], game.counts.bbbv), ()):
            with suppress(ValueError):
                if fingerprint(self._store.load(game_id)) == game.columns["key"]:
                    return True
        return False
