"""What Learn keeps: lessons, attempts at rated puzzles, the best Rush, and mistakes.

A row that makes no sense is passed over, and costs no other.
"""

import sqlite3
from collections.abc import Sequence
from datetime import date
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from ..model import PUZZLE_CELLS, new_key
from .sql import statement
from .store import Store

RECENT = 2000  # attempts that are kept; older ones would hardly move the rating
_FRESH_GAMES = 40  # that are looked through for mistakes


class Studied(IntEnum):
    """How a game has been looked through for mistakes. The numbers are stored."""

    NOT_YET = 0
    BY_OLD_RULES = 1  # an opening guess was a mistake, and the game's steps counted as attempts
    YES = 2


class Attempt(NamedTuple):
    """The first answer to a puzzle."""

    skill: str
    right: bool
    ms: int
    rating: int = 0  # of the puzzle; 0 if it is from before puzzles had one
    at: int = 0  # in microseconds since 1970; in the oldest stores just a serial number


class Mistake(NamedTuple):
    """A mistake from one of the player's games, kept as a puzzle that comes back when it is due."""

    key: str  # of its game
    skill: str
    kind: str
    picture: str  # of the position, with its mines
    found: date
    due: date
    solved: int = 0  # times in a row


class ProgressStore:
    """Reads and writes the player's progress in Learn: lessons, attempts and mistakes."""

    def __init__(self, store: Store) -> None:
        self._db, self._writer = store.db, store.writer

    def lessons(self) -> dict[str, tuple[int, bool]]:
        """For each lesson that was begun: the part to go on from, and whether it was finished."""
        return dict(
            self._db.read_as(
                lambda name, part, done: (name, (int(part), bool(done))),
                "SELECT name, part, done FROM lessons",
            )
        )

    def save_lesson(self, name: str, part: int, done: bool) -> None:
        """Keep the part that a lesson has reached. A lesson that was once done stays done."""
        sql = """INSERT INTO lessons VALUES (?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET part = excluded.part, done = done OR excluded.done"""
        self._writer.write(f"lesson {name}", statement(sql, name, part, done))

    def attempts(self) -> list[Attempt]:
        """The recent attempts at puzzles, oldest first."""
        return self._db.read_as(
            lambda skill, right, *rest: Attempt(skill, bool(right), *map(int, rest)),
            "SELECT skill, solved, ms, rating, id FROM attempts ORDER BY id",
        )

    def add_attempt(self, attempt: Attempt) -> None:
        """Keep an attempt, and forget all but the latest `RECENT`.

        Its id is its time, which tells it from any other device's and gives it its place among
        them. If the clock is behind the last id, it goes a random step past that.
        """

        def change(db: sqlite3.Connection) -> None:
            db.execute(
                "INSERT INTO attempts SELECT CASE WHEN max(id) >= :at"
                " THEN max(id) + 1 + (random() & 65535) ELSE :at END, :skill, :right, :ms, :rating"
                " FROM attempts",
                attempt._asdict(),
            )
            last = "SELECT id FROM attempts ORDER BY id DESC LIMIT 1 OFFSET ?"
            db.execute(f"DELETE FROM attempts WHERE id <= ({last})", (RECENT,))

        self._writer.write(new_key(), change)

    def best_rush(self) -> int:
        """The most puzzles that have been solved in one Rush."""
        return max([0, *self._db.read_as(int, "SELECT max(best) FROM rush")])

    def save_rush(self, best: int) -> None:
        self._writer.write("rush", statement("INSERT OR IGNORE INTO rush VALUES (?)", best))

    def mistakes(self) -> list[Mistake]:
        """Every mistake that is kept as a puzzle."""
        return self._db.read_as(parse_mistake, f"SELECT {', '.join(Mistake._fields)} FROM mistakes")

    def save_mistake(self, mistake: Mistake) -> None:
        self._writer.write(f"mistake {mistake.key}", partial(write_mistake, mistake))

    def drop_mistake(self, key: str) -> None:
        """Delete the mistake of the game with this key."""
        self._writer.write(f"mistake {key}", statement("DELETE FROM mistakes WHERE key = ?", key))

    def unstudied(self) -> dict[int, Studied]:
        """The ids of the games to look through for mistakes, oldest first, and how far each was.

        They are the latest games, all that old rules studied, and any other that has a puzzle.
        """
        query = f"""SELECT id, studied FROM games WHERE (studied = {Studied.BY_OLD_RULES}
                OR studied = {Studied.NOT_YET} AND (key IN (SELECT key FROM mistakes) OR id IN (
                    SELECT id FROM games WHERE import IS NULL ORDER BY id DESC LIMIT {_FRESH_GAMES}
                )))
            AND result IN ('won', 'lost', 'abandoned') AND rows * cols <= {PUZZLE_CELLS}
            ORDER BY id"""
        return {game_id: Studied(studied) for game_id, studied in self._db.read(query)}

    def mark_studied(self, game_id: int, unearned: Sequence[Attempt]) -> None:
        """Note that a game has been looked through for mistakes.

        The first time, also delete the `unearned` attempts that old rules made of it.
        """

        def change(db: sqlite3.Connection) -> None:
            """Mark the game as studied and, unless it already was, delete those attempts."""
            mark = "UPDATE games SET studied = ?1 WHERE id = ?2 AND studied != ?1"
            if db.execute(mark, (Studied.YES, game_id)).rowcount:
                one = (
                    "SELECT min(id) FROM attempts WHERE (skill, solved, ms, rating) = (?, ?, ?, 0)"
                )
                db.executemany(
                    f"DELETE FROM attempts WHERE id = ({one})", (e[:3] for e in unearned)
                )

        self._writer.write(f"studied {game_id}", change)


def write_mistake(mistake: Mistake, db: sqlite3.Connection) -> None:
    """Write a mistake's row, in place of any other from the same game."""
    *texts, found, due, solved = mistake
    row = *texts, str(found), str(due), solved
    db.execute("REPLACE INTO mistakes VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def parse_mistake(
    key: str, skill: str, kind: str, picture: str, found: str, due: str, solved: int
) -> Mistake:
    """The mistake that a stored row describes."""
    return Mistake(
        key,
        skill,
        kind,
        str(picture),
        date.fromisoformat(found),
        date.fromisoformat(due),
        int(solved),
    )
