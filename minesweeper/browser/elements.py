"""Describes a screen reader's tree as elements, which `site/elements.js` lays over the canvas."""

from time import perf_counter

from ..ui.platform import Node, NodeRole, NodeTree, Reader
from .page import Page, send

PACE = 0.08  # seconds between two trees, so that an animation does not make one for each frame
_CELL = 100  # the side of a cell's element, before its row is scaled

# The tag, the ARIA role, and the attribute that tells a state.
_ELEMENTS = {
    NodeRole.BUTTON: ("button", "", ""),
    NodeRole.SWITCH: ("button", "switch", "aria-checked"),
    NodeRole.MENU: ("div", "menu", ""),
    NodeRole.MENU_ITEM: ("button", "menuitem", ""),
    NodeRole.MENU_ITEM_CHECK_BOX: ("button", "menuitemcheckbox", "aria-checked"),
    NodeRole.RADIO_GROUP: ("div", "radiogroup", ""),
    NodeRole.RADIO_BUTTON: ("button", "radio", "aria-checked"),
    NodeRole.SPIN_BUTTON: ("div", "spinbutton", "aria-valuetext"),
    NodeRole.LIST_BOX: ("div", "listbox", ""),
    NodeRole.LIST_BOX_OPTION: ("div", "option", "aria-selected"),
    NodeRole.TEXT_INPUT: ("input", "", ""),
    NodeRole.IMAGE: ("div", "img", ""),
    NodeRole.GRID: ("div", "grid", ""),
    NodeRole.ROW: ("div", "row", ""),
    NodeRole.CELL: ("div", "gridcell", ""),
}


class BrowserReader(Reader):
    """Keeps the page's elements up to date. No browser says whether a screen reader is there."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._tree, self._sent_at = page, NodeTree(), -PACE
        self._unsaid: list[str] = []
        self.density = 1.0
        self.typing = False  # in a field, which then has the page's focus too
        self.seen = self._told = 0  # the number of the page's last event, which it waits to hear

    @property
    def listening(self) -> bool:
        return True

    @property
    def detected(self) -> bool:
        return self.in_use

    @property
    def ready(self) -> bool:
        return perf_counter() >= self._sent_at + PACE

    @property
    def is_new(self) -> bool:
        return not self._tree.nodes

    @property
    def needs_update(self) -> bool:
        return self.is_new or (self.seen != self._told and self.ready)

    def say(self, text: str) -> None:
        self._unsaid += [text] * bool(text)

    def cancel_speech(self) -> None:
        self._unsaid = []

    def show(self, root: Node, focus: str) -> None:
        changed, nodes = self._tree.change_to(root), self._tree.nodes
        in_field = focus in nodes and nodes[focus].role is NodeRole.TEXT_INPUT
        again = [focus] * in_field  # it may show characters that the game has refused
        send(
            self._page,
            "elements",
            changed=[
                self._element(nodes[name])
                for name in dict.fromkeys(changed + again)
                if nodes[name].role is not NodeRole.TEXT_RUN
            ],
            focus="" if in_field and not self.typing else focus,
            selection=nodes[focus].place if in_field else None,
            seen=self.seen,
            say=" ".join(self._unsaid),
        )
        self._unsaid, self._sent_at, self._told = [], perf_counter(), self.seen

    def _element(self, node: Node) -> list[object]:
        """Return a node's id, tag, attributes, and text or else the ids of its children."""
        tag, role, state = _ELEMENTS.get(node.role, ("div", "", ""))
        is_text, attributes = node.role is NodeRole.LABEL, dict[str, object]()
        attributes["role"], attributes["style"] = role, self._style(node)
        attributes["aria-label"] = node.name if node.role in _ELEMENTS else ""
        attributes["aria-description"] = node.description
        attributes["tabindex"] = -1 if node.acts else ""  # the game itself follows Tab
        if state and node.state is not None:
            attributes[state] = node.state
        content: object = node.name if is_text else [each.id for each in node.children]
        match node.role, node.place:
            case NodeRole.GRID, (rows, columns):
                attributes |= {"aria-rowcount": rows, "aria-colcount": columns}
            case NodeRole.CELL, (row, column):
                attributes |= {"aria-rowindex": row + 1, "aria-colindex": column + 1}
            case NodeRole.TEXT_INPUT, _:
                attributes |= {"inputmode": "numeric" if node.digits else "", "autocomplete": "off"}
                content = node.state
        return [node.id, tag, {k: v for k, v in attributes.items() if v != ""}, content]

    def _style(self, node: Node) -> str:
        """Return the CSS that puts a node's element over its pixels."""
        if node.scale:
            x, y, size = (each / self.density for each in node.scale)
            return f"transform:translate({x:.2f}px,{y:.2f}px) scale({size / _CELL:.5f})"
        scale = _CELL if node.role is NodeRole.CELL else 1 / self.density
        sides = zip(("left", "top", "width", "height"), node.bounds, strict=False)
        return ";".join(f"{side}:{length * scale:.2f}px" for side, length in sides)
