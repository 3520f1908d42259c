"""Par as a game to watch, and as one to play: untimed, with every click counted."""

from ..engine import Action, Board, Cell, Game, Level, MouseButton, MouseEvent, Move, Status
from ..model import MODES, EffectiveMoves, GameRecord, Origin
from ..solver import no_guess_board
from ..solver.par.shortest import check_par, shortest_way
from ..storage import Store
from .session import Session

CLICK_MS = 500  # from one click of par to the next, when it is watched


def par_replay(record: GameRecord) -> GameRecord:
    """A game in which par is played on the board of this one. It takes up to a second."""
    assert record.game.board
    game = Game.on(record.game.board)
    for number, (action, cell) in enumerate(shortest_way(record.game.board, record.first_cell)):
        game.act(action, cell, number * CLICK_MS)
    return GameRecord(game)


def deal_for_par(level: Level, board: Board | None = None) -> tuple[GameRecord, int]:
    """A game to play for par, on this board again or on a new one, and its par. It is slow."""
    check_par(level)
    start, mode = (level.rows // 2, level.cols // 2), MODES["no-guess"]
    board = board or no_guess_board(level, start)
    record = GameRecord(Game.on(board, mode.rules), mode, Origin.PAR, start)
    return record, len(shortest_way(board, start))


class ParSession(Session):
    """A game that has no clock and is never saved. It counts clicks, and notes the wasted ones.

    A click counts if it is on a cell. Flags that the game places by itself count too.
    """

    timed = False
    seconds = 0

    def __init__(self, record: GameRecord, store: Store, par: int) -> None:
        super().__init__(record, store, kept=False)
        self.par = par
        self.wasted: list[Cell] = []  # clicks that changed nothing, or that undid or redid a flag
        self.clicks = 0
        self.just_wasted = False  # by the latest click
        self._effective = EffectiveMoves(self.game, blind=True)  # so that it shows no wrong flag
        self._idle_right: Cell | None = None  # a press that may yet become half of a chord

    def point(self, event: MouseEvent) -> None:
        """Take a mouse event. A right press that did nothing counts once it is let go alone."""
        super().point(event)
        if self.mouse.armed is Action.CHORD:
            self._idle_right = None
        elif self._idle_right and MouseButton.RIGHT not in self.mouse.held:
            self._count(self._idle_right, wasted=True)
            self._idle_right = None

    def _act(self, action: Action, cell: Cell) -> None:
        """Carry out an action, and count it if it made no move. Moves are counted as they come."""
        made = self.clicks
        super()._act(action, cell)
        if self.clicks > made or self.game.status is Status.READY or self.coach.asking:
            return
        if action is Action.FLAG and MouseButton.RIGHT in self.mouse.held:
            self._idle_right = cell
        else:
            self._count(cell, wasted=True)

    def _after_move(self, move: Move) -> None:
        """Count a move, before anyone hears of it. A click on a mine is not a wasted one."""
        self._count(move.cell, wasted=not (move.opens or self._effective.update()[-1]))
        super()._after_move(move)

    def _count(self, cell: Cell, wasted: bool) -> None:
        self.clicks += 1
        self.wasted += [cell] * wasted
        self.just_wasted = wasted
