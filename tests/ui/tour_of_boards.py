"""The tour's way past what a board screen says only on a phone."""

from minesweeper import BEGINNER, EXPERT
from minesweeper.learn.lessons import Task, lessons
from minesweeper.learn.progress import Progress
from minesweeper.learn.runs import LessonRun
from minesweeper.solver import best_move
from minesweeper.ui.scenes.routes import Deal, Go, ShowRun

PHONE = 390, 844


def boards_on_a_phone(player):
    usual, had_keyboard = player.window.size, player.context.has_keyboard
    player.context.has_keyboard = False
    player.resize(PHONE)
    yield from _games(player)
    yield from _lessons(player)
    player.go(Go.MENU)
    player.context.has_keyboard = had_keyboard
    player.resize(usual)


def _games(player):
    player.go(Deal(BEGINNER, 3))
    for side in ("flag", "dig"):
        player.tap(f"tap.{side}")
        yield f"ready-to-{side}"
    player.go(Deal(EXPERT, 3))
    yield "ready"
    player.tap((8, 15))
    player.wait(1000)
    yield "expert"
    player.tap("game")
    yield "menu"
    player.tap("game")
    player.tap("face")
    yield "face"


def _lessons(player):
    for lesson, task in ((1, Task.FLAG), (0, Task.READ), (3, Task.CHORD)):
        run = LessonRun(player.store, Progress(player.store), lessons()[lesson])
        run.number = [each.task for each in run.lesson.parts].index(task)
        player.go(ShowRun(run))
        player.wait(1000)
        for side in ("flag", "dig"):
            player.tap(f"tap.{side}")
            yield f"lesson-{task.name.lower()}-{side}"
        if task is Task.FLAG:
            player.tap(player.covered(mines=True)[0])
            yield "dug-for-a-flag"
    run = LessonRun(player.store, Progress(player.store), lessons()[11])
    run.number = next(n for n, part in enumerate(run.lesson.parts) if "odds}" in part.after)
    player.go(ShowRun(run))
    player.wait(1000)
    player.tap(best_move(player.game.position))
    yield "where-the-odds-are"
