"""An import as it runs, and what came of it."""

import os
from collections.abc import Sequence
from functools import partial
from math import inf
from pathlib import Path

from ....background import stream
from ....career.importing import ImportReport, Outcome, import_files
from ....model import Settings
from ....text import as_sentence, number, sentences, tr, trc, trn
from ...draw import GAP, NOTE, SMALL, Viewport
from ...platform import key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Control,
    ElidedLabel,
    Label,
    OnPhone,
    Paragraph,
    Piece,
    Role,
    Row,
    Widget,
    bar,
    flat,
    switch_lever,
)
from ..routes import CopyText, Go
from ..scene import Context
from .dialog import Dialog

_MOST_LINES = 40
_MOST_NAMES = 3  # how many of the commonest players' names the report asks about


class Importing(Dialog):
    """Runs an import with a progress bar, then shows its report and asks whose games they are."""

    width = 940

    def __init__(self, context: Context, paths: Sequence[Path]) -> None:
        super().__init__(context, tr("Importing…"))
        self._folder = f"{paths[0].parent}{os.sep}"
        self._report, self._error = ImportReport(), ""
        self._job = stream(
            partial(import_files, context.store, paths), self._report.add, self._note_error
        )

    def _note_error(self, cause: str) -> None:
        """Keep the cause of the error that ended the import, to show it in the report."""
        self._error = as_sentence(cause)

    @property
    def next_change_at(self) -> float:
        return self.context.now if self._job.running else inf

    def describe(self, ui: Viewport) -> list[Piece]:
        if not self._job.running:
            whole = self._report.done >= self._report.counts[Outcome.FOUND] and not self._error
            self.title = tr("The import is done") if whole else tr("The import was stopped")
        return super().describe(ui)

    def escape(self) -> None:
        """Stop the import if it is running, or else close the dialog."""
        self._job.stop() if self._job.running else self.back()

    def close(self) -> None:
        """Stop the import, wait for it, and ask for the new games to be judged."""
        super().close()
        self._job.stop()
        self._job.wait()  # so that it stores what it has read
        self.context.backlog.wanted = True

    def body(self) -> Widget:
        report = self._report
        if self._job.running:
            found, done = report.counts[Outcome.FOUND], number(report.done)
            text = trn("{done} of {count} file", "{done} of {count} files", found, done=done)
            progress = bar(round(self._job.progress, 2), "accent", 14)
            return Column(Label(text, 26), Box(progress, pad=(0, 8)), gap=GAP)
        lines = [line.removeprefix(self._folder) for line in report.lines[:_MOST_LINES]]
        if more := len(report.lines) - len(lines):
            lines.append(trn("And {count} more.", "And {count} more.", more))
        whose = tr("Games under your own names join your Records and Progress.")
        names = [
            name_switch(self.settings, *each) for each in report.players.most_common(_MOST_NAMES)
        ]
        return Column(
            Paragraph(sentences(report.summary(), self._error), 26),
            Column(Paragraph(whose, SMALL, "quiet"), *names) if names else None,
            Paragraph("\n".join(lines), 20, "quiet") if lines else None,
            gap=GAP + 4,
        )

    def buttons(self) -> list[Button]:
        if self._job.running:
            return [Button("cancel", tr("Cancel"), self.escape, key_label("escape"))]
        lines = self._report.lines
        copy = Button("copy", tr("Copy the list"), Call(self.go, CopyText("\n".join(lines))))
        close = self.back_link(tr("Close"))
        games = self.link_to(Go.GAMES, tr("Show the games"), key_label("return"), primary=True)
        ways_on = [close, games] if self._report.players else [close._replace(primary=True)]
        return [*[copy] * bool(lines), *ways_on]


def name_switch(settings: Settings, name: str, games: int) -> Widget:
    """Return a switch that says whether the imported games under a name are the player's own."""
    own = settings.own_names
    on, shown = name in own, name or tr("No name")
    after = [each for each in own if each != name] if on else [*own, name]
    who = ElidedLabel(shown, 25, weight="Semibold")
    count = Label(trn("{count} game", "{count} games", games), NOTE, "quiet")
    lever = switch_lever(on, trc("a name", "Me") if on else trc("a name", "Not me"))
    row = OnPhone(
        Row(Box(Column(who, count), grow=1, down=0.5), lever, gap=GAP),
        Row(Box(who, grow=1), count, lever, gap=24),
    )
    return Control(
        f"name.{name}",
        shown,
        Call(setattr, settings, "own_names", after),
        Box(row, height=54, pad=(12, 0)),
        flat,
        role=Role.SWITCH,
        state=on,
    )
