"""Works out which part of the board is in view, and how large. Sizes here are in pixels."""

from collections.abc import Sequence
from math import ceil, floor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...engine import Cell, Level, Span
from ..draw.tiles import FULL_SIZE
from ..geometry import Rect, Vector2

T = TypeVar("T")
Scalar = TypeVar("Scalar", bound=np.generic)

# These are sizes of a cell, in pixels at a density of 1.
READABLE = 14  # a board whose cells would be smaller opens zoomed in
FINGERTIP = 22  # the same, for a finger
ROOMY = 32  # that a finger gets on a board which it must pan anyway
SMALLEST_TARGET = 6  # a smaller cell is too small to aim at
SMALLEST_TAP = 13  # the same, for a finger
CLOSEST = 112  # the largest cell in layout units, unless the whole board fits with larger ones
_NEARLY = 0.7  # the share of a close-up's size that is large enough


def _snap_size(size: float) -> float:
    """Round a cell's size down to a whole number of pixels, or of cells to a pixel."""
    return min(floor(size), FULL_SIZE) if size >= 1 else 1 / ceil(1 / size - 1e-9)


class Camera:
    """The zoom and pan of a board in an area of the window; converts between cells and pixels.

    A `turned` board shows with its rows as columns. Cells, spans and points in cells are always
    the board's own, both in and out; `as_seen` and `block_as_seen` give what is on the screen.
    """

    def __init__(self, level: Level) -> None:
        """Begin centred on the board. `place` must then give the camera its area."""
        self.level = level
        self.turned = self.by_finger = False
        self.area = self._room = Rect(0, 0, 1, 1)  # the area is less while a card is in the room
        self._centre = Vector2(level.cols, level.rows) / 2  # in cells
        self._default_size = self._largest_size = self.density = 1.0
        self._zoom: float | None = None  # the cell size that the player chose, before it is snapped
        self._own_view: tuple[float | None, Vector2] | None = None  # to go back to from a close-up
        self._placed: tuple[object, Rect] = None, self.area  # the board, after what decided it

    def as_seen(self, pair: tuple[T, T]) -> tuple[T, T]:
        """Convert a row and a column of the board to those on the screen, or back again."""
        return (pair[1], pair[0]) if self.turned else pair

    def block_as_seen(self, block: NDArray[Scalar]) -> NDArray[Scalar]:
        """Return an array with a value for each of some cells, as they lie on the screen."""
        return np.ascontiguousarray(block.T) if self.turned else block

    def point_as_seen(self, point: Vector2) -> Vector2:
        """Convert an x and y along the board to those along the screen, or back again."""
        return point.yx if self.turned else point

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns that the board has on the screen."""
        return self.as_seen(self.level.shape)

    def place(
        self, area: Rect, unit: float, fixed: int = 0, lent: int = 0, density: float = 1
    ) -> None:
        """Set the area in which the board shows, and work out the default and largest cell sizes.

        `fixed` is a cell size to use, or 0 to choose one. `lent` is height that this screen takes
        from the board: a board that would show whole with that height still shows whole.
        """
        self.area, self._room, self.density = area, area, density
        rows, cols = self.shape
        least = self._fingertip if self.by_finger else READABLE * density
        if min(area.w // cols, (area.h + lent) // rows) >= (fixed or least):
            self._default_size = min(fixed or self.fit, self.fit)
        elif self.by_finger and not fixed:
            one_way = max(area.w // cols, area.h // rows)  # at which it pans along one side only
            roomy = round(ROOMY * density)
            self._default_size = min(one_way, roomy) if one_way >= least else roomy
        else:
            self._default_size = fixed or round(max(36 * unit, 24 * density))
        self._largest_size = min(max(self.fit, self._default_size, CLOSEST * unit), FULL_SIZE)

    def narrow_to(self, area: Rect) -> None:
        """Show the board in only this part of the area that `place` gave, moving it least.

        It shrinks only if it then shows whole, with cells that a finger can still hit.
        """
        whole, self.area = self._default_size <= self.fit, area
        if whole and self.fit >= self._fingertip:
            self._default_size = min(self._default_size, self.fit)

    @property
    def _fingertip(self) -> int:
        return floor(FINGERTIP * self.density)

    @property
    def fit(self) -> float:
        """The largest size of a cell at which the whole board fits in the area."""
        rows, cols = self.shape
        return _snap_size(max(min(self.area.w / cols, self.area.h / rows), 0.1))

    @property
    def size(self) -> float:
        """The side of a cell in pixels, at the present zoom."""
        return (
            self._default_size
            if self._zoom is None
            else _snap_size(max(self._zoom, self._smallest_size))
        )

    @property
    def board(self) -> Rect:
        """The rectangle of the whole board in pixels, which may reach outside the area.

        Along a side that fits it is centred, and along one that does not it leaves no gap.
        """
        facts = self.size, self.area, self._room, self._centre, self.turned
        if facts != self._placed[0]:  # a frame asks a dozen times
            self._placed = facts, self._place_board()
        return self._placed[1].copy()

    def _place_board(self) -> Rect:
        size, area, (rows, cols) = self.size, self.area, self.shape
        board = Rect(0, 0, ceil(cols * size), ceil(rows * size))
        board.center = self._room.center
        if area != self._room:
            board = board.clamp(area)
        x, y = map(round, self._room.center - self.point_as_seen(self._centre) * size)
        if board.w > area.w:
            board.x = min(max(x, area.right - board.w), area.x)
        if board.h > area.h:
            board.y = min(max(y, area.bottom - board.h), area.y)
        return board

    @property
    def visible(self) -> Rect:
        """The rectangle of the part of the board that is in view, in pixels."""
        return self.board.clip(self.area)

    @property
    def span(self) -> Span:
        """The rows and columns in view, as slices. They skip cells that are under a pixel."""
        board, size, (rows, cols) = self.board, self.size, self.shape
        seen, step = self.visible.move(-board.x, -board.y), max(round(1 / size), 1)
        down = slice(floor(seen.top / size), min(ceil(seen.bottom / size), rows), step)
        across = slice(floor(seen.left / size), min(ceil(seen.right / size), cols), step)
        return self.as_seen((down, across))

    def locate(self, pos: Vector2) -> Vector2:
        """Convert a point of the screen to an x and y in cells from the board's top left."""
        return self.point_as_seen(pos - self.board.topleft) / self.size

    def pixel(self, point: Vector2) -> Vector2:
        """Convert an x and y in cells from the board's top left to a point of the screen."""
        return self.point_as_seen(point) * self.size + self.board.topleft

    def cell_at(self, pos: Vector2) -> Cell | None:
        """Return the cell at a point of the screen, or None if no cell shows there."""
        if not self.visible.collidepoint(pos):
            return None
        x, y = self.locate(pos)
        return min(int(y), self.level.rows - 1), min(int(x), self.level.cols - 1)

    def rect(self, cell: Cell) -> Rect:
        """Return the rectangle of `cell` on the screen, in pixels."""
        board, size, (row, col) = self.board, self.size, self.as_seen(cell)
        return Rect(board.x + col * size, board.y + row * size, ceil(size), ceil(size))

    @property
    def too_far(self) -> bool:
        """Whether cells are too small to aim at."""
        return self.size < (SMALLEST_TAP if self.by_finger else SMALLEST_TARGET) * self.density

    def shows(self, cell: Cell) -> bool:
        """Whether `cell` is in view and large enough to aim at."""
        return not self.too_far and self.visible.collidepoint(self.rect(cell).center)

    def is_at_cut(self, cell: Cell) -> bool:
        """Whether the edge of the view cuts off a third of `cell` or more."""
        whole = self.rect(cell)
        seen = whole.clip(self.area)
        return 3 * seen.w * seen.h <= 2 * whole.w * whole.h

    def zoom_to_cell(self, cell: Cell) -> None:
        """Bring `cell` into view, and zoom in first if cells are too small to aim at."""
        if self.too_far:
            self._zoom, self._centre = None, Vector2(cell).yx
        self.reveal(cell)

    def centre_on(self, point: Vector2) -> None:
        """Pan so that `point`, an x and y in cells, is in the middle of the view."""
        self._hold(point, Vector2(self.area.center))

    def _hold(self, point: Vector2, pos: Vector2) -> None:
        """Pan so that `point`, an x and y in cells, is at the pixel `pos`."""
        self._centre = point + self.point_as_seen(self._room.center - pos) / self.size

    def pan(self, by: Vector2) -> None:
        """Move the board on the screen by this many pixels."""
        self._centre = self.locate(self._room.center - by)

    def reveal(self, cell: Cell) -> None:
        """Pan no more than it takes to show `cell` and the cells around it."""
        wanted = self.rect(cell).inflate(2 * self.size, 2 * self.size)
        self.pan(Vector2(wanted.clamp(self.area).topleft) - wanted.topleft)

    def show_cells(self, cells: Sequence[Cell]) -> None:
        """Zoom and pan to show all of `cells` at a readable size, or else at least the last."""
        if cells:
            cols, rows = self._bounds(cells).inflate(1, 1).size
            readable = READABLE * self.density
            fitting = max(
                min(self.area.w // cols, self.area.h // rows, self._default_size), readable
            )
            if self.size < min(readable, self._default_size) or (
                self.size > self.fit
                and (cols * self.size > self.area.w or rows * self.size > self.area.h)
            ):
                self._zoom = None if fitting >= self._default_size else max(fitting, self.fit)
        for cell in cells:
            self.reveal(cell)

    def close_in(
        self, cells: Sequence[Cell], settings: Sequence[Sequence[Cell]], size: float
    ) -> None:
        """Show `cells` in the middle, at up to this size, until `step_back`.

        The first of their `settings` that there is room for shows too, so that the view keeps still
        while a proof stays there.
        A board that shows whole with cells nearly as large is left as it is.
        """
        is_new, area, enough = self._own_view is None, self.area, size * _NEARLY
        self._own_view = self._own_view or (self._zoom, self._centre)
        for bounds in (self._bounds([*setting, *cells]) for setting in (*settings, ())):
            fitting = min(area.w // (bounds.w + 2), area.h // (bounds.h + 2), floor(size))
            if fitting >= enough:
                break
        whole = min(self.fit, self._default_size)
        if whole >= min(enough, fitting) and whole >= READABLE * self.density:
            self._zoom = whole
        elif is_new or self.size != fitting or not all(map(self.shows, cells)):
            self._zoom = max(fitting, READABLE * self.density)
            self.centre_on(self.point_as_seen(Vector2(bounds.size) / 2 + bounds.topleft))
        for cell in cells:
            self.reveal(cell)

    @property
    def is_close(self) -> bool:
        """Whether the view is that of `close_in`, and not the player's own."""
        return self._own_view is not None

    def step_back(self) -> bool:
        """Go back to the view from before `close_in`. False if there has been none."""
        own, self._own_view = self._own_view, None
        if own:
            self._zoom, self._centre = own
        return own is not None

    def _bounds(self, cells: Sequence[Cell]) -> Rect:
        """Return the rectangle around `cells`, in the columns and rows of the screen."""
        rows, cols = zip(*map(self.as_seen, cells), strict=True)
        return Rect(min(cols), min(rows), max(cols) - min(cols) + 1, max(rows) - min(rows) + 1)

    def zoom(self, factor: float, about: Vector2 | None = None) -> None:
        """Multiply the cells' size by `factor`, keeping the point `about` or the middle still."""
        about = Vector2(self.area.center) if about is None else about
        anchor = self.locate(about)
        self._zoom = min(
            max((self._zoom or self.size) * factor, self._smallest_size), self._largest_size
        )
        self._hold(anchor, about)

    def zoom_step(self, direction: int) -> None:
        """Zoom in (1) or out (−1) by a step that always shows, however small the cells."""
        before = self.size
        for _ in range(4):
            if self.size == before:
                self.zoom(1.25**direction)

    def zoom_like(self, other: "Camera") -> None:
        """Copy the zoom of another camera, if its board has the same shape."""
        if other.level.shape == self.level.shape:
            self._zoom = other._own_view[0] if other._own_view else other._zoom

    def zoom_to_fit(self) -> None:
        """Zoom so that the whole board is in view."""
        self._zoom = None if self._default_size == self.fit else self.fit

    @property
    def _smallest_size(self) -> float:
        """The size of a cell, in pixels, at which zooming out stops."""
        return min(self.fit, self._default_size, FULL_SIZE if self.by_finger else 16)
