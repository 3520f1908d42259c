"""Two boards for each date, the same for everyone, and what a player's tries come to."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from ..engine import BEGINNER, INTERMEDIATE, Board, Cell, Level
from ..solver.deal.grades import Grade
from ..solver.deal.no_guess import no_guess_board
from ..solver.deal.repairs import stable_dice
from ..text import tr

Result = Literal["won", "lost", "abandoned", "unfinished"]

_WEEKS = {  # the grades, from Monday
    BEGINNER: (*[Grade.EASY] * 3, *[Grade.MEDIUM] * 4),
    INTERMEDIATE: (Grade.EASY, *[Grade.MEDIUM] * 2, *[Grade.HARD] * 3, Grade.EVIL),
}
DAILY_LEVELS = tuple(_WEEKS)


class Daily(NamedTuple):
    """One of a date's boards: the usual one, or the gentle one on Beginner."""

    day: date
    level: Level = INTERMEDIATE

    @classmethod
    def of(cls, day: date, rows: int) -> "Daily":
        """The daily board that a game of this day and with so many rows is on."""
        return cls(day, BEGINNER if rows == BEGINNER.rows else INTERMEDIATE)

    @property
    def grade(self) -> Grade:
        """The board's grade, which rises from Monday to Sunday."""
        return _WEEKS[self.level][self.day.weekday()]

    def check_has_come(self) -> None:
        """Raise a `ValueError` for the player if the board's day is still to come."""
        if self.day > date.today():
            raise ValueError(
                tr("the board of {day} cannot be played before that day", day=self.day)
            )

    def deal(self) -> tuple[Board, Cell]:
        """The board and its start cell. They never change, between releases or systems."""
        dice, middle = stable_dice(self.day.toordinal()), self.level.rows - 6
        start = 3 + dice(middle), 3 + dice(middle)
        return no_guess_board(self.level, start, dice(2**48), self.grade), start


class Try(NamedTuple):
    """One finished game on a daily board."""

    daily: Daily
    result: Result
    ms: int
    fair: bool
    paused: bool
    ended: datetime  # on the player's own clock, in the time zone of that moment
    began: date | None = None  # not kept before store format 4

    @property
    def won_on_the_day(self) -> bool:
        """Whether it was begun on its day and won by the next, or with the clock set back."""
        unpaused = self.ended - timedelta(milliseconds=self.ms)
        day = self.daily.day
        overnight = self.began == day and (self.ended.date() - day).days <= 1
        return self.result == "won" and (overnight or unpaused.date() <= day)


class Calendar:
    """The player's results on the daily boards: first tries, wins and streaks."""

    def __init__(self, tries: Iterable[Try] = ()) -> None:
        """Begin with these tries. Those at each board come in the order in which they ended."""
        self.first: dict[Daily, Try] = {}
        self.won: set[Daily] = set()
        self._timely: dict[date, Try] = {}
        for each in tries:
            self.add(each)

    def add(self, latest: Try) -> None:
        """Note a try: whether it is its board's first, and whether it won. Oldest come first."""
        self.first.setdefault(latest.daily, latest)
        if latest.result == "won":
            self.won.add(latest.daily)
        if latest.won_on_the_day:
            self._timely.setdefault(latest.daily.day, latest)

    def time_on(self, daily: Daily) -> Try | None:
        """The try whose time stands for a board: the first, if it was won without help."""
        first = self.first.get(daily)
        return first if first and first.result == "won" and first.fair else None

    def streak(self, now: datetime) -> int:
        """The days of the longest winning streak, on either board, that is alive.

        If the clock was set back, it may end in the future.
        """
        wins, length, alive = [self._timely[day] for day in sorted(self._timely)], 0, [0]
        for earlier, win in zip([None, *wins], wins, strict=False):
            length = length + 1 if earlier and _follows(earlier, win.daily.day, win.ended) else 1
            if _follows(win, now.date(), now):
                alive.append(length)
        return max(alive)


def _follows(win: Try, day: date, moment: datetime) -> bool:
    """Whether `day` comes soon enough after a win to keep its streak alive.

    A day that was lost by travelling east is no gap: it had not passed where the win was.
    """
    back_there = moment.astimezone(win.ended.tzinfo).date()
    return (min(day, back_there) - win.daily.day).days <= 1
