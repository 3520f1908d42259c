"""The parts that a game's clock is split into. `career/split.py` does the splitting."""

from enum import StrEnum


class Part(StrEnum):
    """Where some of a game's time went. The values and their order are stored, so they stay."""

    TEMPO = "tempo"
    EXTRA_CLICKS = "extra_clicks"
    WASTED_CLICKS = "wasted_clicks"
    GUESSES = "guesses"
    TRAVEL = "travel"
    PATTERNS = "patterns"
    HESITATION = "hesitation"
