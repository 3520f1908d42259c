"""The screen of a lesson, a puzzle or a mistake: a board on which each move is judged."""

from ....engine.field import Tiles
from ....engine.level import Span
from ....learn.lessons import Task
from ....learn.runs import LessonRun, PuzzleRun, Run
from ....play.events import Cue, GameEvent
from ....play.session import Help
from ....text.language import tr
from ...board.view import BoardView
from ...draw.canvas import Canvas
from ...draw.sizes import BODY
from ...platform.events import Device
from ...platform.keys import Command, Commands, caption
from ...widgets.boxes import Box
from ...widgets.buttons import Choice, icon_button
from ..boards.header import Header
from ..boards.play import Play
from ..boards.strip import Strip
from ..routes import Work
from ..scene import Context
from .prompts import heading, praise, prompt
from .summaries import LessonDone, Results

_NOT_HERE = (Command.AGAIN, Command.PAUSE, Command.ODDS, Command.ASK)


def begin(context: Context, run: Run) -> None:
    """Go to the run's exercise, or to its end."""
    if not run.over and run.ready:
        context.go(Drill(context, run))
    elif not run.over:
        failure, then = tr("Making a puzzle did not work"), lambda _: begin(context, run)
        context.go(Work(tr("Making a puzzle…"), failure, run.wait, then))
    elif isinstance(run, LessonRun):
        context.go(LessonDone(context, run, begin))
    else:
        context.go(Results(context, run, begin))


class Drill(Play):
    backdrop = "learn"
    largest_cell = 104

    def __init__(self, context: Context, run: Run) -> None:
        self.course, self.exercise = run, run.exercise()
        super().__init__(context, self.exercise, BoardView.of(self.exercise.game))
        self.exercise.resume(context.now)
        self._number, self._task = run.number, self.exercise.part.task
        self._words = heading(run), prompt(run, self.exercise.part)
        if self._task is not Task.WATCH:
            self._closed_at = context.now
            self.guard()
            if context.device is Device.KEYS:  # on an open cell, where it hints at nothing
                self.view.cursor = self.game.last_cell

    def _hear(self, event: GameEvent) -> None:
        if event is Cue.RIGHT and isinstance(self.course, PuzzleRun):
            self._go_on()
        elif event is not Cue.WON:
            super()._hear(event)

    def _go_on(self) -> None:
        if self.course.number == self._number:  # else the wait for the next was cancelled
            self.course.advance()
        if self.course.over:
            self.back()
        begin(self.context, self.course)

    # Input

    def own_commands(self) -> Commands:
        own = {each: run for each, run in super().own_commands().items() if each not in _NOT_HERE}
        return own | {Command.HINT: self._hint}

    def _hint(self) -> None:
        if self._task is Task.WATCH and not self.coach.has_more:
            self._go_on()
        else:
            self.exercise.ask(Help.HINT)

    @property
    def has_keys(self) -> bool:
        return True

    def escape(self) -> None:
        if self._task is Task.WATCH or (self.exercise.solved and self._task is Task.GUESS):
            self.back()
        elif self.coach.page:
            self.coach.forget()
        else:
            super().escape()

    # The picture

    def after_frame(self, ui: Canvas) -> None:
        super().after_frame(ui)
        if isinstance(self.course, PuzzleRun):
            self.course.make_ahead()

    def tiles(self, span: Span) -> Tiles:
        return self.exercise.shown.view(span)

    def header(self) -> Header:
        results, length = self.course.results, self.course.length
        pips = [*results, *[None] * (length - len(results))] if length else [*results[-9:], None]
        return Header(self.exercise.shown.mines_left, "", "", self._words[0], tuple(pips))

    def place_in_pages(self) -> str:
        if self._task is Task.WATCH:
            return f"{self.coach.number + 1}/{self.coach.pages}"
        return super().place_in_pages()

    def strip(self) -> Strip:
        exercise, enter = self.exercise, caption("return")
        go_on = Choice("go_on", tr("Next"), self._go_on, enter, primary=True, width=180)
        if self._task is Task.WATCH and (advice := self.advice_strip(go_on)):
            onward = [advice.choices[-1]._replace(key=enter)]
            return advice._replace(title=advice.title or self._words[0], choices=onward)
        judged = exercise.solved and self._task is Task.GUESS  # its page has only the odds
        if not judged and (advice := self.advice_strip()):
            if self.coach.has_more or exercise.solved:
                return advice
            return advice._replace(choices=[advice.choices[-1]._replace(label=tr("Try it"))])
        leave = Box(icon_button("back", tr("Back"), "close", self.back), down=0.5)
        if exercise.solved:
            why = [self.choice(Command.HINT, tr("Why?"))] * bool(exercise.last)
            return Strip(*praise(exercise), [*why, go_on], "safe", leave, BODY)
        title, text = self._words[1]
        return Strip(
            title, self._with_controls(text), [self.choice(Command.HINT)], "text", leave, BODY
        )

    def _with_controls(self, text: str) -> str:
        """A lesson's words may name a way to move, which depends on what the player is using."""
        keys = {"open": self.key(Command.OPEN), "flag": self.key(Command.FLAG)}
        ways = {
            Device.MOUSE: (
                tr("Click a cell to open it."),
                tr("Right-click to flag."),
                tr("Click the number."),
            ),
            Device.TOUCH: (
                tr("Tap a cell twice to open it."),
                tr("Hold a cell to flag it."),
                tr("Tap the number twice."),
            ),
            Device.KEYS: (
                tr("Click a cell to open it, or use the arrows and {open}.", **keys),
                tr("Right-click to flag, or use the arrows and {flag}.", **keys),
                tr("Click the number, or move to it and press {open}.", **keys),
            ),
        }
        to_open, to_flag, to_chord = ways[self.context.device]
        if self.context.device is Device.MOUSE and self.settings.round_buttons:
            to_open, to_chord = tr("Click a cell twice to open it."), tr("Click the number twice.")
        elif self.context.device is Device.MOUSE and not self.settings.left_chords:
            to_chord = tr("Press both buttons on the number.")
        return text.format(to_open=to_open, to_flag=to_flag, to_chord=to_chord)
