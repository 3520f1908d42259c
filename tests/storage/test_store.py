import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from minesweeper import BEGINNER, EXPERT, Level
from minesweeper.engine.mouse import Clicks, Input, MouseEvent
from minesweeper.engine.moves import Kind, Move
from minesweeper.model.figures import EFFICIENCY
from minesweeper.model.modes import MODES
from minesweeper.model.origins import Origin
from minesweeper.model.record import Tally
from minesweeper.model.settings import Settings
from minesweeper.storage.store import Store, data_folder, is_true_win

from ..helpers import history, mines, picture, played, safe_cells

STANDARD = MODES["standard"]


@pytest.mark.parametrize("origin", Origin)
@pytest.mark.parametrize(
    ("result", "exposed", "level"),
    [
        ("won", False, BEGINNER),
        ("won", True, BEGINNER),
        ("lost", False, BEGINNER),
        ("won", False, Level(9, 9, 11)),
    ],
)
def test_a_win_counts_on_the_road_alike_before_and_after_it_is_stored(
    store, origin, result, exposed, level
):
    record = played(result, level=level, origin=origin)
    record.exposed = exposed
    store.save(record)
    assert not store.unsaved and bool(store.kinds_won()) == is_true_win(record)


def test_each_level_and_mode_has_its_ten_fastest(store):
    for ms in range(12_000, 0, -1000):
        store.save(played(ms=ms))
    store.save(played(ms=10, level=EXPERT))
    store.save(played(ms=20, mode="classic"))
    assert [s.ms for s in store.top_ten(BEGINNER, STANDARD)] == list(range(1000, 11_000, 1000))
    assert [s.ms for s in store.top_ten(BEGINNER, MODES["classic"])] == [20]


def test_the_latest_wins_are_oldest_first(store):
    for ms in (2000, 3000, 1000):
        store.save(played(ms=ms))
    assert [score.ms for score in store.latest_wins(BEGINNER, STANDARD)] == [2000, 3000, 1000]


@pytest.mark.parametrize(("ms", "divisor"), [(0, 1), (400, 1), (2000, 2)])
def test_points_count_a_win_as_at_least_a_second(store, ms, divisor):
    store.save(played(ms=ms))
    (score,) = history(store)
    assert score.points == 10 * score.bbbv**2 // divisor


@pytest.mark.parametrize("result", ["lost", "unfinished"])
def test_only_a_win_earns_points(store, result):
    store.save(played(result))
    assert [score.points for score in history(store)] == [0]


@pytest.mark.parametrize(("origin", "whole"), [(Origin.KNOWN, True), (Origin.PRACTICE, False)])
def test_a_stored_game_has_an_efficiency_only_if_all_its_clicks_were_counted(store, origin, whole):
    record = played("unfinished", origin=origin)
    record.clicks = Clicks(1, 0, 0)
    store.save(record)
    counts = store.load(store.unfinished()[0].id).counts()
    assert EFFICIENCY.of(counts) == (counts.solved if whole else None)


def test_only_an_unhelped_win_on_a_new_standard_board_is_ranked(store):
    helped = played()
    helped.game.play(Move(5000, Kind.HELP))
    for record in (
        played("lost"),
        played(origin=Origin.KNOWN),
        played(level=Level(9, 9, 11)),
        helped,
    ):
        store.save(record)
    assert [score.ranked for score in history(store)] == [False] * 4


def test_tallies_count_each_game_once(store):
    for result in ("won", "won", "won", "lost", "won", "unfinished", "won", "won"):
        store.save(record := played(result))
        store.save(record)
        store.abandon(record.key)
    assert store.tally(BEGINNER, STANDARD) == Tally(played=8, won=6, streak=2, best_streak=3)


def test_a_game_that_another_copy_gave_up_still_extends_the_streak(store):
    store.save(played())
    store.save(record := played("unfinished"))
    store.abandon(record.key)
    for cell in safe_cells(record.game):
        record.game.open(cell)
    store.save(record)
    assert store.tally(BEGINNER, STANDARD) == Tally(2, 2, 2, 2)


def test_a_win_from_before_the_last_loss_does_not_extend_the_streak(store):
    store.save(record := played("unfinished"))
    store.save(played("lost"))
    for cell in safe_cells(record.game):
        record.game.open(cell)
    store.save(record)
    assert store.tally(BEGINNER, STANDARD) == Tally(2, 1, 0, 1)


@pytest.mark.parametrize("origin", Origin, ids=lambda origin: origin.key)
def test_the_table_of_origins_says_what_is_tallied_and_listed(store, origin):
    store.save(played())
    for result in ("won", "lost", "unfinished"):
        store.save(record := played(result, origin=origin))
        store.abandon(record.key)
    store.save(played())
    expected = Tally(5, 3, 1, 2) if origin.ranks else Tally(2, 2, 2, 2)
    assert store.tally(BEGINNER, STANDARD) == expected
    listed = ["dealt", *[origin.key] * 3 * origin.listed, "dealt"]
    assert [store.load(score.id).origin.key for score in history(store)] == listed
    assert store.db.read("SELECT count(*) FROM games") == [(len(listed),)]


@pytest.mark.parametrize("origin", ["dealt", "known"])
@pytest.mark.parametrize("result", ["won", "lost"])
def test_saving_and_the_statistics_take_no_more_steps_after_many_games(store, origin, result):
    def steps_after(games):
        add = (
            "INSERT INTO games (rows, cols, mines, mode, bbbv, date, origin, result, ranked)"
            " VALUES (9, 9, 10, 'standard', 1, '2026-01-01', ?, ?, ?)"
        )
        rows, steps = [(origin, result, (origin, result) == ("dealt", "won"))] * games, []
        store.writer.write("games", lambda db: db.executemany(add, rows))
        store.writer.write("count", lambda db: db.set_progress_handler(lambda: steps.append(1), 1))
        for ending in ("won", "lost", "unfinished"):
            store.save(played(ending))
        store.abandon(store.unfinished()[0].key)
        for statistic in (store.tally, store.top_ten, store.latest_wins):
            statistic(BEGINNER, STANDARD)
        return len(steps)

    assert steps_after(100) * 1.1 > steps_after(5000)


def test_a_game_saved_bit_by_bit_loads_whole(store):
    record = played("unfinished")
    for cell in mines(record.game)[:3]:
        store.save(record)
        record.game.flag(cell, at=6000)
        record.trace.append(MouseEvent.on(cell, 6000, Input.RIGHT_DOWN))
    store.save(record)
    loaded = store.load(store.unfinished()[0].id)
    assert (loaded.game.moves, picture(loaded.game)) == (record.game.moves, picture(record.game))
    assert loaded.trace == record.trace


@pytest.mark.parametrize(
    "name", ["Robert'); DROP TABLE games;--", '"Zoë" Ωμέγα Яна', "地雷" * 20, " a\tb ", "007"]
)
def test_a_name_is_stored_as_typed(store, data_dir, name):
    store.save(played(name=name))
    store.settings.name = name
    with closing(Store(data_dir)) as again:
        assert history(again)[0].name == again.settings.name == name


@pytest.mark.parametrize("name", ["level", "mode", "name", "cell_size", "keys", "sound"])
@pytest.mark.parametrize(
    "nonsense",
    ["", "-7", "null", "[" * 9999, b"\xff", None, '{"NEW": 1}', f'"{"x" * 99}"'],
    ids=lambda value: repr(value)[:12],
)
def test_a_nonsense_setting_costs_only_itself(store, data_dir, name, nonsense):
    store.settings.marks = True
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("REPLACE INTO settings VALUES (?, ?)", (name, nonsense))
    with closing(Store(data_dir)) as again:
        assert asdict(again.settings) == asdict(Settings(marks=True))


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6])
def test_a_released_store_opens_whole(number, data_dir):
    data_dir.mkdir()
    fixture = f"version-{number}.sqlite3"
    shutil.copy(Path(__file__).with_name(fixture), data_dir / "minesweeper.sqlite3")
    with closing(Store(data_dir)) as store:
        assert (store.settings.name, store.settings.keys) == ("Zoë «Я»", {"FLAG": "g"})
        assert store.tally(BEGINNER, STANDARD) == Tally(played=3, won=1, streak=0, best_streak=1)
        games = [(s.result, s.mode, s.ms, s.ranked) for s in history(store)[::-1]]
        assert games == [
            ("won", "standard", 4321, True),
            ("lost", "standard", 1000, False),
            ("abandoned", "standard", 2000, False),
            ("won", "casual", 3000, False),
            ("unfinished", "no-guess", 7000, False),
        ]
        for score in history(store):
            record = store.load(score.id)
            assert record.result == score.result.replace("abandoned", "unfinished")
            assert (record.game.elapsed(record.at), record.game.board.bbbv) == (
                score.ms,
                score.bbbv,
            )
            assert record.trace
            assert record.clicks.left


def test_where_the_data_lives(data_dir, monkeypatch):
    assert data_folder(Path("chosen")) == Path("chosen")
    assert data_folder() == data_dir
    monkeypatch.delenv("MINESWEEPER_DATA_DIR")
    assert data_folder() == Path(__file__).resolve().parents[2] / "highscores"
    monkeypatch.setattr("minesweeper.assets.IN_CHECKOUT", False)
    assert data_folder().name == "minesweeper"
    assert data_folder().is_absolute()


def test_a_game_that_is_taken_over_after_a_kill_was_paused(store):
    store.save(played("unfinished"))
    assert store.take_over(*store.unfinished()).paused


def test_a_game_that_is_exposed_just_before_its_last_save_does_not_rank(store):
    store.save(record := played("unfinished"))
    store.expose(record.key)
    for cell in safe_cells(record.game):
        record.game.open(cell)
    store.save(record)
    assert [(score.result, score.ranked) for score in history(store)] == [("won", 0)]
