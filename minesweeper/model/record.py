"""A game as it is kept: the game itself, and what is known about it."""

import os
from dataclasses import astuple, dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from ..engine import (
    RANKED_LEVELS,
    Cell,
    Clicks,
    Game,
    Kind,
    Level,
    MouseEvent,
    Status,
    cached_level,
)
from .counting import EffectiveMoves, PathLength, solved_in
from .daily import Daily, Result
from .figures import Counts, points
from .modes import DEFAULT_MODE, Mode
from .origins import ORIGINS, Origin, Slot

MAX_NAME = 40
DEFAULT_NAME = "Player"
RACE_CELLS = 1000  # the most of a board that is raced


def new_key() -> str:
    """Make a random key, which tells one game or change from all others."""
    return os.urandom(12).hex()


def local_time() -> datetime:
    """The date and time now, in the player's time zone, to the second."""
    return datetime.now().astimezone().replace(microsecond=0)


class RivalResult(NamedTuple):
    """The rival that a game was raced against: its pace, and its time on that board."""

    pace: int = 0  # 0 if there was none
    ms: int = 0


@dataclass
class GameRecord:
    """A game with all that is kept about it: mode, origin, player, dates, clicks and trace."""

    game: Game
    mode: Mode = DEFAULT_MODE
    origin: Origin = Origin.KNOWN
    start: Cell | None = None  # the cell that is marked to start from
    name: str = ""
    at: int = 0  # how far the moves' clock has run
    trace: list[MouseEvent] = field(default_factory=list)
    clicks: Clicks = field(default_factory=Clicks)
    day: date | None = None  # whose daily board it is
    began: date | None = None  # on the player's own calendar, at the first open
    date: datetime = field(default_factory=local_time)
    key: str = field(default_factory=new_key)
    paused: bool = False  # the clock was stopped in mid-game
    exposed: bool = False  # to help from outside its window: an export, or another copy
    path: float | None = None  # as measured in a file whose pixels are not those of the trace
    rival: RivalResult = RivalResult()  # noqa: RUF009

    @property
    def result(self) -> Result:
        """Whether the game is "won", "lost" or "unfinished"."""
        if not self.game.over:
            return "unfinished"
        return "won" if self.game.status is Status.WON else "lost"

    @property
    def ms(self) -> int:
        """The time on the game's clock, in milliseconds."""
        return self.game.elapsed(max(self.at, self.game.last_at))

    @property
    def played_from(self) -> Cell | None:
        """The cell that was opened first, which may be a mine. Until then, the marked one."""
        return self.game.first_open.cell if self.game.first_open else self.start

    @property
    def first_cell(self) -> Cell | None:
        """Where to start this board again. The marked cell may be the one that logic wins from."""
        return self.start or self.played_from

    @property
    def fair(self) -> bool:
        """Whether it is played on a board that was not known, and without help."""
        return self.origin.unknown_board and not (self.game.helped or self.exposed)

    @property
    def daily(self) -> Daily | None:
        """The daily board that it is on, if any."""
        return Daily.of(self.day, self.game.level.rows) if self.day else None

    @property
    def can_rank(self) -> bool:
        """Whether the game is fair, and on a level that has a top ten."""
        return self.fair and self.game.level in RANKED_LEVELS

    @property
    def sets_records(self) -> bool:
        """Whether a win would count in the player's Records."""
        return self.can_rank and self.origin.sets_records and not self.paused

    @property
    def ranked(self) -> bool:
        """Whether the game is a win that competes for a top ten."""
        return self.can_rank and self.result == "won" and self.origin.ranks

    @property
    def can_be_raced(self) -> bool:
        """Whether the game can become a link or a ghost: it is a win, and not too large."""
        return self.result == "won" and self.game.level.cells <= RACE_CELLS

    @property
    def had_help(self) -> bool:
        """Whether its player, here or in a file, had help or knew the board."""
        was_new = self.origin.unknown_board or self.origin.from_file
        return self.game.helped or self.exposed or not was_new

    def counts(self) -> Counts:
        """Count the game's 3BV, clicks, path and so on. This passes over board and trace."""
        game = self.game
        assert game.board
        counted = self.clicks.total and not self.origin.midway  # from the game's first move
        left, right, chords = astuple(self.clicks) if counted else (None,) * 3
        return Counts(
            *(game.level, self.ms, game.board.bbbv, solved_in(game), left, right, chords),
            effective=sum(EffectiveMoves(game).update()),
            path=PathLength(game, self.trace).update() if self.path is None else self.path,
            zini=game.board.zini,
            no_flags=not any(move.kind is Kind.FLAG for move in game.moves),
        )


class GameSummary(NamedTuple):
    """A stored game's row in the tables: its facts and counts, without its board or moves."""

    id: int
    key: str
    date: str
    name: str
    rows: int
    cols: int
    mines: int
    mode: str
    result: Result
    ms: int
    bbbv: int
    ranked: int
    origin: str  # an origin's key
    paused: int
    day: str  # empty but for a daily board
    exposed: int
    fair: int
    lefts: int
    rights: int
    chords: int
    solved: int | None  # None until the game has been measured, as are the next four
    effective: int | None
    path: float | None
    zini: int | None
    no_flags: int | None
    mistakes: int | None  # None until it has been judged
    file: str  # empty unless it was imported
    lost: frozenset[str] = frozenset()  # the fields that damage took, which hold a stand-in

    @property
    def level(self) -> Level:
        return cached_level(self.rows, self.cols, self.mines)

    @property
    def daily(self) -> Daily | None:
        """The daily board that it is on, if any."""
        return Daily.of(date.fromisoformat(self.day), self.rows) if self.day else None

    @property
    def helped(self) -> bool:
        """Whether the game was not fair: it had help, or its mines were known or exposed."""
        return bool(self.exposed or not self.fair)

    @property
    def running(self) -> bool:
        """Whether the game may yet be continued, so that nothing may give its board away."""
        return self.result == "unfinished" and ORIGINS[self.origin].slot is not Slot.NEVER

    @property
    def counts(self) -> Counts:
        """The stored counts, with None for any that is damaged, unmeasured or secret."""
        known = self._asdict() | dict.fromkeys(self.lost)
        bbbv = None if self.running else known["bbbv"]
        solved = bbbv if self.solved is None and self.result == "won" else known["solved"]
        clicks = known["lefts"], known["rights"], known["chords"]
        return Counts(
            *(self.level, known["ms"], bbbv, solved),
            *(clicks if any(clicks) else (None,) * 3),
            *(self.effective, self.path, self.zini),
            None if self.no_flags is None else bool(self.no_flags),
            self.mistakes,
        )

    @property
    def points(self) -> int:
        """The game's points; 0 unless it was won."""
        return points(self.bbbv, self.ms) if self.result == "won" else 0


class Tally(NamedTuple):
    """The totals of one level and mode, over newly dealt boards."""

    played: int = 0
    won: int = 0  # without help
    streak: int = 0
    best_streak: int = 0
    helped: int = 0  # wins with help

    @property
    def win_rate(self) -> float | None:
        """The share of games that were won, leaving out wins with help; None with no games.

        A loss with help is a loss, so that help hides none.
        """
        counted = self.played - self.helped
        return self.won / counted if counted > 0 else None
