"""What the road has to say outside Learn: on the menu, and after a win. Both are work for a job."""

from datetime import date
from typing import NamedTuple

from ..model import GameRecord, local_time
from ..storage import Store
from ..storage.progress import ProgressStore
from ..storage.store import is_true_win
from .progress import is_due
from .road import GOALS, Goal, Road, Stop, stops, usual_size


class Outlook(NamedTuple):
    """What waits for a player."""

    stop: Stop | None  # the next; None at the end of the road
    is_new: bool  # they have begun no lesson, and won no game
    streak: int
    due: int  # mistakes


class Milestone(NamedTuple):
    """What a win means on the road."""

    is_first: bool  # on its level
    reached: Goal | None  # for the first time
    missed: bool  # it would have been the next stop, but for the help
    stop: Stop | None  # the next, after it

    @property
    def ends_road(self) -> bool:
        return self.reached is stops()[-1]


def outlook(store: Store) -> Outlook:
    """Read what waits for the player. It raises `UnreadableError` if the store does."""
    stored, won = ProgressStore(store), store.kinds_won()
    return Outlook(
        Road(_finished(stored), won).next,
        not (won or stored.lessons()),
        store.calendar().streak(local_time()),
        sum(is_due(each, date.today()) for each in stored.mistakes()),
    )


def milestone_of(record: GameRecord, store: Store) -> Milestone:
    """Work out what a game that has just been won means, whether it is stored yet or not."""
    finished, earlier = _finished(ProgressStore(store)), store.kinds_won(but=record.key)
    kind, before = (record.game.level, record.mode), Road(finished, earlier)
    if not is_true_win(record):
        wanted = isinstance(before.next, Goal) and before.next.is_met_by(*kind)
        return Milestone(False, None, wanted and record.game.helped, before.next)
    new = (goal for goal in GOALS if goal.is_met_by(*kind) and not before.is_behind(goal))
    is_first = all(usual_size(level) != usual_size(kind[0]) for level, _ in earlier)
    return Milestone(is_first, next(new, None), False, Road(finished, {*earlier, kind}).next)


def _finished(stored: ProgressStore) -> list[str]:
    return [name for name, (_, done) in stored.lessons().items() if done]
