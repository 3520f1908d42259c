"""What Records and Progress share."""

from abc import abstractmethod
from functools import partial
from typing import Generic, TypeVar

from ....background import start
from ....engine import Level
from ....model.selection import Selection, Whose
from ....storage.archive import Archive
from ....text import tr
from ...draw import Viewport
from ...widgets import Call, Widget, panel
from ..scene import Scene
from .filters import filter_chip, level_options, mode_options
from .tab import LevelAndMode, Query, Tab

T = TypeVar("T")


class CareerTab(Tab, Generic[T]):
    """The base of a tab that sums up the player's own games on one level and mode.

    If it has too few games to show, it turns to the level and mode with the most `wanted` games,
    unless the player has chosen a level or a mode.
    """

    wanted = Selection()

    def __init__(self, page: Scene, table: LevelAndMode) -> None:
        super().__init__(page, table)
        self.query = Query[T](self.context)
        self._checked: T | None = None  # the last answer that `has_too_few` was asked about
        # The level and mode that were chosen for the player; None once the player has chosen.
        self._default_table: tuple[Level, str] | None = table.level, table.mode
        self._busiest: tuple[Level, str] | None = None

    @abstractmethod
    def ask(self) -> None:
        """Have `query` start reading this tab's data, for the current level and mode."""

    @abstractmethod
    def has_too_few(self, found: T) -> bool:
        """Whether an answer has so few games that another level or mode should be shown."""

    @abstractmethod
    def body_for(self, ui: Viewport, found: T) -> Widget:
        """Return the tab's main content, given the answer to its query."""

    def update(self) -> None:
        """Refresh the query, and look for a busier level and mode if this one has too few games."""
        self.ask()
        table, found = self.table, self.query.value
        if (table.level, table.mode) != self._default_table:
            self._default_table = self._busiest = None
        elif found and found is not self._checked:
            self._checked = found
            if self.has_too_few(found):
                own = self.wanted._replace(whose=Whose.MINE)
                start(partial(Archive(self.store).busiest_table, own), self._note, patience=0.02)
        if self._busiest:
            self._default_table = table.level, table.mode = self._busiest
            self._busiest = None
            self.ask()

    def _note(self, busiest: tuple[Level, str] | None) -> None:
        """Keep the level and mode with the most games, to turn to when this tab next shows."""
        self._busiest = busiest

    @property
    def next_change_at(self) -> float:
        return self.query.next_change_at

    def level_and_mode_chips(self) -> list[Widget]:
        """Return the two drop-down chips that choose the level and the mode."""
        page, table = self.page, self.table
        return [
            filter_chip(
                page,
                "level",
                tr("Level"),
                level_options(),
                table.level,
                Call(setattr, table, "level"),
            ),
            filter_chip(
                page, "mode", tr("Mode"), mode_options(), table.mode, Call(setattr, table, "mode")
            ),
        ]

    def body(self, ui: Viewport) -> Widget:
        if (found := self.query.value) is None:
            return panel(self.query.placeholder(), (20, 20))
        return self.body_for(ui, found)
