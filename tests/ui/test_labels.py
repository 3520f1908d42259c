"""What a proof draws, on many proofs: its labels, and its arrows to known mines."""

from itertools import count, islice
from math import dist

import pytest

from minesweeper import EXPERT, formats
from minesweeper.solver.odds.reading import Reading
from minesweeper.ui.board.labels import connected_parts
from minesweeper.ui.board.sketch import Sketch
from minesweeper.ui.draw import Canvas
from minesweeper.ui.geometry import Vector2
from minesweeper.ui.scenes.routes import OpenText

from ..solver.positions import stuck


def study(player, seen, flagged):
    reading = Reading(seen)
    flags = frozenset(map(reading.numbering.cell, reading.mines if flagged else ()))
    player.go(OpenText(formats.to_text(formats.PositionFile(seen, flags))))
    player.settle()
    player.key("h")
    player.settle()


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_a_label_belongs_to_its_whole_group_and_hides_nothing_that_is_used(
    player, monkeypatch, size
):
    drawn, draw = [], Sketch.draw
    monkeypatch.setattr(
        Sketch, "draw", lambda *facts, **more: (drawn.append(facts), draw(*facts, **more))
    )
    written, line_of_text = [], Canvas.line_of_text
    monkeypatch.setattr(
        Canvas,
        "line_of_text",
        lambda ui, text, *how: (written.append(text), line_of_text(ui, text, *how)),
    )
    player.resize(size)
    labels = split = 0
    positions = (seen for seed in count() for seen in islice(stuck(EXPERT, seed), 4))
    for number, seen in enumerate(islice(positions, 40)):
        study(player, seen, flagged=number % 2)
        while player.board_scene.coach.has_more:
            written.clear()
            player.key("h")
            sketch, page = drawn[-1]
            if not page.beat:
                continue
            rect = lambda cell: player.camera.rect(player.camera.as_seen(cell))  # noqa: E731
            numbers = page.beat.numbers[-1:] if page.beat.is_sum else page.beat.numbers
            used = {each.cell for each in numbers if page.beat.adds or not page.beat.is_sum}
            used |= {cell for cell, mark in page.marks.items() if mark.fresh}
            if len(numbers) == 1:
                used |= {
                    c for c, e in page.marks.items() if e.mine and dist(c, numbers[0].cell) < 2
                }
            for cells, (place, end) in sketch.placed:
                labels += 1
                assert any(rect(c).inflate(2, 2).collidepoint(end or place.center) for c in cells)
                if len(connected_parts(cells)) > 1:
                    split += 1
                    (letter,) = {*written} & {"A", "B"}
                    assert written.count(letter) >= len(cells)
                    assert any(each.endswith(f"in the {letter} cells") for each in written)
                middles = (rect(c).inflate(-rect(c).w // 2.5, -rect(c).w // 2.5) for c in used)
                assert not any(map(place.colliderect, middles))
                others = (each.rect for _, each in sketch.placed if each.rect is not place)
                assert not any(map(place.colliderect, others))
    assert labels > 100 and split > 3


def test_a_reduction_points_at_the_flag_of_each_of_its_numbers(player):
    player.go(OpenText("mines: 7\n......\nFFFF21\n24F310\n011100\n000000\n"))
    player.settle()
    player.key("h")
    player.settle()
    while "at its arrow" not in player.text:
        assert player.board_scene.coach.has_more
        player.key("h")
    (number,) = player.board_scene.coach.page.beat.numbers
    near = [cell for cell in [(1, 2), (1, 3), (2, 2)] if dist(cell, number.cell) < 2]
    assert near and all(has_arrow(player, number.cell, cell) for cell in near)


def has_arrow(player, number, flag):
    """Whether the flag's cell has the bright ink of an outline, on the way from the number."""
    start, end = (Vector2(player.pos(each)) for each in (number, flag))
    x, y = map(int, start + (end - start) * 0.6)
    red, _, blue = player.pixels()[x, y].tolist()
    return max(red, blue) > 230
