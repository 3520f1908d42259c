"""`export` to a proof's picture and to a GIF."""

import os
import subprocess
import sys

import pytest
from PIL import Image

from minesweeper import Level, formats
from minesweeper.formats.link import position_link

from ..helpers import played
from .test_pictures import SMALL, picture  # noqa: F401

POSITION = "\n".join(["mines: 3", *SMALL])


def test_a_position_its_link_and_a_sure_reading_give_one_picture(run, picture, tmp_path):  # noqa: F811
    def exported(source):
        out = tmp_path / "out.png"
        assert run("export", source, out, "--mines", 3, "--force")[0] == 0
        return out.read_bytes()

    (text := tmp_path / "a.txt").write_text(POSITION)
    link = position_link(formats.parse(POSITION), "")
    assert exported(text) == exported(link) == exported(picture(SMALL))
    assert (
        exported(text) != exported(picture(SMALL, [(0, 0)])) == exported(picture(SMALL, (), True))
    )


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_it_needs_no_display_and_takes_the_players_theme(store, tmp_path, kind):
    store.save(played("lost", ms=100))
    store.settings.theme = "classic"
    store.flush()
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    out = tmp_path / f"a.{kind}"
    command = sys.executable, "-m", "minesweeper", "export", "1", out
    done = subprocess.run(command, env=env | {"SDL_VIDEODRIVER": "none"}, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    with Image.open(out) as image:
        assert image.convert("RGB").getpixel((0, 0)) == (0xD0, 0xD0, 0xD0)


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_a_picture_of_an_unfinished_game_costs_its_rank(store, run, tmp_path, kind):
    store.save(played("unfinished", ms=100))
    status, _, error = run("export", 1, tmp_path / f"a.{kind}")
    assert status == 0 and "cannot rank" in error and not store.load(1).can_rank


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (formats.parse("S..*\n...."), "png", "a board has no open cell"),
        (formats.ReplayFile(played()), "png", "every safe cell is open"),
        (formats.parse(POSITION), "gif", "only a game can be saved as a GIF"),
        (formats.ReplayFile(played("lost", level=Level(9, 161, 300))), "gif", "at most 120x160"),
        (formats.parse(POSITION), "jpg", ".png, .gif"),
    ],
)
def test_what_cannot_be_drawn_gets_one_line_and_no_file(run, tmp_path, content, kind, cause):
    source = tmp_path / ("a.rawvf" if isinstance(content, formats.ReplayFile) else "a.txt")
    formats.write(content, source)
    status, _, error = run("export", source, out := tmp_path / f"a.{kind}")
    assert (status, error.count("\n"), out.exists()) == (2, 1, False) and cause in error
