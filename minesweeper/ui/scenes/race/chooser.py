"""The Race page: a rival in one click, and the ways to race other people."""

from functools import partial

from ....engine import Level
from ....model import level_title
from ....race.ladder import Ladder, ladders
from ....race.protocol import RoomAddress
from ....race.rival import PACES
from ....race.words import rival_name
from ....text import tr, translatable
from ...draw import GAP, GUTTER, NOTE, SMALL, Viewport
from ...platform import key_label
from ...widgets import (
    Box,
    Button,
    Call,
    Column,
    Label,
    Option,
    Options,
    Paragraph,
    Row,
    Widget,
    button_row,
    panel,
    stepper,
    tabs,
)
from ..pages.page_scene import PageScene
from ..routes import EnterRoom, Go, RaceRival
from ..scene import Context
from ..scores.tab import Query
from .dialogs import Join


class RaceChooser(PageScene):
    """The page on which to choose a rival, host or join a room, or send a challenge."""

    title = translatable("Race")
    widest = 1240

    def __init__(self, context: Context, first: list[Ladder]) -> None:
        """Begin on the first of these ladders. They are read again whenever the store changes."""
        super().__init__(context)
        self._first, self._query = first, Query[list[Ladder]](context)
        self._level, self._address = first[0].level, ""
        self._pace: tuple[Ladder, int] | None = None  # as chosen, while that ladder stands

    @property
    def _ladders(self) -> list[Ladder]:
        return self._query.value or self._first

    @property
    def _ladder(self) -> Ladder:
        every = self._ladders
        return next((each for each in every if each.level == self._level), every[0])

    @property
    def _chosen_pace(self) -> int:
        ladder = self._ladder
        return self._pace[1] if self._pace and self._pace[0] == ladder else ladder.next_pace

    @property
    def next_change_at(self) -> float:
        return self._query.next_change_at

    def buttons(self) -> list[Button]:
        race = Call(self.go, RaceRival(self._ladder.level, self._chosen_pace))
        return [Button("start", tr("Race the rival"), race, key_label("return"), primary=True)]

    def body(self, ui: Viewport) -> Widget:
        self._query.ask(Call(ladders, self.context.store))
        pad = (18, 14) if ui.phone else (34, 24)
        rival = panel(self._rival_card(), pad)
        friends = [panel(each, pad, grow=1) for each in (self._room_card(), self._link_card())]
        if ui.tall or ui.phone:
            return self.scrolled(Column(rival, *friends, gap=GAP))
        return self.scrolled(Column(rival, Row(*friends, gap=GUTTER), gap=GUTTER))

    def _rival_card(self) -> Widget:
        ladder, pace = self._ladder, self._chosen_pace
        # Not the levels of Settings, which the ladders follow a moment later.
        offered = sorted((each.level for each in self._ladders), key=lambda level: level.cells)
        levels = [Option(str(each), level_title(each), each) for each in offered]
        rivals = [Option(str(each), rival_name(each, ladder.level), each) for each in PACES]
        won, lost = (ladder.score[pace, each] for each in (True, False))
        level = Options("level", tr("Level"), levels, ladder.level, self._choose_level)
        rival = Options("rival", tr("Rival"), rivals, pace, partial(self._choose_pace, ladder))
        return _card(
            tr("A rival"),
            tr("A computer player that plays like a person. Beat it, and the next is faster."),
            tabs(level, size=SMALL),
            Box(stepper(rival, 380), across=0.5),
            Label(
                score_text(won, lost) if won or lost else tr("Not raced yet"),
                NOTE,
                "quiet",
                align="centre",
            ),
        )

    def _choose_level(self, level: Level) -> None:
        self._level = level

    def _choose_pace(self, ladder: Ladder, pace: int) -> None:
        self._pace = ladder, pace

    def _room_card(self) -> Widget:
        window = self.context.window
        if not window.has_rooms:
            text = tr("This site has no rooms. A friend can host a race from the desktop game.")
            return _card(tr("A room"), text)
        make = self.link_to(Go.HOST, tr("Host a race"))
        if window.site:
            route = EnterRoom(RoomAddress(window.site, ""))
            make = Button("host", tr("Make a room"), Call(self.go, route))
        join = Button("join", tr("Join…"), self._join)
        text = tr("Up to eight players on one board, live. Phones join by a QR code.")
        return _card(tr("A room"), text, Box(grow=1), button_row([make, join], SMALL))

    def _join(self) -> None:
        self.go(Join(self.context, self._address, self._remember_address))

    def _remember_address(self, typed: str) -> None:
        self._address = typed

    def _link_card(self) -> Widget:
        send = self.link_to(Go.CHALLENGE, tr("Send your last win…"))
        text = tr("A link holds a whole win, for a friend to race whenever they like.")
        return _card(tr("A challenge"), text, Box(grow=1), button_row([send], SMALL))


def score_text(won: int, lost: int) -> str:
    """The player's score against one rival."""
    return tr("You {won}, the rival {lost}", won=won, lost=lost)


def _card(title: str, text: str, *content: Widget) -> Widget:
    words = Column(Label(title, 32, weight="Bold"), Paragraph(text, SMALL, "quiet"), gap=4)
    return Column(words, *content, gap=GAP)
