"""Ignoring a press that comes a moment too late, when the screen has changed under the player."""

from enum import Enum, auto

from ....engine import Cell
from ...board.camera import Camera
from ...platform import Command, Key, Phase, Pointer, UiEvent
from ..scene import Context

GUARD_MS = 700  # in which a fast player may still be pressing for the screen that was there
STRAY_MS = 300  # the same, where the player is waiting to play on


class Press(Enum):
    """The kinds of press that a guard can block."""

    CELL = auto()  # with the mouse or a finger
    SAME_CELL = auto()  # as the last one, which makes it a double click
    STRIP = auto()  # anywhere under the board, or on a phone beside it
    FINGER = auto()  # anywhere at all
    ENTER = auto()
    MOVE_KEY = auto()  # one that opens or flags a cell


class Guard:
    """Blocks some kinds of press for a moment, so that one meant for the last screen does nothing.

    Tab ends the moment, as it shows that the player has seen the new screen.
    """

    def __init__(self, context: Context, camera: Camera) -> None:
        self._context, self._camera = context, camera
        self._until: dict[Press, int] = {}
        self._last_cell: Cell | None = None  # that was pressed

    def block(self, *kinds: Press, ms: int = GUARD_MS) -> None:
        """Block these kinds of press from now on, for `ms` milliseconds."""
        for kind in kinds:
            self._until[kind] = max(self._until.get(kind, 0), self._context.now + ms)

    def block_stray_moves(self) -> None:
        """Block a move that was on its way when this board came by itself."""
        self.block(Press.CELL, Press.MOVE_KEY, ms=STRAY_MS)

    def blocks(self, event: UiEvent) -> bool:
        """Whether to ignore this event. Give it every event, as it learns from them too.

        Tab ends all blocking, and a press is remembered for telling a double click.
        """
        if isinstance(event, Key) and event.name == "tab":
            self._until.clear()
        blocked = (kind for kind, until in self._until.items() if self._context.now < until)
        is_blocked = any(self._is_of(kind, event) for kind in blocked)
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            self._last_cell = self._camera.cell_at(event.pos)
        return is_blocked

    def _is_of(self, kind: Press, event: UiEvent) -> bool:
        """Whether an event is a press of this kind."""
        match kind, event:
            case Press.ENTER | Press.MOVE_KEY, Key("return"):
                return True
            case Press.MOVE_KEY, Key(name):
                settings, moves = self._context.store.settings, (Command.OPEN, Command.FLAG)
                return any(name == c.key(settings) and not c.has_lost_key(settings) for c in moves)
            case Press.CELL, Pointer(Phase.DOWN, pos):
                return self._camera.cell_at(pos) is not None
            case Press.SAME_CELL, Pointer(Phase.DOWN, pos):
                return self._last_cell is not None and self._camera.cell_at(pos) == self._last_cell
            case Press.STRIP, Pointer(Phase.DOWN, pos):
                area = self._camera.area
                return pos.y > area.bottom or (self._context.on_phone and pos.x > area.right)
            case Press.FINGER, Pointer(Phase.DOWN, finger=finger):
                return finger is not None
        return False
