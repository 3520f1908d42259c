"""The parts of a game's clock, in words."""

from ..text import tr, translatable
from .parts import Part

_TITLES = {
    Part.TEMPO: translatable("Tempo"),
    Part.EXTRA_CLICKS: translatable("Extra clicks"),
    Part.WASTED_CLICKS: translatable("Wasted clicks"),
    Part.GUESSES: translatable("Guesses"),
    Part.TRAVEL: translatable("Travel"),
    Part.PATTERNS: translatable("Patterns"),
    Part.HESITATION: translatable("Hesitation"),
}


def part_title(part: Part) -> str:
    """A part's translated name."""
    return tr(_TITLES[part])
