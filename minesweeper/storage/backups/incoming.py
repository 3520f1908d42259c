"""The store inside a backup, which may hold anything: opening it, and checking each game."""

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...background import report_progress
from ...engine import Game, Input, Move
from ...model import MAX_NAME, GameRecord, Slot
from ...model.habits import Habits
from ...text import one_line
from ..damage import is_disk_failure
from ..database import cannot_save
from ..games import ENTRY, StoredGame
from ..progress import Studied
from ..schema import LATEST, definitions, migrate
from ..upgrade import connect
from ..values import MOST_MOVES, CheckedRow, inflated
from .file import damaged, too_new
from .rows import GameRows

MOST_LETTERS = 1000  # of a name or a title that came from a file
_MOST_EVENTS = 10_000_000  # of the pointer, in one game
_LONGEST_VALUE = 2**27  # bytes
_LONGEST_GAME = 2**40  # milliseconds; with `_YEARS`, sums of dates and times cannot overflow
_YEARS = range(1900, 9000)
_KEY = re.compile("[0-9a-f]{16,64}")  # it also names the game's lock file
_INPUTS = bytes(Input)
# What judging a game works out, and so can work out again.
_UNJUDGED = {
    **dict.fromkeys(("solved", "effective", "path", "zini", "no_flags", "mistakes", "cause")),
    "judged": 0,
}
_DISPENSABLE = {*_UNJUDGED, "name", "file", "studied", "bbbv"}


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a backup's unpacked store, in the latest format.

    Raises `ValueError` if it is newer or damaged, and also when the block meets damage in it.
    """
    try:
        with closing(connect(path, "mode=rw")) as db:
            db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
            for pragma in ("trusted_schema = OFF", "cell_size_check = ON"):
                db.execute(f"PRAGMA {pragma}")
            number = _format_of(db)
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            for old in range(number, LATEST):
                report_progress(0)
                migrate(db, old, old + 1)
            yield db
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_disk_failure(error):
            raise cannot_save(error) from error
        raise damaged() from error


def _format_of(db: sqlite3.Connection) -> int:
    """The format of a backup's store. Unlike a store in use, it may define nothing of its own.

    No view or trigger of a stranger's can run here: these two statements use none.
    """
    (number,) = db.execute("PRAGMA user_version").fetchone()
    if number > LATEST:
        raise too_new()
    found = db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL").fetchmany(1000)
    if number < 1 or {*found} != {*definitions(number).items()}:
        raise damaged()
    return int(number)


def vet(db: sqlite3.Connection, game_id: int) -> GameRecord | None:
    """Replay a backup's game, and put right in its row what the moves show to be wrong.

    Return its record, without the trace; None if the game makes no sense.
    """
    try:
        rows = GameRows.read(db, game_id)
        row = CheckedRow(rows.game, (_unless_null(*each) for each in rows.game.items()))
        if row.lost - _DISPENSABLE or not _has_sound_blobs(rows):
            return None
        record = StoredGame(game_id, db).record(traced=False, play=_play_if_legal)
    except (zlib.error, TypeError, ValueError):
        return None
    if not _agrees(row, record):
        return None
    mended = _mended(row, record)
    is_whole = row.lost.isdisjoint(_UNJUDGED) and (row["solved"] or 0) <= mended["bbbv"]
    sound_habits = all(isinstance(found, str) and Habits.parse(found) for (found,) in rows.habits)
    if not (is_whole and sound_habits):
        mended |= _UNJUDGED
        db.execute("DELETE FROM habits WHERE game = ?", (game_id,))
    for column, value in mended.items():
        if value != rows.game[column]:
            db.execute(f"UPDATE games SET {column} = ? WHERE id = ?", (value, game_id))
    return record


def unpacked(logs: Iterable[bytes], most: int = MOST_MOVES) -> bytes:
    """The entries of packed logs, end to end. Raises `zlib.error` if there are over `most`."""
    entries = bytearray()
    for log in logs:
        entries += inflated(log, most * ENTRY.size - len(entries))
    return bytes(entries)


def _unless_null(column: str, value: object) -> object:
    """A value for `CheckedRow`, which does not know the two columns that no summary has."""
    return 0 if value is None and column in ("cause", "import") else value


def _has_sound_blobs(rows: GameRows) -> bool:
    """Whether a game's board and logs unpack to a sane size, and its trace has known events.

    Damage may also raise `zlib.error`, `TypeError` or `ValueError`.
    """
    height, width, ((board,),) = rows.game["rows"], rows.game["cols"], rows.boards
    inflated(board, height * width // 8 + 1)
    unpacked(moves for moves, _ in rows.logs)
    trace = unpacked((trace for _, trace in rows.logs), _MOST_EVENTS)
    codes = trace[8 :: ENTRY.size]  # each follows a time of eight bytes
    return not (len(trace) % ENTRY.size or codes.translate(None, delete=_INPUTS))


def _play_if_legal(game: Game, move: Move) -> None:
    """Make a move, or raise `ValueError` if no player could have."""
    if not game.allows(move):
        raise ValueError(f"{move} is not legal")
    game.play(move)


def _agrees(row: CheckedRow, record: GameRecord) -> bool:
    """Whether a game's row tells the truth about its moves, and is one that a store could hold."""
    game, origin = record.game, record.origin
    result = "unfinished" if row["result"] == "abandoned" and origin.listed else row["result"]
    return bool(
        _KEY.fullmatch(record.key)
        and (result, row["ms"], row["mines"]) == (record.result, record.ms, game.level.mines)
        and record.at < _LONGEST_GAME
        and (origin.from_file or record.date.year in _YEARS)
        and bool(record.day) == (origin.slot is Slot.ITS_DAY)
        and (origin.listed or origin.from_file or (origin.slot is Slot.IF_EMPTY and not game.over))
    )


def _mended(row: CheckedRow, record: GameRecord) -> dict[str, Any]:
    """The columns that follow from a game's record, or that screens need in one form."""
    assert record.game.board
    imported = record.origin.from_file
    fair = bool(row["fair"]) and (imported or replace(record, exposed=False).fair)
    return {
        "bbbv": record.game.board.bbbv,
        "fair": fair,
        "ranked": fair and bool(row["ranked"]) and record.ranked,
        "paused": record.paused,
        "exposed": record.exposed,
        "date": record.date.isoformat(),
        "day": str(record.day or ""),
        "began": str(record.began or ""),
        "name": row["name"][:MOST_LETTERS] if imported else one_line(row["name"][:MAX_NAME]),
        "file": one_line(row["file"][:MOST_LETTERS]),
        "studied": min(row["studied"], Studied.YES),
    }
