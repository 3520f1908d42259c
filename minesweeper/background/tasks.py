"""Where work runs. This is the one place that chooses, and the one that starts a thread."""

import sys
from collections.abc import Callable, Iterator
from contextvars import Context
from functools import partial
from time import monotonic
from typing import ClassVar, Generic, TypeVar

if sys.platform == "emscripten":
    from .turns import Event, begin, give_way
else:
    from threading import Event, Thread

    def begin(call: Callable[[], None]) -> None:
        Thread(target=call, daemon=True).start()

    def give_way(fraction: float) -> None:
        """Do nothing: the system shares the time among threads."""


HAS_PROCESSES = sys.platform != "emscripten"

T = TypeVar("T")


class Task(Generic[T]):
    """One call of a function, and its result or its error.

    `concurrent.futures` would add its import of `logging` to every launch, and its threads would
    keep the program alive while a file dialog is open.
    """

    # If set, there is no other thread or process: each call is made whole as it is asked for.
    at_once: ClassVar[bool] = False

    def __init__(self, work: Callable[[], T]) -> None:
        self._over = Event()
        self._error: BaseException | None = None

        def call() -> None:
            Context().run(self._run, work)  # an empty one, as a thread has

        call() if Task.at_once else begin(call)

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for its end, for at most that long, and say whether it has come."""
        return self._over.wait(seconds)

    def result(self) -> T:
        """Wait for its end, and return or raise what the function did."""
        self.wait()
        if self._error:
            raise self._error
        return self._result

    def _run(self, work: Callable[[], T]) -> None:
        """Call the function, and keep its result or its error."""
        try:
            self._result = work()
        except BaseException as error:
            self._error = error
        self._over.set()


class Steps:
    """What stands in for a `Task` where there is no other thread: whoever waits does its work.

    The work is a generator, and a wait ends only between two of its steps.
    """

    def __init__(self, steps: Iterator[object]) -> None:
        self._steps, self._context = steps, Context()
        self._error: BaseException | None = None

    def wait(self, seconds: float | None = None) -> bool:
        """Do one step and as many more as fit in that time, and say whether that was all."""
        began = monotonic()
        try:
            self._context.run(next, self._steps)
            while seconds is None or monotonic() < began + seconds:
                self._context.run(next, self._steps)
        except StopIteration:
            return True
        except BaseException as error:
            self._error = error
            return True
        return False

    def result(self) -> None:
        """Do all that is left, and raise any error of the work's."""
        self.wait()
        if self._error:
            raise self._error


def run_steps(steps: Iterator[object]) -> Task[list[object]] | Steps:
    """Begin work that is a generator, beside the loop if it can be, and else between its frames."""
    return Steps(steps) if Task.at_once else Task(partial(list, steps))
