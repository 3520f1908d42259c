"""A game's rows in every table, as they go from one store to another."""

import sqlite3
from typing import Any, NamedTuple

from ..schema import PARTS_OF_GAME
from ..sql import insert_rows, placeholders

TURN_SECONDS = 0.02  # for which a transaction goes on, before the game gets its turn
_MOST_LOGS = 1_000_000  # a game in play adds two a second


class GameRows(NamedTuple):
    """All that a store holds of one game, unchecked."""

    game: dict[str, Any]  # by column, without its id
    boards: list[tuple[bytes]]  # one, unless damage took it
    logs: list[tuple[bytes, bytes]]  # of moves, and of the pointer
    habits: list[tuple[str]]  # one at most

    @classmethod
    def read(cls, db: sqlite3.Connection, game_id: int) -> "GameRows":
        """The rows of the game with this id. Raises `ValueError` if there is none."""
        found = db.execute("SELECT * FROM games WHERE id = ?", (game_id,))
        (row,) = found.fetchmany(1)
        game = {column[0]: value for column, value in zip(found.description, row, strict=True)}
        del game["id"]
        queries = (
            "SELECT mines FROM boards WHERE game = ?",
            f"SELECT moves, trace FROM logs WHERE game = ? ORDER BY rowid LIMIT {_MOST_LOGS}",
            "SELECT found FROM habits WHERE game = ?",
        )
        return cls(game, *(db.execute(query, (game_id,)).fetchall() for query in queries))

    def write(self, db: sqlite3.Connection, game_id: int) -> None:
        """Insert the rows under this id, in place of any game that has the same key."""
        db.execute("DELETE FROM games WHERE key = ?", (self.game["key"],))
        db.execute(
            f"INSERT INTO games (id, {', '.join(self.game)}) VALUES (?, {placeholders(self.game)})",
            (game_id, *self.game.values()),
        )
        for table, rows in (("boards", self.boards), ("logs", self.logs), ("habits", self.habits)):
            insert_rows(db, table, ((game_id, *row) for row in rows))


def renumber(db: sqlite3.Connection, old: int, new: int) -> None:
    """Give a game another id, in every table."""
    db.execute("PRAGMA defer_foreign_keys = ON")  # until this transaction ends
    db.execute("UPDATE games SET id = ? WHERE id = ?", (new, old))
    for table in PARTS_OF_GAME:
        db.execute(f"UPDATE {table} SET game = ? WHERE game = ?", (new, old))
