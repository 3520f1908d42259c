"""The download's program. It is also each of its own second processes."""

import os
import sys

# The system's programs, such as its file dialog, must load its libraries and not ours. A second
# process of our own then has to find those afresh.
os.environ.pop("LD_LIBRARY_PATH", None)
if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
    os.environ["LD_LIBRARY_PATH"] = original
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

if sys.argv[1:] == ["--as-worker"]:  # as minesweeper/workers.py starts it
    from minesweeper.workers import serve

    serve()
else:
    if "--multiprocessing-fork" in sys.argv or "-c" in sys.argv:  # a pool's worker, or its tracker
        from multiprocessing import freeze_support

        freeze_support()
    from minesweeper.cli import main

    sys.exit(main())
