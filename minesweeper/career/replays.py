"""Judging the replays in files, folders and archives, without storing them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..background.processes import in_processes
from ..engine import Level
from ..formats.content import FormatError
from ..formats.sources import extension_of, sources
from ..formats.toollib import abort_as_format_error, time_limit
from ..model.habits import Habits
from ..solver.verdicts import review
from ..solver.work import fits_solver
from ..storage.imports import fingerprint
from ..text import tr
from .habits import habits_of, is_false_start
from .importing import LoadedFile, load_file, read_replay
from .judging import JUDGING_SECONDS


class JudgedReplay(NamedTuple):
    """What is needed of a game from a file to coach its player."""

    key: str  # the same for two files of one game
    level: Level
    when: float  # as a Unix time
    won: bool
    helped: bool
    false_start: bool
    habits: Habits | None  # None for a false start, and on a board too large for the solver


def judge_replays(
    paths: Sequence[Path], complain: Callable[[str], object]
) -> Iterator[JudgedReplay]:
    """Yield each game under these paths once. `complain` gets a line for each bad file."""
    seen, files = set[str](), map(load_file, sources(paths))
    calls = in_processes(_judge, files, lambda file: time_limit(file.data or b"") + JUDGING_SECONDS)
    with closing(calls):
        for (source, *_), call in calls:
            try:
                with abort_as_format_error(extension_of(source.name)):
                    game = call.result()
            except FormatError as error:
                complain(f"{source.place}: {error}")
                continue
            if game and game.key not in seen:
                seen.add(game.key)
                yield game


def _judge(file: LoadedFile) -> JudgedReplay | None:
    """Read and judge a file in a worker; None if it is no replay, and was only in a folder."""
    if not (replay := read_replay(file)):
        if file.source.named:
            raise FormatError(tr("not a replay"))
        return None
    if replay.disputed:
        raise FormatError(replay.warning)
    record, game = replay.record, replay.record.game
    won = record.result == "won"
    false_start = is_false_start(record)
    return JudgedReplay(
        fingerprint(record),
        game.level,
        record.date.timestamp(),
        won,
        record.exposed,
        false_start,
        habits_of(record, review(game)) if fits_solver(game.level) and not false_start else None,
    )
