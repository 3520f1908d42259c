"""Drop-down lists, and the chips that open them. A chip is a small button that shows a choice."""

from collections.abc import Sequence
from dataclasses import replace

from ..draw import GAP, GUTTER, Canvas, Viewport, Weight
from ..geometry import FRect
from .boxes import Box, Column, FirstFit, IfKeys, OnPhone, Row, panel
from .buttons import Button, button, flat, icon_widget, raised
from .choices import Options, group
from .flow import Flow
from .labels import Label
from .layout import Piece
from .widget import NOTHING, Art, Call, Callback, Control, ControlState, Role, Widget

ITEM_HEIGHT = 48  # where there is room for it


def menu_item(choice: Button, on: bool | None) -> Widget:
    """Return one line of a menu: a tick if it is `on`, the label and the shortcut."""
    name, label, action, key, *_ = choice
    tick = Box(icon_widget("check", 21, "safe") if on else NOTHING, width=50)
    line = Row(
        tick, Box(Label(label, 25), grow=1), Box(width=GUTTER), IfKeys(Label(key, 21, "quiet"))
    )
    content = Row(Box(line, grow=1), Box(width=16))
    control = Control(name, label, action, content, flat, role=Role.MENU_ITEM, state=on)
    return Box(control, height=40, pad=(0, 2), grow=1)


def popup(ui: Viewport, anchor: FRect, items: int, listed: Widget, width: float = 0) -> Piece:
    """Return a panel that holds a list of `items` lines, under `anchor` or as near as fits."""
    width = max(listed.measure(ui, ui.area.w)[0] + 44, width)
    place = FRect(anchor.x, anchor.bottom + 6, width, ITEM_HEIGHT * items + 20)
    room = ui.area
    if ui.phone:  # it may cover its anchor, but leaves a margin to tap on, which closes it
        room = room.inflate(-16, -2 * ui.least_target if ui.tall else -16)
        place.size = min(place.w, room.w), min((ui.least_target + 4) * items + 20, room.h)
    else:
        place.h = min(place.h, room.h - place.y - 8)
    return Piece(place.clamp(room), panel(listed, (10, 10), 0, "popup", 16))


def chip(choice: Options, drop: Callback, size: float = 23, heading: bool = False) -> Control:
    """Return a small button that shows the chosen option, and calls `drop` to open their list.

    Left and Right step through the options without the list.
    """
    weight: Weight = "Bold" if heading else "Semibold"
    # A phone would enlarge the arrow as text.
    arrow = OnPhone(Art(_draw_arrow, 13), Label("▼", 13, "quiet"))
    line = Row(Label(choice.state, size, weight=weight), arrow, gap=8)
    content = Box(line, height=46, pad=(10 if heading else 18, 0))
    return group(choice, content, drop, flat if heading else _draw_chip)


def chip_button(spec: Button) -> Control:
    """Return a button in the shape of a chip, to stand among chips."""
    return replace(button(spec, 23, 46, 18), skin=_draw_chip)


def chips(each: Sequence[Widget]) -> Widget:
    """Return a row of chips, which becomes two rows if it is too wide, or more on a phone."""
    return OnPhone(Flow(tuple(each), 8), FirstFit(Call(_one_line_or_two, tuple(each))))


def _one_line_or_two(each: Sequence[Widget]) -> list[Widget]:
    """Return two layouts of the widgets: in one row, and split between two rows."""
    half = -(-len(each) // 2)
    return [
        Row(*each, gap=GAP),
        Column(Row(*each[:half], gap=GAP), Row(*each[half:], gap=GAP), gap=8),
    ]


def _draw_chip(ui: Canvas, area: FRect, state: ControlState) -> None:
    raised("button", area.h / 2, ui, area, state)


def _draw_arrow(ui: Canvas, area: FRect) -> None:
    """Draw a small triangle that points down."""
    x, y = area.center
    ui.polygon([(x - 6.5, y - 4), (x + 6.5, y - 4), (x, y + 6)], "quiet")
