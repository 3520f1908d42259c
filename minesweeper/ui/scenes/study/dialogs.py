"""The dialogs of Study: a draft's size and total, sharing it, and a picture with no board."""

from collections.abc import Callable

from ....engine import Level, Limits
from ....formats.link import position_link
from ....play.draft import MOST_SIDE, Draft, Version
from ....screenshots.reading import Pixels
from ....text import as_sentence, sentences, tr, trn
from ...draw import GAP, SMALL, Bitmap
from ...platform import key_label
from ...widgets import Art, Button, Call, Callback, Column, Paragraph, Widget, button
from ..dialogs.custom import LevelDialog
from ..dialogs.dialog import Dialog
from ..dialogs.field_dialog import FieldDialog
from ..dialogs.message import Message
from ..routes import CopyText, Go, PlaceCorners, SaveProof
from ..scene import Context
from .photo import draw_whole


def caveat(version: Version) -> str:
    """The sentence that goes with every answer about an unsure position; else empty."""
    if version.is_cut:
        return tr("The board seems to be cut off, so answers may be wrong.")
    return tr("Answers hold only if each “?” cell was read rightly.") * bool(version.doubtful)


class Size(LevelDialog):
    """The dialog that sets a draft's rows, columns and total of mines."""

    def __init__(self, context: Context, level: Level, then: Callable[[Level], object]) -> None:
        limits = Limits(range(1, max(MOST_SIDE, *level.shape) + 1), fewest_mines=0)
        super().__init__(context, tr("Size and mines"), level, limits)
        self._then = then

    def accept(self, level: Level) -> None:
        self.back()
        self._then(level)


class Total(FieldDialog):
    """The dialog that asks for a draft's total of mines, under its screenshot if it has one.

    `then` is called once the total has been given. `fault` says what was wrong with the last one.
    """

    def __init__(
        self, context: Context, draft: Draft, then: Callback | None = None, fault: str = ""
    ) -> None:
        mines, reading = draft.now.mines, draft.now.reading
        super().__init__(context, tr("How many mines?"), "" if mines is None else str(mines), 5)
        self.field.accepts, self.error = str.isdecimal, fault and as_sentence(fault)
        self._draft, self._then = draft, then
        self._bitmap = Bitmap(reading.pixels) if reading else None

    def body(self) -> Widget:
        text, flags = tr("Give the total for the whole board."), len(self._draft.file.flags)
        if self._draft.now.is_cut:
            text, flags = tr("Give the total for the part that the picture shows, or a guess."), 0
        counter = trn(
            "If a counter shows how many are left, add the {count} flag.",
            "If a counter shows how many are left, add the {count} flags.",
            flags,
        )
        picture = Art(Call(draw_whole, self._bitmap), height=380) if self._bitmap else None
        field = self.field_under(sentences(text, counter * bool(flags)), tr("Mines"))
        return Column(field, picture, gap=GAP)

    def buttons(self) -> list[Button]:
        ok = Button("ok", tr("OK"), self._ok, key_label("return"), primary=True)
        return [self.back_link(tr("Cancel")), ok]

    def _ok(self) -> None:
        if not self.field.text:
            self.error = tr("Type a number.")
            return
        try:
            self._draft.resize(Level(*self._draft.level.shape, int(self.field.text)))
        except ValueError as error:
            self.error = as_sentence(error)
            return
        self.back()
        if self._then:
            self._then()


class Share(Dialog):
    """The dialog that passes a position on: as a link, as a picture of its proof, or as text."""

    width = 640

    def __init__(self, context: Context, draft: Draft) -> None:
        super().__init__(context, tr("Share"))
        self._draft, self._site = draft, context.window.site or self.settings.site.strip()

    def body(self) -> Widget:
        text = tr("A link opens this position in Study. No server sees it.")
        if not self._site:
            text = tr(
                "Your friend pastes the code into the game. "
                "To send a link instead, name a site in Settings."
            )
        choices = (
            Button("link", tr("Copy the link") if self._site else tr("Copy the code"), self._copy),
            Button("picture", tr("Save the proof as a picture"), self._save),
            Button("text", tr("Copy as text"), self._copy_text),
        )
        warning = tr("This reading may be wrong, and only the picture will say so to your friend.")
        unsure = Paragraph(warning, SMALL, "clue") if self._draft.now.is_unsure else None
        return Column(Paragraph(text, SMALL), unsure, *map(button, choices), gap=GAP)

    def _copy(self) -> None:
        self.back()
        file, notice = self._draft.file, tr("Copied. Send it to your friend.")
        try:
            self.go(CopyText(position_link(file, self._site), notice))
        except ValueError as error:  # the site in Settings is no address
            self.go(Message(self.context, tr("Share"), as_sentence(error)))

    def _save(self) -> None:
        self.back()
        self.go(SaveProof(self._draft.file, self._draft.now.is_unsure))

    def _copy_text(self) -> None:
        self.back()
        self.go(Go.COPY)


class Unread(Message):
    """The dialog that says why a picture was not read, and lets the player show where to look."""

    def __init__(self, context: Context, pixels: Pixels, cause: str) -> None:
        super().__init__(context, tr("That picture was not read"), as_sentence(cause))
        self._pixels = pixels

    def buttons(self) -> list[Button]:
        return [Button("corners", tr("Place the corners"), self._place), *super().buttons()]

    def _place(self) -> None:
        self.back()
        self.go(PlaceCorners(self._pixels))
