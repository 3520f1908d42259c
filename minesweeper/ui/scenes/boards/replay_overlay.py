"""What Review draws over a board: the recorded pointer, its trail, and needless clicks."""

from collections.abc import Sequence

from ....engine import CELL_PIXELS
from ....play.playback import Playback
from ....play.reviewer import Reviewer
from ...board.camera import Camera
from ...board.clicks import two_ways, wasted_clicks
from ...draw import Canvas, Viewport
from ...geometry import FRect, Point, Vector2
from ...widgets import Art, Call, Piece
from .shown_board import ShownBoard


class ReplayOverlay:
    """Shows on a board how a recorded game was played: where the pointer was, and what is next."""

    def __init__(self, board: ShownBoard, reviewer: Reviewer) -> None:
        self._view, self._camera, self._reviewer = board.view, board.camera, reviewer
        self._settings = board.context.store.settings

    def describe(self, ui: Viewport) -> list[Piece]:
        """A ring on the coming move, wasted clicks, the pointer and, with figures on, its trail."""
        playback, coach, camera = self._reviewer.playback, self._reviewer.coach, self._camera
        pieces, stopped = [], not (self._reviewer.playing or coach.picture.beat or coach.asking)
        if self._reviewer.saving is not None and coach.page:
            saving = playback.savings[self._reviewer.saving]
            taken = (playback.moves[index].cell for index in saving.needless)
            return [two_ways(ui, self._view, (each.cell for each in saving.clicks), taken)]
        if (jump := self._reviewer.jump) and not coach.page:
            ends = tuple(ui.units(camera.rect(cell)).center for cell in jump)
            pieces.append(self._view.over(ui, _draw_jump, ends))
        if stopped and playback.index < len(playback.moves):
            coming = playback.moves[playback.index]
            if coming.at <= playback.at and coming.has_cell:
                pieces.append(self._view.cursor_ring(ui, coming.cell))
        if self._settings.show_figures and not (coach.page or camera.too_far):
            trail = tuple(tuple(_on_screen(camera, point) / ui.unit) for point in playback.trail)
            pieces.append(self._view.over(ui, _draw_trail, trail))
        if not (coach.page or camera.too_far):
            wasted = playback.wasted_cells(all_so_far=self._settings.show_figures)
            pieces.append(wasted_clicks(ui, self._view, wasted))
        return pieces if coach.page else [*pieces, *recorded_pointer(ui, camera, playback)]


def recorded_pointer(ui: Viewport, camera: Camera, playback: Playback) -> list[Piece]:
    """The pointer where it was at this moment of a game, if that is in view."""
    pointer = playback.pointer
    if not (pointer and camera.visible.collidepoint(tip := _on_screen(camera, pointer))):
        return []
    return [Piece(FRect(tip / ui.unit, (34, 34)), Art(Call(_draw_pointer, playback.pressing)))]


def _on_screen(camera: Camera, point: tuple[float, float]) -> Vector2:
    """Where a point of the recording is in the window, in pixels."""
    return camera.pixel(Vector2(point) / CELL_PIXELS)


def _draw_trail(ui: Canvas, points: Sequence[Point]) -> None:
    if len(set(points)) > 1:
        ui.line(points, "clue", 2.5)


def _draw_jump(ui: Canvas, ends: Sequence[Point]) -> None:
    ui.line(ends, "popup", 8)
    ui.line(ends, "clue", 4)
    ui.disc(ends[0], 9, "clue", "popup")


def _draw_pointer(pressing: bool, ui: Canvas, area: FRect) -> None:
    if pressing:
        ui.disc(area.topleft, 15, line="clue", stroke=3)
    for shadow in ((-2, -2), (2, -1), (-2, 2), (2, 2)):
        ui.icon("pointer", area.move(shadow).center, area.w, "popup")
    ui.icon("pointer", area.center, area.w)
