"""Puts the site together.

    index.html, offline.js      the page and its service worker, which name the two folders below
    runtime-HASH/               Pyodide, the libraries and the fonts, which seldom change
    game-HASH/                  the game's code, the page's scripts, and the reader of screenshots
    sprites/, sounds/, locale/  what is fetched when it is wanted
    licences/

A folder's name changes with what it holds, so no browser can mix the code of two versions.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import get_args

import font_source_sans_pro

from minesweeper.assets import ROOT, SOUNDS, SPRITES
from minesweeper.browser.screenshots import ARCHIVE
from minesweeper.browser.words import WORDS
from minesweeper.formats.pictures import MAX_MEGAPIXELS
from minesweeper.model import Settings
from minesweeper.text import codes, current_language, set_language, tr
from minesweeper.text.catalogues import FOLDER
from minesweeper.ui.draw import Weight
from minesweeper.ui.draw.theme import PNG_HEAD

from .licences import write_licences
from .runtime import Files, Runtime, read_zip, write_pack, write_zip

PACKAGE = ROOT / "minesweeper"
SOURCE = PACKAGE / "browser" / "site"
_TEMPLATES = "index.html", "style.css", "offline.js", "manifest.webmanifest"

# What no game needs, by the start of its path.
_NOT_OF_GAME = re.compile(r"minesweeper/(cli|desktop|server|browser/site)/")
_NOT_OF_NUMPY = re.compile(
    r"numpy-|numpy/(f2py|testing|fft|polynomial|_pyinstaller)/|.*/(tests|include|_examples)/"
    r"|.*(_tests\.|\.(pyi|pxd|a)$)"
)
_NOT_OF_PYTHON = re.compile(
    r"(_pyrepl|multiprocessing|unittest|xml|xmlrpc|wsgiref|pdb|doctest|pydoc|imaplib|mailbox)\b"
    r"|(bdb|configparser|ftplib|html/parser|optparse|pickletools|plistlib|smtplib|_pydatetime|_pyio)\b"
)
# What is fetched only once a screenshot is to be read.
_OF_READER = re.compile(
    r"minesweeper/screenshots/(?!__init__\.|reading\.)|numpy/fft/(?!tests|.*pyi)"
)


def build_site(folder: Path) -> None:
    """Build the site, and only then put it in the place of `folder`."""
    with TemporaryDirectory() as work:
        runtime, site = Runtime(Path(work)), Path(work, "site")
        for source in (SPRITES, SOUNDS, FOLDER):
            shutil.copytree(source, site / source.name)
        write_licences(site / "licences", runtime)
        shutil.copy(SOURCE / "manifest.webmanifest", site)
        names = _write_runtime(site, runtime, earlier=folder), _write_game(site, runtime)
        _write_page(site, runtime, *names)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(site, folder, copy_function=shutil.copy)


def _write_runtime(site: Path, runtime: Runtime, earlier: Path) -> str:
    """Write the runtime's folder, or copy it from an `earlier` site, and return its name."""
    fonts = Path(font_source_sans_pro.font_directory)
    plain = {
        # Not every host knows what .mjs is.
        **{f"pyodide{n}.js": runtime.pyodide / f"pyodide{n}.mjs" for n in ("", ".asm")},
        "pyodide.asm.wasm": runtime.pyodide / "pyodide.asm.wasm",
        **{f"{weight}.ttf": fonts / f"SourceSansPro-{weight}.ttf" for weight in get_args(Weight)},
    }
    libraries = _without(_NOT_OF_NUMPY, read_zip(runtime.wheel))
    for name in ("polib", "charset_normalizer", "qrcodegen"):
        path = Path(import_module(name).__file__ or "")
        is_package = path.stem == "__init__"
        modules = path.parent.rglob("*.py") if is_package else [path]
        libraries |= _read(modules, path.parents[is_package])
    archives = {
        "libraries.pack": libraries,
        "python_stdlib.zip": _without(
            _NOT_OF_PYTHON, read_zip(runtime.pyodide / "python_stdlib.zip")
        ),
    }
    recipe = _read([*plain.values(), Path(__file__).with_name("compile.mjs")])
    folder = site / f"runtime-{_digest(recipe, *archives.values())}"
    if (earlier / folder.name).is_dir():
        shutil.copytree(earlier / folder.name, folder)
    else:
        folder.mkdir()
        for name, path in plain.items():
            shutil.copyfile(path, folder / name)
        for name, files in archives.items():
            (write_zip if name.endswith(".zip") else write_pack)(
                folder / name, runtime.compiled(files)
            )
    return folder.name


def _write_game(site: Path, runtime: Runtime) -> str:
    """Write the game's folder, and return its name.

    Of each picture and catalogue the game gets only the head, which tells its size or its name.
    """
    code = _read(
        (path for kind in ("py", "toml", "npz") for path in PACKAGE.rglob(f"*.{kind}")), ROOT
    )
    files = _without(_NOT_OF_GAME, code) | _read(SPRITES.rglob("*.toml"), ROOT, "minesweeper/")
    for name, data in _read(SPRITES.rglob("*.png"), ROOT, "minesweeper/").items():
        files[name] = data[:PNG_HEAD]
    for name, data in _read(FOLDER.glob("*.po"), ROOT).items():
        files[name] = re.split(rb"\r?\n\r?\n", data)[0]
    files |= _only(_OF_READER, read_zip(runtime.wheel))
    scripts = _read((each for each in SOURCE.iterdir() if each.name not in _TEMPLATES), SOURCE)
    (folder := site / f"game-{_digest(files, scripts, {'': str(runtime.lock).encode()})}").mkdir()
    files = runtime.compiled(files)
    write_pack(folder / "game.pack", _without(_OF_READER, files))
    write_zip(folder / ARCHIVE, _only(_OF_READER, files))
    for name, data in scripts.items():
        (folder / name).write_bytes(data)
    return folder.name


def _write_page(site: Path, runtime: Runtime, runtime_name: str, game_name: str) -> None:
    """Write the page and its service worker, each with the facts that it needs of this build."""
    every = _read((path for path in site.rglob("*") if path.is_file()), site)
    templates = _read([SOURCE / name for name in _TEMPLATES], SOURCE)
    version, code = _digest(every, templates), (f"{runtime_name}/", f"{game_name}/")
    counted = (
        data
        for name, data in every.items()
        if name.startswith(code) and not name.endswith((".js", ARCHIVE))
    )
    build = {
        **{"version": version, "runtime": runtime_name, "game": game_name, "lock": runtime.lock},
        **{"bytes": sum(map(len, counted)), "theme": Settings.theme, "words": _words()},
        "mostPixels": MAX_MEGAPIXELS * 10**6,
    }
    kept = [name for name in sorted(every) if not name.startswith("licences/")]
    offline = {"version": version, "files": ["./", *kept]}
    style = templates["style.css"].decode()
    for name, facts in (("index.html", build), ("offline.js", offline)):
        as_json = json.dumps(facts, ensure_ascii=False).replace("<", "\\u003c")
        text = Template(templates[name].decode()).safe_substitute(
            build=as_json, style=style, game=game_name
        )
        (site / name).write_text(text, "utf-8")


def _words() -> dict[str, dict[str, str]]:
    """Return the page's own words in each language."""
    words, before = {}, current_language()
    for code in codes():
        set_language(code)
        words[code] = {key: tr(message) for key, message in WORDS.items()}
    set_language(before)
    return words


def _read(paths: Iterable[Path], root: Path | None = None, prefix: str = "") -> Files:
    """Return the bytes of some files, by their paths from `root`, or else by their names."""
    return {
        prefix + path.relative_to(root or path.parent).as_posix(): path.read_bytes()
        for path in paths
    }


def _without(unwanted: re.Pattern[str], files: Files) -> Files:
    return {name: data for name, data in files.items() if not unwanted.match(name)}


def _only(wanted: re.Pattern[str], files: Files) -> Files:
    return {name: data for name, data in files.items() if wanted.match(name)}


def _digest(*sets: Files) -> str:
    """Return twelve hex digits that change with the name or the contents of any of the files."""
    digest = hashlib.sha256()
    for files in sets:
        for name in sorted(files):
            digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]
