"""A game as the frames of an animation: its board, pointer, clock and counter."""

from collections.abc import Iterator
from math import ceil

from ...background import part_of_work, report_progress
from ...formats.content import Content, FormatError, ReplayFile, board_of
from ...model import level_title
from ...play.exports import export_path
from ...play.playback import Playback
from ...text import dotted, tr
from ..board.view import BoardView
from ..draw import NOTE, Fonts, Frame, Stamp, Theme, cut, theme_of
from ..geometry import FRect
from ..scenes.boards.header import HeaderRow
from ..scenes.boards.replay_overlay import recorded_pointer
from ..scenes.boards.review import replay_header
from ..scenes.boards.wording import speed_text
from ..scenes.dialogs.export import exporting
from ..scenes.scene import Context
from ..widgets import ElidedLabel, Piece
from .paper import Paper

MOST_FRAMES = 3000  # which keeps an Expert game under 8 MB
QUICKEST_MS, SLOWEST_MS = 40, 100  # that a frame shows. A longer game is sped up.
FIRST_MS, LAST_MS = 600, 4000

# These are in pixels.
_LARGEST = 960, 720  # of a board
_USUAL_SIDE, _LEAST_WIDTH = 780, 380
_LEAST_CELL, _MOST_CELL = 6, 42
_RIM, _CAPTION = 16, 34


def save_film(context: Context, file: ReplayFile) -> None:
    """Save a game as an animated GIF, and tell the player where it is."""
    window, settings = context.window, context.store.settings
    theme = theme_of(settings.theme, settings.colour)
    folder = window.export_folder(context.store.path)

    def save() -> str:
        assert window.save_film
        film = Film(file, window.fonts, theme)
        return window.save_film(film, export_path(file.record, folder, ".gif"))

    context.go(exporting(context, save))


class Film:
    """A game from before its first open to its end, in real time if it takes up to five minutes.

    Raises `ValueError` for anything but a game, and for a board too large to be seen.
    """

    def __init__(self, content: Content, fonts: Fonts, theme: Theme) -> None:
        if not isinstance(content, ReplayFile):
            raise FormatError(tr("only a game can be saved as a GIF"))
        self._record = record = content.record
        rows, cols = (level := board_of(content).board.level).shape
        fitting = min(_LARGEST[0] // cols, _LARGEST[1] // rows)
        if fitting < _LEAST_CELL:
            most = {"rows": _LARGEST[1] // _LEAST_CELL, "cols": _LARGEST[0] // _LEAST_CELL}
            raise FormatError(tr("a GIF holds at most {rows}x{cols} cells", **most))
        cell = min(fitting, _MOST_CELL, max(_USUAL_SIDE // max(rows, cols), 16))
        self._speed = max(ceil(record.ms / (MOST_FRAMES * SLOWEST_MS)), 1)
        # A GIF counts in hundredths of a second.
        self._frame_ms = max(10 * ceil(record.ms / self._speed / MOST_FRAMES / 10), QUICKEST_MS)

        width = max(cols * cell, _LEAST_WIDTH)
        area = FRect(_RIM, 4, width, HeaderRow.phone_height(width) + rows * cell + _RIM + _CAPTION)
        self._size = width + 2 * _RIM, round(area.bottom) + 4
        self._header = cut(area, "top", HeaderRow.phone_height(width))
        self._caption = cut(area, "bottom", _CAPTION)
        self._ui, self._view = Paper(fonts, theme, 1), BoardView(level)
        self._view.camera.place(self._ui.pixels(area), 1, cell)
        with part_of_work(0):
            self._playback = Playback(record, judge=False)
        self._first = self._playback.index

    def samples(self) -> Iterator[Frame]:
        """Yield a few frames from all through the game, which between them have its colours."""
        playback = self._playback
        for part in range(5):
            playback.seek(playback.start + self._record.ms * part / 4)
            yield self._frame(0)

    def frames(self) -> Iterator[Frame]:
        playback = self._playback
        playback.seek_move(self._first)
        yield self._frame(FIRST_MS)
        for at in range(0, self._record.ms, self._frame_ms * self._speed):
            report_progress(at / self._record.ms)
            playback.seek(playback.start + at)
            yield self._frame(self._frame_ms)
        playback.seek_move(len(playback.moves))
        yield self._frame(LAST_MS)

    def _frame(self, ms: int) -> Frame:
        """The game as the playback has it now, to be shown for `ms`."""
        return Frame(self._size, self._stamps(), ms)

    def _stamps(self) -> list[Stamp]:
        ui, playback, camera = self._ui, self._playback, self._view.camera
        speed = speed_text(self._speed) if self._speed > 1 else ""
        caption = dotted(speed, level_title(camera.level), self._record.name)
        header = replay_header(playback)._replace(place=caption)  # so that it has no menu
        pieces = [
            *HeaderRow(str, str).describe_on_phone(self._header, header)[0],
            Piece(self._caption, ElidedLabel(caption, NOTE, "quiet", align="centre")),
            *self._view.cells(ui, playback.game.view, now=0),
            *recorded_pointer(ui, camera, playback),
        ]
        return [ui.ground(self._size), *ui.stamps_of(pieces)]
