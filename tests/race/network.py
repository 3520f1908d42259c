"""A server's rooms behind sockets in memory, on a clock that a test moves."""

from collections import deque

from minesweeper.race import rules
from minesweeper.race.client import RoomClient
from minesweeper.race.protocol import RoomAddress
from minesweeper.server.rooms import Rooms, Visit

PONG = "pong"
ADDRESS = RoomAddress("http://127.0.0.1:8361/", "7KQ4-M2XD")


class Network:
    def __init__(self, clock=None):
        self.now, self.delay, self.is_up = 0, 0, True
        self._clock = clock or (lambda: self.now)
        self.rooms, self.wires, self.clients = Rooms(self._deal), [], []

    def _deal(self, room):
        room.start(rules.deal(room.level), self.now)

    def connect(self, url, address="here"):
        self.wires.append(wire := Wire(self, url.rpartition("/")[2], address))
        return wire

    def join(self, name="", level=None, address=ADDRESS):
        """A client that is updated whenever time passes."""
        self.clients.append(client := RoomClient(self.connect, address, name, level))
        self.wait(100 + 2 * self.delay)
        return client

    def wait(self, ms):
        for end in [*range(self.now + 50, self.now + ms, 50), self.now + ms]:
            self.now = end
            self.catch_up()

    def catch_up(self):
        self.now = self._clock()
        for client in self.clients:
            client.update(self.now)
        for wire in self.wires:
            wire.deliver()
        self.rooms.update(self.now)

    def die(self):
        self.is_up = False
        for wire in self.wires:
            wire.cut()


class Wire:
    def __init__(self, network, code, address):
        self._network, self._up, self._down = network, deque(), deque()
        self.stalled = self.is_cut = False
        self._pinged_at = network.now
        self.heard = []  # all that the server has sent
        self.visit = Visit(network.rooms, code, address, self._tell, self._hang_up, network.now)
        if not network.is_up:
            self.cut()

    def _tell(self, text):
        self.heard.append(text)
        self._down.append((self._network.now + self._network.delay, text))

    def _hang_up(self):
        self._down.append((self._network.now + self._network.delay, ""))

    def cut(self):
        """Lose whatever is on its way, in both directions."""
        self._up.clear()
        self._down.clear()
        self.is_cut = True
        self.visit.end(self._network.now)

    def send(self, text):
        if not self.is_cut:
            self._up.append((self._network.now + self._network.delay, text))

    def close(self):
        self.send("")

    def deliver(self):
        for text in self._due(self._up):
            now = self._network.now
            if text == PONG:
                self.visit.note_alive(now)
            else:
                self.visit.hear(text, now) if text else self.visit.end(now)
        if self._network.now >= self._pinged_at + 2000:
            self._pinged_at = self._network.now
            self.send(PONG)

    def receive(self):
        return list(self._due(self._down))

    def _due(self, queue):
        while queue and not self.stalled and queue[0][0] <= self._network.now:
            yield queue.popleft()[1]


def network_for(player):
    """A network on the clock of a player's window, which is the one that it connects to."""
    network, wait = Network(lambda: player.now), player.wait

    def wait_with_network(ms):
        for step in [100] * (ms // 100) + [ms % 100]:
            wait(step)
            network.catch_up()

    player.window.connect, player.wait = network.connect, wait_with_network
    network.catch_up()
    return network


def move(client, now, cell, flag=False):
    """Open or flag a cell in a client's race, as its session would."""
    race = client.race
    game = race.record.game
    for opening in race.course.opening[len(game.moves) :]:
        game.play(opening)
    (game.flag if flag else game.open)(cell, race.clock(now))
    rules.freeze_if_hit(game)
    race.follow()


def safe(client):
    """The covered safe cells in a client's race."""
    game = client.race.record.game
    game = game if game.moves else client.race.course.started()
    covered = (game.position.cells < 0) & ~game.board.mines
    return [tuple(each) for each in zip(*(a.tolist() for a in covered.nonzero()), strict=True)]


def finish(client, network, gap=100):
    while cells := safe(client):
        network.wait(gap)
        move(client, network.now, cells[0])
