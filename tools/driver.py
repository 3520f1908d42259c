"""Plays the real game through SDL's event queue, for the tests, the benchmarks and the pictures.

Its clock moves only when it waits, so that what it does is repeatable.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame
from numpy.typing import NDArray

from minesweeper import Board, Game
from minesweeper.background import Job, Task, running_jobs
from minesweeper.desktop.events import EventTranslator, take_events
from minesweeper.desktop.window import DesktopWindow
from minesweeper.engine.level import Cell
from minesweeper.model.modes import MODES
from minesweeper.storage.store import Store
from minesweeper.ui.app import App
from minesweeper.ui.board.camera import Camera
from minesweeper.ui.geometry import Rect, Vector2
from minesweeper.ui.scenes.boards.board_scene import BoardScene
from minesweeper.ui.scenes.boards.header import Header
from minesweeper.ui.scenes.routes import Route
from minesweeper.ui.scenes.scene import Scene
from minesweeper.ui.widgets.labels import Label
from minesweeper.ui.widgets.layout import Target

LEFT, MIDDLE, RIGHT = 1, 2, 3

Where = str | Cell | Rect | Vector2  # a control's id, a cell, or pixels


def finish_jobs(but: Job | None = None) -> bool:
    """Wait until the jobs' work has ended, without applying it. False if there was none."""
    return bool([job.task.wait() for job in running_jobs if job.task and job is not but])


class Driver:
    def __init__(self, folder: Path, size: tuple[int, int] | None = (1280, 720)) -> None:
        """With no size, the game is fullscreen."""
        self.folder, self.now, self.mods = folder, 0, 0
        self.waits_for_store = True  # so that each step finds the last one's changes stored
        self.laps: list[float] = []  # the seconds that each step took to reach the screen
        self._launch(size)

    def _launch(self, size: tuple[int, int] | None) -> None:
        self.store = Store(self.folder)
        self.window = DesktopWindow(self.store.settings, windowed=size is not None)
        self.app, self._translator = App(self.store, self.window), EventTranslator(self.window)
        self.context, self.stack = self.app.context, self.app.stack
        pygame.event.clear()
        self.resize(size) if size else self.wait(0)

    def close(self) -> None:
        self.app.close()
        self.window.close()
        self.store.close()

    def restart(self, fullscreen: bool = False) -> None:
        size = None if fullscreen else self.window.native.size
        self.close()
        self._launch(size)

    # What the player sees

    @property
    def screen(self) -> str:
        return type(self.stack.top).__name__

    @property
    def board_scene(self) -> BoardScene:
        return next(each for each in reversed(self.stack.scenes) if isinstance(each, BoardScene))

    @property
    def game(self) -> Game:
        game: Game = vars(self.board_scene)["game"]
        return game

    @property
    def camera(self) -> Camera:
        return self.board_scene.camera

    @property
    def header(self) -> Header:
        return self.board_scene.header()

    @property
    def controls(self) -> dict[str, Target]:
        return self.stack.top.controls.all

    @property
    def text(self) -> str:
        """All the words on screen, once the jobs have finished."""
        self.settle()
        return self.text_now

    @property
    def text_now(self) -> str:
        layouts = (layout for layer in self.app.screen.layers.values() for layout in layer)
        widgets = (placed.widget for layout in layouts for placed in layout.placed)
        words = (widget.text for widget in widgets if isinstance(widget, Label))
        return " ".join(" ".join(words).split())

    def pixels(self, where: str | Cell | Rect | None = None) -> NDArray[np.uint8]:
        surface = self.window.surface
        return pygame.surfarray.array3d(
            surface.subsurface(self.rect(where or Rect(0, 0, *surface.size)))
        )

    def rect(self, where: str | Cell | Rect) -> Rect:
        if isinstance(where, Rect):
            return where
        return self.controls[where].rect if isinstance(where, str) else self.camera.rect(where)

    def pos(self, where: Where) -> tuple[float, float]:
        return (where.x, where.y) if isinstance(where, Vector2) else self.rect(where).center

    def covered(self, mines: bool) -> list[Cell]:
        """The covered cells in view that hold a mine, or that hold none."""
        assert self.game.board
        rows, cols = span = self.camera.span
        wanted = (self.game.board.mines[span] == mines) & (self.game.position.cells[span] < 0)
        return [(rows.start + row, cols.start + col) for row, col in np.argwhere(wanted).tolist()]

    # Time

    def wait(self, ms: int) -> None:
        self.now += ms
        self._catch_up()
        began = time.perf_counter()
        self.app.step(self._translator.translate_all(take_events()), self.now)
        self.laps.append(time.perf_counter() - began)
        self._catch_up()
        self.app.rest()
        self.window.attach_reader()

    def _catch_up(self) -> None:
        if self.store.behind and self.waits_for_store:
            self.store.flush(patience=0)

    def settle(self) -> None:
        """Let the work beside the loop finish."""
        self.wait(0)  # which may start a job
        while finish_jobs(but=self.store.writer.job) or self.screen == "Waiting":
            self.wait(10 if Task.at_once else 0)  # then a dialog stays for the work's time

    # What the player does

    def queue(self, kind: int, **facts: object) -> None:
        pygame.event.post(pygame.Event(kind, facts))

    def post(self, kind: int, **facts: object) -> None:
        self.queue(kind, **facts)
        self.wait(0)

    def resize(self, size: tuple[int, int]) -> None:
        self.window.native.size = size
        self.post(pygame.WINDOWSIZECHANGED)

    def blur(self) -> None:
        self.post(pygame.WINDOWFOCUSLOST)

    def drop(self, *paths: Path) -> None:
        for path in paths:
            self.queue(pygame.DROPFILE, file=str(path))
        self.wait(0)
        self.settle()

    def move(self, where: Where) -> None:
        self.post(pygame.MOUSEMOTION, pos=self.pos(where))

    def down(self, where: Where, button: int = LEFT) -> None:
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pos(where), button=button)

    def up(self, where: Where, button: int = LEFT) -> None:
        self.post(pygame.MOUSEBUTTONUP, pos=self.pos(where), button=button)

    def click(self, where: Where, button: int = LEFT) -> None:
        pos = Vector2(self.pos(where))
        self.down(pos, button)
        self.up(pos, button)

    def wheel(self, turn: int) -> None:
        self.post(pygame.MOUSEWHEEL, x=0, y=turn)

    def hold(self, mods: int) -> None:
        self.mods = mods
        self.post(pygame.KEYUP, key=pygame.K_LSHIFT, scancode=pygame.KSCAN_LSHIFT, mod=mods)

    def key(self, *names: str, mod: int = 0) -> None:
        for name in names:
            code = pygame.key.key_code(name)
            self.queue(pygame.KEYDOWN, key=code, scancode=0, mod=mod | self.mods)
            self.post(pygame.KEYUP, key=code, scancode=0, mod=self.mods)

    def type(self, text: str) -> None:
        for char in text:
            if char.isascii() and char.isalnum():
                self.key(char.lower())
            self.post(pygame.TEXTINPUT, text=char)

    def finger(self, kind: int, where: Where, finger: int = 0) -> None:
        """A touch, and the mouse event that SDL makes of it."""
        (x, y), (width, height) = self.pos(where), self.window.surface.size
        echo = {pygame.FINGERDOWN: pygame.MOUSEBUTTONDOWN, pygame.FINGERUP: pygame.MOUSEBUTTONUP}
        self.queue(echo.get(kind, pygame.MOUSEMOTION), pos=(x, y), button=LEFT, touch=True)
        self.post(kind, touch_id=1, finger_id=finger, x=x / width, y=y / height)

    def tap(self, where: Where) -> None:
        pos = Vector2(self.pos(where))
        self.finger(pygame.FINGERDOWN, pos)
        self.finger(pygame.FINGERUP, pos)

    # Short cuts to a state of play

    def go(self, to: Route | Scene) -> None:
        self.app.go(to)
        self.wait(0)

    def play(self, layout: str, mode: str = "standard") -> None:
        """Start on a known board, given as rows in which * is a mine."""
        board = Board([[char == "*" for char in row] for row in layout.split()])
        self.app.router.play(self.context.dealer.on(board, None, MODES[mode]))
        self.wait(0)

    def start(self, key: str = "b") -> None:
        """Deal, and open the middle; again if that one click should win."""
        while True:
            self.key(key)
            self.click((4, 4))
            self.settle()
            if self.screen == "Play":
                return

    def win(self, ms: int = 1000) -> None:
        self.wait(ms)
        while self.screen == "Play":
            self.click(self.covered(mines=False)[0])


@contextmanager
def driving(folder: Path | None = None, size: tuple[int, int] | None = None) -> Iterator[Driver]:
    """The game on a store of its own, unless `folder` holds one."""
    with TemporaryDirectory() as empty, closing(Driver(folder or Path(empty), size)) as driver:
        yield driver
