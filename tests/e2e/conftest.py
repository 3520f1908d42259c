"""The installed command on a real X server, driven by xdotool."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest
from PIL import ImageGrab

from minesweeper.storage.store import Store
from minesweeper.ui.scenes.confetti import CONFETTI_MS
from tools.driver import Driver

from ..helpers import history, lacking

SIZE = tuple(map(int, os.environ.get("MINESWEEPER_SCREEN", "1366x768").split("x")))
COMMAND = os.environ.get("MINESWEEPER_COMMAND") or f"{sysconfig.get_path('scripts')}/minesweeper"


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return result


class Desktop:
    def __init__(self, display, folder, data_dir):
        self.display, self.folder, self.data_dir = display, folder, data_dir
        self.audio = folder / "audio.raw"
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
        self.env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(self.audio)}
        self.env |= {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
        self.process, self.running = None, ExitStack()
        # A twin of the same size tells where the cells and buttons are.
        self.twin = Driver(folder / "twin", SIZE)

    def start(self, *command):
        """Another program of the desktop, until the test ends."""
        if not shutil.which(command[0]):
            lacking(command[0])
        process = subprocess.Popen(
            command, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.running.enter_context(process)
        self.running.callback(process.terminate)
        return process

    def start_bus(self):
        """A session's D-Bus. Return its address."""
        folder = self.running.enter_context(tempfile.TemporaryDirectory())  # with a short path
        self.env |= {"XDG_RUNTIME_DIR": folder, "GSETTINGS_BACKEND": "memory"}
        self.env |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(self.folder))
        bus = self.start(
            "dbus-daemon", "--session", "--print-address", f"--address=unix:dir={folder}"
        )
        address = self.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().decode().strip()
        return address

    def launch(self, *arguments):
        until(lambda: not self.screenshot().any())
        self.process = subprocess.Popen([COMMAND, *arguments], env=self.env, cwd=self.folder)
        self.xdotool("mousemove", SIZE[0] // 2, SIZE[1] // 2)
        until(lambda: self.screenshot().any())

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def exit(self):
        self.key("x")
        assert self.process.wait(30) == 0

    def xdotool(self, *arguments):
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=self.env, text=True)

    def key(self, *names):
        self.xdotool("key", *names)

    def click(self, where, button=1):
        self.xdotool("mousemove", *self.twin.pos(where), "click", button)

    def screenshot(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display)).swapaxes(0, 1)

    def shows(self, where):
        """Whether this part of the screen is as the twin has it."""
        self.twin.settle()
        area = self.twin.rect(where)
        seen = self.screenshot()[area.left : area.right, area.top : area.bottom]
        return np.array_equal(seen, self.twin.pixels(where))

    def enter_name_field(self):
        """After a win. Keys make text only once the game has got that far, however slowly."""
        self.twin.start()
        self.twin.win(ms=900_000)  # so that it ranks below the real game
        self.twin.wait(CONFETTI_MS)
        self.twin.key("tab")
        self.key("Tab")
        until(lambda: self.shows("name"))
        self.twin.key("return")

    def stored(self, moves=1):
        """The newest game on disk, once it has this many moves."""
        with closing(Store(self.data_dir)) as store:
            until(lambda: history(store))
            until(lambda: len(store.load(history(store)[0].id).game.moves) >= moves)
            return store.load(history(store)[0].id)


@pytest.fixture
def desktop(tmp_path, data_dir):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacking("Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*SIZE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            desktop = Desktop(f":{server.stdout.readline().strip()}", tmp_path, data_dir)
            with closing(desktop.twin), desktop.running:
                yield desktop
                desktop.kill()
        finally:
            server.terminate()
