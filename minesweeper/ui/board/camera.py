"""Works out which part of the board is in view, and how large. Sizes here are in pixels."""

from collections.abc import Sequence
from math import ceil, floor

from ...engine import Cell, Level, Span
from ..draw.tiles import FULL_SIZE
from ..geometry import Rect, Vector2

# These two are sizes of a cell, in pixels at a density of 1.
READABLE = 14  # a board whose cells would be smaller opens zoomed in
SMALLEST_TARGET = 6  # a smaller cell is too small to aim at
CLOSEST = 112  # the largest cell in layout units, unless the whole board fits with larger ones


def _snap_size(size: float) -> float:
    """Round a cell's size down to a whole number of pixels, or of cells to a pixel."""
    return min(floor(size), FULL_SIZE) if size >= 1 else 1 / ceil(1 / size - 1e-9)


class Camera:
    """The zoom and pan of a board in an area of the window; converts between cells and pixels."""

    def __init__(self, level: Level) -> None:
        """Begin centred on the board. `place` must then give the camera its area."""
        self.level = level
        self.area = Rect(0, 0, 1, 1)
        self._centre = Vector2(level.cols, level.rows) / 2  # in cells
        self._default_size = self._largest_size = self._density = 1.0
        self._zoom: float | None = None  # the cell size that the player chose, before it is snapped

    def place(
        self, area: Rect, unit: float, fixed: int = 0, lent: int = 0, density: float = 1
    ) -> None:
        """Set the area in which the board shows, and work out the default and largest cell sizes.

        `fixed` is a cell size to use, or 0 to choose one. `lent` is height that this screen takes
        from the board: a board that would show whole with that height still shows whole.
        """
        self.area, self._density = area, density
        roomy = min(area.w // self.level.cols, (area.h + lent) // self.level.rows)
        if roomy >= (fixed or READABLE * density):
            self._default_size = min(fixed or self.fit, self.fit)
        else:
            self._default_size = fixed or round(max(36 * unit, 24 * density))
        self._largest_size = min(max(self.fit, self._default_size, CLOSEST * unit), FULL_SIZE)

    @property
    def fit(self) -> float:
        """The largest size of a cell at which the whole board fits in the area."""
        return _snap_size(
            max(min(self.area.w / self.level.cols, self.area.h / self.level.rows), 0.1)
        )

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
        size, area = self.size, self.area
        board = Rect(0, 0, ceil(self.level.cols * size), ceil(self.level.rows * size))
        board.center = area.center
        x, y = map(round, area.center - self._centre * size)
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
        board, size = self.board, self.size
        seen, step = self.visible.move(-board.x, -board.y), max(round(1 / size), 1)
        return (
            slice(floor(seen.top / size), min(ceil(seen.bottom / size), self.level.rows), step),
            slice(floor(seen.left / size), min(ceil(seen.right / size), self.level.cols), step),
        )

    def locate(self, pos: Vector2) -> Vector2:
        """Convert a point of the screen to an x and y in cells from the board's top left."""
        return (pos - self.board.topleft) / self.size

    def cell_at(self, pos: Vector2) -> Cell | None:
        """Return the cell at a point of the screen, or None if no cell shows there."""
        if not self.visible.collidepoint(pos):
            return None
        x, y = self.locate(pos)
        return min(int(y), self.level.rows - 1), min(int(x), self.level.cols - 1)

    def rect(self, cell: Cell) -> Rect:
        """Return the rectangle of `cell` on the screen, in pixels."""
        board, size = self.board, self.size
        return Rect(board.x + cell[1] * size, board.y + cell[0] * size, ceil(size), ceil(size))

    @property
    def too_far(self) -> bool:
        """Whether cells are too small to aim at."""
        return self.size < SMALLEST_TARGET * self._density

    def shows(self, cell: Cell) -> bool:
        """Whether `cell` is in view and large enough to aim at."""
        return not self.too_far and self.visible.collidepoint(self.rect(cell).center)

    def zoom_to_cell(self, cell: Cell) -> None:
        """Bring `cell` into view, and zoom in first if cells are too small to aim at."""
        if self.too_far:
            self._zoom, self._centre = None, Vector2(cell).yx
        self.reveal(cell)

    def centre_on(self, point: Vector2) -> None:
        """Pan so that `point`, an x and y in cells, is in the middle of the view."""
        self._centre = point

    def pan(self, by: Vector2) -> None:
        """Move the board on the screen by this many pixels."""
        self._centre = self.locate(self.area.center - by)

    def reveal(self, cell: Cell) -> None:
        """Pan no more than it takes to show `cell` and the cells around it."""
        wanted = self.rect(cell).inflate(2 * self.size, 2 * self.size)
        self.pan(Vector2(wanted.clamp(self.area).topleft) - wanted.topleft)

    def show_cells(self, cells: Sequence[Cell]) -> None:
        """Zoom and pan to show all of `cells` at a readable size, or else at least the last."""
        if cells:
            rows, cols = (max(side) - min(side) + 2 for side in zip(*cells, strict=True))
            readable = READABLE * self._density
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

    def zoom(self, factor: float, about: Vector2 | None = None) -> None:
        """Multiply the cells' size by `factor`, keeping the point `about` or the middle still."""
        about = Vector2(self.area.center) if about is None else about
        anchor = self.locate(about)
        self._zoom = min(
            max((self._zoom or self.size) * factor, self._smallest_size), self._largest_size
        )
        self._centre = anchor + (self.area.center - about) / self.size

    def zoom_step(self, direction: int) -> None:
        """Zoom in (1) or out (−1) by a step that always shows, however small the cells."""
        before = self.size
        for _ in range(4):
            if self.size == before:
                self.zoom(1.25**direction)

    def zoom_like(self, other: "Camera") -> None:
        """Copy the zoom of another camera, if its board has the same shape."""
        if other.level.shape == self.level.shape:
            self._zoom = other._zoom

    def zoom_to_fit(self) -> None:
        """Zoom so that the whole board is in view."""
        self._zoom = None if self._default_size == self.fit else self.fit

    @property
    def _smallest_size(self) -> float:
        """The size of a cell, in pixels, at which zooming out stops."""
        return min(self.fit, self._default_size, 16)
