"""About the game."""

from ....text import tr
from ....version import __version__
from ..scene import Context
from .message import Message


class About(Message):
    """The dialog that gives the version, the licence and where the player's data is kept."""

    def __init__(self, context: Context) -> None:
        paragraphs = (
            tr("Every hint a proof. Every loss explained."),
            tr(
                "Free software under the MIT licence, with its own art and sound. Built on "
                "pygame-ce, Pyodide and NumPy; set in Source Sans Pro (SIL Open Font License)."
            ),
            context.window.where_stored(context.store.path),
        )
        super().__init__(
            context, tr("Minesweeper {version}", version=__version__), "\n\n".join(paragraphs)
        )
