from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from minesweeper import BEGINNER, CLASSIC, EXPERT, Board, Game, Level, Position, solver
from minesweeper.solver.guess import autoplay, endgame, guessing, reasons
from minesweeper.solver.work import TooComplexError

from ..helpers import cells, samples
from .positions import position
from .test_probability import every_layout, lattice, small_position


def winnable(boards, covered, cell=None):
    """By brute force: on how many of the boards perfect play wins, if it starts at `cell`."""
    if cell is None:
        useful = [at for at in covered if not all(board.mines[at] for board in boards)]
        return 1 if len(boards) == 1 else max(winnable(boards, covered, at) for at in useful)
    by_number = {}
    for board in boards:
        if not board.mines[cell]:
            by_number.setdefault(board.counts[cell], []).append(board)
    return sum(winnable(alike, covered - {cell}) for alike in by_number.values())


@pytest.mark.parametrize("sample", samples("positions.jsonl"))
def test_the_best_move_is_safe_if_any_is(sample):
    row, col = solver.best_move(position(" ".join(sample["rows"]), sample["mines"]))
    assert type(row) is type(col) is int
    risk = sample["probability"][row][col]
    assert 0 < risk < 1 if sample["kind"] == "guess" else risk == 0


def test_a_small_endgame_is_played_perfectly():
    rng, guesses = np.random.default_rng(4), 0
    while guesses < 100:
        seen = small_position(rng, most_covered=7)
        boards, covered = list(map(Board, every_layout(seen))), set(cells(seen.cells < 0))
        if len(boards) > 2:
            guesses += 1
            assert winnable(boards, covered, solver.best_move(seen)) == winnable(boards, covered)


def test_an_endgame_of_1512_layouts_is_searched_whole():
    seen = position(
        "11011100011111100 F101F11112F33F200 1102222F45F..F421 2211F12FFFF.45FF1 "
        "FF333223.....FF31 ...F..2.......310 ...3..........100",
        28,
    )
    guess = reasons.explain_guess(seen)
    assert guess.cell == solver.best_move(seen) in ((5, 0), (6, 0))
    assert round(guess.contest.best.chance * 1512) == 1087


def test_every_figure_in_a_reason_is_what_brute_force_finds(monkeypatch):
    rng, kinds = np.random.default_rng(5), Counter()
    while len(kinds) < 5 or min(kinds.values()) < 5:
        assert kinds.total() < 5000, kinds
        seen = small_position(rng, most_covered=7)
        boards, covered = list(map(Board, every_layout(seen))), set(cells(seen.cells < 0))
        if len(boards) < 2 or (solver.probabilities(seen) == 0).any():
            continue
        monkeypatch.setattr(endgame, "MAX_LAYOUTS", rng.choice([0, 5000]))
        guess = reasons.explain_guess(seen)
        assert guess.cell == solver.best_move(seen)
        if toss := guess.fifty_fifty:
            kinds["50/50"] += 1
            for cell in set(cells(np.ones_like(seen.cells))) - set(toss.cells):
                near = set(seen.level.around(cell)) & set(toss.cells)
                for one, other in combinations(boards, 2):
                    differing = set(cells(one.mines != other.mines))
                    is_swap = differing == set(toss.cells) and not one.mines[cell]
                    assert not (near and is_swap) or one.counts[cell] == other.counts[cell]
        if payoff := guess.payoff:
            kinds["payoff"] += 1
            safe = [each for each in boards if not each.mines[guess.cell]]
            alike = [each for each in safe if payoff.number in (None, each.counts[guess.cell])]
            assert payoff.chance == pytest.approx(len(alike) / len(safe))
            never = {at for at in covered if not any(each.mines[at] for each in alike)}
            assert never == {guess.cell, *payoff.safe}
        if (contest := guess.contest) and contest.measure.name != "SURVIVAL":
            kinds[contest.measure] += 1
            count = {"WIN": winnable, "PROGRESS": leads_on, "MINE": is_mine}[contest.measure.name]
            for cell, _, chance in contest[1:3]:
                assert chance == pytest.approx(count(boards, covered, cell) / len(boards))


def is_mine(boards, covered, cell):
    return sum(board.mines[cell] for board in boards)


def leads_on(boards, covered, cell):
    """By brute force: on how many of the boards `cell` is safe, and wins or proves another."""
    safe = [board for board in boards if not board.mines[cell]]
    alike = ([e for e in safe if e.counts[cell] == board.counts[cell]] for board in safe)
    return sum(
        len(some) == 1 or any(not is_mine(some, covered, at) for at in covered - {cell})
        for some in alike
    )


def test_an_empty_board_starts_in_a_corner():
    assert solver.best_move(Game(EXPERT).position) == (0, 0)


def test_an_unavoidable_coin_toss_comes_before_safer_guesses():
    seen = position(".12...... .45...... " + "......... " * 7, 14)
    assert np.nanmin(solver.probabilities(seen)) < 0.2
    assert solver.best_move(seen) == (0, 0)


def survives_two_moves(boards, covered, cell):
    """By brute force: on how many of the boards `cell` is safe, and so is the safest next cell."""
    by_number = {}
    for board in boards:
        if not board.mines[cell]:
            by_number.setdefault(board.counts[cell], []).append(board.mines)
    return sum(
        len(alike) - min(np.sum(alike, axis=0)[at] for at in covered - {cell})
        for alike in by_number.values()
    )


def test_of_the_safest_cells_the_guess_is_the_likeliest_to_survive_two_moves(monkeypatch):
    monkeypatch.setattr(endgame, "MAX_LAYOUTS", 0)
    seen = position("1.1.. ..... ..... .....", 5)
    boards, covered = list(map(Board, every_layout(seen))), set(cells(seen.cells < 0))
    odds = solver.probabilities(seen)
    safest = cells(odds == np.nanmin(odds))
    chances = {cell: survives_two_moves(boards, covered, cell) for cell in safest}
    assert chances[solver.best_move(seen)] == max(chances.values()) > min(chances.values())


def test_the_lookahead_takes_more_risk_to_prove_a_safe_cell(monkeypatch):
    seen = position("001.. 122.. .3.2. .....", 5)
    perfect, odds = solver.best_move(seen), solver.probabilities(seen)
    assert odds[perfect] > np.nanmin(odds)
    monkeypatch.setattr(endgame, "MAX_LAYOUTS", 0)
    assert solver.best_move(seen) == perfect


def test_searches_that_run_out_leave_the_safest_cell(monkeypatch):
    monkeypatch.setattr(endgame, "SEARCH_STEPS", 0)
    monkeypatch.setattr(guessing, "LOOKAHEAD_STEPS", 0)
    seen = position("2... .... ....", 3)
    odds = solver.probabilities(seen)
    assert odds[solver.best_move(seen)] == np.nanmin(odds)


def test_a_plainly_safe_cell_is_found_past_the_work_limit():
    layout, seen = lattice(41)
    with pytest.raises(TooComplexError):
        solver.best_move(Position(np.where(seen.cells % 8, seen.cells, -1), seen.mines))
    assert not layout.mines[solver.best_move(seen)]


@pytest.mark.parametrize(("text", "mines"), [("1.", 1), ("00", 0)])
def test_a_finished_position_has_no_move(text, mines):
    with pytest.raises(ValueError, match="no covered cell can be safe"):
        solver.best_move(position(text, mines))


def test_autoplay_wins_most_beginner_games():
    assert sum(autoplay.wins(BEGINNER, CLASSIC, seed) for seed in range(200)) > 170


def test_autoplay_plays_on_when_the_odds_are_too_complex(monkeypatch):
    def refuse(reading):
        raise TooComplexError

    monkeypatch.setattr(autoplay.Odds, "of", refuse)
    assert 25 < sum(autoplay.wins(BEGINNER, CLASSIC, seed) for seed in range(50)) < 50


def test_autoplay_refuses_a_board_that_is_too_large():
    with pytest.raises(TooComplexError, match="10,000 cells"):
        autoplay.wins(Level(101, 100, 1), CLASSIC, 0)


def test_the_interval_is_wilsons():
    assert autoplay.interval(40, 100) == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert (autoplay.interval(0, 7)[0], autoplay.interval(7, 7)[1]) == (0, 1)
    with pytest.raises(ValueError, match="0 games"):
        autoplay.interval(0, 0)
