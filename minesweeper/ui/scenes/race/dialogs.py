"""The dialogs of races: joining a room, sending a challenge, and taking one up."""

from collections.abc import Callable

from ....formats.link import to_link
from ....model import DEFAULT_NAME, MAX_ADDRESS, MAX_NAME, GameRecord, level_title
from ....race.challenge import Challenge
from ....race.protocol import RoomAddress
from ....race.words import name_of
from ....text import as_sentence, day, dotted, in_seconds, seconds, tr
from ...draw import GAP, SMALL
from ...platform import key_label
from ...widgets import (
    Button,
    Column,
    ElidedLabel,
    Label,
    Paragraph,
    Widget,
)
from ..dialogs.dialog import Dialog
from ..dialogs.field_dialog import FieldDialog
from ..routes import CopyText, EnterRoom
from ..scene import Context


class Join(FieldDialog):
    """The dialog that asks for a room's address, or in a browser for its code."""

    def __init__(self, context: Context, typed: str, remember: Callable[[str], object]) -> None:
        """Begin with what was last `typed`, so that a wrong address can be put right."""
        super().__init__(context, tr("Join a room"), typed, MAX_ADDRESS)
        self._remember = remember

    def body(self) -> Widget:
        if self.context.window.site:
            return self.field_under(
                tr("Type the code that your friend's screen shows."), tr("Code")
            )
        text = tr(
            "Paste the address that stands under the room's code. "
            "To make a new room, give a server's address."
        )
        return self.field_under(text, tr("Address"))

    def buttons(self) -> list[Button]:
        join = Button("ok", tr("Join"), self._join, key_label("return"), primary=True)
        return [self.back_link(tr("Cancel")), join]

    def _join(self) -> None:
        own_site = self.context.window.site
        try:
            site = own_site or self.settings.site
            address = RoomAddress.parse(self.field.text, site, needs_code=bool(own_site))
        except ValueError as error:
            self.error = as_sentence(error)
            return
        self._remember(self.field.text)
        self.back()
        self.go(EnterRoom(address))


class SendChallenge(FieldDialog):
    """The dialog that copies a win as a link, under the name that the player agrees to."""

    def __init__(self, context: Context, record: GameRecord) -> None:
        name = "" if record.name == DEFAULT_NAME else record.name
        super().__init__(context, tr("Challenge a friend"), name[:MAX_NAME], MAX_NAME)
        self._record, self._site = record, context.window.site or self.settings.site.strip()

    def body(self) -> Widget:
        record = self._record
        game = dotted(level_title(record.game.level), in_seconds(seconds(record.ms)))
        text = tr("The link holds the board, your moves and this name. No server sees it.")
        if not self._site:
            text = tr(
                "The code holds the board, your moves and this name. Your friend pastes it into "
                "the game. To send a link instead, name a site in Settings."
            )
        heading = Label(game, 27, "clue", "Bold")
        return Column(heading, self.field_under(text, tr("Your name")), gap=GAP)

    def buttons(self) -> list[Button]:
        label = tr("Copy the link") if self._site else tr("Copy the code")
        copy = Button("ok", label, self._copy, key_label("return"), primary=True)
        return [self.back_link(tr("Cancel")), copy]

    def _copy(self) -> None:
        try:
            link = to_link(self._record, self.field.text, self._site)
        except ValueError as error:
            self.error = as_sentence(error)
            return
        self.back()
        self.go(CopyText(link, tr("Copied. Send it to your friend.")))


class TakeChallenge(Dialog):
    """The dialog that says whose game is to be raced, and all that is unusual about it."""

    def __init__(self, context: Context, challenge: Challenge, start: Callable[[], object]) -> None:
        super().__init__(context, tr("A challenge"))
        self._challenge, self._start = challenge, start

    def body(self) -> Widget:
        it, level = self._challenge, self._challenge.course.board.level
        guesses = tr(
            "This board needs guesses. A hit costs nothing where no cell was provably safe."
        )
        notes = [
            tr("Logic alone wins this board.") if not it.needs_guesses else guesses,
            tr("The ghost had help, or knew the board.") * it.helped,
            tr("The ghost's game had a pause.") * it.paused,
            tr("You have seen this board before.") * it.seen,
        ]
        if it.daily:
            daily = tr(
                "This is the daily board of {day}, under its own rules: a mine ends it.",
                day=day(it.daily.day),
            )
            notes[0] = daily
        time = dotted(level_title(level), in_seconds(seconds(it.ghost.ms or 0)))
        return Column(
            ElidedLabel(name_of(it.ghost, level), 32, "clue", "Bold"),
            Label(time, 27, weight="Semibold"),
            *(Paragraph(each, SMALL) for each in notes if each),
            gap=GAP,
        )

    def buttons(self) -> list[Button]:
        start = Button("start", tr("Race it"), self._accept, key_label("return"), primary=True)
        return [self.back_link(tr("Cancel")), start]

    def _accept(self) -> None:
        self.back()
        self._start()
