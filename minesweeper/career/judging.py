"""Judging each stored game once, newest first, in other processes."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from time import monotonic

from ..background import report_progress
from ..background.processes import AbortedError, in_processes
from ..solver.verdicts import count_mistakes, review
from ..solver.work import fits_solver
from ..storage import Store, StoredGame
from ..storage.archive import FALSE_START, Archive, Judged
from .habits import habits_of, is_false_start

JUDGING_SECONDS = 120  # for one game
_FETCHED = 20  # games at a time
_WRITE_EVERY = 0.5  # seconds


def judge_games(store: Store) -> Iterator[int]:
    """Judge and save every game that waits for it, and yield how many are left now and then."""
    archive = Archive(store)
    ids = archive.unjudged()
    games = chain.from_iterable(
        archive.fetch(ids[first:][:_FETCHED]) for first in range(0, len(ids), _FETCHED)
    )
    found, written_at = [], monotonic()
    yield len(ids)
    with closing(in_processes(_judge, games, lambda game: JUDGING_SECONDS)) as calls:
        for done, (game, call) in enumerate(calls, 1):
            report_progress(0)
            try:
                found.append((game, call.result()))
            except AbortedError:
                found.append((game, Judged()))
            if monotonic() > written_at + _WRITE_EVERY:
                archive.save_judged(found)
                found, written_at = [], monotonic()
            yield len(ids) - done
    if found:
        archive.save_judged(found)
    yield 0


def _judge(stored: StoredGame) -> Judged:
    """Count a stored game's figures and mistakes, and find why it was lost and what it shows."""
    with suppress(ValueError):
        record = stored.record()
        game, counts = record.game, record.counts()
        if not fits_solver(game.level):
            return Judged(counts)
        judgements = review(game)
        counts = counts._replace(mistakes=count_mistakes(judgements))
        if is_false_start(record):
            return Judged(counts, FALSE_START)
        habits = habits_of(record, judgements)
        return Judged(counts, habits.cause, habits)
    return Judged()
