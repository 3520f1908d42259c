"""Importing, `progress`, the tables of 100,000 games, and what live figures cost a click."""

import os
import sqlite3
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from timeit import repeat
from zipfile import ZipFile

import ms_toollib
import numpy as np
import psutil

from minesweeper import EXPERT
from minesweeper.background import running_jobs
from minesweeper.career.judging import judge_games
from minesweeper.desktop.loop import favour_frames
from minesweeper.formats import ReplayFile, read
from minesweeper.formats.evf import to_evf
from minesweeper.formats.toollib import READERS
from minesweeper.model.figures import LIVE_FIGURES
from minesweeper.storage.store import Store
from minesweeper.ui.geometry import Vector2
from minesweeper.ui.scenes.routes import Deal, Go

from ..driver import Driver, driving
from ..players import scripted
from .frames import FRAME
from .odds import peer_review_seconds
from .x_server import x_server

Row = tuple[str, float, float] | tuple[str, float, float, str]

BEGINNERS = ("beginner-03.avf", "beginner-06.rmv")
OTHERS = ("intermediate-02.rmv", "expert-01.avf", "intermediate-02.rmv", "expert-10.evf")
MIXED = [name for other in OTHERS for name in (*BEGINNERS, other)]
SHORT = ["beginner-09.evf"]
GAMES = 100_000


def measure() -> Iterator[Row]:
    with x_server(), TemporaryDirectory() as folder:
        favour_frames()
        yield from _clicks()
        yield _progress(Path(folder, "progress"))
        yield from _tables(Path(folder, "store"))
        mixed = _replays(Path(folder, "mixed", "5000"), MIXED, 5000)
        ours, theirs = _import(mixed)[0], _by_the_library(mixed)
        yield "Importing 5,000 replays, beside ms-toollib's reading", ours, theirs, "s"
        few, many = (_import(_replays(Path(folder, str(n)), SHORT, n))[1] for n in (5000, 50_000))
        yield "Peak memory importing 50,000, beside 5,000", many, few, "MiB"


# Importing


def _replays(folder: Path, names: list[str], count: int) -> Path:
    """Copies of real games, as EVF. Each pauses for another time at its end, and so is new."""
    folder.mkdir(parents=True)
    samples = Path(os.environ["MINESWEEPER_SAMPLES"], "replays")
    files = {name: to_evf(read(samples / name)) for name in names}
    for number, name in enumerate(islice(cycle(names), count)):
        data, pause = files[name], b"\xff" + number.to_bytes(2)
        (folder / f"{number}.evf").write_bytes(data[:-9] + pause + data[-9:])
    return folder


def _import(folder: Path) -> tuple[float, float]:
    """The whole command's seconds, and the most that it and its workers held at once."""
    command = [sys.executable, "-m", "minesweeper", "import", folder, "--data-dir", f"{folder}.d"]
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
        assert process.stdout.read() == f"Imported {int(folder.name):,} games.\n".encode()
    return time.perf_counter() - began, peak / 2**20


def _by_the_library(folder: Path) -> float:
    began = time.perf_counter()
    for path in folder.iterdir():
        video = getattr(ms_toollib, READERS[path.suffix])(raw_data=path.read_bytes())
        video.parse()
        video.analyse()
    return time.perf_counter() - began


# The coach


def _progress(folder: Path) -> Row:
    """The whole command on one real player's Expert wins, from Python's start to its answer."""
    with ZipFile(Path(os.environ["MINESWEEPER_SAMPLES"], "players", "player-f.zip")) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if "expert" in name])
    command = [sys.executable, "-m", "minesweeper", "progress", folder, "--json"]
    ours = median(repeat(partial(subprocess.check_output, command), number=1, repeat=3))
    replays = [each for each in map(read, folder.iterdir()) if isinstance(each, ReplayFile)]
    theirs = sum(peer_review_seconds(each.record.game) for each in replays)
    return f"`progress` on {len(replays)} Expert games, beside ms-toollib's odds", ours, theirs


# The tables


def _fill(folder: Path) -> None:
    """Judged Expert wins, copied with other times and dates: one table is the hardest case."""
    with closing(Store(folder)) as store:
        store.settings.level = "expert"
        games = (scripted(EXPERT, seed, flags=seed % 2 == 0) for seed in range(99))
        for record in islice((each for each in games if each.result == "won"), 10):
            store.save(record)
        deque(judge_games(store))
    with closing(sqlite3.connect(store.path)) as db, db:
        for table, own in (("games", 2), ("boards", 1), ("logs", 1), ("habits", 1)):
            rows = db.execute(f"SELECT * FROM {table}").fetchall()
            copies = ((*[n] * own, *rows[n % 10][own:]) for n in range(11, GAMES + 1))
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", copies)
        db.execute(
            """UPDATE games SET ms = 50000 + id * 7919 % 30011, name = 'Player ' || (id * 31 % 500),
            date = strftime('%Y-%m-%dT%H:%M:%S+00:00', julianday() - id * 7919 % 99991 / 160.0)"""
        )


def _until_shown(player: Driver, act: Callable[[], object], stalls: list[float]) -> float:
    """The seconds from an input to the frame with its answer. The window draws on meanwhile."""
    began, steps = time.perf_counter(), len(player.laps)
    act()
    while any(job.running for job in running_jobs if job is not player.store.writer.job):
        time.sleep(0.004)
        player.wait(0)
    stalls += player.laps[steps:]
    return time.perf_counter() - began


def _tables(folder: Path) -> Iterator[Row]:
    _fill(folder)
    times, stalls = dict[str, list[float]](), list[float]()
    with driving(folder) as player:

        def timed(what: str, *clicks: str) -> None:
            for each in clicks[:-1]:
                player.click(each)
            act = partial(player.click, clicks[-1])
            times.setdefault(what, []).append(_until_shown(player, act, stalls))

        for _ in range(5):
            player.go(Go.SCORES)
            player.settle()
            for tab in ("games", "records", "progress"):
                timed(f"Opening {tab.title()}", f"tab.{tab}")
                player.settle()
            timed("Progress: the last 365 days", "days", "365")
            player.click("tab.games")
            for column in ("time", "speed", "efficiency", "name", "notes", "date"):
                timed(f"Games: sorting by {column}", f"sort.{column}")
            for chip, option in (("result", "won"), ("no_flags", "none"), ("days", "365")):
                timed("Games: a filter", chip, option)
        for what, each in times.items():
            yield f"{what}, median", median(each), FRAME
        yield "The longest frame meanwhile", max(stalls), FRAME

        chance, table = Random(1), player.rect("games")
        scrolls: dict[str, Callable[[], object]] = {
            "the wheel": partial(player.wheel, -1),
            "Page Down": partial(player.key, "page down"),
            "the bar": lambda: player.click(
                Vector2(table.right - 4, chance.randrange(table.top, table.bottom))
            ),
        }
        for what, scroll in scrolls.items():
            steps = len(player.laps)
            for _ in range(300):
                scroll()
            yield (
                f"Scrolling by {what}, 95th percentile",
                float(np.percentile(player.laps[steps:], 95)),
                FRAME,
            )


# Live figures


def _clicks() -> Iterator[Row]:
    """The same games with and without, in turn. Frames pass between the clicks, as they do."""
    chance, times = Random(1), {True: list[float](), False: list[float]()}
    with driving() as player:
        player.store.settings.figures = [each.key for each in LIVE_FIGURES]
        for seed, on in ((seed, on) for seed in range(6) for on in (True, False)):
            player.store.settings.show_figures = on
            player.go(Deal(EXPERT, seed))
            player.key("space")
            time.sleep(0.3)
            chance.seed(seed)
            while player.screen == "Play" and (cells := player.covered(mines=False))[1:]:
                for act in (player.down, player.up):
                    for _ in range(chance.randrange(3, 12)):
                        player.wait(16)
                    player.now += chance.randrange(16)
                    act(cells[len(cells) // 3])
                    times[on].append(player.laps[-1])
    for name, middle in (("median", median), ("mean", mean)):
        yield (
            f"A click with every figure on, beside none, {name}",
            middle(times[True]),
            middle(times[False]),
        )
