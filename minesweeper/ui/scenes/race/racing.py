"""The screen of a race under way."""

from collections.abc import Callable
from math import ceil, inf

from ....engine import Status
from ....model import DEFAULT_NAME, level_title, mode_title
from ....play.events import Cue, GameEvent
from ....race.client import RoomClient
from ....race.race import Race
from ....race.session import RaceSession
from ....text import dotted, minutes, seconds, tenths, tr, translatable, trn
from ...board.view import BoardView
from ...draw import Canvas, Viewport
from ...geometry import FRect, Vector2
from ...platform import Command, Commands, Key, UiEvent, key_label
from ...widgets import Box, Button, Call, Label, Piece, panel
from ..boards.board_scene import BoardScene
from ..boards.guard import STRAY_MS, Press
from ..boards.header import Header
from ..boards.live_board import LiveBoard
from ..boards.strip import Strip
from ..scene import Context, Scene
from .wording import PLACES, lanes_of

NEWS_MS = 100  # between two looks at the others' lanes
_BOW_MS = 900  # for which the won board stays, so that a last click presses no button
_NOT_IN_A_RACE = Command.HINT, Command.ODDS, Command.ASK, Command.TURN_BACK, Command.MENU


class Racing(BoardScene):
    """The board under everybody's lanes. When the player is done, `standings` is shown.

    `client` is the player's seat, if the race is in a room.
    """

    board: LiveBoard
    holds_player = translatable("Leave the race first.")

    def __init__(
        self,
        context: Context,
        race: Race,
        standings: Callable[[], Scene],
        client: RoomClient | None = None,
    ) -> None:
        self.race, self._standings, self._client = race, standings, client
        self.record, self.game = race.record, race.record.game
        self.record.name = context.store.settings.name or DEFAULT_NAME
        self.session, view = RaceSession(race, context.store), BoardView(race.level)
        view.camera.centre_on(Vector2(race.course.opening[-1].cell).yx)
        view.lanes = lambda: self._lanes
        super().__init__(LiveBoard(context, view, self.session, self._hear))
        self._asking = False  # whether to leave
        self._ends_at = inf
        self._news_at = 0  # when the lanes and the standing are next worked out
        self.update(context.now)

    def update(self, now: int) -> None:
        """Move the race on. The lanes follow on a beat of their own, so that no click waits."""
        super().update(now)
        if now >= self._news_at:
            self._news_at = now + NEWS_MS
            self._lanes, self._place = lanes_of(self.race, self._ms), self._standing()

    @property
    def _ms(self) -> int:
        return self.race.clock(self.context.now)

    def _hear(self, event: GameEvent) -> None:
        if event is Cue.WON:
            self._asking, self._ends_at = False, self.context.now + _BOW_MS

    def update_on_top(self) -> None:
        if self.context.now >= self._ends_at:
            self._finish()

    def _finish(self) -> None:
        """Close the race, and show the standings unless it has not even begun."""
        self.back()
        if self.session.started:
            self.go(self._standings())

    def close(self) -> None:
        """Give the race up, unless it is won."""
        super().close()
        self.session.leave()

    def after_frame(self, ui: Canvas) -> None:
        """Send any new move, now that it is on screen."""
        if self._client:
            self._client.update(self.context.now)

    # Input

    def own_commands(self) -> Commands:
        """The keys of play without those of help. Exit asks first, as Esc does."""
        own = super().own_commands()
        return {Command.EXIT: self.escape} | {c: own[c] for c in own if c not in _NOT_IN_A_RACE}

    def handle(self, event: UiEvent) -> bool:
        """Take an event. Y answers whether to leave."""
        if self._asking and isinstance(event, Key) and event.name == "y":
            self._finish()
            return True
        return super().handle(event)

    def escape(self) -> None:
        """Put away the round buttons; or else ask whether to leave, or take that question back."""
        if self.game.status is Status.WON:
            self._finish()
        elif self._asking or not self.board.escape(self.walking):
            self._asking, self.controls.focus = not self._asking, ""
            self.board.guard.block(Press.STRIP, Press.CELL, ms=STRAY_MS)

    @property
    def urgent(self) -> bool:
        return True

    # The picture

    @property
    def next_change_at(self) -> float:
        now, start = self.context.now, self.race.starts_at
        return min(super().next_change_at, self._news_at, start if now < start else inf)

    def header(self) -> Header:
        """The row over the board, with the room in place of the menus."""
        game, session, client = self.game, self.session, self._client
        face = "surprised" if session.mouse.armed or self.board.pressed() else "calm"
        clock = str(session.seconds) if session.seconds < 1000 else minutes(self.record.ms)
        if game.status is Status.WON:
            face, clock = "cool", seconds(self.record.ms)
        return Header(
            game.mines_left,
            "dead" if session.frozen_for else face,
            clock if self.settings.clock or game.over else "",
            dotted(level_title(game.level), mode_title(self.record.mode.key)),
            place=tr("Room {code}", code=client.address.code) if client else tr("Race"),
        )

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The countdown's number, over the upper part of the board."""
        if not (count := self.session.count):
            return []
        number = Box(Label(str(count), 120, "clue", "Black", "centre"), width=170, height=170)
        board = ui.units(self.camera.visible)
        upper = board.move_to(h=max(0.45 * board.h, 170))
        return [Piece(upper, Box(panel(number, (0, 0), 0, "popup", 85), across=0.5, down=0.5))]

    def strip(self) -> Strip:
        """The panel under the board: the question whether to leave, or how the race stands."""
        if self._asking:
            stay = Button("no", tr("Keep racing"), self.escape, key_label("escape"), primary=True)
            leave = Button("yes", tr("Leave"), self._finish, key_label("y"))
            return Strip(tr("Leave the race?"), tr("The clock runs on."), [leave, stay], "clue")
        leave = Button("leave", tr("Leave"), Call(Racing.escape, self), key_label("escape"))
        news = self._news() or self._place
        return news._replace(buttons=[leave], switch=self.board.switch(), in_play=True)

    def _news(self) -> Strip | None:
        """What matters more than the player's place: the countdown, a hit, or the room."""
        client, race = self._client, self.race
        if self.session.count:
            rule = tr("A mine freezes you: for 5 s, then 10, then 20.")
            return Strip(tr("Get ready"), rule)
        if wait := ceil(self.session.frozen_for / 1000):
            frozen = tr("Frozen for {seconds} s", seconds=wait)
            return Strip(tr("You hit a mine"), frozen, ink="danger", aloud=" ", urgent=True)
        if self.game.freezes and self.game.moves[-1] == self.game.freezes[-1]._replace(row=0):
            return Strip(tr("You hit a mine"), tr("You had to guess, so it costs nothing."))
        if not client or self.game.over:
            return None
        if not race.live:
            title = tr("The race is over") if race.settled else tr("The room is gone")
            return Strip(title, tr("You can finish the board, and it is kept."), ink="clue")
        if not client.online:
            return Strip(tr("Connecting again…"), tr("Play on: no move is lost."), ink="clue")
        if (left := client.seconds_left(self.context.now)) is not None:
            text = tr("It ends in {seconds} s, unless somebody clears a cell.", seconds=left)
            return Strip(tr("The race has stalled"), text, ink="clue", aloud=" ")
        return None

    def _standing(self) -> Strip:
        """The player's place, and how far they are behind the leader or ahead of the second."""
        race, game = self.race, self.game
        # It changes with each move and each second, and so can be read.
        ms = max(race.me.step_at().at, 0 if game.over else self._ms // 1000 * 1000)
        place, (other, gap) = race.standings(ms).index(race.me), race.gap(ms)
        text = tr("{seconds} s behind") if place else tr("{seconds} s ahead")
        left = trn("{count} safe cell to go", "{count} safe cells to go", game.safe_left)
        if not gap and race.me.step_at(ms).cleared == other.step_at(ms).cleared:
            return Strip(tr("Go!") if ms < 2000 else tr("Neck and neck"), "", aloud=left)
        return Strip(tr(PLACES[place]), text.format(seconds=tenths(round(gap))), aloud=left)
