"""Selecting and sorting games, their records, and what they show."""

import shutil
from contextlib import closing
from datetime import timedelta, timezone
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from minesweeper import BEGINNER, EXPERT, Game, Level
from minesweeper.background import Task, deliver
from minesweeper.background.processes import AbortedError
from minesweeper.career.backlog import Backlog
from minesweeper.career.habits import cause_of
from minesweeper.career.judging import judge_games
from minesweeper.career.listing import Listing
from minesweeper.career.records import records, records_broken_by
from minesweeper.engine.level import SMALL_BEGINNER
from minesweeper.engine.moves import Kind
from minesweeper.formats import ReplayFile, write
from minesweeper.model.figures import EFFICIENCY, LIVE_FIGURES, SPEED, STNB, TIME
from minesweeper.model.habits import LossCause
from minesweeper.model.origins import Origin
from minesweeper.model.record import local_time
from minesweeper.model.selection import Order, Other, Selection, SortKey, Whose
from minesweeper.model.trend import trend_of
from minesweeper.solver.verdicts import review
from minesweeper.storage.imports import Imports
from minesweeper.storage.store import Store
from tools.driver import finish_jobs
from tools.players import scripted

from ..helpers import board, history, imported, played


def judge(store):
    assert [*judge_games(store)][-1] == 0


def bring(store, folder, *games):
    for number, record in enumerate(games):
        write(ReplayFile(record), folder / f"{number}.rawvf")
    imported(store, sorted(folder.glob("*.rawvf")))


def flagged(record):
    record.game.moves.insert(1, record.game.moves[0]._replace(kind=Kind.FLAG))
    return record


def ids(store, order=Order(descending=False), **selection):  # noqa: B008
    return Listing.of(store, Selection(**selection), order).ids.tolist()


def test_each_filter(store, tmp_path):
    week_ago = local_time() - timedelta(days=7)
    store.save(scripted(BEGINNER, 1, flags=True, date=week_ago))
    store.save(played("lost", level=EXPERT, mode="classic"))
    store.save(played(level=Level(9, 9, 11), origin=Origin.KNOWN))
    store.save(played("unfinished", origin=Origin.PRACTICE))
    bring(store, tmp_path, played(name="Bex"), played(name="Cy", ms=6000))
    store.settings.own_names = ["Cy"]
    assert ids(store) == [1, 2, 3, 5, 6]
    assert [ids(store, level=each) for each in (EXPERT, Other.LEVELS)] == [[2], [3]]
    assert (ids(store, mode="standard"), ids(store, result="lost")) == ([1, 3, 5, 6], [2])
    assert (ids(store, no_flags=False), ids(store, earned=True)) == ([1], [1, 2, 5, 6])
    assert [1 in ids(store, days=days) for days in (7, 8)] == [False, True]
    assert [ids(store, whose=each) for each in Whose][1:] == [[1, 2, 3, 6], [1, 2, 3], [5, 6]]


def test_games_sort_by_any_figure_as_they_show_it_and_unknowns_come_last(store):
    for seed in range(6):
        store.save(scripted(SMALL_BEGINNER, seed, flags=seed % 2, rashness=1))
    store.save(played("unfinished"))
    for figure in LIVE_FIGURES:
        for descending in (False, True):
            listing = Listing.of(store, Selection(), Order(figure, descending))
            values = [figure.of(score.counts) for score in listing]
            known = sorted((each for each in values if each is not None), reverse=descending)
            assert values == pytest.approx(
                known + [None] * (7 - len(known)), abs=1 if "path" in figure.needs else 0
            )


def test_names_sort_in_any_case_and_dates_in_any_zone(store):
    now = local_time()
    for name, hours, zone in (("émile", 2, -10), ("Zoe", 1, 10), ("ada", 3, 0), ("Élan", 0, 0)):
        record = played(name=name)
        record.date = (now + timedelta(hours=hours)).astimezone(timezone(timedelta(hours=zone)))
        store.save(record)
    assert (ids(store), ids(store, Order(SortKey.NAME, False))) == ([4, 2, 1, 3], [3, 2, 4, 1])


def test_only_unaided_unpaused_wins_of_ones_own_are_records(store, tmp_path):
    def win(ms, **more):
        return played(ms=ms, level=SMALL_BEGINNER, mode="classic", **more)

    paused, exposed, with_flags = win(1000), win(1100), flagged(win(7000))
    paused.paused = exposed.exposed = True
    for record in (
        win(6000),
        win(5000),
        paused,
        exposed,
        with_flags,
        win(900, origin=Origin.KNOWN),
    ):
        store.save(record)
    store.save(played("lost", 10, level=SMALL_BEGINNER, mode="classic"))
    bring(store, tmp_path, win(4000, name="Bex"), win(800, name="Bex", origin=Origin.KNOWN))
    bests, bbbv = records(store, SMALL_BEGINNER, "classic"), paused.game.board.bbbv
    assert (bests[True].figures[TIME], bests[False].figures[TIME]) == ((5, 2), (7, 5))
    assert (bests[True].wins, bests[True].times) == (2, {bbbv: (5, 2)})
    assert bests[True].figures[STNB].value == pytest.approx(36 * bbbv / 5**1.7)
    store.settings.own_names = ["Bex"]
    store.save(win(0))
    assert records(store, SMALL_BEGINNER, "classic")[True].figures[TIME] == (4, 8)
    assert records(store, SMALL_BEGINNER, "classic")[True].figures[SPEED] == (bbbv / 4, 8)


def test_a_win_breaks_the_records_that_it_beats(store):
    def broken(ms, clicks, paused=False):
        record = played(ms=ms)
        record.clicks.left, record.paused = clicks, paused
        store.save(record)
        found = records_broken_by(record, record.counts, store)
        return found and (found.figures, bool(found.at_bbbv))

    assert [broken(5000, 50), broken(5000, 50), broken(1000, 9, paused=True)] == [None] * 3
    assert broken(6000, 40) == ([EFFICIENCY], False)
    assert broken(4000, 40) == ([TIME, SPEED], True)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([(0, 0)], LossCause.BAD_LUCK),
        ([(3, 0), (1, 1)], LossCause.PROVABLE_MINE),
        ([(3, 0), (0, 0)], LossCause.NEEDLESS_GUESS),
        ([(3, 0), "flag"], LossCause.WRONG_FLAG),
        ([(3, 0)], None),
    ],
)
def test_why_a_game_was_lost(moves, cause):
    game = Game.on(board("*...* .*.*. ..... ....."))
    for number, move in enumerate(moves):
        at = 5000 * number
        (game.flag((1, 0)), game.chord((2, 0))) if move == "flag" else game.open(move, at)
    assert cause_of(game, review(game)) == cause


@pytest.mark.parametrize("gap", [1, 1000])
def test_one_game_sets_no_trend_but_many_do(gap):
    when, steady = np.r_[0:14, 13 + gap].astype(float), 2 + np.sin(np.arange(14)) / 50
    trend = trend_of(when, np.r_[steady, 0.5])
    assert (trend.change, trend.now) == (0, pytest.approx(2, abs=0.02))
    assert all(abs(value - 2) < 0.02 for _, value in trend.line)
    assert trend_of(when, np.r_[steady[:9], steady[:6] - 0.5]).change == pytest.approx(
        -0.5, abs=0.03
    )


def test_chance_alone_seldom_makes_a_trend():
    games = np.random.default_rng(1).lognormal(size=(200, 30))
    assert sum(bool(trend_of(np.arange(30.0), each).change) for each in games) < 20


def test_the_backlog_waits_while_a_game_is_played_and_judges_each_game_once(store):
    for record in (played("lost"), played(), played("unfinished")):
        store.save(record)
    store.writer.write(
        "damage", lambda db: db.execute("UPDATE logs SET moves = x'00' WHERE game = 2")
    )
    backlog = Backlog(store)
    backlog.wanted = True
    backlog.update(allowed=False)
    assert not finish_jobs()
    backlog.update(allowed=True)
    backlog.update(allowed=False)  # a game begins, and then ends
    backlog.update(allowed=True)
    assert (finish_jobs(), deliver(), backlog.left, backlog.wanted) == (True, True, 0, False)
    assert store.db.read("SELECT judged, mistakes NOT NULL FROM games") == [(1, 1), (1, 0), (0, 0)]
    commits = store.version
    judge(store)
    assert store.version == commits


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_games_of_an_older_store_get_their_figures(data_dir, number):
    data_dir.mkdir()
    fixture = Path(__file__).parents[1] / "storage" / f"version-{number}.sqlite3"
    shutil.copy(fixture, data_dir / "minesweeper.sqlite3")
    with closing(Store(data_dir)) as store:
        assert (
            records(store, BEGINNER, "standard")[True].wins
            + records(store, BEGINNER, "standard")[False].wins
            == 1
        )
        judge(store)
        for score in history(store):
            expected = store.load(score.id).counts()._replace(mistakes=score.mistakes)
            assert score.running or (score.counts, score.mistakes is None) == (expected, False)
        assert [each.games for each in Imports(store).batches()] == [1] * (number == 3)


def test_a_game_that_ends_its_worker_is_not_judged_again_and_again(store, monkeypatch):
    store.save(played())
    monkeypatch.setattr(Task, "at_once", True)
    with mock.patch("minesweeper.career.judging._judge", side_effect=AbortedError):
        judge(store)
    assert store.db.read("SELECT judged, mistakes FROM games") == [(1, None)]
