"""The licence notices of all that a download holds.

Each comes from its wheel or from the system. notices/ has copies of those that neither brings.
"""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable
from fnmatch import fnmatch
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

NOTICES = Path(__file__).with_name("notices")

_LICENCE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
_CREDITS = re.compile(r"authors|cyclonedx", re.IGNORECASE)
_LIBRARY = re.compile(r"(?!.*\.(?:abi3|cpython-))(?:lib)?([^-.]+).*\.(?:dll|so[.\d]*)")
# Python's licence on Windows covers Microsoft's runtime.
_OF_PYTHON = re.compile(r"(lib)?python3|vcruntime|msvcp|ucrtbase|api-ms-win")
# The libraries that each file in notices/ covers, with those that have it linked in.
_COVERS = {
    "brotli": "brotlicommon brotlidec",
    "bzip2": "bz2",
    "expat": "expat",
    "ffi": "ffi",
    "flac": "flac",
    "fluidsynth": "fluidsynth",
    "freetype": "freetype sdl2_ttf",
    "harfbuzz": "harfbuzz sdl2_ttf",
    "jpeg-turbo": "jpeg",
    "lzma": "lzma",
    "mpdec": "mpdec",
    "mpg123": "mpg123",
    "ogg-vorbis": "ogg vorbis vorbisenc vorbisfile",
    "opus": "opus",
    "opusfile": "opusfile",
    "png": "png16",
    "portmidi": "portmidi",
    "sdl2": "sdl2",
    "sdl2_image": "sdl2_image",
    "sdl2_mixer": "sdl2_mixer",
    "sdl2_ttf": "sdl2_ttf",
    "sdl_gfx": "sdl2",  # this and the next are compiled into pygame-ce itself
    "sse2neon": "sdl2",
    "sndfile": "sndfile",
    "sqlite": "sqlite3",
    "tiff": "tiff",
    "wavpack": "wavpack",
    "webp": "webp webpdemux sharpyuv",
    "xmp": "xmp",
    "zlib": "z zlib png16",
}
_README = """\
This folder has the licences of the game, of Python and of the libraries in the download.
SOURCES.txt in each package's folder says where its source is. libraries/ has the notices of SDL and
of the libraries for fonts, pictures and sound that pygame-ce brings.

Those under the LGPL, such as pygame-ce, can be replaced with other versions: build the game from
its source with `python -m tools.package`.

This software is based in part on the work of the Independent JPEG Group, and of the FreeType Team.
"""


class MissingNoticeError(ValueError):
    """Something in the download has no licence notice."""


def write_licences(download: Path, root: Path, modules: Iterable[str]) -> None:
    """Fill licences/ in `download`, which holds these Python `modules`."""
    (folder := download / "licences").mkdir()
    (folder / "README.txt").write_text(_README, "utf-8")
    shutil.copy(root / "LICENSE", folder / "minesweeper.txt")
    write_python(folder)
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    packages = map(distribution, sorted(names - {"minesweeper"}))
    lacking = [each.name for each in packages if not write_package(each, folder / each.name)]
    files = {path.name.lower() for path in (download / "_internal").rglob("*")}
    libraries = {name for name in files if _LIBRARY.fullmatch(name)}
    libraries -= _named_by_wheels(libraries, folder) | _write_from_system(libraries, folder)
    # Pillow's own notice has those of all its libraries.
    libraries -= {file.name.lower() for file in distribution("pillow").files or []}
    for name in sorted(libraries):
        if not (_OF_PYTHON.match(name) or _write_library(name, folder / "libraries")):
            lacking.append(name)
    if lacking:
        raise MissingNoticeError(f"No licence notice for {', '.join(lacking)}: add to {NOTICES}")


def write_python(folder: Path) -> None:
    """Copy Python's own licence into `folder`."""
    homes = map(Path, (sysconfig.get_path("stdlib"), sys.base_prefix))
    shutil.copy(
        next(path for home in homes for path in home.glob("LICENSE*")), folder / "python.txt"
    )


def write_package(package: Distribution, folder: Path) -> bool:
    """Return whether it has a notice."""
    folder.mkdir()
    keys = "Name", "Version", "License-Expression", "License", "Author", "Home-page", "Project-URL"
    lines = [f"{key}: {value}" for key in keys for value in package.metadata.get_all(key, [])]
    lines += [each for each in package.metadata.get_all("Classifier", []) if "License" in each]
    (folder / "SOURCES.txt").write_text("\n".join(lines) + "\n", "utf-8")
    texts = {
        file.read_binary(): "-".join(file.parts[-2:])
        for file in package.files or []
        if _LICENCE.search(file.name) or _CREDITS.search(file.name)
        if file.suffix not in (".py", ".pyc", ".pyi")
    }
    if (ours := NOTICES / f"{package.name}.txt").exists():
        texts[ours.read_bytes()] = "LICENSE.txt"
    for text, name in texts.items():
        (folder / name).write_bytes(text)
    return not all(map(_CREDITS.search, texts.values()))


def _named_by_wheels(libraries: set[str], folder: Path) -> set[str]:
    """Those that a package's own notice lists, as NumPy's does."""
    texts = (path.read_text("utf-8", "replace") for path in folder.glob("*/*LICENSE*"))
    patterns = re.findall(r"^Files: \w+\.libs[\\/](\S+)", "\n".join(texts), re.MULTILINE)
    return {name for name in libraries if any(fnmatch(name, f"{each}*") for each in patterns)}


def _write_library(name: str, folder: Path) -> bool:
    """Return whether it has a notice."""
    stem = _LIBRARY.sub(r"\1", name)
    notices = [notice for notice, covered in _COVERS.items() if stem in covered.split()]
    folder.mkdir(exist_ok=True)
    for notice in notices:
        shutil.copy(NOTICES / f"{notice}.txt", folder)
    return bool(notices)


def _write_from_system(libraries: set[str], folder: Path) -> set[str]:
    """Copy what Debian or conda says of Python's own libraries, and return their names."""
    covered: set[str] = set()
    for listing in Path("/var/lib/dpkg/info").glob("*lib*.list") if sys.platform == "linux" else ():
        name = listing.stem.partition(":")[0]
        terms = Path("/usr/share/doc", name, "copyright")
        files = {Path(line).name for line in listing.read_text().splitlines() if ".so" in line}
        if libraries & files and terms.exists():
            shutil.copy(terms, folder / f"{name}.txt")
            covered |= files
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        facts = json.loads(record.read_text("utf-8"))
        terms = Path(facts.get("extracted_package_dir", "."), "info", "licenses")
        files = {Path(file).name.lower() for file in facts["files"]}
        if libraries & files and terms.is_dir():
            shutil.copytree(terms, folder / facts["name"], dirs_exist_ok=True)
            covered |= files
    return covered
