"""The named modes, as values."""

from dataclasses import dataclass

from .engine.level import Limits
from .engine.rules import STANDARD, Rules, lay_around_cell
from .solver.no_guess import MAX_SIDE, most_mines, no_guess_board


def _most_classic_mines(rows: int, cols: int) -> int:
    return min(667, (rows - 1) * (cols - 1))


NO_GUESS = Rules(
    lay=no_guess_board, guess_free=True, limits=Limits(range(8, MAX_SIDE + 1), 1, most_mines)
)
CASUAL = Rules(clock_from_deal=True, chances=3, flag_limit=True, flags_win=True)
CLASSIC = Rules(
    lay=lay_around_cell,
    clock_stop=999,
    tint_crowded=False,
    left_chords=False,
    limits=Limits(range(9, 31), 10, _most_classic_mines),
)


@dataclass(frozen=True)
class Mode:
    key: str  # on the command line and in the store, so it never changes
    title: str
    rules: Rules
    summary: str


MODES = {
    mode.key: mode
    for mode in (
        Mode(
            "standard",
            "Standard",
            STANDARD,
            "A random board. Your first click always opens an area.",
        ),
        Mode(
            "no-guess",
            "No-guess",
            NO_GUESS,
            "Logic alone wins. If you are stuck, there is a safe cell.",
        ),
        Mode(
            "casual",
            "Casual",
            CASUAL,
            "Three chances to take back a mine. Flagging every mine wins too.",
        ),
        Mode(
            "classic",
            "Classic",
            CLASSIC,
            "The Windows rules: the first click is safe, and that is all.",
        ),
    )
}
DEFAULT_MODE = MODES["standard"]
