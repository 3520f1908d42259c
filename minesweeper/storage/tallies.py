"""Running totals for each level and mode, kept up at a cost that does not grow with the history."""

import sqlite3

from ..model import Tally
from .schema import origin_where
from .values import CheckedRow

_TABLE = "rows, cols, mines, mode"
_ITS_TABLE = f"({_TABLE}) = (SELECT {_TABLE} FROM games WHERE key = :key)"
_ENDED = f"{origin_where(lambda origin: origin.ranks)} AND result IN ('won', 'lost', 'abandoned')"
_EARNED = "(result = 'won' AND fair IS 1 AND exposed IS 0)"
_HELPED = f"(result = 'won' AND NOT {_EARNED})"

# A row for a level that cannot be. It stands for "out of date", until all totals are rebuilt.
MARK_STALE = f"INSERT OR IGNORE INTO tallies ({_TABLE}) VALUES (0, 0, 0, '')"
IS_STALE = f"SELECT 1 FROM tallies WHERE ({_TABLE}) = (0, 0, 0, '')"


def recount(db: sqlite3.Connection, key: str | None = None) -> None:
    """Rebuild the totals for the level and mode of the game with this key, or else for all.

    The wins of one streak have the same number of breaks behind them: won, won, lost, won have
    0, 0, 1, 1. A win with help neither lengthens a streak nor breaks it.
    """
    where = _ITS_TABLE if key else "1"
    db.execute(f"DELETE FROM tallies WHERE {where}", {"key": key})
    db.execute(
        f"""WITH ended AS (
            SELECT {_TABLE}, {_EARNED} AS won, {_HELPED} AS helped,
                sum(result != 'won') OVER (PARTITION BY {_TABLE} ORDER BY id) AS run
            FROM games WHERE {_ENDED} AND {where}
        ), runs AS (
            SELECT {_TABLE}, count(*) AS played, sum(won) AS won, sum(helped) AS helped,
                run = max(run) OVER (PARTITION BY {_TABLE}) AS latest
            FROM ended GROUP BY {_TABLE}, run
        )
        INSERT INTO tallies ({_TABLE}, played, won, streak, best_streak, helped)
        SELECT {_TABLE}, sum(played), sum(won), sum(won * latest), max(won), sum(helped)
        FROM runs GROUP BY {_TABLE}""",
        {"key": key},
    )


def recount_if_damaged(db: sqlite3.Connection) -> bool:
    """Rebuild all totals if any of them makes no sense, and return whether that was needed."""
    rows = db.execute(f"SELECT {', '.join(Tally._fields)} FROM tallies").fetchall()
    if has_damaged_values := any(CheckedRow(Tally._fields, row).lost for row in rows):
        recount(db)
    return has_damaged_values


def count_result(db: sqlite3.Connection, key: str, was: str) -> None:
    """Add a game's newly written result to the totals, unless it is still what it `was`."""
    query = f"""SELECT id, {_EARNED}, {_HELPED} FROM games
        WHERE key = ? AND result != ? AND {_ENDED}"""
    if not (row := db.execute(query, (key, was)).fetchone()) or recount_if_damaged(db):
        return
    game = dict(zip(("id", "won", "helped"), row, strict=True), key=key)
    later = f"SELECT 1 FROM games NOT INDEXED WHERE id > :id AND {_ITS_TABLE} AND {_ENDED}"
    if was != "unfinished" or db.execute(later, game).fetchone():  # it ends out of turn
        recount(db, key)
        return
    db.execute(
        f"INSERT OR IGNORE INTO tallies ({_TABLE}) SELECT {_TABLE} FROM games WHERE key = :key",
        game,
    )
    streak = "(streak + :won) * (:won OR :helped)"
    db.execute(
        f"""UPDATE tallies SET played = played + 1, won = won + :won, helped = helped + :helped,
            streak = {streak}, best_streak = max(best_streak, {streak}) WHERE {_ITS_TABLE}""",
        game,
    )
