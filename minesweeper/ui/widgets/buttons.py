"""Buttons, and the skins that draw them."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ...text import named
from ..draw import (
    BLACK,
    BODY,
    BUTTON,
    CORNER,
    GAP,
    NOTE,
    WHITE,
    Canvas,
    Colour,
    Ink,
    Viewport,
    Weight,
)
from ..geometry import FRect
from .boxes import Box, Column, FirstFit, IfKeys, OnPhone, Row
from .flow import Flow
from .labels import Label
from .widget import Art, Call, Callback, Control, ControlState, Extent, Widget

_PHONE_GAP = 10


class Button(NamedTuple):
    """The id, label, action and shortcut of a button or a menu item, before it is a widget."""

    id: str
    label: str
    action: Callback
    key: str = ""  # the name of its shortcut, to be shown beside the label
    primary: bool = False
    width: float = 0  # at least
    note: str = ""  # a fact to show in the shortcut's place, with or without a keyboard


def control_fill(ui: Canvas, ink: Ink, state: ControlState) -> Colour:
    """Return a control's fill colour: `ink`, darkened while pressed and tinted on hover."""
    colour = ui.theme[ink]
    if state.down:
        return colour.mixed(BLACK, 0.18)
    glow = WHITE if ink == "accent" else ui.theme["text"]
    return colour.mixed(glow, 0.11) if state.hovered else colour


def raised(ink: Ink, radius: float, ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the skin of a button: a panel that reacts to hover and sinks when it is pressed."""
    ui.panel(area, control_fill(ui, ink, state), radius, sunken=state.down)


def flat(ui: Canvas, area: FRect, state: ControlState) -> None:
    """Draw the skin of a control whose background shows only while the pointer is over it."""
    if state.hovered:
        ui.box(area, ui.theme["text"].faded(0.18 if state.down else 0.09))


def _draw_icon(name: str, size: float, ink: Ink, ui: Canvas, area: FRect) -> None:
    """Draw the icon called `name` in the middle of `area`."""
    ui.icon(name, area.center, size, ink)


def icon_widget(name: str, size: float, ink: Ink = "text", room: float = 0) -> Art:
    """Return a widget that shows the icon called `name`, centred in a width of `room`."""
    return Art(Call(_draw_icon, name, size, ink), room or size, size)


def button(
    spec: Button, size: float = BODY, height: float = BUTTON, pad: float = 22, wide: bool = False
) -> Control:
    """Return a button with the label, shortcut and action of `spec`.

    A `wide` one is stretched by what holds it, and keeps its label at the left.
    """
    name, label, action, key, primary, width, note = spec
    ink: Ink = "on_accent" if primary else "text"
    weight: Weight = "Bold" if primary else "Semibold"
    line: Widget = Label(label, size, ink, weight, "left" if wide else "centre")
    if note or key:
        hint = Label(note or key, size * 0.76, ink if primary else "quiet")
        beside = Row(Box(Label(label, size, ink, weight), grow=1), hint, gap=20)
        if note:
            under = Column(line, replace(hint, size=NOTE, align="centre"))
            line = OnPhone(Box(under, down=0.5), beside)
        else:
            line = IfKeys(beside, line)
    content = Box(line, width=max(5 * pad, width), height=height, pad=(pad, 2))
    skin = Call(raised, "accent" if primary else "button", CORNER)
    return Control(name, label, action, content, skin, primary=primary)


def with_subject(subject: str, control: Control) -> Control:
    """Return `control` with `subject` before the label that a screen reader says.

    That tells apart several controls which look alike.
    """
    return replace(control, label=named(subject, control.label))


def button_row(specs: Sequence[Button], size: float = BODY, height: float = BUTTON) -> Widget:
    """Return a row of buttons. Short of room they lose their shortcuts, and then their margins.

    On a phone they fill the width that they are given, and wrap onto more lines.
    """
    return OnPhone(
        FirstFit(Call(_wrapping_rows, tuple(specs), size, height)),
        FirstFit(Call(_narrowing_rows, tuple(specs), size, height)),
    )


def _wrapping_rows(specs: Sequence[Button], size: float, height: float) -> list[Widget]:
    """Return the buttons in three forms: in one line, without shortcuts, and in several lines.

    The main button takes most of the spare width. Of several lines it is in the lowest, under the
    thumb, with the first of the others, which is the way back.
    """

    def made(spec: Button) -> Widget:
        return Box(button(spec, size, height, 16), grow=3 if spec.primary else 1)

    bare = [made(spec._replace(key="")) for spec in specs]
    forms: list[Widget] = [_Unbroken(tuple(each), _PHONE_GAP) for each in (map(made, specs), bare)]
    ranked = sorted(bare, key=lambda each: each.grow)
    if len(ranked) < 3:
        return [*forms, Flow(tuple(ranked), _PHONE_GAP)]
    first, *middle, main = ranked
    lines = (Flow(tuple(each), _PHONE_GAP) for each in (middle, (first, main)))
    return [*forms, Column(*lines, gap=_PHONE_GAP)]


class _Unbroken(Flow):
    """A flow that asks for the width of one line, so that `FirstFit` takes it only if that fits."""

    def measure(self, ui: Viewport, width: float) -> Extent:
        return super().measure(ui, inf)


def _narrowing_rows(specs: Sequence[Button], size: float, height: float) -> list[Widget]:
    """Return the row of buttons in three forms: whole, without shortcuts, and with less padding."""
    bare = [spec._replace(key="") for spec in specs]
    return [
        Row(*(button(spec, size, height, pad) for spec in form), gap=GAP)
        for form, pad in ((specs, 22), (bare, 22), (bare, 10))
    ]


def icon_button(
    name: str, label: str, icon: str, action: Callback, focusable: bool = True
) -> Control:
    """Return a square button that shows only an icon. Its label is for a screen reader."""
    content = Box(icon_widget(icon, 25), width=54, height=54)
    return Control(
        name, label, action, content, Call(raised, "button", CORNER), focusable=focusable
    )
