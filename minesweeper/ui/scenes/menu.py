"""The first screen."""

from pygame import FRect

from ..canvas import cut
from ..keys import Command
from ..widgets import Choice, Gui
from .scene import Scene


class Menu(Scene):
    backdrop = "menu"

    def draw(self, ui: Gui) -> None:
        unfinished = self.flow.unfinished.label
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
            "Minesweeper", cut(column, "top", 130), 126 if ui.area.w > 1700 else 88, weight="Black"
        )
        ui.text("Every hint a proof. Every loss explained.", cut(column, "top", 50), 32, "quiet")
        cut(column, "top", 56)
        column.w = 440 if column.w > 680 else column.w
        for choice in choices:
            ui.button(cut(column, "top", 66), choice, 29)
            cut(column, "top", 14)
