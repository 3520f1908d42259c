"""All that the coach says of a player on one level, from games that have been judged."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine import Level
from .advice import RECENT_GAMES, Advice, part_advice, plain_advice
from .comparison import (
    FEWEST_WINS,
    RECENT_WINS,
    Change,
    Comparison,
    NoPeers,
    Seconds,
    change_in,
    compare,
    mean_seconds,
    why_no_peers,
)
from .moments import JudgedGame
from .peers import PEERS, Peer, peers_on


class Coaching(NamedTuple):
    """Where a player's seconds go, how that compares, and the one piece of advice."""

    wins: int  # that were split
    seconds: Seconds | None  # None without a win
    comparison: Comparison | NoPeers
    advice: Advice | None
    change: Change | None = None
    games: int = 0  # that plain advice went by
    anywhere: bool = False  # those are of any level and mode


def coach(
    level: Level,
    wins: Sequence[JudgedGame],
    games: Sequence[JudgedGame],
    anywhere: bool = False,
    table: Sequence[Peer] = PEERS,
) -> Coaching:
    """Coach a player by their `wins` on a level, if those can be compared, or else by `games`.

    Both are newest first. The wins had no help and no pause; the games are any that were finished.
    """
    like_the_table = [win for win in wins if win.habits.by_mouse and win.habits.usual_rules]
    wins = (like_the_table if len(like_the_table) >= FEWEST_WINS else wins)[:RECENT_WINS]
    habits, peers = [win.habits for win in wins], peers_on(level, table)
    seconds = mean_seconds(habits) if wins else None
    if reason := why_no_peers(habits, peers):
        games = games[:RECENT_GAMES]
        return Coaching(len(wins), seconds, reason, plain_advice(games), None, len(games), anywhere)
    comparison = compare(level, habits, peers)
    advice = part_advice(comparison.part, wins) if comparison.part else None
    return Coaching(len(wins), seconds, comparison, advice, change_in(level, habits, peers))
