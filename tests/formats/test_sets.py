"""EVFS sets are imported like archives."""

import json
import struct
import subprocess
import sys
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from minesweeper.career.importing import Outcome
from minesweeper.formats import FormatError, ReplayFile, evfs
from minesweeper.formats.evf import to_evf
from minesweeper.formats.evfs import games_in
from minesweeper.formats.sources import is_archive

from ..helpers import imported, played

pytest.importorskip("ms_toollib")

TWO_GAMES = Path(__file__).with_name("replays") / "two_games.evfs"
GAMES = [
    ("first.evf", to_evf(ReplayFile(played("lost", 1000)))),
    ("второй.evf", to_evf(ReplayFile(played("won", 2000)))),
    ("third.evf", to_evf(ReplayFile(played("won", 3000)))),
]


def set_of(games, checksum=32):
    entries = (
        n.encode() + b"\0" + len(evf).to_bytes(4) + evf + bytes(checksum) for n, evf in games
    )
    return struct.pack(">BH", 0, checksum) + b"".join(entries)


def read_out(data):
    """The games of a set, and the cause that ended it early, if any."""
    games = []
    try:
        games.extend(games_in(data))
    except FormatError as error:
        return games, str(error)
    return games, ""


def test_a_set_is_imported_by_itself_from_a_folder_and_from_a_zip(run, tmp_path):
    assert run("import", TWO_GAMES)[:2] == (0, "Imported 2 games.\n")
    (folder := tmp_path / "folder").mkdir()
    (folder / "A.EVFS").write_bytes(set_of(GAMES[:1]))
    with ZipFile(folder / "b.zip", "w") as archive:
        archive.writestr("inner/b.evfs", set_of(GAMES, checksum=0))
    assert run("import", folder) == (0, "Imported 3 games. 1 was here already.\n", "")
    files = {game["file"] for game in json.loads(run("games", "--json")[1])}
    assert files == {"game0.evf", "game1.evf", *dict(GAMES)}
    names = "A.EVFS", "b.zip", "c.evf"
    assert [is_archive(Path(name)) for name in names] == [True, True, False]


def test_the_other_commands_take_a_set_or_say_to_import_it(run, tmp_path):
    (path := tmp_path / "a.evfs").write_bytes(set_of(GAMES))
    found = json.loads(run("progress", "--json", path)[1])
    assert found["wins"] == 2
    status, out, _ = run("analyze", "--json", path)
    games = [(each["file"], each["seconds"]) for each in map(json.loads, out.splitlines())]
    assert (status, games) == (
        0,
        [(f"{path}/{name}", at) for at, name in enumerate(dict(GAMES), 1)],
    )
    line = f"minesweeper: {path}: a set of games, not one: import it\n"
    assert run("export", path, tmp_path / "a.txt") == run("share", path) == (2, "", line)


def test_a_damaged_set_keeps_its_whole_games_and_names_each_cause(store, tmp_path):
    games = [GAMES[0], ("bad", GAMES[1][1][:60]), *GAMES[1:]]
    (path := tmp_path / "a.evfs").write_bytes(set_of(games)[:-50])
    report = imported(store, [path])
    assert (report.counts[Outcome.ADDED], report.done, report.counts[Outcome.FOUND]) == (2, 4, 4)
    assert sorted(report.lines) == [
        f"{path}/bad.evf: cut short, damaged, or not a known version of EVF",
        f"{path}: the set is cut short or damaged at game 4",
    ]


def test_a_set_cut_anywhere_gives_the_games_before_the_cut():
    data, ends = set_of(GAMES), [len(set_of(GAMES[:count])) for count in (1, 2, 3)]
    for length in range(len(data) + 1):
        games, cause = read_out(data[:length])
        assert games == GAMES[: sum(end - 32 <= length for end in ends)]
        assert bool(cause) == (length not in ends)


def test_a_damaged_set_raises_no_other_error():
    chance, causes = Random(1), set()
    for _ in range(2000):
        data = bytearray(set_of(GAMES))
        at = chance.randrange(chance.choice([20, len(data)]))
        data[at : at + chance.choice([0, 1, 1, 9])] = [chance.choice([0, 1, 47, 255])]
        games, cause = read_out(bytes(data))
        assert all(evf in data and "/" not in name for name, evf in games)
        causes.add(cause.rstrip("1234"))
    assert len(causes) == 3


def test_the_limits_of_a_set(monkeypatch, run, tmp_path):
    assert read_out(bytes(10**6)) == ([], "the set is cut short or damaged at game 1")
    (path := tmp_path / "a.evfs").write_bytes(set_of([("big", bytes(40 * 2**20 + 1))]))
    assert "big.evf: larger than 40 MiB" in run("import", path)[2]
    monkeypatch.setattr(evfs, "MAX_GAMES", 2)
    assert read_out(set_of(GAMES)) == (GAMES[:2], "more than 2 games, which is the limit")


def test_without_the_library_a_set_gets_one_line_as_evf_does(monkeypatch):
    monkeypatch.setattr("minesweeper.formats.toollib.find_spec", lambda name: None)
    line = "the desktop game reads EVF with ms-toollib, which is not available here"
    assert read_out(set_of(GAMES)) == ([], line)


def test_a_set_that_the_library_wrote_gives_the_same_games(tmp_path):
    script = f"""
import ms_toollib
written = ms_toollib.Evfs()
for name, evf in {GAMES!a}:
    written.push(evf, name, bytes(range(32)))
written.generate_evfs_v0_raw_data()
written.save_evfs_file("made")
"""
    subprocess.run([sys.executable, "-"], input=script, text=True, cwd=tmp_path, check=True)
    assert read_out((tmp_path / "made.evfs").read_bytes()) == (GAMES, "")
