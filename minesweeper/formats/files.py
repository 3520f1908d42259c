"""Reading and writing by a file's extension, with every error as one line."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..background import report_progress
from ..text import number, one_line, os_error_cause, tr, translatable
from .content import MAX_BYTES, Content, FormatError, PictureFile, ReplayFile, damaged, level_of
from .known import BY_EXTENSION, PICTURE, TEXT, Format, Writer, decode, parse_any_text, read_text
from .pictures import SIGNATURE, pixels_of
from .rawvf import is_rawvf, parse_rawvf

if TYPE_CHECKING:
    from ..screenshots.reading import Pixels

_EMPTY = translatable("the file is empty")


def read(path: Path, mines: int | None = None, name: str = "") -> Content:
    """What a file holds. One with an unknown extension is read as text.

    `mines` is the total for a picture, or for a position that states none. An error begins with
    `name`, or else with the path.
    """
    with as_format_error(f"{name or path}: "):
        if not (data := load(path)):
            raise FormatError(tr(_EMPTY))
        reader = _format_of(path, data).read
        return _with_total(read_text(data, mines) if reader is read_text else reader(data), mines)


def _with_total(content: Content, mines: int | None) -> Content:
    """Give a picture the total of mines, if there is one. Any other content must agree with it."""
    if isinstance(content, PictureFile):
        return replace(content, mines=mines)
    if mines is not None and mines != (own := level_of(content).mines):
        raise FormatError(tr("its own total of mines is {own}, not {mines}", own=own, mines=mines))
    return content


def is_picture(path: Path) -> bool:
    """Whether a file is a picture, by its extension or by how it begins."""
    start = b""
    with suppress(OSError, ValueError):  # whoever reads it will name the cause
        start = _first_bytes(path, min(size_of(path), 16))
    return _format_of(path, start).read is PICTURE.read


def read_pixels(path: Path) -> "Pixels":
    """The pixels of a picture file, whether or not they show a board. Raises `FormatError`."""
    with as_format_error(f"{path.name}: "):
        return pixels_of(load(path))


def _format_of(path: Path, start: bytes) -> Format:
    """The format of a file with this name and these first bytes."""
    return PICTURE if SIGNATURE.match(start) else BY_EXTENSION.get(path.suffix.lower(), TEXT)


def replay_in(data: bytes, extension: str) -> ReplayFile | None:
    """The replay in a file's bytes, for an import; None for a text that is no replay."""
    kind = BY_EXTENSION[extension]
    with as_format_error():
        if not data and kind is not TEXT:
            raise FormatError(tr(_EMPTY))
        if kind.read is not read_text:
            return content if isinstance(content := kind.read(data), ReplayFile) else None
        if is_rawvf(text := decode(data)):
            return parse_rawvf(text, data)
        if kind is not TEXT:
            raise damaged("RAWVF")
        return None


def parse(text: str, mines: int | None = None) -> Content:
    """What a text from the clipboard holds: a replay, a link, a code, a board or a position."""
    with as_format_error():
        if len(text) > MAX_BYTES:
            raise FormatError(
                tr("more than {limit} characters, which is the limit", limit=number(MAX_BYTES))
            )
        return _with_total(parse_any_text(text, mines=mines), mines)


def write(
    content: Content, path: Path, overwrite: bool = False, drawn: Mapping[Format, Writer] = {}
) -> None:
    """Write a board, position or replay in the format of the path's extension.

    `drawn` has the writers of the formats that are pictures.
    Raises `FormatError`, or `FileExistsError` if the file exists and `overwrite` is false.
    """
    with as_format_error(f"{path}: "):
        writers = {end: drawn.get(kind, kind.write) for end, kind in BY_EXTENSION.items()}
        if not (writer := writers.get(path.suffix.lower())):
            known = ", ".join(filter(writers.get, writers))
            raise FormatError(tr("the name must end in one of {extensions}", extensions=known))
        save(writer(content), path, overwrite)


@contextmanager
def as_format_error(prefix: str = "") -> Iterator[None]:
    """Turn an error in reading or writing into a one-line `FormatError`, after `prefix`.

    The engine's own `ValueError`s name what is impossible about a board. `FileExistsError` passes
    through.
    """
    try:
        yield
    except FileExistsError:
        raise
    except OSError as error:
        raise FormatError(one_line(prefix + os_error_cause(error))) from error
    except ValueError as error:
        raise FormatError(one_line(f"{prefix}{error}")) from error
    except MemoryError as error:
        raise FormatError(one_line(prefix + tr("too big for the memory that is free"))) from error


def size_of(path: Path) -> int:
    """A file's size in bytes. Raises `FormatError` for a folder, a pipe or a device.

    Ask it before opening the file, which would wait for ever on a pipe.
    """
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise FormatError(tr("a folder, not a file"))
    if not stat.S_ISREG(status.st_mode):
        raise FormatError(tr("a pipe or a device, not a file"))
    return status.st_size


def check_bytes(size: int, extension: str) -> None:
    """Raise `FormatError` if a file of this size is too large for its format."""
    limit = BY_EXTENSION.get(extension, TEXT).max_bytes
    if size > limit:
        raise FormatError(tr("larger than {limit} MiB, which is the limit", limit=limit // 2**20))


def load(path: Path) -> bytes:
    """A file's bytes, if it is a plain file within its format's limit of size."""
    check_bytes(size := size_of(path), path.suffix.lower())
    return _first_bytes(path, size)


def _first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def save(data: bytes, path: Path, overwrite: bool = False) -> None:
    """Write a file whole or not at all, through a draft beside it."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    with ExitStack() as undo:
        undo.callback(draft.unlink, missing_ok=True)
        draft.write_bytes(data)
        report_progress(1)  # the last chance to cancel
        if not overwrite:
            path.touch(exist_ok=False)  # claims the name; checking first would leave a gap
            undo.callback(path.unlink)
        draft.replace(path)
        undo.pop_all()
