"""The browser's rectangles and vectors give the same answers as pygame's."""

import operator

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.ui.geometry import rect, vector

# Quarters are exact in pygame's single precision.
numbers, lengths = (st.integers(least, 80).map(lambda n: n / 4) for least in (-80, 0))
pairs, boxes = st.tuples(numbers, numbers), st.tuples(numbers, numbers, lengths, lengths)
SINGLE = "x y w h left top right bottom centerx centery"
DOUBLE = "size center midbottom topleft topright bottomleft bottomright"


def rect_answers(Rect, box, others, pair):
    one, others = Rect(box), [Rect(*each) for each in others]
    other, grown = others[0], Rect(box[:2], box[2:])
    grown.inflate_ip(*pair)
    sizes = {"w": abs(pair[0]), "h": abs(pair[1]), "size": box[2:]}
    return {
        **{name: getattr(one, name) for name in f"{SINGLE} {DOUBLE}".split()},
        **{f"={name}": one.move_to(**{name: sizes.get(name, pair[0])}) for name in SINGLE.split()},
        **{f"={name}": one.move_to(**{name: sizes.get(name, pair)}) for name in DOUBLE.split()},
        **{name: getattr(one, name)(pair) for name in ("move", "inflate", "collidepoint")},
        **{name: getattr(one, name)(others) for name in ("unionall", "collidelist")},
        **{name: getattr(one, name)(other) for name in ("clamp", "union", "colliderect")},
        "collidelistall": one.collidelistall(others),
        "contains": one.contains(other),
        "clip": one.clip(other) or None,
        "inflate_ip": grown,
        "facts": (bool(one), one == other, one == one.copy(), len(one), one[2]),
    }


def vector_answers(Vector2, pair, others, number):
    one, other = Vector2(pair), Vector2(*others)
    return {
        **{each.__name__: each(one, other) for each in (operator.add, operator.sub, operator.mul)},
        **{name: getattr(one, name)(other) for name in ("cross", "distance_to")},
        "with tuples": [*(one + others), *(others + one), *(one - others), *(others - one)],
        "scaled": [*(one * number), *(number * one), *(one / (number or 1))],
        "rotate": one.rotate(9 * number),
        "facts": (bool(one), one == other, one == pair, one.length(), one[1], *one.yx, *Vector2()),
    }


def assert_same(ours, theirs):
    for name, answer in ours.items():
        expected = theirs[name]
        if hasattr(answer, "__len__"):
            answer, expected = [*map(float, answer)], [*map(float, expected)]
        assert answer == pytest.approx(expected, abs=1e-6), name


@pytest.mark.parametrize("kind", ["Rect", "FRect"])
@given(boxes, st.lists(boxes, min_size=1, max_size=4), pairs)
def test_rectangles(kind, box, others, pair):
    assert_same(*(rect_answers(getattr(each, kind), box, others, pair) for each in (rect, pygame)))


@given(pairs, pairs, numbers)
def test_vectors(pair, others, number):
    assert_same(*(vector_answers(each.Vector2, pair, others, number) for each in (vector, pygame)))
