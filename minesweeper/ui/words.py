"""Phrases that several screens share."""

from ..engine.rules import Rules
from ..storage.record import Record


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def clock(ms: int, rules: Rules) -> str:
    """The running clock: seconds, and minutes too once three digits no longer do."""
    seconds = min(ms // 1000, rules.clock_stop or ms)
    return str(seconds) if seconds < 1000 else f"{seconds // 60}:{seconds % 60:02}"


def caption(record: Record) -> str:
    note = "Practice" if record.practice else "" if record.can_rank else "Unranked"
    title = record.game.level.title.replace(" ", "\N{NO-BREAK SPACE}")
    return " · ".join(filter(None, (title, record.mode.title, note)))
