"""All the rooms of one server, and one connection's way into a room. No socket is needed."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ..race import protocol
from ..race.protocol import Message, RefusalError, Trouble, encode
from ..race.rival import PACES
from ..race.rules import level_named
from .room import Player, Room, Send

MOST_ROOMS, MOST_ROOMS_MADE = 1000, 100  # in all; and from one address in a minute
MOST_CONNECTIONS = 64  # from one address, which a school or an office may share
MOST_WRONG_CODES = 20  # from one address in a minute
RATE, BURST = 40, 120  # messages from one connection: in a second, and at once
HELLO_MS = 5000
_MINUTE = 60_000


class Rooms:
    """The rooms by their codes, and the limits that keep one client from costing the others."""

    def __init__(self, deal: Callable[[Room], object]) -> None:
        self._deal = deal
        self.by_code: dict[str, Room] = {}
        self.visits: set[Visit] = set()
        self.connections = Counter[str]()  # by address, as are the next two
        self._wrong_codes, self._made = Counter[str](), Counter[str]()
        self._minute = 0  # in which those were counted

    def find(self, code: str, token: str, level: str | None, address: str, now: int) -> Room:
        """Return the room with this code. If there is none and a level is given, make it."""
        room = self.by_code.get(code)
        is_seated = room and any(each.token == token for each in room.players)
        if self._wrong_codes[address] >= MOST_WRONG_CODES and not is_seated:
            raise RefusalError(Trouble.TOO_MANY)
        if code not in self.by_code:
            if level is None:
                self._wrong_codes[address] += 1
                raise RefusalError(Trouble.NO_ROOM)
            self._made[address] += 1
            if self._made[address] >= MOST_ROOMS_MADE:  # making one tries a code too
                self._wrong_codes[address] = MOST_WRONG_CODES
            if len(self.by_code) >= MOST_ROOMS:
                raise RefusalError(Trouble.BUSY)
            try:
                self.by_code[code] = Room(level_named(level), self._deal, now)
            except ValueError:
                raise RefusalError(Trouble.BROKE_RULES) from None
        return self.by_code[code]

    def update(self, now: int) -> None:
        """Move every room on to this time, and close those that are empty or idle."""
        if now // _MINUTE != self._minute:
            self._minute, self._wrong_codes, self._made = now // _MINUTE, Counter(), Counter()
        for code, room in list(self.by_code.items()):
            room.update(now)
            if not room.players or room.is_idle(now):
                del self.by_code[code]
        for visit in list(self.visits):
            visit.update(now)

    def close(self) -> None:
        """Tell everybody that the rooms are closed."""
        for visit in list(self.visits):
            visit.refuse(Trouble.CLOSED)


class _Seat(NamedTuple):
    room: Room
    player: Player


class Visit:
    """One connection to the room with a code. It takes the messages, and ends with a refusal."""

    def __init__(
        self,
        rooms: Rooms,
        code: str,
        address: str,
        send: Send,
        hang_up: Callable[[], object],
        now: int,
    ) -> None:
        self._rooms, self._code, self._address = rooms, code, address
        self._send, self._hang_up, self._began = send, hang_up, now
        self._seat: _Seat | None = None
        self._allowance, self._counted_at = float(BURST), now  # of messages
        rooms.visits.add(self)
        rooms.connections[address] += 1
        if rooms.connections[address] > MOST_CONNECTIONS:
            self.refuse(Trouble.TOO_MANY)

    def hear(self, text: str | bytes, now: int) -> None:
        """Take a message. After one that breaks a rule or a limit, the player is out."""
        if self not in self._rooms.visits:
            return
        self._allowance = min(self._allowance + (now - self._counted_at) * RATE / 1000, BURST) - 1
        self._counted_at = now
        try:
            if self._allowance < 0:
                raise RefusalError(Trouble.BROKE_RULES)
            if not self._seat:
                self._greet(protocol.decode(text), now)
            elif seat := self._held_seat:
                seat.room.hear(seat.player, protocol.decode(text), now)
        except RefusalError as error:
            self.refuse(error.trouble)

    def note_alive(self, now: int) -> None:
        """Note that a ping was answered, so that all that the player sent before it has come."""
        if seat := self._held_seat:
            seat.player.heard_at = now

    def _greet(self, message: Message, now: int) -> None:
        match message:
            case ["hello", int(version), *_] if version != protocol.VERSION:
                newer = version > protocol.VERSION
                raise RefusalError(Trouble.OLD_SERVER if newer else Trouble.OLD_GAME)
            case ["hello", int(), str(token), str(name), int(pace), None | str() as level] if (
                16 <= len(token) <= 64 and (not pace or PACES[-1] <= pace <= PACES[0])
            ):
                room = self._rooms.find(self._code, token, level, self._address, now)
                self._seat = _Seat(room, room.join(token, name, int(pace), self._send, now))
            case _:
                raise RefusalError(Trouble.BROKE_RULES)

    @property
    def _held_seat(self) -> _Seat | None:
        """The seat, unless its player has left it, or has come back by another connection."""
        return self._seat if self._seat and self._seat.player.send is self._send else None

    def update(self, now: int) -> None:
        """End the visit if it has said nothing, has been replaced, or its room has been closed."""
        if not self._seat:
            if now - self._began > HELLO_MS:
                self.refuse(Trouble.BROKE_RULES)
        elif not self._held_seat:
            self.end(now)
        elif self._rooms.by_code.get(self._code) is not self._seat.room:
            self.refuse(Trouble.IDLE)

    def refuse(self, trouble: Trouble) -> None:
        """Say why the player is out, free their seat, and hang up."""
        self._send(encode("refused", trouble))
        if seat := self._held_seat:
            seat.room.remove(seat.player)
        self.end(self._counted_at)

    def end(self, now: int) -> None:
        """Hang up, or note that the connection has ended. A seat is kept for a while."""
        if self in self._rooms.visits:
            self._rooms.visits.remove(self)
            self._rooms.connections -= Counter([self._address])
            if seat := self._held_seat:
                seat.room.drop(seat.player, now)
            self._hang_up()
