"""Par against a search of every way to click, and savings played through the engine."""

import os
from itertools import islice
from random import Random

import numpy as np
import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Board, Game, Level, Status, solver
from minesweeper.background import CancelledError, watcher
from minesweeper.engine import Action, Kind, cells_in, lay_around_zero
from minesweeper.formats.files import replay_in
from minesweeper.formats.sources import extension_of, sources
from minesweeper.solver.par import chords
from minesweeper.solver.par.savings import savings
from minesweeper.solver.par.shortest import shortest_way

from ..helpers import NO_SAMPLES, SAMPLES, board, safe_cells

ACTIONS = {Kind.OPEN: Action.OPEN, Kind.CHORD: Action.CHORD}


def fewest_clicks(mines):
    """Try every sequence of opens, flags and chords, shortest first, with rules of its own.

    A state is the set of cells that are open or flagged. A wrong flag can only lose or be undone.
    """
    cells = [(row, col) for row in range(len(mines)) for col in range(len(mines[0]))]
    near = [
        [i for i, (r, c) in enumerate(cells) if max(abs(r - row), abs(c - col)) == 1]
        for row, col in cells
    ]
    mine = [mines[row][col] for row, col in cells]

    def flood(cell, seen=0):
        seen |= 1 << cell
        for each in () if any(mine[i] for i in near[cell]) else near[cell]:
            seen = seen if seen >> each & 1 else flood(each, seen)
        return seen

    clicks = [(0, 1 << i if mine[i] else flood(i)) for i in range(len(cells))]  # needs, gives
    for cell in (i for i in range(len(cells)) if not mine[i]):
        opens = 0
        for each in near[cell]:
            opens |= 0 if mine[each] else flood(each)
        clicks.append((sum(1 << i for i in near[cell] if mine[i]) | 1 << cell, opens))
    safe, states = sum(1 << i for i in range(len(cells)) if not mine[i]), {0}
    made = 0
    while not any(state & safe == safe for state in states):
        states = {s | gives for s in states for needs, gives in clicks if s & needs == needs}
        made += 1
    return made


def random_board(random, rows, cols, most):
    mines = np.zeros(rows * cols, bool)
    mines[random.sample(range(rows * cols), random.randint(0, most))] = True
    return Board(mines.reshape(rows, cols))


def assert_wins(layout, clicks):
    game = Game.on(layout)
    assert all(game.act(action, cell) for action, cell in clicks), "a click changed nothing"
    assert game.status is Status.WON


@pytest.mark.parametrize(
    ("boards", "shapes"),
    [
        (60, [(3, 3), (3, 4), (4, 4), (2, 7), (1, 9), (3, 5)]),
        pytest.param(120, [(4, 4), (4, 5), (3, 6), (2, 9)], marks=pytest.mark.slow),
    ],
)
def test_par_is_the_fewest_clicks_of_all(boards, shapes):
    random, chorded = Random(boards), 0
    for _ in range(boards):
        layout = random_board(random, *random.choice(shapes), most=4)
        clicks = shortest_way(layout)
        assert len(clicks) == fewest_clicks(layout.mines.tolist()), layout
        assert_wins(layout, clicks)
        chorded += len(clicks) < layout.bbbv
    assert chorded > boards / 10


@pytest.mark.parametrize("steps", [0, 30])
def test_even_a_short_search_wins_and_is_no_worse_than_zini(monkeypatch, steps):
    monkeypatch.setattr(chords, "STEPS_PER_NUMBER", steps)
    monkeypatch.setattr(chords, "_LEAST_STEPS", 0)
    random = Random(steps)
    for _ in range(30):
        rows, cols = random.randint(1, 16), random.randint(2, 20)
        layout = random_board(random, rows, cols, most=rows * cols // random.choice([2, 4, 6]))
        assert_wins(layout, clicks := shortest_way(layout))
        assert len(clicks) <= layout.zini


def test_starting_on_any_opening_costs_nothing():
    layout = lay_around_zero(INTERMEDIATE, (4, 4), 2)
    par = len(shortest_way(layout))
    for start in cells_in(layout.zeros)[::7]:
        assert_wins(layout, clicks := shortest_way(layout, start))
        assert (clicks[0], len(clicks)) == ((Action.OPEN, start), par)


def test_a_board_gets_the_same_answer_everywhere():
    layout = lay_around_zero(EXPERT, (4, 4), 1)
    clicks = shortest_way(layout)
    assert_wins(layout, clicks)
    checksum = sum(place * (30 * row + col) for place, (_, (row, col)) in enumerate(clicks))
    assert (layout.zini, len(clicks), checksum) == (117, 113, 1_721_620)


def test_the_search_can_be_cancelled_and_has_a_limit():
    def cancel(fraction):
        if fraction > 0.02:
            raise CancelledError

    token = watcher.set(cancel)
    with pytest.raises(CancelledError):
        shortest_way(lay_around_zero(Level(25, 40, 200), (4, 4), 1))
    watcher.reset(token)
    with pytest.raises(ValueError, match=r"up to 1,?000 cells"):
        shortest_way(lay_around_zero(Level(7, 143, 200), (4, 4), 1))


# Savings


def assert_true(game, saving):
    """The shorter way was proven, and with it the game opens as much in that many clicks fewer."""
    other = Game.on(game.board, game.rules)
    for index, move in enumerate(game.moves):
        if index == saving.before:
            odds = solver.probabilities(other.position)
            for action, cell in saving.clicks:
                around = game.level.around(cell) if action is Action.CHORD else [cell]
                for each in around:
                    assert np.isnan(odds[each]) or odds[each] == (
                        action is Action.FLAG or each in other.flags
                    )
                assert other.act(action, cell)
        if index not in saving.needless:
            made = other.act(ACTIONS.get(move.kind, Action.FLAG), move.cell)
            assert made or not other.live
    assert len(other.moves) <= len(game.moves) - saving.saved < len(game.moves)
    assert other.status is game.status
    assert (other.position.cells >= 0)[game.position.cells >= 0].all()


def test_a_flag_and_a_chord_in_place_of_single_clicks():
    game = Game.on(board("....* .*... ..... ....."))
    for cell in [(3, 0), (1, 0), (0, 0), (0, 1), (0, 2), (0, 3)]:
        game.open(cell)
    (saving, *_) = savings(game)
    assert_true(game, saving)
    assert saving == (3, ((Action.FLAG, (1, 1)), (Action.CHORD, (1, 2))), (3, 4, 5))


def sloppy_game(seed):
    """A game with flags, wrong ones too, chords and guesses, which may end on a mine."""
    random, game = Random(seed), Game(BEGINNER if seed % 2 else Level(9, 12, 20), seed=seed)
    game.open((4, 4))
    for _ in range(400):
        cell = random.randrange(9), random.randrange(game.level.cols)
        if game.board.mines[cell] != (cell in game.flags) or random.random() < 0.02:
            game.flag(cell)
        elif random.random() < 0.2 and game.live:
            game.open(safe_cells(game)[0])
        else:
            game.chord(cell)
    return game


def test_every_saving_is_true_of_sloppy_games():
    found = [(game, each) for game in map(sloppy_game, range(40)) for each in savings(game)]
    for game, saving in found:
        assert_true(game, saving)
    assert {each.clicks[0].action for _, each in found} == set(Action)
    assert {game.status for game, _ in found} >= {Status.WON, Status.LOST}


@pytest.mark.slow
@pytest.mark.parametrize(
    "letter",
    [*"abcdefghijklmnopq"]
    if "MINESWEEPER_SAMPLES" in os.environ
    else [pytest.param("", marks=NO_SAMPLES)],
)
def test_every_saving_is_true_of_real_games(letter):
    pytest.importorskip("ms_toollib")
    found = 0
    for file in islice(sources([SAMPLES / "players" / f"player-{letter}.zip"]), 0, None, 20):
        game = replay_in(file.read(), extension_of(file.name)).record.game
        for saving in savings(game):
            assert_true(game, saving)
            found += 1
    assert found
