"""The nodes of a screen reader's tree, as plain values."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import count
from typing import NamedTuple


class NodeRole(Enum):
    """The kind of a node in a screen reader's tree. Each has the name of AccessKit's role."""

    WINDOW = auto()
    PANE = auto()
    LABEL = auto()
    IMAGE = auto()
    BUTTON = auto()
    SWITCH = auto()
    MENU = auto()
    MENU_ITEM = auto()
    MENU_ITEM_CHECK_BOX = auto()
    RADIO_GROUP = auto()
    RADIO_BUTTON = auto()
    SPIN_BUTTON = auto()
    LIST_BOX = auto()
    LIST_BOX_OPTION = auto()
    TEXT_INPUT = auto()
    TEXT_RUN = auto()  # a field's one child, whose name is its text
    GRID = auto()
    ROW = auto()
    CELL = auto()


class Node(NamedTuple):
    """One element of the screen as a screen reader sees it, with its children."""

    id: str
    role: NodeRole
    name: str
    bounds: tuple[int, ...] = ()  # in pixels, unless its parent has a scale
    children: tuple["Node", ...] = ()
    state: bool | str | None = None
    description: str = ""
    acts: bool = False  # it can be pressed, and take the focus
    # A cell's row and column, a grid's numbers of each, or the ends of a field's selection.
    place: tuple[int, int] | None = None
    digits: bool = False  # it is a field that takes only those
    live: bool = False  # it is announced as it appears
    # The corner and the pixels per unit of its children's bounds, so that a zoom changes no cell.
    scale: tuple[float, float, float] | None = None

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all those under it, each parent before its children."""
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def shallow(self) -> tuple["Node", list[str]]:
        """The node without its children, and their ids, to compare it apart from their contents."""
        return self._replace(children=()), [each.id for each in self.children]


class NodeTree:
    """The tree that a screen reader was last sent, and the number by which it knows each node."""

    _unused = count(1)  # a reader ignores a number that has once left the tree

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.numbers: dict[str, int] = {}
        self.ids: dict[int, str] = {}

    def change_to(self, root: Node) -> list[str]:
        """Replace the tree with `root`, and return the ids of the new and changed nodes.

        A branch that is as before costs nothing.
        """
        changed: list[str] = []
        present, waiting, former = set[str](), [root], list[Node]()
        while waiting:
            present.add((node := waiting.pop()).id)
            if (old := self.nodes.get(node.id)) is node or old == node:
                continue
            if old is None:
                self.numbers[node.id] = number = next(self._unused)
                self.ids[number] = node.id
            if old is None or old.shallow != node.shallow:
                changed.append(node.id)
                former += old.children if old else ()
            self.nodes[node.id] = node
            waiting += reversed(node.children)
        while former:
            if (node := former.pop()).id not in present:
                del self.nodes[node.id], self.ids[self.numbers.pop(node.id)]
                former += node.children
        return changed
