"""A proof as data: a reason for each step, and each reason as beats of one idea each."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import total_ordering
from typing import NamedTuple

from ...engine import Cell

Marks = Mapping[Cell, bool]  # whether each cell is a mine

_NONE: Marks = {}


@total_ordering
class Technique(Enum):
    """The kind of logic in a step of a proof, by the name that players use. Easier sorts first."""

    ALL_MINES = "all-mines"
    ALL_SAFE = "all-safe"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    HOLE = "hole"
    PAIR = "pair"
    CHAIN = "chain"
    COUNT = "count"

    @property
    def is_pattern(self) -> bool:
        """Whether this is a technique of two numbers, such as 1-1, 1-2-1 or a hole."""
        return Technique.ALL_SAFE < self < Technique.CHAIN

    def __lt__(self, other: "Technique") -> bool:
        return _ORDER[self] < _ORDER[other]


_ORDER = {technique: index for index, technique in enumerate(Technique)}


class Idea(Enum):
    """The one point that a beat of a proof makes. It decides the beat's words and its picture."""

    # One number, or several alike
    FULL = auto()  # it needs all its undecided cells
    DONE = auto()  # it needs no more
    HOLDS = auto()  # its need lies in its group
    HOLDS_TOO = auto()  # the same of a pair's second number, if that is reduced
    # Two numbers, each with its group
    LIMITS = auto()  # the second lets the first have so few shared mines that it needs the rest
    COVERS = auto()  # the first's group lies in the second's, and has all its mines
    # The total
    LEFT = auto()  # so many mines are not yet found
    AT_LEAST = auto()  # the last group is added to the others, which have had their beats
    AT_MOST = auto()
    SPENT = auto()  # none is left for the other cells
    REST = auto()  # the other cells must take one each
    ALIKE = auto()  # what holds for one cell that touches no number holds for all
    # A supposition, and the ways in which it can break
    SUPPOSE = auto()
    TOO_MANY = auto()  # around a number
    TOO_FEW = auto()
    CROWDS = auto()  # the first's group lies in the second's, and has too many mines for it
    STARVES = auto()  # the second leaves the first too few
    OVER = auto()  # the groups take more mines than are left
    UNDER = auto()  # they have room for fewer
    CHECKED = auto()  # by counting layouts, where an argument is too long to find
    REFUTED = auto()  # the conclusion: the supposition broke, so it was wrong
    NO_CASE = auto()  # the same, after cases


# The ideas that add up the fewest mines that groups can hold, and those that add up the most.
FLOORS, CEILINGS = (Idea.AT_LEAST, Idea.SPENT, Idea.OVER), (Idea.AT_MOST, Idea.REST, Idea.UNDER)


class Bound(Enum):
    """Whether a group holds exactly, at least or at most its count of mines."""

    EXACTLY = auto()
    AT_LEAST = auto()
    AT_MOST = auto()


class Number(NamedTuple):
    """An open number that a proof points at, with how many more mines it needs."""

    cell: Cell
    value: int
    need: int  # its value, less the known and supposed mines around it


class Group(NamedTuple):
    """Covered cells that a proof outlines, and how many mines they hold."""

    cells: tuple[Cell, ...]
    mines: int
    bound: Bound = Bound.EXACTLY


class Supposition(NamedTuple):
    """A proof's "suppose that this cell were a mine", or safe, and the case that it begins."""

    cell: Cell
    mine: bool
    case: tuple[int, ...]  # () for the first; (2, 1) is the first case within case 2


class Beat(NamedTuple):
    """The smallest piece of a proof that is shown: one idea, with its numbers and cells."""

    idea: Idea
    numbers: tuple[Number, ...] = ()
    groups: tuple[Group, ...] = ()  # one for each number, in order; an extra one is of no number
    gives: Marks = _NONE  # the cells that it settles, under the suppositions if there are any
    suppositions: tuple[Supposition, ...] = ()  # in force, from the first to the latest
    supposed: Marks = _NONE  # the supposed cells, and what earlier beats drew from them
    left: int = 0  # the mines that earlier steps have not found
    found: int = 0  # the mines that they have found

    @property
    def opens(self) -> bool:
        """Whether the latest supposition is made in this beat."""
        return self.idea is Idea.SUPPOSE

    @property
    def refutes(self) -> bool:
        """Whether this beat ends a chain, by concluding that its first supposition was wrong."""
        return self.idea in (Idea.REFUTED, Idea.NO_CASE)

    @property
    def proves(self) -> Marks:
        """The cells that this beat settles for certain, and not just under a supposition."""
        if self.refutes:
            return {self.suppositions[0].cell: not self.suppositions[0].mine}
        return {} if self.suppositions else self.gives

    @property
    def is_pair(self) -> bool:
        """Whether this beat compares the groups of two numbers."""
        return self.idea in (Idea.LIMITS, Idea.COVERS, Idea.CROWDS, Idea.STARVES)

    @property
    def has_many_numbers(self) -> bool:
        """Whether this beat gathers so many single numbers that it cannot point at each."""
        return self.idea in (Idea.FULL, Idea.DONE) and len(self.numbers) > 8

    @property
    def is_sum(self) -> bool:
        """Whether this beat adds up the mines of groups, to compare them with the total."""
        return self.idea in FLOORS + CEILINGS

    @property
    def adds(self) -> bool:
        """Whether this beat adds its last group to a running total."""
        return self.idea in (Idea.AT_LEAST, Idea.AT_MOST)

    @property
    def broken(self) -> Number | None:
        """The number that a supposition breaks in this beat, with too many mines or too few."""
        if self.idea in (Idea.TOO_MANY, Idea.TOO_FEW, Idea.STARVES):
            return self.numbers[0]
        return self.numbers[1] if self.idea is Idea.CROWDS else None


class ProofStep(NamedTuple):
    """One step of a proof as it is shown: its technique, its numbers and its beats."""

    technique: Technique
    numbers: tuple[Number, ...]  # a pattern's are in the order of its name
    beats: tuple[Beat, ...]

    @property
    def reduced(self) -> bool:
        """Whether one of the step's numbers has a known mine beside it, and so needs fewer."""
        return any(number.need < number.value for number in self.numbers)

    @property
    def proves(self) -> Marks:
        """The cells that this step settles, each with whether it is a mine."""
        return {cell: mine for beat in self.beats for cell, mine in beat.proves.items()}


Proof = list[ProofStep]


def length(proof: Proof) -> int:
    """How many points a proof makes. Beats that only prepare one are not counted."""
    lead_in = Idea.HOLDS, Idea.HOLDS_TOO, Idea.AT_LEAST, Idea.AT_MOST
    return sum(
        1
        if step.technique < Technique.ONE_ONE
        else sum(beat.idea not in lead_in for beat in step.beats) + (step.technique.is_pattern)
        for step in proof
    )


def hardest(proof: Proof) -> ProofStep:
    """The step with the hardest technique, which names the proof. Of equals it is the last."""
    return max(reversed(proof), key=lambda reason: reason.technique)
