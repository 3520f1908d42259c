"""A line at the edge of any screen: a passing message, or that the store cannot save."""

from pygame import FRect

from ..storage.database import Database
from .theme import Ink
from .widgets import Gui

SHOWN_MS = 2500
RETRY_MS = 2000


class Notices:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._message, self._until, self._retry_at = "", 0, 0

    @property
    def text(self) -> str:
        return self._message or (f"Cannot save: {self._db.trouble}" if self._db.failure else "")

    def say(self, message: str, now: int) -> None:
        self._message, self._until = message, now + SHOWN_MS

    def update(self, now: int) -> str | None:
        """Return, once, what the player must be told about a damaged store."""
        if now >= self._until:
            self._message = ""
        if now >= self._retry_at:
            self._retry_at = now + RETRY_MS
            self._db.flush()
        folder, self._db.moved_to = self._db.moved_to, None
        return (
            f"A new one was started. The old one is kept, whole, in\n{folder}" if folder else None
        )

    def draw(self, ui: Gui) -> None:
        if self.text:
            width = min(ui.measure(self.text, 22, "Semibold") + 48, ui.area.w - 24)
            area = FRect(0, 0, width, 38).move_to(midtop=(ui.area.centerx, 100))
            if not self._message:  # it stays, so it keeps clear of everything
                area = area.move_to(h=26, top=0)
            ink: Ink = "text" if self._message else "danger"
            ui.box(area, "popup", "quiet" if self._message else "danger", 19)
            ui.text(self.text, area.inflate(-24, 0), 22, ink, "Semibold", "centre")
