"""Boards in the links and codes of other programs."""

import html
import json
import re
from base64 import b64encode
from random import Random
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import BEGINNER, EXPERT, Board, Level
from minesweeper.formats import BoardFile, FormatError, PositionFile, parse, to_text
from minesweeper.formats.mbf import to_mbf

from ..helpers import board

BOARD = board(
    "*........ ..*...*.. .*.....*. ......... *.*.....* ...*.*... ......... ......... ........."
)
QUERY = "b=1&m=g08h0g0a12g000000"
HEX = "09 09 00 0a 00 00 02 01 06 01 01 02 07 02 00 04 02 04 08 04 03 05 05 05"


def as_link(board):
    rows, cols = board.level.shape
    bits = "".join(str(int(mine)) for mine in board.mines.flat) + "0000"
    mines = "".join(np.base_repr(int(five, 2), 32) for five in re.findall(".{5}", bits)).lower()
    width = len(str(max(rows, cols)))
    return (
        f"https://llamasweeper.com/#/game/board-editor?b={cols:0{width}}{rows:0{width}}&m={mines}"
    )


def as_hex(board):
    return to_mbf(BoardFile(board)).hex(" ")


def as_export(board, **changes):
    """As minesweeperonline.com writes a game in which the zeros are open and mines are flagged."""
    grid = np.pad(board.counts.astype(int) - 10 * board.mines, 1, constant_values=1).tolist()
    states = {0: [0, 1, 0, 0], -9: [-9, 0, 1, 0]}
    game = dict(zip(("numRows", "numCols"), board.level.shape, strict=True)) | {
        "numMines": board.level.mines,
        "gridObj": [[states.get(cell, cell) for cell in row] for row in grid],
    }
    return b64encode(json.dumps({"version": 1} | game | changes).encode()).decode()


WRITERS = pytest.mark.parametrize("write", [as_link, as_hex, as_export])


def dealt(level, seed):
    return Board(
        np.random.default_rng(seed).permutation(level.cells).reshape(level.shape) < level.mines
    )


def reads_as(text, expected):
    found = parse(text)
    return found.start is None and np.array_equal(found.board.mines, expected.mines)


@pytest.mark.parametrize(
    "text",
    [
        QUERY,
        QUERY.upper(),
        f"https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/?{QUERY}#top",
        "https://a.test/?x=1&m=g08h0g0a12g000000&from=chat&b=99",
        f"[a.test/?b=1&m=g08h…](https://a.test/?{QUERY})",
        QUERY.replace("&", "\\&"),
        HEX,
        HEX.upper().replace(" ", ""),
        HEX.replace(" ", "\n"),
        ", ".join(f"0x{byte}" for byte in HEX.split()),
        f"Can it be {HEX} be solved?",
        f"Beginner, 10 mines\n{HEX}",
    ],
)
def test_known_codes_give_their_board(text):
    assert reads_as(text, BOARD)


def test_the_sizes_of_a_link():
    for size, shape in {"2": (16, 16), "3": (16, 30), "3016": (16, 30), "916": (16, 9)}.items():
        mines = parse(f"b={size}&m=" + "8".ljust(-(-shape[0] * shape[1] // 5), "0")).board.mines
        assert (mines.shape, np.argwhere(mines).tolist()) == (shape, [[0, 1]])


@WRITERS
@settings(max_examples=40)
@given(st.integers(2, 40), st.integers(2, 40), st.floats(0, 0.7), st.integers(0, 10**6))
def test_any_board_comes_back(write, rows, cols, density, seed):
    board = dealt(Level(rows, cols, 1 + int(rows * cols * density)), seed)
    assert reads_as(write(board), board)


@WRITERS
@pytest.mark.parametrize(
    "form",
    [
        "Try {}, it is evil.",
        "'{}'",
        "“{}”",
        "[this]({})",
        "**{}**",
        "_{}_",
        "```\n{}\n```",
        "看这个{}很难",
        "Hi,\r\n\r\n> {}\r\nthanks\r\n",
        "\ufeff<{}> 3bv 120",
    ],
)
def test_a_code_is_found_in_any_text_be_it_escaped_or_wrapped(write, form):
    code = write(board := dealt(EXPERT, 1))
    wrapped = ["\r\n> ".join(re.findall(f".{{1,{width}}}", code)) for width in (23, 46, 47, 72)]
    for each in (code, quote(code, safe=""), html.escape(code), *wrapped):
        assert reads_as(form.format(each), board)


@WRITERS
def test_a_code_that_is_cut_anywhere_says_so(write):
    code = write(BOARD)
    for length in range(26, len(code.rstrip("=")) - 1):
        for after in ("", "… what now?", "\nthanks", "\nlog it"):
            with pytest.raises(FormatError, match="cut short"):
                parse(code[:length] + after)


@WRITERS
@pytest.mark.parametrize("level", [BEGINNER, EXPERT])
def test_a_code_with_a_piece_missing_is_never_another_board(write, level):
    chance, refused = Random(1), 0
    for seed in range(150):
        code = write(board := dealt(level, seed))
        start = chance.randrange(len(code))
        try:
            assert reads_as(
                code[:start] + code[start + chance.choice([1, 2, 3, 4, 6, 12]) :], board
            )
        except FormatError:
            refused += 1
    assert refused > 50


@WRITERS
def test_a_damaged_code_raises_no_other_error(write):
    chance, code = Random(2), write(BOARD)
    for _ in range(300):
        at = chance.randrange(len(code))
        try:
            found = parse(code[:at] + chance.choice("09fzAW=&%+\n é٣") + code[at + 1 :])
        except FormatError as error:
            assert len(str(error)) < 150
        else:
            assert isinstance(found, BoardFile)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("see https://minesweeper.online/ru/game/3148564282!", "take a screenshot"),
        ("https://llamasweeper.com/#/game/board-editor?b=1", "needs both b= and m="),
        (QUERY + "0", "takes 17 characters"),
        (QUERY[:-1] + "1", "altered"),
        (QUERY.replace("h", "z"), "altered"),
        ("b=20002000&m=0", "1 to 1000 cells"),
        (HEX[:-2] + "09", "off the 9x9 board"),
        (HEX.replace(" ", "")[:-1], "odd number"),
        (as_export(BOARD, numMines=11), "altered"),
        (as_export(BOARD, numRows=8), "altered"),
        (as_export(BOARD, gridObj=[[[]], "a", None]), "altered"),
        (b64encode(b'{"gridObj":' + b"[" * 100_000).decode(), "altered"),
        (b64encode(b'{"alg":"none"}').decode(), "any known format"),
        ("a\n0 be", "unknown character"),
        ("Fixed in commit deadbeef12, as of 12 30.", "any known format"),
    ],
    ids=lambda value: value[:30],
)
def test_what_holds_no_board_names_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        parse(text)


def test_rows_keep_their_meaning_and_their_errors_beside_a_code():
    rows = "mines: 3\n001F.\n012..\n01...\n"
    for title in (f"https://a.test/?{QUERY}", "https://minesweeper.online/game/1"):
        assert to_text(parse(f"{title}\n{rows}")) == rows
        with pytest.raises(FormatError, match="line 4 has 4 cells"):
            parse(f"{title}\n{rows}".replace("012..", "012."))
    assert isinstance(parse("mines: 1\n00 00 11 10\n00 00 1F 10\n00 00 11 10"), PositionFile)
    with pytest.raises(FormatError, match="needs its total"):
        parse("0303\n0001\n0101")  # which would be MBF for a mine in the middle of 3 × 3


@pytest.mark.parametrize("lost", [1, 2, 3, 8])
def test_an_export_that_has_lost_its_start_says_so(lost):
    with pytest.raises(FormatError, match="cut short or altered"):
        parse(as_export(BOARD)[lost:])
