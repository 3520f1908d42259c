"""The drop-down chips that filter games, and their options."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from ....engine import RANKED_LEVELS
from ....model import EVERY_MODE, level_title, mode_title
from ....text import tr, trn
from ...widgets import Button, Call, Control, Option, Options, Widget, chip
from ..dialogs.dialog import Dialog
from ..dialogs.picker import Picker
from ..scene import Context, Scene

T = TypeVar("T", bound=Hashable)

_DAYS = (7, 30, 90, 365)


class Filters(Dialog):
    """The dialog that holds a table's chips on a phone, where the page has no room for them."""

    def __init__(self, context: Context, chips_on: Callable[[Scene], Widget]) -> None:
        super().__init__(context, tr("Filters"))
        self._chips_on = chips_on

    def body(self) -> Widget:
        return self._chips_on(self)

    def buttons(self) -> list[Button]:
        return [self.back_link(tr("Done"))._replace(primary=True)]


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


def level_options() -> list[Option]:
    """Return an option for each ranked level."""
    return [Option(str(level), level_title(level), level) for level in RANKED_LEVELS]


def mode_options() -> list[Option]:
    """Return an option for each mode."""
    return [Option(key, mode_title(key), key) for key in EVERY_MODE]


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
