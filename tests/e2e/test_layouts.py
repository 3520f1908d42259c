"""Real keyboard layouts, on a real X server."""

import subprocess
import sys
from contextlib import closing

import pytest

from minesweeper.storage.store import Store
from minesweeper.ui.platform.keys import Command

from .conftest import until

# Prints the command that each key runs on a board, until Esc.
LISTENER = """
import sys
from pathlib import Path
from minesweeper.desktop.events import EventTranslator, take_events
from minesweeper.ui.platform import Key
from minesweeper.ui.platform.keys import Command
from tools.driver import Driver
player = Driver(Path(sys.argv[1]), None)
scene, translator = player.stack.top, EventTranslator(player.window)
scene.commands = lambda: dict.fromkeys(Command)
print("ready", flush=True)
while True:
    for event in translator.translate_all(take_events(50)):
        if isinstance(event, Key):
            if event.name == "escape":
                sys.exit()
            print(scene.command_of(event))
"""
TYPING_KEYS = [*range(10, 22), *range(24, 36), *range(38, 50), *range(51, 62)]  # X's key codes
SHIFT, SEMICOLON = 50, 47


@pytest.mark.parametrize("layout", ["fr", "ch", "tr", "hu", "il", "th", "ru", "de"])
def test_every_default_key_can_be_reached(desktop, tmp_path, layout):
    subprocess.run(["setxkbmap", layout], env=desktop.env, check=True)
    command = [sys.executable, "-c", LISTENER, tmp_path / "listener"]
    with subprocess.Popen(command, env=desktop.env, stdout=subprocess.PIPE, text=True) as game:
        until(lambda: game.stdout.readline().startswith("ready"))
        desktop.xdotool("mousemove", 300, 300)
        desktop.xdotool(
            "key", "--delay", 2, *TYPING_KEYS, *(f"{SHIFT}+{key}" for key in range(10, 14))
        )
        desktop.key("Escape")
        reached = game.communicate(timeout=30)[0].split()
    assert {str(each) for each in Command if len(each.default) == 1} <= set(reached)


@pytest.mark.parametrize(("layout", "char"), [("es", "ñ"), ("ru", "ж")])
def test_a_letter_of_the_layout_runs_its_command(desktop, data_dir, layout, char):
    with closing(Store(data_dir)) as store:
        store.bind_key("EXIT", char)
    subprocess.run(["setxkbmap", layout], env=desktop.env, check=True)
    desktop.launch()
    desktop.key(SEMICOLON)
    assert desktop.process.wait(30) == 0
