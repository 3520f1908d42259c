"""Positions to prove things in."""

from random import Random

import numpy as np

from minesweeper import Level, Position
from minesweeper.engine.rules import lay_around_zero
from minesweeper.solver.odds.probability import probabilities
from minesweeper.solver.odds.reading import Reading


def position(text, mines):
    rows = [[-1 if char in ".F" else int(char) for char in row] for row in text.split()]
    return Position(rows, mines)


def scattered(seed):
    """A small board with cells open at random, which makes harder positions than play does."""
    random = Random(seed)
    level = Level(random.randint(4, 6), random.randint(4, 7), random.randint(2, 7))
    board = lay_around_zero(level, (0, 0), seed)
    shown = (np.random.default_rng(seed).random(level.shape) < 0.45) & ~board.mines
    return Position(np.where(shown, board.counts, -1), level.mines)


def stuck(level, seed):
    """Where single numbers stick in a game, and yet a cell is safe. Each guess in it is lucky."""
    board, random = lay_around_zero(level, (4, 4), seed), Random(seed)
    shown = np.zeros(level.shape, bool)
    shown[4, 4] = True
    while (hidden := ~shown & ~board.mines).any():
        reading = Reading(seen := Position(np.where(shown, board.counts, -1), level.mines))
        safe = list(map(reading.numbering.cell, reading.safe))
        if not safe:
            if (certain := probabilities(seen) == 0).any():
                yield seen
            safe = [random.choice(np.argwhere(certain if certain.any() else hidden).tolist())]
        shown[tuple(zip(*safe, strict=True))] = True


def orientations(seen):
    for cells in (seen.cells, seen.cells.T):
        for turns in range(4):
            yield Position(np.rot90(cells, turns), seen.mines)


# Between them, the proofs of these cells use every idea and every sentence.
TELLING = [
    (position(rows, mines), cell)
    for rows, mines, cell in (
        ("...100 1.221. ....2. ......", 6, (0, 1)),
        ("..... 00.1. ..... 0..1. .00..", 2, (2, 3)),
        ("0... .3.3 ...3 2...", 7, (3, 1)),
        ("0.2... 01..31 01..3. ...2.1", 5, (1, 3)),
        ("...... ....21 24.310 011100 000000", 7, (0, 3)),
        ("0111 23.2 .... ....", 4, (3, 0)),
        (".... .23. ...1 ....", 6, (0, 3)),
        ("0... .02. .22. ....", 4, (3, 3)),
        ("...2..1 1..4..2 ...4.4. .212...", 7, (3, 0)),
        (".12... ...32. ..2.1. .....1", 7, (2, 0)),
        ("..1.... ..2.4.. ....... .11...1", 5, (3, 3)),
        ("00..... ..0.2.1 .0.0..2 0..14.. 0......", 5, (4, 6)),
        ("....... ....... .113... .101... .111... .......", 8, (4, 4)),
        (".1.. 23.1 ..31 ...2 .2..", 6, (4, 0)),
        ("000.. 00... 1.00. .1..0", 2, (0, 4)),
        ("..1.. ..... 1.24. .3... ...3. 1...0", 7, (0, 0)),
    )
]
