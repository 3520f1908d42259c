"""Hits and freezes, lanes and standings, and what the rest of the game makes of a race."""

from dataclasses import replace
from random import Random

import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Board, Level, Status, formats
from minesweeper.career.insight import insight
from minesweeper.career.judging import judge_games
from minesweeper.career.split import spans_of
from minesweeper.engine import Action, Kind, Move
from minesweeper.model import DEFAULT_MODE, MODES, TIME, Tally
from minesweeper.model.selection import Selection
from minesweeper.play.coach import Help
from minesweeper.play.dealer import Dealer
from minesweeper.play.playback import Playback
from minesweeper.race.race import Race, Racer, Step
from minesweeper.race.rules import Course, check_race_level, deal
from minesweeper.race.session import RaceSession
from minesweeper.storage.backup import add_backup, write_backup
from minesweeper.storage.store import Store

from ..helpers import history, imported, mines, picture, safe_cells


def course_of(layout, start):
    return Course.at(Board([[c == "*" for c in row] for row in layout.split()]), start)


WALL = course_of("*...* .*.*. ..... .....", (3, 2))


def begun(store, course):
    """A session whose countdown has ended at 3000."""
    me = Racer()
    session = RaceSession(Race(course, [me, Racer("Bex")], me, 3000), store)
    session.update(3000)
    return session


def test_the_start_opens_after_three_seconds_and_nothing_can_be_done_before(store):
    me = Racer()
    session, counts = RaceSession(Race(WALL, [me, Racer()], me, 3000), store), []
    for now in (0, 999, 1000, 2999):
        session.update(now)
        session.dig((0, 2))
        counts.append(session.count)
    assert (counts, session.game.moves, history(store)) == ([3, 3, 2, 1], [], [])
    session.update(3040)
    assert (session.game.moves, session.record.ms) == ([Move(0, Kind.OPEN, 3, 2)], 40)


def test_each_hit_flags_its_mine_and_freezes_twice_as_long(store):
    session, now = begun(store, WALL), 4000
    for mine, seconds in [((1, 1), 5), ((1, 3), 10), ((0, 0), 20)]:
        session.update(now)
        session.dig(mine)
        assert mine in session.game.flags and session.game.status is Status.PLAYING
        session.update(now + 1000 * seconds - 1)
        session.dig((0, 2))
        session.act(Action.FLAG, (0, 4))
        assert session.game.moves[-1].kind is Kind.FREEZE
        now += 1000 * seconds
    session.update(now)
    for cell in safe_cells(session.game):
        session.dig(cell)
    assert (session.race.me.ms, session.race.me.step_at().hits) == (36_000, 3)


def test_a_chord_on_wrong_flags_is_one_hit_and_opens_nothing(store):
    session = begun(store, WALL)
    session.act(Action.FLAG, (1, 2))
    session.dig((2, 1))
    assert picture(session.game) == "..... .FF.. 11211 00000"
    assert session.frozen_for == 5000


def test_a_hit_is_free_only_where_no_cell_was_safe(store):
    forced = replace(course_of("*... ....", (0, 3)), mode=DEFAULT_MODE)
    wall = replace(WALL, mode=DEFAULT_MODE)
    for course, mine, frozen in ((forced, (0, 0), 0), (wall, (1, 1), 5000)):
        session = begun(store, course)
        session.dig(mine)
        assert (session.frozen_for, len(session.game.freezes)) == (frozen, 1)


def test_there_is_no_pause_and_no_help(store):
    store.settings.auto_flags = True
    session = begun(store, course_of("*.. ... ... **.", (0, 2)))
    session.pause()
    for _ in range(2):
        session.ask(Help.HINT)
    session.update(5000)
    session.dig((1, 1))
    assert (session.record.ms, session.record.paused, session.game.helped) == (2000, False, False)
    assert not (session.coach.page or session.game.flags)


def test_standings_and_gaps():
    fast, slow, me = Racer("A"), Racer("B"), Racer()
    fast.steps = [Step(0), Step(1000, 0.5), Step(4000, 1)]
    slow.steps = [Step(0), Step(500, 0.2), Step(9000, 0.5)]
    me.steps = [Step(0), Step(200, 0.4), Step(3000, 0.5)]
    race = Race(WALL, [slow, me, fast], me, 0)
    assert race.standings() == [fast, me, slow] and race.standings(600) == [me, slow, fast]
    assert (race.gap(600), race.gap(2500)) == ((slow, 400), (fast, 1500))
    assert (fast.ms, me.ms) == (4000, None)


@pytest.mark.parametrize("level", ["32x32/99", "9x9/30", "2x9/3"])
def test_a_level_that_cannot_be_dealt_at_once_is_refused(level):
    with pytest.raises(ValueError, match=r"at most|two cells wide"):
        check_race_level(Level.parse(level))


def raced_with_hits(store, level, seed):
    """A won race in which flags go anywhere, and chords and opens hit mines."""
    session, chance, now = begun(store, deal(level, seed)), Random(seed), 3000
    while session.game.live:
        session.update(now := now + session.frozen_for + chance.randrange(1, 400))
        cell = chance.choice(safe_cells(session.game))
        if len(session.game.freezes) < 4 and chance.random() < 0.3:
            session.act(Action.FLAG, cell)
            session.dig(chance.choice([*level.around(cell), chance.choice(mines(session.game))]))
        elif cell in session.game.flags:
            session.act(Action.FLAG, cell)
        else:
            session.dig(cell)
    return session.record


@pytest.mark.parametrize("seed", range(4))
def test_a_race_is_stored_reviewed_exported_and_backed_up_with_its_hits(store, tmp_path, seed):
    record = raced_with_hits(store, INTERMEDIATE, seed)
    (stored,) = history(store)
    assert (stored.origin, stored.result, stored.ms) == ("race", "won", record.ms)
    assert store.load(stored.id).game.moves == record.game.moves and record.game.freezes
    playback = Playback(record)
    assert sum(end - start for _, start, end in spans_of(record, playback.judgements)) == record.ms
    for index in range(len(record.game.moves) + 1):
        playback.seek_move(index)
        assert playback.counts.ms <= record.ms
    for name in ("a.rawvf", "a.evf")[: 1 + (seed == 0)]:
        formats.write(formats.ReplayFile(record), tmp_path / name)
        read = formats.read(tmp_path / name)
        assert (read.record.result, read.record.ms, read.warning) == ("won", record.ms, "")
        assert read.record.exposed and read.record.game.flags == record.game.flags
    assert "Imported 0" in imported(store, [tmp_path / "a.rawvf"]).summary()
    other = Store(tmp_path / "other")
    assert add_backup(other, write_backup(store, tmp_path)).games == 1
    other.close()


def test_a_race_counts_nowhere_and_leaves_the_saved_game_alone(store):
    dealer = Dealer(store)
    waiting = dealer.deal(EXPERT)
    waiting.resume(0)
    waiting.dig((8, 8))
    for seed in range(3):
        raced_with_hits(store, BEGINNER, seed)
    begun(store, deal(BEGINNER)).leave()
    begun(store, deal(BEGINNER))  # as if the game were killed
    list(judge_games(store))
    results = [each.result for each in history(store)]
    assert results == ["unfinished", "abandoned", "won", "won", "won", "unfinished"]
    assert Dealer(store).saved.waiting.key == dealer.saved.waiting.key == waiting.record.key
    mode = MODES["no-guess"]
    assert (store.top_ten(BEGINNER, mode), store.tally(BEGINNER, mode)) == ([], Tally())
    found = insight(store, BEGINNER, Selection(), TIME)
    assert (found.wins, found.games, found.coaching.games, found.false_starts) == (0, 0, 0, 0)
