"""Bringing files, folders and archives of replays into the store."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from contextvars import Context
from enum import Enum, auto
from hashlib import blake2b
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from ..background import CancelledError, Task, report_progress
from ..background.processes import in_processes
from ..formats.content import NOTHING_OPENED, FormatError, ReplayFile
from ..formats.files import as_format_error, replay_in
from ..formats.sources import Candidate, extension_of, sources
from ..formats.toollib import abort_as_format_error, time_limit
from ..storage import Store
from ..storage.imports import Imports, Packed
from ..text import one_line, sentences, tr, trn

_BATCH, _BATCH_SECONDS = 200, 1  # at most, in one transaction
_MOST_NAMES = 1000


class Outcome(Enum):
    """What an import counts: first its files, and then the games that they held."""

    FOUND = auto()
    READ = auto()
    DISPUTED = auto()  # read, but it claims a result that it does not reach
    PASSED_OVER = auto()
    UNREAD = auto()
    ADDED = auto()
    REPEATED = auto()


class ImportStep(NamedTuple):
    """One step of an import: so many more of an outcome, and any line to tell the player."""

    outcome: Outcome
    more: int = 1
    line: str = ""
    player: str | None = None  # of a game that was read


class ImportReport:
    """All the `ImportStep` of one import so far, added up."""

    def __init__(self) -> None:
        self.counts, self.players, self.lines = Counter[Outcome](), Counter[str](), list[str]()

    def add(self, step: ImportStep) -> None:
        """Count one step of the import, and keep its line and its player's name."""
        self.counts[step.outcome] += step.more
        if step.line:
            self.lines.append(step.line)
        if step.player is not None and (
            step.player in self.players or len(self.players) < _MOST_NAMES
        ):
            self.players[step.player] += 1

    @property
    def done(self) -> int:
        """How many files have been dealt with."""
        return self.bad + self.counts[Outcome.READ] + self.counts[Outcome.PASSED_OVER]

    @property
    def bad(self) -> int:
        """How many files could not be read, or claim a result that they do not reach."""
        return self.counts[Outcome.UNREAD] + self.counts[Outcome.DISPUTED]

    def summary(self) -> str:
        """What came of the import, in a few sentences."""
        counts = self.counts
        lines = {
            Outcome.ADDED: trn(
                "Imported {count} game.", "Imported {count} games.", counts[Outcome.ADDED]
            ),
            Outcome.REPEATED: trn(
                "{count} was here already.", "{count} were here already.", counts[Outcome.REPEATED]
            ),
            Outcome.PASSED_OVER: trn(
                "{count} file is not a replay.",
                "{count} files are not replays.",
                counts[Outcome.PASSED_OVER],
            ),
            Outcome.UNREAD: trn(
                "{count} could not be read.", "{count} could not be read.", counts[Outcome.UNREAD]
            ),
        }
        return sentences(*(lines[each] for each in lines if counts[each] or each is Outcome.ADDED))


class LoadedFile(NamedTuple):
    """A file's bytes, for a worker to read. One that is no replay by its name has none."""

    source: Candidate
    data: bytes | None = None
    error: str = ""  # why its bytes could not be had


def import_files(store: Store, paths: Sequence[Path]) -> Iterator[ImportStep]:
    """Import every replay under these paths. Raises `OSError` if the store takes no more.

    If it is cancelled or interrupted, it still stores and reports what it has read.
    """
    whole = sorted(os.path.abspath(path) for path in paths)  # noqa: PTH100
    key = blake2b(ascii(whole).encode(), digest_size=16).hexdigest()
    title = one_line(Path(whole[0]).name + ", …" * (len(whole) > 1))
    imports, waiting = Imports(store), list[Packed]()

    def save() -> list[ImportStep]:
        """Store the games that wait, and return how many were new and how many repeated."""
        games, waiting[:] = waiting.copy(), []
        added = Context().run(imports.add, key, title, games)  # where no cancel reaches it
        return [ImportStep(Outcome.ADDED, added), ImportStep(Outcome.REPEATED, len(games) - added)]

    total = 0
    for total, _ in enumerate(sources(paths), 1):  # noqa: B007
        report_progress(0)
    yield ImportStep(Outcome.FOUND, total)
    files, saved_at = map(load_file, sources(paths)), monotonic()
    try:
        with closing(
            in_processes(_read, files, lambda file: time_limit(file.data or b""))
        ) as calls:
            for done, (file, call) in enumerate(calls, 1):
                yield _collect(file.source, call, waiting)
                report_progress(done / max(total, done))
                if len(waiting) >= _BATCH or monotonic() > saved_at + _BATCH_SECONDS:
                    yield from save()
                    saved_at = monotonic()
    except (CancelledError, KeyboardInterrupt):
        yield from save()
        raise
    yield from save()


def load_file(source: Candidate) -> LoadedFile:
    """Read a file's bytes, from the disk or from its archive."""
    plain = source._replace(read=None)  # which can go to another process
    try:
        with as_format_error():
            return LoadedFile(plain, source.read() if source.read else None)
    except FormatError as error:
        return LoadedFile(plain, error=str(error))


def read_replay(file: LoadedFile) -> ReplayFile | None:
    """The replay in a file; None if it is of another kind. Raises `FormatError` if it is bad."""
    source, data, error = file
    if error:
        raise FormatError(error)
    replay = None if data is None else replay_in(data, extension_of(source.name))
    if replay and not replay.record.game.first_open:
        raise FormatError(tr(NOTHING_OPENED))
    return replay


def _read(file: LoadedFile) -> tuple[Packed | None, ImportStep]:
    """Parse a file in a worker. Return its packed game if it is a replay, and what to report."""
    source = file.source
    if not (replay := read_replay(file)):
        line = tr("{file}: not a replay, so it is passed over", file=source.place)
        return None, ImportStep(Outcome.PASSED_OVER, line=one_line(line) if source.named else "")
    return Packed.of(replay.record, one_line(source.name)), ImportStep(
        Outcome.DISPUTED if replay.disputed else Outcome.READ,
        line=replay.warning and one_line(f"{source.place}: {replay.warning}"),
        player=replay.record.name,
    )


def _collect(
    source: Candidate, call: Task[tuple[Packed | None, ImportStep]], games: list[Packed]
) -> ImportStep:
    """Add the game that a worker has read to `games`, and say what became of its file."""
    try:
        with abort_as_format_error(extension_of(source.name)):
            game, step = call.result()
    except FormatError as error:
        return ImportStep(Outcome.UNREAD, line=one_line(f"{source.place}: {error}"))
    if game:
        games.append(game)
    return step
