"""From an input event to its frame on the X server, at 1920 × 1080."""

import time
from collections.abc import Iterator
from itertools import cycle
from random import Random

import numpy as np

from minesweeper import EXPERT, Level, solver
from minesweeper.desktop.loop import favour_frames
from minesweeper.learn.glicko import Rating
from minesweeper.learn.progress import Progress
from minesweeper.learn.puzzle_runs import RatedRun
from minesweeper.play.session import SAVE_EVERY
from minesweeper.ui.geometry import Vector2
from minesweeper.ui.scenes.routes import Deal, ShowRun

from ..driver import LEFT, RIGHT, Driver, driving
from .x_server import x_server

FRAME = 1 / 60
LARGEST = Level(1000, 1000, 150_000)
SAMPLES = 1000


def measure() -> Iterator[tuple[str, float, float]]:
    with x_server(), driving() as player:
        favour_frames()
        for name, level in (("Expert", EXPERT), ("1000×1000", LARGEST)):
            for what, times in (("Clicks", _play(player, level)), *_pan_and_zoom(player)):
                yield f"{what} on {name}, 99th percentile", float(np.percentile(times, 99)), FRAME
        scrubs = float(np.percentile(_scrub(player), 99))
        yield "Scrubbing an Expert review, 99th percentile", scrubs, FRAME
        solves = float(np.percentile(list(_solve(player)), 95))
        yield "From solving a puzzle to the next, 95th percentile", solves, FRAME


def _deal(player: Driver, level: Level, seed: int) -> None:
    player.go(Deal(level, seed))
    player.key("space")
    time.sleep(0.3)  # a player is slower than this to make a second move


def _play(player: Driver, level: Level) -> list[float]:
    """The presses and releases of opens and flags, so far apart that each also saves the game."""
    chance, times = Random(1), list[float]()
    _deal(player, level, 0)
    while len(times) < 2 * SAMPLES:
        if player.screen != "Play":
            _deal(player, level, len(times))
        flag = chance.random() < 0.3
        if cells := player.covered(mines=flag):
            player.camera.reveal(cell := chance.choice(cells))
            for act in (player.down, player.up):
                player.now += SAVE_EVERY
                act(cell, RIGHT if flag else LEFT)
                times.append(player.laps[-1])
            if flag:
                player.click(cell, RIGHT)
        else:
            player.camera.pan(Vector2(500, 500))
    return times


def _pan_and_zoom(player: Driver) -> Iterator[tuple[str, list[float]]]:
    """Through every size of cell, and back. Only a step that moves the board counts."""
    pans, zooms = list[float](), list[float]()
    player.key("0")
    keys = cycle("+" * 22 + "-" * 22)
    while len(zooms) < SAMPLES:
        key = next(keys)
        for turn in (0, 1, 1, -1, -1):
            before = player.camera.board
            player.now += 16
            player.wheel(turn) if turn else player.key(key)
            if player.camera.board != before:
                (pans if turn else zooms).append(player.laps[-1])
    yield "Panning", pans
    yield "Zooming", zooms


def _solve(player: Driver) -> Iterator[float]:
    """Six at each of ten ratings, while the next are made. The hardest get five seconds each."""
    for points in range(600, 2800, 240):
        progress = Progress(player.store)
        progress.ratings.append(Rating(points, 70, has_missed=True))
        player.go(ShowRun(RatedRun(player.store, progress)))
        player.settle()
        for _ in range(6):
            for _ in range(max(20, (points - 1200) // 15)):
                time.sleep(0.05)
                player.wait(50)
            player.click(solver.hint(player.game.position)[-1].safe[0])
            player.key("return")
            began, lap = time.perf_counter(), player.laps[-2]
            if player.screen == "Waiting":
                player.settle()
                lap += time.perf_counter() - began
            yield lap
        player.key("escape")


def _scrub(player: Driver) -> list[float]:
    _deal(player, EXPERT, 1)
    while player.screen == "Play":
        player.now += 300
        player.click(player.covered(mines=False)[0])
    player.key("v")
    player.settle()
    timeline, chance = player.rect("timeline"), Random(1)
    player.down(Vector2(timeline.centerx, timeline.top))
    for _ in range(SAMPLES):
        player.move(Vector2(chance.randrange(timeline.left, timeline.right), timeline.top))
    return player.laps[-SAMPLES:]
