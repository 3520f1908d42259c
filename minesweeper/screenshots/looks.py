"""How cells look apart from their signs, and how alike two of them are."""

import numpy as np

from .patches import Floats, backgrounds

_MOST_EXAMPLES = 500


def looks_of(patches: Floats) -> Floats:
    """Each patch's background, and the colour of each side at three depths, as one vector.

    It is scaled so that two looks are about as far apart as their colours are, in levels of grey.
    """
    rim = [0, 1, 2, -3, -2, -1]
    sides = patches[..., rim, 4:-4, :].mean(-2), patches[..., 4:-4, rim, :].mean(-3)
    colours = np.concatenate([*sides, 3 * backgrounds(patches)[..., None, :]], -2)
    return colours.reshape(*patches.shape[:-3], -1) / np.float32(8)


def distances(looks: Floats, examples: Floats) -> Floats:
    """From each look to the nearest of the examples, or 1000 if there is none."""
    if len(examples) > _MOST_EXAMPLES:
        examples = np.random.default_rng(0).choice(examples, _MOST_EXAMPLES, replace=False)
    nearest: Floats = np.sqrt(squared_distances(looks, examples).min(-1, initial=1e6))
    return nearest


def squared_distances(vectors: Floats, others: Floats) -> Floats:
    """From each vector to each of the others, along a last axis."""
    squares: Floats = (vectors**2).sum(-1)[..., None] - 2 * vectors @ others.T + (others**2).sum(-1)
    return squares.clip(min=0)
