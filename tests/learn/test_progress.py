"""The rating, lessons, and mistakes on their schedule, with no window."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from minesweeper import Game, formats, solver
from minesweeper.engine.moves import Action
from minesweeper.learn.glicko import Rating
from minesweeper.learn.lessons import lessons
from minesweeper.learn.mistakes import MOST_NEW, apply_studies, last_mistake, study_games
from minesweeper.learn.progress import Progress
from minesweeper.learn.puzzle_runs import PuzzleRun, RatedRun, SkillRun, make
from minesweeper.learn.puzzles import Puzzle
from minesweeper.learn.runs import LessonRun, MistakeRun
from minesweeper.model.record import GameRecord
from minesweeper.play.session import Help
from minesweeper.storage.database import FILE_NAME
from minesweeper.storage.progress import Attempt, Mistake
from minesweeper.storage.store import Store

from ..helpers import board, cells

TODAY = date(2026, 3, 2)
WALL = "*...* .*.*. ..... ....."
SEALED_PAIR = Path(__file__).parents[1] / "formats/replays/sealed_pair.rawvf"


def play(store, layout, *moves):
    game = Game.on(board(layout))
    for at, cell in moves:
        game.open(cell, at)
    store.save(record := GameRecord(game))
    return record


def studied(store):
    progress = Progress(store)
    for batch in study_games(store, progress.unstudied.copy(), progress.mistakes.copy(), TODAY):
        apply_studies(batch, progress)
    return progress


def as_studied_by_old_rules(store):
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE games SET studied = 1")


def rights(progress):
    return [each.right for each in progress.stored.attempts()]


def answer(run, right=True):
    if isinstance(run, PuzzleRun):
        run.keep(run.missing, make(run.missing))
    exercise = run.exercise()
    exercise.resume(0)
    odds = solver.probabilities(exercise.game.position)
    if ring := exercise.part.puzzle.ring:
        assert odds[ring] == 1
        if not right:
            exercise.dig(ring)
        exercise.act(Action.FLAG, ring)
    for cell in [
        *([] if right else [c for c in cells(odds > 0) if c not in exercise.game.flags][:1]),
        cells(odds == 0)[0],
    ]:
        exercise.dig(cell)
    run.advance()
    return exercise


@pytest.mark.parametrize(
    ("moves", "kind"),
    [
        ([(500, (1, 1))], "blunder"),
        ([(2500, (0, 0))], "needless_guess"),
        ([(500, (0, 0))], None),
        (
            [
                (9000, (1, 2)),
                (9100, (0, 2)),
                (9200, (0, 1)),
                (9300, (0, 3)),
                (9400, (1, 0)),
                (9500, (1, 4)),
            ],
            "pause",
        ),
        (
            [
                (900, (1, 2)),
                (910, (0, 2)),
                (920, (0, 1)),
                (930, (0, 3)),
                (940, (1, 0)),
                (950, (1, 4)),
            ],
            None,
        ),
    ],
)
def test_a_mistake_becomes_one_puzzle_once(store, moves, kind):
    play(store, WALL, (0, (3, 0)), *moves)
    studied(store)
    due, skill = studied(store).due(TODAY), "1-2-1" if kind == "blunder" else "1-1"
    assert [(each.kind, each.skill) for each in due] == [(kind, skill)] * bool(kind)


def test_a_mistake_returns_after_1_3_7_and_21_days_and_starts_over_when_missed(store):
    play(store, WALL, (0, (3, 0)), (500, (1, 1)))
    day, waits = TODAY, []
    studied(store)
    for right in (True, True, False, True, True, True, True, True):
        progress = Progress(store)
        answer(MistakeRun(store, progress, progress.due(day), day), right)
        waits += [(each.due - day).days for each in Progress(store).mistakes.values()]
        assert not Progress(store).due(day)
        day += timedelta(waits[-1])
    assert waits == [1, 3, 1, 1, 3, 7, 21]


def test_a_mistake_is_turned(store):
    play(store, "*.... .*.*. ..... .....", (0, (3, 0)), (500, (1, 1)))
    progress = studied(store)
    (mistake,) = progress.due(TODAY)
    shown = answer(MistakeRun(store, progress, [mistake], TODAY)).part.puzzle
    assert shown.picture != mistake.picture
    assert shown._replace(flags=frozenset()).picture in {
        Puzzle.of(mistake.picture).turned(way).picture for way in range(3)
    }


def test_a_night_of_restarts_keeps_the_few_that_teach_most(store):
    play(store, WALL, (0, (3, 0)), (500, (1, 1)))
    for _ in range(20):
        play(store, "..... ..... ..*.* ..... ..*..", (0, (0, 0)), (300, (2, 2)))
    skills = Counter(each.skill for each in studied(store).due(TODAY))
    assert skills == {"1-2-1": 1, "all-safe": MOST_NEW - 1}


def test_known_mines_are_flagged_until_the_player_is_good(store):
    run = SkillRun(store, progress := Progress(store), ["reduced"])
    assert answer(run).part.puzzle.flags and len(progress.ratings) == 1
    for _ in range(6):
        answer(RatedRun(store, progress))
    assert not answer(run).part.puzzle.flags


def test_only_the_first_answer_to_a_puzzle_counts(store):
    run = RatedRun(store, Progress(store))
    answer(run, right=False)
    answer(run)
    assert rights(Progress(store)) == run.results == [False, True]
    assert Progress(store).ratings == run.progress.ratings


def test_a_lesson_goes_on_where_it_was_left_and_stays_done(store):
    lesson = lessons()[4]
    LessonRun(store, Progress(store), lesson).advance()
    answer(LessonRun(store, Progress(store), lesson))
    run = LessonRun(store, Progress(store), lesson)
    assert (run.number, run.progress.is_done(lesson)) == (2, False)
    while not run.over:
        answer(run)
    (again := LessonRun(store, Progress(store), lesson)).advance()
    assert (again.number, Progress(store).is_done(lesson)) == (1, True)


def test_damaged_progress_costs_only_itself(store):
    for _ in range(3):
        play(store, WALL, (0, (3, 0)), (500, (1, 1)))
    studied(store).reach(lessons()[0], 2)
    Progress(store).note(Attempt("1-1", False, 900))
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE mistakes SET due = 'soon' WHERE rowid = 1")
        db.execute("UPDATE mistakes SET picture = '.* .' WHERE rowid = 2")
        db.execute("UPDATE attempts SET ms = NULL WHERE id = 1")
    progress = Progress(store)
    assert MistakeRun(store, progress, progress.due(TODAY), TODAY).length == 1
    assert progress.place_in(lessons()[0]) == 2


def test_a_repair_carries_the_progress_over(store, data_dir):
    play(store, WALL, (0, (3, 0)), (500, (1, 1)))
    studied(store).reach(lessons()[0], 2)
    Progress(store).note(Attempt("1-1", False, 900))
    Progress(store).note_rush(9)
    store.close()
    with store.path.open("r+b") as file:
        file.write(b"X")
    with closing(Store(data_dir)) as mended:
        progress = Progress(mended)
        assert mended.db.repaired and rights(progress) == [False] and progress.best_rush == 9
        assert (progress.place_in(lessons()[0]), len(progress.mistakes)) == (2, 1)


def test_a_flag_that_held_back_an_opening_is_asked_about_as_it_stood(store):
    game = Game.on(board("*.... ..... ..... ....*"))
    game.flag((1, 1))
    game.open((3, 0))
    game.chord((0, 1))
    run = MistakeRun(store, Progress(store), [last_mistake(GameRecord(game), TODAY)], TODAY)
    (exercise := run.exercise()).resume(0)
    assert exercise.game.safe_left == 1
    exercise.dig(exercise.part.puzzle.ring)
    assert exercise.solved and exercise.clean


def test_what_games_once_added_to_a_skill_is_taken_back_and_puzzles_are_not(store):
    play(store, WALL, (0, (3, 0)), (700, (1, 2)), (3000, (1, 1)))
    of_puzzles = [Attempt("1-1", True, 5000), Attempt("1-1", False, 700)]
    progress = Progress(store)
    for attempt in (Attempt("1-1", True, 700), Attempt("1-2", False, 0), *of_puzzles):
        progress.note(attempt)
    as_studied_by_old_rules(store)
    after = studied(store)
    assert [each[:3] for each in after.stored.attempts()] == [each[:3] for each in of_puzzles]
    assert len(after.ratings) == 3
    assert not after.mistakes and not after.stored.unstudied()


def test_no_luck_of_old_games_ever_shows_and_one_visit_takes_it_all_back(store):
    for _ in range(50):
        play(store, WALL, (0, (3, 0)), (700, (1, 2)), (3000, (1, 1)))
    for attempt in [Attempt("1-1", True, 700)] * 10 + [Attempt("1-1", False, 5000)]:
        Progress(store).note(attempt)
    as_studied_by_old_rules(store)
    assert Progress(store).rating == Rating()
    assert studied(store).ratings == Progress(store).ratings and rights(Progress(store)) == [False]


def test_a_stored_puzzle_goes_if_it_is_no_mistake_however_old_its_game(store):
    lose = [(0, (3, 0)), (500, (0, 0))], [(0, (3, 0)), (2500, (0, 0))]
    opening, needless = (play(store, WALL, *moves) for moves in lose)
    sealed = formats.read(SEALED_PAIR).record
    store.save(sealed := GameRecord(sealed.game))
    for _ in range(45):
        play(store, "*. ..", (0, (0, 0)))
    schedule, picture = (date(2020, 1, 1), date(2026, 3, 20), 3), "*...* .*.*. 11211 00000"
    for record in (opening, needless, sealed):
        Progress(store).keep(Mistake(record.key, "1-1", "needless_guess", picture, *schedule))
    as_studied_by_old_rules(store)
    studied(store)
    assert {key: each[-3:] for key, each in Progress(store).mistakes.items()} == {
        needless.key: schedule
    }


def test_a_hint_counts_as_a_miss_at_once(store):
    run = RatedRun(store, Progress(store))
    run.keep(run.missing, make(run.missing))
    run.exercise().ask(Help.HINT)
    assert rights(Progress(store)) == [False]


def test_stored_progress_opens_whole(data_dir):
    data_dir.mkdir()
    shutil.copy(Path(__file__).parents[1] / "storage/version-2.sqlite3", data_dir / FILE_NAME)
    with closing(Store(data_dir)) as store:
        progress = Progress(store)
        assert progress.is_done(lessons()[0]) and progress.road.next is lessons()[4]
        assert rights(progress) == [True] and progress.rating.points > Rating().points + 300
        assert [each.solved for each in progress.due(date(2026, 12, 27))] == [1]


def test_a_solved_puzzle_keeps_no_mark_of_its_hint(store, monkeypatch):
    monkeypatch.setattr("minesweeper.background.Task.at_once", True)
    run = RatedRun(store, Progress(store))
    run.keep(run.missing, make(run.missing))
    (exercise := run.exercise()).resume(0)
    exercise.ask(Help.HINT)
    while exercise.coach.has_more:
        exercise.coach.turn()
    exercise.dig(next(cell for cell, mark in exercise.coach.page.marks.items() if not mark.mine))
    assert (exercise.solved, exercise.coach.picture.marks) == (True, {})
