"""The game itself, by mouse and by touch."""

import json
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from minesweeper import BEGINNER, formats, solver
from minesweeper.learn.lessons import lessons
from minesweeper.model import Daily
from tools.web.tab import PLAIN_HOST, Tab, phone

from ..helpers import cells as cells_of
from ..helpers import played
from ..ui.test_monkey import screens
from .helpers import (
    WALL,
    ask_for_endless_work,
    begin,
    card,
    choose,
    download,
    paste,
    with_worker_code,
)
from .tour import tour, work_through

NO_SWITCHING = "delete WebAssembly.Suspending; delete WebAssembly.promising"
RECORD = """() => {
    window.heard = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
        heard.push(this.buffer.duration);
        start.call(this);
    };
    navigator.vibrate = () => heard.push("buzz");
}"""


def test_todays_board_is_the_desktops_and_is_won_by_mouse(tab, tmp_path):
    tab.page.evaluate(RECORD)
    tab.press("daily")
    tab.shows("Start at the marked cell", seconds=90)
    board, start = Daily(date.today(), BEGINNER).deal()
    assert tab.cells()[start] == "covered, start here"
    tab.dig(start)
    tab.settle()
    tab.solve(10)
    tab.shows("First win on Beginner!")
    assert [cell for cell, name in tab.cells().items() if name == "flag"] == cells_of(board.mines)
    assert max(tab.page.evaluate("heard")) > 1  # the fanfare
    tab.press("review", "export")
    assert formats.read(download(tab, "rawvf", tmp_path)).record.result == "won"


def test_a_game_is_won_by_touch_and_signed_in_a_real_field(profile, url):
    tab = Tab(profile(phone()), url.replace("127.0.0.1", PLAIN_HOST))
    tab.page.evaluate(RECORD)
    tab.press("difficulty", "mode.no-guess", "play")
    tab.dig((4, 4))
    tab.shows("safe cells to go")
    mine = cells_of(solver.probabilities(tab.position(10)) == 1)[0]
    tab.hold(mine)
    assert tab.cells()[mine] == "flag" and "buzz" in tab.page.evaluate("heard")
    tab.solve(10)
    tab.shows("A new best time!")
    tab.settle(800)
    tab.press("name")
    expect(tab.page.get_by_role("textbox", name="Your name")).to_be_focused()
    keyboard = tab.page.context.new_cdp_session(tab.page)
    keyboard.send("Input.imeSetComposition", {"text": "li", "selectionStart": 2, "selectionEnd": 2})
    tab.settle()
    tab.page.keyboard.insert_text("李")
    tab.page.keyboard.type(" <b>", delay=20)
    tab.key("Enter")
    assert "李 <b>" in tab.page.locator("main").aria_snapshot()


def test_the_first_lesson_is_taken_by_touch(profile, url):
    tab = Tab(profile(phone(360, 640)), url)
    tab.press("next_stop")
    work_through(tab)
    assert tab.screen == "LessonDone"
    tab.settle(1000)
    tab.reload()
    tab.press("learn")
    assert f"Next {lessons()[1].title}" in " ".join(tab.text.split())


def test_every_screen_opens_on_a_phone(profile, url, tmp_path):
    tab, seen = Tab(profile(phone(360, 640, density=1)), url), set()
    for sight in tour(tab, tmp_path):
        assert "Something went wrong" not in tab.text, sight
        seen.add(tab.screen)
    # Each of these but Unsaved, which needs an Exit, has the same parts as one that was seen.
    assert screens() - seen <= {
        "Message",
        "Unsaved",
        "ParLoss",
        "MomentReview",
        "LessonFirst",
        "RunResults",
    }


DEALS = """
import json
from datetime import date
from minesweeper import *
from minesweeper.model import Daily

boards = [Daily(date(2026, 3, day)).deal()[0] for day in range(2, 9)]
for rules in (STANDARD, NO_GUESS, CASUAL, CLASSIC):
    for level, seed in ((BEGINNER, 0), (INTERMEDIATE, 7), (EXPERT, 2**40 + 1)):
        game = Game(level, rules, seed=seed)
        game.open((4, 5))
        boards.append(game.board)
answer = json.dumps([board.mines.tolist() for board in boards])
"""


def test_seeds_and_dates_deal_the_same_boards_as_on_the_desktop(tab):
    exec(DEALS, desktop := {})
    assert tab.python(f"{DEALS}answer") == json.loads(desktop["answer"])


@pytest.mark.parametrize(("theme", "colour"), [(0, True), (1, False), (2, True)])
def test_the_canvas_looks_like_the_desktops_window(tab, player, theme, colour):
    def assert_alike():
        player.settle(), player.wait(3000), tab.settle(3000 * (not colour) or 700)
        ours = Image.open(BytesIO(tab.page.screenshot())).convert("RGB").reduce(10)
        theirs = Image.fromarray(player.pixels().swapaxes(0, 1)).reduce(10)
        assert np.percentile(abs(np.int16(ours) - np.int16(theirs)), 99) < 12

    for control in ["settings", *["theme.next"] * theme, *["colour"] * (not colour), "back"]:
        player.click(control), tab.press(control)
    position = "5x6/6\n......\n......\n1221..\n0001..\n0001..\n"
    player.app.router.show(formats.parse(position)), paste(tab, position)
    player.settle(), tab.shows("A position to study")
    player.move("face"), tab.control("face").hover()
    for keys in ("o", "hhh"):
        for key in keys:
            player.key(key), player.settle(), tab.key(key)
        assert_alike()


@pytest.mark.parametrize("code", ["", NO_SWITCHING])
def test_slow_work_shows_progress_and_can_be_cancelled(profile, url, code):
    tab = Tab(with_worker_code(profile(service_workers="block"), code), url)
    tab.press("difficulty", "mode.no-guess", "grade.evil")
    tab.key("c")
    ask_for_endless_work(tab)
    tab.page.wait_for_timeout(1000)
    tab.page.get_by_role("button", name="Cancel").click()
    expect(tab.page.get_by_role("button", name="Cancel")).to_be_hidden()
    tab.settle()
    tab.key("Escape")
    tab.press("difficulty", "mode.standard")
    tab.key("Escape")
    begin(tab)
    tab.key("h", "h")
    expect(tab.control("got_it")).to_be_attached()
    expect(card(tab)).to_be_hidden()


def test_a_hold_that_had_to_wait_is_still_a_hold(profile, url):
    tab = Tab(profile(phone()), url)
    cells = begin(tab)
    covered = next(cell for cell, name in cells.items() if name == "covered")
    stall = "for (const end = Date.now() + 1500; Date.now() < end; );"
    tab.page.workers[0].evaluate(f"void setTimeout(() => {{ {stall} }})")
    tab.hold(covered, ms=1000)
    tab.settle(500)
    assert tab.cells() == cells | {covered: "flag"}


def test_back_is_escape_until_the_menu_and_a_hidden_tab_pauses(tab):
    begin(tab)
    tab.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    tab.shows("The clock is stopped.")
    tab.key("t")
    for sign in ("board", "continue"):
        tab.page.evaluate("history.back()")
        tab.control(sign).wait_for()
        tab.settle()
    assert not tab.has("exit")
    tab.page.go_back()
    assert tab.page.url == "about:blank"


def test_quick_typing_goes_to_the_right_fields(tab):
    for key in (*"c12", "Tab", *"1x4", "Tab", *"20", "Enter"):
        tab.page.keyboard.press(key)
    tab.shows("12 × 14 / 20")


def test_the_browser_keeps_its_own_shortcuts(tab):
    tab.page.evaluate("addEventListener('keydown', e => window.taken = e.defaultPrevented)")
    for key, ours in {"Control+f": False, "F7": False, "Control+o": False, "F2": True}.items():
        tab.key(key)
        assert tab.page.evaluate("taken") is ours, key
    tab.shows("Open any cell")


def test_a_screen_reader_presses_controls_and_cells_and_hears_the_result(tab):
    paste(tab, WALL)
    tab.page.get_by_role("gridcell", name="row 4 column 3").evaluate("cell => cell.click()")
    expect(tab.page.locator("[aria-live]")).to_contain_text("Opened 10 cells.")
    expect(tab.page.get_by_role("gridcell", name="row 4 column 3")).to_be_focused()
    tab.key("ArrowUp")
    expect(tab.page.get_by_role("gridcell", name="row 3 column 3: 2")).to_be_focused()
    tab.page.get_by_role("button", name="Pause").evaluate("button => button.click()")
    tab.shows("The clock is stopped.")


def test_files_come_by_the_chooser_and_many_leave_as_one_archive(tab, tmp_path):
    for name in ("Ada", "Bex"):
        record = played(name=name, ms=5000 + ord(name[0]))
        formats.write(formats.ReplayFile(record), tmp_path / f"{name}.rawvf")
    formats.write(formats.ReplayFile(record), tmp_path / "binary.evf")
    tab.press("scores", "tab.games", "imports")
    choose(tab, "files", *tmp_path.glob("*.*"))
    tab.shows("Imported 2 games.")
    assert "the desktop game reads" in tab.text
    tab.press("games", "export", "which.listed")
    with ZipFile(download(tab, "rawvf", tmp_path)) as archive:
        assert sorted(name.split("-")[-4] for name in archive.namelist()) == ["Ada", "Bex"]


def test_copying_works_without_a_secure_context(profile, url):
    tab = Tab(profile(), url.replace("127.0.0.1", PLAIN_HOST))
    paste(tab, "3x3/1\n...\n.1.\n...\n")
    tab.shows("A position to study")
    tab.key("Control+c", "Escape")
    assert "A position to study" not in tab.text
    tab.key("Control+v")
    tab.shows("A position to study")


@pytest.mark.parametrize("stalls", ["page", "worker"])
def test_a_tap_that_had_to_wait_is_still_a_tap(profile, url, stalls):
    tab = Tab(profile(phone()), url)
    covered = next(cell for cell, name in begin(tab).items() if name == "covered")
    stall = "for (const end = Date.now() + 380; Date.now() < end; );"
    if stalls == "page":
        tab.page.evaluate(f"onpointerdown = () => void setTimeout(() => {{ {stall} }}, 20)")
    else:
        listen = "addEventListener('message', ({ data }) => data[3] === 'DOWN' && %s)"
        tab.page.workers[0].evaluate(listen % f"setTimeout(() => {{ {stall} }}, 20)")
    tab.hold(covered, ms=150)
    tab.settle(500)
    assert tab.cells()[covered] not in ("covered", "flag")
