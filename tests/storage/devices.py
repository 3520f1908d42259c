"""Stores that stand for a player's devices, and games to fill them with."""

import gzip
import sqlite3
import struct
import zlib
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from minesweeper import BEGINNER, Game
from minesweeper.model import DEFAULT_MODE, GameRecord, Origin
from minesweeper.storage import Store
from minesweeper.storage.backup import add_backup, write_backup
from minesweeper.storage.progress import ProgressStore

from ..helpers import mines, safe_cells

NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)
MAGIC, HEADER = b"Minesweeper backup\r\n", 36


def at(minute):
    return NOON + timedelta(minutes=minute)


def game(result="won", minute=0, ms=5000, seed=1, origin=Origin.DEALT, **more):
    """A game of Beginner that was last saved so many minutes after noon."""
    record = GameRecord(Game(BEGINNER, seed=seed), DEFAULT_MODE, origin, name="Ada", **more)
    record.game.open((4, 4), at=0)
    return went_on(record, result, minute, ms)


def went_on(record, result, minute, ms=9000, opens=1):
    """Another copy of a game, which was played on: to its end, or else for a few opens."""
    record = replace(record, game=record.game.copy(), at=ms, date=at(minute))
    safe = safe_cells(record.game)
    for cell in {"won": safe, "lost": mines(record.game)[:1], "unfinished": safe[:opens]}[result]:
        record.game.open(cell, at=ms)
    assert record.result == result
    return record


def saved(store, *records):
    """Save games in a run of the program that has since ended, so that none is in play."""
    with closing(Store(store.path.parent)) as run:
        for record in records:
            run.save(record)
    return store


def backup_of(store):
    return write_backup(store, store.path.parent / "backups")


def move(source, target):
    return add_backup(target, backup_of(source))


def keys(store):
    return [each.key for each in store.every_game()]


def only(store):
    (summary,) = store.every_game()
    return summary


def tally(store):
    return store.tally(BEGINNER, DEFAULT_MODE)


def top_ten(store):
    return [each.ms for each in store.top_ten(BEGINNER, DEFAULT_MODE)]


def holdings(store):
    """What a player can see of a store, without the ids."""
    learn, calendar = ProgressStore(store), store.calendar()
    games = [(each._replace(id=0), store.load(each.id).game.moves) for each in store.every_game()]
    attempts = [each._replace(at=0) for each in learn.attempts()]
    learnt = learn.lessons(), attempts, sorted(learn.mistakes())
    return games, tally(store), top_ten(store), calendar.first, calendar.won, learnt


def dump(store):
    with closing(sqlite3.connect(store.path)) as db:
        return list(db.iterdump())


def header(size, version=1):
    fields = MAGIC + struct.pack(">IQ", version, size)
    return fields + zlib.crc32(fields).to_bytes(4)


def wrapped(data, path):
    """Write any bytes as a backup, by the format that the docs give."""
    path.write_bytes(header(len(data)) + gzip.compress(data))
    return path


def edited(backup, script):
    """A backup with right checksums, whose store has been changed by an SQL script."""
    inner = backup.with_suffix(".sqlite3")
    inner.write_bytes(gzip.decompress(backup.read_bytes()[HEADER:]))
    with closing(sqlite3.connect(inner)) as db:
        db.executescript(script)
    return wrapped(inner.read_bytes(), backup.with_suffix(".edited"))
