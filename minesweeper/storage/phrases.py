"""Wording that the window and the command line share."""

from ..engine.metrics import bbbv_per_second
from .record import Record


def seconds(ms: int) -> str:
    """To the hundredth, cut and not rounded, so that it agrees with the running clock."""
    return f"{ms // 1000}.{ms % 1000 // 10:02}"


def one_line(text: str) -> str:
    """`text` without line breaks, terminal codes or anything else that does not print."""
    return "".join(char if char.isprintable() else " " for char in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """0% and 100% mean certainty, never rounding."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def figures(record: Record) -> list[str]:
    """What speed players compare. The rates count only the 3BV that was cleared."""
    game, clicks = record.game, record.clicks
    assert game.board
    bbbv = game.board.bbbv
    cleared = bbbv - game.board.bbbv_of(game.position.cells < 0)
    parts = [f"3BV {bbbv}" if cleared == bbbv else f"3BV {cleared} of {bbbv}"]
    if speed := bbbv_per_second(cleared, record.ms):
        parts.append(f"{speed:.2f} 3BV/s")
    if clicks.total and not record.practice:
        parts.append(f"{clicks.left} left, {clicks.right} right, {plural(clicks.chords, 'chord')}")
        parts.append(f"{cleared / clicks.total:.0%} efficiency")
    return parts
