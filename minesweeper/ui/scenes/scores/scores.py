"""High scores. It opens on the top ten, and loads the other tabs only when one is chosen."""

from collections.abc import Callable

from ....engine import RANKED_LEVELS, Level
from ....model import Mode
from ....text import tr, translatable
from ...draw import CORNER, NOTE, Viewport
from ...platform import Command, Commands, UiEvent
from ...widgets import Button, Option, Options, Piece, Widget, panel, tabs
from ..pages.page_scene import PageScene
from ..routes import Go
from ..scene import Context
from .tab import PAGE_WIDTH, LevelAndMode, Tab
from .top_ten import TopTen

_TITLES = {
    "top": translatable("Top ten"),
    "records": translatable("Records"),
    "games": translatable("Games"),
    "progress": translatable("Progress"),
}


class Scores(PageScene):
    """The High scores page, with the tabs Top ten, Records, Games and Progress."""

    title = translatable("High scores")
    backdrop, widest = "scores", PAGE_WIDTH
    stays_under_practice = True

    def __init__(self, context: Context, level: Level, mode: Mode) -> None:
        super().__init__(context)
        self._table = LevelAndMode(
            level if level in RANKED_LEVELS else self.settings.beginner, mode.key
        )
        self._tabs: dict[str, Tab] = {"top": TopTen(self, self._table)}
        self._name = "top"

    @property
    def tab(self) -> Tab:
        """The tab that is showing."""
        return self._tabs[self._name]

    def show(self, name: str) -> None:
        """Switch to the tab with this name, and load it if it has not been shown before."""
        if name not in self._tabs:
            from .games import Games
            from .progress import ProgressTab
            from .records import Records

            kinds: dict[str, Callable[[Scores, LevelAndMode], Tab]] = {
                "records": Records,
                "games": Games,
                "progress": ProgressTab,
            }
            self._tabs[name] = kinds[name](self, self._table)
            self.context.backlog.wanted = True
        self._name, self.takes_imports = name, name == "games"

    def own_commands(self) -> Commands:
        return {Command.REVIEW: self.tab.watch}

    def handle(self, event: UiEvent) -> bool:
        """Give an event to the tab that shows, or else to the page's controls."""
        return self.tab.handle(event) or super().handle(event)

    @property
    def next_change_at(self) -> float:
        return self.tab.next_change_at

    def describe(self, ui: Viewport) -> list[Piece]:
        self.tab.update()
        return super().describe(ui)

    def corner(self, ui: Viewport) -> Widget:
        """The row of tabs, across from the title."""
        options = [Option(name, tr(title), name) for name, title in _TITLES.items()]
        choice = Options("tab", tr("High scores"), options, self._name, self.show)
        if ui.phone:
            return panel(tabs(choice, size=NOTE), (0, 0), radius=CORNER)
        row = tabs(choice, 128, size=NOTE) if ui.narrow else tabs(choice, 162, size=25)
        return panel(row, (6, 6), radius=CORNER + 4)

    def bar(self, ui: Viewport) -> Widget:
        """The filters of the tab that shows."""
        return self.tab.bar(ui)

    def body(self, ui: Viewport) -> Widget:
        return self.tab.body(ui)

    def fixed_buttons(self) -> list[Button]:
        return [self.link_to(Go.IMPORTS, tr("Import…"))] if self.takes_imports else []

    def buttons(self) -> list[Button]:
        return self.tab.buttons()
