"""Splitting a game's clock into parts that add up to it.

An action is a click that changed the board, and the clock is the gaps before the actions. The beat
is the player's fluent pace. Each gap pays a beat for its action, then up to a beat for each wasted
click in it, and the rest goes to whatever the action called for.

With a beat of 200 ms, a gap of 900 ms with two wasted clicks, before an action six cells away, is
200 for the action, 400 of wasted clicks and 300 of travel. A gap of 150 ms before an easy action is
200 for the action and -50 of hesitation, so the sum is still exact. Of the actions' beats, one for
each 3BV is tempo, and the others are extra clicks.
"""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from math import ceil, dist
from statistics import fmean
from typing import NamedTuple

from ..background import report_progress
from ..engine import Cell, Clicks, Game, Input, Kind, Mouse, Move, spread
from ..model import GameRecord, clock_start, solved_in
from ..model.parts import Part
from ..solver.verdicts import Judgement, Verdict

__all__ = ["FAR", "Gap", "Part", "Span", "Split", "beat_of", "spans_of", "split_of"]

FAR = 3.5  # cells, from which the way to an action is travel
_NEIGHBOUR = 1.5  # cells: the diagonal is within it
_FEWEST_FLUENT = 3  # gaps for a beat; with fewer, all of the game's gaps serve
_NO_GUESS = Verdict.FIRST, Verdict.PROVEN, Verdict.UNKNOWN


class Span(NamedTuple):
    """A stretch of a game that went to one part. Its times are those of `Move.at`."""

    part: Part
    start: int
    end: int


class Gap(NamedTuple):
    """The time before one action, and what is known of that action."""

    move: int  # the action's index in the game's moves
    start: int
    ms: int
    wasted: int  # clicks in it that changed nothing
    part: Part  # that gets what the beats leave of it
    fluent: bool  # the action is easy and on a neighbouring cell, and no click was wasted
    extra: bool  # the action cleared no 3BV, and served no chord
    judgement: Judgement | None  # of the action, or of the chord that a flag was placed for

    def wasted_ms(self, beat: int) -> int:
        """The time that its wasted clicks took."""
        return min(self.wasted * beat, max(self.ms - beat, 0))

    def rest_ms(self, beat: int) -> int:
        """What its action and its wasted clicks leave of it; negative if it is under a beat."""
        return self.ms - beat - self.wasted_ms(beat)


class Split(NamedTuple):
    """A game's gaps, its beat, and the milliseconds of each part up to its last action."""

    gaps: list[Gap]
    beat: int
    ms: dict[Part, int]


def split_of(record: GameRecord, judgements: Sequence[Judgement]) -> Split:
    """Split a game's clock, given the verdicts on its moves."""
    game, gaps = record.game, list(_gaps(record, judgements))
    beat, ms = _beat(gaps), dict.fromkeys(Part, 0)
    # A click that starts the clock takes no time.
    timed_bbbv = max(solved_in(game) - (not game.rules.clock_from_deal), 0)
    ms[Part.TEMPO], ms[Part.EXTRA_CLICKS] = beat * timed_bbbv, beat * (len(gaps) - timed_bbbv)
    for gap in gaps:
        ms[Part.WASTED_CLICKS] += gap.wasted_ms(beat)
        ms[gap.part] += gap.rest_ms(beat)
    return Split(gaps, beat, ms)


def spans_of(record: GameRecord, judgements: Sequence[Judgement]) -> list[Span]:
    """The split along a game's clock: spans that cover all of it, in order, without overlap.

    No span can be negative, so a quick action has only its own gap, and what a chord saves is not
    taken off the extra clicks.
    """
    gaps, beat, _ = split_of(record, judgements)
    lengths = []
    for gap in gaps:
        lengths += [
            (gap.part, max(gap.rest_ms(beat), 0)),
            (Part.WASTED_CLICKS, gap.wasted_ms(beat)),
            (Part.EXTRA_CLICKS if gap.extra else Part.TEMPO, min(gap.ms, beat)),
        ]
    lengths.append((Part.HESITATION, record.ms - sum(gap.ms for gap in gaps)))
    spans, at = list[Span](), clock_start(record.game)
    for part, ms in lengths:
        if ms > 0:
            start = spans.pop().start if spans and spans[-1].part is part else at
            spans.append(Span(part, start, at := at + ms))
    return spans


def beat_of(fluent: Sequence[float]) -> float:
    """The beat of these fluent gaps: their mean from the 10th to the 60th percentile."""
    return fmean(sorted(fluent)[len(fluent) // 10 : ceil(len(fluent) * 0.6)] or [0])


def _beat(gaps: Sequence[Gap]) -> int:
    """A game's beat in milliseconds."""
    fluent = [gap for gap in gaps if gap.fluent]
    return round(beat_of([gap.ms for gap in (fluent if len(fluent) >= _FEWEST_FLUENT else gaps)]))


def _gaps(record: GameRecord, judgements: Sequence[Judgement]) -> Iterator[Gap]:
    """Yield the gap before each action that was made while the clock ran."""
    game = record.game
    if not game.first_open:
        return
    actions = [(index, move) for index, move in enumerate(game.moves) if move.has_cell]
    at, cell = clock_start(game), None
    if not game.rules.clock_from_deal:
        cell = game.first_open.cell
        del actions[: [move for _, move in actions].index(game.first_open) + 1]
    wasted, extra = _wasted_clicks(record), _extra_actions(game)
    judged = _with_flags(game.moves, judgements)
    for index, move in actions:
        clicks = bisect_right(wasted, move.at) - bisect_right(wasted, at)
        way, judgement = dist(cell or move.cell, move.cell), judged.get(index)
        part = _part_before(judgement, way)
        fluent = part is Part.HESITATION and 0 < way < _NEIGHBOUR and not clicks
        yield Gap(index, at, move.at - at, clicks, part, fluent, index in extra, judgement)
        at, cell = move.at, move.cell


def _part_before(judgement: Judgement | None, way: float) -> Part:
    """The part that gets the rest of the gap before an action, which lay `way` cells away."""
    if judgement and judgement.verdict not in _NO_GUESS:
        return Part.GUESSES
    if way >= FAR:
        return Part.TRAVEL
    if judgement and judgement.hard_technique:
        return Part.PATTERNS
    return Part.HESITATION


def _with_flags(moves: Sequence[Move], judgements: Sequence[Judgement]) -> dict[int, Judgement]:
    """Each judgement by its move's index, and also by those of the flags just placed for a chord.

    Someone who flags has seen the pattern before the flag, and the chord follows at once.
    """
    judged = {each.index: each for each in judgements}
    for chord in (each for each in judgements if each.move.kind is Kind.CHORD):
        index = chord.index - 1
        while moves[index].kind is Kind.FLAG and dist(moves[index].cell, chord.move.cell) < 2:
            judged[index] = chord
            index -= 1
    return judged


def _wasted_clicks(record: GameRecord) -> list[int]:
    """The times of the clicks that changed nothing, in order."""
    game, waiting = record.game.before(0), deque(record.game.moves)
    mouse, times = Mouse(game, Clicks()), list[int]()
    for event in record.trace:
        if event.input is not Input.MOVE:
            report_progress(0)
            while waiting and waiting[0].at < event.at:
                game.play(waiting.popleft())
            mouse.handle(event)
            del times[mouse.clicks.total :]  # a right press has become half of a chord
            times += [event.at] * (mouse.clicks.total - len(times))
    useful = Counter(move.at for move in record.game.moves if move.has_cell)
    return sorted((Counter(times) - useful).elements())


def _extra_actions(game: Game) -> set[int]:
    """The indexes of the marks that no chord used, and of the opens on the rim of an opening."""
    assert game.board
    zeros = game.board.zeros
    rim, chorded, extra = spread(zeros) & ~zeros, set[Cell](), set[int]()
    for index, move in reversed(list(enumerate(game.moves))):
        if move.kind is Kind.CHORD:
            chorded.update(game.level.around(move.cell))
        elif move.kind is Kind.FLAG and move.cell in chorded:
            chorded.remove(move.cell)  # an earlier flag there was taken off again
        elif move.has_cell and (move.kind is not Kind.OPEN or rim[move.cell]):
            extra.add(index)
    return extra
