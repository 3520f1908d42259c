"""Merging a backup's games into a store, in many short transactions.

New games go among the old ones by when they were played, so the later old ones get new ids. Those
lie past all that were in use, and so an id that is still held somewhere finds no game, and not a
wrong one. The newest game is placed first: wherever the work stops, the order is right.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from enum import Enum
from functools import partial
from itertools import dropwhile
from time import monotonic

from ...background import report_progress
from ...model import local_time
from ..games import EXPOSE
from ..imports import import_id
from ..store import Store
from ..tallies import MARK_STALE, recount
from .arrivals import SHARE, Arrivals
from .copies import Copy
from .imported import claim_names
from .order import Entry, interleave
from .rows import TURN_SECONDS, GameRows, renumber

_Step = Entry | int  # a game of the backup to add, or the id of a game here to move


class Outcome(Enum):
    """What a merge counts. The values are the fields of `Added`."""

    NEW = "games"
    KNOWN = "known"
    UPDATED = "updated"
    IN_PLAY = "in_play"
    LEFT_OUT = "left_out"
    UNFINISHED = "unfinished"
    UNRANKED = "unranked"


def merge_games(store: Store, arrivals: Arrivals) -> Counter[Outcome]:
    """Put a backup's games into the store, and count what became of them. Raises `OSError`."""
    counts = Counter({Outcome.KNOWN: arrivals.known, Outcome.LEFT_OUT: arrivals.left_out})
    if not arrivals.games:
        return counts
    claim_names(store, arrivals.own_names)
    merge, done = _Merge(store, arrivals), 0
    while done < len(merge.steps):
        report_progress(SHARE + (1 - SHARE) * done / len(merge.steps))
        done, outcomes = store.db.write_now(partial(merge.take_turn, done))
        counts.update(outcomes)
    report_progress(1)
    store.db.write_now(recount)
    return counts


def _plan(arrivals: Arrivals) -> list[_Step]:
    """The steps of a merge, in the order of falling ids. Imported games need no certain place."""
    keys = {each.key for each in arrivals.here}
    new = [each for each in arrivals.games.values() if each.key not in keys]
    played = {each for each in new if not each.imported}
    ours = [each for each in arrivals.here if not each.imported]
    shared = {each.key for each in ours}
    merged = interleave(ours, [e for e in arrivals.listed if e in played or e.key in shared])
    later = dropwhile(lambda each: each not in played, merged)
    return [
        *reversed([each if each in played else each.id for each in later]),
        *(each for each in reversed(new) if each.imported),
        *(each for each in arrivals.games.values() if each.key in keys),  # which keep their places
    ]


class _Merge:
    """The steps of one merge. A turn keeps no count of its own, as a repair may make it twice."""

    def __init__(self, store: Store, arrivals: Arrivals) -> None:
        self._store, self._arrivals = store, arrivals
        # The key of the game that waits under Continue, and at each daily board.
        self._waiting = {
            (game.day, game.day and game.rows): game.key for game in reversed(store.unfinished())
        }
        self.steps = _plan(arrivals)
        self._highest = max((each.id for each in arrivals.here), default=0)  # that the steps know
        self._first_id = 0  # chosen in the first turn, when no game can be saved before it

    def take_turn(self, done: int, db: sqlite3.Connection) -> tuple[int, list[Outcome]]:
        """Take the next few steps. Return how many are done by now, and what came of these."""
        outcomes, deadline = list[Outcome](), monotonic() + TURN_SECONDS
        if not done:
            query = "SELECT id FROM games WHERE id > ? ORDER BY id DESC"
            begun_since = [game_id for (game_id,) in db.execute(query, (self._highest,))]
            self.steps[:0] = begun_since
            self._highest = max(begun_since, default=self._highest)
            self._first_id = self._highest + len(self.steps)
        db.execute(MARK_STALE)  # counting afresh in every turn would take longer than the turn
        while True:
            if isinstance(step := self.steps[done], int):
                renumber(db, step, self._first_id - done)
            else:
                outcomes += self._add(step, self._first_id - done, db)
            done += 1
            if done == len(self.steps) or monotonic() > deadline:
                return done, outcomes

    def _add(self, entry: Entry, new_id: int, db: sqlite3.Connection) -> Iterator[Outcome]:
        """Add a game of the backup under this id, or settle it with its copy here."""
        rows = GameRows.read(self._arrivals.backup, entry.id)
        if found := db.execute("SELECT id FROM games WHERE key = ?", (entry.key,)).fetchone():
            yield from self._settle(rows, found[0], db)
            return
        outdone = self._arrivals.outdone[entry.key]
        replaced = db.executemany("DELETE FROM games WHERE key = ?", zip(outdone)).rowcount
        yield Outcome.UPDATED if replaced > 0 else Outcome.NEW
        yield from self._put(rows, new_id, db)

    def _settle(self, rows: GameRows, game_id: int, db: sqlite3.Connection) -> Iterator[Outcome]:
        """Choose between a backup's copy of a game and the copy that has this id here."""
        key, ours = rows.game["key"], GameRows.read(db, game_id)
        there, here = Copy.of(rows, db), Copy.of(ours, db)
        if not there.replaces(here):
            yield Outcome.KNOWN
            studied = "UPDATE games SET studied = ? WHERE id = ? AND studied = 0"
            if there.moves == here.moves:
                db.execute(studied, (rows.game["studied"], game_id))
            if here.is_spoilt_by(there):
                yield from _expose(key, db)
        elif self._store.is_in_play(key):  # its next save would add its moves to the other copy's
            yield Outcome.IN_PLAY
            yield from _expose(key, db)
        else:
            yield Outcome.UPDATED
            if there.is_spoilt_by(here):
                rows.game.update(exposed=1, ranked=0)
            if there.result == "abandoned" and here.result == "unfinished":
                # Only the player of this device gives up a game that waits on it.
                rows.game.update(result="unfinished", judged=0, studied=0)
                rows.habits.clear()
            if key in self._waiting.values() and not there.over and here.when > there.when:
                rows.game["date"] = ours.game["date"]
            if not (there.over or there.imported):
                yield from _expose(key, db)  # to count it, if it could rank until now
            yield from self._put(rows, game_id, db)

    def _put(self, rows: GameRows, game_id: int, db: sqlite3.Connection) -> Iterator[Outcome]:
        """Write a backup's game under this id, with all that follows from its arrival."""
        game = rows.game
        source = self._arrivals.sources.get(game["key"])
        game["import"] = source and import_id(db, *source)
        if game["result"] == "unfinished" and not source:
            yield Outcome.UNFINISHED
            game["exposed"] = 1  # the file shows its mines, and it may have been played elsewhere
            self._queue_behind_waiting(rows, db)
        elif game["day"]:
            yield from self._keep_one_first_try(rows, db)
        rows.write(db, game_id)

    def _queue_behind_waiting(self, rows: GameRows, db: sqlite3.Connection) -> None:
        """Keep the game that waits here ahead of an arriving one: the latest saved is offered."""
        game, now = rows.game, local_time()
        slot = game["day"], game["day"] and game["rows"]
        if (key := self._waiting.get(slot, game["key"])) == game["key"]:
            return
        earlier = "SELECT CASE WHEN julianday(:its) < julianday(:now) THEN :its ELSE :now END"
        before_now = (now - timedelta(seconds=1)).isoformat()  # the other clock may run ahead
        (game["date"],) = db.execute(earlier, {"its": game["date"], "now": before_now}).fetchone()
        db.execute(
            "UPDATE games SET date = ? WHERE key = ? AND result = 'unfinished'"
            " AND julianday(date) <= julianday(?)",
            (now.isoformat(), key, game["date"]),
        )

    def _keep_one_first_try(self, rows: GameRows, db: sqlite3.Connection) -> Iterator[Outcome]:
        """Leave a daily board one first try: where each store has its own, expose the later."""
        game = rows.game
        query = """SELECT key, result != 'unfinished'
                AND (julianday(date), key) < (julianday(:date), :key)
            FROM games WHERE day != '' AND (day, +rows) = (:day, :rows)"""
        for key, is_earlier in db.execute(query, game).fetchall():
            if key in self._arrivals.ended_tries:
                continue
            if is_earlier:
                game["exposed"] = 1
            else:
                yield from _expose(key, db)


def _expose(key: str, db: sqlite3.Connection) -> Iterator[Outcome]:
    """Note that a game's mines may be known, and count it if it had a rank to lose."""
    if db.execute("SELECT 1 FROM games WHERE key = ? AND fair AND NOT exposed", (key,)).fetchone():
        yield Outcome.UNRANKED
    db.execute(EXPOSE, (key,))
