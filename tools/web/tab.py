"""Plays the built site in Chromium, for the tests, the benchmark and the pictures.

It knows the game only by the page's elements, as a screen reader does.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, BrowserContext, Locator, Page, expect, sync_playwright

from minesweeper import Position, solver
from minesweeper.assets import SITE
from minesweeper.engine import Cell
from minesweeper.server.server import Server

PLAIN_HOST = "laptop.test"  # loopback under a name, which is no secure context
FLAGS = [
    *("--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
START_MS = 90_000


def phone(width: int = 390, height: int = 844, density: float = 2) -> dict[str, Any]:
    """Playwright's options for a phone of this size."""
    screen = {"viewport": {"width": width, "height": height}, "device_scale_factor": density}
    return screen | {"has_touch": True, "is_mobile": True}


def serving(folder: Path = SITE) -> Server:
    return Server(folder, "127.0.0.1", 0)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise OSError("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


class Tab:
    """The game in one tab. A control goes by its id in the game."""

    def __init__(self, profile: BrowserContext, url: str, waits: bool = True) -> None:
        self.page: Page = profile.new_page()
        self._link = profile.new_cdp_session(self.page)
        self.page.goto(url)
        self.by_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        if waits:
            self.wait_for_menu()

    def wait_for_menu(self) -> None:
        self.control("difficulty").wait_for(timeout=START_MS)

    def reload(self) -> None:
        self.page.reload()
        self.wait_for_menu()

    def control(self, name: str) -> Locator:
        return self.page.locator(f'[data-id="{name}"]')

    def has(self, name: str) -> bool:
        return self.control(name).count() > 0

    @property
    def screen(self) -> str:
        """The name of the top scene's class."""
        return str(self.page.locator('[data-id^="screen "]').get_attribute("data-id")).split()[1]

    @property
    def text(self) -> str:
        """All the words on screen."""
        return " ".join(self.page.locator("main").inner_text().split())

    def shows(self, text: str, seconds: float = 30) -> None:
        """Wait until the screen, or the last announcement, has these words."""
        body = self.page.locator("body")
        either = re.compile(f"{re.escape(text)}|Something went wrong".replace(r"\ ", r"\s+"))
        expect(body).to_contain_text(either, timeout=1000 * seconds)  # so that a bug fails at once
        expect(body).to_contain_text(text, timeout=500)

    def press(self, *names: str) -> None:
        """Click or tap each control where it is on screen, after scrolling to it if need be."""
        for name in names:
            self.control(name).wait_for(state="attached")
            if not self.control(name).evaluate(_IS_ON_TOP):
                self.control(name).focus()
                self.settle()
            self._press_at(*self._centre(name))
            self.settle()

    def back(self) -> None:
        """Press the browser's own Back button."""
        self.page.evaluate("new Promise(done => { onpopstate = () => done(); history.back() })")
        self.settle(150)  # for the history to follow the game

    def key(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def settle(self, ms: int = 30) -> None:
        """Wait until the elements show what has come of the input so far, and then this long."""
        self.page.wait_for_function("!document.querySelector('[aria-busy=true]')", polling=10)
        self.page.wait_for_timeout(ms)

    def python(self, code: str) -> Any:
        """Run Python in the game's worker, and return the JSON of its last expression."""
        return self.page.workers[0].evaluate("code => JSON.parse(pyodide.runPython(code))", code)

    # The board, in the rows and columns of the view

    def dig(self, cell: Cell) -> None:
        self._press_at(*self._centre("cell {} {}".format(*cell)))

    def hold(self, cell: Cell, ms: int = 700) -> None:
        """Rest a finger on a cell, or hold the mouse's button there."""
        x, y = self._centre("cell {} {}".format(*cell))
        if self.by_touch:
            touch = partial(self._link.send, "Input.dispatchTouchEvent")
            touch({"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
            self.page.wait_for_timeout(ms)
            touch({"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.click(x, y, delay=ms)
        self.settle()

    def cells(self) -> dict[Cell, str]:
        """What a screen reader says of each cell, such as "3" or "covered, start here"."""
        names = self.page.get_by_role("gridcell").evaluate_all("all => all.map(e => e.ariaLabel)")
        found = (re.fullmatch(r"row (\d+) column (\d+): (.*)", name) for name in names)
        return {(int(each[1]) - 1, int(each[2]) - 1): each[3] for each in found if each}

    def position(self, mines: int) -> Position:
        cells = self.cells()
        numbers = np.full(np.add(max(cells), 1), -1)
        for cell, name in cells.items():
            numbers[cell] = int(name) if name.isdigit() else 0 if name == "blank" else -1
        return Position(numbers, mines)

    def solve(self, mines: int) -> None:
        """Open the cells that logic proves safe, until there are none."""
        self.settle()
        while safe := np.argwhere(solver.probabilities(self.position(mines)) == 0).tolist():
            self.dig((safe[0][0], safe[0][1]))  # one at a time, or a tap could follow the win
            self.settle()

    def _centre(self, name: str) -> tuple[float, float]:
        box = self.control(name).evaluate("element => element.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _press_at(self, x: float, y: float) -> None:
        self.page.touchscreen.tap(x, y) if self.by_touch else self.page.mouse.click(x, y)


_IS_ON_TOP = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = (down) => document.elementFromPoint(x + width / 2, y + down * height);
    return [0.1, 0.5, 0.9].every((down) => element.contains(at(down))) && y + height < innerHeight;
}"""
