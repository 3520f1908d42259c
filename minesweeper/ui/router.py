"""The state machine of screens: where each route leads.

    Menu → Difficulty → Play → Win or Loss → High scores

Scenes lie on a stack, which Esc pops. Dealing or resuming a game resets it to the menu and a board.
"""

import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from .. import formats
from ..engine import Level, Status
from ..formats import BoardFile, Content, PictureFile, PositionFile, ReplayFile
from ..model import Daily, GameRecord, GameSummary, Mode
from ..play.session import Session
from ..text import tr
from .board.view import BoardView
from .geometry import Vector2
from .notices import SHOWN_MS, Notices
from .platform import Device, FileChoice
from .scenes.boards.endings import Ending, Loss, Win
from .scenes.boards.play import Play
from .scenes.dialogs.about import About
from .scenes.dialogs.custom import Custom
from .scenes.dialogs.message import Message
from .scenes.dialogs.unsaved import Unsaved
from .scenes.dialogs.waiting import Waiting
from .scenes.pages.difficulty import Difficulty
from .scenes.pages.how_to import HowTo
from .scenes.pages.rebind import KeysPage
from .scenes.pages.settings import SettingsScene
from .scenes.pages.speed import SpeedSettings
from .scenes.routes import (
    ChooseFiles,
    CopyText,
    Deal,
    DealIn,
    Edit,
    EnterRoom,
    Go,
    Notify,
    OfferChallenge,
    OpenFiles,
    OpenPicture,
    OpenReview,
    OpenText,
    PlaceCorners,
    PlayAgain,
    PlayDaily,
    PlayForPar,
    Practise,
    PractiseAt,
    Prove,
    RaceGhost,
    RaceRival,
    RetryMistake,
    ReturnToDisplaced,
    Route,
    SaveFilm,
    SaveProof,
    ShowMessage,
    ShowMoments,
    ShowPar,
    ShowResult,
    ShowRun,
    SolvePuzzles,
    TakeLesson,
    Toggle,
    WaitFor,
)
from .scenes.scene import Context, Scene
from .scenes.scores.scores import Scores
from .stack import SceneStack

if TYPE_CHECKING:
    from .learn_router import LearnRouter
    from .race_router import RaceRouter
    from .review_router import ReviewRouter
    from .study_router import StudyRouter

T = TypeVar("T")

_SCENES: dict[Go, Callable[[Context], Scene]] = {
    Go.DIFFICULTY: Difficulty,
    Go.CUSTOM: Custom,
    Go.SETTINGS: SettingsScene,
    Go.KEYS: KeysPage,
    Go.SPEED: SpeedSettings,
    Go.ABOUT: About,
}

# The routes that leave every open scene as it is, and so are the only ones to take from a race.
_HARMLESS_PLACES = Go.BACK, Go.COPY, Go.FULLSCREEN, Go.EXIT, Go.EXIT_AGREED, Go.EXIT_ANYWAY
_HARMLESS = (
    Scene,
    OpenReview,
    ShowPar,
    OfferChallenge,
    SaveFilm,
    SaveProof,
    WaitFor,
    ShowMessage,
    Notify,
    CopyText,
    Toggle,
)


class Router:
    """Follows routes: it builds the scene that each leads to, or does what it asks."""

    def __init__(self, context: Context, stack: SceneStack, notices: Notices) -> None:
        self._context, self._stack, self._notices = context, stack, notices
        self._store, self._dealer = context.store, context.dealer
        self._views = WeakKeyDictionary[Session, BoardView]()  # so that Continue looks the same
        self._last_view: BoardView | None = None  # so that a new game keeps the zoom

    @cached_property
    def _learn_router(self) -> "LearnRouter":
        """The router for Learn, made only once the player goes there."""
        from .learn_router import LearnRouter

        return LearnRouter(self._context)

    @cached_property
    def _review_router(self) -> "ReviewRouter":
        """The router for Review and par, made only once the player goes there."""
        from .review_router import ReviewRouter

        return ReviewRouter(self._context, self.play)

    @cached_property
    def _race_router(self) -> "RaceRouter":
        """The router for races, made only once the player goes there."""
        from .race_router import RaceRouter

        return RaceRouter(self._context, self.play)

    @cached_property
    def _study_router(self) -> "StudyRouter":
        """The router for Study, made only once the player goes there."""
        from .study_router import StudyRouter

        return StudyRouter(self._context)

    def go(self, to: Route | Scene) -> None:
        """Follow a route, or show a scene."""
        stack, dealer, settings = self._stack, self._dealer, self._store.settings
        is_harmless = isinstance(to, _HARMLESS) or to in _HARMLESS_PLACES
        holders = [each for each in reversed(stack.scenes) if each.holds_player]
        match to:
            case _ if holders and not is_harmless:
                self.go(Notify(tr(holders[0].holds_player)))
            case Go.EXIT if holders and (question := holders[-1].question_before(Go.EXIT_AGREED)):
                stack.push(question)
            case Go.EXIT_AGREED:
                stack.clear()
                self.go(Go.EXIT)
            case Scene():
                stack.push(to)
            case Go.BACK:
                stack.pop()
            case Go.MENU:
                stack.clear()
            case Go.EXIT if self._store.unsaved:
                self._exit_if_saved()
            case Go.EXIT | Go.EXIT_ANYWAY:
                stack.running = False
            case Go.CONTINUE:
                self._continue()
            case ReturnToDisplaced(daily):
                stack.clear()
                dealer.saved_on(daily).bring_back()
                self._continue(daily)
            case Go.SCORES | Go.GAMES:
                if any(isinstance(each, Play) for each in stack.scenes):
                    stack.remove(Scores)  # or the new one would take its place, under the game
                stack.push(scores := Scores(self._context, *self._on_screen()))
                if to is Go.GAMES:
                    scores.show("games")
            case Go.IMPORTS:
                from .scenes.scores.imports import ImportPage

                stack.push(ImportPage(self._context))
            case Go.BACKUP:
                from .scenes.dialogs.backup import Backup

                stack.push(Backup(self._context))
            case Go.OPEN:
                self.go(ChooseFiles(FileChoice.FILE, tr("Open…"), self._open_files))
            case OpenFiles(paths, always_import):
                self._open_files(paths, always_import)
            case OpenText(text) if "#room=" in text:
                from ..race.protocol import RoomAddress

                parse = partial(RoomAddress.parse, text, self._context.window.site)
                self._open(parse, lambda address: self.go(EnterRoom(address)))
            case OpenText(text):
                self._open(partial(formats.parse, text), self.show)
            case Go.COPY:
                if content := stack.top.content():
                    self.go(CopyText(formats.to_text(content)))
            case ChooseFiles():
                self._choose_files(to)
            case Go.FULLSCREEN:
                self._set_fullscreen(not self._context.window.fullscreen)
            case Go.COMPACT:
                settings.compact = self._context.window.fullscreen or not settings.compact
                self._set_fullscreen(self._context.window.fullscreen and not settings.compact)
            case Go.BEGINNER:
                self.go(Deal(settings.beginner))
            case Go.LEARN | Go.NEXT_STOP | Go.RUSH | Go.TODAY | Go.CALENDAR:
                self._learn_router.go(to)
            case RetryMistake() | TakeLesson() | SolvePuzzles() | ShowRun():
                self._learn_router.go(to)
            case Go.RACE | Go.HOST | Go.CHALLENGE | RaceRival() | RaceGhost():
                self._race_router.go(to)
            case OfferChallenge() | EnterRoom():
                self._race_router.go(to)
            case Go.STUDY | OpenPicture() | PlaceCorners() | Edit() | Prove():
                self._study_router.go(to)
            case Go.HOW_TO:
                stack.push(HowTo(self._context, self._on_screen()[1]))
            case Go():
                stack.push(_SCENES[to](self._context))
            case Deal(None, None) if (lent := self._lent_game()) is not None:
                self.go(DealIn(lent.game.level, lent.mode))
            case Deal(None) if not dealer.can_deal:  # Custom says why not
                self.go(Go.CUSTOM)
            case Deal(level) if objection := dealer.grade_error(level):
                self.go(Go.DIFFICULTY)
                self.go(Notify(objection))
            case Deal(level, seed):
                self.play(dealer.deal(level, seed))
            case DealIn(level, mode):
                self.play(dealer.deal_in(level, mode))
            case ShowMoments() | ShowPar() | PlayForPar():
                self._review_router.go(to)
            case PlayDaily(daily):
                titles = tr("Laying the mines…"), tr("Opening did not work")
                self.go(WaitFor(*titles, dealer.daily_loader(daily), self._play_daily))
            case PlayAgain(record) if record.origin.counts_clicks:
                self.go(PlayForPar(record.game.level, record.game.board))
            case PlayAgain(record) if session := dealer.again(record):
                self.play(session)
            case PlayAgain():
                self.go(Notify(tr("This board has no mines yet: they are laid at the first open.")))
            case Practise(record, before, view):
                self.play(dealer.practise(record, before), view)
            case PractiseAt(game_id, index):
                load = partial(self._store.load, game_id)
                self._open(load, partial(self._try_jump_again, index))
            case ShowResult(session) if dealer.deals_again_after(session.record):
                self.go(Deal())
                if isinstance(stack.top, Play):
                    stack.top.board.guard.block_stray_moves()
            case ShowResult(session):
                self._show_game(session)
            case OpenReview(GameSummary(running=True)):
                text = tr("Finish it first: a review would show its mines.")
                self.go(ShowMessage(tr("That game is not over"), text))
            case OpenReview(GameSummary() as stored):
                self._review_router.review(partial(self._store.load, stored.id))
            case OpenReview(GameRecord() as record):
                self._review_router.review(lambda: record)
            case SaveProof():
                from .pictures.proof import save_proof

                save_proof(self._context, *to)
            case SaveFilm(file):
                from .pictures.film import save_film

                save_film(self._context, file)
            case WaitFor():
                Waiting(self._context, to).begin()
            case ShowMessage(title, text):
                stack.push(Message(self._context, title, text))
            case Notify(text, long):
                self._notices.say(text, self._context.now, SHOWN_MS * (1 + long))
            case CopyText(text, notice):
                held = tr("Not copied: another program holds the clipboard")
                copied = notice or tr("Copied as text")
                self.go(Notify(copied if self._context.window.copy(text) else held))
            case Toggle(setting, on, off):
                setattr(settings, setting, now_on := not getattr(settings, setting))
                self.go(Notify(tr(on if now_on else off)))

    def _set_fullscreen(self, on: bool) -> None:
        if on != self._context.window.fullscreen:
            self._context.window.set_fullscreen(on)
            self._store.settings.fullscreen = on

    def _choose_files(self, route: ChooseFiles) -> None:
        """Show the system's file dialog. If that blocks, ours says meanwhile where to look."""

        def wait_for(ask: Callable[[], list[Path]]) -> None:
            titles = tr("Choose in the other window…"), tr("Choosing did not work")
            self.go(WaitFor(*titles, ask, lambda paths: paths and route.then(paths)))

        self._context.window.choose_files(*route, wait_for)

    def _open_files(self, paths: Sequence[Path], always_import: bool = False) -> None:
        """Open one file, or add it if a backup. Several, a folder or an archive are imported."""
        from ..formats.files import is_picture, read_pixels
        from ..formats.sources import is_archive
        from ..storage.backup import SUFFIX, is_backup
        from .scenes.dialogs.backup import add_to_store

        first, *others = paths
        if not others and (first.suffix == SUFFIX or is_backup(first)):
            add_to_store(self._context, first)
        elif not others and is_picture(first):
            self._open(partial(read_pixels, first), lambda pixels: self.go(OpenPicture(pixels)))
        elif always_import or others or is_archive(first) or os.path.isdir(first):  # noqa: PTH112
            from .scenes.dialogs.importing import Importing

            self.go(Importing(self._context, paths))
        else:
            self._open(partial(formats.read, first, name=first.name), self.show)

    def show(self, content: Content) -> None:
        """Play a board, study a position, race a link, or review a replay."""
        match content:
            case BoardFile(board, start):
                self.play(self._dealer.on(board, start))
            case PictureFile() | PositionFile():
                self._study_router.show(content)
            case ReplayFile(record, challenge=True):
                self.go(RaceGhost(record, from_link=True))
            case ReplayFile(record, warning):
                self._review_router.review(lambda: record, warning)

    # Games

    def play(self, session: Session, view: BoardView | None = None) -> None:
        """Start or resume a session, and show it."""
        if view is None:
            view = BoardView.of(session.game)
            if self._last_view:
                view.camera.zoom_like(self._last_view.camera)
        self._views[session] = view
        if session.record.start:
            view.camera.centre_on(Vector2(session.record.start).yx)
        session.resume(self._context.now)
        self._show_game(session)

    def _try_jump_again(self, index: int, record: GameRecord) -> None:
        """Play on from before a jump, with the cursor on the move that it went away from."""
        session = self._dealer.practise(record, index)
        self.play(session, view := BoardView.of(session.game))
        view.cursor = next(move.cell for move in reversed(session.game.moves) if move.has_cell)
        if self._context.device is Device.MOUSE:  # which would hide the cursor at once
            self._context.device = Device.KEYS
        self.go(Notify(tr("Safe cells are left near the ring. Clear them first."), long=True))

    def _play_daily(self, record: GameRecord) -> None:
        """Show a try at a daily board. One that was begun before stays paused."""
        session = self._dealer.begin_daily(record)
        self._show_game(session) if session.started else self.play(session)

    def _continue(self, daily: Daily | None = None) -> None:
        """Load and show the game that waits under Continue, or at a daily board."""
        titles = tr("Opening…"), tr("That game cannot be continued")
        load, continue_game = self._dealer.saved_on(daily).loader(), self._dealer.continue_game
        self.go(WaitFor(*titles, load, lambda record: self._show_game(continue_game(record))))

    def _exit_if_saved(self) -> None:
        """Exit, unless the store refuses a game: then ask the player first."""

        def decide(_: object) -> None:
            """Exit if everything is stored by now, and else show the dialog about unsaved games."""
            self._store.flush()
            self.go(Unsaved(self._context) if self._store.unsaved else Go.EXIT_ANYWAY)

        if not isinstance(self._stack.top, Unsaved):
            titles = tr("Saving…"), tr("Saving did not work")
            self.go(WaitFor(*titles, self._store.start_saving(), decide))

    def _show_game(self, session: Session) -> None:
        """Show a game as Play, Win or Loss. Practice and par keep what led to them, for Esc."""
        game, stack = session.game, self._stack
        practises = session.record.origin.midway or session.record.origin.counts_clicks
        stack.clear(keep=[e for e in stack.scenes if e.stays_under_practice and practises])
        view = self._last_view = self._views.setdefault(session, BoardView.of(game))
        if session.record.origin.counts_clicks:
            stack.push(self._review_router.scene_for(session, view))
        elif game.over:
            stack.push(
                (Win if game.status is Status.WON else Loss)(self._context, session.record, view)
            )
        else:
            stack.push(Play(self._context, session, view))

    def _lent_game(self) -> GameRecord | None:
        """The game on screen, if it is in a mode that was lent to it. The next is then alike."""
        shown = self._stack.shown[0]
        if isinstance(shown, Play | Ending) and self._dealer.has_lent_mode(shown.record):
            return shown.record
        return None

    def _on_screen(self) -> tuple[Level, Mode]:
        """The level and mode of the game on screen, or else the remembered ones."""
        for scene in reversed(self._stack.scenes):
            if isinstance(scene, Play | Ending) and not scene.record.origin.midway:
                return scene.game.level, scene.record.mode
        return self._dealer.level, self._dealer.mode

    # Slow work

    def _open(self, read: Callable[[], T], then: Callable[[T], object]) -> None:
        """Wait for a job that reads something, and go on with what it has read."""
        self.go(WaitFor(tr("Opening…"), tr("Opening did not work"), read, then))
