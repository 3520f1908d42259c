"""The player's chosen figures, beside the board."""

from collections.abc import Callable, Sequence
from math import ceil

from ....model import LIVE_FIGURES, Counts, Figure
from ....model.figure_words import figure_meaning, figure_text, figure_title
from ....text import named, tr
from ...draw import NOTE, Canvas, Viewport
from ...geometry import FRect
from ...widgets import (
    Box,
    Call,
    Children,
    Control,
    Label,
    Memo,
    Piece,
    Placer,
    Row,
    Widget,
    Wrap,
    flat,
)
from ..routes import Notify, ShowMessage
from ..scene import Context

COLUMN, LINE, RIM = 264, 40, 10
FIGURES_MS = 100  # between two readings
LARGE_FIGURES_MS = 2000  # where one takes more than a frame

_PHONE_COLUMN = 230
_VALUE = 0.46  # of a line's width


class FigurePanel:
    """The figures beside a board, worked out from the counts that `read` gives, if there is one.

    It is read on a timer and not at a click, so that the click's frame has only the board to do.
    """

    def __init__(self, context: Context, read: Callable[[], Counts] | None) -> None:
        self._settings, self._read = context.store.settings, read
        self._say: Callable[[str], object] = lambda text: context.go(Notify(text, long=True))
        self._go = context.go
        self._values: tuple[str, ...] = ()
        self._shown: tuple[Figure, ...] = ()
        self._chosen, self._titles, self._numbers = Memo(_chosen), Memo(_titles), Memo(_numbers)
        self.read_at = 0

    @property
    def chosen(self) -> tuple[Figure, ...]:
        """The figures that the player wants to see here."""
        wanted = self._read and self._settings.show_figures
        return self._chosen(self._settings.figures) if wanted else ()

    def refresh(self, now: int) -> None:
        """Read the counts again."""
        self._shown, self.read_at = self.chosen, now
        counts = self._read() if self._read and self._shown else None
        self._values = tuple(figure_text(each, counts and each.of(counts)) for each in self._shown)

    def describe(self, area: FRect, columns: int = 1) -> list[Piece]:
        """The panel, as one piece for its titles and one for its changing numbers."""
        if self.chosen != self._shown:
            self.refresh(self.read_at)
        return [
            self._titles(area, columns, self._shown, self._say),
            self._numbers(area, columns, self._values),
        ]

    def band(self, scrolled: Callable[[Widget, str], Widget]) -> Widget:
        """The panel on a phone, where a line is too low to press. One press explains them all."""
        if self.chosen != self._shown:
            self.refresh(self.read_at)
        lines = tuple(map(_line, self._shown, self._values))
        listed = Control("figures", tr("Figures"), self._explain, Wrap(lines, (20, 0)))
        return Box(scrolled(listed, "figures.list"), pad=(10, 10), background=_draw_background)

    def _explain(self) -> None:
        meanings = (named(figure_title(each), figure_meaning(each)) for each in self._shown)
        self._go(ShowMessage(tr("Figures"), "\n".join(meanings)))


def _line(figure: Figure, value: str) -> Widget:
    """A figure's name and value. Its width does not depend on the value, so the panel is steady."""
    title = Box(Label(figure_title(figure), NOTE, "quiet"), grow=1)
    line = Row(title, Label(value, NOTE, "text", "Semibold", "right"), gap=6)
    return Box(Placer(Call(_fill, line)), width=_PHONE_COLUMN, height=29)


def _fill(widget: Widget, ui: Viewport, area: FRect) -> Children:
    return [(widget, area)]


def _chosen(keys: list[str]) -> tuple[Figure, ...]:
    """The figures with these keys, in the panel's order."""
    return tuple(each for each in LIVE_FIGURES if each.key in keys)


def _text_size(area: FRect, columns: int, count: int) -> float:
    """The size of text at which `count` lines fit the panel."""
    return min((area.h - 2 * RIM) / ceil(count / columns) * 0.76, 24)


def _titles(
    area: FRect, columns: int, figures: tuple[Figure, ...], say: Callable[[str], object]
) -> Piece:
    """The panel with each figure's name. Pressing one gives its meaning to `say`."""
    size = _text_size(area, columns, len(figures)) * 0.92
    lines = [
        Control(
            f"figure.{each.key}",
            figure_title(each),
            Call(
                say,
                named(figure_title(each), figure_meaning(each)),
            ),
            Placer(Call(_place_title, Label(figure_title(each), size, "quiet"))),
            flat,
            focusable=False,
        )
        for each in figures
    ]
    return Piece(
        area, Box(Placer(Call(_place_lines, lines, columns, 1.0)), background=_draw_background)
    )


def _numbers(area: FRect, columns: int, values: tuple[str, ...]) -> Piece:
    """The figures' values, each at the right of its line."""
    size = _text_size(area, columns, len(values))
    labels = [Label(value, size, "text", "Semibold", "right") for value in values]
    return Piece(area.move(-RIM, 0), Placer(Call(_place_lines, labels, columns, _VALUE - 0.04)))


def _place_title(label: Widget, ui: Viewport, area: FRect) -> Children:
    """Put a figure's name at the left of its line, clear of the value."""
    return [(label, FRect(area.x + RIM, area.y, area.w * (1 - _VALUE) - RIM, area.h))]


def _place_lines(
    lines: Sequence[Widget], columns: int, share: float, ui: Viewport, area: FRect
) -> Children:
    """Lay lines out in columns, each in the right-hand `share` of its column's width."""
    inner, deep = area.inflate(-2 * RIM, -2 * RIM), ceil(len(lines) / columns)
    width, height = inner.w / columns, inner.h / deep
    for index, line in enumerate(lines):
        column, row = divmod(index, deep)
        corner = inner.x + (column + 1 - share) * width, inner.y + row * height
        yield line, FRect(corner, (share * width, height))


def _draw_background(ui: Canvas, area: FRect) -> None:
    ui.panel(area, "popup", 16)
