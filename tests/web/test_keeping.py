"""The store outlives its tab, and says so where it cannot."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from minesweeper import EXPERT, formats
from tools.web.tab import PLAIN_HOST, Tab

from ..helpers import played
from .helpers import begin, card, choose, resumed, with_worker_code


def test_a_reload_leads_to_continue_with_the_same_game_and_settings(tab):
    cells = begin(tab)
    tab.key("m")
    tab.reload()
    assert resumed(tab) == cells
    tab.key("Escape")
    tab.press("settings")
    expect(tab.page.get_by_role("switch", name="Question marks")).to_be_checked()


def test_a_killed_tab_loses_no_move_that_is_a_second_old(tab, url):
    begin(tab)
    covered = next(cell for cell, name in tab.cells().items() if name == "covered")
    tab.control("cell {} {}".format(*covered)).click(button="right")
    tab.page.wait_for_timeout(1000)
    cells = tab.cells()
    with tab.page.expect_event("crash"), suppress(Error):
        tab.page.goto("chrome://kill")
    assert resumed(Tab(tab.page.context, url)) == cells and cells[covered] == "flag"


@pytest.mark.parametrize("host", ["127.0.0.1", PLAIN_HOST])
def test_a_new_tab_takes_the_game_over_and_the_old_one_takes_it_back(profile, url, host):
    old = Tab(shared := profile(), url := url.replace("127.0.0.1", host))
    assert old.page.evaluate("isSecureContext") == (host != PLAIN_HOST)
    cells = begin(old)
    new = Tab(shared, url)
    old.shows("The game has moved to another tab.")
    assert resumed(new) == cells
    covered = next(cell for cell, name in cells.items() if name == "covered")
    new.control("cell {} {}".format(*covered)).click(button="right")
    expect(old.page.get_by_role("button", name="Play here")).to_be_focused()
    old.page.keyboard.press("Enter")
    old.wait_for_menu()
    new.shows("The game has moved to another tab.")
    assert resumed(old) == cells | {covered: "flag"}


def test_a_tab_that_slept_through_the_call_cannot_write_over_the_new_one(profile, url):
    (shared := profile()).add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    old, new = Tab(shared, url), Tab(shared, url)
    cells = begin(new)
    old.page.keyboard.press("m")
    old.shows("The game has moved to another tab.")
    new.reload()
    assert resumed(new) == cells


def test_full_storage_is_told_and_the_game_is_saved_once_there_is_room(profile, url):
    tab = Tab(profile(service_workers="block"), url)
    quota = tab.page.context.new_cdp_session(tab.page)
    origin = {"origin": url.rstrip("/")}
    quota.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    cells = begin(tab)
    tab.shows("Cannot save: the browser's storage is full", seconds=60)
    second = Tab(tab.page.context, url, waits=False)
    tab.page.wait_for_timeout(500)
    second.page.close()
    expect(card(tab)).to_be_hidden()  # it has the only copy, so it stays
    quota.send("Storage.overrideQuotaForOrigin", origin)
    tab.page.wait_for_timeout(4000)
    tab.reload()
    assert resumed(tab) == cells


def test_a_start_with_full_storage_finds_the_games_and_saves_later(profile, url):
    tab = Tab(profile(service_workers="block"), url)
    cells, quota = begin(tab), tab.page.context.new_cdp_session(tab.page)
    quota.send("Storage.overrideQuotaForOrigin", {"origin": url.rstrip("/"), "quotaSize": 1})
    tab.page.wait_for_timeout(31_000)  # for so long, Chromium goes by the room that there was
    tab.reload()
    assert resumed(tab) == cells
    tab.key("m")
    tab.shows("Cannot save: the browser's storage is full")
    quota.send("Storage.overrideQuotaForOrigin", {"origin": url.rstrip("/")})
    tab.page.wait_for_timeout(3000)
    tab.reload()
    tab.press("settings")
    expect(tab.page.get_by_role("switch", name="Question marks")).to_be_checked()


def test_a_new_tab_waits_for_an_import_that_is_under_way(tab, url, tmp_path):
    for number in range(120):
        record = played(ms=50_000 + number, level=EXPERT)
        formats.write(formats.ReplayFile(record), tmp_path / f"{number}.rawvf")
    tab.press("scores", "tab.games", "imports")
    choose(tab, "files", *tmp_path.glob("*.rawvf"))
    tab.shows("Importing…")
    new = Tab(tab.page.context, url)
    new.press("scores", "tab.games")
    new.shows("120 games")


def test_refused_storage_is_told_and_closing_the_tab_asks_first(profile, url):
    refuse = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError') }"
    tab = Tab(with_worker_code(profile(service_workers="block"), refuse), url)
    tab.shows("Cannot save: the browser refuses to store anything")
    begin(tab)
    with tab.page.expect_event("dialog") as event:
        tab.page.close(run_before_unload=True)
    assert event.value.type == "beforeunload"
    event.value.dismiss()


def test_storage_that_is_cleared_in_mid_game_is_written_again_whole(tab, url):
    cells = begin(tab)
    clear = {"origin": url.rstrip("/"), "storageTypes": "indexeddb"}
    tab.page.context.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", clear)
    tab.key("p")
    tab.settle(1500)
    tab.reload()
    assert resumed(tab) == cells


def test_about_names_the_address_and_the_risk(tab, url):
    begin(tab)
    tab.press("help", "about")
    assert f"belong to the address {url}" in tab.text and "has not promised to keep" in tab.text
