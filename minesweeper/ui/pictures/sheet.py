"""Lays out the coach's pages as one picture: a heading, and a panel for each page."""

from collections.abc import Sequence
from math import ceil, sqrt

from ...engine import Cell, Span, Tiles
from ...formats.content import PositionFile
from ...model import level_title
from ...play.coach import Coach
from ...play.findings import Page
from ...solver.proof.beats import Idea
from ...text import dotted, tr
from ..board.camera import READABLE, Camera
from ..board.minimap import minimap
from ..board.sketch import subject_of
from ..board.view import BoardView
from ..draw import BODY, HEADING, LEAD, NOTE, Canvas, Collage, Fonts, Stamp, Theme, cut
from ..draw.sizes import PHONE_TEXT
from ..geometry import FRect
from ..platform import Device
from ..scenes.boards.wording import worded
from ..widgets import Art, Box, Column, Label, Paragraph, Piece, Widget, panel
from .paper import Paper

# These are in units.
_PANEL = 640  # its width, which fills a phone's
_WIDTH, _LOW, _HIGH = 540, 352, 480  # the room for cells; labels may stand beside it
_CELL = 64
_MAP = 120, 84
_GAP, _PAD = 16, 26

_NEARLY = 0.75  # a board shows whole if its cells then have this share of a close-up's size
_PIXELS = 7e6  # that a long proof is scaled down to
_LEAST_UNIT, _USUAL_UNIT = 0.55, 1.6  # in pixels


class Sheet:
    """Pages about a position, in a column; or if they are many, in rows that read like a comic.

    The first page gives only the heading. With `is_doubtful` that warns of a misread board.
    """

    def __init__(
        self,
        file: PositionFile,
        pages: Sequence[Page],
        fonts: Fonts,
        theme: Theme,
        is_doubtful: bool,
    ) -> None:
        self._level, self._tiles, self._is_doubtful = file.position.level, file.tiles(), is_doubtful
        self._first, *self._pages = pages
        self._columns = 1 if len(self._pages) <= 3 else ceil(sqrt(len(self._pages) / 2))
        fitting = sqrt(_PIXELS / len(self._pages)) / _PANEL
        self._ui = Paper(fonts, theme, min(max(fitting, _LEAST_UNIT), _USUAL_UNIT))
        self._cameras = [self._least_view(number) for number in range(len(self._pages))]

    def picture(self) -> Collage:
        ui, columns, width = self._ui, self._columns, self._columns * (_PANEL + _GAP) - _GAP
        heading = self._heading()
        row = FRect(_GAP, _GAP, width, heading.measure(ui, width)[1])
        stamps = ui.stamps_of([Piece(row, heading)])
        for first in range(0, len(self._pages), columns):
            numbers = range(len(self._pages))[first : first + columns]
            board = max(self._cameras[n].visible.h for n in numbers)
            words = max(self._words(n).measure(ui, _PANEL - 2 * _PAD)[1] for n in numbers)
            board_height = (board + 1) / ui.unit
            row = row.move_to(y=row.bottom + _GAP, h=board_height + words + 3 * _PAD)
            for column, number in enumerate(numbers):
                area = row.move_to(x=row.x + column * (_PANEL + _GAP), w=_PANEL)
                stamps += self._panel(number, area, board_height)
        size = ceil((row.right + _GAP) * ui.unit), ceil((row.bottom + _GAP) * ui.unit)
        return Collage(size, (ui.ground(size), *stamps))

    def _heading(self) -> Widget:
        title, _, ink, _ = worded(self._first, Device.MOUSE)
        warning = tr(
            "This board was read from a screenshot, and may be wrong. "
            "Check it before you trust the answer."
        )
        lines = Column(
            Paragraph(title, HEADING, ink, "Bold"),
            Paragraph(dotted(tr("Minesweeper"), level_title(self._level)), NOTE, "quiet"),
            Paragraph(warning, BODY, "danger", "Semibold") if self._is_doubtful else None,
            gap=4,
        )
        return panel(lines, (_PAD, _GAP), fill="popup")

    def _panel(self, number: int, area: FRect, board_height: float) -> list[Stamp]:
        """The stamps of one page: its board, its words, and a map if the board is cropped."""
        ui, words = self._ui, area.inflate(-2 * _PAD, -2 * _PAD)
        room = cut(words, "top", board_height).move_to(w=_WIDTH, centerx=area.centerx)
        cut(words, "top", _PAD)
        view, coach = self._view(number, room), Coach()
        camera, coach.pages = view.camera, [self._pages[number]]
        corner = words.move_to(size=_MAP, topright=words.topright).move(-6, 6)
        board = [*view.cells(ui, self._source, now=0), *view.advice(ui, self._source, coach)]
        has_map = self._has_map(number) and camera.visible != camera.board
        return [
            *ui.stamps_of([Piece(area, Art(_draw_panel))]),
            # The letter of a group must fit its cell.
            *ui.stamps_of(board, min(PHONE_TEXT, 0.6 * camera.size / ui.unit)),
            *ui.stamps_of([Piece(words, self._words(number))]),
            *ui.stamps_of(minimap(ui, camera, self._source, corner) if has_map else ()),
        ]

    def _words(self, number: int) -> Widget:
        """A page's place, title and text. The first two leave room for a map."""
        title, text, ink, _ = worded(self._pages[number], Device.MOUSE)
        place = Label(f"{number + 1}/{len(self._pages)}", NOTE, "quiet", "Semibold")
        top = Column(place if len(self._pages) > 1 else None, Paragraph(title, LEAD, ink, "Bold"))
        if not self._has_map(number):
            return Column(top, Paragraph(text), gap=6)
        beside = Box(
            top, widest=_PANEL - 2 * _PAD - _MAP[0] - 2 * _GAP, height=_MAP[1] + 12, down=0.5
        )
        return Column(Box(beside, across=0), Paragraph(text), gap=6)

    def _has_map(self, number: int) -> bool:
        return self._cameras[number].visible != self._cameras[number].board

    def _least_view(self, number: int) -> Camera:
        """A page's camera in the low room, unless the high one shows more that matters."""
        low, high = (self._view(number, FRect(0, 0, _WIDTH, h)).camera for h in (_LOW, _HIGH))
        return high if high.visible == high.board or high.size > low.size else low

    def _view(self, number: int, room: FRect) -> BoardView:
        """A view that is close on a page's cells, and keeps still if the proof or its step fits."""
        ui, view, page = self._ui, BoardView(self._level), self._pages[number]
        camera, size = view.camera, round(_CELL * ui.unit)
        camera.place(ui.pixels(room), ui.unit, size, density=ui.unit)
        if cells := _cells_of(page):
            step = [each for each in self._pages if each.stage == page.stage]
            settings = [
                [cell for each in pages for cell in (*each.stage, *_cells_of(each))]
                for pages in (self._pages, step, [page])
            ]
            camera.close_in(cells, settings, size)
        counts_all = page.beat and page.beat.idea is Idea.LEFT and camera.fit >= READABLE * ui.unit
        if counts_all or not cells or camera.size > camera.fit >= _NEARLY * camera.size:
            camera.zoom_to_fit()
        return view

    def _source(self, span: Span) -> Tiles:
        return self._tiles[span]


def _cells_of(page: Page) -> list[Cell]:
    """The cells to show. Nobody can pan a picture, so the end of a sum has all that it sums up."""
    ends_sum = page.beat and page.beat.is_sum and not page.beat.adds
    return [*page.stage, *page.spared, *subject_of(page)] if ends_sum else subject_of(page)


def _draw_panel(ui: Canvas, area: FRect) -> None:
    ui.panel(area, "popup")
