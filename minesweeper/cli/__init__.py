"""Arguments in, text out."""

import io
import os
import sys
from collections.abc import Sequence

from .arguments import parser
from .commands import complain


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        args = parser().parse_args(arguments)
        status: int = args.run(args) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, OSError) as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
