"""A position as a link."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EXPERT, Board, Level, Position, formats
from minesweeper.formats import FormatError, PositionFile
from minesweeper.formats.link import parse_link, position_link

from ..helpers import cells

SMALL = formats.parse("mines: 3\n001F.\n012..\n01...")
LINK = position_link(SMALL)


def scattered(level, seed):
    """A possible position whose open cells and flags lie anywhere, which is the worst to pack."""
    chance = np.random.default_rng(seed)
    board = Board(chance.permutation(level.cells).reshape(level.shape) < level.mines)
    shown = ~board.mines & (chance.random(level.shape) < 0.6)
    flags = frozenset(cells(~shown & (chance.random(level.shape) < 0.3)))
    return PositionFile(Position(np.where(shown, board.counts.astype(int), -1), level.mines), flags)


def test_a_link_of_version_10_opens_as_it_always_did():
    assert formats.parse("sweep10-42-YmBmYGVgYGBmYGDk4mRgZOIEEpycnIABAAd51492a5") == SMALL


@settings(max_examples=60)
@given(st.integers(1, 40), st.integers(1, 40), st.floats(0, 0.95), st.integers(0, 10**6))
def test_any_position_comes_back_whole(rows, cols, density, seed):
    file = scattered(Level(rows, cols, int(rows * cols * density)), seed)
    assert parse_link(position_link(file)) == file


def test_a_link_is_short_and_holds_a_large_board_up_to_its_limit():
    assert len(position_link(scattered(EXPERT, 1))) < 350
    covered = PositionFile(Position(np.full((1000, 1000), -1), 200_000))
    for file in (scattered(Level(300, 300, 18_000), 1), covered):
        assert parse_link(position_link(file)) == file
    with pytest.raises(FormatError, match="at most 99,999 characters"):
        position_link(scattered(Level(500, 500, 50_000), 1))


def test_a_link_is_found_in_a_sentence_and_when_mail_has_wrapped_it():
    assert position_link(SMALL, "a.test/m") == f"https://a.test/m#{LINK}"
    wrapped = "\r\n> ".join(re.findall(".{1,20}", LINK))
    assert formats.parse(f"What now (https://a.test/#{wrapped})? Thanks") == SMALL
    assert formats.parse(f"https://mail.test/?url=https%3A%2F%2Fa.test%2F%23{LINK}&a=1") == SMALL


def test_a_cut_altered_or_newer_link_says_so():
    for length in range(len("sweep10-"), len(LINK)):
        with pytest.raises(FormatError, match="cut short"):
            formats.parse(LINK[:length])
    for place in range(LINK.index("-", 8) + 1, len(LINK)):
        with pytest.raises(FormatError, match="altered"):
            formats.parse(LINK[:place] + "AB"[LINK[place] == "A"] + LINK[place + 1 :])
    with pytest.raises(FormatError, match="newer version"):
        formats.parse(LINK.replace("sweep10", "sweep11"))


def test_a_forged_link_is_a_position_or_one_line():
    data = zlib.decompress(urlsafe_b64decode(LINK.split("-", 2)[2][:-8] + "=="), -15)
    chance, outcomes = Random(1), set()
    for _ in range(400):
        forged = bytearray(data)
        at = chance.randrange(len(forged))
        forged[at : at + chance.choice([1, 1, 0, 4])] = [chance.choice([0, 1, 9, 10, 11, 255])]
        body = urlsafe_b64encode(zlib.compress(forged, wbits=-15)).decode().rstrip("=")
        try:
            file = formats.parse(f"sweep10-{len(body) + 8}-{body}{zlib.crc32(body.encode()):08x}")
            outcomes.add(file.position.level.shape)
        except FormatError as error:
            outcomes.add(str(error).partition(":")[0])
    assert outcomes == {(3, 5), "the link has been altered", "no layout fits"}
