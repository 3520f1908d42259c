import json

import pytest

from minesweeper import Level
from minesweeper.cli.facts import facts
from minesweeper.cli.report import report
from minesweeper.formats import ReplayFile, parse
from minesweeper.solver.work import TooComplexError

from ..formats.test_replays import RAWVF
from ..helpers import played


def plain_facts(content):
    found = facts("a.txt", content)
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    return found


def test_a_position():
    content = parse("mines: 1\n1.F")
    found = plain_facts(content)
    steps = found.pop("hint")
    assert found == {
        **{"file": "a.txt", "kind": "position", "rows": 1, "cols": 3, "mines": 1},
        **{"probability": [[None, 1, 0]], "best_move": [0, 2], "rating": 570},
    }
    assert list(steps[-1]) == [
        "clues",
        "safe",
        "mines",
        "uses_count",
        "text",
        "technique",
        "reduced",
    ]
    assert steps[-1]["safe"] == [[0, 2]]
    text = report("a.txt", content)
    for part in (
        "1  mine  safe",
        "Step 2. Counting",
        "Safe (✓): (0, 2)",
        "Best move: (0, 2)",
        "but safe: (0, 2)",
    ):
        assert part in text


def test_a_forced_guess_and_a_finished_position():
    guess, done = parse("mines: 1\n.1."), parse("mines: 1\n01.")
    assert (plain_facts(guess)["hint"], plain_facts(done)["best_move"]) == ([], None)
    assert "risk of 50%" in report("a", guess) and "No move is left" in report("a", done)


@pytest.mark.parametrize("tell", [facts, report])
def test_a_position_that_the_solver_refuses_is_an_error(tell):
    with pytest.raises(ValueError):
        tell("a", parse("mines: 1\n3.."))
    with pytest.raises(TooComplexError):
        tell("a", parse("mines: 9\n" + ("." * 101 + "\n") * 101))


def test_a_board():
    assert plain_facts(parse("S.*")) == {
        **{"file": "a.txt", "kind": "board", "rows": 1, "cols": 3, "mines": 1},
        **{"bbbv": 1, "openings": 1, "islands": 0, "no_guess": True, "grade": "easy"},
    }
    assert plain_facts(parse(".S*"))["no_guess"] is False
    assert "no_guess" not in plain_facts(parse("..*"))
    assert "logic wins" in report("a", parse("S.*"))


def test_a_replay():
    assert plain_facts(parse(RAWVF)) == {
        **{"file": "a.txt", "kind": "replay", "rows": 2, "cols": 4, "mines": 1},
        **{"bbbv": 2, "openings": 1, "islands": 1, "no_guess": False, "grade": None},
        **{"result": "won", "seconds": 1.005, "left": 2, "right": 0, "chords": 0},
        **{"bbbv_solved": 2, "effective": 2, "path": 50.6, "zini": 2, "no_flags": True},
        "review": [
            {"seconds": 0, "cell": [0, 0], "verdict": "first", "risk": 0, "technique": None},
            {"seconds": 1.005, "cell": [1, 3], "verdict": "opening", "risk": 0.5}
            | {"technique": None},
        ],
    }
    text = report("a", parse(RAWVF))
    for part in (
        "Won after",
        "Ada",
        "3BV/s 1.99",
        "Efficiency 100%",
        "all: 50%",
        "opening, risk 50%",
    ):
        assert part in text


def test_a_proven_move_has_its_technique():
    record = played()
    moves = plain_facts(ReplayFile(record))["review"]
    assert {move["technique"] for move in moves if move["verdict"] == "proven"} >= {"all-safe"}
    assert not any(move["technique"] for move in moves if move["verdict"] != "proven")
    assert "by their easiest proof: Safe cells × " in report("a", ReplayFile(record))


def test_a_loss_is_credited_only_with_the_3bv_that_it_solved():
    lines = report("a", parse(RAWVF.replace("4 2 (56 24)", "4 1 (56 8)"))).splitlines()
    assert lines[3:5] == [
        "Lost after 1.00 s, played by Ada",
        "Est. time 2.01 · Solved 1 · 3BV/s 1.00 · ZiNi 2 · Clicks 2 · Left 2",
    ]


def test_a_replay_that_opens_nothing():
    content = parse(RAWVF[: RAWVF.index("0.000")])
    assert (plain_facts(content)["review"], plain_facts(content)["seconds"]) == ([], 0)
    assert "Unfinished" in report("a", content)


def test_past_the_limit_the_other_figures_remain():
    content = ReplayFile(played("lost", level=Level(101, 101, 500)))
    found = plain_facts(content)
    assert (found["no_guess"], found["review"], found["result"]) == (None, None, "lost")
    assert found["bbbv"] > 0 and report("a", content).count("10,000 cells") == 2
