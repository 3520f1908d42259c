"""The places in a player's own games that show what a piece of advice is about."""

from typing import NamedTuple

from ..model.parts import Part
from .habits import LossCause


class Moment(NamedTuple):
    """One move of a stored game, why it is worth seeing, and the time that it cost."""

    game_id: int
    index: int  # type: ignore[assignment]  # into the game's moves; it hides tuple.index
    reason: Part | LossCause | str  # a `str` that is no `Part` is a skill's name
    ms: int
