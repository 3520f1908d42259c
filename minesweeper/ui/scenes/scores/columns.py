"""The columns that a table of games can have, and the rows that are made of them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from ....model import (
    ORIGINS,
    Counts,
    Figure,
    GameSummary,
    Origin,
    figures,
    level_title,
    mode_title,
    result_title,
)
from ....model.figure_words import UNKNOWN_VALUE, figure_text, figure_title
from ....model.selection import SortKey
from ....text import (
    day,
    day_and_time,
    dotted,
    listed,
    named,
    number,
    seconds,
    tr,
    translatable,
    trc,
)
from ...draw import GAP, NOTE, SMALL, Align, Canvas, Ink, Weight
from ...geometry import FRect
from ...widgets import (
    NOTHING,
    Box,
    Column,
    ControlState,
    ElidedLabel,
    Label,
    Row,
    Widget,
    flat,
)
from ...widgets.rows import TableRow

PAD = 16  # the padding at each end of a row


class TableColumn(NamedTuple):
    """One column of a table of games: what it shows, what it sorts by, and how it looks."""

    by: SortKey | Figure | None  # what it sorts by
    share: float  # its share of the table's width
    title: str = ""  # not yet translated; a figure has its own
    text: Callable[[GameSummary], str] | None = None  # gives a cell's text; None for a figure
    needs: frozenset[str] = frozenset()  # the fields of a score that `text` shows
    align: Align = "right"
    ink: Ink = "quiet"
    weight: Weight = "Regular"
    kind: type[Label] = Label

    @property
    def heading(self) -> str:
        """The column's translated title."""
        return figure_title(self.by) if isinstance(self.by, Figure) else tr(self.title)

    def text_of(self, score: GameSummary, counts: Counts) -> str:
        """Return the column's text for one game, or a mark for unknown if its value was lost."""
        if self.text:
            return UNKNOWN_VALUE if self.needs & score.lost else self.text(score)
        assert isinstance(self.by, Figure)
        return figure_text(self.by, self.by.of(counts))


class Line(NamedTuple):
    """One line of a game's row on a phone: the columns at its left, and those at its right."""

    left: tuple[TableColumn, ...]
    right: tuple[TableColumn, ...]


def _fact_column(
    by: SortKey, share: float, title: str, text: Callable[[GameSummary], str], *needs: str
) -> TableColumn:
    """Return a left-aligned column of text, which shows the game's fields named in `needs`."""
    return TableColumn(by, share, title, text, frozenset(needs), "left")


def _time_text(score: GameSummary) -> str:
    """Return a game's time in seconds. A pause mark goes in front, so that the digits line up."""
    return "⏸\N{NO-BREAK SPACE}" * bool(score.paused) + seconds(score.ms)


def _date(score: GameSummary) -> datetime:
    """Return the date and time at which a game was played."""
    return datetime.fromisoformat(score.date)


def _notes_text(score: GameSummary) -> str:
    """Return the notes that apply to a game, such as "No flags" and "Paused", as one text."""
    origin = ORIGINS[score.origin]
    known = origin is Origin.KNOWN or (origin.raced and score.helped)  # a race has no help
    notes = {
        tr("No flags"): score.no_flags and score.result == "won",
        trc("a note on a game", "Imported"): origin is Origin.IMPORTED,
        trc("a note on a game", "Daily"): score.day,
        tr("Race"): origin.raced,
        tr("Known board"): known,
        trc("a note on a game", "With help"): score.helped and not known,
        trc("a note on a game", "Paused"): score.paused,
    }
    return listed(note for note, applies in notes.items() if applies)


DATE = _fact_column(
    SortKey.DATE, 1.85, translatable("Date"), lambda s: day_and_time(_date(s)), "date"
)
LEVEL = _fact_column(
    SortKey.LEVEL, 1.9, translatable("Level"), lambda s: level_title(s.level), "rows"
)
MODE = _fact_column(SortKey.MODE, 2.2, translatable("Mode"), lambda s: mode_title(s.mode), "mode")
RESULT = _fact_column(
    SortKey.RESULT, 1.75, translatable("Result"), lambda s: result_title(s.result), "result"
)
NAME = _fact_column(SortKey.NAME, 1.38, translatable("Name"), lambda s: s.name, "name")._replace(
    ink="text", kind=ElidedLabel
)
NOTES = _fact_column(SortKey.NOTES, 2.7, translatable("Notes"), _notes_text)._replace(
    kind=ElidedLabel
)
TIME_COLUMN = TableColumn(
    figures.TIME, 1.15, "", _time_text, frozenset({"ms"}), "right", "text", "Bold"
)
BBBV_COLUMN = TableColumn(figures.BBBV, 0.85)
SPEED_COLUMN = TableColumn(figures.SPEED, 1)

POINTS = TableColumn(
    None, 1.1, translatable("Points"), lambda s: number(s.points), frozenset({"bbbv", "ms"})
)
DAY = DATE._replace(share=1.4, text=lambda score: day(_date(score)), align="right")

TOP_TEN = (NAME._replace(share=2.25), TIME_COLUMN._replace(share=1.35), SPEED_COLUMN, POINTS, DAY)
TOP_TEN_LINES = Line((NAME,), (TIME_COLUMN,)), Line((DAY,), (SPEED_COLUMN, POINTS))


def align_cells(columns: Sequence[TableColumn], cells: Sequence[Widget]) -> TableRow:
    """Return the cells as a row with the columns' widths, and a gap where words follow numbers."""
    parts, shares = [cells[0]], [columns[0].share]
    for (before, column), cell in zip(pairwise(columns), cells[1:], strict=True):
        apart = (before.align, column.align) == ("right", "left")
        parts += [NOTHING] * apart + [cell]
        shares += [0.25] * apart + [column.share]
    return TableRow(parts, shares, PAD, gap=14)


def table_heading(columns: Sequence[TableColumn]) -> Widget:
    """Return a plain row of the columns' titles."""
    return align_cells(
        columns, [Label(each.heading, 21, "quiet", align=each.align) for each in columns]
    )


def table_row(
    columns: Sequence[TableColumn], score: GameSummary, size: float, selected: bool = False
) -> tuple[str, TableRow]:
    """Return one game's row: as text for a screen reader, and as a widget.

    A `selected` row has no quiet ink, which would be hard to read on its background.
    """
    counts = score.counts
    texts = [each.text_of(score, counts) for each in columns]
    cells = [
        each.kind(text, size, "text" if selected else each.ink, each.weight, each.align)
        for each, text in zip(columns, texts, strict=True)
    ]
    words = listed(named(c.heading, text) for c, text in zip(columns, texts, strict=True) if text)
    return words, align_cells(columns, cells)


def stacked_row(
    lines: Sequence[Line], score: GameSummary, selected: bool = False
) -> tuple[str, Widget]:
    """Return one game's row on several lines: as text for a screen reader, and as a widget.

    Such a table has no heading, so each number but the time goes with its title.
    """
    counts = score.counts
    texts = {c: c.text_of(score, counts) for line in lines for c in (*line.left, *line.right)}

    def words(columns: Sequence[TableColumn]) -> str:
        plain = (TIME_COLUMN, DAY)
        return dotted(
            *(
                texts[c] if c.align == "left" or c in plain else f"{c.heading} {texts[c]}"
                for c in columns
            )
        )

    def row(line: Line) -> Widget:
        first = line is lines[0]
        size = SMALL if first else NOTE
        ink: Ink = "text" if first or selected else "quiet"
        left = ElidedLabel(words(line.left), size, ink, "Semibold" if first else "Regular")
        right = Label(words(line.right), size, ink, "Bold" if first else "Regular", "right")
        return Row(Box(left, grow=1), right, gap=GAP)

    spoken = listed(named(column.heading, text) for column, text in texts.items() if text)
    return spoken, Box(Column(*map(row, lines)), pad=(10, 0), down=0.5)


def draw_selected(ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the sunken background of the selected row of the top ten."""
    ui.box(area, "selected" if ui.theme.bevel else "button")
    ui.bevel(area, sunken=True)
    flat(ui, area, state)
