"""Passes pointer and key events to a scene's controls."""

from collections.abc import Iterable

from ...engine import MouseButton
from ..draw import Viewport
from ..geometry import Vector2
from ..platform import ARROWS, Edited, Key, Pasted, Phase, Pointer, Typed, UiEvent, Wheel
from .layout import Target
from .scrolling import Scrolling
from .text_field import TextField
from .widget import ActiveIds, Role

_NOTCH = 90  # units scrolled by one notch of the wheel
_PAGES = {"page up": -0.8, "page down": 0.8}  # the share of its height that a scroller moves


class Controls:
    """Handles input for one scene's controls, and keeps which is focused, hovered and pressed."""

    def __init__(self) -> None:
        self.all: dict[str, Target] = {}
        self.focus = self.hover = self.pressed = ""
        self.scrolling = Scrolling()

    def place(self, ui: Viewport, targets: Iterable[Target]) -> None:
        """Replace the known controls with those of a new layout. Their ids must be unique."""
        self.all, self.scrolling.ui = {}, ui
        for target in targets:
            assert target.control.id not in self.all, f"two controls are called {target.control.id}"
            self.all[target.control.id] = target

    @property
    def active(self) -> ActiveIds:
        """The ids of the focused, hovered and pressed controls."""
        return ActiveIds(self.focus, self.hover, self.pressed)

    @property
    def field(self) -> TextField | None:
        """The text field that has the focus, if one has."""
        focused = self.all.get(self.focus)
        return focused.control.field if focused else None

    def release(self) -> None:
        """End any hover, press or drag, without running an action."""
        self.hover = self.pressed = ""
        self.scrolling.release()

    def set_focus(self, name: str) -> None:
        """Move the focus to the control with this id, and scroll it into view; "" clears it."""
        if name != self.focus:
            if self.field:
                self.field.composing = ""
                self.field.left()
            self.focus = name
            if self.field:
                self.field.show(self.field.text)
        if name in self.all:
            self.scrolling.reveal(self.all[name].placed)

    def handle(self, event: UiEvent) -> bool:
        """Pass an event to the controls, and return whether it was used up.

        Typed text goes to the focused field, but does not count as used up.
        """
        match event:
            case Pointer():
                return self._handle_pointer(event)
            case Key():
                self.scrolling.stop()
                return self._handle_key(event)
            case Wheel():
                self.scrolling.stop()
                scrollers = self._scrollers()
                under = [each for each in scrollers if each.rect.collidepoint(event.pos)]
                return any(
                    self.scrolling.move(t.placed, -event.turn.y * _NOTCH)
                    for t in under or scrollers
                )
            case Typed() if self.field:
                self.field.type(*event)
            case Edited(text) if self.field:
                self.field.set(text)
            case Pasted(text) if self.field:
                self.field.type(text)
                return True
        return False

    def _scrollers(self) -> list[Target]:
        """Return the scrollers among the controls, from the front to the back."""
        return [each for each in reversed(self.all.values()) if each.control.role is Role.SCROLLER]

    def _under(self, pos: Vector2) -> Target | None:
        """Return the front control that shows at `pos` and is not a readout, if there is one."""
        hits = (
            each
            for each in reversed(self.all.values())
            if each.rect.collidepoint(pos) and each.placed.clip.collidepoint(pos)
        )
        return next((each for each in hits if each.control.role is not Role.READOUT), None)

    def _handle_pointer(self, event: Pointer) -> bool:
        """Hover over, press, drag or click a control, and return whether one was involved."""
        target = self._under(event.pos)
        self.hover = target.control.id if target else ""
        taken = bool(target or self.pressed)
        if event.button is not MouseButton.LEFT:
            return taken
        if event.phase is Phase.DOWN:
            caught = self.scrolling.stop(event.pos)  # the touch that stops a glide presses nothing
            self.pressed = caught or self.hover
            self.set_focus(self.hover if target and target.control.field and not caught else "")
            self.scrolling.grab(target and target.placed, event)
        elif scroller := self.scrolling.drag(event):
            self.pressed = scroller  # so that a swipe presses nothing
        held = self.all.get(self.pressed)
        if held and held.control.drag:
            x, y = event.pos - held.rect.topleft
            held.control.drag(Vector2(x / held.rect.w, y / held.rect.h))
        if event.phase is Phase.UP:
            self.scrolling.lift()
            self.pressed = ""
            self.hover = target.control.id if target and event.finger is None else ""
            if held and held is target and held.control.action and not held.control.field:
                held.control.action()
        return taken

    def _handle_key(self, key: Key) -> bool:
        """Edit, scroll, press or move the focus as `key` asks; return whether it was used."""
        if self.field and self.field.press(key):
            return True
        if key.name in _PAGES:
            return any(
                self.scrolling.move(t.placed, _PAGES[key.name] * t.placed.area.h)
                for t in self._scrollers()
            )
        focused = self.all.get(self.focus)
        order = [each for each in self.all.values() if each.control.focusable]
        if key.ctrl or not order:
            return False
        if key.name in ("return", "space") and not (self.field and key.name == "space"):
            primary = next((each for each in order if each.control.primary), None)
            target = focused if focused and focused.control.action else primary
            if target and target.control.action and not key.repeat:
                target.control.action()
            return target is not None
        if key.name == "tab":
            place = order.index(focused) if focused in order else -1 + key.shift
            self.set_focus(order[(place + (-1 if key.shift else 1)) % len(order)].control.id)
        elif key.name not in ARROWS:
            return False
        elif focused and focused.control.step and ARROWS[key.name][0]:
            focused.control.step(ARROWS[key.name][0])
        elif focused or order[0].control.primary:
            nearest = _nearest(focused or order[0], order, Vector2(ARROWS[key.name]))
            self.set_focus(nearest.control.id)
        else:
            self.set_focus(order[0].control.id)
        return True


def _nearest(start: Target, targets: list[Target], direction: Vector2) -> Target:
    """Return the control that an arrow key leads to from `start`: near, and straight ahead.

    A list is followed to its end first, though that may lie hidden behind other controls.
    """

    def gap(target: Target) -> Vector2:
        """Return the offset from `start` to `target`, edge to edge; 0 where they overlap."""
        a, b = start.rect, target.rect
        return Vector2(
            max(b.left - a.right + 2, 0) + min(b.right - a.left - 2, 0),
            max(b.top - a.bottom + 2, 0) + min(b.bottom - a.top - 2, 0),
        )

    def distance(target: Target) -> tuple[bool, float]:
        """Sort key: those in the same scroller first, then by distance, sideways counting more."""
        leaves = target.placed.scroller is not start.placed.scroller
        return leaves, gap(target) * direction + 4 * abs(gap(target).cross(direction))

    return min((each for each in targets if gap(each) * direction > 0), key=distance, default=start)
