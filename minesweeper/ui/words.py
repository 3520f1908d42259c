"""Phrases that several screens share."""

from ..engine.metrics import bbbv_per_second
from ..engine.rules import Rules
from ..solver.work import MAX_CELLS
from ..storage.record import Record

TOO_LARGE = f"The solver serves boards of up to {MAX_CELLS:,} cells."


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


def percent(chance: float) -> str:
    """0% and 100% mean certainty, never rounding."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def sentence(message: str) -> str:
    """An error's message, as the screen shows it."""
    return f"{message[:1].upper()}{message[1:].rstrip('.')}."


def figures(record: Record, survival: float | None) -> str:
    """What speed players compare. A game that was not won counts the 3BV that it cleared."""
    game, clicks = record.game, record.clicks
    assert game.board
    bbbv = game.board.bbbv
    cleared = bbbv if record.result == "won" else bbbv - game.board.bbbv_of(game.position.cells < 0)
    parts = [f"3BV {bbbv}" if cleared == bbbv else f"3BV {cleared} of {bbbv}"]
    if speed := bbbv_per_second(cleared, game.elapsed()):
        parts.append(f"{speed:.2f} 3BV/s")
    if clicks.total and not record.practice:
        parts.append(f"{clicks.left} left, {clicks.right} right, {plural(clicks.chords, 'chord')}")
        parts.append(f"{cleared / clicks.total:.0%} efficiency")
    if survival is not None:
        parts.append("no guesses" if survival == 1 else f"{percent(survival)} survival odds")
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)
