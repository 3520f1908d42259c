"""A horizontal bar that shows a share of a whole."""

from ..draw import Canvas, Ink
from ..geometry import FRect
from .widget import Art, Call

GOOD = 0.7  # the least share that is drawn in the colour of success


def bar(share: float, ink: Ink | None = None, height: float = 12, mark: float | None = None) -> Art:
    """Return a bar that is filled to `share`, from 0 to 1, with a stroke across it at any `mark`.

    Without an `ink`, its colour shows whether the share is as high as `GOOD`.
    """
    ink = ink or ("safe" if share >= GOOD else "clue")
    return Art(Call(_draw_bar, share, ink, mark), height=height)


def _draw_bar(share: float, ink: Ink, mark: float | None, ui: Canvas, area: FRect) -> None:
    """Draw a faint track, and fill `share` of it from the left."""
    ui.box(area, ui.theme["text"].faded(0.16), radius=area.h / 2)
    if share:
        least = area.h if mark is None else 4  # a whole round end could seem to pass the mark
        ui.box(area.move_to(w=max(share * area.w, least)), ink, radius=area.h / 2)
    if mark is not None:
        draw_mark(ui, area.move_to(x=area.x + mark * area.w, w=0))


def draw_mark(ui: Canvas, area: FRect) -> None:
    """Draw the stroke that marks a place on a bar, through the middle of `area`.

    Its dark edge keeps it plain on a fill of any shade.
    """
    stroke = FRect(0, 0, 3.5, area.h + 12).move_to(center=area.center)
    ui.box(stroke.inflate(4, 0), "panel", radius=0)
    ui.box(stroke, "text", radius=0)
