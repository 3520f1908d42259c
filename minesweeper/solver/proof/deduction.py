"""The search for the easiest proof of a goal: a harder step only where the easier ones stick."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from heapq import nsmallest
from itertools import cycle
from typing import NamedTuple

from ...engine import Cell
from ...text import tr
from ..numbering import Bitboard, bits
from ..work import Budget, TooComplexError
from .beats import Idea, Technique
from .clues import Clue, Clues, Deduction, Known, Link, by_one, by_two, cells_of
from .patterns import pattern
from .sums import GroupSums
from .supposing import Chain, Refuter, cost, flattened
from .thinning import needed_clues

PROOF_STEPS = 7_000_000
ARGUMENT_STEPS = 1_500_000  # for the chains and counts of one proof
_TRIALS = 12  # steps of one kind that are compared
_LONG_TRIALS = 3  # the same, for steps that take cases or sums
_DETOUR = 3  # added to the cost of a step that leaves the goal to single numbers
_DEAD_END = 8  # added on top of that, if single numbers do not reach the goal either

_Round = list[Deduction]  # steps that hold side by side


class Certain(NamedTuple):
    """The cells that the odds show to be certain. They tell the proof search where to look."""

    by_numbers: Known
    in_all: Known  # with the total of mines too


class Prover:
    """Searches for the easiest proof of any one cell of `goal`. Ties go to the cell by `near`."""

    def __init__(self, clues: Clues, goal: Known, near: Cell | None) -> None:
        self._clues, self._goal, self._near = clues, goal, near
        self._known = Known()
        self._rounds: list[_Round] = []
        self._pairs: dict[tuple[Clue, Clue], None] = {}  # those that settle a cell, in order
        self._scanned: Known | None = None  # what was known when those were listed
        self._budget = Budget(
            PROOF_STEPS, tr("this position is too complex for the solver to find a proof")
        )
        self._argument_budget = Budget(ARGUMENT_STEPS)

    def prove(self, certain: Certain | None, count_first: bool = False) -> list[Deduction]:
        """The steps of the easiest proof; none if it takes more than pairs and `certain` is None.

        With `count_first`, a chain or a count is taken before any pair.
        """
        self._settle(self._clues.at.values())
        if count_first and certain and not self._reached:
            self._take(self._chain_or_count(certain))
        return self.prove_from(self._known, certain)

    def prove_from(self, known: Known, certain: Certain | None) -> list[Deduction]:
        """The steps of the proof from `known` on, which must be all that single numbers prove."""
        self._known = known
        anywhere = certain and not certain.by_numbers.agreed(self._goal)
        region = self._clues.frontier if anywhere else 0
        while not self._reached:
            if not (step := self._pair(region) or (certain and self._chain_or_count(certain))):
                return []
            self._take(step)
        return self._needed()

    @property
    def _reached(self) -> bool:
        """Whether a cell of the goal is proved."""
        return bool(self._known.agreed(self._goal))

    def _take(self, step: Deduction) -> None:
        """Add a step to the proof, and then what single numbers make of it."""
        self._rounds.append([step])
        self._known = self._known.plus(step.gives)
        if not self._reached:
            self._settle(self._clues.touching(step.gives.cells))

    def _distance(self, cells: Bitboard) -> int:
        """The squared distance from `near` to the nearest of these cells, goal cells first."""
        if self._near is None:
            return 0
        row, col = self._near
        places = map(self._clues.numbering.cell, bits(cells & self._goal.cells or cells))
        return min((down - row) ** 2 + (across - col) ** 2 for down, across in places)

    def _cost_after(self, step: Deduction) -> int:
        """A cost for what is still to prove after `step`: 0 if it reaches the goal itself."""
        if step.gives.agreed(self._goal):
            return 0
        rounds = self._singles(self._known.plus(step.gives), self._clues.touching(step.gives.cells))
        arrivals = (n for n, (_, known) in enumerate(rounds) if known.agreed(self._goal))
        return _DETOUR + min(next(arrivals, _DEAD_END), _DEAD_END)

    # One number

    def _settle(self, clues: Iterable[Clue]) -> None:
        """Add single-number steps, from `clues` on, until they stick or reach the goal."""
        for steps, known in self._singles(self._known, clues):
            self._known = known
            self._rounds.append(steps)
            if self._reached:
                return

    def _singles(self, known: Known, clues: Iterable[Clue]) -> Iterator[tuple[_Round, Known]]:
        """Yield each round of steps that single numbers give, with what is known after it.

        Rounds of mines and of safe cells take turns, since each can lead only to the other.
        """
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
        """The best next step of two numbers, or None if there is none.

        It is one that gives the goal, or else the best of those that are linked with the goal or
        lie in `region`.
        """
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
            """A sort key for steps: least left to prove first, then easiest, then nearest."""
            away = self._distance(step.gives.cells)
            return self._cost_after(step), step.technique, away, step.causes.bit_count()

        return min(steps, key=hardness, default=None)

    def _pairs_at(self, cells: Bitboard) -> dict[tuple[Clue, Clue], None]:
        """The pairs of numbers that settle something, and of which one touches `cells`."""
        touching, known, pairs = self._clues.touching, self._known, []
        for clue in touching(cells):
            others = touching(clue.cells & ~known.cells)
            self._budget.spend(4 * len(others))
            for other in others:
                orders = (clue, other), (other, clue)
                pairs += [two for two in orders if by_two(*two, known).cells]
        return dict.fromkeys(pairs)

    # More numbers, and the total

    def _chain_or_count(self, certain: Certain) -> Deduction:
        """The cheapest next step where pairs stick: a chain, or a count if it takes the total.

        If the budget runs out before one is found, the step says only that the solver has checked
        it.
        """
        clues, known, goal = self._clues, self._known, self._goal
        provable = certain.by_numbers.agreed(goal)  # without the total
        counting = not provable
        if counting:
            targets = certain.in_all.within(~(known.cells | certain.by_numbers.cells))
        else:
            targets = certain.by_numbers.within(clues.linked(provable, known))
        interior = targets.cells & ~clues.frontier
        one = interior & goal.cells or interior  # one interior cell stands for all
        cells = sorted(
            (1 << spot for spot in bits(targets.cells ^ interior | one & -one)),
            key=lambda cell: (not cell & goal.cells, self._distance(cell)),
        )
        steps: list[Deduction] = []
        try:
            steps.extend(self._hard_steps([targets.within(cell) for cell in cells], counting))
        except TooComplexError:
            if not steps:
                region = clues.frontier if counting else clues.linked(cells[0], known)
                last = Link(Idea.CHECKED, tuple(clues.touching(region & ~known.cells)))
                supposition = Link(Idea.SUPPOSE, gives=targets.within(cells[0]).opposite())
                return self._step_from((supposition, last), counting)
        step = min(steps, key=lambda step: cost(step.links) + self._cost_after(step))
        with suppress(TooComplexError):
            return self._thinned(step) if counting and step.links[-1].cases else step
        return step

    def _thinned(self, step: Deduction) -> Deduction:
        """A count with cases, argued again from only the numbers that it cannot do without."""
        known, budget, supposed = self._known, self._argument_budget, step.links[0].gives
        kept = needed_clues(self._clues, step.clues, known.plus(supposed), budget)
        if len(kept) == len(step.clues):
            return step
        clues = self._clues.only(kept)
        refuter = Refuter(clues, known, budget, GroupSums(clues, known, budget))
        return self._step_from(refuter.with_cases(supposed), counting=True)

    def _hard_steps(self, targets: list[Known], counting: bool) -> Iterator[Deduction]:
        """Yield steps that prove one of `targets`, for the caller to choose among.

        A plain sum comes first, then suppositions. Cases are taken only if no supposition breaks
        without them.
        """
        clues, known = self._clues, self._known
        sums = GroupSums(clues, known, self._argument_budget) if counting else None
        for idea, mines in ((Idea.SPENT, True), (Idea.REST, False)):
            spare, groups = sums.spare(known, mines) if sums else (1, ())
            if not spare and (rest := clues.covered & ~(known.cells | cells_of(groups))):
                gives = Known(safe=rest) if mines else Known(mines=rest)
                step = Deduction(Technique.COUNT, groups, gives, known.cells, (Link(idea, groups),))
                yield step
                if self._cost_after(step) <= _DETOUR:
                    return
        refuter, found = Refuter(clues, known, self._argument_budget, sums), 0
        for target in targets[: 4 * _TRIALS]:
            if chain := refuter.without_cases(target.opposite()):
                yield self._step_from(chain, counting)
                if (found := found + 1) == (_LONG_TRIALS if counting else _TRIALS):
                    return
        if not found:
            for target in targets[:_LONG_TRIALS]:
                yield self._step_from(refuter.with_cases(target.opposite()), counting)

    def _step_from(self, chain: Chain, counting: bool) -> Deduction:
        """The step that a broken chain proves: the opposite of what it supposed."""
        known, gives = self._known, chain[0].gives.opposite()
        clues = tuple(sorted({clue for link in flattened(chain) for clue in link.clues}))
        totals = (Idea.OVER, Idea.UNDER, Idea.CHECKED) if counting else ()
        if not any(link.idea in totals for link in flattened(chain)):
            return Deduction(Technique.CHAIN, clues, gives, cells_of(clues) & known.cells, chain)
        interior = self._clues.covered & ~(self._clues.frontier | known.cells)
        if gives.cells & interior:
            gives = Known(safe=interior) if gives.safe else Known(mines=interior)
        return Deduction(Technique.COUNT, clues, gives, known.cells, chain)

    # The proof

    def _needed(self) -> list[Deduction]:
        """The steps that the proof needs, found by walking back from the goal."""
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
