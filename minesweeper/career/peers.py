"""The real players whom a player is set beside, and their shares of the clock at any pace."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from ..engine import BEGINNER, SMALL_BEGINNER, Level
from ..model import Numbers
from ..model.habits import Habits
from .peer_table import ROWS

_NEAR = 0.15  # of the pace: the standard deviation of the bell curve that weighs the players
_FEWEST_ALIKE = 3  # players of a style on a level; with fewer, both styles serve
_FLAGGED = 0.1  # of the mines, from which a game counts as played with flags


class Peer(NamedTuple):
    """One real player's wins on one level, in one style: their pace, and each part's share."""

    level: Level
    flags: bool
    pace: float  # in 3BV/s
    shares: tuple[float, ...]  # of the clock, in the order of `Part`


PEERS = tuple(Peer(Level.parse(level), flags, pace, shares) for level, flags, pace, shares in ROWS)


def peers_on(level: Level, table: Sequence[Peer]) -> list[Peer]:
    """The players on a level. Beginner has those on 8 × 8, with the same ten mines."""
    return [
        each for each in table if each.level == (SMALL_BEGINNER if level == BEGINNER else level)
    ]


def uses_flags(level: Level, game: Habits) -> bool:
    """Whether a game was played with flags. A few of them do not make a style."""
    return game.flags >= _FLAGGED * level.mines


def pace_of(wins: Sequence[Habits]) -> float:
    """The 3BV/s of these wins together."""
    return 1000 * sum(game.bbbv for game in wins) / max(sum(game.ms for game in wins), 1)


def of_style(peers: Sequence[Peer], flags: bool) -> Sequence[Peer]:
    """The players of one style, or all of them if those are too few."""
    alike = [each for each in peers if each.flags == flags]
    return alike if len(alike) >= _FEWEST_ALIKE else peers


def shares_at(peers: Sequence[Peer], pace: float) -> Numbers:
    """Each part's share among these players, of whom those near this pace count most.

    Past the fastest or the slowest of them, it is the share at that one's pace.
    """
    paces = np.log([each.pace for each in peers])
    far = (paces - np.clip(log(pace), paces.min(), paces.max())) / _NEAR
    shares: Numbers = np.exp(-(far**2) / 2) @ np.array([each.shares for each in peers])
    shares /= shares.sum()
    return shares
