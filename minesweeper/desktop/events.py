"""SDL's events, cleaned of their quirks and turned into the few that the scenes handle."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

import pygame

from ..engine import MouseButton
from ..ui.geometry import Vector2
from ..ui.platform import Dropped, Key, Phase, Pointer, Signal, Typed, UiEvent, Wheel
from ..ui.platform.keys import key_named
from .window import DesktopWindow

_PHASES = {
    **dict.fromkeys((pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN), Phase.DOWN),
    **dict.fromkeys((pygame.MOUSEMOTION, pygame.FINGERMOTION), Phase.MOVE),
    **dict.fromkeys((pygame.MOUSEBUTTONUP, pygame.FINGERUP), Phase.UP),
}
_SIGNALS = {
    **dict.fromkeys((pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED), Signal.BLUR),
    **dict.fromkeys((pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED), Signal.REDRAW),
    pygame.WINDOWFOCUSGAINED: Signal.REDRAW,  # another copy may have changed the store
    **dict.fromkeys((pygame.QUIT, pygame.WINDOWCLOSE), Signal.QUIT),
}
_BUTTONS = {
    1: MouseButton.LEFT,
    2: MouseButton.MIDDLE,
    3: MouseButton.RIGHT,  # 4 and 5 repeat the wheel
}
_CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_MODIFIERS = _CTRL, pygame.KMOD_SHIFT, pygame.KMOD_ALT
# The American keys that `key_named` asks about, by their places.
_PLACES = {
    **{pygame.KSCAN_A + index: letter for index, letter in enumerate(ascii_lowercase)},
    **{pygame.KSCAN_1 + index: digit for index, digit in enumerate("1234567890")},
    **{pygame.KSCAN_EQUALS: "=", pygame.KSCAN_MINUS: "-"},
}
_FLAG_CLICK = pygame.KMOD_SHIFT | (pygame.KMOD_CTRL if sys.platform == "darwin" else 0)
_TRACKPAD = -1  # SDL's touch id for fingers that also drive the mouse


def take_events(timeout: int = 0) -> list[pygame.Event]:
    """Return all of pygame's pending events, waiting up to `timeout` ms for the first."""
    events: list[pygame.Event] = []
    while True:
        try:
            event = pygame.event.wait(timeout) if timeout and not events else pygame.event.poll()
        except SystemError as error:  # pygame cannot hold a dropped name that is not UTF-8
            if not isinstance(error.__cause__, UnicodeDecodeError):
                raise
            event = pygame.Event(pygame.DROPFILE, file=os.fsdecode(error.__cause__.object))
        if not event:
            return events
        events.append(event)


class EventTranslator:
    """Turns pygame's events into the game's own.

    It keeps the pointer and the modifiers as they were at each event, not as they are by now.
    """

    def __init__(self, window: DesktopWindow) -> None:
        self._window = window
        self._pos = Vector2()
        self._mods = 0
        self._held: set[int] = set()
        self._down: set[MouseButton] = set()
        self._cut_short = False  # the last frame was, by an error

    def translate_all(self, events: list[pygame.Event]) -> Iterator[UiEvent]:
        """Return the game's events for one frame's pygame events, each made as it is asked for."""
        if self._cut_short:  # a release may have gone with it
            self._mods, self._held, self._down = 0, set(), set()
        self._cut_short = True
        return self._translated(events)

    def _translated(self, events: list[pygame.Event]) -> Iterator[UiEvent]:
        """Yield the game's events. Files that are dropped together make one event."""
        ibus, fresh = self._window.ibus, self._without_stale_repeats(events)
        yield from filter(None, map(self._translate, ibus.compose(fresh) if ibus else fresh))
        if paths := tuple(Path(each.file) for each in events if each.type == pygame.DROPFILE):
            yield Dropped(paths)
        yield from self._window.pasting.take_events()
        self._cut_short = False

    def _without_stale_repeats(self, events: list[pygame.Event]) -> Iterator[pygame.Event]:
        """Yield the events with each key's `repeat` set, less any repeat that is not the last key.

        pygame repeats a key until it has seen the release, so a slow frame makes many of one tap.
        """
        keys = [each for each in events if each.type in (pygame.KEYDOWN, pygame.KEYUP)]
        for event in events:
            match event.type:
                case pygame.KEYDOWN:
                    event.repeat = event.scancode in self._held
                    self._held.add(event.scancode)
                    if event.repeat and event is not keys[-1]:
                        continue
                case pygame.KEYUP:
                    self._held.discard(event.scancode)
                case pygame.WINDOWFOCUSLOST:
                    self._held.clear()
            yield event

    def _translate(self, event: pygame.Event) -> UiEvent | None:
        """Return the game's event for one of pygame's, or None if it is to be ignored."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                button = _BUTTONS.get(getattr(event, "button", 1))
                if button and not getattr(event, "touch", False):
                    return self._mouse(_PHASES[event.type], Vector2(event.pos), button)
            case pygame.FINGERDOWN | pygame.FINGERUP | pygame.FINGERMOTION:
                if event.touch_id != _TRACKPAD:
                    width, height = self._window.surface.size
                    pos = Vector2(event.x * width, event.y * height)
                    return Pointer(_PHASES[event.type], pos, finger=event.finger_id)
            case pygame.MOUSEWHEEL:
                turn = Vector2(-event.x, event.y)  # pygame drops the fractions between notches
                sideways = self._mods & pygame.KMOD_SHIFT and not turn.x
                return Wheel(self._pos, turn.yx if sideways else turn, bool(self._mods & _CTRL))
            case pygame.KEYDOWN:
                self._mods = event.mod
                both = event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI
                if both and event.key == pygame.K_f:
                    return Key("return", repeat=event.repeat, alt=True)  # macOS's fullscreen
                key = _key(event)
                is_paste = key.name == "v" and key.ctrl and not (key.alt or key.repeat)
                return self._window.take_paste() if is_paste else key
            case pygame.KEYUP:
                self._mods = event.mod
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                return Typed(event.text, settled=event.type == pygame.TEXTINPUT)
            case pygame.WINDOWFOCUSLOST:
                self._mods, self._down = 0, set()
        return _SIGNALS.get(event.type)

    def _mouse(self, phase: Phase, pos: Vector2, button: MouseButton) -> Pointer:
        """Return the `Pointer` for a mouse event, and note its place and the buttons held."""
        self._pos = pos * (self._window.surface.width / self._window.native.size[0])
        if phase is not Phase.MOVE:
            (self._down.add if phase is Phase.DOWN else self._down.discard)(button)
        hovers = phase is Phase.MOVE and not self._down
        shift, ctrl = bool(self._mods & _FLAG_CLICK), bool(self._mods & _CTRL)
        return Pointer(phase, self._pos, button, shift, hovers=hovers, ctrl=ctrl)


def _key(event: pygame.Event) -> Key:
    """Return the `Key` for a press, named by its character or by the American key in its place."""
    ctrl, shift, alt = (bool(event.mod & each) for each in _MODIFIERS)
    # Bindings are stored under pygame's own names, and only SDL has one for ñ or ж.
    name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
    return key_named(Key(name, ctrl, shift, event.repeat, alt), _PLACES.get(event.scancode, ""))
