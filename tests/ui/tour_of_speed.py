"""The part of the tour that only a speed player takes."""

import threading
from datetime import timedelta
from itertools import cycle
from unittest import mock

import pygame

from minesweeper import EXPERT
from minesweeper.career.advice import LossAdvice, PartAdvice, SkillAdvice
from minesweeper.career.coaching import Coaching
from minesweeper.career.comparison import Change, Comparison, NoPeers
from minesweeper.career.importing import ImportStep, Outcome
from minesweeper.career.insight import Insight
from minesweeper.career.moments import Moment
from minesweeper.career.records import BrokenRecords
from minesweeper.engine import Action
from minesweeper.model.figures import EFFICIENCY, LIVE_FIGURES, SPEED, TIME
from minesweeper.model.habits import LossCause
from minesweeper.model.origins import Origin
from minesweeper.model.parts import Part
from minesweeper.model.record import local_time
from minesweeper.model.trend import Trend
from minesweeper.ui.scenes.routes import Go, OpenFiles

from ..career.test_import import folder_of, replay
from ..helpers import played

NAME = "Åðå"


def empty_tables(player):
    player.key("t")
    for tab in ("records", "games", "progress"):
        player.click(f"tab.{tab}")
        player.settle()
        yield f"no-{tab}"
    player.go(Go.IMPORTS)
    player.settle()
    yield "no-imports"
    linux = mock.patch("minesweeper.desktop.file_dialog.sys", platform="linux")
    with linux, mock.patch.dict("os.environ", PATH=""):
        player.click("files")
        player.settle()
    yield "no-dialog"
    player.go(Go.MENU)


def speed_settings(player):
    player.go(Go.SPEED)
    yield "settings"
    player.click("small_beginner")
    player.go(Go.DIFFICULTY)
    yield "small-beginner"
    player.store.settings.figures = [each.key for each in LIVE_FIGURES]
    player.key("f8")
    yield "figures-on"
    player.start("e")
    player.wait(3000)
    yield "live"
    player.click("figure.zini")
    yield "meaning"
    player.wait(6000)
    player.click(player.covered(mines=True)[0])
    player.key("v")
    player.settle()
    yield "review"
    for on, no_flags, figures in (
        *((True, style, [SPEED, EFFICIENCY]) for style in (True, False)),
        *((False, style, [TIME]) for style in (True, False)),
        *((False, True, [figure]) for figure in (SPEED, EFFICIENCY)),
    ):
        player.store.settings.show_figures = on
        with mock.patch(
            "minesweeper.career.records.records_broken_by",
            return_value=BrokenRecords(no_flags, figures, 12, figures),
        ):
            player.start()
            player.win(99_000)
            player.settle()
            player.wait(3000)
        yield "record"
    player.key("f9")
    with mock.patch(
        "minesweeper.career.records.records_broken_by",
        return_value=BrokenRecords(True, [SPEED], 0, [SPEED]),
    ):
        player.start()
        yield "compact"
        player.win(99_000)
        player.settle()
        player.wait(0)
    player.key("f8", "f8", "f9")
    player.store.settings.small_beginner = False


def tables(player):
    for number, origin in enumerate([Origin.DEALT] * 6 + [Origin.KNOWN]):
        record = played(ms=95_000 + number, name=NAME, level=EXPERT, origin=origin)
        record.clicks.left, record.exposed = 321, number == 5
        record.date = local_time() - timedelta(hours=number)
        player.store.save(record)
    player.key("e", "t")
    player.click("tab.records")
    player.settle()
    yield "records"
    player.click("tab.games")
    player.settle()
    player.key("a", mod=pygame.KMOD_LCTRL)
    yield "games"
    for chip in ("level", "mode", "result", "no_flags", "days", "whose", "bbbv"):
        player.click(chip)
        yield chip
        player.key("escape")
    player.click("export")
    yield "export"
    with mock.patch("minesweeper.play.exports.write_export", side_effect=ValueError("0")):
        player.key("escape", "end", "home")
        player.click("export")
        player.click("txt")
        player.settle()
    yield "exported"
    player.key("escape")
    player.click("whose")
    player.click("imported")
    player.settle()
    yield "no-match"
    player.click("tab.progress")
    player.settle()
    player.key("page down", "page down")  # in a small window the chart lies below
    player.click("figure")
    yield "figures"
    player.key("escape", "page up", "page up")
    yield from progress(player)


def progress(player):
    def line(*values):
        points = tuple(enumerate(values))
        return Trend(1e9, 1.1e9, points, points, values[-1], values[-1] - values[0])

    own = dict(zip(Part, (124.9, -4.6, 115.8, 0.4, 15.9, 0.6, 14.2), strict=True))
    peers = dict(zip(Part, (122.7, -5.7, 13.9, 0.1, 13.8, 0.5, 12.7), strict=True))
    moments, losses = (Moment(1, 1, Part.TRAVEL, 900),), dict.fromkeys(LossCause, 1234)
    usual = Insight(EXPERT, 50, 99, losses, 12_345, None, SPEED, line(1, 2))

    def compared(part, idle=None, change=None):
        advice = part and PartAdvice(part, 113, 170, 190, idle, "count", moments)
        leading = Part.WASTED_CLICKS, Part.EXTRA_CLICKS
        return Coaching(50, own, Comparison(peers, bool(idle), part, 12, leading), advice, change)

    changes = [Change(Part.WASTED_CLICKS, 115.8, now, bool(now)) for now in (0, 99, 120)]
    reasons = cycle(NoPeers)
    plain = (
        *(LossAdvice(cause, 40, "count" * (cause < 4), moments) for cause in LossCause),
        *(SkillAdvice("all-safe", 12, guessed, moments) for guessed in (True, False)),
    )
    coached = (
        *map(compared, [Part.WASTED_CLICKS] * 3, Action, changes),
        *map(compared, [*Part, None]),
        *(Coaching(9, own, next(reasons), each, None, 50, True) for each in (*plain, None)),
    )
    unwon = usual._replace(coaching=Coaching(0, None, NoPeers.FEW_WINS, None, games=1), losses={})
    for found in (
        *(usual._replace(coaching=each) for each in coached),
        unwon._replace(trend=Trend()),
        unwon._replace(trend=line(1)._replace(line=())),
        unwon._replace(trend=line(2, 1)),
        unwon._replace(trend=line(1, 1)),
    ):
        with mock.patch("minesweeper.ui.scenes.scores.progress.insight", return_value=found):
            player.context.backlog.left = 12_345
            player.key("f8", "f8")
            player.wait(3000)
            player.settle()
            yield "progress"
    player.context.backlog.left = 0


def imports(player):
    files = {
        f"{number}.txt": replay(NAME * (number % 5) + "Ø" * (number // 5)) for number in range(35)
    }
    source = folder_of(player.folder / "1", files | {"2.jpg": "", "3.rawvf": files["0.txt"]})
    go = threading.Event()

    def stuck(store, paths):
        go.wait()
        yield ImportStep(Outcome.FOUND, 50)
        yield from [ImportStep(Outcome.UNREAD, line="…")] * 41

    with mock.patch("minesweeper.ui.scenes.dialogs.importing.import_files", stuck):
        player.go(OpenFiles([source], True))
        yield "importing"
        go.set()
        player.settle()
        player.wait(200)
    yield "stopped"
    player.drop(source)
    player.wait(200)
    player.click(next(name for name in player.controls if name.startswith("name.")))
    yield "imported"
    player.key("return")
    player.settle()
    yield "listed"
    player.go(Go.IMPORTS)
    player.settle()
    yield "imports"
    player.click("remove.1")
    yield "remove"
    player.click("yes")
    player.settle()


SPEED_PLAY = (speed_settings, tables, imports)
