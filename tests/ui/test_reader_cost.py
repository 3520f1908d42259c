"""Many programs ask for the accessibility tree, so most who pay for it have no screen reader."""

import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from minesweeper import EXPERT, Level
from minesweeper.desktop import reader as reader_module
from minesweeper.ui.scenes.routes import Deal, Go

pytest.importorskip("accesskit")


def ask_for_the_tree(player, monkeypatch):
    """Return the tree as AccessKit has it from all updates, by each node's number."""
    tree, reader = {}, player.window.reader

    def describe(node, numbers):
        return node._replace(children=[numbers[each.id] for each in node.children])

    def update_if_active(make):
        update = make()
        tree.update(update.nodes, root=update.tree)

    monkeypatch.setattr("accesskit.TreeUpdate", lambda focus: SimpleNamespace(nodes=[]))
    monkeypatch.setattr("accesskit.Tree", lambda root: root)
    monkeypatch.setattr("minesweeper.desktop.nodes.for_accesskit", describe)
    monkeypatch.setattr(reader_module, "_is_old_orca", lambda: False)
    monkeypatch.setattr(reader_module, "time", SimpleNamespace(monotonic=lambda: player.now / 1000))
    reader._adapter = mock.Mock(update_if_active=update_if_active)
    reader._on_activate()
    player.wait(1000)
    player.wait(1000)
    return tree


def calls(act, *arguments):
    """How many Python functions run, which unlike the time is the same on every machine."""
    events = []
    sys.setprofile(lambda frame, event, _: events.append(event))
    try:
        act(*arguments)
    finally:
        sys.setprofile(None)
    return events.count("call")


@pytest.mark.parametrize("level", [EXPERT, Level(200, 200, 8000)], ids=str)
def test_the_tree_costs_nothing_on_hover_and_little_on_a_click(player, monkeypatch, level):
    def costs():
        player.go(Deal(level, 3))
        player.key("space", "space")
        player.wait(1000)
        first, second = player.covered(mines=True)[:2]
        player.click(first, 3)
        player.wait(1000)
        player.wait(1000)
        zoom = calls(player.key, "+") + calls(player.key, "-")
        return calls(player.move, second), calls(player.click, second, 3), zoom

    costs()  # the first time, pictures are made
    hover, click, zoom = costs()
    ask_for_the_tree(player, monkeypatch)
    heard_hover, heard_click, heard_zoom = costs()
    assert heard_hover < hover + 10
    assert heard_click < 3 * click and heard_zoom < 3 * zoom


def test_the_changes_that_are_sent_add_up_to_the_whole_tree(player, monkeypatch):
    def whole(number):
        node = tree[number]
        return node._replace(children=tuple(map(whole, node.children)))

    def check(*keys):
        for key in keys:
            player.key(key)
            player.settle()
            root, sent = shown.call_args.args[0], whole(tree["root"])
            assert sent._replace(children=tuple(n for n in sent.children if not n.live)) == root
            player.wait(1000)

    reader = player.window.reader
    shown = reader.show = mock.Mock(wraps=reader.show)
    tree = ask_for_the_tree(player, monkeypatch)
    player.go(Deal(Level(40, 70, 400), 3))
    check("space", "space", "left", "f", "up", "+", "o", "o", "p", "p", "f10", "escape", "b", "t")
    player.go(Go.SETTINGS)
    check("tab", "right", "escape")
