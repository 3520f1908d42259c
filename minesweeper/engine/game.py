"""A game: a board, its rules and a list of timed moves."""

from collections.abc import Iterable
from copy import copy
from enum import Enum

import numpy as np

from .board import Board
from .field import OPENABLE, Field, Tile, Tiles
from .grid import cells_in
from .level import Cell, Level, Span, whole_number
from .moves import Action, Kind, Move
from .position import UNKNOWN, Position
from .rules import STANDARD, Rules

_MARKS = {Kind.FLAG: Tile.FLAG, Kind.QUESTION: Tile.QUESTION, Kind.CLEAR: Tile.COVERED}


class Status(Enum):
    """How far a game has come. It is ready until its first cell is opened."""

    READY = "ready"
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Game:
    """One game of Minesweeper: its level and rules, the moves so far, and the tiles they left.

    The mines are laid at the first open. A move that changes nothing is dropped.
    """

    def __init__(self, level: Level, rules: Rules = STANDARD, seed: int | None = None) -> None:
        if not isinstance(level, Level):
            raise ValueError(f"level must be a Level, not {level!r}")
        if not isinstance(rules, Rules):
            raise ValueError(f"rules must be a Rules, not {rules!r}")
        if seed is not None and whole_number(seed, "seed") < 0:
            raise ValueError(f"seed must be 0 or more, not {seed}")
        self.level, self.rules, self.seed = level, rules, seed
        self.marks = False  # whether flagging cycles through "?"
        self.moves: list[Move] = []
        self.field = Field(level)
        self.first_open: Move | None = None
        self.chances = rules.chances  # how many more mine hits may be taken back
        self.helped = False  # by a hint, the odds or a take-back
        self.freezes: tuple[Move, ...] = ()  # one for each mine hit in a race
        self._before_hit: Field | None = None

    def __repr__(self) -> str:
        return f"<Game {self.level} {self.status.value} moves={len(self.moves)} seed={self.seed}>"

    @classmethod
    def on(cls, board: Board, rules: Rules = STANDARD) -> "Game":
        """A game on a known board. Its first cell may be a mine."""
        if not isinstance(board, Board):
            raise ValueError(f"board must be a Board, not {type(board).__name__}")
        game = cls(board.level, rules)
        game.field.lay(board)
        return game

    @classmethod
    def replay(cls, board: Board, rules: Rules, moves: Iterable[Move]) -> "Game":
        """A new game on `board`, in which these moves have been played."""
        game = cls.on(board, rules)
        for move in moves:
            game.play(move)
        return game

    def before(self, index: int) -> "Game":
        """A new game that is this one as it was before `moves[index]`."""
        assert self.board
        return Game.replay(self.board, self.rules, self.moves[:index])

    def copy(self) -> "Game":
        twin = copy(self)
        twin.moves, twin.field = self.moves.copy(), self.field.copy()
        return twin

    def open(self, cell: Cell, at: int | None = None) -> None:
        """Open a covered cell. `at` is the time in milliseconds; by default the last move's."""
        self.act(Action.OPEN, cell, at)

    def flag(self, cell: Cell, at: int | None = None) -> None:
        """Put a flag on a covered cell, or take it off."""
        self.act(Action.FLAG, cell, at)

    def chord(self, cell: Cell, at: int | None = None) -> None:
        """Open the unflagged neighbours of a number that has exactly that many flags around it."""
        self.act(Action.CHORD, cell, at)

    @property
    def board(self) -> Board | None:
        """Where the mines are, or None until the first open lays them."""
        return self.field.board

    @property
    def status(self) -> Status:
        """Whether the game is ready, playing, won or lost. A take-back undoes a loss."""
        if self.first_open is None:
            return Status.READY
        if self._before_hit:
            return Status.LOST
        field, mines = self.field, self.level.mines
        flagged = self.rules.flags_win and field.flags == field.flagged_mines == mines
        return Status.WON if flagged or not self.safe_left else Status.PLAYING

    @property
    def position(self) -> Position:
        """What the player sees, without the flags: the open numbers and the total of mines."""
        tiles = self.field.tiles
        return Position(np.where(tiles < Tile.COVERED.value, tiles, UNKNOWN), self.level.mines)

    @property
    def flags(self) -> frozenset[Cell]:
        """The cells that have a flag."""
        return frozenset(cells_in(self.field.tiles == Tile.FLAG.value))

    @property
    def hit_mines(self) -> list[Cell]:
        """The mines that the last move has set off."""
        return cells_in(self.field.tiles == Tile.HIT.value)

    @property
    def last_open(self) -> int | None:
        """The index in `moves` of the latest open or chord, if there is one."""
        return next((i for i in reversed(range(len(self.moves))) if self.moves[i].opens), None)

    @property
    def last_cell(self) -> Cell | None:
        """The cell of the latest open or chord, if there is one."""
        return None if self.last_open is None else self.moves[self.last_open].cell

    @property
    def live(self) -> bool:
        """Whether the game takes moves: it is neither won nor lost."""
        return self.status in (Status.READY, Status.PLAYING)

    @property
    def can_take_back(self) -> bool:
        """Whether the last move hit a mine, and the player has a chance left to undo it."""
        return self.status is Status.LOST and self.chances > 0 and self.moves[-1].opens

    @property
    def over(self) -> bool:
        """Whether the game has ended for good: it is won, or lost with no take-back on offer."""
        return not (self.live or self.can_take_back)

    @property
    def mines_left(self) -> int:
        """What the mine counter shows: the mines less the flags, or 0 after a win."""
        return 0 if self.status is Status.WON else self.level.mines - self.field.flags

    @property
    def safe_left(self) -> int:
        """The number of safe cells that are still covered."""
        return self.level.cells - self.level.mines - self.field.opened

    @property
    def last_at(self) -> int:
        """The time of the last move in milliseconds, or 0 if there is none."""
        return self.moves[-1].at if self.moves else 0

    @property
    def frozen_until(self) -> int:
        """The time at which the latest freeze ends, or 0 if there has been none."""
        return self.freezes[-1].at + 1000 * self.freezes[-1].row if self.freezes else 0

    def elapsed(self, at: int | None = None) -> int:
        """The clock in milliseconds, at the time `at`, or else at the last move."""
        if at is None or not self.live:
            at = self.last_at
        if self.rules.clock_from_deal:
            return at
        return at - self.first_open.at if self.first_open else 0

    def view(self, span: Span = np.s_[:, :]) -> Tiles:
        """The tiles in a span of the board, with the mines shown once the game is over."""
        tiles = self.field.tiles[span].copy()
        if self.over and self.board:
            mines, flags = self.board.mines[span], tiles == Tile.FLAG.value
            if self.status is Status.WON:
                tiles[mines] = Tile.FLAG
            else:
                tiles[mines & ~flags & (tiles != Tile.HIT.value)] = Tile.MINE
                tiles[flags & ~mines] = Tile.WRONG_FLAG
        return tiles

    def act(self, action: Action, cell: Cell, at: int | None = None) -> Move | None:
        """Make the move that `action` means on `cell`, and return it; None if it means none."""
        cell = self.level.check(cell)
        at = self.last_at if at is None else whole_number(at, "at")
        if at < self.last_at:
            raise ValueError(f"time runs forward: at={at} is before {self.last_at}")
        kind = self.interpret(action, cell)
        if kind is None:
            return None
        self.play(Move(at, kind, *cell))
        return self.moves[-1]

    def interpret(self, action: Action, cell: Cell) -> Kind | None:
        """The kind of move that `action` would make on `cell`; None if it would change nothing."""
        if not self.live:
            return None
        tile = self.field.tile(cell)
        if action is Action.OPEN:
            return Kind.OPEN if tile in OPENABLE else None
        if action is Action.CHORD:
            flags = sum(self.field.tile(near) == Tile.FLAG for near in self.level.around(cell))
            return (
                Kind.CHORD if tile == flags < Tile.COVERED and self._openable_near(cell) else None
            )
        if tile == Tile.COVERED:
            return None if self.rules.flag_limit and self.mines_left <= 0 else Kind.FLAG
        if tile == Tile.FLAG and self.marks:
            return Kind.QUESTION
        return Kind.CLEAR if tile > Tile.COVERED else None

    def targets(self, move: Move) -> list[Cell]:
        """The cells that an open or a chord is about to open, before any flood."""
        return [move.cell] if move.kind is Kind.OPEN else self._openable_near(move.cell)

    def allows(self, move: Move) -> bool:
        """Whether a player could make this move now. The solver relies on that of every move."""
        if move.at < self.last_at or min(move.cell) < 0:
            return False
        if move.kind is Kind.FREEZE:
            return self.status is Status.LOST and self.moves[-1].opens
        if not move.has_cell:
            return move.kind is Kind.HELP or self.can_take_back
        if move.row >= self.level.rows or move.col >= self.level.cols:
            return False
        if move.opens:
            action = Action.OPEN if move.kind is Kind.OPEN else Action.CHORD
            return self.interpret(action, move.cell) is move.kind
        return self.live and self.field.tile(move.cell) >= Tile.COVERED

    def play(self, move: Move) -> None:
        """Apply a move that is known to be legal, and add it to `moves`."""
        if move.opens:
            self._open(move)
        elif move.kind in _MARKS:
            self.field.mark(move.cell, _MARKS[move.kind])
        elif move.kind is Kind.TAKE_BACK and self._before_hit:
            self.field, self._before_hit = self._before_hit.copy(), None
            self.chances -= 1
        elif move.kind is Kind.FREEZE and self._before_hit:
            hit = self.hit_mines
            self.field, self._before_hit = self._before_hit.copy(), None
            for cell in hit:
                self.field.mark(cell, Tile.FLAG)
            self.freezes += (move,)
        self.helped |= move.kind in (Kind.TAKE_BACK, Kind.HELP)
        self.moves.append(move)

    def _open(self, move: Move) -> None:
        """Apply an open or a chord, laying the mines first if there are none yet."""
        board = self.board
        if board is None:
            self.field.lay(board := self.rules.lay(self.level, move.cell, self.seed))
        self.first_open = self.first_open or move
        cells = self.targets(move)
        if any(board.mines[cell] for cell in cells):
            self._before_hit = self.field.copy()
        for cell in cells:
            self.field.open(cell)

    def _openable_near(self, cell: Cell) -> list[Cell]:
        """The covered cells without a flag in the 3 × 3 block about `cell`."""
        return [near for near in self.level.around(cell) if self.field.tile(near) in OPENABLE]
