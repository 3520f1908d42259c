"""What every dialog shares: a box over the dimmed screen, with a title and buttons."""

from abc import abstractmethod

from ....text import tr
from ...draw import GUTTER, HEADING, Blend, Canvas, Colour, Viewport
from ...geometry import FRect
from ...widgets import Art, Box, Button, Column, Paragraph, Piece, Widget, button_row, panel
from ..scene import Context, Scene


class Dialog(Scene):
    """The base of a box that lies over the dimmed screen, with a title, a body and buttons."""

    width = 820

    def __init__(self, context: Context, title: str) -> None:
        super().__init__(context)
        self.title = title

    @abstractmethod
    def body(self) -> Widget:
        """Return the dialog's content, which goes between the title and the buttons."""

    def buttons(self) -> list[Button]:
        """Return the buttons at the bottom of the box. By default there is only Cancel."""
        return [self.back_link(tr("Cancel"))]

    def describe(self, ui: Viewport) -> list[Piece]:
        content = Column(
            Paragraph(self.title, HEADING, weight="Bold"),
            Box(height=16),
            self.scrolled(self.body()),
            Box(height=GUTTER),
            Box(button_row(self.buttons()), across=1),
        )
        room = ui.area.inflate(self.width - ui.area.w, -2 * GUTTER)
        return [
            Piece(ui.area, Art(_dim_screen)),
            Piece(room, Box(panel(content, (36, 30), fill="popup"), down=0.5)),
        ]


def _dim_screen(ui: Canvas, area: FRect) -> None:
    """Darken all that has been drawn behind the dialog."""
    ui.fill(ui.clip, Colour(110, 110, 110), Blend.MULTIPLY)
