"""Where the art and the sounds are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

IN_CHECKOUT = not (_PACKAGE / "sprites").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
SPRITES = ROOT / "sprites"
SOUNDS = ROOT / "sounds"
