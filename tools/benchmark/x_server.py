"""A private X server, with a real pointer and keys, whose pixels can be watched from outside."""

import mmap
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from Xlib import XK, X
from Xlib.display import Display

Share = tuple[float, float]  # as shares of the screen's width and height

ROOT = Path(__file__).resolve().parents[2]


class XServer:
    def __init__(self, size: tuple[int, int], pixels: mmap.mmap, display: Display) -> None:
        self.size, self._pixels, self._display = size, pixels, display

    def _place(self, where: Share) -> tuple[int, int]:
        return int(where[0] * (self.size[0] - 1)), int(where[1] * (self.size[1] - 1))

    def pixels(self, where: Share, count: int = 1) -> bytes:
        """From `where` to the right."""
        (width, height), (x, y) = self.size, self._place(where)
        start = len(self._pixels) - 4 * (width * (height - y) - x)
        return self._pixels[start : start + 4 * count - 1]

    def _send(self, kind: int, detail: int = 0, x: int = 0, y: int = 0) -> None:
        self._display.xtest_fake_input(kind, detail, x=x, y=y)
        self._display.flush()

    def move(self, where: Share) -> None:
        self._send(X.MotionNotify, 0, *self._place(where))

    def press(self, button: int = 1) -> None:
        self._send(X.ButtonPress, button)

    def release(self, button: int = 1) -> None:
        self._send(X.ButtonRelease, button)

    def key(self, name: str) -> None:
        for kind in (X.KeyPress, X.KeyRelease):
            self._send(kind, self._display.keysym_to_keycode(XK.string_to_keysym(name)))

    def reaction(self, act: Callable[[], object], where: Share, count: int = 1) -> float:
        """The seconds from `act` until those pixels change."""
        before, began = self.pixels(where, count), time.perf_counter()
        act()
        while self.pixels(where, count) == before:
            assert time.perf_counter() < began + 30, "the screen did not change"
            time.sleep(0.00005)
        return time.perf_counter() - began

    @contextmanager
    def running(
        self, arguments: Sequence[str], folder: Path = ROOT, program: Path = Path(sys.executable)
    ) -> Iterator[tuple[psutil.Process, float]]:
        """Start it in `folder`. Give its process, and the seconds until the last pixel lit."""
        while any(self.pixels((1, 1))):
            time.sleep(0.01)
        began, command = time.perf_counter(), [str(program), *arguments]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            try:
                while not any(self.pixels((1, 1))):
                    assert process.poll() is None
                    time.sleep(0.001)
                yield psutil.Process(process.pid), time.perf_counter() - began
            finally:
                process.kill()


@contextmanager
def x_server(size: tuple[int, int] = (1920, 1080)) -> Iterator[XServer]:
    with TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0"]
        with subprocess.Popen([*command, "{}x{}x24".format(*size)], stdout=subprocess.PIPE) as xvfb:
            try:
                assert xvfb.stdout
                os.environ["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
                os.environ["SDL_VIDEODRIVER"], os.environ["SDL_AUDIODRIVER"] = "x11", "dummy"
                os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
                with (Path(folder) / "Xvfb_screen0").open("rb") as file, closing(Display()) as x:
                    yield XServer(size, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), x)
            finally:
                if pygame := sys.modules.get("pygame"):
                    pygame.display.quit()  # or the lost connection would end this process
                xvfb.terminate()
