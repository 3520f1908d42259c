"""Converts the nodes of a screen reader's tree for AccessKit."""

from collections.abc import Mapping

import accesskit

from ..text import current_language
from ..ui.platform import Node, NodeRole


def for_accesskit(node: Node, numbers: Mapping[str, int]) -> accesskit.Node:
    """Convert a node to AccessKit's form, in which its children go by their `numbers`."""
    built = accesskit.Node(getattr(accesskit.Role, node.role.name))
    is_text = node.role in (NodeRole.LABEL, NodeRole.TEXT_RUN)
    (built.set_value if is_text else built.set_label)(node.name)
    built.set_children(children := [numbers[each.id] for each in node.children])
    if node.bounds:
        x, y, width, height = node.bounds
        built.set_bounds(accesskit.Rect(x, y, x + width, y + height))
    if node.scale:
        left, top, size = node.scale
        built.set_transform(accesskit.Affine([size, 0, 0, size, left, top]))
    if node.description:
        built.set_description(node.description)
    if node.acts:
        built.add_action(accesskit.Action.CLICK)
        built.add_action(accesskit.Action.FOCUS)
    if node.live:
        built.set_live(accesskit.Live.POLITE)
    match node.role, node.state, node.place:
        case NodeRole.WINDOW, _, _:
            built.set_language(current_language())
        case NodeRole.GRID, _, (rows, columns):
            built.set_row_count(rows)
            built.set_column_count(columns)
        case NodeRole.CELL, _, (row, column):
            built.set_row_index(row)
            built.set_column_index(column)
        case NodeRole.TEXT_INPUT, _, tuple(ends):
            anchor, caret = (accesskit.TextPosition(children[0], each) for each in ends)
            built.set_text_selection(accesskit.TextSelection(anchor, caret))
        case NodeRole.TEXT_RUN, _, _:
            built.set_character_lengths([len(char.encode()) for char in node.name])
            built.set_word_lengths([len(node.name)])
        case NodeRole.LIST_BOX_OPTION, bool(chosen), _:
            built.set_selected(chosen)
        case _, bool(on), _:
            built.set_toggled(accesskit.Toggled.TRUE if on else accesskit.Toggled.FALSE)
    return built
