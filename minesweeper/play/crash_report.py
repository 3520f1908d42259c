"""An error that nobody expected: its details go to a file, and the player is told which."""

import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..text import tr
from ..version import __version__


def write_crash_report(
    error: BaseException, folder: Path | None = None, hand_over: Callable[[Path], str] = str
) -> str:
    """Write an error's traceback to a new file, and return a message that says where.

    The message is worded to follow a colon. `hand_over` gives the player the file, and says where.
    """
    details = f"Minesweeper {__version__}\n{''.join(traceback.format_exception(error))}"
    prefix = f"minesweeper-error-{datetime.now():%Y-%m-%d}-"
    for place in (folder, None):  # None is the system's folder for temporary files
        with suppress(OSError):
            with tempfile.NamedTemporaryFile(
                "w",
                encoding="utf-8",
                errors="backslashreplace",
                suffix=".txt",
                prefix=prefix,
                dir=place,
                delete=False,
            ) as file:
                file.write(details)
            return tr(
                "an unexpected error; its details are in {file}", file=hand_over(Path(file.name))
            )
    return tr("an unexpected error: {error}", error=repr(error))
