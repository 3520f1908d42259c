"""The rating of puzzles and of players, and puzzles about guessing."""

import json
from random import Random
from statistics import fmean

import pytest

from minesweeper import Board, formats, solver
from minesweeper.learn.difficulty import LOWEST, proof_rating
from minesweeper.learn.glicko import Rating
from minesweeper.learn.puzzles import NEAR, make_puzzle, make_rated_puzzle
from minesweeper.solver.guess.reasons import winning_chances
from minesweeper.solver.proof.hints import prove_any_safe

from ..helpers import cells
from ..solver.positions import position
from ..solver.test_guessing import winnable
from ..solver.test_probability import every_layout


def rating_of(position, flags=()):
    return proof_rating(prove_any_safe(position), position, flags)


@pytest.mark.parametrize("wanted", [400, 690, 700, 1000, 1350, 1600, 2000, 2600])
def test_a_printed_puzzle_is_analysed_at_its_rating(run, tmp_path, wanted):
    printed = run("puzzle", "--rating", wanted, "--seed", 1)[1]
    (path := tmp_path / "puzzle.txt").write_text(printed)
    rating = json.loads(run("analyze", "--json", path)[1])["rating"]
    assert abs(rating - wanted) <= NEAR and f"as a puzzle: {rating}" in run("analyze", path)[1]


def test_a_position_with_no_safe_cell_has_no_rating(run, tmp_path):
    (path := tmp_path / "guess.txt").write_text("mines: 1\n1.\n..")
    assert json.loads(run("analyze", "--json", path)[1])["rating"] is None


def test_techniques_reductions_length_flags_and_scarcity_each_raise_the_rating():
    def usual(skill, flagged=True):
        made = (make_puzzle(skill, seed) for seed in range(8))
        return fmean(rating_of(e.position, e.flagged().flags if flagged else ()) for e in made)

    means = [usual(skill) for skill in ("all-safe", "1-1", "hole", "1-2", "1-2-1", "chain")]
    assert means == sorted(means) and means[1] < usual("reduced") < usual("reduced", False)
    few, many = (position("1. 1. " + ".. " * rows, 1 + rows // 4) for rows in (40, 4))
    assert rating_of(few) > rating_of(many)


@pytest.mark.parametrize("strength", [700, 1200, 1700, 2200])
def test_a_player_of_known_strength_settles_and_then_solves_three_in_four(strength):
    chance, errors, later = Random(strength), [], []
    for _ in range(200):
        rating = Rating()
        for number in range(1, 61):
            puzzle = rating.aim + chance.randint(-NEAR, NEAR)
            right = chance.random() < 1 / (1 + 10 ** ((puzzle - strength) / 400))
            rating = rating.after(puzzle, right)
            errors += [abs(rating.points - strength)] * (number == 40)
            later += [right] * (number > 40)
    assert fmean(errors) < 75 and fmean(each <= 100 for each in errors) > 0.75
    assert 0.7 < fmean(later) < 0.8


def test_a_random_clicker_stays_at_the_floor():
    chance, rating, seen = Random(1), Rating(), []
    for seed in range(80):
        puzzle = make_rated_puzzle(rating.aim, seed)
        odds = solver.probabilities(puzzle.position)
        clicked = chance.choice([cell for cell in cells(odds >= 0) if cell not in puzzle.flags])
        rating = rating.after(rating_of(puzzle.position, puzzle.flags), odds[clicked] == 0)
        seen.append(rating.points)
    assert fmean(seen[10:]) < LOWEST + 20


@pytest.mark.parametrize("seed", range(6))
def test_in_a_guess_puzzle_a_cell_that_looks_as_good_wins_five_points_less(run, seed):
    seen = formats.parse(run("puzzle", "--technique", "guess", "--seed", seed)[1]).position
    odds, wins, best = solver.probabilities(seen), winning_chances(seen), solver.best_move(seen)
    assert not (odds == 0).any() and wins[best] == max(wins.values())
    assert any(odds[e] <= odds[best] and wins[e] <= wins[best] - 0.05 for e in wins)


def test_the_chances_of_winning_are_those_of_brute_force():
    seen = position("1232 1... 24.. 2... 2...", 7)
    boards, covered = list(map(Board, every_layout(seen))), set(cells(seen.cells < 0))
    wins = winning_chances(seen)
    assert wins == {cell: winnable(boards, covered, cell) / len(boards) for cell in wins}
    assert len(set(wins.values())) > 1
