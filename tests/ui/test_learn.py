"""Learn, grades and the daily board, through the window."""

from datetime import date

import numpy as np
import pygame
import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, solver
from minesweeper.engine.grid import neighbour_counts, spread
from minesweeper.engine.moves import Action
from minesweeper.learn.lessons import Task, lessons
from minesweeper.learn.progress import Progress
from minesweeper.model.modes import MODES
from minesweeper.ui.draw.stamps import Scatter
from minesweeper.ui.scenes.pages.how_to import HowTo
from minesweeper.ui.scenes.routes import Deal, Go
from tools.driver import RIGHT

from ..helpers import cells, mines, picture, played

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
    if ring := part.puzzle.ring:
        return {0: dig, 1: flag}[odds[ring]](player, ring)
    if part.task is Task.READ:
        return dig(player, cells((game.board.counts == part.number) & ~game.board.mines)[0])
    if part.task in (Task.FLAG, Task.CHORD) and plain:
        return flag(player, min(plain))
    if part.task is Task.CHORD:
        return dig(player, next(c for c in cells(shown > 0) if game.interpret(Action.CHORD, c)))
    return dig(
        player, solver.best_move(game.position) if part.task.is_guess else cells(odds == 0)[0]
    )


def open_lesson(player, name, section):
    Progress(player.store).reach(next(each for each in lessons() if each.name == name), section)
    player.wait(0)
    player.go(Go.LEARN)
    player.click(f"stop.{name}")
    player.wait(800)


def inked(player, cell, ink):
    """How many of a cell's pixels have one of the theme's colours."""
    colour = np.array(player.app.screen.ui.theme[ink][:3])
    return int((abs(player.pixels(cell) - colour).max(axis=2) < 12).sum())


def test_a_lesson_keeps_the_saved_game_and_its_own_place(player):
    player.go(Deal(EXPERT, 3))
    player.key("space")
    before = picture(player.game)
    player.go(Go.LEARN)
    player.click("stop.1-1")
    while player.board_scene.exercise_run.number < 2:
        move_on(player)
    player.restart()
    player.click("continue")
    assert picture(player.game) == before
    player.go(Go.LEARN)
    player.click("stop.1-1")
    assert player.board_scene.exercise_run.number == 2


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
    open_lesson(player, name, section)
    before = picture(player.game)
    player.click(cell, button)
    assert words in player.text and picture(player.game) == before
    player.key("escape")
    assert (player.screen, words in player.text) == ("ExerciseScene", False)


@pytest.mark.parametrize(
    ("name", "section", "cell", "button"),
    [
        ("numbers", 2, (3, 3), 1),
        ("sure-mines", 2, (2, 3), 1),
        ("sure-mines", 2, (2, 4), RIGHT),
        ("sure-mines", 2, (0, 0), RIGHT),
        ("safe-cells", 3, (2, 3), 1),
        ("safe-cells", 1, (0, 3), RIGHT),
        ("chords", 1, (0, 3), 1),
        ("guessing", 1, (0, 1), 1),
    ],
)
def test_a_wrong_answer_is_red_and_never_green(player, name, section, cell, button):
    open_lesson(player, name, section)
    player.click(cell, button)
    assert inked(player, cell, "danger") and not inked(player, cell, "safe")
    assert player.board_scene.strip().ink == "danger"


def test_the_proof_against_a_flag_leaves_no_green_tick_on_the_next_wrong_answer(player):
    open_lesson(player, "sure-mines", 2)
    player.click((2, 4), RIGHT)
    while player.board_scene.coach.has_more:
        player.key("h")
        assert not inked(player, (2, 4), "safe")
    player.click((2, 4))
    assert "Open nothing yet" in player.text and not inked(player, (2, 4), "safe")


def test_a_refused_flag_is_taken_off_like_any_other(player):
    open_lesson(player, "sure-mines", 2)
    player.click((2, 4), RIGHT)
    player.click((2, 4), RIGHT)
    assert not player.board_scene.coach.page and not player.game.flags


def test_a_hint_crosses_out_a_wrong_flag(player):
    player.play(WALL)
    player.click((3, 0))
    player.click((1, 2), RIGHT)
    player.key("h")
    player.settle()
    player.key(*"hhhhh")
    assert "That flag is wrong" in player.text
    assert inked(player, (1, 2), "danger") and not inked(player, (1, 2), "safe")


def test_a_cell_shows_the_same_figure_as_the_words(player):
    open_lesson(player, "guessing", 1)
    player.click((0, 1))
    (odds,) = (each for each in player.app.screen.stamps() if isinstance(each, Scatter))
    drawn = {cell.stamps[-1].text for cell in odds.corners}
    assert "risk of 29%; the ringed cell had 13%" in player.text and drawn == {"29", "13"}


@pytest.mark.parametrize(
    ("settings", "to_open", "to_chord"),
    [
        ({}, "Left click", "Click the number"),
        ({"left_chords": False}, "Left click", "Both buttons"),
        ({"mode": "classic"}, "Left click", "Both buttons"),
        ({"round_buttons": True}, "Double click", "Double click"),
        ({"round_buttons": True, "mode": "classic"}, "Double click", "Double click"),
    ],
)
def test_how_to_play_names_the_clicks_that_work(player, settings, to_open, to_chord):
    for name, value in settings.items():
        setattr(player.store.settings, name, value)
    player.key("f1")
    assert f"Open {to_open} Flag Right click Chord {to_chord} Scroll" in player.text

    def do(way, cell):
        if way == "Both buttons":
            player.down(cell, RIGHT)
        for _ in range(1 + (way == "Double click")):
            player.click(cell)

    player.play(WALL, player.store.settings.mode)
    do(to_open, (3, 0))
    player.click((1, 1), RIGHT)
    do(to_chord, (2, 1))
    assert player.game.position.cells[1, 0] >= 0


def test_how_to_play_follows_the_mode_that_it_is_given(player):
    player.go(HowTo(player.context, MODES["classic"]))
    assert "Chord Both buttons" in player.text


def test_how_to_play_names_no_key_that_was_given_to_another_command(player):
    player.store.bind_key("HINT", "f")
    player.key("f1")
    assert "Flag – Pause" in player.text and "F, O, A" in player.text


def test_a_lesson_names_the_click_that_works_to_a_player_at_the_keys(player):
    player.store.settings.left_chords = False
    open_lesson(player, "chords", 1)
    player.key("up")
    assert "Press both buttons" in player.text and "Click the number" not in player.text


def test_a_loss_leads_to_its_puzzle_and_learn_counts_what_is_due(player):
    for _ in range(2):
        player.play(WALL)
        player.click((3, 0))
        player.click((1, 1))
    player.settle()
    player.click("retry")
    player.settle()
    assert "Is the ringed cell safe, or a mine?" in player.text
    while player.screen == "ExerciseScene":
        move_on(player)
    assert "1 of 1 right" in player.text
    player.key("escape")
    assert player.screen == "Loss"
    player.go(Go.LEARN)
    player.settle()
    player.wait(100)
    assert "1 is due today" in player.text


def test_todays_board_is_won_shared_and_on_the_calendar(player):
    player.store.save(played(level=EXPERT))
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
    assert player.screen == "CalendarScene"
    assert player.controls[str(date.today())].control.state.startswith("83.21")
    player.click("earlier")
    player.click(next(name for name in player.controls if name.endswith("-15")))
    player.settle()
    assert (player.board_scene.record.day.day, player.game.level) == (15, INTERMEDIATE)


def test_a_newcomer_gets_the_gentle_board_and_each_of_a_days_boards_has_its_own_first_try(player):
    player.key("d")
    player.settle()
    assert player.game.level == BEGINNER
    player.click(player.board_scene.record.start)
    player.win(20_000)
    assert "1-day streak" in player.text
    player.click("share")
    assert f"{date.today()} · Beginner · " in pygame.scrap.get_text()
    player.key("d")
    player.click(f"level.{INTERMEDIATE}")
    assert not player.controls[str(date.today())].control.state
    player.click("today")
    player.settle()
    player.click(player.board_scene.record.start)
    player.restart()
    player.key("d")  # which goes on with the board that is begun
    player.settle()
    player.key("p")
    player.win(90_000)
    assert "1-day streak" in player.text
    player.click("calendar")
    times = []
    for level in (BEGINNER, INTERMEDIATE):
        player.click(f"level.{level}")
        times.append(player.controls[str(date.today())].control.state[:5])
    assert times == ["20.00", "90.00"]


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
    player.wait(3000)
    player.click(mines(player.game)[0])
    assert "Plain bad luck" in player.text and "No-guess mode" in player.text


def test_a_hidden_clock_shows_only_at_the_end(player):
    player.store.settings.clock = False
    player.start()
    assert "clock" not in player.controls
    player.win(4560)
    assert player.controls["clock"].control.state == "4.56"


def test_a_lesson_names_the_keys_only_to_a_player_who_uses_them(player):
    open_lesson(player, "sure-mines", 1)
    assert ("Right-click to flag." in player.text, "arrows" in player.text) == (True, False)
    player.key("left")
    assert "Right-click to flag. Or use the arrows and F." in player.text
