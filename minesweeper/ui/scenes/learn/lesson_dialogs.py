"""The dialogs about one lesson: at its end, when it is chosen again, and before its puzzles."""

from abc import abstractmethod

from ....learn.lessons import Lesson
from ....learn.progress import Progress
from ....learn.puzzle_runs import SkillRun
from ....learn.road import Stop, stops
from ....learn.runs import ExerciseRun, LessonRun
from ....model import GUESS, SKILLS
from ....play.events import Cue
from ....text import named, tr
from ...draw import BODY, GUTTER, NOTE, Viewport
from ...platform import key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Label,
    OnPhone,
    Paragraph,
    Piece,
    Row,
    Widget,
    bar,
    medal,
)
from ..confetti import Confetti
from ..dialogs.dialog import Dialog
from ..routes import DealIn, Go, Notify, ShowRun
from ..scene import Context
from .pictures import thumbnail


def go_to_stop(context: Context, progress: Progress, stop: Stop) -> None:
    """Begin a stop of the road: its lesson, or a game that would reach its goal.

    One such game that waits is continued.
    """
    if isinstance(stop, Lesson):
        context.go(ShowRun(LessonRun(context.store, progress, stop)))
        return
    waiting = context.dealer.saved.waiting
    if (
        waiting
        and waiting.origin.ranks
        and waiting.level == stop.level
        and context.dealer.is_lent(stop.mode)
    ):
        context.go(Go.CONTINUE)
        return
    context.go(DealIn(stop.level, stop.mode))
    fair = tr("Win without help. This board never needs a guess.")
    luck = tr("Win without help. Even the best lose most Expert games.")
    context.go(Notify(fair if stop.mode.rules.guess_free else luck, long=True))


class _LessonDialog(Dialog):
    """The base of the dialogs that show a lesson's summary beside a picture."""

    width = 960

    def __init__(self, context: Context, title: str, lesson: Lesson, progress: Progress) -> None:
        super().__init__(context, title)
        self.lesson, self.progress = lesson, progress

    def body(self) -> Widget:
        return self.summary_beside(thumbnail(self.lesson.picture, 190, 150))

    @abstractmethod
    def buttons(self) -> list[Button]:
        """The ways on from the lesson."""

    def summary_beside(self, picture: Widget, under: Widget | None = None) -> Widget:
        """The lesson's summary with a picture, and perhaps something under it."""
        words = Column(Paragraph(tr(self.lesson.summary), BODY), under, gap=18)
        return OnPhone(
            Column(Box(picture, across=0.5), words, gap=10),
            Row(picture, Box(words, grow=1, down=0.5), gap=GUTTER),
        )

    def button_to(self, name: str, label: str, run: ExerciseRun, primary: bool = False) -> Button:
        """A button that closes the dialog and begins a run."""

        def begin() -> None:
            self.back()
            self.go(ShowRun(run))

        return Button(name, label, begin, key_label("return") * primary, primary)

    def puzzles_button(self, primary: bool = False) -> list[Button]:
        """The button for puzzles on the lesson's skills, if it has any."""
        skills = [each for each in self.lesson.skills if each in (*SKILLS, GUESS)]
        run = SkillRun(self.context.store, self.progress, skills)
        return [self.button_to("puzzles", tr("Puzzles on this"), run, primary)] * bool(skills)


class LessonDone(_LessonDialog):
    """The moment at the end of a lesson: a medal, what it taught, and the road's next stop."""

    def __init__(self, context: Context, run: LessonRun) -> None:
        title = tr("Lesson done: {title}", title=tr(run.lesson.title))
        super().__init__(context, title, run.lesson, run.progress)
        self._run, self._road, self._confetti = run, run.progress.road, Confetti(context)
        context.window.sounds.play_for(Cue.LESSON_DONE)

    @property
    def next_change_at(self) -> float:
        return self._confetti.next_change_at

    def describe(self, ui: Viewport) -> list[Piece]:
        dim, box = super().describe(ui)
        return [dim, *self._confetti.describe(ui), box]

    def body(self) -> Widget:
        behind, every = sum(map(self._road.is_behind, stops())), len(stops())
        place = tr("{count} of {of} stops on the road to Expert", count=behind, of=every)
        under = Column(bar(behind / every, height=10), Label(place, NOTE, "quiet"), gap=6)
        return self.summary_beside(medal("check", 150), under)

    def buttons(self) -> list[Button]:
        enter, stop = key_label("return"), self._road.next
        if self._run.then:
            return [
                self.back_link(tr("Done")),
                self.button_to("next", tr("Puzzles on this"), self._run.then, True),
            ]
        if self._run.is_aside:
            return [self.back_link()._replace(key=enter, primary=True)]
        if not stop:
            done = self.back_link(tr("Done"))._replace(key=enter, primary=True)
            return [*self.puzzles_button(), done]
        onward = Button(
            "next", named(tr("Next"), tr(stop.title)), Call(self._go_on, stop), enter, True
        )
        return [self.back_link(tr("Done")), *self.puzzles_button(), onward]

    def _go_on(self, stop: Stop) -> None:
        self.back()
        go_to_stop(self.context, self.progress, stop)


class LessonAgain(_LessonDialog):
    """The dialog of a lesson that is behind the player: its puzzles, or the lesson itself."""

    def __init__(self, context: Context, lesson: Lesson, progress: Progress) -> None:
        super().__init__(context, tr(lesson.title), lesson, progress)

    def buttons(self) -> list[Button]:
        puzzles = self.puzzles_button(primary=True)
        run = LessonRun(self.context.store, self.progress, self.lesson)
        return [
            self.back_link(),
            self.button_to("lesson", tr("Take the lesson"), run, not puzzles),
            *puzzles,
        ]


class LessonFirst(_LessonDialog):
    """The dialog that offers a technique's lesson before its puzzles."""

    def __init__(self, context: Context, lesson: Lesson, puzzles: SkillRun) -> None:
        title = tr("{title}: take the lesson first?", title=tr(lesson.title))
        super().__init__(context, title, lesson, puzzles.progress)
        self._puzzles = puzzles

    def buttons(self) -> list[Button]:
        run = LessonRun(self.context.store, self.progress, self.lesson)
        run.then = self._puzzles
        return [
            self.back_link(),
            self.button_to("puzzles", tr("Just the puzzles"), self._puzzles),
            self.button_to("lesson", tr("Take the lesson"), run, True),
        ]
