"""The screen, as a screen reader gets it: a tree made from the same description as the picture."""

from collections import defaultdict
from collections.abc import Iterable

from ..text.language import tr
from ..text.lines import as_sentence, listed, sentences
from .platform.reader import Node, NodeRole, Request
from .platform.window import Window
from .scenes.scene import Scene, reader_keys
from .screen import Screen
from .widgets.labels import Label
from .widgets.layout import Placed
from .widgets.rows import Rows
from .widgets.widget import Control, Role

_MOST_READ = 600  # characters of a new screen's text; the rest is in the tree

_ROLES = {
    Role.BUTTON: NodeRole.BUTTON,
    Role.MENU_ITEM: NodeRole.MENU_ITEM,
    Role.SWITCH: NodeRole.SWITCH,
    Role.GROUP: NodeRole.COMBO_BOX,
    Role.OPTION: NodeRole.RADIO_BUTTON,
    Role.ROW: NodeRole.LIST_BOX_OPTION,
    Role.FIELD: NodeRole.TEXT_INPUT,
    Role.SLIDER: NodeRole.SLIDER,
    Role.SCROLLER: NodeRole.SCROLL_VIEW,
    Role.READOUT: NodeRole.LABEL,
}


class Narrator:
    def __init__(self, screen: Screen, window: Window) -> None:
        self._reader, self._screen, self._window = window.reader, screen, window
        self._scene: Scene | None = None
        self._texts: list[str] = []
        self._notice = ""

    def narrate(self, scene: Scene, notice: str) -> None:
        """After the scene on top has been laid out."""
        nodes = self._nodes(scene)
        texts = _words(each for top in nodes for each in top.walk())
        speech = scene.speech()
        if speech is None:  # a page or a dialog: its new words, unless the focus tells of them
            old = self._texts if scene is self._scene else []
            fresh = [as_sentence(text) for text in texts if text not in old]
            still = scene.due > scene.context.now or scene is not self._scene
            speech = sentences(*fresh)[:_MOST_READ] if still else ""
            texts = texts if still else old
        self._reader.say(speech)
        self._reader.say(reader_keys(scene) if self._scene is None else "")
        self._reader.say(notice if notice != self._notice else "")
        self._scene, self._texts, self._notice = scene, texts, notice
        grid = scene.grid()
        children = (*filter(None, [grid and grid[0]]), *nodes)
        root = Node(
            "window", NodeRole.WINDOW, tr("Minesweeper"), (0, 0, *self._screen.ui.size), children
        )
        self._reader.show(root, _focus(scene, root, grid[1] if grid else ""), self._window.native)

    def obey(self, request: Request, scene: Scene) -> None:
        """What the reader asks for, on the scene that is on top."""
        if not (target := scene.controls.all.get(request.id)):
            scene.visit(request.id, request.press)
            return
        if target.control.focusable:
            scene.controls.set_focus(request.id)
        if request.press and target.control.action and not target.control.field:
            target.control.action()

    def _nodes(self, scene: Scene) -> tuple[Node, ...]:
        ui, within = self._screen.ui, defaultdict[str, list[Placed]](list)
        for layout in self._screen.layers[scene]:
            for placed in layout.placed:
                if isinstance(placed.widget, Control | Label):
                    within[placed.owner].append(placed)

        def nodes(owner: str) -> tuple[Node, ...]:
            found = []
            for number, (widget, area, *_) in enumerate(within[owner]):
                bounds = tuple(ui.pixels(area))
                if isinstance(widget, Control):
                    found.append(_node(widget, bounds, nodes(widget.id)))
                elif isinstance(widget, Label) and any(map(str.isalnum, widget.text)):
                    name = f"text {owner} {number}"
                    found.append(Node(name, NodeRole.LABEL, widget.text, bounds))
            return tuple(found)

        return nodes("")


def _words(nodes: Iterable[Node]) -> list[str]:
    return [each.name for each in nodes if each.role is NodeRole.LABEL]


def _node(control: Control, bounds: tuple[int, ...], inside: tuple[Node, ...]) -> Node:
    role, name, state = _ROLES[control.role], control.label, control.state
    if control.role is Role.SCROLLER:
        role = NodeRole.LIST_BOX if isinstance(control, Rows) else role
        return Node(control.id, role, name, bounds, inside)
    words = [each for each in _words(inside) if each not in (name, state)]
    children = tuple(each for each in inside if each.role is NodeRole.RADIO_BUTTON)
    if children:
        role, state = NodeRole.RADIO_GROUP, None
    elif control.role is Role.ROW:
        words = []
    elif control.role is Role.MENU_ITEM and state is not None:
        role = NodeRole.MENU_ITEM_CHECK_BOX
    elif isinstance(state, str) and control.role is not Role.FIELD:  # not every system has values
        name = tr("{name}: {value}", name=name, value=state)
    elif control.role is Role.BUTTON:
        state = None
    acts = control.role is not Role.READOUT
    return Node(control.id, role, name, bounds, children, state, listed(words), acts)


def _focus(scene: Scene, root: Node, on_board: str) -> str:
    """Where the keys are: on a control, the board, a table's row, or what Enter would press."""
    controls, nodes = scene.controls, {each.id: each for each in root.walk()}
    if node := nodes.get(controls.focus):
        return next((each.id for each in node.children if each.state is True), node.id)
    rows = (
        each.id for each in nodes.values() if each.role is NodeRole.LIST_BOX_OPTION and each.state
    )
    primaries = (name for name, target in controls.all.items() if target.control.primary)
    return on_board or next(rows, "") or next(primaries, "")
