"""Telling the rows of cells from the captions and titles beside them."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from ..engine import LEVELS, check_shape
from ..text import tr, translatable, trn
from .captions import Caption, caption_of, check_sides
from .content import FormatError
from .typed import NO_KNOWN_FORMAT, TypedLine, typed_lines

COVERS = "?HX#"  # what others write for a covered cell
_BOARD, _OWN_POSITION = "*.S", "012345678.F"
_POSITION = _OWN_POSITION + COVERS
_STRANGE = {
    _BOARD: translatable("line {line}: unknown character {character}; a board has * . and S"),
    _POSITION: translatable(
        "line {line}: unknown character {character}; a position has 0 to 8, F, "
        "and . ? H x or # for a covered cell"
    ),
}
_DECORATION = re.compile("===+|```[A-Z]*")  # an underlined title, or a code fence
# Letters that cells are typed with, rightly or wrongly, do not make a word by themselves.
_WORD = re.compile(r"(?![FSXO]{3}|[FHX]{3})([^\W\d_])(?!\1\1)[^\W\d_]{2}")
_PLAIN_ROW = re.compile(r"^(?=.*[.*?#H])[ 0-8.*?#FHSX]{4,}+\r?$", re.MULTILINE | re.IGNORECASE)
_BARE_SIZE = re.compile(r"\d{1,4}(X\d{1,9}){1,2}")
_BARE_NUMBERS = re.compile(r"\s*+(?:[1-9]\d{0,2}\b\s*+){1,3}")


class Sheet(NamedTuple):
    """A board or position text, split into its rows, captions and titles.

    The rows are a rectangle of known characters.
    """

    is_board: bool
    rows: list[TypedLine]
    captions: list[Caption]
    titles: list[TypedLine]


def sheet_of(text: str) -> Sheet:
    """Split a board or position text into rows, captions and titles. Raises `FormatError`."""
    everything = typed_lines(text)
    lines = [line for line in everything if not _DECORATION.fullmatch(line.text)]
    captions = _captions(lines)
    lines = [line for line in lines if line.number not in captions]
    counts = (at for at, each in captions.items() if each.totals or each.left is not None)
    count_at = next(counts, 0)
    alphabet = _alphabet(lines, has_count=bool(count_at))
    top = _top_row(lines, alphabet, count_at)
    titles, rows = lines[:top], lines[top:]
    if not rows:
        raise FormatError(
            tr("no rows of cells follow the mine count") if count_at else tr(NO_KNOWN_FORMAT)
        )
    _check_unbroken(rows, everything, captions)
    if alphabet == _POSITION and all(_fits(row, alphabet) for row in rows):
        _check_no_gaps(rows)
    _check_rectangle(rows, alphabet)
    check_sides(list(captions.values()), (len(rows), len(rows[0].text)))
    return Sheet(alphabet == _BOARD, rows, list(captions.values()), titles)


def has_rows(text: str) -> bool:
    """Whether a text has lines that are plainly rows of cells, whatever is wrong with the rest."""
    return len(_PLAIN_ROW.findall(text)) > 1


def _fits(line: TypedLine, alphabet: str) -> bool:
    """Whether every character of a line is in the alphabet."""
    return not line.text.lstrip(alphabet)


def _captions(lines: list[TypedLine]) -> dict[int, Caption]:
    """The lines that state a size or a mine count, by line number.

    As x is also a covered cell, "3x2" may be a size or a row.
    """
    clean = [line for line in lines if _fits(line, _POSITION + _BOARD)]
    sizes = {line.number for line in clean if _BARE_SIZE.fullmatch(line.text)}
    plain = [line for line in clean if line.number not in sizes] or clean
    width = len(plain[-1].text) if plain else 0
    rows = {line.number for line in clean if len(line.text) == width or line.number not in sizes}
    full = [line for line in clean if len(line.text) == width]
    if full and full[0].number in sizes and _is_size(full[0], full[1:]):
        rows.remove(full[0].number)
    found = (caption_of(line) for line in lines if line.number not in rows)
    return {caption.line: caption for caption in found if caption}


def _is_size(top: TypedLine, rows: list[TypedLine]) -> bool:
    """Whether a line such as "5x5x3", as long as the rows below it, is their size and no row."""
    width, sides = len(top.text), [int(side) for side in top.text.split("X")[:2]]
    if sides[0] == width > 3:  # a row cannot begin so, as a corner shows 3 at most
        return True
    if sorted(sides) != sorted((width, len(rows))):
        return False
    if width == 3 and any("X" in row.text for row in rows):
        raise FormatError(
            tr("line {line} may be a size or a row; write ? for x in the rows", line=top.number)
        )
    return True


def _alphabet(lines: list[TypedLine], has_count: bool) -> str:
    """The characters of a board or those of a position, whichever most rows speak for.

    A typo is then named in the right terms.
    """
    rows = [set(line.text) for line in lines if not _WORD.search(line.text)]
    board, position = (
        sum(bool(row & set(own) - {"."}) for row in rows) for own in (_BOARD, _OWN_POSITION)
    )
    if board or position:
        return _BOARD if (board, not has_count) > (position, has_count) else _POSITION
    if has_count or (rows and rows[-1] <= set(COVERS)):
        return _POSITION
    shape = (len(rows), len(lines[-1].text)) if rows else None
    return _POSITION if any(level.shape == shape for level in LEVELS) else _BOARD


def _top_row(lines: list[TypedLine], alphabet: str, count_at: int) -> int:
    """The index of the first line that is a row, or looks like a mistyped one."""
    clean = [line for line in lines if _fits(line, alphabet)]
    if not clean:  # every row has a typo, or there is none
        return next(
            (at for at, line in enumerate(lines) if _looks_like_row(line, lines[-1])), len(lines)
        )
    width = len(clean[-1].text)
    rows = [line.text for line in clean if len(line.text) == width]
    used = set().union(*rows)
    cells = set(alphabet) - (set(COVERS) - used)  # above dots, "### 1" is a heading
    for index, line in enumerate(lines):
        length, known = len(line.text), sum(map(line.text.count, cells))
        is_near = abs(length - width) <= 1
        is_above_count = line.number < count_at < clean[-1].number
        if _names_columns(line, rows):
            is_row = True  # and so refused, lest the rows' numbers be taken for cells
        elif _WORD.search(line.text):
            is_row = is_near and 3 * known >= 2 * length
            if alphabet == _POSITION and length == width and not is_above_count:
                is_row |= _has_few_letters(line)
        elif is_above_count:
            typos = 1 if "." in line.text else 0
            is_row = length == width and known + typos >= length
        elif not count_at and length < width - 1 and _BARE_NUMBERS.fullmatch(line.spaced):
            is_row = False  # a title, and one that may give the count
        else:
            is_row = length == width or 2 * known >= length
            is_row |= _fits(line, alphabet) and (is_near or "." not in used)
        if is_row:
            return index
    return len(lines)


def _names_columns(line: TypedLine, rows: list[str]) -> bool:
    """Whether a line labels the columns "ABC…", above rows that each begin with a digit."""
    return line.text == ascii_uppercase[: len(rows[0]) - 1] and all(
        row[0].isdigit() for row in rows
    )


def _has_few_letters(line: TypedLine) -> bool:
    """Whether a line has at most two different letters besides F, as "UUM" or "1BBU" has.

    Those are some program's marks for cells, and hardly a word.
    """
    return sum(char.isalpha() for char in set(line.text) - {"F"}) <= 2


def _looks_like_row(line: TypedLine, row: TypedLine) -> bool:
    """Whether a line with unknown characters is still a row, by its cells or by its length."""
    known = sum(map(line.text.count, _OWN_POSITION + _BOARD))
    if _WORD.search(line.text) and not _has_few_letters(line):
        return 3 * known >= 2 * len(line.text)
    return (line != row and len(line.text) == len(row.text)) or 3 * known >= len(line.text)


def _check_unbroken(
    rows: list[TypedLine], lines: list[TypedLine], captions: dict[int, Caption]
) -> None:
    """Raise `FormatError` if a fence or a caption divides the rows, as between two boards.

    Rows in our own marks may have a lone count among them, and so may any rows whose size is
    stated.
    """
    own = not any(cover in row.text for row in rows for cover in COVERS)
    vouched = (own and len(captions) == 1) or any(each.sides for each in captions.values())
    for line in lines:
        parts = _DECORATION.fullmatch(line.text) or (line.number in captions and not vouched)
        if parts and rows[0].number < line.number < rows[-1].number:
            raise FormatError(
                tr("line {line} divides the rows, but a text holds one board", line=line.number)
            )


def _check_no_gaps(rows: list[TypedLine]) -> None:
    """Raise `FormatError` if the rows use a space as a cell.

    They do if they line up only with their spaces, and have no 0.
    """
    if len({len(row.spaced) for row in rows}) > 1 or any("0" in row.text for row in rows):
        return
    for row in rows:
        if re.sub(r"\S", ".", row.spaced) != re.sub(r"\S", ".", rows[0].spaced):
            raise FormatError(
                tr("line {line}: a space is not a cell; write an open zero as 0", line=row.number)
            )


def _check_rectangle(rows: list[TypedLine], alphabet: str) -> None:
    """Raise an error unless the rows have known characters, one length and an allowed size."""
    first = rows[0]
    for number, _, text in rows:
        if strange := text.lstrip(alphabet):
            raise FormatError(tr(_STRANGE[alphabet], line=number, character=repr(strange[0])))
        if len(text) != len(first.text):
            raise FormatError(
                trn(
                    "line {line} has {count} cell, but line {first} has {width}",
                    "line {line} has {count} cells, but line {first} has {width}",
                    len(text),
                    line=number,
                    first=first.number,
                    width=len(first.text),
                )
            )
    check_shape((len(rows), len(first.text)))
