"""The Custom dialog, and what it shares with any that asks for a size and a count of mines."""

from abc import abstractmethod
from dataclasses import asdict

from ....engine import Level, Limits
from ....model import mode_title
from ....text import percent, sentences, tr, translatable
from ...draw import SMALL
from ...platform import Device, key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Label,
    Paragraph,
    Row,
    TextField,
    Widget,
    icon_button,
    text_input,
    with_subject,
)
from ..routes import Deal
from ..scene import Context
from .dialog import Dialog

# For each field of a level: its label, and what is said when it is corrected.
_FIELDS = {
    "rows": (translatable("Rows"), translatable("Changed rows to {value}.")),
    "cols": (translatable("Columns"), translatable("Changed columns to {value}.")),
    "mines": (translatable("Mines"), translatable("Changed mines to {value}.")),
}


class LevelDialog(Dialog):
    """A dialog in which the player sets rows, columns and mines, within some limits."""

    width, takes_text = 800, True

    def __init__(self, context: Context, title: str, level: Level, limits: Limits) -> None:
        super().__init__(context, title)
        self._limits = limits
        self._fields = {
            name: TextField(str(value), 7, str.isdecimal, left=self._leave_field)
            for name, value in asdict(level).items()
        }
        if context.device is not Device.TOUCH:  # a focused field would raise a phone's keyboard
            self.controls.focus = "rows"
        self._moved: dict[str, int] = {}  # the new values of the fields that were last corrected
        self._corrected_in = ""  # the id of the control whose press caused that correction
        self._correct(*_FIELDS)

    @abstractmethod
    def accept(self, level: Level) -> None:
        """Go on with the level that the player has agreed to."""

    def range_note(self) -> str:
        """The sentence that says whose limits a corrected value had passed, if any."""
        return ""

    def body(self) -> Widget:
        level, limits = self._level(), self._limits
        sides = limits.sides[0], limits.sides[-1]
        mines = limits.fewest_mines, limits.most_mines(level.rows, level.cols)
        rows = (self._row(name, *(mines if name == "mines" else sides)) for name in _FIELDS)
        density = percent(level.mines / level.cells)
        note = tr("{share} of the cells are mines. Expert has 21%.", share=density)
        if self._moved:
            note = sentences(
                self.range_note(),
                *(tr(_FIELDS[name][1], value=value) for name, value in self._moved.items()),
            )
        return Column(
            *rows,
            Box(Paragraph(note, SMALL, "clue" if self._moved else "quiet"), height=82, pad=(0, 8)),
        )

    def _row(self, name: str, least: int, most: int) -> Widget:
        """Return the row of one number: its label, its field, minus and plus, and its range."""
        label = tr(_FIELDS[name][0])
        less, more = Call(self._nudge, name, -1), Call(self._nudge, name, 1)
        title = Label(label, 28, weight="Semibold")
        limits = Label(tr("{least} to {most}", least=least, most=most), SMALL, "quiet")
        phone = self.context.on_phone
        controls = (
            text_input(name, label, self._fields[name], 150 if phone else 170),
            with_subject(label, icon_button(f"{name}.less", tr("Fewer"), "minus", less, False)),
            with_subject(label, icon_button(f"{name}.more", tr("More"), "plus", more, False)),
        )
        if phone:
            return Box(Row(Box(Column(title, limits), grow=1), *controls, gap=8), pad=(0, 4))
        row = Row(
            Box(title, width=140, widest=140), *controls, Box(limits, pad=(12, 0), grow=1), gap=10
        )
        return Box(row, height=76, pad=(0, 10))

    def buttons(self) -> list[Button]:
        return [
            self.back_link(tr("Cancel")),
            Button("ok", tr("OK"), self._ok, key_label("return"), primary=True),
        ]

    def _nudge(self, name: str, by: int) -> None:
        """Step a field down or up, for a player with no keyboard. Steps grow with the value."""
        value = int(self._fields[name].text or 0)
        step = 10 ** max(len(str(max(value + min(by, 0), 0) * 2)) - 2, 0)
        self._fields[name].show(str(max(value + by * step, 0)))
        self._correct(*_FIELDS)

    def _level(self) -> Level:
        """Return the allowed level that is nearest to what has been typed."""
        return self._limits.nearest(*(int(field.text or 0) for field in self._fields.values()))

    def _leave_field(self) -> None:
        """Correct the field that is losing the focus, and note which press took the focus away."""
        self._correct(self.controls.focus)
        self._corrected_in = self.controls.pressed

    def _correct(self, *names: str) -> bool:
        """Move the values of the named fields into range, and return whether any moved."""
        self._moved = {
            name: allowed
            for name, allowed in asdict(self._level()).items()
            if name in names and int(self._fields[name].text or 0) != allowed
        }
        for name, allowed in self._moved.items():
            self._fields[name].show(str(allowed))
        return bool(self._moved)

    def _ok(self) -> None:
        """Accept the level, unless a value has just been corrected: the player sees that first."""
        corrected_by_this_click = self._moved and self._corrected_in == "ok"
        self._corrected_in = ""
        if not (corrected_by_this_click or self._correct(*_FIELDS)):
            self.accept(self._level())


class Custom(LevelDialog):
    """The dialog that deals a custom board."""

    def __init__(self, context: Context) -> None:
        self._mode = mode = context.dealer.mode
        super().__init__(context, tr("Custom board"), context.dealer.level, mode.rules.limits)

    def range_note(self) -> str:
        return tr("Out of range for {mode} mode.", mode=mode_title(self._mode.key))

    def accept(self, level: Level) -> None:
        self.go(Deal(level))
