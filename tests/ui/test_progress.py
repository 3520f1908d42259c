"""The Progress page: its two buttons, and where each piece of advice leads."""

import pytest

from minesweeper import EXPERT
from minesweeper.career.advice import LossAdvice, PartAdvice, SkillAdvice
from minesweeper.career.moments import Moment
from minesweeper.model.habits import LossCause
from minesweeper.model.parts import Part
from minesweeper.ui.scenes.routes import DealEasy, PlayForPar, PractiseAt, Train
from minesweeper.ui.scenes.scores.progress import _thing_to_play

from ..helpers import played


def test_show_me_and_the_puzzles_are_one_key_away(player):
    for mode in ("standard", "classic", "standard"):
        player.store.save(played("lost", 9000, mode=mode))
    player.key("t")
    player.click("tab.progress")
    for _ in range(3):
        player.settle()
        player.wait(1100)
    assert "A needless guess ended 2 of your last 3 games." in player.text
    player.key("v")
    player.settle()
    assert player.screen == "MomentReview"
    player.key("escape", "escape", "return")
    player.settle()
    assert player.screen == "ExerciseScene"


def on(part):
    return PartAdvice(part, 9, 170, 200, None, "1-2", (Moment(7, 40, part, 900),))


@pytest.mark.parametrize(
    ("advice", "route"),
    [
        (on(Part.WASTED_CLICKS), PlayForPar(EXPERT)),
        (on(Part.EXTRA_CLICKS), PlayForPar(EXPERT)),
        (on(Part.PATTERNS), Train("1-2")),
        (on(Part.TRAVEL), PractiseAt(7, 40)),
        (on(Part.TRAVEL)._replace(moments=()), DealEasy(EXPERT)),
        (on(Part.TEMPO), DealEasy(EXPERT)),
        (on(Part.HESITATION), Train("all-safe")),
        (on(Part.GUESSES), Train("")),
        (LossAdvice(LossCause.PROVABLE_MINE, 3, "1-1", ()), Train("1-1")),
        (LossAdvice(LossCause.WRONG_FLAG, 3, "", ()), Train("all-safe")),
        (LossAdvice(LossCause.POOR_GUESS, 3, "", ()), Train("")),
        (SkillAdvice("hole", 3, False, ()), Train("hole")),
    ],
)
def test_each_piece_of_advice_has_its_thing_to_play(advice, route):
    found = _thing_to_play(advice, EXPERT)[1]
    assert (type(found), found) == (type(route), route)
