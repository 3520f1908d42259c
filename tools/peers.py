"""Makes the coach's table of real players, and measures its advice on them: python -m tools.peers

It reads `players/` in the folder that MINESWEEPER_SAMPLES names.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from minesweeper import EXPERT, INTERMEDIATE, Level
from minesweeper.career import peer_table
from minesweeper.career.comparison import FEWEST_WINS, compare
from minesweeper.career.peers import Peer, pace_of, peers_on, uses_flags
from minesweeper.career.replays import judge_replays
from minesweeper.engine import SMALL_BEGINNER
from minesweeper.model.habits import Habits
from minesweeper.model.parts import Part

Wins = Mapping[Level, Sequence[Habits]]  # of one player

LEVELS = EXPERT, INTERMEDIATE, SMALL_BEGINNER
FEWEST = 5  # wins in one style, for a row of the table
HEAD = '''"""Real players' shares of the clock, by pace. `python -m tools.peers` writes this file.

They are worked out from the wins of {count} entrants of the ninth Gold Sheep Cup (2021),
whose replays are public at github.com/putianyi889/Gold-Sheep-Cup.
"""

# A level, whether with flags, the 3BV/s, and each part's share in the order of `Part`.
ROWS = (
'''


class Agreement(NamedTuple):
    """How well the advice from half of a player's games stands up. Each figure is a share."""

    given: float  # of the players, those whose two halves both got advice
    halves: float  # of those, the ones for whom it was the same
    strangers: float  # of the pairs of players who got advice, those for whom it was the same


def wins_in(archive: Path) -> Wins:
    """The habits of each win in one player's archive, by level."""
    wins: dict[Level, list[Habits]] = {}
    for game in judge_replays([archive], print):
        if game.won and game.habits:
            wins.setdefault(game.level, []).append(game.habits)
    return wins


def rows_of(player: Wins) -> Iterator[Peer]:
    """Yield a player's row for each level and style in which they have enough wins."""
    for level, flags in product(LEVELS, (True, False)):
        wins = [game for game in player.get(level, ()) if uses_flags(level, game) == flags]
        if len(wins) >= FEWEST:
            clock = sum(game.ms for game in wins)
            shares = (sum(game.cost(part).ms for game in wins) / clock for part in Part)
            yield Peer(level, flags, round(pace_of(wins), 2), tuple(round(s, 3) for s in shares))


def table_of(players: Sequence[Wins], but: Wins | None = None) -> list[Peer]:
    """The table of these players, which may leave one out."""
    rows = (row for player in players if player is not but for row in rows_of(player))
    return sorted(rows, key=lambda row: (-row.level.cells, row.flags, row.pace, row.shares))


def agreement(players: Sequence[Wins], level: Level, rounds: int = 100, seed: int = 0) -> Agreement:
    """Advise on two random halves of each player's wins, with that player left out of the table."""
    chance, given, halves, strangers = Random(seed), list[bool](), list[bool](), list[bool]()
    tried = [
        (player[level], peers_on(level, table_of(players, but=player)))
        for player in players
        if len(player.get(level, ())) >= 2 * FEWEST_WINS
    ]
    for _ in range(rounds):
        told = []
        for wins, peers in tried:
            mixed = chance.sample(wins, len(wins))
            told.append([compare(level, half, peers).part for half in (mixed[::2], mixed[1::2])])
        given += (all(each) for each in told)
        halves += (first == second for first, second in told if first and second)
        strangers += (a == b for (a, _), (_, b) in combinations(told, 2) if a and b)
    return Agreement(fmean(given), fmean(halves), fmean(strangers))


def main() -> None:
    archives = sorted(Path(os.environ["MINESWEEPER_SAMPLES"], "players").glob("*.zip"))
    players = [wins_in(each) for each in archives]
    rows = (
        f'    ("{level.rows}x{level.cols}/{level.mines}", {flags}, {pace}, {shares}),\n'
        for level, flags, pace, shares in table_of(players)
    )
    text = HEAD.format(count=len(players)) + "".join(rows) + ")\n"
    Path(peer_table.__file__).write_text(text, encoding="utf-8", newline="\n")
    print("| Level | Both halves get advice | It agrees | Strangers' agrees |\n|---|---|---|---|")
    for level in LEVELS:
        print(f"| {level} |", *(f"{each:.0%} |" for each in agreement(players, level)))


if __name__ == "__main__":
    main()
