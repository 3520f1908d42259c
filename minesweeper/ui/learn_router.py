"""The ways into Learn. It is loaded only once the player takes one."""

from datetime import date
from functools import partial

from ..learn.lessons import Lesson, lesson_on
from ..learn.milestones import suitable_daily
from ..learn.mistakes import add_mistake, last_mistake
from ..learn.progress import Progress
from ..learn.puzzle_runs import PuzzleRun, Rush, SkillRun, make
from ..learn.puzzles import Made
from ..learn.runs import ExerciseRun, LessonRun, MistakeRun
from ..model import GameRecord
from ..storage.progress import Mistake
from ..text import tr
from .scenes.learn.calendar import CalendarScene
from .scenes.learn.exercise import AsideScene, ExerciseScene
from .scenes.learn.lesson_dialogs import LessonDone, LessonFirst, go_to_stop
from .scenes.learn.overview import Learn
from .scenes.learn.rush import RushResults, RushScene
from .scenes.learn.summaries import RunResults
from .scenes.routes import (
    Go,
    Notify,
    PlayDaily,
    RetryMistake,
    ShowRun,
    SolvePuzzles,
    TakeLesson,
    WaitFor,
)
from .scenes.scene import Context


class LearnRouter:
    """Follows the routes into Learn, and holds the player's progress between visits."""

    def __init__(self, context: Context) -> None:
        self._context, self._store = context, context.store
        self._known: Progress | None = None

    def go(self, to: Go | RetryMistake | TakeLesson | SolvePuzzles | ShowRun) -> None:
        """Follow a route into Learn: to its page, the calendar, a stop of the road or puzzles."""
        context, store = self._context, self._store
        match to:
            case ShowRun(run):
                self._show(run)
            case Go.TODAY:
                today = suitable_daily(store, context.dealer, date.today())
                context.go(Go.CALENDAR if context.dealer.has_won(today) else PlayDaily(today))
            case Go.CALENDAR:
                context.go(CalendarScene(context))
            case RetryMistake(record):
                self._retry(record, self._progress())
            case TakeLesson(topic):
                self._show(LessonRun(store, self._progress(), lesson_on(topic), is_aside=True))
            case SolvePuzzles(skill):
                puzzles, lesson = SkillRun(store, self._progress(), [skill]), lesson_on(skill)
                if puzzles.progress.road.is_behind(lesson):
                    self._show(puzzles)
                else:
                    context.go(LessonFirst(context, lesson, puzzles))
            case Go.RUSH:
                self._show(Rush(store, self._progress()))
            case _:
                progress = self._progress()
                stop = progress.road.next if to is Go.NEXT_STOP else None
                if not stop or isinstance(stop, Lesson):  # so that the road shows after it
                    context.go(Learn(context, progress))
                if stop:
                    go_to_stop(context, progress, stop)

    def _progress(self) -> Progress:
        """The player's progress, read afresh unless the store is behind it."""
        if not self._known:
            self._known = Progress(self._store)
        elif not self._store.behind:  # another copy may have come further
            self._known.read()
        else:
            self._known.read_wins()
        return self._known

    def _show(self, run: ExerciseRun) -> None:
        """Show a run's current exercise once that is made, or its summary if the run is over."""
        context = self._context
        match run:
            case LessonRun(over=True):
                context.go(LessonDone(context, run))
            case Rush(over=True):
                context.go(RushResults(context, run))
            case MistakeRun(over=True):
                context.go(RunResults(context, run))
            case ExerciseRun(over=True):
                pass  # what led to it shows again
            case PuzzleRun() if order := run.missing:

                def go_on(made: Made) -> None:
                    run.keep(order, made)
                    self._show(run)

                titles = tr("Making a puzzle…"), tr("Making a puzzle did not work")
                context.go(WaitFor(*titles, partial(make, order), go_on))
            case LessonRun(is_aside=True):
                context.go(AsideScene(context, run))
            case Rush():
                context.go(RushScene(context, run))
            case _:
                context.go(ExerciseScene(context, run))

    def _retry(self, record: GameRecord, progress: Progress) -> None:
        """Make a puzzle of the mistake that lost a game, and show it."""
        today, context = date.today(), self._context

        def serve(mistake: Mistake | None) -> None:
            """Show the puzzle that was made, or say why there is none."""
            if mistake:
                self._show(
                    MistakeRun(self._store, progress, [add_mistake(mistake, progress)], today)
                )
            else:
                context.go(Notify(tr("No cell was safe there, so it makes no puzzle.")))

        titles = tr("Making a puzzle…"), tr("Making a puzzle did not work")
        context.go(WaitFor(*titles, partial(last_mistake, record, today), serve))
