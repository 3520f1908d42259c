"""Training the reader's network, by Adam and plain back-propagation."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minesweeper.screenshots.network import CHANNELS, LAYERS, inputs_of, run_layers, softmax
from minesweeper.screenshots.patches import SIDE, Floats

from .examples import COLS, ROWS, sheet_of_examples

Signs = NDArray[np.int64]
Packed = NDArray[np.int8]  # inputs times _PACKING, to take a quarter of the memory

_PACKING = np.float32(80)
_BATCH = 128
_RATE, _DECAY = 0.003, 0.03
_SMOOTHING = 0.01  # of the labels, so that the network is never quite certain


def make_examples(sheets: int, fonts: list[str]) -> tuple[Packed, Signs]:
    inputs = np.empty((sheets, ROWS * COLS, SIDE, SIDE, CHANNELS), np.int8)
    signs = np.empty((sheets, ROWS * COLS), np.int64)
    for seed in range(sheets):
        patches, signs[seed] = sheet_of_examples(seed, fonts)
        inputs[seed] = np.rint(inputs_of(patches) * _PACKING)
    return inputs.reshape(-1, SIDE, SIDE, CHANNELS), signs.ravel()


def train(inputs: Packed, signs: Signs, rounds: int) -> list[Floats]:
    """The weights after this many rounds through the examples."""
    chance = np.random.default_rng(0)
    weights, channels = [], CHANNELS
    for window, outputs in LAYERS:
        size = window * window * channels
        matrix = chance.normal(0, math.sqrt(2 / size), (size + 1, outputs)).astype(np.float32)
        matrix[-1], channels = 0, outputs
        weights.append(matrix)
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    batches = len(signs) // _BATCH
    for step in range(rounds * batches):
        if step % batches == 0:
            order = chance.permutation(len(signs))[: batches * _BATCH].reshape(batches, _BATCH)
        batch = order[step % batches]
        rate = _RATE * min((step + 1) / 300, 1 - step / (rounds * batches))
        slopes = gradients(weights, _unpack(inputs[batch]), signs[batch])
        for matrix, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope + 1e-14 - square)
            matrix -= rate * (mean / np.sqrt(square) + _DECAY * matrix)
    return weights


def gradients(weights: list[Floats], inputs: Floats, signs: Signs) -> list[Floats]:
    """The slope of the mean cross-entropy along each weight."""
    seen, scores = run_layers(weights, inputs)
    error = softmax(scores) - _SMOOTHING / scores.shape[1]
    error[np.arange(len(signs)), signs] -= 1 - _SMOOTHING
    error /= len(signs)
    slopes = []
    for layer in reversed(range(len(LAYERS))):
        slopes.append(np.vstack([seen[layer].T @ error, error.sum(0)]))
        if layer:
            by_window = (error @ weights[layer][:-1].T) * (seen[layer] > 0)
            error = _add_windows(by_window, len(signs), LAYERS[layer][0])
    return slopes[::-1]


def share_right(weights: list[Floats], inputs: Packed, signs: Signs) -> float:
    return float(np.mean(run_layers(weights, _unpack(inputs))[1].argmax(1) == signs))


def save(weights: list[Floats], path: Path) -> None:
    np.savez_compressed(path, *(matrix.astype(np.float16) for matrix in weights))


def _unpack(inputs: Packed) -> Floats:
    return inputs.astype(np.float32) / _PACKING


def _add_windows(windows: Floats, count: int, window: int) -> Floats:
    """Put each window's values back on the pixels that it saw, adding where windows overlap."""
    steps = math.isqrt(len(windows) // count)
    parts = windows.reshape(count, steps, steps, window, window, -1)
    side = 2 * (steps - 1) + window
    total = np.zeros((count, side, side, parts.shape[-1]), np.float32)
    for y, x in np.ndindex(window, window):
        total[:, y : y + 2 * steps - 1 : 2, x : x + 2 * steps - 1 : 2] += parts[:, :, :, y, x]
    return total.reshape(-1, parts.shape[-1])
