"""A message over the screen."""

from typing import TYPE_CHECKING

from ..canvas import cut
from ..widgets import Choice, Gui
from .scene import Scene

if TYPE_CHECKING:
    from ..flow import Flow


class Dialog(Scene):
    def __init__(self, flow: "Flow", title: str, text: str) -> None:
        super().__init__(flow)
        self.title, self.text = title, text

    def draw(self, ui: Gui) -> None:
        lines = min(len(ui.wrap(self.text, 748, 26)), 12)
        inner = ui.dialog(self.title, (820, 216 + 36 * lines))
        ui.buttons(cut(inner, "bottom", 58), [Choice("OK", self.flow.back, "Enter", True)])
        ui.paragraph(self.text, inner)
