"""The one game that waits under Continue, or under a day of the calendar."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..engine.level import Level
from ..engine.position import Position
from ..model.origins import ORIGINS, Origin, Slot
from ..model.record import Record, Score
from ..storage.database import UnreadableError
from ..storage.locks import TakenError
from ..storage.store import Store
from ..text.language import tr
from .events import Cue, GameEvent

if TYPE_CHECKING:  # it brings the whole coach, which the menu does not need
    from .session import Session


class Unfinished(NamedTuple):
    key: str
    origin: Origin
    level: Level
    ms: int


class SavedGame:
    def __init__(self, store: Store, day: str = "") -> None:
        self._store, self._day = store, day
        self._stored: Score | None = None  # by an earlier run, and not loaded yet
        self._session: Session | None = None
        self._ended: set[str] = set()  # the keys of games whose end the store may not have yet
        self.look_again()

    def look_again(self) -> None:
        """Offer the newest game that no other copy owns. Only a game on offer is ever given up."""
        if self._session is None:
            with suppress(UnreadableError):
                games = self._store.unfinished()
                left = (s for s in games if s.day == self._day and s.key not in self._ended)
                self._stored = next((s for s in left if not self._store.is_anothers(s)), None)

    @property
    def waiting(self) -> Unfinished | None:
        if self._session:
            record = self._session.record
            return Unfinished(record.key, record.origin, record.game.level, record.ms)
        if score := self._stored:
            return Unfinished(score.key, ORIGINS[score.origin], score.level, score.ms)
        return None

    def has_room_for(self, origin: Origin) -> bool:
        if origin.slot is Slot.IF_EMPTY:
            return self.waiting is None or self.waiting.origin.slot is not Slot.ALWAYS
        return origin.slot is not Slot.NEVER

    def follow(self, session: Session) -> None:
        """Hold `session` from its first open to its end, so that a slipped key loses nothing."""
        session.listeners.append(partial(self._hear, session))

    def fetch(self) -> Record:
        """The game that waits, which may be slow to load. A damaged one is given up."""
        if self._session:
            return self._session.record
        stored = self._stored  # which the menu may change while this runs in a job
        try:
            if stored is None:
                raise TakenError
            return self._store.take_over(stored)
        except TakenError:
            raise ValueError(tr("another copy of the game has taken it over")) from None
        except ValueError as error:
            if stored and not isinstance(error, UnreadableError):
                self._give_up(stored.key)
            raise

    def take_up(self, fetched: Record) -> Session:
        """It comes paused."""
        from .session import Session

        if self._session is None:
            self._stored, self._session = None, Session(fetched, self._store, True, started=True)
            self.follow(self._session)
        return self._session

    def shown_by(self, position: Position) -> list[str]:
        """The keys of the games that can still rank, and that studying `position` would help."""
        records = [self._session.record] if self._session else []
        with suppress(UnreadableError):
            for score in self._store.unfinished():
                if score.level.shape == position.level.shape and score.key not in self._ended:
                    with suppress(ValueError):
                        records.append(self._store.load(score.id))
        return [each.key for each in records if each.can_rank and _shows(position, each)]

    def _hear(self, session: Session, event: GameEvent) -> None:
        if event is Cue.STARTED:
            if waiting := self.waiting:
                self._give_up(waiting.key)
            self._stored, self._session = None, session
        elif event in (Cue.WON, Cue.LOST) and session is self._session:
            self._ended.add(session.record.key)
            self._session = None

    def _give_up(self, key: str) -> None:
        self._store.abandon(key, self._stored.id if self._stored else None)
        self._ended.add(key)


def _shows(position: Position, record: Record) -> bool:
    cells, shown = record.game.position.cells, position.cells >= 0
    comparable = cells.shape == shown.shape and shown.any()
    return bool(comparable and (position.cells == cells)[shown].all())
