"""The road, its moments and its links, rated puzzles and Rush, through the window."""

from datetime import date

import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, solver
from minesweeper.learn.lessons import lesson_on, lessons
from minesweeper.learn.milestones import suitable_daily
from minesweeper.learn.progress import Progress
from minesweeper.learn.puzzle_runs import RUSH_MS
from minesweeper.learn.road import stops
from minesweeper.model import DEFAULT_MODE, GUESS, SKILLS
from minesweeper.model.skill_words import skill_title
from minesweeper.solver.guess.reasons import winning_chances
from minesweeper.storage.progress import Mistake
from minesweeper.ui.scenes.routes import Deal, Go, OpenText, SolvePuzzles

from ..helpers import cells, history, mines, picture, played, safe_cells
from .test_learn import DEVICES, WALL, move_on, open_lesson


@pytest.fixture
def heard(player, monkeypatch):
    sounds = []
    monkeypatch.setattr(player.window.sounds, "play", sounds.append)
    return sounds


def finish(player, *names):
    progress = Progress(player.store)
    for lesson in map(lesson_on, names):
        progress.reach(lesson, len(lesson.parts))
    player.wait(0)


def win_quickly(player):
    player.settle()
    session = player.board_scene.session
    session.dig((4, 4))
    player.settle()
    while left := safe_cells(session.game):
        session.dig(left[0])
    player.wait(1000)
    player.settle()
    player.wait(0)


def next_puzzle(player):
    player.settle()
    player.wait(800)
    player.settle()


def answer(player, right):
    next_puzzle(player)
    odds = solver.probabilities(player.game.position)
    player.click(
        next(c for c in cells(odds == 0 if right else odds > 0) if c not in player.game.flags)
    )


@pytest.mark.parametrize("device", DEVICES)
def test_the_main_button_alone_leads_along_the_road(player, device, heard):
    player.resize((640, 480))
    player.store.settings.animations = False
    player.settle()
    player.click("next_stop")
    visited, last = [], "expert" if device == "mouse" else "1-1"
    while not Progress(player.store).road.is_behind(next(e for e in stops() if e.name == last)):
        if player.screen == "Play":
            visited.append(player.board_scene.record.mode.key)
            win_quickly(player)
        else:
            move_on(player, device)
    assert visited[0] == "no-guess/easy" and player.context.dealer.mode == DEFAULT_MODE
    assert heard.count("milestone.wav") == (4 if device == "mouse" else 1)
    if device == "mouse":
        assert len(visited) == len(history(player.store)) == 5
        assert heard.count("lesson.wav") == len(lessons()) and heard[-1] == "road.wav"
        assert "The end of the road!" in player.text and "next_stop" not in player.controls


def test_the_menu_names_what_waits_and_can_be_quiet(player):
    assert "Take the first lesson" in player.text and player.controls["difficulty"].control.primary
    assert not player.store.path.exists()
    place = player.rect("difficulty")
    finish(player, "numbers")
    today = date.today()
    Progress(player.store).keep(Mistake("k", "1-1", "blunder", "1* ..", today, today))
    player.key("d")
    player.settle()
    player.click(player.board_scene.record.start)
    player.win()
    player.go(Go.MENU)
    assert "Next: 1-1 → 1-day streak · 1 mistake to retry" in player.text
    assert player.rect("difficulty") == place
    player.click("settings")
    player.click("show_road")
    player.key("escape")
    assert "Next" not in player.text
    player.start()
    player.win()
    assert "Next" not in player.text


@pytest.mark.parametrize(
    ("level", "words"), [(INTERMEDIATE, "Next Holes"), (EXPERT, "The road is behind you")]
)
def test_a_good_player_finds_the_road_behind_them(player, level, words):
    player.store.save(played(level=level))
    player.wait(0)
    player.go(Go.LEARN)
    assert words in player.text and player.controls["stop.chords"].control.state == "Passed"


def test_only_the_first_win_without_help_has_a_medal_and_it_costs_no_click(player, heard):
    finish(player, "numbers", "sure-mines", "safe-cells", "chords")
    player.start()
    player.key("h", "h")
    player.key("escape")
    player.win()
    assert (
        "only a new board that is won without help counts" in player.text
        and "milestone.wav" not in heard
    )
    for is_first in (True, False):
        player.start()
        player.win()
        assert player.text.count("First win on Beginner!") == 2 * is_first
        assert player.controls["new"].control.primary and heard.count("milestone.wav") == 1
        player.wait(5000)
        assert player.text.count("First win on Beginner!") == is_first
    player.click("next_stop")
    assert player.board_scene.exercise_run.lesson.name == "1-1"


def test_after_a_loss_the_road_deals_the_same_kind_again_until_a_mode_is_chosen(player):
    player.go(Go.LEARN)
    player.click("stop.intermediate")
    player.click((4, 4))
    player.settle()
    player.click(mines(player.game)[0])
    player.wait(1000)
    player.key("f2")
    assert player.board_scene.record.mode.key == "no-guess/medium"
    player.store.settings.mode = "classic"
    player.key("f2")
    assert player.header.caption == "Intermediate · Classic"


def test_a_game_of_the_road_outlasts_a_restart_and_practice_stays_on_it(player):
    finish(player, "numbers", "sure-mines", "safe-cells", "chords")
    player.go(Go.NEXT_STOP)
    player.click((4, 4))
    player.settle()
    player.key("h")
    assert "does not count on the road" in player.text
    before = picture(player.game)
    player.restart()
    player.go(Go.NEXT_STOP)
    player.settle()
    assert (picture(player.game), player.context.dealer.mode) == (before, DEFAULT_MODE)
    player.key("p")
    player.click(mines(player.game)[0])
    player.wait(1000)
    player.key("u")
    player.win()
    assert "only a new board" in player.text
    player.key("f2")
    win_quickly(player)
    assert player.controls["next_stop"].control.primary
    finish(player, "1-1")
    assert "Next: 1-2" in player.text


def test_a_lesson_leads_back_to_the_very_puzzle(player):
    player.go(Go.LEARN)
    player.click("puzzles")
    next_puzzle(player)
    before = picture(player.game)
    player.click("lesson")
    while player.screen != "ExerciseScene":
        move_on(player)
    assert picture(player.game) == before


@pytest.mark.parametrize(
    ("wins", "taken", "levels"),
    [
        ([], ["chains"], "BB"),
        ([INTERMEDIATE], [], "IB"),
        ([INTERMEDIATE], ["chains"], "II"),
        ([EXPERT], [], "II"),
    ],
)
def test_the_daily_board_suits_the_players_place(player, wins, taken, levels):
    for level in wins:
        player.store.save(played(level=level))
    finish(player, *taken)
    days = date(2026, 12, 22), date(2026, 12, 24)  # medium, and hard
    offered = (suitable_daily(player.store, player.context.dealer, day) for day in days)
    assert "".join("B" if each.level == BEGINNER else "I" for each in offered) == levels


@pytest.mark.parametrize("loses", [False, True])
def test_a_named_technique_leads_to_its_lesson_and_back(player, loses):
    player.play(WALL)
    player.click((3, 0))
    player.click((1, 1)) if loses else player.key("h", "h")
    player.wait(1000)
    name = "1-2-1" if loses else "1-1"
    screen, before, words = player.screen, picture(player.game), f"Technique: {name}."
    assert words in player.text
    player.click("lesson")
    while player.screen == "AsideScene":
        assert name in player.header.caption
        move_on(player)
    player.key("return", *"p" * (not loses))  # a running game was paused meanwhile
    assert (player.screen, picture(player.game), words in player.text) == (screen, before, True)


@pytest.mark.parametrize("skill", [*SKILLS, GUESS, "all-mines"])
def test_a_technique_has_its_lessons_name(skill):
    lesson = lesson_on(skill)
    told = [*lesson.title.split(", "), *(part.text.split(" work")[0] for part in lesson.parts)]
    assert skill_title(skill) in told


def test_a_rated_puzzle_says_what_is_at_stake_and_only_the_first_answer_counts(player):
    player.go(Go.LEARN)
    player.click("puzzles")
    answer(player, True)
    run = player.board_scene.exercise_run
    rating = run.progress.rating.shown
    assert f"Right! {rating} (+{rating - 600})" in player.text
    assert (player.game.position.cells >= 0).sum() > run.made.puzzle.opened.sum()
    player.click("hint")
    assert player.board_scene.coach.page.beat
    player.key("escape", "return")
    next_puzzle(player)
    cost = -run.gain_by(False)
    assert f"A hint counts as a miss (−{cost})." in player.text and cost > 0
    player.key("h")
    player.key("escape")
    answer(player, False)
    player.key("escape")
    answer(player, True)
    player.restart()
    player.go(Go.LEARN)
    assert f"Puzzles {rating - cost} " in player.text


@pytest.mark.parametrize("right", [True, False])
def test_the_next_puzzle_is_there_at_once_after_either_answer(player, right):
    player.go(Go.LEARN)
    player.click("puzzles")
    next_puzzle(player)
    run = player.board_scene.exercise_run
    answer(player, right)
    run.advance()
    assert not run.missing


def test_a_techniques_puzzles_offer_its_lesson_first_and_are_not_rated(player):
    player.go(SolvePuzzles("hole"))
    assert "Holes: take the lesson first?" in player.text
    while player.screen != "ExerciseScene" or player.board_scene.exercise_run.length:
        move_on(player)
        player.settle()
    assert "a hint costs nothing" in player.text
    answer(player, True)
    assert "Right! Holes" in player.text and len(Progress(player.store).ratings) == 1
    player.go(SolvePuzzles("hole"))
    player.settle()
    assert player.screen == "ExerciseScene"


def test_rush_counts_down_pays_for_a_streak_and_lists_its_misses(player, heard):
    player.go(Go.RUSH)
    next_puzzle(player)
    run, ratings = player.board_scene.exercise_run, []
    player.key("f10", "h")
    assert (player.screen, player.header.clock, run.results) == ("RushScene", "3:00", [])
    for right in (*[True] * 5, False, True):
        ratings.append(run.made.rating)
        answer(player, right)
        player.settle()
    assert run.left_ms == RUSH_MS - 8 * 800 + 5000 - 10_000 and ratings[-1] > ratings[0] + 100
    player.wait(run.left_ms - 1)
    assert player.header.clock == "0:01"
    player.wait(1)
    assert "6 solved Your best yet!" in player.text and heard[-1] == "milestone.wav"
    player.click("miss.1")
    assert player.game.position == run.misses[0].puzzle.position
    answer(player, True)
    player.key("return")
    assert player.screen == "RushResults" and "✓" in player.text
    player.key("return")
    answer(player, True)
    player.key("escape")
    assert "1 solved Your best is 6." in player.text


def test_a_double_click_is_no_answer_to_the_next_puzzle(player):
    player.go(Go.RUSH)
    answer(player, True)
    player.wait(150)
    player.click(next(c for c in player.covered(mines=True) if c not in player.game.flags))
    assert player.board_scene.exercise_run.results == [True]


def test_a_guess_that_looks_as_good_is_refused_with_both_chances(player):
    open_lesson(player, "endgames", 1)
    wins = winning_chances(player.game.position)
    player.click((3, 1))
    assert (round(wins[4, 1], 2), round(wins[3, 1], 2)) == (0.67, 0.33)
    assert "ringed 67%, dotted 33%. Their risk is the same." in player.text
    player.key("escape")
    player.click((4, 1))
    assert "Right!" in player.text
    player.key("h")
    assert "The ringed cell wins more often." in player.text


def test_a_safer_cell_is_no_answer_to_a_fifty_fifty(player):
    open_lesson(player, "fifty-fifty", 2)
    player.click((2, 0))
    assert "in no 50/50" in player.text
    player.click((3, 4))
    assert "Right!" in player.text


def test_a_hint_that_passes_over_safer_cells_says_why(player):
    player.go(OpenText("mines: 9\n001110\n113F31\n2F5F..\n2F5F..\n12....\n01....\n"))
    player.settle()
    while "best guess" not in player.text:
        assert not player.board_scene.coach.page or player.board_scene.coach.has_more
        player.key("h")
    assert "is 50%. Another has only 25%" in player.text
    player.key("h")
    assert "A 50/50: take it now." in player.text
    player.click("lesson")
    assert player.header.caption == "50/50s"


def test_the_view_moves_in_on_a_proof_and_back_while_its_button_stays(player):
    player.go(Deal(EXPERT, 3))
    player.click((8, 8))
    player.settle()
    player.key("h")
    player.settle()
    player.key("h")
    before, button = player.camera.board, player.rect("hint")
    player.key("h")
    numbers = [each.cell for each in player.board_scene.coach.page.beat.numbers]
    assert player.camera.board.w > 1.5 * before.w and all(map(player.camera.shows, numbers))
    assert abs(button.right - max(each.rect.right for each in player.controls.values())) <= 1
    player.key("escape")
    assert player.camera.board == before


def test_a_small_board_is_left_as_it_is(player):
    player.play(WALL)
    player.click((3, 0))
    before = player.camera.board
    player.key(*"hhh")
    assert player.board_scene.coach.page.beat and player.camera.board == before
