"""One race as a player sees it: who is in it, how far each has come, and the standings."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ..engine import Game, Status
from ..model import GameRecord
from .rules import Course


class Step(NamedTuple):
    """How a racer stood after a move. Times are milliseconds from the first open."""

    at: int = 0
    cleared: float = 0  # the share of the safe cells that the opening left; 1 only after a win
    hits: int = 0
    frozen_until: int = 0

    @classmethod
    def of(cls, game: Game, given: int = 0) -> "Step":
        """How a game stands now, if the opening that all are `given` has so many cells."""
        if not game.first_open:
            return cls()
        zero, opened = game.first_open.at, max(game.field.opened - given, 0)
        cleared = 1 if game.status is Status.WON else min(opened / (opened + game.safe_left), 0.999)
        frozen_until = max(game.frozen_until - zero, 0)
        return cls(game.last_at - zero, round(cleared, 4), len(game.freezes), frozen_until)


@dataclass(eq=False)
class Racer:
    """A person, a rival or a ghost in a race, with all that is known of their game."""

    name: str = ""
    pace: int = 0  # of a rival; 0 for a person
    seat: int = 0  # in a room, from 1
    steps: list[Step] = field(default_factory=list)
    record: GameRecord | None = None  # once their moves are known
    gone: bool = False  # they left before the end

    def learn(self, record: GameRecord, given: int) -> "Racer":
        """Take the racer's whole game, work out every step from it, and return the racer."""
        game, self.record, self.steps = record.game.before(0), record, []
        for move in record.game.moves:
            game.play(move)
            if game.status is not Status.LOST:  # a hit is followed by its freeze, or taken back
                self.steps.append(Step.of(game, given))
        return self

    def step_at(self, ms: float = inf) -> Step:
        """How they stood at this time, or at their last known move."""
        made = bisect_right(self.steps, ms, key=attrgetter("at"))
        return self.steps[made - 1] if made else Step()

    def time_to(self, cleared: float) -> float:
        """When they had first cleared so much; infinity if they have not."""
        index = bisect_left(self.steps, cleared, key=attrgetter("cleared"))
        return self.steps[index].at if index < len(self.steps) else inf

    @property
    def ms(self) -> int | None:
        """Their time, if they have finished."""
        return last.at if (last := self.step_at()).cleared == 1 else None


class Race:
    """A course and its racers, of whom `me` plays the game in `record`.

    `starts_at` is the end of the countdown, on the steady clock that its player's loop passes in.
    """

    def __init__(self, course: Course, racers: Sequence[Racer], me: Racer, starts_at: int) -> None:
        self.course, self.racers, self.me, self.starts_at = course, racers, me, starts_at
        self.record = course.record()
        self.level = course.board.level
        self.live = False  # news of the others is still to come, from a room
        self.in_touch = True  # or else the others may have come further than is known
        self.settled = False  # a server has given the standings, which no move changes any more
        self._followed = 0  # the number of own moves that are in the steps

    def clock(self, now: int) -> int:
        """What the race's clock reads at this moment; negative during the countdown."""
        since = now - self.starts_at
        return since if since < 0 else since + self.course.opening[-1].at

    def follow(self) -> None:
        """Bring the player's own lane up to their game."""
        game = self.record.game
        if len(game.moves) > self._followed and not self.settled:
            self._followed, self.me.record = len(game.moves), self.record
            self.me.steps.append(Step.of(game, self.course.given))

    def standings(self, ms: float = inf) -> list[Racer]:
        """The racers, best first, as they stood at this time. Of equals the earlier leads."""

        def rank(racer: Racer) -> tuple[float, float]:
            cleared = racer.step_at(ms).cleared
            return -cleared, racer.time_to(cleared)

        return sorted(self.racers, key=rank)

    def gap(self, ms: int) -> tuple[Racer, float]:
        """The leader and the player's milliseconds behind; or if they lead, the second and ahead.

        As in a cycle race, it is the time since the one in front was where the other is now.
        """
        first, second, *_ = self.standings(ms)
        chaser = second if first is self.me else self.me
        passed = first.time_to(chaser.step_at(ms).cleared + 1e-6)
        return (second if first is self.me else first), max(ms - passed, 0)
