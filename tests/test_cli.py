import csv
import io
import json
import os
import subprocess
import sys

import pytest

from .helpers import played


def test_scores_as_json(store, run):
    store.save(played("lost"))
    store.save(win := played(ms=6420, name="Ωmega"))
    bbbv = win.game.board.bbbv
    assert json.loads(run("scores", "--json")[1]) == [
        {"id": 2, "date": win.date.isoformat(), "name": "Ωmega", "rows": 9, "cols": 9}
        | {"mines": 10, "mode": "standard", "result": "won", "seconds": 6.42, "bbbv": bbbv}
        | {"points": round(10 * bbbv**2 / 6.42), "ranked": True}
    ]
    history = json.loads(run("scores", "--all", "--json")[1])
    assert [game["result"] for game in history] == ["lost", "won"]


def test_scores_for_people(store, run):
    assert "No high scores yet" in run("scores")[1]
    store.save(played(ms=6429, name="Ada\x1b[2J"))
    for output in (run("scores")[1], run("scores", "--all")[1]):
        assert "6.42" in output
        assert "Ada [2J" in output


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), (" @x", "' @x"), ("-2", "'-2"), ("+A1", "'+A1"), ('a,"b"', 'a,"b"')],
)
def test_a_name_stays_text_in_csv(store, run, name, cell):
    store.save(played(name=name))
    (row,) = csv.DictReader(io.StringIO(run("scores", "--csv")[1]))
    assert row["name"] == cell


def test_data_dir_works_before_and_after_the_command(store, run, data_dir, monkeypatch):
    store.save(played())
    monkeypatch.setenv("MINESWEEPER_DATA_DIR", str(data_dir / "elsewhere"))
    assert "Ada" in run("--data-dir", data_dir, "scores")[1]
    assert "Ada" in run("scores", "--data-dir", data_dir)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--nonsense", "--nonsense"),
        ("--level huge", "ROWSxCOLS/MINES"),
        ("--level 9x9/81", "0 to 80 mines"),
        ("--level 2000x9/1", "1 to 1000"),
        ("--mode easy", "easy"),
        ("--seed x", "whole number"),
        ("scores --json --csv", "not allowed"),
    ],
)
def test_a_mistake_gets_one_line(run, arguments, cause):
    status, output, error = run(*arguments.split())
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert cause in error


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_no_display_gets_one_line(tmp_path):
    gone = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in gone}
    command = [sys.executable, "-m", "minesweeper"]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr == b"minesweeper: no display to open a window on\n"
