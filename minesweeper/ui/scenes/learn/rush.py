"""Rush: its puzzles with the clock over them, and its end."""

from ....learn.puzzle_runs import BONUS_MS, PENALTY_MS, STREAK, Rush
from ....learn.puzzles import Made
from ....learn.runs import RetryRun
from ....model.skill_words import skill_title
from ....play.events import Cue, GameEvent
from ....text import minutes, named, sentences, tr, trn
from ...draw import BODY, CORNER, GAP, GUTTER, NOTE, Ink
from ...platform import Command, Commands, key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Control,
    Flow,
    Label,
    Paragraph,
    Row,
    Widget,
    medal,
    raised,
)
from ..boards.header import Header
from ..boards.strip import Strip
from ..dialogs.dialog import Dialog
from ..routes import Go, ShowRun
from ..scene import Context
from .exercise import ExerciseScene
from .pictures import thumbnail


class RushScene(ExerciseScene):
    """One puzzle of a Rush. It has no hint, and any answer leads straight to the next."""

    exercise_run: Rush

    def __init__(self, context: Context, run: Rush) -> None:
        self._began_with = run.left_ms
        super().__init__(context, run)

    @property
    def _left_ms(self) -> int:
        return max(self._began_with - self.exercise.record.at, 0)

    @property
    def next_change_at(self) -> float:
        return min(super().next_change_at, self.context.now + (self._left_ms - 1) % 1000 + 1)

    def update_on_top(self) -> None:
        """End the run when its time is up."""
        if not self._left_ms:
            self.escape()

    def _on_game_event(self, event: GameEvent) -> None:
        if event in (Cue.RIGHT, Cue.WRONG):
            self._next_exercise()

    def own_commands(self) -> Commands:
        return {
            each: run
            for each, run in super().own_commands().items()
            if each not in (Command.HINT, Command.MENU)
        }

    def escape(self) -> None:
        """End the run, and show its result if it has had an answer."""
        self.back()
        if self.exercise_run.results or not self._left_ms:
            self.exercise_run.stop()
            self.go(ShowRun(self.exercise_run))

    def header(self) -> Header:
        """The row over the board, with the time that is left."""
        clock = minutes(self._left_ms + 999)
        return Header(self.exercise.shown.mines_left, "calm", clock, "", place=tr("Rush"))

    def strip(self) -> Strip:
        """The panel with the score, and what the last answer did to the clock."""
        run, times = self.exercise_run, {"bonus": BONUS_MS // 1000, "penalty": PENALTY_MS // 1000}
        text = tr(
            "{streak} right in a row add {bonus} s, and a miss costs {penalty} s.",
            streak=STREAK,
            **times,
        )
        ink: Ink = "text"
        if run.change_ms > 0:
            text, ink = tr("{count} in a row: +{bonus} s.", count=run.streak, **times), "safe"
        elif run.change_ms < 0:
            text, ink = tr("A miss: −{penalty} s. You can retry it at the end.", **times), "danger"
        title = _solved_text(run) if run.results else tr("Open a safe cell")
        stop = Button("stop", tr("Stop"), self.escape, key_label("escape"))
        return Strip(title, text, [stop], ink, size=BODY, switch=self.board.switch())


class RushResults(Dialog):
    """The end of a Rush: its score beside the best, and each miss, to try again."""

    width = 1000

    def __init__(self, context: Context, run: Rush) -> None:
        super().__init__(context, _solved_text(run))
        self._run = run
        self._retries: dict[int, RetryRun] = {}  # by the misses' numbers
        if run.solved > run.to_beat:
            context.window.sounds.play_for(Cue.MILESTONE)

    def body(self) -> Widget:
        run = self._run
        is_best = run.solved > run.to_beat
        best = tr("Your best yet!") if is_best else tr("Your best is {count}.", count=run.to_beat)
        misses = tr("Choose a miss to try it again.") if run.misses else ""
        words = Paragraph(sentences(best * bool(is_best or run.to_beat), misses), BODY)
        top = Row(medal("clock", 90) if is_best else None, Box(words, grow=1, down=0.5), gap=GUTTER)
        tiles = tuple(self._tile(number, each) for number, each in enumerate(run.misses, 1))
        return Column(top, Flow(tiles, GAP) if tiles else None, gap=18)

    def _tile(self, number: int, miss: Made) -> Control:
        """The button that sets one miss again, with its picture and its technique."""
        is_done = number in self._retries and self._retries[number].over
        name = skill_title(miss.skill) + " ✓" * is_done
        content = Column(thumbnail(miss.puzzle, 190, 150), Label(name, NOTE, align="centre"))
        label, skin = named(tr("Retry"), name), Call(raised, "button", CORNER)
        return Control(
            f"miss.{number}", label, Call(self._retry, number), Box(content, pad=(10, 8)), skin
        )

    def _retry(self, number: int) -> None:
        puzzle = self._run.misses[number - 1].puzzle
        self._retries[number] = RetryRun(self.context.store, self._run.progress, puzzle)
        self.go(ShowRun(self._retries[number]))

    def _again(self) -> None:
        self.back()
        self.go(Go.RUSH)

    def buttons(self) -> list[Button]:
        again = Button("again", tr("Go again"), self._again, key_label("return"), True)
        return [self.back_link(tr("Done")), again]


def _solved_text(run: Rush) -> str:
    return trn("{count} solved", "{count} solved", run.solved)
