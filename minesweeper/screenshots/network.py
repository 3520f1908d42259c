"""The small convolutional network that tells which sign a patch shows.

Its weights are written by `python -m tools.screenshots train`.
"""

from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..background import report_progress
from .patches import SIDE, Floats, backgrounds

WEIGHTS = Path(__file__).with_name("weights.npz")
# Each layer's window and channels. A window moves two pixels at a time, so the patch shrinks from
# 20 pixels a side to 9, 4 and 1: the last two layers see all of it.
LAYERS = ((4, 40), (3, 64), (4, 128), (1, 14))
CHANNELS = 4
_BATCH = 256


class Sign(IntEnum):
    """What is drawn on a cell. A digit is its own number, 0 to 8, so the names start at 9."""

    PLAIN = 9  # nothing: the cell is covered, or a zero
    MARK = 10  # a question mark, or a ring or tick that points a covered cell out
    FLAG = 11
    MINE = 12
    OTHER = 13  # no cell of a board looks like this: text, a frame, parts of two cells


def chances_of(patches: Floats) -> Floats:
    """For each patch, the chance of each sign, along a last axis."""
    flat = patches.reshape(-1, SIDE, SIDE, 3)
    scores = []
    for start in range(0, len(flat), _BATCH):
        report_progress(0)
        scores.append(run_layers(_weights(), inputs_of(flat[start : start + _BATCH]))[1])
    return softmax(np.concatenate(scores)).reshape(*patches.shape[:-3], -1)


def inputs_of(patches: Floats) -> Floats:
    """Patches less their backgrounds and at one contrast: red, green, blue and their size."""
    colours = patches - backgrounds(patches)[:, None, None]
    red, green, blue = np.abs(np.moveaxis(colours, -1, 0))
    size = (red + 2 * green + blue) / 3  # JPEG keeps brightness sharper than colour
    contrast = size[:, 4:-4, 4:-4].max((1, 2)) + 16  # so that noise stays faint
    inputs: Floats = np.concatenate([colours, size[..., None]], -1) / contrast[:, None, None, None]
    return inputs.clip(-1.5, 1.5)


def run_layers(weights: list[Floats], values: Floats) -> tuple[list[Floats], Floats]:
    """The windows that each layer saw, and the last one's score for each sign.

    A layer's weights are a matrix whose last row is its bias.
    """
    seen = []
    for (window, _), matrix in zip(LAYERS, weights, strict=True):
        views = sliding_window_view(values, (window, window), (1, 2))[:, ::2, ::2]
        seen.append(np.moveaxis(views, 3, -1).reshape(-1, len(matrix) - 1))
        scores = seen[-1] @ matrix[:-1] + matrix[-1]
        values = np.maximum(scores, 0).reshape(*views.shape[:3], -1)
    return seen, scores


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Floats = odds / odds.sum(-1, keepdims=True)
    return chances


@cache
def _weights() -> list[Floats]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        return [file[name].astype(np.float32) for name in file.files]
