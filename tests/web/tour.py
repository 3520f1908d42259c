"""A way through every screen in the browser, which yields the name of each sight."""

import numpy as np
from PIL import Image

from minesweeper import Level, formats, solver
from minesweeper.formats.link import to_link

from ..helpers import played
from .helpers import WALL, ask_for_endless_work, begin, choose, paste, screenshot_of


def tour(tab, folder):
    for part in (pages, playing, studying, racing, learning, scores):
        while tab.screen != "Menu":
            tab.back()
        for sight in part(tab, folder):
            yield f"{part.__name__}-{sight}"


def from_menu(tab, name):
    """Choose an item of the Game menu, or of Help where that is a menu of its own."""
    tab.press("game")
    tab.press(*(() if tab.has(name) else ["help"]), name)


def pages(tab, folder):
    yield "menu"
    tab.press("how_to")
    yield "how-to"
    tab.press("back", "settings")
    yield "settings"
    for name in ("backup", "speed"):
        tab.press(name)
        yield name
        tab.back()
    tab.press("back", "difficulty", "mode.no-guess")
    yield "difficulty"
    tab.press("grade.evil", "level.custom", "play")
    yield "custom"
    ask_for_endless_work(tab)
    tab.control("screen Waiting").wait_for(state="attached")
    yield "waiting"
    tab.back()
    from_menu(tab, "difficulty")
    tab.press("mode.standard")


def playing(tab, folder):
    begin(tab)
    yield "expert"
    tab.press("game")
    yield "menu"
    tab.back()
    from_menu(tab, "about")
    yield "about"
    tab.press("ok")
    yield "paused"
    tab.press("pause", "hint")
    yield "offer"
    tab.press("hint", "hint", "hint")
    yield "proof"
    tab.back()
    from_menu(tab, "odds")
    yield "odds"
    paste(tab, WALL)
    tab.dig((3, 2))
    tab.dig((1, 1))
    tab.settle(1000)
    yield "loss"
    tab.press("review")
    tab.settle(1000)
    yield "review"
    tab.back()  # from the fatal move, at which it opens
    tab.press("export") if tab.has("export") else from_menu(tab, "export")
    yield "export"
    tab.back()
    paste(tab, "3x4/2\n....\n1221\n0000\n")
    yield "study"
    from_menu(tab, "difficulty")
    tab.press("mode.no-guess", "grade.any", "level.beginner", "play")
    tab.dig((4, 4))
    tab.settle(500)
    tab.solve(10)
    tab.settle(800)
    yield "win"
    from_menu(tab, "for_par")
    tab.control("screen ParPlay").wait_for(state="attached")
    yield "par"
    tab.settle(500)
    tab.dig((4, 4))
    tab.solve(10)
    tab.settle(800)
    yield "par-won"
    tab.press("par")
    tab.control("screen ParReview").wait_for(state="attached")
    yield "par-watched"


def studying(tab, folder):
    tab.press("study")
    yield "start"
    choose(tab, "picture", screenshot_of(folder, Level(10, 12, 15))[0])
    tab.control("screen Editor").wait_for(state="attached")
    yield "reading"
    tab.press("corners")
    yield "corners"
    tab.back()
    tab.press("hint")
    yield "total"
    tab.back()
    tab.back()
    Image.new("RGB", (99, 99)).save(blank := folder / "blank.png")
    choose(tab, "picture", blank)
    tab.shows("No board was found")
    yield "unread"
    tab.press("ok", "grid", "size")
    yield "size"
    tab.press("ok", "tile.1")
    tab.dig((2, 2))
    yield "editor"
    tab.press("hint")
    tab.back()
    tab.settle(800)
    tab.press("share")
    yield "share"


def racing(tab, folder):
    tab.press("race")
    yield "chooser"
    tab.press("join")
    yield "join"
    tab.back()
    tab.press("challenge")
    yield "send"
    tab.back()
    tab.press("host")
    tab.press("add_rival")
    tab.shows("Rival")
    yield "room"
    tab.press("ready")
    tab.shows("Get ready")
    yield "countdown"
    tab.settle(3500)
    yield "race"
    tab.press("leave")
    tab.settle(400)
    tab.press("yes")
    yield "standings"
    tab.press("back", "back", "back")
    paste(tab, to_link(played(), "Bex"))
    tab.shows("Bex")
    yield "challenge"


def work_through(tab):
    """Do the exercises of a lesson or of a run, by trial and error where logic does not tell."""
    while tab.screen == "ExerciseScene":
        if not tab.has("back") or tab.has("go_on"):  # nothing is asked for now
            tab.press(next(filter(tab.has, ("go_on", "hint", "got_it"))))
            tab.settle(100)
        else:
            tab.settle(750)  # a new exercise ignores the first presses
            _try_cells(tab)


def _try_cells(tab):
    cells = tab.cells()
    left = int(tab.control("mines_left").text_content().split()[-1])
    odds = solver.probabilities(tab.position(left + [*cells.values()].count("flag")))
    covered = [cell for cell, name in cells.items() if name.startswith("covered")]
    for cell in sorted(covered, key=lambda cell: np.nan_to_num(odds[cell])):
        tab.dig(cell)
        tab.settle()
        if tab.has("go_on") or tab.cells().keys() != cells.keys() or tab.cells()[cell] != "covered":
            return
        if tab.has("got_it"):
            tab.back()


def learning(tab, folder):
    tab.press("learn")
    yield "overview"
    tab.press("next")
    yield "lesson"
    work_through(tab)
    yield "lesson-done"
    tab.back()
    tab.press("calendar")
    yield "calendar"
    tab.press("back", "puzzles")
    tab.control("screen ExerciseScene").wait_for(state="attached")
    yield "puzzle"
    tab.settle(800)
    tab.press("hint", "lesson")
    yield "aside"
    while tab.screen != "Learn":
        tab.back()
    tab.press("stop.numbers")
    yield "lesson-again"
    tab.press("back", "rush")
    tab.control("screen RushScene").wait_for(state="attached")
    yield "rush"
    tab.settle(750)
    _try_cells(tab)
    tab.press("stop")
    yield "rush-results"


def scores(tab, folder):
    formats.write(formats.ReplayFile(played(name="Bex")), replay := folder / "one.rawvf")
    tab.press("scores")
    yield "top-ten"
    tab.press("tab.records")
    yield "records"
    tab.press("tab.progress")
    yield "progress"
    tab.press("tab.games")
    yield "games"
    for name in filter(tab.has, ("sort", "filters", "level")):
        tab.press(name)
        yield name
        tab.back()
    tab.press(*filter(tab.has, ["filters"]), "bbbv")
    yield "bbbv"
    while tab.screen != "Scores":
        tab.back()
    tab.press("export")
    yield "export"
    tab.press("back", "imports")
    choose(tab, "files", replay)
    tab.shows("Imported 1 game.")
    yield "imported"
    tab.press("back")
    yield "imports"
    tab.press(tab.page.locator('[data-id^="remove."]').first.get_attribute("data-id"))
    yield "remove"
    while tab.screen != "Menu":
        tab.back()
    tab.key("Shift")
    tab.press("settings", "keys")
    yield "keys"
