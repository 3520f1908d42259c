"""Choosing a format to export games in."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from ....formats.content import ReplayFile
from ....formats.known import FILM, FORMATS, PROOF, Format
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
from ..routes import ChooseFiles, Route, SaveFilm, SaveProof, ShowMessage, WaitFor
from ..scene import Context
from .dialog import Dialog

T = TypeVar("T")

_MOST_ERRORS = 20  # the most that the report lists


def exporting(context: Context, save: Callable[[], str]) -> Route:
    """The route that runs `save` behind a progress bar, and tells the place that it returns."""
    return _waiting(save, partial(_tell_place, context))


def _waiting(write: Callable[[], T], then: Callable[[T], object]) -> Route:
    return WaitFor(tr("Exporting…"), tr("Exporting did not work"), write, then)


def _tell_place(context: Context, place: str) -> None:
    context.go(ShowMessage(tr("Exported"), tr("The file is\n{path}", path=place)))


def _format_buttons(
    dialog: Dialog,
    write: Callable[[str], T],
    then: Callable[[T], object],
    drawn: Mapping[Format, Route] = {},
) -> Widget:
    """Return a button for each format that can be written, or that is `drawn` by some route."""
    written = {
        kind: _waiting(Call(write, kind.extensions[0]), then) for kind in FORMATS if kind.write
    }
    buttons = (
        Button(
            kind.extensions[0][1:],
            tr(kind.title),
            Call(_export, dialog, route),
            note=kind.extensions[0],
        )
        for kind, route in {**written, **drawn}.items()
    )
    return Column(*(button(spec, height=62) for spec in buttons), gap=GAP)


def _export(dialog: Dialog, route: Route) -> None:
    dialog.back()
    dialog.go(route)


class Export(Dialog):
    """The dialog that exports one game, in the format that the player chooses."""

    width = 640

    def __init__(self, context: Context, record: GameRecord) -> None:
        super().__init__(context, tr("Export"))
        self._write = Call(write_export, record, context.window.export_folder(context.store.path))
        self._drawn: dict[Format, Route] = {}
        if context.window.save_film:
            self._drawn[FILM] = SaveFilm(ReplayFile(record))
        if record.result != "won":  # which leaves nothing to prove
            self._drawn[PROOF] = SaveProof(ReplayFile(record))

    def body(self) -> Widget:
        return _format_buttons(self, self._write, self._show_result, self._drawn)

    def _show_result(self, path: Path) -> None:
        _tell_place(self.context, self.context.window.hand_over(path))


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
