"""Why the best guess is the best, as data that can be drawn."""

from contextlib import suppress
from enum import Enum, auto
from math import dist
from typing import NamedTuple

from ...engine import Cell, Position
from ..numbering import Spot
from ..odds.constraints import Constraint
from ..odds.probability import Odds
from ..odds.reading import Reading
from ..work import TooComplexError
from .endgame import Endgame
from .guessing import LOOKAHEAD_STEPS, POINT, next_safety, outcomes, search_for_guess, twins
from .sealed import sealed_group

_MOST_OTHERS = 8  # cells that the best one is set against


class Measure(Enum):
    """What a chance is a chance of."""

    MINE = auto()
    WIN = auto()  # with perfect play
    PROGRESS = auto()  # that the cell is safe, and its number proves another
    SURVIVAL = auto()  # of this move and the next


class Choice(NamedTuple):
    """A cell that could be guessed, its risk, and the chance by which it is compared."""

    cell: Cell
    risk: float
    chance: float


class Contest(NamedTuple):
    """The best guess beside another that might tempt a player."""

    measure: Measure
    best: Choice
    other: Choice
    is_mute: bool = False  # the other can show only one number, and so tells nothing


class Payoff(NamedTuple):
    """The likeliest of the numbers that a cell may show which prove others safe."""

    number: int | None  # None if those cells are safe whatever it shows
    chance: float  # that it shows this number, if it is safe
    safe: tuple[Cell, ...]


class FiftyFifty(NamedTuple):
    """Cells whose mines can lie in two ways, which nothing will ever tell apart."""

    cells: tuple[Cell, ...]
    numbers: tuple[Cell, ...]  # that touch them
    mines: tuple[Cell, ...]  # beside them, where no number can come to show
    has_mine: bool  # for certain; else they hold one or none
    tells: bool  # the guessed cell may show several numbers, and so tell about other cells


class Guess(NamedTuple):
    """The best guess with its reasons: a 50/50, or else a contest, a payoff, both or neither."""

    cell: Cell
    risk: float
    least: float  # the risk of the safest cell
    fifty_fifty: FiftyFifty | None = None
    contest: Contest | None = None
    payoff: Payoff | None = None


class _Prospect(NamedTuple):
    """What may come of opening a cell."""

    chances: dict[Measure, float]  # of progress, and of survival
    is_mute: bool
    payoff: Payoff | None


def explain_guess(
    position: Position, cell: Cell | None = None, against: Cell | None = None
) -> Guess:
    """Say why `cell` is a good guess: by default the one of `best_move`, where no cell is safe.

    It is set `against` that other cell if one is given, and else against one that looks as good.
    """
    odds = Odds.of(reading := Reading(position))
    best, endgame = search_for_guess(odds)  # even for a `cell`: only a search shows if it can end
    spot = reading.numbering.spot(cell) if cell else best
    guess = Guess(reading.numbering.cell(spot), odds.risks[spot], min(odds.risks.values()))
    reading.budget.renew(LOOKAHEAD_STEPS)
    with suppress(TooComplexError):  # what has been found by then still holds
        if not (against and endgame) and (found := _fifty_fifty(odds, spot)):
            return guess._replace(fifty_fifty=found)
        prospect = _prospect(odds, spot)
        guess = guess._replace(payoff=prospect.payoff)
        others = [reading.numbering.spot(against)] if against else _tempting(odds, spot)
        if endgame:
            return guess._replace(contest=_by_wins(odds, endgame, spot, others))
        return guess._replace(contest=_by_prospects(odds, prospect, spot, others))
    return guess


def winning_chances(position: Position) -> dict[Cell, float]:
    """For each cell that may be safe, the chance that perfect play wins if it begins there.

    It raises `TooComplexError` unless the endgame can be searched whole.
    """
    endgame = Endgame(odds := Odds.of(reading := Reading(position)))
    doubtful = sorted(spot for spot, risk in odds.risks.items() if risk < 1)
    return {reading.numbering.cell(spot): endgame.chance(spot) for spot in doubtful}


def fifty_fifty_at(position: Position, cell: Cell) -> FiftyFifty | None:
    """The 50/50 that a covered cell is in, if any."""
    return _fifty_fifty(Odds.of(reading := Reading(position)), reading.numbering.spot(cell))


def _fifty_fifty(odds: Odds, spot: Spot) -> FiftyFifty | None:
    """The 50/50 that a cell is in: two cells, or a sealed group that it would settle whole."""
    group = next((set(pair) for pair in twins(odds) if spot in pair), None)
    if not group and _is_even(odds.risks[spot]):
        group = sealed_group(odds, [spot]) or set()
        for need in (0, 1):
            after = odds.given(Constraint(frozenset([spot]), need))
            if not after or any(after.risks[each] % 1 for each in group):
                return None
    if not group:
        return None
    numbering = odds.reading.numbering
    near = sorted({each for one in group for each in numbering.around(one)})
    numbers = {each.source for each in odds.reading.constraints}
    return FiftyFifty(
        tuple(map(numbering.cell, sorted(group))),
        tuple(numbering.cell(each) for each in near if each in numbers),
        tuple(numbering.cell(each) for each in near if odds.risks.get(each) == 1),
        _is_even(odds.risks[spot]),
        len(list(outcomes(odds, spot))) > 1,
    )


def _is_even(risk: float) -> bool:
    return abs(risk - 0.5) < 1e-9


def _tempting(odds: Odds, best: Spot) -> list[Spot]:
    """The cells that a player might take instead: the safest others, and of those the nearest."""
    cell, risks = odds.reading.numbering.cell, odds.risks
    others = [spot for spot, risk in risks.items() if risk < 1 and spot != best]
    limit = min(map(risks.__getitem__, others), default=0) + POINT
    safest = (spot for spot in others if risks[spot] <= limit)
    return sorted(safest, key=lambda spot: (dist(cell(spot), cell(best)), spot))[:_MOST_OTHERS]


def _choice(odds: Odds, spot: Spot, chance: float) -> Choice:
    return Choice(odds.reading.numbering.cell(spot), odds.risks[spot], chance)


def _by_wins(odds: Odds, endgame: Endgame, spot: Spot, others: list[Spot]) -> Contest | None:
    """Set the best guess against the one of `others` that wins least.

    There is no contest if that is as risky, and wins as often.
    """
    best = _choice(odds, spot, endgame.chance(spot))
    choices = (_choice(odds, each, endgame.chance(each)) for each in others)
    other = min(choices, key=lambda each: each.chance, default=best)
    if other.chance < best.chance - POINT:
        return Contest(Measure.WIN, best, other)
    if other.risk < best.risk - POINT:
        is_mute = _prospect(odds, odds.reading.numbering.spot(other.cell)).is_mute
        return Contest(Measure.WIN, best, other, is_mute)
    return None


def _by_prospects(odds: Odds, own: _Prospect, spot: Spot, others: list[Spot]) -> Contest | None:
    """Set the best guess against one of `others`, by the first measure on which it plainly wins.

    If it is simply the safest cell, that is the measure.
    """
    if not others:
        return None
    by_risk = {each: _choice(odds, each, odds.risks[each]) for each in (spot, *others)}
    if odds.risks[others[0]] > odds.risks[spot] + POINT:
        return Contest(Measure.MINE, by_risk[spot], by_risk[others[0]])
    prospects = {each: _prospect(odds, each) for each in others}
    for measure, chance in own.chances.items():
        choices = (_choice(odds, each, prospects[each].chances[measure]) for each in others)
        other = min(choices, key=lambda each: each.chance)
        if other.chance < chance - POINT:
            return Contest(measure, _choice(odds, spot, chance), other)
    mute = [each for each in others if prospects[each].is_mute and not own.is_mute]
    return Contest(Measure.MINE, by_risk[spot], by_risk[mute[0]], True) if mute else None


def _prospect(odds: Odds, spot: Spot) -> _Prospect:
    """Try each number that a cell may show, and see what follows from it."""
    progress = survival = 0.0
    payoffs, shown = [], list(outcomes(odds, spot))
    for number, after in shown:
        share, then = after.layouts / odds.layouts, next_safety(after)
        progress, survival = progress + share * (then == 1), survival + share * then
        if safe := sorted(set(after.safe_spots()) - {spot}):
            cells = tuple(map(odds.reading.numbering.cell, safe))
            payoffs.append(Payoff(number, share / (1 - odds.risks[spot]), cells))
    if always := set.intersection(*(set(after.safe_spots()) for _, after in shown)) - {spot}:
        payoffs = [Payoff(None, 1, tuple(map(odds.reading.numbering.cell, sorted(always))))]
    likeliest = max(payoffs, key=lambda each: each.chance, default=None)
    chances = {Measure.PROGRESS: progress, Measure.SURVIVAL: survival}
    return _Prospect(chances, len(shown) == 1, likeliest)
