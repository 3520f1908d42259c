"""The Progress page: its two buttons, and where each piece of advice leads."""

from dataclasses import replace
from datetime import timedelta

import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE
from minesweeper.career.advice import LossAdvice, PartAdvice, SkillAdvice
from minesweeper.career.moments import Moment
from minesweeper.model import EVERY_MODE, local_time
from minesweeper.model.habits import LossCause
from minesweeper.model.parts import Part
from minesweeper.ui.scenes.routes import (
    DealIn,
    Go,
    PlayForPar,
    PractiseAt,
    RaceRival,
    SolvePuzzles,
    TakeLesson,
)
from minesweeper.ui.scenes.scores.progress import _thing_to_play

from ..helpers import played


def test_show_me_and_the_puzzles_are_one_key_away(player):
    for mode in ("standard", "classic", "standard"):
        player.store.save(played("lost", 9000, mode=mode))
    on_progress(player)
    assert "A needless guess ended 2 of your last 3 games." in player.text
    player.key("v")
    player.settle()
    assert player.screen == "MomentReview"
    player.key("escape", "escape", "return")
    assert "take the lesson first?" in player.text
    player.click("puzzles")
    player.settle()
    assert player.screen == "ExerciseScene"


def on(part):
    return PartAdvice(part, 9, 170, 200, None, "1-2", (Moment(7, 40, part, 900),))


@pytest.mark.parametrize(
    ("advice", "route"),
    [
        (on(Part.WASTED_CLICKS), PlayForPar(EXPERT)),
        (on(Part.EXTRA_CLICKS), PlayForPar(EXPERT)),
        (on(Part.PATTERNS), SolvePuzzles("1-2")),
        (on(Part.TRAVEL), PractiseAt(7, 40)),
        (on(Part.TRAVEL)._replace(moments=()), DealIn(EXPERT, EVERY_MODE["no-guess/easy"])),
        (on(Part.TEMPO), RaceRival(EXPERT)),
        (on(Part.HESITATION), Go.RUSH),
        (on(Part.GUESSES), TakeLesson("guessing")),
        (LossAdvice(LossCause.PROVABLE_MINE, 3, "1-1", ()), SolvePuzzles("1-1")),
        (LossAdvice(LossCause.WRONG_FLAG, 3, "", ()), SolvePuzzles("all-safe")),
        (LossAdvice(LossCause.POOR_GUESS, 3, "", ()), TakeLesson("guessing")),
        (SkillAdvice("hole", 3, False, ()), SolvePuzzles("hole")),
    ],
)
def test_each_piece_of_advice_has_its_thing_to_play(advice, route):
    found = _thing_to_play(advice, EXPERT)[1]
    assert (type(found), found) == (type(route), route)


def on_progress(player):
    player.key("t")
    player.click("tab.progress")
    for _ in range(3):
        player.settle()
        player.wait(1100)


def test_a_filter_that_leaves_few_games_keeps_the_level(player):
    for level in (EXPERT, BEGINNER, BEGINNER):
        player.store.save(played(level=level))
    old = local_time() - timedelta(days=99)
    for _ in range(10):
        player.store.save(replace(played(level=INTERMEDIATE), date=old))
    for _ in range(11):
        player.store.save(replace(played(), date=old))
    player.store.settings.level = "intermediate"
    on_progress(player)
    assert "Why you lost" not in player.text
    player.click("days")
    player.click("7")
    player.settle()
    player.wait(1100)
    assert "Intermediate" in player.text


@pytest.mark.parametrize("route", [PlayForPar(BEGINNER), PractiseAt(1, 1)])
def test_practice_leads_back_to_progress_and_outlasts_a_look_at_the_scores(player, route):
    player.store.save(played())
    on_progress(player)
    player.go(route)
    player.settle()
    screen = player.screen
    assert (screen, "near the ring" in player.text) in [("ParPlay", False), ("Play", True)]
    player.key("escape")
    assert player.screen == "Scores"
    player.go(route)
    player.settle()
    player.key("t", "escape")
    assert player.screen == screen
