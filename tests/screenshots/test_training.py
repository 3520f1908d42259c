import numpy as np

from tools.screenshots.training import make_examples, share_right, train

from .pictures import FONTS


def test_a_little_training_repeats_itself_and_beats_guessing():
    inputs, signs = make_examples(60, FONTS)
    assert np.array_equal(inputs[:40], make_examples(2, FONTS)[0])
    weights = train(inputs[200:], signs[200:], rounds=10)
    assert share_right(weights, inputs[:200], signs[:200]) > 0.4  # "plain" alone is right in 0.22
