"""A game as mouse events that play the same in every program.

Programs agree on what left and right do, and on a middle click by itself. They differ on Shift,
on left-click chords, on question marks, on middle with another button, and on all but plain clicks
before the first open. So the trace is cut into gestures, each from a press until every button is
up. A gesture that all agree on is kept, and any other gives way to one instant click for each
thing that it did.
"""

from collections import deque

from ..engine import (
    BUTTON_FOR,
    BUTTON_OF,
    CELL_PIXELS,
    PRESS,
    RELEASE,
    Action,
    Clicks,
    Dialect,
    Game,
    Input,
    Kind,
    Mouse,
    MouseEvent,
    Move,
    Status,
    cells_in,
)
from ..model import GameRecord
from ..text import tr
from .content import NOTHING_OPENED, Content, FormatError, ReplayFile, check_events
from .recording import check_length, with_progress

PORTABLE_SHARE = 0.6  # the share of an export that `portable` takes

_ACTIONS = {Kind.OPEN: Action.OPEN, Kind.CHORD: Action.CHORD}  # any other move is a right click
_LEFT_AND_RIGHT = {Input.LEFT_DOWN, Input.LEFT_UP, Input.RIGHT_DOWN, Input.RIGHT_UP}
# What each input becomes when its gesture is made with the middle button.
_BY_MIDDLE = {
    **dict.fromkeys(Input, Input.MIDDLE_DOWN),
    **dict.fromkeys(RELEASE.values(), Input.MIDDLE_UP),
    Input.MOVE: Input.MOVE,
}


def record_of(content: Content, name: str) -> GameRecord:
    """The game in a replay, to export in the named format. Other content is a `FormatError`."""
    if not isinstance(content, ReplayFile):
        raise FormatError(
            tr("{format} holds a replay, and this has no moves; write it as .txt", format=name)
        )
    return content.record


def on_new_board(record: GameRecord) -> bool:
    """Whether an export may say that nobody knew the board and that nothing helped."""
    return record.origin.sets_records and not (record.game.helped or record.exposed)


def portable(record: GameRecord) -> tuple[Game, list[MouseEvent]]:
    """The game as other programs know it, and the events that play it."""
    game = _standard_game(record.game)
    writer = _ClickWriter(game, record.trace, left_chords=False)
    if writer.mouse.clicks.left > record.clicks.left:  # so some of them were counted as chords
        writer = _ClickWriter(game, record.trace, left_chords=True)
    if record.game.rules.clock_from_deal and (first := writer.events[0]).at:
        # A file's clock starts at its first event, so there must be one at the deal.
        writer.events.insert(0, first._replace(at=0, input=Input.MOVE))
    check_events(len(writer.events))
    check_length(writer.events[-1].at - writer.events[0].at)
    return game, writer.events


def _standard_game(played: Game) -> Game:
    """A game replayed with only its opens and flags: no question marks, help or take-backs.

    A hit in a race becomes a flag on each mine that it set off.
    """
    moves: list[Move] = []
    for index, move in enumerate(played.moves):
        if move.kind is Kind.TAKE_BACK:
            moves.pop()
        elif move.kind is Kind.FREEZE:
            moves[-1:] = (Move(move.at, Kind.FLAG, *at) for at in played.before(index).hit_mines)
        elif move.kind not in (Kind.HELP, Kind.GIVE_UP):
            moves.append(move)
    if played.board is None or not any(move.opens for move in moves):
        raise FormatError(tr(NOTHING_OPENED))
    game = Game.on(played.board)
    for move in with_progress(moves, 0, 0):
        if move.kind not in (Kind.QUESTION, Kind.CLEAR):
            game.play(move)
        elif game.interpret(Action.FLAG, move.cell) is Kind.CLEAR:
            game.play(move._replace(kind=Kind.CLEAR))
    if played.status is Status.WON:  # flags alone win in no other program
        for cell in with_progress(cells_in(~played.board.mines & (game.position.cells < 0)), 0, 0):
            game.open(cell)
    return game


class _ClickWriter:
    """Turns a game's moves and mouse trace into `events` that play alike in every program.

    The moves have the last word: one that no event explains gets a click of its own, and a click
    whose move is not among them is left out.
    """

    def __init__(self, whole: Game, trace: list[MouseEvent], left_chords: bool) -> None:
        self.events: list[MouseEvent] = []
        self._game, self._moves = whole.before(0), deque(whole.moves)
        self.mouse = Mouse(self._game, Clicks(), Dialect(left_chords=left_chords))
        self._off_board = whole.level.cols * CELL_PIXELS, whole.level.rows * CELL_PIXELS
        self._begin_gesture()
        for event in with_progress(trace, 0, PORTABLE_SHARE):
            while self._moves and self._moves[0].at < event.at:
                self._click_next_move()
            if not self._game.live:
                break
            self._follow(event)
        for _ in with_progress(range(len(self._moves)), PORTABLE_SHARE, PORTABLE_SHARE):
            self._click_next_move()
        self._end_gesture()

    def _begin_gesture(self) -> None:
        """Forget the last gesture, and start collecting the events of the next."""
        self._path: list[MouseEvent] = []  # as recorded
        self._instant: list[MouseEvent] = []  # the same path, with an instant click for each action
        self._actions: list[Action] = []
        # It does what the moves say, and its presses and releases alternate. Before the first open
        # it also stays on the board, and wastes no click.
        self._regular = True
        self._early = self._game.status is Status.READY

    def _follow(self, event: MouseEvent) -> None:
        """Add one recorded mouse event to the gesture, which ends once every button is up."""
        mouse, code = self.mouse, event.input
        if code is Input.MARKS:
            return
        if button := BUTTON_OF.get(code):
            self._regular &= (button in mouse.held) == (code is RELEASE[button])
        action = mouse.handle(event)
        if mouse.cell is None:
            event = MouseEvent(event.at, code, *self._off_board)
        self._path.append(event)
        if code is not Input.MOVE:
            self._regular &= mouse.cell is not None or not self._early
        if action and self._play_action(action, event):
            self._add_instant_click(action, event)
        else:
            self._instant.append(event if code is Input.MOVE else event._replace(input=Input.MOVE))
        if not mouse.held:
            self._end_gesture()

    def _play_action(self, action: Action, event: MouseEvent) -> bool:
        """Play the action if it is the game's next move, and return whether to keep its click.

        A wasted click is kept too, once a cell is open.
        """
        game, cell = self._game, self.mouse.cell
        assert cell
        kind = game.interpret(action, cell)
        if kind is not None and self._moves and self._moves[0] == Move(event.at, kind, *cell):
            game.play(self._moves.popleft())
            return True
        is_wasted = kind is None and game.first_open is not None
        self._regular &= is_wasted
        return is_wasted

    def _click_next_move(self) -> None:
        """Play the next move, which no mouse event explains, and write an instant click for it."""
        move = self._moves.popleft()
        place = MouseEvent.on(move.cell, move.at, Input.MOVE)
        for last in (self._path or self.events)[-1:]:
            if last.cell(self._game.level) == move.cell:
                place = last._replace(at=move.at)
        self._game.play(move)
        self._add_instant_click(_ACTIONS.get(move.kind, Action.FLAG), place)
        self._regular = False
        if not self.mouse.held:
            self._end_gesture()

    def _add_instant_click(self, action: Action, place: MouseEvent) -> None:
        """Add a press and a release at one place and time, of the button that does `action`."""
        self._actions.append(action)
        self._instant += (place._replace(input=of[BUTTON_FOR[action]]) for of in (PRESS, RELEASE))

    def _end_gesture(self) -> None:
        """Write the gesture to `events`: as a middle click, as recorded, or as instant clicks."""
        codes = {event.input for event in self._path if event.input is not Input.MOVE}
        is_chord = self._actions == [Action.CHORD]
        if self._regular and is_chord and len(set(map(BUTTON_OF.get, codes))) == 1:
            self.events += (each._replace(input=_BY_MIDDLE[each.input]) for each in self._path)
        else:
            is_portable = self._regular and codes and codes <= _LEFT_AND_RIGHT
            self.events += self._path if is_portable else self._instant
        self._begin_gesture()
