"""Where each part of a board screen goes, in an ordinary window and in the compact one."""

from collections.abc import Callable
from math import ceil

from ....model import COMPACT_CELLS
from ...board.lanes import describe_lanes, lanes_height
from ...board.minimap import minimap
from ...board.overlays import draw_cut_edges
from ...board.view import MARGIN
from ...draw import GAP, Viewport, cut
from ...geometry import FRect
from ...platform import Wheel
from ...widgets import Art, Callback, Memo, Piece
from ..scene import Scene
from .compact import CompactSizes, compact_sizes, draw_background
from .figure_panel import COLUMN, LINE, RIM, FigurePanel
from .framing import Framing
from .header import HEADER, Header, HeaderRow
from .phone_layout import PhoneLayout
from .shown_board import ShownBoard
from .strip import Strip


class BoardLayout:
    """Shares the window among a board, the header over it, its figures and the strip under it.

    While `needs_strip` is true, even a player who likes the compact window gets the ordinary one.
    """

    def __init__(
        self,
        scene: Scene,
        board: ShownBoard,
        figures: FigurePanel,
        open_menu: Callable[[str], object],
        press_face: Callback,
        needs_strip: Callable[[], bool],
    ) -> None:
        self._board, self._figures, self._needs_strip = board, figures, needs_strip
        self._context, self._camera = board.context, board.camera
        self._settings = board.context.store.settings
        self.extra_height = 0  # that the scene wants for itself, between the board and the strip
        self._header, self.framing = HeaderRow(open_menu, press_face), Framing(board)
        self.phone = PhoneLayout(scene, board, self.framing, figures, self._header)
        self._strip, self._sizes = Memo(Strip.describe), Memo(compact_sizes)

    def describe(
        self,
        ui: Viewport,
        header: Header,
        strip: Callable[[], Strip],
        extra: Callable[[Viewport, FRect], list[Piece]],
    ) -> list[Piece]:
        """The whole screen. `extra` describes what the scene adds, given its `extra_height`."""
        board, camera = self._board, self._camera
        if self._context.window.fitted and (sizes := self.compact):
            return self._describe_compactly(ui, sizes, header) + board.buttons(ui)
        if ui.phone:
            return self.phone.describe(ui, header, strip(), extra, self.extra_height)
        room = ui.area.inflate(-32, -20 if ui.low else -40)
        top = cut(room, "top", HEADER)
        lanes = board.view.lanes()
        cut(room, "top", GAP * bool(lanes))
        tracks = cut(room, "top", lanes_height(ui, len(lanes)))
        bottom = cut(room, "bottom", 176 if ui.narrow else 118)
        self.framing.turn_to_suit(ui, room)
        between = cut(room, "bottom", self.extra_height)
        for part in (top, tracks, bottom, between):
            part.inflate_ip(min(1560 - part.w, 0), 0)
        figures = self._place_board(ui, room.inflate(0, -16 if ui.low else -28))

        pieces = self._header.describe(top, header) + describe_lanes(ui, lanes, tracks)
        pieces += board.describe(ui) + figures + extra(ui, between)
        is_cut = not (board.hidden or camera.area.contains(camera.board))
        if is_cut and camera.is_close:  # a map would move the button that turns the pages
            pieces.append(board.view.over(ui, draw_cut_edges, camera.visible, camera.board))
        elif is_cut:
            corner = cut(bottom, "right", bottom.h).inflate(-14, -14)
            pieces += minimap(ui, camera, board.tiles, corner)
            cut(bottom, "right", GAP)
        return pieces + self._strip(strip(), ui, bottom) + board.buttons(ui)

    def _place_board(self, ui: Viewport, room: FRect) -> list[Piece]:
        """Share the room between the board and the figures, and describe the figures.

        The board stays in the middle if it loses no size by that.
        """
        count, (rows, cols) = len(self._figures.chosen), self._camera.shape
        if not count:
            self._aim(ui, room)
            return []
        if ui.tall:
            columns = min(int(room.w / COLUMN), count)
            area = cut(room, "bottom", ceil(count / columns) * LINE + 2 * RIM)
            self._aim(ui, room.inflate(0, -GAP))
            return self._figures.describe(area.inflate(columns * COLUMN - area.w, 0), columns)
        width = cut(room, "right", COLUMN + GAP).w
        spare = room.w - (room.h - 2 * MARGIN) * cols / rows - 2 * MARGIN
        cut(room, "left", min(max(spare, 0), width))
        self._aim(ui, room)
        board = ui.units(self._camera.visible).inflate(2 * MARGIN, 2 * MARGIN)
        area = FRect(board.right + GAP, board.y, COLUMN, min(count * LINE + 2 * RIM, room.h))
        return self._figures.describe(area.move_to(y=min(area.y, room.bottom - area.h)))

    def _aim(self, ui: Viewport, room: FRect) -> None:
        self.framing.aim(ui, room, self.extra_height)

    # The compact window

    @property
    def compact(self) -> CompactSizes | None:
        """The sizes of the compact window, if that is the one to show now."""
        settings, window = self._settings, self._context.window
        if (
            not settings.compact
            or window.fullscreen
            or self._needs_strip()
            or self._board.view.lanes()
        ):
            return None
        level, figures = self._camera.level, len(self._figures.chosen)
        return self._sizes(level, settings.compact_cell, figures, window.room, window.density)

    def _describe_compactly(self, ui: Viewport, sizes: CompactSizes, header: Header) -> list[Piece]:
        self._camera.turned = False
        self._camera.place(sizes.board, ui.unit, round(sizes.cell * ui.density), 0, ui.density)
        self._camera.zoom_to_fit()
        rows = ui.units(sizes.menus), ui.units(sizes.counters)
        return [
            Piece(ui.seen, Art(draw_background)),
            *self._header.describe_compactly(*rows, header),
            *self._board.describe(ui),
            *(self._figures.describe(ui.units(sizes.figures)) if self._figures.chosen else ()),
        ]

    # Zooming

    def zoom(self, steps: int) -> None:
        """Make the cells larger or smaller. The compact window grows or shrinks with them."""
        if sizes := self.compact:
            size = min(max(sizes.cell + steps, COMPACT_CELLS[0]), COMPACT_CELLS[-1])
            self._settings.compact_cell = size
        else:
            self._camera.zoom_step(steps)
        if cursor := self._board.view.cursor:
            self._camera.reveal(cursor)

    def turn_wheel(self, event: Wheel) -> None:
        """Zoom or scroll the board by the mouse wheel."""
        if event.zoom and self.compact:
            self.zoom(round(event.turn.y))
        elif event.zoom:
            self._camera.zoom(1.25**event.turn.y, event.pos)
        else:
            self._camera.pan(event.turn * max(3 * self._camera.size, 60))
