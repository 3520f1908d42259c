"""Board, position and replay files. docs/files.md describes the formats."""

from typing import TYPE_CHECKING

from .content import BoardFile, Content, FormatError, PictureFile, PositionFile, ReplayFile

__all__ = [
    "BoardFile",
    "Content",
    "FormatError",
    "PictureFile",
    "PositionFile",
    "ReplayFile",
    "parse",
    "read",
    "to_text",
    "write",
]

if TYPE_CHECKING:
    from .files import parse, read, write
    from .text import to_text
else:

    def __getattr__(name):
        """The readers and writers load on first use, as most launches touch no file."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import files, text

        return getattr(text if name == "to_text" else files, name)
