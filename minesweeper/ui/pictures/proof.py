"""The proof of a position's next move, as a picture."""

from ...engine import Status
from ...formats.content import Content, FormatError, PositionFile, ReplayFile
from ...play.advice import hint_pages
from ...play.exports import free_path
from ...play.findings import PlainFinding, Where
from ...text import tr
from ..draw import Collage, Fonts, Theme, theme_of
from ..scenes.dialogs.export import exporting
from ..scenes.scene import Context
from .sheet import Sheet

MOST_BEATS = 100  # any more could not be read, and a phone has no canvas for them


def save_proof(context: Context, content: Content, is_doubtful: bool = False) -> None:
    """Save the picture of a proof as an export, and tell the player where it is.

    A scene asks for this with the route `SaveProof`.
    """
    window, settings = context.window, context.store.settings
    theme = theme_of(settings.theme, settings.colour)
    folder = window.export_folder(context.store.path)

    def save() -> str:
        picture = proof_picture(content, window.fonts, theme, is_doubtful)
        return window.save_picture(picture, free_path(folder, "proof", ".png"))

    context.go(exporting(context, save))


def proof_picture(
    content: Content, fonts: Fonts, theme: Theme, is_doubtful: bool = False
) -> Collage:
    """Every beat of the proof of a safe cell, or else the best guess with its reason.

    Of a lost game it takes the position before the last move, and of an unfinished one the last.
    Raises `ValueError` if there is nothing to show.
    """
    file, near = content, None
    if isinstance(content, ReplayFile):
        game, near = content.record.game, content.record.game.last_cell
        if game.status is Status.LOST:
            game = game.before(game.last_open or 0)
        file = PositionFile(game.position, game.flags)
    if not isinstance(file, PositionFile):
        raise FormatError(tr("a board has no open cell, so there is nothing to prove"))
    pages = hint_pages(file.position, file.flags, near)
    pages = [page for page in pages if not isinstance(page.finding, Where)]
    if pages[0].finding is PlainFinding.ALL_OPEN:
        raise FormatError(tr("every safe cell is open, so there is nothing to prove"))
    if len(pages) - 1 > MOST_BEATS:
        raise FormatError(
            tr("the proof has more than {limit} pages, too many for a picture", limit=MOST_BEATS)
        )
    return Sheet(file, pages, fonts, theme, is_doubtful).picture()
