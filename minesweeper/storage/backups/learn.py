"""Merging progress in Learn: lessons, attempts, mistakes and the best Rush."""

import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ...model import INTERVALS, PUZZLE_CELLS, SKILLS
from ..progress import RECENT, Mistake, Studied, parse_mistake, write_mistake
from ..sql import T, insert_rows
from ..values import is_count
from .file import damaged

_MOST_ROWS = 20_000  # of a table; a player has a few hundred
_NAME = re.compile(r"[\w-]{1,99}")
_PICTURE = re.compile(rf"[0-8.*F!?\s]{{1,{2 * PUZZLE_CELLS}}}")
_NUMBERED = 2**24  # attempts with lower ids were only numbered, and have no time
_LAST_ID = 2**60  # in microseconds, long past the year 9999

_Attempt = tuple[int, str, int, int, int]  # its id, skill, rightness, milliseconds and rating


class Learnt(NamedTuple):
    """The rows of a store's progress in Learn that make sense."""

    lessons: dict[str, tuple[bool, int]]  # whether each is done, and the part to go on from
    attempts: set[_Attempt]
    mistakes: dict[str, Mistake]
    rush: int

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "Learnt":
        return cls(
            dict(_parsed(db, "lessons", _lesson)),
            set(_parsed(db, "attempts", _attempt)),
            {each.key: each for each in _parsed(db, "mistakes", _mistake)},
            max(_parsed(db, "rush", lambda best: best if is_count(best) else None), default=0),
        )

    @classmethod
    def of_backup(cls, backup: sqlite3.Connection) -> "Learnt":
        """A backup's progress. Raises `ValueError` if it is too much for one short transaction."""
        for table in cls._fields:
            if backup.execute(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {_MOST_ROWS}").fetchone():
                raise damaged()
        return cls.of(backup)

    def merge_into(self, db: sqlite3.Connection) -> bool:
        """Add this progress to a store's, and return whether that gained anything."""
        ours = Learnt.of(db)
        lessons = [
            (name, part, done)
            for name, (done, part) in self.lessons.items()
            if (done, part) > ours.lessons.get(name, (False, -1))
        ]
        db.executemany("REPLACE INTO lessons VALUES (?, ?, ?)", lessons)

        attempts = _latest(ours.attempts | self.attempts)
        if has_new_attempts := not ours.attempts.issuperset(attempts):
            db.execute("DELETE FROM attempts")
            insert_rows(db, "attempts", attempts)

        mistakes = [
            each
            for each in self.mistakes.values()
            if _is_news(each, ours.mistakes.get(each.key), db)
        ]
        for mistake in mistakes:
            write_mistake(mistake, db)
        if is_better := self.rush > ours.rush:
            db.execute("REPLACE INTO rush VALUES (?)", (self.rush,))
        return bool(lessons or has_new_attempts or mistakes or is_better)


def _parsed(db: sqlite3.Connection, table: str, parse: Callable[..., T | None]) -> Iterator[T]:
    """Yield `parse(*row)` for each row of a table that makes sense to it."""
    for row in db.execute(f"SELECT * FROM {table}"):
        with suppress(OverflowError, TypeError, ValueError):
            if parsed := parse(*row):
                yield parsed


def _lesson(name: str, part: int, done: int) -> tuple[str, tuple[bool, int]] | None:
    is_sound = _NAME.fullmatch(name) and is_count(part) and done in (0, 1)
    return (name, (bool(done), part)) if is_sound else None


def _attempt(its_id: int, skill: str, right: int, ms: int, rating: int) -> _Attempt | None:
    """An attempt, under an id that is the same in every store and that no other attempt has.

    One that was only numbered gets it from its number and its contents. It still comes in its
    turn, and before all that have a time.
    """
    if not (0 < its_id < _LAST_ID and skill in SKILLS and right in (0, 1)):
        return None
    if not (is_count(ms) and is_count(rating)):
        return None
    if its_id < _NUMBERED:
        its_id = its_id * _NUMBERED + zlib.crc32(f"{skill} {right} {ms}".encode()) % _NUMBERED
    return its_id, skill, right, ms, rating


def _mistake(*row: Any) -> Mistake | None:
    mistake = parse_mistake(*row)
    names = _NAME.fullmatch(mistake.key) and _NAME.fullmatch(mistake.kind)
    is_sound = names and mistake.skill in SKILLS and _PICTURE.fullmatch(mistake.picture)
    return mistake if is_sound and mistake.solved in range(len(INTERVALS) + 1) else None


def _latest(attempts: Iterable[_Attempt]) -> list[_Attempt]:
    """The latest attempts, as many as a store keeps."""
    return list({each[0]: each for each in sorted(attempts)}.values())[-RECENT:]


def _is_news(mistake: Mistake, ours: Mistake | None, db: sqlite3.Connection) -> bool:
    """Whether a backup's puzzle was tried later than its copy here, or has never been here.

    If its game has been looked through here and has no puzzle, that was learnt or dropped.
    """
    if ours:
        return _recency(mistake) > _recency(ours)
    studied = "SELECT 1 FROM games WHERE key = ? AND studied = ?"
    return not db.execute(studied, (mistake.key, Studied.YES)).fetchone()


def _recency(mistake: Mistake) -> tuple[bool, int, int, Mistake]:
    """A sort key for how lately a puzzle was tried. On one day, a miss can only follow a solve."""
    tried = mistake.due != mistake.found
    day = mistake.due.toordinal() - INTERVALS[max(mistake.solved - 1, 0)]
    return tried, day, -mistake.solved, mistake
