"""Rooms, with the real client and the real server's logic on a network in memory."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE
from minesweeper.background import deliver
from minesweeper.race import protocol
from minesweeper.race.client import RoomClient
from minesweeper.race.protocol import RoomAddress, Trouble, encode, new_code
from minesweeper.race.rival_client import RivalClient
from minesweeper.server import rooms
from tools.driver import finish_jobs

from ..helpers import mines
from .network import ADDRESS, Network, finish, move, safe


@pytest.fixture
def network():
    return Network()


def racing(network, count=2, level=INTERMEDIATE):
    """So many players, at the start of a race."""
    clients = [network.join(name, level) for name in "ABCDEFGH"[:count]]
    start(network, clients)
    return clients


def start(network, clients):
    for each in clients:
        each.send("ready", True)
    network.wait(3200 + 2 * network.delay)
    assert all(each.race.live for each in clients)


def results(client):
    return [(each.name, each.ms, each.step_at().hits) for each in client.race.standings()]


def room_of(network):
    return network.rooms.by_code[ADDRESS.code]


@pytest.mark.parametrize("delay", [0, 200, 900])
def test_all_get_one_board_and_the_same_standings_whatever_the_delay(network, delay):
    network.delay = delay
    a, b, c = clients = racing(network, 3)
    assert len({each.race.course.board.mines.tobytes() for each in clients}) == 1
    move(a, network.now, mines(a.race.course.started())[0])
    finish(b, network)
    network.wait(5000)
    assert not any(each.race.settled for each in clients)
    assert results(c)[0][0] == "B"
    finish(a, network)
    c.race.me.gone = True
    own = {each.name: each.race.record.ms for each in (a, b)}
    network.wait(200 + 2 * delay)
    expected = [("B", own["B"], 0), ("A", own["A"], 1), ("C", None, 0)]
    assert [results(each) for each in clients] == [expected] * 3
    assert c.race.racers[0].record.game.moves == a.race.record.game.moves
    start(network, clients)
    assert not a.race.record.game.moves and not a.race.settled


def test_until_the_end_nobody_is_told_which_cells_another_has_opened(network):
    a, b = racing(network)
    heard = network.wires[1].heard
    heard.clear()
    finish(a, network)
    network.wait(100)
    lanes = [lane for kind, *rest in map(json.loads, heard) if kind == "lanes" for lane in rest[0]]
    assert {json.loads(each)[0] for each in heard} == {"lanes"}
    assert [lane[2] for lane in lanes] == sorted(lane[2] for lane in lanes) and lanes[-1][2] == 1
    assert b.race.racers[0].ms == a.race.record.ms


@pytest.mark.parametrize("seed", range(12))
def test_no_move_and_no_time_is_lost_however_connections_drop(network, seed):
    chance = Random(seed)
    network.delay = chance.choice([0, 50, 200])
    clients = racing(network)
    while playing := [each for each in clients if safe(each)]:
        network.wait(chance.randrange(1, 300))
        client, luck = chance.choice(playing), chance.random()
        game = client.race.record.game
        if luck < 0.04 and client._socket:
            client._socket.cut()  # and neither side is told
        elif luck < 0.06 and client._socket:
            client._socket.stalled = True
        elif client.race.clock(network.now) >= game.frozen_until:
            hits = luck > 0.98 and game.moves and len(game.freezes) < 2
            move(client, network.now, chance.choice(mines(game) if hits else safe(client)))
    network.wait(15_000)
    for each in clients:
        assert each.race.settled and results(each) == results(clients[0])
        theirs = {racer.name: racer.record.game.moves for racer in clients[0].race.racers}
        assert theirs[each.name] == each.race.record.game.moves


def test_a_time_outlasts_a_second_drop_and_a_neighbours_wrong_codes(network):
    network.delay = 200
    a, b = racing(network, level=BEGINNER)
    network.wait(4000)
    network.is_up = False
    a._socket.cut()
    finish(a, network, gap=20)
    network.wait(6000)
    network.is_up = True
    for _ in range(21):
        network.connect(f"/{new_code()}").send(encode(*hello()))
    while not a._socket or a._socket.is_cut:
        assert not a.trouble
        network.wait(50)
    network.wait(250)  # its hello has come, and the answer has not
    a._socket.cut()
    b.race.me.gone = True
    network.wait(12_000)
    assert results(b)[0] == ("A", a.race.record.ms, 0)


def test_if_the_server_is_gone_the_game_is_finished_alone(network):
    a, b = racing(network)
    move(b, network.now, safe(b)[0])
    network.wait(200)
    network.die()
    network.wait(5000)
    assert not (a.online or a.trouble) and a.race.live
    finish(a, network)
    network.wait(40_000)
    assert (a.trouble, a.race.live) == (Trouble.LOST, False)
    assert results(a) == [("A", a.race.record.ms, 0), ("B", None, 0)]


def test_a_server_that_has_started_again_makes_no_new_room_for_a_rejoiner(network):
    a, _ = racing(network)
    network.rooms = rooms.Rooms(network._deal)
    for wire in network.wires:
        wire.stalled = True
    network.wait(4000)
    assert (a.trouble, network.rooms.by_code) == (Trouble.LOST, {})


def test_nobody_waits_for_ever_for_one_who_never_gets_ready(network):
    a, b, c = (network.join(name, BEGINNER) for name in "ABC")
    a.send("ready", True)
    network.wait(60_000)
    b.send("ready", True)
    network.wait(29_000)
    assert not a.race and c.deadline == pytest.approx(network.now + 1000, abs=200)
    network.wait(1500)
    assert [each.name for each in a.race.racers] == ["A", "B"]
    assert (c.race, c.racing, c.trouble) == (None, True, None)


@pytest.mark.parametrize(("how", "seconds"), [("stalls", 45), ("vanishes", 30), ("leaves", 0)])
def test_nobody_waits_for_ever_for_one_who_never_finishes(network, how, seconds):
    a, b = racing(network)
    finish(a, network, gap=30)
    if how != "stalls":
        b.leave() if how == "leaves" else b._socket.cut()
        network.clients.remove(b)
    network.wait(max(1000 * seconds - 500, 1))
    assert a.race.live or not seconds
    network.wait(1000)
    assert results(a) == [("A", a.race.record.ms, 0), ("B", None, 0)] and a.race.settled


def test_one_who_is_slow_but_gets_on_is_waited_for_up_to_ten_minutes(network):
    a, b = racing(network, level=EXPERT)
    finish(a, network, gap=30)
    for _ in range(14):
        network.wait(40_000)
        move(b, network.now, safe(b)[0])
    assert a.race.live
    network.wait(41_000)
    assert a.race.settled


def test_an_idle_room_is_closed_and_an_empty_one_is_forgotten(network):
    a = network.join("A", BEGINNER)
    room_of(network)._busy_at -= 1_800_000
    network.wait(200)
    assert a.trouble is Trouble.IDLE
    network.join("B", BEGINNER).leave()
    network.wait(200)
    assert not (network.rooms.by_code or network.rooms.visits or network.rooms.connections)


def test_only_the_maker_picks_the_level_and_names_are_text(network):
    a, b = network.join("<b>\x1b[0m\n" + "x" * 99, BEGINNER), network.join("B", EXPERT)
    b.send("ready", True)
    b.send("level", "expert")
    network.wait(200)
    assert (b.level, b.seats[0].name) == (BEGINNER, "<b> [0m " + "x" * 32)
    a.send("level", "expert")
    network.wait(200)
    assert (b.level, b.seat.ready) == (EXPERT, False)
    a.leave()
    network.wait(200)
    assert b.maker == b.you


def test_a_rival_fills_a_seat_and_rivals_wait_for_a_person(network):
    person = network.join("A", BEGINNER)
    rivals = [RivalClient(network.connect, ADDRESS, None, pace) for pace in (35, 70)]
    network.clients += rivals
    network.wait(40_000)
    assert [(seat.pace, seat.ready) for seat in person.seats] == [
        (0, False),
        (35, True),
        (70, True),
    ]
    person.send("ready", True)
    network.wait(500)
    finish_jobs()
    deliver()
    person.race.me.gone = True
    network.wait(30_000)
    assert [each.pace for each in person.race.standings() if each.ms] == [35, 70]
    assert results(person) == results(rivals[0]) and all(each.seat.ready for each in rivals)


# Clients that do not keep to the rules


def said(network, *message, code=ADDRESS.code, address="here"):
    """The trouble, if any, that a new connection is refused with after this message."""
    wire = network.connect(f"/{code}", address)
    wire.send(encode(*message))
    network.wait(50)
    return next((rest[0] for kind, *rest in map(json.loads, wire.heard) if kind == "refused"), None)


def hello(level=None, version=protocol.VERSION):
    return "hello", version, new_code() * 2, "", 0, level


def test_each_reason_to_be_turned_away(network, monkeypatch):
    assert said(network, *hello()) == Trouble.NO_ROOM
    assert said(network, *hello(version=0)) == Trouble.OLD_GAME
    assert said(network, "hello", 2, {"new": "fields"}) == Trouble.OLD_SERVER
    assert said(network, *hello("1000x1000/5")) == Trouble.BROKE_RULES
    assert [said(network, *hello("expert")) for _ in range(9)] == [None] * 8 + [Trouble.FULL]
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    assert said(network, *hello("expert"), code=new_code()) == Trouble.BUSY
    silent = network.connect(f"/{ADDRESS.code}")
    network.wait(5100)
    assert silent.receive()[-1] == ""


def test_codes_cannot_be_tried_one_after_another_and_one_address_has_few_connections(network):
    network.join("A", BEGINNER)
    answers = [said(network, *hello(), code=new_code(), address="far") for _ in range(21)]
    assert answers == [Trouble.NO_ROOM] * 20 + [Trouble.TOO_MANY]
    assert said(network, *hello(), address="far") == Trouble.TOO_MANY
    assert said(network, *hello()) is None
    answers = [said(network, *hello("expert"), code=new_code(), address="near") for _ in range(65)]
    assert answers == [None] * 64 + [Trouble.TOO_MANY]
    network.wait(60_000)
    assert said(network, *hello(), address="far") is None


def claim(client, at, cells):
    client.send("moves", 1, 1, [[at, 0, *cell] for cell in cells])


def winning_opens(client):
    game, cells = client.race.course.started(), []
    for cell in safe(client):
        if game.position.cells[cell] < 0:
            game.open(cell)
            cells.append(cell)
    return cells


@pytest.mark.parametrize(("claimed", "granted"), [(1, 17_200), (99_000, 20_450), (19_000, 19_000)])
def test_no_time_is_accepted_that_the_servers_clock_contradicts(network, claimed, granted):
    liar, other = racing(network, level=BEGINNER)
    network.wait(20_000)
    claim(liar, claimed, winning_opens(liar))
    other.race.me.gone = True
    network.wait(200)
    assert results(other)[0] == ("A", pytest.approx(granted, abs=150), 0)


def test_to_rejoin_after_a_silence_opens_no_way_into_the_past(network):
    liar, other = racing(network, level=BEGINNER)
    network.wait(30_000)
    liar._drop(network.now)
    network.wait(200)
    claim(liar, 1, winning_opens(liar))
    other.race.me.gone = True
    network.wait(200)
    assert results(other)[0][1] > 25_000


def test_a_freeze_cannot_be_skipped(network):
    liar, other = racing(network, level=BEGINNER)
    claim(liar, 100, mines(liar.race.course.started())[:1])
    liar.send("moves", 1, 3, [[101, 0, *cell] for cell in winning_opens(liar)])
    other.race.me.gone = True
    network.wait(200)
    assert results(other)[0] == ("A", 5100, 1)


@pytest.mark.parametrize(
    "messages",
    [
        [("moves", 1, 1, [[9, 0, 8, 8]])],  # it is open already
        [("moves", 1, 1, [[9, 0, 99, 0]])],
        [("moves", 1, 1, [[9, 5, 0, 0]])],  # a take-back
        [("moves", 1, 7, [[9, 2, 0, 0]])],
        [("moves", 1, 1, [["9", 0, 0, 0]])],
        [("moves", 1, 1, [[9, 0, True, 0]])],
        [("level", "99x99/9")],
        [("chat", "hello")],
        [("ready", True)] * 200,
    ],
)
def test_a_client_that_lies_or_floods_costs_only_itself(network, messages):
    bad, a, b = racing(network, 3)
    for message in messages:
        bad.send(*message)
    finish(a, network, gap=20)
    finish(b, network, gap=20)
    network.wait(200)
    assert (bad.trouble, a.trouble) == (Trouble.BROKE_RULES, None)
    assert [(name, bool(ms)) for name, ms, _ in results(b)] == [("B", 1), ("C", 1), ("A", 0)]


ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 20)
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
)
VALUES = st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=5), max_leaves=12)


def mutated(data, value):
    """The value with one part of it, at any depth, replaced."""
    if isinstance(value, list) and value and data.draw(st.integers(0, 5)):
        at = data.draw(st.integers(0, len(value) - 1))
        return [*value[:at], mutated(data, value[at]), *value[at + 1 :]]
    return data.draw(VALUES)


@settings(max_examples=60)
@given(st.data())
def test_whatever_one_client_sends_the_others_finish_their_race(data):
    network = Network()
    bad, *good = racing(network, 3, BEGINNER)
    usual = [["moves", 1, 1, [[5, 0, 0, 0], [9, 2, 8, 8]]], ["quit", 1], ["ready", True]]
    usual += [["name", "A"], ["level", "expert"], list(hello("expert"))]
    for _ in range(3):
        text = json.dumps(mutated(data, data.draw(st.sampled_from(usual))))
        for wire in (network.wires[0], network.connect(f"/{ADDRESS.code}")):
            wire.send(text)
        network.wait(50)
    bad.leave()
    for each in good:
        finish(each, network, gap=30)
    network.wait(200)
    assert all(each.race.settled and each.race.me.ms for each in good)


@pytest.fixture(scope="module")
def transcript():
    network = Network()
    clients = racing(network, level=BEGINNER)
    for each in clients:
        finish(each, network)
    network.wait(200)
    messages = [json.loads(each) for each in network.wires[0].heard]
    return [each for each in messages if each != ["lanes", []]]


@settings(max_examples=300)
@given(data=st.data())
def test_whatever_a_server_sends_the_client_goes_on_or_says_that_it_is_nonsense(transcript, data):
    from minesweeper.race.words import name_of
    from minesweeper.ui.scenes.race.wording import lanes_of

    kind = data.draw(st.sampled_from(["room", "start", "lanes", "over"]))
    at = data.draw(st.sampled_from([n for n, each in enumerate(transcript) if each[0] == kind]))
    texts = [json.dumps(mutated(data, m) if n == at else m) for n, m in enumerate(transcript)]

    class Socket:
        send = close = staticmethod(lambda *text: None)
        receive = staticmethod(lambda: texts)

    client = RoomClient(lambda url: Socket, ADDRESS, "A", None)
    for now in (0, 1):
        client.update(now)
    assert client.trouble in (None, Trouble.NONSENSE)
    assert all(name_of(each, client.level) for each in client.seats)
    if client.race:
        assert len(lanes_of(client.race, 1000)) == len(client.race.standings()) == 2


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("http://192.168.1.5:8361/#room=7KQ4-M2XD", "ws://192.168.1.5:8361/room/7KQ4-M2XD"),
        ("Join (192.168.1.5:8361#room=7kq4m2xd), now!", "ws://192.168.1.5:8361/room/7KQ4-M2XD"),
        ("example.org/a/index.html?b#room=7KQ4-M2XD.", "wss://example.org/a/room/7KQ4-M2XD"),
        (" 7kq4 m2xd\n", "wss://usual.test/room/7KQ4-M2XD"),
        ("http://[::1]:80", "ws://[::1]:80/room/"),
    ],
)
def test_an_address_is_read_as_people_type_and_paste_it(text, url):
    assert RoomAddress.parse(text, "usual.test").socket_url == url


@pytest.mark.parametrize(
    "text", ["", "7KQ4-M2XD", "a.test#room=7KQ4-M2X", "ftp://a.test", "a b", "a.test:99999", "["]
)
def test_a_wrong_address_is_one_line(text):
    with pytest.raises(ValueError, match=r"address|eight letters"):
        RoomAddress.parse(text)
