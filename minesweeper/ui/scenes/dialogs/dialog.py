"""What every dialog shares: a box over the dimmed screen, with a title and buttons."""

from abc import abstractmethod

from ....text import tr
from ...draw import GAP, GUTTER, HEADING, Blend, Canvas, Colour, Viewport
from ...geometry import FRect
from ...widgets import Art, Box, Button, Column, Paragraph, Piece, Widget, button_row, panel
from ..scene import Context, Scene


class Dialog(Scene):
    """The base of a box that lies over the dimmed screen, with a title, a body and buttons."""

    width = 820
    takes_text = False  # so that on a phone it keeps to the top, clear of the keyboard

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
        phone = ui.phone
        content = Column(
            Paragraph(self.title, 32 if phone else HEADING, weight="Bold"),
            Box(height=GAP if phone else 16),
            self.scrolled(self.body()),
            Box(height=16 if phone else GUTTER),
            Box(button_row(self.buttons()), across=None if phone else 1),
        )
        margin, pad, down = GUTTER, (36, 30), 0.5
        if phone:  # upright, the buttons are under the thumb
            margin, pad, down = GAP, (20, 16), 0 if self.takes_text else 1 if ui.tall else 0.5
        room = ui.area.inflate(min(self.width - ui.area.w, -2 * margin), -2 * margin)
        return [
            Piece(ui.area, Art(_dim_screen)),
            Piece(room, Box(panel(content, pad, fill="popup"), down=down)),
        ]


def _dim_screen(ui: Canvas, area: FRect) -> None:
    """Darken all that has been drawn behind the dialog."""
    ui.fill(ui.clip, Colour(110, 110, 110), Blend.MULTIPLY)
