"""Learn: one obvious next thing to do, and the whole course at a glance."""

from contextlib import suppress
from datetime import date
from functools import partial
from random import Random

import numpy as np

from ....background import NO_JOB, stream
from ....engine import Tile
from ....learn.lessons import Lesson, lessons
from ....learn.mistakes import apply_studies, study_games
from ....learn.progress import Progress
from ....learn.puzzles import Puzzle
from ....learn.runs import LessonRun, MistakeRun, PuzzleRun
from ....model import SKILLS, grade_on, grade_title, local_time, streak_phrase
from ....model.skill_words import skill_title
from ....storage import UnreadableError
from ....text import dotted, tr, translatable, trc, trn, weekday
from ...draw import BODY, GAP, NOTE, PANEL_CORNER, SMALL, Canvas, Viewport
from ...geometry import FRect, Rect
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
    Wrap,
    bar,
    button,
    icon_widget,
    panel,
    raised,
    with_subject,
)
from ..pages.page_scene import PageScene
from ..routes import Go
from ..scene import Context
from .exercise import show_exercise
from .prompts import standing_text


class _LearnPage(PageScene):
    """The base of the Learn and Puzzles pages, which both show the player's progress."""

    backdrop = "learn"

    def __init__(self, context: Context, progress: Progress) -> None:
        super().__init__(context)
        self.progress = progress

    def train(self) -> None:
        """Begin a run of ten puzzles, mostly on the player's weakest skills."""
        skills = self.progress.training(Random())
        show_exercise(self.context, PuzzleRun(self.context.store, self.progress, skills))


class Learn(_LearnPage):
    """The Learn page: cards for what to do next, mistakes and the daily board, and every lesson."""

    title = translatable("Learn")

    def __init__(self, context: Context, progress: Progress) -> None:
        """Start a job that looks for mistakes in the games that have not been studied yet."""
        super().__init__(context, progress)
        self._studying = NO_JOB
        if progress.unstudied:
            known = progress.unstudied.copy(), progress.mistakes.copy()
            study = partial(study_games, context.store, *known, date.today())
            self._studying = stream(study, partial(apply_studies, progress=progress))
        self._day, self._streak, self._won = date.min, 0, False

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
        return [
            self.link_to(Go.CALENDAR, tr("Calendar")),
            Button("puzzles", tr("Puzzles"), self._open_puzzles),
        ]

    def _open_puzzles(self) -> None:
        """Go to the Puzzles page."""
        self.go(Puzzles(self.context, self.progress))

    def _begin_lesson(self, lesson: Lesson) -> None:
        show_exercise(self.context, LessonRun(self.context.store, self.progress, lesson))

    def _retry_mistakes(self) -> None:
        """Begin a run of the player's own mistakes that are due today, as puzzles."""
        due = self.progress.due(date.today())
        show_exercise(
            self.context, MistakeRun(self.context.store, self.progress, due, date.today())
        )

    def body(self, ui: Viewport) -> Widget:
        gap = 12 if _is_tight(ui) else 18
        columns = (3 if ui.tall else 5) if ui.phone else (4 if ui.tall else 6)
        cards = self._next_card(ui), self._mistakes_card(ui), self._daily_card(ui)
        tiles = tuple(self._lesson_tile(ui, lesson) for lesson in lessons())
        return self.scrolled(
            Column(
                Column(*cards, gap=gap) if ui.tall else Row(*cards, gap=gap),
                Box(Wrap(tiles, (gap - 2, gap - 2), columns), grow=1),
                gap=gap + 6,
            )
        )

    def _next_card(self, ui: Viewport) -> Widget:
        """Return the card that offers the next basic lesson, or training once they are all done."""
        enter = key_label("return")
        if lesson := self.progress.next_basic:
            label = tr("Go on") if self.progress.place_in(lesson) else tr("Start")
            return _card(
                ui,
                tr("Next lesson"),
                tr(lesson.title),
                Button("next", label, Call(self._begin_lesson, lesson), enter, primary=True),
            )
        text = tr("Ten puzzles, mostly on {skill}", skill=skill_title(self.progress.weakest()[0]))
        return _card(
            ui, tr("Train"), text, Button("train", tr("Start"), self.train, enter, primary=True)
        )

    def _mistakes_card(self, ui: Viewport) -> Widget:
        """Return the card that says how many mistakes are due, with Retry if any is."""
        card = partial(_card, ui, tr("Your mistakes"))
        if self._studying.running:
            return card(tr("Looking through your games…"))
        if due := len(self.progress.due(date.today())):
            text = trn(
                "{count} from your own games is due", "{count} from your own games are due", due
            )
            return card(text, Button("retry", tr("Retry"), self._retry_mistakes))
        if self.progress.mistakes:
            return card(tr("None is due today."))
        return card(
            tr("When you make a mistake in a game, the position comes back here as a puzzle.")
        )

    def _daily_card(self, ui: Viewport) -> Widget:
        """Return the card of today's daily board, with its grade, the streak and a button."""
        if (day := date.today()) != self._day:  # at first, and again after midnight
            self._day, self._won = day, self.context.dealer.has_won(day)
            with suppress(UnreadableError):
                self._streak = self.context.store.calendar().streak(local_time())
        text = dotted(weekday(day), grade_title(grade_on(day)), streak_phrase(self._streak))
        play = tr("Continue") if self.context.dealer.saved_on(day).waiting else tr("Play")
        return _card(
            ui,
            Command.DAILY.label,
            text,
            self.button_for(Command.DAILY, tr("Won ✓") if self._won else play),
        )

    def _lesson_tile(self, ui: Viewport, lesson: Lesson) -> Control:
        """Return the tile that begins a lesson, with its picture, title and how far it has got."""
        progress, title = self.progress, tr(lesson.title)
        done = progress.is_done(lesson)
        # On a lesson that is not done, a bar would be misread as how much of it is done.
        strength = progress.standing(*lesson.skills).strength if done else None
        undone = tr("Begun") if progress.place_in(lesson) else tr("Not yet")
        state = trc("of a lesson", "Done") if done else undone
        tick = Box(icon_widget("check", 20, "safe"), down=0.5) if done else None
        content = Column(
            Box(Art(Call(_draw_lesson_picture, lesson.picture.picture), height=64), grow=1),
            Box(FoldingLabel(title, NOTE if _is_tight(ui) else 25, weight="Bold"), height=38),
            Box(Row(Box(Label(state, 20, "quiet"), grow=1), tick, gap=10), height=26),
            Box(height=8) if strength is None else bar(strength, height=8),
        )
        return Control(
            f"lesson.{lesson.name}",
            title,
            Call(self._begin_lesson, lesson),
            Box(
                content,
                widest=165 if ui.phone else 140,
                pad=(10, 10) if _is_tight(ui) else (20, 16),
            ),
            Call(raised, "panel", PANEL_CORNER),
            state=state,
        )


class Puzzles(_LearnPage):
    """The page that lists each skill with the player's strength, and starts puzzles on it."""

    title = translatable("Puzzles")

    def buttons(self) -> list[Button]:
        return [
            Button(
                "train", tr("Train your weakest techniques"), self.train, key_label("return"), True
            )
        ]

    def _practise(self, skill: str) -> None:
        """Begin an endless run of puzzles on one skill."""
        show_exercise(
            self.context, PuzzleRun(self.context.store, self.progress, [skill], endless=True)
        )

    def body(self, ui: Viewport) -> Widget:
        note = tr(
            "Choose a technique for endless puzzles. Its bar is your recent accuracy and speed."
        )
        rows = Wrap(
            tuple(map(self._skill_row, SKILLS)), (GAP, GAP), 1 if ui.tall else 2, downwards=True
        )
        return panel(
            self.scrolled(Column(Paragraph(note, SMALL, "quiet"), Box(rows, grow=1), gap=20)),
            (12, 12) if ui.phone else (26, 24),
        )

    def _skill_row(self, skill: str) -> Control:
        """Return the button that begins puzzles on a skill, with the player's strength at it."""
        standing, title = self.progress.standing(skill), skill_title(skill)
        strength, state = standing.strength, standing_text(standing)
        meter = None if strength is None else Box(bar(strength), down=0.5, grow=1)
        row = Row(
            Box(Label(title, BODY, weight="Semibold"), grow=1.3),
            meter,
            Box(Label(state, SMALL, "quiet", align="right"), grow=0.7 if meter else 1.7),
            gap=GAP,
        )
        content, skin = Box(row, height=64, widest=400, pad=(22, 0)), Call(raised, "button", 14)
        return Control(skill, title, Call(self._practise, skill), content, skin, state=state)


def _is_tight(ui: Viewport) -> bool:
    """Whether the cards and tiles must make do with smaller text and margins."""
    return ui.cramped or ui.phone


def _card(ui: Viewport, title: str, text: str, spec: Button | None = None) -> Widget:
    """Return a card with a title, a line of text and perhaps a button."""
    words = Box(
        Paragraph(text, NOTE if _is_tight(ui) else SMALL, "quiet"),
        height=0 if ui.phone else 56 if ui.cramped else 46,
        grow=1,
    )
    action = spec and Box(
        with_subject(title, button(spec._replace(width=150 if ui.phone else 200), 25, 54)), across=0
    )
    heading = Box(Label(title, 28 if _is_tight(ui) else 32, weight="Bold"), height=42)
    column: Widget = Column(heading, words, action, gap=4 * ui.phone)
    if ui.phone and ui.tall:
        column = Row(Box(Column(heading, words), grow=1), action and Box(action, down=0.5), gap=GAP)
    return Box(
        column,
        pad=(18, 12) if _is_tight(ui) else (28, 20),
        grow=1,
        background=Call(_draw_card, bool(spec and spec.primary)),
    )


def _draw_card(main: bool, ui: Canvas, area: FRect) -> None:
    """Draw a card's background, with an outline if it is the main one."""
    ui.panel(area)
    if main:
        ui.box(area, line="accent", radius=PANEL_CORNER, stroke=3)


def _draw_lesson_picture(picture: str, ui: Canvas, area: FRect) -> None:
    """Draw a lesson's small board, which `picture` gives as text, in the middle of `area`."""
    board, opened, flags, _ = Puzzle.of(picture)
    looks = np.where(opened, board.counts, Tile.COVERED.value).astype(np.int8)
    for cell in flags:
        looks[cell] = Tile.FLAG
    rows, cols = looks.shape
    size = max(int(min((area.w - 12) / cols, (area.h - 12) / rows, 52) * ui.unit), 2)
    place = Rect(0, 0, size * cols, size * rows).move_to(center=ui.pixels(area).center)
    ui.frame(place, 6, "board")
    ui.cells(looks, place.topleft, size)
