"""The widgets. Each call draws one and makes it answer, so a screen is described only once."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from pygame import BLEND_RGB_MULT, Color, FRect

from .canvas import Canvas, columns, cut, faded
from .controls import Callback, Control, Controls
from .text_field import TextField
from .theme import Ink

T = TypeVar("T")


class Choice(NamedTuple):
    """A button that is not placed yet."""

    label: str
    action: Callback
    key: str = ""
    primary: bool = False


class Gui(Canvas):
    controls = Controls()  # of the scene that is being drawn, or was last

    def add(self, control: Control, radius: float = 14) -> None:
        """Make a control answer, and ring it if it has the focus."""
        self.controls.all[control.name] = control
        if self.controls.focus == control.name and not control.field:
            ring = self.units(control.rect).inflate(10, 10)
            self.box(ring, line="text", radius=radius + 5, stroke=2.5)

    def lit(self, name: str, ink: Ink) -> Color:
        """A control's fill, with its hover and press."""
        colour = self.theme[ink]
        if self.controls.hover != name:
            return colour
        if self.controls.pressed == name:
            return colour.lerp((0, 0, 0), 0.18)
        return colour.lerp(self.theme["text"] if ink != "accent" else (255, 255, 255), 0.11)

    def is_down(self, name: str) -> bool:
        return self.controls.hover == self.controls.pressed == name

    def hotspot(self, name: str, area: FRect, action: Callback, focusable: bool = True) -> None:
        """A flat control, which shows only under the pointer or the focus."""
        if self.controls.hover == name:
            self.box(area, faded(self.theme["text"], 0.18 if self.is_down(name) else 0.09))
        self.add(Control(name, self.pixels(area), action, focusable=focusable))

    def button(self, area: FRect, choice: Choice, size: float = 27) -> None:
        label, action, key, primary = choice
        self.panel(area, self.lit(label, "accent" if primary else "button"), 14)
        self.bevel(area, self.is_down(label))
        inner = area.inflate(-44, 0)
        self.text(key, inner, size * 0.76, "on_accent" if primary else "quiet", align="right")
        self.text(
            label,
            inner,
            size,
            "on_accent" if primary else "text",
            "Bold" if primary else "Semibold",
            "left" if key or area.w > 320 else "centre",
        )
        self.add(Control(label, self.pixels(area), action, primary=primary))

    def buttons(self, area: FRect, choices: list[Choice], size: float = 27) -> None:
        """A row of buttons at the right end of `area`, which shrinks by it."""
        widths = [
            max(
                self.measure(label, size, "Bold") + self.measure(key, size) + 48 + 8 * bool(key),
                110,
            )
            for label, _, key, _ in choices
        ]
        if sum(widths) + 12 * len(widths) > area.w + 12 and any(each.key for each in choices):
            self.buttons(area, [choice._replace(key="") for choice in choices], size)
            return
        row = cut(area, "right", sum(widths) + 12 * len(widths))
        for choice, width in zip(choices, widths, strict=True):
            cut(row, "left", 12)
            self.button(cut(row, "left", width), choice, size)

    def icon_button(
        self, name: str, area: FRect, icon: str, action: Callback, focusable: bool = True
    ) -> None:
        self.panel(area, self.lit(name, "button"), 14)
        self.bevel(area, self.is_down(name))
        self.icon(icon, area.center, min(area.size) * 0.46)
        self.add(Control(name, self.pixels(area), action, focusable=focusable))

    def group(
        self, name: str, area: FRect, options: list[T], chosen: T, choose: Callable[[T], object]
    ) -> None:
        """One stop for the keyboard, in which left and right choose."""

        def step(by: int) -> None:
            choose(options[(options.index(chosen) + by) % len(options)])

        self.add(Control(name, self.pixels(area), step=step))

    def tabs(
        self,
        name: str,
        area: FRect,
        labels: Mapping[T, str],
        chosen: T,
        choose: Callable[[T], object],
        inks: tuple[Ink, Ink] = ("selected", "text"),
        size: float = 26,
    ) -> None:
        self.group(name, area, list(labels), chosen, choose)
        for (value, label), tab in zip(labels.items(), columns(area, len(labels), 6), strict=True):
            if value == chosen:
                self.box(tab, inks[0], faded(self.theme["text"], 0.25))
                self.bevel(tab, sunken=True)
            self.hotspot(f"{name}: {label}", tab, partial(choose, value), focusable=False)
            ink = inks[1] if value == chosen else "quiet"
            self.text(label, tab, size, ink, "Semibold", "centre")

    def stepper(
        self,
        name: str,
        area: FRect,
        labels: Mapping[T, str],
        chosen: T,
        choose: Callable[[T], object],
    ) -> None:
        """A value between two arrows."""
        self.group(name, area, list(labels), chosen, choose)
        step, inner = self.controls.all[name].step, area.copy()
        assert step
        for side, by in (("left", -1), ("right", 1)):
            end = cut(inner, "left" if by < 0 else "right", min(area.h, 48))
            self.hotspot(f"{name}: {side}", end, partial(step, by), focusable=False)
            self.icon(side, end.center, 22, "quiet")
        self.hotspot(f"{name}: next", inner, partial(step, 1), focusable=False)
        self.text(labels[chosen], inner, 26, "text", "Semibold", "centre")

    def switch(self, area: FRect, on: bool) -> None:
        """Its state is in the knob's place and in a word, not in its colour alone."""
        track = FRect(0, 0, 62, 34).move_to(midright=area.midright)
        self.box(track, "safe" if on else "button", "line", 17)
        knob = FRect(0, 0, 24, 24).move_to(
            center=(track.centerx + (14 if on else -14), track.centery)
        )
        self.box(knob, "on_safe" if on else "quiet", radius=12)
        self.text("On" if on else "Off", area.move(-76, 0), 22, "quiet", align="right")

    def field(
        self, name: str, area: FRect, field: TextField, enter: Callback | None = None
    ) -> None:
        focused = self.controls.focus == name
        self.box(area, "popup", "clue" if focused else "quiet", 12, 2.5 if focused else 1.4)
        inner, start = area.inflate(-32, 0), 0
        while focused and self.measure(field.text[start : field.caret], 27) > inner.w - 24:
            start += 1
        caret = FRect(inner.x, area.centery - 17, 2, 34)
        if focused and field.selected and field.text:
            width = min(self.measure(field.text[start:], 27), inner.w)
            self.box(FRect(caret.topleft, (width, caret.h)).inflate(6, 0), "selected", radius=4)
        elif focused:
            caret.x += self.measure(field.text[start : field.caret], 27)
            self.box(caret, "clue", radius=0)
        shown = field.text[start:]
        self.text(shown or name, inner.move(0 if shown else 6, 0), 27, "text" if shown else "quiet")
        self.add(Control(name, self.pixels(area), enter, field=field))

    def page(self, title: str, back: Callback, *choices: Choice) -> tuple[FRect, Callback]:
        """Draw a title. Return the body, and what draws the buttons, to come last in Tab order."""
        tall = self.area.h > self.area.w
        body = FRect(
            0, 0, min(self.area.w - 64, 1520), min(self.area.h - 48, 1560 if tall else 900)
        )
        body.center = self.area.center
        self.text(title, cut(body, "top", 84), 64, weight="Bold")
        footer = cut(body, "bottom", 60)

        def draw_footer() -> None:
            self.button(cut(footer, "left", 190), Choice("Back", back, "Esc"))
            self.buttons(footer, list(choices))

        return body.inflate(0, -48 if self.area.h > 900 else -28), draw_footer

    def dialog(self, title: str, size: tuple[float, float]) -> FRect:
        """Draw a box over the screen, and return the room under its title."""
        self.surface.fill((110, 110, 110), special_flags=BLEND_RGB_MULT)
        box = FRect((0, 0), size).move_to(center=self.area.center)
        self.panel(box, "popup")
        inner = box.inflate(-72, -60)
        self.text(title, cut(inner, "top", 52), 40, weight="Bold")
        cut(inner, "top", 16)
        return inner
