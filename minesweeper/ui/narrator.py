"""Describes the screen to a screen reader, as a tree made from the same layouts as the picture."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from ..text import as_sentence, current_language, listed, named, sentences, tr
from .platform import Device, Node, NodeRole, Reader, Request
from .scenes.scene import Scene, reader_keys
from .screen import Screen
from .widgets import Control, Label, Placed, Role
from .widgets.rows import Rows

_MOST_READ = 600  # characters of a page are read out, unless the player asks for all of it

_ROLES = {
    Role.BUTTON: NodeRole.BUTTON,
    Role.MENU_ITEM: NodeRole.MENU_ITEM,
    Role.SWITCH: NodeRole.SWITCH,
    Role.GROUP: NodeRole.SPIN_BUTTON,
    Role.OPTION: NodeRole.RADIO_BUTTON,
    Role.ROW: NodeRole.LIST_BOX_OPTION,
    Role.FIELD: NodeRole.TEXT_INPUT,
    Role.MAP: NodeRole.IMAGE,
    Role.READOUT: NodeRole.LABEL,
}


class Narrator:
    """Tells a screen reader what is on screen and what is new, and carries out its requests."""

    def __init__(self, screen: Screen, reader: Reader) -> None:
        self._reader, self._screen = reader, screen
        self._scene: Scene | None = None
        self._texts: list[str] = []
        self._notice = self._focus = self._tab_stop = self._language = ""

    def narrate(self, scene: Scene, notice: str) -> None:
        """Send the reader the tree of the top scene, its focus, and anything new to announce.

        The scene must have been laid out.
        """
        reader, nodes, grid = self._reader, self._nodes(scene), scene.grid()
        # A new screen is one new node. Told of fifty, Orca falls behind and announces things twice.
        pane = Node(f"screen {type(scene).__name__}", NodeRole.PANE, "", children=nodes)
        children = (grid[0], pane) if grid else (pane,)
        root = Node(
            "window", NodeRole.WINDOW, tr("Minesweeper"), (0, 0, *self._screen.ui.size), children
        )
        every = {each.id: each for each in pane.walk()}
        if scene is not self._scene or current_language() != self._language:
            reader.cancel_speech()
        scene.unheard |= reader.is_new
        speech = scene.speech()
        reader.say(
            self._page_text(scene, _label_texts(every.values())) if speech is None else speech
        )
        reader.say(reader_keys(scene) if reader.is_new else "")
        reader.say(notice if notice != self._notice else "")
        focus, stop = _focused_id(scene, every, grid[1] if grid else ""), scene.controls.focus
        if scene is self._scene and stop != self._tab_stop and stop == focus == self._focus:
            reader.say(every[focus].name)  # Tab has come to where the reader was already
        self._scene, self._notice, self._focus, self._tab_stop = scene, notice, focus, stop
        scene.unheard, self._language = False, current_language()
        reader.show(root, focus)

    def _page_text(self, scene: Scene, texts: list[str]) -> str:
        """Return what to read out of a page: its `texts` from the first new one to the last.

        Nothing is read while the page is still changing.
        """
        old = self._texts if scene is self._scene and not scene.unheard else []
        if old and scene.next_change_at <= scene.context.now:
            return ""
        self._texts = texts
        new = [index for index, text in enumerate(texts) if text not in old]
        fresh = list(map(as_sentence, texts[new[0] : new[-1] + 1])) if new else []
        room = sum(before < _MOST_READ for before in accumulate(map(len, fresh), initial=0))
        return sentences(*(fresh if scene.unheard else fresh[:room]))

    def handle_request(self, request: Request, scene: Scene) -> None:
        """Carry out a screen reader's request to focus or press something on `scene`."""
        if not (target := scene.controls.all.get(request.id)):
            scene.visit(request.id, request.press)
            return
        if target.control.focusable:
            scene.controls.set_focus(request.id)
        if request.press and target.control.action and not target.control.field:
            target.control.action()

    def _nodes(self, scene: Scene) -> tuple[Node, ...]:
        """Return the reader's nodes for the controls and labels of `scene`."""
        ui, within = self._screen.ui, defaultdict[str, list[Placed]](list)
        for layout in self._screen.layers[scene]:
            for placed in layout.placed:
                if isinstance(placed.widget, Control | Label):
                    within[placed.owner].append(placed)

        def nodes(owner: str) -> tuple[Node, ...]:
            """Return the nodes inside the control whose id is `owner`; "" is the top level."""
            found: list[Node] = []
            for number, (widget, area, *_) in enumerate(within[owner]):
                bounds = tuple(ui.pixels(area))
                if isinstance(widget, Control) and widget.role is Role.SCROLLER:
                    found += _scroller_nodes(widget, bounds, nodes(widget.id))
                elif isinstance(widget, Control):
                    inside = nodes(widget.id)
                    found += _control_node(widget, bounds, inside), *_arrows(widget, inside)
                elif isinstance(widget, Label) and (len(widget.text) > 1 or widget.text.isalnum()):
                    name = f"text {owner} {number}"
                    found.append(Node(name, NodeRole.LABEL, widget.text, bounds))
            return tuple(found)

        return nodes("")


def _label_texts(nodes: Iterable[Node]) -> list[str]:
    """Return the text of each of `nodes` that is a label."""
    return [each.name for each in nodes if each.role is NodeRole.LABEL]


def _scroller_nodes(
    scroller: Control, bounds: tuple[int, ...], inside: tuple[Node, ...]
) -> tuple[Node, ...]:
    """Return a list or menu node around `inside` if the scroller has a label, or else `inside`.

    Only tables and menus have labels. That anything else scrolls is nothing to a listener.
    """
    role = NodeRole.LIST_BOX if isinstance(scroller, Rows) else NodeRole.MENU
    return (Node(scroller.id, role, scroller.label, bounds, inside),) if scroller.label else inside


def _control_node(control: Control, bounds: tuple[int, ...], inside: tuple[Node, ...]) -> Node:
    """Return the reader's node for a control. The labels `inside` it become its description."""
    role, name, state, place = _ROLES[control.role], control.label, control.state, None
    children = tuple(each for each in inside if each.role is NodeRole.RADIO_BUTTON)
    words = _label_texts(inside)
    if children:
        role, state = NodeRole.RADIO_GROUP, None
    elif field := control.field:
        children = (Node(f"{control.id} text", NodeRole.TEXT_RUN, field.text),)
        words, place = [], (0 if field.selected else field.caret, field.caret)
    elif control.role is Role.SWITCH:
        words = words[:-1]  # the last is beside the lever, and says the state again
    elif control.role is Role.MENU_ITEM and state is not None:
        role = NodeRole.MENU_ITEM_CHECK_BOX
    elif isinstance(state, str):  # not every system has values
        name = named(name, state)
        words += [tr("Left and Right change it")] * bool(control.step)
    elif control.role is Role.BUTTON:
        state = None
    description = listed(each for each in words if each not in name)
    acts = role not in (NodeRole.LABEL, NodeRole.IMAGE)
    digits = bool(control.field and not control.field.accepts("a"))
    return Node(control.id, role, name, bounds, children, state, description, acts, place, digits)


def _arrows(control: Control, inside: tuple[Node, ...]) -> list[Node]:
    """Return the buttons within a control, named after it. A phone has no keys to step it with."""
    buttons = (each for each in inside if each.role is NodeRole.BUTTON)
    return [each._replace(name=named(control.label, each.name)) for each in buttons]


def _focused_id(scene: Scene, nodes: dict[str, Node], on_board: str) -> str:
    """Return the id of the node that the reader should treat as focused.

    That is the focused control, or else the board, a table's selected row, or what Enter would
    press. Failing those it is the first control, which then takes the real focus too if the player
    is using the keys.
    """
    controls = scene.controls
    if node := nodes.get(controls.focus):
        return _chosen_in(node)
    rows = (
        each.id for each in nodes.values() if each.role is NodeRole.LIST_BOX_OPTION and each.state
    )
    stops = [each.control for each in controls.all.values() if each.control.focusable]
    primaries = (each.id for each in stops if each.primary)
    if (found := on_board or next(rows, "") or next(primaries, "")) or not stops:
        return found
    if scene.context.device is Device.KEYS:
        controls.set_focus(stops[0].id)
    return _chosen_in(nodes[stops[0].id])


def _chosen_in(node: Node) -> str:
    """Return the id of a group's chosen option, or the node's own id if it has none."""
    return next((each.id for each in node.children if each.state is True), node.id)
