"""Every beat of every proof, read by a checker that shares no code with the prover."""

import os
from gettext import NullTranslations
from itertools import count, islice

import numpy as np
import pytest

from minesweeper import EXPERT, INTERMEDIATE, Game, Level, solver
from minesweeper.solver.odds.examples import example_layouts
from minesweeper.solver.proof.beats import Idea, Technique, hardest
from minesweeper.solver.proof.hints import prove, prove_any_safe
from minesweeper.solver.proof.legend import legend
from minesweeper.solver.proof.sentences import sum_of, title, words
from minesweeper.solver.verdicts import Verdict, review
from minesweeper.text import language
from tests.helpers import cells, safe_cells

from . import checker
from .beat_checker import check_beats
from .positions import TELLING, position, scattered, stuck

STUCK = int(os.environ.get("MINESWEEPER_STUCK", 400))  # positions
LEVELS = EXPERT, INTERMEDIATE, Level(9, 9, 16), Level(8, 8, 14)
PROOFS = [(seen, prove(seen, cell)) for seen, cell in TELLING]


def check(seen, proof):
    for beat in (beat for reason in proof for beat in reason.beats):
        assert len(words(beat).split()) <= 20
    return check_beats(seen.cells.tolist(), seen.mines, proof)


def test_every_beat_holds_where_games_stick():
    games = (stuck(LEVELS[seed % len(LEVELS)], seed) for seed in count())
    lengths, techniques = [], set()
    for seen in islice((seen for game in games for seen in game), STUCK):
        grid, proof = seen.cells.tolist(), prove_any_safe(seen)
        assert False in proof[-1].proves.values()
        check(seen, proof)
        lengths.append(len(proof))
        techniques.add(hardest(proof).technique)
        marked = {cell for cell, mine in proof[0].proves.items() if mine}
        for clue in (number.cell for reason in proof[1:] for number in reason.numbers):
            marked |= {cell for reason in proof for cell in reason.proves}
            assert sure_mines(grid, clue) <= marked
    assert techniques == {each for each in Technique if each > Technique.ALL_SAFE}
    assert np.percentile(lengths, 99) <= 4


def sure_mines(grid, clue):
    """Those beside a number that some single number shows."""
    return {
        cell
        for cell in checker.demand(grid, clue, {})[0]
        for row, col in checker.around(grid, cell)
        if grid[row][col] == len(checker.demand(grid, (row, col), {})[0])
    }


@pytest.mark.parametrize("seed", [*range(100), 426])
def test_every_certain_cell_has_a_proof_and_every_other_a_layout_each_way(seed):
    seen = scattered(seed)
    grid = seen.cells.tolist()
    certain, odds = checker.certain(grid, seen.mines), solver.probabilities(seen)
    clues = cells(seen.cells >= 0)
    frontier = {cell for clue in clues for cell in checker.demand(grid, clue, {})[0]}
    for cell in cells(seen.cells < 0):
        assert check(seen, prove(seen, cell)).get(cell) == certain.get(cell)
        if cell not in certain:
            risk, layouts = example_layouts(seen, cell)
            assert (risk, [cell in mines for mines in layouts]) == (odds[cell], [True, False])
            for mines in layouts:
                shown = {each: each in mines for each in frontier | {cell}}
                assert checker.possible(grid, clues, shown, seen.mines)
                assert not any(checker.demand(grid, clue, shown)[1] for clue in clues)


def test_the_two_layouts_differ_no_more_than_they_must():
    _, (mined, clear) = example_layouts(position(".1001. .1001.", 2), (0, 5))
    assert (len(mined), mined ^ clear) == (2, {(0, 5), (1, 5)})
    sizes = [
        len(mined ^ clear)
        for seen in map(scattered, range(30))
        for cell in cells(solver.probabilities(seen) % 1 > 0)
        for _, (mined, clear) in [example_layouts(seen, cell)]
    ]
    assert np.mean(sizes) < 2.3


def test_the_examples_use_every_idea():
    for seen, proof in PROOFS:
        check(seen, proof)
    ideas = {beat.idea for _, proof in PROOFS for reason in proof for beat in reason.beats}
    assert ideas == set(Idea) - {Idea.CHECKED}


OPPOSITES = {Idea.TOO_MANY: Idea.TOO_FEW, Idea.CROWDS: Idea.STARVES, Idea.OVER: Idea.UNDER}
OPPOSITES |= {few: many for many, few in OPPOSITES.items()}


def wrong_count(beat):
    for index, group in enumerate(beat.groups):
        wrong = group._replace(mines=group.mines + 1)
        yield beat._replace(groups=(*beat.groups[:index], wrong, *beat.groups[index + 1 :]))
    if beat.numbers:
        first, *rest = beat.numbers
        yield beat._replace(numbers=(first._replace(need=first.need + 1), *rest))
    if beat.is_sum or beat.idea is Idea.LEFT:
        yield beat._replace(left=beat.left + 1)


def wrong_cell(beat):
    for field in ("gives", "supposed"):
        marks = getattr(beat, field)
        for (row, col), mine in marks.items():
            yield beat._replace(**{field: {**marks, (row, col): not mine}})
            moved = {(row + 1, col) if cell == (row, col) else cell: marks[cell] for cell in marks}
            yield beat._replace(**{field: moved})


def swapped(beat):
    if beat.idea in OPPOSITES:
        yield beat._replace(idea=OPPOSITES[beat.idea])


@pytest.mark.parametrize("plant", [wrong_count, wrong_cell, swapped])
def test_the_checker_catches_a_fault_in_any_beat(plant):
    planted = 0
    for seen, proof in PROOFS:
        for step, reason in enumerate(proof):
            for index, beat in enumerate(reason.beats):
                for wrong in plant(beat):
                    beats = (*reason.beats[:index], wrong, *reason.beats[index + 1 :])
                    has_damaged_values = [
                        *proof[:step],
                        reason._replace(beats=beats),
                        *proof[step + 1 :],
                    ]
                    with pytest.raises(AssertionError):
                        check_beats(seen.cells.tolist(), seen.mines, has_damaged_values)
                    planted += 1
    assert planted > 5


def test_the_words_say_which_way_a_supposition_breaks():
    for beat in (beat for _, proof in PROOFS for reason in proof for beat in reason.beats):
        many = beat.idea in (Idea.TOO_MANY, Idea.CROWDS, Idea.OVER)
        few = beat.idea in OPPOSITES and not many
        text = words(beat)
        assert ("too many" in text or "more than" in text) == many
        assert ("too few" in text or "fewer than" in text) == few
        if beat.refutes:
            assert text.endswith("is a mine." if True in beat.proves.values() else "is safe.")


def told(rows, mines, cell):
    reason = hardest(prove(position(rows, mines), cell))
    return [title(reason), *(f"{words(beat)} {sum_of(beat)}".strip() for beat in reason.beats)]


def test_a_reduced_pair_in_words():
    assert told("..101. .21011 .10000 .31000 ..1000", 5, (1, 0)) == [
        "Reductions: 1-3 becomes 1-2",
        "The 3 already has the mine at its arrow. So the outlined cells hold 2 more.",
        "The dotted 1 allows just one shared mine. "
        "The solid 3 needs 2, so its other cell is a mine.",
        "The solid 3's last mine touches the dotted 1, which is then full. So ✓ is safe.",
    ]


def test_a_chain_in_words():
    assert told("....... ....... .113... .101... .111... .......", 8, (4, 4)) == [
        "Chains",
        "Suppose this were a mine.",
        "Then the 1 would need no more, so its other cells would be safe.",
        "Then the 3 would still need 3 mines, and have just 3 cells for them.",
        "This 1 would touch 2 mines: too many.",
        "That cannot be. So the supposition was wrong: ✓ is safe.",
    ]


def test_a_count_in_words():
    assert told(".... .23. ...1 ....", 6, (0, 3)) == [
        "Counting",
        "There are 6 mines in all.",
        "The 2 needs 2 mines, so count 2 here. 2 so far",
        "The 1 allows at most one mine in its cells that are not yet counted. 2 + 1 = 3 so far",
        "3 mines are still to go, and only 3 cells were not counted: all are mines. "
        "2 + 1 = 3 counted, 3 to go",
    ]


def test_a_sum_takes_a_group_a_beat():
    for beats in (reason.beats for _, proof in PROOFS for reason in proof):
        for at, beat in enumerate(beats):
            if beat.is_sum and not beat.adds:
                before = [each.groups for each in beats[at - len(beat.groups) : at]]
                assert before == [beat.groups[:n] for n in range(1, len(beat.groups) + 1)]


def test_a_count_with_cases_has_no_spare_number():
    seen = position("..4.311 .5..4.1 2...311 .442100 ...1000 ...1000", 12)
    check(seen, proof := prove_any_safe(seen))
    at, step = next((n, each) for n, each in enumerate(proof) if each.technique is Technique.COUNT)
    (last,) = (each for each in step.beats if each.refutes)
    known = {cell: mine for each in proof[:at] for cell, mine in each.proves.items()}
    known |= {each.cell: each.mine for each in last.suppositions}
    clues = [number.cell for number in step.numbers]
    for spare in clues:
        assert checker.possible(seen.cells.tolist(), [*{*clues} - {spare}], known, seen.mines)


def test_a_beat_can_be_told_by_row_and_column():
    _, limits, _ = prove(position("..... 11211", 2), (0, 1))[0].beats[:3]
    assert list(legend(limits)) == [
        "Solid group, of the 2 at (1, 2): 2 mines in (0, 1) (0, 2) (0, 3)",
        "Dotted group, of the 1 at (1, 1): 1 mine in (0, 0) (0, 1) (0, 2)",
        "Mines: (0, 3)",
    ]


def test_programs_get_english_in_any_language(monkeypatch):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return "!"

        def ngettext(self, one, many, count):
            return "!"

    seen = position("1... ....", 1)
    english = solver.hint(seen)
    monkeypatch.setattr(language, "_catalogue", Shouting())
    assert solver.hint(seen) == english
    assert title(prove_any_safe(seen)[0]) == "!"


@pytest.mark.parametrize("seed", range(12))
def test_a_proven_move_has_the_technique_of_its_proof(seed):
    game = Game(Level(8, 8, 14), seed=seed)
    game.open((4, 4))
    while left := safe_cells(game):
        odds = solver.probabilities(game.position)
        proofs = {cell: prove(game.position, cell) for cell in left if odds[cell] == 0}
        game.open(max(proofs, key=lambda cell: hardest(proofs[cell]).technique, default=left[0]))
    for index, move, verdict, _, technique, reduced in review(game):
        proven = verdict is Verdict.PROVEN
        proof = prove(game.before(index).position, move.cell) if proven else None
        assert technique == (proof and hardest(proof).technique)
        assert reduced == bool(technique and technique.is_pattern and hardest(proof).reduced)
