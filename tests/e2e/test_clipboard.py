"""A real X clipboard, which xclip owns."""

import numpy as np
from PIL import Image

from minesweeper.ui.scenes.routes import ShowMessage

from .conftest import until


def test_a_picture_too_large_for_one_message_is_pasted(desktop, tmp_path):
    """Asking xclip for text first would leave it hanging. The picture's end is cut off."""
    noise = np.random.default_rng(1).integers(0, 256, (900, 900, 3), np.uint8)
    Image.fromarray(noise).save(path := tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:-9999])
    desktop.start("xclip", "-quiet", "-selection", "clipboard", "-t", "image/png", path)
    desktop.launch()
    until(lambda: desktop.shows("difficulty"))
    desktop.key("ctrl+v")
    cause = "Cut short, damaged, or not a PNG, JPEG, WebP, GIF or BMP picture."
    desktop.twin.go(ShowMessage("Opening did not work", cause))
    until(lambda: desktop.shows(desktop.twin.rect("ok").inflate(0, 120)))
