"""The command line: it reads the arguments, runs a command, and turns any error into one line."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from ..text import describe_os_error, tr
from .commands import play
from .errors import print_error


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments ask for, and return the exit status."""
    sys.stdout, sys.stderr = (
        sys.stdout or _null_stream(),
        sys.stderr or _null_stream(),
    )  # None if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        args = Namespace(run=play)  # a plain launch needs no parser
        if given := sys.argv[1:] if arguments is None else arguments:
            from .arguments import read_arguments

            args = read_arguments(given)
        if refused := [flag for flag in getattr(args, "refused_flags", ()) if flag in args]:
            raise ValueError(tr("this command takes no --{flag}", flag=refused[0]))
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        return 0 if _flush(sys.stderr) else 2  # a closed pipe is an error only on stderr
    except (ValueError, OSError) as error:
        with suppress(OSError):
            print_error(describe_os_error(error) if isinstance(error, OSError) else error)
        return 2
    except Exception as error:
        from ..play.crash_report import write_crash_report

        print_error(write_crash_report(error))
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        _flush(sys.stdout)
        _flush(sys.stderr)
    return status


def _null_stream() -> TextIO:
    """Open a stream that discards all that is written to it."""
    return Path(os.devnull).open("w", encoding="utf-8", errors="replace")


def _flush(stream: TextIO) -> bool:
    """Flush a stream, and return whether that worked.

    If it did not, what is left is discarded, or it would fail once more as Python exits.
    """
    try:
        stream.flush()
    except OSError:
        with _null_stream() as null:
            os.dup2(null.fileno(), stream.fileno())
        return False
    return True
