"""Plays the real game by posting SDL events, for the benchmarks and the pictures."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame
from pygame.typing import Point

from minesweeper.engine.game import Game
from minesweeper.engine.level import Cell
from minesweeper.storage.store import Store
from minesweeper.ui.app import App
from minesweeper.ui.scenes.board_scene import BoardScene
from minesweeper.ui.scenes.play import Play


class Robot:
    """Its clock moves only when it waits, so that what it does is repeatable."""

    def __init__(self, store: Store, windowed: bool) -> None:
        self.store, self.app = store, App(store, windowed)
        self.flow = self.app.flow
        self.now = 0
        self.wait(0)

    @property
    def scene(self) -> BoardScene:
        assert isinstance(self.flow.scene, BoardScene)
        return self.flow.scene

    @property
    def game(self) -> Game:
        assert isinstance(self.flow.scene, Play)
        return self.flow.scene.game

    def wait(self, ms: int, *events: pygame.Event) -> float:
        """Run one frame, `ms` later, and return the seconds that it took."""
        self.now += ms
        began = time.perf_counter()
        for event in events:
            pygame.event.post(event)
        self.app.step(pygame.event.get(), self.now)
        return time.perf_counter() - began

    def settle(self) -> None:
        """Let work beside the loop finish."""
        time.sleep(0.3)
        self.wait(0)

    def key(self, name: str) -> float:
        facts = {"key": pygame.key.key_code(name), "scancode": 0, "mod": 0}
        return self.wait(0, pygame.Event(pygame.KEYDOWN, facts), pygame.Event(pygame.KEYUP, facts))

    def mouse(self, kind: int, pos: Point, button: int = 1, ms: int = 0) -> float:
        return self.wait(ms, pygame.Event(kind, pos=pos, button=button))

    def click(self, cell: Cell, button: int = 1, ms: int = 0) -> list[float]:
        """The seconds that the press and the release took."""
        self.scene.camera.reveal(cell)
        pos = self.scene.camera.rect(cell).center
        press = self.mouse(pygame.MOUSEBUTTONDOWN, pos, button, ms)
        return [press, self.mouse(pygame.MOUSEBUTTONUP, pos, button)]

    def covered(self, mines: bool) -> list[Cell]:
        """The covered cells in view that hold a mine, or that hold none."""
        assert self.game.board
        rows, cols = window = self.scene.camera.window
        wanted = (self.game.board.mines[window] == mines) & (self.game.position.cells[window] < 0)
        return [(rows.start + row, cols.start + col) for row, col in np.argwhere(wanted).tolist()]


@contextmanager
def robot(folder: Path | None = None, windowed: bool = False) -> Iterator[Robot]:
    with TemporaryDirectory() as empty, closing(Store(folder or Path(empty))) as store:
        player = Robot(store, windowed)
        with closing(player.app):
            yield player
