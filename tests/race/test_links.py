"""Challenges: the link's writer and reader, and what is made of a ghost."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import BEGINNER, CASUAL, EXPERT, INTERMEDIATE, Board, Game, Level, formats
from minesweeper.engine import Action, Kind, Move
from minesweeper.formats import FormatError
from minesweeper.formats.link import to_link
from minesweeper.model import MODES, GameRecord, Origin
from minesweeper.race.challenge import challenge_of

from ..helpers import SAMPLES, mines, played, safe_cells
from ..ui.tour_of_races import daily_win, guessing_win
from .test_rules import raced_with_hits

needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs MINESWEEPER_SAMPLES")
LINK = to_link(played(), "Ada")


def ghost(text):
    return formats.parse(text).record


def test_a_link_of_version_1_opens_as_it_always_did():
    record = ghost(Path(__file__).with_name("link-1.txt").read_text())
    assert (record.name, record.mode.key, record.result) == ("Zoë «Я»", "no-guess", "won")
    facts = record.game.level, record.ms, len(record.game.moves), len(record.game.freezes)
    assert facts == (INTERMEDIATE, 89495, 85, 4)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from(list(MODES)), st.text(max_size=50))
def test_any_win_comes_back_whole(seed, mode, name):
    chance = Random(seed)
    level = Level(chance.randint(3, 12), chance.randint(4, 12), chance.randint(1, 3))
    game, at = Game(level, MODES[mode].rules, seed), 0
    game.marks = chance.random() < 0.5
    game.open((1, 1), 0)
    while game.live or game.can_take_back:
        at += chance.choice([0, 7, 180, 70_000])
        if game.can_take_back:
            game.play(Move(at, Kind.TAKE_BACK))
        cell = chance.choice(safe_cells(game) + mines(game)[: game.chances > 1])
        game.act(chance.choice([Action.OPEN, Action.OPEN, Action.FLAG]), cell, at)
    record = GameRecord(game, MODES[mode], Origin.DEALT, paused=seed % 2 == 0)
    read = ghost(to_link(record, name))
    assert (read.game.moves, read.mode, read.ms) == (game.moves, record.mode, record.ms)
    assert (read.paused, read.exposed) == (record.paused, game.helped)
    assert (read.game.board.mines == game.board.mines).all()
    assert (
        read.name
        == re.sub(
            r"(?s).", lambda c: c[0] if c[0].isprintable() or c[0] in "\u200c\u200d" else " ", name
        ).strip()[:40]
    )


def test_a_link_keeps_its_hits(store):
    record = raced_with_hits(store, EXPERT, 1)
    assert ghost(to_link(record, "")).game.freezes == record.game.freezes != ()


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "Beat this ({})! See you.",
        "https://example.org/mines/#{}.",
        "<a href='http://[::1]:8361/#{}'>",
        "\ufeff  {}\r\n",
    ],
)
def test_a_link_is_found_in_any_text_and_when_mail_has_wrapped_it(form):
    wrapped = "\r\n> ".join(re.findall(".{1,30}", LINK))
    for code in (LINK, wrapped):
        assert ghost(form.format(code)).game.moves == played().game.moves


def test_a_cut_link_says_so_wherever_it_is_cut():
    for length in range(len("sweep1-"), len(LINK)):
        for after in ("", "… and then some more words follow " * 9):
            with pytest.raises(FormatError, match="cut short"):
                ghost(LINK[:length] + after)


def test_an_altered_newer_or_oversized_link_says_so():
    start = LINK.index("-", 7) + 1
    for place in range(start, len(LINK)):
        with pytest.raises(FormatError, match="altered"):
            ghost(LINK[:place] + "AB"[LINK[place] == "A"] + LINK[place + 1 :])
    with pytest.raises(FormatError, match="newer version"):
        ghost(LINK.replace("sweep1", "sweep2"))
    with pytest.raises(FormatError, match="at most 99,999 characters"):
        ghost("sweep1-5000000-" + "A" * 5_000_000)


def signed(data):
    packer = zlib.compressobj(wbits=-15)
    body = urlsafe_b64encode(packer.compress(data) + packer.flush()).decode().rstrip("=")
    return f"sweep1-{len(body) + 8}-{body}{zlib.crc32(body.encode()):08x}"


def test_a_forged_link_is_a_legal_win_or_one_line(store):
    link = to_link(raced_with_hits(store, BEGINNER, 2), "Ada")
    data = zlib.decompress(urlsafe_b64decode(link.split("-", 2)[2][:-8] + "=="), -15)
    chance, read = Random(1), 0
    for bomb in (bytes(50_000_000), data * 2, b""):
        with pytest.raises(FormatError, match="altered"):
            ghost(signed(bomb))
    for _ in range(1500):
        forged = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(forged))
            forged[at : at + chance.choice([1, 1, 1, 0, 4])] = [chance.choice([0, 1, 8, 128, 255])]
        try:
            record = ghost(signed(bytes(forged)))
        except FormatError as error:
            assert "altered" in str(error)
        else:
            read += 1
            assert record.result == "won"
            if read % 10 == 0 and not record.day:
                assert challenge_of(record, False).ghost.ms is not None
    assert 20 < read < 1000


@needs_samples
@pytest.mark.parametrize(
    "letter", ["n", *(pytest.param(c, marks=pytest.mark.slow) for c in "ahopq")]
)
def test_a_real_expert_game_takes_at_most_1500_characters(letter, tmp_path):
    with ZipFile(SAMPLES / "players" / f"player-{letter}.zip") as archive:
        longest = sorted(archive.filelist, key=lambda each: each.file_size)[-2:]
        for each in longest:
            record = formats.read(Path(archive.extract(each, tmp_path))).record
            link = to_link(record, "N" * 40, "https://some-one.github.io/minesweeper/")
            assert record.game.level == EXPERT and len(link) <= 1500
            assert ghost(link).ms == record.ms


def test_the_commands_write_and_read_links(run, store, tmp_path):
    for result in ("won", "lost"):
        store.save(played(result))
    status, code, _ = run("share", 1)
    assert (status, code) == (0, LINK + "\n")
    store.settings.site = "example.org/mines/"
    assert run("share", 1)[1] == f"https://example.org/mines/#{LINK}\n"
    (file := tmp_path / "mail.txt").write_text(f"Try it: {code}", "utf-16")
    assert run("share", file, "--site", "http://a.test#x")[1] == f"http://a.test/#{LINK}\n"
    for source in (file, f"https://example.org/#{LINK}"):
        facts = json.loads(run("analyze", "--json", source)[1])
        assert (facts["result"], facts["seconds"]) == ("won", 5)
    assert run("export", file, tmp_path / "a.rawvf")[0] == 0
    assert formats.read(tmp_path / "a.rawvf").record.result == "won"
    store.save(played(level=Level(40, 40, 9)))
    (tmp_path / "board.txt").write_text("*..\n...\n")
    for words, arguments in {
        "was won": [2],
        "1,000 cells": [3],
        "no stored game": [9],
        "only a game": [tmp_path / "board.txt"],
        "cut short": [LINK[:-1]],
        "address of a site": [1, "--site", "javascript:alert(1)"],
    }.items():
        status, out, err = run("share", *arguments)
        assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_challenge_starts_from_the_ghosts_opening_and_says_what_is_unusual():
    game = Game.on(Board([[c == "*" for c in r] for r in ("*.*....", ".......", "*.....*")]))
    for at, cell in ((500, (0, 1)), (900, (0, 5)), (3000, (1, 0)), (3300, (1, 1))):
        game.open(cell, at)
    for cell in safe_cells(game):
        game.open(cell, 4500)
    challenge = challenge_of(GameRecord(game, origin=Origin.DEALT), False)
    assert challenge.course.opening == (Move(0, Kind.OPEN, 0, 1), Move(400, Kind.OPEN, 0, 5))
    assert (challenge.ghost.step_at(400).cleared, challenge.ghost.ms) == (0, game.elapsed())
    assert not (challenge.helped or challenge.paused)
    toss = challenge_of(ghost(to_link(guessing_win(), "")), False)
    assert (toss.needs_guesses, toss.helped, toss.paused) == (True, True, True)
    assert not challenge_of(daily_win(date(2026, 3, 2)), True).needs_guesses


def test_a_casual_win_by_flags_is_raced_from_its_first_open():
    game = Game.on(guessing_win().game.board, CASUAL)
    game.open((0, 3), 2000)
    game.flag((0, 0), 5000)
    challenge = challenge_of(ghost(to_link(GameRecord(game, MODES["casual"]), "")), False)
    assert (challenge.ghost.ms, challenge.course.mode.rules.flags_win) == (3000, False)


def test_only_a_days_true_board_is_a_try_at_it():
    day = date(2026, 3, 2)
    record = ghost(to_link(daily_win(day), ""))
    assert challenge_of(record, False).daily.day == day
    assert challenge_of(replace(record, day=date(2026, 3, 9)), False).daily is None
    with pytest.raises(ValueError, match="before that day"):
        challenge_of(replace(record, day=date.today() + timedelta(1)), False)
