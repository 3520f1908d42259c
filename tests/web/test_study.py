"""Study on a phone: from a screenshot to a proof, and on to a friend."""

from minesweeper import INTERMEDIATE, formats
from tools.web.tab import Tab, phone

from .helpers import choose, screenshot_of


def test_a_chosen_screenshot_is_a_drawn_proof_in_three_taps(profile, url, tmp_path):
    path, position = screenshot_of(tmp_path, INTERMEDIATE)
    tab = Tab(profile(phone(), permissions=["clipboard-read", "clipboard-write"]), url)
    loaded = "import json, sys; json.dumps([m for m in sys.modules if 'minesweeper.scr' in m])"
    assert tab.python(loaded) == []
    tab.press("study")
    choose(tab, "picture", path)
    tab.shows("Does it match the picture?")
    assert tab.position(40) == position
    tab.press("hint")
    tab.control("lesson").wait_for()
    assert tab.screen == "Study"
    assert any("proved" in name for name in tab.cells().values())

    tab.back()
    tab.settle(800)
    tab.press("share", "link")
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert (link.startswith(url), formats.parse(link).position) == (True, position)
    friend = Tab(profile(), link, waits=False)
    friend.shows("A position to study", seconds=90)
    assert friend.position(40) == position


def test_a_finger_edits_an_empty_grid_and_the_odds_follow(profile, url):
    tab = Tab(profile(phone(360, 640)), url)
    tab.press("study", "grid", "tile.1")
    tab.dig((0, 0))
    tab.page.get_by_role("gridcell", name="row 1 column 2: covered, risk 33%").wait_for()
    tab.press("tile.5")
    tab.dig((0, 0))
    tab.shows("These numbers clash")
    tab.press("undo")
    assert tab.cells()[0, 0] == "1"
