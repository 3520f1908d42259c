"""Rivals: their pace, their likeness to real players, and which of them is offered."""

import json
from statistics import fmean

import numpy as np
import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Board, Level, formats
from minesweeper.career.peers import PEERS, peers_on
from minesweeper.engine import SMALL_BEGINNER, Clicks, Game, Kind, play_trace
from minesweeper.model import Origin, RivalResult
from minesweeper.model.parts import Part
from minesweeper.race.ladder import ladders
from minesweeper.race.rival import PACES, rival_game, seconds_on
from minesweeper.race.rules import Course, deal

from ..helpers import played

SLOW = pytest.mark.slow


def games(level, pace, count):
    return [rival_game(deal(level, seed), pace, seed) for seed in range(count)]


@pytest.mark.parametrize(
    ("level", "pace"),
    [
        (BEGINNER, 600),
        (BEGINNER, 35),
        pytest.param(SMALL_BEGINNER, 100, marks=SLOW),
        pytest.param(Level(10, 12, 20), 150, marks=SLOW),
        pytest.param(INTERMEDIATE, 85, marks=SLOW),
        pytest.param(EXPERT, 35, marks=SLOW),
        pytest.param(EXPERT, 600, marks=SLOW),
    ],
)
def test_over_100_boards_a_rival_keeps_its_time(level, pace):
    assert seconds_on(EXPERT, pace) == pytest.approx(pace)
    mean = fmean(each.ms for each in games(level, pace, 100)) / 1000
    assert mean == pytest.approx(seconds_on(level, pace), rel=0.1)


def slipping_game(pace):
    every = (rival_game(deal(EXPERT, seed), pace, seed) for seed in range(60))
    return next(each for each in every if each.game.freezes)


@pytest.mark.parametrize("pace", [70, 60])
def test_a_rivals_game_is_legal_and_its_pointer_plays_it(pace):
    played_games = games(INTERMEDIATE, pace, 4)
    played_games.append(slipping_game(pace))
    for record in played_games:
        game = Game.on(record.game.board)
        for move in record.game.moves:
            assert game.allows(move) and move.at >= game.frozen_until
            game.play(move)
        assert record.result == "won"
        assert any(move.kind is Kind.CHORD for move in game.moves) == (pace == 70)
        if not game.freezes:
            traced = Game.on(game.board)
            assert play_trace(traced, record.trace) == record.clicks != Clicks()
            assert traced.moves == game.moves


def test_a_rival_sees_only_the_position():
    """On two boards that look alike so far, it makes the same next move."""
    for seed in range(8):
        course = deal(EXPERT, seed)
        mines = course.board.mines.copy()
        mines[0], mines[-1] = mines[-1].copy(), mines[0].copy()
        other = Course.at(Board(mines), course.opening[0].cell)
        if (other.started().position.cells == course.started().position.cells).all():
            first, second = (rival_game(each, 70, seed).game.moves[1] for each in (course, other))
            assert first[1:] == second[1:]
            return
    pytest.fail("no two boards looked alike")


@SLOW
@pytest.mark.parametrize("pace", [42, 50, 70, 100])
def test_progress_finds_a_rival_within_the_range_of_real_players_near_its_pace(run, tmp_path, pace):
    records = games(EXPERT, pace, 24)
    for number, record in enumerate(records):
        formats.write(formats.ReplayFile(record), tmp_path / f"{number}.rawvf")
    seconds = json.loads(run("progress", "--json", tmp_path)[1])["seconds"]
    speed = 1000 * sum(r.game.board.bbbv for r in records) / sum(r.ms for r in records)
    near = sorted(peers_on(EXPERT, PEERS), key=lambda peer: abs(np.log(peer.pace / speed)))[:6]
    for part, shares in zip(Part, zip(*(peer.shares for peer in near), strict=True), strict=True):
        margin = 0.015 * (part is Part.GUESSES)  # one freeze more or less is half a point of that
        share = seconds[part.value] / sum(seconds.values())
        assert min(shares) - margin <= share <= max(shares) + margin, part


def raced(store, pace, ms, result="won", level=BEGINNER):
    record = played(result, ms, level=level, mode="no-guess", origin=Origin.RACE)
    record.rival = RivalResult(pace, 9000)
    store.save(record)


def test_the_first_rival_is_the_slowest_on_beginner_and_each_beaten_one_leads_on(store):
    store.settings.level = "expert"
    assert (ladders(store)[0].level, ladders(store)[0].next_pace) == (BEGINNER, 600)
    raced(store, 600, 9001)
    raced(store, 600, 10, "unfinished")
    assert ladders(store)[0].next_pace == 600
    raced(store, 600, 8999)
    ladder = ladders(store)[0]
    assert (ladder.next_pace, ladder.score[600, True], ladder.score[600, False]) == (480, 1, 2)
    raced(store, PACES[-1], 1)
    assert ladders(store)[0].next_pace == PACES[-1]


def test_a_player_with_wins_meets_a_rival_of_their_own_pace_on_their_own_level(store):
    for ms in (118_000, 125_000, 400_000):
        store.save(played(ms=ms, level=EXPERT))
    store.save(played(ms=1000, level=EXPERT, origin=Origin.KNOWN))
    assert (ladders(store)[0].level, ladders(store)[0].next_pace) == (EXPERT, 120)
    store.save(played(ms=20_000))
    assert (ladders(store)[0].level, ladders(store)[0].next_pace) == (BEGINNER, 300)
