"""Reading the board in a screenshot: find its grid, read its cells, and check that they fit."""

from ..background import part_of_work, report_progress
from ..engine import Level
from ..solver.work import MAX_CELLS, check_size
from ..text import tr
from .cells import Attempt, read_cells
from .extent import is_standard, whole_board
from .lattice import bordered_grids
from .reading import Grid, Pixels, Reading

_TRIES = 5  # sizes of cell


def read_screenshot(pixels: Pixels, grid: Grid | None = None) -> Reading:
    """The board in a picture, or whatever lies in `grid` if that is given.

    It raises a `ValueError` for a lost game, for a grid too large for the solver, and when it has
    to find the board and there is none.
    """
    report_progress(0)
    if grid:
        check_size(Level(grid.rows, grid.cols, 0))
    attempt = read_cells(pixels, grid) if grid else _best_attempt(pixels)
    if not attempt:
        raise ValueError(tr("no board was found in this picture"))
    if attempt.mines > 1 and _is_board(attempt):
        raise ValueError(tr("this game is over: its mines are showing"))
    return attempt.reading


def grid_within(pixels: Pixels, left: float, top: float, right: float, bottom: float) -> Grid:
    """The grid whose corners are near these, which were placed roughly.

    If no lines are found there, it keeps the corners and has nearly square cells.
    """
    height, width = pixels.shape[:2]
    left, right = sorted(min(max(x, 0), width) for x in (left, right))
    top, bottom = sorted(min(max(y, 0), height) for y in (top, bottom))
    x, y = int(left), int(top)
    found = bordered_grids(pixels[y : int(bottom), x : int(right)], _TRIES)
    if (cells := next(found, None)) is None:
        side = max(min(right - left, bottom - top) / 9, max(right - left, bottom - top) / 100, 1)
        rows, cols = (max(1, round(length / side)) for length in (bottom - top, right - left))
        return Grid(left, top, max(right, left + 1), max(bottom, top + 1), rows, cols)
    cells = Grid(cells.left + x, cells.top + y, cells.right + x, cells.bottom + y, *cells[4:])
    first_row, last_row = (round((at - cells.top) / cells.cell_height) for at in (top, bottom))
    first_col, last_col = (round((at - cells.left) / cells.cell_width) for at in (left, right))
    return cells.part(first_row, first_col, last_row, last_col)


def _best_attempt(pixels: Pixels) -> Attempt | None:
    """Of the grids that hold a board, the one with the most numbers that fit together."""
    boards = []
    for tried, grid in enumerate(bordered_grids(pixels, _TRIES), 1):
        if grid.rows * grid.cols > MAX_CELLS:
            continue
        with part_of_work(tried / (_TRIES + 1)):
            attempt = read_cells(pixels, whole_board(pixels, grid))
        if _is_board(attempt):
            boards.append(attempt)
            if attempt.numbers and not attempt.clashes and attempt.unsure < attempt.numbers / 10:
                break
    return max(boards, key=lambda each: each.numbers - 3 * each.clashes, default=None)


def _is_board(attempt: Attempt) -> bool:
    """Whether most cells are clear and most numbers fit. With no number, the size must be usual."""
    grid = attempt.reading.grid
    if not attempt.numbers:
        return is_standard(grid) and not attempt.unsure and not attempt.reading.is_cut
    is_clear = attempt.unsure - attempt.mines < max(grid.rows * grid.cols / 4, attempt.numbers * 3)
    return is_clear and attempt.clashes < attempt.numbers / 3
