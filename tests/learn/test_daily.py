import hashlib
import json
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from types import SimpleNamespace

import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE
from minesweeper.career.records import records, records_broken_by
from minesweeper.model.daily import Calendar, Daily, Try
from minesweeper.model.figures import TIME
from minesweeper.model.modes import GRADED
from minesweeper.play.dealer import Dealer
from minesweeper.play.session import Help
from minesweeper.storage.store import Store

from ..helpers import history, mines, played, safe_cells
from ..solver import grader

MONDAY = date(2026, 12, 21)
TODAY = date(2026, 12, 22)
PINNED = {
    "0001-01-01": "51966beab996a513",
    "2026-12-22": "8ced64a34068cb28",
    "2026-12-26": "e1274ec357470068",
    "2026-12-27": "86d8e3adc80d7819",
    "2027-01-04": "b48e92c022f56445",
    "2028-02-29": "d27ac0eeb60b9140",
    "2040-07-01": "7c3fad3ba3b13387",
    "9999-12-31": "d32e44f12247a582",
}


@pytest.mark.parametrize("day", PINNED)
def test_a_date_gives_the_same_board_for_ever(run, day):
    assert (
        hashlib.sha256(run("generate", "--daily", day)[1].encode()).hexdigest()[:16] == PINNED[day]
    )


def test_the_week_runs_from_easy_to_evil_without_numpys_random_stream(monkeypatch):
    monkeypatch.setattr("numpy.random.default_rng", None)
    grades = []
    for day in (MONDAY + timedelta(n) for n in range(7)):
        board, start = Daily(day).deal()
        assert board.level == INTERMEDIATE
        grades.append(grader.grade(board.mines.tolist(), start)[0])
    assert grades == ["easy", "medium", "medium", "hard", "hard", "hard", "evil"]


def test_the_gentle_board_is_a_beginner_one_of_at_most_two_numbers_and_never_changes(run):
    boards = [Daily(MONDAY + timedelta(n), BEGINNER).deal() for n in range(7)]
    assert {board.level for board, _ in boards} == {BEGINNER}
    grades = [grader.grade(board.mines.tolist(), start)[0] for board, start in boards]
    assert grades == ["easy"] * 3 + ["medium"] * 4
    printed = run("generate", "--daily", "2026-12-26", "--level", "beginner")[1]
    assert hashlib.sha256(printed.encode()).hexdigest()[:16] == "cf50797f43644102"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The player's own clock, which stands at 23:58 today until a test moves it."""
    clock = SimpleNamespace(now=datetime.combine(TODAY, time(23, 58), UTC))
    monkeypatch.setattr("minesweeper.play.session.local_time", lambda: clock.now)
    return clock


def begin(dealer, day=TODAY):
    session = dealer.begin_daily(dealer.daily_loader(Daily(day))())
    session.resume(0)
    if not session.started:
        session.dig(session.record.start)
    return session


def win(session):
    session.update(5000)
    while session.game.live:
        session.dig(safe_cells(session.game)[0])


def test_it_has_its_own_saved_place_and_touches_no_score_or_level(store):
    dealer = Dealer(store)
    (other := dealer.deal(EXPERT)).resume(0)
    other.dig((8, 8))
    daily = begin(dealer)
    daily.pause()
    assert dealer.saved.waiting.key == other.record.key
    dealer = Dealer(store)
    assert dealer.saved.waiting.key == other.record.key
    win(session := begin(dealer))
    assert session.record.key == daily.record.key
    assert (dealer.level, dealer.mode.key) == (EXPERT, "standard")
    mode = GRADED[Daily(TODAY).grade]
    assert (store.top_ten(INTERMEDIATE, mode), store.tally(INTERMEDIATE, mode).played) == ([], 0)
    assert [score.result for score in history(store)] == ["won", "unfinished"]


def test_it_begins_at_the_marked_cell(store):
    dealer = Dealer(store)
    session = dealer.begin_daily(dealer.daily_loader(Daily(TODAY))())
    session.resume(0)
    session.dig(mines(session.game)[0])
    assert not session.game.moves


@pytest.mark.parametrize("how", ["clean", "helped", "lost first", "restarted", "late"])
def test_only_an_unaided_first_try_has_a_time_but_any_win_on_the_day_counts(store, clock, how):
    dealer, day = Dealer(store), TODAY - timedelta(how == "late")
    session = begin(dealer, day)
    if how == "helped":
        session.ask(Help.ODDS)
        assert not session.game.helped
        session.ask(Help.ODDS)
    if how == "lost first":
        session.dig(mines(session.game)[0])
        session = begin(dealer, day)
    if how == "restarted":
        (session := dealer.again(session.record)).resume(0)
        session.dig(session.record.start)
    win(session)
    assert session.record.fair == (how in ("clean", "late"))
    calendar = store.calendar()
    assert bool(calendar.time_on(Daily(day))) == (how in ("clean", "late"))
    assert calendar.first[Daily(day)].result == {
        "lost first": "lost",
        "restarted": "abandoned",
    }.get(how, "won")
    assert calendar.streak(clock.now) == (how != "late")


@pytest.mark.parametrize(("away", "days"), [(timedelta(minutes=3), 1), (timedelta(days=2), 0)])
def test_a_game_that_is_paused_over_midnight_counts_for_its_day(store, clock, away, days):
    begin(Dealer(store)).pause()
    clock.now += away
    win(begin(Dealer(store)))
    assert store.calendar().streak(datetime.combine(TODAY, time(23, 59), UTC)) == days


def test_only_the_first_try_to_end_has_a_time(store, data_dir, clock):
    first = begin(Dealer(store))
    with closing(Store(data_dir)) as other:
        second = begin(Dealer(other))
        second.dig(mines(second.game)[0])
    clock.now += timedelta(seconds=5)
    win(first)
    calendar = store.calendar()
    assert (first.record.fair, calendar.time_on(Daily(TODAY))) == (False, None)
    assert (calendar.first[Daily(TODAY)].result, Daily(TODAY) in calendar.won) == ("lost", True)


def test_a_daily_board_sets_no_records(store):
    mode = GRADED[Daily(TODAY).grade]
    store.save(played(ms=900_000, level=INTERMEDIATE, mode=mode.key))
    win(session := begin(Dealer(store)))
    assert records_broken_by(session.record, session.record.counts, store) is None
    assert records(store, INTERMEDIATE, mode.key)[True].figures[TIME].value == 900


def streak(now, *wins):
    """Each win is a day of December 2026, and when it ended."""
    moment = lambda text: datetime.fromisoformat(f"2026-12-{text}")  # noqa: E731
    tries = (
        Try(Daily(date(2026, 12, day)), "won", 120_000, True, False, moment(at)) for day, at in wins
    )
    return Calendar(tries).streak(moment(now))


RUN = (20, "20T10:00+00:00"), (21, "21T10:00+00:00"), (22, "22T23:00+00:00")


@pytest.mark.parametrize(
    ("now", "more", "days"),
    [
        ("22T23:30+00:00", [], 3),
        ("23T23:59+00:00", [], 3),
        ("24T00:01+00:00", [], 0),
        ("24T09:00+00:00", [(23, "24T00:01+00:00")], 4),  # midnight came in mid-game
        ("24T09:00+00:00", [(23, "24T08:00+00:00"), (24, "24T09:00+00:00")], 1),
        ("01T10:00+00:00", [], 3),  # the clock was set back
        ("01T10:05+00:00", [(1, "01T10:03+00:00")], 3),
        ("23T10:05+00:00", [(31, "31T10:00+00:00"), (23, "23T10:00+00:00")], 4),  # it ran ahead
        ("21T20:00-10:00", [], 3),  # west
        ("24T01:00+13:00", [], 3),  # east, past the 23rd
        ("24T02:00+13:00", [(24, "24T01:30+13:00")], 4),
    ],
)
def test_a_streak_outlasts_a_clock_that_was_set_back_and_a_change_of_zone(now, more, days):
    assert streak(now, *RUN, *more) == days


@pytest.mark.parametrize(
    "arguments",
    [
        "generate --daily 2026-02-30",
        "generate --daily 20261226",
        "generate --daily --level expert",
        "--daily 9999-01-01",
        "--grade fiendish",
        "--daily 2026-01-01 scores",
        "--grade evil --level beginner",
        "generate --grade hard --mode classic",
        "puzzle --technique all-mines",
        "puzzle --rating 399",
        "puzzle --rating 2601",
        "puzzle --rating 900 --technique hole",
    ],
)
def test_a_bad_date_grade_or_technique_gets_one_line(run, arguments):
    status, output, error = run(*arguments.split())
    assert (status, output, error.count("\n")) == (2, "", 1)


def test_generate_puzzle_analyze_and_scores_agree(run, store, tmp_path):
    def analyzed(*arguments):
        (path := tmp_path / "made.txt").write_text(run(*arguments)[1])
        return json.loads(run("analyze", "--json", path)[1])

    assert analyzed("generate", "--grade", "hard", "--level", "beginner")["grade"] == "hard"
    assert analyzed("puzzle", "--technique", "hole", "--seed", 3)["hint"][-1]["technique"] == "hole"
    assert run("puzzle", "--seed", 5) == run("puzzle", "--seed", 5) != run("puzzle", "--seed", 6)
    for mode in ("no-guess", "no-guess/easy"):
        store.settings.mode = mode
        (session := Dealer(store).deal(INTERMEDIATE)).resume(0)
        session.dig((8, 8))
        win(session)
    scores = json.loads(run("scores", "--json")[1])
    assert [(each["mode"], each["grade"]) for each in scores] == [
        ("no-guess", None),
        ("no-guess", "easy"),
    ]
    assert "Intermediate, no-guess easy" in run("scores")[1]
