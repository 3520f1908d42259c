"""A walk past everything that the window can say. It stops, with a name, at each sight."""

import sqlite3
import threading
from contextlib import closing
from unittest import mock

import pygame

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from minesweeper.formats import PositionFile, ReplayFile
from minesweeper.learn.progress import Progress
from minesweeper.model.modes import GRADED, MODES
from minesweeper.model.origins import Origin
from minesweeper.play import findings
from minesweeper.play.findings import Page, PlainFinding
from minesweeper.solver.guess.reasons import Choice, Contest, FiftyFifty, Measure, Payoff
from minesweeper.solver.proof.beats import Beat, Group, Idea, Number, Supposition
from minesweeper.solver.proof.hints import prove
from minesweeper.storage.backup import Added
from minesweeper.storage.damage import Repair
from minesweeper.ui.scenes.learn.overview import Learn
from minesweeper.ui.scenes.routes import Deal, Go, OpenReview, WaitFor
from tools.driver import RIGHT

from ..helpers import mines, played
from ..solver.positions import TELLING, position
from .tour_of_boards import boards_on_a_phone
from .tour_of_learn import LEARN
from .tour_of_pages import pages_on_a_phone
from .tour_of_par import par
from .tour_of_pictures import pictures
from .tour_of_races import RACES
from .tour_of_speed import SPEED_PLAY, empty_tables
from .tour_of_study import study

NAME = "Åðå"  # with no letter that could be English
WALL = "*...* .*.*. ..... ....."
NAMED = [
    (position("...100 ..2111 .1101. ..1011 ..1000", 5), (2, 0)),
    (position("..1000 ..1011 .2211. ...111 ..2100", 5), (3, 1)),
    (position("... 121", 2), (0, 1)),
]
CTRL = pygame.KMOD_LCTRL


def tour(player):
    yield "first-launch"
    player.store.settings.name = NAME
    for part in (
        pages,
        pages_on_a_phone,
        dialogs,
        backups,
        playing,
        boards_on_a_phone,
        advice,
        proofs,
        endings,
        reviews,
        pictures,
        par,
        study,
        *RACES,
        *LEARN,
        *SPEED_PLAY,
        troubles,
    ):
        player.go(Go.MENU)
        player.wait(3000)
        for sight in part(player):
            yield f"{part.__name__}-{sight}"


def pages(player):
    store = player.store
    yield "menu"
    player.key("t")
    yield "no-times"
    yield from empty_tables(player)
    player.key("t")
    for number in range(24):
        level, mode = (BEGINNER, "standard") if number < 20 else (INTERMEDIATE, "no-guess")
        result = "lost" if number % 7 == 0 else "won"
        origin = Origin.KNOWN if number == 22 else Origin.DEALT
        store.save(played(result, 95_000 + number * 7919 % 30_011, NAME, level, mode, origin))
    (paused := played(ms=94_000, name=NAME, mode="casual")).paused = True
    store.save(paused)
    store.save(helped := played(name=NAME))
    store.expose(helped.key)
    store.save(abandoned := played("unfinished", name=NAME * 13, level=Level(100, 100, 2000)))
    store.abandon(abandoned.key)
    player.click("tab.games")
    player.settle()
    yield "games"
    player.click("tab.top")
    yield "top-ten"
    for _ in range(2):
        player.click("mode.next")
    yield "top-ten-paused"
    player.go(Go.DIFFICULTY)
    for mode in reversed(MODES):
        player.click(f"mode.{mode}")
        yield f"difficulty-{mode}"
    player.click("mode.no-guess")
    for grade in reversed(GRADED):
        player.click(f"grade.{grade}")
        yield f"difficulty-{grade}"
    player.key("t")
    yield "graded-top-ten"
    player.store.settings.mode = "standard"
    player.key("f1")
    yield "how-to"
    player.go(Go.SETTINGS)
    yield "settings"
    player.click("cell_size.next")
    yield "settings-fixed-size"
    player.click("cell_size.previous")
    player.click("keys")
    yield "keys"
    player.click("again")
    yield "keys-waiting"
    player.key("space")
    yield "keys-clash"
    for key in ("backspace", "insert", "delete", "home", "end", "page up", "page down"):
        player.click("again")
        player.key(key)
        yield "keys-named"
    player.click("restore")


def dialogs(player):
    player.go(Go.ABOUT)
    yield "about"
    player.key("escape", "c")
    yield "custom"
    player.key("escape")
    player.store.settings.level = "200x200/9000"
    player.store.settings.mode = "no-guess"
    player.key("f2")
    yield "custom-corrected"
    player.key("escape")
    player.store.settings.mode = "standard"
    player.go(WaitFor("…", "", (done := threading.Event()).wait, lambda result: None))
    yield "waiting"
    done.set()
    player.settle()
    for key in "mmllss":
        player.key(key)
        yield f"switch-{key}"


def playing(player):
    player.key("e")
    yield "ready"
    player.key("left")
    yield "ready-by-keys"
    player.tap((8, 15))
    yield "ready-by-touch"
    player.store.settings.round_buttons = True
    player.click((8, 15))
    yield "ready-by-round-buttons"
    player.store.settings.round_buttons = False
    player.key("e")
    for key in "hr":
        player.key(key)
        yield f"too-early-{key}"
    player.wait(3000)
    player.go(Deal(EXPERT, 3))
    player.key("space")
    player.wait(1000)
    yield "expert"
    for menu in ("game", "help"):
        player.click(menu)
        yield f"menu-{menu}"
    player.key("escape")
    player.tap(player.covered(mines=True)[40])
    yield "round-buttons"
    player.key("o")
    player.settle()
    yield "odds"
    yield from odds_that_fail(player)
    player.key("c", mod=CTRL)
    yield "copied"
    with mock.patch("pygame.scrap.put_text", side_effect=pygame.error):
        player.key("c", mod=CTRL)
    yield "not-copied"
    player.wait(3000)
    player.key("p")
    yield "paused"
    player.key("v", mod=CTRL)
    player.settle()
    yield "study"
    player.start("e")
    player.wait(3_600_000)
    player.start("i")
    yield "offered-back"
    saved = player.context.dealer.saved  # as a restart leaves them
    with mock.patch.object(type(saved), "will_give_up_other", False):
        player.key("p")
        yield "left-over"
    player.key("p")
    player.key("f9")
    player.start("i")
    player.key("f9")
    player.wait(6000)
    for key in "hoa":
        player.key(key)
        yield f"warning-{key}"
    player.key("c", "v", mod=CTRL)
    player.settle()
    yield "own-position"
    player.key("r", "h")
    yield "marked-start"
    player.wait(3000)
    player.key("escape")
    yield "continue"
    player.play("*.. ... ...", "casual")
    player.click((1, 1), RIGHT)
    player.click((1, 2), RIGHT)
    yield "no-flags"
    player.click((0, 0))
    player.settle()
    yield "take-back"
    player.store.settings.mode = "casual"
    player.start()
    player.click(mines(player.game)[0])
    player.settle()
    yield "take-back-ranked"
    player.store.settings.mode = "standard"
    player.go(Deal(Level(1000, 1000, 150_000), 1))
    player.key("space")
    player.wait(1_000_000)
    yield "huge"
    player.click(next(filter(player.camera.shows, player.covered(mines=True))))
    player.settle()
    player.wait(1000)
    yield "huge-loss"
    player.key("v")
    player.settle()
    yield "huge-review"


def backups(player):
    player.go(Go.BACKUP)
    yield "dialog"
    player.click("back_up")
    player.settle()
    yield "made"
    with mock.patch("minesweeper.ui.scenes.dialogs.backup.add_backup") as add:
        add.return_value = Added(21, 2, 0, 1, 5, 1, 1, learn=True)
        player.drop(*player.folder.glob("exports/*.msbackup"))
    yield "added"


def odds_that_fail(player):
    def fail(position):
        go.wait()
        raise ValueError("…")

    go = threading.Event()
    with mock.patch("minesweeper.play.coach.probabilities", fail):
        player.key("o", "o")
        yield "odds-pending"
        go.set()
        player.settle()
        yield "no-odds"


def advice(player):
    player.play(WALL)
    player.click((3, 0))
    player.wait(1000)
    proofs = [prove(seen, cell) for seen, cell in (*TELLING, *NAMED)]
    reasons = {each.technique: each for proof in proofs for each in proof}.values()
    for finding in (
        *PlainFinding,
        findings.Unsolved("…"),
        *(findings.BestGuess(0.25, least) for least in (0.25, 0.1)),
        *(FiftyFifty((), (), (), sure, sure) for sure in (True, False)),
        *(Contest(each, *[Choice((0, 0), 0.25, 0.5)] * 2) for each in Measure),
        Contest(Measure.MINE, *[Choice((0, 0), 0.25, 0.5)] * 2, is_mute=True),
        Payoff(3, 0.5, ((0, 0),)),
        *(findings.PoorGuess(0.5, 0.001, sealed) for sealed in (True, False)),
        findings.OpeningGuess(0.25),
        findings.Blunder(None),
        *(findings.Refused(fault, 0.5, 0.1) for fault in findings.WrongAnswer),
        *map(findings.Miscounted, (0, 2)),
        *(findings.FairGuess(0.5, hit, sealed=hit) for hit in (True, False)),
        *(findings.Hesitation(rank, 12_345, None) for rank in range(3)),
        *(kind(each) for kind in (findings.Where, findings.Blunder) for each in reasons),
        *(findings.NeedlessGuess(0.5, each) for each in reasons),
    ):
        player.board_scene.coach.show_from_job(lambda finding=finding: [Page(finding)] * 2)
        player.settle()
        player.post(pygame.WINDOWEXPOSED)
        yield type(finding).__name__.lower()
    for number in (3, None):
        shows = findings.Callout([(0, 0)], None, number)
        page = Page(Payoff(number, 0.5, ((0, 1),)), ring=(0, 0), callouts=[shows])
        player.board_scene.coach.show([page])
        player.post(pygame.WINDOWEXPOSED)
        yield "payoff"


def proofs(player):
    def ask(seen, cell, flags=()):
        player.app.router.show(PositionFile(seen, frozenset(flags)))
        player.settle()
        player.click(cell)
        player.settle()
        yield "answer"
        while player.board_scene.coach.has_more:
            player.key("h")
            yield player.board_scene.coach.page.beat.idea.name if prove(seen, cell) else "layout"

    for seen, cell in (*TELLING, *NAMED, (position(".. 11", 1), (0, 0))):
        yield from ask(seen, cell)
    yield from ask(position("... 111", 1), (0, 0), flags=[(0, 0)])
    reason = prove(*TELLING[4])[0]
    for idea in (Idea.FULL, Idea.DONE):
        crowd = reason.beats[0]._replace(idea=idea, numbers=reason.numbers * 9)
        page = Page(findings.Proved(reason, 1, 1), beat=crowd)
        player.board_scene.coach.show_from_job(lambda page=page: [page])
        player.settle()
        player.post(pygame.WINDOWEXPOSED)
        yield "crowd"
    near, far, group = Number((0, 0), 2, 2), Number((0, 9), 2, 2), Group(((0, 1),), 1)
    for beat in (
        Beat(Idea.TOO_FEW, (near,), suppositions=(Supposition((0, 1), False, ()),)),
        Beat(Idea.AT_MOST, (near,), (group, group)),
        Beat(Idea.AT_LEAST, (far, near), (group, group)),
    ):
        player.board_scene.coach.show([Page(findings.Proved(reason, 1, 1), beat=beat)])
        player.post(pygame.WINDOWEXPOSED)
        yield "rare"
    with mock.patch("minesweeper.solver.proof.deduction.ARGUMENT_STEPS", 0):
        yield from ask(position("1... ....", 1), (0, 3))
        for key in ("escape", *"hhhhhhh"):
            player.key(key)
            player.settle()
            yield "alike"
    for point in (player.click, player.tap, lambda name: player.key("tab", "a")):
        player.key("escape")
        player.wait(1000)
        point("ask")
        yield "which-cell"


def endings(player):
    for name, ms in (("best", 1000), ("second", 2000), ("slow", 999_000)):
        player.start()
        player.win(ms)
        player.settle()
        player.wait(3000)
        yield f"win-{name}"
    player.start()
    player.store.settings.name = ""
    player.win()
    player.settle()
    player.wait(600)
    yield "win-nameless"
    player.store.settings.name = NAME
    player.play("*. .. ..")
    player.click((2, 0))
    player.click((0, 1))
    player.settle()
    yield "win-by-a-guess"
    player.play("*.. ... ...")
    player.click((2, 2))
    player.settle()
    yield "win-without-a-guess"
    player.play(WALL)
    player.click((3, 0))
    player.click((1, 1))
    player.settle()
    player.wait(1000)
    yield "loss"
    player.key("h")
    yield "loss-proof"
    player.key("u")
    yield "practice"


def reviews(player):
    player.start()
    player.go(OpenReview(played("lost", name=NAME)))
    player.settle()
    player.key("u")
    yield "practice-not-saved"
    player.play(WALL)
    for pause, cell in ((500, (3, 0)), (9000, (1, 0)), (2000, (0, 2)), (500, (1, 1))):
        player.wait(pause)
        player.click(cell)
    player.store.settings.cell_size = 96
    player.key("v")
    player.settle()
    player.key("space")
    player.wait(3000)
    yield "playing"
    for key in ("home", "right", "j", "k"):
        player.key(key)
        player.settle()
        yield key
    player.store.settings.cell_size = 0
    player.key("w")
    yield "export"
    player.click("txt")
    player.settle()
    yield "exported"
    for result in ("won", "unfinished"):
        player.app.router.show(ReplayFile(played(result, name="", level=Level(9, 9, 3)), "…"))
        player.settle()
        yield f"warning-{result}"
        player.key("escape")
        yield result


def troubles(player):
    (bad := player.folder / "2").write_text("")
    player.drop(bad)
    yield "bad-file"
    player.store.settings.mode = "no-guess"
    player.start()
    player.go(Go.GAMES)
    player.settle()
    yield "games"
    player.key("v")
    yield "not-over"
    player.restart()
    with closing(sqlite3.connect(player.store.path)) as db:
        with db:
            db.execute("UPDATE logs SET moves = x'00'")
        player.click("continue")
        player.settle()
        yield "cannot-continue"
        player.key("escape")
        player.go(Go.GAMES)
        player.settle()
        player.key("v")
        player.settle()
        yield "cannot-review"
        player.key("escape")
        db.execute("BEGIN IMMEDIATE")
        player.start()
        player.click(mines(player.game)[0])
        player.settle()
        yield "cannot-save"
        player.key("f9")
        yield "cannot-save-compact"
        player.key("f9")
        player.store.save(played(name=NAME))
        player.key("x")
        player.settle()
        yield "unsaved"
        player.key("return")
        player.settle()
        yield "rescued"
        player.key("escape")
    player.store.has_damaged_values = True
    player.wait(0)
    yield "spoilt"
    with closing(sqlite3.connect(player.store.path)) as db:
        player.wait(9000)
        db.execute("PRAGMA user_version = 99")
    for place in (Go.SCORES, Go.DIFFICULTY, Go.CALENDAR):
        player.go(place)
        yield f"unreadable-{place.name}"
    player.go(Learn(player.context, Progress(player.store)))
    player.settle()
    yield "unreadable-progress"
    with player.app.recovering():
        raise RuntimeError
    player.wait(0)
    yield "mishap"
    player.store.db.repaired = Repair(player.folder / "3", 30, player.folder / "4")
    player.wait(3000)
    yield "damaged"
