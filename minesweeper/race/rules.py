"""The rules of a race, which the player's own game, a rival's and the server all follow."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..engine import Board, Cell, Game, Kind, Level, Move, Status
from ..model import MODES, RACE_CELLS, GameRecord, Mode, Origin
from ..solver import no_guess_board, probabilities
from ..solver.deal.no_guess import check_level
from ..solver.work import TooComplexError
from ..text import number, tr

COUNTDOWN_MS = 3000
FIRST_FREEZE = 5  # seconds; each further one is twice the last
MAX_PERCENT = 35  # of mines, so that a board is dealt in a few milliseconds
_LONGEST_FREEZE = 2**15 - 1  # that a stored move can hold


@dataclass(frozen=True)
class Course:
    """What all racers get: a board, and the opens that are made for them at the start."""

    board: Board
    opening: tuple[Move, ...]  # the clock goes on from the time of the last
    mode: Mode = MODES["no-guess"]

    @classmethod
    def at(cls, board: Board, start: Cell) -> "Course":
        """The course on a no-guess board, from its start cell."""
        return cls(board, (Move(0, Kind.OPEN, *start),))

    def record(self, name: str = "") -> GameRecord:
        """A new game on this course, in which nothing is open yet."""
        game, start = Game.on(self.board, self.mode.rules), self.opening[0].cell
        return GameRecord(game, self.mode, Origin.RACE, start, name)

    @cached_property
    def given(self) -> int:
        """How many cells the opening opens."""
        return self.started().field.opened

    def started(self) -> Game:
        """A new game on this course, as it is when the countdown has ended."""
        return Game.replay(self.board, self.mode.rules, self.opening)


def check_race_level(level: Level) -> None:
    """Raise a `ValueError` for the player if no race can be dealt on this level."""
    if level.cells > RACE_CELLS or 100 * level.mines > MAX_PERCENT * level.cells:
        raise ValueError(
            tr(
                "a race has at most {cells} cells, and mines on at most {percent}% of them",
                cells=number(RACE_CELLS),
                percent=MAX_PERCENT,
            )
        )
    check_level(level)


def level_named(name: str) -> Level:
    """The level that a message names. Raises `ValueError` if no race can be dealt on it."""
    check_race_level(level := Level.parse(name))
    return level


def deal(level: Level, seed: int | None = None) -> Course:
    """A new no-guess board, which starts in its middle."""
    start = level.rows // 2, level.cols // 2
    return Course.at(no_guess_board(level, start, seed), start)


def play(game: Game, move: Move) -> None:
    """Make a legal move in a race, and after a hit the freeze."""
    game.play(move)
    freeze_if_hit(game)


def freeze_if_hit(game: Game) -> bool:
    """If the last move has hit mines, flag them and freeze the player. Return whether it had."""
    if game.status is not Status.LOST:
        return False
    paid = sum(each.row > 0 for each in game.freezes)
    seconds = 0 if _had_to_guess(game) else min(FIRST_FREEZE * 2**paid, _LONGEST_FREEZE)
    game.play(Move(game.last_at, Kind.FREEZE, seconds))
    return True


def _had_to_guess(game: Game) -> bool:
    """Whether no cell was provably safe before the last move. On a no-guess board one always is."""
    if game.rules.guess_free:
        return False
    with suppress(TooComplexError):
        return not (probabilities(game.before(len(game.moves) - 1).position) == 0).any()
    return True
