"""Plays the real game and saves the README's pictures: python -m tools.pictures"""

import os
import time
from datetime import timedelta
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
import pygame
from PIL import Image

from minesweeper import EXPERT, INTERMEDIATE, Level, solver
from minesweeper.formats import PositionFile
from minesweeper.learn.lessons import lessons
from minesweeper.learn.progress import Progress
from minesweeper.learn.puzzles import make_puzzle
from minesweeper.model.record import local_time
from minesweeper.race.protocol import RoomAddress
from minesweeper.solver.proof.beats import Technique
from minesweeper.storage.progress import Attempt
from minesweeper.ui.scenes.routes import Deal, EnterRoom, Go, OpenPicture

from .driver import LEFT, RIGHT, Driver, driving
from .players import scripted
from .web.tab import Tab, chromium, phone, serving

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "images"
FRAME_MS = 66


class Film:
    def __init__(self, player: Driver) -> None:
        self.player = player
        self.frames: list[Image.Image] = []

    def roll(self, ms: int) -> None:
        for _ in range(ms // FRAME_MS):
            self.player.wait(FRAME_MS)
            self.frames.append(photograph(self.player))

    def save(self, name: str) -> None:
        first, *rest = self.frames
        first.save(
            FOLDER / name,
            save_all=True,
            append_images=rest,
            duration=FRAME_MS,
            quality=70,
            kmax=999,
        )


def photograph(player: Driver) -> Image.Image:
    surface = player.window.surface
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def snap(player: Driver, name: str) -> None:
    player.settle()
    player.wait(800)
    photograph(player).save(FOLDER / f"{name}.png", optimize=True)


def follow_hint(player: Driver, ms: int) -> None:
    steps = solver.hint(player.game.position)
    flags = {cell: RIGHT for step in steps for cell in step.mines if cell not in player.game.flags}
    for cell, button in (*flags.items(), (steps[-1].safe[0], LEFT)):
        player.now += ms
        player.click(cell, button)


def needs_two_numbers(player: Driver) -> bool:
    return solver.hint(player.game.position)[-1].technique != "all-safe"


def film_a_win(player: Driver) -> None:
    film, hinted = Film(player), False
    player.go(Deal(INTERMEDIATE, seed=2))
    film.roll(500)
    player.click((8, 8))
    while player.screen == "Play":
        film.roll(FRAME_MS)
        if not hinted and needs_two_numbers(player):
            hinted = True
            player.key("h")
            player.settle()
            coach = player.board_scene.coach
            while coach.has_more or not player.game.helped:
                player.key("h")
                player.settle()
                film.roll(2600 if coach.picture.beat else 1000)
        follow_hint(player, 150)
    player.settle()
    film.roll(3000)
    film.save("play.webp")


def photograph_a_loss(player: Driver) -> None:
    chance = Random(1)
    player.go(Deal(EXPERT, seed=3))
    player.key("space")
    player.settle()
    while player.game.field.opened < 220 or not needs_two_numbers(player):
        follow_hint(player, round(chance.expovariate(1 / 400)))
    player.key("o")
    snap(player, "odds")
    certain = solver.probabilities(player.game.position) == 1
    covered = [cell for cell in player.covered(mines=True) if cell not in player.game.flags]
    player.click(next(cell for cell in covered if certain[cell]))
    snap(player, "loss")
    player.store.settings.theme = "harbour"
    player.key("v")
    player.settle()
    player.key("k")
    snap(player, "review")


def photograph_learn(player: Driver) -> None:
    player.store.settings.theme = "night-sea"
    player.go(Go.MENU)
    progress = Progress(player.store)
    for lesson in lessons()[:4]:
        progress.reach(lesson, len(lesson.parts))
    for number in range(40):
        progress.note(Attempt("1-1", number % 5 != 2, 5000, progress.rating.aim))
    progress.note_rush(23)
    player.wait(0)
    player.click("learn")
    player.settle()
    snap(player, "learn")
    player.click("stop.chains")
    player.key("return", "return")
    snap(player, "lesson")


def photograph_a_proof(player: Driver) -> None:
    puzzle = make_puzzle("chain", 8, Level(9, 14, 26)).flagged()
    player.app.router.show(PositionFile(puzzle.position, puzzle.flags))
    player.settle()
    player.key("h")
    player.settle()
    coach = player.board_scene.coach
    while not ((beat := coach.picture.beat) and beat.broken):
        player.key("h")
    snap(player, "proof")


def photograph_a_reading(player: Driver) -> None:
    """A screenshot of another game of ours, in the Classic theme, as Study reads it."""
    player.store.settings.theme = "classic"
    player.go(Deal(INTERMEDIATE, seed=2))
    player.click((8, 8))
    for _ in range(24):
        follow_hint(player, 150)
    player.wait(800)
    pixels = np.array(photograph(player))
    player.store.settings.theme = "night-sea"
    player.go(OpenPicture(pixels))
    snap(player, "study")


def photograph_a_career(player: Driver) -> None:
    """Three months of a scripted player who grows quicker, and is slow on patterns."""

    def thinking(pace: float, technique: Technique | None, reduced: bool) -> int:
        return round(pace * (230 if technique is Technique.ALL_SAFE else 600 + 1300 * reduced))

    for day in range(270):
        think = partial(thinking, 1.3 - day / 700)
        date = local_time() - timedelta(hours=8 * (270 - day))
        player.store.save(scripted(EXPERT, day, think, 0.02, day % 4 > 0, date=date))
    player.store.settings.mode = "standard"
    player.store.settings.level = "expert"
    player.go(Go.MENU)
    player.go(Go.GAMES)
    for name in ("level", "expert", "result", "won", "sort.time"):
        player.settle()
        player.click(name)
    player.wait(1000)
    snap(player, "games")
    player.click("tab.progress")
    snap(player, "progress")


def photograph_a_race(player: Driver) -> None:
    """A room on a real server, on the real clock, in which two rivals are ahead and behind."""
    with serving() as server:
        player.go(EnterRoom(RoomAddress(server.url, "")))
        player.settle()
        for name in ("level.expert", "add_rival", "add_rival", "ready"):
            for _ in range(8):
                time.sleep(0.1)
                player.wait(100)
            player.click(name)
        while player.screen != "Racing" or player.game.field.opened < 230:
            time.sleep(0.4)
            player.wait(400)
            if player.screen == "Racing" and player.game.first_open:
                follow_hint(player, 0)
        snap(player, "race")
        player.stack.clear()


def photograph_a_phone() -> None:
    """Four sights of the built site, side by side."""
    shots = []
    with serving() as server, chromium() as browser:
        tab = Tab(browser.new_context(**phone()), server.url)

        def shoot() -> None:
            tab.settle(500)
            shots.append(Image.open(BytesIO(tab.page.screenshot())).reduce(2))

        shoot()
        tab.press("difficulty", "mode.no-guess", "level.expert", "play")
        tab.dig((12, 7))
        for _ in range(7):
            tab.settle(500)
            odds = solver.probabilities(tab.position(99))
            for row, col in np.argwhere(odds == 0).tolist():
                tab.dig((row, col))
        tab.press("tap.flag")
        for row, col in np.argwhere(odds == 1).tolist():
            tab.dig((row, col))
        tab.press("tap.dig")
        shoot()
        tab.press("hint", "hint", "hint", "hint")
        shoot()
        tab.press("game", "beginner")
        tab.dig((4, 4))
        tab.settle(14_000)
        tab.solve(10)
        shoot()
    sheet = Image.new("RGB", (410 * len(shots) + 20, 884), "#050a14")
    for number, shot in enumerate(shots):
        sheet.paste(shot, (20 + 410 * number, 20))
    sheet.save(FOLDER / "phone.png", optimize=True)


def main() -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with driving(size=(1280, 720)) as player:
        player.store.settings.mode = "no-guess"
        film_a_win(player)
        photograph_a_loss(player)
        photograph_learn(player)
        photograph_a_proof(player)
        photograph_a_reading(player)
        photograph_a_career(player)
        photograph_a_race(player)
    photograph_a_phone()


if __name__ == "__main__":
    main()
