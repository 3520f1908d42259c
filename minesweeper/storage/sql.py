"""Small helpers for writing SQL, and for handing it to the `Database`."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]  # a read or a change, which is given a connection later


def statement(sql: str, *values: object) -> Work[sqlite3.Cursor]:
    """A change to the store that executes one SQL statement with these parameters."""
    return lambda db: db.execute(sql, values)


def placeholders(values: Sized) -> str:
    """One SQL parameter for each value, as in "?, ?, ?"."""
    return ", ".join("?" * len(values))


def insert_rows(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Insert whole rows. One that damage has left against the table's rules is passed over."""
    for row in rows:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({placeholders(row)})", row)
