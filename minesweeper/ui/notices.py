"""A line at the edge of any screen: a passing message, or that the store cannot save."""

from ..storage import Repair, Store
from ..text import tr, trn
from .draw import FINE, NOTE, Canvas, Ink, Viewport
from .draw.sizes import PHONE_TARGET
from .geometry import FRect
from .platform import Window
from .scenes.routes import ShowMessage
from .widgets import Box, Call, Label, Paragraph, Piece

SHOWN_MS = 2500


class Notices:
    """Shows a passing message over any screen, or else that the store cannot save."""

    def __init__(self, store: Store, window: Window) -> None:
        self._store, self._window, self._message, self._until = store, window, "", 0
        self._told_of_damage = False
        self._saved_at, self._error_is_new = 0, False  # when saving last worked, and if lately

    @property
    def text(self) -> str:
        """The line that shows now; empty if there is none."""
        error = self._store.error or self._window.saving_error
        return self._message or (error and tr("Cannot save: {cause}", cause=error))

    def say(self, message: str, now: int, ms: int = SHOWN_MS) -> None:
        """Show a message for `ms` milliseconds, in place of any other."""
        self._message, self._until = message, now + ms

    def update(self, now: int) -> None:
        """End a message whose time is up, and tell once of any damaged values."""
        if now >= self._until:
            self._message = ""
        if not (self._store.error or self._window.saving_error) or self._message:
            self._saved_at = now
        self._error_is_new = now < self._saved_at + 3 * SHOWN_MS
        if self._store.has_damaged_values and not self._told_of_damage:
            self._told_of_damage = True
            self.say(tr("Some stored values are damaged. Nothing else is lost."), now, 3 * SHOWN_MS)

    def describe(self, ui: Viewport) -> list[Piece]:
        """The line, placed where it hides least in this kind of window."""
        if not (text := self.text):
            return []
        if ui.phone:
            return self._describe_on_phone(ui, text)
        compact = ui.seen.w < ui.area.w - 2 or ui.seen.h < ui.area.h - 2
        if not self._message:  # it stays, so it keeps to where it hides nothing
            area = ui.seen.move_to(h=40) if compact else ui.area.move_to(h=22, bottom=ui.area.h)
            label = Label(tr("Cannot save") if compact else text, FINE, "popup", "Bold")
            pill = Box(label, pad=(12, 0), background=Call(_draw_pill, "danger", "danger"))
            return [Piece(area, Box(pill, across=1 if compact else 0.5))]
        if compact:  # over its menus
            words = Box(Paragraph(text, NOTE, "text", "Semibold", "centre"), pad=(6, 5))
            return [Piece(ui.seen, Box(Box(words, background=_draw_band), down=0))]
        label = Label(text, NOTE, "text", "Semibold", "centre")
        pill = Box(label, pad=(24, 0), background=Call(_draw_pill, "popup", "quiet"))
        return [Piece(ui.area.inflate(-24, 0).move_to(y=100, h=38), Box(pill, across=0.5))]

    def _describe_on_phone(self, ui: Viewport, text: str) -> list[Piece]:
        """A note under the header. One that stays shrinks to a tag, once it has been read."""
        if self._message or self._error_is_new:
            words = Paragraph(text, NOTE, "text", "Semibold", "centre")
            note = Box(words, pad=(20, 8), background=Call(Canvas.box, fill="popup", line="quiet"))
            area = ui.area.inflate(-32, -2 * (PHONE_TARGET + 8))
            return [Piece(area, Box(note, across=0.5, down=0))]
        label = Label(tr("Cannot save"), FINE, "popup", "Bold")
        tag = Box(label, pad=(12, 0), background=Call(_draw_pill, "danger", "danger"))
        return [Piece(ui.area.move_to(h=26, bottom=ui.area.h), Box(tag, across=0.5))]


def repair_message(repair: Repair) -> ShowMessage:
    """The dialog that tells the player that their store was damaged, and what became of it."""
    text = trn(
        "A new file has the {count} game that could still be read. "
        "The old one is kept, whole, in\n{path}",
        "A new file has the {count} games that could still be read. "
        "The old one is kept, whole, in\n{path}",
        repair.games,
        path=repair.folder,
    )
    if repair.backup:
        text += "\n" + tr("A backup lies beside your scores: {file}", file=repair.backup.name)
    return ShowMessage(tr("Your scores file was damaged"), text)


def _draw_band(ui: Canvas, area: FRect) -> None:
    ui.box(area, "popup", "clue", 0)


def _draw_pill(fill: Ink, line: Ink, ui: Canvas, area: FRect) -> None:
    ui.box(area, fill, line, area.h / 2)
