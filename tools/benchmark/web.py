"""The built site in Chromium: its size, its launch, a press, and a page beside slow work."""

import gzip
import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from playwright.sync_api import Browser

from minesweeper import solver
from minesweeper.assets import SITE

from ..web.runtime import Runtime
from ..web.tab import START_MS, Tab, chromium, phone, serving

RUNS, PRESSES, DEALS = 7, 300, 5
FRAME = 1 / 60
SCREENS = {
    "1920 × 1080": {"viewport": {"width": 1920, "height": 1080}},
    "a phone": phone(density=3),
}

BARE = Template("""<script type="module">
const indexURL = new URL("$runtime/", location).href;
const libraries = $fetch;
const { loadPyodide } = await import(indexURL + "pyodide.js");
const { default: createPyodideModule } = await import(indexURL + "pyodide.asm.js");
const pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: $lock });
$unpack;
pyodide.runPython("import numpy");
document.body.innerHTML = '<p data-id="difficulty">Ready</p>';
</script>""")
STOCK = {
    "fetch": 'fetch(indexURL + "numpy.zip").then((response) => response.arrayBuffer())',
    "unpack": 'pyodide.unpackArchive(await libraries, "zip")',
}
OURS = {
    "fetch": 'import("./packs.js").then((packs) => packs.fetchPack(indexURL + "libraries.pack"))',
    "unpack": '(await import("./packs.js")).unpack(pyodide, await libraries, pyodide.FS.cwd())',
}

# Times each press or release until the canvas has another colour under it. Reading forces drawing.
WATCH_PRESSES = """() => {
    window.laps = [];
    const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d");
    const { putImageData } = pen;
    let press;
    const under = ({ clientX, clientY }) => {
        const [x, y] = [clientX, clientY].map((each) => each * devicePixelRatio);
        return pen.getImageData(x - 6, y - 6, 12, 12).data.join();
    };
    for (const type of ["pointerdown", "pointerup"]) {
        addEventListener(type, (event) => (press = { event, before: under(event) }));
    }
    pen.putImageData = (...facts) => {
        putImageData.apply(pen, facts);
        queueMicrotask(() => {
            if (!press || under(press.event) === press.before) return;
            laps.push(performance.now() - press.event.timeStamp);
            press = null;
        });
    };
}"""
WATCH_STALLS = """() => {
    let last = performance.now();
    window.stall = 0;
    setInterval(() => {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
    });
}"""


def measure() -> Iterator[tuple[str, float, float] | tuple[str, float, float, str]]:
    with TemporaryDirectory() as work, chromium() as browser:
        site = _with_bare_pages(Path(work))
        with serving(site) as server:
            url = server.url
            yield (
                "Bytes before the menu, gzipped, beside 12 MB",
                _size(browser, url) / 1e6,
                12,
                "MB",
            )
            pages = "", "stock.html", "compiled.html"
            laps = [[_launch(browser, url + page) for page in pages] for _ in range(RUNS + 1)]
            ours, stock, compiled = map(median, zip(*laps[1:], strict=True))  # the first gzips
            yield "Time to the menu, beside npm's Pyodide importing NumPy's wheel", ours, stock
            yield "Time to the menu, beside that page with our bytecode", ours, compiled
            for name, screen in SCREENS.items():
                presses = quantiles(_presses(browser, url, screen), n=20)[-1]
                yield f"A press to its pixel on Expert at {name}, 95th percentile", presses, FRAME
            yield "Longest stall of the page while evil boards are dealt", _stall(browser, url), 0.1


def _with_bare_pages(work: Path) -> Path:
    """A copy of the site, with two pages that only start Pyodide and import NumPy."""
    runtime, site = Runtime(work), shutil.copytree(SITE, work / "site")
    stock = shutil.copytree(runtime.pyodide, site / "stock")
    shutil.copy(runtime.wheel, stock / "numpy.zip")
    for name in ("pyodide", "pyodide.asm"):
        shutil.copy(stock / f"{name}.mjs", stock / f"{name}.js")
    lock, ours = json.dumps(runtime.lock), next(site.glob("runtime-*")).name
    shutil.copy(next(site.glob("game-*/packs.js")), site)
    (site / "stock.html").write_text(BARE.substitute(STOCK, runtime="stock", lock=lock))
    (site / "compiled.html").write_text(BARE.substitute(OURS, runtime=ours, lock=lock))
    return site


def _size(browser: Browser, url: str) -> int:
    """Of all that a phone asks for until its menu shows."""
    names = list[str]()
    with browser.new_context(**phone(density=3), service_workers="block") as profile:
        profile.on("request", lambda request: names.append(request.url.removeprefix(url)))
        Tab(profile, url)
    files = ((SITE / (name or "index.html")).read_bytes() for name in set(names))
    return sum(len(gzip.compress(data, 6)) for data in files)


def _launch(browser: Browser, url: str) -> float:
    """With nothing cached."""
    with browser.new_context(service_workers="block") as profile:
        page, began = profile.new_page(), time.perf_counter()
        page.goto(url, wait_until="commit")
        ready = "document.querySelector('[data-id=difficulty]')"
        page.wait_for_function(ready, polling=10, timeout=START_MS)
        return time.perf_counter() - began


def _presses(browser: Browser, url: str, screen: dict[str, Any]) -> list[float]:
    """Of real moves in real games, each saved as it is made."""
    with browser.new_context(**screen, service_workers="block") as profile:
        tab = Tab(profile, url)
        tab.page.evaluate(WATCH_PRESSES)
        while tab.page.evaluate("laps.length") < PRESSES:
            tab.key("e")
            tab.settle(800)
            safe = [[8, 8]]
            while safe:
                tab.hold((safe[0][0], safe[0][1]), ms=60)
                tab.settle(150)
                safe = np.argwhere(solver.probabilities(tab.position(99)) == 0).tolist()
        return [lap / 1000 for lap in tab.page.evaluate("laps")]


def _stall(browser: Browser, url: str) -> float:
    with browser.new_context(**phone(density=3), service_workers="block") as profile:
        tab, stalls = Tab(profile, url), []
        tab.press("difficulty", "mode.no-guess", "grade.evil")
        tab.page.evaluate(WATCH_STALLS)
        for _ in range(DEALS):
            tab.key("e")
            tab.settle(1000)
            tab.page.evaluate("stall = 0")
            tab.dig((8, 8))
            while tab.cells().get((8, 8), "covered") == "covered":
                tab.settle()
            stalls.append(tab.page.evaluate("stall") / 1000)
        return float(max(stalls))
