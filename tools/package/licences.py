"""The licences of all that a download holds, from the packages themselves."""

import json
import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE = re.compile(r"licen[cs]e|copying|notice|lgpl|authors|cyclonedx", re.IGNORECASE)
_NOTE = """This folder has the licences of the game and of Python, and those that the download's
libraries come with. SOURCES.txt in each says where its source is. ms_toollib is under the MIT
licence, whose text is only there. pygame-ce and crossfiledialog are under the LGPL: to use other
versions of them, build the game from its source with `python -m tools.package`.
pygame-ce brings SDL (zlib licence) and its libraries for fonts, pictures and sound, some under the
LGPL. Their terms and sources are listed in docs/licenses in pygame-ce's source.
"""


def write_licences(folder: Path, root: Path) -> None:
    folder.mkdir()
    (folder / "README.txt").write_text(_NOTE, "utf-8")
    shutil.copy(root / "LICENSE", folder / "minesweeper.txt")
    homes = map(Path, (sysconfig.get_path("stdlib"), sys.base_prefix))
    shutil.copy(
        next(path for home in homes for path in home.glob("LICENSE*")), folder / "python.txt"
    )
    wanted = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for package in (*_needed(wanted), distribution("pyinstaller")):
        _write_package(package, folder / package.name)
    _write_system_libraries(folder)


def _needed(requirements: list[str]) -> Iterator[Distribution]:
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            yield (package := distribution(each.name))
            yield from _needed(package.requires or [])


def _write_package(package: Distribution, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    keys = "Name", "Version", "License-Expression", "License", "Author", "Home-page", "Project-URL"
    lines = [f"{key}: {value}" for key in keys for value in package.metadata.get_all(key, [])]
    lines += [each for each in package.metadata.get_all("Classifier", []) if "License" in each]
    (folder / "SOURCES.txt").write_text("\n".join(lines) + "\n", "utf-8")
    texts = {
        file.read_binary(): "-".join(file.parts[-2:])
        for file in package.files or []
        if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc", ".pyi")
    }
    for text, name in texts.items():
        (folder / name).write_bytes(text)


def _write_system_libraries(folder: Path) -> None:
    """Those that Python itself was built against, where the system says under what terms."""
    bundled = {path.name for path in (folder.parent / "_internal").iterdir()}
    for listing in Path("/var/lib/dpkg/info").glob("*lib*.list") if sys.platform == "linux" else ():
        name = listing.stem.partition(":")[0]
        terms = Path("/usr/share/doc", name, "copyright")
        files = {Path(line).name for line in listing.read_text().splitlines() if ".so" in line}
        if bundled & files and terms.exists():
            shutil.copy(terms, folder / f"{name}.txt")
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        facts = json.loads(record.read_text("utf-8"))
        if bundled & {Path(file).name for file in facts["files"]}:
            terms = Path(facts.get("extracted_package_dir", "."), "info", "licenses")
            if terms.is_dir():
                shutil.copytree(terms, folder / facts["name"], dirs_exist_ok=True)
            else:
                (folder / f"{facts['name']}.txt").write_text(f"{facts.get('license')}\n", "utf-8")
