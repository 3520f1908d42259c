"""The licence notices of all that the site holds."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from minesweeper.assets import ROOT

from ..package.licences import NOTICES, MissingNoticeError, write_package, write_python
from .runtime import NUMPY, PYODIDE, Runtime, read_zip

# Pyodide, and the libraries that are compiled into it. Its package has none of their notices.
_OF_PYODIDE = "pyodide emscripten musl bzip2 expat ffi lzma mpdec sqlite zlib zstd"
_PACKAGES = "polib", "charset-normalizer", "qrcodegen", "font-source-sans-pro"
_README = """\
The licences of the game and of all that this site holds.

Pyodide {pyodide} is as npm has it, but that its Python modules are compiled and some are left out.
It is under the Mozilla Public License 2.0, and its source is at https://github.com/pyodide/pyodide.
NumPy {numpy} is from its own wheel, compiled and cut down in the same way.

{files}
"""


def write_licences(folder: Path, runtime: Runtime) -> None:
    """Fill `folder` with the notices, and a README that lists them."""
    (folder / "pyodide").mkdir(parents=True)
    shutil.copy(ROOT / "LICENSE", folder / "minesweeper.txt")
    write_python(folder)
    for name in _OF_PYODIDE.split():
        shutil.copy(NOTICES / f"{name}.txt", folder / "pyodide")
    for name in _PACKAGES:
        if not write_package(distribution(name), folder / name):
            raise MissingNoticeError(f"No licence notice for {name}: add to {NOTICES}")
    for name, notice in read_zip(runtime.wheel).items():
        if inside := name.partition(".dist-info/licenses/")[2]:
            (path := folder / "numpy" / inside).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(notice)
    files = sorted(
        each.relative_to(folder).as_posix() for each in folder.rglob("*") if each.is_file()
    )
    text = _README.format(pyodide=PYODIDE[0], numpy=NUMPY[0], files="\n".join(files))
    (folder / "README.txt").write_text(text, "utf-8")
