"""The game's one window, and the monitors that it can be on."""

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from ..assets import SPRITES
from ..background import start
from ..model import Settings
from ..text import tr
from ..ui import geometry
from ..ui.draw import Animation, Backdrop, Collage, Patch, Theme, theme_of
from ..ui.platform import FileChoice, Pasted, UiEvent, Window
from . import atlas, clipboard, sprites
from .fonts import FONTS
from .painting import draw
from .reader import DesktopReader
from .sound import DesktopSounds

if TYPE_CHECKING:
    from ..race.sockets import ThreadSocket
    from .ibus import IBus

SMALLEST = (360, 360)  # a phone's width, either way up

# There AccessKit must be attached to the window before the window is shown.
_ATTACHES_HIDDEN = sys.platform in ("win32", "darwin")
_READER_DRIVERS = ("windows", "cocoa") if _ATTACHES_HIDDEN else ("x11", "wayland")
_TITLE_BAR = 32  # its height, which must stay on the monitor above the window


class DesktopWindow(Window):
    """The game's window in pygame: its size and place, fullscreen, text input and screen reader."""

    fonts = FONTS
    reader: DesktopReader
    sounds: DesktopSounds

    def __init__(self, settings: Settings, windowed: bool = False) -> None:
        """Open the window where it was the last time. Raise OSError if there is no display."""
        _start_video()
        self._settings, self.sounds = settings, DesktopSounds(settings)
        self._monitor, self._place = first_place(settings.window)
        self.fullscreen = fullscreen = settings.fullscreen and not windowed
        first = self._monitor if fullscreen else self._on_monitor(self._place.size)
        # Going fullscreen is mostly waiting, which is time enough to decode the first picture.
        menu = Backdrop(first.size, theme_of(settings.theme, settings.colour), "menu")
        decoding = start(lambda: fullscreen and sprites.backdrop(menu), patience=0.001)
        self.native = pygame.Window(
            tr("Minesweeper"),
            first.size,
            first.topleft,
            fullscreen_desktop=fullscreen,
            resizable=True,
            allow_high_dpi=True,
            hidden=_ATTACHES_HIDDEN,
        )
        self.reader = DesktopReader(self.native)
        self._needs_reader = pygame.display.get_driver() in _READER_DRIVERS
        if _ATTACHES_HIDDEN:
            self.attach_reader()
            self.native.show()
        if not fullscreen:
            self._move(first)
        self.native.minimum_size = SMALLEST
        self.native.set_icon(pygame.image.load(SPRITES / "icon.png"))
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(300, 45)
        pygame.key.stop_text_input()
        self._last_position = self.native.position
        self._typing: geometry.Rect | None = None
        self.pasting = clipboard.Pasting()
        self.ibus: IBus | None = None
        handle = sdl.SDL_GetWindowFromID(self.native.id) if (sdl := _sdl()) else None
        self._handle = ctypes.c_void_p(handle)
        self._first_placement = self.placement
        decoding.wait()

    def close(self) -> None:
        """Close the window and the audio device, and remember where the window was."""
        self.sounds.close()
        if (placement := self.placement) != self._first_placement:
            self._settings.window = placement
        self.native.destroy()

    @property
    def surface(self) -> pygame.Surface:
        """The surface on which the window's pixels are painted."""
        return self.native.get_surface()

    def paint(self, patches: list[Patch]) -> None:
        """Paint the patches and send them to the screen, or all of it if SDL cannot send parts."""
        surface, sdl = self.surface, _sdl()
        for patch in patches:
            for stamp, clip in patch.stamps:
                draw(stamp, surface, clip)
        areas = chain.from_iterable(patch.area for patch in patches)
        rects = (ctypes.c_int * (4 * len(patches)))(*areas)
        if not sdl or sdl.SDL_UpdateWindowSurfaceRects(self._handle, rects, len(patches)):
            self.native.flip()

    def prepare(self, theme: Theme, backdrops: Sequence[Backdrop]) -> None:
        start(partial(_decode_pictures, theme, backdrops))

    def set_title(self, title: str) -> None:
        self.native.title = title

    def connect(self, url: str) -> "ThreadSocket":
        from ..race.sockets import ThreadSocket

        return ThreadSocket(url)

    def copy(self, text: str) -> bool:
        return clipboard.copy(text)

    def paste(self) -> None:
        self.pasting.begin()

    def take_paste(self) -> UiEvent | None:
        """Return the event for Ctrl+V, or None if it is still to come. A field takes only text."""
        return Pasted(clipboard.text()) if self._typing else self.pasting.ask()

    def choose_files(
        self,
        wanted: FileChoice,
        title: str,
        then: Callable[[list[Path]], object],
        wait_for: Callable[[Callable[[], list[Path]]], object],
    ) -> None:
        from .file_dialog import choose

        wait_for(partial(choose, wanted, title))

    def save_picture(self, picture: Collage, path: Path) -> str:
        from ..formats.files import save
        from .pictures import to_png

        save(to_png(picture), path)
        return self.hand_over(path)

    def save_film(self, film: Animation, path: Path) -> str:
        from ..formats.files import save
        from .pictures import to_gif

        save(to_gif(film), path)
        return self.hand_over(path)

    def set_typing(self, field: geometry.Rect | None) -> None:
        """Turn text input on for a field at these pixels, or off with None.

        It is on only in a field, or an input method would swallow the shortcuts.
        """
        if field == self._typing:
            return
        if field:
            place = Rect([round(each / self._pixel_ratio) for each in field])
            pygame.key.set_text_input_rect(place)
            if not self._typing:
                pygame.key.start_text_input()
                self.ibus = _ibus()
            if self.ibus:
                self.ibus.place(place.move(self.native.position))
        else:
            pygame.key.stop_text_input()
            if self.ibus:
                self.ibus.close()
                self.ibus = None
        self._typing = field

    def attach_reader(self) -> None:
        """Connect to screen readers, once. On X11 or Wayland that can wait for the first frame."""
        if self._needs_reader:
            self._needs_reader = False
            self.reader.attach()

    # Its size and place

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.size

    @property
    def position(self) -> tuple[int, int]:
        return self.native.position

    @property
    def density(self) -> float:
        """The system's display scaling: 1 on an ordinary screen, and 2 on a Retina one."""
        if sys.platform == "win32" and pygame.display.get_driver() == "windows":
            scale = ctypes.windll.user32.GetDpiForWindow(ctypes.c_void_p(self.native.handle)) / 96
            width, height = self._monitor.size if self.fitted else self.surface.size
            return max(min(float(scale), width / 640, height / 480), 1)  # a layout must fit
        return self._pixel_ratio

    @property
    def _pixel_ratio(self) -> float:
        """The pixels in each of the system's own units, in which it gives places and sizes."""
        return round(self.surface.width / max(self.native.size[0], 1), 2)

    @property
    def room(self) -> tuple[int, int]:
        """The largest width and height, in pixels, that a window can have on this monitor."""
        width, height = self._monitor.size
        return round(width * self._pixel_ratio), round((height - _TITLE_BAR) * self._pixel_ratio)

    @property
    def placement(self) -> list[int]:
        """The monitor's number, and the x, y, width and height of the ordinary window on it."""
        self._note_placement()
        found = monitors()
        number = found.index(self._monitor) if self._monitor in found else 0
        return [number, *self._place.move(-self._monitor.x, -self._monitor.y)]

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Fill the monitor that the window is on, or go back to the ordinary window."""
        if fullscreen == self.fullscreen:
            return
        self.fit(None)
        self._note_placement()
        self.fullscreen = fullscreen
        if fullscreen:
            if pygame.display.get_driver() != "wayland":  # X11 may have no window manager to do it
                self.native.size, self.native.position = self._monitor.size, self._monitor.topleft
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()
            self._resize(None)

    def fit(self, size: tuple[int, int] | None) -> None:
        """Lock the window to `size` pixels, or with None give it back the player's own size."""
        if size != self.fitted and not self.fullscreen:
            self._note_placement()
            self.native.restore()
            self._resize(size)

    def _resize(self, fitted: tuple[int, int] | None) -> None:
        """Give the window a locked size in pixels, or with None the player's own, resizable.

        The top left corner stays where the player left it, as far as the monitor allows.
        """
        size = self._place.size
        if fitted:
            size = ceil(fitted[0] / self._pixel_ratio), ceil(fitted[1] / self._pixel_ratio)
        self.fitted, place = fitted, self._on_monitor(size)
        self.native.resizable = True
        self.native.minimum_size = (1, 1)
        self.native.size = place.size
        self._move(place)
        if fitted:
            self.native.resizable = False
        else:
            self.native.minimum_size = SMALLEST
        self._last_position = self.native.position

    def _move(self, place: Rect) -> None:
        """Move the window to the top left of `place`, after letting SDL hear of its frame.

        Until SDL has, X11 puts the frame where the window itself was asked for.
        """
        pygame.event.pump()
        if place.topleft != self.native.position:
            self.native.position = place.topleft

    def _note_placement(self) -> None:
        """Record the monitor, place and size that the player has given the window."""
        sdl, found = _sdl(), monitors()
        number = sdl.SDL_GetWindowDisplayIndex(self._handle) if sdl else 0
        if 0 <= number < len(found):
            old, self._monitor = self._monitor, found[number]
            self._place.move_ip(self._monitor.x - old.x, self._monitor.y - old.y)
        if not self.fullscreen:
            if self.native.position != self._last_position:
                self._place.topleft = self._last_position = self.native.position
            if not self.fitted:
                self._place.size = self.native.size

    def _on_monitor(self, size: tuple[int, int]) -> Rect:
        """Return a rectangle of `size` at the window's corner, moved to lie on the monitor."""
        return Rect(self._place.topleft, size).clamp(self._monitor)


def _decode_pictures(theme: Theme, backdrops: Sequence[Backdrop]) -> None:
    """Fill the caches with a theme's tiles and these backdrops, which takes several frames."""
    atlas.prepare(theme)
    for each in backdrops:
        sprites.backdrop(each)


def first_place(remembered: Sequence[int]) -> tuple[Rect, Rect]:
    """Return the monitor and the window's rectangle to start with, from a stored placement.

    The monitor that is remembered may be gone, or smaller.
    """
    found = monitors()
    number, *place = remembered if len(remembered) == 5 else (0,)
    monitor = found[number if 0 <= number < len(found) else 0]
    wanted = Rect(place).move(monitor.topleft) if place else monitor.scale_by(0.75)
    sides = zip(wanted.size, monitor.size, SMALLEST, strict=True)
    size = [max(min(side, most), least) for side, most, least in sides]
    return monitor, Rect(wanted.topleft, size)


def monitors() -> list[Rect]:
    """Return each monitor's rectangle on the desktop. pygame tells only sizes, so SDL is asked."""
    found = []
    for number, size in enumerate(pygame.display.get_desktop_sizes()):
        bounds = (ctypes.c_int * 4)(0, 0, *size)
        if sdl := _sdl():
            sdl.SDL_GetDisplayBounds(number, bounds)
        found.append(Rect(*bounds))
    return found


def _ibus() -> "IBus | None":
    """Return a new connection to IBus if it is the input method under X11, or else None."""
    if pygame.display.get_driver() != "x11" or "@im=ibus" not in os.environ.get("XMODIFIERS", ""):
        return None
    from .ibus import IBus

    return IBus()


@cache
def _sdl() -> ctypes.CDLL | None:
    """Return the SDL 2 library under pygame, for calls that pygame lacks, or None if not found.

    pygame can send a window to the screen only whole, and does not tell where monitors are.
    """
    with suppress(OSError, AttributeError):
        sdl = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.base.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        return sdl if pygame.get_sdl_version()[0] == 2 else None
    return None


def _start_video() -> None:
    """Set SDL's options, and start its display and fonts. Raise OSError if there is no display."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # an input method's own list of candidates
    if sys.platform == "win32":  # with no device, the usual driver tries for 8 s and holds the GIL
        os.environ.setdefault("SDL_AUDIODRIVER", "directsound")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # one click ends a pause
    if not hasattr(pygame, "IS_CE"):
        raise OSError(
            tr("pygame has replaced pygame-ce here; use a virtual environment without it")
        )
    if "DISPLAY" not in os.environ:
        os.environ.setdefault("XDG_RUNTIME_DIR", os.devnull)  # or Wayland prints its own error
    try:
        pygame.display.init()
    except pygame.error as error:
        raise OSError(tr("no display to open a window on ({cause})", cause=error)) from None
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise OSError(tr("no display to open a window on"))
    pygame.font.init()
