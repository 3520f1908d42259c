"""Values go in and come back, and nothing is applied until the loop asks."""

import threading

import pytest

from minesweeper.background import Task, deliver, report_progress, running_jobs, start, stream
from tools.driver import finish_jobs


def test_a_result_waits_for_the_loop_and_is_applied_once_on_its_thread():
    go, seen = threading.Event(), []
    job = start(lambda: go.wait() and 42, lambda n: seen.append((n, threading.current_thread())))
    assert (deliver(), job.running) == (False, True)
    go.set()
    finish_jobs()
    assert (seen, job.running) == ([], True)
    assert (deliver(), deliver()) == (True, False)
    assert (seen, job.running, running_jobs) == ([(42, threading.main_thread())], False, [])


def test_quick_work_is_applied_within_its_patience():
    seen = []
    assert not start(lambda: 1, seen.append, patience=30).running
    assert seen == [1]


def test_with_no_patience_even_work_that_is_over_waits_for_the_loop(monkeypatch):
    monkeypatch.setattr(Task, "at_once", True)
    done, seen = [], []
    start(lambda: done.append(1) or 2, seen.append)
    assert (done, seen) == ([1], [])
    assert (deliver(), seen) == (True, [2])


def counting(reached, go):
    yield 1
    report_progress(0.5)
    reached.set()
    go.wait()
    report_progress(0.6)
    yield 2


@pytest.mark.parametrize(("end", "applied"), [("wait", [1, 2]), ("stop", [1]), ("cancel", [])])
def test_stopping_keeps_what_was_yielded_and_cancelling_does_not(end, applied):
    reached, go, seen = threading.Event(), threading.Event(), []
    job = stream(lambda: counting(reached, go), seen.append, seen.append)
    reached.wait()
    assert job.progress == 0.5
    end == "wait" or getattr(job, end)()
    go.set()
    job.wait()
    assert (seen, job.running, running_jobs) == (applied, False, [])


def raising(error, go):
    go.wait()
    raise error


@pytest.mark.parametrize(
    ("error", "cause"),
    [(ValueError("too many mines"), "too many mines"), (OSError(28, "", "a.txt"), "a.txt")],
)
@pytest.mark.parametrize("cancelled", [False, True])
def test_an_error_for_the_player_comes_in_words_unless_it_is_unwanted(error, cause, cancelled):
    go, causes = threading.Event(), []
    job = start(lambda: raising(error, go), pytest.fail, causes.append)
    cancelled and job.cancel()
    go.set()
    job.wait()
    assert [cause in each for each in causes] == [True] * (not cancelled)


def test_a_bug_is_raised_in_the_loop_once():
    go = threading.Event()
    start(lambda: raising(KeyError("oops"), go), pytest.fail, pytest.fail)
    go.set()
    finish_jobs()
    with pytest.raises(KeyError):
        deliver()
    assert not deliver()


def test_work_done_at_once_is_still_applied_by_the_loop_and_watched_by_its_own_job(monkeypatch):
    monkeypatch.setattr(Task, "at_once", True)
    seen = []
    job = stream(lambda: [report_progress(0.5), threading.current_thread()], seen.append)
    job.cancel()
    report_progress(0.9)  # not the job's, so it is not cancelled
    job = stream(lambda: [report_progress(0.5), threading.current_thread()], seen.append)
    assert seen == []
    job.wait()
    assert (seen, job.progress) == ([None, threading.main_thread()], 0.5)
