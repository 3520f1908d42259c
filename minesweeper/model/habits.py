"""What one game shows of its player, as it is stored. `career/habits.py` works it out."""

import json
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from .parts import Part
from .skills import SKILLS

_LARGEST = 2**48  # far more than any count of milliseconds


class LossCause(IntEnum):
    """Why a game was lost. The numbers are stored, so they never change."""

    PROVABLE_MINE = 1
    NEEDLESS_GUESS = 2
    WRONG_FLAG = 3
    POOR_GUESS = 4
    BAD_LUCK = 5


class PartCost(NamedTuple):
    """What one part of the clock came to in a game, and the move that shows it best."""

    ms: int
    times: int  # that it came up: clicks, guesses, jumps, patterns or pauses
    move: int = 0  # an index into the game's moves
    move_ms: int = 0  # what it cost there; 0 if no move shows it


class MissedSkill(NamedTuple):
    """A move at which a skill was called for, and the player guessed or was stuck for long."""

    skill: str
    move: int
    ms: int  # before that move
    guessed: bool


class Habits(NamedTuple):
    """What one game shows of its player: where its time went, what was missed, and why it was lost.

    It is stored as a JSON list, so a change to its fields needs a new format of the store.
    """

    ms: int
    bbbv: int
    by_mouse: bool
    usual_rules: bool  # the board has no grade, and the clock starts at the first open
    flags: int  # that were placed
    beat: int  # in milliseconds
    costs: tuple[PartCost, ...]  # in the order of `Part`
    wasted: tuple[int, ...]  # left clicks, right clicks and chords that changed nothing
    patterns: dict[str, int]  # the milliseconds of `Part.PATTERNS`, by skill
    missed: tuple[MissedSkill, ...]  # in the order of their moves
    cause: LossCause | None  # if it was lost
    last_open: int  # the index of its last open or chord

    def cost(self, part: Part) -> PartCost:
        return self.costs[_PLACES[part]]

    @classmethod
    def parse(cls, text: str) -> "Habits | None":
        """The habits in a stored JSON text; None if it is damaged."""
        with suppress(TypeError, ValueError, AttributeError, RecursionError):
            *head, costs, wasted, patterns, missed, cause, last = json.loads(text)
            ms, bbbv, mouse, usual, flags, beat = head
            habits = cls(
                *(_count(ms), _count(bbbv), bool(mouse), bool(usual), _count(flags), _count(beat)),
                tuple(PartCost(_count(ms, -_LARGEST), *map(_count, rest)) for ms, *rest in costs),
                tuple(map(_count, wasted)),
                {_skill(name): _count(ms, -_LARGEST) for name, ms in patterns.items()},
                tuple(
                    MissedSkill(_skill(skill), _count(move), _count(ms), bool(guessed))
                    for skill, move, ms, guessed in missed
                ),
                None if cause is None else LossCause(cause),
                _count(last),
            )
            if (len(habits.costs), len(habits.wasted)) == (len(Part), 3):
                return habits
        return None


_PLACES = {part: place for place, part in enumerate(Part)}


def _count(value: object, least: int = 0) -> int:
    """Return a stored whole number. Raises `ValueError` if it is none, or of no sane size."""
    if type(value) is not int or not least <= value < _LARGEST:
        raise ValueError(value)
    return value


def _skill(name: str) -> str:
    """Return a stored skill's name. Raises `ValueError` if there is no such skill."""
    return SKILLS[SKILLS.index(name)]
