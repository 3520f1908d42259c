"""What a file can hold, and how much of it."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..engine import RANKED_LEVELS, UNKNOWN, Board, Cell, Level, Position, Tile, Tiles, cells_in
from ..model import GameRecord
from ..solver import probabilities
from ..solver.work import TooComplexError
from ..text import number, tr, translatable

if TYPE_CHECKING:
    from ..screenshots.reading import Reading

# A day of unbroken pointer movement is 3.5 million events, and 140 MB as RAWVF.
MAX_BYTES = 256 * 2**20
MAX_EVENTS = 5_000_000
MAX_DAYS = 40  # EVF's clock ends after 49

NOTHING_OPENED = translatable("no cell has been opened, so there is nothing to replay")


class FormatError(ValueError):
    """A file cannot be read or written. The message is one line, for the player."""


@dataclass(frozen=True)
class BoardFile:
    """A layout of mines from a file, with the cell to start from if the file gives one."""

    board: Board
    start: Cell | None = None


@dataclass(frozen=True)
class PositionFile:
    """A position from a file: what a player sees, and which cells are flagged."""

    position: Position
    flags: frozenset[Cell] = frozenset()

    @classmethod
    def of(cls, tiles: Tiles, mines: int) -> "PositionFile":
        """The position that these tiles show, on a board with this total of mines."""
        position = Position(np.where(tiles < Tile.COVERED, tiles, UNKNOWN), mines)
        return cls(position, frozenset(cells_in(tiles == Tile.FLAG)))

    def tiles(self) -> Tiles:
        """What each cell shows: its number, a cover or a flag."""
        tiles = self.position.cells.copy()
        tiles[tiles == UNKNOWN] = Tile.COVERED
        for cell in self.flags:
            tiles[cell] = Tile.FLAG
        return tiles


@dataclass(frozen=True)
class PictureFile:
    """The board that was read in a picture, with its total of mines if the player gave one."""

    reading: "Reading"
    mines: int | None = None

    @property
    def total(self) -> int | None:
        """The total that was given, or else that of a whole board of a standard size, if it is one.

        A phone shows Expert upright, so the sides may come in either order.
        """
        if self.mines is not None or self.reading.is_cut:
            return self.mines
        sides = sorted(self.reading.tiles.shape)
        return next((each.mines for each in RANKED_LEVELS if sorted(each.shape) == sides), None)


@dataclass(frozen=True)
class ReplayFile:
    """A game from a replay file, with a warning if the file does not confirm its result."""

    record: GameRecord
    warning: str = ""
    disputed: bool = False  # the file claims a result that its clicks do not reach
    challenge: bool = False  # it came as a link, so it is to be raced, and its mines not shown


Content = BoardFile | PictureFile | PositionFile | ReplayFile


def board_of(content: Content) -> BoardFile:
    """The layout of a board or a replay. A replay starts from the first cell that it opened."""
    if isinstance(content, BoardFile):
        return content
    if isinstance(content, PictureFile | PositionFile):
        raise FormatError(
            tr("a position does not say where the mines are, so only .txt can hold it")
        )
    game = content.record.game
    if game.board is None:
        raise FormatError(tr("the game has no mines until its first cell is opened"))
    return BoardFile(game.board, content.record.played_from)


def level_of(content: BoardFile | PositionFile | ReplayFile) -> Level:
    """The size and mine count of a position, a board or a replay."""
    if isinstance(content, PositionFile):
        return content.position.level
    return board_of(content).board.level


def check_layout(file: PositionFile) -> PositionFile:
    """Return a position, or raise `NoLayoutError` if no layout of mines fits it."""
    with suppress(TooComplexError):  # too hard to tell, but it can still be shown
        probabilities(file.position)
    return file


def damaged(name: str) -> FormatError:
    """The error for a file of the named format about which no more can be said."""
    return FormatError(tr("cut short, damaged, or not a known version of {format}", format=name))


def check_fits(level: Level, name: str, side: int, mines: int) -> None:
    """Raise `FormatError` if a level has a longer side or more mines than a format holds."""
    if max(level.shape) > side or level.mines > mines:
        raise FormatError(
            tr(
                "{format} holds at most {side}x{side} cells and {most} mines, "
                "not {rows}x{cols} with {mines}",
                format=name,
                side=side,
                most=mines,
                **asdict(level),
            )
        )


def check_events(count: int) -> None:
    """Raise `FormatError` if a replay has more mouse events than the limit."""
    if count > MAX_EVENTS:
        raise FormatError(
            tr("more than {limit} mouse events, which is the limit", limit=number(MAX_EVENTS))
        )
