"""Talks to IBus, GNOME's input method, which the SDL in pygame's wheels does not support."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

import pygame
from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection, unwrap_msg
from pygame import Rect

_PORTAL = "org.freedesktop.portal.IBus"
_TIMEOUT = 2  # seconds to wait for an answer
_DRAWS_COMPOSITION, _HAS_FOCUS, _RELEASED = 1, 8, 1 << 30
_STATES = {pygame.KMOD_SHIFT: 1, pygame.KMOD_CAPS: 2, pygame.KMOD_CTRL: 4, pygame.KMOD_LALT: 8}
# A key goes as X11's symbol for it, and as Linux's number for its place, which Korean needs.
_SYMBOLS = {
    **{pygame.K_BACKSPACE: 0xFF08, pygame.K_TAB: 0xFF09, pygame.K_RETURN: 0xFF0D},
    **{pygame.K_ESCAPE: 0xFF1B, pygame.K_HOME: 0xFF50, pygame.K_LEFT: 0xFF51, pygame.K_UP: 0xFF52},
    **{pygame.K_RIGHT: 0xFF53, pygame.K_DOWN: 0xFF54, pygame.K_PAGEUP: 0xFF55},
    **{pygame.K_PAGEDOWN: 0xFF56, pygame.K_END: 0xFF57, pygame.K_DELETE: 0xFFFF},
    **{pygame.K_LSHIFT: 0xFFE1, pygame.K_RSHIFT: 0xFFE2, pygame.K_SPACE: 0x20},
}
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 44: "zxcvbnm,./", 57: " "}
_PLACES = {ord(key): place for first, row in _ROWS.items() for place, key in enumerate(row, first)}


class IBus:
    """A connection to the IBus input method, kept while a text field has the focus.

    If IBus is not there or goes away, keys type as they are.
    """

    def __init__(self) -> None:
        """Connect to IBus over D-Bus, and give a new input context the focus."""
        self._bus: DBusConnection | None = None
        self._taken = False  # whether IBus took the last key, so that SDL's text is dropped
        with suppress(OSError, KeyError, ValueError, RuntimeError, DBusErrorResponse):
            self._bus = open_dbus_connection()
            self._address = DBusAddress(
                "/org/freedesktop/IBus", _PORTAL, "org.freedesktop.IBus.Portal"
            )
            self._signals = self._bus.filter(MatchRule(type="signal"), queue=deque()).queue
        if path := self._call("CreateInputContext", "s", "minesweeper"):
            self._address = DBusAddress(path, _PORTAL, "org.freedesktop.IBus.InputContext")
        self._call("SetCapabilities", "u", _DRAWS_COMPOSITION | _HAS_FOCUS)
        self._call("FocusIn", "")

    def place(self, field: Rect) -> None:
        """Tell IBus where the field is on the desktop, so that its candidates appear under it."""
        self._call("SetCursorLocation", "iiii", *field)

    def close(self) -> None:
        """Close the connection to IBus, if it is open."""
        if self._bus:
            self._bus.close()
            self._bus = None

    def compose(self, events: Iterable[pygame.Event]) -> Iterator[pygame.Event]:
        """Pass the keys to IBus, and yield the events with its text in place of those it took."""
        for event in events:
            if event.type == pygame.KEYDOWN:
                self._taken = self._offer_key(event, 0)
            elif event.type == pygame.KEYUP:
                self._taken = False
                self._offer_key(event, _RELEASED)  # a tap of Shift switches to Latin letters
            elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
                self._call("FocusIn" if event.type == pygame.WINDOWFOCUSGAINED else "FocusOut", "")
            yield from self._text_events()
            if not (self._taken and event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)):
                yield event
        yield from self._text_events()  # a click on a candidate is no event of ours

    def _offer_key(self, event: pygame.Event, state: int) -> bool:
        """Send a key's press or release to IBus, and return whether IBus takes it."""
        printed = len(event.unicode) == 1 and " " < event.unicode <= "~"
        symbol = _SYMBOLS.get(event.key) or (printed and ord(event.unicode))
        state += sum(bit for modifier, bit in _STATES.items() if event.mod & modifier)
        place = _PLACES.get(event.key, 0)
        return bool(symbol and self._call("ProcessKeyEvent", "uuu", symbol, place, state))

    def _text_events(self) -> Iterator[pygame.Event]:
        """Yield pygame text events for what IBus has committed or is composing."""
        with suppress(OSError):  # which includes the timeout
            while self._bus:
                self._bus.recv_messages(timeout=0)
        while self._bus and self._signals:
            signal = self._signals.popleft()
            match signal.header.fields[HeaderFields.member], signal.body:
                case "CommitText", [(_, (_, _, text, _))]:
                    yield pygame.Event(pygame.TEXTINPUT, text=text)
                case "UpdatePreeditText", [(_, (_, _, text, _)), _, shown]:
                    yield pygame.Event(pygame.TEXTEDITING, text=text * shown)
                case "HidePreeditText", _:
                    yield pygame.Event(pygame.TEXTEDITING, text="")
                case "ForwardKeyEvent", _:  # Korean takes every key, and hands the others back
                    self._taken = False

    def _call(self, method: str, signature: str, *arguments: str | int) -> str | bool | None:
        """Call a method of IBus and return its result. On an error, disconnect and return None."""
        if self._bus:
            try:
                call = new_method_call(self._address, method, signature or None, arguments)
                reply = unwrap_msg(self._bus.send_and_get_reply(call, timeout=_TIMEOUT))
                return reply[0] if reply else None
            except (OSError, DBusErrorResponse):
                self.close()
        return None
