"""The player's settings in the store. Only what changed is written, as copies share them."""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from ..model import Settings
from .database import FILE_NAME, Database, UnreadableError
from .upgrade import connect
from .writer import Writer

_QUERY = "SELECT name, CAST(value AS BLOB) FROM settings"


class StoredSettings(Settings):
    """Settings that save themselves: assigning a new value to one writes it to the store."""

    def __init__(self, db: Database, writer: Writer) -> None:
        defaults = asdict(Settings())
        self._db: Database
        self._writer: Writer
        self._unread: set[str]  # the names of those that are neither read nor chosen yet
        vars(self).update(defaults, _db=db, _writer=writer, _unread=set(defaults))
        self.read()

    def __setattr__(self, name: str, value: object) -> None:
        """Change a setting, and write it to the store if its value is new."""
        if getattr(self, name) != value:
            vars(self)[name] = value
            self._unread.discard(name)
            self._writer.write(f"set {name}", partial(write_setting, name, value))

    def read(self) -> None:
        """Read the stored values, if the store has not answered before."""
        with suppress(UnreadableError):
            if self._unread:
                stored = Settings.parse(self._db.read(_QUERY))
                vars(self).update({name: getattr(stored, name) for name in self._unread})
                self._unread.clear()

    def read_again(self, name: str) -> None:
        """Have the next `read` take a setting from the store, where a job has changed it."""
        self._unread.add(name)

    def bind(self, command: str, key: str) -> None:
        """Give a command a key, and keep any that another copy has bound meanwhile."""

        def change(db: sqlite3.Connection) -> None:
            """Add the binding to those that the store holds at the time of writing."""
            write_setting("keys", settings_in(db).keys | {command: key}, db)

        vars(self)["keys"] = self.keys | {command: key}
        self._writer.write(f"bind {command}", change)


def stored_settings(folder: Path) -> Settings:
    """The settings alone, for a command that may have no other use for the store."""
    with (
        suppress(OSError, sqlite3.Error),
        closing(connect(folder.absolute() / FILE_NAME, "mode=rw", 0.05)) as db,
    ):
        return settings_in(db)
    return Settings()


def settings_in(db: sqlite3.Connection) -> Settings:
    """The settings that a store holds, with the default for any that is missing or damaged."""
    return Settings.parse(db.execute(_QUERY))


def write_setting(name: str, value: object, db: sqlite3.Connection) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))
