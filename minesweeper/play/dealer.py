"""Every way to begin a game, each with its origin."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING

from ..engine import RANKED_LEVELS, Board, Cell, Game, Level
from ..model import (
    DEFAULT_MODE,
    DEFAULT_NAME,
    EVERY_MODE,
    GRADED,
    Daily,
    GameRecord,
    Mode,
    Origin,
    is_barely_begun,
)
from ..solver.deal.no_guess import check_level
from ..storage import Store, UnreadableError
from .saved import SavedGame

if TYPE_CHECKING:  # it brings the whole coach, which the menu does not need
    from .session import Session


class Dealer:
    """Begins games (new, known, daily, practice or continued), each as a paused `Session`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.saved = SavedGame(store)
        self._saved_on = cache(partial(SavedGame, store))
        self._chosen: tuple[Level, Mode] | None = None  # dealt in this run, so any level is allowed

    @property
    def level(self) -> Level:
        """The level that the settings remember, on which the next game is dealt."""
        return Level.parse(self._store.settings.level)

    @property
    def mode(self) -> Mode:
        """The mode that the settings remember, in which the next game is dealt."""
        return EVERY_MODE[self._store.settings.mode]

    @property
    def can_deal(self) -> bool:
        """Whether the remembered mode allows the remembered level."""
        level, mode = self.level, self.mode
        nearest = mode.rules.limits.nearest(level.rows, level.cols, level.mines)
        return level in (nearest, *RANKED_LEVELS) or self._chosen == (level, mode)

    def switch_beginner(self) -> None:
        """Switch Beginner between 9 × 9 and 8 × 8. If it is the remembered level, that follows."""
        settings = self._store.settings
        remembered = self.level == settings.beginner
        settings.small_beginner = not settings.small_beginner
        if remembered:
            settings.level = str(settings.beginner)

    def deals_again_after(self, record: GameRecord) -> bool:
        """Whether to deal at once after this game.

        That is so if the setting is on, and a new board was lost with under a tenth of it cleared.
        """
        return (
            self._store.settings.deal_again
            and record.origin.sets_level
            and record.result == "lost"
            and is_barely_begun(record.game)
        )

    def grade_error(self, level: Level | None) -> str:
        """Why the chosen grade does not come in a level; empty if it does."""
        try:
            if self.mode.grade:
                check_level(level or self.level, self.mode.grade)
        except ValueError as error:
            return str(error)
        return ""

    def deal(self, level: Level | None = None, seed: int | None = None) -> Session:
        """Begin a game on a new board, of `level` or else the remembered one."""
        game = Game(level or self.level, self.mode.rules, seed)
        if seed is not None:  # the board is known, but the level was asked for
            self._remember(game.level, self.mode)
        return self._begin(
            GameRecord(game, self.mode, Origin.DEALT if seed is None else Origin.KNOWN)
        )

    def deal_in(self, level: Level, mode: Mode) -> Session:
        """Begin a game on a new board in this mode, and leave the remembered mode as it is."""
        remembered = self.mode
        self._store.settings.lent_mode = [mode.key, remembered.key]
        session = self._begin(GameRecord(Game(level, mode.rules), mode, Origin.DEALT))
        self._remember(level, remembered)
        return session

    def is_lent(self, mode: Mode) -> bool:
        """Whether `deal_in` last dealt in this mode, and the player has chosen no other since."""
        return self._store.settings.lent_mode == [mode.key, self.mode.key]

    def has_lent_mode(self, record: GameRecord) -> bool:
        """Whether a game is in the mode that `is_lent`, and is a dealt one or practice."""
        return (record.origin.sets_level or record.origin.midway) and self.is_lent(record.mode)

    def on(self, board: Board, start: Cell | None, mode: Mode | None = None) -> Session:
        """Begin a game on a known board.

        Unless it comes with its mode, nothing promises that logic wins it, so it is not no-guess.
        """
        mode = mode or (DEFAULT_MODE if self.mode.rules.guess_free else self.mode)
        return self._begin(GameRecord(Game.on(board, mode.rules), mode, Origin.KNOWN, start))

    def again(self, record: GameRecord) -> Session | None:
        """Begin another game on the same board; None if its mines are not laid yet."""
        board, mode, start = record.game.board, record.mode, record.first_cell
        if not board:
            return None
        if not record.day:
            return self.on(board, start, mode)
        return self._begin(
            GameRecord(
                Game.on(board, mode.rules),
                mode,
                Origin.DAILY,
                start,
                day=record.day,
                exposed=bool(record.game.first_open) or record.exposed,
            )
        )

    def practise(self, record: GameRecord, index: int) -> Session:
        """Begin a practice game that plays on from before a game's move number `index`."""
        game = record.game.before(index)
        return self._begin(
            GameRecord(
                game,
                record.mode,
                Origin.PRACTICE,
                start=None if game.first_open else record.first_cell,
                at=game.last_at,
            )
        )

    def continue_game(self, fetched: GameRecord) -> Session:
        """Continue the saved game that `SavedGame.loader` has loaded."""
        session = self.saved_on(fetched.daily).continue_game(fetched)
        if session.record.origin.sets_level:
            mode = self.mode if self.has_lent_mode(session.record) else session.record.mode
            self._remember(session.game.level, mode)
        return session

    # The daily boards

    def saved_on(self, daily: Daily | None) -> SavedGame:
        """The place where a try at this daily board waits; with none, the one under Continue."""
        return self._saved_on(daily) if daily else self.saved

    def is_begun(self, daily: Daily) -> bool:
        """Whether a try at this daily board waits to be continued."""
        (saved := self.saved_on(daily)).look_again()
        return saved.waiting is not None

    def has_won(self, daily: Daily) -> bool:
        """Whether this daily board has been won, and no other try at it is waiting."""
        with suppress(UnreadableError):
            return not self.is_begun(daily) and daily in self._store.calendar().won
        return False

    def daily_loader(self, daily: Daily) -> Callable[[], GameRecord]:
        """A function for a job, which loads the try that waits at a daily board, or deals one."""
        if self.is_begun(daily):
            return self.saved_on(daily).loader()
        return partial(_deal_daily, daily, self._store)

    def begin_daily(self, fetched: GameRecord) -> Session:
        """Begin or continue the daily game that `daily_loader` has loaded."""
        return self.continue_game(fetched) if fetched.game.first_open else self._begin(fetched)

    def _remember(self, level: Level, mode: Mode) -> None:
        """Store this level and mode as the ones to deal next."""
        self._chosen = level, mode
        self._store.settings.level = str(level)
        self._store.settings.mode = mode.key

    def _begin(self, record: GameRecord) -> Session:
        """Make a game's session, and have it saved for Continue if its origin allows."""
        from .session import Session

        record.name = self._store.settings.name or DEFAULT_NAME
        if record.origin.sets_level:
            self._remember(record.game.level, record.mode)
        saved = self.saved_on(record.daily)
        session = Session(record, self._store, kept=saved.has_room_for(record.origin))
        if session.kept:
            saved.follow(session)
        return session


def _deal_daily(daily: Daily, store: Store) -> GameRecord:
    """A new try at a daily board. It is exposed unless it is known to be the first."""
    tried = True
    with suppress(UnreadableError):
        tried = daily in store.calendar().first
    (board, start), mode = daily.deal(), GRADED[daily.grade]
    game = Game.on(board, mode.rules)
    return GameRecord(game, mode, Origin.DAILY, start, day=daily.day, exposed=tried)
