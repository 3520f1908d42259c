"""Where a game came from, and all that follows from it."""

from enum import Enum, auto


class Slot(Enum):
    """When a game takes the place under Continue."""

    ALWAYS = auto()
    IF_EMPTY = auto()  # and it gives way to any other
    ITS_DAY = auto()  # each daily board has a place of its own
    NEVER = auto()


class Origin(Enum):
    """How a game began. Rules ask for one of its traits, and never for its name."""

    DEALT = "dealt", Slot.ALWAYS, "unknown_board ranks sets_records listed sets_level"
    KNOWN = "known", Slot.ALWAYS, "listed"  # the same board again, a seed or a board file
    PRACTICE = "practice", Slot.IF_EMPTY, "midway"
    DAILY = "daily", Slot.ITS_DAY, "unknown_board listed fixed_start"
    LESSON = "lesson", Slot.NEVER, "midway"  # or a puzzle
    PAR = "par", Slot.NEVER, "fixed_start counts_clicks"
    RACE = "race", Slot.NEVER, "unknown_board listed raced"
    IMPORTED = "imported", Slot.NEVER, "sets_records from_file"

    def __init__(self, key: str, slot: Slot, traits: str) -> None:
        """Set the member's key and slot, and a boolean for each trait that `traits` may name."""
        self.key, self.slot = key, slot  # the key is stored, so it never changes
        has = traits.split().__contains__
        self.unknown_board = has("unknown_board")  # so that help has something to cost
        self.ranks = has("ranks")  # in the top ten, the win rate and the streaks
        self.sets_records = has("sets_records")  # not a daily board, which can be rehearsed
        self.listed = has("listed")  # among the games that were played here
        self.sets_level = has("sets_level")  # that the next game is dealt on
        self.midway = has("midway")  # it plays on from a move of another game
        self.fixed_start = has("fixed_start")  # it must be begun at its marked cell
        self.counts_clicks = has("counts_clicks")  # against par, and has no clock
        self.raced = has("raced")  # where a hit is no loss, so that it tells Progress nothing
        self.from_file = has("from_file")


ORIGINS = {origin.key: origin for origin in Origin}
