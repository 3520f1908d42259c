"""Controls that set a value: one of several options, a switch, or a line of text."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from ...text import tr, trc
from ..draw import BODY, BUTTON, NOTE, Canvas, Ink
from ..geometry import FRect
from .boxes import Box, IfKeys, Row, Wrap
from .buttons import flat, icon_widget
from .labels import Label
from .text_field import TextField
from .widget import NOTHING, Art, Call, Callback, Control, ControlState, Role, Skin, Widget


class Option(NamedTuple):
    """One value that the player can choose, with its id and its label."""

    id: str
    label: str
    value: Hashable


class Options(NamedTuple):
    """A set of options, the one that is chosen, and the function that chooses another.

    An option's control has the id "id.option".
    """

    id: str
    label: str
    options: Sequence[Option]
    chosen: Hashable
    choose: Callable[[Any], object]  # called with the value of an option

    def step(self, by: int) -> None:
        """Choose the option `by` places on from the chosen one, wrapping around at the ends."""
        values = [option.value for option in self.options]
        self.choose(values[(values.index(self.chosen) + by) % len(values)])

    @property
    def state(self) -> str:
        """The label of the chosen option."""
        return next(option.label for option in self.options if option.value == self.chosen)


def group(
    choice: Options, content: Widget, action: Callback | None = None, skin: Skin | None = None
) -> Control:
    """Return `content` as one stop for Tab, in which Left and Right step through the options."""
    return Control(
        choice.id,
        choice.label,
        action,
        content,
        skin,
        role=Role.GROUP,
        state=choice.state,
        step=Call(Options.step, choice),  # `choice.step` would equal no other choice's
    )


def tabs(
    choice: Options,
    width: float = 0,
    inks: tuple[Ink, Ink] = ("selected", "text"),
    size: float = BODY,
) -> Control:
    """Return the options as tabs, each at least `width` wide, on several lines if need be.

    `inks` are the chosen tab's fill and text.
    """

    def tab(option: Option) -> Control:
        """Return the control of one option's tab."""
        on = option.value == choice.chosen
        label = Label(option.label, size, inks[1] if on else "quiet", "Semibold", "centre")
        return Control(
            f"{choice.id}.{option.id}",
            option.label,
            Call(choice.choose, option.value),
            Box(label, width=width, height=54, pad=(10, 0)),
            Call(_draw_chosen_tab, inks[0]) if on else flat,
            role=Role.OPTION,
            state=on,
            focusable=False,
        )

    return group(choice, Wrap(tuple(map(tab, choice.options)), (6, 6)))


def _draw_chosen_tab(fill: Ink, ui: Canvas, area: FRect, state: ControlState) -> None:
    ui.box(area, fill, ui.theme["text"].faded(0.25))
    ui.bevel(area, sunken=True)
    flat(ui, area, state)


def stepper(choice: Options, width: float = 230) -> Control:
    """Return a control that shows the chosen option between a previous and a next arrow."""

    def part(name: str, label: str, by: int, content: Widget) -> Control:
        """Return an arrow or the value, as a control that steps `by` options when pressed."""
        step = Call(Options.step, choice, by)
        return Control(f"{choice.id}.{name}", label, step, content, flat, focusable=False)

    value = Box(Label(choice.state, BODY, "text", "Semibold", "centre"), grow=1)
    row = Row(
        part("previous", trc("option", "Previous"), -1, icon_widget("left", 22, "quiet", 48)),
        part("value", choice.state, 1, value),
        part("next", trc("option", "Next"), 1, icon_widget("right", 22, "quiet", 48)),
    )
    return group(choice, Box(row, width=width, height=54))


def switch_lever(on: bool, state: str = "") -> Widget:
    """Return the picture of an on/off switch, with a word that says its state.

    The state shows in the knob's place and in the word, and so does not rest on colour.
    """
    word = Label(state or (tr("On") if on else tr("Off")), NOTE, "quiet")
    return Row(word, Art(Call(_draw_lever, on), 62, 34), gap=14)


def _draw_lever(on: bool, ui: Canvas, area: FRect) -> None:
    """Draw a switch's track, with the knob at the right if it is on."""
    track = area.move_to(h=34, centery=area.centery)
    ui.box(track, "safe" if on else "button", "line", 17)
    knob = FRect(0, 0, 24, 24).move_to(center=track.center).move(14 if on else -14, 0)
    ui.box(knob, "on_safe" if on else "quiet", radius=12)


def text_input(
    name: str,
    label: str,
    field: TextField,
    width: float,
    enter: Callback | None = None,
    key: str = "",
) -> Control:
    """Return the control of a text field. While it is empty it shows its label and its shortcut."""
    hints = Row(Box(Label(label, BODY, "quiet"), grow=1), IfKeys(Label(key, NOTE, "quiet")), gap=6)
    prompt = NOTHING if field.text or field.composing else hints
    content = Box(prompt, width=width, widest=width, height=BUTTON - 6, pad=(22, 0))
    skin = Call(_draw_entry, field.text, field.caret, field.selected, field.composing)
    return Control(
        name, label, enter, content, skin, role=Role.FIELD, state=field.text, field=field
    )


def _draw_entry(
    text: str,
    caret: int,
    selected: bool,
    composing: str,
    ui: Canvas,
    area: FRect,
    state: ControlState,
) -> None:
    """Draw a text field: its box, the text scrolled to the caret, and the caret or selection."""
    focused, size = state.focused, round(BODY * ui.unit)
    ui.box(area, "popup", "clue" if focused else "quiet", 12, 2.5 if focused else 1.4)
    inner, start = area.inflate(-32, 0), 0
    if composing:
        before, after = ("", "") if selected else (text[:caret], text[caret:])
        text, caret, selected = before + composing + after, len(before + composing), False

    def width(part: str) -> float:
        """Return the width of some text, in layout units."""
        return ui.fonts.width(part, size, "Regular") / ui.unit

    while focused and start < caret and width(text[start:caret]) > inner.w - 24:
        start += 1
    shown = ui.fonts.elide(text[start:], round(inner.w * ui.unit), size, "Regular")
    bar = FRect(inner.x, area.centery - 17, 2, 34)
    if focused and selected and text:
        ui.box(bar.move_to(w=width(shown)).inflate(6, 0), "selected", radius=4)
    elif focused:
        ui.box(bar.move(width(text[start:caret]), 0), "clue", radius=0)
    if composing:
        end, length = bar.x + width(text[start:caret]), min(width(composing), inner.w - 24)
        ui.box(FRect(end - length, bar.bottom, length, 2), "clue", radius=0)
    ui.line_of_text(shown, inner, size, "text", "Regular", "left")
