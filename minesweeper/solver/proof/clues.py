"""A position's numbers, what they still ask for, and what the search makes of them."""

from collections.abc import Iterable
from copy import copy
from functools import reduce
from operator import or_
from typing import NamedTuple

from ...engine import Position, neighbour_counts
from ..numbering import Bitboard, Spot, as_bitboard, bits, numbering_of, pack, spots_of
from .beats import Idea, Technique


class Clue(NamedTuple):
    """An open number that touches covered cells."""

    spot: Spot
    value: int
    cells: Bitboard  # its covered neighbours


class Need(NamedTuple):
    """Exactly so many mines lie in these cells."""

    cells: Bitboard
    mines: int


class Known(NamedTuple):
    """The covered cells that are settled so far: those known to be safe, and the known mines."""

    safe: Bitboard = 0
    mines: Bitboard = 0

    @property
    def cells(self) -> Bitboard:
        """All the settled cells, safe or mines."""
        return self.safe | self.mines

    def plus(self, other: "Known") -> "Known":
        """What this and `other` know together."""
        return Known(self.safe | other.safe, self.mines | other.mines)

    def within(self, cells: Bitboard) -> "Known":
        """What is known of these cells only."""
        return Known(self.safe & cells, self.mines & cells)

    def opposite(self) -> "Known":
        """The same cells, with safe cells and mines swapped."""
        return Known(self.mines, self.safe)

    def agreed(self, other: "Known") -> Bitboard:
        """The cells that both this and `other` call safe, or both call mines."""
        return self.safe & other.safe | self.mines & other.mines

    def need(self, clue: Clue) -> Need:
        """A number's undecided cells, and how many more mines it needs among them."""
        mines = clue.cells & self.mines
        return Need(clue.cells ^ mines ^ (clue.cells & self.safe), clue.value - mines.bit_count())


class Link(NamedTuple):
    """One inference of a chain, under a supposition. If it is the break, it gives nothing."""

    idea: Idea
    clues: tuple[Clue, ...] = ()
    gives: Known = Known()
    causes: Bitboard = 0  # the settled cells that it rests on
    cases: tuple[tuple["Link", ...], ...] = ()  # each begins with its supposition, and breaks


class Deduction(NamedTuple):
    """One step of a proof as the search finds it, before it is explained in beats."""

    technique: Technique
    clues: tuple[Clue, ...]
    gives: Known
    causes: Bitboard  # the cells that must be settled first
    links: tuple[Link, ...] = ()  # of a chain or a count


class Clues:
    """All of a position's numbers that touch a covered cell, to look up by spot or by cell."""

    def __init__(self, position: Position) -> None:
        self.numbering = numbering = numbering_of(*position.level.shape)
        self.total = position.mines
        covered = position.cells < 0
        self.covered = pack(covered)
        numbers = ~covered & (neighbour_counts(covered) > 0)
        corner = numbering.spot((0, 0))
        block = numbering.spread(1 << corner)
        self.at = {
            spot: Clue(spot, value, block << spot - corner & self.covered)
            for spot, value in zip(spots_of(numbers), position.cells[numbers].tolist(), strict=True)
        }
        self._open = numbering.all ^ self.covered
        self.frontier = numbering.spread(self._open) & self.covered
        self._touching: dict[Bitboard, list[Clue]] = {}

    def touching(self, cells: Bitboard) -> list[Clue]:
        """The numbers that touch any of these covered cells."""
        if cells not in self._touching:
            spots = bits(self.numbering.spread(cells) & self._open)
            self._touching[cells] = [self.at[spot] for spot in spots]
        return self._touching[cells]

    def only(self, kept: Iterable[Clue]) -> "Clues":
        """The same position, as if these were its only numbers."""
        fewer = copy(self)
        fewer.at, fewer._touching = {clue.spot: clue for clue in kept}, {}
        fewer._open, fewer.frontier = as_bitboard(fewer.at), cells_of(fewer.at.values())
        return fewer

    def linked(self, cells: Bitboard, known: Known) -> Bitboard:
        """The undecided ones of these cells, and all others that numbers connect with them."""
        spread, undecided = self.numbering.spread, self.covered & ~known.cells
        cells = edge = cells & undecided
        while edge := spread(spread(edge) & self._open) & undecided & ~cells:
            cells |= edge
        return cells


def by_one(clue: Clue, known: Known) -> Known:
    """The undecided cells that a number settles by itself."""
    cells, mines = known.need(clue)
    if mines == 0:
        return Known(safe=cells)
    return Known(mines=cells if mines == cells.bit_count() else 0)


def by_two(more: Clue, fewer: Clue, known: Known) -> Known:
    """The cells that two numbers settle together, if any.

    If `more` needs all the cells that `fewer` does not touch, those are mines. Its other mines then
    fill `fewer`, whose own cells are safe.
    """
    these, those = known.need(more), known.need(fewer)
    shared = these.cells & those.cells
    if shared and these.mines - those.mines == (these.cells ^ shared).bit_count():
        return Known(safe=those.cells ^ shared, mines=these.cells ^ shared)
    return Known()


def cells_of(clues: Iterable[Clue | Need]) -> Bitboard:
    """All the covered cells that these numbers touch."""
    return reduce(or_, (clue.cells for clue in clues), 0)
