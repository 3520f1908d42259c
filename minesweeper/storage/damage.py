"""Recognising a damaged store, and moving it aside with all that still reads carried over."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from ..text import tr
from .schema import LATEST, PARTS_OF_GAME, definitions, migrate
from .sql import insert_rows
from .tallies import recount
from .upgrade import SIDE_FILES, connect, format_of

_SALVAGED = (
    *("settings", "games", "boards", "logs", "lessons", "attempts", "mistakes"),
    *("imports", "habits", "rush"),
)
_MOST_MISSES = 20_000  # unreadable rows in a row; a page holds a few hundred at most
_LAST_ID = 2**62
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
# What every store has in its header, by offset: SQLite's name, pages of 4096 bytes and a WAL;
# no stated length and no free pages; schema format 4; UTF-8.
_HEADER = {
    0: b"SQLite format 3\0\x10\0\2\2\0@  ",
    28: bytes(12),
    44: (4).to_bytes(4) + bytes(8) + (1).to_bytes(4) + bytes(8),
}


class Repair(NamedTuple):
    """What came of rebuilding a damaged store, for the player to be told."""

    folder: Path  # that keeps the damaged store, whole
    games: int  # that were carried over
    backup: Path | None  # the newest copy of a store that lies beside it


def sqlite_code(error: Exception | None) -> int:
    """SQLite's primary result code for an error; 0 if it is no error of SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception | None) -> bool:
    """Whether an error means that the store's file is damaged.

    A `UnicodeDecodeError` does: SQLite quotes a broken schema in its message, which may then not be
    UTF-8.
    """
    return isinstance(error, UnicodeDecodeError) or sqlite_code(error) in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
    )


def is_disk_failure(error: Exception) -> bool:
    """Whether SQLite has met a disk that is full or failing, which is no damage to the file."""
    return sqlite_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def has_wrong_header(path: Path) -> bool:
    """Whether the file's header has bytes that SQLite takes for a later kind of file.

    Reading the file ends this process's locks on it.
    """
    header = _first_bytes(path, 48)
    return len(header) == 48 and (header[18] > 2 or int.from_bytes(header[44:]) > 4)


def _first_bytes(path: Path, count: int) -> bytes:
    """Up to `count` bytes from the start of a file; none if it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(count)
    return b""


def passes_integrity_check(db: sqlite3.Connection) -> bool:
    """Whether SQLite finds the whole file sound. A bad index raises no error, but hides rows."""
    return db.execute("PRAGMA main.integrity_check(1)").fetchall() == [("ok",)]


def is_damaged(path: Path) -> bool:
    """Check the whole store afresh for damage, as another copy may have repaired it by now."""
    try:
        with closing(connect(path, "mode=ro")) as db:
            format_of(db)
            whole = passes_integrity_check(db)
    except _UNREADABLE as error:
        whole = not is_damage(error)
    return not whole or has_wrong_header(path)


def rebuild(path: Path, patience: float) -> Repair:
    """Replace a damaged store by a new one with all that still reads, and keep the old one.

    The store stays where it is until the new one is ready, so a rebuild that fails can be tried
    again. Whoever else has it open gets `patience` seconds to let go.
    """
    _move(path, path, patience)  # to learn that it can move, before the slow part
    shutil.rmtree(work := path.with_name(".salvage"), ignore_errors=True)  # left by a kill
    work.mkdir()
    try:
        for suffix in ("", *SIDE_FILES):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{suffix}", work / f"damaged{suffix}")
        games = _salvage(work / "damaged", work / "draft")
        folder = _move_aside(path, patience)
        (work / "draft").rename(path)
    finally:
        shutil.rmtree(work, ignore_errors=True)
    return Repair(folder, games, _backup_of(path))


def _backup_of(path: Path) -> Path | None:
    """The newest SQLite file beside the store that is named like it, if there is one.

    It may be the copy that an upgrade kept, or one that the player made.
    """
    named = (each for each in path.parent.glob(f"*{path.stem}*") if each.suffix != ".part")
    others = (each for each in named if each != path and _first_bytes(each, 16) == _HEADER[0][:16])
    return max(others, key=lambda each: each.stat().st_mtime, default=None)


def _move(path: Path, to: Path, patience: float) -> Path:
    """Rename a file, trying for `patience` seconds, as Windows moves no file that is open."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return path.rename(to)
        except OSError as error:
            if not isinstance(error, PermissionError) or time.monotonic() > deadline:
                raise OSError(tr("the store is damaged, and cannot be moved aside")) from None
            time.sleep(0.05)


def _move_aside(path: Path, patience: float) -> Path:
    """Move the store and its side files into a new "damaged-" folder, and return that folder."""
    folder = Path(mkdtemp(prefix=f"damaged-{datetime.now():%Y-%m-%d}-", dir=path.parent))
    try:
        _move(path, folder / path.name, patience)
    except OSError:
        folder.rmdir()
        raise
    for suffix in SIDE_FILES:
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(folder / (path.name + suffix))
    return folder


def _salvage(damaged: Path, draft: Path) -> int:
    """Copy every row that still reads into a new store at `draft`. Return its number of games."""
    if not (old := _repair_schema(damaged)):
        with damaged.open("r+b") as file:
            for offset, usual in _HEADER.items():
                file.seek(offset)
                file.write(usual)
        old = _repair_schema(damaged) or LATEST
    with closing(connect(damaged)) as source, closing(connect(draft)) as db:
        source.execute("PRAGMA writable_schema = ON")  # which also forgives a missing end
        db.execute("BEGIN")
        migrate(db, 0, old)
        for table in _tables_to_salvage(old):
            insert_rows(db, table, _readable_rows(source, table))
        migrate(db, old)
        for table in PARTS_OF_GAME:  # or a later game would inherit them with its id
            db.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
        recount(db)
        db.execute(f"PRAGMA user_version = {LATEST}")
        db.execute("COMMIT")
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def _repair_schema(damaged: Path) -> int | None:
    """Give a damaged store's tables their right definitions, and drop every other definition.

    Return the number of its format, or None if that cannot be told.
    """
    with _suppress_damage(), closing(connect(damaged)) as db:
        db.execute("PRAGMA writable_schema = ON")
        found = {sql for (sql,) in db.execute("SELECT CAST(sql AS TEXT) FROM sqlite_master")}
        # The number in the header may be the very byte that is wrong.
        old = max(range(1, LATEST + 1), key=lambda each: len(found & {*definitions(each).values()}))
        if found.isdisjoint(definitions(old).values()):
            return None
        for table in _tables_to_salvage(old):
            db.execute(
                "UPDATE sqlite_master"
                " SET (type, name, tbl_name, sql) = ('table', :name, :name, :sql)"
                " WHERE name = :name OR sql = :sql",
                {"name": table, "sql": definitions(old)[table]},
            )
        db.execute(f"DELETE FROM sqlite_master WHERE name NOT IN {_SALVAGED} AND sql NOT NULL")
        return old
    return None


def _tables_to_salvage(number: int) -> list[str]:
    """The tables whose rows a repair carries over, from a store of this format."""
    return [table for table in _SALVAGED if table in definitions(number)]


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """Yield every row of a table that still reads: before, between and after the bad pages."""
    query = f"SELECT rowid, * FROM {table} NOT INDEXED WHERE rowid >= ? ORDER BY rowid LIMIT ?"

    def read(start: int, limit: int = 1) -> list[Any] | None:
        """The next rows from this id on; None if they do not read."""
        with _suppress_damage():
            return db.execute(query, (start, limit)).fetchall()
        return None

    if read(1, 0) is None:  # the table's very definition is lost
        return
    start, misses, limit = 1, 0, 1
    while start < _LAST_ID:
        if misses >= _MOST_MISSES:  # the bad page may stand for a wide gap in the ids
            start, misses = _next_that(lambda each: read(each) is not None, start), 0
        elif (rows := read(start, limit)) is None:
            start, misses, limit = start + (limit == 1), misses + 1, 1
        elif rows:
            yield from (row[1:] for row in rows)
            start, misses, limit = max(start, rows[-1][0]) + 1, 0, min(2 * limit, 512)
        else:
            return


def _next_that(reads: Callable[[int], bool], bad: int) -> int:
    """The id at which a stretch of bad ids ends, found in leaps; `_LAST_ID` if it never does."""
    step = 1
    while not reads(bad + step):
        bad, step = bad + step, 2 * step
        if bad + step >= _LAST_ID:
            return _LAST_ID
    while step := step // 2:
        bad += 0 if reads(bad + step) else step
    return bad + 1


@contextmanager
def _suppress_damage() -> Iterator[None]:
    """Ignore the errors of damaged data. A full or failing disk still raises its error."""
    try:
        yield
    except _UNREADABLE as error:
        if is_disk_failure(error):
            raise
