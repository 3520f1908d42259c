"""Choosing a format to export games in."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ....formats.known import FORMATS
from ....model import GameRecord
from ....play.exports import Exported, export_games, write_export
from ....text import as_sentence, tr, trn
from ...draw import GAP, NOTE, SMALL
from ...platform import FileChoice
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Option,
    Options,
    Paragraph,
    Row,
    Widget,
    button,
    tabs,
)
from ..routes import ChooseFiles, ShowMessage, WaitFor
from ..scene import Context
from .dialog import Dialog

T = TypeVar("T")

_MOST_ERRORS = 20  # the most that the report lists


def _format_buttons(
    dialog: Dialog, write: Callable[[str], T], then: Callable[[T], object]
) -> Widget:
    """Return a button for each format that can be written, which exports in that format."""
    titles = {each.extensions[0]: tr(each.title) for each in FORMATS if each.write}
    buttons = (
        Button(ext[1:], title, Call(_export, dialog, Call(write, ext), then), note=ext)
        for ext, title in titles.items()
    )
    return Column(*(button(spec, height=62) for spec in buttons), gap=GAP)


def _export(dialog: Dialog, write: Callable[[], T], then: Callable[[T], object]) -> None:
    """Close the dialog, run `write` behind a progress bar, and give its result to `then`."""
    dialog.back()
    dialog.go(WaitFor(tr("Exporting…"), tr("Exporting did not work"), write, then))


class Export(Dialog):
    """The dialog that exports one game, in the format that the player chooses."""

    width = 640

    def __init__(self, context: Context, record: GameRecord) -> None:
        super().__init__(context, tr("Export"))
        self._write = Call(write_export, record, context.window.export_folder(context.store.path))

    def body(self) -> Widget:
        return _format_buttons(self, self._write, self._show_result)

    def _show_result(self, path: Path) -> None:
        """Tell the player where the exported file is."""
        place = self.context.window.hand_over(path)
        self.go(ShowMessage(tr("Exported"), tr("The file is\n{path}", path=place)))


class ExportGames(Dialog):
    """The dialog that exports the selected games, or all the listed ones, to a folder."""

    width = 760

    def __init__(self, context: Context, chosen: list[int], listed: list[int]) -> None:
        """Take the ids of the games that are selected, and of all those in the table."""
        super().__init__(context, tr("Export"))
        self._ids = {"chosen": chosen, "listed": listed}
        self.which = "chosen" if chosen else "listed"
        self.folder = context.window.export_folder(context.store.path)

    def body(self) -> Widget:
        chosen, listed = map(len, self._ids.values())
        options = [
            Option("chosen", trn("{count} selected", "{count} selected", chosen), "chosen"),
            Option("listed", trn("{count} listed", "All {count} listed", listed), "listed"),
        ]
        change = ChooseFiles(FileChoice.FOLDER, tr("Export"), self._set_folder)
        folder = Row(
            Box(Paragraph(tr("To {path}", path=self.folder), NOTE, "quiet"), grow=1, down=0.5),
            Box(button(Button("folder", tr("Change…"), Call(self.go, change)), NOTE, 46), down=0.5),
            gap=GAP,
        )
        write = Call(export_games, self.context.store, self._ids[self.which], self.folder)
        return Column(
            tabs(
                Options("which", tr("Games"), options, self.which, Call(setattr, self, "which")),
                size=SMALL,
            ),
            folder if self.context.window.has_folders else None,
            _format_buttons(self, write, self._show_result),
            gap=GAP + 4,
        )

    def _set_folder(self, paths: list[Path]) -> None:
        """Export to the folder that the player chose in the system's file dialog."""
        self.folder = paths[0]

    def _show_result(self, done: Exported) -> None:
        """Tell the player how many files were written and where, and why any game was left out."""
        text = trn(
            "{count} file is in\n{path}",
            "{count} files are in\n{path}",
            done.written,
            path=self.context.window.hand_over(done.folder),
        )
        if errors := len(done.errors):
            left_out = trn("{count} game was left out:", "{count} games were left out:", errors)
            text = "\n".join([text, "", left_out, *map(as_sentence, done.errors[:_MOST_ERRORS])])
        self.go(ShowMessage(tr("Exported"), text))
