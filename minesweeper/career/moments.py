"""The places in a player's own games that show what a piece of advice is about."""

from collections.abc import Iterable
from typing import NamedTuple

from ..model.habits import Habits, LossCause
from ..model.parts import Part

SHOWN = 3


class Moment(NamedTuple):
    """One move of a stored game, why it is worth seeing, and the time that it cost."""

    game_id: int
    index: int  # type: ignore[assignment]  # into the game's moves; it hides tuple.index
    reason: Part | LossCause | str  # a `str` that is no `Part` is a skill's name
    ms: int


class JudgedGame(NamedTuple):
    """A game's habits, with the id that its moments are found by."""

    id: int
    habits: Habits


def clearest(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    """The three moments that cost most. Of equals, the first."""
    return tuple(sorted(moments, key=lambda each: -each.ms)[:SHOWN])
