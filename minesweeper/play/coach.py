"""The solver's help on a board: pages of advice, and the odds. Both are worked out in jobs."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from ..background import NO_JOB, start
from ..engine import Cell, Game, Position
from ..solver import best_move, probabilities
from ..solver.guess.reasons import Contest
from ..solver.work import fits_solver
from .advice import cell_pages, hint_pages, verdict_pages
from .findings import Example, Mark, Page, PlainFinding, Proved, Said, Unsolved

PATIENCE = 0.003  # seconds that the loop waits for the solver before it shows "Thinking…"


class Help(Enum):
    """The kinds of help that a player can ask for."""

    HINT = auto()
    ODDS = auto()
    CELL = auto()  # the answer about any that the player points at


class LiveOdds:
    """Each cell's chance of a mine and the best move, kept up with a board while they are on."""

    def __init__(self) -> None:
        self.on = False
        self.chances: NDArray[np.float64] | None = None  # None until they are known
        self.best: Cell | None = None
        self.error = ""  # why there are none
        self.job = self._best_job = NO_JOB
        self._position: Position | None = None

    def switch(self, position: Position | None) -> None:
        """Turn the odds on for this position, or off if they are on."""
        self.on = not self.on
        self.show(position if self.on else None)

    def follow(self, game: Game) -> None:
        """Work out the odds for the game's new position, if they are on."""
        self.show(game.position if self.on and game.live else None)

    def show(self, position: Position | None) -> None:
        """Drop the odds of the last position, and begin to work out those of this one."""
        if position == self._position:
            return
        self.job.cancel()
        self._best_job.cancel()
        self._position, self.chances, self.best, self.error = position, None, None, ""
        if position:
            work = partial(probabilities, position)
            self.job = start(work, self._set_chances, self._set_error, PATIENCE)
            self._best_job = start(partial(best_move, position), self._set_best)

    def _set_chances(self, chances: NDArray[np.float64]) -> None:
        self.chances = chances

    def _set_best(self, cell: Cell) -> None:
        self.best = cell

    def _set_error(self, cause: str) -> None:
        self.error = cause


class Coach:
    """Works out hints and odds for the game on screen, and keeps the place in the proof shown."""

    def __init__(self, ring: Cell | None = None) -> None:
        """Begin with no pages. `ring` is a cell to keep ringed where a page rings no other."""
        self.pages: list[Page] = []
        self.number = 0  # of the page that shows
        self.numbers_every_page = False  # as a lesson does, and not only those of a proof
        self.skips_teasers = False  # so that a hint opens on its proof, or on the best guess
        self.odds, self.ring = LiveOdds(), ring
        self.offered: Help | None = None  # help that waits for the player to give up the rank
        self.answered: Cell | None = None  # the cell that was last asked about
        self.before_hit: Callable[[], Game] | None = None  # while a mine hit is being explained
        self._verdict: Callable[[], list[Page]] = list  # the pages about that hit
        self._proven: dict[Cell, Mark] = {}  # by the pages that have been put away
        self._furthest = 0  # the last page that has shown
        self._asked: Position | None = None  # about whose cells the player may ask
        self._flags: Collection[Cell] = ()
        self._job = NO_JOB

    @property
    def picture(self) -> Page:
        """The page to draw on the board. If it draws nothing itself, earlier proofs' marks show."""
        page = self.page or Page(PlainFinding.THINKING)
        if not (page.beat or page.marks or page.lit or page.ring or page.odds is not None):
            page = page._replace(marks=self._proven, ring=self.odds.best)
        return page._replace(ring=page.ring or self.ring)

    def close(self) -> None:
        """Put away the pages and the odds, and stop any work on them."""
        self.dismiss()
        self.odds.on = False
        self.odds.show(None)

    # Help that the player asks for

    def confirm(self, wanted: Help, costs_rank: bool) -> bool:
        """Whether to give this help now. If it costs a rank, it must be asked for twice."""
        self.offered = wanted if costs_rank and self.offered is not wanted else None
        return self.offered is None

    def give(
        self, wanted: Help, position: Position, flags: Collection[Cell], near: Cell | None = None
    ) -> None:
        """Switch the odds, invite a question about a cell, or tell a little more of a hint."""
        if wanted is Help.ODDS:
            self.odds.switch(position)
        elif wanted is Help.CELL:
            self.show([Page(PlainFinding.WHICH_CELL)])
            self._asked, self._flags = position, flags
        elif self.page and self.page.finding is not PlainFinding.WHICH_CELL:
            self.turn()
        else:
            self.show_from_job(partial(hint_pages, position, flags, near, self.skips_teasers))

    @property
    def asking(self) -> bool:
        """Whether pointing at a cell now asks about it, and does not open it."""
        return self._asked is not None

    def ask(self, cell: Cell) -> None:
        """Answer about a covered cell, if a question has been invited."""
        if (asked := self._asked) and asked.cells[cell] < 0:
            self.show_from_job(partial(cell_pages, asked, self._flags, cell))
            self._asked, self.answered = asked, cell

    def see_flags(self, game: Game) -> None:
        """Let the next answer about a cell go by the flags as they are now."""
        if self.asking:
            self._flags = game.flags

    # A mine hit

    def explain_hit(self, game: Game) -> None:
        """Give the verdict on the move that has just hit a mine."""
        fatal, can_judge = game.last_open or 0, fits_solver(game.level)
        move, before = game.moves[fatal], cache(partial(game.copy().before, fatal))
        self._verdict = lambda: (
            verdict_pages(before(), move) if can_judge else [Page(PlainFinding.TOO_LARGE)]
        )
        self.forget()
        self.before_hit = before
        self.show_from_job(self._verdict)

    @property
    def looking_back(self) -> bool:
        """Whether the board is to show as it was before the hit, for a proof or a question."""
        return self.before_hit is not None and (self.number > 0 or self.asking)

    def ask_about_hit(self) -> None:
        """Invite a question about any cell, as it was before the hit."""
        assert self.before_hit
        self.give(Help.CELL, self.before_hit().position, self.before_hit().flags)

    def back_to_verdict(self) -> None:
        """Stop looking back, and show the verdict on the hit again."""
        self.number = 0
        if self.asking:
            self.show_from_job(self._verdict)
            self._proven = {}

    # Pages

    @property
    def page(self) -> Page | None:
        """The page that shows, if any."""
        return self.pages[self.number] if self.pages else None

    @property
    def place(self) -> tuple[int, int] | None:
        """The page's number and how many there are, if it is one of a series such as a proof."""
        match self.page and self.page.finding:
            case _ if self.numbers_every_page:
                return self.number + 1, len(self.pages)
            case Proved(number=number, of=of):
                return number, of
            case Example(mine=mine):
                return 2 - mine, 2
        return None

    @property
    def has_more(self) -> bool:
        """Whether a page follows the one that shows."""
        return self.number + 1 < len(self.pages)

    @property
    def has_back(self) -> bool:
        """Whether the page before can be turned back to, as within a proof or a lesson."""
        previous = self.pages[self.number - 1].finding if self.number else None
        return isinstance(previous, Proved | Example | Said | Contest)

    def show_from_job(self, make_pages: Callable[[], list[Page]]) -> None:
        """Show the pages that a job makes, and "Thinking…" until it has."""

        def set_pages(pages: list[Page]) -> None:
            self.pages = pages

        self.show([Page(PlainFinding.THINKING)])
        self._job = start(
            make_pages, set_pages, lambda why: set_pages([Page(Unsolved(why))]), PATIENCE
        )

    def show(self, pages: list[Page]) -> None:
        """Show the first of these pages, in place of any others."""
        self.dismiss()
        self.pages = pages

    def turn(self) -> None:
        """Go to the next page, if there is one."""
        self.number += self.has_more
        self._furthest = max(self._furthest, self.number)

    def turn_back(self) -> None:
        """Go to the page before, if it can be turned back to."""
        self.number -= self.has_back

    def dismiss(self) -> None:
        """Put the pages away. What they have proved stays marked on the board."""
        self._job.cancel()
        shown = self.pages[self._furthest].marks.items() if self.pages else ()
        self._proven = self._proven | {
            cell: Mark(mark.mine, fresh=not mark.mine) for cell, mark in shown if not mark.supposed
        }
        self.pages, self.number, self._furthest = [], 0, 0
        self._asked = self.answered = None

    def tick(self, safe: Collection[Cell]) -> None:
        """Mark cells as proven safe, with no page about them."""
        self._proven = self._proven | dict.fromkeys(safe, Mark(False))

    def forget(self) -> None:
        """Put the pages away and clear their marks, as the board now shows another moment."""
        self.dismiss()
        self._proven = {}
