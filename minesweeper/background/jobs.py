"""Jobs: work that the loop starts, and whose results only the loop applies."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from ..text import describe_os_error
from .progress import CancelledError, watcher
from .tasks import Steps, Task, run_steps

T = TypeVar("T")
OnError = Callable[[str], object]  # it is given the cause, in words for the player

running_jobs: list["Job"] = []  # cancelled ones too, until their work has stopped


def ignore(_: object) -> None:
    """Do nothing with a result or an error."""


class Job:
    """A handle on work that `start` or `stream` has begun, to follow it or to cancel it."""

    def __init__(self) -> None:
        self.running = False  # and not cancelled, so the loop has yet to hear of its end
        self.progress = 0.0
        self._stopping = False
        self._results = deque[Callable[[], object]]()  # each bound to the function that applies it
        self.task: Task[list[object]] | Steps | None = None
        self._failed: OnError = ignore

    def stop(self) -> None:
        """End the work when it next reports progress. What it has yielded is still applied."""
        self._stopping = True

    def cancel(self) -> None:
        """Stop the work, and apply nothing more of it."""
        self._stopping, self.running = True, False

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for its end, for at most that long, and apply what has come. True if anything has.

        A `ValueError` or an `OSError` is for the player, and goes to the job's `failed`. Any other
        error is a bug, and is raised here.
        """
        if not (task := self.task):
            return False
        over, applied = task.wait(seconds), bool(self._results)
        while self._results and self.running:
            self._results.popleft()()
        if over and self.task:  # or else applying a result has waited for it already
            running_jobs.remove(self)
            wanted, self.running, self.task = self.running, False, None
            try:
                task.result()
            except CancelledError:
                pass
            except (ValueError, OSError) as error:
                if wanted:
                    self._failed(
                        describe_os_error(error) if isinstance(error, OSError) else str(error)
                    )
        return over or applied

    def _begin(
        self, work: Callable[[], Iterable[T]], each: Callable[[T], object], failed: OnError
    ) -> None:
        """Start the task that does the work, and queues its results for the loop."""

        def steps() -> Iterator[None]:
            watcher.set(self._note_progress)
            for number, result in enumerate(work()):
                self._results.append(partial(each, result))
                if number:  # so that work with one result ends in the step that finds it
                    yield

        self.running, self._failed = True, failed
        self.task = run_steps(steps())
        running_jobs.append(self)

    def _note_progress(self, fraction: float) -> None:
        """Take a report of progress from the work, and end the work if it is to stop."""
        self.progress = max(self.progress, fraction)
        if self._stopping:
            raise CancelledError


NO_JOB = Job()  # what a holder of a job starts with


def start(
    work: Callable[[], T],
    then: Callable[[T], object] = ignore,
    failed: OnError = ignore,
    patience: float = 0,
) -> Job:
    """Begin `work`. The loop gives its result to `then`, or its error to `failed`.

    If it ends within `patience` seconds that happens in this call, so quick work never flickers.
    With no patience it always happens in `deliver`, which tells the loop to show a new frame.
    """
    job = stream(lambda: [work()], then, failed)
    if patience:
        job.wait(patience)
    elif job.task:
        job.task.wait(0)  # where there is no other thread, this does the work
    return job


def stream(
    work: Callable[[], Iterable[T]], each: Callable[[T], object], failed: OnError = ignore
) -> Job:
    """Begin work that yields many results. The loop gives them to `each`, in order."""
    job = Job()
    job._begin(work, each, failed)
    return job


def deliver() -> bool:
    """Apply whatever the jobs have found since the last call, and say whether there was any."""
    return sum(job.wait(0) for job in running_jobs.copy()) > 0
