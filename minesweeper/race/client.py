"""A player's side of a room. It never waits for the network: the loop calls `update`."""

import secrets
from collections.abc import Callable
from math import ceil
from typing import NamedTuple, Protocol

import numpy as np

from ..engine import Board, Level
from ..model import RACE_CELLS
from . import protocol
from .protocol import Message, RoomAddress, Trouble, tidy_name
from .race import Race, Racer, Step
from .rules import Course, level_named

SILENCE_MS = 5 * protocol.HEARTBEAT_MS  # after which a connection counts as dropped
CONNECT_MS, RETRY_MS = 6000, 500  # for one try at connecting, and before the next
GIVE_UP_MS = 25_000  # a little less than the others wait
_LARGEST = 2**40  # of any number from the server


class Socket(Protocol):
    """A WebSocket that is being opened, is open or has closed. No call waits."""

    def send(self, text: str) -> None:
        """Send a message, as soon as it is open."""

    def receive(self) -> list[str]:
        """Return the messages that have come since the last call, and last of all "" if it ends."""

    def close(self) -> None:
        """Close it, after sending what waits."""


Connect = Callable[[str], Socket]


class Seat(NamedTuple):
    """Somebody in a room."""

    number: int
    name: str
    pace: int  # of a rival; 0 for a person
    ready: bool
    present: bool  # their connection is up


class RoomClient:
    """Holds a seat in a room: it tells the server of moves, follows the others, and rejoins.

    With a `level` it makes the room if there is none.
    """

    def __init__(
        self, connect: Connect, address: RoomAddress, name: str, level: Level | None, pace: int = 0
    ) -> None:
        self._connect, self.address, self.name, self.pace = connect, address, name, pace
        self.level = level
        self.seats: list[Seat] = []  # none until the server has answered
        self.you = self.maker = 0  # the numbers of those seats
        self.racing = False  # the room is; this player may be sitting out
        self.deadline: int | None = None  # for the last to get ready, or to make progress
        self.race: Race | None = None  # the latest that this player was in
        self.trouble: Trouble | None = None  # once it is set, the player is out for good
        self.online = False
        self.news = 0  # it grows whenever any of the above may have changed
        self._token = secrets.token_hex(16)  # by which the server knows the player again
        self._socket: Socket | None = None
        self._heard_at = self._lost_at = -1  # a message, and a connection; or else the first try
        self._number = self._sent = 0  # of the race, and of its moves that the server has
        self._has_quit = False

    @property
    def seat(self) -> Seat | None:
        """The player's own seat; None until the server has given one."""
        return next((each for each in self.seats if each.number == self.you), None)

    def seconds_left(self, now: int) -> int | None:
        """The whole seconds until the room goes on without the slowest; None with no deadline."""
        return None if self.deadline is None else max(ceil((self.deadline - now) / 1000), 0)

    def send(self, *message: object) -> None:
        """Send a message, if there is a connection."""
        if self._socket:
            self._socket.send(protocol.encode(*message))

    def leave(self) -> None:
        """Give up the seat."""
        self.send("leave")
        self._end(self.trouble or Trouble.CLOSED)

    def update(self, now: int) -> None:
        """Take what the server has said, send new moves, and connect again if need be."""
        for text in self._socket.receive() if self._socket else ():
            if self._socket and text:
                self._take(protocol.decode(text), now)
            elif self._socket:
                self._drop(now)
        if self._socket and now - self._heard_at > (SILENCE_MS if self.online else CONNECT_MS):
            self._drop(now)
        if self.online:
            self._send_moves()
        elif not (self._socket or self.trouble) and now >= self._heard_at:
            self._dial(now)

    def _dial(self, now: int) -> None:
        """Open a connection and say hello. Only the first may make the room."""
        self._socket, self._heard_at = self._connect(self.address.socket_url), now
        level = str(self.level) if self.level and not self.seats else None
        self.send("hello", protocol.VERSION, self._token, self.name, self.pace, level)

    def _drop(self, now: int) -> None:
        """Close a connection that has failed. Another is tried, if one has ever worked."""
        if self.online:
            self._lost_at = now
        if not self.seats or now - self._lost_at > GIVE_UP_MS:
            self._end(Trouble.LOST if self.seats else Trouble.UNREACHABLE)
        else:
            self._heard_at = now + RETRY_MS * (not self.online)
            self._hang_up()

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self.online, self.news = None, False, self.news + 1
        if self.race and self.race.live:
            self.race.in_touch = False

    def _end(self, trouble: Trouble) -> None:
        """Be out of the room for good. A race that is under way is finished alone."""
        self._hang_up()
        self.trouble, self.deadline = trouble, None
        if self.race:
            self.race.live = False

    def _send_moves(self) -> None:
        """Send the moves that the server does not have, and say so if the player has given up."""
        if not (race := self.race) or not race.live:
            return
        while moves := race.record.game.moves[self._sent :][: protocol.MOVES_AT_ONCE]:
            self.send("moves", self._number, self._sent, moves)
            self._sent += len(moves)
        if race.me.gone and not self._has_quit:
            self._has_quit = True
            self.send("quit", self._number)

    # What the server says

    def _take(self, message: Message, now: int) -> None:
        """Act on a message. One that no server of this version sends ends the visit."""
        self._heard_at, self.news = now, self.news + (message != ["lanes", []])
        try:
            match message:
                case ["refused", Trouble.TOO_MANY] if self.seats:  # others at this address
                    self._drop(now)
                case ["refused", str(why)]:
                    gone = why == Trouble.NO_ROOM and self.seats
                    self._end(Trouble.LOST if gone else Trouble(why))
                case ["room", int(you), int(maker), str(level), bool(racing), wait, list(seats)]:
                    self._see_room(you, level, seats)
                    self.maker, self.racing = maker, racing
                    self.deadline = None if wait is None else now + _sane(wait)
                case ["start", int(number), int(clock), list(course), list(racers), int(held)]:
                    if number != self._number and self.race:
                        self.race.live = False
                    if number != self._number or not self.race:
                        self.race = self._new_race(course, racers, now - _sane(clock))
                    self._number, self._sent, self._has_quit = number, _sane(held), False
                    self.race.in_touch = True
                case ["lanes", list(lanes)]:
                    self._see_lanes(lanes)
                case ["over", list(games)]:
                    self._settle(games)
                case _:
                    raise ValueError("no such message")
        except (ValueError, TypeError, LookupError, OverflowError):
            self._end(Trouble.NONSENSE)

    def _see_room(self, you: int, level: str, seats: list[Message]) -> None:
        checked = level_named(level)
        self.seats = [
            Seat(_sane(number), tidy_name(name), _sane(pace), bool(ready), bool(present))
            for number, name, pace, ready, present in seats[: protocol.SEATS]
        ]
        if you != self.you and self.race:  # the old seat has been given up
            self.race.live = False
        self.you, self.level, self.online = you, checked, True

    def _new_race(self, course: Message, listed: list[Message], starts_at: int) -> Race:
        rows, cols, mines, row, col = course
        if not 0 < _sane(rows) * _sane(cols) <= RACE_CELLS:
            raise ValueError("too large")
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(mines), np.uint8))
        board = Board(bits[: rows * cols].reshape(rows, cols))
        racers = {n: Racer(tidy_name(name), _sane(pace), _sane(n)) for n, name, pace in listed}
        if board.mines[board.level.check((row, col))] or not 2 <= len(racers) <= protocol.SEATS:
            raise ValueError("no race")
        race = Race(Course.at(board, (row, col)), [*racers.values()], racers[self.you], starts_at)
        race.live = True
        return race

    def _see_lanes(self, lanes: list[Message]) -> None:
        for number, at, cleared, hits, frozen_until, gone in lanes:
            if (racer := self._racer(number)) and self.race and racer is not self.race.me:
                share = min(max(_sane(round(cleared * 10_000)) / 10_000, 0), 1)
                step = Step(_sane(at), share, _sane(hits), _sane(frozen_until))
                racer.gone = bool(gone)
                if step != racer.step_at() and len(racer.steps) < protocol.MOST_MOVES:
                    racer.steps.append(step)

    def _settle(self, games: list[Message]) -> None:
        """Take everybody's moves as the server has them, and with them the final standings."""
        if not (race := self.race):
            return
        for number, rows in games:
            if racer := self._racer(number):
                record = race.course.record(racer.name)
                for move in protocol.moves_in(rows[: 2 * protocol.MOST_MOVES]):
                    if not record.game.allows(move) or max(move) >= _LARGEST:
                        raise ValueError("no player could have made that move")
                    record.game.play(move)
                record.at = record.game.last_at
                racer.learn(record, race.course.given)
        race.me.record = race.record  # which has the pointer's trace
        race.live, race.settled = False, True

    def _racer(self, number: int) -> Racer | None:
        """The racer in the seat with this number; None if there is none, or the race is over."""
        racers = self.race.racers if self.race and self.race.live else ()
        return next((each for each in racers if each.seat == number), None)


def _sane(number: object) -> int:
    """Return a whole number from the server. Raises `ValueError` if it is none, or huge."""
    if not isinstance(number, int) or abs(number) >= _LARGEST:
        raise ValueError("not a number")
    return number
