"""Counts, the flood and 3BV on a million cells, beside scipy.ndimage."""

from collections.abc import Callable, Iterator
from timeit import timeit

import numpy as np
from scipy import ndimage

from minesweeper import Board, Game
from minesweeper.engine.grid import Mask

BLOCK = np.ones((3, 3), np.int8)


def measure() -> Iterator[tuple[str, float, float]]:
    for count in (10, 10_000, 100_000, 150_000):
        layout = np.zeros(1000 * 1000, bool)
        layout[np.random.default_rng(count).choice(layout.size, count, replace=False)] = True
        yield from _measure_on(layout.reshape(1000, 1000), f"1000×1000, {count:,} mines")


def _measure_on(mines: Mask, name: str) -> Iterator[tuple[str, float, float]]:
    def openings() -> tuple[Mask, int]:
        counts = ndimage.convolve(mines.view(np.int8), BLOCK, mode="constant")
        labels, count = ndimage.label(counts == 0, BLOCK)
        return labels, count

    labels = openings()[0]
    largest = np.bincount(labels.ravel())[1:].argmax() + 1
    row, col = np.argwhere(labels == largest)[0]

    def flood() -> int:
        game = Game.on(Board(mines))
        game.open((row, col))
        return game.field.opened

    def peer_flood() -> int:
        return int(np.count_nonzero(ndimage.binary_dilation(openings()[0] == largest, BLOCK)))

    def peer_bbbv() -> int:
        labels, count = openings()
        return count + int(np.count_nonzero(~(ndimage.binary_dilation(labels, BLOCK) | mines)))

    yield f"Counts and the largest flood, {name}", *_race(flood, peer_flood)
    yield f"3BV, {name}", *_race(lambda: Board(mines).bbbv, peer_bbbv)


def _race(ours: Callable[[], int], peer: Callable[[], int]) -> tuple[float, float]:
    assert ours() == peer()
    laps = [(timeit(ours, number=1), timeit(peer, number=1)) for _ in range(9)]
    mine, theirs = np.median(laps, axis=0)
    return mine, theirs
