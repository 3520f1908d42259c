"""A won game to race as a ghost."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..background import report_progress
from ..engine import Game, Kind, Move, cells_in
from ..model import DEFAULT_MODE, MODES, Daily, GameRecord
from ..solver import probabilities
from ..solver.verdicts import OPENING_MS, Verdict, review
from ..solver.work import TooComplexError
from .race import Racer
from .rules import Course


class Challenge(NamedTuple):
    """A ghost, the course on which to race it, and what the player is told beforehand."""

    ghost: Racer
    course: Course
    needs_guesses: bool
    helped: bool  # the ghost had help, or knew the board
    paused: bool
    daily: Daily | None  # if it is that board, which is then played as such
    seen: bool  # the player has played or watched this board


def challenge_of(record: GameRecord, seen: bool) -> Challenge:
    """Make a challenge of a win. It is slow, and raises `ValueError` for a day still to come."""
    game = record.game
    assert game.board
    if daily := record.daily:
        daily.check_has_come()
    if daily and not np.array_equal(daily.deal()[0].mines, game.board.mines):
        daily = None
    course = Course(game.board, _opening(game), DEFAULT_MODE)
    if not (needs_guesses := _needs_guesses(course.started())):
        course = replace(course, mode=MODES["no-guess"])
    ghost = Racer(record.name).learn(record, 0 if daily else course.given)
    return Challenge(ghost, course, needs_guesses, record.had_help, record.paused, daily, seen)


def _opening(game: Game) -> tuple[Move, ...]:
    """A game's first safe open, and the quick guesses with which it went on to look for an area."""
    board, first = game.board, game.first_open
    assert board and first
    early = Game.replay(board, game.rules, (m for m in game.moves if m.at <= first.at + OPENING_MS))
    blind = takewhile(lambda each: each.verdict in (Verdict.FIRST, Verdict.OPENING), review(early))
    safe = [move for move in game.moves if move.kind is Kind.OPEN and not board.mines[move.cell]]
    tried = {each.move for each in blind}
    made = Game.on(board)
    for move in [move for move in safe if move in tried] or safe[:1]:
        made.open(move.cell, move.at - safe[0].at)  # one may have been opened by another since
    return tuple(made.moves)


def _needs_guesses(game: Game) -> bool:
    """Whether logic alone cannot win a game from where it stands."""
    with suppress(TooComplexError):
        while game.live and (safe := cells_in(probabilities(game.position) == 0)):
            report_progress(0)
            for cell in safe:
                game.open(cell)
    return game.live
