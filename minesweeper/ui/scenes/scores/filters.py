"""The drop-down chips that filter games, and their options."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from ....engine import RANKED_LEVELS, Level
from ....model import EVERY_MODE, figures, level_title, mode_title
from ....model.figure_words import figure_title
from ....text import tr, trn
from ...draw import GAP
from ...platform import Device, key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Control,
    Option,
    Options,
    Row,
    TextField,
    Widget,
    chip,
    chip_button,
    text_input,
)
from ..dialogs.dialog import Dialog
from ..dialogs.picker import Picker
from ..scene import Context, Scene

T = TypeVar("T", bound=Hashable)

_DAYS = (7, 30, 90, 365)
_ANY = range(10**6)  # every 3BV that a board can have


class Filters(Dialog):
    """The dialog that holds a table's chips on a phone, where the page has no room for them."""

    def __init__(self, context: Context, chips_on: Callable[[Scene], Widget]) -> None:
        super().__init__(context, tr("Filters"))
        self._chips_on = chips_on

    def body(self) -> Widget:
        return self._chips_on(self)

    def buttons(self) -> list[Button]:
        return [self.back_link(tr("Done"))._replace(primary=True)]


class BbbvFilter(Dialog):
    """The dialog that asks for the least and the most 3BV of the games to list."""

    width = 640

    def __init__(
        self, context: Context, now: range | None, choose: Callable[[range | None], object]
    ) -> None:
        super().__init__(context, figure_title(figures.BBBV))
        self._choose = choose
        self._fields = [TextField(each, len(str(_ANY[-1])), str.isdecimal) for each in _ends(now)]
        self.controls.focus = "" if context.device is Device.TOUCH else "least"

    def body(self) -> Widget:
        least, most = self._fields
        fields = (
            text_input("least", tr("At least"), least, 220),
            text_input("most", tr("At most"), most, 220),
        )
        return Box(Row(*fields, gap=GAP), pad=(0, 6))

    def buttons(self) -> list[Button]:
        ok = Button("ok", tr("OK"), self._accept, key_label("return"), primary=True)
        return [Button("any", tr("Any 3BV"), Call(self._close_with, None)), ok]

    def _accept(self) -> None:
        """Choose the range between the two fields, in whichever order. An empty one sets no end."""
        least, most = (field.text for field in self._fields)
        first, last = sorted((int(least or _ANY[0]), int(most or _ANY[-1])))
        self._close_with(range(first, last + 1) if least or most else None)

    def _close_with(self, chosen: range | None) -> None:
        self.back()
        self._choose(chosen)


def bbbv_chip(page: Scene, now: range | None, choose: Callable[[range | None], object]) -> Control:
    """Return the chip that shows the filter on 3BV, and opens its dialog."""
    least, most = _ends(now)
    if least and most:
        span = least if least == most else f"{least}–{most}"
    else:
        span = f"≥ {least}" if least else f"≤ {most}"
    label = f"{figure_title(figures.BBBV)} {span}" if least or most else tr("Any 3BV")
    return chip_button(Button("bbbv", label, Call(_open_dialog, page, now, choose)))


def _open_dialog(page: Scene, now: range | None, choose: Callable[[range | None], object]) -> None:
    page.go(BbbvFilter(page.context, now, choose))


def _ends(bbbv: range | None) -> list[str]:
    """Return the least and the most of a range as text; empty where it sets no limit."""
    return [str((bbbv or _ANY)[end]) * ((bbbv or _ANY)[end] != _ANY[end]) for end in (0, -1)]


def filter_chip(
    page: Scene,
    name: str,
    label: str,
    options: Sequence[Option],
    chosen: T,
    choose: Callable[[T], object],
    heading: bool = False,
) -> Control:
    """Return a small button that shows the chosen option, and opens a drop-down list of them.

    With `heading` it is larger and flat, to serve as a panel's title.
    """
    choice = Options(name, label, options, chosen, choose)
    return chip(choice, Call(_open_list, page, choice), 27 if heading else 23, heading)


def _open_list(page: Scene, choice: Options) -> None:
    """Open the drop-down list of a chip's options over the page."""
    page.go(Picker(page, choice))


def level_options(levels: Sequence[Level] = RANKED_LEVELS) -> list[Option]:
    """Return an option for each of these levels."""
    return [Option(str(level), level_title(level), level) for level in levels]


def mode_options() -> list[Option]:
    """Return an option for each mode."""
    return [Option(key, mode_title(key), key) for key in EVERY_MODE]


def style_options() -> list[Option]:
    """Return the options of the filter on flags. Each value is whether a game had none."""
    return [
        Option("any", tr("Any style"), None),
        Option("flags", tr("With flags"), False),
        Option("none", tr("No flags"), True),
    ]


def date_options() -> list[Option]:
    """Return the options of the date filter. Each value is a number of days, or None for any."""
    return [
        Option("any", tr("Any date"), None),
        Option("1", tr("Today"), 1),
        *(
            Option(str(days), trn("Last {count} day", "Last {count} days", days), days)
            for days in _DAYS
        ),
    ]
