"""Any number of games as a table, with a cursor and a selection."""

from collections.abc import Callable
from functools import lru_cache
from typing import cast

import numpy as np

from ....career.listing import Listing
from ....model import Figure, GameSummary
from ....model.selection import Order, SortKey
from ....text import tr
from ...draw import NOTE, Canvas
from ...geometry import FRect
from ...platform import Key, Phase, Pointer, UiEvent
from ...widgets import (
    BAR,
    NOTHING,
    Box,
    Call,
    Column,
    Control,
    ControlState,
    Label,
    Memo,
    Role,
    Row,
    Widget,
    flat,
)
from ...widgets.rows import Rows
from ..routes import OpenReview
from ..scene import Scene
from .columns import Line, TableColumn, align_cells, stacked_row, table_heading, table_row

ROW = 38  # the height of a row

TableColumns = tuple[TableColumn, ...]
_Shape = TableColumns | tuple[Line, ...]
Sort = Callable[[SortKey | Figure], object]


class GameTable:
    """A scrolling table of games, in which the player selects some by mouse or keys."""

    def __init__(self, page: Scene, name: str) -> None:
        self._page, self._name = page, name
        self.listing: Listing | None = None
        self.chosen = frozenset[int]()  # the ids of the selected games
        self._cursor = self._anchor = 0
        self._clicked: int | None = None
        self._shift = self._ctrl = False  # whether each was held at the last press
        self.picking = False  # so that a tap adds a game to the selection, as Ctrl does
        self._cells: Callable[..., tuple[str, Widget]] = lru_cache(128)(_cells)
        self._heading = Memo(_heading)

    def show(self, listing: Listing | None) -> None:
        """Show these games. The selection is kept if they are the same list read again."""
        old, self.listing = self.listing, listing
        if listing is None or listing is old:
            return
        if old and old.question == listing.question:
            (found,) = np.nonzero(listing.ids == old.ids[self._cursor])
            self.chosen = frozenset(listing.ids[np.isin(listing.ids, [*self.chosen])].tolist())
            if len(found):
                self._cursor = self._anchor = int(found[0])
                return
        self._page.controls.scrolling.offsets[self._name] = 0
        self._select(0)

    def _select(self, row: int, extend: bool = False) -> None:
        """Move the cursor to a row and select it. With `extend`, select from the anchor to it."""
        ids = self.listing.ids if self.listing is not None else np.zeros(0, int)
        self._cursor = row = max(min(row, len(ids) - 1), 0)
        self._anchor = self._anchor if extend else row
        first, last = sorted((self._anchor, row))
        self.chosen = frozenset(ids[first : last + 1].tolist())

    @property
    def at_cursor(self) -> GameSummary | None:
        """The game under the cursor, if there is one."""
        return self.listing.get(self._cursor) if self.listing else None

    def watch(self) -> None:
        """Open the game under the cursor in Review."""
        if score := self.at_cursor:
            self._page.go(OpenReview(score))

    # Input

    def handle(self, event: UiEvent) -> bool:
        """Move the cursor or select all if a key asks to. Return whether the event is used up."""
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            self._shift, self._ctrl = event.shift, event.ctrl
        target = self._page.controls.all.get(self._name)
        if not (isinstance(event, Key) and target and self.listing is not None):
            return False
        rows, area, count = target.control, target.placed.area, len(self.listing)
        assert isinstance(rows, Rows)
        page = rows.in_view(area)
        moves = {
            "up": -1,
            "down": 1,
            "page up": -page,
            "page down": page,
            "home": -count,
            "end": count,
        }
        if event.ctrl and event.name == "a":
            self.chosen = frozenset(self.listing.ids.tolist())
        elif event.name in moves:
            self._select(self._cursor + moves[event.name], event.shift)
            scrolling = self._page.controls.scrolling
            scrolling.offsets[self._name] = rows.offset_showing(scrolling.ui, area, self._cursor)
            self._page.controls.focus = ""
        else:
            return False
        return True

    def _click_row(self, row: int, game_id: int) -> None:
        """Select a clicked row. Ctrl toggles it, Shift extends, and a second click opens it."""
        if self._ctrl or (self.picking and self._page.context.on_phone):
            self._cursor = self._anchor = row
            self.chosen ^= {game_id}
        elif self.chosen == {game_id} == {self._clicked} and not self._shift:
            self.watch()
        else:
            self._select(row, self._shift)
        self._clicked = game_id

    # The picture

    def describe(
        self, columns: TableColumns, order: Order | None = None, sort: Sort | None = None
    ) -> Widget:
        """Return the table as a widget. Given `order` and `sort`, its headings sort it."""
        heading = Row(Box(self._heading(columns, order, sort), grow=1), Box(width=BAR))
        return Column(Box(heading, height=46), self._rows(columns, ROW), gap=2)

    def describe_stacked(self, lines: tuple[Line, ...], above: Widget) -> Widget:
        """Return the table for a phone, with several lines to a game. `above` scrolls with it."""
        return self._rows(lines, 29 * len(lines) + 16, above)

    def _rows(self, columns: _Shape, height: float, above: Widget = NOTHING) -> Rows:
        """Return the scrolling list of games."""
        assert self.listing is not None
        return Rows(
            content=above,
            id=self._name,
            label=tr("Games"),
            offset=self._page.controls.scrolling.offsets.get(self._name, 0),
            count=len(self.listing),
            height=height,
            row=Call(self._row, self.listing, columns, self.chosen, self._cursor),
        )

    def _row(
        self, listing: Listing, columns: _Shape, chosen: frozenset[int], cursor: int, row: int
    ) -> Widget:
        """Return the control of one row, or nothing if its game cannot be read."""
        if not (score := listing.get(row)):
            return NOTHING
        on = score.id in chosen
        label, cells = self._cells(columns, score, on)
        return Control(
            f"row.{row + 1}",
            label,
            Call(self._click_row, row, score.id),
            cells,
            Call(_draw_row, on, row == cursor),
            role=Role.ROW,
            state=on,
            focusable=False,
        )


def _cells(shape: _Shape, score: GameSummary, selected: bool) -> tuple[str, Widget]:
    """Return a game's row in columns or in lines, as text and as a widget."""
    if lines := [each for each in shape if isinstance(each, Line)]:
        return stacked_row(lines, score, selected)
    return table_row(cast(TableColumns, shape), score, NOTE, selected)


def _heading(columns: TableColumns, order: Order | None, sort: Sort | None) -> Widget:
    """Return the row of column titles: buttons if the table can be sorted, or else labels."""
    return (
        align_cells(columns, [_sort_button(column, order, sort) for column in columns])
        if order and sort
        else table_heading(columns)
    )


def sort_id(by: SortKey | Figure) -> str:
    """Return the id of the control that sorts by a column."""
    return f"sort.{by.key if isinstance(by, Figure) else by.name.lower()}"


def _sort_button(column: TableColumn, order: Order, sort: Sort) -> Widget:
    """Return a column's title as a button that sorts by it, with an arrow if it does so now."""
    by, title = column.by, column.heading
    assert by
    on = order.by == by
    arrow = "\N{NO-BREAK SPACE}" + "▲▼"[order.descending] if on else ""
    label = Label(title + arrow, 20, "text" if on else "quiet", "Semibold", column.align)
    return Control(sort_id(by), title, Call(sort, by), label, _draw_heading, state=on)


def _draw_heading(ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the highlight behind a column's title while the pointer is over it."""
    flat(ui, area.inflate(12, -6), state)


def _draw_row(chosen: bool, cursor: bool, ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw a row's background: filled if it is selected, and outlined if it has the cursor."""
    if chosen:
        ui.box(area, "selected", radius=9)
    elif ui.phone:  # without it, the lines of two games run together
        ui.rule(area.inflate(-20, 0))
    if cursor:
        ui.box(area, line="clue", radius=9, stroke=2)
    flat(ui, area, state)
