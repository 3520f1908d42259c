"""Works out the place of each widget in a description. Input and painting both read the result."""

from typing import NamedTuple

from ..draw import Canvas, Stamp, Viewport
from ..geometry import FRect, Rect
from .scroller import OVERHANG, Scroller
from .widget import ActiveIds, Control, Widget


class Piece(NamedTuple):
    """A tree of widgets and the area that it fills. A scene describes itself as a list of these.

    One that equals a piece of the last frame is not laid out or drawn again.
    """

    area: FRect
    widget: Widget


class Placed(NamedTuple):
    """A widget with the place that the layout has given it."""

    widget: Widget
    area: FRect  # in units
    clip: Rect  # the pixels in which it can show
    scroller: "Placed | None"  # the nearest scroller around it that has something to scroll
    owner: str = ""  # the id of the control that it is a part of


class Target(NamedTuple):
    """A control with its place in pixels, where the pointer can hit it."""

    control: Control
    rect: Rect  # in pixels
    placed: Placed


class Layout:
    """The place of every widget in one piece, and the stamps that it last drew."""

    def __init__(self, ui: Viewport, piece: Piece) -> None:
        """Work out the place of every widget in `piece`, and list its controls as targets."""
        self.piece = piece
        root = Placed(piece.widget, piece.area.copy(), Rect((0, 0), ui.size), None)
        self.placed: list[Placed] = []
        _place_all(ui, root, self.placed)
        self.targets = [
            Target(each.widget, ui.pixels(each.area), each)
            for each in self.placed
            if isinstance(each.widget, Control)
        ]
        self._ids = {target.control.id for target in self.targets}
        self._drawn: tuple[ActiveIds, list[Stamp]] | None = None

    def stamps(self, ui: Canvas, active: ActiveIds) -> list[Stamp]:
        """Return the piece's stamps, which are made again only if its active controls change."""
        active = ActiveIds(*(each if each in self._ids else "" for each in active))
        if self._drawn is None or self._drawn[0] != active:
            ui.stamps = []
            for widget, area, ui.clip, _, _ in self.placed:
                widget.paint(ui, area, active)
            self._drawn = active, ui.stamps
        return self._drawn[1]


def _place_all(ui: Viewport, parent: Placed, placed: list[Placed]) -> None:
    """Append `parent` and all the widgets inside it to `placed`, in the order of painting."""
    placed.append(parent)
    widget, area, clip, scroller, owner = parent
    if isinstance(widget, Control):
        owner = widget.id
    if isinstance(widget, Scroller) and widget.overflow(ui, area):
        clip, scroller = clip.clip(ui.pixels(area.inflate(2 * OVERHANG, 2 * OVERHANG))), parent
    for child, place in widget.arrange(ui, area):
        _place_all(ui, Placed(child, place, clip, scroller, owner), placed)
