"""The sights that the pages have only on a phone."""

from unittest import mock

from minesweeper.ui.scenes.routes import Go


def pages_on_a_phone(player):
    """It needs some stored games, and no imports."""
    usual = player.window.size
    player.resize((360, 640))
    player.go(Go.SETTINGS)
    yield "settings"
    player.key("f1")
    yield "how-to"
    player.go(Go.CALENDAR)
    player.settle()
    yield "calendar"
    player.key("t")
    player.tap("tab.games")
    player.settle()
    yield "games"
    for name in ("sort", "filters"):
        player.tap(name)
        yield name
        player.key("escape")
    with mock.patch.object(player.window, "has_folders", False):
        player.go(Go.IMPORTS)
        player.settle()
        yield "no-imports"
    player.resize(usual)
