"""Connects the window to a screen reader through AccessKit. Until one asks, it does nothing."""

import sys
import time
from itertools import count
from math import inf
from typing import TYPE_CHECKING, Any

import pygame

from ..text import named
from ..ui.platform import Node, NodeRole, NodeTree, Reader, Request

if TYPE_CHECKING:
    import accesskit

_SETTLING = 0.1  # seconds; AccessKit holds a lock while it asks, and needs Python's to finish
# An announcement waits this many seconds, since word of a new focus or name would cut it off.
_AFTER_A_CHANGE, _AFTER_A_MOVE = 0.15, 0.5


class DesktopReader(Reader):
    """The link to the system's screen reader."""

    def __init__(self, window: pygame.Window) -> None:
        super().__init__()
        self._window, self._position = window, window.position  # as it was last reported
        self._adapter: Any = None  # its class and its methods differ from system to system
        self._asked_at = inf
        self._served_at = inf  # when the reader that has the tree asked for it
        self._tree, self._serial = NodeTree(), count()
        self._focus, self._has_keys = "", False
        self._unsaid: list[str] = []
        self._announce_at = 0.0
        self._announcement: tuple[Node, ...] = ()  # the node of the latest announcement
        self._described: dict[str, str] = {}  # its text for an old Orca, by the focused node's id

    def attach(self) -> None:
        """Connect AccessKit to the window. On Windows and macOS, the window must not yet show."""
        try:
            import accesskit
        except ImportError:  # it has no build for Windows on Arm
            return
        if sys.platform == "win32":
            self._adapter = accesskit.windows.SubclassingAdapter(
                self._window.handle, self._on_activate, self._on_action
            )
        elif sys.platform == "darwin":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            self._adapter = accesskit.macos.SubclassingAdapter.for_window(
                self._window.handle, self._on_activate, self._on_action
            )
        else:
            self._adapter = accesskit.unix.Adapter(
                self._on_activate, self._on_action, self._on_deactivate
            )

    @property
    def listening(self) -> bool:
        """Whether a screen reader has asked for the tree, and may now be sent it."""
        return self._asked_at < inf and time.monotonic() > self._asked_at + _SETTLING

    @property
    def is_new(self) -> bool:
        """Whether the screen reader has been sent no tree since it last asked for one."""
        return self._served_at != self._asked_at

    @property
    def needs_update(self) -> bool:
        """Whether a screen reader waits for its first tree, an announcement or word of a move."""
        return self.listening and (
            self.is_new or self._announcement_is_due or self._window.position != self._position
        )

    @property
    def _announcement_is_due(self) -> bool:
        return bool(self._unsaid) and time.monotonic() > self._announce_at

    def say(self, text: str) -> None:
        """Queue `text` to be announced shortly, if a screen reader is listening."""
        if text and self.listening:
            self._unsaid.append(text)
            self._delay(_AFTER_A_CHANGE)

    def cancel_speech(self) -> None:
        """Drop the text that is queued and not yet announced."""
        self._unsaid = []

    def _delay(self, seconds: float) -> None:
        """Hold back the next announcement until at least `seconds` from now."""
        self._announce_at = max(self._announce_at, time.monotonic() + seconds)

    def show(self, root: Node, focus: str) -> None:
        """Send the reader what differs from the last tree, the focus, and any announcement due."""
        import accesskit

        from .nodes import for_accesskit

        if self.is_new:
            self._served_at, self._has_keys = self._asked_at, False
            self._tree, self._focus, self._announcement = NodeTree(), "", ()
        # A description stays until after the focus has left, or its removal would be read out.
        tree, described = self._tree, self._described
        self._described = {k: text for k, text in described.items() if k == self._focus}
        moved, self._focus = (focus or root.id) != self._focus, focus or root.id
        if self._announcement_is_due and not moved:
            self._announce()
        changed = tree.change_to(root._replace(children=(*root.children, *self._announcement)))
        changed += (k for k, _ in described.items() ^ self._described.items() if k in tree.nodes)
        if moved:
            if (node := tree.nodes[self._focus]).role is NodeRole.TEXT_INPUT and _is_old_orca():
                self.say(named(node.name, node.children[0].name))
            self._delay(_AFTER_A_MOVE * bool(self._unsaid))
        if changed or moved:
            update = accesskit.TreeUpdate(tree.numbers[self._focus])
            update.tree = accesskit.Tree(tree.numbers[root.id])
            for name in dict.fromkeys(changed):
                node = tree.nodes[name]
                if text := self._described.get(name):
                    node = node._replace(description=text)
                update.nodes.append((tree.numbers[name], for_accesskit(node, tree.numbers)))
            _raise_events(self._adapter.update_if_active(lambda: update))
        self._report_window(self._window)

    def _announce(self) -> None:
        """Turn the queued text into a live node, which the reader speaks when it is sent.

        Only a change is heard, so each announcement is a new node, and for an old Orca a repeat
        differs by a space.
        """
        text, self._unsaid = " ".join(self._unsaid), []
        self._announcement = (Node(f"news {next(self._serial)}", NodeRole.LABEL, text, live=True),)
        if _is_old_orca():
            self._described = {self._focus: text + " " * (text in self._described.values())}

    def _report_window(self, window: pygame.Window) -> None:
        """Tell AccessKit the window's place and focus, where the system does not tell it."""
        import accesskit

        self._position = window.position
        if sys.platform not in ("win32", "darwin"):
            (x, y), (width, height) = window.position, window.size
            bounds = accesskit.Rect(x, y, x + width, y + height)
            self._adapter.set_root_window_bounds(bounds, bounds)
        if sys.platform != "win32" and window.focused != self._has_keys:
            self._has_keys = focused = window.focused
            if sys.platform == "darwin":
                _raise_events(self._adapter.update_view_focus_state(focused))
            else:
                self._adapter.update_window_focus_state(focused)

    # AccessKit calls these, perhaps on a thread of its own.

    def _on_activate(self) -> None:
        """Note that a screen reader has asked for the tree."""
        self._asked_at = time.monotonic()

    def _on_deactivate(self) -> None:
        """Note that no screen reader is listening any more."""
        self._asked_at = inf

    def _on_action(self, request: "accesskit.ActionRequest") -> None:
        """Queue a screen reader's click or focus as a `Request`, and wake the main loop."""
        import accesskit

        press = request.action == accesskit.Action.CLICK
        name = self._tree.ids.get(request.target)
        if name and (press or request.action == accesskit.Action.FOCUS):
            self.requests.append(Request(name, press))
            pygame.event.post(pygame.Event(pygame.USEREVENT))  # it wakes the loop


def _is_old_orca() -> bool:
    """Whether this is Linux with a version of Orca that does not hear announcements."""
    if sys.platform != "linux":
        return False
    from . import orca

    return orca.is_old()


def _raise_events(
    events: "accesskit.windows.QueuedEvents | accesskit.macos.QueuedEvents | None",
) -> None:
    """Send the system the events that an AccessKit update returns on Windows and macOS."""
    if events is not None:
        events.raise_events()
