"""The position in a picture, for a command: it cannot ask, so it says what is missing or unsure."""

from collections.abc import Iterator

from ..formats.content import PictureFile, PositionFile, check_layout
from ..solver.odds.reading import NoLayoutError
from ..solver.proof.legend import places
from ..text import tr, translatable, trn

_CUT = translatable(
    "the board seems to go on past the picture's edge; if it is whole, give its total of mines "
    "with --mines N"
)
_NOT_STANDARD = translatable(
    "{rows}x{cols} is no standard size: give the board's total of mines with --mines N"
)


def position_in(picture: PictureFile) -> PositionFile:
    """The position that was read. Raises `ValueError` if it has no total, or no layout fits it."""
    reading = picture.reading
    if picture.total is None:
        rows, cols = reading.tiles.shape
        raise ValueError(tr(_CUT if reading.is_cut else _NOT_STANDARD, rows=rows, cols=cols))
    try:
        return check_layout(PositionFile.of(reading.tiles, picture.total))
    except NoLayoutError as error:
        if reading.is_cut:
            cause = tr("no layout fits, as the board seems to go on past the picture's edge")
            raise ValueError(cause) from None
        raise ValueError(
            tr(
                "{cause}; give the right total with --mines N, or correct a misread cell with "
                '"minesweeper open"',
                cause=error,
            )
        ) from None


def doubts(picture: PictureFile) -> Iterator[str]:
    """Yield a sentence for each reason not to trust a reading."""
    if picture.reading.is_cut:
        yield tr("The board seems to go on past the picture's edge, so any proof may be wrong.")
    if cells := sorted(picture.reading.doubtful):
        yield trn(
            "{count} cell is doubtful, so check it against the picture: {cells}",
            "{count} cells are doubtful, so check them against the picture: {cells}",
            len(cells),
            cells=places(cells),
        )
