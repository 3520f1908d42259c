"""The commands and their flags."""

import argparse
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date
from glob import glob
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from ..engine import Level
from ..model import GUESS, MODES, SKILLS
from ..server import PORT
from ..solver.deal.grades import Grade
from ..storage import data_folder, stored_settings
from ..text import codes, set_language, tr, translatable
from ..version import __version__
from . import commands

# The messages that argparse writes itself. No public call translates them: it looks only in the
# system's catalogues, which lack them. So `read_arguments` replaces its private `_` with our `tr`.
_ARGPARSE_MESSAGES = (
    translatable("usage: "),
    translatable("options"),
    translatable("positional arguments"),
    translatable("show this help message and exit"),
    translatable("argument %(argument_name)s: %(message)s"),
    translatable("unrecognized arguments: %s"),
    translatable("the following arguments are required: %s"),
    translatable("invalid choice: %(value)r (choose from %(choices)s)"),
    translatable("expected one argument"),
    translatable("not allowed with argument %s"),
    translatable("ambiguous option: %(option)s could match %(matches)s"),
)


_DEAL_FLAGS = "--level", "--mode", "--grade", "--seed"

# The name of each argument, with the keywords that `add_argument` takes for it.
_Arguments = dict[str, dict[str, Any]]


class _Parser(argparse.ArgumentParser):
    """An argument parser that raises `ValueError` for a bad command line, and does not exit."""

    def error(self, message: str) -> NoReturn:
        """Raise a bad command line's message as a `ValueError`."""
        raise ValueError(message)


def _parse_level(text: str) -> Level:
    try:
        return Level.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None


def _at_least(least: int) -> Callable[[str], int]:
    """Make a function that parses an argument as a whole number, `least` or more."""

    def number(text: str) -> int:
        """Parse a whole number, and refuse one below the least that is allowed."""
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(
                tr("{text} is not a whole number from {least} up", text=repr(text), least=least)
            )
        return int(text)

    return number


def _parse_port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 2**16):
        raise argparse.ArgumentTypeError(
            tr("{text} is not a port from 0 to 65535", text=repr(text))
        )
    return int(text)


def _parse_pace(text: str) -> int:
    from ..race.rival import PACES

    least, most = min(PACES), max(PACES)
    with suppress(ValueError):
        if least <= float(text) <= most:
            return round(float(text))
    raise argparse.ArgumentTypeError(
        tr("{text} is not a pace from {least} to {most}", text=repr(text), least=least, most=most)
    )


def _parse_date(text: str) -> date:
    """Parse a date that is written exactly as YYYY-MM-DD."""
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).isoformat() == text:
            return day
    raise argparse.ArgumentTypeError(tr("{text} is not a date as YYYY-MM-DD", text=repr(text)))


def _stored_language(chosen: Path | None) -> str:
    """The language setting in a data folder; empty if it has none, or cannot be found."""
    with suppress(ValueError):
        return stored_settings(data_folder(chosen)).language
    return ""


def read_arguments(given: Sequence[str]) -> argparse.Namespace:
    """Parse the command line.

    The language is set first, so that the help and any error are in it.
    """
    # No library call serves here: see the comment above `_ARGPARSE_MESSAGES`.
    vars(argparse)["_"] = lambda text: tr(text) if text in _ARGPARSE_MESSAGES else text
    early = argparse.Namespace(language="", data_dir=None)
    with suppress(ValueError):
        flags = _Parser(add_help=False, allow_abbrev=False)
        flags.add_argument("--language", type=str.lower)
        flags.add_argument("--data-dir", type=Path)
        flags.parse_known_args(given, early)
    set_language(early.language or _stored_language(early.data_dir))
    args = parser(lists_formats="export" in given).parse_args(given)
    if "language" in args:  # only the whole parser can tell what a shortened flag stands for
        set_language(args.language)
    elif "data_dir" in args and args.data_dir != early.data_dir:
        set_language(_stored_language(args.data_dir))
    return args


def _matching_files(name: str) -> list[str]:
    """The files that a name with `*` or `?` matches, on Windows; else just the name itself.

    Other systems' shells have expanded the wildcards already.
    """
    if not name:  # as from a variable that is not set; it would stand for this folder
        raise argparse.ArgumentTypeError(tr("the name is empty"))
    wild = sys.platform == "win32" and {"*", "?"} & set(name)
    matches = sorted(glob(name.replace("[", "[[]"))) if wild else []  # noqa: PTH207
    return matches or [name]


def parser(lists_formats: bool = True) -> argparse.ArgumentParser:
    """The parser of every command. Listing the formats in `export`'s help loads all their code."""
    writable = import_module("..formats.known", __package__).WRITABLE if lists_formats else ()
    main = _Parser("minesweeper", description=tr("Play Minesweeper."))
    _add_arguments(
        main,
        {
            **_shared(*_DEAL_FLAGS, "--daily", "--windowed", "--data-dir"),
            "--version": {
                "action": "version",
                "help": tr("show the version and exit"),
                "version": f"minesweeper {__version__}",
            },
        },
    )
    main.set_defaults(run=commands.play)
    subparsers = main.add_subparsers(metavar="COMMAND")
    for name, run, summary, arguments in _commands(writable):
        command = subparsers.add_parser(name, help=summary, description=summary)
        _add_arguments(command, arguments)
        # The main parser takes these before any command's name, so `cli.main` has to refuse them.
        refused = [flag for flag in ("grade", "daily") if f"--{flag}" not in arguments]
        command.set_defaults(run=run, refused_flags=refused)
        if name in ("scores", "games"):
            form = command.add_mutually_exclusive_group()
            form.add_argument(
                "--json", action="store_const", dest="form", const="json", help=tr("as JSON")
            )
            form.add_argument(
                "--csv", action="store_const", dest="form", const="csv", help=tr("as CSV")
            )
    return main


def _add_arguments(to: argparse.ArgumentParser, arguments: _Arguments) -> None:
    """Add each of these arguments to a parser."""
    for name, keywords in arguments.items():
        to.add_argument(name, **keywords)


def _shared(*names: str) -> _Arguments:
    """Pick these of the flags that commands share, and `--language`, which all of them take.

    They have no default, so that a command keeps one that was given before its name.
    """
    flags: _Arguments = {
        "--level": {
            "type": _parse_level,
            "help": tr("beginner, intermediate, expert or ROWSxCOLS/MINES"),
        },
        "--mode": {"type": str.lower, "choices": MODES, "help": tr("the rules to play by")},
        "--grade": {
            "type": str.lower,
            "choices": [grade.value for grade in Grade],
            "help": tr("how hard a no-guess board is"),
        },
        "--seed": {"type": _at_least(0), "metavar": "N", "help": tr("deal a repeatable board")},
        "--daily": {
            "nargs": "?",
            "const": date.today(),
            "type": _parse_date,
            "metavar": "YYYY-MM-DD",
            "help": tr("the board of a day; today's unless a date is given"),
        },
        "--windowed": {"action": "store_true", "help": tr("start in a window")},
        "--data-dir": {"type": Path, "metavar": "DIR", "help": tr("where scores are kept")},
        "--language": {"type": str.lower, "choices": codes(), "help": tr("for this run")},
    }
    return {name: flags[name] | {"default": argparse.SUPPRESS} for name in (*names, "--language")}


def _file_command(name: str) -> Callable[[argparse.Namespace], int | None]:
    """The command of this name in `file_commands`, which loads every format, and so only if run."""
    return lambda args: getattr(import_module(".file_commands", __package__), name)(args)


def _commands(
    writable: Iterable[str],
) -> list[tuple[str, Callable[[argparse.Namespace], int | None], str, _Arguments]]:
    """List the commands, each with its name, its function, its summary and its arguments.

    `writable` holds the extensions of the files that `export` can write.
    """
    store = _shared("--data-dir")
    mines: _Arguments = {
        "--mines": {
            "type": _at_least(0),
            "metavar": "N",
            "help": tr("the total of mines in a picture, or in a position that gives none"),
        }
    }
    source: _Arguments = {
        "source": {"metavar": "SOURCE", "help": tr("a stored game's id, a file, a link or a code")}
    }
    return [
        (
            "open",
            _file_command("open_file"),
            tr("Play a board, study a position or a screenshot, review a replay or race a link."),
            {**_shared("--windowed", "--data-dir"), **mines, "file": {"metavar": "FILE"}},
        ),
        (
            "scores",
            commands.scores,
            tr("Print the high scores."),
            {**store, "--all": {"action": "store_true", "help": tr("every game, oldest first")}},
        ),
        (
            "games",
            commands.games,
            tr("Print every game, own and imported, with its figures."),
            store,
        ),
        (
            "import",
            commands.import_files,
            tr("Add the replays in files, folders and zip archives to your games."),
            {**store, "paths": {"nargs": "+", "type": _matching_files, "metavar": "PATH"}},
        ),
        (
            "progress",
            commands.progress,
            tr("Say where your seconds go, and what to work on."),
            {
                **_shared("--level", "--data-dir"),
                "paths": {
                    "nargs": "*",
                    "type": _matching_files,
                    "metavar": "PATH",
                    "help": tr("replays, folders and zip archives to read in place of your games"),
                },
                "--json": {"action": "store_true", "help": tr("as JSON")},
            },
        ),
        (
            "analyze",
            _file_command("analyze"),
            tr("Report on boards, positions, screenshots and replays."),
            {
                **_shared(),
                **mines,
                "files": {"nargs": "+", "type": _matching_files, "metavar": "FILE"},
                "--json": {"action": "store_true", "help": tr("one object per line")},
                "--shortest": {
                    "action": "store_true",
                    "help": tr("add the fewest clicks that were found to win the board"),
                },
            },
        ),
        (
            "export",
            _file_command("export"),
            tr("Write a stored game or a file in another format."),
            {
                **store,
                **mines,
                **source,
                "out": {
                    "type": Path,
                    "metavar": "OUT",
                    "help": tr(
                        "a file that ends in one of {extensions}", extensions=", ".join(writable)
                    ),
                },
                "--force": {"action": "store_true", "help": tr("replace OUT if it exists")},
            },
        ),
        (
            "generate",
            commands.generate,
            tr("Print a board; Expert unless --level says otherwise."),
            _shared(*_DEAL_FLAGS, "--daily"),
        ),
        (
            "puzzle",
            commands.puzzle,
            tr("Print a puzzle: a position of one technique, or of one rating."),
            {
                **_shared(),
                "--technique": {
                    "type": str.lower,
                    "choices": (*SKILLS, GUESS),
                    "help": tr("any, if not given"),
                },
                "--rating": {
                    "type": _at_least(0),
                    "metavar": "N",
                    "help": tr("from 400 to 2600, in place of a technique"),
                },
                "--seed": _shared("--seed")["--seed"] | {"help": tr("make a repeatable puzzle")},
            },
        ),
        (
            "autoplay",
            commands.autoplay,
            tr("Let the solver play, from a corner; Expert unless --level says otherwise."),
            {
                **_shared(*_DEAL_FLAGS),
                "--games": {"type": _at_least(1), "default": 1000, "metavar": "N"},
            },
        ),
        (
            "share",
            _file_command("share"),
            tr("Print a link: a win for a friend to race, or a position to study."),
            {
                **store,
                **mines,
                **source,
                "--site": {"metavar": "URL", "help": tr("where it leads; else as Settings says")},
            },
        ),
        (
            "rival",
            commands.rival,
            tr("Play one race in a room as a computer player, and print the standings."),
            {
                **_shared("--level"),
                "address": {"metavar": "ADDRESS", "help": tr("of the room to join, or to make")},
                "--pace": {
                    "type": _parse_pace,
                    "default": 70,
                    "metavar": "S",
                    "help": tr("its mean time on Expert, in seconds; 70 by default"),
                },
            },
        ),
        (
            "serve",
            commands.serve,
            tr("Serve the game to browsers, and rooms for races; print the address."),
            {
                **_shared(),
                "--host": {
                    "default": "127.0.0.1",
                    "metavar": "H",
                    "help": tr("the address to listen on; by default, only this computer's own"),
                },
                "--port": {
                    "type": _parse_port,
                    "default": PORT,
                    "metavar": "N",
                    "help": tr("{port} by default; 0 takes any that is free", port=PORT),
                },
            },
        ),
    ]
