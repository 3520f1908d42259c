"""Questions about many games at once, own and imported. Each is one pass, and belongs in a job."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..background import Task
from ..engine import RANKED_LEVELS, Game, Level
from ..model import EVERY_MODE, STNB_WEIGHTS, Counts, Figure, Numbers
from ..model.habits import Habits
from ..model.selection import RECORD_WINS, Order, Other, Selection, SortKey, Whose
from .games import StoredGame, pack_board, put_counts
from .schema import origin_where
from .store import EARNED, IMPORTED, Store, own_games

Ids = NDArray[np.int64]
Columns = dict[str, Numbers]

# A game's outcome is one of these, or else the `LossCause` of a loss that has been judged.
WON = 0
FALSE_START = 100  # stored in the place of a cause, so it never changes

_SHOWN = f"({origin_where(lambda o: not (o.listed or o.from_file))}) IS NOT 1"
_RACED = origin_where(lambda origin: origin.raced)
_RUNNING = f"(result = 'unfinished' AND NOT ({IMPORTED} OR {_RACED}))"
_LEVEL = "(rows, cols, mines)"
_DAY = "julianday(date)"
_UNIX_EPOCH = 2440587.5  # as a Julian day
# Until an old win has been measured, what its clicks show stands in.
_NO_FLAGS = "coalesce(no_flags, rights = 0)"
_WEIGHTS = " ".join(f"WHEN {_LEVEL} = {astuple(each)} THEN {c}" for each, c in STNB_WEIGHTS.items())
# The columns that are not stored as they are.
_COUNTS = {
    "bbbv": f"CASE WHEN NOT {_RUNNING} THEN bbbv END",
    "solved": "coalesce(solved, CASE result WHEN 'won' THEN bbbv END)",
    "left": "CASE WHEN lefts + rights + chords THEN lefts END",
    "right": "CASE WHEN lefts + rights + chords THEN rights END",
    "chords": "CASE WHEN lefts + rights + chords THEN chords END",
    "clicks": "nullif(lefts + rights + chords, 0)",
    "weight": f"CASE {_WEIGHTS} END",
    "no_flags": _NO_FLAGS,
    "outcome": f"CASE WHEN result = 'won' THEN {WON} ELSE cause END",
    "timed_fairly": f"{EARNED} AND NOT paused",
    "size": "rows * cols * 1000000 + mines",
    "notes": f"8 * paused + 4 * {_NO_FLAGS} + 2 * ({IMPORTED}) + NOT (fair AND NOT exposed)",
    "when": f"({_DAY} - {_UNIX_EPOCH}) * 86400 + 0.5",
}
_WORDS = ("name", "mode", "result")
_FACTS = {
    SortKey.DATE: "when",
    SortKey.NAME: "name",
    SortKey.LEVEL: "size",
    SortKey.MODE: "mode",
    SortKey.RESULT: "result",
    SortKey.NOTES: "notes",
}


class Judged(NamedTuple):
    """What judging a stored game found. A damaged game gives nothing, and is not tried again."""

    counts: Counts | None = None
    cause: int | None = None  # of its loss, or `FALSE_START`
    habits: Habits | None = None


class Archive:
    """Selects, sorts and gathers the figures of any number of stored games."""

    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db

    def columns(self, selection: Selection, names: Iterable[str], but: str = "") -> Columns:
        """The named columns and the `id` of each selected game, as arrays in no set order.

        The game whose key is `but` is left out. SQLite hands each column over as one text, which is
        five times quicker than a row for each game.
        """
        wanted = list(dict.fromkeys(["id", *names]))
        where, values = self._where(selection, but)
        query = (
            f"SELECT {', '.join(map(_column_as_text, wanted))} FROM games NOT INDEXED WHERE {where}"
        )
        middle = next(iter(self._db.read("SELECT ifnull(max(id), 0) / 2 FROM games")), (0,))
        # SQLite lets both halves be read at once.
        first_half = Task(partial(self._db.read, f"{query} AND id <= ?", *values, *middle))
        second_half = self._db.read(f"{query} AND id > ?", *values, *middle)
        rows = first_half.result() + second_half
        return {
            name: _parse_column(name, [row[index] for row in rows if row[index] is not None])
            for index, name in enumerate(wanted)
        }

    def ids(self, selection: Selection, order: Order) -> Ids:
        """The ids of the selected games, sorted in this order.

        Among equals the newer comes first, unless the order is by date. A game that lacks the
        figure comes last.
        """
        by, sign = order.by, -1 if order.descending else 1
        columns = self.columns(selection, by.needs if isinstance(by, Figure) else [_FACTS[by]])
        values = values_of(by, columns) if isinstance(by, Figure) else columns[_FACTS[by]]
        ties = columns["id"] * (sign if by is SortKey.DATE else -1)
        return columns["id"][np.lexsort((ties, sign * values))].astype(np.int64)

    def busiest_table(self, selection: Selection) -> tuple[Level, str] | None:
        """The ranked level and the mode that have most of these games, races aside."""
        where, values = self._where(selection._replace(races=False))
        ranked = " OR ".join(f"{_LEVEL} = {astuple(each)}" for each in RANKED_LEVELS)
        query = f"""SELECT rows, cols, mines, mode FROM games NOT INDEXED
            WHERE {where} AND ({ranked}) AND mode IN {tuple(EVERY_MODE)}
            GROUP BY 1, 2, 3, 4 ORDER BY count(*) DESC LIMIT 1"""
        return next(((Level(*row[:3]), row[3]) for row in self._db.read(query, *values)), None)

    def players(self, most: int) -> list[str]:
        """The names that have most games, and no more of them than `most`."""
        query = f"""SELECT name FROM games WHERE typeof(name) = 'text' AND name != '' AND {_SHOWN}
            GROUP BY name ORDER BY count(*) DESC, name LIMIT ?"""
        return [name for (name,) in self._db.read(query, most)]

    def latest_times(self, level: Level, most: int) -> list[int]:
        """The milliseconds of the player's latest wins on a level, without help or a pause."""
        where, values = self._where(RECORD_WINS._replace(level=level))
        query = f"SELECT ms FROM games WHERE {where} AND typeof(ms) = 'integer' AND ms > 0"
        return [ms for (ms,) in self._db.read(f"{query} ORDER BY id DESC LIMIT ?", *values, most)]

    def rival_races(self, level: Level) -> list[tuple[int, bool]]:
        """The pace of the rival in each race against one on a level, and whether it was beaten."""
        query = f"""SELECT rival, result = 'won' AND ms < rival_ms FROM games
            WHERE rival AND typeof(rival) = 'integer' AND {_LEVEL} = {astuple(level)}"""
        return [(pace, bool(won)) for pace, won in self._db.read(query)]

    def latest_win(self, most_cells: int) -> int | None:
        """The id of the latest win that was played here on a board of up to so many cells."""
        where, values = self._where(Selection(result="won", whose=Whose.PLAYED_HERE))
        query = f"SELECT id FROM games WHERE {where} AND rows * cols <= ? ORDER BY id DESC LIMIT 1"
        return next((game_id for (game_id,) in self._db.read(query, *values, most_cells)), None)

    def has_board(self, game: Game) -> bool:
        """Whether any stored game, own or imported, is on this game's board."""
        return bool(self._db.read("SELECT 1 FROM boards WHERE mines = ? LIMIT 1", pack_board(game)))

    def _where(self, selection: Selection, but: str = "") -> tuple[str, list[object]]:
        """The SQL condition for the selected games but the one with that key, and its values."""
        level, mode, result, no_flags, days, whose, earned, unpaused, bbbv, races = selection
        first_day = datetime.combine(date.today() - timedelta((days or 1) - 1), time())
        filters = {
            "mode = ?": mode,
            "result = ?": result,
            f"{_NO_FLAGS} = ?": no_flags,
            f"{_DAY} >= julianday(?)": first_day.astimezone().isoformat() if days else None,
            "key IS NOT ?": but or None,
            "name = ?": whose if isinstance(whose, str) else None,
            f"{_COUNTS['bbbv']} >= ?": None if bbbv is None else bbbv.start,
            "bbbv < ?": None if bbbv is None else bbbv.stop,
        }
        terms = [term for term, value in filters.items() if value is not None]
        values: list[object] = [filters[term] for term in terms]
        if isinstance(level, Level):
            terms.insert(0, f"{_LEVEL} = {astuple(level)}")
        elif level is Other.LEVELS:
            terms[:0] = [f"{_LEVEL} != {astuple(each)}" for each in RANKED_LEVELS]
        terms += [EARNED] * earned + ["NOT paused"] * unpaused + [f"NOT {_RACED}"] * (not races)
        if whose is Whose.MINE:
            terms.append(own_games(names := self._store.settings.own_names))
            values += names
        elif whose in (Whose.PLAYED_HERE, Whose.IMPORTED):
            terms.append(f"({IMPORTED}) IS {'NOT' * (whose is Whose.PLAYED_HERE)} 1")
        return " AND ".join([*terms, _SHOWN]), values

    # What is worked out after a game

    def unjudged(self) -> Ids:
        """The ids of the ended games that have not been judged yet, newest first."""
        over = f"judged IS NOT 1 AND NOT {_RUNNING} AND {_SHOWN}"
        rows = self._db.read(f"SELECT id FROM games WHERE {over} ORDER BY {_DAY} DESC, id DESC")
        return np.array([game_id for (game_id,) in rows], np.int64)

    def fetch(self, ids: Ids) -> list[StoredGame]:
        """The stored games with these ids. Any that has been deleted is left out."""
        query = f"SELECT id FROM games WHERE id IN ({_id_list(ids)})"
        return (
            self._db.reading(
                lambda db: [StoredGame(each, db) for (each,) in db.execute(query).fetchall()]
            )
            or []
        )

    def habits(self, ids: Ids) -> dict[int, Habits]:
        """The habits of these games, by their ids. Missing and damaged ones are left out."""
        query = f"""SELECT game, found FROM habits
            WHERE game IN ({_id_list(ids)}) AND typeof(found) = 'text'"""
        parsed = ((game, Habits.parse(found)) for game, found in self._db.read(query))
        return {game: habits for game, habits in parsed if habits}

    def save_judged(self, games: Sequence[tuple[StoredGame, Judged]]) -> None:
        """Keep what judging found. Raises `OSError` if the store does not take it."""
        self._db.write_now(*(partial(_put_judged, *each) for each in games))


def _put_judged(game: StoredGame, judged: Judged, db: sqlite3.Connection) -> None:
    """Write what judging found, unless the game has gone or been played on since it was fetched."""
    same = "SELECT 1 FROM games WHERE id = ? AND moves_saved IS ? AND key IS ?"
    if not db.execute(same, (game.id, *game.stamp)).fetchone():
        return
    if counts := judged.counts:
        put_counts(game.id, counts, db)
    db.execute(
        "UPDATE games SET (judged, mistakes, cause) = (1, ?, ?) WHERE id = ?",
        (counts and counts.mistakes, judged.cause, game.id),
    )
    if judged.habits:
        db.execute("REPLACE INTO habits VALUES (?, ?)", (game.id, json.dumps(judged.habits)))


def _column_as_text(name: str) -> str:
    """The SQL that joins one column of all games into a single text, for `_parse_column`."""
    if name in _WORDS:
        return f"group_concat(replace(ifnull({name}, ''), char(10), ' '), char(10))"
    return f"group_concat(ifnull(CAST({_COUNTS.get(name, name)} AS INTEGER), -1))"


def _parse_column(name: str, texts: list[str]) -> Numbers:
    """The array of numbers in a column that SQLite joined into texts.

    A missing number becomes NaN, and a word becomes its place in alphabetical order.
    """
    if not texts:
        return np.zeros(0)
    if name in _WORDS:
        words = "\n".join(texts).casefold().split("\n")
        places = {word: place for place, word in enumerate(sorted(set(words)))}
        return np.fromiter(map(places.__getitem__, words), float)
    numbers = np.fromstring(",".join(texts), np.int64, sep=",")
    return np.where(numbers < 0, np.nan, numbers)


def values_of(figure: Figure, columns: Columns) -> Numbers:
    """The value of a figure for each game in these columns."""
    return figure.over(*(columns[name] for name in figure.needs))


def _id_list(ids: Ids) -> str:
    """The ids joined by commas, for an SQL `IN`."""
    return ", ".join(map(str, ids.tolist()))
