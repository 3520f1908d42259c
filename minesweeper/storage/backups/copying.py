"""Copying a store that is in use, row by row, into a new one.

A copy of the file would need one long transaction, and would carry along unseen any damage and
whatever was deleted.
"""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from ...background import report_progress
from ..games import Save
from ..schema import LATEST, migrate
from ..sql import insert_rows
from ..store import Store
from ..tallies import MARK_STALE
from ..upgrade import connect
from .rows import TURN_SECONDS, GameRows

_SMALL_TABLES = ("settings", "imports", "lessons", "attempts", "mistakes", "rush")


def copy_store(store: Store, path: Path) -> None:
    """Make a store at `path` with all that this one holds or has yet to save, each game whole.

    It reports progress up to a half, as packing the copy is the rest.
    """
    unsaved = store.unsaved  # now, as one may be saved just after its old rows have been copied
    with closing(connect(path)) as copy:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        migrate(copy, 0)
        copy.executescript(f"PRAGMA user_version = {LATEST}; PRAGMA foreign_keys = ON; BEGIN")
        copy.execute(MARK_STALE)  # totals are counted where the games arrive
        last = 0
        while games := store.db.reading(partial(_games_after, last)):
            for game_id, rows in games.items():
                rows.write(copy, game_id)
            last = max(games)
            ((newest,),) = store.db.read("SELECT ifnull(max(id), 0) FROM games") or [(0,)]
            report_progress(last / max(last, newest) / 2)
        for table, small in (store.db.reading(_small_tables) or {}).items():
            insert_rows(copy, table, small)
        for record in unsaved:
            report_progress(0.5)
            Save(record).write(copy)
        copy.execute("COMMIT")


def _games_after(last: int, db: sqlite3.Connection) -> dict[int, GameRows]:
    """The games that follow this id, by their ids: as many as can be read in half a turn."""
    games, deadline = {}, monotonic() + TURN_SECONDS / 2
    with closing(db.execute("SELECT id FROM games WHERE id > ? ORDER BY id", (last,))) as ids:
        for (game_id,) in ids:
            games[game_id] = GameRows.read(db, game_id)
            if monotonic() > deadline:
                break
    return games


def _small_tables(db: sqlite3.Connection) -> dict[str, list[Any]]:
    """Every row of each table that does not belong to a game."""
    return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in _SMALL_TABLES}
