"""Reading and exporting replays."""

from contextlib import suppress
from dataclasses import astuple
from random import Random

import numpy as np
import pytest

from minesweeper import CASUAL, STANDARD, Board, Game, Level
from minesweeper.engine.mouse import Dialect, Input, Mouse, MouseEvent, play_trace
from minesweeper.engine.moves import Kind, Move
from minesweeper.formats import (
    FormatError,
    ReplayFile,
    parse,
    read,
    to_text,
    toollib,
    write,
)
from minesweeper.model.origins import Origin
from minesweeper.model.record import GameRecord

from ..helpers import NO_SAMPLES, SAMPLES, board, cells, mines, played, safe_cells, samples
from .test_text import mutants, refusal

RAWVF = """RawVF_Version: Rev6
Player: Ada
Width: 4
Height: 2
Mines: 1
Marks: Off
Board:
000*
0000
Events:
-0.100 lc 1 1 (8 8)
0.000 lr 1 1 (8 8)
0.310 mv 4 2 (56 24)
0.420 lc 4 2 (56 24)
1.005 lr 4 2 (56 24)
"""
CODES = dict(zip(["mv", "ld", "lu", "rd", "ru", "md", "mu"], Input, strict=False))
GESTURES = [
    *[[Input.LEFT_DOWN, Input.MOVE, Input.LEFT_UP]] * 4,
    *[[Input.RIGHT_DOWN, Input.RIGHT_UP]] * 3,
    [Input.MIDDLE_DOWN, Input.MIDDLE_UP],
    [Input.LEFT_DOWN, Input.RIGHT_DOWN, Input.LEFT_UP, Input.RIGHT_UP],
    [Input.SHIFT_DOWN, Input.LEFT_UP],
    [Input.LEFT_DOWN, Input.CANCEL],
]

FORMATS = [".rawvf", ".evf"]


def figures(record):
    layout = record.game.board
    return {
        "result": record.result,
        "seconds": record.game.elapsed() / 1000,
        **{name: getattr(layout, name) for name in ("bbbv", "openings", "islands")},
        **vars(record.clicks),
    }


def exported(record, path):
    write(ReplayFile(record), path, overwrite=True)
    content = read(path)
    assert bool(content.warning) == (content.record.result == "unfinished")
    return content.record


def library_figures(path):
    import ms_toollib

    video = ms_toollib.EvfVideo(raw_data=path.read_bytes())
    video.parse()
    video.analyse()
    video.current_time = 1e9
    assert (video.bbbv_solved == video.bbbv) == video.is_completed
    assert not path.read_bytes()[1] & 0x40  # official
    return video.is_completed, video.rtime_ms, video.bbbv


def clocked(game):
    return [move._replace(at=move.at - game.first_open.at) for move in game.moves]


def random_record(seed):
    """A game as the window records one, with every kind of input and of move."""
    random = Random(seed)
    layout = Board(np.random.default_rng(seed).permutation(np.arange(30) < 6).reshape(5, 6))
    game = Game.on(layout, random.choice([STANDARD, CASUAL]))
    record = GameRecord(game)
    mouse = Mouse(game, record.clicks, Dialect(left_chords=seed % 3 == 0))
    game.marks = seed % 2 == 0
    while game.live and len(record.trace) < 300:
        gesture = (
            random.choice(GESTURES) if seed % 5 else random.choices(list(Input)[: Input.MARKS], k=2)
        )
        cell = random.choice([*cells(~layout.mines), (-1, -1), random.choice(mines(game))])
        game.marks ^= seed % 4 == 0 and random.random() < 0.2
        for code in gesture:
            record.at += random.choice([0, 7, 255, 256, 70_000])
            record.trace.append(MouseEvent.on(cell, record.at, code))
            if game.live and (action := mouse.handle(record.trace[-1])):
                game.act(action, mouse.cell, record.at)
        if game.can_take_back:
            game.play(Move(record.at, random.choice([Kind.TAKE_BACK] * 3 + [Kind.GIVE_UP])))
        elif game.live and random.random() < 0.02:
            game.play(Move(record.at, Kind.HELP))
    if seed % 7 == 0:
        del record.trace[: random.randrange(2 * len(record.trace))]
    return record


def test_rawvf_is_replayed():
    content = parse(RAWVF)
    record = content.record
    assert (record.result, record.game.elapsed(), record.name) == ("won", 1005, "Ada")
    assert (astuple(record.clicks), record.fair, content.warning) == ((2, 0, 0), False, "")
    assert record.trace[:2] == [(0, Input.LEFT_DOWN, 8, 8), (100, Input.LEFT_UP, 8, 8)]
    assert [move.at for move in record.game.moves] == [100, 1105]
    assert to_text(content) == "S..*\n....\n"


@pytest.mark.parametrize(
    "text",
    [
        RAWVF.replace("\n", "\r\n\r\n"),
        RAWVF.replace("\n", " \r  "),
        RAWVF.swapcase().rstrip(),
        "My best game\n" + RAWVF.replace("RawVF_Version: Rev6", "").replace("Mines: 1", ""),
        RAWVF.replace("Events:", "0.000 start\nnumber0 1 1\nCell pressed 1 1\n0.1 sx 3"),
        RAWVF.replace(" 1 1 (", " (").replace(" 4 2 (56 24)", " 3 1 (56 24) (l)"),
        RAWVF.replace("Marks: Off", "SquareSize: 64").replace("56 24", "224 96"),
        RAWVF.replace("000*", "0 0 0 *").replace(".", ","),
    ],
)
def test_rawvf_dialects_are_the_same_game(text):
    assert parse(text).record.game.moves == parse(RAWVF).record.game.moves


@pytest.mark.parametrize(
    ("name", "encoding"), [("José", "cp1252"), ("扫雷", "utf-8"), ("Иван", "utf-16")]
)
def test_a_name_is_read(tmp_path, name, encoding):
    (tmp_path / "a.txt").write_text(RAWVF.replace("Ada", name), encoding)
    assert read(tmp_path / "a.txt").record.name == name


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("扫雷亅", "gbk"), ("たなか", "shift_jis")]
)
def test_a_name_in_any_code_page_does_not_harm_the_game(tmp_path, name, encoding):
    (tmp_path / "a.rawvf").write_text(RAWVF.replace("Ada", name), encoding)
    assert figures(read(tmp_path / "a.rawvf").record) == figures(parse(RAWVF).record)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (RAWVF[30:], "", "cut short"),
        (RAWVF[RAWVF.index("0000\n") :], "", "1 of 2 rows"),
        (RAWVF[RAWVF.index("-0.1") :], "", "no mouse events"),
        ("1.005 lr 4 2 (56 24)", "1.005 lr 4 2 (56 2", "line 15: cut short"),
        ("0.420", "0.4x0", "line 14"),
        ("0.420", "-5.000", "backwards"),
        ("1.005", "9" * 400, "40 days"),
        ("Width: 4", "Width: four", "Width"),
        ("Width: 4", "Width: 999999999", "1 to 1000"),
        ("Height: 2", "Height: 1", "line 9: .* more rows"),
        ("Mines: 1", "Mines: 2", "says 2 mines"),
        ("000*", "00**", "says 1 mine, but the board has 2"),
        ("Marks: Off", "SquareSize: 0", "SquareSize"),
        ("000*", "00x*", "line 8"),
    ],
    ids=lambda value: value[:16],
)
def test_bad_rawvf_names_its_cause(old, new, cause):
    with pytest.raises(FormatError, match=cause):
        parse(RAWVF.replace(old, new))


def test_too_many_events_are_refused(monkeypatch):
    monkeypatch.setattr("minesweeper.formats.content.MAX_EVENTS", 4)
    with pytest.raises(FormatError, match="more than 4 mouse events"):
        parse(RAWVF)


def test_mutated_rawvf_raises_only_our_error(tmp_path):
    for mutant in mutants(RAWVF.encode(), 600):
        (tmp_path / "a.rawvf").write_bytes(mutant)
        with suppress(FormatError):
            to_text(read(tmp_path / "a.rawvf"))


@pytest.mark.parametrize("extension", FORMATS)
def test_export_then_import_gives_the_same_game(tmp_path, extension):
    path = tmp_path / f"a{extension}"
    for seed in range(120 if extension == ".rawvf" else 40):
        record = random_record(seed)
        if not record.game.field.opened:
            continue
        game, back = record.game, exported(record, path).game
        assert (back.status, back.position, back.flags) == (game.status, game.position, game.flags)
        if not game.helped and game.rules is STANDARD:
            assert back.elapsed() == game.elapsed()
            asked = any(move.kind is Kind.QUESTION for move in game.moves)
            assert asked or clocked(back) == clocked(game)
        if extension == ".evf":
            assert library_figures(path)[0] == (record.result == "won")


@pytest.mark.parametrize("extension", FORMATS)
def test_a_true_trace_is_kept_with_its_wasted_clicks(tmp_path, extension):
    wasted = "0.100 lc (8 8)\n0.110 lr (-5 8)\n0.200 rc (9 9)\n0.210 rr (9 9)\n0.310"
    record = parse(RAWVF.replace("0.310", wasted)).record
    back = exported(record, tmp_path / f"a{extension}")
    assert astuple(back.clicks) == (3, 1, 0)
    assert [event[:2] for event in back.trace] == [event[:2] for event in record.trace]


@pytest.mark.parametrize("extension", FORMATS)
def test_rebuilt_clicks_keep_the_path(tmp_path, extension):
    record = played(ms=5000)
    record.trace = [MouseEvent(2000, Input.MOVE, 31, 47)]
    back = exported(record, tmp_path / f"a{extension}")
    assert back.game.moves == record.game.moves and record.trace[0] in back.trace


@pytest.mark.parametrize("extension", FORMATS)
def test_a_casual_game_loses_its_take_back_and_keeps_its_win_by_flags(tmp_path, extension):
    game = Game.on(board("*... .... ...*"), CASUAL)
    game.open((1, 1), at=1000)
    game.open((0, 0), at=2000)
    game.play(Move(2500, Kind.TAKE_BACK))
    game.flag((0, 0), at=3000)
    game.flag((2, 3), at=4000)
    assert safe_cells(game)
    back = exported(GameRecord(game), tmp_path / f"a{extension}")
    assert (back.result, back.game.elapsed(), back.game.flags) == ("won", 3000, game.flags)


@pytest.mark.parametrize("extension", FORMATS)
def test_a_name_cannot_break_out_of_its_field(tmp_path, extension):
    back = exported(played(name="A\nWidth: 3\r\0\u2028B"), tmp_path / f"a{extension}")
    assert (back.name, back.result) == ("A Width: 3   B", "won")


@pytest.mark.parametrize(
    ("mode", "origin", "aid", "fair", "evf_mode"),
    [
        ("standard", Origin.DEALT, None, True, 4),
        ("no-guess", Origin.DEALT, None, True, 5),
        ("standard", Origin.DEALT, Kind.HELP, False, 1),
        ("casual", Origin.DEALT, Kind.TAKE_BACK, False, 1),
        ("standard", Origin.KNOWN, None, False, 1),
        ("standard", Origin.IMPORTED, None, True, 4),
    ],
)
def test_only_an_unaided_game_on_a_new_board_is_exported_as_fair(
    tmp_path, mode, origin, aid, fair, evf_mode
):
    record = played("lost" if aid is Kind.TAKE_BACK else "unfinished", mode=mode, origin=origin)
    if aid:
        record.game.play(Move(5000, aid))
    for cell in safe_cells(record.game):
        record.game.open(cell, at=5000)
    for name in ("a.evf", "a.rawvf"):
        write(ReplayFile(record), tmp_path / name)
    evf = (tmp_path / "a.evf").read_bytes()
    assert (bool(evf[1] & 0x20), int.from_bytes(evf[8:10])) == (fair, evf_mode)
    assert ("\nMode: UPK\n" not in (tmp_path / "a.rawvf").read_text()) == fair


@pytest.mark.parametrize("flags", [0, 1])
def test_evf_says_whether_a_game_was_played_without_flags(tmp_path, flags):
    record = played("unfinished")
    for cell in mines(record.game)[:flags]:
        record.game.flag(cell)
    write(ReplayFile(record), tmp_path / "a.evf")
    assert bool((tmp_path / "a.evf").read_bytes()[1] & 0x10) == (not flags)


@pytest.mark.parametrize(
    ("marked", "opened", "again", "text"),
    [
        ((0, 0), None, (0, 0), "S.*"),
        ((0, 0), (0, 1), (0, 0), ".S*"),
        (None, (0, 1), (0, 1), ".S*"),
        (None, (0, 2), (0, 2), "..*"),
    ],
)
def test_a_game_starts_again_at_its_marked_cell_and_text_keeps_the_opened_one(
    marked, opened, again, text
):
    record = GameRecord(Game.on(board("..*")), start=marked)
    if opened:
        record.game.open(opened)
    assert (record.first_cell, to_text(ReplayFile(record))) == (again, f"{text}\n")


def test_games_that_a_format_cannot_hold_are_refused(tmp_path):
    with pytest.raises(FormatError, match="EVF holds at most 255x255"):
        write(ReplayFile(played(level=Level(9, 256, 10))), tmp_path / "a.evf")
    for name in ("a.txt", "a.rawvf"):
        with pytest.raises(FormatError, match="opened"):
            write(ReplayFile(GameRecord(Game(Level(9, 9, 10)))), tmp_path / name)


@pytest.mark.parametrize("extension", toollib.READERS)
def test_a_cut_or_foreign_binary_file_is_refused(tmp_path, monkeypatch, extension):
    monkeypatch.chdir(tmp_path)
    write(parse(RAWVF), tmp_path / "whole.evf")
    path = tmp_path / f"a{extension}"
    path.write_bytes((tmp_path / "whole.evf").read_bytes()[:-10])
    assert extension[1:].upper() in refusal(path)
    assert len(list(tmp_path.iterdir())) == 2


def test_the_library_has_a_time_limit(tmp_path, monkeypatch):
    write(parse(RAWVF), tmp_path / "a.evf")
    monkeypatch.setattr(toollib, "SECONDS", 0)
    assert "limit" in refusal(tmp_path / "a.evf")


def test_a_system_without_the_library_is_told_so(tmp_path, monkeypatch):
    write(parse(RAWVF), tmp_path / "a.evf")
    monkeypatch.setattr(toollib, "find_spec", lambda name: None)
    assert "the desktop game reads EVF" in refusal(tmp_path / "a.evf")


def real_files():
    games = [game for game in samples("games.jsonl") if game.values[0]]
    return [game for game in games if (SAMPLES / "replays" / game.id).exists()] or [
        pytest.param(None, marks=NO_SAMPLES)
    ]


@pytest.mark.parametrize("real", real_files())
def test_real_files_end_as_recorded(real):
    path = SAMPLES / "replays" / real["source"]
    if path.name == "expert-15.mvf":
        assert "older than Minesweeper Clone 0.97" in refusal(path)
        return
    content = read(path)
    assert (figures(content.record), content.warning) == (real["expect"], "")
    assert mines(content.record.game) == sorted(map(tuple, real["mines"]))


@pytest.mark.skipif(not SAMPLES.exists(), **NO_SAMPLES.kwargs)
def test_a_freesweeper_recording_is_read():
    record = read(SAMPLES / "replays" / "custom-08.rawvf").record
    assert (record.result, record.game.elapsed(), record.name) == ("won", 10612, "双击设置姓名")


@pytest.mark.parametrize("real", samples("games.jsonl"))
def test_exports_of_real_games_read_back(tmp_path, real):
    layout = np.zeros((real["rows"], real["cols"]), bool)
    layout[tuple(np.transpose(real["mines"]))] = True
    game, expect = Game.on(Board(layout)), real["expect"]
    trace = [MouseEvent.on((row, col), at, CODES[code]) for at, code, row, col in real["events"]]
    record = GameRecord(game, trace=trace, clicks=play_trace(game, trace))
    for name in ("a.rawvf", "a.evf"):
        assert figures(exported(record, tmp_path / name)) == expect
    ms = round(expect["seconds"] * 1000)
    assert library_figures(tmp_path / "a.evf") == (expect["result"] == "won", ms, expect["bbbv"])
