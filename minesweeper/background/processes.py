"""Calls in other processes, where they can use every core, hold up no frame, and abort or hang.

A worker is kept for a while after its call, as starting one takes a hundred times as long. The
pools of `multiprocessing` do not serve: they cannot stop one call, and they hang or break as a
whole if one worker dies, as it does on a bad replay.
"""

import atexit
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from threading import Semaphore, Timer
from typing import Any, TypeVar

from ..text import current_language, set_language, tr
from .progress import CancelledError, report_progress
from .tasks import HAS_PROCESSES, Task

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = min(os.cpu_count() or 1, 8)
KEPT_SECONDS = 30
AS_WORKER = "--as-worker"  # for a download, in which the only Python is the game itself
_AHEAD, _AHEAD_BYTES = 8, 16 * 2**20  # the calls for each core, and the bytes in all, that may wait
_POLL = 0.02  # seconds between two chances to cancel
_GRACE = 0.2  # for a cancelled call to end by itself, which spares its worker
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class AbortedError(Exception):
    """The call ended its process."""


class OverdueError(AbortedError):
    """The call passed its time limit, which is this error's argument."""


def in_processes(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    seconds: Callable[[Item], float],
    cores: int = CORES,
) -> Generator[tuple[Item, Task[Result]], None, None]:
    """Call a module's function on each item, and yield each item with its ended call, in order.

    `seconds` gives an item's time limit. Closing the generator stops the calls that have begun.
    """
    if Task.at_once or not HAS_PROCESSES:
        for item in items:
            task = Task(partial(function, item))
            while not task.wait(_POLL):
                report_progress(0)
            yield item, task
        return
    calls, begun = _Calls(cores), deque[tuple[Item, Task[Result], int]]()

    def oldest() -> tuple[Item, Task[Result]]:
        """Wait for the earliest call that has begun, and return it with its item."""
        while not begun[0][1].wait(_POLL):
            report_progress(0)
        return begun.popleft()[:2]

    try:
        for item in items:
            request = pickle.dumps((current_language(), function, item))
            begun.append((item, Task(partial(calls.make, request, seconds(item))), len(request)))
            while len(begun) > _AHEAD * cores or sum(each[2] for each in begun) > _AHEAD_BYTES:
                yield oldest()
        while begun:
            yield oldest()
    finally:
        calls.cancel(task for _, task, _ in begun)


class _Calls:
    """Shares out the calls of one `in_processes` among a number of workers."""

    def __init__(self, cores: int) -> None:
        self._free_cores, self._busy, self._cancelled = Semaphore(cores), set[_Worker](), False

    def make(self, request: bytes, seconds: float) -> Any:
        """Wait for a free core, have a worker make the pickled call, and return its result."""
        with self._free_cores:
            if self._cancelled:
                raise CancelledError
            self._busy.add(worker := _take_worker())
            try:
                result, error = worker.call(request, seconds)
            finally:
                self._busy.remove(worker)
            worker.keep_idle()
        if error:
            raise error
        return result

    def cancel(self, tasks: Iterable[Task[Any]]) -> None:
        """Return once these calls are over, killing the workers of any that do not end soon."""
        self._cancelled = True
        for task in tasks:
            while not task.wait(_GRACE):
                for worker in self._busy.copy():
                    worker.process.kill()


class _Worker:
    """A process that makes one call after another."""

    def __init__(self) -> None:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)  # for a library's crash.log
        start = ["-P", "-c", _START, *map(os.path.abspath, sys.path)]
        self.process = Popen(
            [sys.executable, *([AS_WORKER] if getattr(sys, "frozen", False) else start)],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            cwd=self._folder.name,
        )
        self._timer, self._overdue = Timer(0, self.close), False
        if not (self.process.stdout and self.process.stdout.read(1)):
            self.close()
            raise RuntimeError(tr("the game could not start a second process of its own"))

    def call(self, request: bytes, seconds: float) -> tuple[Any, Exception | None]:
        """Make a pickled call, and return its result and its error. Raises `AbortedError`."""
        assert self.process.stdin and self.process.stdout
        self._set_timer(seconds, self._time_out)
        try:
            self.process.stdin.write(request)
            self.process.stdin.flush()
            answer: tuple[Any, Exception | None] = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise OverdueError(seconds) if self._overdue else AbortedError from None
        return answer

    def keep_idle(self) -> None:
        """Offer this worker to the next call, for `KEPT_SECONDS`."""
        self._set_timer(KEPT_SECONDS, self.close_if_idle)
        _idle.append(self)

    def close_if_idle(self) -> None:
        with suppress(ValueError):  # it has been taken for a call after all
            _idle.remove(self)
            self.close()

    def close(self) -> None:
        """Kill the process, and remove its folder."""
        self._timer.cancel()
        self.process.kill()
        with suppress(OSError), self.process:
            pass
        self._folder.cleanup()

    def _time_out(self) -> None:
        """Kill the process, because its call has taken too long."""
        self._overdue = True
        self.process.kill()

    def _set_timer(self, seconds: float, then: Callable[[], None]) -> None:
        """Call `then` after that long, in place of whatever the last timer was to call."""
        self._timer.cancel()
        self._timer = Timer(seconds, then)
        self._timer.daemon = True
        self._timer.start()


_idle: list[_Worker] = []


@atexit.register
def close_idle_workers() -> None:
    for worker in _idle.copy():
        worker.close_if_idle()


def _take_worker() -> _Worker:
    """An idle worker that is still alive, or else a new one."""
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.close()
        return worker
    return _Worker()


def serve() -> None:
    """Run as a worker: answer calls until the pipe closes, as it does if the game is killed."""
    requests, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints goes nowhere
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        os.setpgid(0, 0)  # Ctrl+C is for the game
        os.nice(5)  # and so is the processor
    Task.at_once = True  # a worker needs no workers of its own
    answers.write(b"!")
    answers.flush()
    while requests.peek(1):
        language, function, item = pickle.load(requests)
        set_language(language)
        answer: tuple[object, Exception | None]
        try:
            answer = function(item), None
        except Exception as error:
            answer = None, error
        pickle.dump(answer, answers)
        answers.flush()
