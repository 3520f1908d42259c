"""Where a scene can ask to go. The router knows how to get there."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from ...engine import BEGINNER, EXPERT, INTERMEDIATE, SMALL_BEGINNER, Board, Level
from ...model import Daily, GameRecord, GameSummary, Mode
from ...text import translatable
from ..draw.images import Pixels
from ..platform import Command, FileChoice

if TYPE_CHECKING:  # the menu needs no board
    from ...career.moments import Moment
    from ...formats.content import Content, ReplayFile
    from ...learn.runs import ExerciseRun
    from ...play.draft import Draft
    from ...play.session import Session
    from ...race.protocol import RoomAddress
    from ..board.view import BoardView

T = TypeVar("T")


class Go(Enum):
    """The routes that need no arguments."""

    BACK = auto()
    MENU = auto()
    CONTINUE = auto()
    DIFFICULTY = auto()
    CUSTOM = auto()
    SCORES = auto()
    SETTINGS = auto()
    KEYS = auto()
    SPEED = auto()
    BACKUP = auto()
    GAMES = auto()
    IMPORTS = auto()
    OPEN = auto()
    COPY = auto()
    COMPACT = auto()
    BEGINNER = auto()  # of the size that is set
    HOW_TO = auto()
    ABOUT = auto()
    LEARN = auto()
    NEXT_STOP = auto()  # on the road
    RUSH = auto()
    TODAY = auto()
    CALENDAR = auto()
    RACE = auto()
    HOST = auto()  # a race
    CHALLENGE = auto()  # a friend, with the latest win
    STUDY = auto()
    FULLSCREEN = auto()
    EXIT = auto()
    EXIT_AGREED = auto()  # after a scene's question
    EXIT_ANYWAY = auto()


class Deal(NamedTuple):
    """Start a game on a new board."""

    level: Level | None = None  # None is the remembered one
    seed: int | None = None


class PlayDaily(NamedTuple):
    """Play a daily board, or go on with the try at it that waits."""

    daily: Daily


class ReturnToDisplaced(NamedTuple):
    """Return to the long game that the one on screen has displaced."""

    daily: Daily | None  # if they are tries at a daily board


class RetryMistake(NamedTuple):
    """Set the mistake that lost a game as a puzzle."""

    record: GameRecord


class TakeLesson(NamedTuple):
    """Take the lesson on a skill or a technique, and come back afterwards."""

    topic: str


class SolvePuzzles(NamedTuple):
    """Begin unrated puzzles of one skill. Its lesson is offered first, if that is still ahead."""

    skill: str


class ShowRun(NamedTuple):
    """Show the exercise that a run has come to, or its summary if it is over."""

    run: "ExerciseRun"


class OpenFiles(NamedTuple):
    """Open one file. Several files, a folder or an archive are imported instead."""

    paths: Sequence[Path]
    always_import: bool = False


class OpenText(NamedTuple):
    """Open a board, a position or a replay that the player has pasted."""

    text: str


class OpenPicture(NamedTuple):
    """Read the board in a screenshot."""

    pixels: Pixels


class PlaceCorners(NamedTuple):
    """Let the player show where the board lies in a screenshot, and then read it."""

    pixels: Pixels
    draft: "Draft | None" = None  # that was read from it before


class Edit(NamedTuple):
    """Open a draft in the editor."""

    draft: "Draft"


class Prove(NamedTuple):
    """Study a draft, beginning with a proof or the best guess."""

    draft: "Draft"


class ChooseFiles(NamedTuple):
    """Show the system's file dialog, and give what the player chooses to `then`."""

    wanted: FileChoice
    title: str
    then: Callable[[list[Path]], object]


class PlayAgain(NamedTuple):
    """Start a new game on the board of this one."""

    record: GameRecord


class Practise(NamedTuple):
    """Play on, unranked, from just before one of a game's moves."""

    record: GameRecord
    before: int  # the index of that move
    view: "BoardView | None" = None


class ShowResult(NamedTuple):
    """Show the Win or Loss screen of a game that has just ended."""

    session: "Session"


class OpenReview(NamedTuple):
    """Watch a game again, whether it is in memory or in the store."""

    game: GameRecord | GameSummary


class ShowMoments(NamedTuple):
    """Review the first of these moments of stored games, with a way on to the others."""

    moments: "Sequence[Moment]"
    number: int = 0  # of the one to show


class ShowPar(NamedTuple):
    """Watch the shortest way through the board of this game."""

    record: GameRecord


class PlayForPar(NamedTuple):
    """Start an untimed no-guess board on which clicks are counted against par."""

    level: Level
    board: Board | None = None  # that was played for par before; None for a new one


class PractiseAt(NamedTuple):
    """Play on, unranked, from just before one of a stored game's moves."""

    game_id: int
    index: int  # type: ignore[assignment]  # of that move; it hides tuple.index


class DealIn(NamedTuple):
    """Start a game on a new board in this mode, and leave the remembered mode as it is."""

    level: Level
    mode: Mode


class RaceRival(NamedTuple):
    """Race a rival on a new board."""

    level: Level
    pace: int | None = None  # None is the next that the player has to beat


class RaceGhost(NamedTuple):
    """Race a won game on its own board, once the player has been told about it."""

    record: GameRecord
    from_link: bool = False  # so that its mines have not been shown


class OfferChallenge(NamedTuple):
    """Offer to copy a won game as a link."""

    record: GameRecord


class EnterRoom(NamedTuple):
    """Join the room at an address, or if that has no code, make one on its server."""

    address: "RoomAddress"


class SaveProof(NamedTuple):
    """Save the proof of the next move, in a position or a game, as a picture."""

    content: "Content"
    is_doubtful: bool = False  # it was read from a screenshot, and may have been misread


class SaveFilm(NamedTuple):
    """Save a game as an animated GIF."""

    file: "ReplayFile"


class WaitFor(NamedTuple, Generic[T]):
    """Run `work` in a job behind a progress dialog, and give its result to `then`."""

    title: str
    error_title: str  # of the message that shows if the work fails
    work: Callable[[], T]
    then: Callable[[T], object]


class Notify(NamedTuple):
    """Show a line of text for a few seconds, over whichever screen is there."""

    text: str
    long: bool = False


class ShowMessage(NamedTuple):
    """Show a dialog that stays until the player closes it."""

    title: str
    text: str


class CopyText(NamedTuple):
    """Put text on the clipboard, and tell the player so."""

    text: str
    notice: str = ""  # in place of the usual one


class Toggle(NamedTuple):
    """Switch a setting on or off, and show the message for its new state."""

    setting: str
    on: str  # neither message is translated yet
    off: str


Route = (
    Go | Deal | PlayDaily | PlayAgain | Practise | ReturnToDisplaced | ShowResult | OpenReview
    | RetryMistake | OpenFiles | OpenText | OpenPicture | ChooseFiles | WaitFor[Any] | Notify
    | ShowMessage | CopyText | Toggle | ShowMoments | ShowPar | PlayForPar | PractiseAt | DealIn
    | RaceRival | RaceGhost | OfferChallenge | EnterRoom | TakeLesson | SolvePuzzles | ShowRun
    | SaveProof | SaveFilm | PlaceCorners | Edit | Prove
)  # fmt: skip

# The keys that work on every screen.
SHORTCUTS: dict[Command, Route] = {
    Command.NEW: Deal(),
    Command.NEW_TOO: Deal(),
    Command.BEGINNER: Go.BEGINNER,
    Command.INTERMEDIATE: Deal(INTERMEDIATE),
    Command.EXPERT: Deal(EXPERT),
    Command.CUSTOM: Go.CUSTOM,
    Command.DAILY: Go.TODAY,
    Command.SCORES: Go.SCORES,
    Command.HOW_TO: Go.HOW_TO,
    Command.MARKS: Toggle(
        "marks", translatable("Question marks on"), translatable("Question marks off")
    ),
    Command.COLOUR: Toggle("colour", translatable("Colour on"), translatable("Colour off")),
    Command.SOUND: Toggle("sound", translatable("Sound on"), translatable("Sound off")),
    Command.FULLSCREEN: Go.FULLSCREEN,
    Command.COMPACT: Go.COMPACT,
    Command.FIGURES: Toggle(
        "show_figures", translatable("Figures on"), translatable("Figures off")
    ),
    Command.EXIT: Go.EXIT,
}
LEVEL_KEYS = {
    BEGINNER: Command.BEGINNER,
    SMALL_BEGINNER: Command.BEGINNER,
    INTERMEDIATE: Command.INTERMEDIATE,
    EXPERT: Command.EXPERT,
}
