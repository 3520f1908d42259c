"""The player's own game in a race."""

from ..engine import Action, Cell, Move
from ..play.coach import Help
from ..play.events import Cue
from ..play.session import Session
from ..storage import Store
from .race import Race
from .rules import freeze_if_hit


class RaceSession(Session):
    """A game that starts by itself after the countdown. It has no pause and no help.

    It is stored among the player's games, but never waits under Continue.
    """

    def __init__(self, race: Race, store: Store) -> None:
        super().__init__(race.record, store, kept=True)
        self.race = race
        self.count = 0  # the countdown's three, two or one; 0 from the start on

    @property
    def hidden(self) -> bool:
        return False

    @property
    def frozen_for(self) -> int:
        """For how many more milliseconds a hit keeps the player from moving."""
        return max(self.game.frozen_until - self.record.at, 0)

    def update(self, now: int) -> None:
        """Count down, make the opening when that is over, and move the clock on to `now`."""
        race = self.race
        count = max(-(race.clock(now) // 1000), 0)
        if count != self.count:
            self.count = count
            self._report(Cue.TICKED)
        if not (count or self.started or race.me.gone):
            self._zero = race.starts_at - race.course.opening[-1].at
            for move in race.course.opening:
                self.record.at = move.at
                self.act(Action.OPEN, move.cell)
        super().update(now)

    def pause(self) -> None:
        """Only save the game: a race's clock never stops."""
        self._save()

    def ask(self, wanted: Help) -> None:
        """Do nothing: a race has no help."""

    def leave(self) -> None:
        """Give the race up, unless it is won."""
        if self.game.live and not self.race.me.gone:
            self.race.me.gone = True
            self._stop()
            if self.started:
                self._store.abandon(self.record.key)
            self.kept = False

    def _act(self, action: Action, cell: Cell) -> None:
        if not self.frozen_for:
            super()._act(action, cell)

    def _flag_around(self, cell: Cell) -> None:
        """Do nothing, as that is help."""

    def _after_move(self, move: Move) -> None:
        """Freeze the player after a hit, and bring their lane up to date before anyone hears."""
        hit = freeze_if_hit(self.game)
        self.race.follow()
        super()._after_move(move)
        if hit:
            self._report(Cue.HIT)
