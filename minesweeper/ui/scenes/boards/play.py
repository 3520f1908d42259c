"""The Play screen."""

from functools import partial
from math import inf

from ....engine import Status
from ....formats.content import Content, PositionFile
from ....model import level_title
from ....play.counts import LiveCounts
from ....play.events import Cue, GameEvent
from ....play.session import Session
from ....solver.work import fits_solver
from ....text import dotted, minutes, sentences, tr, trn
from ...board.view import BoardView
from ...draw import Backdrop, Canvas
from ...platform import Command, Commands, Device, Key, UiEvent, key_label
from ...widgets import Button, Callback
from ..routes import Notify, PlayAgain, ReturnToDisplaced, ShowResult
from ..scene import Context
from .board_scene import BoardScene
from .figure_panel import FIGURES_MS, LARGE_FIGURES_MS
from .guard import STRAY_MS, Press
from .header import Header
from .live_board import LiveBoard
from .strip import Strip
from .wording import game_caption, odds_text, worded


class Play(BoardScene):
    """The screen of a game in progress."""

    board: LiveBoard

    def __init__(self, context: Context, session: Session, view: BoardView) -> None:
        board = LiveBoard(context, view, session, self._hear)
        super().__init__(board, LiveCounts(session.record).read)
        self.session, self.record, self.game = session, session.record, session.game
        self._prepared: Canvas | None = None  # the last whose pictures were decoded
        self._face_pressed = False  # on a phone, which asks before it gives up the game
        view.flagging = self.settings.flagging and session.started

    def _hear(self, event: GameEvent) -> None:
        """Act on what the session reports."""
        self._face_pressed &= event is Cue.TICKED
        match event:
            case Cue.STARTED if self._offer and self.context.window.fitted:  # it has no strip
                key = tr("Press {key} to go back to it.", key=self.key(Command.TRY))
                self.go(Notify(sentences(self._offer, key), long=True))
            case Cue.HIT | Cue.RESUMED:
                self.controls.focus = ""
            case Cue.WON | Cue.LOST:
                self.go(ShowResult(self.session))

    # Input

    def own_commands(self) -> Commands:
        """Add the keys for pausing, for playing the board again, and for another waiting game."""
        commands: dict[Command, Callback] = {
            Command.AGAIN: partial(self.go, PlayAgain(self.record))
        }
        if self._offer:
            commands[Command.TRY] = partial(self.go, ReturnToDisplaced(self.record.daily))
        if self.game.live:
            commands[Command.PAUSE] = self._pause_or_resume
        return {**commands, **super().own_commands()}

    def handle(self, event: UiEvent) -> bool:
        """Take an event. Y and N answer whether to take back a mine hit."""
        match event:
            case Key(name="y" | "n" as answer, ctrl=False) if (
                self.game.can_take_back and not self.board.guard.blocks(event)
            ):
                (self._take_back if answer == "y" else self.session.give_up)()
                return True
        return super().handle(event)

    def press_face(self) -> None:
        """Deal a new game. On a phone a thumb may have strayed, so one under way is asked about."""
        if self.context.on_phone and self.session.started:
            self._face_pressed = not self._face_pressed
            self.board.guard.block(Press.STRIP, ms=STRAY_MS)
        else:
            super().press_face()

    def escape(self) -> None:
        """Take back a press on the face, put away what the board shows, or else go back."""
        if self._face_pressed:
            self._face_pressed = False
            self.board.guard.block(Press.STRIP, ms=STRAY_MS)
        else:
            super().escape()

    def more_buttons(self) -> list[Button]:
        return self._back_to_other()

    def content(self) -> Content | None:
        """The position, for Ctrl+C; nothing while the board is hidden."""
        return None if self.board.hidden else PositionFile(self.game.position, self.game.flags)

    def _pause_or_resume(self) -> None:
        if self.session.paused:
            self.session.resume(self.context.now)
        else:
            self.leave(pause=True)
            self.session.pause()

    def _take_back(self) -> None:
        self.session.take_back(self.context.now)

    # The picture

    def update(self, now: int) -> None:
        """Move the game on to this time, and read its figures if they are due."""
        super().update(now)
        if self.settings.flagging != self.view.flagging:
            self.settings.flagging = self.view.flagging
        if now >= self._figures_due:
            self.figures.refresh(now)

    @property
    def _figures_due(self) -> float:
        """When the figures beside the board are next to be read."""
        if self.session.paused or not self.figures.chosen:
            return inf
        return self.figures.read_at + (
            FIGURES_MS if fits_solver(self.game.level) else LARGE_FIGURES_MS
        )

    @property
    def next_change_at(self) -> float:
        return min(super().next_change_at, self._figures_due)

    def needs_strip(self) -> bool:
        return bool(self.coach.offered or self.coach.page)

    @property
    def urgent(self) -> bool:
        """Whether input must be seen within a millisecond, as it must unless the game is paused."""
        return not self.session.paused

    def after_frame(self, ui: Canvas) -> None:
        """Start decoding the pictures that a move or the end may need."""
        if self._prepared is not ui and not self.context.window.fitted:
            self._prepared = ui
            ends = [Backdrop(ui.size, ui.theme, name) for name in ("loss", "win")]
            self.context.window.prepare(ui.theme, ends)

    def header(self) -> Header:
        """The row over the board: mines left, the face, the clock and the caption."""
        game, session = self.game, self.session
        armed = session.mouse.armed or self.board.pressed()
        face = "dead" if not game.live else "surprised" if armed else "calm"
        clock = str(session.seconds) if session.seconds < 1000 else minutes(1000 * session.seconds)
        clock = clock if self.settings.clock else ""
        return Header(game.mines_left, face, clock, game_caption(self.record, session.kept))

    def strip(self) -> Strip:
        """The panel under the board: a question, the coach's page, or the game's progress."""
        return self._question() or self.coach_strips.page() or self._progress()

    def _question(self) -> Strip | None:
        """The strip that waits for an answer: to deal, take back a hit, resume or have help."""
        session = self.session
        if self._face_pressed:
            stay = Button("no", tr("Keep playing"), self.escape, key_label("escape"), primary=True)
            deal = Button("new", tr("New game"), self.new_game)
            return Strip(tr("Leave this game for a new one?"), "", [deal, stay], "clue")
        if self.coach.looking_back:
            return None
        if self.game.can_take_back:
            title = trn(
                "Take it back? {count} chance left",
                "Take it back? {count} chances left",
                self.game.chances,
            )
            cause = worded(self.coach.picture, self.context.device)
            no = Button("no", tr("No"), session.give_up, key_label("n"))
            yes = Button(
                "yes",
                tr("Yes, unranked") if self.record.can_rank else tr("Yes"),
                self._take_back,
                key_label("y"),
                primary=True,
            )
            text = sentences(cause.title, cause.text)
            return Strip(title, text, [*self.coach_strips.why(), no, yes], "danger")
        if session.paused:
            resume = self.button_for(Command.PAUSE, tr("Resume"), primary=True)
            text = sentences(tr("The clock is stopped."), self._offer)
            return Strip(tr("Paused"), text, [*self._back_to_other(), self.back_link(), resume])
        on_road = self.context.dealer.has_lent_mode(self.record) and bool(self.record.mode.grade)
        return self.coach_strips.offer(bool(self.record.day), on_road)

    @property
    def _offer(self) -> str:
        """The line that offers back a long game whose place this one took, if there is one."""
        saved = self.context.dealer.saved_on(self.record.daily)
        if not (self.session.kept and saved.other):
            return ""
        game = dotted(level_title(saved.other.level), minutes(saved.other.ms))
        if saved.will_give_up_other:
            return tr("Your other game ({game}) is kept until this one ends.", game=game)
        return tr("Your other game ({game}) is waiting too.", game=game)

    def _back_to_other(self) -> list[Button]:
        """The button that takes up the offer of another game, if there is one."""
        return [self.button_for(Command.TRY, tr("Back to it"))] if self._offer else []

    def _first_steps(self, device: Device) -> str:
        """How to open and flag a cell with this device."""
        if device is Device.KEYS:
            keys = {"open": self.key(Command.OPEN), "flag": self.key(Command.FLAG)}
            return tr("Press {open} to open, and {flag} to flag.", **keys)
        if self.board.tap_flags:
            return tr("Tap to flag. Hold to open.")
        if device is Device.TOUCH and self.board.one_tap:
            return tr("Tap to open. Hold to flag.")
        if device is Device.TOUCH:
            return tr("Tap twice to open. Hold to flag.")
        if self.settings.round_buttons:
            return tr("Click twice to open. Right-click to flag.")
        return tr("Click to open. Right-click to flag.")

    def _progress(self) -> Strip:
        """The ordinary strip: how much is left, and the buttons for help and for a pause."""
        game, buttons, switch = self.game, self._play_buttons(), self.board.switch()
        if self.session.out_of_flags:
            text = tr(
                "There are as many flags as mines, so one of them is wrong. Take one off first."
            )
            return Strip(
                tr("No flags left"), text, buttons, "clue", switch=switch, in_play=True, urgent=True
            )
        if game.status is Status.READY:
            title = tr("Start at the marked cell") if self.record.start else tr("Open any cell")
            ways = (self.context.device, Device.KEYS if self.context.shows_keys else Device.TOUCH)
            text, aloud = (self._offer or self._first_steps(each) for each in ways)
        else:
            title = trn("{count} safe cell to go", "{count} safe cells to go", game.safe_left)
            text, aloud = odds_text(self.coach.odds) or self._offer, ""
        if game.rules.chances:
            title = dotted(title, trn("{count} chance left", "{count} chances left", game.chances))
        urgent = game.status is Status.READY or bool(self.coach.odds.error)
        return Strip(title, text, buttons, aloud=aloud, switch=switch, in_play=True, urgent=urgent)

    def _play_buttons(self) -> list[Button]:
        """The buttons of ordinary play. A phone has room for few, and the rest in its menu."""
        solvable = fits_solver(self.game.level)
        helps = (Command.HINT, Command.ODDS) if solvable else (Command.FIND,)
        if self.context.on_phone:
            helps = helps[:1] if self.board.one_tap else helps
            return [self.button_for(each) for each in (*helps, Command.PAUSE)]
        ask = [self.button_for(Command.ASK, tr("Ask"))] if self.game.helped and solvable else []
        return [*self._back_to_other(), *ask, *map(self.button_for, (*helps, Command.PAUSE))]
