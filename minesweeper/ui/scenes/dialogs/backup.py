"""Backing everything up as one file, and adding such a file to what is here."""

from functools import partial
from pathlib import Path

from ....storage.backup import Added, add_backup, write_backup
from ....text import sentences, tr, trn
from ...draw import GAP, SMALL
from ...platform import FileChoice, key_label
from ...widgets import Button, Call, Column, Paragraph, Widget
from ..routes import ChooseFiles, ShowMessage, WaitFor
from ..scene import Context
from .dialog import Dialog


class Backup(Dialog):
    """The dialog that makes a backup or adds one, and says where the store is kept."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, tr("Backup"))

    def body(self) -> Widget:
        what = tr(
            "A backup is one file with all your games and your progress in Learn. Add it on any "
            "other device: nothing there is lost, and its settings stay."
        )
        where = self.context.window.where_stored(self.context.store.path)
        return Column(Paragraph(what, 26), Paragraph(where, SMALL, "quiet"), gap=GAP)

    def buttons(self) -> list[Button]:
        choose = ChooseFiles(FileChoice.FILE, tr("Add a backup…"), self._add)
        return [
            self.back_link(tr("Close")),
            Button("add", choose.title, Call(self.go, choose)),
            Button("back_up", tr("Back up"), self._back_up, key_label("return"), primary=True),
        ]

    def _back_up(self) -> None:
        store, window = self.context.store, self.context.window
        store.flush()
        self.back()

        def tell(path: Path) -> None:
            text = tr("The file is\n{path}", path=window.hand_over(path))
            self.go(ShowMessage(tr("Backup"), text))

        write = partial(write_backup, store, window.export_folder(store.path))
        self.go(WaitFor(tr("Saving…"), tr("Saving did not work"), write, tell))

    def _add(self, paths: list[Path]) -> None:
        self.back()
        add_to_store(self.context, paths[0])


def add_to_store(context: Context, path: Path) -> None:
    """Add a backup behind a progress bar, and say what came of it."""

    def tell(added: Added) -> None:
        context.backlog.wanted = True
        context.go(ShowMessage(tr("The backup is added"), _added_text(added)))

    context.store.flush()
    add = partial(add_backup, context.store, path)
    context.go(WaitFor(tr("Adding the backup…"), tr("The backup was not added"), add, tell))


def _added_text(added: Added) -> str:
    """A sentence for each thing that a backup has brought, or has not."""
    new, known = added.games + added.updated, added.known
    others = [
        (known, trn("{count} was here already.", "{count} were here already.", known)),
        (added.learn, tr("Your progress in Learn is merged.")),
        (added.unfinished, tr("An unfinished game comes back unranked.")),
        (added.unranked, tr("A game that was played on both devices is unranked now.")),
        (added.in_play, tr("One is being played here. Add the file again once it has ended.")),
        (
            added.left_out,
            trn(
                "{count} damaged game was left out.",
                "{count} damaged games were left out.",
                added.left_out,
            ),
        ),
    ]
    first = trn("Added {count} game.", "Added {count} games.", new)
    return sentences(first, *(text for count, text in others if count))
