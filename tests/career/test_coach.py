"""The coach's advice: on made-up habits, on scripted games in a store, and on real players."""

import zipfile
from dataclasses import replace
from datetime import date, timedelta

import pytest

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from minesweeper.career.advice import LossAdvice, SkillAdvice, plain_advice
from minesweeper.career.coaching import coach
from minesweeper.career.coaching_words import advice_text, change_text
from minesweeper.career.comparison import NoPeers, compare, mean_seconds
from minesweeper.career.habits import habits_of
from minesweeper.career.insight import insight
from minesweeper.career.moments import JudgedGame
from minesweeper.career.peers import PEERS, Peer, peers_on, shares_at
from minesweeper.career.split import Part, split_of
from minesweeper.formats.files import replay_in
from minesweeper.model import TIME, Origin
from minesweeper.model.habits import Habits, LossCause, MissedSkill, PartCost
from minesweeper.model.selection import Selection
from minesweeper.solver.verdicts import review
from tools import peers as peer_tool
from tools.players import scripted

from ..helpers import NO_SAMPLES, SAMPLES, played
from .altered import with_pauses, with_slower_hand, with_wasted_clicks
from .test_archive import judge
from .test_split import clicked

needs_samples = pytest.mark.skipif(not SAMPLES.exists(), reason=NO_SAMPLES.kwargs["reason"])

SHARES = (0.4, 0.05, 0.1, 0.02, 0.13, 0.03, 0.27)
TABLE = [Peer(EXPERT, True, pace, SHARES) for pace in (2, 3, 4)]


def win(bbbv=180, **more):
    """A win of 60 s with the table's shares, and so many more seconds in some parts."""
    times = [round(60_000 * s + 1000 * more.get(p, 0)) for p, s in zip(Part, SHARES, strict=True)]
    costs = tuple(PartCost(ms, 9, 5, ms // 10) for ms in times)
    return Habits(sum(times), bbbv, True, True, 50, 140, costs, (1, 1, 9), {}, (), None, 99)


def coached(wins, level=EXPERT):
    games = [JudgedGame(*each) for each in enumerate(wins)]
    return coach(level, games, games, table=TABLE)


@pytest.mark.parametrize("part", Part)
def test_the_largest_gap_is_named_with_its_three_clearest_moments(part):
    found = coached([win(**{part: 10 + number}) for number in range(10)])
    assert found.advice.part is part
    assert [each[:3] for each in found.advice.moments] == [(game, 5, part) for game in (9, 8, 7)]
    assert sum(found.seconds.values()) == pytest.approx(74.5)
    assert list(found.comparison.peers.values()) == pytest.approx([63.325 * s for s in SHARES])


def test_advice_that_only_one_half_bears_out_is_not_given():
    found = coached([win(travel=14)] * 6 + [win(hesitation=9)] * 6)
    assert (found.advice, found.comparison.more_wins) == (None, 12)
    assert "Travel and Hesitation. It needs 12 more wins or so." in advice_text(found)[1]
    full = coached([win(travel=14)] * 25 + [win(hesitation=9)] * 25)
    assert (full.advice, "more win" in advice_text(full)[1]) == (None, False)


@pytest.mark.parametrize(
    ("wins", "level", "reason"),
    [
        ([win()] * 9, EXPERT, NoPeers.FEW_WINS),
        ([win(bbbv=59)] * 10, EXPERT, NoPeers.SLOW),
        ([win()._replace(by_mouse=False)] * 10, EXPERT, NoPeers.INPUT),
        ([win()._replace(usual_rules=False)] * 10, EXPERT, NoPeers.RULES),
        ([win()] * 10, Level(20, 20, 80), NoPeers.LEVEL),
    ],
)
def test_who_is_compared_with_no_stranger(wins, level, reason):
    found = coached(wins, level)
    assert (found.comparison, found.advice, found.seconds[Part.TEMPO]) == (reason, None, 24)


def test_beyond_the_table_the_peers_are_only_a_goal():
    found = [coached([win(bbbv)] * 10) for bbbv in (61, 180, 300)]
    assert [each.comparison.in_table for each in found] == [False, True, False]
    assert ["Faster players" in advice_text(each)[0] for each in found] == [False, True, False]


def test_wins_by_finger_do_not_mix_with_enough_by_mouse():
    found = coached([win(hesitation=50)._replace(by_mouse=False)] * 20 + [win(travel=9)] * 10)
    assert (found.wins, found.advice.part) == (10, Part.TRAVEL)


def test_peers_are_those_a_little_faster_and_of_the_same_style():
    def peer(flags, pace, part):
        return Peer(EXPERT, flags, pace, tuple(float(each is part) for each in Part))

    parts = dict(zip((1.5, 3, 3.45), (Part.GUESSES, Part.TRAVEL, Part.TEMPO), strict=True))
    table = [peer(True, *each) for each in parts.items()] + [peer(False, 3, Part.PATTERNS)] * 3
    flagger = compare(EXPERT, [win()] * 10, table).peers
    assert flagger[Part.TEMPO] > flagger[Part.TRAVEL] > 1 > flagger[Part.GUESSES]
    assert flagger[Part.PATTERNS] == 0
    assert compare(EXPERT, [win()._replace(flags=2)] * 10, table).peers[Part.PATTERNS] == 51
    assert list(shares_at(table[:3], 99)) == list(shares_at(table[:3], 3.45))


@pytest.mark.parametrize(
    ("now", "said"), [(4, "down from 18.0 s to 10.0 s"), (12, "no clear"), (20, "up from")]
)
def test_later_it_says_whether_that_part_has_shrunk(now, said):
    earlier = [win(wasted_clicks=12)] * 12
    assert coached(earlier).change is None
    text = change_text(coached([win(wasted_clicks=now)] * 10 + earlier).change)
    assert text.startswith(f"Wasted clicks: {said}")


def test_every_ranked_level_has_real_players_whose_shares_add_up():
    assert all(len(peers_on(each, PEERS)) >= 17 for each in (BEGINNER, INTERMEDIATE, EXPERT))
    assert all(sum(each.shares) == pytest.approx(1, abs=0.004) for each in PEERS)


# Plain advice


def test_what_loses_comes_before_what_is_missed_and_bad_luck_last():
    unlucky = win()._replace(cause=LossCause.BAD_LUCK)
    stuck = win()._replace(missed=(MissedSkill("1-2", 7, 9000, False),))
    rash = win()._replace(missed=(MissedSkill("1-1", 7, 900, True),) * 2)
    lost = rash._replace(cause=LossCause.NEEDLESS_GUESS, last_open=7)

    def advice(*games):
        return plain_advice([JudgedGame(*each) for each in enumerate(games)])

    assert advice(lost, lost) is None
    assert advice(unlucky, unlucky, rash, rash, lost)[:3] == (LossCause.NEEDLESS_GUESS, 1, "1-1")
    assert advice(stuck, stuck, rash, rash)[:3] == ("1-1", 2, True)
    assert advice(rash, win(), win()) is None
    assert advice(unlucky, unlucky, stuck)[:3] == ("1-2", 1, False)
    assert advice(unlucky, win(), win())[:2] == (LossCause.BAD_LUCK, 1)
    assert advice(lost, *[win()] * 10) is None


def stored(store, games, level=BEGINNER):
    for record in games:
        store.save(record)
    judge(store)
    return insight(store, level, Selection(mode="standard"), TIME)


def test_a_beginner_hears_why_from_the_third_game_of_any_level_and_mode(store):
    helped = replace(played("lost", 9000, mode="classic"), exposed=True)
    assert stored(store, [played("lost", 8000), helped]).coaching.advice is None
    found = stored(store, [played("lost", 20_000, level=INTERMEDIATE)])
    advice = found.coaching.advice
    assert (found.games, found.coaching.games, found.coaching.anywhere) == (1, 3, True)
    assert isinstance(advice, LossAdvice) and sum(found.losses.values()) == 3
    for game, index, cause, _ in advice.moments:
        assert (index, cause) == (len(store.load(game).game.moves) - 1, advice.cause)


def test_a_lucky_guesser_is_told_what_they_miss_and_of_no_loss(store):
    games = (scripted(INTERMEDIATE, seed, rashness=1) for seed in range(14))
    found = stored(store, (each for each in games if each.result == "won"), INTERMEDIATE)
    advice = found.coaching.advice
    assert isinstance(advice, SkillAdvice) and advice.guessed
    for game, index, *_ in advice.moments:
        verdicts = {each.index: each.verdict.value for each in review(store.load(game).game)}
        assert verdicts[index] == "needless_guess"


def test_false_starts_are_counted_apart_and_push_no_game_out(store, monkeypatch):
    monkeypatch.setattr("minesweeper.career.insight.RECENT_GAMES", 3)
    real = [played("lost", 9000) for _ in range(3)]
    for record in real:
        record.date -= timedelta(days=1)
    layout = " ".join(["*.*.*.*.*", "." * 9, "*.*.*.*.*", *["." * 9] * 6])
    found = stored(store, real + [clicked(layout, (0, (0, 1)), (900, (0, 0))) for _ in range(4)])
    assert (found.games, found.false_starts, found.coaching.advice.games) == (3, 4, 3)


def test_only_wins_without_help_or_a_pause_are_split(store):
    daily = replace(played(ms=2000, origin=Origin.DAILY), day=date(2026, 12, 21))
    others = replace(played(), paused=True), replace(played(), exposed=True), daily
    found = stored(store, [played(ms=9000), *others])
    assert (found.wins, found.coaching.wins, len(found.trend.dots)) == (4, 1, 1)
    assert sum(found.coaching.seconds.values()) == pytest.approx(9)


# Games that are altered in one way


def real_wins(letter):
    with zipfile.ZipFile(SAMPLES / "players" / f"player-{letter}.zip") as archive:
        names = [name for name in archive.namelist() if name.startswith("expert")][:10]
        return [replay_in(archive.read(name), ".evf").record for name in names]


def scripted_wins():
    games = (scripted(INTERMEDIATE, seed, lambda *_: 250) for seed in range(13))
    return [each for each in games if each.result == "won"]


REAL = [pytest.param(each, marks=[needs_samples, pytest.mark.slow]) for each in "dh"]


@pytest.mark.parametrize("letter", [None, *REAL])
def test_games_altered_in_one_way_move_that_part_and_its_advice_and_no_other(letter):
    records = real_wins(letter) if letter else scripted_wins()
    level, reviews = records[0].game.level, [review(each.game) for each in records]
    splits = list(map(split_of, records, reviews))

    def pauses(record, split):
        long = (g for g in split.gaps if g.part is Part.HESITATION and g.ms > 1.3 * split.beat)
        return with_pauses(record, [gap.move for gap in long], 900)

    before = list(map(habits_of, records, reviews))
    # A script is like no real player, so it is its own peer.
    table = PEERS if letter else peer_tool.table_of([{level: before}])
    for part, alter in {
        Part.WASTED_CLICKS: lambda record, split: with_wasted_clicks(record, 4, 2, split.beat),
        Part.HESITATION: pauses,
        Part.TEMPO: lambda record, split: with_slower_hand(record, 100),
    }.items():
        after = list(map(habits_of, map(alter, records, splits), reviews))
        old, new = mean_seconds(before), mean_seconds(after)
        grown = new.pop(part) - old[part]
        assert grown > 0.15 * sum(old.values())
        for other, seconds in new.items():
            # Extra and wasted clicks cost a beat each, so a slower hand is as much slower at them.
            priced = part is Part.TEMPO and other in (Part.EXTRA_CLICKS, Part.WASTED_CLICKS)
            expected = old[other] * (1 + grown / old[part] if priced else 1)
            assert seconds == pytest.approx(expected, abs=0.1 * grown), other
        assert compare(level, after, peers_on(level, table)).part is part


@needs_samples
@pytest.mark.slow
def test_real_players_get_advice_that_is_their_own_and_the_table_is_up_to_date(tmp_path):
    players = []
    for path in sorted((SAMPLES / "players").glob("*.zip")):
        with zipfile.ZipFile(path) as archive:
            experts = [name for name in archive.namelist() if name.startswith("expert")]
            archive.extractall(tmp_path / path.stem, experts)
        players.append(peer_tool.wins_in(tmp_path / path.stem))
    assert all(sum(c.ms for c in w.costs) == w.ms for each in players for w in each[EXPERT])
    assert peer_tool.table_of(players) == peers_on(EXPERT, PEERS)
    given, halves, strangers = peer_tool.agreement(players, EXPERT, rounds=30)
    assert given >= 0.7 and halves >= 0.8 and strangers <= 0.45
