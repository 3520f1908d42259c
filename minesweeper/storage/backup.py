"""Backing up a whole store as one file, and adding such a file to a store. Both belong in a job."""

import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..model import local_time
from .backups.arrivals import Arrivals
from .backups.copying import copy_store
from .backups.file import is_backup, pack, unpack
from .backups.games import Outcome, merge_games
from .backups.incoming import opened
from .backups.learn import Learnt
from .database import FILE_NAME, cannot_save
from .store import Store

__all__ = ["SUFFIX", "Added", "add_backup", "is_backup", "write_backup"]

SUFFIX = ".msbackup"


class Added(NamedTuple):
    """What came of adding a backup. Each of its games is in just one of the first five counts."""

    games: int = 0  # that were new
    known: int = 0  # that were here already
    updated: int = 0  # that were here, but the backup's copy has taken their place
    in_play: int = 0  # that it would have updated, but they are open in a running game
    left_out: int = 0  # as they are damaged, or in a mode that this release lacks
    unfinished: int = 0  # of the new and updated games, those that can be continued, unranked
    unranked: int = 0  # games here that lost their rank, as their board was seen elsewhere
    learn: bool = False  # whether Learn gained anything


def write_backup(store: Store, folder: Path) -> Path:
    """Back up all that the store holds, and its unsaved games, to a new file in `folder`.

    Raises `OSError` if the folder does not take it, and `ValueError` if the store cannot be read or
    is too large for a backup.
    """
    folder.mkdir(parents=True, exist_ok=True)
    # In the folder itself, since the store's disk may be the one that is full.
    with TemporaryDirectory(prefix=".backup-", dir=folder) as scratch:
        copy, draft = Path(scratch, FILE_NAME).absolute(), Path(scratch, "draft")
        try:
            copy_store(store, copy)
        except sqlite3.Error as error:
            raise cannot_save(error) from error
        pack(copy, draft)
        return draft.replace(_reserve_name(folder))


def add_backup(store: Store, path: Path) -> Added:
    """Merge a backup's games and progress in Learn into the store.

    A bad file raises `ValueError` before anything is changed. An `OSError`, a cancel or a kill may
    leave a part of it added, and adding it again brings the rest. Games may get new ids.
    """
    with TemporaryDirectory(prefix="minesweeper-") as scratch:
        unpack(path, copy := Path(scratch, FILE_NAME).absolute())
        with opened(copy) as backup:
            learnt, arrivals = Learnt.of_backup(backup), Arrivals(store, backup)
            # Learn goes first: once a studied game is here, its missing puzzle counts as learnt.
            gained = store.db.write_now(learnt.merge_into)
            counts = merge_games(store, arrivals)
    return Added(**{each.value: counts[each] for each in Outcome}, learn=gained)


def _reserve_name(folder: Path) -> Path:
    """Make an empty file with today's date in its name, and a number if that name is taken."""
    stem, number = f"minesweeper-{local_time():%Y-%m-%d}", 1
    while True:
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}"
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            number += 1
        else:
            return path
