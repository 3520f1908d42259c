"""The first screen."""

from pygame import FRect

from ..canvas import cut
from ..keys import Command
from ..widgets import Choice, Gui
from .scene import Scene


class Menu(Scene):
    backdrop = "menu"

    def draw(self, ui: Gui) -> None:
        unfinished = self._unfinished()
        choices = [
            *([Choice("Continue", self.flow.resume, unfinished, True)] if unfinished else []),
            Choice("New game", self.flow.difficulty, self.key(Command.NEW), not unfinished),
            self.choice(Command.SCORES, "High scores"),
            Choice("Settings", self.flow.open_settings),
            self.choice(Command.HOW_TO),
            self.choice(Command.EXIT),
        ]
        column = FRect(max((ui.area.w - 1520) / 2, 72), 0, 900, 226 + 80 * len(choices))
        column.centery = ui.area.centery
        if ui.area.w < 1.25 * ui.area.h:  # the backdrop's subject is behind the words
            column.w = 680
            column.midbottom = ui.area.centerx, ui.area.h - 90
            ui.panel(column.inflate(90, 70), radius=28)
        ui.text(
            "Minesweeper", cut(column, "top", 130), 126 if ui.area.w > 1400 else 100, weight="Black"
        )
        ui.text("Every hint a proof. Every loss explained.", cut(column, "top", 50), 32, "quiet")
        cut(column, "top", 56)
        column.w = 440 if column.w > 680 else column.w
        for choice in choices:
            ui.button(cut(column, "top", 66), choice, 29)
            cut(column, "top", 14)

    def _unfinished(self) -> str:
        if self.flow.parked:
            session = self.flow.parked.session
            level, ms = session.game.level, session.record.ms
        elif self.flow.saved:
            level, ms = self.flow.saved.level, self.flow.saved.ms
        else:
            return ""
        return f"{level.title} · {ms // 60_000}:{ms // 1000 % 60:02}"
