"""Records: the player's bests on a level and mode, with flags and without, and at each 3BV."""

from typing import NamedTuple

import numpy as np

from ....career.listing import Listing
from ....career.records import RECORDED, Bests, records
from ....engine import Level
from ....model import STNB, STNB_WEIGHTS, Figure, GameSummary
from ....model.figure_words import UNKNOWN_VALUE, figure_meaning, figure_text, figure_title
from ....model.selection import RECORD_WINS
from ....storage import Store
from ....text import tr, trn
from ...draw import GAP, GUTTER, HEADING, LEAD, NOTE, Viewport
from ...platform import UiEvent
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Control,
    Label,
    Paragraph,
    Row,
    Widget,
    chips,
    flat,
    panel,
    ruled,
)
from ..routes import OpenReview
from ..scene import Scene
from . import columns
from .career_tab import CareerTab
from .game_table import GameTable
from .tab import LevelAndMode, centred_note

_AT_EACH_BBBV = (
    columns.BBBV_COLUMN._replace(share=1, ink="text"),
    columns.TIME_COLUMN,
    columns.SPEED_COLUMN._replace(share=1.25),
    columns.DATE._replace(align="right", share=2.4),
    columns.NOTES._replace(share=1.7),
)
_AT_EACH_BBBV_LINES = (
    columns.Line((columns.BBBV_COLUMN,), (columns.TIME_COLUMN,)),
    columns.Line((columns.DATE, columns.NOTES), (columns.SPEED_COLUMN,)),
)


class _RecordsData(NamedTuple):
    """What the Records tab shows: the bests, their games, and the fastest game at each 3BV."""

    bests: dict[bool, Bests]  # by whether the games had no flags
    holders: dict[int, GameSummary]  # the games that hold a record, by their ids
    at_each_bbbv: Listing


def _read_records(store: Store, level: Level, mode: str) -> _RecordsData:
    """Read from the store the player's records on one level and mode."""
    bests = records(store, level, mode)
    holders = [best.game for each in bests.values() for best in each.figures.values()]
    times = sorted(pair for each in bests.values() for pair in each.times.items())
    ids = np.array([best.game for _, best in times], np.int64)
    return _RecordsData(bests, store.summaries_of(holders), Listing(store, ids, (level, mode)))


class Records(CareerTab[_RecordsData]):
    """The tab that shows the player's best figures, and the best time at each 3BV."""

    wanted = RECORD_WINS

    def __init__(self, page: Scene, table: LevelAndMode) -> None:
        super().__init__(page, table)
        self._games = GameTable(page, "times")

    def ask(self) -> None:
        """Start reading the player's records for the chosen level and mode."""
        self.query.ask(Call(_read_records, self.store, self.table.level, self.table.mode))
        self._games.show(self.query.value and self.query.value.at_each_bbbv)

    def has_too_few(self, found: _RecordsData) -> bool:
        return not found.at_each_bbbv

    def handle(self, event: UiEvent) -> bool:
        """Let the table of records take an event, and say whether it has."""
        return self._games.handle(event)

    def watch(self) -> None:
        """Open the selected record's game in Review."""
        self._games.watch()

    def buttons(self) -> list[Button]:
        return [self.watch_button()] if self._games.listing else []

    def bar(self, ui: Viewport) -> Widget:
        """The row of filters over the records."""
        return chips(self.level_and_mode_chips())

    def body_for(self, ui: Viewport, found: _RecordsData) -> Widget:
        if not found.at_each_bbbv:
            text = tr(
                "No records yet.\nWin on {level} in {mode} mode, with no help and no pause. "
                "Imported games count once you have said that they are yours.",
                **self.table.titles,
            )
            return panel(centred_note(text), (20, 20))
        title = Box(
            Label(tr("Best time at each 3BV"), 27, weight="Bold"),
            height=46,
            pad=(10 if ui.phone else 16, 0),
        )
        if ui.phone:
            above = Column(Box(self._bests_table(found, True), pad=(10, 0)), title, gap=GAP)
            return panel(self._games.describe_stacked(_AT_EACH_BBBV_LINES, above), (10, 10))
        return (Column if ui.tall else Row)(
            panel(self._bests_table(found, ui.narrow), (18 if ui.narrow else 28, 14), grow=0.9),
            panel(
                Column(title, Box(self._games.describe(_AT_EACH_BBBV), grow=1)), (14, 14), grow=1
            ),
            gap=GAP if ui.narrow else GUTTER,
        )

    def _bests_table(self, found: _RecordsData, narrow: bool) -> Widget:
        """Return the table of bests: a row for each figure, with flags and without."""
        styles = {False: tr("With flags"), True: tr("No flags")}
        headings = (
            Column(
                Label(title, NOTE if narrow else 27, weight="Bold", align="centre"),
                Label(
                    trn("{count} win", "{count} wins", found.bests[no_flags].wins),
                    20,
                    "quiet",
                    align="centre",
                ),
            )
            for no_flags, title in styles.items()
        )
        lines = [_line(Box(), *(Box(each, down=0.5) for each in headings))]
        for figure in RECORDED:
            if figure is not STNB or self.table.level in STNB_WEIGHTS:
                about = Column(
                    Label(figure_title(figure), 25, weight="Semibold"),
                    None if narrow else Paragraph(figure_meaning(figure), 19, "quiet"),
                )
                cells = (self._best_cell(found, no_flags, figure, narrow) for no_flags in styles)
                lines.append(ruled(_line(Box(about, down=0.5), *cells), grow=1))
        return Column(Box(lines[0], height=86), *lines[1:])

    def _best_cell(
        self, found: _RecordsData, no_flags: bool, figure: Figure, narrow: bool
    ) -> Widget:
        """Return the cell with a figure's best value and its date. Pressing it opens that game."""
        best = found.bests[no_flags].figures.get(figure)
        if not (best and (score := found.holders.get(best.game))):
            return Label(UNKNOWN_VALUE, LEAD, "quiet", align="centre")
        value = figure_text(figure, best.value)
        content = Column(
            Label(value, LEAD if narrow else HEADING, "clue", "Bold", "centre"),
            Label(columns.DATE.text_of(score, score.counts), 19, "quiet", align="centre"),
        )
        cell = Control(
            f"{figure.key}.{'no_flags' if no_flags else 'flags'}",
            figure_title(figure),
            Call(self.page.go, OpenReview(score)),
            Box(content, down=0.5),
            flat,
            state=value,
        )
        return Box(cell, pad=(0, 8))


def _line(about: Widget, *cells: Widget) -> Widget:
    """Return a row of the table of bests: what it is about, and then cells of equal width."""
    return Row(Box(about, grow=1.1), *(Box(cell, grow=1) for cell in cells), gap=8)
