"""The best move: a safe cell, or else the guess most likely to win the game.

The ideas are David Hill's: search a small endgame whole, take an unavoidable 50/50 at once, skip
cells that can tell nothing, and rank the nearly safest by the chance of surviving two moves.
"""

from collections.abc import Iterator
from contextlib import suppress

from ...engine import Cell, Position
from ..numbering import Spot
from ..odds.constraints import Constraint
from ..odds.probability import Odds
from ..odds.reading import Reading
from ..work import TooComplexError
from .endgame import Endgame

LOOKAHEAD_STEPS = 400_000
POINT = 0.01 + 1e-12  # chances that are this close count as equal; with a margin for rounding

_MARGIN = 0.9  # the least safety worth a look, as a share of the safest useful cell's
_INTERIOR_CANDIDATES = 6
_PROGRESS = 0.1  # the bonus for being sure to prove a safe cell
_RUNNER_UP = 0.2  # the weight of the second-best next move, since one guess may not be enough
_ROUNDING = 1e-12


def best_move(position: Position) -> Cell:
    """The cell to open next: a safe one if there is one, or else the best guess."""
    reading = Reading(position)
    try:
        odds = Odds.of(reading)  # even with a safe cell in hand, to refuse what no layout fits
    except TooComplexError:
        if not reading.safe:
            raise
        return reading.numbering.cell(min(reading.safe))
    return reading.numbering.cell(min(odds.safe or odds.safe_spots() or [best_guess(odds)]))


def best_guess(odds: Odds) -> Spot:
    """The cell to open when none is safe. A search that runs out of steps gives way to the next."""
    if all(risk == 1 for risk in odds.risks.values()):
        raise ValueError("there is no move: no covered cell can be safe")
    return search_for_guess(odds)[0]


def search_for_guess(odds: Odds) -> tuple[Spot, Endgame | None]:
    """The best guess, and the endgame if that could be searched whole.

    If it could not, the guess is a 50/50, or else is found by looking ahead.
    """
    with suppress(TooComplexError):
        return (endgame := Endgame(odds)).best_guess(), endgame
    pair = next(twins(odds), None)
    return min(pair) if pair else _look_ahead(odds), None


def twins(odds: Odds) -> Iterator[list[Spot]]:
    """Yield each 50/50: two cells with at most one mine, which nothing can ever tell apart.

    Waiting cannot avoid the risk, and what one of them shows may spare another guess.
    """
    around = odds.reading.numbering.around
    for part in odds.parts:
        for pair in (group for group in part.groups if len(group) == 2):
            witnesses = set(around(pair[0])).symmetric_difference(around(pair[1])) - set(pair)
            alike = all(odds.risks.get(spot, 1) == 1 for spot in witnesses)
            if alike and any(need == 1 and pair[0] in spots for spots, need, _ in part.constraints):
                yield pair


def _look_ahead(odds: Odds) -> Spot:
    """The guess that is likeliest to survive two moves, among those that are nearly the safest."""
    candidates = _candidates(odds)
    best, best_score, least_safety = candidates[0], 0.0, 0.0
    odds.reading.budget.renew(LOOKAHEAD_STEPS)
    with suppress(TooComplexError):
        for spot in candidates:
            safety = 1 - odds.risks[spot]
            if safety < least_safety:
                break
            if (score := _score(odds, spot, best_score)) > best_score + _ROUNDING:
                best, best_score = spot, score
                least_safety = least_safety or _MARGIN * safety
    return best


def _candidates(odds: Odds) -> list[Spot]:
    """The cells worth a guess, safest first: the frontier, and a few cells of the interior.

    Of the interior it takes those that are likeliest to show a number that proves something.
    """
    reading = odds.reading
    interior = reading.undecided.difference(odds.frontier)

    def unknowns_near(spot: Spot) -> tuple[int, int, Spot]:
        """A sort key: the spot's count of interior neighbours, then of all undecided ones."""
        near = reading.numbering.around(spot)
        return len(interior.intersection(near)), len(reading.undecided.intersection(near)), spot

    inner = sorted(interior, key=unknowns_near)[:_INTERIOR_CANDIDATES]
    return sorted([*sorted(odds.frontier), *inner], key=odds.risks.__getitem__)


def _score(odds: Odds, spot: Spot, to_beat: float) -> float:
    """The chance to survive this move and the next, with a bonus for proving a safe cell.

    It is 0 for a cell that can show only one number, or as soon as `to_beat` is out of reach.
    """
    safety = unseen = 1 - odds.risks[spot]
    survival = progress = 0.0
    coming = outcomes(odds, spot)
    while unseen > _ROUNDING:
        if (survival + unseen) * (1 + _PROGRESS * (progress + unseen)) <= to_beat:
            return 0.0
        _, after = next(coming)
        share = after.layouts / odds.layouts
        if share > safety - _ROUNDING:
            return 0.0
        then = next_safety(after)
        unseen -= share
        survival += share * then
        progress += share * (then == 1)
    return survival * (1 + _PROGRESS * progress)


def outcomes(odds: Odds, spot: Spot) -> Iterator[tuple[int, Odds]]:
    """Yield each number that the cell can show, with the odds after it; likely numbers first."""
    around = odds.reading.numbering.around(spot)
    near, known = odds.reading.undecided.intersection(around), odds.mines.intersection(around)
    expected = sum(odds.risks[other] for other in sorted(near))
    opened = Constraint(frozenset([spot]), 0, spot)
    for need in sorted(range(len(near) + 1), key=lambda need: abs(need - expected)):
        if after := odds.given(opened, Constraint(near, need, spot)):
            yield len(known) + need, after


def next_safety(odds: Odds) -> float:
    """The chance of surviving the next move, from the odds after a guess has shown its number.

    The guessed cell is in `odds.safe`, so a second cell there is a proven move. Otherwise the two
    safest cells are weighed together.
    """
    if len(odds.safe) > 1:
        return 1.0
    risks = [risk for risk, group in odds.groups for _ in group[:2]]
    best, second = sorted([*risks, odds.interior_risk, odds.interior_risk])[:2]
    if best in (0, 1):  # with only mines left, the game is won
        return 1.0
    return 1 - (1 - _RUNNER_UP) * best - _RUNNER_UP * second
