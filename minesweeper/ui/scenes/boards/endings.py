"""Win and Loss: the board stays where it is, with the result under it."""

from functools import cache, partial
from typing import TYPE_CHECKING

from ....background import Job, start
from ....formats.content import Content, ReplayFile
from ....model import MAX_NAME, PUZZLE_CELLS, GameRecord, paused_mark, share_line, streak_phrase
from ....play.findings import Blunder, NeedlessGuess, PlainFinding
from ....play.win import WinResult
from ....solver.verdicts import review, survival
from ....text import dotted, in_seconds, named, seconds, sentences, tr, trn
from ...board.view import BoardView
from ...draw import Canvas, Viewport
from ...geometry import FRect
from ...platform import Command, Commands, Key, UiEvent, key_label
from ...widgets import Button, Call, Piece, TextField, text_input
from ..confetti import Confetti
from ..routes import (
    CopyText,
    Go,
    Notify,
    OfferChallenge,
    OpenReview,
    PlayAgain,
    Practise,
    RetryMistake,
)
from ..scene import Context
from .board_scene import BoardScene
from .header import Header
from .reward import Reward
from .shown_board import FinishedBoard
from .strip import Strip
from .wording import game_caption, luck_text, record_news, worded

if TYPE_CHECKING:  # it loads in the job, and holds up no frame
    from ....career.records import BrokenRecords


class Ending(BoardScene):
    """The base of Win and Loss: the finished board, with ways to review it or to play again."""

    face: str
    picture: str  # its backdrop

    def __init__(self, context: Context, record: GameRecord, view: BoardView) -> None:
        self.record, self.game, self.counts = record, record.game, cache(record.counts)
        super().__init__(FinishedBoard(context, view, self.game), self.counts)
        self.voice.introduces_board = False

    def describe(self, ui: Viewport) -> list[Piece]:
        """The screen, on the backdrop of a win or a loss unless the window is compact."""
        self.backdrop = "play" if self.context.window.fitted else self.picture
        return super().describe(ui)

    def own_commands(self) -> Commands:
        """Add the keys for playing the board again and for Review."""
        return {
            **super().own_commands(),
            Command.AGAIN: partial(self.go, PlayAgain(self.record)),
            Command.REVIEW: partial(self.go, OpenReview(self.record)),
        }

    def content(self) -> Content:
        """The game's replay, for Ctrl+C."""
        return ReplayFile(self.record)

    def header(self) -> Header:
        """The row over the board, with the final time."""
        stop, ms = self.game.rules.clock_stop, self.record.ms
        clock = str(stop) if stop and ms >= stop * 1000 else seconds(ms)
        return Header(self.game.mines_left, self.face, clock, game_caption(self.record))

    def review_or_new(self) -> list[Button]:
        """The last two buttons of the strip: Review, and New game."""
        return [
            self.button_for(Command.REVIEW),
            self.button_for(Command.NEW, tr("New game"), primary=True),
        ]


class Win(Ending):
    """The screen after a win: its time, points and place, any record, and the player's name."""

    picture, face = "win", "cool"

    def __init__(self, context: Context, record: GameRecord, view: BoardView) -> None:
        super().__init__(context, record, view)
        self.result, self._confetti = WinResult(record, context.store), Confetti(context)
        self._name = TextField(self.settings.name, MAX_NAME, changed=self._rename)
        self._jobs: list[Job] = []
        self._broken: BrokenRecords | None = None  # the records that this win has broken
        self._survival: float | None = None  # its chance of getting through its guesses
        self._reward = Reward(self, record)

    def needs_strip(self) -> bool:
        return self.controls.focus == "name"

    def race_buttons(self) -> list[Button]:
        return challenge_button(self, self.record)

    def handle(self, event: UiEvent) -> bool:
        """Take an event. The first Tab goes to the name's field."""
        match event:
            case Key("tab", shift=False) if self.result.place and not self.controls.focus:
                self.controls.set_focus("name")
                return True
        return super().handle(event)

    def _rename(self) -> None:
        """Give the win the name that has been typed so far."""
        self.result.rename(self._name.text)

    def _finish_name(self) -> None:
        """Leave the name's field, and show the high scores."""
        self.controls.focus = ""
        self.go(Go.SCORES)

    def escape(self) -> None:
        """Leave the name's field, or else go back."""
        if self.controls.field:
            self.controls.focus = ""
        else:
            super().escape()

    def close(self) -> None:
        """Cancel the judging, as the screen closes."""
        super().close()
        for job in (*self._jobs, self._reward.job):
            job.cancel()

    def update(self, now: int) -> None:
        """Follow the clock, and find the win's place if the store was too busy to tell it."""
        super().update(now)
        self.result.compare()

    def after_frame(self, ui: Canvas) -> None:
        """Start the judging only now, so that it cannot slow the frame that shows the win."""
        self._reward.look()
        self._jobs = self._jobs or [
            start(self._find_broken, self._announce, lambda cause: self._announce(None)),
            start(lambda: survival(review(self.game)), self._set_survival),
        ]

    def _set_survival(self, chance: float | None) -> None:
        self._survival = chance

    def _find_broken(self) -> "BrokenRecords | None":
        """Work for a job: find the records that this win has broken."""
        from ....career.records import records_broken_by

        return records_broken_by(self.record, self.counts, self.context.store)

    def _announce(self, broken: "BrokenRecords | None") -> None:
        """Show the broken records. A compact window has no strip, so there a notice does."""
        self._broken = broken
        news = (
            self._record_text
            if self.settings.show_figures
            else self._record_text and tr("A new record!")
        )
        if self.context.window.fitted and (self.result.earned_place or news):
            self.go(Notify(self._praise if self._is_best else news or self._praise))

    @property
    def _time_text(self) -> str:
        return paused_mark(in_seconds(seconds(self.record.ms)), self.record.paused)

    @property
    def _is_best(self) -> bool:
        """Whether this win is a new best time."""
        return self.result.earned_place == 1

    @property
    def _praise(self) -> str:
        """The headline: a new best time, its place in the top ten, or just that it is a win."""
        place = self.result.earned_place
        if self._is_best:
            return tr("A new best time!")
        return tr("Number {place}!", place=place) if place else tr("You won!")

    @property
    def _record_text(self) -> str:
        """The sentence about the records that this win has broken; empty if there are none."""
        broken = self._broken if self.record.fair else None  # saving may find it exposed
        return record_news(broken, self.settings.show_figures, self._is_best)

    @property
    def next_change_at(self) -> float:
        return min(
            super().next_change_at, self._reward.next_change_at, self._confetti.next_change_at
        )

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The confetti while it falls, and the medal of a milestone."""
        room = self.camera.area.move_to(centerx=self.camera.visible.centerx)
        return self._confetti.describe(ui) + self._reward.describe(ui, ui.units(room))

    def strip(self) -> Strip:
        """The panel with the praise, the time, any record, and the ways to go on."""
        result, praise, time = self.result, self._praise, self._time_text
        score = dotted(time, trn("{count} point", "{count} points", result.points))
        if daily := self.record.daily:
            ms, streak = self.record.ms if self.record.fair else None, result.streak
            share = CopyText(share_line(daily, ms, self.record.paused, streak))
            buttons = [
                Button("share", tr("Share"), Call(self.go, share)),
                self.link_to(Go.CALENDAR, tr("Calendar")),
            ]
            title = sentences(praise, dotted(time, streak_phrase(streak)))
            return Strip(
                title,
                self._reward.title,
                self._reward.with_next_stop([*buttons, *self.review_or_new()]),
                "clue",
            )
        news = self._record_text or ("" if self._reward.title else luck_text(self._survival))
        key = "" if self.controls.focus else key_label("tab")
        name = text_input("name", tr("Your name"), self._name, 250, self._finish_name, key)
        return Strip(
            sentences(praise, score),
            sentences(self._reward.title or self._reward.note, news),
            self._reward.with_next_stop([self.button_for(Command.SCORES), *self.review_or_new()]),
            "clue",
            name if result.place else None,
            beside_aloud=named(tr("Your name"), key_label("tab")) if result.place else "",
        )


class Loss(Ending):
    """The screen after a loss: the coach's verdict on the fatal move, and its proof on request."""

    picture, face = "loss", "dead"

    def __init__(self, context: Context, record: GameRecord, view: BoardView) -> None:
        super().__init__(context, record, view)
        self.coach.explain_hit(self.game)
        self._asked_why = False  # in the compact window, which has no strip until then

    def own_commands(self) -> Commands:
        """Add the keys for trying again from before the fatal move, and for its proof."""
        try_again = partial(self.go, Practise(self.record, self.game.last_open or 0, self.view))
        return {**super().own_commands(), Command.TRY: try_again, Command.HINT: self._why}

    def needs_strip(self) -> bool:
        return self.coach.looking_back or self._asked_why

    def _why(self) -> None:
        """Turn to the proof. In the compact window the verdict comes first."""
        if self.context.window.fitted:
            self._asked_why = True
        else:
            self.coach.turn()

    def escape(self) -> None:
        """Close the proof, then the verdict in a compact window, and then the screen."""
        if self._asked_why and not self.coach.looking_back:
            self._asked_why = False
        else:
            super().escape()

    def strip(self) -> Strip:
        """The panel with the verdict on the fatal move, or a page of its proof."""
        if self.coach.looking_back and (advice := self.coach_strips.page()):
            return advice
        title, text, ink, _ = worded(self.coach.picture, self.context.device)
        why, link = self.coach_strips.why(), self.coach_strips.link()
        finding = self.coach.picture.finding
        slipped = (
            isinstance(finding, Blunder | NeedlessGuess) or finding is PlainFinding.WRONG_CHORD
        )
        if slipped and self.game.level.cells <= PUZZLE_CELLS:
            why.append(Button("retry", tr("As a puzzle"), Call(self.go, RetryMistake(self.record))))
        if self.record.day:  # another try still counts for the streak
            again = self.button_for(Command.AGAIN, tr("Try again"), primary=True)
            return Strip(
                title, text, [*why, self.button_for(Command.REVIEW), again], ink, link=link
            )
        buttons = [*why, self.button_for(Command.TRY), *self.review_or_new()]
        return Strip(title, text, buttons, ink, link=link)


def challenge_button(scene: BoardScene, record: GameRecord) -> list[Button]:
    """The button that sends a game to a friend as a link, if it can be one."""
    send = Button("challenge", tr("Challenge a friend…"), Call(scene.go, OfferChallenge(record)))
    return [send] * record.can_be_raced
