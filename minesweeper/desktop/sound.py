"""Plays the game's sounds."""

from contextlib import suppress

import pygame

from ..assets import SOUNDS
from ..model import Settings
from ..ui.platform import SOUND_FILES, Sounds

LINGER_MS = 5000  # the device stays open this long, which is longer than any sound


class DesktopSounds(Sounds):
    """Plays sounds with pygame's mixer, and closes the audio device when idle.

    An open device keeps a thread busy and the computer awake.
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._sounds: dict[str, pygame.mixer.Sound] | None = None  # None while closed
        self._now = self._needed_at = 0

    def update(self, now: int, expected: bool) -> None:
        """Open the audio device if a sound is `expected`, and close it after a long silence."""
        self._now = now
        if expected and self._settings.sound:
            self._open()
        elif now - self._needed_at > LINGER_MS:
            self.close()

    def play(self, name: str) -> None:
        if sound := self._open().get(name):
            sound.play()

    def close(self) -> None:
        """Close the audio device, if it is open."""
        if self._sounds is not None:
            if self._sounds:  # a sound that ends while the mixer quits can deadlock the two
                pygame.mixer.stop()
            self._sounds = None
            pygame.mixer.quit()

    def _open(self) -> dict[str, pygame.mixer.Sound]:
        """Open the audio device if need be, and return the sounds by name; none if that fails."""
        self._needed_at = self._now
        if self._sounds is None:
            self._sounds = {}
            with suppress(pygame.error):  # no audio device: play on in silence
                pygame.mixer.init(buffer=512)
                for name in SOUND_FILES.values():
                    self._sounds[name] = pygame.mixer.Sound(SOUNDS / name)
        return self._sounds
