"""The strip as a phone shows it: a card that is as high as its words, or a row under the thumb."""

from collections.abc import Callable, Sequence

from ....text import tr
from ...draw import BODY, CORNER, SMALL, Canvas, Ink, Viewport
from ...draw.sizes import PHONE_TARGET
from ...geometry import FRect
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Control,
    ControlState,
    Flow,
    Label,
    Option,
    Options,
    Paragraph,
    Role,
    Row,
    Widget,
    button,
    group,
    icon_widget,
    panel,
    raised,
)
from .strip import Strip, link_control

SPACE = 8  # between two controls, and from the edge of the screen
_PAD = 14  # inside a card


def words(strip: Strip, centred: bool = False) -> Widget:
    """A strip's title and text, on as many lines as they need."""
    title = Paragraph(strip.title, BODY, strip.ink, "Bold", "centre" if centred else "left")
    text = Paragraph(strip.text, SMALL, align=title.align)
    if strip.link:
        heading = Flow((Box(title, grow=1, down=0.5), link_control(strip.link)), 0)
        return Column(heading, text if text.text else None)
    return Column(*(each for each in (title, text) if each.text), gap=4)


def card(ui: Viewport, strip: Strip, width: float, scrolled_words: Widget) -> Widget:
    """A panel of this width with a strip's words over its controls."""
    specs = (each if ui.tall else each._replace(key="") for each in strip.buttons)
    controls = [*filter(None, [strip.beside, strip.switch]), *map(_button, specs)]
    # Icons keep their size, while a field for text grows as the buttons do.
    rigid = strip.beside if isinstance(strip.beside, Box) else None
    rows = _flowed(ui, controls, width - 2 * _PAD, rigid)
    text = Box(scrolled_words, pad=(6, 0), grow=1)
    return panel(Column(text, Box(Column(*rows, gap=SPACE)), gap=12), (_PAD, _PAD))


def thumb_row(ui: Viewport, strip: Strip) -> Widget:
    """The controls of ordinary play. The switch is between the buttons, or else under them."""
    first, *rest = (Box(_button(each._replace(key=""))) for each in strip.buttons)
    if ui.tall:
        each = [first, *filter(None, [strip.switch]), *rest]
        return _stretched(ui, each, ui.area.w)
    return Column(first, *rest, strip.switch, gap=SPACE)


def _button(spec: Button) -> Control:
    return button(spec._replace(width=0), SMALL, pad=14)


def _flowed(
    ui: Viewport, controls: Sequence[Widget], width: float, rigid: Widget | None
) -> list[Widget]:
    """Break controls into full rows, from the last, which is the main one and so gets most room."""
    rows: list[list[Widget]] = []
    room = 0.0
    for control in reversed(controls):
        wanted = control.measure(ui, width)[0]
        if wanted > room:
            rows.insert(0, [])
            room = width
        rows[0].insert(0, control)
        room -= wanted + SPACE
    if len(rows) > 1 and len(rows[0]) == 1 and len(rows[1]) > 2:  # two and two look better
        pair = [*rows[0], rows[1][0]]
        if Row(*pair, gap=SPACE).measure(ui, width)[0] <= width:
            rows[:2] = pair, rows[1][1:]
    return [_stretched(ui, row, width, rigid) for row in rows]


def _stretched(
    ui: Viewport, controls: Sequence[Widget], width: float, rigid: Widget | None = None
) -> Widget:
    """A row that its controls fill, each in proportion to the width that it needs."""
    shares = (0 if each is rigid else each.measure(ui, width)[0] for each in controls)
    return Row(
        *(Box(each, grow=share) for each, share in zip(controls, shares, strict=True)), gap=SPACE
    )


def tap_switch(flagging: bool, choose: Callable[[bool], object]) -> Widget:
    """The switch that says whether a tap digs or flags.

    Either half throws it, so that a thumb can do so while the eyes stay on the board.
    """
    dig, flag = Option("dig", tr("Dig"), False), Option("flag", tr("Flag"), True)
    choice = Options("tap", tr("What a tap does"), (dig, flag), flagging, choose)

    def half(option: Option) -> Widget:
        on = option.value == flagging
        ink: Ink = "on_accent" if on else "text"
        sign = (
            Label(option.label, SMALL, ink, "Bold", "centre")
            if option is dig
            else icon_widget("flag", 34, ink if on else "danger")
        )
        return Control(
            f"{choice.id}.{option.id}",
            option.label,
            Call(choose, not flagging),
            Box(sign, width=PHONE_TARGET + 30, pad=(10, 0), grow=1),
            _draw_chosen_half if on else None,
            role=Role.OPTION,
            state=on,
            focusable=False,
        )

    track = Call(Canvas.panel, fill="button", radius=CORNER, sunken=True)
    return group(choice, Box(Row(half(dig), half(flag)), background=track))


def _draw_chosen_half(ui: Canvas, area: FRect, state: ControlState) -> None:
    raised("accent", CORNER - 3, ui, area.inflate(-8, -8), state)
