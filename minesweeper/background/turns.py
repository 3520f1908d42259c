"""Threads for a browser, which has none: calls that take turns, each on a stack of its own.

Work gives the others a turn whenever it has reported progress for a few milliseconds, and
whoever waits gives up theirs. That needs WebAssembly's stack switching (JSPI).
"""

import asyncio
from collections.abc import Callable
from time import perf_counter

from pyodide.ffi import can_run_sync, run_sync

TURN = 0.012  # seconds, which is how long a press may have to wait
_PAUSE = 0.003  # any shorter, Pyodide uses no timer, and Chromium lets no input in between

_turn_ends = 0.0

# Called with the fraction done, in place of a switch, by a browser that cannot make one.
on_no_switch: Callable[[float], None] = lambda fraction: None  # noqa: E731


class Event:
    """What `threading.Event` is to threads."""

    def __init__(self) -> None:
        self._set = asyncio.get_event_loop().create_future()

    def set(self) -> None:
        self._set.set_result(None)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait until it is set, for at most that long, and say whether it is."""
        if not self._set.done() and seconds != 0:
            run_sync(asyncio.wait([self._set], timeout=seconds))
        return self._set.done()


def begin(call: Callable[[], None]) -> None:
    """Make a call on a new stack, at the next turn."""
    asyncio.get_event_loop().call_soon(call)


def give_way(fraction: float) -> None:
    """Let the page's events and the other calls in, if this one has had its turn."""
    global _turn_ends
    if perf_counter() >= _turn_ends:
        run_sync(asyncio.sleep(_PAUSE)) if can_run_sync() else on_no_switch(fraction)
        _turn_ends = perf_counter() + TURN
