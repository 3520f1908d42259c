"""The board on screen: the cells in view, their animations, and what is drawn over them."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...engine import Cell, Game, Kind, Level, Move, Span, Tile, Tiles, neighbour_counts
from ...play.coach import Coach
from ...play.findings import Page
from ..draw import Canvas, Ink, Viewport
from ..draw.tiles import CROWDED, START
from ..geometry import FRect, Rect, Vector2
from ..widgets import Args, Art, Call, Memo, Piece
from .camera import Camera
from .effects import BLAST_MS, POP_MS, RIPPLE_MS, Ripple, pop_scale
from .lanes import Lane
from .overlays import draw_cursor, draw_odds
from .sketch import Sketch
from .turning import turned_page

Scalar = TypeVar("Scalar", bound=np.generic)

TileSource = Callable[[Span], Tiles]  # gives the tiles of a block of rows and columns

MARGIN = 12  # the width of the frame around the cells


def rim(ui: Viewport) -> float:
    """Return the width of the frame around the cells. A phone has little to spare for it."""
    return MARGIN / 2 if ui.phone else MARGIN


def tile_at(source: TileSource, cell: Cell) -> int:
    """Return the tile that `source` shows at one cell."""
    row, col = cell
    return int(source(np.s_[row : row + 1, col : col + 1]).item())


class Snapshot(Generic[Scalar]):
    """Wraps an array that will not change, so that a widget can compare it by its contents."""

    def __init__(self, array: NDArray[Scalar]) -> None:
        self.array = array

    def __eq__(self, other: object) -> bool:
        """Whether the two arrays have the same shape and bytes, so that NaN equals NaN."""
        return (
            isinstance(other, Snapshot)
            and self.array.shape == other.array.shape
            and self.array.tobytes() == other.array.tobytes()
        )


class BoardView:
    """Describes a board as pieces to draw, and keeps its camera, cursor and animations."""

    def __init__(self, level: Level) -> None:
        self.camera = Camera(level)
        self.cursor: Cell | None = None  # the cell that the keys act on
        self.flagging = False  # a phone's switch is set so that a tap flags, and a hold digs
        self.lanes: Callable[[], list[Lane]] = list  # over the board, in a race
        self.animation_ends = 0  # the time at which the last animation ends
        self.announced: Tiles | None = None  # the tiles as a screen reader was last told of them
        self._drawn: tuple[Span, Tiles] | None = None
        self._ripple: Ripple | None = None
        self._pop: tuple[Cell, int] | None = None
        self._count_flags = Memo(_count_flags)

    @classmethod
    def of(cls, game: Game) -> "BoardView":
        """Return a new view of `game`, centred on the cell that was last played."""
        view = cls(game.level)
        if game.last_cell:
            view.camera.centre_on(Vector2(game.last_cell).yx)
        return view

    def animate(self, move: Move, now: int, blast: bool = False) -> None:
        """Start the animation of a move: a flag's pop, a ripple of opening cells, or a blast."""
        self._ripple = self._pop = None
        if move.kind is Kind.FLAG:
            self._pop, self.animation_ends = (move.cell, now), now + POP_MS
        elif self._drawn and move.opens:
            self._ripple = Ripple(move.cell, now, BLAST_MS if blast else RIPPLE_MS, *self._drawn)
            self.animation_ends = now + self._ripple.length

    def frame(self, ui: Viewport, empty: bool = False, ink: Ink = "board") -> Piece:
        """Return the piece that draws the frame around the cells, filled in if it is `empty`."""
        visible = self.camera.visible
        return Piece(ui.units(visible), Art(Call(_draw_bed, visible, empty, ink)))

    def cells(
        self,
        ui: Viewport,
        source: TileSource,
        now: int,
        pressed: Iterable[Cell] = (),
        start: Cell | None = None,
        tint: bool = False,
        frame: Ink = "board",
    ) -> list[Piece]:
        """Return the pieces that draw the frame and the cells in view, with any animation.

        `pressed` cells look pushed in, and `start` has the start mark. With `tint`, a number that
        has too many flags around it is coloured.
        """
        camera = self.camera
        rows, cols = span = camera.span
        self._drawn = span, source(span)
        tiles = self._drawn[1].copy()
        if now >= self.animation_ends:
            self._ripple = self._pop = None
        if self._ripple and self._ripple.span == span:
            self._ripple.apply(tiles, now)
        if tint and camera.size >= 8:
            tiles += (tiles < self._flags_around(source, span)) * np.int8(CROWDED)

        def swap(cell: Cell, old: tuple[int, ...], new: int) -> bool:
            """Show `cell` as `new` if it is in view and one of `old`; return whether it was."""
            place = (cell[0] - rows.start) // rows.step, (cell[1] - cols.start) // cols.step
            shown = 0 <= place[0] < tiles.shape[0] and 0 <= place[1] < tiles.shape[1]
            if found := shown and tiles[place] in old:
                tiles[place] = new
            return found

        for cell in pressed:
            swap(cell, (Tile.COVERED, Tile.QUESTION), 0)
        if start:
            swap(start, (Tile.COVERED,), START)
        pop = self._pop if self._pop and swap(self._pop[0], (Tile.FLAG,), Tile.COVERED) else None

        first = camera.rect((rows.start, cols.start))
        block = self.over(ui, _draw_cells, first, self._seen(tiles), rows.start + cols.start)
        pieces = [self.frame(ui, ink=frame), block]
        if pop:
            growth = round(camera.size * (pop_scale(now - pop[1]) - 1))
            pieces.append(self.over(ui, _draw_flag, camera.rect(pop[0]).inflate(growth, growth)))
        return pieces

    def _seen(self, block: NDArray[Scalar]) -> Snapshot[Scalar]:
        """Return a snapshot of a block of cells, as they lie on the screen."""
        return Snapshot(self.camera.block_as_seen(block))

    def page_as_seen(self, page: Page) -> Page:
        """Return a page of the coach's with its cells as they lie on the screen."""
        return turned_page(page) if self.camera.turned else page

    def _flags_around(self, source: TileSource, span: Span) -> Tiles:
        """Return the number of flags around each cell of `span`, with those just outside it."""
        rows, cols = span
        top, left = min(rows.start, 1), min(cols.start, 1)
        tiles = source(np.s_[rows.start - top : rows.stop + 1, cols.start - left : cols.stop + 1])
        counts = self._count_flags(Snapshot(tiles))
        return counts[top : top + rows.stop - rows.start, left : left + cols.stop - cols.start]

    def advice(self, ui: Viewport, source: TileSource, coach: Coach) -> list[Piece]:
        """Return the pieces that draw the coach's odds and its page's marks over the cells."""
        camera, pieces, page = self.camera, [], coach.picture
        rows, cols = span = camera.span
        first = camera.rect((rows.start, cols.start))
        chances = page.odds
        if coach.odds.chances is not None and not (page.beat or (coach.asking and page.marks)):
            chances = coach.odds.chances
        if chances is not None:
            odds = self._seen(chances[span])
            pieces.append(self.over(ui, _draw_odds, first, odds, self._seen(source(span))))
        page = page._replace(odds=None)  # an array cannot be compared
        if (page.marks or page.lit or page.ring or page.beat) and not camera.too_far:
            corner, tiles = camera.as_seen((rows.start, cols.start)), self._seen(source(span))
            pieces.append(self.over(ui, _draw_page, first, corner, tiles, self.page_as_seen(page)))
        return pieces

    # The keyboard's cursor

    def at_cursor(self, act: Callable[[Cell], object], recent: Iterable[Cell | None]) -> None:
        """Call `act` with the cursor's cell. If the cursor is not in view, only show it."""
        if self.cursor and self.camera.shows(self.cursor):
            act(self.cursor)
        else:
            self.show_cursor(recent)

    def step_cursor(self, by: tuple[int, int], recent: Iterable[Cell | None]) -> None:
        """Move the cursor `by` rows and columns of the screen. If it is not in view, show it."""

        def step(cell: Cell) -> None:
            """Put the cursor `by` away from `cell`, stopping at the board's edge."""
            last = np.subtract(self.camera.level.shape, 1)
            row, col = np.clip(np.add(cell, self.camera.as_seen(by)), 0, last).tolist()
            self.place_cursor((row, col))

        self.at_cursor(step, recent)

    def show_cursor(self, recent: Iterable[Cell | None]) -> None:
        """Show the cursor: where it is, on a `recent` cell in view, or else in the middle."""
        camera = self.camera
        seen = (cell for cell in (self.cursor, *recent) if cell and camera.shows(cell))
        self.place_cursor(next(seen, camera.cell_at(Vector2(camera.area.center)) or (0, 0)))

    def place_cursor(self, cell: Cell) -> None:
        """Put the cursor on `cell`, and bring that into view."""
        self.cursor = cell
        self.camera.zoom_to_cell(cell)

    def cursor_ring(self, ui: Viewport, cell: Cell) -> Piece:
        """Return the piece that draws the cursor's ring around `cell`."""
        return self.over(ui, draw_cursor, self.camera.rect(cell))

    def over(self, ui: Viewport, draw: Callable[[Canvas, *Args], object], *facts: *Args) -> Piece:
        """Return a piece that calls `draw(canvas, *facts)`, cut off where the visible cells end."""
        visible = self.camera.visible
        return Piece(ui.units(visible), Art(Call(_draw_within, visible, draw, facts)))


def _draw_within(
    clip: Rect,
    draw: Callable[[Canvas, *Args], object],
    facts: tuple[*Args],
    ui: Canvas,
    area: FRect,
) -> None:
    """Call `draw(ui, *facts)` with the canvas clipped to `clip`."""
    ui.clip = clip.clip(ui.clip)
    draw(ui, *facts)


def _draw_page(ui: Canvas, first: Rect, corner: Cell, tiles: Snapshot[np.int8], page: Page) -> None:
    """Draw a page of the coach's on a block of tiles, whose cell `corner` is at `first`."""
    Sketch(ui, first, corner, tiles.array).draw(page, margin=round(1.6 * rim(ui) * ui.unit))


def _draw_bed(inside: Rect, empty: bool, ink: Ink, ui: Canvas, area: FRect) -> None:
    """Draw the frame around the pixels `inside`, and fill those too if the board is `empty`."""
    ui.frame(inside, rim(ui), ink)
    if empty:
        ui.fill(inside, "board")


def _draw_cells(ui: Canvas, first: Rect, tiles: Snapshot[np.int8], parity: int) -> None:
    """Draw a block of tiles whose top left cell is at `first`."""
    ui.cells(tiles.array, first.topleft, first.w, parity)


def _draw_flag(ui: Canvas, place: Rect) -> None:
    """Draw the flag's sprite, scaled to the pixels `place`."""
    ui.sprite("tiles/flag", ui.units(place))


def _draw_odds(
    ui: Canvas, first: Rect, odds: Snapshot[np.float64], tiles: Snapshot[np.int8]
) -> None:
    """Draw the odds from snapshots of them and of the tiles under them."""
    draw_odds(ui, first, odds.array, tiles.array)


def _count_flags(tiles: Snapshot[np.int8]) -> Tiles:
    """Return the number of flags, right or wrong, around each cell."""
    flags = (tiles.array == Tile.FLAG.value) | (tiles.array == Tile.WRONG_FLAG.value)
    return neighbour_counts(flags)
