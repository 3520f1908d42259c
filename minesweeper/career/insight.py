"""What Progress reports on one level: from the player's stored games, or from replay files."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import Level
from ..model import Figure
from ..model.habits import LossCause
from ..model.selection import Selection, Whose
from ..model.trend import Trend, trend_of
from ..storage import Store
from ..storage.archive import FALSE_START, WON, Archive, Columns, values_of
from .advice import RECENT_GAMES
from .coaching import Coaching, coach
from .comparison import RECENT_WINS, mean_seconds
from .moments import JudgedGame

if TYPE_CHECKING:  # the page reads no files
    from .replays import JudgedReplay

_ENOUGH = 10  # games on the level; with fewer, plain advice goes by all of the player's games


class Insight(NamedTuple):
    """The counts of a player's games on one level, what the coach says, and a figure's trend."""

    level: Level
    wins: int
    games: int  # that were finished, without the false starts
    losses: dict[LossCause, int]  # like the false starts, of all levels if the coaching is
    false_starts: int
    coaching: Coaching
    figure: Figure | None = None
    trend: Trend = Trend()  # over the wins without help or a pause


def insight(
    store: Store, level: Level, selection: Selection, figure: Figure, widen: bool = True
) -> Insight:
    """Report on those of the player's own games on a level that are selected.

    If they are few and it may `widen`, plain advice draws on every level and mode.
    """
    archive, mine = Archive(store), selection._replace(level=level, whose=Whose.MINE, races=False)
    columns = archive.columns(mine, ["when", "outcome", "timed_fairly", *figure.needs])
    outcomes = columns["outcome"]
    timed = (outcomes == WON) & (columns["timed_fairly"] == 1)
    finished, pool = int(np.count_nonzero(outcomes < FALSE_START)), columns
    if widen and finished < _ENOUGH:
        pool = archive.columns(mine._replace(level=None, mode=None), ["when", "outcome"])
    ends = pool["outcome"]
    here, in_pool = (int(np.count_nonzero(each <= FALSE_START)) for each in (outcomes, ends))
    games = _latest(archive, pool, ends < FALSE_START, RECENT_GAMES)
    return Insight(
        level,
        int(np.count_nonzero(outcomes == WON)),
        finished,
        {each: int(np.count_nonzero(ends == each)) for each in LossCause},
        int(np.count_nonzero(ends == FALSE_START)),
        coach(level, _latest(archive, columns, timed, RECENT_WINS), games, in_pool > here),
        figure,
        trend_of(columns["when"][timed], values_of(figure, columns)[timed]),
    )


def insight_of_replays(
    replays: Sequence["JudgedReplay"], level: Level, widen: bool = True
) -> Insight:
    """Report on the replays of one level, as `insight` does on stored games.

    If every win had help, they are still split, but set beside nobody.
    """
    newest = sorted(enumerate(replays), key=lambda each: (each[1].when, each[0]), reverse=True)
    finished = [
        (replay, JudgedGame(number, replay.habits))
        for number, replay in newest
        if replay.habits and (replay.won or replay.habits.cause)
    ]
    here = [(replay, game) for replay, game in finished if replay.level == level]
    anywhere = widen and len(here) < min(_ENOUGH, len(finished))
    wins = [game for replay, game in here if replay.won and not replay.helped]
    games = [game for _, game in (finished if anywhere else here)]
    causes = Counter(game.habits.cause for game in games)
    coaching = coach(level, wins, games, anywhere)
    if not wins and (aided := [game.habits for replay, game in here if replay.won]):
        coaching = coaching._replace(seconds=mean_seconds(aided[:RECENT_WINS]))
    return Insight(
        level,
        sum(replay.won for replay, _ in here),
        len(here),
        {each: causes[each] for each in LossCause},
        sum(replay.false_start for replay in replays if anywhere or replay.level == level),
        coaching,
    )


def _latest(
    archive: Archive, columns: Columns, wanted: NDArray[np.bool_], most: int
) -> list[JudgedGame]:
    """The latest of the wanted games, newest first, but for any that wait to be judged."""
    ids, when = columns["id"][wanted], np.nan_to_num(columns["when"][wanted])
    if len(ids) > most:  # sorting them all would take a frame
        late = when >= np.partition(when, -most)[-most]
        ids, when = ids[late], when[late]
    newest = ids[np.lexsort((-ids, -when))[:most]].astype(np.int64)
    habits = archive.habits(newest)
    return [JudgedGame(each, habits[each]) for each in newest.tolist() if each in habits]
