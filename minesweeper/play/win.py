"""What a win comes to: its points, its place in the top ten, and the daily streak."""

from contextlib import suppress

from ..model import DEFAULT_NAME, GameRecord, Try, local_time, points
from ..storage import Store, UnreadableError

TOP = 10


class WinResult:
    """How a game that has just been won compares with the stored ones."""

    def __init__(self, record: GameRecord, store: Store) -> None:
        """Work out the win's points, its place among the stored games, and any daily streak."""
        self._record, self._store = record, store
        assert record.game.board
        self.points = points(record.game.board.bbbv, record.ms)
        self._ahead, self._outdone, self.streak = TOP, True, 0
        self._unread_at: int | None = -1  # the store's version when it last could not be read
        self.compare()

    def compare(self) -> None:
        """Read the games that this one is up against, unless the store has answered before."""
        record, store = self._record, self._store
        if self._unread_at in (None, store.version):
            return
        self._unread_at = store.version
        with suppress(UnreadableError):  # counted, not looked up: this win may not be stored yet
            self._ahead = sum(
                (each.paused, each.ms) <= (record.paused, record.ms)
                for each in store.top_ten(record.game.level, record.mode)
                if each.key != record.key
            )
            self._outdone = self._ahead >= TOP or store.has_faster_record(record)
            if record.daily:
                calendar = store.calendar()
                calendar.add(
                    Try(record.daily, "won", record.ms, False, False, record.date, record.began)
                )
                self.streak = calendar.streak(local_time())
            self._unread_at = None

    @property
    def place(self) -> int | None:
        """The win's place in the top ten, if any. It is lost if saving finds the win exposed."""
        return self._ahead + 1 if self._record.ranked and self._ahead < TOP else None

    @property
    def earned_place(self) -> int | None:
        """The place, if it is worth praise: the game had no pause, and the Records bear it out."""
        return self.place if self._record.sets_records and not self._outdone else None

    def rename(self, typed: str) -> None:
        """Give the win this name, and store it at once, so that no way of leaving loses it."""
        name = typed if typed.strip() else ""
        self._record.name = name or DEFAULT_NAME
        self._store.save(self._record)
        self._store.settings.name = name
