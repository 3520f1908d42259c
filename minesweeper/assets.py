"""Where the art, sounds and site are: in an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

IN_CHECKOUT = not (_PACKAGE / "sprites").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
SPRITES = ROOT / "sprites"
SOUNDS = ROOT / "sounds"
SITE = ROOT / "dist" / "web" if IN_CHECKOUT else ROOT / "web"  # once it has been built
