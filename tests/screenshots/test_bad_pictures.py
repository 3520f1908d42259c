import numpy as np
import pytest
from PIL import Image

from minesweeper.engine import Tile, cells_in
from minesweeper.screenshots.screenshot import read_screenshot
from tools.screenshots.scoring import Outcome, outcome_of

from .pictures import NO_BOARDS, made_up

QUICK = "blank", "one pixel", "tiny", "a thread", "noise", "scenery", "sudoku"


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in NO_BOARDS]
)
def test_a_picture_with_no_board_is_refused(name):
    with pytest.raises(ValueError, match=r"^no board was found in this picture$"):
        read_screenshot(np.asarray(NO_BOARDS[name]()))


def test_a_lost_game_is_refused():
    with pytest.raises(ValueError, match=r"^this game is over: its mines are showing$"):
        read_screenshot(made_up(on_mines=Tile.MINE).pixels)


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [0.7, 2, 10])
def test_a_crooked_photograph_of_a_board_is_never_wrong_in_silence(degrees):
    sample = made_up()
    crooked = Image.fromarray(sample.pixels).rotate(degrees, Image.Resampling.BILINEAR)
    assert outcome_of(np.asarray(crooked), sample.rows) is not Outcome.SILENT


def test_a_part_of_a_board_with_a_standard_size_has_no_sure_number_on_its_edge():
    sample, checked = made_up(), 0
    for top, left in ((0, 7), (7, 0), (3, 3), (7, 7)):
        x, y, right, bottom = map(round, sample.grid.part(top, left, top + 9, left + 9)[:4])
        reading = read_screenshot(sample.pixels[y:bottom, x:right])
        edge = np.pad(np.zeros(np.subtract(reading.tiles.shape, 2), bool), 1, constant_values=True)
        numbers = set(cells_in(edge & (reading.tiles <= 8)))
        assert reading.is_cut or numbers <= reading.doubtful
        checked += bool(numbers) and not reading.is_cut
    assert checked


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (5, 1), (2, 2), (2, 5)])
def test_corners_around_a_sliver_of_a_board_give_a_doubtful_reading(shape):
    sample = made_up()
    reading = read_screenshot(sample.pixels, sample.grid.part(3, 3, 3 + shape[0], 3 + shape[1]))
    assert (reading.tiles.shape, bool(reading.doubtful)) == (shape, True)
