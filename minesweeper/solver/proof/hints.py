"""Hints: short proofs, in steps that a player can check. A flag is never a premise."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import permutations
from operator import or_

from ...engine import Cell, Position
from ...text import in_english
from ..numbering import Spot, as_bitboard
from ..odds.probability import Odds
from ..odds.reading import Reading
from ..work import TooComplexError
from .beats import Beat, Idea, Proof, ProofStep, Technique, hardest, length
from .clues import Clues, Known, by_two
from .deduction import Certain, Prover
from .explaining import Explainer, explain
from .patterns import pattern
from .sentences import paragraph


@dataclass(frozen=True)
class Step:
    """One step of a hint, for programs: the cells that it proves `safe` or `mines`, and why.

    They follow from the numbers at `clues`, the earlier steps and, if `uses_count`, the total of
    mines.
    """

    clues: tuple[Cell, ...]
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    uses_count: bool
    text: str
    technique: str
    reduced: bool


def hint(position: Position) -> list[Step]:
    """The steps of a proof that some cell is safe; none if no cell is."""
    return steps_of(prove_any_safe(position))


def steps_of(proof: Proof) -> list[Step]:
    """A proof in the public form that `hint` returns."""
    with in_english():
        return [_step(reason) for reason in proof]


def _step(reason: ProofStep) -> Step:
    """A step of a proof in the public form that `hint` returns."""
    proves = sorted(reason.proves.items())
    return Step(
        clues=tuple(sorted(number.cell for number in reason.numbers)),
        safe=tuple(cell for cell, mine in proves if not mine),
        mines=tuple(cell for cell, mine in proves if mine),
        uses_count=reason.technique is Technique.COUNT,
        text=paragraph(reason),
        technique=reason.technique.value,
        reduced=reason.reduced,
    )


def prove_any_safe(
    position: Position, flags: Collection[Cell] = (), near: Cell | None = None
) -> Proof:
    """A proof that some cell is safe, a flagged one if possible; empty if no cell is safe.

    Of equal proofs it takes the one nearest to `near`.
    """
    reading = Reading(position)
    flagged = as_bitboard(reading.numbering.spot(position.level.check(flag)) for flag in flags)
    return _proof(reading, (Known(safe=flagged), Known(safe=reading.numbering.all)), near)


def prove(position: Position, cell: Cell) -> Proof:
    """A proof that `cell` is a mine, or that it is safe; empty if it is neither."""
    reading, cell = Reading(position), position.level.check(cell)
    bit = reading.numbering.bit(cell)
    return _proof(reading, [Known(bit, bit)], cell)


def easy_technique(reading: Reading, spots: Iterable[Spot]) -> tuple[Technique, bool] | None:
    """The hardest technique that it takes to prove these cells safe, and whether it is reduced.

    It is None unless single numbers and pairs prove them all. It agrees with `prove`.
    """
    found = Technique.ALL_SAFE, False
    if hard := [spot for spot in spots if spot not in reading.safe]:
        clues, known = Clues(reading.position), _known(reading.safe, reading.mines)
        for spot in hard:
            prover = Prover(clues, Known(safe=1 << spot), reading.numbering.cell(spot))
            if not (steps := prover.prove_from(known, None)):
                return None
            mines = reduce(or_, (step.gives.mines for step in steps), known.mines)
            step = max(reversed(steps), key=lambda step: step.technique)
            found = max(found, (step.technique, bool(step.causes & mines)))
    return found


def patterns_in(reading: Reading) -> set[tuple[Technique, bool]]:
    """The (technique, reduced) of every two-number step that applies once single numbers stick."""
    clues, known = Clues(reading.position), _known(reading.safe, reading.mines)
    live = clues.touching(clues.covered & ~known.cells)
    pairs = (pair for pair in permutations(live, 2) if by_two(*pair, known).cells)
    steps = (pattern(*pair, known, clues) for pair in pairs)
    return {(step.technique, bool(step.causes & known.mines)) for step in steps}


def single_beat(position: Position, number: Cell, mines: Iterable[Cell], settle: bool) -> Beat:
    """A beat about one number, given those mines: its group, or with `settle` what it proves."""
    clues = Clues(position)
    clue = clues.at[clues.numbering.spot(number)]
    known = Known(mines=as_bitboard(map(clues.numbering.spot, mines)))
    idea = (Idea.FULL if known.need(clue).mines else Idea.DONE) if settle else Idea.HOLDS
    return Explainer(clues).beat(idea, [clue], known)


def _proof(reading: Reading, goals: Iterable[Known], near: Cell | None) -> Proof:
    """The proof of the first of `goals` that can be proved; empty if none can."""
    clues = Clues(reading.position)
    try:
        certain = _certain(Odds.of(reading))
    except TooComplexError:
        # An easy proof in one corner stands, however tangled the rest is.
        for goal in goals:
            if steps := Prover(clues, goal.within(clues.covered), near).prove(None):
                return explain(steps, clues)
        raise
    for wanted in goals:
        if (goal := certain.in_all.within(certain.in_all.agreed(wanted))).cells:
            proof = explain(Prover(clues, goal, near).prove(certain), clues)
            paired = any(step.technique.is_pattern for step in proof)
            if not (paired and hardest(proof).technique is Technique.COUNT):
                return proof
            # A count rests on every known mine, so pairs before it may cost more than they save.
            other = explain(Prover(clues, goal, near).prove(certain, count_first=True), clues)
            return min(proof, other, key=length)
    return []


def _certain(odds: Odds) -> Certain:
    """The cells that the odds show to be certain, without the total of mines and with it."""
    mines = (spot for spot, risk in odds.risks.items() if risk == 1)
    return Certain(_known(*odds.by_numbers), _known(odds.safe_spots(), mines))


def _known(safe: Iterable[Spot], mines: Iterable[Spot]) -> Known:
    """These safe spots and mines as a `Known`."""
    return Known(as_bitboard(safe), as_bitboard(mines))
