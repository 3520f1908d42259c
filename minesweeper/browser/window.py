"""The game's window in a browser, which is a canvas that fills the page."""

import json
import shutil
from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path
from tempfile import mkdtemp
from typing import Any
from weakref import WeakSet, finalize

from pyodide.ffi import to_js

from ..assets import SOUNDS
from ..model import Settings
from ..text import ENGLISH, current_language, sentences, tr
from ..text.catalogues import FOLDER
from ..ui.draw import Backdrop, Bitmap, Collage, Fonts, Patch, Theme, Weight
from ..ui.geometry import Rect
from ..ui.platform import SOUND_FILES, Command, Device, FileChoice, Sounds, Window
from .elements import BrowserReader
from .keeping import Keeper
from .page import Page, send
from .painting import Needs, address, plain_stamp, tile_files


class BrowserFonts(Fonts):
    """The game's typeface as the browser has loaded it, and whatever that falls back on."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._measure = page.measure

    def measure(self, text: str, size: int, weight: Weight) -> int:
        return ceil(self._measure(text, size, weight))

    def can_draw(self, text: str) -> bool:
        return True  # no browser tells


class BrowserSounds(Sounds):
    """Has the page play the sounds, which it may from the first touch on."""

    def __init__(self, settings: Settings, page: Page) -> None:
        super().__init__(settings)
        self._page, self._expected = page, False

    def play(self, name: str) -> None:
        send(self._page, "play", file=address(SOUNDS / name))

    def update(self, now: int, expected: bool) -> None:
        if (expected := expected and self._settings.sound) and not self._expected:
            files = [address(SOUNDS / name) for name in SOUND_FILES.values()]
            send(self._page, "prepareSounds", files=files)
        self._expected = expected


class BrowserSocket:
    """A WebSocket of the worker's. A message on it gives the game a turn."""

    def __init__(self, page: Page, url: str) -> None:
        self._socket = page.connect(url)

    def send(self, text: str) -> None:
        self._socket.send(text)

    def receive(self) -> list[str]:
        return list(json.loads(self._socket.take()))

    def close(self) -> None:
        self._socket.close()


class BrowserWindow(Window):
    """The page, as a window. `facts` is what the page has last said of itself."""

    has_folders = False
    reserved_keys = ("ctrl+o", "f3", "f5", "f6", "f7", "f11", "f12")
    reader: BrowserReader

    def __init__(
        self, page: Page, settings: Settings, keeper: Keeper, facts: dict[str, Any]
    ) -> None:
        self._page, self._keeper, self.facts = page, keeper, dict[str, Any]()
        self.fonts, self.reader = BrowserFonts(page), BrowserReader(page)
        self.sounds = BrowserSounds(settings, page)
        self.first_device = Device.TOUCH if facts["touch"] else Device.MOUSE
        self.site, self.has_rooms = facts["address"], facts["rooms"]
        self.lacks = {Command.EXIT, Command.COMPACT}
        self.lacks |= set() if facts["canFill"] else {Command.FULLSCREEN}
        self.on_chosen: Callable[[list[Path]], object] = lambda paths: None
        self._languages = {ENGLISH}  # that are at hand
        self._bitmaps = WeakSet[Bitmap]()  # that the page has
        self.note(facts)

    def note(self, facts: dict[str, Any]) -> None:
        """Take news of the page, such as its size."""
        self.facts |= facts
        self.fullscreen, self.reader.density = self.facts["fullscreen"], self.density

    @property
    def size(self) -> tuple[int, int]:
        return self.facts["width"], self.facts["height"]

    @property
    def density(self) -> float:
        return float(self.facts["density"])

    def set_fullscreen(self, fullscreen: bool) -> None:
        send(self._page, "fullscreen", on=fullscreen)

    def set_title(self, title: str) -> None:
        send(self._page, "title", title=title, language=current_language())

    def paint(self, patches: list[Patch]) -> None:
        needs = Needs()
        stamps = [plain_stamp(*each, needs) for patch in patches for each in patch.stamps]
        for bitmap in needs.bitmaps.difference(self._bitmaps):
            self._lend(bitmap)
        send(self._page, "paint", size=self.size, stamps=stamps, files=list(needs.files))

    def _lend(self, bitmap: Bitmap) -> None:
        """Give the page a screenshot's pixels, to keep for as long as the game keeps them."""
        height, width, _ = bitmap.pixels.shape
        data = to_js(bitmap.pixels.ravel().data)
        send(self._page, "keepBitmap", data, id=id(bitmap), size=(width, height))
        self._bitmaps.add(bitmap)
        finalize(bitmap, send, self._page, "dropBitmap", id=id(bitmap))

    def prepare(self, theme: Theme, backdrops: Sequence[Backdrop]) -> None:
        files = {address(each.theme.path(each.file)) for each in backdrops}
        files.update(*tile_files(theme))
        for kind in ("digits", "faces"):
            files.update(map(address, theme.path(f"{kind}/any").parent.iterdir()))
        send(self._page, "prepare", files=list(files))

    def fetch_language(self, code: str) -> None:
        """Download a catalogue, of which the game itself holds only the head."""
        path = FOLDER / f"{code}.po"
        if code not in self._languages and not self._page.download(address(path), str(path)):
            raise OSError(tr("A download failed. Check the connection."))
        self._languages.add(code)

    def vibrate(self) -> None:
        send(self._page, "vibrate")

    def set_typing(self, field: Rect | None) -> None:
        self.reader.typing = field is not None

    def copy(self, text: str) -> bool:
        send(self._page, "copy", text=text)
        return True  # or else the page will ask for a touch

    def paste(self) -> None:
        send(self._page, "paste")

    def connect(self, url: str) -> BrowserSocket:
        return BrowserSocket(self._page, url)

    def choose_files(
        self,
        wanted: FileChoice,
        title: str,
        then: Callable[[list[Path]], object],
        wait_for: Callable[[Callable[[], list[Path]]], object],
    ) -> None:
        self.on_chosen = then
        send(self._page, "choose", wanted=wanted.name)

    def export_folder(self, store: Path) -> Path:
        return Path(mkdtemp(), "minesweeper-games")

    def hand_over(self, path: Path) -> str:
        """Have the browser download a file, or a folder as a zip archive."""
        if (file := path).is_dir():
            file = Path(shutil.make_archive(str(path), "zip", path))
            shutil.rmtree(path)
        send(self._page, "download", to_js(file.read_bytes()), name=file.name)
        file.unlink()
        return _in_downloads(file)

    def save_picture(self, picture: Collage, path: Path) -> str:
        needs = Needs()
        stamps = [plain_stamp(each, Rect(each.bounds), needs) for each in picture.stamps]
        facts = {"size": picture.size, "stamps": stamps, "files": list(needs.files)}
        send(self._page, "savePicture", name=path.name, **facts)
        return _in_downloads(path)

    @property
    def saving_error(self) -> str:
        return self._keeper.error

    def where_stored(self, store: Path) -> str:
        place = tr(
            "Your scores and settings are in this browser, and belong to the address {address}.",
            address=self.site,
        )
        risk = tr("The browser has not promised to keep them, so back up now and then.")
        return sentences(place, "" if self.facts.get("persistent") else risk)


def _in_downloads(file: Path) -> str:
    return " › ".join([tr("Downloads"), file.name])
