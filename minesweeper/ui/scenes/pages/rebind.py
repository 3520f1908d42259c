"""The page for changing the keys."""

from ....text import tr, translatable
from ...draw import GAP, NOTE, SMALL, Canvas, Viewport
from ...platform import RESERVED, Command, Key, Phase, Pointer, UiEvent, clashes
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Control,
    FoldingLabel,
    Label,
    Row,
    Widget,
    Wrap,
    flat,
    panel,
)
from .page_scene import PageScene

_MODIFIERS = ("shift", "ctrl", "alt", "meta", "super", "lock", "alt gr")


class KeysPage(PageScene):
    """The page that lists each command with its key, and lets the player bind another."""

    title = translatable("Keys")
    waiting_for: Command | None = None  # the command that the next key press is bound to

    def handle(self, event: UiEvent) -> bool:
        """Bind the pressed key if a command waits for one. A reserved key or a click cancels."""
        if self.waiting_for and isinstance(event, Key):
            if event.name in RESERVED and not event.repeat:
                self.waiting_for = None
            elif _can_be_bound(event):
                self.context.store.bind_key(self.waiting_for.name, event.name)
                self.waiting_for = None
            return True
        if isinstance(event, Pointer) and event.phase is Phase.DOWN:
            self.waiting_for = None
        return super().handle(event)

    def buttons(self) -> list[Button]:
        return [Button("restore", tr("Restore defaults"), Call(setattr, self.settings, "keys", {}))]

    def body(self, ui: Viewport) -> Widget:
        lacks = self.context.window.lacks
        lines = tuple(self._line(ui, command) for command in Command if command not in lacks)
        columns = (2 if ui.tall else 3) - ui.phone
        grid = Wrap(lines, (8 if ui.cramped else 20, 4), columns, downwards=True)
        return panel(
            Column(self.scrolled(grid), Box(self._status(), height=42, pad=(14, 0)), gap=GAP),
            (10, 10) if ui.phone else (20, 16),
        )

    def _line(self, ui: Viewport, command: Command) -> Control:
        """Return the row of a command and its key. Pressing it starts the wait for a new key."""
        clash, waiting = bool(clashes(command, self.settings)), command is self.waiting_for
        key = "…" if waiting else "! " * clash + self.key(command)
        legend = Label(key, NOTE, "on_accent" if waiting else "text", "Semibold", "centre")
        keycap = Call(
            Canvas.box,
            fill="accent" if waiting else "button",
            line="danger" if clash else "line",
            radius=9,
            stroke=2,
        )
        cap = Box(
            legend,
            width=96,
            widest=190 if ui.phone else 130,
            height=38,
            pad=(4, 0),
            background=keycap,
        )
        label = Label(command.label, SMALL, "danger" if clash else "text")
        row = Row(Box(label, grow=1), Box(cap, down=0.5), gap=6)
        return Control(
            command.name.lower(),
            command.label,
            Call(setattr, self, "waiting_for", command),
            Box(row, widest=300, pad=(14, 1)),
            flat,
            state=self.key(command),
        )

    def _status(self) -> Label:
        """Return the line under the list: a prompt for the key, the first clash, or what to do."""
        if self.waiting_for:
            text = tr(
                "Press the new key for “{action}”. Esc cancels.", action=self.waiting_for.label
            )
            return FoldingLabel(text, SMALL, "clue")
        for command in Command:
            for other in clashes(command, self.settings):
                text = tr(
                    "“{one}” and “{other}” both use {key}. Change one of them.",
                    one=command.label,
                    other=other.label,
                    key=self.key(command),
                )
                return FoldingLabel(text, SMALL, "danger", "Semibold")
        return FoldingLabel(
            tr("Choose a line, then press its new key. Esc, Tab and Enter cannot be changed."),
            SMALL,
            "quiet",
        )


def _can_be_bound(key: Key) -> bool:
    """Whether a key press may be bound: it has a name, and is no modifier, repeat or Ctrl+key."""
    shows = bool(key.name) and key.name.isprintable()
    return shows and not (key.repeat or key.ctrl or key.name.endswith(_MODIFIERS))
