"""The page on which the player shows where the board lies in a screenshot."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ....background import NO_JOB, start
from ....play.draft import MOST_SIDE
from ....screenshots.reading import Grid, Pixels
from ....screenshots.screenshot import grid_within
from ....text import tr, translatable
from ...draw import GAP, GUTTER, SMALL, Bitmap, Canvas, Viewport
from ...geometry import FRect, Vector2
from ...platform import ARROWS, Key, Phase, Pointer, UiEvent, key_label
from ...widgets import (
    Art,
    Box,
    Button,
    Call,
    Children,
    Column,
    Control,
    ControlState,
    FoldingLabel,
    Label,
    Option,
    Options,
    Placer,
    Role,
    Row,
    Widget,
    stepper,
)
from ..pages.page_scene import PageScene
from ..scene import Context
from .photo import draw_whole, fitted

_HANDLE = 72  # the side of a corner's control
_LEAST = 8  # pixels of the screenshot between two opposite edges
# Each corner's label, and the two edges of the grid that meet in it.
_CORNERS = {
    "top_left": (translatable("Top left corner"), "left", "top"),
    "top_right": (translatable("Top right corner"), "right", "top"),
    "bottom_left": (translatable("Bottom left corner"), "left", "bottom"),
    "bottom_right": (translatable("Bottom right corner"), "right", "bottom"),
}


class Corners(PageScene):
    """The page with a screenshot and a grid over it, whose corners can be dragged.

    A corner that is let go snaps to the board's lines, until the player counts the cells by hand.
    """

    title = translatable("Place the corners")

    def __init__(
        self, context: Context, pixels: Pixels, grid: Grid | None, read: Callable[[Grid], object]
    ) -> None:
        """Begin with `grid`, or with one in the middle. `read` gets the grid that is agreed on."""
        super().__init__(context)
        height, width, _ = pixels.shape
        self._grid = grid or Grid(0.2 * width, 0.2 * height, 0.8 * width, 0.8 * height, 9, 9)
        self._bitmap, self._size, self._read = Bitmap(pixels), (width, height), read
        self._last: Vector2 | None = None  # where the pointer that drags a corner was
        self._snaps, self._job = True, NO_JOB

    def buttons(self) -> list[Button]:
        return [Button("read", tr("Read it"), self._agree, key_label("return"), primary=True)]

    def _agree(self) -> None:
        self._read(self._grid)

    def body(self, ui: Viewport) -> Widget:
        counts = self._count("rows", tr("Rows")), self._count("cols", tr("Columns"))
        how = FoldingLabel(tr("Drag the four rings to the corners of the board."), SMALL, "quiet")
        picture = Box(Placer(Call(_place, self._bitmap, self._grid)), pad=(GUTTER, GUTTER), grow=1)
        if ui.phone and not ui.tall:
            return Row(picture, Box(Column(how, *counts, gap=GAP), width=280, widest=280), gap=GAP)
        steppers = Box(Row(*counts, gap=GUTTER), across=0.5)
        return Column(how, picture, steppers, gap=GAP)

    def _count(self, name: str, label: str) -> Widget:
        """The stepper for the grid's rows or columns."""
        chosen = getattr(self._grid, name)
        near = range(max(chosen - 1, 1), max(min(chosen + 1, MOST_SIDE), chosen) + 1)
        options = [Option(str(count), str(count), count) for count in near]
        choice = Options(name, label, options, chosen, Call(self._set_count, name))
        return Column(Label(label, SMALL, "quiet", align="centre"), stepper(choice))

    def _set_count(self, name: str, count: int) -> None:
        self._job.cancel()
        self._snaps, self._grid = False, self._grid._replace(**{name: count})

    def handle(self, event: UiEvent) -> bool:
        """Move the corner that a pointer holds, or that has the focus, and pass all else on."""
        held, focus = self.controls.pressed, self.controls.focus
        match event:
            case Pointer(phase, pos) if held in _CORNERS and self._last is not None:
                self._move(held, pos - self._last)
                self._last = pos
                if phase is Phase.UP:
                    self._snap()
            case Pointer(Phase.DOWN, pos):
                self._last = pos
            case Key(name, shift=shift) if focus in _CORNERS and name in ARROWS:
                self._move(focus, Vector2(ARROWS[name]) * (1 if shift else 8))
                return True
            case Key("tab") if focus in _CORNERS:
                self._snap()
        return super().handle(event)

    def _move(self, corner: str, by: Vector2) -> None:
        """Move a corner by this many pixels of the window, within the picture and its own side."""
        self._job.cancel()
        scale = self._size[0] / self.controls.all["picture"].rect.w
        grid, (width, height) = self._grid, self._size
        limits = {
            "left": (0, grid.right - _LEAST),
            "top": (0, grid.bottom - _LEAST),
            "right": (grid.left + _LEAST, width),
            "bottom": (grid.top + _LEAST, height),
        }
        edges = grid._asdict()
        for edge, step in zip(_CORNERS[corner][1:], (by.x, by.y), strict=True):
            edges[edge] = float(np.clip(edges[edge] + step * scale, *limits[edge]))
        self._grid = Grid(**edges)

    def _snap(self) -> None:
        if self._snaps:
            work = partial(grid_within, self._bitmap.pixels, *self._grid[:4])
            self._job = start(work, partial(setattr, self, "_grid"))

    def close(self) -> None:
        super().close()
        self._job.cancel()


def _place(bitmap: Bitmap, grid: Grid, ui: Viewport, area: FRect) -> Children:
    """Yield the picture with the grid's lines, and then a handle at each of its corners."""
    whole = fitted(bitmap, area)
    left, top, right, bottom = np.multiply(grid[:4], whole.w / bitmap.pixels.shape[1]).tolist()
    board = FRect(whole.x + left, whole.y + top, right - left, bottom - top)
    art = Art(Call(_draw_picture, bitmap, board, grid.rows, grid.cols))
    yield Control("picture", tr("Screenshot"), None, art, role=Role.READOUT, focusable=False), whole
    for name, (label, across, down) in _CORNERS.items():
        centre = getattr(board, across), getattr(board, down)
        handle = Control(name, tr(label), skin=_draw_handle, role=Role.MAP)
        yield handle, FRect(0, 0, _HANDLE, _HANDLE).move_to(center=centre)


def _draw_picture(
    bitmap: Bitmap, board: FRect, rows: int, cols: int, ui: Canvas, area: FRect
) -> None:
    """Draw a whole screenshot, and over it the lines of a grid in the place `board`."""
    draw_whole(bitmap, ui, area)
    lines = ui.pixels(board)
    # A light line on a dark one shows on any colour.
    for ink, thickness in (
        (ui.theme["popup"], 3),
        (ui.theme["accent"], 1),
    ):
        for x in np.linspace(lines.left, lines.right, cols + 1).round().tolist():
            ui.fill(lines.move_to(w=thickness, centerx=x), ink)
        for y in np.linspace(lines.top, lines.bottom, rows + 1).round().tolist():
            ui.fill(lines.move_to(h=thickness, centery=y), ink)


def _draw_handle(ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw a ring, through which the corner itself can be seen."""
    radius = 26 if state.hovered else 21
    ui.disc(area.center, radius + 2, line="popup", stroke=9)
    ui.disc(area.center, radius, line="accent", stroke=5)
