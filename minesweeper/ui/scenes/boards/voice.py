"""What a screen reader is told of a board screen, as things happen on it."""

import numpy as np

from ....engine import Cell, Tiles
from ....play.findings import PlainFinding
from ....text import as_sentence, named, sentences, tr
from ...platform import Device, Node
from ..scene import Scene
from .header import Header
from .shown_board import ShownBoard
from .speech import around_text, board_name, cell_name, cell_of, change_text, grid_of, page_text
from .strip import Strip


class BoardVoice:
    """Tells a screen reader what has changed on a board and in its strip since it last spoke."""

    def __init__(self, scene: Scene, board: ShownBoard) -> None:
        self._scene, self._board, self._view, self._coach = scene, board, board.view, board.coach
        self.introduces_board = True  # False on a screen that takes over the board of the last one
        self._told: list[str] | None = None  # the strip's sentences, when it last spoke

    def grid(self) -> tuple[Node, str] | None:
        """The board as a reader's grid, and the id of its part that has the focus."""
        board = self._board
        if board.hidden:
            return None
        return grid_of(self._view, board.tiles, board.start, self._coach)

    def visit(self, name: str) -> bool:
        """Move the cursor to the part of the grid with this id. False if that is no cell."""
        if cell := cell_of(name):
            self._scene.controls.focus, self._scene.context.device = "", Device.KEYS
            self._view.place_cursor(self._view.camera.as_seen(cell))
        return cell is not None

    def say_around(self) -> None:
        """Read out the cell at the cursor and its neighbours."""
        board, view, reader = self._board, self._view, self._scene.context.window.reader
        if reader.listening and not board.hidden:
            view.show_cursor([self._coach.picture.ring, board.start, *board.subject()[-1:]])
            self._scene.controls.focus, reader.in_use = "", True
            assert view.cursor
            reader.say(around_text(board.camera, board.tiles, view.cursor))

    def news(self, header: Header, strip: Strip) -> str:
        """What has changed on the board, in the strip and on the coach's page."""
        view, before, tiles = self._view, self._view.announced, self._board.tiles(np.s_[:, :])
        old_words, self._told = self._told, (words := self._strip_words(strip))
        if before is None or (old_words is None and self.introduces_board):
            view.announced = tiles
            name = as_sentence(header.caption) if header.caption != strip.title else ""
            return sentences(name, board_name(view.camera.shape), *words)
        moves = ""
        if self._tells_moves:
            view.announced, moves = tiles, self._moves_text(before, tiles)
        if self._scene.unheard:
            counters = {
                tr("Mines left"): str(header.mines),
                header.counts or tr("Time"): header.clock,
            }
            words = [as_sentence(named(*each)) for each in counters.items() if each[1]] + words
        elif old_words and {*old_words} <= {*words}:  # as when a verdict comes late
            words = [each for each in words if each not in old_words]
        return sentences(moves, *words)

    @property
    def _tells_moves(self) -> bool:
        """Whether changes to the tiles are moves, and not the board looking back for a proof."""
        return not (self._board.hidden or self._coach.number or self._coach.asking)

    def _moves_text(self, before: Tiles, after: Tiles) -> str:
        """What has been opened, flagged or hit between these two pictures of the board."""
        return self._change_text(before, after, self._view.cursor)

    def _change_text(self, before: Tiles, after: Tiles, near: Cell | None) -> str:
        """What differs between two pictures of the board, from the cells `near` one outwards."""
        camera = self._view.camera
        seen = camera.block_as_seen(before), camera.block_as_seen(after)
        return change_text(*seen, near and camera.as_seen(near))

    def _cell_name(self, cell: Cell) -> str:
        return cell_name(self._view.camera.as_seen(cell))

    def _strip_words(self, strip: Strip) -> list[str]:
        """The strip as sentences, with what the coach draws and the keys that answer it."""
        page, start = self._coach.page, self._board.start
        if page and page.finding is PlainFinding.THINKING:
            return self._told or []
        marked = start and tr("The marked cell is at {cell}.", cell=self._cell_name(start))
        asks = any(each.primary for each in strip.buttons)
        keys = (named(c.label, c.key) for c in reversed(strip.buttons) if asks and c.key)
        drawn = page_text(self._view.page_as_seen(page or self._coach.picture._replace(marks={})))
        parts = strip.title, strip.aloud or strip.text, drawn, marked, strip.beside_aloud, *keys
        return [as_sentence(each) for each in parts if each]
