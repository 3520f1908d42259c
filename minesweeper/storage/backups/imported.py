"""What a backup's imported games need: their imports, their players, and no game twice."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ...model import GameRecord
from ...text import one_line
from ..database import UnreadableError
from ..imports import Imports, Outline
from ..settings import settings_in, write_setting
from ..store import Store
from ..values import CheckedRow
from .incoming import MOST_LETTERS
from .order import Entry


class Source(NamedTuple):
    """The import that a game came with."""

    key: str
    title: str
    date: str


class Twins:
    """Finds the games here that are a backup's game under another key.

    A game has one key where it was played, and another wherever a replay of it was imported.
    """

    def __init__(self, store: Store, only_here: Iterable[Entry]) -> None:
        self._store, self._by_board = store, defaultdict[object, list[Entry]](list)
        self._load = cache(self._outline_here)
        for each in only_here:
            self._by_board[each.board].append(each)

    def outdone_by(self, entry: Entry, record: GameRecord) -> list[str] | None:
        """The keys of the imported games that a new game replaces; None if it is here already."""
        outdone = []
        for other in self._by_board.get(entry.board, ()):
            if (entry.imported or other.imported) and (found := self._load(other)):
                (board, old), (its_board, new) = found, _outline(entry, record)
                if board != its_board:
                    continue
                if other.imported and (old.is_cut_from(new) if entry.imported else old.begins(new)):
                    outdone.append(other.key)
                elif entry.imported and new.begins(old):
                    return None
        return outdone

    def _outline_here(self, entry: Entry) -> tuple[object, Outline] | None:
        """The board and the outline of a game in the store; None if it is damaged."""
        try:
            return _outline(entry, self._store.load(entry.id))
        except UnreadableError:
            raise
        except ValueError:
            return None


def _outline(entry: Entry, record: GameRecord) -> tuple[object, Outline]:
    """A game's board, as a value that is equal for equal boards, and its outline."""
    assert record.game.board
    board = record.game.level, record.game.board.mines.tobytes()
    return board, Outline.of(record, entry.key, "a file" if entry.imported else "")


def source_of(backup: sqlite3.Connection, game_id: int) -> Source:
    """The import that a backup's game came with. Whatever damage took of it is empty."""
    query = """SELECT printf('%.99s', key), printf('%s', title), printf('%.99s', date) FROM imports
        WHERE id = (SELECT import FROM games WHERE id = ?)"""
    key, title, date = backup.execute(query, (game_id,)).fetchone() or ("", "", "")
    return Source(key, one_line(title[:MOST_LETTERS]), CheckedRow(["date"], [date])["date"])


def claim_names(store: Store, names: list[str]) -> None:
    """Mark these names of imported games as the player's, unless games here already have them.

    For such a name the player has had the choice on this device, and it stands.
    """

    def change(db: sqlite3.Connection) -> None:
        write_setting("own_names", list(dict.fromkeys(settings_in(db).own_names + new)), db)

    known = {*Imports(store).names(), *store.settings.own_names} if names else set()
    if new := [name for name in names if name not in known]:
        store.db.write_now(change)
        store.read_setting_again("own_names")
