"""The board on screen: the cells in view, their motion, and the minimap."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import ceil

import numpy as np
import pygame
from pygame import FRect, Rect, Vector2

from ..engine.field import Tile, Tiles
from ..engine.game import Game
from ..engine.grid import neighbour_counts
from ..engine.level import Cell, Level
from ..engine.moves import Kind, Move
from . import atlas
from .camera import Camera
from .controls import Control
from .effects import BLAST_MS, POP_MS, RIPPLE_MS, Ripple, pop_scale
from .widgets import Gui

Source = Callable[[tuple[slice, slice]], Tiles]

MARGIN = 12  # of the bed around the cells


class BoardView:
    def __init__(self, level: Level) -> None:
        self.camera = Camera(level)
        self.still_from = 0  # when the last motion ends
        self._drawn: tuple[tuple[slice, slice], Tiles] | None = None
        self._ripple: Ripple | None = None
        self._pop: tuple[Cell, int] | None = None

    @classmethod
    def of(cls, game: Game) -> "BoardView":
        """A view that looks at where the game was last played."""
        view = cls(game.level)
        if game.last_cell:
            view.camera.look_at(Vector2(game.last_cell).yx)
        return view

    def animate(self, move: Move, now: int, blast: bool = False) -> None:
        self._ripple = self._pop = None
        if move.kind is Kind.FLAG:
            self._pop, self.still_from = (move.cell, now), now + POP_MS
        elif self._drawn and (move.opens or blast):
            self._ripple = Ripple(move.cell, now, BLAST_MS if blast else RIPPLE_MS, *self._drawn)
            self.still_from = now + self._ripple.length

    def draw_hidden(self, ui: Gui) -> None:
        ui.frame(self.camera.visible, MARGIN, "board")
        ui.surface.fill(ui.theme["board"], self.camera.visible)

    def draw(
        self,
        ui: Gui,
        source: Source,
        now: int,
        pressed: Iterable[Cell] = (),
        start: Cell | None = None,
        tint: bool = False,
    ) -> None:
        camera = self.camera
        rows, cols = window = camera.window
        self._drawn = window, source(window)
        looks = self._drawn[1].copy()
        if now >= self.still_from:
            self._ripple = self._pop = None
        if self._ripple and self._ripple.window == window:
            self._ripple.apply(looks, now)
        if tint and camera.size >= 8:
            looks += (looks < _flags_around(source, window)) * np.int8(atlas.CROWDED)

        def swap(cell: Cell, old: tuple[int, ...], new: int) -> bool:
            place = (cell[0] - rows.start) // rows.step, (cell[1] - cols.start) // cols.step
            shown = 0 <= place[0] < looks.shape[0] and 0 <= place[1] < looks.shape[1]
            if found := shown and looks[place] in old:
                looks[place] = new
            return found

        for cell in pressed:
            swap(cell, (Tile.COVERED, Tile.QUESTION), 0)
        if start:
            swap(start, (Tile.COVERED,), atlas.START)
        pop = self._pop if self._pop and swap(self._pop[0], (Tile.FLAG,), Tile.COVERED) else None

        ui.frame(camera.visible, MARGIN, "board")
        with self.clipped(ui):
            picture = atlas.render(ui.theme, looks, ceil(camera.size), rows.start + cols.start)
            ui.surface.blit(picture, camera.rect((rows.start, cols.start)))
            if pop:
                growth = round(camera.size * (pop_scale(now - pop[1]) - 1))
                ui.sprite("tiles/flag", ui.units(camera.rect(pop[0]).inflate(growth, growth)))

    @contextmanager
    def clipped(self, ui: Gui) -> Iterator[None]:
        ui.surface.set_clip(self.camera.visible)
        yield
        ui.surface.set_clip(None)

    def draw_cursor(self, ui: Gui, cell: Cell) -> None:
        place = ui.units(self.camera.rect(cell))
        with self.clipped(ui):
            ui.box(place.inflate(6, 6), line="popup", radius=place.w / 6 + 3, stroke=7)
            ui.box(place.inflate(2, 2), line="text", radius=place.w / 6 + 1, stroke=3)

    def draw_minimap(self, ui: Gui, source: Source, room: FRect) -> None:
        """The whole board, with the part in view framed. Dragging it pans."""
        camera, level = self.camera, self.camera.level
        scale = min(room.w / level.cols, room.h / level.rows) * ui.unit
        place = Rect(0, 0, max(level.cols * scale, 8), max(level.rows * scale, 8))
        place.center = ui.pixels(room).center
        step = ceil(1 / scale)
        picture = atlas.render(ui.theme, source(np.s_[::step, ::step]), 1)
        picture = pygame.transform.scale(picture, place.size)
        picture.set_alpha(None)
        ui.panel(ui.units(place).inflate(14, 14), "popup", 10)
        ui.surface.blit(picture, place)

        across = Vector2(place.w / level.cols, place.h / level.rows).elementwise()
        corner = across * camera.locate(Vector2(camera.visible.topleft)) + place.topleft
        frame = Rect(corner, across * Vector2(camera.visible.size) / camera.size).inflate(4, 4)
        pygame.draw.rect(ui.surface, ui.theme["clue"], frame, max(round(2 * ui.unit), 2))

        def drag(pos: Vector2) -> None:
            camera.look_at((pos - place.topleft).elementwise() / across)

        ui.add(Control("Minimap", place.inflate(12, 12), drag=drag, focusable=False))


def _flags_around(source: Source, window: tuple[slice, slice]) -> Tiles:
    """Counted over a window one cell wider, as flags just out of view count too."""
    rows, cols = window
    top, left = min(rows.start, 1), min(cols.start, 1)
    tiles = source(np.s_[rows.start - top : rows.stop + 1, cols.start - left : cols.stop + 1])
    counts = neighbour_counts((tiles == Tile.FLAG.value) | (tiles == Tile.WRONG_FLAG.value))
    return counts[top : top + rows.stop - rows.start, left : left + cols.stop - cols.start]
