from PIL import Image

from minesweeper.ui.scenes.routes import Deal
from tools.driver import driving
from tools.web.tab import Tab

WALL = "*...*\n.*.*.\n.....\n.....\n"


def begin(tab, level="expert", cell=(8, 8)):
    """Start a game from the menu, open a cell, and return the cells once that is saved."""
    tab.press("difficulty", f"level.{level}")
    if tab.has("play"):
        tab.press("play")
    tab.dig(cell)
    tab.shows("safe cells to go")
    tab.settle(1000)
    return tab.cells()


def resumed(tab):
    tab.press("continue")
    tab.shows("The clock is stopped.")
    tab.press("pause")
    tab.control("cell 0 0").wait_for()
    return tab.cells()


def paste(tab: Tab, text):
    tab.page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
            document.body.dispatchEvent(event);
        }""",
        text,
    )
    tab.settle()


def choose(tab, control, *paths):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(control)
    chooser.value.set_files(paths)
    tab.settle()


def download(tab, control, folder):
    with tab.page.expect_download() as event:
        tab.press(control)
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def with_worker_code(profile, code):
    """Run some JavaScript in the game's worker before its own, to take an ability away."""

    def prepend(route):
        response = route.fetch()
        route.fulfill(response=response, body=f"{code};\n{response.text()}")

    profile.route("**/worker.js", prepend)
    return profile


def card(tab):
    return tab.page.locator("#card")


def ask_for_endless_work(tab):
    """From the Custom dialog, begin an evil board that has too few mines ever to be found."""
    tab.python("import minesweeper.solver.deal.graded as graded; graded.EFFORT *= 10**6; '0'")
    for name, value in (("Rows", "100"), ("Columns", "100"), ("Mines", "300")):
        tab.page.get_by_role("textbox", name=name).fill(value)
        tab.settle()
    tab.press("ok")
    tab.dig((50, 50))


def screenshot_of(folder, level):
    """The file of a screenshot of a desktop game in the Classic theme, and its position."""
    with driving(size=(1280, 720)) as player:
        player.store.settings.theme, player.store.settings.mode = "classic", "no-guess"
        player.go(Deal(level, 3))
        player.click((level.rows // 2, level.cols // 2))
        player.wait(1000)
        Image.fromarray(player.pixels().swapaxes(0, 1)).save(path := folder / "screenshot.png")
        return path, player.game.position
