"""Steps, as programs get them from `solver.hint`."""

import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest

from minesweeper import EXPERT, Position, formats
from minesweeper.solver.deal.no_guess import no_guess_board
from minesweeper.solver.proof import deduction, hints
from minesweeper.solver.proof.beats import Idea
from minesweeper.solver.proof.hints import Step, hint, prove, prove_any_safe
from minesweeper.solver.work import TooComplexError
from tests.helpers import samples

from . import checker
from .beat_checker import check_beats
from .positions import orientations, position, scattered

FILES = Path(__file__).parents[1] / "formats" / "positions"
TWO_SPOTS = position("..100001.. 1110000111", 2)


def check(seen):
    steps = hint(seen)
    checker.check_proof(seen.cells.tolist(), seen.mines, steps)
    assert not steps or steps[-1].safe
    return steps


@pytest.mark.parametrize("sample", samples("positions.jsonl"))
def test_reference_positions(sample):
    steps = check(position(" ".join(sample["rows"]), sample["mines"]))
    assert bool(steps) == (sample["kind"] != "guess")
    assert any(step.uses_count for step in steps) == (sample["kind"] == "count")


@pytest.mark.parametrize("seed", range(100))
def test_there_is_a_hint_just_when_a_cell_is_safe(seed):
    seen = scattered(seed)
    assert bool(check(seen)) == (0 in checker.certain(seen.cells.tolist(), seen.mines).values())


def test_hints_alone_win_a_no_guess_board():
    board = no_guess_board(EXPERT, (0, 0), 3)
    shown = np.zeros(EXPERT.shape, bool)
    shown[0, 0] = True
    while not (shown | board.mines).all():
        for cell in hint(Position(np.where(shown, board.counts, -1), 99))[-1].safe:
            shown[cell] = True
    assert not (shown & board.mines).any()


@pytest.mark.parametrize(
    ("rows", "mines", "steps"),
    [
        ("..10 1110", 1, ["all-mines", "all-safe, reduced"]),
        ("02.... 03.411 02.200 121100 .10000", 5, ["1-1"]),
        ("0001.. 0013.3 001... 112232 1.1000", 5, ["all-mines", "1-1, reduced"]),
        ("..11.. ...111 .32100 12.100 01.100", 5, ["1-2"]),
        ("..101. .21011 .10000 .31000 ..1000", 5, ["all-mines", "1-2, reduced"]),
        (".102.2 .202.2 .10111 .20000 .10000", 5, ["1-2-1"]),
        (".31000 ..1000 .42100 .3.100 .21100", 6, ["all-mines", "1-2-1, reduced"]),
        ("...... .11221 .21000 ..2100 .3.100", 6, ["1-2-2-1"]),
        ("2..... 2.5431 12..10 012210 000000", 6, ["all-mines", "1-2-2-1, reduced"]),
        ("2.101. ..2122 12.11. 011111 000000", 5, ["1-2", "all-safe, reduced"]),
        ("...1.. 12.12. 011111 01.100 01.100", 5, ["chain"]),
        ("012210 12..10 ..4310 2..100 ..2100", 5, ["all-mines", "chain, reduced"]),
        ("...100 2..100 1.2100 23.100 ...100", 5, ["count"]),
        ("..101. 221011 .10000 .31000 ..1000", 5, ["all-mines", "count, reduced"]),
        ("...100 ..2111 .1101. ..1011 ..1000", 5, ["hole"]),
        ("..1000 ..1011 .2211. ...111 ..2100", 5, ["all-mines", "hole, reduced"]),
        ("12...1 ...321 122100 01.100 01.100", 5, ["pair"]),
        ("001110 112.20 .33.20 ...210 12.100", 5, ["all-mines", "pair, reduced"]),
    ],
)
def test_each_technique_is_named_alike_in_all_eight_orientations(rows, mines, steps):
    for seen in orientations(position(rows, mines)):
        assert [step.technique + ", reduced" * step.reduced for step in check(seen)] == steps


@pytest.mark.parametrize(
    ("rows", "safe", "mines"),
    [
        ("... 121", ((0, 1),), ((0, 0), (0, 2))),
        (".... 1221", ((0, 0), (0, 3)), ((0, 1), (0, 2))),
    ],
)
def test_a_row_is_one_step_on_all_its_numbers(rows, safe, mines):
    (step,) = hint(position(rows, 2))
    assert (len(step.clues), step.safe, step.mines) == (len(rows) // 2, safe, mines)


def test_one_step_gathers_the_sure_mines():
    # Only the total shows that the corner, walled in by three mines, is safe.
    first, count = hint(position("1.1001.1 11100111 22100000 ..200000 ..200000", 5))
    assert (first.technique, len(first.mines), count.clues) == ("all-mines", 5, ())


@pytest.mark.parametrize(
    ("name", "techniques", "words"),
    [
        ("ring_of_eight", ["1-2", "1-2", "chain"], "would touch 3 mines: too many"),
        ("count_by_room", ["all-mines", "count", "all-safe"], "7 counted, 2 to go"),
        (
            "count_without_flags",
            ["all-mines", "count", "all-safe"],
            "Of 99 in all, that leaves 3",
        ),
    ],
)
def test_hard_positions_have_short_proofs(name, techniques, words):
    steps = check(formats.read(FILES / f"{name}.txt").position)
    assert [step.technique for step in steps] == techniques
    assert words in " ".join(step.text for step in steps)


def test_the_total_is_the_last_resort():
    assert hint(position("1... ....", 1)) == [
        Step(
            clues=((0, 0),),
            safe=((0, 2), (0, 3), (1, 2), (1, 3)),
            mines=(),
            uses_count=True,
            text="Counting. There is one mine in all. "
            "The 1 needs one mine, so count one here. (1 so far) "
            "[Group of the 1 at (0, 0): 1 mine in (0, 1) (1, 0) (1, 1)] "
            "That is every mine that was left. So each cell that was not counted is safe. "
            "(1 counted, 0 to go) [Safe (✓): (0, 2) (0, 3) (1, 2) (1, 3)]",
            technique="count",
            reduced=False,
        )
    ]


def test_steps_are_plain_data():
    last = json.loads(json.dumps([dataclasses.asdict(step) for step in hint(TWO_SPOTS)]))[-1]
    assert (last["technique"], last["safe"], last["uses_count"]) == ("all-safe", [[0, 0]], False)


@pytest.mark.parametrize(("near", "safe"), [((1, 2), (0, 0)), ((1, 7), (0, 9))])
def test_the_nearest_of_equal_proofs(near, safe):
    assert prove_any_safe(TWO_SPOTS, (), near)[-1].proves == {safe: False}


def test_a_wrong_flag_comes_first():
    assert prove_any_safe(TWO_SPOTS, [(0, 1), (0, 9)], (0, 0))[-1].proves == {(0, 9): False}


def test_no_flag_is_trusted():
    assert prove_any_safe(position(".. 11", 1), [(0, 0)]) == []
    assert prove_any_safe(TWO_SPOTS, [(0, 1), (0, 8)]) == prove_any_safe(TWO_SPOTS)


def test_an_open_cell_has_no_proof():
    assert prove(TWO_SPOTS, (1, 1)) == []


def test_a_long_proof_on_the_largest_board():
    grid = np.zeros((100, 100), int)
    grid[0], grid[1] = -1, 1
    assert check_beats(grid.tolist(), 34, prove(Position(grid, 34), (0, 51)))[0, 51]


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="no layout"):
        hint(position("1. 2.", 1))
    with pytest.raises(ValueError, match="Position"):
        hint([[1, -1]])
    with pytest.raises(ValueError, match="off the"):
        prove(TWO_SPOTS, (-1, 0))
    with pytest.raises(TooComplexError, match="10,000"):
        hint(Position(np.full((101, 100), -1), 10))


def test_the_work_limit_is_not_taken_for_a_guess(monkeypatch):
    monkeypatch.setattr(deduction, "PROOF_STEPS", 1)
    with pytest.raises(TooComplexError):
        hint(position("1....1 ......", 2))


@pytest.mark.parametrize(("rows", "mines"), [(".... 1.21", 2), ("1....1 ......", 2)])
def test_an_argument_too_long_to_find_is_admitted_and_the_step_stands(rows, mines, monkeypatch):
    monkeypatch.setattr(deduction, "ARGUMENT_STEPS", 0)
    seen = position(rows, mines)
    assert "too long to show" in check(seen)[0].text
    assert Idea.CHECKED in [beat.idea for beat in prove_any_safe(seen)[0].beats]
    check_beats(seen.cells.tolist(), mines, prove_any_safe(seen))


def test_easy_proofs_outlast_the_odds(monkeypatch):
    def give_up(reading):
        raise TooComplexError("too complex")

    monkeypatch.setattr(hints.Odds, "of", give_up)
    assert prove_any_safe(TWO_SPOTS, [(0, 9)])[-1].proves == {(0, 9): False}
    assert hint(position("... 111", 1))[0].technique == "1-1"
    with pytest.raises(TooComplexError):
        hint(position("1... ....", 1))


def test_the_checker_catches_a_step_that_does_not_follow():
    step = Step(((1, 0),), ((0, 0),), (), False, "", "all-safe", False)
    with pytest.raises(AssertionError, match="does not follow"):
        checker.check_proof(TWO_SPOTS.cells.tolist(), 2, [step])
