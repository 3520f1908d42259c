"""Loading, offline use and new versions."""

import re
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from minesweeper.assets import SITE
from tools.web.tab import Tab, serving

from .helpers import begin, card, resumed

FAILED = "A download failed. Check the connection."


def wait_until_installed(tab):
    tab.page.wait_for_function("navigator.serviceWorker.controller", timeout=60_000)


def test_it_starts_and_plays_with_no_server_and_no_network(profile):
    with serving() as server:
        tab = Tab(profile(), server.url)
        wait_until_installed(tab)
        link = tab.page.context.new_cdp_session(tab.page)
        manifest = link.send("Page.getAppManifest")
        assert not manifest["errors"] and '"standalone"' in manifest["data"]
        link.send("Network.clearBrowserCache")
    tab.page.context.set_offline(True)
    tab.page.close()
    tab = Tab(tab.page.context, f"{server.url}?from=home")
    tab.press("settings", "language.next")
    tab.shows("Ajustes")
    tab.press("language.previous", "back")
    begin(tab)
    expect(card(tab)).to_be_hidden()


def test_the_menu_waits_for_no_other_theme_language_backdrop_or_sound(profile, url):
    asked, made = [], profile(service_workers="block")
    made.on("request", lambda request: asked.append(request.url.removeprefix(url)))
    Tab(made, url)
    lazy = {name for name in asked if re.match("sprites/.*/|sounds/|locale/", name)}
    assert lazy == {"sprites/night-sea/backdrops/menu-1080.png"}


def test_the_site_has_all_that_its_modules_import(tab):
    """The build leaves out much of Python and of NumPy. Two modules are for the desktop alone."""
    failures = tab.python(
        """
import importlib, json, pkgutil, minesweeper
failures = {}
for module in pkgutil.walk_packages(minesweeper.__path__, "minesweeper."):
    try:
        importlib.import_module(module.name)
    except ImportError as error:
        failures[module.name] = error.name
json.dumps(failures)"""
    )
    assert set(failures) == {"minesweeper.__main__", "minesweeper.race.sockets"}


def test_a_first_visit_is_in_the_browsers_language_from_the_progress_bar_on(profile, url):
    tab = Tab(profile(locale="ru-RU"), url, waits=False)
    expect(card(tab)).to_contain_text("Загрузка")
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.wait_for_menu()
    expect(tab.page.get_by_role("button", name="Новая игра")).to_be_attached()


@pytest.mark.parametrize("name", ["page.js", "storage.js", "pyodide.js", "*.wasm", "game.pack"])
def test_a_failed_download_is_told_and_can_be_retried(profile, url, name):
    (made := profile(service_workers="block")).route(f"**/{name}", lambda route: route.abort())
    tab = Tab(made, url, waits=False)
    tab.shows(FAILED)
    made.unroute(f"**/{name}")
    tab.page.get_by_role("button", name="Try again").click()
    tab.wait_for_menu()


def test_a_picture_or_a_language_that_fails_later_costs_no_game(profile, url):
    tab = Tab(made := profile(service_workers="block"), url)
    for pattern in ("**/tiles/covered.png", "**/*.po"):
        made.route(pattern, lambda route: route.fulfill(status=503))
    cells = begin(tab, cell=(1, 1))
    expect(card(tab)).to_contain_text(FAILED)
    before = tab.page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    made.unroute("**/tiles/covered.png")
    tab.page.get_by_role("button", name="Try again").click()
    expect(card(tab)).to_be_hidden()
    tab.settle(200)  # until then the card's button has the keys
    tab.key("Escape")
    tab.press("settings", "language.next")
    assert FAILED in tab.text
    tab.press("ok")
    assert "Settings" in tab.text
    tab.press("back")
    assert resumed(tab) == cells
    expect(card(tab)).to_be_hidden()
    assert tab.page.locator("canvas").evaluate("canvas => canvas.toDataURL()") != before


@contextmanager
def plain_server(folder):
    """Python's own, which knows nothing of the game, and here not even what .wasm is."""

    class Quiet(SimpleHTTPRequestHandler):
        extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_it_works_from_any_folder_of_any_host(profile, tmp_path):
    shutil.copytree(SITE, tmp_path / "my games" / "mines")
    with plain_server(tmp_path) as url:
        tab = Tab(profile(), f"{url}my games/mines/index.html")
        cells = begin(tab)
        wait_until_installed(tab)
        tab.reload()
        assert resumed(tab) == cells


def new_version(site):
    """Rename the game's folder and the version, as a new build does. Return the folder's name."""
    (old,) = site.glob("game-*")
    new = old.rename(site / f"game-{'0' * 12}")
    version = re.search(r'"version": "(\w+)"', (site / "offline.js").read_text())[1]
    for path in (site / "index.html", site / "offline.js"):
        path.write_text(path.read_text().replace(old.name, new.name).replace(version, "next"))
    return new.name


def look_for_update(tab):
    tab.page.evaluate("navigator.serviceWorker.ready.then(r => r.update()).then(() => 0)")


def test_a_new_version_comes_whole_and_not_in_mid_game(profile, tmp_path):
    with serving(site := shutil.copytree(SITE, tmp_path / "site")) as server:
        tab = Tab(profile(), server.url)
        wait_until_installed(tab)
        cells, name = begin(tab), new_version(site)
        missing = (site / name / "game.pack").rename(tmp_path / "game.pack")
        look_for_update(tab)
        tab.page.wait_for_function("navigator.serviceWorker.ready.then(r => !r.installing)")
        tab.reload()
        assert name not in tab.page.workers[0].url and resumed(tab) == cells

        missing.rename(site / name / "game.pack")
        look_for_update(tab)
        tab.shows("A new version is ready for the next start.")
        assert name not in tab.page.workers[0].url and tab.cells() == cells
        tab.reload()
        assert name in tab.page.workers[0].url and resumed(tab) == cells
