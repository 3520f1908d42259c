"""About the game."""

from typing import TYPE_CHECKING

from ...version import __version__
from .dialog import Dialog

if TYPE_CHECKING:
    from ..flow import Flow


class About(Dialog):
    def __init__(self, flow: "Flow") -> None:
        text = (
            "Every hint a proof. Every loss explained.\n\n"
            "Free software under the MIT licence, with its own art and sound. Built on pygame-ce "
            "and NumPy; set in Source Sans Pro (SIL Open Font License).\n\n"
            f"Your scores and settings are in\n{flow.store.db.path}"
        )
        super().__init__(flow, f"Minesweeper {__version__}", text)
