"""Games from files: putting them in, once each, and taking an import out again."""

import sqlite3
import struct
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, astuple
from hashlib import blake2b
from typing import NamedTuple

from ..engine import Kind, MouseEvent, Move
from ..model import Counts, GameRecord, local_time
from ..text import one_line
from .games import pack_board, pack_log, put_counts
from .sql import placeholders, statement
from .store import Store

_Layout = tuple[object, object, bytes]  # a board's rows, columns and mines

_OPEN = struct.Struct("<qHH")  # the time since the first open, and the cell
_TELLING_OPENS = 3  # with fewer, two players may open the same cells at the same times


class Outline(NamedTuple):
    """What tells a game from the others on its board, in any format and under any name."""

    key: str
    opens: bytes  # each as an `_OPEN`
    over: bool
    ms: int
    name: str
    date: int
    file: str  # empty if it was played here

    @classmethod
    def of(cls, record: GameRecord, key: str, file: str) -> "Outline":
        """The outline of a record, from its opens and their times since the first one."""
        opens: list[Move] = []
        for move in record.game.moves:
            if move.opens:
                opens.append(move)
            elif move.kind in (Kind.TAKE_BACK, Kind.FREEZE):  # an export leaves that hit out
                opens.pop()
        packed = b"".join(_OPEN.pack(move.at - opens[0].at, *move.cell) for move in opens)
        return cls(
            key,
            packed,
            over=not record.game.live,
            ms=record.ms,
            name=one_line(record.name).strip(),
            date=int(record.date.timestamp()),
            file=file,
        )

    def begins(self, other: "Outline") -> bool:
        """Whether this is the other game, or its beginning."""
        if not other.opens.startswith(self.opens):
            return False
        if len(self.opens) >= _TELLING_OPENS * _OPEN.size or self.name == other.name:
            return True
        # The name may have been changed here, or read from the same file in another code page.
        return self.date == other.date and len({self.file, other.file} - {""}) < 2

    def is_cut_from(self, other: "Outline") -> bool:
        """Whether this came from a file that stops before the other game does."""
        shorter = (len(self.opens), self.over, self.ms) < (len(other.opens), other.over, other.ms)
        return bool(self.file) and not self.over and shorter and self.begins(other)


class Packed(NamedTuple):
    """A game from a file, packed in a worker so that the store has only to put it in."""

    columns: dict[str, object]
    counts: Counts
    board: bytes
    log: tuple[bytes, bytes]
    outline: Outline

    @classmethod
    def of(cls, record: GameRecord, file: str) -> "Packed":
        """Pack a game that was read from the file with this name."""
        game, counts, key = record.game, record.counts(), fingerprint(record)
        columns = {
            **{"key": key, **asdict(game.level), "mode": record.mode.key},
            **{"bbbv": counts.bbbv, "origin": record.origin.key, "date": record.date.isoformat()},
            **{"name": record.name, "result": record.result, "ms": record.ms, "at": record.at},
            **dict(zip(("lefts", "rights", "chords"), astuple(record.clicks), strict=True)),
            **{"moves_saved": len(game.moves), "trace_saved": len(record.trace), "file": file},
            **{"exposed": record.exposed, "fair": not record.exposed},
        }
        return cls(
            columns,
            counts,
            pack_board(game),
            (pack_log(game.moves), _pack_trace(record.trace)),
            Outline.of(record, key, file),
        )

    @property
    def layout(self) -> _Layout:
        """The board's size and mines, as a value that is equal for equal boards."""
        return self.columns["rows"], self.columns["cols"], zlib.decompress(self.board)

    def write(self, batch_id: int, db: sqlite3.Connection) -> bool:
        """Insert the game as part of an import. Return False if the store has it already."""
        columns = self.columns | {"import": batch_id}
        added = db.execute(
            f"INSERT OR IGNORE INTO games ({', '.join(columns)}) VALUES ({placeholders(columns)})",
            tuple(columns.values()),
        )
        if not (added.rowcount and (game_id := added.lastrowid)):
            return False
        put_counts(game_id, self.counts, db)
        db.execute("INSERT INTO boards VALUES (?, ?)", (game_id, self.board))
        db.execute("INSERT INTO logs VALUES (?, ?, ?)", (game_id, *self.log))
        return True


def fingerprint(record: GameRecord) -> str:
    """An imported game's key, from its player, its board, and what was opened when."""
    game = record.game
    assert game.board and game.first_open
    opens = [(move.at - game.first_open.at, *move.cell) for move in game.moves if move.opens]
    facts = f"{record.name.strip()!a} {game.level.shape} {opens}".encode()
    return blake2b(facts + game.board.mines.tobytes(), digest_size=16).hexdigest()


def _pack_trace(trace: list[MouseEvent]) -> bytes:
    """Pack a file's mouse events. A place too far off the board to fit becomes (-1, -1)."""
    try:
        return pack_log(trace)
    except struct.error:
        return pack_log(
            each._replace(x=-1, y=-1) if max(abs(each.x), abs(each.y)) >= 2**15 else each
            for each in trace
        )


def import_id(db: sqlite3.Connection, key: str, title: str, date: str) -> int:
    """The id of the import with this key. It is added, with this title and date, if it is new."""
    db.execute(
        "INSERT OR IGNORE INTO imports (key, title, date) VALUES (?, ?, ?)", (key, title, date)
    )
    return int(db.execute("SELECT id FROM imports WHERE key = ?", (key,)).fetchone()[0])


class Batch(NamedTuple):
    """One import as it is listed: its title, its date and how many games it brought."""

    id: int
    title: str
    date: str
    games: int


class Imports:
    """Adds imported games to the store, lists the imports, and takes them out again."""

    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db
        self._unfinished: set[str] = set()  # the keys of those that this object has added

    def add(self, key: str, title: str, games: Sequence[Packed]) -> int:
        """Add games to the import of that key, in one transaction, and return how many were new.

        A game replaces any that came from a cut copy of its file.
        """
        fresh, cuts = self._new_games(games) if games else ([], [])

        def change(db: sqlite3.Connection) -> int:
            """Delete the cut games and insert the new ones. Return how many were inserted."""
            batch_id = import_id(db, key, title, local_time().isoformat())
            db.executemany("DELETE FROM games WHERE key = ? AND import NOT NULL", zip(cuts))
            return sum(each.write(batch_id, db) for each in fresh)

        added = self._db.write_now(change) if fresh else 0
        counted_before = len(self._unfinished.intersection(cuts))
        self._unfinished.update(each.outline.key for each in fresh if not each.outline.over)
        return added - counted_before

    def remove(self, batch: Batch) -> None:
        """Delete an import and all of its games. Raises `OSError`."""
        self._db.write_now(
            statement("DELETE FROM games WHERE import = ?", batch.id),
            statement("DELETE FROM imports WHERE id = ?", batch.id),
        )

    def batches(self) -> list[Batch]:
        """Every import that has games, newest first, even if damage took its title and date."""
        query = """SELECT import, printf('%s', title), printf('%s', date), games FROM (
                SELECT import, count(*) AS games FROM games WHERE import NOT NULL GROUP BY import
            ) LEFT JOIN imports ON id = import ORDER BY julianday(date) DESC, import DESC"""
        return [Batch(*row) for row in self._db.read(query)]

    def names(self) -> dict[str, int]:
        """The number of imported games under each player's name, the commonest name first."""
        return dict(
            self._db.read(
                "SELECT name, count(*) FROM games WHERE import NOT NULL AND typeof(name) = 'text'"
                " GROUP BY name ORDER BY 2 DESC, 1"
            )
        )

    def _new_games(self, games: Sequence[Packed]) -> tuple[list[Packed], list[str]]:
        """The games that the store lacks, and the keys of the cut ones that they replace."""
        keys = [each.outline.key for each in games]
        query = f"""SELECT key FROM games
            WHERE result != 'unfinished' AND key IN ({placeholders(keys)})"""
        known = {key for (key,) in self._db.read(query, *keys)}
        games = [each for each in games if each.outline.key not in known]
        boards, fresh, cuts = self._outlines_by_board(games), dict[str, Packed](), []
        for game in games:
            new, others = game.outline, boards[game.layout]
            if any(new.begins(each) and not each.is_cut_from(new) for each in others):
                continue
            for cut in [each for each in others if each.is_cut_from(new)]:
                others.remove(cut)
                if not fresh.pop(cut.key, None):
                    cuts.append(cut.key)
            others.append(new)
            fresh[new.key] = game
        return list(fresh.values()), cuts

    def _outlines_by_board(self, games: Sequence[Packed]) -> defaultdict[_Layout, list[Outline]]:
        """The outlines of the stored games that may overlap one of these, by their board.

        Two builds of zlib may pack a board differently, but both end it with the same checksum.
        """
        outlines = defaultdict[_Layout, list[Outline]](list)
        layouts, times = {each.layout for each in games}, [each.outline.ms for each in games]
        sums = [each.board[-4:] for each in games]
        of_cuts = [each.board[-4:] for each in games if not each.outline.over]
        query = f"""SELECT id, key, printf('%s', file), rows, cols, boards.mines
            FROM boards CROSS JOIN games ON id = game
            WHERE substr(boards.mines, -4) IN ({placeholders(sums)}) AND (
                import IS NULL OR result = 'unfinished' OR ms IN ({placeholders(times)})
                OR substr(boards.mines, -4) IN ({placeholders(of_cuts)})
            )"""
        for game_id, key, file, rows, cols, board in self._db.read(query, *sums, *times, *of_cuts):
            with suppress(ValueError, TypeError, zlib.error):  # it is damaged
                if (layout := (rows, cols, zlib.decompress(board))) in layouts:
                    outlines[layout].append(Outline.of(self._store.load(game_id), key, file))
        return outlines
