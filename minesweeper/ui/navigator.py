"""The scenes' context: it passes them time and events, and takes them where they ask to go."""

from functools import cached_property
from typing import TYPE_CHECKING

from ..play.dealer import Dealer
from ..storage.store import Store
from ..text.catalogues import ENGLISH, names_of, speak
from ..text.language import spoken, tr, trn
from .draw.faces import can_draw
from .notices import Notices
from .platform.events import Device, Dropped, Key, Pointer, Signal, UiEvent
from .platform.keys import ARROWS
from .platform.sound import Sounds
from .platform.window import Window
from .scenes.pages.menu import Menu
from .scenes.routes import Go, Route
from .scenes.scene import Scene
from .stage import Stage

if TYPE_CHECKING:
    from ..career.clerk import Clerk
    from .router import Router


class Navigator:
    def __init__(self, store: Store, window: Window, now: int) -> None:
        self.store, self.window, self.now = store, window, now
        self.device, self.travelled = Device.MOUSE, False
        self.dealer, self.sounds = Dealer(store), Sounds(store.settings)
        self.stage, self.notices = Stage(Menu(self)), Notices(store)
        self._commits = store.db.commits

    @cached_property
    def router(self) -> "Router":
        """It brings every other screen with it, and the menu waits for none of them."""
        from .router import Router

        return Router(self, self.stage, self.notices)

    @cached_property
    def clerk(self) -> "Clerk":
        """There is none until the player looks at their records, or imports."""
        from ..career.clerk import Clerk

        return Clerk(self.store)

    def check_font(self) -> None:
        """A language that cannot be drawn gives way to English."""
        names = names_of(spoken())
        if not can_draw(names.own):
            speak(ENGLISH)
            text = (
                f"This computer has no font for {names.english}, so the game is in English. "
                "Install one (for Chinese, Noto Sans CJK) and start the game again."
            )
            self.router.tell(f"No font for {names.english}", text)
        self.window.native.title = tr("Minesweeper")

    def close(self) -> None:
        self.sounds.close()
        if "clerk" in vars(self):
            self.clerk.close()

    def go(self, to: Route | Scene) -> None:
        self.router.go(to)
        self.travelled |= len(self.stage.stack) > 1

    @property
    def news(self) -> object:
        """All that can change a screen from outside it."""
        judging = self.clerk.left if "clerk" in vars(self) else 0
        return self.notices.text, self.store.db.commits, self.device, judging

    def update(self, now: int) -> None:
        self.now, db = now, self.store.db
        if surprise := db.surprise:
            db.surprise = None
            raise surprise
        if db.commits != self._commits:
            self._commits = db.commits
            self.store.read_settings()
        if repaired := db.repaired:
            db.repaired = None
            text = trn(
                "A new one has the {count} game that could still be read. "
                "The old one is kept, whole, in\n{path}",
                "A new one has the {count} games that could still be read. "
                "The old one is kept, whole, in\n{path}",
                repaired.games,
                path=repaired.folder,
            )
            self.router.tell(tr("Your scores file was damaged"), text)
        self.notices.update(now)
        self.stage.scene.lead_on()
        for scene in self.stage.shown:
            scene.update(now)
        if "clerk" in vars(self):
            self.clerk.update(free=self.stage.shown[0].at_leisure)

    def handle(self, event: UiEvent) -> None:
        if isinstance(event, Pointer):
            self.device = Device.MOUSE if event.finger is None else Device.TOUCH
        elif isinstance(event, Key) and event.name in ("tab", "return", *ARROWS):
            self.device = Device.KEYS  # not for a shortcut: the other hand may be on the mouse
        match event:
            case Signal.QUIT:
                self.go(Go.EXIT)
            case Key("return", alt=True, repeat=False):
                self.go(Go.FULLSCREEN)
            case Key(alt=True):  # the system's, and nobody's slip
                pass
            case _ if not self.stage.handle(event) and isinstance(event, Key | Dropped):
                self.router.exchange(event)
