"""How a board is shown in the room that it gets: which way round, how large, and which part."""

from collections.abc import Sequence
from math import ceil

from ....engine import Cell
from ...board.view import rim
from ...draw import Viewport
from ...geometry import FRect, Rect, Vector2
from ...platform import Device
from .guard import STRAY_MS, Press
from .shown_board import ShownBoard

WORTH_TURNING = 1.2  # how much larger the cells must get, in an ordinary window
CLOSE_UP, PHONE_CLOSE_UP = 88, 48  # a cell's size in a proof: in units, and in a phone's pixels


class Framing:
    """Aims a board's camera: it turns and sizes the board, and keeps its subject in view."""

    def __init__(self, board: ShownBoard) -> None:
        self._board, self._camera, self._context = board, board.camera, board.context
        self.may_turn = True  # not where words or a file say how the board lies
        self.largest_cell = 0  # in units, where the player has fixed no size; 0 for any
        self._revealed: list[Cell] = []
        self._areas: tuple[Rect, Rect] | None = None  # its room, and what a card left of that

    def turn_to_suit(self, ui: Viewport, room: FRect) -> None:
        """Turn the board if that gives it larger cells. An ordinary wide window never does."""
        rows, cols = self._camera.level.shape
        gain = min(room.w / rows, room.h / cols) / min(room.w / cols, room.h / rows)
        suits = gain > 1 if ui.phone else ui.tall and gain >= WORTH_TURNING
        self._camera.turned = self.may_turn and suits

    def aim(self, ui: Viewport, room: FRect, lent: float) -> None:
        """Give the camera its room, and bring the board's subject into view if that has changed.

        The view closes in on a proof, and afterwards is the player's own again.
        `lent` is height that this screen has taken from the room that the board has in play.
        """
        board, camera, page = self._board, self._camera, self._board.coach.picture
        before = camera.area, camera.board
        self._place(ui, room, lent)
        subject, is_proof = (
            board.subject(),
            bool((page.beat or page.callouts) and board.explained()),
        )
        facts = subject, is_proof, camera.area, None
        if facts != (self._revealed, camera.is_close, before[0], self._areas):
            if is_proof:
                ends_sum = page.beat and page.beat.is_sum and not page.beat.adds
                self._close_in(CLOSE_UP * ui.unit, [*page.stage, *page.spared] if ends_sum else ())
            elif camera.step_back() and before[1] != camera.board:
                board.guard.block(Press.CELL, ms=STRAY_MS)  # it was aimed at another cell
            if not is_proof and (subject != self._revealed or self._areas):
                camera.show_cells(subject)
            self._revealed, self._areas = subject, None

    def aim_past_card(self, ui: Viewport, room: FRect, clear: FRect) -> None:
        """Size the board for `room`, but show it only in the part that a card leaves `clear`.

        The view closes in on what the coach explains, and afterwards is the player's own again.
        """
        board, camera = self._board, self._camera
        before, old = (camera.board, camera.visible), self._areas
        self._place(ui, room, 0)
        areas = self._areas = camera.area, self._cells_area(ui, clear)
        if areas[0] != areas[1] and (old is None or old[0] == old[1]):
            camera.pan(Vector2())  # so that a board which was centred stays put under the card
        camera.narrow_to(areas[1])
        subject = [*board.subject(), *board.hit()]
        if subject != self._revealed or areas != old:
            if board.explained():
                self._close_in(PHONE_CLOSE_UP * ui.density)
            else:
                if camera.step_back() and self._revealed:
                    camera.reveal(self._revealed[-1])  # the cell that was proved
                camera.show_cells(subject)
            self._revealed = subject
            if old and old[0] == areas[0] and before != (camera.board, camera.visible):
                board.guard.block(Press.CELL, ms=STRAY_MS)  # it was aimed at another cell

    def _close_in(self, size: float, also: Sequence[Cell] = ()) -> None:
        """Move in on the coach's page: with room for the whole proof, or else for its step."""
        coach = self._board.coach
        whole = [cell for page in coach.pages for cell in page.stage]
        self._camera.close_in([*also, *self._board.explained()], [whole, coach.picture.stage], size)

    def _place(self, ui: Viewport, room: FRect, lent: float) -> None:
        """Give the camera its room, and the size of cell that the player or the screen wants."""
        camera, area, context = self._camera, self._cells_area(ui, room), self._context
        # Not the device in use, or the first touch would change the size of the board.
        camera.by_finger = ui.phone or context.window.first_device is Device.TOUCH
        fixed = round(context.store.settings.cell_size * ui.density)
        camera.place(area, ui.unit, fixed, ceil(lent * ui.unit), ui.density)
        if not fixed and 0 < (largest := round(self.largest_cell * ui.unit)) < camera.fit:
            camera.place(area, ui.unit, largest, 0, ui.density)

    def _cells_area(self, ui: Viewport, room: FRect) -> Rect:
        """The pixels of `room` that are left for cells inside the board's frame."""
        return ui.pixels(self._board.own_part(room).inflate(-2 * rim(ui), -2 * rim(ui)))
