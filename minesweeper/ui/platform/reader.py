"""The screen reader's side of the window, through AccessKit. Until one asks, it does nothing."""

import sys
import time
from collections.abc import Iterator
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

import pygame

from ...text.language import spoken

_SETTLING = 0.1  # seconds; AccessKit holds a lock while it asks, and needs Python's to finish


class NodeRole(Enum):
    """Its name is that of AccessKit's role."""

    WINDOW = auto()
    LABEL = auto()
    BUTTON = auto()
    SWITCH = auto()
    MENU_ITEM = auto()
    MENU_ITEM_CHECK_BOX = auto()
    RADIO_GROUP = auto()
    RADIO_BUTTON = auto()
    COMBO_BOX = auto()
    LIST_BOX = auto()
    LIST_BOX_OPTION = auto()
    TEXT_INPUT = auto()
    SLIDER = auto()
    SCROLL_VIEW = auto()
    GRID = auto()
    ROW = auto()
    CELL = auto()


class Node(NamedTuple):
    id: str
    role: NodeRole
    name: str
    bounds: tuple[int, ...] = ()  # in pixels
    children: tuple["Node", ...] = ()
    state: bool | str | None = None
    description: str = ""
    acts: bool = False  # it can be pressed, and take the focus
    place: tuple[int, int] | None = None  # a cell's row and column, or a grid's numbers of each

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Request(NamedTuple):
    id: str
    press: bool  # and not just move the focus there


class Reader:
    def __init__(self) -> None:
        self.requests: list[Request] = []
        self._adapter: Any = None
        self._asked_at = inf
        self._numbers: dict[str, int] = {}
        self._sent: dict[int, Node] = {}
        self._news: list[str] = []
        self._said = 0  # announcements, each of which is a new node, so that a repeat is heard too
        self._last: Node | None = None
        self._focused: bool | None = None

    def attach(self, window: pygame.Window) -> None:
        """On Windows and macOS, before the window first shows."""
        try:
            import accesskit
        except ImportError:  # it has no build for Windows on Arm
            return
        if sys.platform == "win32":
            adapter = accesskit.windows.SubclassingAdapter(window.handle, self._wake, self._act)
        elif sys.platform == "darwin":
            accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
            adapter = accesskit.macos.SubclassingAdapter.for_window(
                window.handle, self._wake, self._act
            )
        else:
            adapter = accesskit.unix.Adapter(self._wake, self._act, self._sleep)
        self._adapter = adapter

    @property
    def listening(self) -> bool:
        return self._asked_at < inf and time.monotonic() > self._asked_at + _SETTLING

    @property
    def behind(self) -> bool:
        """It lacks the tree, or has something to say."""
        return self.listening and bool(self._news or not self._sent)

    def say(self, text: str) -> None:
        if text and self.listening:
            self._news.append(text)

    def show(self, root: Node, focus: str, window: pygame.Window) -> None:
        """Send what differs from the last tree, and all that there is to say."""
        import accesskit

        if self._news and self._sent:  # what is in the first tree is not announced
            self._said += 1
            news, self._news = " ".join(self._news), []
            self._last = Node(f"said {self._said}", NodeRole.LABEL, news, state=True)
        root = root._replace(children=(*root.children, *filter(None, [self._last])))
        self._numbers = {each.id: hash(each.id) & 2**63 - 1 for each in root.walk()}
        nodes = {self._numbers[each.id]: _shallow(each) for each in root.walk()}
        update = accesskit.TreeUpdate(self._numbers.get(focus, self._numbers[root.id]))
        update.tree = accesskit.Tree(self._numbers[root.id])
        for number, node in nodes.items():
            if node != self._sent.get(number):
                update.nodes.append((number, self._built(node)))
        self._sent = nodes
        _raise(self._adapter.update_if_active(lambda: update))
        self._follow(window)

    def _follow(self, window: pygame.Window) -> None:
        """What Windows tells AccessKit itself."""
        import accesskit

        if sys.platform not in ("win32", "darwin"):
            (x, y), (width, height) = window.position, window.size
            bounds = accesskit.Rect(x, y, x + width, y + height)
            self._adapter.set_root_window_bounds(bounds, bounds)
        if sys.platform != "win32" and window.focused != self._focused:
            self._focused = focused = window.focused
            if sys.platform == "darwin":
                _raise(self._adapter.update_view_focus_state(focused))
            else:
                self._adapter.update_window_focus_state(focused)

    def _built(self, node: Node) -> Any:
        import accesskit

        built = accesskit.Node(getattr(accesskit.Role, node.role.name))
        (built.set_value if node.role is NodeRole.LABEL else built.set_label)(node.name)
        built.set_children([self._numbers[each.id] for each in node.children])
        if node.bounds:
            x, y, width, height = node.bounds
            built.set_bounds(accesskit.Rect(x, y, x + width, y + height))
        if node.description:
            built.set_description(node.description)
        if node.acts:
            built.add_action(accesskit.Action.CLICK)
            built.add_action(accesskit.Action.FOCUS)
        match node.role, node.state, node.place:
            case NodeRole.WINDOW, _, _:
                built.set_language(spoken())
            case NodeRole.LABEL, True, _:
                built.set_live(accesskit.Live.POLITE)
            case NodeRole.GRID, _, (rows, columns):
                built.set_row_count(rows)
                built.set_column_count(columns)
            case NodeRole.CELL, _, (row, column):
                built.set_row_index(row)
                built.set_column_index(column)
            case NodeRole.LIST_BOX_OPTION, bool(chosen), _:
                built.set_selected(chosen)
            case _, bool(on), _:
                built.set_toggled(accesskit.Toggled.TRUE if on else accesskit.Toggled.FALSE)
            case _, str(value), _:
                built.set_value(value)
        return built

    # AccessKit calls these, perhaps on a thread of its own.

    def _wake(self) -> None:
        self._sent, self._focused, self._asked_at = {}, None, time.monotonic()

    def _sleep(self) -> None:
        self._asked_at = inf

    def _act(self, request: Any) -> None:
        import accesskit

        press = request.action == accesskit.Action.CLICK
        node = self._sent.get(request.target)
        if node and (press or request.action == accesskit.Action.FOCUS):
            self.requests.append(Request(node.id, press))
            pygame.event.post(pygame.Event(pygame.USEREVENT))  # it wakes the loop


def _raise(events: Any) -> None:
    """On Windows and macOS a change gives events, which it is for us to pass on."""
    if events is not None:
        events.raise_events()


def _shallow(node: Node) -> Node:
    """With only the ids of its children, so that a change to one is no change to it."""
    return node._replace(children=tuple(Node(each.id, each.role, "") for each in node.children))
