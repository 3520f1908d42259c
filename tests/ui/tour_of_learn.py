"""The tour's way through Learn and the daily boards."""

import threading
from datetime import date, timedelta
from unittest import mock

from minesweeper import EXPERT, solver
from minesweeper.learn.lessons import lesson_on, lessons
from minesweeper.learn.mistakes import MistakeKind
from minesweeper.learn.progress import Progress
from minesweeper.learn.puzzle_runs import RatedRun, SkillRun
from minesweeper.learn.puzzles import Made, make_puzzle
from minesweeper.learn.road import Road
from minesweeper.learn.runs import LessonRun, MistakeRun
from minesweeper.model import DEFAULT_MODE, GUESS, Daily
from minesweeper.storage.progress import Mistake
from minesweeper.ui.scenes.learn.lesson_dialogs import LessonFirst
from minesweeper.ui.scenes.learn.overview import Learn
from minesweeper.ui.scenes.routes import Go, OpenText, PlayDaily, RetryMistake, ShowRun, TakeLesson

from ..helpers import cells, mines, played
from .test_learn import move_on
from .test_road import answer, next_puzzle, win_quickly

# Between them, their best guesses have each kind of reason.
GUESSES = [
    f"mines: 12\n{rows}".replace(" ", "\n").replace(":\n", ": ")
    for rows in (
        "1.2..... ........ ........ ........ ........ ........",
        "1.2..... 1.3..... 113..... 2.3..... ........ ........",
        "02...... 13...... ..2..... ........ ........ ........",
    )
]


def the_road(player):
    """From its start to its end, as if no game had been won before."""
    won, progress = set(), Progress(player.store)
    progress.stored._writer.write("anew", lambda db: db.execute("DELETE FROM lessons"))
    with mock.patch.object(player.store, "kinds_won", lambda but="": won):
        player.store.save(played("lost", name="Åðå"))
        player.settle()
        yield "menu"
        player.go(Go.LEARN)
        player.settle()
        player.wait(100)
        yield "overview"
        player.key("return")
        while not player.board_scene.exercise_run.number:
            yield "first"
            move_on(player)
        player.key("escape")
        yield "begun"
        player.key("return")
        while (EXPERT, DEFAULT_MODE) not in won:
            yield player.screen
            if player.screen != "Play":
                move_on(player)
                continue
            player.wait(8000)
            record = player.board_scene.record
            if not won:
                yield from _with_help(player)
                record = player.board_scene.record
            win_quickly(player)
            won.add((record.game.level, record.mode))
            if len(won) == 2:
                yield "medal"
                player.wait(5000)
                for place in (Go.MENU, Go.LEARN):
                    player.go(place)
                    player.settle()
                    yield "halfway"
        yield "end"
        player.go(Go.LEARN)
        yield "behind"
        player.click("stop.1-1")
        yield "again"
    run = LessonRun(player.store, Progress(player.store), lessons()[3])
    run.number = 1
    for setting, value in (("left_chords", False), ("round_buttons", True)):
        with mock.patch.object(player.store.settings, setting, value):
            player.go(ShowRun(run))
            player.wait(0)
            player.click("pips")
            yield setting
    for device in (lambda: player.tap("pips"), lambda: player.key("up")):
        device()
        yield "device"


def _with_help(player):
    player.click((4, 4))
    player.settle()
    player.key("h")
    yield "warning"
    player.key("h")
    win_quickly(player)
    yield "helped"
    player.key("f2")


def puzzles_and_rush(player):
    progress, easy, go = Progress(player.store), make_puzzle("1-1", 1), threading.Event()
    made = mock.Mock(side_effect=lambda order: go.wait() and Made(easy, "1-1", 800))
    with (
        mock.patch("minesweeper.learn.puzzle_runs.make", made),
        mock.patch("minesweeper.ui.learn_router.make", made),
    ):
        puzzles = SkillRun(player.store, progress, ["1-1"])
        player.go(LessonFirst(player.context, lesson_on("1-1"), puzzles))
        yield "lesson-first"
        player.click("puzzles")
        yield "making"
        go.set()
        next_puzzle(player)
        yield "unrated"
        answer(player, True)
        yield "unrated-right"
        for right, road in ((True, Road({}, ())), (False, progress.road), (False, progress.road)):
            with mock.patch.object(Progress, "road", road):
                player.go(ShowRun(RatedRun(player.store, progress)))
                next_puzzle(player)
                yield "rated"
            if not right:
                answer(player, False)
                player.key("escape")
                yield "missed"
            answer(player, True)
            yield "solved"
            player.go(Learn(player.context, progress))
            yield "rating"
        for answers in ([True] * 5 + [False] * 3, [False]):
            player.go(Go.RUSH)
            for right in answers:
                next_puzzle(player)
                yield "rush"
                answer(player, right)
            next_puzzle(player)
            player.key("escape")
            yield "rush-results"
        player.go(Go.MENU)
        player.settle()
    progress = Progress(player.store)
    progress.ratings.append(progress.rating)
    for gain in (0, 1085, -1085):
        with mock.patch.object(progress, "gain_this_week", return_value=gain):
            player.go(Learn(player.context, progress))
            yield "best"


def guesses(player):
    for name, number, wrong in (("fifty-fifty", 2, (2, 0)), ("endgames", 4, (3, 3))):
        run = LessonRun(player.store, Progress(player.store), lesson_on(name))
        run.number = number
        player.go(ShowRun(run))
        player.wait(800)
        player.click(wrong)
        yield "refused"
    player.go(TakeLesson("hole"))
    yield "aside"
    player.key("escape")
    player.go(ShowRun(SkillRun(player.store, run.progress, [GUESS])))
    next_puzzle(player)
    yield "puzzle"
    for rows in GUESSES:
        player.go(OpenText(rows))
        player.settle()
        player.key("h")
        player.settle()
        while player.board_scene.coach.has_more:
            player.key("h")
            yield "why"


def puzzles_and_mistakes(player):
    progress, context, today = Progress(player.store), player.context, date.today()
    player.store.save(played("lost", name="Åðå"))
    player.wait(0)
    with mock.patch("minesweeper.ui.scenes.learn.overview.study_games") as study:
        study.side_effect = lambda *_: go.wait() and []
        for known in (progress, Progress(player.store)):
            known.mistakes, go = {}, threading.Event()
            known._lessons = (
                {lessons()[0].name: (1, False)} if known is progress else known._lessons
            )
            player.go(Learn(context, known))
            yield "studying"
            go.set()
            player.settle()
            player.wait(100)
            yield "no-mistakes"
    progress = Progress(player.store)
    progress.mark_studied(max(progress.unstudied), [])
    easy = make_puzzle("1-1", 1)
    progress.mistakes = {}
    for slip in MistakeKind:
        progress.keep(Mistake(slip, "1-1", slip, easy.picture, today, today))
    for sight in ("due", "none-due"):
        player.go(Learn(context, progress))
        progress.mistakes = {slip: progress.mistakes[slip] for slip in MistakeKind}
        player.settle()
        player.wait(100)
        yield sight
        player.go(ShowRun(MistakeRun(player.store, progress, progress.due(today), today)))
        player.wait(0)
        while player.screen == "ExerciseScene":
            yield "mistake"
            player.wait(800)
            player.key("h", *"hhhhhh")
            player.settle()
            player.key(*"hhhhhh")
            yield "try-it"
            player.click(cells(solver.probabilities(player.game.position) == 0)[0])
            yield "solved"
            move_on(player)
        yield "schedule"
    mine = min(cells(solver.probabilities(easy.position) == 1))
    ringed = Mistake("", "1-1", MistakeKind.BLUNDER, easy._replace(ring=mine).picture, today, today)
    player.go(ShowRun(MistakeRun(player.store, progress, [ringed], today)))
    player.wait(800)
    yield "decide"
    player.click(player.covered(mines=False)[0])
    yield "elsewhere"
    player.click("unsure")
    yield "provable"
    move_on(player)
    yield "decided"
    for setting, value in (("left_chords", False), ("round_buttons", True)):
        with mock.patch.object(player.store.settings, setting, value):
            player.go(Go.HOW_TO)
            yield f"how-to-{setting}"
    player.go(RetryMistake(played("unfinished")))
    yield "no-puzzle"


def daily_boards(player):
    player.wait(3000)
    player.go(Go.CALENDAR)
    yield "calendar"
    for day in (date.today().replace(day=1) - timedelta(1), date.today()):
        player.go(PlayDaily(Daily(day)))
        player.settle()
        player.click(mines(player.game)[0])
        yield "start-here"
        player.wait(3000)
        player.click(player.board_scene.record.start)
        player.key("h")
        yield "warning"
        if day < date.today():
            player.click(mines(player.game)[0])
            player.settle()
            player.wait(1000)
            yield "lost"
            player.key("return")
            player.click(player.board_scene.record.start)
        player.win(123_450)
        player.settle()
        player.wait(3000)
        yield "won"
    player.click("calendar")
    yield "streak"
    player.click("earlier")
    yield "won-later"
    player.go(Go.MENU)
    player.settle()
    yield "menu"


LEARN = the_road, puzzles_and_rush, guesses, puzzles_and_mistakes, daily_boards
