"""Setting a player's wins beside slightly faster real players', and naming the largest gap.

Say the wins take 60 s, of which 12 are wasted clicks. Players whose 3BV/s is 15% better spend 8% of
their clock on those. Of 85% of 60 s that is 4.1 s, so the gap is 7.9 s. The seven gaps add up to
the 9 s between the two clocks.
"""

from collections.abc import Sequence
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

import numpy as np

from ..engine import Level
from ..model import Numbers
from ..model.habits import Habits
from ..model.parts import Part
from ..model.trend import differ
from .peers import Peer, of_style, pace_of, shares_at, uses_flags

FEWEST_WINS = 10
RECENT_WINS = 50  # that are split
LATELY = 10  # the latest wins, in which a part may have shrunk

_FASTER, _GOAL = 1.15, 0.85  # of the player's pace, and of their clock
_ALL_BUT = 0.8  # of the largest gap in a half: so few wins cannot rank two that are closer
_FEWEST_MORE = 2  # wins that are asked for: one for each half

Seconds = dict[Part, float]  # each part's mean in a win


class NoPeers(Enum):
    """Why a player is compared with no stranger."""

    LEVEL = auto()  # the table has nobody on it
    RULES = auto()  # the boards have a grade, or the clock runs from the deal
    INPUT = auto()  # by finger or keys
    SLOW = auto()  # over twice as slow as the slowest in the table
    FEW_WINS = auto()


class Comparison(NamedTuple):
    """Faster players' seconds in each part, and the part in which the player is furthest behind."""

    peers: Seconds
    in_table: bool  # real players have that pace; else the nearest lend their shares
    part: Part | None  # None if the two halves of the wins disagree
    more_wins: int  # that may settle it then; 0 if no more would be counted
    leading: tuple[Part, ...] = ()  # the two with the largest gaps


class Change(NamedTuple):
    """A part that earlier wins were advised on: its seconds in those, and in the latest."""

    part: Part
    before: float
    now: float
    clear: bool  # chance alone would seldom have made the difference


def mean_seconds(wins: Sequence[Habits]) -> Seconds:
    """Each part's mean in these wins, of which there must be some."""
    return _by_part(_seconds(wins).mean(axis=0))


def why_no_peers(wins: Sequence[Habits], peers: Sequence[Peer]) -> NoPeers | None:
    """Why these wins are not to be set beside those players'; None if they are."""
    if not peers:
        return NoPeers.LEVEL
    if 2 * sum(game.usual_rules for game in wins) < len(wins):
        return NoPeers.RULES
    if 2 * sum(game.by_mouse for game in wins) < len(wins):
        return NoPeers.INPUT
    if wins and 2 * pace_of(wins) < min(each.pace for each in peers):
        return NoPeers.SLOW
    return NoPeers.FEW_WINS if len(wins) < FEWEST_WINS else None


def compare(level: Level, wins: Sequence[Habits], peers: Sequence[Peer]) -> Comparison:
    """Set each win beside faster players of its own style, and find the gap that holds.

    It holds if it is the largest, or all but, in both the later and the earlier half of the wins.
    """
    own, pace = _seconds(wins), _FASTER * pace_of(wins)
    shares = {flags: shares_at(of_style(peers, flags), pace) for flags in (True, False)}
    goals = _GOAL * own.sum(axis=1, keepdims=True)
    theirs = goals * np.array([shares[uses_flags(level, game)] for game in wins])
    gaps, paces = own - theirs, [each.pace for each in peers]
    largest = int(gaps.mean(axis=0).argmax())
    halves = (half.mean(axis=0) for half in np.array_split(gaps, 2))
    holds = all(half[largest] >= _ALL_BUT * half.max() for half in halves)
    return Comparison(
        _by_part(theirs.mean(axis=0)),
        in_table=min(paces) <= pace <= max(paces),
        part=list(Part)[largest] if holds else None,
        more_wins=0 if holds else _more_wins(gaps),
        leading=tuple(list(Part)[each] for each in np.argsort(-gaps.mean(axis=0))[:2]),
    )


def change_in(level: Level, wins: Sequence[Habits], peers: Sequence[Peer]) -> Change | None:
    """What has become of the advice that stood before the latest of these wins, newest first."""
    latest, earlier = wins[:LATELY], wins[LATELY:]
    if why_no_peers(earlier, peers) or not (part := compare(level, earlier, peers).part):
        return None
    before, now = (_seconds(each)[:, list(Part).index(part)] for each in (earlier, latest))
    return Change(part, float(before.mean()), float(now.mean()), differ(before, now))


def _more_wins(gaps: Numbers) -> int:
    """How many more wins it takes until, in half of them, the lead is one standard error.

    The lead is that of the largest gap over the second. A narrow one is known too roughly for that
    sum, so it never asks for more wins than there are, or than would be counted.
    """
    second, first = np.argsort(gaps.mean(axis=0))[-2:]
    lead, count = gaps[:, first] - gaps[:, second], len(gaps)
    needed = 2 * lead.var(ddof=1) / max(lead.mean() ** 2, 1e-9)
    return min(max(ceil(needed) - count, _FEWEST_MORE), count, RECENT_WINS - count)


def _seconds(wins: Sequence[Habits]) -> Numbers:
    """The seconds of each part, with a row for each win."""
    return np.array([[cost.ms / 1000 for cost in game.costs] for game in wins])


def _by_part(seconds: Numbers) -> Seconds:
    return dict(zip(Part, seconds.tolist(), strict=True))
