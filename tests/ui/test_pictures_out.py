"""A proof saved as a picture, and a game as a GIF."""

from itertools import product
from unittest import mock
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image, ImageSequence

from minesweeper import EXPERT, Game, Level, formats, solver
from minesweeper.desktop.pictures import fonts_without_window, to_gif, to_png
from minesweeper.formats import PositionFile, ReplayFile
from minesweeper.play.advice import hint_pages
from minesweeper.play.findings import Where
from minesweeper.play.playback import Playback
from minesweeper.ui.draw import Collage, Map, Picture, theme_of
from minesweeper.ui.draw.stamps import Cells, Text
from minesweeper.ui.geometry import Rect
from minesweeper.ui.pictures.film import Film
from minesweeper.ui.pictures.proof import proof_picture
from minesweeper.ui.pictures.sheet import Sheet
from minesweeper.ui.platform import Device
from minesweeper.ui.scenes.boards.wording import worded
from minesweeper.ui.scenes.routes import OpenReview

from ..helpers import SAMPLES, played
from .test_patience import held_up

LOOKS = fonts_without_window(), theme_of("night-sea", True)


def position(seed, level=EXPERT, rounds=3):
    """A game after a few rounds of opening all that is safe."""
    game = Game(level, seed=seed)
    game.open((4, 4), at=0)
    for _ in range(rounds):
        for cell in np.argwhere(solver.probabilities(game.position) == 0).tolist():
            game.open(tuple(cell), at=0)
    return PositionFile(game.position)


def letters(stamps):
    return "".join(each.text for each in stamps if isinstance(each, Text)).replace(" ", "")


def images(stamps):
    return [each for each in stamps if isinstance(each, Picture)]


@pytest.mark.parametrize(("seed", "rounds"), [*product(range(4), (1, 6)), (1, 40), (2, 40)])
def test_each_page_of_the_hint_has_a_panel_with_its_words_and_its_cells(seed, rounds):
    file = position(seed, rounds=rounds)
    first, *pages = (e for e in hint_pages(file.position, (), None) if type(e.finding) is not Where)
    size, stamps = proof_picture(file, *LOOKS)
    assert all(Rect((0, 0), size).contains(Rect(each.bounds)) for each in stamps)
    assert letters(stamps).startswith(worded(first, Device.MOUSE).title.replace(" ", ""))
    starts = [index for index, each in enumerate(stamps) if isinstance(each, Cells)]
    for page, start, end in zip(pages, starts, [*starts[1:], None], strict=True):
        block, *panel = stamps[start:end]
        title, text, *_ = worded(page, Device.MOUSE)
        assert (title + text).replace(" ", "").replace("✓", "") in letters(panel)
        is_cropped = block.shape != EXPERT.shape
        assert any(isinstance(each.image, Map) for each in images(panel)) == is_cropped
        ticks = [each for each in images(panel) if getattr(each.image, "name", "") == "check"]
        ticked = [each for each in ticks if Rect(block.bounds).contains(Rect(each.bounds))]
        assert bool(ticked) == any(not mark.mine for mark in page.marks.values())


def test_the_longest_proof_fits_a_phones_canvas():
    file = position(1, Level(9, 9, 20), rounds=0)
    first, *_, last = hint_pages(file.position, (), None)
    width, height = Sheet(file, [first, *[last] * 100], *LOOKS, False).picture().size
    assert width * height < 4096**2 and height < 3 * width


def test_only_a_doubtful_reading_has_a_warning():
    for is_doubtful in (True, False):
        stamps = proof_picture(position(1), *LOOKS, is_doubtful).stamps
        assert ("readfromascreenshot" in letters(stamps)) == is_doubtful


def export(player, record, kind):
    player.go(OpenReview(record))
    player.settle()
    player.key("w")
    player.click(kind)


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_review_exports_in_the_players_theme_and_says_where(player, data_dir, kind):
    player.store.settings.theme = "harbour"
    export(player, played("lost", ms=200), kind)
    assert "The file is" in player.text
    (path,) = (data_dir / "exports").iterdir()
    assert str(path) in player.text
    with Image.open(path) as image:
        ground = theme_of("harbour", True)["button"][:3]
        assert (image.format, image.convert("RGB").getpixel((0, 0))) == (kind.upper(), ground)


def test_a_win_has_no_proof_to_export(player):
    export(player, played(), "back")
    player.key("w")
    assert "gif" in player.controls and "png" not in player.controls


def test_a_cancelled_gif_stops_and_leaves_no_file(player, data_dir):
    player.go(OpenReview(played(ms=200_000)))
    player.settle()
    player.key("w")
    with mock.patch.object(Playback, "seek", autospec=True, side_effect=Playback.seek) as seek:
        with held_up(Film, "frames"):
            player.click("gif")
            player.click("back")
        player.settle()
    assert (player.screen, list((data_dir / "exports").iterdir())) == ("Review", [])
    assert seek.call_count < 10


def test_a_gif_has_every_frame_as_it_was_drawn(tmp_path):
    film = Film(ReplayFile(played("lost", ms=200)), *LOOKS)
    (path := tmp_path / "a.gif").write_bytes(to_gif(film))
    with Image.open(path) as gif:
        for shown, frame in zip(ImageSequence.Iterator(gif), film.frames(), strict=True):
            (png := tmp_path / "a.png").write_bytes(to_png(Collage(frame.size, frame.stamps)))
            with Image.open(png) as drawn:
                assert np.abs(np.array(shown.convert("RGB"), int) - drawn).max() < 40
            assert shown.info["duration"] == frame.ms


def sprites(frame):
    return [getattr(each.image, "name", "") for each in images(frame.stamps)]


def test_a_film_runs_in_real_time_from_a_covered_board_and_holds_its_end():
    record = played("lost", ms=1200)
    first, *running, last = Film(ReplayFile(record), *LOOKS).frames()
    assert sum(each.ms for each in running) == 1200 and last.ms >= 3000
    before, after = (next(s.tiles for s in e.stamps if type(s) is Cells) for e in (first, last))
    assert len(np.unique(before)) == 1 and np.array_equal(after, record.game.view())
    digits = "".join(name[7] for name in sprites(last) if name.startswith("digits/"))
    assert digits[::-1] == "1d20" + "10"  # the clock, with its dot, and the counter
    assert {"pointer", "faces/dead"} <= set(sprites(last))


def test_a_very_long_game_is_sped_up_and_says_so():
    frames = Film(ReplayFile(played(ms=86_400_000)), *LOOKS).frames()
    first, second = next(frames), next(frames)
    assert letters(first.stamps).startswith("288×") and second.ms == 100


@pytest.mark.slow
@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs MINESWEEPER_SAMPLES")
def test_the_slowest_players_expert_win_takes_under_8_mb(tmp_path):
    with ZipFile(SAMPLES / "players" / "player-q.zip") as games:
        path = games.extract(max(games.filelist, key=lambda each: each.file_size), tmp_path)
    file = formats.read(tmp_path / path)
    assert file.record.game.level == EXPERT
    assert len(to_gif(Film(file, *LOOKS))) < 8e6
