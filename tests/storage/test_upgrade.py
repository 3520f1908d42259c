"""Stores that release 1.0 wrote, and every way in which their upgrade can go wrong."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from minesweeper import BEGINNER, EXPERT
from minesweeper.model.modes import MODES
from minesweeper.model.origins import Origin
from minesweeper.model.record import Tally
from minesweeper.storage.archive import Archive
from minesweeper.storage.database import FILE_NAME
from minesweeper.storage.store import Store

from ..career.test_archive import judge
from ..helpers import history, played

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")

# Its games, in order. Won, Lost or Abandoned, in capitals if dealt and in small letters if known:
#   Beginner           W W l W a W L w w W w A W l W
#   Beginner, Classic  w w l
#   Expert             W w w L w
# and last an unfinished practice.
FIXTURE = Path(__file__).with_name("version-1-known-boards.sqlite3")
LISTED = 23
RECOUNTED = Tally(played=9, won=7, streak=2, best_streak=4)
COPY = "minesweeper.format-1.sqlite3"
STANDARD = MODES["standard"]

# Opens the store once it is told to, and dies at the first statement that starts as given.
OPENER = """
import os, sqlite3, sys
from pathlib import Path
from minesweeper.storage.store import Store
def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(lambda sql: sql.startswith(sys.argv[2]) and os._exit(9))
    return db
sqlite3.connect = connect
print(flush=True)
sys.stdin.readline()
store = Store(Path(sys.argv[1]))
print(len([*store.every_game()]))
store.close()
"""


def opener(folder, fatal="never"):
    command = [sys.executable, "-c", OPENER, folder, fatal]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    process.stdout.readline()
    return process


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def names(folder):
    return {path.name for path in folder.iterdir()} - {"locks"}


def assert_upgrades(folder):
    with closing(Store(folder)) as store:
        assert (store.db.error, store.db.repaired) == (None, None)
        assert store.tally(BEGINNER, STANDARD) == RECOUNTED
        assert len(history(store)) == LISTED
    assert names(folder) == {FILE_NAME, COPY}


@pytest.fixture
def old(data_dir):
    data_dir.mkdir()
    return Path(shutil.copyfile(FIXTURE, data_dir / FILE_NAME))


def test_known_boards_leave_the_tallies(old, store):
    assert store.tally(BEGINNER, STANDARD) == RECOUNTED
    assert store.tally(BEGINNER, MODES["classic"]) == Tally()
    assert store.tally(EXPERT, STANDARD) == Tally(played=2, won=1, streak=0, best_streak=1)
    store.save(played())
    assert store.tally(BEGINNER, STANDARD) == Tally(10, 8, 3, 4)


def test_every_game_keeps_its_moves_and_gets_its_origin(old, store):
    scores = history(store)[::-1]
    assert "".join(score.origin[0] for score in scores) == "ddkdkddkkdkddkd" + "kkk" + "dkkdk"
    for score in scores:
        assert store.load(score.id).result == score.result.replace("abandoned", "unfinished")
    assert store.take_over(store.unfinished()[0]).origin is Origin.PRACTICE


def test_an_upgraded_store_is_laid_out_like_a_new_one(old, store, tmp_path):
    with closing(Store(tmp_path / "new")) as new:
        new.settings.name = "Ada"
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert sql(old, layout) == sql(tmp_path / "new" / FILE_NAME, layout)
    assert names(tmp_path / "new") == {FILE_NAME}


def test_the_copy_has_the_games_that_were_only_in_the_wal(old, tmp_path):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("UPDATE games SET name = 'Bex'")
        killed = shutil.copytree(old.parent, tmp_path / "killed")
    assert b"Bex" not in (killed / FILE_NAME).read_bytes()
    assert_upgrades(killed)
    assert contents(killed / COPY) == contents(old)


def test_an_earlier_copy_is_never_replaced(old):
    earlier = shutil.copyfile(old, old.with_name(COPY))
    sql(old, "DELETE FROM games")
    Store(old.parent).close()
    assert earlier.read_bytes() == FIXTURE.read_bytes()
    assert sql(old.with_name("minesweeper.format-1-2.sqlite3"), "SELECT * FROM games") == []


@pytest.mark.parametrize("fatal", ["PRAGMA journal_mode = OFF", "ALTER TABLE", "COMMIT"])
def test_a_kill_leaves_the_old_store_and_no_half_copy(old, fatal):
    before = contents(old)
    with opener(old.parent, fatal) as process:
        process.communicate("\n")
    assert process.returncode == 9
    assert all(contents(path) == before for path in old.parent.glob("*.sqlite3"))
    assert_upgrades(old.parent)
    assert contents(old.with_name(COPY)) == before


def test_copies_that_start_at_once_upgrade_once(old):
    before = contents(old)
    copies = [opener(old.parent) for _ in range(3)]
    for copy in copies:
        print(file=copy.stdin, flush=True)
    assert [int(copy.communicate()[0]) for copy in copies] == [LISTED] * 3
    assert_upgrades(old.parent)
    assert contents(old.with_name(COPY)) == before


def test_a_locked_store_is_read_with_its_wal_and_upgraded_when_it_is_free(old):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("UPDATE games SET name = 'Bex'")
        db.execute("BEGIN IMMEDIATE")
        store = Store(old.parent)
        assert store.error == "another program is using the store"
        assert [score.name for score in history(store)] == ["Bex"] * LISTED
    with closing(store):
        store.flush()
        assert (store.db.error, store.tally(BEGINNER, STANDARD)) == (None, RECOUNTED)


@posix
@pytest.mark.parametrize(("spare", "kept"), [(-4096, set()), (0, {COPY})], ids=["copy", "upgrade"])
def test_without_room_the_old_store_is_read_and_upgraded_when_there_is(old, spare, kept):
    import resource

    holder = sqlite3.connect(old, isolation_level=None)
    for ms in range(20):  # the WAL outgrows the store, and so has no room even if a copy has
        holder.execute("UPDATE games SET at = ? WHERE id = 2", (ms,))
    before, limits = contents(old), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (old.stat().st_size + spare, limits[1]))
    try:
        store = Store(old.parent)
        store.save(played(mode="casual"))
        error, listed = store.error, len(history(store))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        holder.close()
    assert ("disk is full" in error, listed) == (True, LISTED)
    assert (contents(old), names(old.parent)) == (before, {FILE_NAME, *kept})
    store.close()
    assert sql(old, "SELECT won FROM tallies WHERE mode = 'casual'") == [(1,)]
    assert (contents(old.with_name(COPY)), names(old.parent)) == (before, {FILE_NAME, COPY})


def test_a_copy_that_cannot_fit_is_not_begun(old, monkeypatch):
    usage = shutil.disk_usage(old.parent)._replace(free=old.stat().st_size - 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    with closing(Store(old.parent)) as store:
        assert (store.error, len(history(store))) == ("the disk is full", LISTED)
    assert (old.read_bytes(), names(old.parent)) == (FIXTURE.read_bytes(), {FILE_NAME})


@posix
@pytest.mark.parametrize("folder_mode", [0o555, 0o777], ids=["folder", "file"])
def test_a_read_only_store_is_read_as_it_is(run, tmp_path, folder_mode):
    def commands(folder, out):
        scores = [
            run("scores", *flags, "--data-dir", folder) for flags in ([], ["--all", "--json"])
        ]
        return *scores, run("export", 1, out, "--data-dir", folder), out.read_text()

    shutil.copyfile(FIXTURE, tmp_path / FILE_NAME)
    expected = commands(tmp_path, tmp_path / "a.rawvf")
    assert len(json.loads(expected[1][1])) == LISTED
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as exports:
        folder, user = Path(name), os.geteuid()
        shutil.copyfile(FIXTURE, folder / FILE_NAME).chmod(0o444)
        folder.chmod(folder_mode)
        Path(exports).chmod(0o777)
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            assert commands(folder, Path(exports, "a.rawvf")) == expected
            with closing(Store(folder)) as store:
                assert "read-only" in store.error
                assert store.load(store.unfinished()[0].id).origin is Origin.PRACTICE
                assert store.tally(BEGINNER, STANDARD) == RECOUNTED
        finally:
            os.seteuid(user)
        assert (folder / FILE_NAME).read_bytes() == FIXTURE.read_bytes()
        assert COPY not in names(folder)


@pytest.mark.parametrize(
    "damage",
    [
        *("date = '2026-92'", "rows = 'x'", "mode = x'ff'", "fresh = 'x'", "result = 7"),
        *("name = CAST(x'ff' AS TEXT)", "key = NULL, ms = NULL, practice = NULL, result = NULL"),
    ],
)
def test_a_rotten_row_does_not_stop_the_upgrade(old, damage):
    def redefine(definitions):
        with closing(sqlite3.connect(old)) as db, db:
            db.execute("PRAGMA writable_schema = ON")
            db.executemany("UPDATE sqlite_master SET sql = ? WHERE name = ?", definitions)

    sound = sql(old, "SELECT sql, name FROM sqlite_master WHERE name IN ('games', 'tally')")
    # Rot heeds no constraint or trigger.
    redefine((t.replace("NOT NULL", "").replace(" WHEN ", " WHEN 0 AND "), n) for t, n in sound)
    sql(old, f"UPDATE games SET {damage} WHERE id = 19")
    redefine(sound)
    sql(old, "UPDATE tallies SET won = 'x'")
    with closing(Store(old.parent)) as store:
        assert (store.db.error, store.db.repaired) == (None, None)
        assert (store.tally(BEGINNER, STANDARD), len(history(store))) == (RECOUNTED, LISTED)
    assert sql(old, "SELECT count(*) FROM games") == [(LISTED + 1,)]


def test_an_old_store_without_a_table_is_moved_aside(old):
    sql(old, "DROP TABLE tallies")
    before = contents(old)
    with closing(Store(old.parent)) as store:
        assert (store.db.error, contents(store.db.repaired.folder / FILE_NAME)) == (None, before)


def test_format_3_is_judged_again_and_its_helped_and_paused_wins_are_set_apart(data_dir):
    """It has Beginner wins of 5 s, of 2 s with a pause and of 3 s with the odds, and a loss of 1 s
    by an opening click. All are judged."""
    data_dir.mkdir()
    path = shutil.copy(FIXTURE.with_name("version-3-help-and-pauses.sqlite3"), data_dir / FILE_NAME)
    assert sql(path, "SELECT won, best_streak FROM tallies") == [(3, 3)]
    assert sql(path, "SELECT mistakes FROM games WHERE result = 'lost'") == [(1,)]
    with closing(Store(data_dir)) as store:
        assert store.tally(BEGINNER, STANDARD) == Tally(4, 2, 0, 2, helped=1)
        assert [score.ms for score in store.top_ten(BEGINNER, STANDARD)] == [5000, 2000]
        judge(store)
        assert history(store)[0].mistakes == 0


@pytest.mark.parametrize(("number", "waiting"), [(4, True), (5, False)])
def test_the_habits_of_format_4_are_worked_out_again(data_dir, number, waiting):
    data_dir.mkdir()
    path = shutil.copy(FIXTURE.with_name(f"version-{number}.sqlite3"), data_dir / FILE_NAME)
    sql(path, """INSERT OR IGNORE INTO habits VALUES (1, '[1, {}, {}, null, 4321, ""]')""")
    sql(path, "UPDATE games SET judged = 1")
    with closing(Store(data_dir)) as store:
        archive, ids = Archive(store), np.arange(1, 5)
        assert (len(archive.unjudged()) > 0, not archive.habits(ids)) == (waiting, waiting)
        judge(store)
        won = archive.habits(ids)[1]
        assert sum(cost.ms for cost in won.costs) == 4321


@pytest.mark.parametrize(("game", "helped"), [(1, False), (4, True)])
def test_a_win_of_format_1_that_could_not_rank_is_aided_only_if_it_had_help(data_dir, game, helped):
    data_dir.mkdir()
    path = shutil.copy(FIXTURE.with_name("version-1.sqlite3"), data_dir / FILE_NAME)
    sql(path, "UPDATE games SET ranked = 0")
    with closing(Store(data_dir)) as store:
        assert store.summaries_of([game])[game].helped is store.load(game).game.helped is helped


def test_a_locked_old_store_shows_what_its_own_version_goes_on_writing(old):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        with closing(Store(old.parent)) as store:
            assert history(store)[0].name != "Bex"
            db.execute("UPDATE games SET name = 'Bex'")
            db.execute("COMMIT")
            assert history(store)[0].name == "Bex"
