"""Where work runs. This is the one place that chooses, and the one that starts a thread."""

import sys
from collections.abc import Callable
from contextvars import Context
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
