"""The system's clipboard: text out, and text, files or a picture in."""

import os
import re
from pathlib import Path

import pygame

from ..background import NO_JOB, start
from ..text import as_sentence, tr, translatable
from ..ui.platform import Dropped, GivenPicture, NotGiven, Pasted, UiEvent

# A file manager's text has a path or an address on each line.
_FILES = re.compile(r"(?:(?:file://)?/[^/\r\n][^\r\n]*(?:\r?\n|\Z))+")
_NO_PROGRAM = translatable(
    "The clipboard has no text. To paste a picture, install xclip, or on Wayland wl-clipboard."
)


def copy(text: str) -> bool:
    """Put `text` on the clipboard. Return False if another program is holding the clipboard."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        return False
    return True


def text() -> str:
    """Return the text on the clipboard, or "" if it cannot be read."""
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:
        return error.object.decode(errors="replace")
    except pygame.error:
        return ""


class Pasting:
    """Turns what is on the clipboard into an event. A picture takes a job, so that comes later."""

    def __init__(self) -> None:
        self._job, self._events = NO_JOB, list[UiEvent]()

    def ask(self) -> UiEvent | None:
        """Return the event if it can be had at once. If not, `take_events` will have it."""
        # On X11 the picture is asked for first: xclip would send it to SDL as text, and then hang.
        if pygame.display.get_driver() != "x11" and (event := _files_or_text()):
            return event
        self._job.cancel()
        self._job = start(
            _files_or_picture,
            lambda found: self._give((isinstance(found, NotGiven) and _files_or_text()) or found),
            lambda cause: self._give(NotGiven(as_sentence(cause))),
        )
        return None

    def begin(self) -> None:
        """Ask, and leave the event for `take_events` however soon it comes."""
        if event := self.ask():
            self._give(event)

    def take_events(self) -> list[UiEvent]:
        events, self._events = self._events, []
        return events

    def _give(self, event: UiEvent) -> None:
        self._events.append(event)
        pygame.event.post(pygame.Event(pygame.USEREVENT))  # it wakes the loop


def _files_or_text() -> Dropped | Pasted | None:
    """Return the event for any text on the clipboard, which may be a list of copied files."""
    if not _FILES.fullmatch(found := text()):
        return Pasted(found) if found else None
    from urllib.parse import unquote_to_bytes

    names = (
        os.fsdecode(unquote_to_bytes(line[7:])) if line.startswith("file://") else line
        for line in found.splitlines()
    )
    return Dropped(tuple(map(Path, names)))


def _files_or_picture() -> Dropped | GivenPicture | NotGiven:
    """Return the event for a picture or Windows's copied files. It waits for their owner."""
    from PIL import ImageGrab, UnidentifiedImageError

    from ..formats.pictures import decoding, plain_pixels

    with decoding():
        try:
            found = ImageGrab.grabclipboard()
        except NotImplementedError:
            return NotGiven(tr(_NO_PROGRAM))
        except (ChildProcessError, UnidentifiedImageError):  # xclip has nothing, or has text
            found = None
        if not found:
            return NotGiven(tr("The clipboard has no picture and no text."))
        if isinstance(found, list):
            return Dropped(tuple(map(Path, found)))
        return GivenPicture(plain_pixels(found))
