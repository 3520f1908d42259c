"""The ways into Study and its editor. It is loaded only once the player takes one."""

from collections.abc import Callable
from functools import partial

from ..formats import PictureFile, PositionFile
from ..play.draft import Draft, version_of
from ..play.running import RunningGames
from ..screenshots.reading import Grid, LostGameError, Pixels, Reading
from ..text import tr
from .scenes.routes import Edit, Go, Notify, OpenPicture, PlaceCorners, Prove, WaitFor
from .scenes.scene import Context
from .scenes.study.dialogs import Unread
from .scenes.study.editor import Editor
from .scenes.study.start import StudyStart
from .scenes.study.study import Study


class StudyRouter:
    """Follows the routes to Study, and keeps the draft that was last edited."""

    def __init__(self, context: Context) -> None:
        self._context, self._go = context, context.go
        self._drafts: list[Draft] = []  # the latest, after the last one before it that has edits

    def go(self, to: Go | OpenPicture | PlaceCorners | Edit | Prove) -> None:
        """Do any slow work that a route needs in a job, and then show its screen."""
        context = self._context
        match to:
            case Go.STUDY:
                self._go(StudyStart(context, self._last_draft))
            case OpenPicture(pixels):
                self._read(pixels, None, lambda reading: self.show(PictureFile(reading)))
            case PlaceCorners(pixels, draft):
                from .scenes.study.corners import Corners

                grid = draft.now.reading.grid if draft and draft.now.reading else None
                read = partial(self._read, pixels, then=partial(self._take_reading, draft))
                self._go(Corners(context, pixels, grid, read))
            case Edit():
                self._with_running(partial(self._edit, to.draft))
            case Prove():
                self._with_running(partial(self._study, to.draft, True))

    def show(self, content: PictureFile | PositionFile) -> None:
        """Lay a reading beside its picture, or study a position."""
        draft = Draft(version_of(content))
        if isinstance(content, PictureFile):
            self._go(Edit(draft))
        else:
            self._with_running(partial(self._study, draft, False))

    def _read(self, pixels: Pixels, grid: Grid | None, then: Callable[[Reading], object]) -> None:
        """Wait for a job that reads a screenshot, and go on with the reading or say why not."""

        def work() -> Reading | str:
            from ..screenshots.screenshot import read_screenshot

            try:
                return read_screenshot(pixels, grid)
            except ValueError as error:
                if grid or isinstance(error, LostGameError):  # other corners would not help
                    raise
                return str(error)

        def done(found: Reading | str) -> None:
            if isinstance(found, str):
                self._go(Unread(self._context, pixels, found))
            else:
                then(found)

        self._go(WaitFor(tr("Reading the picture…"), tr("That picture was not read"), work, done))

    def _take_reading(self, draft: Draft | None, reading: Reading) -> None:
        """Edit what was read within the corners. In a draft, that change can be undone."""

        def edit(running: RunningGames) -> None:
            mines = draft.now.mines if draft and draft.level.shape == reading.tiles.shape else None
            version = version_of(PictureFile(reading, mines))
            if draft:
                draft.change_to(version)
            self._go(Go.BACK)
            self._edit(draft or Draft(version), running)

        self._with_running(edit)

    def _edit(self, draft: Draft, running: RunningGames) -> None:
        edited = [each for each in self._drafts if each.can_undo]
        self._drafts = [*edited[-1:], draft]
        self._go(Editor(self._context, draft, running))

    def _last_draft(self) -> Draft | None:
        """The draft that was last edited, or else the last that was in the editor."""
        return max(reversed(self._drafts), key=lambda each: each.can_undo, default=None)

    def _with_running(self, then: Callable[[RunningGames], object]) -> None:
        """Wait for a job that loads the player's unfinished games, and go on with them."""
        load = self._context.dealer.saved.running_loader()
        self._go(WaitFor(tr("Opening…"), tr("Opening did not work"), load, then))

    def _study(self, draft: Draft, proves: bool, running: RunningGames) -> None:
        """Study a draft; or if it is from the game that waits under Continue, go back to that."""
        helped = running.shown_in(draft)
        waiting = self._context.dealer.saved.waiting
        if waiting and waiting.key in helped:
            self._go(Go.CONTINUE)
            self._go(Notify(tr("That position is from this game. Ask for help here.")))
        else:
            self._go(Study(self._context, draft, helped, proves))
