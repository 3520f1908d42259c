"""Telling the user of an error or a warning."""

import sys

from ..text import one_line


def print_error(error: Exception | str) -> None:
    """Print an error or a warning on standard error, as one line."""
    print(f"minesweeper: {one_line(str(error))}", file=sys.stderr)
