"""The search for the easiest proof of a goal: a harder step only where the easier ones stick."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import cycle
from typing import NamedTuple

from ...engine.level import Cell
from ...text.language import tr
from ..numbering import Bitboard, bits
from ..work import Budget, TooComplexError
from .beats import Idea, Technique
from .clues import Clue, Clues, Deduction, Known, Link, by_one, by_two, scope
from .patterns import pattern
from .sums import Adder
from .supposing import Chain, Refuter, cost, flattened

PROOF_STEPS = 7_000_000
ARGUMENT_STEPS = 1_500_000  # for the chains and counts of one proof
_TRIALS = 12  # steps of one kind that are compared
_LONG_TRIALS = 3  # if they take cases or sums
_DETOUR = 3  # in a chain's cost, for a step that leaves the goal to single numbers
_DEAD_END = 8  # and for one after which more is needed

_Round = list[Deduction]  # steps that hold side by side


class Certain(NamedTuple):
    """What counting the layouts has found, which tells the search where to look."""

    by_numbers: Known
    in_all: Known  # with the total of mines too


class Prover:
    def __init__(self, clues: Clues, goal: Known, near: Cell | None) -> None:
        """Any one cell of `goal` will do. Of equal proofs it takes the one nearest to `near`."""
        self._clues, self._goal, self._near = clues, goal, near
        self._known = Known()
        self._rounds: list[_Round] = []
        self._pairs: dict[tuple[Clue, Clue], None] = {}
        self._scanned: Known | None = None  # what was known when those were listed
        self._budget = Budget(PROOF_STEPS, tr("this position is too complex to find a proof in"))
        self._patience = Budget(ARGUMENT_STEPS)

    def prove(self, certain: Certain | None, count_first: bool = False) -> list[Deduction]:
        """Empty if that takes more than pairs, and nothing is known to be `certain`."""
        self._settle(self._clues.at.values())
        if count_first and certain and not self._reached:
            self._take(self._argue(certain))
        return self.go_on(self._known, certain)

    def go_on(self, known: Known, certain: Certain | None) -> list[Deduction]:
        """From all that single numbers prove."""
        self._known = known
        anywhere = certain and not certain.by_numbers.agreed(self._goal)
        region = self._clues.frontier if anywhere else 0
        while not self._reached:
            if not (step := self._pair(region) or (certain and self._argue(certain))):
                return []
            self._take(step)
        return self._needed()

    @property
    def _reached(self) -> bool:
        return bool(self._known.agreed(self._goal))

    def _take(self, step: Deduction) -> None:
        self._rounds.append([step])
        self._known = self._known.plus(step.gives)
        if not self._reached:
            self._settle(self._clues.touching(step.gives.cells))

    def _distance(self, cells: Bitboard) -> int:
        if self._near is None:
            return 0
        row, col = self._near
        places = map(self._clues.numbering.cell, bits(cells & self._goal.cells or cells))
        return min((down - row) ** 2 + (across - col) ** 2 for down, across in places)

    def _way_on(self, step: Deduction) -> int:
        """What is left to do after a step."""
        if step.gives.agreed(self._goal):
            return 0
        rounds = self._singles(self._known.plus(step.gives), self._clues.touching(step.gives.cells))
        arrivals = (n for n, (_, known) in enumerate(rounds) if known.agreed(self._goal))
        return _DETOUR + min(next(arrivals, _DEAD_END), _DEAD_END)

    # One number

    def _settle(self, clues: Iterable[Clue]) -> None:
        for steps, known in self._singles(self._known, clues):
            self._known = known
            self._rounds.append(steps)
            if self._reached:
                return

    def _singles(self, known: Known, clues: Iterable[Clue]) -> Iterator[tuple[_Round, Known]]:
        """Rounds of mines and of safe cells take turns, since each can lead only to the other."""
        for mines in cycle((True, False)):
            steps, new = [], Known()
            technique = Technique.ALL_MINES if mines else Technique.ALL_SAFE
            for clue in (clues := list(clues)):
                gives = by_one(clue, known)
                if gives.mines if mines else gives.safe:
                    causes = clue.cells & (known.safe if mines else known.mines)
                    steps.append(Deduction(technique, (clue,), gives, causes))
                    new = new.plus(gives)
            self._budget.spend(len(clues))
            if steps:
                yield steps, (known := known.plus(new))
            elif not mines:
                return
            clues = dict.fromkeys([*(clues if mines else ()), *self._clues.touching(new.cells)])

    # Two numbers

    def _pair(self, region: Bitboard) -> Deduction | None:
        """One that gives the goal, or else the best of those that are linked with it."""
        clues, known, goal = self._clues, self._known, self._goal
        steps = [pattern(*pair, known, clues) for pair in self._pairs_at(goal.cells)]
        if not (steps := [step for step in steps if step.gives.agreed(goal)]):
            if self._scanned is None:
                changed = region or clues.linked(goal.cells, known)
            else:
                changed = known.cells ^ self._scanned.cells
            pairs = (*self._pairs, *self._pairs_at(changed))
            self._pairs = dict.fromkeys(pair for pair in pairs if by_two(*pair, known).cells)
            self._scanned = known
            self._budget.spend(8 * len(pairs))
            nearest = nsmallest(_TRIALS, self._pairs, lambda pair: self._distance(pair[0].cells))
            steps = [pattern(*pair, known, clues) for pair in nearest]

        def hardness(step: Deduction) -> tuple[int, Technique, int, int]:
            away = self._distance(step.gives.cells)
            return self._way_on(step), step.technique, away, step.causes.bit_count()

        return min(steps, key=hardness, default=None)

    def _pairs_at(self, cells: Bitboard) -> dict[tuple[Clue, Clue], None]:
        touching, known, pairs = self._clues.touching, self._known, []
        for clue in touching(cells):
            others = touching(clue.cells & ~known.cells)
            self._budget.spend(4 * len(others))
            for other in others:
                orders = (clue, other), (other, clue)
                pairs += [two for two in orders if by_two(*two, known).cells]
        return dict.fromkeys(pairs)

    # More numbers, and the total

    def _argue(self, certain: Certain) -> Deduction:
        clues, known, goal = self._clues, self._known, self._goal
        provable = certain.by_numbers.agreed(goal)  # without the total
        counting = not provable
        if counting:
            targets = certain.in_all.within(~(known.cells | certain.by_numbers.cells))
        else:
            targets = certain.by_numbers.within(clues.linked(provable, known))
        inland = targets.cells & ~clues.frontier
        one = inland & goal.cells or inland  # stands for all
        cells = sorted(
            (1 << spot for spot in bits(targets.cells ^ inland | one & -one)),
            key=lambda cell: (not cell & goal.cells, self._distance(cell)),
        )
        steps: list[Deduction] = []
        try:
            steps.extend(self._arguments([targets.within(cell) for cell in cells], counting))
        except TooComplexError:
            if not steps:
                region = clues.frontier if counting else clues.linked(cells[0], known)
                last = Link(Idea.CHECKED, tuple(clues.touching(region & ~known.cells)))
                supposition = Link(Idea.SUPPOSE, gives=targets.within(cells[0]).opposite())
                return self._refuted((supposition, last), counting)
        return min(steps, key=lambda step: cost(step.links) + self._way_on(step))

    def _arguments(self, targets: list[Known], counting: bool) -> Iterator[Deduction]:
        """A plain sum if that will do; else suppositions, with cases only if none does without."""
        clues, known = self._clues, self._known
        adder = Adder(clues, known, self._patience) if counting else None
        for idea, mines in ((Idea.SPENT, True), (Idea.REST, False)):
            spare, groups = adder.spare(known, mines) if adder else (1, ())
            if not spare and (rest := clues.covered & ~(known.cells | scope(groups))):
                gives = Known(safe=rest) if mines else Known(mines=rest)
                step = Deduction(Technique.COUNT, groups, gives, known.cells, (Link(idea, groups),))
                yield step
                if self._way_on(step) <= _DETOUR:
                    return
        refuter, found = Refuter(clues, known, self._patience, adder), 0
        for target in targets[: 4 * _TRIALS]:
            if chain := refuter.without_cases(target.opposite()):
                yield self._refuted(chain, counting)
                if (found := found + 1) == (_LONG_TRIALS if counting else _TRIALS):
                    return
        if not found:
            for target in targets[:_LONG_TRIALS]:
                yield self._refuted(refuter.with_cases(target.opposite()), counting)

    def _refuted(self, chain: Chain, counting: bool) -> Deduction:
        known, gives = self._known, chain[0].gives.opposite()
        clues = tuple(sorted({clue for link in flattened(chain) for clue in link.clues}))
        totals = (Idea.OVER, Idea.UNDER, Idea.CHECKED) if counting else ()
        if not any(link.idea in totals for link in flattened(chain)):
            return Deduction(Technique.CHAIN, clues, gives, scope(clues) & known.cells, chain)
        inland = self._clues.covered & ~(self._clues.frontier | known.cells)
        if gives.cells & inland:
            gives = Known(safe=inland) if gives.safe else Known(mines=inland)
        return Deduction(Technique.COUNT, clues, gives, known.cells, chain)

    # The proof

    def _needed(self) -> list[Deduction]:
        """Walk back from the goal, and keep of each round what the later steps rest on."""
        *rounds, last = self._rounds
        end = min(
            (step for step in last if step.gives.agreed(self._goal)),
            key=lambda step: (self._distance(step.gives.cells), step.causes.bit_count()),
        )
        proof, wanted = [end], end.causes
        for steps in reversed(rounds):
            useful = [step for step in steps if step.gives.cells & wanted]
            useful.sort(key=lambda s: (-(s.gives.cells & wanted).bit_count(), s.causes.bit_count()))
            for step in useful:
                if step.gives.cells & wanted:
                    wanted = wanted & ~step.gives.cells | step.causes
                    if step.technique is proof[-1].technique < Technique.ONE_ONE:
                        step = step._replace(clues=(*proof.pop().clues, *step.clues))
                    proof.append(step)
        return proof[::-1]
