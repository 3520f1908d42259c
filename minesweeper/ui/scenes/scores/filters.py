"""The chips that choose which games are meant."""

from collections.abc import Callable, Hashable, Sequence

from ....engine.level import RANKED_LEVELS
from ....model.modes import EVERY_MODE
from ....model.wording import level_title, mode_title
from ....text.language import tr, trn
from ...widgets.choices import Option, Options
from ...widgets.menus import chip
from ...widgets.widget import Call, Control
from ..dialogs.picker import Picker
from ..scene import Scene

_DAYS = (7, 30, 90, 365)


def filter_chip(
    page: Scene,
    name: str,
    label: str,
    options: Sequence[Option],
    chosen: Hashable,
    choose: Callable[..., object],
    heading: bool = False,
) -> Control:
    choice = Options(name, label, options, chosen, choose)
    return chip(choice, Call(_drop, page, choice), 27 if heading else 23, heading)


def _drop(page: Scene, choice: Options) -> None:
    page.go(Picker(page, choice))


def level_options() -> list[Option]:
    return [Option(str(level), level_title(level), level) for level in RANKED_LEVELS]


def mode_options() -> list[Option]:
    return [Option(key, mode_title(key), key) for key in EVERY_MODE]


def date_options() -> list[Option]:
    last = (
        Option(str(days), trn("Last {count} day", "Last {count} days", days), days)
        for days in _DAYS
    )
    return [Option("any", tr("Any date"), None), Option("1", tr("Today"), 1), *last]
