"""The engine against a naive model, which shares no code with it."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, Game

from ..helpers import picture


class Model:
    def __init__(self, rows, cols, mines):
        self.cells = [(row, col) for row in range(rows) for col in range(cols)]
        self.rows, self.cols, self.mines = rows, cols, mines
        self.opened, self.flags, self.hit = set(), set(), set()

    def near(self, cell):
        return {c for c in self.cells if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1}

    def count(self, cell):
        return len(self.near(cell) & self.mines)

    @property
    def status(self):
        if self.hit:
            return "LOST"
        if len(self.opened | self.mines) == len(self.cells):
            return "WON"
        return "PLAYING" if self.opened else "READY"

    def open(self, cell):
        if cell in self.opened | self.flags:
            return
        (self.hit if cell in self.mines else self.opened).add(cell)
        if cell not in self.mines and not self.count(cell):
            for near in self.near(cell):
                self.open(near)

    def flag(self, cell):
        self.flags ^= {cell} - self.opened

    def chord(self, cell):
        if cell in self.opened and len(self.near(cell) & self.flags) == self.count(cell):
            for near in self.near(cell):
                self.open(near)

    def tile(self, cell):
        if cell in self.opened:
            return str(self.count(cell))
        if self.status == "WON":
            return "F"
        if cell in self.flags:
            return "!" if self.hit and cell not in self.mines else "F"
        return "X" if cell in self.hit else "*" if self.hit and cell in self.mines else "."

    def picture(self):
        rows = (range(self.cols) for _ in range(self.rows))
        return " ".join("".join(self.tile((r, c)) for c in row) for r, row in enumerate(rows))

    def least_clicks(self):
        clicks = 0
        for cell in sorted(set(self.cells) - self.mines, key=self.count):
            clicks += cell not in self.opened
            self.open(cell)
        return clicks

    def board(self):
        return Board(
            np.reshape([cell in self.mines for cell in self.cells], (self.rows, self.cols))
        )


@st.composite
def models(draw):
    rows, cols = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    return Model(rows, cols, draw(st.sets(cell, max_size=rows * cols - 1)))


@settings(max_examples=200)
@given(models(), st.data())
def test_any_moves_give_the_models_game(model, data):
    game = Game.on(model.board())
    move = st.tuples(st.sampled_from(["open", "flag", "chord"]), st.sampled_from(model.cells))
    for name, cell in data.draw(st.lists(move, min_size=10, max_size=30)):
        if model.status in ("READY", "PLAYING"):
            getattr(model, name)(cell)
        getattr(game, name)(cell)
        assert (picture(game), game.status.name) == (model.picture(), model.status)
    assert picture(Game.replay(game.board, game.rules, game.moves)) == model.picture()


@settings(max_examples=200)
@given(models())
def test_counts_and_3bv_are_the_models(model):
    board = model.board()
    assert board.counts.ravel().tolist() == [model.count(cell) for cell in model.cells]
    assert board.bbbv == model.least_clicks()
