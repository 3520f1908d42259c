"""Boards in the links and codes of other programs, anywhere in a text.

None of them has a checksum, so each is held to its exact length: a piece that is missing must never
give another board.
"""

import html
import json
import re
from base64 import b64decode
from urllib.parse import unquote

import numpy as np

from ..engine import BEGINNER, EXPERT, INTERMEDIATE, LEVELS, Board, check_shape
from ..text import tr, translatable
from .content import BoardFile, FormatError
from .mbf import has_mbf_length, parse_mbf
from .typed import INVISIBLE

MAX_SEARCHED = 1_000_000  # characters; the code of the largest board takes under half

_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*+(?:\r\n?|\n)[ \t>]*")  # with mail's marks of quotation

_QUERY = re.compile(r"(?<![a-z0-9])[bm]\n?=[\w=&.\n-]*", re.ASCII)
_PIECES = re.compile(r"\n?[0-9a-z]+(?:\n[0-9a-z]+)*")
_SHAPES = {"1": BEGINNER.shape, "2": INTERMEDIATE.shape, "3": EXPERT.shape}

_BASE64 = re.compile(r"(?<![A-Za-z0-9])eyJ[A-Za-z0-9+/\s]*")

_HEX_WORD = r"(?:0x)?(?:[0-9a-f]\n?[0-9a-f])+(?![0-9a-z])"
_HEX = re.compile(rf"(?<![0-9a-z]){_HEX_WORD}(?:[\s,]+{_HEX_WORD})*")
_PLAIN_WORDS = re.compile("^(?:[a-f]+ ){1,3}|(?: [a-f]+){1,3}$")  # such as "be" or "face"
_DIGIT_ROWS = re.compile(r"[0-8f]+(?:\n+[0-8f]+)+")

_BAD_EXPORT = translatable("the code from minesweeperonline.com is cut short or altered")
_WITHOUT_BOARD = {
    "z3jpze9i|dyawrpym|ncmlkt2jq": _BAD_EXPORT,  # "gridObj" in Base64, at each of its three offsets
    r"minesweeper\.online/": translatable(
        "a link to minesweeper.online holds no board: take a screenshot of the game, and open that"
    ),
    r"pttacgfans\.github\.io/|llamasweeper\.com/": translatable(
        "the link is cut short, or holds no board: it needs both b= and m="
    ),
}


def board_in(text: str) -> BoardFile | None:
    """The board of a code in a text; None if it has no code. Raises `ValueError` for a bad one."""
    if "\0" in text:  # no text at all
        return None
    text = html.unescape(html.unescape(unquote(unquote(text))))
    text = _LINE_BREAK.sub("\n", INVISIBLE.sub("", text).replace("\\&", "&"))
    small = text.lower()
    if found := _from_query(small) or _from_export(text) or _from_hex(small):
        return found
    for site, cause in _WITHOUT_BOARD.items():
        if re.search(site, small):
            raise FormatError(tr(cause))
    return None


def has_code(text: str) -> bool:
    """Whether a text holds a code, be it whole or not."""
    try:
        return board_in(text) is not None
    except ValueError:
        return True


# PTTACG's ZiNi calculator and LlamaSweeper


def _from_query(text: str) -> BoardFile | None:
    """The board of the first whole `b=…&m=…`. A chat may show a link cut, and then in full."""
    errors = []
    for query in _QUERY.findall(text):
        fields = (field.partition("=") for field in reversed(query.split("&")))
        values = {key.strip(): value for key, _, value in fields}
        if (size := re.match(r"\s?\d[\d\n]{0,8}", values.get("b", ""))) and "m" in values:
            try:
                return BoardFile(_query_board(size[0].replace("\n", ""), values["m"]))
            except ValueError as error:
                errors.append(error)
    if errors:
        raise errors[0]
    return None


def _query_board(size: str, value: str) -> Board:
    """The board of a link's `b` and `m`. The latter may go on over several lines, or into words.

    PTTACG pads only the height, so "916" is 9 wide and 16 high.
    """
    half = len(size) // 2
    rows, cols = _SHAPES.get(size) or (int(size[half:]), int(size[:half] or 0))
    check_shape((rows, cols))
    length, code, piece = -(-rows * cols // 5), "", ""
    pieces = found[0].split() if (found := _PIECES.match(value)) else [""]
    for piece in pieces:
        if len(code := code + piece) >= length:
            break
    if len(code) == length and max(code) <= "v":
        digits = np.array([int(digit, 32) for digit in code], np.uint8)
        bits = np.unpackbits(digits[:, None], axis=1)[:, 3:].ravel()
        board = Board(bits[: rows * cols].reshape(rows, cols))
        # A word on the line below a cut link could fill it up, but hardly to a standard total.
        may_be_word = piece != code and piece.isalpha() and board.level not in LEVELS
        if not (may_be_word or bits[rows * cols :].any()):
            return board
    raise FormatError(
        tr(
            "the link is cut short or altered: on a {rows}x{cols} board, m= takes {length} "
            "characters from 0 to v",
            rows=rows,
            cols=cols,
            length=length,
        )
    )


# minesweeperonline.com


def _from_export(text: str) -> BoardFile | None:
    """The board of the first Base64 of JSON. Any words after it decode to noise past its end."""
    if not (found := _BASE64.search(text)):
        return None
    code = "".join(found[0].split())
    data = b64decode(code + "A" * (-len(code) % 4)).decode("latin_1")
    try:
        game, _ = json.JSONDecoder().raw_decode(data)
        if not game.keys() & {"gridObj", "numRows"}:
            return None
        # A cell that was opened or marked is a list, which begins with its value.
        grid = [[c[0] if isinstance(c, list) else c for c in row] for row in game["gridObj"]]
        board = Board(np.array(grid, int)[1:-1, 1:-1] < 0)
        stated = game["numRows"], game["numCols"], game["numMines"]
        if stated == (*board.level.shape, board.level.mines):
            return BoardFile(board)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        pass
    raise FormatError(tr(_BAD_EXPORT))


# MBF in hexadecimal


def _from_hex(text: str) -> BoardFile | None:
    """The board of the first hex digits that are MBF, or can hardly be anything else."""
    if re.fullmatch(r"[0-9a-f]{9}(?:[0-9a-f]{2})*+", text.strip()):
        raise FormatError(tr("cut short or not MBF: an odd number of hex digits"))
    for run in _HEX.findall(text):
        if _DIGIT_ROWS.fullmatch(run):  # a position that lacks its total
            continue
        words = [re.sub("0x|\n", "", word) for word in re.findall(_HEX_WORD, run)]
        if not has_mbf_length(data := bytes.fromhex("".join(words))):
            data = bytes.fromhex(_PLAIN_WORDS.sub("", " ".join(words)))
        is_whole = has_mbf_length(data) and len(data) > 4
        is_alone = run == text.strip() and len(data) > 4
        if is_whole or is_alone or len(words) >= 6:
            return parse_mbf(data)
    return None
