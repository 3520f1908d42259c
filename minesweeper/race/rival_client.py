"""A rival in a seat of a room. To the server it is a player like any other, but for its pace."""

from collections import deque
from functools import partial

from ..background import NO_JOB, start
from ..engine import Level, Move
from ..model import GameRecord
from .client import Connect, RoomClient
from .protocol import RoomAddress
from .race import Race
from .rival import rival_game


class RivalClient(RoomClient):
    """A client that is always ready, and plays each race by itself as its clock runs."""

    def __init__(self, connect: Connect, address: RoomAddress, level: Level | None, pace: int):
        super().__init__(connect, address, "", level, pace)
        self._planned: Race | None = None
        self._moves, self._job = deque[Move](), NO_JOB
        self._asked_at = -1000  # to be counted as ready

    def update(self, now: int) -> None:
        """Plan a new race during its countdown, make the moves that are due, and get ready."""
        if (race := self.race) and race is not self._planned:
            self._job.cancel()
            self._planned, self._moves = race, deque()
            self._job = start(partial(rival_game, race.course, self.pace), self._take_plan)
        while race and self._moves and self._moves[0].at <= race.clock(now):
            race.record.game.play(self._moves.popleft())
        super().update(now)
        is_due = not (self.race and self.race.live) and now >= self._asked_at + 1000
        if self.online and self.seat and not self.seat.ready and is_due:
            self._asked_at = now
            self.send("ready", True)

    def _take_plan(self, record: GameRecord) -> None:
        self._moves = deque(record.game.moves)

    def leave(self) -> None:
        self._job.cancel()
        super().leave()
