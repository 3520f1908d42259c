from collections import Counter

import numpy as np
import pytest
from PIL import Image

from minesweeper import BEGINNER, EXPERT, Level
from minesweeper.background.progress import CancelledError, watcher
from minesweeper.engine import Tile
from minesweeper.screenshots.reading import Grid
from minesweeper.screenshots.screenshot import grid_within, read_screenshot
from tools.screenshots.boards import made_up_screenshot
from tools.screenshots.samples import altered_copies
from tools.screenshots.scoring import Outcome, outcome_of, rows_of

from .pictures import FONTS, GREY_SKIN, NO_BOARDS, area_of, cells_showing, made_up


def rings_of_ones(shape, *mines):
    """An open board but for these mines, which lie well apart."""
    tiles = np.zeros(shape, np.int8)
    for row, col in mines:
        tiles[row - 1 : row + 2, col - 1 : col + 2] = 1
        tiles[row, col] = Tile.COVERED
    return tiles


def test_a_board_is_read_with_its_flags_and_its_place():
    sample = made_up(level=EXPERT, pitch=19.4)
    reading = read_screenshot(sample.pixels)
    assert rows_of(reading.tiles) == sample.rows
    assert reading.grid == pytest.approx(sample.grid, abs=1.5)
    assert not reading.doubtful
    assert not reading.is_cut


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 66), marks=pytest.mark.slow)])
def test_most_made_up_skins_are_read_and_none_is_wrong_in_silence(seeds):
    samples = (made_up(seed, Level(10, 13, 20), pitch=16 + seed % 23) for seed in seeds)
    outcomes = Counter(outcome_of(sample.pixels, sample.rows) for sample in samples)
    assert not outcomes[Outcome.SILENT]
    assert outcomes[Outcome.SURE] >= 0.8 * len(seeds)


def test_scaled_cropped_padded_and_compressed_copies_read_the_same():
    sample = made_up()
    copies = altered_copies(sample)
    assert [name for name in copies if not outcome_of(copies[name], sample.rows).is_right] == []


def test_cells_need_not_be_square():
    sample = made_up()
    stretched = sample.pixels[:, (np.arange(sample.pixels.shape[1] * 1.2) / 1.2).astype(int)]
    assert outcome_of(stretched, sample.rows).is_right


def test_a_large_picture_gives_a_grid_in_its_own_pixels():
    sample = made_up(level=BEGINNER)
    reading = read_screenshot(sample.pixels.repeat(8, 0).repeat(8, 1))
    assert reading.pixels.size / 3 > 5_000_000
    assert rows_of(reading.tiles) == sample.rows
    assert reading.grid[:4] == pytest.approx([8 * edge for edge in sample.grid[:4]], abs=12)


def test_question_marks_are_covered_cells():
    sample = made_up(on_mines=Tile.QUESTION)
    assert rows_of(read_screenshot(sample.pixels).tiles) == sample.rows


def test_a_new_board_is_all_covered():
    sample = made_up_screenshot(np.full((9, 9), Tile.COVERED, np.int8), GREY_SKIN, FONTS)
    assert rows_of(read_screenshot(sample.pixels).tiles) == ["." * 9] * 9


def test_a_number_that_no_layout_fits_is_doubtful():
    tiles = np.full((9, 9), Tile.COVERED, np.int8)
    tiles[1, 1:8], tiles[6, 3:5] = 2, (1, 6)  # a 6 needs two more than a 1 beside it can give
    reading = read_screenshot(made_up_screenshot(tiles, GREY_SKIN, FONTS).pixels)
    assert np.array_equal(reading.tiles, tiles)
    assert {(6, 3), (6, 4)} <= reading.doubtful
    assert min(row for row, _ in reading.doubtful) == 5


def test_a_number_that_is_scribbled_over_is_doubtful():
    sample = made_up()
    pixels, cell = sample.pixels.copy(), cells_showing(sample, "2")[3]
    pixels[area_of(sample.grid, cell)][9:15] = 255, 0, 255
    pixels[area_of(sample.grid, cell)][3:9] = 0
    assert cell in read_screenshot(pixels).doubtful


def test_a_hidden_number_is_worked_out_from_its_neighbours():
    tiles = rings_of_ones((9, 9), (2, 2), (6, 6))
    sample = made_up_screenshot(tiles, GREY_SKIN, FONTS)
    pixels = sample.pixels.copy()
    pixels[area_of(sample.grid, (1, 2))][7:16, 4:20] = 255, 160, 0
    reading = read_screenshot(pixels)
    assert np.array_equal(reading.tiles, tiles)
    assert reading.doubtful == {(1, 2)}


def test_a_flag_unlike_the_others_is_doubtful():
    sample = made_up()
    pixels, cell = sample.pixels.copy(), cells_showing(sample, "F")[0]
    middle = pixels[area_of(sample.grid, cell)][3:-3, 3:-3]
    middle[:] = middle[0, -1]
    middle[2:16, 4:6] = middle[2:9, 4:15] = 255, 0, 0
    reading = read_screenshot(pixels)
    assert reading.tiles[cell] == Tile.FLAG
    assert reading.doubtful == {cell}


def test_a_number_that_is_rubbed_out_is_doubtful():
    sample = made_up()
    for cell in cells_showing(sample, "1")[::9]:
        pixels = sample.pixels.copy()
        blank = sample.pixels[area_of(sample.grid, cells_showing(sample, "0")[0])]
        pixels[area_of(sample.grid, cell)] = blank
        assert cell in read_screenshot(pixels).doubtful


@pytest.mark.parametrize("cols", [11, 11.3, 11.7])
def test_half_a_board_is_cut_and_doubtful_along_the_cut(cols):
    sample = made_up()
    reading = read_screenshot(sample.pixels[:, : round(sample.grid.left + 24 * cols)])
    assert reading.is_cut
    assert reading.tiles.shape == (16, 11)
    assert reading.doubtful >= {(row, 10) for row in range(16)}
    assert [row[:10] for row in rows_of(reading.tiles)] == [row[:10] for row in sample.rows]


def test_a_cut_along_a_line_that_leaves_a_standard_size_is_seen():
    sample = made_up(level=EXPERT)
    reading = read_screenshot(sample.pixels[:, : round(sample.grid.left + 24 * 16)])
    assert reading.is_cut


def test_a_close_crop_of_a_standard_size_is_cut_if_its_numbers_need_more_cells():
    sample = made_up_screenshot(rings_of_ones((9, 12), (2, 2), (6, 4), (4, 9)), GREY_SKIN, FONTS)
    left, top, right, bottom = map(round, sample.grid.part(0, 0, 9, 9)[:4])
    reading = read_screenshot(sample.pixels[top:bottom, left:right])
    assert reading.tiles.shape == (9, 9)
    assert reading.is_cut


def test_a_whole_board_with_nothing_around_it_is_not_cut():
    sample = made_up()
    left, top, right, bottom = map(round, sample.grid[:4])
    pixels = sample.pixels[top:bottom, left:right]
    assert outcome_of(pixels, sample.rows) is Outcome.MARKED  # as it may be a part of Expert
    assert not read_screenshot(pixels).is_cut


def test_a_given_grid_is_read_as_it_is():
    sample = made_up()
    grid = sample.grid.part(2, 3, 12, 9)
    reading = read_screenshot(sample.pixels, grid)
    assert reading.grid == grid
    assert rows_of(reading.tiles) == [row[3:9] for row in sample.rows[2:12]]
    assert reading.is_cut


@pytest.mark.parametrize(
    "grid",
    [Grid(0, 0, 40, 30, 1, 1), Grid(-50, -50, 90, 90, 7, 2), Grid(500, 9, 501, 9, 3, 3)],
)
def test_any_given_grid_is_read_even_with_no_board_in_it(grid):
    noise = np.random.default_rng(1).integers(0, 256, (30, 40, 3), np.uint8)
    assert read_screenshot(noise, grid).tiles.shape == (grid.rows, grid.cols)


def test_a_grid_too_large_for_the_solver_is_refused():
    with pytest.raises(ValueError, match="a 999x999 board is too complex"):
        read_screenshot(made_up().pixels, Grid(0, 0, 99, 99, 999, 999))


@pytest.mark.parametrize("slips", [(-8, 7, 9, -6), (9, -9, -7, 8)])
def test_rough_corners_snap_to_the_lines(slips):
    sample = made_up(level=Level(12, 19, 35))
    grid = grid_within(sample.pixels, *np.add(sample.grid[:4], slips))
    assert grid == pytest.approx(sample.grid, abs=1.5)
    assert grid[4:] == (12, 19)


def test_corners_stay_where_there_are_no_lines():
    blank = np.zeros((300, 400, 3), np.uint8)
    assert grid_within(blank, 370, 200, 10, 20) == Grid(10, 20, 370, 200, 9, 18)
    assert grid_within(blank, 5, 5, 5, 5) == Grid(5, 5, 6, 6, 1, 1)


def test_reading_can_be_cancelled_half_way():
    def cancel(fraction):
        if fraction:
            raise CancelledError

    token = watcher.set(cancel)
    try:
        with pytest.raises(CancelledError):
            read_screenshot(made_up().pixels)
    finally:
        watcher.reset(token)


@pytest.mark.slow
def test_a_small_board_is_found_among_text_and_tables():
    desktop = Image.new("RGB", (1500, 1000), "teal")
    desktop.paste(NO_BOARDS["text"](), (0, 0))
    desktop.paste(NO_BOARDS["spreadsheet"](), (20, 520))
    sample = made_up(level=BEGINNER, pitch=17)
    desktop.paste(Image.fromarray(sample.pixels), (900, 300))
    assert outcome_of(np.asarray(desktop), sample.rows).is_right
