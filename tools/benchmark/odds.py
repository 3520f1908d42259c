"""The odds and the review, against ms-toollib's odds, on the data in MINESWEEPER_SAMPLES."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import Any

import ms_toollib
import numpy as np

from minesweeper import EXPERT, Board, Game, Position, solver
from minesweeper.engine.mouse import Input, MouseEvent, play_trace
from minesweeper.solver.verdicts import review

_CODES = dict(zip(["mv", "ld", "lu", "rd", "ru", "md", "mu"], Input, strict=False))
_PEER_COVERED = 10


def measure() -> Iterator[tuple[str, float, float]]:
    """(what, our seconds, the peer's seconds)"""
    positions = [p for p in map(_position, _samples("positions.jsonl")) if p.level == EXPERT]
    yield (
        f"Odds, median of {len(positions)} Expert positions",
        median(_seconds(partial(solver.probabilities, position)) for position in positions),
        median(_peer_seconds(position) for position in positions),
    )
    games = [game for game in map(_game, _samples("games.jsonl")) if game.level == EXPERT]
    yield (
        f"Review, mean of {len(games)} Expert games",
        sum(_seconds(partial(review, game)) for game in games) / len(games),
        sum(map(peer_review_seconds, games)) / len(games),
    )


def peer_review_seconds(game: Game) -> float:
    """The time that ms-toollib takes for the odds before each move of a game."""
    return sum(_peer_seconds(seen, 1) for seen in _positions(game))


def _seconds(work: Callable[[], object], runs: int = 3) -> float:
    return min(repeat(work, number=1, repeat=runs))


def _peer_seconds(position: Position, runs: int = 3) -> float:
    cells = np.where(position.cells < 0, _PEER_COVERED, position.cells).tolist()
    return _seconds(partial(ms_toollib.cal_probability_onboard, cells, position.mines), runs)


def _samples(name: str) -> list[dict[str, Any]]:
    lines = (Path(os.environ["MINESWEEPER_SAMPLES"]) / name).read_text().splitlines()
    return [json.loads(line) for line in lines]


def _position(sample: dict[str, Any]) -> Position:
    cells = [[-1 if char == "." else int(char) for char in row] for row in sample["rows"]]
    return Position(cells, sample["mines"])


def _game(sample: dict[str, Any]) -> Game:
    layout = np.zeros((sample["rows"], sample["cols"]), bool)
    layout[tuple(np.transpose(sample["mines"]))] = True
    game = Game.on(Board(layout))
    events = sample["events"]
    play_trace(game, [MouseEvent.on((row, col), at, _CODES[code]) for at, code, row, col in events])
    return game


def _positions(game: Game) -> Iterator[Position]:
    """What the player saw before each move that opened something."""
    assert game.board
    replay = Game.on(game.board)
    for move in game.moves:
        if move.opens:
            yield replay.position
        replay.play(move)
