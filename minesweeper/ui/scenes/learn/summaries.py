"""The end of a lesson, and of a run of puzzles."""

from collections.abc import Callable
from random import Random

from ....learn.lessons import Lesson, lessons
from ....learn.progress import Standing
from ....learn.runs import ExerciseRun, LessonRun, PuzzleRun
from ....model.skill_words import skill_title
from ....text import rounded_percent, tr
from ...draw import BODY, GAP, Ink
from ...platform import key_label
from ...widgets import Box, Button, Call, Column, Flow, Label, OnPhone, Paragraph, Row, Widget, bar
from ..dialogs.dialog import Dialog
from ..routes import Go
from ..scene import Context
from .prompts import right_count_text, standing_text

# The type of `exercise.show_exercise`. It is passed in, because that module imports this one.
ShowExercise = Callable[[Context, ExerciseRun], object]


class _Summary(Dialog):
    """The base of the dialogs that end a run of exercises, and offer another."""

    width = 900
    _show_exercise: ShowExercise

    def start(self, run: ExerciseRun) -> None:
        """Close the dialog, and begin another run of exercises."""
        self.back()
        self._show_exercise(self.context, run)


class LessonDone(_Summary):
    """The dialog that sums up a finished lesson, and offers puzzles on it or the next lesson."""

    def __init__(self, context: Context, run: LessonRun, show_exercise: ShowExercise) -> None:
        all_done = run.lesson is lessons()[-1] and all(map(run.progress.is_done, lessons()))
        title = (
            tr("You have finished every lesson!")
            if all_done
            else tr("Lesson done: {title}", title=tr(run.lesson.title))
        )
        super().__init__(context, title)
        self._run, self._show_exercise = run, show_exercise

    def body(self) -> Widget:
        return Paragraph(tr(self._run.lesson.summary), BODY)

    def buttons(self) -> list[Button]:
        puzzles = (
            [Button("puzzles", tr("Puzzles on this"), self._practise)]
            if self._run.lesson.skills
            else []
        )
        onward = self.link_to(Go.DIFFICULTY, tr("Play a game"), key_label("return"), True)
        if later := lessons()[lessons().index(self._run.lesson) + 1 :]:
            onward = Button(
                "next",
                tr("Next lesson"),
                Call(self._begin_lesson, later[0]),
                key_label("return"),
                True,
            )
        return [self.back_link(tr("Done")), *puzzles, onward]

    def _practise(self) -> None:
        """Begin an endless run of puzzles on the lesson's skills."""
        self.start(
            PuzzleRun(self.context.store, self._run.progress, self._run.lesson.skills, endless=True)
        )

    def _begin_lesson(self, lesson: Lesson) -> None:
        self.start(LessonRun(self.context.store, self._run.progress, lesson))


class RunResults(_Summary):
    """The dialog that ends a run of puzzles or mistakes, and says how many were right."""

    def __init__(self, context: Context, run: ExerciseRun, show_exercise: ShowExercise) -> None:
        super().__init__(context, right_count_text(sum(run.results), len(run.results)))
        self._run, self._show_exercise = run, show_exercise

    def body(self) -> Widget:
        run = self._run
        if not isinstance(run, PuzzleRun):
            return Paragraph(
                tr(
                    "One that you solve comes back after 1, 3, 7 and 21 days. "
                    "One that you miss starts over tomorrow."
                ),
                BODY,
            )
        now = {skill: run.progress.standing(skill) for skill in run.before}
        # A skill with too few puzzles for a strength shows its count in this run instead.
        for skill in [each for each in now if now[each].strength is None]:
            results = [right for at, right in enumerate(run.results) if run.skill(at) == skill]
            now[skill] = Standing(sum(results), len(results), None)
        gains = sorted(now, key=lambda skill: -_gain(run.before[skill], now[skill]))
        return Column(
            *(_change_row(skill, run.before[skill], now[skill]) for skill in gains), gap=GAP
        )

    def buttons(self) -> list[Button]:
        if not isinstance(self._run, PuzzleRun):
            return [self.back_link(tr("Done"))._replace(primary=True)]
        return [
            self.back_link(tr("Done")),
            Button("again", tr("Ten more"), self._train_again, key_label("return"), True),
        ]

    def _train_again(self) -> None:
        """ShowExercise another run of ten puzzles, mostly on the player's weakest skills."""
        progress = self._run.progress
        self.start(PuzzleRun(self.context.store, progress, progress.training(Random())))


def _gain(before: Standing, now: Standing) -> float:
    """Return how many percentage points a skill's strength rose by, or 0 if either is unknown."""
    if before.strength is None or now.strength is None:
        return 0
    return rounded_percent(now.strength) - rounded_percent(before.strength)


def _change_row(skill: str, before: Standing, now: Standing) -> Widget:
    """Return a skill's row in the results: its title, its bar, and its strength before and now."""
    gain = _gain(before, now)
    change = f"{standing_text(before)} → {standing_text(now)}" if gain else standing_text(now)
    meter = None if now.strength is None else Box(bar(now.strength), grow=1.2, down=0.5)
    ink: Ink = "safe" if gain > 0 else "quiet"
    title = Box(Label(skill_title(skill), BODY, weight="Semibold"), grow=1)
    result = Label(change, BODY, ink, align="right")
    return OnPhone(
        Column(Flow((title, result), 4), meter, gap=4),
        Row(title, meter, Box(result, grow=0.9 if meter else 2.1), gap=GAP),
    )
