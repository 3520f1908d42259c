"""The download's start, beside that of the installed game. It builds the download first."""

import compileall
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from .x_server import ROOT, x_server

RUNS = 21


def measure() -> Iterator[tuple[str, float, float]]:
    compileall.compile_dir(ROOT / "minesweeper", quiet=1)
    built = subprocess.check_output([sys.executable, "-m", "tools.package"], cwd=ROOT, text=True)
    with x_server() as x, TemporaryDirectory() as name:
        shutil.unpack_archive(built.splitlines()[-1], folder := Path(name))

        def launch(home: Path) -> float:
            with x.running(["--data-dir", name], folder, home / "minesweeper") as (_, seconds):
                return seconds

        homes = folder / "minesweeper", Path(sysconfig.get_path("scripts"))
        laps = [list(map(launch, homes)) for _ in range(RUNS)]
        download, installed = map(median, zip(*laps, strict=True))
        yield "Launch of the download, beside the installed game", download, installed
