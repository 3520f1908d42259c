import csv
import io
import json
import os
import subprocess
import sys
import tracemalloc
from contextlib import redirect_stdout
from unittest import mock

import pytest

from minesweeper.assets import SOUNDS
from minesweeper.cli import main

from ..helpers import history, played


def test_scores_as_json(store, run):
    store.save(played("lost"))
    store.save(win := played(ms=6420, name="Ωmega"))
    bbbv = win.game.board.bbbv
    assert json.loads(run("scores", "--json")[1]) == [
        {"id": 2, "date": win.date.isoformat(), "name": "Ωmega", "rows": 9, "cols": 9}
        | {"mines": 10, "mode": "standard", "result": "won", "seconds": 6.42, "bbbv": bbbv}
        | {"points": round(10 * bbbv**2 / 6.42), "ranked": True, "paused": False}
        | {"grade": None}
    ]
    history = json.loads(run("scores", "--all", "--json")[1])
    assert [game["result"] for game in history] == ["lost", "won"]


def test_scores_for_people(store, run):
    assert "No high scores yet" in run("scores")[1]
    store.save(played(ms=6429, name="Ada\x1b[2J"))
    for output in (run("scores")[1], run("scores", "--all")[1]):
        assert "6.42" in output
        assert "Ada [2J" in output


def test_each_top_ten_counts_its_own_places(store, run):
    for mode in ("standard", "standard", "classic"):
        store.save(played(mode=mode))
    starts = [line.split()[0] for line in run("scores")[1].splitlines() if line]
    assert starts == ["Beginner,", "Time", "1.", "2.", "Beginner,", "Time", "1."]


def test_the_arguments_are_read_before_any_command_loads_its_code():
    code = "import sys, minesweeper.cli.arguments as a; a.read_arguments([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = {"csv", "formats", "tables", "facts", "report", "autoplay", "pygame"}
    assert not [name for name in loaded if name.rpartition(".")[2] in late]


def test_the_window_opens_before_any_file_format_or_board_loads():
    code = "import sys, minesweeper.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = ("minesweeper.formats", "minesweeper.ui.board", "minesweeper.ui.scenes.boards")
    assert not [name for name in loaded if name.startswith(late)]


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
        ("--level 200x200/9 --mode no-guess", "100 × 100"),
        ("generate --level 9x9/60 --mode no-guess", "at most 35"),
        ("autoplay --games 0", "from 1 up"),
        ("open no-such-file", "no-such-file"),
        ("export 7 out.evf", "no stored game 7"),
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


def test_generate_is_repeatable_and_analyze_reads_it(run, tmp_path):
    arguments = ("generate", "--level", "intermediate", "--mode", "no-guess", "--seed", 4)
    (tmp_path / "board.txt").write_text(text := run(*arguments)[1])
    assert run(*arguments)[1] == text
    facts = json.loads(run("analyze", "--json", tmp_path / "board.txt")[1])
    assert (facts["kind"], facts["mines"], facts["no_guess"]) == ("board", 40, True)


def test_analyze_goes_on_past_a_bad_file(run, tmp_path):
    (tmp_path / "bad.txt").write_text("mines: 1\n4..\n...")
    (tmp_path / "good.txt").write_text("mines: 1\n..\n11\n00")
    status, output, error = run("analyze", "--json", tmp_path / "bad.txt", tmp_path / "good.txt")
    assert (status, error.count("\n"), "bad.txt" in error) == (2, 1, True)
    assert json.loads(output)["probability"][0] == [0.5, 0.5]


def test_export_overwrites_only_when_asked(store, run, tmp_path):
    store.save(played(ms=1234))
    (out := tmp_path / "game.rawvf").write_text("mine")
    assert "--force" in run("export", 1, out)[2]
    assert out.read_text() == "mine"
    assert run("export", 1, out, "--force")[0] == 0
    facts = json.loads(run("analyze", "--json", out)[1])
    assert (facts["result"], facts["seconds"]) == ("won", 1.234)


def test_autoplay_always_wins_no_guess_boards():
    flags = [
        "autoplay",
        "--level",
        "beginner",
        "--mode",
        "no-guess",
        "--games",
        "20",
        "--seed",
        "1",
    ]
    output = subprocess.check_output([sys.executable, "-m", "minesweeper", *flags], text=True)
    assert output == "Won 20 of 20: 100.00% (95% interval 83.89% to 100.00%)\n"


@pytest.mark.parametrize("mode", ["standard", "casual", "classic"])
def test_autoplay_plays_every_mode(mode):
    flags = ["autoplay", "--level", "beginner", "--mode", mode, "--games", "40", "--seed", "1"]
    output = subprocess.check_output([sys.executable, "-m", "minesweeper", *flags], text=True)
    assert 30 <= int(output.split()[1]) <= 40


def test_a_board_from_a_chat_reads_and_a_sound_does_not(run, tmp_path):
    (path := tmp_path / "board.txt").write_text("Board\n=====\n```text\nS...*\n.....\n```\n")
    assert json.loads(run("analyze", "--json", path)[1])["cols"] == 5
    assert "any known format" in run("analyze", next(SOUNDS.glob("*.*")))[2]


def test_a_mistyped_data_folder_lists_nothing_and_gets_nothing(run, tmp_path):
    assert run("scores", "--json", "--data-dir", tmp_path / "typo") == (0, "[]\n", "")
    assert run("export", 1, tmp_path / "a.txt", "--data-dir", tmp_path / "typo")[0] == 2
    assert list(tmp_path.iterdir()) == []


def test_an_unknown_home_in_the_environment_gets_one_line(run, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATA_DIR", "~nosuchuser/x")
    status, _, error = run("scores")
    assert (status, error.count("\n"), "~nosuchuser/x" in error) == (2, 1, True)


@pytest.mark.parametrize("flags", [["--json"], ["--csv"], []])
def test_the_history_is_written_as_it_is_read(store, monkeypatch, tmp_path, flags):
    def peak(games):
        rows = [(str(n), n) for n in range(len(history(store)), games)]
        add = (
            "INSERT INTO games (key, ms, rows, cols, mines, mode, bbbv, date, origin, result)"
            " VALUES (?, ?, 9, 9, 10, 'standard', 1, '2026-01-01', 'dealt', 'won')"
        )
        store.writer.write("games", lambda db: db.executemany(add, rows))
        with (tmp_path / "out").open("w") as out, redirect_stdout(out):
            tracemalloc.start()
            assert main(["scores", "--all", *flags]) == 0
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        assert (tmp_path / "out").read_text().count("standard") == games
        return most

    assert peak(1500) * 1.2 > peak(5000)


def test_streamed_json_is_laid_out_as_a_whole_list_would_be(store, run):
    for name in ("Ada", 'a,\n    "b'):
        store.save(played(name=name))
    output = run("scores", "--json")[1]
    assert output == json.dumps(json.loads(output), indent=2) + "\n"


def test_an_unexpected_error_says_where_its_details_are(run, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("minesweeper.cli.commands.generate", lambda args: {}["oops"])
    status, _, error = run("generate")
    (details,) = tmp_path.glob("minesweeper-error-*")
    assert (status, str(details) in error, "oops" in details.read_text()) == (1, True, True)


def test_wildcards_are_expanded_where_the_shell_does_not(run, tmp_path, monkeypatch):
    (folder := tmp_path / "[old]").mkdir()
    for name in ("b.txt", "a.txt"):
        (folder / name).write_text("S.*")
    monkeypatch.setattr("minesweeper.cli.arguments.sys", mock.Mock(wraps=sys, platform="win32"))
    status, output, _ = run("analyze", folder / "*.txt")
    assert status == 0 and 0 <= output.index("a.txt") < output.index("b.txt")
