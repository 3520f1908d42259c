"""What Review draws over a board: the recorded pointer, its trail, and its wasted clicks."""

from collections.abc import Sequence

from ....engine import CELL_PIXELS, MouseEvent
from ....play.reviewer import Reviewer
from ...draw import Canvas, Viewport
from ...geometry import FRect, Point, Rect, Vector2
from ...widgets import Art, Call, Memo, Piece
from .shown_board import ShownBoard


class ReplayOverlay:
    """Shows on a board how a recorded game was played: where the pointer was, and what is next."""

    def __init__(self, board: ShownBoard, reviewer: Reviewer) -> None:
        self._view, self._camera, self._reviewer = board.view, board.camera, reviewer
        self._settings, self._wasted = board.context.store.settings, Memo(self._wasted_clicks)

    def describe(self, ui: Viewport) -> list[Piece]:
        """A ring on the coming move, the pointer and, with figures on, its trail and waste."""
        playback, coach, camera = self._reviewer.playback, self._reviewer.coach, self._camera
        pieces, stopped = [], not (self._reviewer.playing or coach.picture.beat or coach.asking)
        if stopped and playback.index < len(playback.moves):
            coming = playback.moves[playback.index]
            if coming.at <= playback.at and coming.opens:
                pieces.append(self._view.cursor_ring(ui, coming.cell))
        if self._settings.show_figures and not (coach.page or camera.too_far):
            trail = tuple(tuple(self._on_screen(point) / ui.unit) for point in playback.trail)
            pieces.append(self._view.over(ui, _draw_trail, trail))
            pieces.append(self._wasted(ui, playback.wasted, camera.board, camera.visible))
        if (pointer := playback.pointer) and not coach.page:
            tip = self._on_screen(pointer)
            if camera.visible.collidepoint(tip):
                arrow = Art(Call(_draw_pointer, playback.pressing))
                pieces.append(Piece(FRect(tip / ui.unit, (34, 34)), arrow))
        return pieces

    def _on_screen(self, point: tuple[float, float]) -> Vector2:
        """Where a point of the recording is in the window, in pixels."""
        return self._camera.pixel(Vector2(point) / CELL_PIXELS)

    def _wasted_clicks(
        self, ui: Viewport, clicks: list[MouseEvent], board: Rect, visible: Rect
    ) -> Piece:
        """A dot for each wasted click in view. `board` is given so that a moved one is redrawn."""
        level, radius = self._camera.level, min(max(self._camera.size / ui.unit / 7, 4), 9)
        places = (self._on_screen((c.x + 0.5, c.y + 0.5)) for c in clicks if c.cell(level))
        seen = tuple(tuple(each / ui.unit) for each in places if visible.collidepoint(each))
        return self._view.over(ui, _draw_wasted, seen, radius)


def _draw_trail(ui: Canvas, points: Sequence[Point]) -> None:
    if len(set(points)) > 1:
        ui.line(points, "clue", 2.5)


def _draw_wasted(ui: Canvas, points: Sequence[Point], radius: float) -> None:
    for point in points:
        ui.disc(point, radius, "danger", "popup", 1.5)


def _draw_pointer(pressing: bool, ui: Canvas, area: FRect) -> None:
    if pressing:
        ui.disc(area.topleft, 15, line="clue", stroke=3)
    for shadow in ((-2, -2), (2, -1), (-2, 2), (2, 2)):
        ui.icon("pointer", area.move(shadow).center, area.w, "popup")
    ui.icon("pointer", area.center, area.w)
