"""Which sound goes with which event of a game."""

from abc import ABC, abstractmethod

from ...model import Settings
from ...play.events import Cue, GameEvent

# The names of files in `sounds/`.
SOUND_FILES = {
    Cue.TICKED: "tick.wav",
    Cue.HIT: "boom.wav",
    Cue.WON: "win.wav",
    Cue.RIGHT: "right.wav",
    Cue.WRONG: "wrong.wav",
    Cue.LESSON_DONE: "lesson.wav",
    Cue.MILESTONE: "milestone.wav",
    Cue.ROAD_DONE: "road.wav",
}


class Sounds(ABC):
    """Plays a sound for each game event that has one, on a front end's audio device."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def play_for(self, event: GameEvent) -> None:
        """Play the sound for a game event, if it has one and the settings allow it."""
        wanted = self._settings.sound and (event is not Cue.TICKED or self._settings.tick)
        if wanted and isinstance(event, Cue) and event in SOUND_FILES:
            self.play(SOUND_FILES[event])

    @abstractmethod
    def play(self, name: str) -> None:
        """Play the file with this name."""

    @abstractmethod
    def update(self, now: int, expected: bool) -> None:
        """Open the audio device early if a sound is `expected`, as opening it is slow."""
