"""Writes games to new replay files."""

import tempfile
from collections.abc import Sequence
from itertools import count, filterfalse
from pathlib import Path
from typing import NamedTuple

from .. import formats
from ..background import part_of_work
from ..model import GameRecord
from ..storage import Store
from ..text import tr

_MOST_LETTERS = 30  # of a name; in UTF-8 each may take four of a file name's 255 bytes


def free_path(folder: Path, stem: str, extension: str) -> Path:
    """A numbered name that no file in `folder` has yet. The folder is made if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    return next(filterfalse(Path.exists, (folder / f"{stem}-{n}{extension}" for n in count(1))))


def export_path(record: GameRecord, folder: Path, extension: str, named: bool = False) -> Path:
    """The path for a game's new file in `folder`.

    The file is called after the level and the date; if `named`, after the player, the result and
    the time too, so that it can be found among many.
    """
    stem = f"{str(record.game.level).replace('/', '-')}-{record.date:%Y-%m-%d}"
    if named:
        name = "".join(char if char.isalnum() else "_" for char in record.name[:_MOST_LETTERS])
        seconds = f"{record.ms // 10 / 100:.2f}"
        stem = "-".join(filter(None, (stem, name.strip("_"), record.result, seconds)))
    return free_path(folder, stem, extension)


def write_export(record: GameRecord, folder: Path, extension: str, named: bool = False) -> Path:
    """Write a game to a new file in `folder`, and return its path."""
    formats.write(formats.ReplayFile(record), path := export_path(record, folder, extension, named))
    return path


class Exported(NamedTuple):
    """The outcome of exporting many games: where, how many, and why any were left out."""

    folder: Path
    written: int
    errors: list[str]


def export_games(store: Store, ids: Sequence[int], folder: Path, extension: str) -> Exported:
    """Write each of these stored games to a file.

    One that cannot be written is left out, and so is one that is not over, to keep its mines
    secret.
    """
    errors, running = [], {score.id for score in store.unfinished()}
    folder.mkdir(parents=True, exist_ok=True)
    for done, game_id in enumerate(ids):
        try:
            if game_id in running:
                raise ValueError(tr("stored game {id} is not over", id=game_id))
            with part_of_work(done / len(ids)):
                write_export(store.load(game_id), folder, extension, named=True)
        except ValueError as error:
            if isinstance(error.__cause__, OSError):  # the others would fare no better
                raise
            errors.append(str(error))
    return Exported(folder, len(ids) - len(errors), errors)


def write_unsaved_games(records: Sequence[GameRecord]) -> Path:
    """Write the replays that the store cannot take to the first folder that can, and return it."""
    import platformdirs

    def write(folder: Path) -> Path:
        """Write all the replays to this folder, and return it."""
        for record in records:
            write_export(record, folder, ".rawvf")
        return folder

    try:
        return write(platformdirs.user_documents_path() / "Minesweeper")
    except (OSError, ValueError):
        return write(Path(tempfile.gettempdir(), "Minesweeper"))
