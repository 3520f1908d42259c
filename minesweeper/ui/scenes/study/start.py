"""The page that Study opens on: where a board to study can come from."""

from collections.abc import Callable

from ....engine import EXPERT
from ....play.draft import Draft
from ....solver.work import fits_solver
from ....text import tr, translatable
from ...draw import GAP, GUTTER, NOTE, PANEL_CORNER, SMALL, Align, Canvas, Ink, Viewport
from ...geometry import FRect
from ...platform import FileChoice
from ...widgets import (
    Box,
    Button,
    Call,
    Callback,
    Column,
    Control,
    ControlState,
    Label,
    Paragraph,
    Row,
    Widget,
    icon_widget,
    raised,
)
from ..pages.page_scene import PageScene
from ..routes import ChooseFiles, Edit, Go, OpenFiles
from ..scene import Context


class StudyStart(PageScene):
    """The page that takes a screenshot, the clipboard, a file or an empty grid."""

    title = translatable("Study a board")

    def __init__(self, context: Context, last_draft: Callable[[], Draft | None]) -> None:
        """`last_draft` gives what was last edited, so that leaving the editor loses nothing."""
        super().__init__(context)
        self._last_draft = last_draft

    def buttons(self) -> list[Button]:
        draft = self._last_draft()
        return [Button("last", tr("Last position"), Call(self.go, Edit(draft)))] if draft else []

    def body(self, ui: Viewport) -> Widget:
        words = tr("From any Minesweeper. It is read on this device, and you get a drawn proof.")
        main = _card(ui, "picture", tr("Choose a screenshot"), words, self._choose_picture, True)
        words = tr("A copied screenshot, a link, a code, or a position as text.")
        paste = _card(ui, "paste", tr("Paste"), words, self.context.window.paste)
        words = tr("A board, a position or a replay.")
        file = _card(ui, "file", tr("Open a file"), words, Call(self.go, Go.OPEN))
        words = tr("Enter a position, and see the odds follow each change.")
        grid = _card(ui, "grid", tr("Empty grid"), words, self._edit_empty_grid)
        gap = GAP if ui.phone else GUTTER
        cards = (Box(each, grow=1) for each in (paste, file, grid))
        others = (Column if ui.tall else Row)(*cards, gap=gap)
        return self.scrolled(Column(Box(main, grow=3), Box(others, grow=2), gap=gap))

    def _choose_picture(self) -> None:
        title = tr("Choose a screenshot")
        self.go(ChooseFiles(FileChoice.PICTURE, title, lambda paths: self.go(OpenFiles(paths))))

    def _edit_empty_grid(self) -> None:
        level = self.context.dealer.level
        self.go(Edit(Draft.empty(level if fits_solver(level) else EXPERT)))


def _card(
    ui: Viewport, name: str, title: str, text: str, action: Callback, primary: bool = False
) -> Control:
    """A large button with the icon called `name`, a title and a line of explanation."""
    ink: Ink = "clue" if primary else "text"
    size = (28 if ui.phone else 34) * (1.2 if primary else 1)
    icon = icon_widget(name, (52 if ui.phone or ui.low else 76) * (1.6 if primary else 1), ink)
    align: Align = "left" if (beside := ui.phone and primary != ui.tall) else "centre"
    words = Column(
        Label(title, size, ink, "Bold", align),
        Box(
            Paragraph(text, NOTE if ui.phone else SMALL, "quiet", align=align),
            height=62 * (not beside),
        ),
    )
    content = (
        Row(icon, Box(words, grow=1, down=0.5), gap=GUTTER)
        if beside
        else Column(icon, words, gap=GAP)
    )
    inside = Box(content, pad=(GUTTER, GAP), down=0.5)
    return Control(name, title, action, inside, Call(_draw_card, primary), primary=primary)


def _draw_card(primary: bool, ui: Canvas, area: FRect, state: ControlState) -> None:
    raised("panel", PANEL_CORNER, ui, area, state)
    if primary:
        ui.box(area, line="accent", radius=PANEL_CORNER, stroke=4)
