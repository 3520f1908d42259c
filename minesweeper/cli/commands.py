"""The commands, but for those of `file_commands`. A slow import waits for the one that needs it."""

import gc
import os
import sys
from argparse import Namespace
from contextlib import closing, suppress
from functools import partial
from itertools import chain, product, starmap
from pathlib import Path

from .. import assets
from ..engine import EXPERT, RANKED_LEVELS, Level, Rules
from ..model import (
    DAILY_LEVELS,
    DEFAULT_MODE,
    EVERY_MODE,
    GRADED,
    GUESS,
    MODES,
    SKILLS,
    Daily,
    GameSummary,
    Mode,
)
from ..solver.deal.grades import Grade
from ..solver.deal.no_guess import check_level
from ..storage import Store
from ..text import set_language, tr
from .errors import print_error
from .stores import checked_store, open_store


def play(args: Namespace) -> None:
    """Open the window and run the game, on the board that the flags ask for, if any."""
    gc.disable()  # loading makes many objects, and no garbage
    from ..desktop.loop import run
    from ..desktop.window import DesktopWindow
    from ..ui.app import App
    from ..ui.scenes.routes import Deal, PlayDaily

    gc.freeze()
    gc.enable()

    with closing(open_store(args)) as store:
        if "language" not in args:  # a launch without arguments has not chosen one yet
            set_language(store.settings.language)
        mode, daily = _chosen_mode(args, EVERY_MODE[store.settings.mode]), _chosen_daily(args)
        if "level" in args and not daily and mode.rules.guess_free:
            check_level(args.level, mode.grade)
        if daily:
            daily.check_has_come()
        app = App(store, window := DesktopWindow(store.settings, "windowed" in args))
        store.settings.mode = mode.key
        if daily:
            app.go(PlayDaily(daily))
        elif "level" in args or "seed" in args:
            app.go(Deal(getattr(args, "level", None), getattr(args, "seed", None)))
        run(app, window)


def serve(args: Namespace) -> None:
    """Print the address, and serve the site and rooms until the program is interrupted."""
    from ..server import site
    from ..server.server import Server

    server = Server(assets.SITE, args.host, args.port)
    print(server.url, flush=True)
    if not site.is_built(assets.SITE):
        print_error(tr("only rooms are served, as {cause}", cause=site.not_built_text()))
    sys.setswitchinterval(0.001)  # so that dealing a board in a thread holds up no room
    server.run()


def rival(args: Namespace) -> None:
    """Play one race in a room as a rival, and print the standings as JSON."""
    import json

    from ..race.protocol import RoomAddress
    from .racing import race_once

    address, level = RoomAddress.parse(args.address), getattr(args, "level", EXPERT)
    print(json.dumps(race_once(address, level, args.pace, print_error)))


def scores(args: Namespace) -> None:
    """Print the top tens, or with `--all` every game, as a table, JSON or CSV."""
    from . import tables

    write = tables.WRITERS.get(
        args.form, tables.write_history if args.all else tables.write_top_tens
    )
    with checked_store(args) as store:
        tops = starmap(store.top_ten, product(RANKED_LEVELS, EVERY_MODE.values()))
        write(store.every_game() if args.all else chain.from_iterable(tops))


def games(args: Namespace) -> None:
    """Print own and imported games with their figures, oldest first, as a table, JSON or CSV."""
    from ..career.listing import Listing
    from ..model.selection import Order, Selection
    from . import tables

    with checked_store(args) as store:
        oldest_first = Listing.of(store, Selection(), Order(descending=False))
        listed = (_with_counts(store, score) for score in oldest_first)
        if args.form:
            tables.WRITERS[args.form](listed, tables.GAME_FIELDS)
        else:
            tables.write_games(listed)


def _with_counts(store: Store, score: GameSummary) -> GameSummary:
    """Return a game's summary with its counts, working them out if they are not stored yet."""
    if score.solved is None and not score.running:
        with suppress(ValueError):  # it is damaged
            counts = store.load(score.id).counts()
            return score._replace(
                solved=counts.solved,
                effective=counts.effective,
                path=counts.path,
                zini=counts.zini,
                no_flags=counts.no_flags,
            )
    return score


def import_files(args: Namespace) -> int:
    """Import replay files, folders and archives. The exit status is 2 if any was bad."""
    from tqdm import tqdm

    from ..career import importing

    report = importing.ImportReport()
    with checked_store(args) as store, tqdm(unit=tr("file"), leave=False, disable=None) as bar:
        try:
            for news in importing.import_files(store, list(map(Path, chain(*args.paths)))):
                report.add(news)
                if news.line:
                    bar.clear()
                    print_error(news.line)
                bar.total = report.counts[importing.Outcome.FOUND]
                bar.update(report.done - bar.n)
        finally:
            bar.close()
            print(report.summary())
    return 2 if report.bad else 0


def progress(args: Namespace) -> int:
    """Print where the seconds go, and the advice. The exit status is 2 if a file was bad."""
    import json

    from .progress import insight_from_files, insight_from_store, progress_facts, progress_report

    level, bad = getattr(args, "level", None), list[str]()

    def complain(line: str) -> None:
        bad.append(line)
        print_error(line)

    if args.paths:
        found = insight_from_files(list(map(Path, chain(*args.paths))), level, complain)
    else:
        with checked_store(args) as store:
            found = insight_from_store(store, level)
    if found:
        print(json.dumps(progress_facts(found)) if args.json else progress_report(found))
    elif not bad:
        raise ValueError(tr("no replay was found there"))
    return 2 if bad else 0


def generate(args: Namespace) -> None:
    """Print a new board with its start cell, or the daily board of a date."""
    from .. import formats

    if daily := _chosen_daily(args):
        board, start = daily.deal()
    else:
        level, rules = _level_and_rules(args)
        start = level.rows // 2, level.cols // 2
        board = rules.lay(level, start, getattr(args, "seed", None))
    print(formats.to_text(formats.BoardFile(board, start)), end="")


def puzzle(args: Namespace) -> None:
    """Print a position that has the given rating or technique, or a random technique."""
    from random import Random

    from .. import formats
    from ..learn.difficulty import HIGHEST, LOWEST
    from ..learn.endgames import make_guess_puzzle
    from ..learn.puzzles import make_puzzle, make_rated_puzzle

    seed = getattr(args, "seed", None)
    if args.rating is not None:
        if args.technique:
            raise ValueError(tr("a puzzle takes --rating or --technique, but not both"))
        if not LOWEST <= args.rating <= HIGHEST:
            raise ValueError(tr("a rating is from {least} to {most}", least=LOWEST, most=HIGHEST))
        made = make_rated_puzzle(args.rating, seed)
    elif args.technique == GUESS:
        made = make_guess_puzzle(seed)
    else:
        made = make_puzzle(args.technique or Random(seed).choice(SKILLS), seed).flagged()
    print(formats.to_text(formats.PositionFile(made.position, made.flags)), end="")


def autoplay(args: Namespace) -> None:
    """Let the solver play many games on every core, and print how many it won."""
    import signal
    from threading import TIMEOUT_MAX, RLock

    from tqdm import tqdm

    from ..background.processes import AbortedError, in_processes
    from ..solver.guess.autoplay import interval, wins
    from ..text.numbers import ratio

    first = getattr(args, "seed", int.from_bytes(os.urandom(6)))
    play_one, seeds = partial(wins, *_level_and_rules(args)), range(first, first + args.games)
    calls = in_processes(play_one, seeds, lambda seed: TIMEOUT_MAX / 2, os.cpu_count() or 1)
    tqdm.set_lock(RLock())  # its own is a semaphore of the system's, which a kill would leak
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with closing(calls):
            shown = tqdm(calls, total=args.games, unit=tr("game"), leave=False, disable=None)
            won = sum(call.result() for _, call in shown)
    except AbortedError:
        raise OSError(tr("a process was stopped before it had played its games")) from None
    finally:
        signal.signal(signal.SIGTERM, before)
    rate, low, high = (ratio(each, 2) for each in (won / args.games, *interval(won, args.games)))
    print(
        tr(
            "Won {won} of {games}: {rate} (95% interval {low} to {high})",
            won=won,
            games=args.games,
            rate=rate,
            low=low,
            high=high,
        )
    )


def _level_and_rules(args: Namespace) -> tuple[Level, Rules]:
    """The level and the rules that the flags ask for; by default Expert and Standard."""
    return getattr(args, "level", EXPERT), _chosen_mode(args, DEFAULT_MODE).rules


def _chosen_mode(args: Namespace, usual: Mode) -> Mode:
    """The mode that `--mode` and `--grade` ask for, or `usual` if neither is given."""
    if "grade" not in args:
        return MODES[args.mode] if "mode" in args else usual
    graded = GRADED[Grade(args.grade)]
    if getattr(args, "mode", graded.family) != graded.family:
        raise ValueError(tr("only no-guess boards have a grade, not {mode} ones", mode=args.mode))
    return graded


def _chosen_daily(args: Namespace) -> Daily | None:
    """The board that `--daily` asks for, if it is given. A flag that picks another is an error."""
    if "daily" not in args:
        return None
    for flag in ("mode", "grade", "seed"):
        if flag in args:
            raise ValueError(
                tr("a daily board is the same for all, and takes no --{flag}", flag=flag)
            )
    if "level" in args and args.level not in DAILY_LEVELS:
        raise ValueError(tr("a daily board takes no --level but beginner or intermediate"))
    return Daily(args.daily, args.level) if "level" in args else Daily(args.daily)
