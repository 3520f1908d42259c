"""The places in a game where fewer clicks would have done, by what the player could prove.

There are two kinds. A chord would have opened cells that took a click each; or a chord and its
flags cost more than opening its cells one by one. Only what single numbers prove is used.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from ...background import report_progress
from ...engine import Action, Cell, Game, Kind, Move, Status, Tile, cells_in
from ..odds.reading import Reading
from ..work import TooComplexError
from .shortest import Click

PLACES = 3


class Saving(NamedTuple):
    """A shorter way at one place of a game.

    Make `clicks` before move number `before` and leave out the `needless` moves: all the others
    still work, and every cell that the game opened is opened.
    """

    before: int
    clicks: tuple[Click, ...]
    needless: tuple[int, ...]  # indices of the game's moves

    @property
    def saved(self) -> int:
        """How many clicks fewer this takes."""
        return len(self.needless) - len(self.clicks)


def savings(game: Game) -> list[Saving]:
    """The few places that save most clicks, in the order of play. No two share a move."""
    best, taken = list[Saving](), set[int]()
    found = _Search(game).every() if game.board else ()
    for each in sorted(found, key=lambda each: (-each.saved, len(each.clicks), each.before)):
        if len(best) < PLACES and taken.isdisjoint(each.needless):
            best.append(each)
            taken.update(each.needless)
    return sorted(best, key=lambda each: each.before)


class _Search:
    """Replays a game up to any mine that it hit, and tries both kinds of saving at each move."""

    def __init__(self, game: Game) -> None:
        assert game.board
        self._mines, self._around = game.board.mines, game.level.around
        self._game, replay = game.before(0), game.before(0)
        self._opened = list(  # by each move
            takewhile(
                lambda _: replay.status is not Status.LOST,
                (_play(replay, move) for move in game.moves),
            )
        )
        self._moves = game.moves[: len(self._opened)]
        self._opener = {cell: index for index, cells in enumerate(self._opened) for cell in cells}
        marks = {i: move for i, move in enumerate(game.moves) if move.has_cell and not move.opens}
        times = Counter(move.cell for move in marks.values())
        # A place with a wrong flag, or one that came and went, has no simple story.
        self._muddled = {
            cell for cell, count in times.items() if count > 1 or not self._mines[cell]
        }
        for hit in game.moves[len(self._moves) :][:1]:  # nor has one where a flag would stop a hit
            self._muddled.update(self._around(hit.cell))
        self._flagger = {move.cell: i for i, move in marks.items() if i < len(self._moves)}
        chords = (move.cell for move in game.moves if move.kind is Kind.CHORD)
        self._uses = Counter(near for cell in chords for near in self._around(cell))

    def every(self) -> Iterator[Saving]:
        """Yield each saving that was proven when it could have been made."""
        game = self._game
        for move in self._moves:
            report_progress(0)
            if move.opens and game.first_open:
                ways = [*self._by_chording(move), *self._by_opening(move)]
                if shorter := [each for each in ways if each.saved > 0]:
                    known = self._known()
                    yield from (each for each in shorter if self._at_stake(each) <= known)
            game.play(move)

    def _known(self) -> set[Cell]:
        """The covered cells that single numbers now prove to be safe, or to be mines."""
        with suppress(TooComplexError):
            reading = Reading(self._game.position)
            return set(map(reading.numbering.cell, reading.safe | reading.mines))
        return set()

    def _covered_near(self, cell: Cell) -> list[Cell]:
        """The cells around this one that are not open yet, with or without a flag."""
        return [near for near in self._around(cell) if self._game.field.tile(near) >= Tile.COVERED]

    def _at_stake(self, saving: Saving) -> set[Cell]:
        """The cells that must be proven, as mines or as safe, for a saving to be no guess."""
        action, cell = saving.clicks[-1]
        chords = action is Action.CHORD
        return set(self._covered_near(cell) if chords else (each.cell for each in saving.clicks))

    def _by_chording(self, move: Move) -> Iterator[Saving]:
        """Yield what a chord would do, for each open number beside a cell that `move` opens."""
        game = self._game
        beside = {near for cell in game.targets(move) for near in self._around(cell)}
        for number in sorted(cell for cell in beside if 0 < game.field.tile(cell) < Tile.COVERED):
            covered = self._covered_near(number)
            safe = [cell for cell in covered if not self._mines[cell]]
            flags = [c for c in covered if self._mines[c] and game.field.tile(c) != Tile.FLAG]
            _, opened = self._open_on_a_copy(safe)
            if self._muddled.isdisjoint([*covered, *opened]):
                openers = {self._opener[cell] for cell in opened if cell in self._opener}
                needless = [index for index in openers if self._opened[index] <= opened]
                needless += [self._flagger[cell] for cell in flags if cell in self._flagger]
                clicks = *(Click(Action.FLAG, cell) for cell in flags), Click(Action.CHORD, number)
                yield Saving(len(game.moves), clicks, tuple(sorted(needless)))

    def _by_opening(self, move: Move) -> Iterator[Saving]:
        """Yield what plain clicks would do in place of a chord, and of flags that only it used."""
        game, covered = self._game, self._covered_near(move.cell)
        if move.kind is Kind.CHORD and self._muddled.isdisjoint(covered):
            if game.rules.flags_win:  # there a flag has another use
                return
            flags = [self._flagger[c] for c in covered if self._mines[c] and self._uses[c] == 1]
            cells, _ = self._open_on_a_copy(game.targets(move))
            clicks = tuple(Click(Action.OPEN, cell) for cell in cells)
            yield Saving(len(game.moves), clicks, (*sorted(flags), len(game.moves)))

    def _open_on_a_copy(self, cells: list[Cell]) -> tuple[list[Cell], set[Cell]]:
        """Open these safe cells in turn. Return those that took a click, and all that opened."""
        field, clicked = self._game.field.copy(), []
        for cell in cells:
            if field.tile(cell) >= Tile.COVERED:
                field.open(cell)
                clicked.append(cell)
        if field.opened - self._game.field.opened == len(cells):
            return clicked, set(cells)
        return clicked, set(cells_in(field.tiles != self._game.field.tiles))


def _play(game: Game, move: Move) -> set[Cell]:
    """Make a move, and return the cells that it opens."""
    before = game.field.tiles.copy()
    game.play(move)
    return set(cells_in(game.field.tiles != before)) if move.opens else set()
