"""The store as others see it: all that the rest of the game asks of it, or gives it to keep.

Whatever reads games raises `UnreadableError` rather than pass off an error as an empty list.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from pathlib import Path

from .. import assets
from ..background import start
from ..engine import RANKED_LEVELS, Level
from ..model import (
    EVERY_MODE,
    Calendar,
    GameRecord,
    GameSummary,
    Mode,
    Origin,
    Settings,
    Slot,
    Tally,
    new_key,
)
from ..text import tr
from .daily import TRIES, parse_try
from .damage import Repair
from .database import Database, error_text
from .games import Save, StoredGame, expose, no_such_game
from .locks import Claims, TakenError
from .schema import origin_where
from .settings import StoredSettings
from .sql import placeholders, statement
from .tallies import IS_STALE, count_result, recount, recount_if_damaged
from .values import CheckedRow
from .writer import Writer

_COLUMNS = [name for name in GameSummary._fields if name != "lost"]
# By what an origin is not, so that a game whose origin is damaged is still found.
_UNLISTED = origin_where(lambda origin: not origin.listed)
_LISTED = f"({_UNLISTED}) IS NOT 1"
_CONTINUED = f"({origin_where(lambda origin: origin.slot is Slot.NEVER)}) IS NOT 1"
_TIMED = "typeof(ms) = 'integer' AND +ms >= 0"
_OF_TABLE = "(rows, cols, mines, mode) = (?, ?, ?, ?)"
# Played without help, on a board that could be neither known nor rehearsed.
EARNED = f"fair AND NOT exposed AND {origin_where(lambda origin: origin.sets_records)}"
IMPORTED = origin_where(lambda origin: origin.from_file)


def _tests_skill(origin: Origin) -> bool:
    return origin.sets_records or origin.slot is Slot.ITS_DAY


def is_true_win(record: GameRecord) -> bool:
    """Whether a game is a win without help, on a standard level and a board that was new.

    `Store.kinds_won` asks the same of stored games, in SQL so that it need load none.
    """
    return record.result == "won" and record.can_rank and _tests_skill(record.origin)


def own_games(names: Sequence[str]) -> str:
    """The SQL condition that a game is the player's. These names of theirs are its parameters."""
    return f"(NOT {IMPORTED} OR name IN ({placeholders(names)}))"


def data_folder(chosen: Path | None = None) -> Path:
    """The folder of the store: the chosen one, the environment's, the checkout's or the user's."""
    if folder := chosen or os.environ.get("MINESWEEPER_DATA_DIR"):
        try:
            return Path(folder).expanduser()
        except RuntimeError:
            raise ValueError(
                tr("{folder} begins with a home folder that is not known", folder=folder)
            ) from None
    if assets.IN_CHECKOUT:
        return assets.ROOT / "highscores"
    import platformdirs

    return platformdirs.user_data_path("minesweeper", appauthor=False)


class Store:
    """The player's games and settings. Its methods may be called from a job.

    `db` and `writer` are for this package alone, whose `Archive`, `Imports` and `ProgressStore`
    offer the rest of what is stored.
    """

    def __init__(self, folder: Path) -> None:
        self.db = Database(folder)
        self.path, self.writer = self.db.path, Writer(self.db)
        self._settings = StoredSettings(self.db, self.writer)
        self.settings: Settings = self._settings
        self.bind_key, self.flush = self._settings.bind, self.writer.flush
        self.read_setting_again = self._settings.read_again
        self.has_damaged_values = False  # a value that was read made no sense
        self._claims = Claims(self.db.locks)
        self._unsaved: dict[str, GameRecord] = {}  # by their keys
        self._checked = False

    def close(self) -> None:
        self.writer.close()
        self.db.close()
        self._claims.close()

    @property
    def version(self) -> int:
        """A number that grows whenever what was read from the store may be out of date."""
        return self.db.commits

    @property
    def error(self) -> str:
        """Why the store cannot save just now, for the player; empty if it can."""
        return error_text(self.db.error)

    @property
    def behind(self) -> bool:
        """Whether reading the store would miss changes that still wait to be written."""
        return self.writer.behind

    def write_between_frames(self) -> None:
        """From now on changes wait for `update`, and the main thread never waits for the disk."""
        self.db.under_window = True

    def update(self) -> None:
        """Start writing what waits, and read the settings if the store was busy at the launch."""
        self.writer.update()
        if not self.db.error:
            self._settings.read()

    def start_saving(self) -> Callable[[], object]:
        """Start writing what waits. The function returned lets a job wait until that is over."""
        self.writer.update()
        return task.wait if (task := self.writer.job.task) else bool

    def take_repair(self) -> Repair | None:
        """Return the repair of a damaged store just once, so that the player is told of it once."""
        if repair := self.db.repaired:
            self.db.repaired = None
        return repair

    # A game that is being played. It is this copy's from its first save until its end is stored.

    def save(self, record: GameRecord) -> None:
        """Write a game as it stands now."""
        save, key = Save(record), record.key

        def write(db: sqlite3.Connection) -> bool:
            """Claim the game if it goes on, and write it. Return whether it is exposed."""
            if not save.over:
                self._claims.take(key)
            return save.write(db)

        def written(exposed: bool) -> None:
            """Note that the save is committed, and release the game if it is over."""
            record.exposed |= exposed
            self._unsaved.pop(key, None)
            if save.over:
                self._claims.end(key)

        self._unsaved[key] = record
        self.writer.write(key, write, save.over, written)

    @property
    def unsaved(self) -> list[GameRecord]:
        """The games that would be lost if the program ended now."""
        records = list(self._unsaved.values())  # at one go, as a job may be asking
        return [each for each in records if each.origin.listed or not each.game.over]

    def abandon(self, key: str, game_id: int | None = None) -> None:
        """Give a game up, unless another copy now owns it. Its id finds it if its key is lost."""
        lost, key = None if key else game_id, key or new_key()

        def change(db: sqlite3.Connection) -> None:
            """Mark the game as abandoned and count it, or delete it if it is never listed."""
            db.execute("UPDATE games SET key = ? WHERE id = ?", (key, lost))
            with suppress(TakenError):
                self._claims.take(key)
                db.execute(f"DELETE FROM games WHERE key = ? AND {_UNLISTED}", (key,))
                if db.execute(
                    "UPDATE games SET result = 'abandoned' WHERE key = ? AND result = 'unfinished'",
                    (key,),
                ).rowcount:
                    count_result(db, key, was="unfinished")

        self.writer.write(f"abandon {key}", change, then=lambda _: self._claims.end(key))

    def expose(self, key: str) -> None:
        """Note that a game has had help from outside its window, whichever copy owns it."""
        self.writer.write(f"expose {key}", partial(expose, key), durable=True)

    def take_over(self, waiting: GameSummary) -> GameRecord:
        """Claim and load an unfinished game, to play on. One that is damaged is given up."""
        try:
            owned = bool(waiting.key) and self._claims.take(waiting.key)
            # Adding a backup may have given it another id since it was listed.
            moved = self.db.read("SELECT id FROM games WHERE key = ?", waiting.key)
            waiting = waiting._replace(id=moved[0][0]) if moved else waiting
            stored = self._fetch(waiting.id)
            if (stored.values["key"], stored.values["result"]) != (waiting.key, "unfinished"):
                self._claims.end(waiting.key)
                raise TakenError
        except TakenError:
            raise ValueError(tr("another copy of the game has taken it over")) from None
        try:
            record = stored.record()
        except ValueError:
            self.abandon(waiting.key, waiting.id)
            raise
        record.paused = True
        if not owned:  # under a new key, no two copies can add to one log
            record.key = new_key()
            take = "UPDATE games SET key = ? WHERE (id, moves_saved, result) = (?, ?, 'unfinished')"
            self.writer.write(
                f"take {waiting.id}",
                statement(take, record.key, waiting.id, len(record.game.moves)),
                durable=True,
            )
        return record

    def load(self, game_id: int) -> GameRecord:
        """A whole game, with its moves. Raises `ValueError` if it is missing or damaged."""
        return self._fetch(game_id).record()

    def _fetch(self, game_id: int) -> StoredGame:
        """A game's rows, not yet made into a record."""
        stored = self.db.reading(partial(StoredGame, game_id))
        if stored is None:
            raise no_such_game(game_id)
        self.has_damaged_values |= bool(stored.values.lost)
        return stored

    # Lists

    def unfinished(self) -> list[GameSummary]:
        """The games that could be continued, newest first, whichever copy owns them."""
        return self._summaries(
            f"result = 'unfinished' AND {_CONTINUED} ORDER BY date DESC, id DESC"
        )

    def is_owned_elsewhere(self, game: GameSummary) -> bool:
        """Whether another running copy of the program owns this unfinished game."""
        return self._claims.is_owned_elsewhere(game.key)

    def is_in_play(self, key: str) -> bool:
        """Whether any running copy of the program, this one too, has a game open to play on."""
        return key in self._unsaved or self._claims.is_owned(key)

    def calendar(self) -> Calendar:
        """The player's tries at the daily boards."""
        return Calendar(self.db.read_as(parse_try, TRIES))

    def kinds_won(self, but: str = "") -> set[tuple[Level, Mode]]:
        """Each standard level and mode that the player has won without help, but for one game.

        A first try at a daily board counts, and so does an imported game of the player's own.
        """
        names, columns = self.settings.own_names, "DISTINCT rows, cols, mines, mode FROM games"
        query = f"""SELECT {columns} WHERE ranked AND key != ? UNION SELECT {columns}
            WHERE result = 'won' AND fair AND NOT ranked AND NOT exposed AND key != ?
            AND {origin_where(_tests_skill)} AND {own_games(names)}"""
        levels = {astuple(level): level for level in RANKED_LEVELS}
        return {
            (levels[row[:3]], EVERY_MODE[row[3]])
            for row in self.db.read(query, but, but, *names)
            if row[:3] in levels and row[3] in EVERY_MODE
        } | {
            (each.game.level, each.mode)
            for each in self.unsaved
            if each.key != but and is_true_win(each)
        }

    def top_ten(self, level: Level, mode: Mode) -> list[GameSummary]:
        """The ten fastest ranked wins of a level and mode. Wins with a pause come last."""
        return self._ranked_wins(level, mode, "ORDER BY paused, ms, id LIMIT 10")

    def has_faster_record(self, record: GameRecord) -> bool:
        """Whether Records hold a win as fast that is in no top ten, such as an imported one."""
        names, table = self.settings.own_names, (*astuple(record.game.level), record.mode.key)
        query = f"""SELECT 1 FROM games WHERE result = 'won' AND NOT ranked
            AND {_OF_TABLE} AND ms BETWEEN 1 AND ? AND NOT paused AND {EARNED}
            AND {own_games(names)} LIMIT 1"""
        return bool(self.db.read(query, *table, record.ms, *names))

    def latest_wins(self, level: Level, mode: Mode) -> list[GameSummary]:
        """The last hundred ranked wins without a pause, oldest first."""
        return self._ranked_wins(level, mode, "AND NOT paused ORDER BY id DESC LIMIT 100")[::-1]

    def every_game(self) -> Iterator[GameSummary]:
        """Yield every game of the history, oldest first, with only a few in memory at once."""
        last = 0
        while scores := self._summaries(f"{_LISTED} AND id > ? ORDER BY id LIMIT 500", last):
            yield from scores
            last = scores[-1].id

    def summaries_of(self, ids: Sequence[int]) -> dict[int, GameSummary]:
        """The summaries of the games with these ids, by id. Any that has gone is left out."""
        return {score.id: score for score in self._summaries(f"id IN ({', '.join(map(str, ids))})")}

    def tally(self, level: Level, mode: Mode) -> Tally:
        """The totals of games, wins and streaks for a level and mode, recounted if damaged."""

        def read() -> CheckedRow:
            """Read the stored totals of that level and mode, which are zeros if there are none."""
            query = f"SELECT {', '.join(Tally._fields)} FROM tallies WHERE {_OF_TABLE}"
            (row,) = self.db.read(query, *astuple(level), mode.key) or [Tally()]
            return CheckedRow(Tally._fields, row)

        if self.db.read(IS_STALE):  # the adding of a backup was broken off
            self.writer.write("stale tallies", recount)
        if (values := read()).lost:
            self.has_damaged_values = True
            self.writer.write("tallies", recount_if_damaged)
            values = read()
        return Tally(**values)

    def _ranked_wins(self, level: Level, mode: Mode, order: str) -> list[GameSummary]:
        """The ranked wins of a level and mode, sorted and limited by the SQL in `order`.

        The first call also starts a check for damage that would hide a win.
        """
        if not self._checked:
            self._checked = True
            start(self._check_for_damage, patience=0 if self.db.under_window else 60)
        return self._summaries(
            f"ranked AND {_TIMED} AND {_OF_TABLE} {order}", *astuple(level), mode.key
        )

    def _check_for_damage(self) -> None:
        """Look for damage in the whole file, and in the values that place a game in a top ten."""
        self.db.check()
        counts = (f"typeof({each}) = 'integer'" for each in ("ranked", "rows", "cols", "mines"))
        if self.db.read(
            f"SELECT 1 FROM games WHERE NOT ({' AND '.join([_TIMED, *counts])}) LIMIT 1"
        ):
            self.has_damaged_values = True

    def _summaries(self, where: str, *values: object) -> list[GameSummary]:
        """The summaries of the games that meet an SQL condition. Damaged values are noted."""
        query = f"SELECT {', '.join(_COLUMNS)} FROM games WHERE {where}"
        rows = [CheckedRow(_COLUMNS, row) for row in self.db.read(query, *values)]
        self.has_damaged_values |= any(row.lost for row in rows)
        return [GameSummary(**row, lost=row.lost) for row in rows]
