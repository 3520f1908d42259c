"""A room as its server keeps it. Time is passed in and messages go out by calls, so no socket."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..engine import Game, Level, Move
from ..race import protocol
from ..race.protocol import Message, RefusalError, Trouble, encode, tidy_name
from ..race.race import Step
from ..race.rules import COUNTDOWN_MS, Course, level_named, play

# All in milliseconds.
LAG, LEAD = 3000, 250  # by which a move may come after its time, and before it
READY_WAIT = 30_000  # for the rest, once two are ready
AWAY_WAIT, SEAT_KEPT = 30_000, 60_000  # for a player without a connection: by a race, by the room
STALL_WAIT, LONELY_STALL_WAIT = 45_000, 180_000  # for any progress: once one has finished, before
LONGEST_WAIT = 600_000  # after the first has finished
IDLE_LIFE = 1_800_000  # of a room in which nobody races

Send = Callable[[str], object]


@dataclass(eq=False)
class Player:
    """Somebody in a room, and their game in its latest race."""

    number: int
    token: str
    name: str
    pace: int
    heard_at: int  # when their last message came, or their last answer to a ping
    away: tuple[int, int]  # from when they were last heard before a drop, until they were back
    send: Send | None = None  # while they are connected
    lost_at: int = 0  # when the last connection ended
    ready: bool = False
    game: Game | None = None
    quit: bool = False
    lane: Message | None = None  # as it was last sent


class Room:
    """Seats players, starts a race when they are ready, replays their moves, and ends it.

    `deal` is to deal a board of a level without holding anything up, and give it to `start`.
    """

    def __init__(self, level: Level, deal: Callable[["Room"], object], now: int) -> None:
        self.level, self._deal = level, deal
        self.players: list[Player] = []
        self._numbers = count(1)
        self._racers: list[Player] = []  # of the latest race, with any who have left since
        self._course: Course | None = None
        self._race = 0  # the number of the latest
        self._dealing = self._racing = False
        self._zero = self._progress_at = self._busy_at = self._beat_at = now
        self._finished_at: int | None = None  # the first in this race
        self._ready_at: int | None = None  # since when enough are ready
        self._told: object = None  # the facts of the last `room` message

    # What players do

    def join(self, token: str, name: str, pace: int, send: Send, now: int) -> Player:
        """Seat a player, or give one who has been here their seat and their race back."""
        player = next((each for each in self.players if each.token == token), None)
        if player is None:
            if len(self.players) >= protocol.SEATS:
                raise RefusalError(Trouble.FULL)
            self.players.append(
                player := Player(next(self._numbers), token, "", pace, now, (now, now))
            )
        left, back = player.away
        # If the last connection dropped at once, the moves from before it may still be to come.
        left = left if player.heard_at < back + LAG else player.heard_at
        player.name, player.send, player.away, player.heard_at = (
            tidy_name(name),
            send,
            (left, now),
            now,
        )
        send(self._room_message(player, now))
        if player in self._racers:
            send(self._start_message(player, now))
            lanes = encode("lanes", [self._lane(each, now) for each in self._racers])
            send(lanes if self._racing else self._over_message())
        return player

    def drop(self, player: Player, now: int) -> None:
        """Note that a player's connection has ended. Their seat is kept for a while."""
        player.send, player.lost_at = None, now

    def remove(self, player: Player) -> None:
        """Take a player out of the room for good."""
        player.send, player.quit = None, True
        self.players = [each for each in self.players if each is not player]

    def hear(self, player: Player, message: Message, now: int) -> None:
        """Act on a player's message. Raises `RefusalError` if no honest game sends it."""
        try:
            match message:
                case ["moves", int(race), int(first), list(rows)]:
                    if race == self._race and self._racing and not player.quit:
                        self._replay(player, first, protocol.moves_in(rows), now)
                case ["quit", int(race)]:
                    player.quit |= race == self._race
                case ["ready", bool(ready)]:
                    player.ready = ready
                case ["name", str(name)]:
                    player.name = tidy_name(name)
                case ["level", str(name)]:
                    self._choose(player, level_named(name))
                case ["leave"]:
                    self.remove(player)
                case _:
                    raise ValueError("no such message")
        except ValueError:
            raise RefusalError(Trouble.BROKE_RULES) from None
        player.heard_at = now

    def _choose(self, player: Player, level: Level) -> None:
        """Let the maker change the level, to which everybody must then agree anew."""
        if player is self._maker and level != self.level and not self._dealing:
            self.level = level
            for each in self.players:
                each.ready = False

    def _replay(self, player: Player, first: int, moves: list[Move], now: int) -> None:
        """Play the new ones of these moves, of which the first has that index in their game.

        Each gets the nearest time to its own that the server's clock allows: not yet to come, not
        in a freeze, and not long past, unless the player has just been without a connection.
        """
        if not (game := player.game) or not 0 <= first <= len(game.moves):
            raise ValueError("moves are missing")
        left, back = player.away
        earliest = (left if now < back + LAG else now) - LAG - self._zero
        latest, before = now + LEAD - self._zero, game.safe_left
        for index, move in enumerate(moves, first):
            if index < len(game.moves):  # it was sent twice, or is a freeze
                continue
            at = max(min(max(move.at, earliest), latest), game.last_at, game.frozen_until)
            move = move._replace(at=at)
            if not (move.has_cell and game.allows(move)) or latest < 0:
                raise ValueError("no player could have made that move")
            if index >= protocol.MOST_MOVES:
                raise ValueError("too many moves")
            play(game, move)
        if game.safe_left < before:
            self._progress_at = now
        if not game.live and self._finished_at is None:
            self._finished_at = now

    # What time does

    def start(self, course: Course | None, now: int) -> None:
        """Begin the countdown for those who are ready, now that a board is dealt; or give up."""
        self._dealing, self._ready_at = False, None
        racers = self._ready
        if course and len(racers) < 2:  # whoever is left stays ready for the next
            return
        for player in racers:
            player.ready = False
        if course is None:
            return
        self._course, self._racers, self._racing, self._finished_at = course, racers, True, None
        self._race, self._zero = self._race + 1, now + COUNTDOWN_MS
        self._progress_at = self._zero
        for player in self.players:
            player.game = course.started() if player in racers else None
            player.quit, player.lane = False, None
        for player in racers:
            self._tell([player], self._start_message(player, now))

    def update(self, now: int) -> None:
        """Give up seats, end or begin a race, and send what is new. Call it many times a second."""
        for player in self.players.copy():
            if not player.send and now - player.lost_at > SEAT_KEPT:
                self.remove(player)
        if self._racing:
            self._follow_race(now)
        elif not self._dealing:
            self._await_race(now)
        facts = self._seats, self._maker, self.level, self._racing, self._deadline
        if facts != self._told:
            self._told = facts
            for player in self.players:
                self._tell([player], self._room_message(player, now))
        if now - self._beat_at >= protocol.HEARTBEAT_MS:
            self._beat_at = now
            self._tell(self.players, encode("lanes", []))

    def is_idle(self, now: int) -> bool:
        """Whether nobody has raced here for so long that the room is to be closed."""
        return now - self._busy_at > IDLE_LIFE

    def _await_race(self, now: int) -> None:
        ready = self._ready
        if len(ready) < 2 or (all(each.pace for each in ready) and self._has_people):
            self._ready_at = None  # rivals do not go ahead without the people
        elif self._ready_at is None:
            self._ready_at = now
        all_ready = all(each.ready for each in self.players if each.send)
        if self._ready_at is not None and (all_ready or now >= self._ready_at + READY_WAIT):
            self._dealing = True
            self._deal(self)

    def _follow_race(self, now: int) -> None:
        """Send the lanes that have changed, and end the race if nobody is left to wait for."""
        self._busy_at, changed = now, []
        for player in self._racers:
            if (lane := self._lane(player, now)) != player.lane:
                player.lane = lane
                changed.append(lane)
        if changed:
            self._tell(self._racers, encode("lanes", changed))
        awaited = any(p.game and p.game.live and not self._is_gone(p, now) for p in self._racers)
        if now >= self._zero and (not awaited or now >= self._last_moment):
            self._racing = False
            self._tell(self._racers, self._over_message())

    @property
    def _last_moment(self) -> int:
        """When the race ends, unless somebody clears a cell first."""
        if self._finished_at is None:
            return self._progress_at + LONELY_STALL_WAIT
        return min(self._progress_at + STALL_WAIT, self._finished_at + LONGEST_WAIT)

    @property
    def _deadline(self) -> int | None:
        """When a race will begin or end without those who hold it up, to be shown to them."""
        if self._racing:
            return self._last_moment if self._last_moment - self._busy_at <= READY_WAIT else None
        return None if self._ready_at is None or self._dealing else self._ready_at + READY_WAIT

    @staticmethod
    def _is_gone(player: Player, now: int) -> bool:
        return player.quit or (not player.send and now - player.lost_at > AWAY_WAIT)

    @property
    def _ready(self) -> list[Player]:
        return [each for each in self.players if each.ready and each.send]

    @property
    def _has_people(self) -> bool:
        return any(each.send and not each.pace for each in self.players)

    @property
    def _maker(self) -> Player | None:
        """Who picks the level: the person who has been here longest, or failing any, a rival."""
        return min(self.players, key=lambda each: bool(each.pace), default=None)

    # What players are told

    @staticmethod
    def _tell(players: list[Player], text: str) -> None:
        for player in players:
            if player.send:
                player.send(text)

    @property
    def _seats(self) -> list[Message]:
        return [[p.number, p.name, p.pace, p.ready, bool(p.send)] for p in self.players]

    def _room_message(self, to: Player, now: int) -> str:
        maker, wait = self._maker or to, None if self._deadline is None else self._deadline - now
        facts = str(self.level), self._racing, wait, self._seats
        return encode("room", to.number, maker.number, *facts)

    def _start_message(self, to: Player, now: int) -> str:
        assert self._course and to.game
        board, start = self._course.board, self._course.opening[0].cell
        course = [*board.level.shape, np.packbits(board.mines).tobytes().hex(), *start]
        racers = [[each.number, each.name, each.pace] for each in self._racers]
        return encode("start", self._race, now - self._zero, course, racers, len(to.game.moves))

    def _lane(self, player: Player, now: int) -> Message:
        """How much a player has cleared, and never which cells."""
        assert player.game and self._course
        gone = player.game.live and self._is_gone(player, now)
        return [player.number, *Step.of(player.game, self._course.given), gone]

    def _over_message(self) -> str:
        return encode("over", [[p.number, p.game.moves] for p in self._racers if p.game])
