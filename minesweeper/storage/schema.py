"""The store's tables. `PRAGMA user_version` counts the migrations that a file has had.

A released migration never changes: add another, and a fixture in tests/storage/.
"""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from itertools import chain

from ..engine import Kind
from ..model import Origin
from .values import MOST_MOVES, inflated

_SAME_TABLE = "(rows, cols, mines, mode) = (new.rows, new.cols, new.mines, new.mode)"
_ORIGIN_IN_FORMAT_1 = "CASE WHEN practice THEN 'practice' WHEN fresh THEN 'dealt' ELSE 'known' END"


def counted_afresh(tallied: str) -> list[str]:
    """The statements that rebuild the tallies from the games that meet a condition.

    The wins of one run have the same number of breaks behind them: won, won, lost, won have
    0, 0, 1, 1.
    """
    return [
        "DELETE FROM tallies",
        f"""WITH ended AS (
            SELECT rows, cols, mines, mode, result = 'won' AS won,
                sum(result != 'won') OVER (PARTITION BY rows, cols, mines, mode ORDER BY id) AS run
            FROM games WHERE {tallied} AND result IN ('won', 'lost', 'abandoned')
        ), runs AS (
            SELECT rows, cols, mines, mode, count(*) AS played, sum(won) AS won,
                run = max(run) OVER (PARTITION BY rows, cols, mines, mode) AS latest
            FROM ended GROUP BY rows, cols, mines, mode, run
        )
        INSERT INTO tallies
        SELECT rows, cols, mines, mode, sum(played), sum(won), sum(won * latest), max(won)
        FROM runs GROUP BY rows, cols, mines, mode""",
    ]


MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            rows INTEGER NOT NULL, cols INTEGER NOT NULL, mines INTEGER NOT NULL,
            mode TEXT NOT NULL,
            bbbv INTEGER NOT NULL,
            fresh INTEGER NOT NULL,
            practice INTEGER NOT NULL,
            date TEXT NOT NULL DEFAULT '',
            name TEXT NOT NULL DEFAULT '',
            result TEXT NOT NULL DEFAULT 'unfinished',
            ranked INTEGER NOT NULL DEFAULT 0,
            ms INTEGER NOT NULL DEFAULT 0,
            at INTEGER NOT NULL DEFAULT 0,
            lefts INTEGER NOT NULL DEFAULT 0,
            rights INTEGER NOT NULL DEFAULT 0,
            chords INTEGER NOT NULL DEFAULT 0,
            moves_saved INTEGER NOT NULL DEFAULT 0,
            trace_saved INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX fastest ON games (rows, cols, mines, mode, ms) WHERE ranked",
        "CREATE INDEX latest ON games (rows, cols, mines, mode) WHERE ranked",
        "CREATE INDEX by_result ON games (rows, cols, mines, mode, result)",
        "CREATE INDEX running ON games (date) WHERE result = 'unfinished'",
        # Boards and logs stand apart, so that a save costs the same at any size of game.
        """CREATE TABLE boards (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            mines BLOB NOT NULL
        )""",
        """CREATE TABLE logs (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            moves BLOB NOT NULL,
            trace BLOB NOT NULL
        )""",
        "CREATE INDEX log_of_game ON logs (game)",
        # Running totals, so that the statistics cost the same after any number of games.
        """CREATE TABLE tallies (
            rows INTEGER, cols INTEGER, mines INTEGER, mode TEXT,
            played INTEGER NOT NULL DEFAULT 0,
            won INTEGER NOT NULL DEFAULT 0,
            streak INTEGER NOT NULL DEFAULT 0,
            best_streak INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (rows, cols, mines, mode)
        )""",
        # The streak is counted afresh, as one copy can win a game that another has given up.
        f"""CREATE TRIGGER tally AFTER UPDATE OF result ON games WHEN old.result != new.result
        BEGIN
            INSERT OR IGNORE INTO tallies (rows, cols, mines, mode)
                VALUES (new.rows, new.cols, new.mines, new.mode);
            UPDATE tallies SET
                played = played + (new.result != 'unfinished') - (old.result != 'unfinished'),
                won = won + (new.result = 'won'),
                streak = (
                    SELECT count(*) FROM games WHERE {_SAME_TABLE} AND result = 'won' AND id > (
                        SELECT coalesce(max(id), 0) FROM games
                        WHERE {_SAME_TABLE} AND result IN ('lost', 'abandoned')
                    )
                )
            WHERE {_SAME_TABLE};
            UPDATE tallies SET best_streak = max(best_streak, streak) WHERE {_SAME_TABLE};
        END""",
    ],
    [
        # Rebuilt, as SQLite before 3.35 cannot drop a column. The trigger goes with the old table,
        # and tallies.py takes over. No NOT NULL, so that a damaged row comes across as it is.
        """CREATE TABLE rebuilt (
            id INTEGER PRIMARY KEY,
            key TEXT UNIQUE,
            rows INTEGER, cols INTEGER, mines INTEGER,
            mode TEXT,
            bbbv INTEGER,
            origin TEXT,
            date TEXT DEFAULT '',
            name TEXT DEFAULT '',
            result TEXT DEFAULT 'unfinished',
            ranked INTEGER DEFAULT 0,
            ms INTEGER DEFAULT 0,
            at INTEGER DEFAULT 0,
            lefts INTEGER DEFAULT 0,
            rights INTEGER DEFAULT 0,
            chords INTEGER DEFAULT 0,
            moves_saved INTEGER DEFAULT 0,
            trace_saved INTEGER DEFAULT 0,
            paused INTEGER DEFAULT 0,
            exposed INTEGER DEFAULT 0,
            day TEXT DEFAULT '',
            fair INTEGER DEFAULT 0,
            studied INTEGER DEFAULT 0
        )""",
        f"""INSERT INTO rebuilt SELECT
            id, key, rows, cols, mines, mode, bbbv, {_ORIGIN_IN_FORMAT_1}, date, name, result,
            ranked, ms, at, lefts, rights, chords, moves_saved, trace_saved, 0, 0, '', ranked, 0
        FROM games""",
        "DROP TABLE games",
        "ALTER TABLE rebuilt RENAME TO games",
        "CREATE INDEX fastest ON games (rows, cols, mines, mode, ms) WHERE ranked",
        "CREATE INDEX latest ON games (rows, cols, mines, mode) WHERE ranked",
        "CREATE INDEX by_result ON games (rows, cols, mines, mode, origin, result)",
        "CREATE INDEX running ON games (date) WHERE result = 'unfinished'",
        "CREATE INDEX by_day ON games (day) WHERE day != ''",
        "CREATE TABLE lessons (name TEXT PRIMARY KEY, part INTEGER, done INTEGER)",
        "CREATE TABLE attempts (id INTEGER PRIMARY KEY, skill TEXT, solved INTEGER, ms INTEGER)",
        """CREATE TABLE mistakes (
            key TEXT PRIMARY KEY,
            skill TEXT, kind TEXT, picture TEXT,
            found TEXT, due TEXT, solved INTEGER
        )""",
        *counted_afresh("origin = 'dealt'"),  # known boards leave the tallies
    ],
    [
        # A figure is NULL until it has been worked out.
        "ALTER TABLE games ADD COLUMN solved INTEGER",
        "ALTER TABLE games ADD COLUMN effective INTEGER",
        "ALTER TABLE games ADD COLUMN path REAL",
        "ALTER TABLE games ADD COLUMN zini INTEGER",
        "ALTER TABLE games ADD COLUMN no_flags INTEGER",
        "ALTER TABLE games ADD COLUMN judged INTEGER DEFAULT 0",
        "ALTER TABLE games ADD COLUMN mistakes INTEGER",
        "ALTER TABLE games ADD COLUMN cause INTEGER",
        "ALTER TABLE games ADD COLUMN file TEXT DEFAULT ''",
        "ALTER TABLE games ADD COLUMN import INTEGER",
        "CREATE INDEX by_import ON games (import, name) WHERE import NOT NULL",
        "CREATE TABLE imports (id INTEGER PRIMARY KEY, key TEXT UNIQUE, title TEXT, date TEXT)",
        """CREATE TABLE habits (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            found TEXT
        )""",
    ],
    [
        # Format 1 kept whether a game had help only where it could rank. Its moves tell.
        """UPDATE games SET fair = 1 WHERE origin = 'dealt' AND fair = 0 AND exposed = 0
            AND NOT (SELECT max(has_help(moves)) FROM logs WHERE game = games.id)""",
        # Opening clicks and sealed guesses are mistakes no longer, so each game is judged again.
        "UPDATE games SET (judged, mistakes, cause) = (0, NULL, NULL) WHERE judged",
        "DELETE FROM habits",
        # The local date of a game's first open. The last save of a running game is no earlier.
        "ALTER TABLE games ADD COLUMN began TEXT DEFAULT ''",
        """UPDATE games SET began = substr(date, 1, 10)
            WHERE result = 'unfinished' AND date(date) NOT NULL""",
        "DROP INDEX fastest",
        "CREATE INDEX fastest ON games (rows, cols, mines, mode, paused, ms) WHERE ranked",
        """CREATE INDEX unranked_wins ON games (rows, cols, mines, mode, ms)
            WHERE result = 'won' AND fair AND NOT ranked""",
        # Wins with help leave `won` and the streaks. Every upgrade ends by counting them afresh.
        "ALTER TABLE tallies ADD COLUMN helped INTEGER NOT NULL DEFAULT 0",
    ],
    [
        # Habits hold the split of the clock, and false starts stand apart: judge each game again.
        "UPDATE games SET (judged, cause) = (0, NULL) WHERE judged",
        "DELETE FROM habits",
    ],
    [
        # Of a race against one rival: its pace, and its time. Games may now have the origin
        # `race`, and a freeze among their moves.
        "ALTER TABLE games ADD COLUMN rival INTEGER DEFAULT 0",
        "ALTER TABLE games ADD COLUMN rival_ms INTEGER DEFAULT 0",
        "CREATE INDEX by_rival ON games (rows, cols, mines) WHERE rival",
    ],
    [
        # The rating of the puzzle that an attempt was at; 0 from before puzzles had one.
        "ALTER TABLE attempts ADD COLUMN rating INTEGER DEFAULT 0",
        "CREATE TABLE rush (best INTEGER PRIMARY KEY)",
    ],
]
LATEST = len(MIGRATIONS)
PARTS_OF_GAME = "boards", "logs", "habits"  # the tables whose rows go by a game's id


def migrate(db: sqlite3.Connection, old: int, new: int = LATEST) -> None:
    """Change the tables of one format into those of a later one. Format 0 has no tables."""
    db.create_function("has_help", 1, _has_help)
    for statement in chain.from_iterable(MIGRATIONS[old:new]):
        db.execute(statement)


def _has_help(moves: bytes) -> bool:
    """Whether a packed log of moves has a hint or a take-back. A damaged log counts as one."""
    with suppress(zlib.error, TypeError):
        # A move is 13 bytes, and the ninth is its kind.
        kinds = inflated(moves, 13 * MOST_MOVES)[8::13]
        return Kind.HELP in kinds or Kind.TAKE_BACK in kinds
    return True


@cache
def definitions(number: int) -> dict[str, str]:
    """The definition of each table, index and trigger that a store of this format has."""
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db, 0, number)
        return dict(db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))


def origin_where(column: Callable[[Origin], bool]) -> str:
    """The SQL condition that a game's origin passes this test. An unknown origin passes none."""
    return f"origin IN ({', '.join(repr(origin.key) for origin in Origin if column(origin))})"
