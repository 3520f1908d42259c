"""The Review screen: a game played back, with what logic says of it."""

from collections.abc import Sequence
from functools import partial

from ....career.split import Span
from ....engine import Status
from ....formats.content import Content, PositionFile, ReplayFile
from ....model import level_title, paused_mark
from ....play.events import Refusal
from ....play.playback import Playback
from ....play.reviewer import SPEEDS, Reviewer
from ....solver.proof.sentences import technique_title
from ....solver.work import PAR_CELLS
from ....text import dotted, seconds, tr, translatable, trc, trn
from ...board.timeline import Timeline
from ...board.view import BoardView
from ...draw import BODY, CORNER, Canvas, Viewport, cut
from ...draw.sizes import PHONE_TARGET
from ...geometry import FRect
from ...platform import Command, Commands, Key, UiEvent, key_label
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
from ..routes import Notify, PlayAgain, Practise, RaceGhost, ShowPar
from ..scene import Context
from .board_scene import BoardScene
from .card import SPACE
from .endings import challenge_button
from .figure_panel import FIGURES_MS
from .header import Header
from .replay_overlay import ReplayOverlay
from .replay_voice import ReplayVoice
from .shown_board import ShownBoard
from .strip import Strip
from .wording import luck_text, odds_text, refusal_text, speed_text

_HEIGHT = 98  # of the playback buttons with the timeline beside them
_PHONE_HEIGHT = PHONE_TARGET + 84 + 2 * SPACE  # with the timeline over them
_BANDS, _PHONE_BANDS = 40, 66  # the more height that the split takes, with its legend

_OUTCOMES = {
    "won": translatable("Won in {seconds} s"),
    "lost": translatable("Lost after {seconds} s"),
    "unfinished": translatable("Stopped after {seconds} s"),
}


class Review(BoardScene):
    """The screen that plays a recorded game back, with a timeline and the coach's verdicts."""

    takes_keys = stays_under_practice = has_figures = True

    def __init__(self, context: Context, playback: Playback, spans: Sequence[Span] = ()) -> None:
        self.reviewer = reviewer = Reviewer(playback, context.now)
        self.playback, self.record = playback, playback.record
        view, invite = BoardView(playback.game.level), reviewer.invite if playback.judged else None
        board = ShownBoard(context, view, reviewer.coach, lambda s: playback.game.view(s), invite)
        super().__init__(board, (lambda: playback.counts) if self.has_figures else None)
        self.voice = ReplayVoice(self, board, reviewer)
        self._height = _HEIGHT + _BANDS * bool(spans)
        self._phone_height = _PHONE_HEIGHT + _PHONE_BANDS * bool(spans)
        self.layout.phone.usual_card = self._phone_height + 220
        self._overlay, self._timeline = ReplayOverlay(board, reviewer), Timeline(reviewer, spans)
        self._has_par = bool(playback.game.board) and playback.game.level.cells <= PAR_CELLS

    # Input

    def own_commands(self) -> Commands:
        """Add the keys that play, step and speed the replay, and those about its game."""
        reviewer = self.reviewer
        return {
            **super().own_commands(),
            Command.OPEN: reviewer.play_or_pause,
            Command.PAUSE: reviewer.play_or_pause,
            Command.LEFT: partial(reviewer.step, -1),
            Command.RIGHT: partial(reviewer.step, 1),
            Command.UP: partial(reviewer.set_speed, reviewer.speed * 2),
            Command.DOWN: partial(reviewer.set_speed, reviewer.speed / 2),
            **self.game_commands(),
        }

    def game_commands(self) -> Commands:
        """The keys that tour the game, ask the coach, play on and export."""
        reviewer, record = self.reviewer, self.record
        too_large = partial(self.go, Notify(refusal_text(Refusal.TOO_LARGE)))
        return {
            Command.PAR: reviewer.next_saving if self.playback.savings else self._watch_par,
            Command.NEXT_GUESS: reviewer.next_guess,
            Command.NEXT_HESITATION: reviewer.next_hesitation,
            Command.HINT: reviewer.hint,
            Command.ODDS: reviewer.switch_odds if self.playback.judged else too_large,
            Command.TRY: partial(self.go, Practise(record, reviewer.practice_from)),
            Command.AGAIN: partial(self.go, PlayAgain(record)),
            Command.EXPORT: lambda: self.go(Export(self.context, record)),
        }

    def _watch_par(self) -> None:
        self.go(ShowPar(self.record))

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
        on_phone = 0 if self.coach.page and not self._touring else self._phone_height
        self.layout.extra_height = on_phone if ui.phone else self._height
        return super().describe(ui)

    @property
    def _touring(self) -> bool:
        """Whether the coach shows its first page about a guess, a hesitation or a saving."""
        reviewer = self.reviewer
        stopped = (reviewer.guess, reviewer.hesitation, reviewer.saving) != (None,) * 3
        return stopped and not self.coach.number

    def more_buttons(self) -> list[Button]:
        return [*self._ways_on(), *self._pauses()]

    def race_buttons(self) -> list[Button]:
        return [*self._race_it(), *challenge_button(self, self.record)]

    def _race_it(self) -> list[Button]:
        race = Button("race", tr("Race it"), Call(self.go, RaceGhost(self.record)))
        return [race] * self.record.can_be_raced

    def _ways_on(self) -> list[Button]:
        return [self.button_for(Command.TRY), self.button_for(Command.EXPORT, tr("Export"))]

    def _pauses(self) -> list[Button]:
        pauses = self.button_for(Command.NEXT_HESITATION, tr("Pauses"))
        return [pauses] * bool(self.playback.hesitations)

    def _next_guess(self) -> list[Button]:
        return [self.button_for(Command.NEXT_GUESS, tr("Next guess"))] * bool(self.playback.guesses)

    def why(self) -> list[Button]:
        """The button that shows the proof of the next move, if that is proven."""
        return [self.button_for(Command.HINT, tr("Why?"))] * bool(self.reviewer.technique)

    def header(self) -> Header:
        return replay_header(self.playback)

    def strip(self) -> Strip:
        """The panel with the coach's page, or else the game's result and the ways to tour it."""
        playback, reviewer = self.playback, self.reviewer
        ways_on = [] if self.context.on_phone and playback.judged else self._ways_on()
        if advice := self.coach_strips.page():
            return self._tour_strip(advice, ways_on[:1]) if self._touring else advice
        title = tr(_OUTCOMES[self.record.result], seconds=seconds(self.record.ms))
        title = paused_mark(title, self.record.paused)
        text = odds_text(self.coach.odds) or luck_text(reviewer.survival)
        if not playback.judged:
            return Strip(title, f"{text}\n{refusal_text(Refusal.TOO_LARGE)}", ways_on)
        title = dotted(title, trn("{count} mistake", "{count} mistakes", reviewer.mistakes))
        par = [self.button_for(Command.PAR, tr("Par"))] * (self._has_par or bool(playback.savings))
        tours = [*self._next_guess(), *par]
        ways_on += self._race_it() if ways_on else []
        if reviewer.technique and not self.coach.odds.on:
            name = technique_title(reviewer.technique)
            text = tr("The next move is proven: {technique}.", technique=name)
            return Strip(title, text, [*self.why(), *tours, *ways_on])
        return Strip(title, text, [*tours, self.button_for(Command.ODDS), *ways_on])

    def _tour_strip(self, advice: Strip, practise: list[Button]) -> Strip:
        """The coach's first page on a guess, a pause or a saving, with the way on to the next."""
        playback, reviewer = self.playback, self.reviewer
        main = advice.buttons[-1]._replace(width=0)
        if reviewer.guess is not None:
            place, of, buttons = reviewer.guess, len(playback.guesses), [*self._next_guess(), main]
        elif reviewer.saving is not None:
            place, of = reviewer.saving, len(playback.savings)
            watch = Button("watch", tr("Watch par"), self._watch_par, key_label("return"), True)
            buttons = [self.button_for(Command.PAR, tr("Next"))] * (of > 1)
            buttons.append(watch if self._has_par else main)
        else:
            return Strip(advice.title, advice.text, [*practise, *self._pauses(), main], advice.ink)
        title = tr("{number} of {of}: {sentence}", number=place + 1, of=of, sentence=advice.title)
        return Strip(title, advice.text, [*practise, *buttons], advice.ink)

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
            return [
                *pieces,
                Piece(area, Art(Canvas.panel)),
                *self._timeline.describe(ui, area),
                row,
            ]
        cut(area, "bottom", 10)
        transport, inner = Row(*steps, stepper(speed, 162), gap=8), area.inflate(-28, 0)
        pieces.append(Piece(area, Art(Canvas.panel)))
        left = cut(inner, "left", transport.measure(ui, inner.w)[0])
        right = cut(inner, "right", close.measure(ui, inner.w)[0])
        pieces += Piece(left, Box(transport, down=0.5)), Piece(right, Box(close, down=0.5))
        return pieces + self._timeline.describe(ui, inner.inflate(-8, 0))


def replay_header(playback: Playback) -> Header:
    """The row over the board, as it was at this moment of a replay."""
    face = {Status.WON: "cool", Status.LOST: "dead"}.get(playback.game.status, "calm")
    clock = seconds(int(playback.at) - playback.start)
    caption = dotted(level_title(playback.game.level), playback.record.name or tr("Review"))
    return Header(playback.game.mines_left, face, clock, caption)


def _speed_button(speed: Options) -> Control:
    """A button that shows the speed and goes on to the next, where a stepper has no room."""
    label = Label(speed.state, BODY, "text", "Semibold", "centre")
    return group(speed, label, Call(Options.step, speed, 1), Call(raised, "button", CORNER))
