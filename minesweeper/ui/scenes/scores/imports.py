"""Import: bringing games in, saying whose they are, and taking them out again."""

from datetime import datetime
from functools import partial

from ....storage import Store
from ....storage.imports import Batch, Imports
from ....text import day_and_time, dotted, tr, translatable, trn
from ...draw import GAP, GUTTER, NOTE, SMALL, Viewport
from ...platform import FileChoice, key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    ElidedLabel,
    Label,
    Paragraph,
    Row,
    TextField,
    Widget,
    button,
    panel,
    text_input,
    with_subject,
)
from ..dialogs.importing import name_switch
from ..dialogs.message import Question
from ..pages.page_scene import PageScene
from ..routes import ChooseFiles, OpenFiles, WaitFor
from ..scene import Context
from .tab import Query, centred_note

_MOST_NAMES = 30  # the most that are listed; the search field finds the others


def _read_imports(store: Store) -> tuple[list[Batch], dict[str, int]]:
    """Return the past imports, and the number of imported games under each player's name."""
    imports = Imports(store)
    return imports.batches(), imports.names()


class ImportPage(PageScene):
    """The page that imports replays, removes imports, and asks which names are the player's."""

    title = translatable("Import")
    backdrop, takes_imports = "scores", True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._query = Query[tuple[list[Batch], dict[str, int]]](context)
        self._search = TextField("", 40)

    @property
    def next_change_at(self) -> float:
        return self._query.next_change_at

    def buttons(self) -> list[Button]:
        files = Button(
            "files", tr("Files or archives…"), Call(self._choose_files, FileChoice.FILES)
        )
        folder = Button("folder", tr("A folder…"), Call(self._choose_files, FileChoice.FOLDER))
        *others, main = (files, folder) if self.context.window.has_folders else (files,)
        return [*others, main._replace(key=key_label("return"), primary=True)]

    def _choose_files(self, wanted: FileChoice) -> None:
        """Open the system's dialog for files or a folder, and import what the player chooses."""
        self.go(ChooseFiles(wanted, tr("Import"), lambda paths: self.go(OpenFiles(paths, True))))

    def body(self, ui: Viewport) -> Widget:
        self._query.ask(Call(_read_imports, self.context.store))
        if self._query.value is None:
            return panel(self._query.placeholder(), (20, 20))
        batches, names = self._query.value
        if not batches:
            text = tr(
                "Bring in your replays from Arbiter, Metasweeper, Viennasweeper or Clone.\n"
                "Choose files, a folder or a zip archive, or drop them on this window."
            )
            if not self.context.window.has_folders:
                text = tr(
                    "Choose RAWVF replays, or a zip archive of them.\n"
                    "Import other replays in the desktop game, and bring a backup."
                )
            return panel(centred_note(text), (20, 20))
        rows = Column(*map(self._batch_row, batches), gap=6)
        if ui.phone:  # the names come first, so that their search field is clear of the keyboard
            parts = self._name_switches(names, False), Column(_heading(tr("Your imports")), rows)
            return self.scrolled(Column(*(panel(part, (18, 12)) for part in parts), gap=GAP))
        listed = self.scrolled(rows, "imports")
        return (Column if ui.tall else Row)(
            panel(Column(_heading(tr("Your imports")), listed), (24, 18), grow=2),
            panel(self._name_switches(names), (24, 18), grow=3),
            gap=GUTTER,
        )

    def _batch_row(self, batch: Batch) -> Widget:
        """Return the row of one past import: its title, count and date, and a Remove button."""
        try:
            date = day_and_time(datetime.fromisoformat(batch.date))
        except ValueError:
            date = ""
        words = Column(
            ElidedLabel(batch.title, 25, weight="Semibold"),
            Paragraph(
                dotted(trn("{count} game", "{count} games", batch.games), date), NOTE, "quiet"
            ),
        )
        remove = Button(f"remove.{batch.id}", tr("Remove"), Call(self._ask_to_remove, batch))
        beside = Box(with_subject(batch.title, button(remove, NOTE, 46)), down=0.5)
        return Box(Row(Box(words, grow=1), beside, gap=GAP), pad=(8, 6))

    def _ask_to_remove(self, batch: Batch) -> None:
        """Ask the player to confirm, and then remove the games of one import from the store."""
        title = trn("Remove {count} imported game?", "Remove {count} imported games?", batch.games)
        remove = partial(Imports(self.context.store).remove, batch)
        work = WaitFor(tr("Removing…"), tr("Removing did not work"), remove, lambda _: None)
        text = tr("Their files stay where they are, and can be imported again.")
        self.go(Question(self.context, title, text, tr("Remove"), work))

    def _name_switches(self, names: dict[str, int], scrolls: bool = True) -> Widget:
        """Return a "Me" switch for each imported name, with a search field if there are many."""
        sought, own = self._search.text.casefold(), self.settings.own_names
        found = [name for name in names if sought in name.casefold()]
        shown = found[:_MOST_NAMES] + [name for name in found[_MOST_NAMES:] if name in own]
        switches = Column(*(name_switch(self.settings, name, names[name]) for name in shown))
        search = text_input("search", tr("Find a name"), self._search, 400)
        return Column(
            _heading(tr("Which names are yours?")),
            Paragraph(tr("Their games join your Records and Progress."), SMALL, "quiet"),
            Box(search, across=0) if len(names) > _MOST_NAMES else None,
            self.scrolled(switches, "names") if scrolls else switches,
            gap=8,
        )


def _heading(text: str) -> Widget:
    """Return the bold heading of one of the page's panels."""
    return Box(Label(text, 30, weight="Bold"), height=48)
