"""The Review screen: a game played back, with what logic says of it."""

from functools import partial

from ....engine import Status
from ....formats.content import Content, PositionFile, ReplayFile
from ....model import level_title, paused_mark
from ....play.events import Refusal
from ....play.playback import Playback
from ....play.reviewer import SPEEDS, Reviewer
from ....solver.proof.sentences import technique_title
from ....text import dotted, seconds, tr, translatable, trc, trn
from ...board.timeline import timeline
from ...board.view import BoardView
from ...draw import BODY, CORNER, Canvas, Viewport, cut
from ...draw.sizes import PHONE_TARGET
from ...geometry import FRect
from ...platform import Command, Commands, Key, UiEvent
from ...widgets import (
    Art,
    Box,
    Button,
    Call,
    Control,
    Label,
    Option,
    Options,
    Piece,
    Row,
    group,
    icon_button,
    raised,
    stepper,
)
from ..dialogs.export import Export
from ..routes import Notify, PlayAgain, Practise
from ..scene import Context
from .board_scene import BoardScene
from .card import SPACE
from .figure_panel import FIGURES_MS
from .header import Header
from .replay_overlay import ReplayOverlay
from .shown_board import ShownBoard
from .strip import Strip
from .voice import ReplayVoice
from .wording import luck_text, odds_text, refusal_text, speed_text

_HEIGHT = 98  # of the playback buttons with the timeline beside them
_PHONE_HEIGHT = PHONE_TARGET + 84 + 2 * SPACE  # with the timeline over them

_OUTCOMES = {
    "won": translatable("Won in {seconds} s"),
    "lost": translatable("Lost after {seconds} s"),
    "unfinished": translatable("Stopped after {seconds} s"),
}


class Review(BoardScene):
    """The screen that plays a recorded game back, with a timeline and the coach's verdicts."""

    takes_keys = True

    def __init__(self, context: Context, playback: Playback) -> None:
        self.reviewer = reviewer = Reviewer(playback, context.now)
        self.playback, self.record = playback, playback.record
        view, invite = BoardView(playback.game.level), reviewer.invite if playback.judged else None
        board = ShownBoard(context, view, reviewer.coach, lambda s: playback.game.view(s), invite)
        super().__init__(board, lambda: playback.counts)
        self.voice = ReplayVoice(self, board, reviewer)
        self.layout.phone.usual_card = _PHONE_HEIGHT + 220
        self._overlay = ReplayOverlay(board, reviewer)

    # Input

    def own_commands(self) -> Commands:
        """Add the keys that play, step and speed the replay, ask the coach, and export."""
        reviewer, record = self.reviewer, self.record
        too_large = partial(self.go, Notify(refusal_text(Refusal.TOO_LARGE)))
        return {
            **super().own_commands(),
            Command.OPEN: reviewer.play_or_pause,
            Command.PAUSE: reviewer.play_or_pause,
            Command.LEFT: partial(reviewer.step, -1),
            Command.RIGHT: partial(reviewer.step, 1),
            Command.UP: partial(reviewer.set_speed, reviewer.speed * 2),
            Command.DOWN: partial(reviewer.set_speed, reviewer.speed / 2),
            Command.NEXT_GUESS: reviewer.next_guess,
            Command.NEXT_HESITATION: reviewer.next_hesitation,
            Command.HINT: reviewer.hint,
            Command.ODDS: reviewer.switch_odds if self.playback.judged else too_large,
            Command.TRY: partial(self.go, Practise(record, reviewer.practice_from)),
            Command.AGAIN: partial(self.go, PlayAgain(record)),
            Command.EXPORT: lambda: self.go(Export(self.context, record)),
        }

    def handle(self, event: UiEvent) -> bool:
        """Take an event. Home and End go to the replay's start and end."""
        if isinstance(event, Key) and event.name in ("home", "end"):
            self.reviewer.stop_before(0 if event.name == "home" else len(self.playback.moves))
        return super().handle(event)

    def escape(self) -> None:
        """End a screen reader's walk over the board, close the coach's page, or else go back."""
        if walked := self.walking:
            self.view.cursor = None  # the arrows are the replay's again
        if self.coach.page or not walked:
            super().escape()

    def leave(self, pause: bool) -> None:
        """Let go of every button, as input now goes elsewhere. With `pause`, stop the replay."""
        super().leave(pause)
        if pause:
            self.reviewer.pause()

    def content(self) -> Content:
        """What Ctrl+C copies: the position at this moment, or the whole replay at its end."""
        game = self.playback.game
        return ReplayFile(self.record) if game.over else PositionFile(game.position, game.flags)

    # The picture

    def update(self, now: int) -> None:
        """Play the replay on to this time."""
        super().update(now)
        self.reviewer.update(now)

    @property
    def next_change_at(self) -> float:
        return self.context.now if self.reviewer.playing else super().next_change_at

    def describe(self, ui: Viewport) -> list[Piece]:
        """The screen, with the figures as they stood at this moment of the replay."""
        if not self.reviewer.playing or self.context.now >= self.figures.read_at + FIGURES_MS:
            self.figures.refresh(self.context.now)
        self.board.spot = self.reviewer.cell
        # A phone gives the timeline's room to a proof, which has buttons of its own.
        on_phone = 0 if self.coach.page and not self._touring else _PHONE_HEIGHT
        self.layout.extra_height = on_phone if ui.phone else _HEIGHT
        return super().describe(ui)

    @property
    def _touring(self) -> bool:
        """Whether the coach shows its first page about a guess or a hesitation."""
        reviewer = self.reviewer
        stopped = reviewer.guess is not None or reviewer.hesitation is not None
        return stopped and not self.coach.number

    def more_buttons(self) -> list[Button]:
        return [self.button_for(Command.TRY), self.button_for(Command.EXPORT, tr("Export"))]

    def header(self) -> Header:
        """The row over the board, as it was at this moment of the replay."""
        playback = self.playback
        face = {Status.WON: "cool", Status.LOST: "dead"}.get(playback.game.status, "calm")
        clock = seconds(int(playback.at) - playback.start)
        caption = dotted(level_title(playback.game.level), self.record.name or tr("Review"))
        return Header(playback.game.mines_left, face, clock, caption)

    def strip(self) -> Strip:
        """The panel with the coach's page, or else the game's result and the ways to tour it."""
        playback, reviewer = self.playback, self.reviewer
        guess = [self.button_for(Command.NEXT_GUESS, tr("Next guess"))] * bool(playback.guesses)
        pauses = [self.button_for(Command.NEXT_HESITATION, tr("Pauses"))] * bool(
            playback.hesitations
        )
        crowded = self.context.on_phone and playback.judged
        ways_on = [] if crowded else self.more_buttons()
        if (advice := self.coach_strips.page()) and self._touring:
            title, onward = advice.title, guess if reviewer.hesitation is None else pauses
            if reviewer.guess is not None:
                place, of = reviewer.guess + 1, len(playback.guesses)
                title = tr("{number} of {of}: {sentence}", number=place, of=of, sentence=title)
            main = advice.buttons[-1]._replace(width=0)
            return Strip(title, advice.text, [*ways_on[:1], *onward, main], advice.ink)
        if advice:
            return advice
        title = tr(_OUTCOMES[self.record.result], seconds=seconds(self.record.ms))
        title = paused_mark(title, self.record.paused)
        text = odds_text(self.coach.odds) or luck_text(reviewer.survival)
        if not playback.judged:
            return Strip(title, f"{text}\n{refusal_text(Refusal.TOO_LARGE)}", ways_on)
        title = dotted(title, trn("{count} mistake", "{count} mistakes", reviewer.mistakes))
        if reviewer.technique and not self.coach.odds.on:
            name = technique_title(reviewer.technique)
            text = tr("The next move is proven: {technique}.", technique=name)
            return Strip(
                title, text, [self.button_for(Command.HINT, tr("Why?")), *guess, *pauses, *ways_on]
            )
        return Strip(title, text, [*guess, *pauses, self.button_for(Command.ODDS), *ways_on])

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The recorded pointer over the board, and the playback buttons and timeline under it."""
        reviewer, pieces = self.reviewer, self._overlay.describe(ui)
        if not area:
            return pieces
        label, icon = (
            (tr("Pause"), "pause") if reviewer.playing else (trc("a replay", "Play"), "play")
        )
        speeds = [Option(f"{each:g}", speed_text(each), each) for each in SPEEDS]
        speed = Options("speed", tr("Speed"), speeds, reviewer.speed, reviewer.set_speed)
        steps = (
            icon_button("step_back", tr("Step back"), "previous", Call(reviewer.step, -1)),
            icon_button("play", label, icon, reviewer.play_or_pause),
            icon_button("step_on", tr("Step on"), "next", Call(reviewer.step, 1)),
        )
        close = icon_button("close", tr("Close"), "close", self.back)
        if ui.phone:
            buttons = (Box(each, grow=1) for each in (*steps, _speed_button(speed)))
            row = Piece(cut(area, "bottom", PHONE_TARGET), Row(close, *buttons, gap=SPACE))
            area.inflate_ip(0, -2 * SPACE)
            return [*pieces, Piece(area, Art(Canvas.panel)), *timeline(ui, area, reviewer), row]
        cut(area, "bottom", 10)
        transport, inner = Row(*steps, stepper(speed, 162), gap=8), area.inflate(-28, 0)
        pieces.append(Piece(area, Art(Canvas.panel)))
        left = cut(inner, "left", transport.measure(ui, inner.w)[0])
        right = cut(inner, "right", close.measure(ui, inner.w)[0])
        pieces += Piece(left, Box(transport, down=0.5)), Piece(right, Box(close, down=0.5))
        return pieces + timeline(ui, inner.inflate(-8, 0), reviewer)


def _speed_button(speed: Options) -> Control:
    """A button that shows the speed and goes on to the next, where a stepper has no room."""
    label = Label(speed.state, BODY, "text", "Semibold", "centre")
    return group(speed, label, Call(Options.step, speed, 1), Call(raised, "button", CORNER))
