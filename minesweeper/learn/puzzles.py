"""Small positions out of games that could happen, each of which needs one skill."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..background import report_progress
from ..engine import UNKNOWN, Board, Cell, Level, Mask, Position, cells_in
from ..model import PLAIN_SKILL, skill_for, skill_of
from ..solver import probabilities
from ..solver.deal.grades import by_chains
from ..solver.deal.playout import Playout
from ..solver.deal.repairs import Dice, pick, scatter, stable_dice
from ..solver.numbering import numbering_of
from ..solver.odds.reading import Reading
from ..solver.proof.beats import Idea, Technique, length
from ..solver.proof.hints import patterns_in, prove_any_safe
from .difficulty import proof_rating

_LEVEL, _DENSE = Level(7, 9, 12), Level(7, 9, 17)
_DEEP_SKILLS = "chain", "count"
_MOST_BEATS = 7
NEAR = 60  # a puzzle's rating is this close to the one that was asked for
_PAIRS_FROM, _DEEP_FROM, _DEEP_SPREAD = 700, 1300, 500  # ratings from which such puzzles are sought
_FEW = 6  # at most one in so many cells is safe, so that a blind click is seldom right


class Puzzle(NamedTuple):
    """A board that is partly open, perhaps with flags and with one ringed cell to ask about."""

    board: Board
    opened: Mask
    flags: frozenset[Cell] = frozenset()
    ring: Cell | None = None  # the covered cell that it asks about

    @property
    def position(self) -> Position:
        """What the player sees of the puzzle, as the solver takes it."""
        return Position(np.where(self.opened, self.board.counts, UNKNOWN), self.board.level.mines)

    @classmethod
    def of(cls, picture: str) -> "Puzzle":
        """Read a puzzle from rows of text.

        A digit is open, . is covered, * is a covered mine and F a flagged one. The ringed cell is !
        if it is a mine, and ? if not.
        """
        chars = np.array([list(row) for row in picture.split()])
        return cls(
            board=Board(np.isin(chars, ["*", "F", "!"])),
            opened=np.char.isdigit(chars),
            flags=frozenset(cells_in(chars == "F")),
            ring=next(iter(cells_in(np.isin(chars, ["!", "?"]))), None),
        )

    @property
    def picture(self) -> str:
        """The puzzle as rows of text, which `Puzzle.of` reads back."""
        chars = np.where(
            self.opened, self.board.counts.astype(str), np.where(self.board.mines, "*", ".")
        )
        for cell in self.flags:
            chars[cell] = "F"
        if self.ring:
            chars[self.ring] = "!" if self.board.mines[self.ring] else "?"
        return "\n".join(map("".join, chars))

    def flagged(self) -> "Puzzle":
        """Return the puzzle with a flag on each mine that single numbers show."""
        reading = Reading(self.position)
        return self._replace(flags=frozenset(map(reading.numbering.cell, reading.mines)))

    def turned(self, way: int) -> "Puzzle":
        """Return the puzzle rotated or mirrored, in one of seven ways that `way` picks.

        A board that is not square keeps its shape, and so has only three.
        """
        chars = np.array([list(row) for row in self.picture.split()])
        ways = [chars[:, ::-1], chars[::-1, ::-1], chars[::-1]]
        if len(chars) == len(chars[0]):
            ways += [each.T for each in (chars, *ways)]
        return Puzzle.of(" ".join(map("".join, ways[way % len(ways)])))


class Made(NamedTuple):
    """A puzzle with the skill that it takes, and its rating if it was made for one."""

    puzzle: Puzzle
    skill: str
    rating: int = 0


def make_puzzle(skill: str, seed: int | None = None, level: Level = _LEVEL) -> Puzzle:
    """Make a random puzzle for a skill. No other skill as easy proves any cell in it."""
    dice = stable_dice(seed)
    while True:
        report_progress(0)
        for playout in _random_positions(level, dice, stuck=skill != PLAIN_SKILL):
            if _may_need(playout, skill):
                puzzle = _puzzle_at(playout)
                if _needs_only(puzzle.position, skill):
                    return puzzle


def make_rated_puzzle(rating: int, seed: int | None = None) -> Puzzle:
    """The puzzle that `find_rated_puzzle` finds, without its skill and its rating."""
    return find_rated_puzzle(rating, seed).puzzle


def find_rated_puzzle(rating: int, seed: int | None = None) -> Made:
    """Find a random puzzle of any technique, with or without flags, whose rating is near this."""
    dice, is_plain = stable_dice(seed), rating < _PAIRS_FROM
    level = _DENSE if rating > _DEEP_FROM + _DEEP_SPREAD else _LEVEL
    while True:
        report_progress(0)
        is_deep = rating > _DEEP_FROM + dice(_DEEP_SPREAD)
        for playout in _random_positions(level, dice, stuck=not is_plain):
            if not (_is_early(playout) if is_plain else _is_deep(playout) == is_deep):
                continue
            bare = _puzzle_at(playout)
            odds = probabilities(position := bare.position)
            if not 0 < _FEW * (odds == 0).sum() <= (odds < 1).sum():
                continue
            proof = prove_any_safe(position)
            if any(beat.idea is Idea.CHECKED for step in proof for beat in step.beats):
                continue  # its reason is too long to show
            for puzzle in (bare.flagged(), bare):
                rated = proof_rating(proof, position, puzzle.flags, odds)
                if abs(rated - rating) <= NEAR:
                    return Made(puzzle, skill_of(proof), rated)


def _random_positions(level: Level, dice: Dice, stuck: bool) -> Iterator[Playout]:
    """Yield the positions of one random game, in which safe cells are opened by luck.

    If `stuck`, all that single numbers show is played before each.
    """
    numbering = numbering_of(*level.shape)
    spread, start = numbering.spread, numbering.cell(pick(numbering.all, dice).bit_length() - 1)
    mines = scatter(level.mines, numbering.all & ~spread(numbering.bit(start)), dice)
    playout, blanks = Playout(numbering, mines, start), numbering.all & ~spread(mines)
    while True:
        while flood := spread(playout.opened & blanks) & playout.undecided:
            playout.undecided ^= flood
        if not playout.undecided & ~mines or (stuck and playout.advance(pairs=False)):
            return
        yield playout
        safe = playout.undecided & ~mines
        playout.undecided ^= pick(safe & spread(playout.opened) or safe, dice)


def _puzzle_at(playout: Playout) -> Puzzle:
    unpack = playout.numbering.unpack
    return Puzzle(Board(unpack(playout.mines)), unpack(playout.opened))


def _is_early(playout: Playout) -> bool:
    """Whether a fair patch is open, and yet more is still undecided."""
    return playout.undecided.bit_count() > playout.opened.bit_count() > 12


def _is_deep(playout: Playout) -> bool:
    """Whether two numbers at a time prove no cell safe."""
    (ahead := playout.copy()).advance()
    return ahead.opened == playout.opened


def _may_need(playout: Playout, skill: str) -> bool:
    """Whether a position might need this skill: a quick test that spares most their proof."""
    if skill == PLAIN_SKILL:
        return _is_early(playout)
    if skill in _DEEP_SKILLS:
        return _is_deep(playout) and bool(by_chains(playout)) == (skill == "chain")
    return not _is_deep(playout)


def _needs_only(position: Position, skill: str) -> bool:
    """Whether a position is a good puzzle for a skill: a short proof needs it, and no other."""
    reading = Reading(position)
    if skill == PLAIN_SKILL:  # and not so many are safe that any click would do
        return 0 < len(reading.safe) <= 4
    if skill not in _DEEP_SKILLS and {skill_for(*each) for each in patterns_in(reading)} != {skill}:
        return False
    proof = prove_any_safe(position)
    hard = [step for step in proof if step.technique > Technique.ALL_SAFE]
    short = len(hard) == 1 and length(proof) <= _MOST_BEATS
    return short and skill_of(proof) == skill and bool(hard[0].numbers)
