"""Reading the board in a screenshot: find its grid, read its cells, and check that they fit."""

from collections.abc import Iterable
from math import isqrt

from ..background import part_of_work, report_progress
from ..engine import BEGINNER, Level
from ..solver.work import MAX_CELLS, check_size
from ..text import tr
from .cells import Attempt, read_cells
from .extent import is_standard, whole_board
from .lattice import MOST_GRIDS, likely_grids
from .reading import Grid, LostGameError, Pixels, Reading


def read_screenshot(pixels: Pixels, grid: Grid | None = None) -> Reading:
    """The board in a picture, or whatever lies in `grid` if that is given.

    It raises a `ValueError` for a lost game, for a grid too large for the solver, and when it has
    to find the board and there is none.
    """
    report_progress(0)
    if grid:
        check_size(Level(grid.rows, grid.cols, 0))
        attempt: Attempt | None = read_cells(pixels, grid)
    else:
        grids = (
            whole_board(pixels, found) for found in likely_grids(pixels) if _fits_solver(found)
        )
        attempt = _best_attempt(pixels, grids)
    if not attempt:
        raise ValueError(tr("no board was found in this picture"))
    if attempt.mines > 1 and _is_board(attempt):
        raise LostGameError(tr("this game is over: its mines are showing"))
    return attempt.reading


def grid_within(pixels: Pixels, left: float, top: float, right: float, bottom: float) -> Grid:
    """The grid whose corners are near these, which were placed roughly.

    If no lines are found there, it keeps the corners and has nearly square cells.
    """
    height, width = pixels.shape[:2]
    left, right = sorted(min(max(x, 0), width) for x in (left, right))
    top, bottom = sorted(min(max(y, 0), height) for y in (top, bottom))
    x, y = int(left), int(top)

    def snapped(found: Grid) -> Grid:
        found = Grid(found.left + x, found.top + y, found.right + x, found.bottom + y, *found[4:])
        first_row, last_row = (round((at - found.top) / found.cell_height) for at in (top, bottom))
        first_col, last_col = (round((at - found.left) / found.cell_width) for at in (left, right))
        return found.part(first_row, first_col, last_row, last_col)

    grids = [snapped(found) for found in likely_grids(pixels[y : int(bottom), x : int(right)])]
    if attempt := _best_attempt(pixels, grids):
        return attempt.reading.grid
    if grids and _fits_solver(grids[0]):
        return grids[0]
    shorter, longer = sorted((right - left, bottom - top))
    side = max(shorter / BEGINNER.rows, longer / isqrt(MAX_CELLS), 1)
    rows, cols = (max(1, round(length / side)) for length in (bottom - top, right - left))
    return Grid(left, top, max(right, left + 1), max(bottom, top + 1), rows, cols)


def _best_attempt(pixels: Pixels, grids: Iterable[Grid]) -> Attempt | None:
    """Of the grids that hold a board, the one with the most numbers that fit together."""
    best = None
    for tried, grid in enumerate(filter(_fits_solver, grids), 1):
        with part_of_work(tried / (MOST_GRIDS + 1)):
            attempt = read_cells(pixels, grid)
        # A less likely grid has to be clearly better.
        if _is_board(attempt) and (not best or _merit(attempt) > _merit(best) + best.numbers / 10):
            best = attempt
            is_whole = not best.clashes and not best.reading.is_cut
            if is_whole and best.unsure < best.numbers / 5:
                break
    return best


def _fits_solver(grid: Grid) -> bool:
    return grid.rows * grid.cols <= MAX_CELLS


def _merit(attempt: Attempt) -> float:
    return attempt.numbers - 2 * attempt.clashes - attempt.unsure / 4


def _is_board(attempt: Attempt) -> bool:
    """Whether the cells are clear and most numbers fit. With no number, the size must be usual."""
    reading, cells = attempt.reading, attempt.reading.tiles.size
    if not attempt.numbers:
        return is_standard(reading.grid) and not attempt.unsure and not reading.is_cut
    # Odds can be written on most cells, but then the rest show many numbers, of several kinds.
    has_many = attempt.numbers >= 20 and all((reading.tiles == n).any() for n in (1, 2, 3))
    is_clear = has_many or attempt.unsure - attempt.mines < min(cells / 3, 3 * attempt.numbers + 5)
    # In a sudoku or a table, the empty cells look just like those with numbers.
    is_table = attempt.odd > 0.9 * (cells - attempt.numbers - attempt.unsure)
    return is_clear and attempt.clashes < (1 if is_table else attempt.numbers / 3)
