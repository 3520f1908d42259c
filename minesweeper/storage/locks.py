"""Locks between running copies of the game. The system frees them when a copy dies.

Each is an empty SQLite file in an exclusive transaction, which works wherever the store does.
The `filelock` library does not serve: it cannot ask whether a lock is held without taking it, and
two copies that asked at once would each see the other as its owner.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from .upgrade import uri_of


class TakenError(sqlite3.OperationalError):
    """Another running copy of the game holds the lock."""

    sqlite_errorcode = sqlite3.SQLITE_BUSY


def lock(path: Path) -> sqlite3.Connection:
    """Lock the file at `path` until the result is closed. Raises `TakenError` if it is held."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = sqlite3.connect(path, timeout=0.25, isolation_level=None, check_same_thread=False)
    try:
        file.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        file.close()
        raise (TakenError() if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else error) from None
    return file


def is_locked(path: Path) -> bool:
    """Whether anyone holds the lock at `path`. Asking does not take it."""
    try:
        with closing(sqlite3.connect(f"{uri_of(path)}?mode=ro", timeout=0, uri=True)) as file:
            file.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


class Claims:
    """The locks by which this copy of the program owns its unfinished games, by their keys."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, sqlite3.Connection] = {}

    def take(self, key: str) -> bool:
        """Lock a game for this copy. Raises `TakenError` if another copy has it.

        Return False where no lock can be made, as in a read-only folder.
        """
        try:
            self._held[key] = self._held.get(key) or lock(self._path(key))
        except TakenError:
            raise
        except (sqlite3.Error, OSError):
            return False
        return True

    def is_owned(self, key: str) -> bool:
        """Whether this or another running copy holds the lock of the game with this key."""
        return key in self._held or self.is_owned_elsewhere(key)

    def is_owned_elsewhere(self, key: str) -> bool:
        """Whether another running copy holds the lock of the game with this key."""
        return key not in self._held and is_locked(self._path(key))

    def end(self, key: str) -> None:
        """Release a game's lock and delete its file.

        Call it only once the store has the game's end, so that whoever locks it next finds it over.
        """
        if file := self._held.pop(key, None):
            file.close()
            with suppress(OSError):
                self._path(key).unlink()

    def close(self) -> None:
        """Release every lock that this copy holds."""
        while self._held:
            self._held.popitem()[1].close()

    def _path(self, key: str) -> Path:
        """The lock file of the game with this key."""
        return self._folder / "".join(filter(str.isalnum, key))  # a damaged key is no path
