import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE
from minesweeper.screenshots.screenshot import read_screenshot
from tools.screenshots.own_game import play_some, screenshot_of
from tools.screenshots.scoring import Outcome, outcome_of, rows_of

slow = pytest.mark.slow


@pytest.fixture(params=["night-sea", "harbour", "classic"])
def themed(request, player):
    player.store.settings.theme = request.param
    return player


@pytest.mark.parametrize(
    ("size", "level"),
    [
        ((1280, 720), EXPERT),
        ((360, 640), BEGINNER),
        pytest.param((1920, 1080), INTERMEDIATE, marks=slow),
        pytest.param((390, 844), EXPERT, marks=slow),
        pytest.param((844, 390), INTERMEDIATE, marks=slow),
    ],
)
def test_our_own_window_is_read_with_no_doubt(themed, size, level):
    themed.resize(size)
    play_some(themed, level, seed=5, clicks=level.mines // 4)
    themed.key("left")  # which shows the cursor
    sample = screenshot_of(themed)
    reading = read_screenshot(sample.pixels)
    assert rows_of(reading.tiles) == sample.rows
    assert not reading.doubtful


@slow
@pytest.mark.parametrize("keys", ["o", "hhh"])
@pytest.mark.parametrize("level", [BEGINNER, INTERMEDIATE])
def test_odds_and_hints_never_make_a_reading_wrong_in_silence(themed, keys, level):
    play_some(themed, level, seed=7, clicks=3)
    for key in keys:
        themed.key(key)
        themed.settle()
    sample = screenshot_of(themed)
    assert outcome_of(sample.pixels, sample.rows) is not Outcome.SILENT


@slow
def test_our_own_lost_game_is_refused(themed):
    play_some(themed, INTERMEDIATE, seed=5, clicks=6)
    themed.click(min(set(themed.covered(mines=True)) - themed.game.flags))
    with pytest.raises(ValueError, match="mines are showing"):
        read_screenshot(screenshot_of(themed).pixels)
