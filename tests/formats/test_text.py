"""Board text, position text, MBF, and what can go wrong with any file."""

import os
import subprocess
import sys
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from minesweeper import Board, solver
from minesweeper.background import CancelledError, watcher
from minesweeper.formats import BoardFile, FormatError, parse, read, to_text, write
from minesweeper.formats.content import MAX_BYTES
from minesweeper.formats.typed import MAX_CHARACTERS

from ..helpers import cells

BOARD = "S...*\n.....\n..*.*\n"
POSITION = "mines: 3\n001F.\n012..\n01...\n"
ROWS = POSITION.partition("\n")[2]
NINE = "0001.....\n0001.....\n1112.....\n" + ".........\n" * 6
SAMPLES = Path(__file__).with_name("positions")
MBF = bytes.fromhex("08 08 00 02 01 00 07 03")
TYPED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "other case": str.swapcase,
    "spaced": " ".join,
    "hard spaces": "\xa0".join,
    "tabs": "\t".join,
    "ellipsis": lambda text: text.replace("...", "…"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "title": "Café puzzle 12\n==============\n".__add__,
    "starred title": "*** Mines ***\n".__add__,
    "heading": "# Hard one\n".__add__,
    "date": "2024-01-05\n".__add__,
}


def refusal(path):
    with pytest.raises(FormatError) as caught:
        read(path)
    message = str(caught.value)
    assert message.startswith(f"{path}: ") and message.isprintable()
    return message


def test_a_board_and_a_position_are_read():
    layout, seen = parse(BOARD), parse(POSITION)
    assert (cells(layout.board.mines), layout.start) == ([(0, 4), (2, 2), (2, 4)], (0, 0))
    assert (seen.position.mines, seen.flags) == (3, {(0, 3)})
    assert seen.position.cells[0].tolist() == [0, 0, 1, -1, -1]


@pytest.mark.parametrize("typed", TYPED)
@pytest.mark.parametrize("text", [BOARD, POSITION, "S*\n"])
def test_text_as_people_save_it_reads_like_the_clean_one(tmp_path, text, typed):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"):
        (tmp_path / "a.txt").write_bytes(TYPED[typed](text).encode(encoding))
        assert to_text(read(tmp_path / "a.txt")) == text, encoding


def test_a_position_of_a_standard_size_needs_no_count():
    assert parse("1........\n" + ".........\n" * 8).position.mines == 10
    assert parse(".........\n" * 9).position.mines == 10


@pytest.mark.parametrize("name", ["count_in_title.txt", "count_in_size_line.txt"])
def test_a_count_above_the_rows_decides_the_odds(name):
    position = read(SAMPLES / name).position
    assert position.mines == 20
    assert solver.probabilities(position)[8, 8] == pytest.approx(0.276, abs=5e-4)


def test_a_position_from_jsminesweeper_is_read():
    position = read(SAMPLES / "jsm_position.mine").position
    assert solver.probabilities(position)[0].tolist() == [1, 0, 1]


@pytest.mark.parametrize("name", ["jsm_position_9x9.mine", "question_marks_covered.txt"])
def test_other_marks_read_like_our_own(name):
    assert to_text(read(SAMPLES / name)) == "mines: 10\n" + NINE


@pytest.mark.parametrize("zero", "0.")
@pytest.mark.parametrize("cover", "?HhXx#")
@pytest.mark.parametrize("typed", TYPED)
def test_beside_another_mark_a_dot_is_an_open_zero(typed, cover, zero):
    text = POSITION.translate({ord("."): cover, ord("0"): zero})
    assert to_text(parse(TYPED[typed](text))) == POSITION


@pytest.mark.parametrize(
    "caption",
    [
        "20 mines",
        "Bombs = 20",
        "# of mines: 20",
        "**Mine count: 20**",
        "mine_count=20",
        "Mines: 20 total",
        "This board has 20 mines.",
        "9 × 9, 20 mines",
        "Custom - 9x9/20",
        "Minesweeper 9x9 grid with 20 mines",
        "Puzzle 12 (20 mines)",
        "Puzzle 12 mines: 20",
        "9x9x20\nmines: 20",
        "Mines left: 7\nTotal mines: 20",
    ],
)
def test_a_caption_gives_the_count_above_or_below(caption):
    for text in (f"{caption}\n{NINE}", NINE + caption):
        assert to_text(parse(text)) == "mines: 20\n" + NINE


@pytest.mark.parametrize(
    "title",
    [
        *(
            "20",
            "99",
            "9 9 20",
            "Minen: 20",
            "地雷の数 20",
            "Twenty mines",
            "Flags: 20",
            "-20 mines",
        ),
        *("Hard, with 20 mines", "My own 9x9x20", "Board 20 mines, hard", "2.5 mines"),
        "7 mines left",
    ],
)
def test_a_line_that_may_give_the_count_is_never_dropped(title):
    with pytest.raises(FormatError, match="line 1 may give the mine count"):
        parse(f"{title}\n{NINE}")
    assert parse(f"{title}\nmines: 20\n{NINE}").position.mines == 20


@pytest.mark.parametrize(
    "title",
    [
        *("Café puzzle 12", "Daily #45", "Sent 2024-01-05 12:30", "5 May 2024", "Lost at 35.2 s"),
        *(
            "A 1-2-1, or 50/50?",
            "My 9x9 game",
            "9x9",
            "Minen: 10",
            "####",
            "Time 9, 3BV 25",
            "A B C",
        ),
    ],
)
def test_a_title_that_gives_no_other_count_is_passed_over(title):
    assert to_text(parse(f"{title}\n{NINE}")) == "mines: 10\n" + NINE


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Mines left: 2\n" + ROWS, POSITION),
        ("2 mines remaining\n" + ROWS, POSITION),
        ("2024-01-05\nMines left: 0\nF1.\n11.", "mines: 1\nF1.\n11.\n"),
        ("001F.\nmines: 3\n012..\n01...", POSITION),
        ("5x3x3\n001FH\n012H?\n01HHH", POSITION),  # the size is as long as a row
        ("3x5x3\n001F#\n012x?\n01###", POSITION),
        ("mines: 3\n0.1F?\n012??\n.1???", POSITION),
        ("3x3\nmines: 2\nHHH\n121\n000", "mines: 2\n...\n121\n000\n"),
        ("mines: 3\n3x2\nxx2", "mines: 3\n3.2\n..2\n"),
        ("mines: 1\n1x1\n111", "mines: 1\n1.1\n111\n"),
        ("mines: 1\nHFH\n111", "mines: 1\n.F.\n111\n"),
        ("2x2x1\nHH\nHH", "mines: 1\n..\n..\n"),
        ("### 12 hard\nHmm\n" + POSITION, POSITION),
        ("lol\nmines: 1\n.1.", "mines: 1\n.1.\n"),
        ("5x3\n001F.\nmines: 3\n012..\n01...", POSITION),
        ("mines: 3\n001F. \n 012..\n01 ...", POSITION),
        ("5x3x3\n" + BOARD, BOARD),
        ("Mine 1\nA B C D\n" + BOARD, BOARD),
        ("12\nA corner with 2 mines, maybe\n" + BOARD + "3 mines", BOARD),
    ],
)
def test_a_text_is_read_as_it_was_meant(text, meaning):
    assert to_text(parse(text)) == meaning


@given(
    arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 3))
)
def test_any_position_is_read_back_in_our_form_and_jsminesweepers(states):
    states[0, 0] = 0  # 0 is open and 1 covered; 2 and 3 are mines, and 3 has a flag
    board = Board(states > 1)
    marks = np.choose(states, [board.counts.astype(str), ".", ".", "F"])
    rows, level = "".join("".join(row) + "\n" for row in marks), board.level
    ours = f"mines: {level.mines}\n{rows}"
    theirs = f"{level.cols}x{level.rows}x{level.mines}\n{rows.replace('.', 'H')}"
    assert to_text(parse(ours)) == to_text(parse(theirs)) == ours


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Dear diary", "known format"),
        ("S.x.*\n.....", "line 1: unknown character 'X'"),
        ("xxxxx\n..*..", "line 1: unknown character"),
        ("..abc....\n..*......", "line 1: unknown character"),
        ("Title\n\n..*..\n....", "line 4 has 4 cells, but line 3 has 5"),
        ("mines: 3\n019..\n.....", "line 2: unknown character '9'"),
        ("0q1..\n012..\nmines: 3", "line 1: unknown character"),
        ("mines: 3\n01*..\n012..", "line 2: unknown character '\\*'"),
        ("S.*\n.S.", "line 2: a second S"),
        ("**\n**", "0 to 3 mines"),
        ("mines: 2\nS.*", "the rows hold 1"),
        ("01.\n01.", "mines: 10"),
        ("mines: 6\n01.\n01.", "0 to 5 mines"),
        ("mines: -1\n01.", "line 1: the mine count"),
        ("mines: 1\nmines: 2\n01.", "line 2: a second"),
        ("mines: 1", "no rows"),
        ("5x3x4\n" + POSITION, "line 2: a second mine count, 3, but line 1 gives 4"),
        (POSITION + "Total mines: 4", "line 5: a second mine count, 4"),
        ("5x3x3, 4 mines\n" + ROWS, "line 1: a second mine count"),
        ("4 mines\n" + BOARD, "the rows hold 3"),
        ("5x4x3\n" + ROWS, "line 1 gives the size 5x4, but the rows are 5 wide and 3 high"),
        ("6x3\n" + BOARD, "line 1 gives the size 6x3"),
        (POSITION + POSITION, "line 5 divides the rows"),
        (f"```\n{BOARD}```\n```\n..*..\n```", "line 5 divides the rows"),
        (POSITION + "Or is it four?", "line 5: unknown character 'O'"),
        ("mines: 3\n001F.\n012?.\n01...", "line 2: a dot may be covered or open"),
        ("mines: 1\n...\n.x.", "line 2: a dot may be covered or open"),
        ("#..\n...", "line 1: unknown character '#'; a board"),
        ("mines: 3\n3x2\nxx2\n221", "line 2 may be a size or a row"),
        ("5x4x3\n" + ROWS.replace(".", "H") * 2, "line 1 gives the size 5x4"),
        ("#####\nmines: 3\n" + ROWS, "line 2 divides the rows"),
        ("3 mines left\n" + ROWS.replace("F", "."), "line 1 may give the mine count"),
        ("3 mines left\n" + NINE.replace("2.", "2F"), "line 1 may give the mine count"),
        ("009F.\nmines: 3\n012..", "line 1: unknown character '9'"),
        ("mines: 1\nHFH\n11100", "line 3 has 5 cells, but line 2 has 3"),
        ("???\n???", "needs its total"),
        ("mines: 1\nHFH\n1", "line 3 has 1 cell, but line 2 has 3"),
        ("mines: 2\nH\n121\n000", "line 3 has 3 cells, but line 2 has 1"),
        ("mines: 2\nMUM\n121\n000", "line 2: unknown character 'M'"),
        ("mines: 2\n1 1??\n11? ?", "line 3: a space is not a cell"),
        ("mines: 4\n  A B C\n1 . . .\n2 . . .", "line 2: unknown character 'A'"),
        (NINE.replace(".", "U"), "line 1: unknown character 'U'"),
        ("mines: 10\n" + NINE.replace(".", "■"), "line 2: unknown character '■'"),
        ("mines: 1\n___\n___", "line 2: unknown character '_'"),
        pytest.param("*" + "." * 1000, "1 to 1000", id="wide"),
        pytest.param("." * MAX_CHARACTERS, "line 1 has more than 20,000", id="one line"),
        pytest.param("*.\n" * 3000, "at most 1000 rows", id="tall"),
        pytest.param("." * (MAX_CHARACTERS + 1), "limit", id="long"),
    ],
)
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        parse(text)


def test_the_largest_board_is_read_spaced_and_in_utf_16(tmp_path):
    text = to_text(BoardFile(Board(np.random.default_rng(1).random((1000, 1000)) < 0.2)))
    (tmp_path / "a.txt").write_text(" ".join(text), "utf-16", newline="\r\n")
    assert to_text(read(tmp_path / "a.txt")) == text


def test_mbf_has_the_bytes_of_its_description(tmp_path):
    (tmp_path / "a.ABF").write_bytes(MBF)
    content = read(tmp_path / "a.ABF")
    write(content, tmp_path / "b.mbf")
    assert cells(content.board.mines) == [(0, 1), (3, 7)]
    assert (tmp_path / "b.mbf").read_bytes() == MBF


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8)), st.sampled_from("tm"))
def test_a_board_survives_export(tmp_path_factory, mines, kind):
    mines[0, 0] = False
    path = tmp_path_factory.getbasetemp() / {"t": "a.txt", "m": "a.mbf"}[kind]
    write(BoardFile(Board(mines)), path, overwrite=True)
    assert np.array_equal(read(path).board.mines, mines)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.pdf", b"%PDF-1.4\n" + bytes(range(256)), "known format"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "damaged"),
        ("a.mbf", MBF[:3], "cut short"),
        ("a.mbf", MBF[:-1], "cut short"),
        ("a.mbf", MBF + b"\0", "too long"),
        ("a.mbf", bytes(4), "1 to 1000"),
        ("a.mbf", MBF[:-1] + b"\x08", "off the 8x8 board"),
        ("a.mbf", MBF[:-2] + b"\1\0", "twice"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in refusal(tmp_path / name)


def test_what_is_no_file_or_too_big_is_not_opened(tmp_path):
    assert "no such file" in refusal(tmp_path / "missing.txt")
    assert "folder" in refusal(tmp_path)
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "256 MiB" in refusal(tmp_path / "big.txt")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert "pipe" in refusal(tmp_path / "pipe")


def mutants(data, count):
    random = np.random.default_rng(5)
    for _ in range(count):
        mutant = bytearray(data)
        for _ in range(random.integers(1, 4)):
            at = random.integers(len(mutant) + 1)
            pieces = [b"", random.bytes(2), bytes([random.choice(list(data))]), b"9" * 400]
            mutant[at : at + random.choice([0, 1, 1, 5, 9999])] = pieces[random.integers(4)]
        yield bytes(mutant)


@pytest.mark.parametrize(
    ("name", "data"), [("a.txt", BOARD.encode()), ("a.txt", POSITION.encode()), ("a.mbf", MBF)]
)
def test_mutated_files_raise_only_our_error(tmp_path, name, data):
    for mutant in mutants(data, 300):
        (tmp_path / name).write_bytes(mutant)
        with suppress(FormatError):
            to_text(read(tmp_path / name))


def test_nothing_is_overwritten_unasked(tmp_path):
    path = tmp_path / "a.txt"
    write(parse(BOARD), path)
    with pytest.raises(FileExistsError):
        write(parse(POSITION), path)
    assert path.read_text() == BOARD
    write(parse(POSITION), path, overwrite=True)
    assert (path.read_text(), list(tmp_path.iterdir())) == (POSITION, [path])


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (BOARD, "a.avf", "one of .evf, .rawvf"),
        (BOARD, "a.rawvf", "RAWVF holds a replay"),
        (BOARD, "a.evf", "EVF holds a replay"),
        (BOARD, "missing/a.txt", "no such file"),
        (POSITION, "a.mbf", "a position"),
        pytest.param("*" + "." * 255, "a.mbf", "MBF holds at most 255x255", id="wide"),
    ],
)
def test_a_refused_export_leaves_nothing(tmp_path, text, name, cause):
    with pytest.raises(FormatError, match=cause):
        write(parse(text), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_no_partial_file(tmp_path, monkeypatch):
    def fill(path, data):
        path.write_text("S.")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(FormatError, match="no space"):
        write(parse(BOARD), tmp_path / "a.txt")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("overwrite", [False, True])
def test_an_export_that_is_cancelled_at_the_last_moment_leaves_nothing(tmp_path, overwrite):
    def cancel_once_written(_):
        if any(path.read_text() == BOARD for path in tmp_path.iterdir()):
            raise CancelledError

    (old := tmp_path / "old.txt").write_text(POSITION)
    context = copy_context()
    context.run(watcher.set, cancel_once_written)
    with pytest.raises(CancelledError):
        context.run(write, parse(BOARD), old if overwrite else tmp_path / "new.txt", overwrite)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], POSITION)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always Unicode")
def test_a_name_that_is_not_utf_8_is_read_or_refused_in_print(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.txt")
    write(parse(BOARD), path)
    assert to_text(read(path)) == BOARD
    for missing in (path.with_suffix(".mbf"), tmp_path / "\ud800.txt"):
        with pytest.raises(FormatError) as caught:
            read(missing)
        assert str(caught.value).isprintable()


def test_the_import_loads_no_reader_library():
    code = "import sys, minesweeper.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"charset_normalizer", "ms_toollib", "pygame"} & set(loaded)


@pytest.mark.parametrize("title", ["mines #20", "Game: 20 m", "Mine density: 24.7%"])
def test_a_title_that_speaks_of_mines_and_a_number_is_not_passed_over(title):
    with pytest.raises(FormatError, match="line 1 may give the mine count"):
        parse(f"{title}\n1........\n" + ".........\n" * 8)
