"""Learn: the next stop, puzzles, Rush and the player's mistakes, over the whole road."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from ....background import NO_JOB, stream
from ....learn.lessons import Lesson
from ....learn.mistakes import apply_studies, study_games
from ....learn.progress import Progress
from ....learn.puzzle_runs import RatedRun
from ....learn.road import Road, Stop
from ....learn.runs import MistakeRun
from ....text import listed, number, tr, translatable, trn
from ...draw import CORNER, GAP, NOTE, PANEL_CORNER, SMALL, Canvas, Viewport
from ...geometry import FRect
from ...platform import Command, key_label
from ...widgets import (
    Art,
    Box,
    Button,
    Call,
    Column,
    Control,
    FoldingLabel,
    Label,
    Paragraph,
    Row,
    Widget,
    button,
    panel,
    raised,
    with_subject,
)
from ..pages.page_scene import PageScene
from ..routes import Go, ShowRun
from ..scene import Context
from .lesson_dialogs import LessonAgain, go_to_stop
from .road_map import road_map

_TREND = 40  # the latest ratings that its line shows


class _Card(NamedTuple):
    """One of the things to do: its name, a figure or a title, a note, and the button for it."""

    name: str
    figure: str
    note: str
    button: Button | None = None
    trend: Sequence[float] = ()


class Learn(PageScene):
    """The Learn page: four cards of things to do, and the road to Expert."""

    title, backdrop = translatable("Learn"), "learn"

    def __init__(self, context: Context, progress: Progress) -> None:
        """Start a job that looks for mistakes in the games that have not been studied yet."""
        super().__init__(context)
        self.progress, self._studying = progress, NO_JOB
        if progress.unstudied:
            known = progress.unstudied.copy(), progress.mistakes.copy()
            study = partial(study_games, context.store, *known, date.today())
            self._studying = stream(study, partial(apply_studies, progress=progress))

    def close(self) -> None:
        super().close()
        self._studying.cancel()

    def corner(self, ui: Viewport) -> Widget | None:
        """Return a warning if the player's progress cannot be read."""
        if not self.progress.error:
            return None
        text = tr("Your progress cannot be read: {cause}.", cause=self.progress.error)
        return panel(Box(FoldingLabel(text, NOTE, "danger"), height=56), (16, 4))

    def buttons(self) -> list[Button]:
        return [self.link_to(Go.CALENDAR, tr("Calendar"))]

    def _choose(self, stop: Stop) -> None:
        """Begin a stop. A lesson that is behind the player offers its puzzles too."""
        if isinstance(stop, Lesson) and self.progress.road.is_behind(stop):
            self.go(LessonAgain(self.context, stop, self.progress))
        else:
            go_to_stop(self.context, self.progress, stop)

    def _solve_puzzles(self) -> None:
        self.go(ShowRun(RatedRun(self.context.store, self.progress)))

    def _retry_mistakes(self) -> None:
        """Begin a run of the player's own mistakes that are due today, as puzzles."""
        due = self.progress.due(today := date.today())
        self.go(ShowRun(MistakeRun(self.context.store, self.progress, due, today)))

    def body(self, ui: Viewport) -> Widget:
        road, gap = self.progress.road, GAP if ui.cramped or ui.phone else 24
        first, *others = self._next(road), self._puzzles(), self._rush(), self._mistakes()
        smaller = [(_small_card if ui.phone else _card)(ui, each) for each in others]
        cards: Widget = Row(_card(ui, first), *smaller, gap=gap)
        if ui.tall:
            cards = Column(Box(_card(ui, first)), Row(*smaller, gap=gap), gap=gap)
        heading = Box(Label(tr("The road to Expert"), SMALL, weight="Bold"), pad=(12, 0))
        way = panel(Column(heading, road_map(road, _columns(ui), self._choose)), (12, 16), grow=1)
        return self.scrolled(Column(Box(cards), way, gap=gap))

    def _next(self, road: Road) -> _Card:
        """The card of the road's next stop, or after its end of today's board."""
        enter = key_label("return")
        if not (stop := road.next):
            today = self.button_for(Command.DAILY, tr("Play"), primary=True)
            return _Card(tr("Next"), Command.DAILY.label, tr("The road is behind you"), today)
        begin = Call(go_to_stop, self.context, self.progress, stop)
        note, label = tr("A game, won without help"), tr("Play")
        if isinstance(stop, Lesson):
            note = tr("A lesson of a few minutes")
            label = tr("Go on") if self.progress.place_in(stop) else tr("Start")
        return _Card(tr("Next"), tr(stop.title), note, Button("next", label, begin, enter, True))

    def _puzzles(self) -> _Card:
        """The card of the rated puzzles, with the rating and how it has moved."""
        ratings, gain = self.progress.ratings, self.progress.gain_this_week()
        solve = Button("puzzles", tr("Solve"), self._solve_puzzles)
        if not ratings[1:]:
            return _Card(tr("Puzzles"), "?", tr("find your rating"), solve)
        moved = (
            translatable("up {count} this week")
            if gain > 0
            else translatable("down {count} this week")
        )
        note = tr(moved, count=number(abs(gain))) if gain else tr("your rating")
        trend = [each.points for each in ratings[-_TREND:]]
        return _Card(tr("Puzzles"), number(ratings[-1].shown), note, solve, trend)

    def _rush(self) -> _Card:
        best, go = self.progress.best_rush, self.link_to(Go.RUSH, tr("Go"))
        if not best:
            return _Card(tr("Rush"), "3:00", tr("of ever harder puzzles"), go)
        return _Card(tr("Rush"), number(best), tr("your best in three minutes"), go)

    def _mistakes(self) -> _Card:
        """The card that says how many mistakes are due, with Retry if any is."""
        card = partial(_Card, tr("Your mistakes"))
        if self._studying.running:
            return card("…", tr("Looking through your games…"))
        if due := len(self.progress.due(date.today())):
            retry = Button("retry", tr("Retry"), self._retry_mistakes)
            return card(number(due), trn("is due today", "are due today", due), retry)
        none_yet = tr("Mistakes from your games come back here.")
        return card(number(0), tr("None is due today.") if self.progress.mistakes else none_yet)


def _columns(ui: Viewport) -> int:
    """How many stops of the road go in a row."""
    if ui.tall:
        return 3 if ui.phone else 4
    return 5 if ui.area.w < 1300 else 7 if ui.narrow else 10


def _card(ui: Viewport, card: _Card) -> Widget:
    """Return a card with its button under its words, or on an upright phone beside them."""
    tight, spec = ui.cramped or ui.phone, card.button
    figure = Box(Label(card.figure, 34 if tight else 44, weight="Bold"), height=44 if tight else 56)
    trend = Art(Call(_draw_trend, card.trend), 50) if card.trend else None
    words = Column(
        Label(card.name, NOTE, "quiet", "Semibold"),
        Row(figure, Box(trend, grow=1), gap=20) if trend else figure,
        Box(Paragraph(card.note, NOTE, "quiet"), grow=1),
    )
    action = spec and with_subject(
        card.name, button(spec._replace(width=150 if tight else 190), 25, 54)
    )
    content: Widget = Column(Box(words, grow=1), action and Box(action, across=0), gap=GAP)
    if ui.phone and ui.tall:
        content = Row(Box(words, grow=1), action and Box(action, down=0.5), gap=GAP)
    background = Call(_draw_card, bool(spec and spec.primary))
    return Box(
        content,
        pad=(18, 12) if tight else (28, 20),
        grow=1.4 if ui.phone else 1,
        background=background,
    )


def _small_card(ui: Viewport, card: _Card) -> Widget:
    """Return a card for a phone, which is its own button."""
    figure = Box(Label(card.figure, 34, weight="Bold"), height=44)
    name, note = (
        FoldingLabel(card.name, NOTE, weight="Semibold"),
        Paragraph(card.note, NOTE, "quiet"),
    )
    content = Box(Column(name, figure, Box(note, grow=1)), pad=(12, 10), grow=1)
    if not card.button:
        return Box(content, grow=1, background=Call(_draw_card, False))
    label, skin = listed([card.name, card.figure, card.note]), Call(raised, "button", CORNER)
    return Control(card.button.id, label, card.button.action, content, skin)


def _draw_card(main: bool, ui: Canvas, area: FRect) -> None:
    """Draw a card's background, with an outline if it is the main one."""
    ui.panel(area)
    if main:
        ui.box(area, line="accent", radius=PANEL_CORNER, stroke=3)


def _draw_trend(ratings: Sequence[float], ui: Canvas, area: FRect) -> None:
    """Draw a small line through the ratings, from the lowest at the bottom."""
    low, step = min(ratings), area.w / (len(ratings) - 1)
    scale = (area.h - 10) / max(max(ratings) - low, 50)
    points = [
        (area.x + n * step, area.bottom - 5 - (each - low) * scale)
        for n, each in enumerate(ratings)
    ]
    ui.line(points, "safe", 3)
