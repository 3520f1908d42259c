"""A computer player that plays as a person of its pace would.

It first chooses all of its moves, each from the position alone. `rival_timing` then gives them
their times, so that its clock splits as that of real players near its pace.
"""

from functools import cache
from math import dist
from random import Random
from statistics import fmean

from ..background import report_progress
from ..career.peers import PEERS, of_style, peers_on, shares_at
from ..engine import (
    BEGINNER,
    EXPERT,
    INTERMEDIATE,
    SMALL_BEGINNER,
    Cell,
    Game,
    Kind,
    Level,
    Move,
    Tile,
    cells_in,
)
from ..model import GameRecord
from ..model.parts import Part
from ..solver import best_move, probabilities
from ..solver.odds.reading import Reading
from ..solver.work import TooComplexError
from .rival_timing import timed
from .rules import FIRST_FREEZE, Course, deal, play

# A pace is the mean time on Expert, in seconds. These are the rivals that the game offers.
PACES = (600, 480, 380, 300, 240, 190, 150, 120, 100, 85, 70, 60, 50, 42, 35)
_WITHOUT_FLAGS = (100, 60, 42)

# The mean 3BV of a level's no-guess boards, and real players' 3BV/s there beside theirs on Expert.
_LEVELS = {
    EXPERT: (167.8, 1.0),
    INTERMEDIATE: (62.6, 1.12),
    BEGINNER: (13.9, 1.2),
    SMALL_BEGINNER: (14.5, 1.2),
}
_SPREAD = 0.07  # of its speed from game to game, beside what the boards' 3BV makes
_SIGHT = 3.5  # cells around the pointer, within which it looks for a pattern before it moves away
_LAVISH = (0.22, 1.5)  # the chance of a needless click, from extra clicks over tempo; fitted
_RASH = 0.5  # the chance that it guesses where it would need a pattern
_WORST_RISK = 0.13  # that it takes then
_LEAST_FOR_SLIPS = 15  # seconds of a game; in a shorter one, a freeze would be most of its time


def seconds_on(level: Level, pace: float) -> float:
    """The mean time of a rival of this pace on a level."""
    return _usual_bbbv(level) / _speed(level, pace)


def rival_game(course: Course, pace: int, seed: int | None = None) -> GameRecord:
    """A whole game by a rival of this pace, with its pointer's trace. It takes a moment."""
    chance, level, flags = Random(seed), course.board.level, pace not in _WITHOUT_FLAGS
    slips = seconds_on(level, pace) >= _LEAST_FOR_SLIPS
    speed = _speed(level, pace)
    peers = of_style(peers_on(level, PEERS) or peers_on(EXPERT, PEERS), flags)
    shares = dict(zip(Part, shares_at(peers, speed).tolist(), strict=True))
    # Real flaggers differ in how many clicks they spend needlessly, which shows as extra clicks.
    lavish = _LAVISH[0] + _LAVISH[1] * shares[Part.EXTRA_CLICKS] / shares[Part.TEMPO]
    game, risked = _choose_moves(course, lavish if flags else None, _RASH * slips, chance)
    seconds = course.board.bbbv / speed * chance.lognormvariate(-(_SPREAD**2) / 2, _SPREAD)
    # Its freezes are part of its mean time, so it makes up for those that it must expect.
    seconds = max(seconds - risked * FIRST_FREEZE, seconds / 2)
    return timed(course, game, 1000 * seconds, shares, chance)


def _speed(level: Level, pace: float) -> float:
    """The 3BV/s of a rival of this pace on a level."""
    return _usual_bbbv(EXPERT) / pace * _LEVELS.get(level, (0, 1))[1]


@cache
def _usual_bbbv(level: Level) -> float:
    """The mean 3BV of a level's no-guess boards. For a custom level a few are dealt."""
    if level in _LEVELS:
        return _LEVELS[level][0]
    return fmean(deal(level, seed).board.bbbv for seed in range(20))


def _choose_moves(
    course: Course, lavish: float | None, rash: float, chance: Random
) -> tuple[Game, float]:
    """Play a course to its end without a clock. Return the game, and the sum of the risks taken.

    `lavish` is the chance that it spends a click on a flag or a chord; None if it never flags.
    """
    game, risked = course.started(), 0.0
    pointer = course.opening[-1].cell
    while game.live:
        report_progress(0)
        cell, mines, risk = _next_cell(game, pointer, rash, chance)
        moves = [Move(0, Kind.OPEN, *cell)]
        if lavish is None or risk:
            pass
        elif chance.random() < lavish:  # it overlooks any chord, and flags from habit
            beside = sorted(mines.intersection(game.level.around(pointer)) - game.flags)
            moves[:0] = [Move(0, Kind.FLAG, *each) for each in beside[:1]]
        else:
            moves = _chord_for(game, cell, mines, pointer) or moves
        for move in moves:
            play(game, move._replace(at=game.last_at + 1))
            pointer = move.cell
        risked += risk
    return game, risked


def _next_cell(
    game: Game, pointer: Cell, rash: float, chance: Random
) -> tuple[Cell, set[Cell], float]:
    """The cell to open next, the mines that are known, and the risk of that cell.

    It takes the nearest cell that single numbers prove. If none is in sight it looks there for a
    pattern, or now and then guesses instead, and only then moves away.
    """
    reading = Reading(game.position)
    easy, mines = (set(map(reading.numbering.cell, each)) for each in (reading.safe, reading.mines))

    def way(cell: Cell) -> float:
        return dist(cell, pointer) + chance.random() / 2

    nearest = min(sorted(easy), key=way, default=None)
    if nearest and dist(nearest, pointer) < _SIGHT:
        return nearest, mines, 0
    try:
        odds = probabilities(game.position)
    except TooComplexError:
        unflagged = cells_in(game.field.tiles == Tile.COVERED.value)
        return nearest or min(set(unflagged) - mines, key=way), mines, 0 if nearest else 0.2
    unflagged_odds = odds + (game.field.tiles == Tile.FLAG.value)
    likely = [c for c in cells_in(unflagged_odds <= _WORST_RISK) if dist(c, pointer) < _SIGHT]
    if (guesses := [cell for cell in likely if odds[cell]]) and chance.random() < rash:
        cell = min(guesses, key=lambda cell: odds[cell])
    else:
        hard = [cell for cell in cells_in(odds == 0) if cell not in easy]
        in_sight = [cell for cell in hard if dist(cell, pointer) < _SIGHT]
        cell = min(in_sight or sorted(easy) or hard or [best_move(game.position)], key=way)
    return cell, mines | set(cells_in(odds == 1)), float(odds[cell])


def _chord_for(game: Game, cell: Cell, mines: set[Cell], pointer: Cell) -> list[Move]:
    """The flags and the chord that open a cell in the fewest clicks for what they open.

    It is empty if plain clicks would be fewer.
    """
    level, tile = game.level, game.field.tile
    best, most = list[Move](), -1
    for number in level.around(cell):
        covered = [near for near in level.around(number) if tile(near) >= Tile.COVERED]
        known = [near for near in covered if near in mines or tile(near) == Tile.FLAG]
        if tile(number) != len(known) or tile(number) >= Tile.COVERED:
            continue
        wanted = sorted((c for c in known if tile(c) != Tile.FLAG), key=lambda c: dist(c, pointer))
        opens = len(covered) - len(known)
        if opens > 1 and (saved := opens - len(wanted) - 1) > most:
            most = saved
            best = [*(Move(0, Kind.FLAG, *each) for each in wanted), Move(0, Kind.CHORD, *number)]
    return best
