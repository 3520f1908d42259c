"""Whole games, with no window."""

import subprocess
import sys

import pytest

from minesweeper import BEGINNER, Game, Level
from minesweeper.background import deliver
from minesweeper.engine.mouse import Input, MouseEvent
from minesweeper.engine.moves import Action, Kind
from minesweeper.model.modes import MODES
from minesweeper.play.advice import hint_pages
from minesweeper.play.coach import Coach
from minesweeper.play.dealer import Dealer
from minesweeper.play.events import Cue, Moved, Refusal
from minesweeper.play.findings import BestGuess, Blunder, Mark, PlainFinding
from minesweeper.play.session import SAVE_EVERY, Help
from minesweeper.play.win import WinResult
from tools.driver import finish_jobs

from ..helpers import board, history, mines, picture, played, safe_cells
from ..solver.positions import position

WALL = "*...* .*.*. ..... ....."

A_WHOLE_GAME = """
import sys
from pathlib import Path
from minesweeper import EXPERT
from minesweeper.play import coach, exports, playback, reviewer
from minesweeper.play.dealer import Dealer
from minesweeper.play.win import WinResult
from minesweeper.storage.store import Store
store = Store(Path(sys.argv[1]))
session = Dealer(store).deal(EXPERT)
session.resume(1000)
session.dig((8, 15))
session.update(61_000)
for cell in zip(*(~session.game.board.mines).nonzero()):
    session.dig(cell)
(score,) = store.top_ten(EXPERT, session.record.mode)
print(score.ms, WinResult(session.record, store).place, "pygame" in sys.modules)
"""


def listen(session):
    session.resume(0)
    heard = []
    session.listeners.append(lambda e: heard.append(e.move.kind if isinstance(e, Moved) else e))
    return session, heard


def on(store, layout, mode="standard"):
    return listen(Dealer(store).on(board(layout), None, MODES[mode]))


def dealt(store):
    """A ranked Beginner game, after a first cell that did not win it."""
    while True:
        session, heard = listen(Dealer(store).deal(BEGINNER))
        session.dig((4, 4))
        if session.game.live:
            return session, heard


def settled(coach):
    finish_jobs()
    deliver()
    return coach


def test_a_game_goes_from_the_deal_to_its_score_without_pygame(data_dir):
    output = subprocess.check_output([sys.executable, "-c", A_WHOLE_GAME, data_dir], text=True)
    assert output.split() == ["60000", "1", "False"]


def test_a_session_reports_what_happens_in_order(store):
    session, heard = on(store, "*. .. ..")
    session.dig((2, 0))
    session.update(1000)
    session.pause()
    session.dig((0, 1))
    session.resume(5000)
    session.act(Action.FLAG, (0, 0))
    session.dig((1, 0))
    assert heard == [
        *(Cue.STARTED, Kind.OPEN, Cue.TICKED, Cue.PAUSED, Cue.RESUMED),
        *(Kind.FLAG, Kind.CHORD, Cue.WON),
    ]
    assert history(store)[0].ms == 1000


def test_a_forgiven_hit_is_not_yet_a_loss(store):
    session, heard = on(store, WALL, "casual")
    session.dig((3, 0))
    session.dig((0, 0))
    session.take_back(0)
    session.dig((0, 0))
    assert history(store)[0].result == "unfinished"
    session.give_up()
    assert heard[2:] == [
        *(Kind.OPEN, Cue.HIT, Cue.TOOK_BACK, Cue.RESUMED),
        *(Kind.OPEN, Cue.HIT, Cue.LOST),
    ]
    assert history(store)[0].result == "lost"


def test_a_running_game_is_saved_twice_a_second_and_no_more_often(store):
    session, _ = dealt(store)
    session.act(Action.FLAG, mines(session.game)[0])
    saved = []
    for now in (SAVE_EVERY - 1, SAVE_EVERY, 2 * SAVE_EVERY - 1, 1000):
        session.update(now)
        saved.append(
            (store.unfinished()[0].ms, len(store.load(store.unfinished()[0].id).game.moves))
        )
    assert saved == [(0, 1), (500, 2), (500, 2), (1000, 2)]


@pytest.mark.parametrize(("room", "times"), [(1000, range(2, 60, 2)), (2, [2, 27, 52])])
def test_the_trace_keeps_every_button_and_movement_until_it_is_huge(
    store, monkeypatch, room, times
):
    monkeypatch.setattr("minesweeper.play.session.WHOLE_TRACE", room)
    session, _ = on(store, WALL)
    session.point(MouseEvent(0, Input.MOVE, 1, 1))
    session.dig((3, 0))
    for at in range(2, 60):
        session.point(MouseEvent(at, Input.MOVE, at // 2, 0))
    session.point(MouseEvent(60, Input.RIGHT_DOWN, 0, 0))
    assert [event.at for event in session.record.trace] == [0, 0, *times, 60]


def test_help_is_refused_before_it_could_say_anything(store):
    dealer = Dealer(store)
    for session, refusal in (
        (dealer.deal(BEGINNER), Refusal.ANY_CELL_IS_SAFE),
        (dealer.on(board(WALL), (3, 0)), Refusal.START_IS_SAFE),
        (dealer.deal(Level(101, 100, 2000)), Refusal.TOO_LARGE),
    ):
        _, heard = listen(session)
        session.ask(Help.HINT)
        assert (heard, session.game.helped) == ([refusal], False)


def test_asking_for_another_help_or_moving_on_is_no_consent(store):
    session, _ = dealt(store)
    session.ask(Help.HINT)
    session.ask(Help.ODDS)
    assert (session.coach.offered, session.record.can_rank) == (Help.ODDS, True)
    session.dig(safe_cells(session.game)[0])
    assert session.coach.offered is None


def test_a_new_flag_keeps_a_hint_and_an_open_ends_it(store):
    session, _ = on(store, WALL)
    session.dig((3, 0))
    session.ask(Help.HINT)
    session.act(Action.FLAG, (1, 1))
    assert settled(session.coach).page.finding is PlainFinding.SAFE_CELL
    session.dig((1, 0))
    assert session.coach.page is None


def test_a_loss_is_proved_on_the_board_as_it_was(store):
    session, _ = on(store, WALL)
    session.dig((3, 0))
    before = picture(session.game)
    session.dig((1, 1))
    (coach := Coach()).explain_hit(session.game)
    assert isinstance(settled(coach).page.finding, Blunder)
    assert not coach.looking_back
    while coach.has_more:
        coach.turn()
    assert coach.looking_back
    assert (picture(coach.before_hit()), coach.page.marks[1, 1]) == (before, Mark(True))


@pytest.mark.parametrize(("ms", "place"), [(999, 1), (1000, 2), (9999, 10), (10_000, None)])
def test_a_win_takes_its_place_behind_equal_times(store, ms, place):
    for rival in range(1000, 10_001, 1000):
        store.save(played(ms=rival))
    store.save(record := played(ms=ms))
    assert WinResult(record, store).place == place


def test_the_odds_come_back_after_a_take_back(store):
    session, _ = on(store, WALL, "casual")
    session.dig((3, 0))
    session.ask(Help.ODDS)
    session.dig((1, 1))
    assert settled(session.coach).odds.chances is None
    session.take_back(0)
    assert settled(session.coach).odds.chances[1, 1] == 1


def test_a_guess_says_whether_it_is_the_safest(store):
    session, _ = on(store, "*. .. ..")
    session.dig((2, 0))
    assert hint_pages(session.game.position, (), None)[1].finding == BestGuess(0.5, 0.5)
    risk, least = hint_pages(position(".... .... ..3. 3..1 ..2.", 6), (), None)[1].finding
    assert risk > least


def test_each_step_of_a_proof_keeps_what_the_earlier_ones_found():
    (game := Game(BEGINNER, seed=0)).open((4, 4))
    *earlier, last = [page for page in hint_pages(game.position, (), None) if page.beat]
    found = {cell for page in earlier for cell, mark in page.marks.items() if mark.mine}
    assert found
    assert {last.marks[cell] for cell in found} == {Mark(True, fresh=False)}
