"""Turns the steps that the search found into beats, each on what the reader knows by then."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from ...engine import Cell
from ..numbering import Bitboard, bits
from .beats import (
    CEILINGS,
    FLOORS,
    Beat,
    Bound,
    Group,
    Idea,
    Marks,
    Number,
    Proof,
    ProofStep,
    Supposition,
    Technique,
)
from .clues import Clue, Clues, Deduction, Known, Link, by_one, by_two, cells_of

_PAIRED = (Idea.HOLDS, Idea.HOLDS_TOO, Idea.LIMITS, Idea.COVERS, Idea.CROWDS, Idea.STARVES)


def explain(steps: Sequence[Deduction], clues: Clues) -> Proof:
    """Turn the steps that the search found into a proof that can be shown, beat by beat."""
    return list(map(Explainer(clues).reason, steps))


class Explainer:
    """Turns a proof's steps into beats, in order, keeping track of what earlier steps proved."""

    def __init__(self, clues: Clues) -> None:
        self._clues, self._known = clues, Known()  # from earlier steps

    def reason(self, step: Deduction) -> ProofStep:
        """Explain the next step in beats, and remember what it proves."""
        known, gives = self._known, step.gives
        if step.technique < Technique.ONE_ONE:
            idea = Idea.FULL if step.technique is Technique.ALL_MINES else Idea.DONE
            beats = list(self._singles(idea, step.clues))
            gives = _settled_by(idea, step.clues, known)
        elif step.technique is Technique.COUNT:
            beats = list(self._count(step))
        else:
            beats = self._chain(step.links) if step.links else list(self._pattern(step.clues))
        self._known = known.plus(gives)
        return ProofStep(step.technique, self._numbers(step.clues, known), tuple(beats))

    def _singles(self, idea: Idea, clues: Sequence[Clue]) -> Iterator[Beat]:
        """Yield a beat for each number that settles more by itself, or one for all of very many."""
        known = self._known
        if (together := self.beat(idea, clues, known)).has_many_numbers:
            yield together
            return
        for clue in clues:
            if (gives := by_one(clue, known)).cells:
                yield self.beat(idea, [clue], known)
                known = known.plus(gives)

    def _pattern(self, row: tuple[Clue, ...]) -> Iterator[Beat]:
        """Yield the beats of a step of two numbers, or of a 1-2-1 or 1-2-2-1 row.

        In a row, the pair's mine fills the far 1, and single numbers work back from there.
        """
        known, (fewer, more, *rest) = self._known, row
        yield self.beat(Idea.HOLDS, [more], known)
        if fewer.cells & known.mines:
            yield self.beat(Idea.HOLDS_TOO, [fewer], known)
        ideas: list[tuple[Idea, Sequence[Clue]]] = [(Idea.LIMITS, (more, fewer))]
        if rest:
            ideas += (Idea.DONE, [row[-1]]), (Idea.FULL, [row[-2]]), (Idea.DONE, [fewer])
        else:
            ideas.append((Idea.COVERS, (more, fewer)))
        for idea, clues in ideas:
            if (gives := _settled_by(idea, clues, known)).cells:
                yield self.beat(idea, clues, known)
                known = known.plus(gives)

    def _count(self, step: Deduction) -> Iterator[Beat]:
        """Yield the beats of a step that uses the total of mines."""
        known, first = self._known, step.links[0]
        if step.clues or first.idea is not Idea.SPENT:
            yield self.beat(Idea.LEFT, (), known)
        if first.idea is Idea.SUPPOSE:
            yield from self._chain(step.links)
            if alike := self._marks(step.gives.within(~first.gives.cells)):
                yield Beat(Idea.ALIKE, gives=alike)
            return
        last = self.beat(first.idea, step.clues, known)
        yield from _adding_up(last)
        yield last._replace(gives=self._marks(step.gives))

    def _chain(self, chain: Sequence[Link]) -> list[Beat]:
        """The beats of a chain: its supposition, what follows from it, and the conclusion."""
        first, *beats = self._case(chain, self._known, (), ())
        upshot = Idea.NO_CASE if chain[-1].cases else Idea.REFUTED
        return [first, *beats, Beat(upshot, suppositions=first.suppositions)]

    def _case(
        self,
        chain: Sequence[Link],
        known: Known,
        suppositions: tuple[Supposition, ...],
        case: tuple[int, ...],
    ) -> Iterator[Beat]:
        """Yield the beats that follow from one supposition, with those of any cases within it."""
        ((cell, mine),) = self._marks(chain[0].gives).items()
        suppositions = (*suppositions, Supposition(cell, mine, case))
        known = known.plus(chain[0].gives)
        for link in chain:
            for number, inner in enumerate(link.cases, 1):
                yield from self._case(inner, known, suppositions, (*case, number))
            if not link.cases:
                supposed = self._marks(known.within(~self._known.cells))
                beat = self.beat(link.idea, link.clues, known)._replace(
                    suppositions=suppositions, supposed=supposed
                )
                yield from (*self._needs_in(beat, link.clues, known), *_adding_up(beat), beat)
                known = known.plus(_settled_by(link.idea, link.clues, known))

    def _needs_in(self, beat: Beat, clues: Sequence[Clue], known: Known) -> Iterator[Beat]:
        """Yield the beats that say what a supposed pair's numbers need; none if it is no pair."""
        for clue, idea in zip(clues, (Idea.HOLDS, Idea.HOLDS_TOO), strict=False):
            if beat.is_pair and (idea is Idea.HOLDS or clue.cells & known.mines):
                own = self.beat(idea, [clue], known)
                yield own._replace(suppositions=beat.suppositions, supposed=beat.supposed)

    def beat(self, idea: Idea, clues: Sequence[Clue], known: Known) -> Beat:
        """The beat that makes one point about these numbers, given what is `known`."""
        groups, found = list[Group](), self._known.mines.bit_count()
        left = self._clues.total - found
        if idea is Idea.LEFT:
            groups = [Group(self._cells(self._clues.covered & ~known.cells), left)]
        elif idea in _PAIRED or (idea is Idea.TOO_FEW and known.need(clues[0]).cells):
            needs = [known.need(clue) for clue in clues]
            groups = [Group(self._cells(cells), mines) for cells, mines in needs]
            if idea is Idea.STARVES and not needs[0].cells & ~needs[1].cells:
                idea = Idea.CROWDS
        elif idea in FLOORS + CEILINGS:
            clues, groups = self._terms(clues, known, at_least=idea in FLOORS)
            rest = self._clues.covered & ~(known.cells | cells_of(clues))
            if idea is Idea.UNDER and rest:
                groups.append(Group(self._cells(rest), rest.bit_count(), Bound.AT_MOST))
        gives = self._marks(_settled_by(idea, clues, known))
        numbers = self._numbers(clues, known)
        return Beat(idea, numbers, tuple(groups), gives, left=left, found=found)

    def _terms(
        self, clues: Sequence[Clue], known: Known, at_least: bool
    ) -> tuple[list[Clue], list[Group]]:
        """The numbers and their groups that a count adds up, leaving out those that add nothing.

        A cell that two numbers share belongs to the group of the first.
        """
        kept, groups, taken = [], [], 0
        for clue in clues:
            cells, mines = known.need(clue)
            shared, own = (cells & taken).bit_count(), cells & ~taken
            mines = mines - shared if at_least else min(mines, own.bit_count())
            bound = (Bound.AT_LEAST if at_least else Bound.AT_MOST) if shared else Bound.EXACTLY
            if own and (mines > 0 or not at_least):
                kept.append(clue)
                groups.append(Group(self._cells(own), mines, bound))
                taken |= own
        return kept, groups

    def _numbers(self, clues: Iterable[Clue], known: Known) -> tuple[Number, ...]:
        """These clues as a beat shows them: each with its cell, its value and its need."""
        cell = self._clues.numbering.cell
        return tuple(Number(cell(each.spot), each.value, known.need(each).mines) for each in clues)

    def _cells(self, cells: Bitboard) -> tuple[Cell, ...]:
        """The (row, col) of each cell of a bitboard."""
        return tuple(map(self._clues.numbering.cell, bits(cells)))

    def _marks(self, known: Known) -> Marks:
        """The settled cells by (row, col), each with whether it is a mine."""
        safe, mines = map(self._cells, known)
        return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)


def _adding_up(beat: Beat) -> Iterator[Beat]:
    """Yield a beat for each group of a sum, which adds it to those before; none if it is no sum."""
    idea = Idea.AT_LEAST if beat.idea in FLOORS else Idea.AT_MOST
    for count in range(1, len(beat.groups) + 1) if beat.is_sum else ():
        yield beat._replace(idea=idea, numbers=beat.numbers[:count], groups=beat.groups[:count])


def _settled_by(idea: Idea, clues: Sequence[Clue], known: Known) -> Known:
    """The cells that an idea about these numbers settles, given what is `known`.

    That may be more than the search saw, as the search knew cells that the proof does without.
    """
    if idea in (Idea.FULL, Idea.DONE):
        return reduce(Known.plus, (by_one(clue, known) for clue in clues), Known())
    if idea in (Idea.LIMITS, Idea.COVERS):
        safe, mines = by_two(clues[0], clues[1], known)
        return Known(mines=mines) if idea is Idea.LIMITS else Known(safe=safe)
    return Known()
