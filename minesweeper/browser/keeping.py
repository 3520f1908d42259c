"""Makes the store outlive the tab. Its files lie in memory, and a copy is kept in IndexedDB.

A copy is of the whole folder at one moment, and is stored in one transaction. So after a killed
tab SQLite finds what it would after a killed process. Only the chunks that differ are written.
"""

from collections.abc import Mapping
from pathlib import Path
from time import monotonic, time

from pyodide.ffi import to_js

from ..storage.database import RETRY_SECONDS
from ..text import tr, translatable
from .page import Page

CHUNK = 2**15
_SETTLED = 1  # seconds, after which a file cannot change again without a new time on it

# By the names that `site/storage.js` gives them.
_CAUSES = {
    "full": translatable("the browser's storage is full, so back up in Settings"),
    "taken": translatable("another tab has the game, so back up in Settings"),
    "refused": translatable("the browser refuses to store anything, so back up in Settings"),
}


class Keeper:
    """Restores a folder from the stored chunks, and stores what changes in it.

    A chunk's key is its file's path and its number, as in "minesweeper.sqlite3 7".
    """

    def __init__(self, page: Page, folder: Path, stored: Mapping[str, bytes] | None) -> None:
        """With `stored` None the browser could not be read, and so nothing is written over it."""
        self._page, self._folder, self._can_write = page, folder, stored is not None
        self._trouble = "" if self._can_write else "refused"
        self._kept: dict[str, bytes] | None = dict(stored or {})  # None if the browser lost them
        self._sent: dict[str, bytes] | None = None  # while a save is under way
        self._files: dict[Path, tuple[object, dict[str, bytes]]] = {}  # as last read
        self._version, self._retry_at = 0, 0.0
        for key in sorted(self._kept, key=lambda key: int(key.rpartition(" ")[2])):
            (path := folder / key.rpartition(" ")[0]).parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(self._kept[key])

    @property
    def error(self) -> str:
        """Why the last save failed, for the player; empty if it did not."""
        return self._trouble and tr(_CAUSES[self._trouble])

    def is_behind(self, version: int) -> bool:
        """Whether a closed tab would lose any of the store's `version`."""
        return bool(self._trouble) or self._sent is not None or version != self._version

    def update(self, version: int) -> None:
        """Begin a save if the store has a new `version`, or it is time to try again."""
        due = monotonic() >= self._retry_at if self._trouble else version != self._version
        if due and self._can_write and self._sent is None:
            self._version, self._sent, kept = version, self._chunks(), self._kept or {}
            changes = [
                [key, self._sent.get(key)]
                for key in self._sent.keys() | kept.keys()
                if self._sent.get(key) != kept.get(key)
            ]
            self._page.save(to_js(changes), self._kept is None)

    def note_saved(self, trouble: str) -> None:
        """Take the end of a save: nothing if it worked, and else the name of its trouble."""
        sent, self._sent = self._sent, None
        if trouble == "cleared":  # by the browser or the player, while the game was open
            self._kept, self._version = None, -1
        else:
            self._kept = self._kept if trouble else sent
            self._trouble, self._retry_at = trouble, monotonic() + RETRY_SECONDS

    def _chunks(self) -> dict[str, bytes]:
        """Return all the chunks of the folder as it is now. An unchanged file is not read."""
        files, self._files = self._files, {}
        for path in self._folder.rglob("*"):
            if path.is_file() and path.parent.name != "locks" and not path.name.endswith("-shm"):
                stat = path.stat()
                mark = stat.st_ino, stat.st_size, stat.st_mtime_ns
                old_mark, chunks = files.get(path, (None, {}))
                if mark != old_mark:
                    name, data = path.relative_to(self._folder), path.read_bytes()
                    starts = enumerate(range(0, len(data), CHUNK))
                    chunks = {f"{name} {n}": data[start : start + CHUNK] for n, start in starts}
                self._files[path] = mark if time() > stat.st_mtime + _SETTLED else None, chunks
        return {key: data for _, chunks in self._files.values() for key, data in chunks.items()}
