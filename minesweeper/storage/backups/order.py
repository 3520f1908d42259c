"""The games of two stores in one order. Streaks and the latest wins go by the order of ids."""

import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple

from ...background import report_progress
from ..store import IMPORTED

_PAGE = 1000
_QUERY = f"""SELECT id, printf('%.99s', key), julianday(date), ({IMPORTED}) IS 1, exposed IS NOT 0,
        studied IS NOT 0, (SELECT substr(mines, -4) FROM boards WHERE game = id),
        printf('%.9s %d %d %d %d %d %.20s %.9s %d', result, moves_saved, ms, rows, cols, mines,
            mode, origin, EXISTS (SELECT 1 FROM logs WHERE game = id))
    FROM games WHERE id > ? ORDER BY id LIMIT {_PAGE}"""


class Entry(NamedTuple):
    """Enough about a stored game to place it, and to tell whether another store's copy differs."""

    id: int
    key: str
    when: float | None  # its last save, as a Julian day; None if that is damaged
    imported: bool
    exposed: bool
    studied: bool
    board: bytes | None  # the checksum that ends its packed mines
    state: str  # its result, its time and so on

    def adds_to(self, other: "Entry") -> bool:
        """Whether this copy of a game may hold anything that the other lacks."""
        same = (self.when, self.board, self.state) == (other.when, other.board, other.state)
        return not same or self.exposed > other.exposed or self.studied > other.studied


def entries(reading: Callable[[Callable[[sqlite3.Connection], Any]], Any]) -> list[Entry]:
    """Every game of a store, by id. `reading` does a piece of work on that store."""
    found: list[Entry] = []
    while True:
        report_progress(0)
        page = reading(partial(_page, found[-1].id if found else 0)) or []
        found += page
        if len(page) < _PAGE:
            return found


def _page(last: int, db: sqlite3.Connection) -> list[Entry]:
    """The next few games after this id. A bad page that leads backwards would never end."""
    return [Entry(*row) for row in db.execute(_QUERY, (last,)).fetchall() if row[0] > last]


def interleave(here: Sequence[Entry], there: Sequence[Entry]) -> list[Entry]:
    """The games of both stores by when they were played, with each store's own order kept.

    A game that both have comes once, as its entry from `here`.
    """
    ours, theirs = _timed(here), _timed(there)
    shared = {each.key for each in here} & {each.key for each in there}
    merged: list[Entry] = []
    placed: set[str] = set()
    while ours and theirs:
        if len(merged) % _PAGE == 0:
            report_progress(0)
        (our_time, our), (their_time, their) = ours[0], theirs[0]
        if their.key in placed:
            theirs.popleft()
        elif their.key not in shared and (
            our.key in shared or (their_time, their.key) < (our_time, our.key)
        ):
            merged.append(theirs.popleft()[1])
        else:
            merged.append(ours.popleft()[1])
            placed.add(our.key)
    return merged + [each for _, each in ours] + [e for _, e in theirs if e.key not in shared]


def _timed(games: Sequence[Entry]) -> deque[tuple[float, Entry]]:
    """Each game with the time by which it had begun.

    Its own date may be much later, if it was continued. But it began before any later game ended.
    """
    timed, earliest = deque[tuple[float, Entry]](), inf
    for game in reversed(games):
        earliest = min(earliest, game.when or inf)
        timed.appendleft((earliest, game))
    return timed
