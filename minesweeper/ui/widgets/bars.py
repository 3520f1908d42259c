"""A horizontal bar that shows a share of a whole."""

from ..draw import Canvas, Ink
from ..geometry import FRect
from .widget import Art, Call

GOOD = 0.7  # the least share that is drawn in the colour of success


def bar(share: float, ink: Ink | None = None, height: float = 12) -> Art:
    """Return a bar that is filled to `share`, from 0 to 1.

    Without an `ink`, its colour shows whether the share is as high as `GOOD`.
    """
    return Art(Call(_draw_bar, share, ink or ("safe" if share >= GOOD else "clue")), height=height)


def _draw_bar(share: float, ink: Ink, ui: Canvas, area: FRect) -> None:
    """Draw a faint track, and fill `share` of it from the left."""
    ui.box(area, ui.theme["text"].faded(0.16), radius=area.h / 2)
    if share:
        ui.box(area.move_to(w=max(share * area.w, area.h)), ink, radius=area.h / 2)
