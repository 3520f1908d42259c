"""Turns the input events of `site/input.js` into the game's own."""

import re
from typing import Any

from ..engine import MouseButton
from ..text import as_sentence, tr, translatable
from ..ui.geometry import Vector2
from ..ui.platform import Edited, Key, NotGiven, Pasted, Phase, Pointer, Signal, UiEvent, Wheel
from ..ui.platform.keys import key_named

_BUTTONS = {0: MouseButton.LEFT, 1: MouseButton.MIDDLE, 2: MouseButton.RIGHT}
# Bindings are stored under pygame's names for the keys, which these differ from.
_KEYS = {
    **{" ": "space", "PageUp": "page up", "PageDown": "page down", "CapsLock": "caps lock"},
    **{"Shift": "left shift", "Control": "left ctrl", "AltGraph": "alt gr"},
    **{"Dead": "", "Process": "", "Unidentified": ""},
}
_PLACES = {"Equal": "=", "Minus": "-"}
_NOT_GIVEN = {
    "unreadable": translatable("Choose files or a zip archive. A browser cannot read a folder."),
    "empty_clipboard": translatable("The clipboard has no picture and no text."),
    "closed_clipboard": translatable(
        "The browser does not let the game read the clipboard. Press Ctrl+V, or choose a file."
    ),
}


def translate(event: list[Any]) -> UiEvent | None:
    """Return the game's event for one of the page's, or None if it is to be ignored."""
    match event:
        case ["pointer", phase, x, y, button, finger, held, shift, ctrl] if button in _BUTTONS:
            hovers = phase == "MOVE" and finger is None and not held
            pos = Vector2(x, y)
            return Pointer(Phase[phase], pos, _BUTTONS[button], shift, finger, hovers, ctrl)
        case ["wheel", x, y, across, down, zoom]:
            return Wheel(Vector2(x, y), Vector2(across, down), zoom)
        case ["key", name, code, ctrl, shift, repeat]:
            name = _KEYS.get(name, name.removeprefix("Arrow").lower())
            place = re.fullmatch(r"(?:Key|Digit)(.)", code)
            american = place[1].lower() if place else _PLACES.get(code, "")
            if shift and american and not american.isalpha():  # as the desktop, which ignores Shift
                name = american
            return key_named(Key(name, ctrl, shift, repeat), american)
        case ["edited", text]:
            return Edited(_whole(text))
        case ["pasted", text]:
            return Pasted(_whole(text))
        case ["too_large"]:
            from ..formats.pictures import too_large

            return NotGiven(as_sentence(too_large()))
        case [cause] if cause in _NOT_GIVEN:
            return NotGiven(tr(_NOT_GIVEN[cause]))
        case ["signal", name]:
            return Signal[name]
    return None


def _whole(text: str) -> str:
    """Return a page's text without any half of a character, which could not be stored."""
    return text.encode(errors="replace").decode()
