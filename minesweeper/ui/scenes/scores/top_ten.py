"""The top ten of a level and mode, and its statistics."""

from collections.abc import Sequence

import numpy as np

from ....engine import BEGINNER, RANKED_LEVELS, SMALL_BEGINNER, Level
from ....model import EVERY_MODE, GameSummary, Tally
from ....model.trend import trend_of
from ....storage import UnreadableError
from ....text import in_seconds, listed, number, ratio, tr, trc, trn
from ...draw import CORNER, GAP, GUTTER, HEADING, LEAD, NOTE, Canvas, Colour, Viewport
from ...geometry import FRect
from ...platform import Key, UiEvent, Wheel
from ...widgets import (
    SPRING,
    Box,
    Button,
    Call,
    Children,
    Column,
    Control,
    Label,
    Options,
    Paragraph,
    Placer,
    Role,
    Row,
    Widget,
    Wrap,
    chips,
    flat,
    panel,
    stepper,
    tabs,
)
from ...widgets.plot import plot
from ..routes import OpenReview
from ..scene import Scene
from .columns import TOP_TEN, TOP_TEN_LINES, draw_selected, stacked_row, table_heading, table_row
from .filters import filter_chip, level_options, mode_options
from .tab import LevelAndMode, Tab, centred_note, unreadable_note

ROWS = 10

_MEDALS = ("#ffc857", "#d3dce6", "#e3a06b")
_MOVES = {"up": -1, "down": 1, "page up": -ROWS, "page down": ROWS}


class TopTen(Tab):
    """The tab that shows the ten best times of a level and mode, beside its statistics."""

    def __init__(self, page: Scene, table: LevelAndMode) -> None:
        super().__init__(page, table)
        self._shown: tuple[Level, str] | None = None
        self._read_at, self._row = -1, 0
        self.update()

    def update(self) -> None:
        """Read the scores again if need be. On a new level or mode, select the latest of them."""
        wanted = self.table.level, self.table.mode
        if (wanted, self.store.version) != (self._shown, self._read_at):
            self._read()
        if wanted != self._shown:
            self._row = max(range(len(self._scores)), key=lambda i: self._scores[i].id, default=0)
        self._shown = wanted
        self._move_selection(0)

    def _read(self) -> None:
        """Read the top ten, the totals and the latest winning times, or note why that fails."""
        store, level, mode = self.store, self.table.level, EVERY_MODE[self.table.mode]
        self._read_at, self._error = store.version, ""
        self._scores, self._tally, self._times = list[GameSummary](), Tally(), list[float]()
        # Of the two sizes of Beginner, the one not set in Settings shows only if it was played.
        idle = {BEGINNER, SMALL_BEGINNER} - {store.settings.beginner, level}
        try:
            self._scores, self._tally = store.top_ten(level, mode), store.tally(level, mode)
            self._times = [score.ms / 1000 for score in store.latest_wins(level, mode)]
            idle = {each for each in idle if not store.tally(each, mode).played}
        except UnreadableError as error:
            self._error = str(error)
        self._levels = [each for each in RANKED_LEVELS if each not in idle]

    def _move_selection(self, by: int) -> None:
        """Move the selection down by `by` rows, or up if it is negative, within the table."""
        self._row = max(min(self._row + by, len(self._scores) - 1), 0)

    def _click_row(self, row: int) -> None:
        """Select a clicked row, or open its game in Review if it was selected already."""
        self.watch() if row == self._row else self._move_selection(row - self._row)

    def watch(self) -> None:
        """Open the selected game in Review."""
        if self._scores:
            self.page.go(OpenReview(self._scores[self._row]))

    def handle(self, event: UiEvent) -> bool:
        """Take an event that moves the selection, and say whether it was one."""
        match event:
            case Wheel() if not self.context.on_phone:  # where it scrolls the table
                self._move_selection(-round(event.turn.y))
            case Key(name) if name in _MOVES:
                self._move_selection(_MOVES[name])
                if row := self.page.controls.all.get(f"row.{self._row + 1}"):
                    self.page.controls.scrolling.reveal(row.placed)
            case Key("left" | "right"):  # the focused control takes it, or else the levels' tabs
                self.page.controls.focus = self.page.controls.focus or "table"
                return False
            case _:
                return False
        return True

    # The picture

    def buttons(self) -> list[Button]:
        return [self.watch_button()] if self._scores else []

    def bar(self, ui: Viewport) -> Widget:
        """The row that chooses the level and the mode."""
        table, each = self.table, level_options(self._levels)
        levels = Options("table", tr("Level"), each, table.level, Call(setattr, table, "level"))
        modes = Options(
            "mode", tr("Mode"), mode_options(), table.mode, Call(setattr, table, "mode")
        )
        if ui.phone:
            return chips([filter_chip(self.page, *choice) for choice in (levels, modes)])
        chooser = tabs(levels, 140, size=NOTE) if ui.narrow else tabs(levels, 175, size=25)
        return Row(
            Box(Box(panel(chooser, (0, 0), radius=CORNER), across=0), grow=1),
            Box(panel(stepper(modes, 320), (0, 0), radius=CORNER), down=0),
            gap=GUTTER,
        )

    def body(self, ui: Viewport) -> Widget:
        """The table of best times, and the panel of statistics beside or under it."""
        cramped, marked = ui.cramped, any(score.paused for score in self._scores)
        content = self._rows(ui) if self._scores else self._nothing_yet()
        legend = Row(SPRING, Label(tr("⏸ With a pause"), 20, "quiet")) if marked else None
        if ui.phone and not self._error:
            statistics = Box(_statistics(self._tally, self._times), height=380 * bool(self._times))
            ranks = panel(Column(Box(content, height=0 if self._scores else 200), legend), (10, 10))
            both = Column(ranks, panel(statistics, (20, 16)), gap=GAP)
            return self.page.scrolled(both, "top")
        table = panel(Column(Box(content, grow=1), legend), (14 if cramped else 20, 12), grow=0.62)
        if self._error:
            return table
        side = panel(_statistics(self._tally, self._times), (18 if cramped else 32, 26), grow=0.36)
        if ui.tall:
            return Column(table, Box(side, height=500), gap=GUTTER)
        return Row(table, side, gap=14 if cramped else GUTTER)

    def _nothing_yet(self) -> Widget:
        """Return the note that replaces an empty table: how to set a time, or the read error."""
        text = tr(
            "No times yet.\nWin on {level} in {mode} mode, without help, to set the first.",
            **self.table.titles,
        )
        return unreadable_note(self._error) if self._error else centred_note(text)

    def _rows(self, ui: Viewport) -> Widget:
        """Return the table of the top ten: under a heading, or on a phone in two lines each."""
        size = NOTE if ui.cramped else 25
        lines = [
            stacked_row(TOP_TEN_LINES, score) if ui.phone else table_row(TOP_TEN, score, size)
            for score in self._scores
        ]
        rows = [
            Control(
                f"row.{row + 1}",
                listed([str(row + 1), words]),
                Call(self._click_row, row),
                Row(_badge(row + 1), Box(cells, grow=1)),
                draw_selected if row == self._row else flat,
                role=Role.ROW,
                state=row == self._row,
                focusable=False,
            )
            for row, (words, cells) in enumerate(lines)
        ]
        if ui.phone:
            return Column(*rows)
        heading = Row(Box(width=52), Box(table_heading(TOP_TEN), grow=1))
        return Placer(Call(_place_rows, heading, rows))


def _place_rows(heading: Widget, rows: Sequence[Widget], ui: Viewport, area: FRect) -> Children:
    """Place the heading, and the rows under it. Each row is as high as if there were ten."""
    yield heading, area.move_to(h=50)
    height = min((area.h - 50) / ROWS, 72)
    for place, row in enumerate(rows):
        yield row, area.move_to(y=area.y + 50 + place * height, h=height)


def _badge(place: int) -> Widget:
    """Return the disc with a row's rank, which is gold, silver or bronze for the first three."""
    medal = _MEDALS[place - 1] if place <= len(_MEDALS) else ""
    figure = Label(str(place), 21, Colour(22, 22, 22) if medal else "text", "Bold", "centre")
    return Box(Box(figure, background=Call(_draw_badge, medal)), width=52, pad=(7, 0))


def _draw_badge(medal: str, ui: Canvas, area: FRect) -> None:
    """Draw the disc behind a rank, in the colour `medal`, or plain if that is empty."""
    fill = ui.theme.shade(Colour.parse(medal)) if medal else ui.theme["selected"]
    ui.disc(area.center, min(18, area.h / 2 - 2), fill)


def _statistics(tally: Tally, times: list[float]) -> Widget:
    """Return the side panel's content: games, win rate, streaks and a plot of winning times."""
    helped = trn(
        "{count} win with help is counted apart.",
        "{count} wins with help are counted apart.",
        tally.helped,
    )
    empty = Paragraph(tr("Each ranked win without a pause adds a dot here."), 23, "quiet")
    trend = trend_of(np.arange(len(times), dtype=float), np.array(times))
    return Column(
        Wrap(
            (
                _statistic(number(tally.played), trn("game", "games", tally.played)),
                _statistic(
                    "–" if tally.win_rate is None else ratio(tally.win_rate),
                    trc("share of games", "won"),
                ),
                _statistic(str(tally.streak), tr("streak")),
                _statistic(str(tally.best_streak), tr("best streak")),
            ),
            (22, 8),
        ),
        Box(Paragraph(helped, NOTE, "quiet"), pad=(0, 6)) if tally.helped else None,
        Box(Label(tr("Winning times"), 25, weight="Semibold"), height=80),
        Box(plot(trend.dots, trend.line, _axis_seconds) if times else empty, grow=1),
    )


def _axis_seconds(value: float) -> str:
    """Return a number of seconds as a label for the plot's axis."""
    return in_seconds(number(value, "g"))


def _statistic(figure: str, label: str) -> Widget:
    """Return a large number with a small label under it."""
    return Box(
        Column(
            Box(Label(figure, HEADING if len(figure) < 5 else LEAD, weight="Bold"), height=52),
            Label(label, NOTE, "quiet"),
        ),
        widest=140,
    )
