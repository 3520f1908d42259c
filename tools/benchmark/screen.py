"""A private X server at 1920 × 1080, whose pixels can be watched from outside."""

import mmap
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def screen() -> Iterator[mmap.mmap]:
    with TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0"]
        with subprocess.Popen([*command, "1920x1080x24"], stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
                os.environ["SDL_VIDEODRIVER"], os.environ["SDL_AUDIODRIVER"] = "x11", "dummy"
                os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
                with (Path(folder) / "Xvfb_screen0").open("rb") as file:
                    yield mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            finally:
                if pygame := sys.modules.get("pygame"):
                    pygame.display.quit()  # or the lost connection would end this process
                server.terminate()
