"""A backup's bytes: a short header, and then a store's SQLite file as one gzip stream.

The header's layout never changes, so that any release can tell a newer backup from a damaged one.
"""

import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ...background import report_progress
from ...text import tr

MOST_BYTES = 2**31  # of the store in a backup

_MAGIC = b"Minesweeper backup\r\n"
_VERSION = 1  # of the wrapping; the store inside has a format of its own
_FIELDS = struct.Struct(f">{len(_MAGIC)}sIQ")  # the magic, the version and the store's size
_HEADER_SIZE = _FIELDS.size + 4  # with a CRC-32 of the fields
_GZIP = 31  # as zlib's `wbits`
_CHUNK = 2**18
# Keys and boards are random, so only a store that is nearly empty shrinks even tenfold.
_MOST_RATIO, _SMALL = 100, 2**22


def is_backup(path: Path) -> bool:
    """Whether a file begins as a backup does, whatever its name. It may still be damaged."""
    with suppress(OSError):
        if path.is_file():  # opening a pipe would wait for its writer
            with path.open("rb") as file:
                return file.read(len(_MAGIC)) == _MAGIC
    return False


def damaged() -> ValueError:
    """The error to raise for a backup that is not as it was written."""
    return ValueError(tr("the backup is damaged or cut short"))


def too_new() -> ValueError:
    """The error to raise for a backup that a later release wrote."""
    return ValueError(tr("the backup is from a newer version, so update the game first"))


def pack(store: Path, backup: Path) -> None:
    """Pack a store's file as a backup. Its progress runs from a half, after that of the copy."""
    size = store.stat().st_size
    _check_size(size)
    stream = zlib.compressobj(wbits=_GZIP)
    with store.open("rb") as source, backup.open("wb") as file:
        file.write(_header(_VERSION, size))
        while chunk := source.read(_CHUNK):
            report_progress(0.5 + source.tell() / size / 2)
            file.write(stream.compress(chunk))
        file.write(stream.flush())
        file.flush()
        os.fsync(file.fileno())


def unpack(backup: Path, store: Path) -> None:
    """Write out the store that a backup holds. Raises `ValueError` if the backup is bad."""
    if not is_backup(backup):
        if backup.is_file() or not backup.exists():
            backup.open("rb").close()  # if it cannot be read, that is the cause to name
        raise ValueError(tr("the file is not a backup of this game"))
    with backup.open("rb") as file, store.open("wb") as target:
        size = _stated_size(file.read(_HEADER_SIZE), backup.stat().st_size)
        for chunk in _unzipped(file):
            if target.tell() + len(chunk) > size:
                raise damaged()
            target.write(chunk)
        if target.tell() != size:
            raise damaged()


def _header(version: int, size: int) -> bytes:
    fields = _FIELDS.pack(_MAGIC, version, size)
    return fields + zlib.crc32(fields).to_bytes(4)


def _stated_size(header: bytes, file_size: int) -> int:
    """The size of the store, by a backup's header. Raises `ValueError` unless it can be read."""
    _, version, size = _FIELDS.unpack_from(header.ljust(_HEADER_SIZE))
    if header != _header(version, size):
        raise damaged()
    if version > _VERSION:
        raise too_new()
    _check_size(max(size, file_size))
    if size > _SMALL + _MOST_RATIO * file_size:
        raise damaged()
    return int(size)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            tr("the backup holds more than {limit} MiB, which is the limit", limit=MOST_BYTES >> 20)
        )


def _unzipped(file: BinaryIO) -> Iterator[bytes]:
    """Yield what the rest of a file unpacks to, a little at a time. zlib checks its checksum."""
    stream = zlib.decompressobj(_GZIP)
    while not stream.eof:
        report_progress(0)
        packed = stream.unconsumed_tail or file.read(_CHUNK)
        try:
            chunk = stream.decompress(packed, _CHUNK)
        except zlib.error:
            raise damaged() from None
        if not (packed or chunk):
            raise damaged()
        yield chunk
