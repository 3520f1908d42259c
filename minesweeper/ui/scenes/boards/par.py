"""The screens of par: watching it, playing for it, and the result of that."""

from ....engine import Status
from ....model import GameRecord, level_title
from ....play.par import ParSession
from ....play.playback import Playback
from ....text import as_sentence, dotted, sentences, tr, trn
from ...board.clicks import wasted_clicks
from ...board.view import BoardView
from ...draw import Viewport
from ...geometry import FRect
from ...platform import Command, Commands
from ...widgets import Button, Call, Piece
from ..routes import PlayForPar, ShowPar
from ..scene import Context
from .board_scene import BoardScene
from .endings import Ending, Loss
from .header import Header
from .play import Play
from .review import Review
from .strip import Strip

_NOT_IN_PAR = Command.PAUSE, Command.TRY  # there is no clock, and practice would be saved


class ParReview(Review):
    """The screen that plays par on the board of a game, with the clicks that this game took."""

    has_figures = False  # par has no clock, so its pace would be that of the playback

    def __init__(self, context: Context, playback: Playback, game: GameRecord) -> None:
        super().__init__(context, playback)
        whole = game.result == "won" and not game.origin.midway
        # A game for par has counted its own clicks, and has just said how many.
        self._theirs = game.clicks.total if whole and not game.origin.counts_clicks else 0
        self.reviewer.play_or_pause()

    def game_commands(self) -> Commands:
        """No commands, as there is nothing in par to judge, export or play on from."""
        return {}

    def more_buttons(self) -> list[Button]:
        return []

    def race_buttons(self) -> list[Button]:
        return []

    def header(self) -> Header:
        """The row over the board, with the clicks so far in place of the clock."""
        caption = dotted(level_title(self.camera.level), tr("Par"))
        clicks = str(self.playback.index)
        return super().header()._replace(clock=clicks, caption=caption, counts=tr("Clicks"))

    def strip(self) -> Strip:
        """The panel with par, what the game itself took, and a way to play for par."""
        took = trn("The game took {count} click.", "The game took {count} clicks.", self._theirs)
        text = sentences(took if self._theirs else "", tr("Par knows where the mines are."))
        play = Button("for_par", tr("Play for par"), Call(self.go, PlayForPar(self.camera.level)))
        return Strip(_par_title(len(self.playback.moves)), text, [play])


class ParPlay(Play):
    """The screen of a game for par: it counts down the clicks, and crosses each wasted one."""

    session: ParSession

    def own_commands(self) -> Commands:
        return _for_par(self, super().own_commands())

    def new_game(self) -> None:
        self.go(PlayForPar(self.game.level))

    def needs_strip(self) -> bool:
        return True

    def header(self) -> Header:
        return _header(super().header(), self.session)

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The crosses of the wasted clicks, unless the coach is drawing."""
        return [] if self.coach.page else [wasted_clicks(ui, self.view, self.session.wasted)]

    def _progress(self) -> Strip:
        """The ordinary strip, with the clicks so far beside par."""
        strip, session = super()._progress(), self.session
        if self.game.status is Status.READY:
            rule = tr("There is no clock, and every click counts.")
            text = sentences(as_sentence(strip.title), rule, strip.text)
            return strip._replace(title=_par_title(session.par), text=text)
        title = dotted(_clicks_text(session), tr("Par {par}", par=session.par))
        if session.just_wasted:
            return strip._replace(title=title, text=tr("That click was wasted."), ink="danger")
        return strip._replace(title=title, text=strip.text or strip.title)

    def _play_buttons(self) -> list[Button]:
        """The buttons of ordinary play, with a restart for the pause, though not under a thumb."""
        again = [self.button_for(Command.AGAIN, tr("Restart"))] * (not self.context.on_phone)
        return [each for each in super()._play_buttons() if each.id != "pause"] + again


class _ParEnding(Ending):
    """The base of the screens after a game for par, which count its clicks and lead to par."""

    def __init__(self, context: Context, session: ParSession, view: BoardView) -> None:
        super().__init__(context, session.record, view)
        self._session = session

    def own_commands(self) -> Commands:
        watch = Call(self.go, ShowPar(self.record))
        return {**_for_par(self, super().own_commands()), Command.PAR: watch}

    def new_game(self) -> None:
        self.go(PlayForPar(self.game.level))

    def header(self) -> Header:
        return _header(super().header(), self._session)

    def _ways_on(self) -> list[Button]:
        """The buttons to watch par, and to try the same board again."""
        watch = self.button_for(Command.PAR, tr("Watch par"))
        return [watch, self.button_for(Command.AGAIN, tr("Try again"))]


class ParWin(_ParEnding):
    """The screen after a game for par is won: its clicks against par, and the wasted ones."""

    picture, face = "win", "cool"

    def extra(self, ui: Viewport, area: FRect) -> list[Piece]:
        """The crosses of the wasted clicks."""
        return [wasted_clicks(ui, self.view, self._session.wasted)]

    def strip(self) -> Strip:
        """The panel with the score, what plain clicks would have taken, and the ways to go on."""
        session, over = self._session, self._session.clicks - self._session.par
        assert self.game.board
        score = tr("Par!") if over == 0 else tr("{count} over par", count=over)
        score = tr("{count} under par!", count=-over) if over < 0 else score
        text = tr(
            "Par, which knows the mines, is {par}. Without chords the least is {bbbv}.",
            par=session.par,
            bbbv=self.game.board.bbbv,
        )
        buttons = [*self._ways_on(), *self.review_or_new()]
        return Strip(dotted(score, _clicks_text(session)), text, buttons, "clue")


class ParLoss(_ParEnding, Loss):
    """The screen after a game for par is lost: the verdict, and another try."""

    def needs_strip(self) -> bool:
        return True

    def strip(self) -> Strip:
        """The panel with the verdict on the fatal move, or a page of its proof."""
        if self.coach.looking_back:
            return super().strip()
        buttons = [*self.coach_strips.why(), *self._ways_on(), self.review_or_new()[-1]]
        return super().strip()._replace(buttons=buttons)


def _for_par(scene: BoardScene, commands: Commands) -> Commands:
    """A screen's commands, less those that par has not, and with a new game for par again."""
    new = dict.fromkeys((Command.NEW, Command.NEW_TOO), scene.new_game)
    return {**{each: commands[each] for each in commands if each not in _NOT_IN_PAR}, **new}


def _header(usual: Header, session: ParSession) -> Header:
    """The row over the board, with the clicks that are left to par in place of the clock."""
    caption = dotted(level_title(session.game.level), tr("Par {par}", par=session.par))
    left = str(session.par - session.clicks)
    return usual._replace(clock=left, caption=caption, counts=tr("Clicks left to par"))


def _par_title(par: int) -> str:
    return trn("Par: {count} click", "Par: {count} clicks", par)


def _clicks_text(session: ParSession) -> str:
    """How many clicks a game has taken, and how many of them were wasted, if any."""
    wasted = len(session.wasted)
    waste = trn("{count} wasted", "{count} wasted", wasted) if wasted else ""
    return dotted(trn("{count} click", "{count} clicks", session.clicks), waste)
