"""Reading a board from a screenshot of any Minesweeper. No launch loads this package."""
