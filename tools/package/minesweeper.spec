# PyInstaller's recipe. A folder starts as fast as the installed game, and one file unpacks itself first.
import os
import sys
from pathlib import Path
from pkgutil import iter_modules

import font_source_sans_pro
import PIL


def is_needless_plugin(name):
    """Whether a module of Pillow's is for a kind of file that the game never meets. EXIF is TIFF."""
    kinds = "Bmp", "Gif", "Jpeg", "Mpo", "Png", "Tiff", "WebP"
    return name.endswith("ImagePlugin") and name.removesuffix("ImagePlugin") not in kinds


root = Path(SPECPATH).parents[1]
fonts = Path(font_source_sans_pro.font_directory)
weights, windows = ("Regular", "Semibold", "Bold", "Black"), sys.platform == "win32"
found = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    pathex=[str(root)],
    # The command line imports some of its modules by name.
    hiddenimports=[f"minesweeper.cli.{path.stem}" for path in root.glob("minesweeper/cli/[!_]*.py")],
    datas=[
        *((str(root / name), f"minesweeper/{name}") for name in ("sprites", "sounds")),
        *((str(root / "minesweeper" / n), f"minesweeper/{n}") for n in ("locale", "learn/syllabus")),
        (str(root / "minesweeper/screenshots/*.npz"), "minesweeper/screenshots"),
        *((str(fonts / f"SourceSansPro-{w}.ttf"), "font_source_sans_pro/files") for w in weights),
    ],
    excludes=[
        *("tkinter", "scipy", "setuptools", "pkg_resources", "psutil", "readline"),
        *("ssl", "_ssl", "_hashlib", "pytest", "hypothesis", "yaml", "rich", "_uuid"),
        *(f"PIL.{name}" for name in ("_avif", "_imagingcms", "_imagingft", "_imagingtk", "ImageTk", "ImageQt")),
        *(f"PIL.{each.name}" for each in iter_modules(PIL.__path__) if is_needless_plugin(each.name)),
        *("pyodide", "minesweeper.background.turns"),
    ],
)
# Every desktop has these, and its graphics driver may need newer ones than ours.
found.binaries = [each for each in found.binaries if not each[0].startswith(("libstdc++", "libgcc_s"))]
# pygame's default font is under the GPL, and the game never draws with it.
found.datas = [each for each in found.datas if not each[0].endswith("freesansbold.ttf")]
Path(DISTPATH, "modules.txt").write_text(" ".join(each[0] for each in found.pure), "utf-8")
code, icon = PYZ(found.pure), os.environ["MINESWEEPER_ICON"] if windows else None


def program(name, console):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a double click opens the one without a console, and a prompt prefers the one with.
programs = [program("minesweeper", False), *([program("prompt", True)] if windows else [])]
COLLECT(*programs, found.binaries, found.datas, name="minesweeper")
