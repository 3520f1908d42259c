"""Programs written for release 1.0 work as before, and each seed deals the board that it did.

released.json was written by that release and never changes. Later ones may add names, optional
parameters, flags and keys, so these are pinned as "at least, in this order".
"""

import csv
import hashlib
import inspect
import json
import subprocess
import sys
from functools import reduce
from pathlib import Path

import numpy as np
import pytest

import minesweeper
from minesweeper import Board, Game, Level, Position, Status, solver
from minesweeper.cli.arguments import parser

from .helpers import played

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
SEEDS = (0, 1, 7, 2**40 + 3)


def digest(parts):
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def dealt(deal, level):
    """One digest for every seed's board, from a corner and from the middle."""
    firsts = (0, 0), (level.rows // 2, level.cols // 2)
    return digest(np.packbits(deal(first, seed).mines) for seed in SEEDS for first in firsts)


def has_in_order(found, released):
    return [each for each in found if each in released] == list(released)


def keeps(found, released):
    """Whether JSON has all that it had. It may have gained keys."""
    if isinstance(released, dict):
        return has_in_order(found, released) and all(keeps(found[k], released[k]) for k in released)
    if isinstance(released, list):
        return len(found) == len(released) and all(map(keeps, found, released))
    return type(found) is type(released) and found == pytest.approx(released)


@pytest.mark.parametrize(("case", "expected"), RELEASED["Game"].items())
def test_a_seed_deals_the_same_game(case, expected):
    rules, size = case.split()
    level = Level.parse(size)

    def deal(first, seed):
        game = Game(level, getattr(minesweeper, rules), seed)
        game.open(first)
        return game.board

    assert dealt(deal, level) == expected


@pytest.mark.parametrize(("size", "expected"), RELEASED["no_guess_board"].items())
def test_a_seed_deals_the_same_no_guess_board(size, expected):
    level = Level.parse(size)
    assert dealt(lambda first, seed: solver.no_guess_board(level, first, seed), level) == expected


@pytest.mark.parametrize(("flags", "expected"), RELEASED["generate"].items())
def test_a_seed_generates_the_same_text(run, flags, expected):
    texts = (run("generate", *flags.split(), "--seed", seed)[1].encode() for seed in SEEDS)
    assert digest(texts) == expected


@pytest.mark.parametrize(("name", "released"), RELEASED["parameters"].items())
def test_a_call_still_binds(name, released):
    parameters = inspect.signature(reduce(getattr, name.split("."), minesweeper)).parameters
    found = [(each.name, each.default is not each.empty) for each in parameters.values()]
    assert found[: len(released)] == [(each.rstrip("="), each.endswith("=")) for each in released]
    assert all(optional for _, optional in found[len(released) :])


def test_the_names_mean_what_they_did():
    assert set(RELEASED["names"]) <= set(minesweeper.__all__) & set(vars(minesweeper))
    levels = minesweeper.BEGINNER, minesweeper.INTERMEDIATE, minesweeper.EXPERT
    assert levels == (Level(9, 9, 10), Level(16, 16, 40), Level(16, 30, 99))
    statuses = Status.READY, Status.PLAYING, Status.WON, Status.LOST
    assert [status.value for status in statuses] == ["ready", "playing", "won", "lost"]
    assert Game(levels[0]).board is None
    board = Board([[False, False, True, False]])
    assert (board.mines.sum(), board.counts[0, 1], board.bbbv) == (1, 1, 2)
    game = Game.on(board)
    game.open((0, 0))
    assert (game.status, game.position) == (Status.PLAYING, Position([[0, 1, -1, -1]], 1))
    assert (game.position.cells.tolist(), game.position.mines) == ([[0, 1, -1, -1]], 1)
    step = solver.hint(game.position)[-1]
    assert (step.safe, step.uses_count, type(step.text)) == (((0, 3),), True, str)
    assert {type(step.clues), type(step.mines)} == {tuple}


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--level 9x12/20 --mode no-guess --seed 3 --windowed --data-dir d",
        "open f --windowed --data-dir d",
        "scores --all --json --data-dir d",
        "scores --csv",
        "generate --level intermediate --mode casual --seed 0",
        "autoplay --games 5 --level expert --mode classic --seed 1",
        "analyze f g --json",
        "export 1 f --force --data-dir d",
    ],
)
def test_a_command_is_still_understood(arguments):
    assert parser().parse_args(arguments.split()).run


def test_the_version_is_printed(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("--version")
    assert capsys.readouterr().out.startswith("minesweeper ")


def test_scores_keep_their_keys_and_columns(store, run):
    store.save(played())
    for flags in ([], ["--all"]):
        (game,) = json.loads(run("scores", *flags, "--json")[1])
        columns = next(csv.reader(run("scores", *flags, "--csv")[1].splitlines()))
        assert has_in_order(game, RELEASED["scores"])
        assert columns[: len(RELEASED["scores"])] == RELEASED["scores"]


@pytest.mark.parametrize("case", RELEASED["analyze"], ids=lambda case: case["facts"]["kind"])
def test_analyze_keeps_its_keys_and_values(run, tmp_path, monkeypatch, case):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(case["text"])
    facts = json.loads(run("analyze", "--json", "a.txt")[1])
    released = dict(case["facts"])
    for step in released.pop("hint", []):  # a proof's steps and words are free to change
        assert facts["hint"] and all(has_in_order(each, step) for each in facts["hint"])
    assert has_in_order(facts, case["facts"]) and keeps(facts, released)


@pytest.mark.parametrize("before", ["pass", "gc.disable()", "gc.freeze()"])
def test_an_import_leaves_the_garbage_collector_as_it_was(before):
    state = "gc.isenabled(), gc.get_freeze_count() > 0"
    code = f"import gc; {before}; old = {state}; import minesweeper; assert old == ({state})"
    subprocess.run([sys.executable, "-c", code], check=True)
