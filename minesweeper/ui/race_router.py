"""The ways into a race. It is loaded only once the player takes one."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from .. import assets
from ..engine import Level
from ..model import RACE_CELLS, GameRecord, RivalResult
from ..play.session import Session
from ..race.challenge import Challenge, challenge_of
from ..race.client import RoomClient
from ..race.ladder import Ladder, faster_than, ladders
from ..race.protocol import RoomAddress, new_code
from ..race.race import Race, Racer, Step
from ..race.rival import rival_game
from ..race.rules import COUNTDOWN_MS, Course, deal
from ..storage.archive import Archive
from ..text import as_sentence, tr
from .board.view import BoardView
from .platform import key_label
from .scenes.race.chooser import RaceChooser, score_text
from .scenes.race.dialogs import SendChallenge, TakeChallenge
from .scenes.race.lobby import Lobby
from .scenes.race.racing import Racing
from .scenes.race.standings import Standings, challenge_button
from .scenes.race.wording import lanes_beside
from .scenes.routes import (
    EnterRoom,
    Go,
    OfferChallenge,
    RaceGhost,
    RaceRival,
    ShowMessage,
    WaitFor,
)
from .scenes.scene import Context
from .widgets import Button

RaceRoute = Go | RaceRival | RaceGhost | OfferChallenge | EnterRoom


class RaceRouter:
    """Follows the routes to races. `play` starts an ordinary session, and shows it in a view."""

    def __init__(self, context: Context, play: Callable[[Session, BoardView], object]) -> None:
        self._context, self._go, self._store, self._play = context, context.go, context.store, play

    def go(self, to: RaceRoute) -> None:
        """Do the slow work that a route needs in a job, and then show its screen."""
        context, store = self._context, self._store
        opening = partial(WaitFor, tr("Opening…"), tr("Opening did not work"))
        store.flush()  # so that the race which has just ended counts
        match to:
            case Go.RACE:
                self._go(opening(partial(ladders, store), self._choose))
            case Go.HOST:
                self._go(opening(partial(ladders, store), self._host))
            case Go.CHALLENGE:
                self._go(opening(self._last_win, lambda won: self.go(OfferChallenge(won))))
            case OfferChallenge(record):
                self._go(SendChallenge(context, record))
            case RaceRival(level, pace):
                titles = tr("Laying the mines…"), tr("Laying the mines did not work")
                work = partial(self._deal_for_rival, level, pace)
                self._go(WaitFor(*titles, work, lambda dealt: self._race_rival(*dealt)))
            case RaceGhost(record, from_link):

                def prepare() -> Challenge:
                    seen = not from_link or Archive(store).has_board(record.game)
                    return challenge_of(record, seen)

                self._go(opening(prepare, self._offer))
            case EnterRoom(address) if objection := self._objection_to(address):
                self._go(ShowMessage(tr("Joining did not work"), objection))
            case EnterRoom(address):
                self._go(opening(partial(ladders, store), partial(self._enter, address)))

    def _choose(self, offered: list[Ladder]) -> None:
        self._go(RaceChooser(self._context, offered))

    def _race(
        self,
        course: Course,
        other: Racer,
        ways_on: Callable[[Race], list[Button]],
        note: Callable[[Race], str] = lambda race: "",
    ) -> Race:
        """Begin the countdown of a race against one whose whole game is known."""
        context, me = self._context, Racer()
        race = Race(course, [other, me], me, context.now + COUNTDOWN_MS)
        standings = partial(Standings, context, race, partial(ways_on, race), partial(note, race))
        self._go(Racing(context, race, standings))
        return race

    def _again(self, name: str, label: str, then: Callable[[], object], primary: bool) -> Button:
        """A button of the standings, which closes them and begins another race."""

        def press() -> None:
            self._go(Go.BACK)
            then()

        return Button(name, label, press, key_label("return") * primary, primary)

    # Rivals

    def _deal_for_rival(self, level: Level, pace: int | None) -> tuple[Course, Racer, Ladder]:
        """Work for a job: a board, and a rival's game on it; by default the next rival's."""
        ladder, course = Ladder.on(self._store, level), deal(level)
        pace = pace or ladder.next_pace
        return course, Racer(pace=pace).learn(rival_game(course, pace), course.given), ladder

    def _race_rival(self, course: Course, rival: Racer, ladder: Ladder) -> None:
        level, pace, faster = ladder.level, rival.pace, faster_than(rival.pace)

        def is_beaten(race: Race) -> bool:
            return race.standings()[0] is race.me

        def ways_on(race: Race) -> list[Button]:
            moves_up = is_beaten(race) and faster != pace
            rematch, onward = (partial(self.go, RaceRival(level, each)) for each in (pace, faster))
            return [
                *challenge_button(self._context, race, tr("Challenge a friend…")),
                self._again("rematch", tr("Rematch"), rematch, not moves_up),
                *[self._again("next", tr("Next rival"), onward, True)] * moves_up,
            ]

        def score(race: Race) -> str:
            won = is_beaten(race)
            return score_text(ladder.score[pace, True] + won, ladder.score[pace, False] + (not won))

        self._race(course, rival, ways_on, score).record.rival = RivalResult(pace, rival.ms or 0)

    # Challenges

    def _last_win(self) -> GameRecord:
        """Work for a job: the player's latest win that can be a challenge."""
        if (game_id := Archive(self._store).latest_win(RACE_CELLS)) is None:
            raise ValueError(tr("win a game first, and a friend can race it"))
        return self._store.load(game_id)

    def _offer(self, challenge: Challenge) -> None:
        start = self._play_daily if challenge.daily else self._race_ghost
        self._go(TakeChallenge(self._context, challenge, partial(start, challenge)))

    def _race_ghost(self, challenge: Challenge) -> None:
        def ways_on(race: Race) -> list[Button]:
            send = challenge_button(self._context, race, tr("Send yours back…"), primary=True)
            rematch = partial(self._race_ghost, challenge._replace(seen=True))
            return [self._again("rematch", tr("Rematch"), rematch, not send), *send]

        self._race(challenge.course, challenge.ghost, ways_on).record.exposed = challenge.seen

    def _play_daily(self, challenge: Challenge) -> None:
        """Play a day's board as always, with the ghost's lane over it."""
        assert challenge.daily
        dealer = self._context.dealer

        def begin(fetched: GameRecord) -> None:
            session = dealer.begin_daily(fetched)
            game, record, view = session.game, session.record, BoardView.of(session.game)
            view.lanes = lambda: lanes_beside(
                challenge.ghost, Step.of(game), game.level, record.ms if game.first_open else -1
            )
            self._play(session, view)

        titles = tr("Laying the mines…"), tr("Opening did not work")
        self._go(WaitFor(*titles, dealer.daily_loader(challenge.daily), begin))

    # Rooms

    def _objection_to(self, address: RoomAddress) -> str:
        """Why this window cannot reach a room; empty if it can. A page asks only its own server."""
        window = self._context.window
        if window.site and address.socket_url != address._replace(site=window.site).socket_url:
            return tr("That room is on another site. Open its link in the browser.")
        if not window.has_rooms:
            return tr("This site has no rooms. A friend can host a race from the desktop game.")
        return ""

    def _enter(
        self,
        address: RoomAddress,
        offered: list[Ladder],
        notes: tuple[str, ...] = (),
        stop_hosting: Callable[[], object] | None = None,
    ) -> None:
        """Join a room, or make one if the address has no code."""
        level = None if address.code else offered[0].level
        address = address._replace(code=address.code or new_code())
        client = RoomClient(self._context.window.connect, address, self._store.settings.name, level)
        paces = {each.level: each.next_pace for each in offered}
        self._go(Lobby(self._context, client, paces, notes, stop_hosting))

    def _host(self, offered: list[Ladder]) -> None:
        """Start a server on this computer's own address, and make a room on it."""
        from ..server import PORT, addresses, site
        from ..server.server import Server

        host, hosting = addresses.own_address(), ExitStack()
        try:
            try:
                server = hosting.enter_context(Server(assets.SITE, host, PORT))
            except ValueError:  # another program has the usual port
                server = hosting.enter_context(Server(assets.SITE, host, 0))
        except ValueError as error:
            self._go(ShowMessage(tr("Hosting did not work"), as_sentence(error)))
            return
        reach = tr("This computer is open to everyone on its network, until you leave the room.")
        if host == addresses.LOOPBACK:
            reach = tr("This computer is on no network, so only its own windows can join.")
        unbuilt = tr(
            "Phones can join once the site is built, by {command}. The desktop game can join now.",
            command="python -m tools.web".replace(" ", "\N{NO-BREAK SPACE}"),
        )
        notes = (reach,) if site.is_built(assets.SITE) else (reach, unbuilt)
        self._enter(RoomAddress(server.url, ""), offered, notes, hosting.close)
