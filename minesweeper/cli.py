"""Arguments in, text out. Each command imports what it needs, so that the game starts quickly."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from .engine.level import LEVELS, Level
from .modes import MODES
from .storage.store import Store, data_folder
from .version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        args = _parser().parse_args(arguments)
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        print(f"minesweeper: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _play(args: argparse.Namespace) -> None:
    from .ui.app import App

    with closing(_store(args)) as store:
        app = App(store, "windowed" in args)
        if "mode" in args:
            store.set("mode", args.mode)
        if "level" in args or "seed" in args:
            app.flow.deal(getattr(args, "level", None), getattr(args, "seed", None))
        app.run()


def _scores(args: argparse.Namespace) -> None:
    from .storage import tables

    with closing(_store(args)) as store:
        if args.all:
            scores = store.history()[::-1]
        else:
            tops = (store.top_ten(level, mode) for level in LEVELS for mode in MODES.values())
            scores = [score for top in tops for score in top]
    if store.db.moved_to:
        print(
            f"minesweeper: the store was damaged; it is kept in {store.db.moved_to}",
            file=sys.stderr,
        )
    if store.db.failure and not store.db.read("SELECT count(*) FROM games"):
        raise OSError(f"cannot read {store.db.path}: {store.db.failure}")
    write = args.write or (tables.write_history if args.all else tables.write_top_tens)
    write(scores, sys.stdout)


def _store(args: argparse.Namespace) -> Store:
    return Store(data_folder(getattr(args, "data_dir", None)))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _level(text: str) -> Level:
    try:
        return Level.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(error) from None


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    from .storage import tables

    # Shared options have no default, so that a command keeps one that was given before its name.
    store, window, deal = (
        _Parser(add_help=False, argument_default=argparse.SUPPRESS) for _ in range(3)
    )
    store.add_argument("--data-dir", type=Path, metavar="DIR", help="where scores are kept")
    window.add_argument("--windowed", action="store_true", help="start in a window")
    deal.add_argument(
        "--level", type=_level, help="beginner, intermediate, expert or ROWSxCOLS/MINES"
    )
    deal.add_argument("--mode", type=str.lower, choices=MODES, help="the rules to play by")
    deal.add_argument("--seed", type=_count, metavar="N", help="deal a repeatable board")

    parser = _Parser("minesweeper", description="Play Minesweeper.", parents=[deal, window, store])
    parser.add_argument("--version", action="version", version=f"minesweeper {__version__}")
    parser.set_defaults(run=_play)
    commands = parser.add_subparsers(metavar="COMMAND")

    scores = commands.add_parser("scores", parents=[store], help="print the high scores")
    scores.add_argument("--all", action="store_true", help="every game, oldest first")
    form = scores.add_mutually_exclusive_group()
    for flag, write in (("json", tables.write_json), ("csv", tables.write_csv)):
        form.add_argument(
            f"--{flag}", dest="write", action="store_const", const=write, help=f"as {flag.upper()}"
        )
    scores.set_defaults(run=_scores)
    return parser
