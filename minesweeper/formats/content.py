"""What a file can hold, and how much of it."""

from dataclasses import asdict, dataclass

from ..engine import Board, Cell, Level, Position
from ..model import GameRecord
from ..text import number, tr

# A day of unbroken pointer movement is 3.5 million events, and 140 MB as RAWVF.
MAX_BYTES = 256 * 2**20
MAX_EVENTS = 5_000_000
MAX_DAYS = 40  # EVF's clock ends after 49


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


@dataclass(frozen=True)
class ReplayFile:
    """A game from a replay file, with a warning if the file does not confirm its result."""

    record: GameRecord
    warning: str = ""
    disputed: bool = False  # the file claims a result that its clicks do not reach
    challenge: bool = False  # it came as a link, so it is to be raced, and its mines not shown


Content = BoardFile | PositionFile | ReplayFile


def board_of(content: Content) -> BoardFile:
    """The layout of a board or a replay. A replay starts from the first cell that it opened."""
    if isinstance(content, BoardFile):
        return content
    if isinstance(content, PositionFile):
        raise FormatError(
            tr("a position does not say where the mines are, so only .txt can hold it")
        )
    game = content.record.game
    if game.board is None:
        raise FormatError(tr("the game has no mines until its first cell is opened"))
    return BoardFile(game.board, content.record.played_from)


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
