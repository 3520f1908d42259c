"""What `progress` prints: where the seconds go, and the advice, for people or as JSON."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from ..career import coaching_words as words
from ..career.advice import LossAdvice, PartAdvice
from ..career.comparison import Comparison, Seconds
from ..career.insight import Insight, insight, insight_of_replays
from ..career.judging import judge_games
from ..career.replays import judge_replays
from ..engine import Level
from ..model import TIME, level_title
from ..model.part_words import part_title
from ..model.selection import Selection, Whose
from ..storage import Store
from ..storage.archive import Archive
from ..text import in_seconds, listed, named, percent, tr, trn
from .tables import row_formatter


def insight_from_files(
    paths: Sequence[Path], level: Level | None, complain: Callable[[str], object]
) -> Insight | None:
    """Report on the replays under these paths; None if there are none.

    With no level it takes the one with most games, and of equals the largest.
    """
    replays = list(tqdm(judge_replays(paths, complain), unit=tr("game"), leave=False, disable=None))
    if not replays:
        return None
    games = Counter(each.level for each in replays)
    if level and level not in games:
        levels = listed(map(str, games))
        raise ValueError(tr("no replay there is on that level, only on {levels}", levels=levels))
    busiest = max(games, key=lambda each: (games[each], each.cells, each.mines))
    return insight_of_replays(replays, level or busiest, widen=not level)


def insight_from_store(store: Store, level: Level | None) -> Insight:
    """Judge the stored games that wait for it, and report on the player's own, in every mode.

    With no level it takes that of the table with most games.
    """
    with tqdm(unit=tr("game"), leave=False, disable=None) as bar:
        for left in judge_games(store):
            bar.total = bar.total or left
            bar.update(bar.total - left - bar.n)
    busiest = Archive(store).busiest_table(Selection(whose=Whose.MINE))
    usual = busiest[0] if busiest else store.settings.beginner
    return insight(store, level or usual, Selection(), TIME, widen=not level)


def progress_facts(found: Insight) -> dict[str, object]:
    """The JSON object that `progress --json` prints."""
    comparison, name = found.coaching.comparison, None
    if isinstance(advice := found.coaching.advice, PartAdvice):
        name = advice.part.value
    elif advice:
        name = advice.cause.name.lower() if isinstance(advice, LossAdvice) else advice.skill
    return {
        "wins": found.wins,
        "losses": found.games - found.wins,
        "seconds": _by_key(found.coaching.seconds),
        "peers": _by_key(comparison.peers if isinstance(comparison, Comparison) else None),
        "advice": name,
    }


def progress_report(found: Insight) -> str:
    """The text that `progress` prints."""
    coaching, wins = found.coaching, trn("{count} win", "{count} wins", found.wins)
    change = [words.change_text(coaching.change)] if coaching.change else []
    blocks = (
        [named(level_title(found.level), wins)],
        [*words.advice_text(coaching), *change],
        list(_part_lines(found)),
        list(_loss_lines(found)),
    )
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def _by_key(seconds: Seconds | None) -> dict[str, float] | None:
    """Each part's seconds by its key, to the millisecond."""
    return {part.value: round(each, 3) for part, each in seconds.items()} if seconds else None


def _part_lines(found: Insight) -> Iterator[str]:
    """Yield a table of the parts, the largest first, beside faster players' if there are any."""
    seconds, comparison = found.coaching.seconds, found.coaching.comparison
    row = row_formatter("  {:20} {:>9} {:>22} {:>7}")
    if not seconds:
        return
    yield words.split_title(seconds)
    if isinstance(comparison, Comparison):
        yield row("", tr("You"), words.peers_title(comparison), "").rstrip()
    for part in sorted(seconds, key=seconds.__getitem__, reverse=True):
        own, theirs, gap = in_seconds(words.seconds_text(seconds[part])), "", ""
        if isinstance(comparison, Comparison):
            theirs = in_seconds(words.seconds_text(comparison.peers[part]))
            gap = words.seconds_text(seconds[part] - comparison.peers[part], "+")
        yield row(part_title(part), own, theirs, gap).rstrip()
    if not isinstance(comparison, Comparison):
        yield words.no_peers_text(comparison)


def _loss_lines(found: Insight) -> Iterator[str]:
    """Yield a table of the causes of losses, the commonest first."""
    if (total := sum(found.losses.values())) or found.false_starts:
        yield named(tr("Why you lost"), words.losses_text(found))
        row = row_formatter("  {:28} {:>6} {:>6}")
        for cause, count in (+Counter(found.losses)).most_common():
            yield row(words.cause_title(cause), count, percent(count / total))
