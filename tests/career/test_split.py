"""The split of one game's clock, and what else the game shows."""

import json
from itertools import pairwise

import pytest

from minesweeper import INTERMEDIATE, Game
from minesweeper.career.habits import habits_of, is_false_start
from minesweeper.career.split import Part, spans_of, split_of
from minesweeper.engine import Action, Input, MouseEvent, play_trace
from minesweeper.model import MODES, GameRecord
from minesweeper.model.habits import Habits
from minesweeper.play.session import Session
from minesweeper.solver.verdicts import review
from tools.players import scripted

from ..helpers import board, played

# The lower rows open at once, and then a 1-1 proves the third cell of the top row.
ROW = "*..*..*..*..* ............. ............."
CLICKS = {
    "left": (Input.LEFT_DOWN, Input.LEFT_UP),
    "right": (Input.RIGHT_DOWN, Input.RIGHT_UP),
    "both": (Input.RIGHT_DOWN, Input.LEFT_DOWN, Input.LEFT_UP, Input.RIGHT_UP),
}


def clicked(layout, *clicks, mode="standard"):
    """The record of these clicks, each a wait in milliseconds, a cell and perhaps a button."""
    game, trace, at = Game.on(board(layout), MODES[mode].rules), [], 0
    for wait, cell, *button in clicks:
        at += wait
        events = (MouseEvent.on(cell, at, code) for code in CLICKS[next(iter(button), "left")])
        trace += (each._replace(x=each.x + 2) for each in events)
        if button == ["both"]:  # right goes down first
            trace[-4] = trace[-4]._replace(at=at - 20)
    return GameRecord(game, MODES[mode], at=at, trace=trace, clicks=play_trace(game, trace))


def test_a_worked_game():
    record = clicked(
        "**..**..**..** .............. ..............",
        (5000, (2, 0)),
        (600, (0, 2)),
        (200, (0, 3)),
        (100, (2, 5)),  # open already
        (100, (2, 5), "both"),  # a right press that becomes half of an idle chord is one click
        (700, (0, 11)),
        (200, (0, 10)),
        (150, (0, 7)),
        (200, (0, 6)),
    )
    split = split_of(record, review(record.game))
    assert (record.result, split.beat) == ("won", 200)
    assert [gap.wasted for gap in split.gaps] == [0, 0, 2, 0, 0, 0]
    assert {part: ms for part, ms in split.ms.items() if ms} == {
        Part.TEMPO: 6 * 200,
        Part.WASTED_CLICKS: 400,
        Part.TRAVEL: 300,
        Part.HESITATION: 400 - 50,
    }
    habits = habits_of(record, review(record.game))
    assert (habits.wasted, habits.cost(Part.WASTED_CLICKS)) == ((1, 0, 1), (400, 2, 3, 400))


@pytest.mark.parametrize("mode", ["standard", "casual"])
@pytest.mark.parametrize("seed", range(4))
def test_the_parts_add_up_to_the_clock_and_the_spans_cover_it(seed, mode):
    record = scripted(INTERMEDIATE, seed, rashness=seed / 3, flags=seed % 2 == 0, mode=mode)
    judgements = review(record.game)
    spans = spans_of(record, judgements)
    assert sum(split_of(record, judgements).ms.values()) == record.ms
    assert (spans[0].start, spans[-1].end) == (record.at - record.ms, record.at)
    assert all(a.start < a.end == b.start and a.part != b.part for a, b in pairwise(spans))


def test_a_chord_that_saves_clicks_makes_the_extra_clicks_negative():
    record = clicked(
        "*... .... ...* *...",
        *((0, (1, 1)), (300, (0, 0), "right"), (300, (1, 1), "both")),
    )
    split = split_of(record, review(record.game))
    assert split.ms[Part.EXTRA_CLICKS] < 0 < split.ms[Part.TEMPO]
    assert [gap.part for gap in split.gaps] == [Part.GUESSES] * 2  # the flag was the guess
    assert not any(gap.wasted or gap.extra for gap in split.gaps)


def test_a_flag_for_no_chord_and_a_click_on_the_rim_of_an_opening_are_extra():
    record = clicked("*.*...", (0, (0, 1)), (200, (0, 0), "right"), (200, (0, 3)), (200, (0, 5)))
    spans = spans_of(record, review(record.game))
    assert spans == [(Part.EXTRA_CLICKS, 0, 400), (Part.TEMPO, 400, 600)]


def test_travel_is_shown_at_a_jump_that_left_a_safe_cell_behind():
    record = clicked(
        "**..**..**..** .............. ..............",
        *((0, (2, 0)), (200, (0, 3)), (200, (0, 2))),
        (3000, (0, 11)),  # the longer wait, but all near the last cell was open or a mine
        (900, (0, 6)),  # (0, 10) was safe
    )
    assert habits_of(record, review(record.game)).cost(Part.TRAVEL)[1:3] == (3, 4)


def test_the_wait_before_a_move_of_two_numbers_goes_to_patterns():
    record = clicked(ROW, (0, (2, 0)), (200, (0, 2)))
    assert [gap.part for gap in split_of(record, review(record.game)).gaps] == [Part.PATTERNS]


def test_in_casual_the_wait_before_the_first_click_counts():
    record = clicked(ROW, (5000, (2, 0)), (200, (0, 2)), mode="casual")
    assert [gap.ms for gap in split_of(record, review(record.game)).gaps] == [5000, 200]


def test_taps_and_keys_are_told_from_a_mouse(store):
    session = Session(tapped := GameRecord(Game.on(board(ROW))), store, kept=False)
    session.resume(0)
    for cell in ((2, 0), (0, 2)):
        session.act(Action.OPEN, cell)
    by_mouse = clicked(ROW, (0, (2, 0)), (0, (0, 2)))
    assert [habits_of(r, review(r.game)).by_mouse for r in (tapped, by_mouse)] == [False, True]


def test_a_false_start_is_brief_and_clears_little():
    def lost(ms, *cells):
        layout = "*.*.*.*.*.*.*.*.*.*.*.*"
        return is_false_start(clicked(layout, *((0, (0, col)) for col in cells), (ms, (0, 0))))

    assert [lost(5000, 1), lost(5001, 1), lost(100, 1, 3)] == [True, False, False]


@pytest.mark.parametrize(
    ("place", "value"),
    [(0, -1), (0, 1e999), (1, "9"), (6, []), (7, [1]), (8, {"x": 1}), (9, [[1]]), (10, 9)],
)
def test_habits_come_back_as_they_were_stored_unless_they_make_no_sense(place, value):
    record = played("lost")
    habits = habits_of(record, review(record.game))
    assert habits.missed and Habits.parse(json.dumps(habits)) == habits
    assert Habits.parse(json.dumps([*habits[:place], value, *habits[place + 1 :]])) is None
