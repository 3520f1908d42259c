"""All that the game asks of a front end. `desktop` and `browser` each have one kind of window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from ...text import tr
from ..draw import Animation, Backdrop, Collage, Fonts, Patch, Theme
from ..geometry import Rect
from .events import Device
from .keys import Command
from .reader import Reader
from .sound import Sounds

if TYPE_CHECKING:  # the menu needs no race
    from ...race.client import Socket


class FileChoice(Enum):
    """What a file dialog asks for: one file, several files, a folder or a picture."""

    FILE = auto()
    FILES = auto()
    FOLDER = auto()
    PICTURE = auto()  # a browser decodes it, so there it comes as an event and not as a path


class Window(ABC):
    """Where the game is shown and heard. Its events go to `App.step`. Sizes are in pixels.

    What is not abstract here has the answer that suits most systems.
    """

    fonts: Fonts
    reader: Reader
    sounds: Sounds
    fullscreen = False
    fitted: tuple[int, int] | None = None  # the size that a compact board has asked for
    first_device = Device.MOUSE  # that the player is likely to begin with
    lacks: Collection[Command] = ()  # the commands that make no sense here, so no screen has them
    reserved_keys: Collection[str] = ()  # that the system keeps, such as "f5" and "ctrl+o"
    has_folders = True  # which the player can choose, and look into
    site = ""  # the address that the game itself has come from, in a browser
    has_rooms = True  # which a static host lacks
    # As `save_picture`, for a GIF; None where none can be made.
    save_film: Callable[[Animation, Path], str] | None = None

    # Its shape

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]: ...

    @property
    @abstractmethod
    def density(self) -> float:
        """The system's display scaling: 1 on an ordinary screen, and 2 on a Retina one."""

    @property
    def position(self) -> tuple[int, int]:
        """Where it is on the desktop, if that is known."""
        return 0, 0

    @property
    def room(self) -> tuple[int, int]:
        """The largest size that `fit` can give it; none, if it has no say in its size."""
        return 0, 0

    def fit(self, size: tuple[int, int] | None) -> None:  # noqa: B027
        """Lock it to a size within `room`, or with None give it back the player's own."""

    @abstractmethod
    def set_fullscreen(self, fullscreen: bool) -> None: ...

    @abstractmethod
    def set_title(self, title: str) -> None: ...

    # What it shows

    @abstractmethod
    def paint(self, patches: list[Patch]) -> None:
        """Draw the stamps of each patch, and show the result."""

    @abstractmethod
    def prepare(self, theme: Theme, backdrops: Sequence[Backdrop]) -> None:
        """Begin to load a theme's tiles and these backdrops, so that no frame waits for them."""

    def fetch_language(self, code: str) -> None:  # noqa: B027
        """See that a language's catalogue is at hand. Raises `OSError` if it cannot be had."""

    def vibrate(self) -> None:  # noqa: B027
        """Give the hand a short buzz, if the device can."""

    # Text, files and the network

    @abstractmethod
    def set_typing(self, field: Rect | None) -> None:
        """Take text for a field at these pixels, or with None take keys again."""

    @abstractmethod
    def copy(self, text: str) -> bool:
        """Put `text` on the clipboard, and return whether that worked."""

    @abstractmethod
    def paste(self) -> None:
        """Have the clipboard's picture, text or files come as an event, or else `NotGiven`."""

    @abstractmethod
    def choose_files(
        self,
        wanted: FileChoice,
        title: str,
        then: Callable[[list[Path]], object],
        wait_for: Callable[[Callable[[], list[Path]]], object],
    ) -> None:
        """Show the system's file dialog, and give what the player chooses to `then`.

        A dialog that blocks is given to `wait_for` instead, which does that from a job.
        """

    def export_folder(self, store: Path) -> Path:
        """Return the folder to write a file for the player in, given the store's file."""
        return store.with_name("exports")

    def hand_over(self, path: Path) -> str:
        """Give the player a file or folder that was written for them, and return where it is."""
        return str(path)

    @abstractmethod
    def save_picture(self, picture: Collage, path: Path) -> str:
        """Give the player a picture as a PNG file, and return where it is. It is for a job."""

    @abstractmethod
    def connect(self, url: str) -> "Socket":
        """Begin to open a WebSocket, for a room."""

    # The store

    @property
    def saving_error(self) -> str:
        """Why the store's file will not last, although it can be written; empty if it will."""
        return ""

    def where_stored(self, store: Path) -> str:
        """Return the sentences that tell the player where the store's file is kept."""
        return tr("Your scores and settings are in\n{path}", path=store)
