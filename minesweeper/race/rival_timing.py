"""Gives a rival's moves their times and a pointer, by running the coach's split backwards.

Of a game of 60 s with a 3BV of 160, let tempo be 40%. The beat is then 150 ms, and each move gets
one. If wasted clicks are 5%, twenty are strewn among the moves, at a beat each. The seconds of
travel go to the long jumps, those of patterns and guesses to theirs, and what is left to the easy
moves: unevenly, with most near a beat and a few far longer, as a person hesitates.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist
from random import Random

import numpy as np

from ..career.split import Gap, beat_of, split_of
from ..engine import (
    BUTTON_FOR,
    CELL_PIXELS,
    PRESS,
    RELEASE,
    Action,
    Cell,
    Game,
    Input,
    Kind,
    MouseEvent,
)
from ..model import GameRecord, Numbers
from ..model.parts import Part
from ..solver.verdicts import review
from .rules import Course, play

_ACTIONS = {Kind.OPEN: Action.OPEN, Kind.CHORD: Action.CHORD, Kind.FLAG: Action.FLAG}
_LEAST_GAP = 20  # ms
_MOST_BEATS = 12  # before one jump, pattern or guess, if a game has few to share the time
_GLIDE_MS = 40  # between two places of the pointer on its way


def timed(
    course: Course, game: Game, ms: float, shares: Mapping[Part, float], chance: Random
) -> GameRecord:
    """Play a game's moves again, in about `ms` with these shares of the clock, and any freezes."""
    gaps = split_of(GameRecord(game), review(game)).gaps
    cells = [course.opening[-1].cell, *(game.moves[gap.move].cell for gap in gaps)]
    beat = shares[Part.TEMPO] * ms / max(course.board.bbbv - 1, 1)
    wasted_count = int(shares[Part.WASTED_CLICKS] * ms / beat + chance.random()) * bool(gaps)
    wasted = Counter(chance.randrange(len(gaps)) for _ in range(wasted_count))
    ways = np.array([max(dist(*pair), 1) for pair in pairwise(cells)])
    lengths = _lengths(gaps, ways, wasted, beat, ms, shares, chance) if gaps else []

    hand = _Hand(record := course.record(), cells[0], chance)
    for move in course.opening:
        hand.click(Action.OPEN, move.cell, move.at)
        record.game.play(move)
    for number, (gap, length) in enumerate(zip(gaps, lengths, strict=True)):
        since, move = max(record.game.last_at, record.game.frozen_until), game.moves[gap.move]
        pause = min(beat, length / (wasted[number] + 1))
        for count in range(1, wasted[number] + 1):
            hand.click(Action.OPEN, cells[number], since + round(count * pause))
        hand.click(_ACTIONS[move.kind], move.cell, at := since + round(length))
        play(record.game, move._replace(at=at))
    record.at = record.game.last_at
    return record


def _lengths(
    gaps: Sequence[Gap],
    ways: Numbers,
    wasted: Counter[int],
    beat: float,
    ms: float,
    shares: Mapping[Part, float],
    chance: Random,
) -> list[float]:
    """The milliseconds before each move, whose cell lies so many `ways` from the last."""
    luck = np.clip([chance.gauss() for _ in gaps] + np.log(ways) / 2, -2, 2.5)
    clicks = np.array([wasted[number] for number in range(len(gaps))])
    easy = np.array([gap.part is Part.HESITATION for gap in gaps])
    fluent = np.array([gap.fluent for gap in gaps]) & (clicks == 0)
    base = beat * (clicks + ~easy)
    for part in (Part.GUESSES, Part.TRAVEL, Part.PATTERNS):
        weights = np.exp(0.6 * luck) * [gap.part is part for gap in gaps]
        rest = max(shares[part], 0) * ms * weights / (weights.sum() or 1)
        base += np.minimum(rest, _MOST_BEATS * beat)

    def spread_by(unevenness: float) -> Numbers:
        """The gaps, if the easy ones are so uneven and still have this beat."""
        uneven = np.exp(unevenness * luck)
        uneven /= beat_of(uneven[fluent if fluent.any() else slice(None)].tolist())
        return np.asarray(base + beat * easy * np.maximum(uneven, clicks > 0))

    tried = map(spread_by, np.arange(0.1, 0.9, 0.02))
    nearest = min(tried, key=lambda lengths: abs(lengths.sum() - ms))
    least = _LEAST_GAP * (clicks + 1)
    return [float(each) for each in np.maximum(nearest * ms / nearest.sum(), least)]


class _Hand:
    """Writes the pointer's way from click to click into a record's trace, and counts the clicks."""

    def __init__(self, record: GameRecord, cell: Cell, chance: Random) -> None:
        self._record, self._chance = record, chance
        self._last = MouseEvent.on(cell, 0, Input.MOVE)

    def click(self, action: Action, cell: Cell, at: int) -> None:
        """Move to some point of a cell, in the last part of the time until `at`, and click."""
        trace, clicks, (since, _, x, y) = self._record.trace, self._record.clicks, self._last
        aim = MouseEvent.on(cell, at, Input.MOVE)
        to_x, to_y = (each + self._chance.choice((-3, -2, -1, 1, 2, 3)) for each in aim[2:])
        glides = min(int(2 * (dist((x, y), (to_x, to_y)) / CELL_PIXELS) ** 0.5), 8)
        for left in reversed(range(1, min(glides, (at - since) // _GLIDE_MS - 1) + 1)):
            rest = (left / (glides + 1)) ** 2  # it slows as it nears the cell
            place = round(to_x + (x - to_x) * rest), round(to_y + (y - to_y) * rest)
            trace.append(MouseEvent(at - left * _GLIDE_MS, Input.MOVE, *place))
        trace += (MouseEvent(at, of[BUTTON_FOR[action]], to_x, to_y) for of in (PRESS, RELEASE))
        self._last = trace[-1]
        clicks.left += action is Action.OPEN
        clicks.right += action is Action.FLAG
        clicks.chords += action is Action.CHORD
