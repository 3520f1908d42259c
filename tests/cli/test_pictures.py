"""The commands on pictures, on codes, and with `--mines`."""

import json

import numpy as np
import pytest
from PIL import Image

from minesweeper import formats
from minesweeper.assets import SPRITES
from minesweeper.screenshots.reading import Grid, Reading

from ..formats.test_codes import BOARD, HEX, QUERY, as_export
from ..helpers import SAMPLES

SMALL = ["001F.", "012..", "01..."]
BEGINNER = ["01" + "." * 7, "12" + "." * 7, *["." * 9] * 7]


@pytest.fixture
def picture(tmp_path, monkeypatch):
    """Make a picture file in which the reader finds these rows."""

    def picture(rows, doubtful=(), is_cut=False):
        tiles = np.array([["012345678.?F".index(cell) for cell in row] for row in rows], np.int8)
        grid = Grid(0, 0, 9, 9, *tiles.shape)
        monkeypatch.setattr(
            "minesweeper.screenshots.screenshot.read_screenshot",
            lambda pixels: Reading(pixels, grid, tiles, frozenset(doubtful), is_cut),
        )
        Image.new("RGB", (9, 9)).save(path := tmp_path / "shot.png")
        return path

    return picture


def test_a_picture_has_a_positions_keys_and_its_reading(run, picture, tmp_path):
    (text := tmp_path / "a.txt").write_text("\n".join(["mines: 3", *SMALL]))
    path = picture(SMALL, [(2, 1), (0, 3)])
    status, out, err = run("analyze", "--json", "--mines", 3, path, text)
    found, typed = map(json.loads, out.splitlines())
    assert (status, err) == (0, "")
    assert found == typed | {"file": str(path), "cells": SMALL, "doubtful": [[0, 3], [2, 1]]}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs MINESWEEPER_SAMPLES")
def test_a_real_screenshot_is_read_under_any_name(run, tmp_path):
    folder = SAMPLES / "screenshots"
    truths = map(json.loads, (folder / "truth.jsonl").read_text().splitlines())
    truth = next(each for each in truths if each["file"] == "arbiter-02.png")
    (path := tmp_path / "download").write_bytes((folder / truth["file"]).read_bytes())
    found = json.loads(run("analyze", "--json", path)[1])
    assert (found["cells"], found["mines"]) == (truth["rows"], truth["mines"])


def test_a_picture_without_a_board_gets_one_line(run):
    path = SPRITES / "icon.png"
    line = f"minesweeper: {path}: no board was found in this picture\n"
    assert run("analyze", path) == (2, "", line)


def test_the_report_marks_doubts_before_any_proof(run, picture):
    reading, _, _ = run("analyze", picture(SMALL, [(1, 2)]), "--mines", 3)[1].partition("Step 1")
    assert "  1  0  1 [2] .  .\n" in reading
    assert "1 cell is doubtful, so check it against the picture: (1, 2)" in reading
    sure = run("analyze", picture(BEGINNER))[1]
    assert "9x9 with 10 mines" in sure and "the usual one for this size" in sure
    assert "doubtful" not in sure and "edge" not in sure


@pytest.mark.parametrize("command", ["analyze", "share", "export"])
def test_a_missing_total_and_a_misfit_each_get_one_line(run, picture, tmp_path, command):
    out = [tmp_path / "out.txt"] * (command == "export")
    for cause, rows, is_cut, flags in [
        ("3x5 is no standard size", SMALL, False, []),
        ("the board seems to go on past", BEGINNER, True, []),
        ("no layout fits", SMALL, False, ["--mines", 9]),
        ("no layout fits", ["08" + "." * 7, *BEGINNER[1:]], False, []),
    ]:
        path = picture(rows, [(0, 0)], is_cut)
        status, printed, err = run(command, path, *out, *flags)
        assert (status, printed, err.count("\n")) == (2, "", 1)
        assert err.startswith(f"minesweeper: {path}: {cause}") and "--mines N" in err
    assert not (tmp_path / "out.txt").exists()


def test_a_cut_board_is_never_analysed_in_silence(run, picture):
    path = picture(BEGINNER, is_cut=True)
    assert "any proof may be wrong" in run("analyze", path, "--mines", 10)[1]
    assert "any proof may be wrong" in run("analyze", path, "--mines", 10, "--json")[2]


@pytest.mark.parametrize("doubtful", [[], [(1, 2)]])
def test_a_picture_is_exported_and_shared_with_a_word_on_any_doubt(
    run, picture, tmp_path, doubtful
):
    path, out = picture(SMALL, doubtful), tmp_path / "out.txt"
    exported, shared = run("export", path, out, "--mines", 3), run("share", path, "--mines", 3)
    assert out.read_text().split() == ["mines:", "3", *SMALL]
    assert formats.parse(shared[1]) == formats.read(out)
    assert run("share", out) == (0, shared[1], "")
    for status, _, err in (exported, shared):
        assert (status, err.count("\n"), "(1, 2)" in err) == (0, len(doubtful), bool(doubtful))


def test_mines_gives_a_text_its_total_but_overrules_none(run, tmp_path):
    path = tmp_path / "a.txt"
    for rows, mines in (SMALL, 3), (BEGINNER, 35):
        path.write_text("\n".join(rows))
        assert json.loads(run("analyze", "--json", path, "--mines", mines)[1])["mines"] == mines
    path.write_text("\n".join(["mines: 3", *SMALL]))
    line = f"minesweeper: {path}: its own total of mines is 3, not 4\n"
    assert run("analyze", path, "--mines", 4) == (2, "", line)


@pytest.mark.parametrize("code", [f"https://a.test/#/?{QUERY}", HEX, as_export(BOARD)], ids=len)
def test_a_code_is_read_as_the_argument_and_in_a_file(run, tmp_path, code):
    (path := tmp_path / "code.txt").write_text(code, "utf-16")
    for source in (code, path):
        assert run("export", source, tmp_path / "out.mbf", "--force") == (0, "", "")
        assert (tmp_path / "out.mbf").read_bytes() == bytes.fromhex(HEX)
    assert "cut short" in run("analyze", code[:-9])[2]


def test_a_missing_file_is_not_taken_for_a_code(run):
    for name in ("20240105", "shot 24 01 05 12 30 45.png"):
        assert run("analyze", name)[2].startswith(f"minesweeper: {name}: ")


def test_open_passes_on_a_picture_without_a_total_and_imports_a_set(run, picture, monkeypatch):
    shown = []
    monkeypatch.setattr("minesweeper.desktop.loop.run", lambda app, window: None)
    for method in ("show", "go"):
        monkeypatch.setattr(
            f"minesweeper.ui.router.Router.{method}", lambda _, it: shown.append(it)
        )
    path = picture(SMALL)
    for flags, total in ([], None), (["--mines", 3], 3):
        assert run("open", path, *flags) == (0, "", "")
        assert (shown[-1].total, shown[-1].reading.tiles.shape) == (total, (3, 5))
    run("open", path := path.rename(path.with_suffix(".evfs")))
    assert shown[-1] == ([path], True)
