"""Random input through every screen."""

import random
import threading
from datetime import date
from functools import partial
from inspect import isabstract
from itertools import cycle
from unittest import mock

import pygame
import pytest
from pygame import Rect, Surface, Vector2

from minesweeper import BEGINNER, Game
from minesweeper.career.moments import Moment
from minesweeper.career.split import Part
from minesweeper.desktop.painting import draw
from minesweeper.learn.lessons import lessons
from minesweeper.learn.progress import Progress
from minesweeper.learn.puzzle_runs import RatedRun, Rush, SkillRun
from minesweeper.learn.puzzles import find_rated_puzzle, make_puzzle
from minesweeper.learn.runs import LessonRun, MistakeRun
from minesweeper.play.draft import Draft
from minesweeper.ui.platform.keys import Command
from minesweeper.ui.scenes.boards.board_scene import BoardScene
from minesweeper.ui.scenes.dialogs.export import Export, ExportGames
from minesweeper.ui.scenes.dialogs.message import Question
from minesweeper.ui.scenes.dialogs.unsaved import Unsaved
from minesweeper.ui.scenes.learn.lesson_dialogs import LessonAgain, LessonFirst
from minesweeper.ui.scenes.learn.overview import Learn
from minesweeper.ui.scenes.race.dialogs import Join
from minesweeper.ui.scenes.routes import (
    Deal,
    Edit,
    EnterRoom,
    Go,
    OfferChallenge,
    OpenFiles,
    OpenPicture,
    OpenReview,
    PlaceCorners,
    PlayForPar,
    Prove,
    RaceGhost,
    RaceRival,
    ShowMoments,
    ShowPar,
    ShowRun,
    TakeLesson,
    WaitFor,
)
from minesweeper.ui.scenes.scene import Scene
from minesweeper.ui.scenes.study.dialogs import Share, Total
from minesweeper.ui.screen import Screen

from ..formats.test_replays import RAWVF
from ..helpers import history, mines, played, safe_cells
from ..race.network import ADDRESS, network_for
from .tour_of_study import show_reading

EVENTS = 6000
KEYS = [command.default for command in Command] + ["escape", "tab", "return", "backspace"] * 2
SIZES = [(640, 480), (641, 487), (700, 900), (1000, 480), (360, 640), (844, 390)]
FILES = {"board.txt": "S..*\n....\n*...", "position.txt": "mines: 2\n01..\n01..\n01.."}
FILES["replay.txt"] = RAWVF
MODIFIERS = (pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT)
FINGERS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)


def screens(kind=Scene):
    """Every scene that can be shown, so that a new one has to be reached too."""
    found = {name for child in kind.__subclasses__() for name in screens(child)}
    return found if isabstract(kind) else found | {kind.__name__}


def assert_painted_as_if_from_scratch(player):
    """Describe, lay out and paint everything anew, with nothing kept from the last frame."""
    window, ui = player.window.surface, player.app.screen.ui
    fresh, whole = Screen(player.context), Surface(window.size, 0, window)
    fresh.ui = ui
    fresh.lay_out(player.stack.shown, player.app.notices)
    for stamp in fresh.stamps():
        draw(stamp, whole, Rect(stamp.bounds))
    differences = pygame.surfarray.pixels2d(window) ^ pygame.surfarray.pixels2d(whole)
    assert not (differences & 0xFFFFFF).any(), f"stale pixels on {player.screen}"


@pytest.mark.slow
def test_a_monkey_breaks_nothing_and_leaves_no_stale_pixel(player, tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    chance, seen, step = random.Random(1), set(), player.app.step

    class SeededGame(Game):
        def __init__(self, level, rules, seed=None):
            super().__init__(level, rules, chance.randrange(1000))

    def step_and_look(events, now):
        step(events, now)
        seen.add(player.screen)

    monkeypatch.setattr("minesweeper.play.dealer.Game", SeededGame)
    monkeypatch.setattr(player.app, "step", step_and_look)

    for maker in (make_puzzle, find_rated_puzzle):
        monkeypatch.setattr(
            f"minesweeper.learn.puzzle_runs.{maker.__name__}", partial(maker, seed=1)
        )
    monkeypatch.setattr("minesweeper.desktop.file_dialog.choose", lambda wanted, title: [])
    turns, of_par = cycle(range(3)), cycle(["play", "win", "lose", "watch", "moment"])
    on_a_phone = cycle([False] * 4 + [True])
    of_races = cycle(["send", "take", "join", "room", "play", "win"])
    of_study = cycle(["reading", "start", "corners", "unread", "total", "size", "share"])
    network_for(player)
    monkeypatch.setattr("minesweeper.server.server.Server", mock.Mock(side_effect=ValueError("no")))
    of_a_lesson = cycle([True, False])
    of_learn = cycle(
        ["lesson", "ended", "rush", "rushed", "ended", "rated", "aside", "again", "first"]
    )

    def jump():
        """To a screen that is too many right clicks away to be found by chance."""
        lost = played("lost")
        far = [Go.ABOUT, Go.KEYS, Go.SETTINGS, Go.DIFFICULTY, Go.CALENDAR, Go.NEXT_STOP]
        far += Go.BACKUP, Go.SPEED, Go.GAMES, Go.IMPORTS, OpenFiles([tmp_path / "replay.txt"], True)
        player.go(chance.choice([*far, OpenReview(lost), Export(player.context, lost)]))
        if chance.random() < 0.2:
            navigator = player.context
            asks = (
                Unsaved(navigator),
                Question(navigator, "", "", "", Go.MENU),
                ExportGames(navigator, [1], [1]),
            )
            player.go(asks[next(turns)])

    def sort_through():
        if small := next(on_a_phone):
            player.resize((360, 640))
        player.go(Go.GAMES)
        player.settle()
        if not small:
            player.click(chance.choice(["tab.games", "tab.records", "tab.progress"]))
        chips = {"filters"} if small else {"level", "bbbv", "filters"}
        for name in chance.sample(there := sorted(player.controls.keys() & chips), bool(there)):
            player.click(name)

    def learn():
        progress = Progress(player.store)
        run = LessonRun(player.store, progress, chance.choice(lessons()))
        ended = run if next(of_a_lesson) else MistakeRun(player.store, progress, [], date.today())
        player.go(Learn(player.context, progress))
        if (turn := next(of_learn)) == "ended":
            ended.number, run = ended.length, ended
        rush, puzzles = Rush(player.store, progress), SkillRun(player.store, progress, ["1-1"])
        rush.left_ms *= turn != "rushed"
        others = {
            "aside": TakeLesson("hole"),
            "rush": ShowRun(rush),
            "rushed": ShowRun(rush),
            "rated": ShowRun(RatedRun(player.store, progress)),
            "again": LessonAgain(player.context, lessons()[4], progress),
            "first": LessonFirst(player.context, lessons()[4], puzzles),
        }
        player.go(others.get(turn, ShowRun(run)))
        player.settle()

    def somewhere():
        if chance.random() < 0.5 and player.controls:
            return Vector2(player.pos(chance.choice(list(player.controls))))
        return Vector2([chance.randrange(-9, side + 9) for side in player.window.surface.size])

    def play_well():
        player.go(Deal(BEGINNER))
        player.key("return")
        player.settle()
        for cell in safe_cells(player.game) if player.game.board else []:
            if player.screen == "Play":
                player.click(cell)
                player.wait(40)
                assert_painted_as_if_from_scratch(player)

    def lose():
        player.play("*...* .*.*. ..... .....")
        for cell in ((3, 0), (1, 1)):
            player.click(cell)

    def play_for_par():
        """To each screen of par in turn."""
        player.hold(0)
        if (turn := next(of_par)) == "moment":
            player.store.save(played())
            player.store.flush()
            game_id = max(each.id for each in history(player.store))
            player.go(ShowMoments([Moment(game_id, 1, part, 900) for part in Part]))
        elif turn == "watch":
            player.go(ShowPar(played()))
        else:
            player.go(PlayForPar(BEGINNER))
            player.settle()
            session = player.board_scene.session
            ends = {"win": safe_cells(session.game), "lose": mines(session.game)[:1], "play": []}
            for cell in [(4, 4), *ends[turn]]:
                session.dig(cell)
            player.post(pygame.WINDOWEXPOSED)

    def race():
        """To each screen of races in turn."""
        player.hold(0)
        player.stack.clear()
        if (turn := next(of_races)) == "send":
            player.go(OfferChallenge(played()))
        elif turn == "take":
            player.go(RaceGhost(played()))
        elif turn == "join":
            player.go(Go.RACE)
            player.settle()
            player.go(Join(player.context, "", print))
        elif turn == "room":
            player.go(EnterRoom(ADDRESS._replace(code="")))
        else:
            player.go(RaceRival(BEGINNER, 70))
            player.settle()
            player.wait(3000)
            for cell in safe_cells(player.game) * (turn == "win"):
                player.board_scene.session.dig(cell)
            player.wait(1000)

    def study():
        """To each screen of Study in turn."""
        player.hold(0)
        turn = next(of_study)
        show_reading(player, mines=None if turn == "total" else 2, doubtful=[(1, 0)])
        draft = player.board_scene.draft
        others = {
            "start": Go.STUDY,
            "corners": PlaceCorners(draft.now.reading.pixels, draft),
            "unread": OpenPicture(draft.now.reading.pixels[:9]),
            "total": Total(player.context, draft),
            "size": Edit(Draft.empty(BEGINNER)),
            "share": Prove(draft),
        }
        if turn in others:
            player.go(others[turn])
            player.settle()
        if turn == "size":
            player.click("size")
        elif turn == "share":
            player.go(Share(player.context, draft))

    def wait_for_work():
        player.go(WaitFor("Working", "", (finish := threading.Event()).wait, lambda done: None))
        chance.choice(list(acts)[:8])()
        assert_painted_as_if_from_scratch(player)
        finish.set()

    def afresh(act):
        """The act, after leaving any race, from which no route leads away."""

        def leave_and_act():
            if any(each.holds_player for each in player.stack.scenes):
                player.stack.clear()
            act()

        return leave_and_act

    def restyle():
        player.store.settings.theme = chance.choice(["night-sea", "classic", "harbour"])
        player.store.settings.animations = chance.random() < 0.8
        player.post(pygame.WINDOWEXPOSED)

    acts = {
        lambda: player.move(somewhere()): 20,
        lambda: player.down(somewhere(), chance.randint(1, 5)): 6,
        lambda: player.up(somewhere(), chance.randint(1, 5)): 10,
        lambda: player.click(somewhere()): 20,
        lambda: player.finger(chance.choice(FINGERS), somewhere(), chance.randrange(2)): 8,
        lambda: player.tap(somewhere()): 6,
        lambda: player.wheel(chance.choice([-3, -1, 1])): 3,
        lambda: player.key(chance.choice(KEYS)): 14,
        lambda: player.hold(chance.choice([0, 0, 0, 0, 0, 0, 0, *MODIFIERS])): 2,
        lambda: player.post(pygame.TEXTINPUT, text=chance.choice("a1 9'Я²地")): 3,
        lambda: player.resize(chance.choice(SIZES)): 0.4,
        lambda: player.blur(): 0.7,
        lambda: player.wait(chance.choice([16, 100, 800])): 8,
        afresh(play_well): 0.15,
        lose: 0.1,
        afresh(play_for_par): 0.3,
        race: 0.3,
        wait_for_work: 0.1,
        afresh(jump): 0.7,
        afresh(learn): 0.25,
        afresh(sort_through): 0.3,
        afresh(study): 0.3,
        restyle: 0.1,
        lambda: player.drop(tmp_path / chance.choice([*FILES, "no"])): 0.4,
    }
    player.resize(SIZES[0])
    for number, act in enumerate(chance.choices(list(acts), list(acts.values()), k=EVENTS)):
        act()
        player.settle()
        assert_painted_as_if_from_scratch(player)
        if number % 100 == 0:
            assert_nothing_sticks(player)
    assert seen >= screens()


def assert_nothing_sticks(player):
    away = Vector2(-5, -5)
    for button in (1, 2, 3):
        player.up(away, button)
        player.finger(pygame.FINGERUP, away, button - 1)
    for scene in player.stack.scenes:
        assert not scene.controls.pressed
        assert not (isinstance(scene, BoardScene) and scene.board._touch.fingers)
        assert not (hasattr(scene, "session") and scene.session.mouse.held)
