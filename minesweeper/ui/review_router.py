"""The ways into Review and to par. It is loaded only once the player takes one."""

from collections.abc import Callable
from functools import partial

from ..career.split import Span, spans_of
from ..engine import Status
from ..model import GameRecord
from ..play.par import ParSession, deal_for_par, par_replay
from ..play.playback import Playback
from ..play.session import Session
from ..text import as_sentence, tr
from .board.view import BoardView
from .scenes.boards.moments import MomentReview
from .scenes.boards.par import ParLoss, ParPlay, ParReview, ParWin
from .scenes.boards.review import Review
from .scenes.routes import PlayForPar, ShowMessage, ShowMoments, ShowPar, WaitFor
from .scenes.scene import Context, Scene


class ReviewRouter:
    """Follows the routes to Review and to par. `play` starts a session and shows it."""

    def __init__(self, context: Context, play: Callable[[Session], object]) -> None:
        self._context, self._go, self._play = context, context.go, play

    def go(self, to: ShowMoments | ShowPar | PlayForPar) -> None:
        """Do the slow work that a route needs in a job, and then show its screen."""
        context = self._context
        for_par = tr("Working out par…"), tr("There is no par")
        match to:
            case ShowMoments(moments, number) if moments:
                load = partial(context.store.load, moments[number].game_id)
                self._judge(
                    load, lambda game, spans: self._go(MomentReview(context, game, spans, to))
                )
            case ShowPar(record):
                self._go(
                    WaitFor(
                        *for_par,
                        lambda: Playback(par_replay(record), judge=False),
                        lambda par: self._go(ParReview(context, par, record)),
                    )
                )
            case PlayForPar(level, board):
                self._go(
                    WaitFor(
                        *for_par,
                        partial(deal_for_par, level, board),
                        lambda dealt: self._play(ParSession(dealt[0], context.store, dealt[1])),
                    )
                )

    def review(self, load: Callable[[], GameRecord], warning: str = "") -> None:
        """Load and judge a game in a job, and show it in Review with any warning."""

        def watch(playback: Playback, spans: list[Span]) -> None:
            """Show the loaded game in Review. A loss opens on its fatal move."""
            review = Review(self._context, playback, spans)
            if playback.record.result == "lost":
                review.reviewer.stop_and_judge(playback.record.game.last_open or 0)
            self._go(review)
            if warning:
                self._go(ShowMessage(tr("About this replay"), as_sentence(warning)))

        self._judge(load, watch)

    def scene_for(self, session: Session, view: BoardView) -> Scene:
        """The screen of a game for par, or of its result."""
        assert isinstance(session, ParSession)
        if not session.game.over:
            return ParPlay(self._context, session, view)
        won = session.game.status is Status.WON
        return (ParWin if won else ParLoss)(self._context, session, view)

    def _judge(
        self, load: Callable[[], GameRecord], then: Callable[[Playback, list[Span]], object]
    ) -> None:
        """Wait for a job that loads a game, judges it and splits its clock."""

        def work() -> tuple[Playback, list[Span]]:
            playback = Playback(record := load())
            # Practice has no trace of its first moves, so its wasted clicks are not known.
            splits = playback.judgements and not record.origin.midway
            return playback, spans_of(record, playback.judgements) if splits else []

        titles = tr("Reviewing…"), tr("Reviewing did not work")
        self._go(WaitFor(*titles, work, lambda judged: then(*judged)))
