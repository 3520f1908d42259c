"""The system's dialog for choosing files. It waits for the player, so it belongs in a job."""

import os
import re
import shutil
import sys
from pathlib import Path

from ..formats.known import PICTURE
from ..text import tr
from ..ui.platform import FileChoice

_PICTURES = [f"*{extension}" for extension in PICTURE.extensions]
_PATTERNS = " ".join([*_PICTURES, *map(str.upper, _PICTURES)])
_OPTIONS = {
    "zenity": {
        FileChoice.FILE: [],
        FileChoice.FILES: ["--multiple", "--separator=\n"],
        FileChoice.FOLDER: ["--directory"],
        FileChoice.PICTURE: [f"--file-filter={_PATTERNS}"],
    },
    "kdialog": {
        FileChoice.FILE: ["--getopenfilename"],
        FileChoice.FILES: ["--getopenfilename", "--multiple", "--separate-output"],
        FileChoice.FOLDER: ["--getexistingdirectory"],
        FileChoice.PICTURE: ["--getopenfilename"],
    },
}
_CHOOSERS = {
    FileChoice.FILE: "choose file with prompt (item 1 of argv)",
    FileChoice.FILES: "choose file with prompt (item 1 of argv) with multiple selections allowed",
    FileChoice.FOLDER: "choose folder with prompt (item 1 of argv)",
    FileChoice.PICTURE: 'choose file with prompt (item 1 of argv) of type {"public.image"}',
}
_APPLESCRIPT = """on run argv
    activate
    set chosenItems to ({chooser}) as list
    set chosenPaths to {{}}
    repeat with chosenItem in chosenItems
        set end of chosenPaths to POSIX path of chosenItem
    end repeat
    set AppleScript's text item delimiters to linefeed
    return chosenPaths as text
end run"""

_last_folder = os.curdir  # zenity and kdialog do not remember it


def choose(wanted: FileChoice, title: str) -> list[Path]:
    """Show the system's file dialog, and return the chosen paths; none if the player cancels."""
    global _last_folder
    names = (_ask_windows if sys.platform == "win32" else _ask_a_program)(wanted, title)
    if paths := [Path(name) for name in names if name]:
        _last_folder = str(paths[0].parent)
    return paths


def _ask_windows(wanted: FileChoice, title: str) -> list[str]:
    """Show the file dialog of Windows, and return the chosen paths."""
    import crossfiledialog as system

    if wanted is FileChoice.FILES:
        return list(system.open_multiple(title))
    if wanted is FileChoice.PICTURE:
        return [system.open_file(title, filter=_PICTURES)]
    return [(system.open_file if wanted is FileChoice.FILE else system.choose_folder)(title)]


def _ask_a_program(wanted: FileChoice, title: str) -> list[str]:
    """Show a file dialog by running zenity, kdialog or osascript, and return the chosen paths."""
    import subprocess

    program, *arguments = _command(wanted, title)
    done = subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    error = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    # Cancel gives status 1. So does any error of AppleScript's, among which Cancel is −128.
    if done.returncode == 1 and (program != "osascript" or error.endswith("(-128)")):
        return []
    if done.returncode:
        raise ValueError(f"{program}: {error or done.returncode}")
    # Every path is absolute, so any other line break is part of a name.
    return re.split("\n(?=/)", os.fsdecode(done.stdout).removesuffix("\n"))


def _command(wanted: FileChoice, title: str) -> list[str]:
    """Return the command line that shows a file dialog here. Raise ValueError if there is none."""
    if sys.platform == "darwin":
        return ["osascript", "-e", _APPLESCRIPT.format(chooser=_CHOOSERS[wanted]), title]
    on_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "").upper()
    preferred = ("kdialog", "zenity") if on_kde else ("zenity", "kdialog")
    if not (program := next(filter(shutil.which, preferred), None)):
        raise ValueError(
            tr(
                "no file dialog is available; on Linux, install zenity or kdialog. "
                "You can also drop files on this window"
            )
        )
    start = f"{_last_folder}/"
    where = ["--file-selection", f"--filename={start}"]
    if program == "kdialog":
        where = [start, _PATTERNS] if wanted is FileChoice.PICTURE else [start]
    return [program, f"--title={title}", *_OPTIONS[program][wanted], *where]
