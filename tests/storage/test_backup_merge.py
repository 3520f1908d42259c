"""The rules by which a backup is merged into a store."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from random import Random

import numpy as np
import pytest

from minesweeper import BEGINNER, Board, Game
from minesweeper.background import CancelledError
from minesweeper.formats import ReplayFile, write
from minesweeper.model import DEFAULT_MODE, Daily, GameRecord, Origin, Tally
from minesweeper.model.selection import Order, Selection, Whose
from minesweeper.play.dealer import Dealer
from minesweeper.storage.archive import Archive
from minesweeper.storage.backup import Added, add_backup
from minesweeper.storage.imports import Imports
from minesweeper.storage.progress import Attempt, Mistake, ProgressStore
from tools.players import scripted

from ..career.test_archive import judge
from ..formats.test_cancel import watched
from ..helpers import imported, mines, safe_cells
from .devices import (
    at,
    backup_of,
    dump,
    game,
    holdings,
    keys,
    move,
    only,
    saved,
    tally,
    top_ten,
    went_on,
)

DAY = date(2026, 1, 5)


@pytest.fixture
def short_turns(monkeypatch):
    """Each game is written in a transaction of its own."""
    monkeypatch.setattr("minesweeper.storage.backups.games.TURN_SECONDS", -1)


def ids(store, whose=Whose.ALL):
    return Archive(store).ids(Selection(whose=whose), Order())


def habits(store):
    found = Archive(store).habits(ids(store))
    return [found[each] for each in ids(store).tolist() if each in found]


def continued(store, day=None):
    dealer = Dealer(store)
    session = dealer.continue_game(dealer.saved_on(day and Daily(day, BEGINNER)).loader()())
    session.resume(0)
    return session


def win(session):
    while session.game.live:
        session.dig(safe_cells(session.game)[0])


def test_a_store_arrives_whole_and_the_device_keeps_its_settings(desk, phone):
    record = scripted(BEGINNER, 3)
    saved(desk, game("won", 5), game("lost", 1), game("won", 3), record)  # the clock was set back
    judge(desk)
    desk.settings.name, desk.settings.sound, phone.settings.name = "Ada", False, "Bex"
    assert move(desk, phone) == Added(games=4)
    assert holdings(phone) == holdings(desk)
    assert phone.load([*phone.every_game()][-1].id).trace == record.trace
    assert habits(phone) == habits(desk) != []
    assert not len(Archive(phone).unjudged())
    phone.update()
    assert (phone.settings.name, phone.settings.sound) == ("Bex", True)


def test_streaks_and_latest_wins_go_by_when_the_games_were_played(desk, phone):
    saved(desk, game("won", 1, 1000), game("won", 3, 3000), game("won", 5, 5000))
    saved(phone, game("lost", 2), game("won", 4, 4000))
    judge(desk)
    assert move(phone, desk) == Added(games=2)
    assert tally(desk) == Tally(played=5, won=4, streak=3, best_streak=3)
    latest = desk.latest_wins(BEGINNER, DEFAULT_MODE)
    assert [each.ms for each in latest] == top_ten(desk) == [1000, 3000, 4000, 5000]
    assert [desk.load(each.id).ms for each in latest] == [1000, 3000, 4000, 5000]
    assert len(Archive(desk).habits(ids(desk))) == 3
    desk.save(game("won", 6))
    assert tally(desk).streak == 4


def test_a_game_that_was_finished_much_later_holds_no_other_back(desk, phone):
    records = [game("won", 99), game("won", 2), game("lost", 3)]
    move(saved(phone, records[2]), saved(desk, *records[:2]))
    assert keys(desk) == [each.key for each in records]


def test_games_of_one_second_keep_their_order(desk, phone):
    first, second = game("lost", key="f" * 24), game("won", key="0" * 24)
    move(saved(phone, first, second), saved(desk, second))
    assert keys(desk) == [first.key, second.key]


def test_an_id_never_passes_to_another_game(desk, phone):
    before = {
        each.id: each.key for each in saved(desk, game("won", 1), game("won", 3)).every_game()
    }
    move(saved(phone, game("won", 2)), desk)
    assert {each.id: each.key for each in desk.summaries_of([*before]).values()} == {1: before[1]}


def test_a_repair_finds_the_games_beyond_a_wide_gap_in_the_ids(desk, phone, device):
    saved(desk, *(game("won", minute) for minute in range(1, 101))).close()
    with closing(sqlite3.connect(desk.path)) as db, db:  # as many merges would leave them
        for table, column in (("games", "id"), ("boards", "game"), ("logs", "game")):
            db.execute(f"UPDATE {table} SET {column} = {column} + 90000")
    with closing(sqlite3.connect(desk.path)) as db:
        db.execute("VACUUM")
        first = db.execute("SELECT key || mode FROM games ORDER BY id").fetchone()[0]
    data = bytearray(desk.path.read_bytes())
    leaves = (at for at in range(0, len(data), 4096) if data[at] == 0x0D)  # the root has old rows
    page = next(at for at in leaves if first[:24].encode() + b"\t\t" in data[at : at + 4096])
    data[page : page + 4096] = b"\xaa" * 4096
    desk.path.write_bytes(data)
    assert 60 < len(keys(device("desk"))) < 100


@pytest.mark.parametrize("damage", ["DELETE FROM logs", "UPDATE games SET ms = 'x'"])
def test_a_backup_mends_a_game_that_damage_has_taken_part_of(desk, damage):
    backup, before = backup_of(saved(desk, game())), holdings(desk)
    with closing(sqlite3.connect(desk.path)) as db, db:
        db.execute(damage)
    assert add_backup(desk, backup) == Added(updated=1)
    assert holdings(desk) == before


# Unfinished games


def test_an_unfinished_game_can_be_continued_but_not_ranked(desk, phone):
    assert move(saved(desk, game("unfinished")), phone) == Added(games=1, unfinished=1)
    win(continued(phone))
    assert (only(phone).result, top_ten(phone), tally(phone).helped) == ("won", [], 1)


def test_making_a_backup_and_adding_it_costs_the_running_game_nothing(desk):
    session = continued(saved(desk, game("unfinished")))
    backup = backup_of(desk)
    session.dig(safe_cells(session.game)[0])
    session.pause()
    assert add_backup(desk, backup) == Added(known=1)
    session.resume(0)
    win(session)
    assert len(top_ten(desk)) == 1


@pytest.mark.parametrize("result", ["won", "lost", "abandoned"])
def test_an_old_backup_undoes_no_end(desk, result):
    backup = backup_of(saved(desk, begun := game("unfinished")))
    desk.abandon(begun.key) if result == "abandoned" else saved(desk, went_on(begun, result, 1))
    before = holdings(desk)
    assert add_backup(desk, backup) == Added(known=1)
    assert holdings(desk) == before


@pytest.fixture
def begun(desk, phone):
    """An unfinished game that was begun at the desk, and moved to the phone."""
    move(saved(desk, record := game("unfinished")), phone)
    return record


def test_a_win_keeps_its_rank_if_the_other_copy_was_never_played(desk, phone, begun):
    saved(desk, went_on(begun, "won", 1))
    assert move(phone, desk) == Added(known=1)
    assert move(desk, phone) == Added(updated=1)
    assert top_ten(desk) == top_ten(phone) == [9000]
    assert Dealer(phone).saved.waiting is None


def test_a_game_that_was_won_elsewhere_ends_here_unranked(desk, phone, begun):
    saved(phone, went_on(begun, "won", 1))
    assert move(phone, desk) == Added(updated=1)
    assert (desk.unfinished(), top_ten(desk), tally(desk)) == ([], [], Tally(played=1, helped=1))


@pytest.mark.parametrize("further", ["desk", "phone"])
def test_the_copy_that_is_further_on_is_continued_unranked(desk, phone, begun, further):
    saved({"desk": desk, "phone": phone}[further], later := went_on(begun, "unfinished", 1))
    counts = {"known": 1} if further == "desk" else {"updated": 1, "unfinished": 1}
    assert move(phone, desk) == Added(**counts, unranked=1)
    session = continued(desk)
    assert session.game.moves == later.game.moves
    win(session)
    assert top_ten(desk) == []


@pytest.mark.parametrize(
    ("on_phone", "minute", "result", "ranked"),
    [
        ("lost", 1, "lost", False),  # and so the mines were known at the desk
        ("lost", 5, "lost", False),
        ("lost", 9, "won", True),
        ("won", 1, "won", False),
        ("won", 9, "won", True),
        ("unfinished", 1, "won", False),
        ("unfinished", 9, "won", True),
    ],
)
def test_the_first_end_stands_and_ranks_only_if_it_was_not_rehearsed(
    desk, phone, begun, on_phone, minute, result, ranked
):
    saved(desk, went_on(begun, "won", 5))
    saved(phone, went_on(begun, on_phone, minute, ms=8000))
    from_desk = backup_of(desk)
    move(phone, desk)
    add_backup(phone, from_desk)
    assert (only(desk).result, top_ten(desk)) == (result, [9000] * ranked)
    assert holdings(desk) == holdings(phone)
    add_backup(desk, from_desk)
    assert holdings(desk) == holdings(phone)


@pytest.mark.parametrize("opens", [0, 1])
def test_a_game_that_was_given_up_elsewhere_still_waits_here(desk, phone, begun, opens):
    saved(phone, went_on(begun, "unfinished", 1, ms=5000, opens=opens)).abandon(begun.key)
    assert move(phone, desk).unranked == 1
    assert (Dealer(desk).saved.waiting.key, tally(desk).played) == (begun.key, 0)


@pytest.mark.parametrize("here", [True, False])
def test_a_game_in_play_is_not_replaced_and_cannot_rank(desk, phone, begun, device, here):
    session = continued(desk if here else device("desk"))
    backup = backup_of(saved(phone, went_on(begun, "lost", 1)))
    assert add_backup(desk, backup) == Added(in_play=1, unranked=1)
    win(session)
    assert (desk.load(only(desk).id).game.moves, top_ten(desk)) == (session.game.moves, [])


def test_a_copy_that_was_made_by_hand_and_given_up_may_have_shown_the_mines(desk, phone):
    saved(phone, record := game("unfinished")).abandon(record.key)
    assert move(phone, saved(desk, record)) == Added(known=1, unranked=1)


def test_the_waiting_game_keeps_its_place_when_an_older_copy_is_further_on(desk, phone, begun):
    saved(desk, game("unfinished", 3), replace(begun, date=at(5)))
    move(saved(phone, went_on(begun, "unfinished", 1)), desk)
    assert Dealer(desk).saved.waiting[::3] == (begun.key, 9000)


def test_a_win_that_is_named_after_another_end_has_come_is_still_whole(desk, phone, begun):
    desk.save(won := went_on(begun, "won", 5))
    move(saved(phone, went_on(begun, "lost", 1)), desk)
    desk.save(replace(won, name="Bex"))
    assert (desk.load(only(desk).id).game.moves, top_ten(desk)) == (won.game.moves, [])


@pytest.mark.parametrize("minute", [-9, 0, 9, 10**7])
@pytest.mark.parametrize("more", [{}, {"origin": Origin.DAILY, "day": DAY}])
def test_the_waiting_game_keeps_its_place_and_the_other_comes_next(desk, phone, minute, more):
    ours, theirs = game("unfinished", 0, **more), game("unfinished", minute, 99_000, **more)
    move(saved(phone, theirs), saved(desk, ours))
    place = Dealer(desk).saved_on(ours.daily)
    assert (place.waiting.key, place.other.key) == (ours.key, theirs.key)
    win(session := continued(desk, ours.day))
    assert session.record.can_rank
    assert Dealer(desk).saved_on(ours.daily).waiting.key == theirs.key


def test_a_waiting_game_that_was_listed_before_the_merge_can_be_continued(desk, phone):
    dealer = Dealer(saved(desk, ours := game("unfinished", 5)))
    move(saved(phone, game("lost", 1)), desk)
    session = dealer.continue_game(dealer.saved.loader()())
    session.resume(0)
    win(session)
    assert (session.record.key, tally(desk)) == (ours.key, Tally(2, 1, 1, 1))


# The calendar


def daily(result, minute, ms=5000, **more):
    return game(result, minute, ms, origin=Origin.DAILY, day=DAY, began=DAY, **more)


@pytest.mark.parametrize(
    ("first", "exposed", "time"), [("won", False, 7000), ("lost", False, None), ("won", True, None)]
)
def test_only_the_first_try_on_any_device_has_a_time(desk, phone, first, exposed, time):
    saved(desk, daily(first, 1, 7000, exposed=exposed))
    from_phone = backup_of(saved(phone, daily("won", 2)))
    assert move(desk, phone) == Added(games=1, unranked=1)
    assert add_backup(desk, from_phone) == Added(games=1)
    assert holdings(desk) == holdings(phone)
    calendar = desk.calendar()
    assert (calendar.first[Daily(DAY, BEGINNER)].ms, calendar.won) == (7000, {Daily(DAY, BEGINNER)})
    assert getattr(calendar.time_on(Daily(DAY, BEGINNER)), "ms", None) == time


def test_a_first_try_stays_first_though_the_clock_was_set_back(desk, phone, short_turns):
    move(saved(desk, daily("won", 9, 7000), daily("won", 1)), phone)
    assert phone.calendar().time_on(Daily(DAY, BEGINNER)).ms == 7000


def test_a_waiting_try_is_no_longer_the_first_once_another_has_ended(desk, phone):
    assert move(saved(phone, daily("lost", 9)), saved(desk, daily("unfinished", 1))).unranked == 1
    assert not continued(desk, DAY).record.can_rank


def test_a_lost_rank_goes_back_to_the_device_that_the_game_came_from(desk, phone):
    move(saved(desk, record := game()), phone)
    phone.expose(record.key)
    assert move(phone, desk) == Added(known=1, unranked=1)
    assert (top_ten(desk), tally(desk).helped) == ([], 1)


# Imports


def bring(store, record, name):
    write(ReplayFile(record), path := store.path.parent.with_name(name))
    imported(store, [path])
    return store


def titles(store):
    return [(each.title, each.games) for each in Imports(store).batches()]


def test_imports_stay_apart_in_order_and_can_be_removed(desk, phone, monkeypatch):
    for minute, store in enumerate([phone, desk, phone]):
        monkeypatch.setattr("minesweeper.storage.imports.local_time", lambda m=minute: at(m))
        bring(store, game(seed=minute + 1), f"{minute}.rawvf")
    assert move(saved(phone, game(seed=9)), desk) == Added(games=3)
    assert titles(desk) == [("2.rawvf", 1), ("1.rawvf", 1), ("0.rawvf", 1)]
    assert move(saved(desk, game("won", -9, seed=8)), phone) == Added(games=2, known=3)
    Imports(desk).remove(Imports(desk).batches()[0])
    assert (len(ids(desk)), keys(desk)) == (4, keys(phone))


def test_a_replay_that_both_imported_is_one_game(desk, phone):
    bring(desk, record := game(), "a.rawvf")
    bring(phone, replace(record, name="Other"), "b.rawvf")
    assert move(phone, desk) == Added(known=1)
    assert titles(desk) == [("a.rawvf", 1)]


def test_a_replay_here_is_not_replaced_by_another_file_of_it(desk, phone):
    flagged = game("unfinished", ms=0)
    flagged.game.flag(mines(flagged.game)[0])
    bring(phone, went_on(flagged, "won", -9999), "a.rawvf")
    bring(desk, went_on(game("unfinished", ms=0), "won", 0), "b.rawvf")
    assert (move(phone, desk), titles(desk)) == (Added(known=1), [("b.rawvf", 1)])


def test_the_same_clicks_on_another_board_are_another_game(desk, phone):
    for store, shape in ((desk, (9, 10)), (phone, (10, 9))):
        record = GameRecord(Game.on(Board((np.arange(90) == 1).reshape(shape))), name="Ada")
        record.game.open((0, 0))
        bring(store, record, f"{shape}.rawvf")
    assert move(phone, desk) == Added(games=1)


def test_a_game_and_its_imported_replay_are_one(desk, phone):
    bring(phone, record := game(), "a.rawvf")
    assert move(phone, saved(desk, record)) == Added(known=1)
    assert move(desk, phone) == Added(updated=1)
    assert (len(ids(phone)), titles(phone), top_ten(phone)) == (1, [], [5000])


def test_a_whole_replay_replaces_a_cut_one_which_is_never_continued(desk, phone, device):
    bring(desk, cut := game("unfinished"), "cut.rawvf")
    bring(phone, went_on(cut, "won", 1), "whole.rawvf")
    assert move(desk, device("third")) == Added(games=1)
    assert move(desk, phone) == Added(known=1)
    assert move(phone, desk) == Added(updated=1)
    assert titles(desk) == titles(phone) == [("whole.rawvf", 1)]


def test_a_name_stays_the_players_own_unless_this_device_has_decided(desk, phone):
    for seed, name in enumerate(["Me", "Both", "Friend"], 1):
        bring(phone, replace(game(seed=seed), name=name), f"{name}.rawvf")
    bring(desk, replace(game(seed=9), name="Both"), "here.rawvf")
    phone.settings.own_names, desk.settings.own_names = ["Me", "Both", "Gone"], ["Old"]
    move(phone, desk)
    desk.update()
    assert (desk.settings.own_names, len(ids(desk, Whose.MINE))) == (["Old", "Me"], 1)


# Learn


def test_the_lesson_that_is_further_on_wins(desk, phone):
    ours, theirs = ProgressStore(desk), ProgressStore(phone)
    for name, here, there in [("a", (1, 0), (2, 0)), ("b", (3, 0), (2, 0)), ("c", (4, 0), (1, 1))]:
        ours.save_lesson(name, *here)
        theirs.save_lesson(name, *there)
    theirs.save_lesson("d", 0, False)
    assert (move(phone, desk), move(phone, desk)) == (Added(learn=True), Added())
    assert ours.lessons() == {"a": (2, False), "b": (3, False), "c": (1, True), "d": (0, False)}


def attempt(right, ms):
    return Attempt("1-1", right, ms, 800, time.time_ns() // 1000)


def test_the_best_rush_and_the_rating_come_across(desk, phone):
    for store, best in ((desk, 7), (phone, 12)):
        ProgressStore(store).save_rush(best)
    ProgressStore(phone).add_attempt(attempt(True, 5))
    assert (move(phone, desk), move(desk, phone)) == (Added(learn=True), Added())
    learn = ProgressStore(desk)
    assert (learn.best_rush(), [each.rating for each in learn.attempts()]) == (12, [800])


def test_attempts_come_in_their_order_and_only_true_repeats_twice(desk, phone):
    for store, ms in [(desk, 1), (phone, 1), (phone, 2), (desk, 3), (desk, 3), (phone, 4)]:
        ProgressStore(store).add_attempt(attempt(True, ms))
    gains = [move(*way).learn for way in [(desk, phone), (desk, phone), (phone, desk)] * 2]
    assert gains == [True, False, True, False, False, False]
    for store in (desk, phone):
        assert [each.ms for each in ProgressStore(store).attempts()] == [1, 1, 2, 3, 3, 4]


def test_a_new_attempt_is_the_latest_though_the_clock_is_behind(desk, monkeypatch):
    learn = ProgressStore(desk)
    learn.add_attempt(attempt(True, 1))
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    learn.add_attempt(attempt(True, 2))
    assert [each.ms for each in learn.attempts()] == [1, 2]


def test_attempts_that_were_forgotten_do_not_come_back(desk, monkeypatch):
    for module in ("progress", "backups.learn"):
        monkeypatch.setattr(f"minesweeper.storage.{module}.RECENT", 20)
    learn = ProgressStore(desk)
    learn.add_attempt(attempt(False, 1))
    backup = backup_of(desk)
    for ms in range(20):
        learn.add_attempt(attempt(True, ms))
    assert add_backup(desk, backup) == Added()
    assert [each.ms for each in learn.attempts()] == [*range(20)]


def test_attempts_that_earlier_releases_only_numbered_are_merged_too(desk, phone):
    for store, times in ((desk, [5, 5, 6]), (phone, [7, 8])):
        store.flush()
        with closing(sqlite3.connect(store.path)) as db, db:
            db.executemany("INSERT INTO attempts VALUES (NULL, '1-1', 1, ?, 0)", zip(times))
    ProgressStore(phone).add_attempt(attempt(True, 9))
    old = backup_of(desk)
    move(desk, phone), move(phone, desk)
    assert add_backup(desk, old) == add_backup(phone, old) == Added()
    times = [each.ms for each in ProgressStore(desk).attempts()]
    assert (sorted(times), times[-2:]) == ([5, 5, 6, 7, 8, 9], [6, 9])
    assert holdings(desk) == holdings(phone)


def puzzle(key="a", due=0, solved=0):
    return Mistake(key, "1-1", "blunder", "1!\n11", DAY, DAY + timedelta(due), solved)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (puzzle(), puzzle(due=1)),
        (puzzle(due=1, solved=1), puzzle(due=4, solved=2)),
        (puzzle(due=32, solved=4), puzzle(due=13)),  # solved on day 11, and missed on day 12
        (puzzle(due=4, solved=2), puzzle(due=2)),  # solved, and missed on the same day
    ],
)
def test_a_puzzle_keeps_the_schedule_of_its_latest_try(desk, phone, earlier, later):
    ProgressStore(desk).save_mistake(earlier)
    ProgressStore(phone).save_mistake(later)
    assert (move(desk, phone).learn, move(phone, desk).learn) == (False, True)
    assert ProgressStore(desk).mistakes() == ProgressStore(phone).mistakes() == [later]


def test_a_puzzle_comes_with_its_game_and_stays_away_once_it_is_learnt(desk, phone, device):
    move(saved(desk, record := game("lost")), third := device("third"))
    ProgressStore(desk).save_mistake(puzzle(record.key))
    ProgressStore(desk).mark_studied(only(desk).id, ())
    for store in (phone, third):
        learn = ProgressStore(store)
        move(desk, store)
        assert (learn.mistakes(), learn.unstudied()) == ([puzzle(record.key)], {})
        learn.drop_mistake(record.key)
        assert (move(desk, store).learn, learn.mistakes()) == (False, [])


# Any two stores


def live(stores, chance, steps, minutes):
    """Play and learn on these devices by turns, with a backup between them now and then."""
    for _ in range(steps):
        store, minute, ms = chance.choice(stores), next(minutes), chance.randrange(1000, 9000)
        learn, result = ProgressStore(store), chance.choice(["won", "won", "lost"])
        match chance.randrange(9):
            case 0:
                learn.save_lesson(chance.choice("ab"), chance.randrange(5), chance.random() < 0.2)
            case 1:
                learn.add_attempt(attempt(chance.random() < 0.5, chance.randrange(2)))
            case 2:
                learn.save_mistake(puzzle(chance.choice("ab"), ms % 9, chance.randrange(4)))
            case 3:
                day = DAY + timedelta(chance.randrange(2))
                saved(store, game(result, minute, ms, origin=Origin.DAILY, day=day))
            case 4:
                move(store, chance.choice(stores))
            case 5 if not store.unfinished():
                saved(store, game("unfinished", minute, ms))
            case 5 | 6 if store.unfinished():
                record = store.load(store.unfinished()[0].id)
                saved(store, went_on(record, result, minute, record.at + ms))
            case _:
                saved(store, game(result, minute, ms))


@pytest.mark.parametrize("seed", range(12))
def test_either_way_round_holds_the_same_and_again_changes_nothing(desk, phone, seed):
    chance, minutes = Random(seed), (each // 2 for each in count())  # so that some are at one time
    live([desk, phone], chance, 50, minutes)
    for store in (desk, phone):  # since a game that waits is treated better at home
        for each in store.unfinished():
            saved(store, went_on(store.load(each.id), "won", next(minutes), 99_000))
    backups, every_key = [backup_of(phone), backup_of(desk)], {*keys(desk), *keys(phone)}
    add_backup(desk, backups[0]), add_backup(phone, backups[1])
    assert holdings(desk) == holdings(phone)
    assert sorted(keys(desk)) == sorted(every_key)
    before = dump(desk)
    for backup in (*backups, backup_of(phone)):
        added = add_backup(desk, backup)
        assert added == Added(known=added.known)
    assert dump(desk) == before


@pytest.mark.parametrize("seed", range(8))
def test_adding_twice_is_adding_once_with_unfinished_games_too(desk, phone, device, seed):
    live([desk, phone, device("third")], Random(seed), 50, count())
    saved(desk, game("unfinished", 98)), saved(phone, game("unfinished", 99))
    add_backup(desk, backup := backup_of(phone))
    before, added = dump(desk), add_backup(desk, backup)
    assert (added, dump(desk)) == (Added(known=added.known), before)


# Broken off


@pytest.fixture
def halves(desk, phone, device, tmp_path):
    """A backup whose games lie among those at the desk, and what the two come to."""
    for minute, result in enumerate(["won", "lost", "won", "won"] * 3):
        saved([phone, desk, desk][minute % 3], game(result, minute, 1000 + minute))
    ProgressStore(phone).save_lesson("a", 1, False)
    shutil.copytree(desk.path.parent, tmp_path / "whole")
    add_backup(whole := device("whole"), backup := backup_of(phone))
    return backup, holdings(whole)


def assert_sound_and_finished_by_adding_again(store, backup, whole, had):
    games = [*store.every_game()]
    assert {*had} <= {*keys(store)}
    assert [each.date for each in games] == sorted(each.date for each in games)
    assert (tally(store).played, len(holdings(store)[0])) == (len(games), len(games))
    assert not store.has_damaged_values
    add_backup(store, backup)
    assert holdings(store) == whole


def test_a_cancel_at_any_step_leaves_a_sound_store(desk, device, halves, short_turns, tmp_path):
    for steps in count():
        shutil.copytree(desk.path.parent, tmp_path / str(steps))
        store, calls, finished = device(str(steps)), count(), False

        def cancel(_, calls=calls, steps=steps):
            if next(calls) == steps:
                raise CancelledError

        with suppress(CancelledError):
            finished = watched(cancel, add_backup, store, halves[0])
        assert_sound_and_finished_by_adding_again(store, *halves, keys(desk))
        if finished:
            break
    assert steps > 20


KILLED = """
import os, sys, tempfile
from itertools import count
from pathlib import Path
from minesweeper.storage import Store, backup
from minesweeper.storage.backups import games
def renumber(*arguments, calls=count(), renumber=games.renumber):
    renumber(*arguments)
    if next(calls) == 4:
        os._exit(9)
games.renumber, games.TURN_SECONDS, tempfile.tempdir = renumber, -1, sys.argv[1]
backup.add_backup(Store(Path(sys.argv[1])), Path(sys.argv[2]))
"""


def test_a_kill_inside_a_transaction_leaves_a_sound_store(desk, halves):
    had = keys(desk)
    killed = subprocess.run([sys.executable, "-c", KILLED, desk.path.parent, halves[0]])
    assert (killed.returncode, len(had) < len(keys(desk)) < 12) == (9, True)
    assert_sound_and_finished_by_adding_again(desk, *halves, had)


def test_the_game_can_write_at_every_report_of_progress(desk, halves, short_turns):
    """In a browser the game runs only then. Without a WAL, even a reader would be in its way."""
    desk.close()
    played = []

    def take_the_whole_file(_):
        with closing(sqlite3.connect(desk.path, timeout=0)) as db:
            db.execute("PRAGMA journal_mode = DELETE")

    def play(_):
        desk.save(record := game("won", 100 + len(played)))
        played.append(record.key)
        assert not desk.error

    watched(take_the_whole_file, backup_of, desk)
    watched(play, add_backup, desk, halves[0])
    assert {*played} < {*keys(desk)}
    assert tally(desk).played == len(holdings(desk)[0]) == 12 + len(played)
    assert keys(desk)[:12] == [summary.key for summary, _ in halves[1][0]]


def test_a_store_that_cannot_be_written_says_why(desk, phone, device):
    saved(desk, game()).close()
    backup = backup_of(saved(phone, game()))
    with closing(sqlite3.connect(desk.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(ValueError, match="the store is from a newer version"):
        add_backup(device("desk"), backup)
