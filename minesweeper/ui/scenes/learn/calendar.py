"""The calendar of the daily boards."""

from calendar import Calendar as Weeks
from datetime import date, timedelta

from ....learn.milestones import suitable_daily
from ....model import (
    DAILY_LEVELS,
    Calendar,
    Daily,
    grade_title,
    level_title,
    local_time,
    paused_mark,
    result_title,
    share_line,
    streak_phrase,
)
from ....storage import UnreadableError
from ....text import dates, dotted, listed, month_and_year, seconds, tr, translatable, weekday
from ...draw import BODY, GAP, NOTE, SMALL, Canvas, Ink, Viewport
from ...geometry import FRect
from ...platform import key_label
from ...widgets import (
    SPRING,
    Box,
    Button,
    Call,
    Column,
    Control,
    ControlState,
    Label,
    Option,
    Options,
    Paragraph,
    Piece,
    Row,
    Widget,
    icon_button,
    panel,
    raised,
    ruled,
    tabs,
)
from ..pages.page_scene import PageScene
from ..routes import CopyText, PlayDaily
from ..scene import Context

_SHORT_WEEKDAYS = (
    translatable("Mon"),
    translatable("Tue"),
    translatable("Wed"),
    translatable("Thu"),
    translatable("Fri"),
    translatable("Sat"),
    translatable("Sun"),
)


class CalendarScene(PageScene):
    """The page that shows a month of daily boards with their results, and plays any so far."""

    title = translatable("A board a day")
    backdrop = "learn"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._month = date.today().replace(day=1)
        self._level = suitable_daily(context.store, context.dealer, date.today()).level
        self._read()

    def corner(self, ui: Viewport) -> Widget:
        """Return the tabs that choose between each day's two boards."""
        levels = [Option(str(each), level_title(each), each) for each in DAILY_LEVELS]
        return tabs(
            Options("level", tr("Level"), levels, self._level, Call(setattr, self, "_level"))
        )

    def _on(self, day: date) -> Daily:
        return Daily(day, self._level)

    def _read(self) -> None:
        """Read the results of the daily boards from the store, or note why that fails."""
        self._read_at, self._calendar, self._error = self.context.store.version, Calendar(), ""
        try:
            self._calendar = self.context.store.calendar()
        except UnreadableError as error:
            self._error = tr("The results cannot be read: {cause}.", cause=error)

    def describe(self, ui: Viewport) -> list[Piece]:
        if self._read_at != self.context.store.version:
            self._read()
        return super().describe(ui)

    def _turn_month(self, by: int) -> None:
        """Show the next month if `by` is 1, or the previous one if it is −1."""
        self._month = (self._month + timedelta(15 + 30 * by)).replace(day=1)

    def buttons(self) -> list[Button]:
        day, calendar = self._on(date.today()), self._calendar
        play = Button(
            "today",
            tr("Play today's board"),
            Call(self.go, PlayDaily(day)),
            key_label("return"),
            primary=True,
        )
        if day not in calendar.won:
            return [play]
        timed = calendar.time_on(day)
        line = share_line(
            day, timed and timed.ms, timed and timed.paused, calendar.streak(local_time())
        )
        return [Button("share", tr("Share"), Call(self.go, CopyText(line))), play]

    def body(self, ui: Viewport) -> Widget:
        month, streak = self._month, streak_phrase(self._calendar.streak(local_time()))
        latest = max([date.today(), *(each.day for each in self._calendar.first)]).replace(day=1)
        note = self._error or streak or tr("Win a board on its own day to start a streak.")
        later = icon_button("later", tr("Next month"), "right", Call(self._turn_month, 1))
        earlier = icon_button("earlier", tr("Previous month"), "left", Call(self._turn_month, -1))
        title = Label(month_and_year(month), 30, weight="Bold", align="centre")
        weeks = Weeks().monthdatescalendar(month.year, month.month)
        if ui.phone:
            turner = Row(
                earlier, Box(title, grow=1), later if month < latest else Box(width=ui.least_target)
            )
            status = Paragraph(note, NOTE, "clue" if streak else "quiet", align="centre")
            whole = Column(
                Box(Box(turner, width=500), across=0.5), status, self._narrow_month(weeks), gap=8
            )
            return panel(self.scrolled(whole), (10, 10))
        top = Row(
            earlier,
            Box(title, width=250),
            later if month < latest else None,
            Box(Label(note, BODY, "clue" if streak else "quiet", align="right"), grow=1),
            gap=GAP,
        )
        names = (
            Column(
                Label(weekday(day), NOTE, weight="Semibold", align="centre"),
                Label(grade_title(self._on(day).grade), 20, "quiet", align="centre"),
            )
            for day in weeks[0]
        )
        rows = (Box(Row(*map(self._day_cell, week), gap=8), grow=1) for week in weeks)
        return panel(
            Column(top, Row(*(Box(name, grow=1) for name in names), gap=8), *rows, gap=8), (22, 18)
        )

    def _narrow_month(self, weeks: list[list[date]]) -> Widget:
        """Return the month for a phone. A cell holds only a mark, so the words follow the grid."""
        short = list(map(tr, _SHORT_WEEKDAYS))
        names = (Box(Label(name, NOTE, "quiet", align="centre"), grow=1) for name in short)
        grades = (
            f"{name}\N{NO-BREAK SPACE}{grade_title(self._on(day).grade)}"
            for name, day in zip(short, weeks[0], strict=True)
        )
        results = (
            Row(Box(Label(dates.day(day), NOTE), grow=1), Label(result, NOTE, weight="Semibold"))
            for week in reversed(weeks)
            for day in reversed(week)
            if day.month == self._month.month and (result := self._result(day))
        )
        return Column(
            Row(*names, gap=4),
            *(Row(*map(self._day_cell, week), gap=4) for week in weeks),
            Box(Paragraph(dotted(*grades), NOTE, "quiet"), pad=(8, 8)),
            *(ruled(Box(row, height=40, pad=(8, 0))) for row in results),
            gap=4,
        )

    def _result(self, day: date) -> str:
        """Return a day's time, or else how its board went; "" if it was not played."""
        calendar, daily = self._calendar, self._on(day)
        first, timed = calendar.first.get(daily), calendar.time_on(daily)
        if timed:
            return paused_mark(seconds(timed.ms), timed.paused)
        if first and first.result != "won" and daily in calendar.won:
            return tr("Won later")
        return result_title(first.result) if first else ""

    def _day_cell(self, day: date) -> Widget:
        """Return a day's cell with its result. A press plays its board, unless the day is ahead."""
        if day.month != self._month.month:
            return SPRING
        daily = self._on(day)
        first, won = self._calendar.first.get(daily), daily in self._calendar.won
        ink: Ink = "safe" if won else "quiet"
        shown = result = self._result(day)
        if first and self.context.on_phone:
            shown = "✓" if won else "…" if first.result == "unfinished" else "×"
        number = Label(str(day.day), SMALL, "text" if day <= date.today() else "quiet", "Bold")
        words = Column(number, Box(Label(shown, NOTE, ink, "Semibold", "right"), grow=1))
        content = Box(words, pad=(10, 3), grow=1)
        if day > date.today() and not first:
            return content
        skin, name = Call(_draw_day, day == date.today()), listed([weekday(day), dates.day(day)])
        return Control(str(day), name, Call(self.go, PlayDaily(daily)), content, skin, state=result)


def _draw_day(current: bool, ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the background of a day's cell, with an outline if the day is today."""
    raised("button", 10, ui, area, state)
    if current:
        ui.box(area, line="accent", radius=10, stroke=3)
