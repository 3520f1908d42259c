"""How slow work tells how far it has come, and learns that it is to stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .tasks import give_way

# Whoever runs the work sets this. It is told the fraction done, and stops the work by raising.
watcher: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda _: None)


class CancelledError(Exception):
    """Raised by `report_progress` in work that is to stop."""


def report_progress(fraction: float) -> None:
    """Say how much of the work is done, or 0 if that is not known. Cancelled work ends here."""
    give_way(fraction)
    watcher.get()(fraction)


@contextmanager
def part_of_work(fraction: float) -> Iterator[None]:
    """Whatever reports its own progress inside this block reports `fraction` instead."""
    watch = watcher.get()
    watch(fraction)
    token = watcher.set(lambda _: watch(fraction))
    try:
        yield
    finally:
        watcher.reset(token)
