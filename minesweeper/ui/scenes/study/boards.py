"""The boards of Study: a draft with its doubts marked, and one that is being edited."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from ....engine import Cell, MouseButton, Tile
from ....play.coach import Coach
from ....play.draft import Draft, Version
from ...board.overlays import draw_cross, draw_cursor, draw_doubt
from ...board.view import BoardView, rim
from ...draw import GAP, Bitmap, Canvas, Viewport, cut
from ...geometry import FRect, Rect, Vector2
from ...platform import STEPS, Command, Commands, Phase, Pointer
from ...widgets import Art, Call, Callback, Piece
from ..boards.shown_board import ShownBoard
from ..scene import Context

Marks = tuple[tuple[Callable[[Canvas, Rect], object], Rect], ...]  # how and where each is drawn

_SURROUND = 20  # units that a picture shows beyond the board's frame, so that a missed row is seen
_DIMMED = 0.45


class DraftBoard(ShownBoard):
    """A draft on screen, with a mark on each cell that may have been misread."""

    def __init__(
        self,
        context: Context,
        view: BoardView,
        coach: Coach,
        draft: Draft,
        invite: Callback | None = None,
    ) -> None:
        super().__init__(context, view, coach, lambda span: draft.now.tiles[span].copy(), invite)
        self.draft = draft

    def describe(self, ui: Viewport) -> list[Piece]:
        """The cells in view, with the coach's drawings and the marks over them."""
        return [*super().describe(ui), self.view.over(ui, _draw_marks, self.marks())]

    def marks(self) -> Marks:
        return self._marks_on(draw_doubt, sorted(self.draft.now.doubtful))

    def _marks_on(self, draw: Callable[[Canvas, Rect], object], cells: Iterable[Cell]) -> Marks:
        """The same mark on those of these cells that are in view."""
        places, visible = map(self.camera.rect, cells), self.camera.visible
        return tuple((draw, place) for place in places if place.colliderect(visible))


class EditedBoard(DraftBoard):
    """A draft whose cells the player changes, beside the screenshot that it was read from.

    There are two ways to work. A tap selects a cell, which `choose` then gives a tile. Or with no
    cell selected, `choose` picks up a tile as a brush, and each tap paints with it.
    """

    def __init__(self, context: Context, draft: Draft) -> None:
        super().__init__(context, BoardView(draft.level), Coach(), draft)
        self.brush: int | None = None
        self.selected = min(draft.now.doubtful, default=None)
        self.clashes: list[Cell] = []
        self._bitmap = Bitmap(draft.now.reading.pixels) if draft.now.reading else None
        self._to_picture = Vector2()  # from a cell to the same cell of the picture, in units
        self._picture = Rect(0, 0, 0, 0)  # the pixels in which that shows
        self._shifts: dict[int | None, Vector2] = {}  # to the board, for each pointer that is down
        self._before_stroke: Version | None = None  # while the held mouse paints
        self._painted: Cell | None = None  # the last cell of that stroke
        self._is_framed = False

    # The picture

    def own_part(self, room: FRect) -> FRect:
        """Leave half of the room to the picture: beside the board or over it, as suits it best."""
        if not self._bitmap:
            return room
        (rows, cols), own = self.camera.shape, room.copy()
        if min(room.w / 2 / cols, room.h / rows) > min(room.w / cols, room.h / 2 / rows):
            self._to_picture = Vector2(-cut(own, "left", (room.w + GAP / 2) / 2).w, 0)
        else:
            self._to_picture = Vector2(0, -cut(own, "top", (room.h + GAP / 2) / 2).h)
        return own.inflate(-_SURROUND, -_SURROUND)

    def describe(self, ui: Viewport) -> list[Piece]:
        """The cells in view, and the same cells of the picture, which follows each pan and zoom."""
        if not self._is_framed and self._bitmap:  # so that all of the reading is seen at first
            self.camera.zoom_to_fit()
        self._is_framed, pieces = True, super().describe(ui)
        if self._bitmap:
            shift, visible = self._to_picture * ui.unit, self.camera.visible
            self._picture = visible.move(round(shift.x), round(shift.y))
            by = self._picture.x - visible.x, self._picture.y - visible.y
            marks = tuple((draw, place.move(*by)) for draw, place in self.marks())
            margin = _SURROUND + 2 * rim(ui)
            draw = Call(_draw_picture, self._bitmap, self._whole_picture(), self._picture, marks)
            pieces.append(Piece(ui.units(self._picture).inflate(margin, margin), Art(draw)))
        return pieces

    def _whole_picture(self) -> FRect:
        """The pixels that all of the screenshot would take, with its cells on those in view."""
        reading, board = self.draft.now.reading, self.camera.board
        assert reading
        grid, (height, width, _) = reading.grid, reading.pixels.shape
        across, down = board.w / (grid.right - grid.left), board.h / (grid.bottom - grid.top)
        x, y = Vector2(board.topleft) - self.camera.visible.topleft + self._picture.topleft
        return FRect(x - grid.left * across, y - grid.top * down, width * across, height * down)

    def marks(self) -> Marks:
        ringed = self._marks_on(_draw_ring, filter(None, [self.view.cursor or self.selected]))
        return *super().marks(), *self._marks_on(draw_cross, self.clashes), *ringed

    # Editing

    def choose(self, tile: int) -> None:
        """Give the tile to the selected cell. With none, pick it up as the brush or put it down."""
        if cell := self.view.cursor or self.selected:
            was_doubtful = cell in self.draft.now.doubtful
            self._put(cell, tile)
            self.selected = None
            if was_doubtful:
                self.go_to_doubt()
        else:
            self.brush = None if tile == self.brush else tile

    def type_tile(self, tile: int) -> None:
        """Give the tile to the cell that the keys act on. A cursor moves on, as in typing."""
        cursor, level = self.view.cursor, self.camera.level
        if cursor and cursor not in self.draft.now.doubtful:
            self._put(cursor, tile)
            following = (cursor[0] * level.cols + cursor[1] + 1) % level.cells
            self.view.place_cursor(divmod(following, level.cols))
        elif not cursor and (cell := self._pointed_at()) and cell != self.selected:
            self._put(cell, tile)
        else:
            self.choose(tile)

    def _pointed_at(self) -> Cell | None:
        pointer = self.context.pointer
        return None if pointer is None else self.camera.cell_at(pointer + self._shift_at(pointer))

    def go_to_doubt(self) -> None:
        """Select the next doubtful cell, and bring it into view."""
        doubtful, after = sorted(self.draft.now.doubtful), self.view.cursor or self.selected
        if doubtful:
            cell = next((each for each in doubtful if not after or each > after), doubtful[0])
            self.camera.reveal(cell)
            self.view.cursor, self.selected = self.view.cursor and cell, cell
            self.brush = None

    def accept_all(self) -> None:
        """Take every doubtful cell as it was read."""
        self.selected = None
        self.draft.accept_all()

    def _put(self, cell: Cell, tile: int, joins_last: bool = False) -> None:
        if self.draft.now.tiles[cell] != tile or cell in self.draft.now.doubtful:
            self.draft.put(cell, tile, joins_last)

    def _flag_or_cover(self, cell: Cell) -> None:
        self._put(cell, Tile.COVERED if self.draft.now.tiles[cell] == Tile.FLAG else Tile.FLAG)

    # Keys

    @property
    def takes_keys(self) -> bool:
        return True

    def commands(self) -> Commands:
        """The keys that cover a cell, flag one and go to the next doubt."""
        return {
            Command.OPEN: partial(self.type_tile, Tile.COVERED),
            Command.FLAG: partial(self.type_tile, Tile.FLAG),
            Command.FIND: self.go_to_doubt,
        }

    def arrow_commands(self, walking: bool) -> Commands:
        return {each: partial(self._step_cursor, by) for each, by in STEPS.items()}

    def _step_cursor(self, by: tuple[int, int]) -> None:
        recent, self.selected, self.brush = [self.selected, (0, 0)], None, None
        self.view.step_cursor(by, recent)

    def escape(self, walking: bool) -> bool:
        """Put down the brush and let go of the selected cell. False if there was neither."""
        held = self.brush is not None or self.selected is not None
        self.brush = self.selected = None
        return held

    # The mouse and fingers

    def _shift_at(self, pos: Vector2) -> Vector2:
        """The way from a point of the picture to that of the board; none from elsewhere."""
        on_picture = self._picture.collidepoint(pos)
        return (Vector2(self.camera.visible.topleft) - self._picture.topleft) * on_picture

    def is_dragging(self, event: Pointer) -> bool:
        return self._before_stroke is not None or super().is_dragging(event)

    def point(self, event: Pointer) -> None:
        """Paint with the mouse's brush, flag with its right button, or else tap and pan."""
        if event.phase is Phase.DOWN:
            self._shifts[event.finger] = self._shift_at(event.pos)
        event = event._replace(pos=event.pos + self._shifts.get(event.finger, Vector2()))
        cell = None if self.camera.too_far else self.camera.cell_at(event.pos)
        button = event.button if event.finger is None and event.phase is Phase.DOWN else None
        if cell and button is MouseButton.RIGHT:
            self._flag_or_cover(cell)
        elif cell and button is MouseButton.LEFT and self.brush is not None:
            self._before_stroke = self.draft.now
        elif self._before_stroke is None:
            super().point(event)
        if cell and self._before_stroke and self.brush is not None:
            for each in _line(self._painted or cell, cell):
                self._put(each, self.brush, joins_last=self.draft.now is not self._before_stroke)
        self._painted = cell if self._before_stroke else None
        if event.phase is Phase.UP:
            self._before_stroke = self._painted = None
            self._shifts.pop(event.finger, None)

    def _tap(self, cell: Cell | None) -> None:
        """Paint the tapped cell or select it; or zoom in on it if the cells are too small."""
        self.view.cursor = None
        if cell and self.camera.too_far:
            self.camera.zoom_to_cell(cell)
            self.selected = cell if self.brush is None else None
        elif cell and self.brush is not None:
            self._put(cell, self.brush)
        else:
            self.selected = None if cell == self.selected else cell

    def _long_press(self, cell: Cell) -> None:
        """Flag a cell that a finger rests on, or take its flag away."""
        if None not in self._touch.fingers and not self.camera.too_far:
            self._flag_or_cover(cell)
            self.context.window.vibrate()

    def leave(self, pause: bool) -> None:
        """Let go of every button and finger, as input now goes elsewhere."""
        super().leave(pause)
        self._before_stroke, self._painted, self._shifts = None, None, {}


def _line(start: Cell, end: Cell) -> list[Cell]:
    """The cells on the straight way between two, with both, so that a quick stroke skips none."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    way = np.linspace(start, end, steps + 1).round().astype(int)
    return [(row, col) for row, col in way.tolist()]


def _draw_ring(ui: Canvas, cell: Rect) -> None:
    """Draw the cursor's ring outside any other mark on a cell."""
    draw_cursor(ui, cell.inflate(wider := 2 * round(7 * ui.unit), wider))


def _draw_marks(ui: Canvas, marks: Marks) -> None:
    for draw, place in marks:
        draw(ui, place)


def _draw_picture(
    bitmap: Bitmap, whole: FRect, cells: Rect, marks: Marks, ui: Canvas, area: FRect
) -> None:
    """Draw the part of a screenshot that is within `area`, and dim it around the marked `cells`.

    `whole` has the pixels that all of it would take.
    """
    frame, (height, width, _) = ui.pixels(area), bitmap.pixels.shape
    ui.fill(frame, "board")
    part = frame.clip(Rect(*map(round, whole)).inflate(-2, -2))
    across, down = width / whole.w, height / whole.h
    crop = (part.x - whole.x) * across, (part.y - whole.y) * down, part.w * across, part.h * down
    if part:
        ui.photo(ui.units(part), bitmap, crop)
    for side in ("top", "bottom"):
        band = frame.move_to(h=abs(getattr(frame, side) - getattr(cells, side)))
        ui.tint(band.move_to(**{side: getattr(frame, side)}), "board", _DIMMED)
    for side in ("left", "right"):
        band = cells.move_to(w=abs(getattr(frame, side) - getattr(cells, side)))
        ui.tint(band.move_to(**{side: getattr(frame, side)}), "board", _DIMMED)
    ui.clip = frame.clip(ui.clip)
    _draw_marks(ui, marks)
