"""Reading AVF, RMV, EVF and MVF through ms-toollib, in a process of its own."""

import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import Any, NamedTuple

from ..background import report_progress
from ..background.processes import AbortedError, OverdueError, in_processes
from ..engine import BUTTON_OF, PRESS, RELEASE, Board, Dialect, Input, MouseButton
from ..model import EVERY_MODE, Mode
from ..text import tr
from .content import MAX_EVENTS, FormatError, ReplayFile, check_events, damaged
from .evf import FAIR, OTHER_RULES
from .headers import check_mvf, count_events, marks_allowed, without_shift
from .names import as_written
from .recording import (
    CODES,
    PROGRAM,
    PROGRESS_EVERY,
    READ_SHARE,
    RawEvent,
    from_zero,
    play_recording,
    unix_date,
)

READERS = {".avf": "AvfVideo", ".rmv": "RmvVideo", ".evf": "EvfVideo", ".mvf": "MvfVideo"}
MAX_BINARY_BYTES = 40 * 2**20  # `MAX_EVENTS` at AVF's 8 bytes each
SECONDS, SECONDS_PER_MIB = 10.0, 5.0

_EVENT = struct.Struct("<q2sHH")  # the time, the library's name for it, and the place
_BUTTONS = {"l": MouseButton.LEFT, "r": MouseButton.RIGHT, "m": MouseButton.MIDDLE}
# By the numbers of EVF, which the library gives every format. The others are played on a known
# board (1), with cheats (2), with guesses made safe (7 to 10), or with recursive clicks (11 to 16).
_FAIR_MODES = {0: "classic", 3: "classic", 4: "standard", 5: "no-guess", 6: "no-guess"}
_PLAYED_AS = _FAIR_MODES | dict.fromkeys((7, 8, 14, 15, 16), "no-guess")
# Releases up to 1.1 marked every replay that they converted as unfair, so there that says nothing.
_BLINDLY_MARKED = re.compile(rb"\x04.{33}Unknown\0Minesweeper 1\.[01]\.0\0", re.DOTALL)
_OWN_MODE = re.compile(rf"(?:{PROGRAM} \S+|Unknown) \((.+)\)")  # as `to_evf` names the recorder


class _Video(NamedTuple):
    """What ms-toollib read from a replay, as plain values that can leave the worker."""

    mines: list[list[bool]]
    size: int  # of a cell, in pixels
    name: str
    program: str
    end: float
    won: bool
    mode: int
    events: bytes  # packed, as unpickling a million tuples would hold up the window


def parse_binary(data: bytes, extension: str) -> ReplayFile:
    """The replay in a binary file. The library aborts on a bad one, so it runs in a worker."""
    name = extension[1:].upper()
    if extension == ".mvf":
        check_mvf(data)
    check_toollib(name)
    if len(data) > MAX_EVENTS:  # the library would take gigabytes to find that there are too many
        check_events(count_events(data, extension))
    data, shifted = without_shift(data) if extension == ".avf" else (data, set())
    with abort_as_format_error(extension):
        ((_, call),) = in_processes(partial(_read_video, extension, MAX_EVENTS), [data], time_limit)
        video = call.result()
    check_events(len(video.events) // _EVENT.size)
    if not video.size:
        raise FormatError(tr("damaged {format}: its cells have no size", format=name))
    mode, fair = _mode_of(video)
    if is_evf := extension == ".evf":  # only EVF says whether a win had help or a pause
        called_unfair = video.won and not data[1] & FAIR
        fair = (fair and not called_unfair) or bool(_BLINDLY_MARKED.match(data))
    play = partial(
        play_recording,
        Board(video.mines),
        from_zero(_unpack_events(video.events, shifted, is_evf)),
        size=video.size,
        name=as_written(video.name, data),
        date=unix_date(video.end, local=extension in (".evf", ".rmv")),  # the others have no zone
        won=None if extension == ".avf" else video.won,  # AVF does not say
        mode=mode,
        fair=fair,
        program=video.program,
    )
    marks = marks_allowed(data, extension)
    # Metasweeper has no question marks, yet its files allow them: they are the second choice.
    replay = play(Dialect(marks=marks and not is_evf))
    if is_evf and marks and replay.warning and not (marked := play(Dialect(marks=True))).warning:
        return marked
    return replay


def check_toollib(name: str) -> None:
    """Raise `FormatError` if ms-toollib is not here to read the named format, as in a browser."""
    if find_spec("ms_toollib") is None:
        raise FormatError(
            tr(
                "the desktop game reads {format} with ms-toollib, which is not available here",
                format=name,
            )
        )


def _mode_of(video: _Video) -> tuple[Mode, bool]:
    """The nearest of our modes, and whether the game kept to its rules on an unknown board."""
    if (named := _OWN_MODE.fullmatch(video.program)) and named[1] in EVERY_MODE:
        return EVERY_MODE[named[1]], video.mode in (*_FAIR_MODES, OTHER_RULES)
    return EVERY_MODE[_PLAYED_AS.get(video.mode, "classic")], video.mode in _FAIR_MODES


def time_limit(data: bytes) -> float:
    """How many seconds a worker may take to read a file of this size."""
    return SECONDS + SECONDS_PER_MIB * len(data) / 2**20


@contextmanager
def abort_as_format_error(extension: str) -> Iterator[None]:
    """Turn a worker's crash or time-out into a `FormatError` about the file that it read."""
    name = extension[1:].upper()
    try:
        yield
    except OverdueError as overdue:
        raise FormatError(
            tr(
                "reading this {format} passed the limit of {limit} seconds",
                format=name,
                limit=round(overdue.args[0]),
            )
        ) from None
    except AbortedError:
        raise damaged(name) from None


def _read_video(extension: str, max_events: int, data: bytes) -> _Video:
    """Read a replay with ms-toollib. Any error of the library's becomes an `AbortedError`."""
    import ms_toollib

    try:
        video = getattr(ms_toollib, READERS[extension])(raw_data=data)
        video.parse()  # and not analyse(), which puts the library's result in place of the file's
        return _Video(
            [[cell == -1 for cell in row] for row in video.board],
            video.pix_size,
            video.player_identifier,
            video.software,
            video.end_time / 1e6,
            video.is_completed,
            video.mode,
            b"".join(islice(_pack_events(video.events), max_events + 1)),
        )
    except Exception:
        raise AbortedError from None


def _pack_events(events: Iterable[Any]) -> Iterator[bytes]:
    """Yield each mouse event among ms-toollib's events, packed as an `_EVENT`."""
    for each in events:
        if (event := each.event).is_mouse():
            mouse = event.unwrap_mouse()
            yield _EVENT.pack(round(each.time * 1000), mouse.mouse.encode(), mouse.x, mouse.y)


def _unpack_events(packed: bytes, shifted: set[int], is_evf: bool) -> Iterator[RawEvent]:
    """Yield the packed events as our inputs. Those whose index is in `shifted` had Shift down.

    In EVF a second right press without a release does nothing, and every middle release chords.
    """
    held: set[MouseButton] = set()
    for index, (at, name, x, y) in enumerate(_EVENT.iter_unpack(packed)):
        if index % PROGRESS_EVERY == 0:
            report_progress(READ_SHARE * index * _EVENT.size / len(packed))
        if name == b"mv":
            yield at, Input.MOVE, x, y
            continue
        for code in _inputs("sc" if index in shifted else name.decode().rstrip("\0"), held):
            if is_evf and code is Input.MIDDLE_UP and MouseButton.MIDDLE not in held:
                yield at, Input.MIDDLE_DOWN, x, y
            if not (is_evf and code is Input.RIGHT_DOWN and MouseButton.RIGHT in held):
                yield at, code, x, y
            if button := BUTTON_OF.get(code):
                (held.discard if code is RELEASE[button] else held.add)(button)


def _inputs(name: str, held: set[MouseButton]) -> list[Input]:
    """The inputs that ms-toollib's name for an event stands for, given the buttons held."""
    if name == "pf":  # a flag from before the start
        return [Input.RIGHT_DOWN, Input.RIGHT_UP]
    if name == "cc":  # a press that makes a chord
        return [
            PRESS[button] for button in (MouseButton.LEFT, MouseButton.RIGHT) if button not in held
        ]
    if button := _BUTTONS.get(name):  # a button that changes state
        return [(RELEASE if button in held else PRESS)[button]]
    return [CODES.get(name, Input.MOVE)]
