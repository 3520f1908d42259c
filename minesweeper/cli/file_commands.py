"""The commands that take a file, a link or a code: `open`, `analyze`, `export` and `share`."""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from .. import formats
from ..formats import BoardFile, Content, FormatError, PictureFile, PositionFile, ReplayFile
from ..formats.codes import has_code
from ..formats.files import as_format_error
from ..formats.known import BY_EXTENSION, SET
from ..formats.link import has_link, position_link, to_link
from ..formats.sources import Candidate, is_archive, sources
from ..formats.toollib import parse_binary
from ..storage import data_folder, stored_settings
from ..text import sentences, tr
from .drawing import drawn_formats
from .errors import print_error
from .pictures import doubts, position_in
from .stores import checked_store, open_store


def open_file(args: Namespace) -> None:
    """Open a file or a link in the window: to play, study, review, race or import it, or a room."""
    from ..desktop.loop import run
    from ..desktop.window import DesktopWindow
    from ..race.protocol import RoomAddress
    from ..ui.app import App
    from ..ui.scenes.routes import EnterRoom, OpenFiles

    target: EnterRoom | OpenFiles | Content
    if "#room=" in args.file and not os.path.exists(args.file):  # noqa: PTH110
        target = EnterRoom(RoomAddress.parse(args.file))
    elif is_archive(path := Path(args.file)) and os.path.isfile(path):  # noqa: PTH113
        target = OpenFiles([path], always_import=True)
    else:
        target = _read(args.file, args.mines)
    with closing(open_store(args)) as store:
        app = App(store, window := DesktopWindow(store.settings, "windowed" in args))
        app.go(target) if isinstance(target, EnterRoom | OpenFiles) else app.router.show(target)
        run(app, window)


def analyze(args: Namespace) -> int:
    """Print a report on each file. The exit status is 2 if any could not be analysed."""
    from .facts import facts
    from .report import report

    status, gap = 0, ""
    for name, read in _readers(chain(*args.files), args.mines):
        try:
            with _errors_naming(name):
                content = read()
                if args.json:
                    print(json.dumps(facts(name, content, args.shortest)))
                else:
                    print(gap + report(name, content, args.shortest))
            if args.json and isinstance(content, PictureFile) and content.reading.is_cut:
                _warn_of_doubts(name, content)  # as no key says so
            gap = "\n"
        except ValueError as error:
            print_error(error)
            status = 2
    return status


def export(args: Namespace) -> None:
    """Write a stored game or a file in another format. An unfinished game then cannot rank."""

    def write(content: Content, is_doubtful: bool = False) -> None:
        """Write `content` to the output file, which only `--force` lets it replace."""
        try:
            formats.write(content, args.out, args.force, drawn_formats(args, is_doubtful))
        except FileExistsError:
            raise ValueError(
                tr("{file} exists; add --force to replace it", file=args.out)
            ) from None

    if _is_id(args.source):
        with checked_store(args) as store:
            running = [score.key for score in store.unfinished()]
            write(ReplayFile(record := store.load(int(args.source))))
            if record.can_rank and record.key in running:
                store.expose(record.key)
                store.flush(patience=5000)
                if cause := store.error:
                    print_error(tr("that game is not over, but stays ranked: {cause}", cause=cause))
                else:
                    print_error(
                        tr("that game is not over; the export shows its mines, so it cannot rank")
                    )
    else:
        with _to_pass_on(args.source, args.mines) as (content, is_doubtful):
            write(content, is_doubtful)


def share(args: Namespace) -> None:
    """Print a win as a challenge's link, or a position as a link that opens in Study."""
    usual = stored_settings(data_folder(getattr(args, "data_dir", None))).site
    site = usual if args.site is None else args.site
    if _is_id(args.source):
        with checked_store(args) as store:
            record = store.load(int(args.source))
        print(to_link(record, record.name, site))
        return
    with _to_pass_on(args.source, args.mines) as (content, _):
        if isinstance(content, BoardFile):
            raise ValueError(tr("only a game that was won, or a position, can be put in a link"))
        if isinstance(content, PositionFile):
            print(position_link(content, site))
        else:
            print(to_link(content.record, content.record.name, site))


def _is_id(source: str) -> bool:
    """Whether an argument is a stored game's id, which fits SQLite's integers."""
    return source.isdecimal() and len(source) < 19


def _read(name: str, mines: int | None) -> Content:
    """Read the file of this name, or the link or code that it is, and print any warning."""
    path = Path(name)
    is_text = has_link(name) or (path.suffix.lower() not in BY_EXTENSION and has_code(name))
    if is_text and not os.path.exists(name):  # noqa: PTH110
        return formats.parse(name, mines)
    return _warned_of(name, formats.read(path, mines))


def _warned_of(name: str, content: Content) -> Content:
    """Print any warning that a replay comes with, and return the content."""
    if isinstance(content, ReplayFile) and content.warning:
        print_error(f"{name}: {content.warning}")
    return content


def _readers(
    names: Iterable[str], mines: int | None
) -> Iterator[tuple[str, Callable[[], Content]]]:
    """Yield each name with the function that reads it; for an EVFS set, each of its games."""
    for name in names:
        if (path := Path(name)).suffix.lower() in SET.extensions:
            yield from ((game.place, partial(_read_game, game)) for game in sources([path]))
        else:
            yield name, partial(_read, name, mines)


def _read_game(game: Candidate) -> Content:
    """Read one game of a set, and print any warning."""
    with as_format_error(f"{game.place}: "):
        return _warned_of(game.place, parse_binary(game.read() if game.read else b"", ".evf"))


@contextmanager
def _to_pass_on(
    name: str, mines: int | None
) -> Iterator[tuple[BoardFile | PositionFile | ReplayFile, bool]]:
    """What a file holds, with a picture as its position; and whether a doubt is told afterwards."""
    if isinstance(content := _read(name, mines), PictureFile):
        with _errors_naming(name):
            position = position_in(content)
        yield position, any(doubts(content))
        _warn_of_doubts(name, content)
    else:
        yield content, False


def _warn_of_doubts(name: str, picture: PictureFile) -> None:
    """Print one line if a reading may be wrong."""
    if found := list(doubts(picture)):
        print_error(f"{name}: {sentences(*found)}")


@contextmanager
def _errors_naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of a `ValueError`. A `FormatError` has it already."""
    try:
        yield
    except FormatError:
        raise
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
