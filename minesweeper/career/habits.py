"""Working out what one game shows of its player: its `Habits`, and whether it was a false start."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, pairwise
from math import dist

from ..background import report_progress
from ..engine import CELL_PIXELS, PRESS, Game, Input, Kind, Status, cells_in
from ..model import GameRecord, is_barely_begun, skill_for, skill_of
from ..model.habits import Habits, LossCause, MissedSkill, PartCost
from ..solver import probabilities
from ..solver.odds.reading import Reading
from ..solver.proof.hints import prove
from ..solver.verdicts import Judgement, Verdict
from ..solver.work import TooComplexError
from .split import FAR, Gap, Part, Split, split_of

FALSE_START_MS = 5000
PAUSE_MS = 500  # a longer wait before an easy move counts as a pause
_STUCK_MS, _STUCK_BEATS = 3000, 5  # a longer wait than both shows that a skill is lacking
_MOST_PROVED = 5  # of a game's needless guesses and blunders, the latest, as a proof is slow
_MOST_JUMPS = 8  # the longest, which are searched for safe cells that were left behind

_CAUSES = {
    Verdict.BLUNDER: LossCause.PROVABLE_MINE,
    Verdict.NEEDLESS_GUESS: LossCause.NEEDLESS_GUESS,
    Verdict.POOR_GUESS: LossCause.POOR_GUESS,
    Verdict.BEST_GUESS: LossCause.BAD_LUCK,
    Verdict.OPENING: LossCause.BAD_LUCK,
    Verdict.FIRST: LossCause.BAD_LUCK,
}


def is_false_start(record: GameRecord) -> bool:
    """Whether a game was lost or left within five seconds, with under a tenth of its 3BV done."""
    return record.result != "won" and record.ms <= FALSE_START_MS and is_barely_begun(record.game)


def cause_of(game: Game, judgements: Sequence[Judgement]) -> LossCause | None:
    """Why a game was lost, by the verdict on its last move; None if it was not, or is unknown."""
    if game.status is not Status.LOST or not judgements:
        return None
    last = judgements[-1]
    return LossCause.WRONG_FLAG if last.move.kind is Kind.CHORD else _CAUSES.get(last.verdict)


def habits_of(record: GameRecord, judgements: Sequence[Judgement]) -> Habits:
    """The `Habits` of a game, given the verdicts on its moves."""
    game, clicks, split = record.game, record.clicks, split_of(record, judgements)
    assert game.board
    made, patterns = Counter(move.kind for move in game.moves), Counter[str]()
    for gap in split.gaps:
        if gap.part is Part.PATTERNS:
            patterns[_skill_before(gap)] += gap.rest_ms(split.beat)
    marks = made[Kind.FLAG] + made[Kind.QUESTION] + made[Kind.CLEAR]
    idle = clicks.left - made[Kind.OPEN], clicks.right - marks, clicks.chords - made[Kind.CHORD]
    missed = *_guessed(game, judgements, split), *_stuck(split)
    return Habits(
        record.ms,
        game.board.bbbv,
        by_mouse=_is_by_mouse(record),
        usual_rules=not (record.mode.grade or game.rules.clock_from_deal),
        flags=made[Kind.FLAG],
        beat=split.beat,
        costs=tuple(PartCost(split.ms[part], *_evidence(part, game, split)) for part in Part),
        wasted=tuple(max(each, 0) for each in idle),
        patterns=dict(patterns),
        missed=tuple(sorted(missed, key=lambda each: each.move)),
        cause=cause_of(game, judgements),
        last_open=game.last_open or 0,
    )


def _is_by_mouse(record: GameRecord) -> bool:
    """Whether most of a game's clicks came from a mouse.

    A tap or a key is recorded as a click that takes no time, at the very centre of its cell.
    """
    buttons = (event for event in record.trace if event.input is not Input.MOVE)
    held = [
        after.at > down.at or {down.x % CELL_PIXELS, down.y % CELL_PIXELS} != {CELL_PIXELS // 2}
        for down, after in pairwise(buttons)
        if down.input in PRESS.values()
    ]
    return 2 * sum(held) > len(held)


# The moves that show each part


def _evidence(part: Part, game: Game, split: Split) -> tuple[int, int, int]:
    """How often a part came up in a game, the move that shows it best, and its cost there."""
    gaps, beat, _ = split
    own = [gap for gap in gaps if gap.part is part]
    costs = [(gap.rest_ms(beat), gap.move) for gap in own]
    match part:
        case Part.TEMPO:
            times, costs = sum(gap.fluent for gap in gaps), _runs(split, lambda gap: gap.fluent)
        case Part.EXTRA_CLICKS:
            times = len(gaps) + (not game.rules.clock_from_deal)
            costs = _runs(split, lambda gap: gap.extra)
        case Part.WASTED_CLICKS:
            times = sum(gap.wasted for gap in gaps)
            costs = [(gap.wasted_ms(beat), gap.move) for gap in gaps]
        case Part.TRAVEL:
            longest = sorted(costs, reverse=True)[:_MOST_JUMPS]
            times = len(own)
            costs = [next((each for each in longest if _left_safe_cells(game, each[1])), (0, 0))]
        case Part.HESITATION:
            times = sum(gap.ms - gap.wasted_ms(beat) > PAUSE_MS for gap in own)
        case _:  # a chord and the flags for it are one guess, or one pattern
            by_move = Counter[int]()
            for gap in own:
                by_move[_judged_move(gap)] += gap.rest_ms(beat)
            times, costs = len(by_move), [(ms, move) for move, ms in by_move.items()]
    ms, move = max(costs, default=(0, 0))
    return (times, move, ms) if ms > 0 else (times, 0, 0)


def _judged_move(gap: Gap) -> int:
    """The index of the action after a gap, or of the chord that it is a flag for."""
    return gap.judgement.index if gap.judgement else gap.move


def _runs(split: Split, belongs: Callable[[Gap], bool]) -> list[tuple[int, int]]:
    """The beats' time and the first move of each unbroken run of such actions."""
    runs = (list(run) for wanted, run in groupby(split.gaps, belongs) if wanted)
    return [(sum(min(gap.ms, split.beat) for gap in run), run[0].move) for run in runs]


def _left_safe_cells(game: Game, jump: int) -> bool:
    """Whether single numbers showed a safe cell near the action before this one."""
    report_progress(0)
    before = game.before(jump)
    left = next(move.cell for move in reversed(before.moves) if move.has_cell)
    return bool(Reading(before.position).safe_near(left, FAR))


# The skills that were missed


def _skill_before(gap: Gap) -> str:
    """The skill that the action after a gap took, if that is more than single numbers."""
    judged = gap.judgement
    if judged and (technique := judged.hard_technique):
        return skill_for(technique, judged.reduced)
    return ""


def _stuck(split: Split) -> Iterator[MissedSkill]:
    """Yield for each skill the longest wait before it, if that was very long."""
    least = max(_STUCK_MS, _STUCK_BEATS * split.beat)
    long = sorted((gap for gap in split.gaps if gap.ms >= least), key=lambda gap: gap.ms)
    for skill, gap in {_skill_before(gap): gap for gap in long}.items():
        if skill:
            yield MissedSkill(skill, _judged_move(gap), gap.ms, guessed=False)


def _guessed(game: Game, judgements: Sequence[Judgement], split: Split) -> Iterator[MissedSkill]:
    """Yield the skill that would have spared each of the latest needless guesses and blunders."""
    waits = {gap.move: gap.ms for gap in split.gaps}
    wrong = Verdict.NEEDLESS_GUESS, Verdict.BLUNDER
    for judged in [each for each in judgements if each.verdict in wrong][-_MOST_PROVED:]:
        report_progress(0)
        if skill := _missed_skill(game, judged):
            yield MissedSkill(skill, judged.index, waits[judged.index], guessed=True)


def _missed_skill(game: Game, judged: Judgement) -> str:
    """The skill whose proof would have spared a move; empty if there is none in sight of it."""
    before, cell = game.before(judged.index), judged.move.cell
    assert game.board
    if judged.move.kind is Kind.CHORD:
        flags = before.flags.intersection(game.level.around(cell))
        cell = min((flag for flag in flags if not game.board.mines[flag]), default=cell)
    with suppress(TooComplexError):
        position = before.position
        if position.cells[cell] < 0 and (proof := prove(position, cell)):
            return skill_of(proof)
        near = Reading(position).safe_near(cell, FAR) or [
            each for each in cells_in(probabilities(position) == 0) if dist(each, cell) < FAR
        ]
        if near:
            return skill_of(prove(position, min(near, key=partial(dist, cell))))
    return ""
