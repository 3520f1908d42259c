"""A backup as a file: writing it, opening old ones, and refusing bad ones."""

import gzip
import os
import shutil
import sqlite3
import time
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from minesweeper import BEGINNER
from minesweeper.background import CancelledError
from minesweeper.career.importing import Outcome
from minesweeper.engine import Action, Input, Kind, MouseEvent, Move
from minesweeper.model import Tally
from minesweeper.model.selection import Order, Selection, Whose
from minesweeper.play.coach import Help
from minesweeper.play.dealer import Dealer
from minesweeper.storage.archive import Archive
from minesweeper.storage.backup import SUFFIX, Added, add_backup, is_backup, write_backup
from minesweeper.storage.backups import file
from minesweeper.storage.games import pack_log
from minesweeper.storage.imports import Imports
from minesweeper.storage.progress import ProgressStore

from ..career.test_archive import judge
from ..formats.test_cancel import cancel_past, watched
from ..helpers import NO_SAMPLES, SAMPLES, imported, mines
from .devices import (
    HEADER,
    backup_of,
    dump,
    edited,
    game,
    header,
    holdings,
    keys,
    move,
    only,
    saved,
    tally,
    top_ten,
    went_on,
    wrapped,
)
from .test_damage import wipe_page

HERE = Path(__file__).parent
FIXTURE = HERE / "backup-1-format-4.msbackup"


def rows_in(backup):
    inner = backup.with_suffix(".sqlite3")
    inner.write_bytes(gzip.decompress(backup.read_bytes()[HEADER:]))
    with closing(sqlite3.connect(inner)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}


def test_a_backup_has_a_dated_name_and_replaces_no_other(desk, tmp_path):
    paths = [write_backup(desk, tmp_path / "new" / "folder") for _ in range(3)]
    stem = f"minesweeper-{time.strftime('%Y-%m-%d')}"
    assert [each.name for each in paths] == [f"{stem}{end}{SUFFIX}" for end in ("", "-2", "-3")]
    assert {*paths[0].parent.iterdir()} == {*paths}


def test_a_missing_store_gives_an_empty_backup_and_stays_missing(desk, phone, tmp_path):
    assert add_backup(phone, write_backup(desk, tmp_path)) == Added()
    assert not desk.path.exists()


def test_a_backup_is_known_by_its_content(desk, tmp_path):
    renamed = backup_of(desk).rename(tmp_path / "download.bin")
    (other := tmp_path / f"other{SUFFIX}").write_text("hello")
    assert is_backup(renamed)
    assert not any(map(is_backup, (other, tmp_path, tmp_path / "missing", Path("a\0"))))


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_is_not_waited_for(desk, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    assert not is_backup(pipe)
    with pytest.raises(ValueError, match="not a backup"):
        add_backup(desk, pipe)


def test_the_first_backup_opens_whole(desk):
    assert add_backup(desk, FIXTURE) == Added(games=9, unfinished=1, learn=True)
    assert tally(desk) == Tally(played=5, won=3, streak=0, best_streak=2)
    assert top_ten(desk) == [3000, 4000, 5000]
    assert len(desk.calendar().won) == len(desk.unfinished()) == 1
    assert [(each.title, each.games) for each in Imports(desk).batches()] == [("old.rawvf", 1)]
    ids = Archive(desk).ids(Selection(whose=Whose.ALL), Order())
    assert [bool(desk.load(each).trace) for each in ids.tolist()].count(True) == 2
    assert len(Archive(desk).unjudged()) == 8  # its habits were those of an earlier model
    learn = ProgressStore(desk)
    assert learn.lessons() == {"numbers": (3, True)}
    assert [each.ms for each in learn.attempts()] == [900, 900, 7000]
    assert len(learn.mistakes()) == 1


def test_every_table_is_backed_up(desk):
    """A migration that adds a table must add it to backups, and to this store."""
    add_backup(desk, FIXTURE)
    judge(desk)
    desk.settings.theme = "other"
    ProgressStore(desk).save_rush(3)
    rows = rows_in(backup_of(desk))
    assert all(rows.values())
    assert ("theme", '"other"') in rows["settings"]


@pytest.mark.parametrize("old", sorted(HERE.glob("version-*.sqlite3")), ids=lambda old: old.stem)
def test_a_store_of_any_format_arrives_as_an_upgrade_would_leave_it(device, old, tmp_path):
    (tmp_path / "upgraded").mkdir()
    shutil.copyfile(old, tmp_path / "upgraded" / "minesweeper.sqlite3")
    upgraded, new = device("upgraded"), device("new")
    added = add_backup(new, wrapped(old.read_bytes(), tmp_path / "old"))
    assert (added.games > 0, added.left_out) == (True, 0)
    for each in upgraded.unfinished():
        upgraded.expose(each.key)
    assert holdings(new) == holdings(upgraded)


@pytest.mark.parametrize(
    "folder",
    [
        HERE.parent / "formats" / "replays",
        pytest.param(SAMPLES / "replays", marks=() if SAMPLES.exists() else NO_SAMPLES),
    ],
    ids=["ours", "samples"],
)
def test_no_real_replay_is_taken_for_nonsense(desk, phone, folder):
    games = imported(desk, [folder]).counts[Outcome.ADDED]
    assert move(desk, phone) == Added(games=games) != Added()


@pytest.mark.parametrize("mode", ["standard", "casual", "classic"])
def test_no_game_that_a_session_can_play_is_taken_for_nonsense(desk, phone, mode):
    chance, dealer = Random(1), Dealer(desk)
    desk.settings.mode, desk.settings.marks, desk.settings.auto_flags = mode, True, True
    for _ in range(25):
        session = dealer.deal(BEGINNER)
        session.resume(0)
        for now in range(chance.randrange(90)):
            session.update(now * 99)
            session.act(chance.choice([*Action]), (chance.randrange(9), chance.randrange(9)))
            if chance.random() < 0.1:
                session.ask(Help.HINT)
            session.take_back(now * 99) if chance.random() < 0.8 else session.give_up()
        session.pause()
    assert move(desk, phone).left_out == 0
    assert keys(phone) == keys(desk)


def test_games_that_the_store_cannot_take_are_backed_up(desk, phone):
    desk.save(begun := game("unfinished"))
    with closing(sqlite3.connect(desk.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        desk.save(went_on(begun, "won", 1))
        desk.save(game("lost", 2))
        assert len(desk.unsaved) == 2
        move(desk, phone)
    assert (tally(phone), top_ten(phone)) == (Tally(2, 1, 0, 1), [9000])


def test_each_game_is_whole_though_it_is_played_on_meanwhile(desk, phone, monkeypatch):
    monkeypatch.setattr("minesweeper.storage.backups.copying.TURN_SECONDS", 0)
    running = game("unfinished")
    saved(desk, game(), running, game("lost"))

    def play_on(_):
        running.game.flag((0, 0))
        desk.save(running)
        assert not desk.error

    assert add_backup(phone, watched(play_on, backup_of, desk)) == Added(games=3, unfinished=1)


def test_a_damaged_store_is_repaired_and_not_copied_as_it_is(desk, phone, device):
    saved(desk, game()).close()
    wipe_page(desk.path, "lessons")
    assert move(device("desk"), phone) == Added(games=1)


@pytest.mark.parametrize("share", [0.1, 0.6])
def test_a_cancelled_backup_leaves_no_file(desk, tmp_path, share):
    with pytest.raises(CancelledError):
        watched(cancel_past(share), write_backup, saved(desk, game()), tmp_path / "out")
    assert not [*(tmp_path / "out").iterdir()]


def test_no_backup_is_written_that_could_not_be_added(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(file, "MOST_BYTES", 1000)
    with pytest.raises(ValueError, match="which is the limit"):
        write_backup(desk, tmp_path / "out")
    assert not [*(tmp_path / "out").iterdir()]


# Bad files


@pytest.fixture
def refused(desk, tmp_path):
    """Checks that a file or bytes are refused for a cause, and change nothing."""
    before = dump(saved(desk, game()))

    def refused(bad, cause):
        if isinstance(bad, bytes):
            (tmp_path / "bad").write_bytes(bad)
        with pytest.raises(ValueError, match=cause):
            add_backup(desk, tmp_path / "bad" if isinstance(bad, bytes) else bad)
        assert dump(desk) == before

    return refused


@pytest.fixture
def backup(tmp_path):
    return Path(shutil.copyfile(FIXTURE, tmp_path / "backup"))


def test_another_kind_of_file_is_refused(refused, desk, tmp_path):
    for bad in (b"", b"PK\3\4" + bytes(99), (HERE / "version-4.sqlite3").read_bytes(), tmp_path):
        refused(bad, "not a backup")
    with pytest.raises(FileNotFoundError):
        add_backup(desk, tmp_path / "missing")


def test_a_cut_or_a_wrong_byte_anywhere_is_damage(refused):
    data = FIXTURE.read_bytes()
    for place in [*range(20, HEADER + 3), *range(50, len(data), 97), *range(-8, 0)]:
        refused(data[:place], "damaged or cut")
        wrong = bytearray(data)
        wrong[place] ^= 1
        refused(bytes(wrong), "damaged or cut")


def test_a_newer_backup_asks_for_an_update(refused, backup):
    refused(header(0, version=2), "newer version, so update")
    refused(edited(backup, "PRAGMA user_version = 99"), "newer version, so update")


def test_a_bomb_is_refused_before_it_is_unpacked(refused, monkeypatch):
    zeros, steps = gzip.compress(bytes(2**26)), []
    monkeypatch.setattr(file, "report_progress", steps.append)
    refused(header(2**31 + 1) + zeros, "more than 2,?048 MiB")
    refused(header(2**26) + zeros, "damaged")
    refused(header(4096) + zeros, "damaged")
    assert len(steps) == 1


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER t AFTER UPDATE ON games BEGIN DELETE FROM logs; END",
        "DROP TABLE lessons; CREATE VIEW lessons AS WITH r AS (SELECT 1 UNION ALL SELECT 1 FROM r)"
        " SELECT 'a', 1, 1 FROM r",
        "ALTER TABLE games ADD COLUMN more",
        "DROP TABLE habits",
        "PRAGMA user_version = 0",
        "PRAGMA user_version = -1",
        "PRAGMA user_version = 2",
        "WITH r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r LIMIT 30000)"
        " INSERT INTO lessons SELECT n, 1, 1 FROM r",
    ],
)
def test_a_store_that_the_game_did_not_define_is_refused(refused, backup, script):
    refused(edited(backup, script), "damaged")


def test_bad_pages_under_a_right_checksum_change_nothing(refused, tmp_path):
    for data in (b"", b"x", b"not a store" * 999):
        refused(wrapped(data, tmp_path / "bad"), "damaged")
    for table in ("games", "boards", "logs", "habits", "imports", "settings", "mistakes"):
        (inner := tmp_path / "inner").write_bytes(gzip.decompress(FIXTURE.read_bytes()[HEADER:]))
        wipe_page(inner, table)
        refused(wrapped(inner.read_bytes(), tmp_path / "bad"), "damaged")


def test_random_bytes_in_the_store_are_refused_or_harmless(device, tmp_path):
    sound, chance = gzip.decompress(FIXTURE.read_bytes()[HEADER:]), Random(1)
    used = [place for place, byte in enumerate(sound) if byte]
    for number in range(int(os.environ.get("MINESWEEPER_BACKUPS", 60))):
        data, store = bytearray(sound), device(str(number))
        for place in chance.sample(used[len(used) // 3 :], 3):
            data[place] = chance.randrange(256)
        try:
            add_backup(store, wrapped(bytes(data), tmp_path / "bad"))
        except ValueError as error:
            assert "backup" in str(error) and not store.path.exists()
        else:
            holdings(store)
            assert not store.has_damaged_values
        store.close()


def blob(data):
    return f"x'{data.hex()}'"


def with_move(move, place=1):
    """The change that puts one more move into the log of the usual win."""
    (moves := game().game.moves).insert(place, move)
    return f"logs SET moves = {blob(pack_log(moves))}; UPDATE games SET moves_saved = 0"


NONSENSE = [
    *(f"games SET ms = {value}" for value in ("1", "-5", "'fast'", "NULL", "1e99")),
    *(f"games SET date = {value}" for value in ("'soon'", "'0001-01-01T00:00:00+00:00'", "x'00'")),
    *(f"games SET key = {value}" for value in ("'store'", "'../up'", "NULL", "key || char(0)")),
    *("games SET result = 'lost'", "games SET result = 'abandoned'", "games SET result = 'x'"),
    *("games SET (rows, cols, mines) = (16, 30, 99)", "games SET mines = 11"),
    *("games SET mode = 'later'", "games SET origin = 'lesson'", "games SET origin = 'practice'"),
    *("games SET origin = 'daily'", "games SET day = '2026-01-05'", "games SET at = 1 << 47"),
    *("games SET lefts = 'x'", "games SET moves_saved = 1", "boards SET mines = 'x'"),
    *("boards SET game = 99", "logs SET game = 99", "logs SET moves = x'00'", "logs SET trace = 1"),
    f"boards SET mines = {blob(zlib.compress(bytes(99_999)))}",
    f"logs SET trace = {blob(zlib.compress(bytes(14)))}",
    f"logs SET trace = {blob(pack_log([MouseEvent(0, max(Input) + 1, 0, 0)]))}",
    *(with_move(Move(1, Kind.CLEAR, row, 0), 0) for row in (0, 9)),
    with_move(Move(0, Kind.CLEAR, -1, 0), 0),
    *(with_move(Move(1, kind, 4, 4)) for kind in Kind if kind is not Kind.HELP),
    with_move(Move(5000, Kind.FLAG, *mines(game().game)[0]), 99),
]


@pytest.mark.parametrize("change", NONSENSE, ids=range(len(NONSENSE)))
def test_a_game_with_nonsense_is_left_out_and_costs_no_other(desk, phone, change):
    sound = game(ms=7000)
    backup = backup_of(saved(desk, game(), sound))
    first = {"games": "id", "boards": "game", "logs": "game"}
    script = (
        f"{each} WHERE {first[each.split()[1]]} = 1" for each in f"UPDATE {change}".split(";")
    )
    assert add_backup(phone, edited(backup, ";".join(script))) == Added(games=1, left_out=1)
    assert (keys(phone), top_ten(phone), tally(phone).played) == ([sound.key], [7000], 1)


def test_a_log_that_unpacks_to_too_much_is_left_out(desk, phone):
    bomb = f"UPDATE logs SET trace = {blob(zlib.compress(bytes(13 * 10_000_001), 1))}"
    assert add_backup(phone, edited(backup_of(saved(desk, game())), bomb)) == Added(left_out=1)


@pytest.mark.parametrize(
    "change",
    [
        "games SET origin = 'known'",
        "games SET exposed = 7",
        "games SET fair = 0",
        with_move(Move(1, Kind.HELP)),
    ],
    ids=range(4),
)
def test_a_rank_that_the_game_did_not_earn_is_not_believed(desk, phone, change):
    add_backup(phone, edited(backup_of(saved(desk, game())), f"UPDATE {change}"))
    assert (only(phone).helped, top_ten(phone), tally(phone).won) == (True, [], 0)


@pytest.mark.parametrize(
    "change",
    [
        *("games SET zini = 'x'", "games SET solved = 9999", "games SET cause = -1"),
        *("habits SET found = '[1, {}, {}, null, 1e999, \"\"]'", "habits SET found = 'x'"),
        'habits SET found = \'["nan", {}, {}, null, 1, ""]\'',
        "habits SET found = printf('%.1500c%.1500c', '[', ']')",
    ],
)
def test_figures_with_nonsense_are_worked_out_again(desk, phone, change):
    judge(saved(desk, game()))
    add_backup(phone, edited(backup_of(desk), f"UPDATE {change}"))
    ids = Archive(phone).unjudged()
    assert (len(ids), Archive(phone).habits(ids), only(phone).solved) == (1, {}, None)
    assert top_ten(phone) == [5000]


def test_what_screens_show_is_put_in_order(desk, phone):
    change = """UPDATE games SET name = printf('a%sb%.999c', char(10), 'c'), bbbv = 9999,
        date = '20260105T120000Z', studied = 9, import = 1, file = x'00'"""
    add_backup(phone, edited(backup_of(saved(desk, game())), change))
    assert only(phone)._replace(id=0) == only(desk)._replace(id=0, name="a b" + "c" * 37)
    assert (Imports(phone).batches(), ProgressStore(phone).unstudied()) == ([], {})


def test_nonsense_in_learn_is_passed_over(desk, backup):
    script = """
        INSERT INTO lessons VALUES (NULL, 1, 1), ('a', 'x', 1), ('b', 1e999, 0), ('c', 1, 'x');
        INSERT INTO attempts VALUES (1, 'later', 1, 1), (2, '1-1', 1, 1e999), (3, '1-1', 'x', 1),
            (-1, '1-1', 1, 1), (9223372036854775807, '1-1', 1, 1);
        INSERT INTO mistakes SELECT 'a', 'later', kind, picture, found, due, 0 FROM mistakes;
        INSERT INTO mistakes SELECT 'b', skill, kind, '', found, due, 0 FROM mistakes LIMIT 1;
        INSERT INTO mistakes SELECT 'c', skill, kind, picture, found, 5, 0 FROM mistakes LIMIT 1;
        INSERT INTO mistakes SELECT 'd', skill, kind, picture, due, due, 1e999 FROM mistakes LIMIT 1
    """
    add_backup(desk, edited(backup, script))
    learn = ProgressStore(desk)
    assert (len(learn.lessons()), len(learn.attempts()), len(learn.mistakes())) == (1, 3, 1)
