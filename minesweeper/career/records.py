"""A player's bests on one level and mode, with flags and without."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..engine import Level
from ..model import EFFICIENCY, SPEED, STNB, TIME, Counts, Figure, GameRecord
from ..model.selection import RECORD_WINS
from ..storage import Store
from ..storage.archive import Archive, Columns, values_of

RECORDED = (TIME, SPEED, EFFICIENCY, STNB)


class Best(NamedTuple):
    """A record: the best value of a figure, and the game that holds it."""

    value: float
    game: int  # its id


class Bests(NamedTuple):
    """The records with flags, or those without: for each figure, and the time at each 3BV."""

    wins: int
    figures: dict[Figure, Best]
    times: dict[int, Best]  # by 3BV


class BrokenRecords(NamedTuple):
    """The records that one win beat."""

    no_flags: bool
    figures: list[Figure]
    at_bbbv: int | None  # if it is the best time at this 3BV
    outright: list[Figure]  # those of the figures that beat the other style's record too


def records(store: Store, level: Level, mode: str, but: str = "") -> dict[bool, Bests]:
    """The player's records on a level and mode, keyed by whether they are without flags.

    Only wins with no help and no pause count. The game whose key is `but` is left out.
    """
    wins = RECORD_WINS._replace(level=level, mode=mode)
    columns = Archive(store).columns(wins, ("ms", "bbbv", "solved", "clicks", "no_flags"), but)
    columns["weight"] = np.full_like(columns["id"], Counts(level).weight or np.nan)
    return {
        style: _bests({name: each[columns["no_flags"] == style] for name, each in columns.items()})
        for style in (False, True)
    }


def _bests(columns: Columns) -> Bests:
    """The records among these wins. Of equals, the first that was stored holds the record.

    A win in no time holds no figure's record, as it could never be beaten.
    """
    ids, figures = columns["id"], {}
    for figure in RECORDED:
        values = np.where(columns["ms"] > 0, values_of(figure, columns), np.nan)
        if not np.isnan(values).all():
            best = np.nanargmax(figure.better * values)
            figures[figure] = Best(float(values[best]), int(ids[best]))
    seconds = values_of(TIME, columns)
    timed = np.flatnonzero(~np.isnan(seconds + columns["bbbv"]))
    quickest = timed[np.argsort(seconds[timed], kind="stable")]
    bbbvs, firsts = np.unique(columns["bbbv"][quickest], return_index=True)
    times = {
        int(bbbv): Best(float(seconds[game]), int(ids[game]))
        for bbbv, game in zip(bbbvs, quickest[firsts], strict=True)
    }
    return Bests(len(ids), figures, times)


def records_broken_by(
    record: GameRecord, count: Callable[[], Counts], store: Store
) -> BrokenRecords | None:
    """The records that a win has beaten, if any. A first win sets records, but breaks none."""
    if not (record.sets_records and record.ms):
        return None
    counts = count()
    style = bool(counts.no_flags)
    both = records(store, counts.level, record.mode.key, but=record.key)
    bests, others = both[style], both[not style].figures

    def beats(figure: Figure, best: Best | None) -> bool:
        """Whether this win's figure is better than that record, if there is one."""
        value = figure.of(counts)
        return bool(best and value is not None and (value - best.value) * figure.better > 0)

    figures = [each for each in RECORDED if beats(each, bests.figures.get(each))]
    bbbv = counts.bbbv if beats(TIME, bests.times.get(counts.bbbv or 0)) else None
    outright = [each for each in figures if each not in others or beats(each, others[each])]
    return BrokenRecords(style, figures, bbbv, outright) if figures or bbbv else None
