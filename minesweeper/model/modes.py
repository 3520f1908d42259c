"""The modes that a player can choose, each a name for a set of rules."""

from dataclasses import dataclass, replace
from functools import partial

from ..engine import STANDARD, Limits, Rules, lay_around_cell
from ..solver.deal.grades import Grade
from ..solver.deal.no_guess import MAX_NO_GUESS_SIDE, most_mines, no_guess_board
from ..text import translatable


def _most_classic_mines(rows: int, cols: int) -> int:
    """The most mines that Classic mode allows on a board of this size, as in Windows."""
    return min(667, (rows - 1) * (cols - 1))


NO_GUESS = Rules(
    lay=no_guess_board,
    guess_free=True,
    limits=Limits(range(8, MAX_NO_GUESS_SIDE + 1), 1, most_mines),
)
CASUAL = Rules(clock_from_deal=True, chances=3, flag_limit=True, flags_win=True)
CLASSIC = Rules(
    lay=lay_around_cell,
    clock_stop=999,
    tint_overflagged=False,
    left_chords=False,
    limits=Limits(range(9, 31), 10, _most_classic_mines),
)


@dataclass(frozen=True)
class Mode:
    """A set of rules that the player can choose, with its key, title, summary and any grade."""

    key: str  # in the store, so it never changes
    title: str  # like the summary, a message that is not yet translated
    rules: Rules
    summary: str
    grade: Grade | None = None

    @property
    def family(self) -> str:
        """The mode's key without its grade: "no-guess" for "no-guess/hard"."""
        return self.key.partition("/")[0]


MODES = {
    mode.key: mode
    for mode in (
        Mode(
            "standard",
            translatable("Standard"),
            STANDARD,
            translatable("A random board. Your first move always opens an area."),
        ),
        Mode(
            "no-guess",
            translatable("No-guess"),
            NO_GUESS,
            translatable("Logic alone wins. If you are stuck, there is a safe cell."),
        ),
        Mode(
            "casual",
            translatable("Casual"),
            CASUAL,
            translatable("Three chances to take back a mine. Flagging every mine wins too."),
        ),
        Mode(
            "classic",
            translatable("Classic"),
            CLASSIC,
            translatable("The Windows rules: the first move is safe, and that is all."),
        ),
    )
}
DEFAULT_MODE = MODES["standard"]

GRADED = {
    grade: Mode(
        f"no-guess/{grade}",
        MODES["no-guess"].title,
        replace(NO_GUESS, lay=partial(no_guess_board, grade=grade)),
        summary,
        grade,
    )
    for grade, summary in {
        Grade.EASY: translatable("One number at a time is always enough."),
        Grade.MEDIUM: translatable("Somewhere you will need two numbers together."),
        Grade.HARD: translatable("Once or twice you will need a chain of three numbers or more."),
        Grade.EVIL: translatable("At least three times, two numbers will not be enough."),
    }.items()
}
EVERY_MODE = MODES | {mode.key: mode for mode in GRADED.values()}  # each has its own top tens
