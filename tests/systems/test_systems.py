"""A real game on another system, or from a download. `.ci/systems` sets each up, and says how to
start it in MINESWEEPER_COMMAND.
"""

import json
import os
import subprocess
import tempfile
import time
from unittest import mock

import pytest

from minesweeper import BEGINNER, formats
from minesweeper.desktop.window import DesktopWindow
from minesweeper.ui.scenes.routes import Deal

from ..e2e.conftest import COMMAND, desktop, until  # noqa: F401
from ..helpers import SAMPLES, played, safe_cells

GAME = "--level", "beginner", "--seed", "3"
REPLAYS = "expert-01.avf", "expert-07.rmv", "expert-12.mvf", "custom-08.rawvf"


def run(desktop, *arguments):  # noqa: F811
    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        env=desktop.env,
        cwd=desktop.folder,
        capture_output=True,
        timeout=120,
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture
def computer(desktop):  # noqa: F811
    """As a player's own: nothing says which drivers to use, or where the scores go."""
    del desktop.env["SDL_VIDEODRIVER"], desktop.env["SDL_AUDIODRIVER"]
    if "MINESWEEPER_COMMAND" in os.environ:  # or it is the checkout's, which would use highscores/
        del desktop.env["MINESWEEPER_DATA_DIR"]
    desktop.env["XDG_DATA_HOME"] = str(desktop.folder / "share")
    return desktop


def win(computer):
    twin = computer.twin
    twin.go(Deal(BEGINNER, 3))
    until(lambda: computer.shows((0, 0)) and computer.shows((8, 8)), 90)
    computer.click((4, 4))
    twin.click((4, 4))
    while twin.screen == "Play":
        computer.click(cell := safe_cells(twin.game)[0])
        twin.click(cell)
    twin.wait(9000)
    until(lambda: computer.shows("face"))
    computer.exit()
    game = json.loads(run(computer, "games", "--json")[1])[-1]
    assert (game["result"], game["left"]) == ("won", twin.board_scene.record.clicks.left)


def test_a_game_is_won(computer):
    computer.launch(*GAME)
    win(computer)


def test_the_menu_comes_up_and_deals(computer):
    """The command may first have to install the game."""
    game = computer.process = subprocess.Popen([COMMAND], env=computer.env, cwd=computer.folder)
    until(lambda: game.poll() is not None or computer.screenshot().any(), 600)
    assert game.poll() is None
    computer.xdotool("mousemove", 1, 1)
    until(lambda: all(map(computer.shows, computer.twin.controls)))
    computer.key("b")
    computer.twin.key("b")
    until(lambda: computer.shows((0, 0)) and computer.shows((8, 8)))
    computer.exit()


def test_the_commands_work(computer):
    for name, ms in (("扫雷", 5000), ("Zoë", 6000)):
        formats.write(formats.ReplayFile(played(name=name, ms=ms)), computer.folder / f"{name}.evf")
    (computer.folder / "cut ü.avf").write_bytes(b"cut")
    status, output, error = run(computer, "import", ".")
    assert (status, output.split(".")[0]) == (2, "Imported 2 games")
    assert "cut ü.avf: cut short" in error
    assert "扫雷.evf" in run(computer, "games", "--csv")[1]
    assert run(computer, "autoplay", "--games", 4, "--level", "beginner")[1].startswith("Won ")
    assert "扫雷" in run(computer, "--language", "zh", "--help")[1]
    for name in ("a.gif", "a.png"):
        formats.write(formats.ReplayFile(played("lost")), computer.folder / "lost.rawvf", True)
        assert run(computer, "export", "lost.rawvf", name)[0] == 0
    # That takes Pillow, the reader and its weights. A proof's marks must not pass for a sure board.
    _, output, error = run(computer, "analyze", "a.png")
    assert "doubtful" in output or "its mines are showing" in error
    assert run(computer, "puzzle", "--seed", 1)[1].startswith("mines:")
    for each in REPLAYS * SAMPLES.exists():
        report = run(computer, "analyze", "--json", SAMPLES / "replays" / each)[1]
        assert json.loads(report)["result"] == "won"


def test_on_wayland_at_scale_2(computer):
    """Weston's window is the whole X screen, so the twin's pixels are the screen's."""
    width, height = computer.twin.window.surface.size
    size = f"--width={width // 2}", f"--height={height // 2}", "--scale=2"
    command = ["weston", "--backend=x11-backend.so", "--use-pixman", "--socket=wl", "--no-config"]
    with tempfile.TemporaryDirectory() as runtime, mock.patch.object(DesktopWindow, "density", 2):
        computer.env["XDG_RUNTIME_DIR"] = runtime
        with subprocess.Popen(
            [*command, *size], env=computer.env, stderr=subprocess.DEVNULL
        ) as weston:
            try:
                until(lambda: "wl" in os.listdir(runtime))  # noqa: PTH208
                env = computer.env | {"WAYLAND_DISPLAY": "wl", "SDL_VIDEODRIVER": "wayland"}
                del env["DISPLAY"], env["SDL_FRAMEBUFFER_ACCELERATION"]
                computer.process = subprocess.Popen([COMMAND, *GAME], env=env, cwd=computer.folder)
                computer.twin.go(Deal(BEGINNER, 3))
                until(lambda: computer.shows((0, 0)), 90)
                # Weston adds up the pointer's moves, and may have missed where it began. Crossing
                # the whole screen leaves its pointer and X's in the same corner.
                computer.xdotool("mousemove", width - 1, height - 1, "mousemove", 0, 0)
                for fullscreen in (True, False):
                    until(lambda on=fullscreen: computer.shows((0, 0)) == on)
                    time.sleep(1)
                    computer.key("F11")
                win(computer)
            finally:
                weston.terminate()
