"""The settings for speed players, apart from those that everyone needs."""

from math import ceil

from ....model import LIVE_FIGURES, Figure
from ....model.figure_words import figure_meaning, figure_title
from ....text import tr, translatable
from ...draw import GAP, GUTTER, Canvas, Viewport
from ...widgets import (
    NOTHING,
    Box,
    Call,
    Column,
    Control,
    Label,
    Paragraph,
    Role,
    Row,
    Widget,
    Wrap,
    flat,
    icon_widget,
    panel,
)
from .page_scene import PageScene
from .settings import setting_switches

# The on/off settings, by their fields in `Settings`: a label, and a note to go under it.
_SWITCHES = {
    "small_beginner": (
        translatable("8 × 8 Beginner"),
        translatable("The board of the world rankings, with its own top ten"),
    ),
    "compact": (
        translatable("Compact window"),
        translatable("Just the board. + and − set the size of its cells"),
    ),
    "deal_again": (
        translatable("Deal again by itself"),
        translatable("After a loss with under a tenth of the 3BV cleared"),
    ),
    "show_figures": (
        translatable("Figures"),
        translatable("Shows the ticked ones beside the board and in Review"),
    ),
}


class SpeedSettings(PageScene):
    """The Speed play page: switches for speed players, and which figures show beside the board."""

    title = translatable("Speed play")

    def body(self, ui: Viewport) -> Widget:
        switches = tuple(setting_switches(self, _SWITCHES))
        note = tr(
            "In a game that can rank, a figure that would give the board away waits for the end."
        )
        boxes = list(map(self._figure_checkbox, LIVE_FIGURES))
        footnote = Box(Paragraph(note, 20, "quiet"), pad=(14, 4))
        if ui.phone:
            return panel(self.scrolled(Column(*switches, *boxes, footnote, gap=10)), (10, 10))
        split = ceil(len(boxes) / 2)
        halves = [boxes] if ui.narrow else [boxes[:split], boxes[split:]]
        figures = Row(*(Box(Column(*half, gap=2), grow=1) for half in halves), gap=GAP)
        right = Column(self.scrolled(figures, "figures"), footnote, gap=6)
        return (Column if ui.tall else Row)(
            panel(
                self.scrolled(Wrap(switches, (0, 6), most=1)),
                (16, 16),
                grow=0.01 if ui.tall else 1 if ui.narrow else 0.62,
            ),
            panel(right, (16, 16), grow=1),
            gap=GAP if ui.narrow else GUTTER,
        )

    def _figure_checkbox(self, figure: Figure) -> Widget:
        """Return the checkbox that shows or hides a figure, with the figure's title and meaning."""
        on, title = figure.key in self.settings.figures, figure_title(figure)
        words = Column(
            Label(title, 24, "text" if on else "quiet", "Semibold"),
            Paragraph(figure_meaning(figure), 18, "quiet"),
        )
        tick = Box(
            Box(
                icon_widget("check", 20, "safe") if on else NOTHING,
                width=32,
                height=32,
                background=Call(Canvas.box, fill="button", line="quiet", radius=8),
            ),
            down=0.5,
        )
        content = Box(Row(tick, Box(words, grow=1, down=0.5), gap=14), pad=(12, 4))
        return Control(
            f"figure.{figure.key}",
            title,
            Call(self._tick_figure, figure.key, not on),
            content,
            flat,
            role=Role.SWITCH,
            state=on,
        )

    def _tick_figure(self, key: str, on: bool) -> None:
        """Add a figure to those that show, or take it out. Adding one switches figures on."""
        others = [each for each in self.settings.figures if each != key]
        self.settings.figures = others + [key] * on
        self.settings.show_figures = on or self.settings.show_figures
