"""The Games tab: every game, own or imported, in a table that sorts and filters."""

from collections.abc import Hashable

from ....career.listing import Listing
from ....model import Figure, Result, figures, result_title
from ....model.selection import Order, Other, Selection, SortKey, Whose
from ....storage.archive import Archive
from ....text import dotted, number, tr, trc, trn
from ...draw import GAP, NOTE, Viewport
from ...platform import UiEvent
from ...widgets import (
    Box,
    Button,
    Call,
    Label,
    Memo,
    Option,
    Row,
    Widget,
    chip_button,
    chips,
    panel,
)
from ..dialogs.export import ExportGames
from ..scene import Scene
from . import columns
from .columns import Line, TableColumn
from .filters import (
    Filters,
    bbbv_chip,
    date_options,
    filter_chip,
    level_options,
    mode_options,
    style_options,
)
from .game_table import GameTable, TableColumns, sort_id
from .tab import PAGE_WIDTH, LevelAndMode, Query, Tab, centred_note

_RESULTS: tuple[Result, ...] = ("won", "lost", "abandoned", "unfinished")
_CLICKS, _ZINI = TableColumn(figures.CLICKS, 1), TableColumn(figures.ZINI, 0.85)
_EFFICIENCY, _MISTAKES = TableColumn(figures.EFFICIENCY, 1.78), TableColumn(figures.MISTAKES, 1.3)
_STNB, _PATH = TableColumn(figures.STNB, 1), TableColumn(figures.PATH, 1.05)
_COLUMNS = (
    *(columns.DATE, columns.LEVEL, columns.MODE, columns.NAME, columns.RESULT, columns.TIME_COLUMN),
    *(columns.BBBV_COLUMN, columns.SPEED_COLUMN, _STNB, _CLICKS, _EFFICIENCY, _ZINI, _PATH),
    *(_MISTAKES, columns.NOTES),
)
_FIRST_TO_HIDE = (_PATH, _STNB, _ZINI, columns.MODE, _CLICKS, _MISTAKES, _EFFICIENCY, columns.NAME)
_LEAST_SHARE = 74  # the least width of one share of the table, in layout units
_MOST_PLAYERS = 40  # in the list; that of the game under the cursor is there too


class Games(Tab):
    """The tab that lists every stored game, to be filtered, sorted, watched or exported."""

    def __init__(self, page: Scene, table: LevelAndMode) -> None:
        super().__init__(page, table)
        self._selection, self._order = Selection(), Order()
        self._query, self._games = Query[Listing](self.context), GameTable(page, "games")
        self._chips, self._players = Memo(self._chips_for), Query[list[str]](self.context)
        self._archive = Archive(self.store)

    def update(self) -> None:
        """Ask the store for the games that the filters and the order call for."""
        self._query.ask(Call(Listing.of, self.store, self._selection, self._order))
        self._games.show(self._query.value)
        if self._query.value is not None:  # the table comes first
            self._players.ask(Call(self._archive.players, _MOST_PLAYERS))

    @property
    def next_change_at(self) -> float:
        return self._query.next_change_at

    def handle(self, event: UiEvent) -> bool:
        """Let the table take an event, and say whether it has."""
        return self._games.handle(event)

    def watch(self) -> None:
        """Open the selected game in Review."""
        self._games.watch()

    def _set_filter(self, name: str, value: Hashable) -> None:
        """Filter the games by a new value of the `Selection` field called `name`."""
        self._selection = self._selection._replace(**{name: value})  # type: ignore[arg-type]

    def _sort(self, by: SortKey | Figure) -> None:
        """Sort by a column, with the best first. Sorting by it again reverses the order."""
        most_first = (
            by.better > 0
            if isinstance(by, Figure)
            else by in (SortKey.DATE, SortKey.NOTES, SortKey.RESULT)
        )
        self._order = Order(by, not self._order.descending if by == self._order.by else most_first)

    def _export(self, listing: Listing) -> None:
        """Open the dialog that exports the selected games, or all the listed ones."""
        every = listing.ids.tolist()
        self.page.go(
            ExportGames(self.context, [i for i in every if i in self._games.chosen], every)
        )

    # The picture

    def buttons(self) -> list[Button]:
        if not (listing := self._query.value):
            return []
        return [Button("export", tr("Export…"), Call(self._export, listing)), self.watch_button()]

    def bar(self, ui: Viewport) -> Widget:
        """The row of filters over the table."""
        if ui.phone:
            return self._phone_bar()
        count = Box(Label(self._count(), 21, "quiet"), height=46)
        badge = None if self._query.value is None else Box(panel(count, (14, 0), radius=14), down=1)
        order = Box(self._sort_chip(), down=1) if ui.area.w < PAGE_WIDTH + 64 else None
        return Row(Box(self._chips_on(self.page), grow=1), order, badge, gap=GAP)

    def _phone_bar(self) -> Widget:
        """Return the controls that stand in for the chips, the headings and the Ctrl key."""
        used = sum(now != usual for now, usual in zip(self._selection, Selection(), strict=True))
        filters = Button("filters", dotted(tr("Filters"), str(used or "")), self._open_filters)
        picking = self._games.picking
        toggle = Call(setattr, self._games, "picking", not picking)
        pick = Button("select", tr("Done") if picking else tr("Select"), toggle)
        return chips(
            [
                chip_button(filters),
                self._sort_chip(),
                chip_button(pick),
            ]
        )

    def _sort_chip(self) -> Widget:
        """Return the chip that sorts by any column, whether there is room to show that or not."""
        by, arrow = self._order.by, " ↓" if self._order.descending else " ↑"
        orders = [
            Option(sort_id(each.by), each.heading + arrow * (each.by == by), each.by)
            for each in _COLUMNS
            if each.by
        ]
        return filter_chip(self.page, "sort", tr("Sort by"), orders, by, self._sort)

    def _open_filters(self) -> None:
        self.page.go(Filters(self.context, self._chips_on))

    def _chips_on(self, scene: Scene) -> Widget:
        """Return the filter chips as they are now, for the page or for a dialog over it."""
        whose, score = self._selection.whose, self._games.at_cursor
        names = [*(self._players.value or ()), score and score.name, whose]
        players = dict.fromkeys(each for each in names if each and isinstance(each, str))
        return self._chips(scene, self._selection, tuple(players))

    def _chips_for(self, scene: Scene, selection: Selection, players: tuple[str, ...]) -> Widget:
        """Return the row of filter chips, each showing its value in `selection`."""
        results = (Option(each, result_title(each), each) for each in _RESULTS)
        whose = [
            Option("all", tr("Mine and imported"), Whose.ALL),
            Option("mine", trc("my own games", "Mine"), Whose.MINE),
            Option("here", tr("Played here"), Whose.PLAYED_HERE),
            Option("imported", trc("games", "Imported"), Whose.IMPORTED),
            *(Option(f"name.{name}", _short(name), name) for name in players),
        ]
        filters = {
            "level": (
                tr("Level"),
                [
                    Option("any", tr("Any level"), None),
                    *level_options(),
                    Option("custom", tr("Custom"), Other.LEVELS),
                ],
            ),
            "mode": (tr("Mode"), [Option("any", tr("Any mode"), None), *mode_options()]),
            "result": (tr("Result"), [Option("any", tr("Any result"), None), *results]),
            "no_flags": (tr("Style"), style_options()),
            "days": (tr("Date"), date_options()),
            "whose": (tr("Player"), whose),
        }
        lists = (
            filter_chip(scene, name, *about, getattr(selection, name), Call(self._set_filter, name))
            for name, about in filters.items()
        )
        return chips([*lists, bbbv_chip(scene, selection.bbbv, Call(self._set_filter, "bbbv"))])

    def _count(self) -> str:
        """Return the number of listed games in words, with the selected ones if more than one."""
        count, chosen = len(self._query.value or ()), len(self._games.chosen)
        if chosen > 1:
            return tr("{chosen} of {count}", chosen=number(chosen), count=number(count))
        return trn("{count} game", "{count} games", count)

    def body(self, ui: Viewport) -> Widget:
        if (listing := self._query.value) is None:
            content = self._query.placeholder()
        elif listing and ui.phone:
            count = Box(Label(self._count(), NOTE, "quiet"), height=36, pad=(10, 0))
            content = self._games.describe_stacked(self._lines(ui), count)
        elif listing:
            content = self._games.describe(self._columns(ui), self._order, self._sort)
        elif self._selection == Selection():
            content = centred_note(
                tr(
                    "No games yet.\nEvery game that you start is listed here. "
                    "Import… brings in replays from other programs."
                )
            )
        else:
            content = centred_note(tr("No game fits these filters."))
        return panel(content, (10, 10) if ui.phone else (14, 12))

    def _lines(self, ui: Viewport) -> tuple[Line, ...]:
        """Return a game's lines on a phone. A further figure shows while it is sorted by."""
        further = (_STNB, _CLICKS, _EFFICIENCY, _ZINI, _PATH, _MISTAKES)
        figure = next((c for c in further if c.by == self._order.by), columns.BBBV_COLUMN)
        board, time = (columns.LEVEL, columns.MODE), (columns.TIME_COLUMN,)
        if ui.tall:
            return (
                Line(board, time),
                Line((columns.RESULT, columns.DATE), (columns.SPEED_COLUMN,)),
                Line((columns.NOTES, columns.NAME), (figure,)),
            )
        return (
            Line((*board, columns.RESULT), time),
            Line((columns.DATE, columns.NOTES, columns.NAME), (figure, columns.SPEED_COLUMN)),
        )

    def _columns(self, ui: Viewport) -> TableColumns:
        """Return the columns to show: all but those that a filter fixes or that do not fit."""
        level, mode, result = self._selection[:3]
        settled = {
            columns.LEVEL: level not in (None, Other.LEVELS),
            columns.MODE: mode,
            columns.RESULT: result,
        }
        shown = [each for each in _COLUMNS if not settled.get(each)]
        for spare in _FIRST_TO_HIDE:
            crowded = sum(each.share for each in shown) * _LEAST_SHARE > min(
                ui.area.w - 130, PAGE_WIDTH - 70
            )
            if crowded and spare in shown and spare.by != self._order.by:
                shown.remove(spare)
        return tuple(shown)


def _short(name: str) -> str:
    """Return a player's name at a length that a chip has room for."""
    return name if len(name) <= 18 else f"{name[:17]}…"
