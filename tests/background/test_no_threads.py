"""The whole game runs with its work done at once, as it must where there are no threads."""

import subprocess
import threading
from contextlib import closing

import pytest

from minesweeper.background import Task, stream
from minesweeper.formats import ReplayFile, write
from minesweeper.storage.archive import Archive
from minesweeper.storage.imports import Imports
from minesweeper.storage.progress import ProgressStore
from minesweeper.storage.store import Store
from minesweeper.ui.scenes.routes import Go
from tools.driver import Driver

from ..helpers import history, played


@pytest.fixture
def player(data_dir, monkeypatch):
    def refuse(*arguments, **options):
        pytest.fail("there are no threads and no processes here")

    monkeypatch.setattr(Task, "at_once", True)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    with closing(Driver(data_dir)) as player:
        player.waits_for_store = False  # so that the loop's own writing is what saves
        yield player


def test_a_player_plays_takes_a_hint_imports_and_learns(player, data_dir, tmp_path):
    player.store.settings.mode = "no-guess"
    player.start()
    player.key("h", "h")
    assert "There is a safe cell." in player.text
    player.key("escape", "o")
    assert "Each cell shows its chance of a mine" in player.text
    player.win()
    assert "You won!" in player.text

    player.start()
    player.click(player.covered(mines=True)[0])
    assert player.screen == "Loss"
    player.key("v")
    assert "That move had a risk" in player.text

    (folder := tmp_path / "replays").mkdir()
    write(ReplayFile(played(name="Bex")), folder / "one.evf")
    write(ReplayFile(played(ms=7000)), folder / "two.rawvf")
    player.drop(folder)
    assert "Imported 2 games." in player.text
    player.click("games")
    player.settle()
    assert ("Bex" in player.text, player.context.backlog.left) == (True, 0)

    player.go(Go.LEARN)
    assert "Looking through your games" not in player.text
    player.click("puzzles")
    player.settle()
    assert player.screen == "ExerciseScene"

    with closing(Store(data_dir)) as other_copy:
        games = history(other_copy)
        assert [each.result for each in games] == ["lost", "won"]
        assert [each.games for each in Imports(other_copy).batches()] == [2]
        assert len(Archive(other_copy).unjudged()) == 0
        assert not ProgressStore(other_copy).unstudied()
        assert other_copy.settings.mode == "no-guess"


def test_a_slow_deal_takes_no_press_made_meanwhile_and_none_of_the_clock(player, monkeypatch):
    clock = iter([0, 2.5])
    monkeypatch.setattr("minesweeper.ui.scenes.dialogs.waiting.monotonic", lambda: next(clock))
    player.store.settings.mode = "no-guess"
    player.key("e")
    player.click((8, 8))
    player.wait(150)
    player.click((0, 0))
    player.wait(2400)
    assert [move.cell for move in player.game.moves] == [(8, 8)]
    assert (player.screen, player.header.clock) == ("Play", "0")


def test_a_stream_of_work_leaves_the_loop_its_frames(player):
    seen = []
    job = stream(lambda: iter(range(5)), seen.append)
    player.wait(0)
    assert job.running and 0 < len(seen) < 5
    player.settle()
    assert seen == [0, 1, 2, 3, 4] and not job.running
