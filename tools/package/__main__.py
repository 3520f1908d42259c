"""Freezes the game with PyInstaller, adds what goes beside it, and packs the folder."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from minesweeper.assets import SITE, SPRITES
from minesweeper.version import __version__

from ..web.site import build_site
from .desktop_entry import desktop_entry
from .licences import MissingNoticeError, write_licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SYSTEMS = {"linux": ("linux", "gztar"), "win32": ("windows", "zip")}


def freeze(work: Path) -> Path:
    icon = work / "minesweeper.ico"
    Image.open(SPRITES / "icon.png").save(icon)
    places = "--distpath", str(work), "--workpath", str(work / "build")
    command = sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *places
    env = os.environ | {"MINESWEEPER_ICON": str(icon)}
    subprocess.run([*command, HERE / "minesweeper.spec"], env=env, check=True)
    return work / "minesweeper"


def main() -> None:
    if sys.platform not in SYSTEMS:
        sys.exit("A download is built only on Linux and on Windows.")
    parser = argparse.ArgumentParser(prog="python -m tools.package")
    parser.add_argument("--site-is-built", action="store_true", help="take dist/web as it is")
    if not parser.parse_args().site_is_built:
        build_site(SITE)
    system, kind = SYSTEMS[sys.platform]
    with TemporaryDirectory() as work:
        folder = freeze(Path(work))
        if system == "windows":
            (folder / "prompt.exe").rename(folder / "minesweeper.com")
        else:
            shutil.copy(SPRITES / "icon.png", folder / "minesweeper.png")
            shutil.copy(HERE / "add-to-menu", folder)
            (folder / "minesweeper.desktop").write_text(desktop_entry(), "utf-8")
        modules = Path(work, "modules.txt").read_text("utf-8").split()
        try:
            write_licences(folder, ROOT, [*modules, "PyInstaller"])  # its loader is the program
        except MissingNoticeError as error:
            sys.exit(str(error))
        shutil.copytree(SITE, folder / "_internal" / "minesweeper" / "web")  # with its own notices
        archive = ROOT / "dist" / f"minesweeper-{__version__}-{system}"
        print(shutil.make_archive(str(archive), kind, work, folder.name))


if __name__ == "__main__":
    main()
