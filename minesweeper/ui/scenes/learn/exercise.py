"""The screen of a lesson, a puzzle or a mistake: a board on which each move is judged."""

from ....formats.content import Content, PositionFile
from ....learn.exercise import Reply
from ....learn.lessons import Task
from ....learn.puzzle_runs import PuzzleRun, RatedRun
from ....learn.runs import ExerciseRun, LessonRun
from ....play.coach import Help
from ....play.events import GameEvent
from ....play.findings import Refused, WrongAnswer
from ....text import sentences, tr
from ...board.overlays import draw_cross
from ...board.view import BoardView
from ...draw import BODY, Canvas, Ink, Viewport
from ...geometry import FRect
from ...platform import Command, Commands, Device, key_label
from ...widgets import Button, Piece
from ..boards.board_scene import BoardScene
from ..boards.coach_strips import lesson_link
from ..boards.guard import Press
from ..boards.header import Header
from ..boards.live_board import LiveBoard
from ..boards.strip import Strip
from ..routes import ShowRun
from ..scene import Context
from .prompts import heading, praise, prompt, untaught

_DISABLED = (Command.ODDS, Command.ASK)
_INKS: dict[Reply | None, Ink] = {None: "text", Reply.ELSEWHERE: "clue", Reply.PROVABLE: "danger"}


class ExerciseScene(BoardScene):
    """The screen of the exercise that a run has come to, with its prompt and any objection."""

    backdrop, takes_keys = "learn", True
    urgent = True
    board: LiveBoard

    def __init__(self, context: Context, run: ExerciseRun) -> None:
        self.exercise_run, self.exercise = run, (exercise := run.exercise())
        self.game, ring = exercise.game, exercise.part.puzzle.ring
        super().__init__(LiveBoard(context, BoardView.of(self.game), exercise, self._on_game_event))
        self.layout.framing.largest_cell, self.layout.framing.may_turn = 104, False
        self.layout.phone.usual_card, self.board.spot = 300, ring
        exercise.resume(context.now)
        self._number, self._task = run.number, exercise.part.task
        self.coach_strips.links_lessons = not isinstance(run, LessonRun)
        if self._task is not Task.WATCH:
            self.board.guard.block(Press.ENTER, Press.STRIP)
            self.board.guard.block_stray_moves()
            if context.device is Device.KEYS:  # put the cursor where it gives nothing away
                self.view.cursor = ring or self.game.last_cell

    def _on_game_event(self, event: GameEvent) -> None:
        """Hear what the exercise reports. Only Rush acts on it."""

    def _next_exercise(self) -> None:
        """Advance the run, and show its next exercise or its summary."""
        if self.exercise_run.number == self._number:  # else the wait for the next was cancelled
            self.exercise_run.advance()
        if self.exercise_run.over:
            self.back()
        self.go(ShowRun(self.exercise_run))

    # Input

    def own_commands(self) -> Commands:
        """The board's keyboard commands, with a hint as the only help."""
        own = {each: run for each, run in super().own_commands().items() if each not in _DISABLED}
        return own | {Command.HINT: self._hint}

    def _hint(self) -> None:
        """Ask for a hint or its next step. At the end of a worked example, go on instead."""
        if self._task is Task.WATCH and not self.coach.has_more:
            self._next_exercise()
        else:
            self.exercise.ask(Help.HINT)

    def content(self) -> Content:
        """The position, for Ctrl+C."""
        return PositionFile(self.game.position, self.game.flags)

    def escape(self) -> None:
        """Close the proof if the player asked for one, or else leave the exercise."""
        if self._task is Task.WATCH or (self.exercise.solved and self._task is Task.GUESS):
            self.back()
        elif self.coach.page:
            self.coach.forget()
        else:
            super().escape()

    # The picture

    def after_frame(self, ui: Canvas) -> None:
        """Start making the next puzzles in the background, in a run of puzzles."""
        if isinstance(self.exercise_run, PuzzleRun):
            self.exercise_run.make_ahead()

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """Return a cross over a cell that was wrongly opened. A wrong flag has its own cross."""
        if (wrong := self.exercise.refused) and wrong.opens and not self.coach.number:
            return [self.view.over(ui, draw_cross, self.camera.rect(wrong.cell))]
        return []

    def header(self) -> Header:
        """The row over the board, with the run's results so far in place of the face."""
        results, length = self.exercise_run.results, self.exercise_run.length
        to_come = length - len(results) if length else int(len(results) == self._number)
        pips = [*(results if length else results[-8:]), *[None] * to_come]
        return Header(
            self.exercise.shown.mines_left, "", "", heading(self.exercise_run), tuple(pips)
        )

    def strip(self) -> Strip:
        """The panel with the task, the coach's page, or the praise once it is solved."""
        exercise, enter = self.exercise, key_label("return")
        go_on = Button("go_on", tr("Next"), self._next_exercise, enter, primary=True, width=180)
        if self._task is Task.WATCH and (advice := self.coach_strips.page(go_on)):
            return advice._replace(
                title=advice.title or heading(self.exercise_run),
                buttons=[advice.buttons[-1]._replace(key=enter)],
            )
        judged = exercise.solved and self._task is Task.GUESS  # its page has only the odds
        if not judged and (advice := self.coach_strips.page()):
            if exercise.refused and not self.coach.number:
                advice = advice._replace(ink="danger")
            if self._wants_flag_by_finger:
                advice = advice._replace(
                    text=self._with_controls(sentences(advice.text, "{to_flag}"))
                )
            if self.coach.has_more or exercise.solved:
                return advice
            return advice._replace(buttons=[advice.buttons[-1]._replace(label=tr("Try it"))])
        leave = self.leave_button()
        if exercise.solved:
            why = [self.button_for(Command.HINT, tr("Why?"))] * bool(exercise.last)
            title, text = praise(self.exercise_run, exercise)
            return Strip(title, self._with_controls(text), [*why, go_on], "safe", leave, BODY)
        title, text = prompt(self.exercise_run, exercise)
        unsure = Button("unsure", tr("No way to tell"), exercise.answer_unsure)
        buttons = [unsure] * (self._task is Task.DECIDE) + [self.button_for(Command.HINT)]
        text, ink = self._with_controls(text), _INKS[exercise.reply]
        skill = untaught(self.exercise_run) if isinstance(self.exercise_run, RatedRun) else ""
        link = lesson_link(self, skill) if skill else None
        return Strip(title, text, buttons, ink, leave, BODY, link, switch=self.board.switch())

    @property
    def _wants_flag_by_finger(self) -> bool:
        """Whether a finger has just dug, where the task is to flag."""
        by_finger = self.context.device is Device.TOUCH
        return by_finger and self.coach.picture.finding == Refused(WrongAnswer.NO_FLAG)

    def _with_controls(self, text: str) -> str:
        """Fill in a lesson's text with how to open, flag and chord, by the device and settings."""
        ways = {
            "to_open": tr("Click a cell to open it."),
            "to_flag": tr("Right-click to flag."),
            "to_chord": tr("Click the number."),
        }
        if self.board.tap_flags:
            ways = {
                "to_open": tr("Hold a cell to open it."),
                "to_flag": tr("Tap a cell to flag it."),
                "to_chord": tr("Tap the number."),
            }
        elif self.context.device is Device.TOUCH and self.board.one_tap:
            ways = {
                "to_open": tr("Tap a cell to open it."),
                "to_flag": tr("Hold a cell to flag it."),
                "to_chord": tr("Tap the number."),
            }
        elif self.context.device is Device.TOUCH:
            ways = {
                "to_open": tr("Tap a cell twice to open it."),
                "to_flag": tr("Hold a cell to flag it."),
                "to_chord": tr("Tap the number twice."),
            }
        elif self.settings.round_buttons:
            ways |= {
                "to_open": tr("Click a cell twice to open it."),
                "to_chord": tr("Click the number twice."),
            }
        elif not self.settings.left_chords:
            ways["to_chord"] = tr("Press both buttons on the number.")
        if self.context.device is Device.KEYS:
            for name, way in ways.items():
                key = self.key(Command.FLAG if name == "to_flag" else Command.OPEN)
                ways[name] = sentences(way, tr("Or use the arrows and {key}.", key=key))
        odds = tr("In a game, {key} shows these odds.", key=self.key(Command.ODDS))
        if not self.context.shows_keys:
            odds = tr("In a game, choose Odds in the menu to see these.")
        return text.format(**ways, to_see_odds=odds)


class AsideScene(ExerciseScene):
    """A lesson that a link has led to.

    The stack holds one scene of each class, so it needs its own class to lie over a puzzle.
    """
