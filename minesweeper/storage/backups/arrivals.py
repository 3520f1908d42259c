"""Which of a backup's games bring anything to a store."""

import sqlite3

from ...background import part_of_work
from ..settings import settings_in
from ..store import Store
from .imported import Source, Twins, source_of
from .incoming import vet
from .order import Entry, entries

SHARE = 0.8  # of the work of adding a backup


class Arrivals:
    """The sound games of a backup that a store lacks, or has in another state.

    Making it reads all that the merge will need, and changes nothing in the store.
    """

    def __init__(self, store: Store, backup: sqlite3.Connection) -> None:
        self.backup = backup
        self.listed = entries(lambda work: work(backup))  # all of its games, in its order
        self.here = entries(store.db.reading)
        self.known = self.left_out = 0
        # These three are by the games' keys.
        self.games: dict[str, Entry] = {}
        self.outdone: dict[str, list[str]] = {}  # the imported games here that one replaces
        self.sources: dict[str, Source] = {}  # of the imported ones
        self._names: set[str] = set()  # of the players of those

        here = {each.key: each for each in self.here}
        keys = {each.key for each in self.listed}
        twins = Twins(store, (each for each in here.values() if each.key not in keys))
        for done, entry in enumerate(self.listed):
            with part_of_work(SHARE * done / len(self.listed)):
                self._consider(entry, here.get(entry.key), twins)

        self.own_names = [name for name in settings_in(backup).own_names if name in self._names]
        tries = "SELECT key FROM games WHERE day != '' AND result != 'unfinished'"
        self.ended_tries = {key for (key,) in backup.execute(tries)}  # at daily boards

    def _consider(self, entry: Entry, ours: Entry | None, twins: Twins) -> None:
        """Count one game as known or left out, or else note it as an arrival."""
        if ours and not entry.adds_to(ours):
            self.known += 1
        elif not (record := vet(self.backup, entry.id)) or record.key != entry.key:
            self.left_out += 1
        elif (outdone := [] if ours else twins.outdone_by(entry, record)) is None:
            self.known += 1
        else:
            self.games[entry.key], self.outdone[entry.key] = entry, outdone
            if record.origin.from_file:
                self.sources[entry.key] = source_of(self.backup, entry.id)
                self._names.add(record.name)
