"""Pyodide and NumPy: fetching them, and compiling Python for them."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# The wheel must be for this Pyodide's Python and platform. Each comes with its SHA-256.
PYODIDE = "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY = "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"

Files = dict[str, bytes]  # by their paths


class Runtime:
    """npm's Pyodide and NumPy's wheel, downloaded into `folder`."""

    def __init__(self, folder: Path) -> None:
        if not ((npm := shutil.which("npm")) and shutil.which("node")):
            raise ValueError("it needs npm and Node.js, which are not on the PATH")
        _run(npm, "pack", "--silent", f"pyodide@{PYODIDE[0]}", cwd=folder)
        wanted = "--platform", PLATFORM, "--python-version", PYTHON, f"numpy=={NUMPY[0]}"
        _run(sys.executable, "-m", "pip", "download", "-q", "--no-deps", *wanted, cwd=folder)
        self.wheel = _checked(next(folder.glob("*.whl")), NUMPY[1])
        _run("tar", "xf", _checked(next(folder.glob("*.tgz")), PYODIDE[1]).name, cwd=folder)
        self.pyodide = folder / "package"

    @property
    def lock(self) -> dict[str, object]:
        """Pyodide's list of packages, emptied, so that it never asks another host for one."""
        info = json.loads((self.pyodide / "pyodide-lock.json").read_text("utf-8"))["info"]
        return {"info": info, "packages": {}}

    def compiled(self, files: Mapping[str, bytes]) -> Files:
        """Return the files with bytecode in place of each module, which halves a launch."""
        with TemporaryDirectory() as folder:
            write_zip(Path(folder, "in.zip"), files, level=0)
            _run("node", Path(__file__).with_name("compile.mjs"), self.pyodide, cwd=folder)
            return read_zip(Path(folder, "out.zip"))


def read_zip(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {each.filename: archive.read(each) for each in archive.filelist if not each.is_dir()}


def write_zip(path: Path, files: Mapping[str, bytes], level: int = 9) -> None:
    """Write an archive whose bytes depend on nothing but the files."""
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED, level)


def write_pack(path: Path, files: Mapping[str, bytes]) -> None:
    """Write a gzipped tar file for `packs.js`, whose bytes depend on nothing but the files."""
    with tarfile.open(fileobj=(tar := BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files):
            if len(name.encode()) > 100:
                raise ValueError(f"{name} is too long a name for a pack")
            (entry := tarfile.TarInfo(name)).size = len(files[name])
            archive.addfile(entry, BytesIO(files[name]))
    path.write_bytes(gzip.compress(tar.getvalue(), mtime=0))


def _checked(path: Path, digest: str) -> Path:
    if hashlib.sha256(path.read_bytes()).hexdigest() != digest:
        raise ValueError(f"{path.name} is not the file that was expected")
    return path


def _run(*command: str | Path, cwd: str | Path) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)
