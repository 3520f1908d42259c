"""A recorded game at any moment, and the moments worth stopping at."""

from bisect import bisect_right
from heapq import nlargest
from itertools import takewhile
from operator import attrgetter

from ..engine import PRESS, Cell, Game, Input, MouseEvent
from ..model import Counts, GameRecord, clock_start, solved_in
from ..solver.par.savings import savings
from ..solver.verdicts import Verdict, review
from ..solver.work import fits_solver
from .counts import ReplayCounts

CHECKPOINTS = 32
HESITATIONS = 3
HESITATION_MS = 300  # any less is just the hand moving
TRAIL_MS = 1500
GLIDE_MS = 80  # pointer positions further apart than this are a jump, not a movement

_AT = attrgetter("at")


class Playback:
    """A recorded game that can be wound to any moment, with its guesses and hesitations.

    It is slow to make, so that seeking is quick.
    """

    def __init__(self, record: GameRecord, judge: bool = True) -> None:
        """Make checkpoints and, if asked to, judge the moves; then stop before the first open."""
        whole, self.moves = record.game, record.game.moves
        self.record = record
        self.start = clock_start(whole)
        self.end = self.start + record.ms
        self.judged = judge and fits_solver(whole.level)
        self.judgements = review(whole) if self.judged else []
        self.savings = savings(whole) if self.judged else []
        self.guesses = [
            each for each in self.judgements if each.verdict not in (Verdict.FIRST, Verdict.PROVEN)
        ]
        first = self.moves.index(whole.first_open) if whole.first_open else len(self.moves)
        later = (i for i in range(first + 1, len(self.moves)) if self.moves[i].has_cell)
        self.hesitations = [
            index
            for index in nlargest(HESITATIONS, later, key=self.wait_before)
            if self.wait_before(index) >= HESITATION_MS
        ]
        self._trace = record.trace or [
            MouseEvent.on(move.cell, move.at, Input.MOVE) for move in self.moves if move.opens
        ]
        self._buttons = [event for event in self._trace if event.input is not Input.MOVE]

        self._stride = max(len(self.moves) // CHECKPOINTS, 16)
        self._checkpoints: list[Game] = []
        self.progress = [0.0]  # after each number of moves, as a share of all that was opened
        game = whole.before(0)
        for index, move in enumerate(self.moves):
            if index % self._stride == 0:
                self._checkpoints.append(game.copy())
            game.play(move)
            self.progress.append(min(game.field.opened / max(whole.field.opened, 1), 1))
        self.game, self.at = game, float(self.end)
        self._counts = ReplayCounts(record) if whole.first_open else None
        self._solved = -1, 0  # a number of moves, and the 3BV that was cleared after them
        self.seek_move(first)

    @property
    def index(self) -> int:
        """How many moves have been made."""
        return len(self.game.moves)

    def cell_of(self, index: int) -> Cell | None:
        """The cell of the move at this index; None if there is no such move or cell."""
        moves = self.moves
        return moves[index].cell if 0 <= index < len(moves) and moves[index].has_cell else None

    def wait_before(self, index: int) -> int:
        """The milliseconds between the move with this index and the one before it."""
        return self.moves[index].at - self.moves[index - 1].at

    def seek(self, at: float) -> None:
        """Wind the game to the time `at`, in milliseconds."""
        self.at = min(max(at, self.start), self.end)
        self._make_moves(bisect_right(self.moves, self.at, key=_AT))

    def seek_move(self, index: int) -> None:
        """Stop just before `moves[index]`, with the pointer about to make it."""
        self._make_moves(index := min(max(index, 0), len(self.moves)))
        self.at = max(self.moves[index].at, self.start) if self.moves[index:] else self.end

    def _make_moves(self, count: int) -> None:
        """Bring `game` to where `count` moves are made, from a checkpoint if that is nearer."""
        if not 0 <= count - self.index <= self._stride:
            self.game = self._checkpoints[max(count - 1, 0) // self._stride].copy()
        for move in self.moves[self.index : count]:
            self.game.play(move)

    @property
    def counts(self) -> Counts:
        """The game's counts at the current moment."""
        if not self._counts:
            return Counts(self.game.level)
        if self._solved[0] != self.index:
            self._solved = self.index, solved_in(self.game)
        return self._counts.read(self._solved[1], self.index, self.at, self.start)

    @property
    def wasted(self) -> list[MouseEvent]:
        """The clicks so far that were not effective."""
        return self._counts.wasted(self.index, self.at) if self._counts else []

    def wasted_cells(self, all_so_far: bool) -> list[Cell]:
        """The cells of the wasted clicks: all so far, or only the latest.

        The latest are those since the last move, or within the time that the trail lasts.
        """
        since = -1 if all_so_far else min(self.game.last_at, self.at - TRAIL_MS)
        cells = (click.cell(self.game.level) for click in self.wasted if click.at >= since)
        return [cell for cell in cells if cell]

    @property
    def trail(self) -> list[tuple[float, float]]:
        """Where the pointer has just been, since it last came onto the board."""
        first = bisect_right(self._trace, self.at - TRAIL_MS, key=_AT)
        after = bisect_right(self._trace, self.at, key=_AT)
        over = takewhile(
            lambda event: event.cell(self.game.level),
            reversed(self._trace[max(first - 1, 0) : after]),
        )
        return [*filter(None, [self.pointer]), *((event.x, event.y) for event in over)]

    @property
    def pointer(self) -> tuple[float, float] | None:
        """Where the pointer is now, in the trace's pixels; None while it is off the board."""
        after = bisect_right(self._trace, self.at, key=_AT)
        events = self._trace[max(after - 1, 0) : after + 1]
        if not events or not events[0].cell(self.game.level):
            return None
        last, coming = events[0], events[-1]
        glides = last.at <= self.at < coming.at <= last.at + GLIDE_MS and coming.cell(
            self.game.level
        )
        part = (self.at - last.at) / (coming.at - last.at) if glides else 0.0
        return last.x + (coming.x - last.x) * part, last.y + (coming.y - last.y) * part

    @property
    def pressing(self) -> bool:
        """Whether the last thing that a mouse button did, by now, was to go down."""
        after = bisect_right(self._buttons, self.at, key=_AT)
        return after > 0 and self._buttons[after - 1].input in PRESS.values()
