"""The one game that waits under Continue, or at a daily board."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..engine import Level
from ..model import ORIGINS, Daily, GameRecord, GameSummary, Origin, Slot
from ..storage import Store, UnreadableError
from .events import Cue, GameEvent

if TYPE_CHECKING:  # it brings the whole coach, which the menu does not need
    from .running import RunningGames
    from .session import Session


LONG_MS = 60_000  # a game that took longer is offered back if another takes its place
SEEN_MS = 10_000  # if the other ends sooner than this, the offer may not have been seen


class Unfinished(NamedTuple):
    """What is shown of a game that waits to be continued."""

    key: str
    origin: Origin
    level: Level
    ms: int


class SavedGame:
    """Holds a game from its first open to its end, and the long ones that it has displaced.

    Each is a `Session`, or a `GameSummary` if an earlier run stored it and it is not loaded yet.
    """

    def __init__(self, store: Store, daily: Daily | None = None) -> None:
        """Look in the store for a game that waits: at this daily board, or else under Continue."""
        self._store, self._daily = store, daily
        self._held: Session | GameSummary | None = None
        self._displaced: list[Session | GameSummary] = []  # the longest goes when this one ends
        self._left_over: list[Session | GameSummary] = []  # by earlier runs, and never given up
        self._ended: set[str] = set()  # the keys of games whose end the store may not have yet
        self.look_again()

    def look_again(self) -> None:
        """Read the store again, and offer the newest unfinished game that no other copy owns.

        Only a game on offer is ever given up.
        """
        if self._session is None:
            with suppress(UnreadableError):
                taken = self._ended | {_summary(each).key for each in self._displaced}
                free = [
                    game
                    for game in self._store.unfinished()
                    if game.daily == self._daily
                    and game.key not in taken
                    and not self._store.is_owned_elsewhere(game)
                ]
                self._held = next(iter(free), None)
                self._left_over = [each for each in free[1:] if each.ms > LONG_MS]

    @property
    def _session(self) -> Session | None:
        """The waiting game's session; None if no game waits, or it is not loaded yet."""
        return None if isinstance(self._held, GameSummary) else self._held

    @property
    def waiting(self) -> Unfinished | None:
        """The game that waits to be continued, if any."""
        return _summary(self._held) if self._held else None

    @property
    def other(self) -> Unfinished | None:
        """The longest game that the player can go back to, in place of the one that waits."""
        others = self._displaced or self._left_over
        return _summary(_longest(others)) if others else None

    @property
    def will_give_up_other(self) -> bool:
        """Whether the `other` game is kept only until the one in its place ends."""
        return bool(self._displaced)

    def has_room_for(self, origin: Origin) -> bool:
        """Whether a game of this origin may take the place of the one that waits."""
        if origin.slot is Slot.IF_EMPTY:
            return self.waiting is None or self.waiting.origin.slot is not Slot.ALWAYS
        return origin.slot is not Slot.NEVER

    def follow(self, session: Session) -> None:
        """Hold `session` from its first open to its end, so that a wrong key loses nothing."""
        session.listeners.append(partial(self._on_event, session))

    def bring_back(self) -> None:
        """Make the `other` game the one that waits. Whichever waited must be off the screen."""
        if others := self._displaced or self._left_over:
            self._hold(_pop_longest(others))

    def loader(self) -> Callable[[], GameRecord]:
        """A function for a job, which loads the game that waits."""
        if isinstance(held := self._held, GameSummary):
            return partial(self._store.take_over, held)
        assert held
        return lambda: held.record

    def continue_game(self, fetched: GameRecord) -> Session:
        """The session of the game that `loader` loaded. It comes paused."""
        from .session import Session

        if (session := self._session) is None:
            self._held = session = Session(fetched, self._store, True, started=True)
            self.follow(session)
        return session

    def running_loader(self) -> Callable[[], RunningGames]:
        """A function for a job, which loads the games that studying a position may help."""
        from .running import RunningGames

        playing = [self._session.record] if self._session else []
        return partial(RunningGames, playing, self._store, frozenset(self._ended))

    def _on_event(self, session: Session, event: GameEvent) -> None:
        """Hold a session when it starts. When it ends, bring back or give up those it displaced."""
        if event is Cue.STARTED:
            self._hold(session)
        elif event in (Cue.WON, Cue.LOST) and session is self._held:
            self._ended.add(session.record.key)
            self._held = None
            first = session.game.first_open
            if self._displaced and first and session.record.at - first.at >= SEEN_MS:
                self._give_up(_pop_longest(self._displaced))  # the one that was named
            if self._displaced:
                self.bring_back()

    def _hold(self, game: Session | GameSummary) -> None:
        """Make this the game that waits. The one that waited is displaced, or given up if short."""
        dropped, self._held = self._held, game
        if dropped and _summary(dropped).ms <= LONG_MS:
            self._give_up(dropped)
        elif dropped:
            self._displaced.append(dropped)
            if not isinstance(game, GameSummary) and not isinstance(dropped, GameSummary):
                # If the new game is on the same board, it shows the old one's mines.
                dropped.record.exposed |= game.game.board == dropped.game.board
                self._store.save(dropped.record)

    def _give_up(self, game: Session | GameSummary) -> None:
        """Store a game as abandoned, and never offer it again."""
        key = _summary(game).key
        self._store.abandon(key, game.id if isinstance(game, GameSummary) else None)
        self._ended.add(key)


def _longest(games: list[Session | GameSummary]) -> Session | GameSummary:
    """The game that has been played the longest; of equals, the first."""
    return max(games, key=lambda game: _summary(game).ms)


def _pop_longest(games: list[Session | GameSummary]) -> Session | GameSummary:
    """Take the game that has been played the longest out of a list, and return it."""
    return games.pop(games.index(_longest(games)))


def _summary(game: Session | GameSummary) -> Unfinished:
    """The key, origin, level and time of a game, whether it is loaded or only stored."""
    if isinstance(game, GameSummary):
        return Unfinished(game.key, ORIGINS[game.origin], game.level, game.ms)
    return Unfinished(game.record.key, game.record.origin, game.game.level, game.record.ms)
