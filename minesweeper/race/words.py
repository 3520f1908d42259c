"""The words about races that the screens and the commands share."""

from ..engine import Level
from ..text import tr, translatable
from .client import Seat
from .protocol import SEATS, Trouble
from .race import Racer
from .rival import seconds_on

_TROUBLES = {
    Trouble.NO_ROOM: translatable("there is no room with that code: check it, or ask for another"),
    Trouble.FULL: translatable("that room is full: it has {seats} seats"),
    Trouble.BUSY: translatable("that server has no place for another room: try again later"),
    Trouble.TOO_MANY: translatable("too many tries have come from here: wait for a minute"),
    Trouble.BROKE_RULES: translatable("the server refused a message from this game"),
    Trouble.IDLE: translatable("the room was closed, as nobody had raced for a long time"),
    Trouble.CLOSED: translatable("the room has been closed"),
    Trouble.OLD_GAME: translatable("the server has a newer version: update this game"),
    Trouble.OLD_SERVER: translatable("the server has an older version: its host must update it"),
    Trouble.UNREACHABLE: translatable("no room answers there: check the address and the network"),
    Trouble.LOST: translatable("the connection to the room is lost"),
    Trouble.NONSENSE: translatable("what answers at that address is not this game's server"),
}


def trouble_text(trouble: Trouble) -> str:
    """Why a player is out of a room, as a phrase in lower case."""
    return tr(_TROUBLES[trouble], seats=SEATS)


def rival_name(pace: int, level: Level) -> str:
    """What a rival is called: always a rival, with its mean time on the level in hand."""
    return tr("Rival, {seconds} s", seconds=max(round(seconds_on(level, pace)), 1))


def name_of(who: Racer | Seat, level: Level) -> str:
    """What others call somebody. One who has given no name goes by their seat, or is a ghost."""
    seat = who.seat if isinstance(who, Racer) else who.number
    if who.pace > 0:
        return rival_name(who.pace, level)
    return who.name or (tr("Player {number}", number=seat) if seat else tr("Ghost"))
