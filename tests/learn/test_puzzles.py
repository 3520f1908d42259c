import os
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from minesweeper import Board, learn, solver
from minesweeper.engine.moves import Action
from minesweeper.learn.exercise import Exercise
from minesweeper.learn.lessons import Section, Task, lessons
from minesweeper.learn.puzzles import Puzzle, make_puzzle
from minesweeper.model.skills import SKILLS
from minesweeper.play.findings import Mark, Refused, WrongAnswer
from minesweeper.solver.proof.hints import prove
from minesweeper.text.numbers import percent_figure

from ..helpers import cells
from ..solver import checker, grader
from ..solver.beat_checker import check_beats
from ..solver.test_guessing import winnable

PUZZLES = int(os.environ.get("MINESWEEPER_PUZZLES", 2))  # of each skill
SECTIONS = {
    f"{lesson.name}-{number}": (lesson, section)
    for lesson in lessons()
    for number, section in enumerate(lesson.parts, 1)
}


def begun(section, store):
    exercise = Exercise(section, store, guided=True)
    exercise.resume(0)
    return exercise


def accepted(section, store):
    def solves(cell):
        (exercise := begun(section, store)).dig(cell)
        return exercise.solved

    return set(filter(solves, cells(~section.puzzle.opened)))


def certain(puzzle):
    return checker.certain(puzzle.position.cells.tolist(), puzzle.position.mines)


def assert_could_happen(puzzle, store):
    """No blank has a covered neighbour, and the game is not won."""
    game = begun(Section(puzzle), store).game
    assert game.live and game.position == puzzle.position


@pytest.mark.parametrize("seed", range(PUZZLES))
@pytest.mark.parametrize("skill", SKILLS)
def test_a_puzzle_needs_its_skill_and_accepts_just_the_safe_cells(store, skill, seed):
    puzzle = make_puzzle(skill, seed).flagged()
    assert_could_happen(puzzle, store)
    assert grader.skills_needed(puzzle.position.cells.tolist(), puzzle.position.mines) == {skill}
    known = certain(puzzle)
    assert all(known[flag] for flag in puzzle.flags)
    assert accepted(Section(puzzle), store) == {cell for cell, mine in known.items() if not mine}


def test_a_lucky_guess_is_shown_a_layout_with_a_mine_there_and_then_the_proof(store):
    exercise = begun(Section(Puzzle.of("..*.. *..*. 11111 00000")), store)
    exercise.dig((0, 0))
    page = exercise.coach.page
    assert (page.finding, page.marks[0, 0]) == (
        Refused(WrongAnswer.GUESS),
        Mark(True, supposed=True),
    )
    while exercise.coach.has_more:
        exercise.coach.turn()
    assert exercise.coach.page.beat.proves == {(1, 2): False}
    exercise.dig((1, 2))
    assert (exercise.solved, exercise.clean, exercise.game.position.cells[0, 0]) == (
        True,
        False,
        -1,
    )


def test_a_puzzle_is_turned_into_another_with_the_same_logic():
    for picture in ("*.*.. *.... 12... 01*..", "*2. 12* ..."):
        puzzle = Puzzle.of(picture)
        ways = {puzzle.turned(way).picture for way in range(21)}
        assert puzzle.picture not in ways and len(ways) in (3, 7)
        assert {tuple(sorted(certain(Puzzle.of(way)).values())) for way in ways} == {
            tuple(sorted(certain(puzzle).values()))
        }


def test_there_are_fourteen_lessons_of_four_or_five_positions():
    assert len(lessons()) == len({lesson.name for lesson in lessons()}) == 14
    for lesson in lessons():
        tasks = [each.task for each in lesson.parts]
        assert tasks[0] is Task.WATCH and len(tasks) - tasks.count(Task.WATCH) in (4, 5)
        assert set(lesson.skills) <= {*SKILLS, "all-mines", "guess"}


def test_every_digit_in_the_files_is_true():
    for path in Path(learn.__file__).with_name("syllabus").glob("*.toml"):
        for picture in path.read_text().split('"""')[1::2]:
            assert Puzzle.of(picture).picture == picture.strip()


@pytest.mark.parametrize(
    ("name", "words", "chances"),
    [
        ("guessing-1", "it is 3 in 8", {(0, 0): (3, 8, "38")}),
        ("guessing-1", "the other three mines", {(4, 5): (3, 21, "14")}),
        (
            "guessing-2",
            "One in eight beats six in 21",
            {(1, 1): (1, 8, "13"), (0, 0): (6, 21, "29")},
        ),
        ("fifty-fifty-1", "The safest cells have 25%", {(5, 2): (1, 4, "25")}),
        ("fifty-fifty-3", "only 11%", {(2, 0): (1, 9, "11")}),
        ("guessing-3", "Two mines in three cells", {(1, 1): (2, 3, "67")}),
    ],
)
def test_the_chances_that_a_lesson_names_are_the_solvers(name, words, chances):
    _, section = SECTIONS[name]
    assert words in " ".join(
        [section.text, section.after, *(each.text for each in section.remarks)]
    )
    odds = solver.probabilities(section.puzzle.position)
    for cell, (mines, among, shown) in chances.items():
        assert odds[cell] == pytest.approx(Fraction(mines, among))
        assert percent_figure(odds[cell]) == shown


def every_board(puzzle):
    doubtful = sorted(set(cells(~puzzle.opened)) - puzzle.flags)
    boards = []
    for mines in combinations(doubtful, puzzle.position.mines - len(puzzle.flags)):
        layout = np.zeros_like(puzzle.opened)
        layout[tuple(zip(*mines, *puzzle.flags, strict=True))] = True
        if ((board := Board(layout)).counts == puzzle.board.counts)[puzzle.opened].all():
            boards.append(board)
    return boards


@pytest.mark.parametrize("name", SECTIONS)
def test_a_lessons_answers_are_right(store, name):
    lesson, section = SECTIONS[name]
    puzzle, task = section.puzzle, section.task
    grid, total, known = puzzle.position.cells.tolist(), puzzle.position.mines, certain(puzzle)
    safe = {cell for cell, mine in known.items() if not mine}
    assert_could_happen(puzzle, store)
    exercise = begun(section, store)
    if task is Task.READ:
        assert puzzle.flags == set(cells(puzzle.board.mines))
        flags = {
            c: len(puzzle.flags.intersection(checker.around(grid, c)))
            for c in checker.covered(grid)
        }
        right = {cell for cell in flags.keys() - puzzle.flags if flags[cell] == section.number}
        assert accepted(section, store) == right != set()
        return
    assert all(known[flag] for flag in puzzle.flags)
    if task is Task.WATCH:
        for remark in section.remarks:
            if remark.prove:
                assert (
                    check_beats(grid, total, prove(puzzle.position, remark.prove))[remark.prove]
                    == 0
                )
            if remark.settle:
                (page,) = exercise._pages_of(remark)
                assert page.beat.gives.items() <= known.items() and page.beat.gives
        assert not accepted(section, store)
    elif task is Task.OPEN:
        assert accepted(section, store) == safe != set()
        assert grader.skills_needed(grid, total) <= set(lesson.skills)
    elif task is Task.FLAG:
        for cell in sorted(checker.covered(grid), key=known.__contains__):
            exercise.act(Action.FLAG, cell)
        assert exercise.solved and all(known[flag] for flag in exercise.game.flags)
    elif task is Task.CHORD:
        assert not accepted(section, store)
        for cell in sorted(grader.closure(grid, 1).keys() - safe - puzzle.flags):
            exercise.act(Action.FLAG, cell)
        for cell in cells(puzzle.opened):
            exercise.dig(cell)
        assert exercise.solved and exercise.clean
    elif task is Task.WIN:
        while not exercise.solved:
            logic, found = grader.easiest(exercise.game.position.cells.tolist(), total)
            assert logic.startswith("one" if lesson.name == "safe-cells" else ("one", "two"))
            exercise.dig(min(found))
    elif task is Task.ENDGAME:
        boards, covered = every_board(puzzle), checker.covered(grid) - puzzle.flags
        wins = {cell: winnable(boards, covered, cell) for cell in covered}
        assert accepted(section, store) == {c for c in wins if wins[c] == max(wins.values())}
    elif task is Task.FIFTY_FIFTY:
        right, boards = accepted(section, store), every_board(puzzle)
        assert solver.best_move(puzzle.position) in right
        shown = Counter(  # by the whole board, once all else is open
            str([board.counts[c] if not board.mines[c] else "*" for c in elsewhere])
            for elsewhere in [sorted(checker.covered(grid) - right)]
            for board in boards
        )
        assert set(shown.values()) == {2}
    else:
        risks = checker.risks(grid, total)
        least = min(risks.values())
        assert least > 0 and accepted(section, store) == {
            c for c in risks if risks[c] < least + 0.01
        }
