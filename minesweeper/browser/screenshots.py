"""Fetches the reader of screenshots, its weights and NumPy's FFT, when it is first imported."""

from collections.abc import Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ..text import tr
from .page import Page

ARCHIVE = "screenshots.zip"  # in the site's folder of the game


class ReaderFinder:
    """Goes last in `sys.meta_path`, and so is asked only for a module that is not at hand."""

    def __init__(self, page: Page, game: str) -> None:
        self._page, self._address = page, f"{game}/{ARCHIVE}"

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("minesweeper.screenshots.")):
            return None
        from zipfile import ZipFile

        if not self._page.download(self._address, str(file := Path(path[0], ARCHIVE))):
            raise OSError(tr("A download failed. Check the connection."))
        with ZipFile(file) as archive:
            archive.extractall(file.parents[2])  # where the packages lie
        file.unlink()
        invalidate_caches()
        return PathFinder.find_spec(name, path)
