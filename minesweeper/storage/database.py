"""The SQLite file, and every way in which it can fail. No error stops the game."""

import shutil
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from enum import Enum, auto
from pathlib import Path
from threading import Lock, current_thread, main_thread
from typing import Any

from ..text import os_error_cause, tr, translatable
from .damage import (
    Repair,
    has_wrong_header,
    is_damage,
    is_damaged,
    passes_integrity_check,
    rebuild,
    sqlite_code,
)
from .locks import TakenError, is_locked, lock
from .schema import LATEST
from .sql import T, Work
from .upgrade import SIDE_FILES, NewerStoreError, UpgradedCopy, connect, create, format_of, upgrade

FILE_NAME = "minesweeper.sqlite3"
RETRY_SECONDS = 2
_FILE_ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError, NewerStoreError)
_CAUSES = {
    sqlite3.SQLITE_BUSY: translatable("another program is using the store"),
    sqlite3.SQLITE_FULL: translatable("the disk is full"),
    sqlite3.SQLITE_IOERR: translatable("the disk is full or failing"),
    sqlite3.SQLITE_READONLY: translatable("the store is read-only"),
    sqlite3.SQLITE_CANTOPEN: translatable("the data folder is read-only"),
}


class UnreadableError(ValueError):
    """The store cannot be read just now. The message tells the player why."""


class State(Enum):
    """What the readers have found the file to be. The next commit sees to it."""

    SOUND = auto()
    LOCKED = auto()  # by another program, so the screens must read again once it is free
    DAMAGED = auto()  # so it must be repaired


class Database:
    """Reads and writes the store's file, from any thread. The first commit creates it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.locks = self.path.with_name("locks")
        self.under_window = False  # so the main thread has frames to draw, and waits for nothing
        self.state = State.SOUND
        self.error: Exception | None = None  # why the last commit failed
        self.repaired: Repair | None = None  # until the player has been told
        self.commits = 0
        self._connection: sqlite3.Connection | None = None  # for writing
        self._inode = 0  # of the file that it is connected to
        self._writing, self._upgraded_copy = Lock(), UpgradedCopy(self.path)
        with suppress(OSError):
            if self.path.exists():
                self.commit([])

    # Reading

    def read(self, query: str, *values: object) -> list[Any]:
        """The rows of a query; none if there is no store. Raises `UnreadableError`."""
        return self.reading(lambda db: db.execute(query, values).fetchall()) or []

    def read_as(self, make: Callable[..., T], query: str) -> list[T]:
        """`make(*row)` for each row of a query. A row that makes no sense to it is passed over."""
        made = []
        for row in self.read(query):
            with suppress(TypeError, ValueError):
                made.append(make(*row))
        return made

    def reading(self, work: Work[T]) -> T | None:
        """Do `work` in one transaction; None if there is no store. Raises `UnreadableError`.

        A reader that meets damage repairs the store and reads again, unless it has frames to draw.
        """
        try:
            try:
                return self._read(work)
            except _FILE_ERRORS as error:
                if sqlite_code(error) == sqlite3.SQLITE_BUSY and self.state is State.SOUND:
                    self.state = State.LOCKED
                if not is_damage(error):
                    raise
                repair_has_failed = self.state is State.DAMAGED and self.error
                self.state = State.DAMAGED
                if not (self._on_window_thread or repair_has_failed):
                    self.commit([])
                return self._read(work)
        except _FILE_ERRORS as error:
            raise UnreadableError(error_text(error)) from error

    def check(self) -> None:
        """Look through the whole file for damage that raises no error, and repair any."""
        with suppress(UnreadableError):
            if self.reading(passes_integrity_check) is False:
                self.state = State.DAMAGED
                self.commit([])

    @property
    def _on_window_thread(self) -> bool:
        """Whether the caller is the thread that draws the window."""
        return self.under_window and current_thread() is main_thread()

    def _read(self, work: Work[T]) -> T | None:
        """Do `work` on a new connection, which no writer holds up and no moved file outdates."""

        def read_with(option: str) -> T | None:
            """Open the file with this option in its URI, and do the work in one transaction."""
            with closing(
                connect(self.path, option, 0.01 if self._on_window_thread else 0.25)
            ) as db:
                db.execute("BEGIN")  # so that no upgrade can come between the format and the work
                if (number := format_of(db)) == LATEST:
                    return work(db)
                return self._upgraded_copy.read(db, work) if number else None

        if not self.path.exists():
            if is_locked(self.locks / "store"):  # it is away for repair
                raise TakenError
            return None
        try:
            return read_with("mode=rw")
        except sqlite3.OperationalError as error:
            if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                raise
            return read_with("immutable=1")  # where SQLite cannot create its side files

    # Writing

    def commit(
        self, changes: Sequence[Work[T]], durable: bool = True, patience: int = 250
    ) -> list[T] | None:
        """Make all the changes and return their results, or make none and note why in `error`.

        Any commit survives a kill, and a durable one a power cut. Another copy's lock is waited
        out for `patience` milliseconds.
        """
        with self._writing:
            try:
                results = self._commit_or_repair(changes, durable, patience)
            except Exception as error:
                is_new_bug = not (self.error or isinstance(error, _FILE_ERRORS))
                self.error = error
                if sqlite_code(error) != sqlite3.SQLITE_BUSY:
                    self._disconnect()  # it may have been opened read-only
                if is_new_bug:
                    raise
                error.with_traceback(None)
                return None
            self.state = State.SOUND if self.state is State.LOCKED else self.state
            self.error, self.commits = None, self.commits + 1
            return results

    def write_now(self, *changes: Work[T]) -> T:
        """Commit changes for a job, and return the first one's result. Raises `OSError`."""
        if not (results := self.commit(changes, patience=5000)):
            raise cannot_save(self.error)
        return results[0]

    def let_go_for_repair(self) -> None:
        """Close the file if another copy is repairing it. Windows moves no file that is open."""
        if is_locked(self.locks / "store") and self._writing.acquire(blocking=False):
            self._disconnect()
            self._writing.release()

    def close(self) -> None:
        with self._writing:
            self._disconnect()
        self._upgraded_copy.close()

    def _commit_or_repair(
        self, changes: Sequence[Work[T]], durable: bool, patience: int
    ) -> list[T]:
        """Commit the changes, after repairing the store if it is or turns out to be damaged."""
        if self.state is not State.DAMAGED:
            try:
                self._wait_for_repair()  # which would not carry these over
                return self._commit(changes, durable, patience)
            except _FILE_ERRORS as error:
                if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                    raise
                self._disconnect()
                if not (is_damage(error) or has_wrong_header(self.path)):
                    raise
        self.state = State.DAMAGED
        self._disconnect()
        with closing(lock(self.locks / "store")):
            if is_damaged(self.path):
                # Another copy lets go at its next look. Whoever did not is not waited for again.
                self.repaired = rebuild(self.path, 0 if self.error else RETRY_SECONDS + 1)
        self.state = State.SOUND
        return self._commit(changes, durable, patience)

    def _wait_for_repair(self) -> None:
        """Wait for another copy's repair, if there is one. Raises `TakenError` if it goes on."""
        if is_locked(self.locks / "store"):
            lock(self.locks / "store").close()

    def _commit(self, changes: Sequence[Work[T]], durable: bool, patience: int) -> list[T]:
        """Make the changes in one transaction, and return their results."""
        db = self._connect()
        if not changes:
            return []
        db.execute(f"PRAGMA busy_timeout = {patience}")
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        with db:
            db.execute("BEGIN IMMEDIATE")
            return [change(db) for change in changes]

    def _connect(self) -> sqlite3.Connection:
        """The connection for writing. Opening it creates the store, or upgrades it."""
        there = self.path.exists()
        if self._connection and there and self.path.stat().st_ino == self._inode:
            return self._connection
        self._disconnect()
        if not there:
            self._wait_for_repair()
            with closing(lock(self.locks / "new")):
                if not self.path.exists():
                    create(self.path)
        for suffix in SIDE_FILES:  # reading a read-only store leaves read-only ones
            with suppress(OSError):
                shutil.copymode(self.path, self.path.with_name(FILE_NAME + suffix))
        with ExitStack() as on_error:
            db = on_error.enter_context(closing(connect(self.path, "mode=rw")))
            self._inode = self.path.stat().st_ino
            upgrade(db, self.path)
            # A WAL needs shared memory, which does not reach across a network.
            paths = self.path, self.path.resolve()  # a drive letter may stand for a share
            on_a_share = any(each.drive.startswith("\\\\") for each in paths)
            db.execute(f"PRAGMA journal_mode = {'DELETE' if on_a_share else 'WAL'}")
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA fullfsync = ON")  # or macOS leaves a commit in the disk's cache
            on_error.pop_all()
        self._connection = db
        self._upgraded_copy.close()
        return db

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def error_text(error: Exception | None) -> str:
    """What went wrong with the store, for the player; empty if nothing did."""
    if is_damage(error):
        return tr("the store is damaged")
    if known := _CAUSES.get(sqlite_code(error)):
        return tr(known)
    return os_error_cause(error) if isinstance(error, OSError) else str(error or "")


def cannot_save(error: Exception | None) -> OSError:
    """The error to raise when a job's changes could not be written, for this cause."""
    return OSError(tr("cannot save: {cause}", cause=error_text(error)))
