"""Judges each move from what the player saw before it. Luck changes no verdict."""

from collections.abc import Iterable
from enum import Enum
from functools import partial
from math import prod
from typing import NamedTuple

from ..background import report_progress
from ..engine import Cell, Game, Move
from .guess.guessing import POINT, best_guess, best_move
from .guess.sealed import position_with_only, sealed_group
from .numbering import Spot
from .odds.probability import Odds
from .odds.reading import Reading
from .proof.beats import Technique
from .proof.hints import easy_technique
from .work import TooComplexError, check_size

OPENING_MS = 2000


class Verdict(Enum):
    """How good an open or a chord was, given what the player could see before it."""

    FIRST = "first"
    OPENING = "opening"  # a guess in the first moments, before any proven move
    PROVEN = "proven"
    BEST_GUESS = "best_guess"
    POOR_GUESS = "poor_guess"
    NEEDLESS_GUESS = "needless_guess"  # a safe cell could have told more first
    BLUNDER = "blunder"  # the move was certain to hit a mine
    UNKNOWN = "unknown"  # a limit of the solver was met


_GUESSES = Verdict.BEST_GUESS, Verdict.POOR_GUESS, Verdict.NEEDLESS_GUESS


class Judgement(NamedTuple):
    """The verdict on one move of a game, with its risk and the technique that proves it."""

    index: int  # type: ignore[assignment]  # into the game's moves; it hides tuple.index
    move: Move
    verdict: Verdict
    risk: float | None  # the chance of hitting a mine; None if the solver does not know
    technique: Technique | None = None  # of a proven move's easiest proof
    reduced: bool = False  # whether that technique is a pattern with a known mine beside it

    @property
    def hard_technique(self) -> Technique | None:
        """The technique that proves the move, if that takes more than one number at a time."""
        return self.technique if self.technique and self.technique > Technique.ALL_SAFE else None


def judge(before: Game, move: Move) -> tuple[Verdict, float | None]:
    """The verdict and risk of an open or a chord that is about to be played on `before`."""
    judgement = _judge(before, move, set())
    if _is_early_guess(before, judgement) and _none_proven(review(before)):
        return Verdict.OPENING, judgement.risk
    return judgement.verdict, judgement.risk


def is_best_move(before: Game, move: Move) -> bool:
    """Whether a move is proven safe or a best guess, however early in the game it is made."""
    return _judge(before, move, set()).verdict in (Verdict.PROVEN, Verdict.BEST_GUESS)


def review(game: Game) -> list[Judgement]:
    """Judge every open and chord of a game, in order."""
    check_size(game.level)
    if game.board is None:
        return []
    replay = Game.on(game.board, game.rules)
    known_safe, judgements = set[Cell](), list[Judgement]()
    for index, move in enumerate(game.moves):
        if move.opens:
            report_progress(index / len(game.moves))
            judgement = _judge(replay, move, known_safe)
            if _is_early_guess(replay, judgement) and _none_proven(judgements):
                judgement = judgement._replace(verdict=Verdict.OPENING)
            judgements.append(judgement)
        replay.play(move)
    return judgements


def count_mistakes(judgements: Iterable[Judgement]) -> int:
    """The number of poor guesses, needless guesses and blunders."""
    wrong = Verdict.POOR_GUESS, Verdict.NEEDLESS_GUESS, Verdict.BLUNDER
    return sum(each.verdict in wrong for each in judgements)


def survival(judgements: Iterable[Judgement]) -> float | None:
    """The chance of surviving all these moves, or None if the risk of one is unknown."""
    risks = [judgement.risk for judgement in judgements]
    return None if None in risks else prod((1 - risk for risk in risks if risk), start=1.0)


def _is_early_guess(before: Game, judgement: Judgement) -> bool:
    """Whether the judged move is a guess within `OPENING_MS` of the game's first open."""
    first, at = before.first_open, judgement.move.at
    return judgement.verdict in _GUESSES and first is not None and at - first.at <= OPENING_MS


def _none_proven(judgements: Iterable[Judgement]) -> bool:
    """Whether none of these moves was proven safe."""
    return all(each.verdict is not Verdict.PROVEN for each in judgements)


def _judge(before: Game, move: Move, known_safe: set[Cell]) -> Judgement:
    """Judge the next move of `before`, without regard to its time.

    It adds the cells that single numbers prove safe to `known_safe`, so that most later moves need
    no new work.
    """
    judged = partial(Judgement, len(before.moves), move)
    if before.first_open is None:
        return judged(Verdict.FIRST, 0.0)
    targets = before.targets(move)
    if known_safe.issuperset(targets):
        return judged(Verdict.PROVEN, 0.0, Technique.ALL_SAFE)
    try:
        reading = Reading(before.position)
        known_safe.update(map(reading.numbering.cell, reading.safe))
        spots = [reading.numbering.spot(cell) for cell in targets]
        if reading.mines.intersection(spots):
            return judged(Verdict.BLUNDER, 1.0)
        if easy := easy_technique(reading, spots):
            return judged(Verdict.PROVEN, 0.0, *easy)
        odds = Odds.of(reading)
        doubtful = [spot for spot in spots if odds.risks[spot]]
        if not doubtful:
            chain = odds.by_numbers[0].issuperset(spots)
            return judged(Verdict.PROVEN, 0.0, Technique.CHAIN if chain else Technique.COUNT)
        risk = odds.joint_risk(doubtful) if doubtful[1:] else odds.risks[doubtful[0]]
        return judged(_verdict_on_guess(odds, doubtful, risk), risk)
    except TooComplexError:
        return judged(Verdict.UNKNOWN, None)


def _verdict_on_guess(odds: Odds, spots: list[Spot], risk: float) -> Verdict:
    """The verdict on opening `spots`, which are not proven safe and together have this risk.

    A guess is weighed against the other cells of its sealed group, which may be all of them.
    """
    if risk == 1:
        return Verdict.BLUNDER
    lowest = min(odds.risks.values())
    if lowest and risk - lowest <= POINT:
        return Verdict.BEST_GUESS
    if (group := sealed_group(odds, spots)) is None:
        return Verdict.NEEDLESS_GUESS
    lowest_there = min(odds.risks[spot] for spot in group)
    if risk - lowest_there <= POINT or (lowest and spots == [best_guess(odds)]):
        return Verdict.BEST_GUESS
    if any(risk < 1 for spot, risk in odds.risks.items() if spot not in group):
        best_there = odds.reading.numbering.spot(best_move(position_with_only(odds, group)))
        return Verdict.BEST_GUESS if spots == [best_there] else Verdict.POOR_GUESS
    return Verdict.POOR_GUESS
