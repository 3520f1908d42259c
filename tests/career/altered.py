"""Games that are altered in one way, to see that the coach names that way and no other."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate, pairwise

from minesweeper import Game
from minesweeper.engine import Input, MouseEvent
from minesweeper.model import GameRecord


def delayed(record: GameRecord, delays: Mapping[int, int]) -> GameRecord:
    """The game with so many more milliseconds before the moves with these indexes."""
    game, order = record.game, sorted(delays)
    assert game.board
    after, shifts = [game.moves[i - 1].at for i in order], [0, *accumulate(map(delays.get, order))]

    def later(at: int) -> int:
        return at + shifts[bisect_right(after, at - 1)]

    return replace(
        record,
        game=Game.replay(game.board, game.rules, (m._replace(at=later(m.at)) for m in game.moves)),
        trace=[event._replace(at=later(event.at)) for event in record.trace],
        at=later(record.at),
    )


def with_slower_hand(record: GameRecord, ms: int) -> GameRecord:
    """The game with that much more time before every move."""
    return delayed(record, dict.fromkeys(_timed_moves(record), ms))


def with_pauses(record: GameRecord, moves: Iterable[int], ms: int) -> GameRecord:
    """The game with that much more time before each of these moves."""
    return delayed(record, dict.fromkeys(moves, ms))


def with_wasted_clicks(record: GameRecord, every: int, clicks: int, ms: int) -> GameRecord:
    """The game with idle chords on its first cell, each of `ms`, before every so many moves."""
    chosen, first = _timed_moves(record)[::every], record.game.first_open
    assert first
    altered = delayed(record, dict.fromkeys(chosen, clicks * ms))
    idle = [
        MouseEvent.on(first.cell, altered.game.moves[index - 1].at + click * ms, code)
        for index in chosen
        for click in range(1, clicks + 1)
        for code in (Input.MIDDLE_DOWN, Input.MIDDLE_UP)
    ]
    return replace(
        altered,
        trace=sorted(altered.trace + idle, key=lambda event: event.at),
        clicks=replace(record.clicks, chords=record.clicks.chords + len(idle) // 2),
    )


def _timed_moves(record: GameRecord) -> list[int]:
    """The indexes of the moves that came later than the one before, on a running clock."""
    first, pairs = record.game.first_open, enumerate(pairwise(record.game.moves), 1)
    return [i for i, (before, move) in pairs if first and move.at > before.at >= first.at]
