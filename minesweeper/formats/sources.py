"""The replays in files, folders, zip archives and EVFS sets, one at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ..text import tr, translatable
from .content import FormatError
from .evfs import games_in
from .files import as_format_error, check_bytes, load, size_of
from .known import BY_EXTENSION, SET
from .names import code_pages, encoding_of

MOST_GROWTH = 200  # of a member as it is unpacked; real ones grow 2 to 5 times

_ENCRYPTED, _UTF_8 = 0x1, 0x800
_LOCKED = translatable("encrypted; unpack it first")


class Candidate(NamedTuple):
    """A file on disk or in an archive that may hold a replay."""

    place: str  # to name in a message
    name: str  # the file's own
    read: Callable[[], bytes] | None  # None if its name says that it is no replay
    named: bool = False  # by the player, and not just found in a folder


def is_archive(path: Path) -> bool:
    """Whether a file's name is that of many replays, to import: a zip archive or an EVFS set."""
    return path.suffix.lower() in (".zip", *SET.extensions)


def sources(paths: Iterable[Path]) -> Iterator[Candidate]:
    """Yield a `Candidate` for each file at these paths, or in their folders and archives.

    Whatever is wrong with one is raised by its `read`, which must be called before the next is
    asked for.
    """
    for each in _files(paths):
        if each.read and extension_of(each.name) in SET.extensions:
            yield from _games(each.place, each.read)
        else:
            yield each


def _games(place: str, read: Callable[[], bytes]) -> Iterator[Candidate]:
    """Yield a `Candidate` for each whole game in an EVFS set, and then one for any damage."""
    try:
        with as_format_error():
            for name, data in games_in(read()):
                yield Candidate(f"{place}/{name}", name, partial(_within_limit, data))
    except FormatError as error:
        yield Candidate(place, "", partial(_raise, error))


def _within_limit(evf: bytes) -> bytes:
    check_bytes(len(evf), ".evf")
    return evf


def _files(paths: Iterable[Path]) -> Iterator[Candidate]:
    """Yield a `Candidate` for each file at these paths, or in their folders and zip archives."""
    seen: set[str] = set()
    stack = [iter(paths)]  # no recursion, as folders may lie to any depth
    while stack:
        if (each := next(stack[-1], None)) is None:
            stack.pop()
            continue
        try:
            if os.path.isdir(each):  # noqa: PTH112
                stack.append(_folder_entries(each, seen))
            elif each.suffix.lower() == ".zip" and _is_wanted(each.name):
                yield from _members(each)
            elif each.suffix.lower() in (".rar", ".7z"):
                raise FormatError(tr("only zip archives are read; unpack it first"))
            else:
                wanted = _is_wanted(each.name) or not os.path.exists(each)  # noqa: PTH110
                read = partial(load, each) if wanted else None
                yield Candidate(str(each), each.name, read, named=len(stack) == 1)
        except (OSError, FormatError) as error:
            yield Candidate(str(each), "", partial(_raise, error))


def _folder_entries(folder: Path, seen: set[str]) -> Iterator[Path]:
    """The paths in a folder, sorted; none if it has been `seen`. A loop of links is an error."""
    real = os.path.realpath(folder)
    if real in seen:
        if folder.is_symlink() and any(os.path.realpath(up) == real for up in folder.parents):
            raise FormatError(tr("a link back to a folder that holds it"))
        return iter(())
    seen.add(real)
    return map(folder.joinpath, sorted(os.listdir(folder)))  # noqa: PTH208


def extension_of(name: str) -> str:
    """A file name's extension in lower case, with its dot."""
    return PurePosixPath(name).suffix.lower()


def _is_wanted(name: str) -> bool:
    """Whether a file's name is that of a replay or a zip archive.

    A name that begins with "._" is not: macOS puts such a file of notes beside each that it copies.
    """
    kind = BY_EXTENSION.get(extension := extension_of(name))
    return (kind.holds_replays if kind else extension == ".zip") and not name.startswith("._")


def _raise(error: Exception) -> NoReturn:
    """Raise the error. This stands in for reading a path that is already known to be bad."""
    raise error


# Zip archives


@contextmanager
def _zip_errors_as(message: str) -> Iterator[None]:
    """Turn any of the dozen kinds of error that `zipfile` raises into a `FormatError`."""
    try:
        yield
    except NotImplementedError:
        raise FormatError(tr("packed in a way that cannot be read; unpack it first")) from None
    except Exception:
        raise FormatError(message) from None


def _members(path: Path) -> Iterator[Candidate]:
    """Yield a `Candidate` for each file in a zip archive. Raises if it is bad as a whole."""
    size = size_of(path)
    path.open("rb").close()  # so that a file which may not be read is not called damaged
    with _zip_errors_as(tr("cut short, damaged, or not a zip archive")):
        archive = ZipFile(path)
    with archive:
        members = [member for member in archive.infolist() if member.filename[-1:] != "/"]
        if sum(member.compress_size for member in members) > size:
            raise FormatError(tr("damaged: it lists more data than it holds"))
        if members and all(member.flag_bits & _ENCRYPTED for member in members):
            raise FormatError(tr(_LOCKED))
        for member, inner in zip(members, _member_names(members), strict=True):
            name = inner.replace("\\", "/").rpartition("/")[2]
            read = partial(_unpack, archive, member, extension_of(name))
            yield Candidate(f"{path}/{inner}", name, read if _is_wanted(name) else None)


def _member_names(members: list[ZipInfo]) -> list[str]:
    """The names of an archive's files, decoded in the likeliest code page.

    An archive does not say which it uses, and `zipfile` always takes 437.
    """
    raw = {each: each.orig_filename.encode("cp437") for each in members if _in_code_page(each)}
    sample = b"\n".join(name for name in raw.values() if not name.isascii())
    encoding = encoding_of(sample, code_pages().archive) if sample else "ascii"
    return [
        raw[each].decode(encoding, "replace") if each in raw else each.filename for each in members
    ]


def _in_code_page(member: ZipInfo) -> bool:
    """Whether a member's name is only in some code page, with no UTF-8 or Unicode form."""
    first_name = ZipInfo(member.orig_filename).filename
    return not member.flag_bits & _UTF_8 and member.filename == first_name


def _unpack(archive: ZipFile, member: ZipInfo, extension: str) -> bytes:
    """The bytes of a file in a zip archive. Raises `FormatError` if it is bad or too large."""
    if extension == ".zip":
        raise FormatError(tr("an archive within an archive; unpack the outer one first"))
    if member.flag_bits & _ENCRYPTED:
        raise FormatError(tr(_LOCKED))
    if member.file_size > MOST_GROWTH * member.compress_size:
        raise FormatError(
            tr("it unpacks to over {limit} times its size, which is the limit", limit=MOST_GROWTH)
        )
    check_bytes(member.file_size, extension)
    with _zip_errors_as(tr("damaged in its archive")), archive.open(member) as file:
        # The stated size may be false, and `zipfile` can tell only deflate where to stop. Of bzip2
        # and LZMA it unpacks at least `MIN_READ_SIZE` packed bytes at once, which may be gigabytes.
        # No public call lowers that, so the attribute is set.
        step = 2**20 if member.compress_type in (ZIP_STORED, ZIP_DEFLATED) else 64
        file.MIN_READ_SIZE = step  # type: ignore[attr-defined]
        return b"".join(iter(partial(file.read, step), b""))
