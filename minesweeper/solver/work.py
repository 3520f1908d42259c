"""The solver's limits: the largest board, and the most steps that one question may take."""

from ..background import report_progress
from ..engine import Level
from ..text import trn

MAX_CELLS = 10_000
PAR_CELLS = 1000  # a larger board has no par
# A count and not a clock, so that every machine gives the same answer. A step takes under a
# microsecond, and keeps about 50 bytes at most.
MAX_STEPS = 2_000_000
_PROGRESS_EVERY = 20_000


class TooComplexError(ValueError):
    """The solver does not know, because finding out would pass one of its limits."""


class Budget:
    """Counts down the steps that one question may take, and stops the solver when they run out.

    `message` replaces the usual words of the `TooComplexError`.
    """

    def __init__(self, steps: int = MAX_STEPS, message: str = "") -> None:
        self._message = message
        self.renew(steps)

    def renew(self, steps: int) -> None:
        """Start again with this many steps."""
        self.limit = self.left = steps

    def spend(self, steps: int) -> None:
        """Use up steps, or raise `TooComplexError` if too few are left. Cancelling acts here."""
        if self.left % _PROGRESS_EVERY < steps:
            report_progress(0)  # steps do not tell how much is left, but the caller may cancel
        self.left -= steps
        if self.left < 0:
            raise TooComplexError(
                self._message
                or trn(
                    "this position is too complex: the solver stops after {count} step",
                    "this position is too complex: the solver stops after {count} steps",
                    self.limit,
                )
            )

    def spend_on_products(self, products: int, left: int, right: int) -> None:
        """Spend the steps for `products` multiplications of integers as large as these two."""
        size = (left.bit_length() + 600) * (right.bit_length() + 600)
        self.spend(1 + (products * size >> 21))


def fits_solver(level: Level) -> bool:
    """Whether a board of this level is small enough for the solver."""
    return level.cells <= MAX_CELLS


def check_size(level: Level) -> None:
    """Raise `TooComplexError` if a board of this level is too large for the solver."""
    if not fits_solver(level):
        raise TooComplexError(
            trn(
                "a {rows}x{cols} board is too complex: the solver handles up to {count} cell",
                "a {rows}x{cols} board is too complex: the solver handles up to {count} cells",
                MAX_CELLS,
                rows=level.rows,
                cols=level.cols,
            )
        )
