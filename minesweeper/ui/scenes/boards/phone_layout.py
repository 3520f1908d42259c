"""Where each part of a board screen goes on a phone, upright or on its side."""

from collections.abc import Callable

from ...board.lanes import describe_lanes, lanes_height
from ...board.minimap import minimap
from ...board.overlays import draw_cut_edges
from ...board.view import rim
from ...draw import NOTE, Viewport, cut
from ...draw.sizes import PHONE_TARGET
from ...geometry import FRect
from ...widgets import Box, ElidedLabel, Memo, Piece, panel
from ..scene import Scene
from .card import SPACE, card, thumb_row, words
from .figure_panel import FigurePanel
from .framing import Framing
from .header import Header, HeaderRow
from .shown_board import ShownBoard
from .strip import Strip

_BAR = 250  # the width of the controls beside a board in play, on its side
_CARD_SHARE = 0.44  # of the width, that a card takes there
_ROW = PHONE_TARGET + 2 * SPACE  # the height of the row under the thumb, with its margins
_MOST_FIGURES = 136  # the height of four lines of them; any more scroll
_LEAST_BOARD = 260  # the height that a card and the figures always leave to the board


class PhoneLayout:
    """Gives a board all of a phone's screen but a thin header and the controls of play.

    The board is sized for that room. A card takes a part of it for a while, and the board then
    moves no more than it must. On its side, a phone has the header and the card on the right.
    """

    def __init__(
        self,
        scene: Scene,
        board: ShownBoard,
        framing: Framing,
        figures: FigurePanel,
        header: HeaderRow,
    ) -> None:
        self._scene, self._board, self._camera = scene, board, board.camera
        self._framing, self._figures, self._header = framing, figures, header
        self.usual_card = 0  # the height to keep for the card, on a screen that always has one
        self.fixed_card = 0  # a height that the card always has, so that the board never moves
        self._card, self._thumb_row = Memo(card), Memo(thumb_row)
        self._text = ""  # of the card

    def describe(
        self,
        ui: Viewport,
        header: Header,
        strip: Strip,
        extra: Callable[[Viewport, FRect], list[Piece]],
        extra_height: float,
    ) -> list[Piece]:
        """The whole screen. `extra` describes what the scene adds, at the very bottom."""
        board, camera = self._board, self._camera
        lanes = board.view.lanes()
        over = lanes_height(ui, len(lanes))
        self._framing.turn_to_suit(ui, self._room(ui, 0, over))
        room, clear = self._room(ui, self.usual_card, over), ui.area.copy()
        if ui.tall:
            dock = clear.inflate(-2 * SPACE, 0)
        else:
            dock = cut(clear, "right", _BAR if strip.in_play else _CARD_SHARE * ui.area.w)
            cut(dock, "right", SPACE)
        top = cut(dock, "top", self._header.phone_height(dock.w))
        tracks = cut(dock, "top", over)
        cut(dock, "bottom", SPACE)
        between = cut(dock, "bottom", extra_height)
        controls = self._controls(ui, strip, dock)
        if ui.tall:
            clear = dock.inflate(2 * SPACE, 0)
        figures = self._place_figures(ui, room, clear, dock if strip.in_play else None)
        self._framing.aim_past_card(ui, room, clear)

        pieces, corner = self._header.describe_on_phone(top, header)
        pieces += describe_lanes(ui, lanes, tracks) + board.describe(ui)
        if not board.hidden and not camera.area.contains(camera.board):
            pieces.append(board.view.over(ui, draw_cut_edges, camera.visible, camera.board))
            pieces += minimap(ui, camera, board.tiles, corner.inflate(-18, -18), corner)
        pieces += self._caption(ui, header.caption, clear) if header.caption != strip.title else []
        pieces += self._status(ui, strip, clear, dock) if strip.in_play else []
        return [*pieces, *figures, *extra(ui, between), controls, *board.buttons(ui)]

    @staticmethod
    def _room(ui: Viewport, usual_card: float, lanes: float) -> FRect:
        """The room that the board is sized for: beside the controls of play, or the usual card."""
        room = ui.area.copy()
        if ui.tall:
            cut(room, "top", PHONE_TARGET + lanes)
            cut(room, "bottom", usual_card or _ROW)
        else:
            cut(room, "right", _CARD_SHARE * ui.area.w if usual_card else _BAR)
        return room

    def _controls(self, ui: Viewport, strip: Strip, dock: FRect) -> Piece:
        """The controls of play or else the card, in room that is cut from the bottom of `dock`."""
        if strip.text != self._text:
            self._text = strip.text
            self._scene.controls.scrolling.offsets.pop("card", None)
        if strip.in_play:
            widget = self._thumb_row(ui, strip._replace(title="", text=""))
        else:
            widget = self._card(ui, strip, dock.w, self._scene.scrolled(words(strip), "card"))
        wanted = self.fixed_card * ui.tall or widget.measure(ui, dock.w)[1]
        area = cut(dock, "bottom", min(wanted, dock.h - _LEAST_BOARD * ui.tall))
        cut(dock, "bottom", SPACE)
        return Piece(area, widget)

    def _place_figures(
        self, ui: Viewport, room: FRect, clear: FRect, dock: FRect | None
    ) -> list[Piece]:
        """The figures: beside the board if there is a free `dock` there, and else under it."""
        if not self._figures.chosen:
            return []
        beside = dock and not ui.tall
        within = dock if dock and beside else clear
        band, margin = self._figures.band(self._scene.scrolled), 0 if beside else 2 * SPACE
        height = min(band.measure(ui, within.w - margin)[1], within.h if beside else _MOST_FIGURES)
        if ui.tall:
            cut(room, "bottom", height)
        if not beside and (clear.h - height < _LEAST_BOARD or self._board.explained()):
            return []
        return [Piece(cut(within, "bottom", height).inflate(-margin, 0), band)]

    def _board_frame(self, ui: Viewport) -> FRect:
        """The place of the part of the board that is in view, with its frame."""
        return ui.units(self._camera.visible).inflate(2 * rim(ui), 2 * rim(ui))

    def _caption(self, ui: Viewport, caption: str, clear: FRect) -> list[Piece]:
        """The caption, if the board leaves room for it. The menu has it too."""
        above = clear.move_to(h=min(self._board_frame(ui).top - clear.top, 44)).inflate(-24, 0)
        label = ElidedLabel(caption, NOTE, "quiet", align="centre")
        return [Piece(above, label)] if above.h >= 32 else []

    def _status(self, ui: Viewport, strip: Strip, clear: FRect, dock: FRect) -> list[Piece]:
        """The words of ordinary play, in room that the board leaves.

        With none, urgent words lie over the end of the board that is further from the action.
        """
        frame, spare = self._board_frame(ui), dock
        if ui.tall:
            spare = spare.move_to(y=frame.bottom, h=clear.bottom - frame.bottom)
        for form in [strip] if strip.urgent else [strip, strip._replace(text="")]:
            note = panel(words(form, centred=True), (14, 8))
            if note.measure(ui, spare.w)[1] <= spare.h:
                return [Piece(spare, Box(note, across=0.5 if ui.tall else None, down=0.5))]
        if not strip.urgent:
            return []
        start = self._board.start
        low = start and ui.units(self._camera.rect(start)).centery > clear.centery
        note = panel(words(strip, centred=True), (16, 10), fill="popup")
        return [Piece(clear.inflate(-48, -72), Box(note, across=0.5, down=0 if low else 1))]
