"""What the road has to say outside Learn: on the menu, after a win, and to the daily boards."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ..engine import BEGINNER
from ..model import Daily, GameRecord, local_time
from ..play.dealer import Dealer
from ..storage import Store, UnreadableError
from ..storage.progress import ProgressStore
from ..storage.store import is_true_win
from .progress import is_due
from .road import GOALS, HARD_GRADES, Goal, Road, Stop, stops, usual_size


class Outlook(NamedTuple):
    """What the menu says of Learn: the next stop, the daily streak and the due mistakes."""

    stop: Stop | None  # the next; None at the end of the road
    is_new: bool  # they have begun no lesson, and won no game
    streak: int
    due: int  # how many mistakes are due today


class Milestone(NamedTuple):
    """What a win means on the road."""

    is_first: bool  # on its level
    reached: Goal | None  # for the first time
    missed: bool  # it would have been the next stop, but for help or a known board
    stop: Stop | None  # the next, after it

    @property
    def ends_road(self) -> bool:
        return self.reached is stops()[-1]


def outlook(store: Store) -> Outlook:
    """Read what waits for the player. It raises `UnreadableError` if the store does."""
    stored, won = ProgressStore(store), store.kinds_won()
    taken = stored.lessons()
    return Outlook(
        Road(taken, won).next,
        not (won or taken),
        store.calendar().streak(local_time()),
        sum(is_due(each, date.today()) for each in stored.mistakes()),
    )


def milestone_of(record: GameRecord, store: Store) -> Milestone:
    """Work out what a game that has just been won means, whether it is stored yet or not."""
    taken, earlier = ProgressStore(store).lessons(), store.kinds_won(but=record.key)
    kind, before = (record.game.level, record.mode), Road(taken, earlier)
    if not is_true_win(record):
        wanted = isinstance(before.next, Goal) and before.next.is_met_by(*kind)
        return Milestone(False, None, wanted, before.next)
    new = (goal for goal in GOALS if goal.is_met_by(*kind) and not before.is_behind(goal))
    is_first = all(usual_size(level) != usual_size(kind[0]) for level, _ in earlier)
    return Milestone(is_first, next(new, None), False, Road(taken, {*earlier, kind}).next)


def suitable_daily(store: Store, dealer: Dealer, day: date) -> Daily:
    """The board of a day to offer: one that is begun, or else the gentle one.

    The usual one takes its place once the road has taught all that it needs on that day.
    """
    usual, gentle = Daily(day), Daily(day, BEGINNER)
    if begun := [each for each in (usual, gentle) if dealer.is_begun(each)]:
        return begun[0]
    with suppress(UnreadableError):
        road = Road(ProgressStore(store).lessons(), store.kinds_won())
        behind = {stop.name for stop in stops() if road.is_behind(stop)}
        can_chain = usual.grade not in HARD_GRADES or {"chains", "hard"} & behind
        return usual if "intermediate" in behind and can_chain else gentle
    return usual
