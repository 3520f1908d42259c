"""Learn, grades and the daily board, through the window."""

from datetime import date

import pygame
import pytest

from minesweeper import BEGINNER, EXPERT, solver
from minesweeper.engine.grid import neighbour_counts, spread
from minesweeper.engine.moves import Action
from minesweeper.learn.lessons import Task, lessons
from minesweeper.learn.progress import Progress
from minesweeper.ui.scenes.routes import Deal, Go
from tools.driver import RIGHT

from ..helpers import cells, mines, picture

WALL = "*...* .*.*. ..... ....."


def by_keys(player, cell, key):
    player.key("up")
    for axis, names in enumerate((("up", "down"), ("left", "right"))):
        while gap := cell[axis] - player.board_scene.view.cursor[axis]:
            player.key(names[gap > 0])
    player.key(key)


def hold(player, cell):
    player.finger(pygame.FINGERDOWN, cell)
    player.wait(600)
    player.finger(pygame.FINGERUP, cell)


# How each device opens or chords, flags, and presses the main button.
DEVICES = {
    "mouse": (lambda p, c: p.click(c), lambda p, c: p.click(c, RIGHT), lambda p, b: p.click(b)),
    "touch": (lambda p, c: (p.tap(c), p.tap(c)), hold, lambda p, b: p.tap(b)),
    "keys": (
        lambda p, c: by_keys(p, c, "space"),
        lambda p, c: by_keys(p, c, "f"),
        lambda p, b: p.key("return"),
    ),
}


def move_on(player, device="mouse"):
    """One right move, or a press of the main button if none is wanted."""
    dig, flag, press = DEVICES[device]
    player.settle()
    player.wait(800)
    assert len(player.laps) < 12_000, "going round in circles"
    primary = [name for name, each in player.controls.items() if each.control.primary]
    if primary:
        return press(player, primary[0])
    part, game = player.board_scene.exercise.part, player.game
    shown, odds = game.position.cells, solver.probabilities(game.position)
    plain = set(cells(spread(neighbour_counts(shown < 0) == shown) & (shown < 0))) - game.flags
    if part.task is Task.READ:
        return dig(player, cells((game.board.counts == part.number) & ~game.board.mines)[0])
    if part.task in (Task.FLAG, Task.CHORD) and plain:
        return flag(player, min(plain))
    if part.task is Task.CHORD:
        return dig(player, next(c for c in cells(shown > 0) if game.interpret(Action.CHORD, c)))
    return dig(
        player, solver.best_move(game.position) if part.task is Task.GUESS else cells(odds == 0)[0]
    )


@pytest.mark.parametrize("device", DEVICES)
def test_the_lessons_lead_from_the_first_launch_to_train_and_touch_nothing_else(player, device):
    player.resize((640, 480))
    player.store.set("animations", False)
    player.click("welcome")
    end = "every lesson!" if device == "mouse" else ": 1-2"
    while not (player.screen == "LessonDone" and player.stage.scene.title.endswith(end)):
        move_on(player, device)
    player.key("escape")
    assert (player.screen, "Ten puzzles, mostly on" in player.text) == ("Learn", True)
    assert (player.store.history(), player.navigator.dealer.level) == ([], BEGINNER)


def test_the_first_lesson_is_offered_once_and_enter_still_leads_to_a_game(player):
    assert "welcome" in player.controls
    player.key("return")
    assert player.screen == "Difficulty"
    player.restart()
    assert "welcome" not in player.controls


def test_a_lesson_keeps_the_saved_game_and_its_own_place(player):
    player.go(Deal(EXPERT, 3))
    player.key("space")
    before = picture(player.game)
    player.go(Go.LEARN)
    player.click("lesson.1-1")
    while player.board_scene.course.number < 2:
        move_on(player)
    player.restart()
    player.click("continue")
    assert picture(player.game) == before
    player.go(Go.LEARN)
    player.click("lesson.1-1")
    assert player.board_scene.course.number == 2


@pytest.mark.parametrize(
    ("name", "section", "cell", "button", "words"),
    [
        ("numbers", 2, (3, 3), 1, "touches no mine"),
        ("sure-mines", 2, (2, 3), 1, "Open nothing yet"),
        ("sure-mines", 2, (2, 4), RIGHT, "That cell is safe"),
        ("sure-mines", 2, (0, 0), RIGHT, "need not be a mine"),
        ("safe-cells", 3, (2, 3), 1, "That cell is a mine"),
        ("safe-cells", 1, (0, 3), RIGHT, "needs no flag"),
        ("safe-cells", 1, (0, 2), RIGHT, "Leave its flag"),
        ("safe-cells", 1, (0, 2), 1, "Leave its flag"),
        ("safe-cells", 1, (2, 3), 1, "open already"),
        ("chords", 1, (3, 2), 1, "nothing to chord"),
        ("chords", 1, (0, 3), 1, "a chord opens more"),
        ("guessing", 1, (0, 1), 1, "risk of 29%; the ringed cell had 13%"),
    ],
)
def test_a_wrong_move_is_explained_and_not_made(player, name, section, cell, button, words):
    Progress(player.store).reach(next(each for each in lessons() if each.name == name), section)
    player.wait(0)
    player.go(Go.LEARN)
    player.click(f"lesson.{name}")
    player.wait(800)
    before = picture(player.game)
    player.click(cell, button)
    assert words in player.text and picture(player.game) == before
    player.key("escape")
    assert (player.screen, words in player.text) == ("Drill", False)


def test_train_deals_ten_with_no_wait_between_and_ends_with_what_improved(player):
    player.go(Go.LEARN)
    player.click("puzzles")
    player.key("return")
    for number in range(10):
        player.settle()
        player.wait(800)
        player.settle()
        assert player.board_scene.course.number == number
        if number == 3:
            player.key("h")
        player.click(cells(solver.probabilities(player.game.position) == 0)[0])
        assert player.screen == ("Drill" if number < 9 else "Results")
    assert "9 of 10 right" in player.text and "Safe cells" in player.text


def test_a_double_click_is_no_answer_to_the_next_puzzle(player):
    player.go(Go.LEARN)
    player.click("puzzles")
    player.click("1-1")
    player.settle()
    player.click(player.covered(mines=True)[0])
    player.wait(400)
    player.settle()
    cell = cells(solver.probabilities(player.game.position) == 0)[0]
    player.click(cell)
    player.wait(150)
    player.click(player.covered(mines=True)[0])
    assert player.board_scene.course.results == [True]


def test_a_loss_leads_to_its_puzzle_and_learn_counts_what_is_due(player):
    for _ in range(2):
        player.play(WALL)
        player.click((3, 0))
        player.click((1, 1))
    player.settle()
    player.click("retry")
    player.settle()
    assert "you opened a mine" in player.text
    while player.screen == "Drill":
        move_on(player)
    assert "1 of 1 right" in player.text
    player.key("escape")
    assert player.screen == "Loss"
    player.go(Go.LEARN)
    player.settle()
    player.wait(100)
    assert "1 from your own games is due" in player.text


def test_todays_board_is_won_shared_and_on_the_calendar(player):
    player.key("d")
    player.settle()
    player.click(player.board_scene.record.start)
    player.key("escape")
    assert "continue" not in player.controls
    player.restart()
    player.key("d")
    player.settle()
    player.key("p")
    player.win(83_210)
    assert "1-day streak" in player.text
    player.click("share")
    line = pygame.scrap.get_text()
    assert line.startswith(f"Minesweeper {date.today()} · ") and "83.21 s" in line
    player.key("d")
    assert player.screen == "Days"
    assert player.controls[str(date.today())].control.state.startswith("83.21")
    player.click("earlier")
    player.click(next(name for name in player.controls if name.endswith("-15")))
    player.settle()
    assert player.board_scene.record.day.day == 15


def test_a_grade_is_chosen_dealt_and_ranked_apart(player):
    player.click("difficulty")
    assert "grade" not in player.controls
    player.click("mode.no-guess")
    player.click("grade.evil")
    player.key("b")
    assert (player.screen, "at least 256 cells" in player.text) == ("Difficulty", True)
    player.click("grade.medium")
    player.start()
    player.win()
    player.key("t")
    assert "No-guess, Medium" in player.text and "row.1" in player.controls
    player.click("mode.previous")
    assert "row.1" not in player.controls


def test_a_forced_guess_points_to_no_guess_mode(player):
    player.play("*. .. ..")
    player.click((2, 0))
    player.key("h")
    assert "No-guess mode" in player.text
    player.click(mines(player.game)[0])
    assert "Plain bad luck" in player.text and "No-guess mode" in player.text


def test_a_hidden_clock_shows_only_at_the_end(player):
    player.store.set("clock", False)
    player.start()
    assert "clock" not in player.controls
    player.win(4560)
    assert player.controls["clock"].control.state == "4.56"
