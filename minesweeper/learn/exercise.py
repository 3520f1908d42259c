"""A position to solve. It is a session in which the solver judges each move before it is made."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from ..engine import Action, Cell, Game, Kind, Move, Span, Status, Tile, Tiles, cells_in, spread
from ..model import GameRecord, Origin
from ..play.advice import cell_pages, fifty_fifty_page, hint_pages, proof_pages, reason_pages
from ..play.coach import Coach, Help
from ..play.events import Cue, GameEvent
from ..play.findings import Mark, Miscounted, Page, Refused, Said, WrongAnswer
from ..play.session import Session
from ..solver import best_move, probabilities
from ..solver.guess.guessing import POINT
from ..solver.guess.reasons import explain_guess, fifty_fifty_at, winning_chances
from ..solver.proof.hints import prove, prove_any_safe, single_beat
from ..solver.unfinished import obvious_mines
from ..solver.verdicts import is_best_move
from ..storage import Store
from .lessons import Remark, Section, Task
from .puzzles import Puzzle

SLOWEST_MS = 60_000  # the most that an answer counts as taking; any longer, the player was away


class Reply(Enum):
    """What an exercise about a ringed cell says back, when it has nothing to draw."""

    ELSEWHERE = auto()  # the move was on another cell
    PROVABLE = auto()  # the player gave up on a cell that logic settles


class Exercise(Session):
    """A puzzle or a part of a lesson, being solved. A wrong move is explained, and not made."""

    timed = False  # no clock shows
    seconds = 0

    def __init__(self, part: Section, store: Store, guided: bool = False) -> None:
        """Set up the position of `part`.

        If it is `guided`, flags are judged too, and the player is told why a move does nothing.
        """
        game = _game_at(part.puzzle)
        super().__init__(GameRecord(game, origin=Origin.LESSON), store, kept=False, started=True)
        self.part, self.solved, self._guided = part, False, guided
        self.coach = Coach(part.puzzle.ring)
        self._first_position = game.copy()
        self.clean = True  # there has been no wrong move and no hint
        self.last: Cell | None = None  # whose proof explains the answer, once it is solved
        self.solved_ms = 0  # the time that that took
        self.reply: Reply | None = None
        self._refused: Move | None = None  # the wrong move that the coach's pages were last about
        if part.task is Task.WATCH:
            self.coach.numbers_every_page = True
            self.coach.show([page for each in part.remarks for page in self._pages_of(each)])

    @property
    def ms(self) -> int:
        """The time that the exercise has taken so far, up to `SLOWEST_MS`."""
        return min(self.record.at, SLOWEST_MS)

    def _report(self, event: GameEvent) -> None:
        """Tell the listeners of an event, but of a win only if winning was the task."""
        if event is Cue.RIGHT:
            self.solved_ms = self.record.at
        if event is not Cue.WON or self.part.task is Task.WIN:
            super()._report(event)

    def _pages_of(self, remark: Remark) -> list[Page]:
        """The pages that show one remark of a lesson."""
        position, flags = self.game.position, self.game.flags
        if remark.prove:
            return proof_pages(prove(position, remark.prove), flags, up_to=remark.prove)
        if remark.why:
            return reason_pages(explain_guess(position))
        page = Page(
            Said(remark.text),
            lit=remark.lit,
            ring=remark.ring,
            odds=probabilities(position) if remark.odds else None,
        )
        if number := remark.group or remark.settle:
            beat = single_beat(position, number, flags, settle=bool(remark.settle))
            given = {cell: Mark(mine) for cell, mine in beat.gives.items()}
            page = page._replace(
                marks=dict.fromkeys(flags, Mark(True, fresh=False)) | given,
                beat=beat,
                stage=[number],
            )
        return [page]

    # Help

    def ask(self, wanted: Help) -> None:
        """Turn the page, or give a hint, or explain the answer once it is solved.

        Whatever is `wanted`, an exercise has no other help.
        """
        self.reply = None
        if self.coach.page and (self.coach.has_more or self.part.task is Task.WATCH):
            self.coach.turn()
        elif self.solved:
            if self.last:
                why = self._guess_pages if self.part.task.is_guess else self._proof_pages
                self.coach.show_from_job(partial(why, self.last))
        elif not self.coach.page:
            self.clean, self._refused = False, None
            self._report(Cue.HINTED)
            self.coach.show_from_job(partial(self._hint_pages, self.game.copy()))

    def _proof_pages(self, cell: Cell) -> list[Page]:
        """The pages that prove a cell safe or a mine, in the position as it was set."""
        return proof_pages(prove(self.part.puzzle.position, cell), self.part.puzzle.flags, cell)

    def _guess_pages(self, cell: Cell) -> list[Page]:
        """The pages that say why a right answer was a good guess."""
        position = self.part.puzzle.position
        if self.part.task is Task.FIFTY_FIFTY and (found := fifty_fifty_at(position, cell)):
            return [fifty_fifty_page(found, cell, probabilities(position)[cell])]
        return reason_pages(explain_guess(position, cell))

    def _hint_pages(self, game: Game) -> list[Page]:
        """The pages of a hint that suits the exercise's task."""
        if self.part.task is Task.READ:
            return [self._mine_count_page(self._cells_hiding_number()[0])]
        if self.part.task is Task.FLAG:
            cell = min(self._unflagged_mines())
            return proof_pages(prove(game.position, cell), game.flags, cell)
        if ring := self.part.puzzle.ring:
            return self._proof_pages(ring) or cell_pages(game.position, game.flags, ring)[:1]
        # The first page says only that there is something to find, which goes without saying.
        return hint_pages(game.position, game.flags, game.last_cell)[1:]

    @property
    def refused(self) -> Move | None:
        """The wrong move that the coach is explaining."""
        return self._refused if self.coach.page else None

    @property
    def shown(self) -> Game:
        """The game to draw.

        A proof is shown on the position as it was set, and a refused flag where it was put.
        """
        if (move := self.refused) and move.kind is Kind.FLAG:
            (game := self.game.copy()).play(move)
            return game
        return self._first_position if self.solved and self.coach.page else self.game

    def shown_tiles(self, span: Span) -> Tiles:
        return self.shown.view(span)

    # Moves

    def answer_unsure(self) -> None:
        """Answer that logic cannot tell what the ringed cell is."""
        position, ring = self.game.position, self.part.puzzle.ring
        assert ring
        self._respond()
        if probabilities(position)[ring] in (0, 1):
            self.clean, self.reply = False, Reply.PROVABLE
            self._report(Cue.WRONG)
            return
        proved = (
            each for step in prove_any_safe(position, near=ring) for each in step.proves.items()
        )
        self.solved, self.last = True, next((cell for cell, mine in proved if not mine), None)
        self._report(Cue.RIGHT)

    def _respond(
        self, pages: Sequence[Page] = (), reply: Reply | None = None, refused: Move | None = None
    ) -> None:
        """Show these pages or this reply, in place of all that was said and drawn before.

        So no old tick lies on a new answer. `refused` is the wrong move that the pages are about.
        """
        self.coach.forget()
        self.coach.show(list(pages))
        self.reply, self._refused = reply, refused

    def _act(self, action: Action, cell: Cell) -> None:
        """Judge an action: explain it if it is wrong, or else make it and see if it solves."""
        game, task, ring = self.game, self.part.task, self.part.puzzle.ring
        kind = game.interpret(action, cell)
        if self.solved or task is Task.WATCH:
            return
        if (wrong := self.refused) and kind is wrong.kind is Kind.FLAG and cell == wrong.cell:
            self._respond()  # the player takes off the flag that only shows
            return
        given = action is Action.FLAG and (task is Task.READ or cell in self.part.puzzle.flags)
        if kind is None or (given and self._guided):
            if self._guided:
                self._respond([Page(Refused(self._why_nothing_happens(cell)), ring=cell)])
            return
        move = Move(self.record.at, kind, *cell)
        if ring and move.opens and ring not in game.targets(move):
            self._respond(reply=Reply.ELSEWHERE)
            return
        if objection := self._pages_against(move):
            self.clean = False
            self._respond(objection, refused=move)
            self._report(Cue.WRONG)
            return
        self._refused = self.reply = None
        targets = game.targets(move) if move.opens else []
        self.coach.dismiss()
        if task.is_guess and move.opens:  # it is right whatever lies there, so nothing opens
            self.solved, self.last = True, None if task is Task.GUESS else cell
            self.coach.ring = cell
            if task is Task.GUESS:
                self.coach.show([Page(Said(""), odds=probabilities(game.position))])
            self._report(Cue.RIGHT)
            return
        super()._act(action, cell)
        if task is Task.FLAG:
            self.solved = not self._unflagged_mines()
        elif task is Task.DECIDE:
            self.solved = move.opens or cell == ring
        else:
            self.solved = game.status is Status.WON if task is Task.WIN else move.opens
        if self.solved:
            self.last = targets[0] if task is Task.OPEN else ring
            self.coach.forget()
            self._report(Cue.RIGHT)

    def _why_nothing_happens(self, cell: Cell) -> WrongAnswer:
        """The reason to give the player for an action on `cell` that does nothing."""
        if cell in self.game.flags:
            return WrongAnswer.FLAGGED
        if self.game.field.tile(cell) >= Tile.COVERED:
            return WrongAnswer.NO_OPENING
        return (
            WrongAnswer.CANNOT_CHORD if self.part.task is Task.CHORD else WrongAnswer.OPEN_ALREADY
        )

    def _pages_against(self, move: Move) -> list[Page]:
        """The pages that say why a move is a wrong answer; none if it is allowed."""
        game, task, cell = self.game, self.part.task, move.cell
        if not move.opens:
            judged = self._guided or task is Task.FLAG or cell == self.part.puzzle.ring
            wrong = judged and move.kind is Kind.FLAG and probabilities(game.position)[cell] != 1
            return self._explain_mistake(cell, flagging=True) if wrong else []
        if task is Task.FLAG:
            return [Page(Refused(WrongAnswer.NO_FLAG))]
        if task is Task.READ:
            return [] if cell in self._cells_hiding_number() else [self._mine_count_page(cell)]
        odds = probabilities(game.position)
        riskiest = max(game.targets(move), key=lambda each: odds[each])
        if task is Task.FIFTY_FIFTY and odds[riskiest] < 1:
            is_right = fifty_fifty_at(game.position, riskiest)
            return [] if is_right else [Page(Refused(WrongAnswer.NO_FIFTY_FIFTY))]
        if task is Task.ENDGAME and odds[riskiest] < 1:
            wins = winning_chances(game.position)
            if wins[riskiest] >= max(wins.values()) - POINT:
                return []
            return reason_pages(explain_guess(game.position, against=riskiest))
        if task is Task.GUESS:
            if is_best_move(game, move):
                return []
            best = best_move(game.position)
            return [
                Page(Refused(WrongAnswer.RISKIER, odds[riskiest], odds[best]), ring=best, odds=odds)
            ]
        if odds[riskiest] and move.kind is Kind.CHORD:
            return [Page(Refused(WrongAnswer.WRONG_CHORD), lit=[cell])]
        if odds[riskiest]:
            return self._explain_mistake(riskiest, flagging=False)
        return (
            [Page(Refused(WrongAnswer.NO_CHORD))]
            if task is Task.CHORD and move.kind is Kind.OPEN
            else []
        )

    def _explain_mistake(self, cell: Cell, flagging: bool) -> list[Page]:
        """The pages that say why opening or flagging `cell` is wrong.

        They hold a proof of that; or a layout in which it is wrong, and then a right move.
        """
        position, flags = self.game.position, self.game.flags
        first, *rest = cell_pages(position, flags | {cell} if flagging else flags, cell)
        if rest[0].beat:
            return [
                first._replace(finding=Refused(WrongAnswer.SAFE if flagging else WrongAnswer.MINE)),
                *rest,
            ]
        if flagging:
            return [rest[0]._replace(finding=Refused(WrongAnswer.UNSURE))]
        # If the task is to decide one cell, a safe cell elsewhere would be no answer.
        proof = [] if self.part.task is Task.DECIDE else prove_any_safe(position, flags, cell)
        return [first._replace(finding=Refused(WrongAnswer.GUESS)), *proof_pages(proof, flags)]

    def _unflagged_mines(self) -> set[Cell]:
        """The mines that single numbers show, and that have no flag yet."""
        return set(cells_in(obvious_mines(self.game.position))) - self.game.flags

    def _cells_hiding_number(self) -> list[Cell]:
        """The covered safe cells that would show the number that a READ task asks for."""
        board, opened = self.part.puzzle.board, self.part.puzzle.opened
        return cells_in((board.counts == self.part.number) & ~(opened | board.mines))

    def _mine_count_page(self, cell: Cell) -> Page:
        """A page that rings a cell, and marks and counts the mines around it."""
        board = self.part.puzzle.board
        mines = {near: Mark(True) for near in board.level.around(cell) if board.mines[near]}
        return Page(Miscounted(len(mines)), mines, ring=cell, stage=[cell])


def _game_at(puzzle: Puzzle) -> Game:
    """Make a game that stands at a puzzle's position, with its flags."""
    game = Game.on(puzzle.board)
    # In a real game, wrong flags may have kept a blank from opening its neighbours.
    held_back = cells_in(spread(puzzle.position.cells == 0) & ~puzzle.opened)
    for cell in held_back:
        game.flag(cell)
    for cell in cells_in(puzzle.opened):
        game.open(cell)
    for cell in [*held_back, *sorted(puzzle.flags)]:  # a second click takes a flag off
        game.flag(cell)
    return game
