"""A room between two races: who is there, how to get in, and getting ready."""

from collections.abc import Callable

from ....engine import Level
from ....model import MAX_NAME, level_title
from ....race.client import RoomClient, Seat
from ....race.ladder import faster_than
from ....race.protocol import SEATS
from ....race.race import Race
from ....race.rival_client import RivalClient
from ....race.words import name_of, trouble_text
from ....text import as_sentence, dotted, tr, translatable
from ...draw import GAP, GUTTER, NOTE, SMALL, Ink, Viewport
from ...platform import key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    ElidedLabel,
    Label,
    Option,
    Options,
    Paragraph,
    Row,
    TextField,
    Widget,
    button,
    icon_button,
    panel,
    tabs,
    text_input,
    with_subject,
)
from ..dialogs.message import Question
from ..pages.page_scene import PageScene
from ..routes import CopyText, Go, ShowMessage
from ..scene import Context
from .qr import qr_code
from .racing import NEWS_MS, Racing
from .standings import Standings, challenge_button


class Lobby(PageScene):
    """The page of a room. It holds the player's seat, also under a race, until it is closed.

    `paces` has the rival to add on each level. A host gives `notes` about the room that it serves,
    and `stop_hosting`.
    """

    title = translatable("Race")
    widest, holds_player = 1240, translatable("Leave the room first.")

    def __init__(
        self,
        context: Context,
        client: RoomClient,
        paces: dict[Level, int],
        notes: tuple[str, ...] = (),
        stop_hosting: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(context)
        self.client, self._paces = client, paces
        self._notes, self._stop_hosting = notes, stop_hosting
        self._rivals: list[RivalClient] = []  # that this player has added, and plays for
        self._name = TextField(self.settings.name, MAX_NAME, changed=self._rename)
        self._race: Race | None = None  # the latest that has been shown
        self._news = 0

    def keep_up(self, now: int) -> bool:
        """Follow the room, and show a race that has begun."""
        for client in (self.client, *self._rivals):
            client.update(now)
        self._rivals = [each for each in self._rivals if not each.trouble]
        if (race := self.client.race) and race is not self._race:
            self._race, self.controls.focus = race, ""
            self.go(Racing(self.context, race, Call(self._standings, race), self.client))
        before, self._news = self._news, self.client.news
        return before != self._news

    def update_on_top(self) -> None:
        """Say why the player is out of the room, if they are."""
        if trouble := self.client.trouble:
            self.back()
            title = tr("The room is gone") if self.client.seats else tr("Joining did not work")
            self.go(ShowMessage(title, as_sentence(trouble_text(trouble))))

    def close(self) -> None:
        """Leave the room, and close it if this game is its server."""
        super().close()
        for client in (self.client, *self._rivals):
            client.leave()
        if self._stop_hosting:
            self._stop_hosting()

    def escape(self) -> None:
        """Leave the name's field, or else the room. A host who has guests is asked first."""
        if self.controls.field:
            self.controls.set_focus("")
        else:
            self.go(self.question_before(Go.BACK) or Go.BACK)

    def question_before(self, leaving: Go) -> Question | None:
        """Ask a host who has guests whether to close the room."""
        if not self._stop_hosting or len(self.client.seats) <= 1 + len(self._rivals):
            return None
        text = tr("You are its host, so that ends it for everybody.")
        return Question(self.context, tr("Close the room?"), text, tr("Close it"), leaving)

    def back_link(self, label: str = "") -> Button:
        return Button("back", tr("Leave"), Call(Lobby.escape, self), key_label("escape"))

    @property
    def next_change_at(self) -> float:
        return self.context.now + NEWS_MS

    # What the player can do

    def _rename(self) -> None:
        self.settings.name = self.client.name = self._name.text.strip()
        self.client.send("name", self.client.name)

    def _add_rival(self) -> None:
        """Seat a rival at the player's pace, or one faster than the last that they added."""
        assert self.client.level
        pace = self._paces.get(self.client.level) or min(self._paces.values())
        pace = faster_than(self._rivals[-1].pace) if self._rivals else pace
        connect = self.context.window.connect
        self._rivals.append(RivalClient(connect, self.client.address, None, pace))

    def _standings(self, race: Race) -> Standings:
        def rematch() -> None:
            self.client.send("ready", True)
            self.back()

        def ways_on() -> list[Button]:
            again = Button("rematch", tr("Rematch"), rematch, key_label("return"), primary=True)
            send = challenge_button(self.context, race, tr("Challenge a friend…"))
            return send if self.client.trouble else [*send, again]

        def note() -> str:
            if self.client.trouble:
                return tr("The room is gone")
            waiting = [each for each in self.client.seats if each.ready and not each.pace]
            return tr("Others are ready for a rematch") if waiting else ""

        return Standings(self.context, race, ways_on, note)

    def buttons(self) -> list[Button]:
        client, seat = self.client, self.client.seat
        if not seat:
            return []
        label = tr("Not ready") if seat.ready else tr("Ready")
        say = Call(client.send, "ready", not seat.ready)
        buttons = [Button("ready", label, say, key_label("return"), not seat.ready)]
        if len(client.seats) < SEATS:
            buttons.insert(0, Button("add_rival", tr("Add a rival"), self._add_rival))
        return buttons

    # The picture

    def body(self, ui: Viewport) -> Widget:
        if not self.client.seats:
            return panel(Label(tr("Connecting…"), 27, "quiet", align="centre"), (20, 20))
        pad = (18, 14) if ui.phone else (30, 22)
        way_in, players = self._way_in(ui), self._players(ui)
        if ui.tall:  # whoever is alone needs the address, and whoever is not, the players
            cards = (way_in, players) if len(self.client.seats) < 2 else (players, way_in)
            return self.scrolled(Column(*(panel(each, pad) for each in cards), gap=GAP))
        left = panel(self.scrolled(way_in, "way_in"), pad, grow=1)
        right = panel(self.scrolled(players), pad, grow=1.2)
        return Row(left, right, gap=GAP if ui.phone else GUTTER)

    def _way_in(self, ui: Viewport) -> Widget:
        """The room's address as a QR code and as text, and a host's notes."""
        address = self.client.address
        copy = Call(self.go, CopyText(str(address), tr("Copied. Send it to your friend.")))
        lines = str(address).replace("#", " #").split() if ui.phone else [str(address)]
        size = 300 if not ui.phone or ui.tall else 210
        return Column(
            qr_code(str(address), size),
            Label(address.code, 40, "text", "Bold", "centre"),
            Column(*(Paragraph(each, NOTE, align="centre") for each in lines)),
            Box(button(Button("copy", tr("Copy the link"), copy), SMALL, 54), across=0.5),
            *(Paragraph(each, NOTE, "quiet", align="centre") for each in self._notes),
            gap=GAP,
        )

    def _players(self, ui: Viewport) -> Widget:
        """The level, what the room waits for, and a line for each seat."""
        client = self.client
        assert client.level
        level: Widget = Label(dotted(level_title(client.level), tr("No-guess")), 27, weight="Bold")
        if client.maker == client.you:
            levels = dict.fromkeys([*self.settings.levels, client.level])
            options = [Option(str(each), level_title(each), str(each)) for each in levels]
            choice = Options(
                "level", tr("Level"), options, str(client.level), Call(client.send, "level")
            )
            level = tabs(choice, size=SMALL)
        status = Box(Paragraph(self._status(), NOTE, "quiet"), height=36, down=0.5)
        return Column(
            level, status, *(self._seat(each, client.level) for each in client.seats), gap=6
        )

    def _status(self) -> str:
        client = self.client
        if not client.online:
            return tr("Connecting again…")
        if client.racing:
            return tr("A race is under way. Get ready for the next.")
        if (wait := client.seconds_left(self.context.now)) is not None:
            return tr("In {seconds} s the race starts without the rest.", seconds=wait)
        if len(client.seats) < 2:
            return tr("Waiting for somebody to join.")
        return tr("The race starts when all are ready.")

    def _seat(self, seat: Seat, level: Level) -> Widget:
        """A seat's name and whether it is ready. The player's own name is a field."""
        name = name_of(seat, level)
        who: Widget = ElidedLabel(name, 27, weight="Semibold")
        if seat.number == self.client.you:
            leave_field = Call(self.controls.set_focus, "")
            who = Box(text_input("name", tr("Your name"), self._name, 280, leave_field), across=0)
        state = tr("Ready") if seat.ready else tr("Not ready")
        ink: Ink = "safe" if seat.ready and seat.present else "quiet"
        own = next((each for each in self._rivals if each.you == seat.number), None)
        remove = (
            icon_button(f"remove.{seat.number}", tr("Remove"), "close", own.leave) if own else None
        )
        row = Row(
            Box(who, grow=1, down=0.5),
            Label(state if seat.present else tr("Away"), SMALL, ink, "Semibold", "right"),
            Box(with_subject(name, remove), down=0.5) if remove else None,
            gap=GAP,
        )
        return Box(row, height=56)
