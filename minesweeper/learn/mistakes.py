"""Puzzles out of the player's own games, and when each comes back.

Games are looked through only when Learn is opened, so that playing costs nothing.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum
from statistics import median_high

from ..engine.game import Game
from ..model.record import Record
from ..model.skills import PLAIN_SKILL, PUZZLE_CELLS, skill_of
from ..play.advice import move_proof
from ..solver.deal.playout import Playout
from ..solver.numbering import numbering_of, pack
from ..solver.proof.beats import Technique
from ..solver.proof.hints import advise, prove
from ..solver.verdicts import Judgement, Verdict, judge, review
from ..storage.progress import Attempt, Mistake
from ..storage.store import Store
from .progress import Progress
from .puzzles import Puzzle, make_puzzle

INTERVALS = (1, 3, 7, 21)  # days
MOST_NEW = 5  # that wait to be tried for the first time
LONG_PAUSE_MS = 8000
_MOST_SLIPS = 5  # of one game, that are looked into


class Slip(StrEnum):
    """They are stored, so they never change."""

    BLUNDER = "blunder"
    NEEDLESS_GUESS = "needless_guess"
    PAUSE = "pause"
    RESTAGED = "restaged"  # any of those, on another board


def study_games(store: Store, progress: Progress) -> None:
    store.db.flush()
    for game_id in progress.stored.unstudied():
        with suppress(ValueError):  # it is damaged, or too complex
            record = store.load(game_id)
            if record.game.level.cells <= PUZZLE_CELLS:
                _study(record, progress, date.today())
        progress.stored.mark_studied(game_id)


def _study(record: Record, progress: Progress, today: date) -> None:
    game, judgements = record.game, review(record.game)
    waits = defaultdict[str, list[int]](list)
    for each in judgements:
        timed = _is_hard(each) and not game.aided
        if timed and (proof := move_proof(game.before(each.index), each.move)):
            waits[skill_of(proof)].append(_wait(game, each))
    for skill, times in waits.items():  # a game counts once for each, however long it is
        progress.note(Attempt(skill, True, median_high(times)))
    slips = [each for each in judgements if _slip(game, each)][-_MOST_SLIPS:]
    found = {each: made for each in slips if (made := mistake_in(record, each, today))}
    wrong = {made.skill for each, made in found.items() if each.verdict is not Verdict.PROVEN}
    for skill in sorted(wrong - {PLAIN_SKILL}):  # that is mostly a slip of the hand
        progress.note(Attempt(skill, False, 0))
    if found:
        admit(max(reversed(found.values()), key=_worth), progress)


def admit(mistake: Mistake, progress: Progress) -> Mistake:
    """A game gives one at most, and only the few that teach most wait for their first try."""
    if mistake.key not in progress.mistakes:
        progress.keep(mistake)
    admitted = progress.mistakes[mistake.key]
    untried = [each for each in progress.mistakes.values() if each.due == each.found]
    if len(untried) > MOST_NEW:
        progress.drop(min(untried, key=_worth))
    return admitted


def _slip(game: Game, judged: Judgement) -> Slip | None:
    if judged.verdict in (Verdict.BLUNDER, Verdict.NEEDLESS_GUESS):
        return Slip(judged.verdict.value)
    return Slip.PAUSE if _is_hard(judged) and _wait(game, judged) >= LONG_PAUSE_MS else None


def _is_hard(judged: Judgement) -> bool:
    return judged.technique is not None and judged.technique > Technique.ALL_SAFE


def mistake_in(record: Record, judged: Judgement, today: date) -> Mistake | None:
    """None unless the move was a slip, at a moment when some cell was safe."""
    game, cell, slip = record.game, judged.move.cell, _slip(record.game, judged)
    if not slip or game.level.cells > PUZZLE_CELLS:
        return None
    assert game.board
    puzzle = Puzzle(game.board, game.before(judged.index).position.cells >= 0)
    if not (nearest := advise(puzzle.position, near=cell)):
        return None
    skill = skill_of(prove(puzzle.position, cell) or nearest)
    if skill != PLAIN_SKILL:  # then no easier move may be left, or it would be the answer
        numbering = numbering_of(*game.level.shape)
        playout = Playout(numbering, pack(game.board.mines), cell)
        playout.undecided = pack(~puzzle.opened)
        playout.advance(pairs=False)
        puzzle = puzzle._replace(opened=numbering.unpack(playout.opened))
        if playout.undecided & numbering.bit(cell) and (left := advise(puzzle.position, near=cell)):
            skill = skill_of(left)
        else:  # they have given it away
            puzzle, slip = make_puzzle(skill), Slip.RESTAGED
    return Mistake(record.key, skill, slip, puzzle.picture, today, today)


def last_mistake(record: Record, today: date) -> Mistake | None:
    """That of the move which lost a game."""
    index = record.game.last_open or 0
    move = record.game.moves[index]
    judged = Judgement(index, move, *judge(record.game.before(index), move), None)
    return mistake_in(record, judged, today)


def after(mistake: Mistake, solved: bool, today: date) -> Mistake | None:
    """None once it has been solved after its longest wait."""
    if not solved:
        return mistake._replace(due=today + timedelta(INTERVALS[0]), solved=0)
    if not 0 <= mistake.solved < len(INTERVALS):
        return None
    due = today + timedelta(INTERVALS[mistake.solved])
    return mistake._replace(due=due, solved=mistake.solved + 1)


def _wait(game: Game, judged: Judgement) -> int:
    """Since the last move that opened something: the flags between are part of the thought."""
    earlier = (move for move in reversed(game.moves[: judged.index]) if move.opens)
    return judged.move.at - next(earlier).at


def _worth(mistake: Mistake) -> tuple[int, bool, bool]:
    """A missed pattern teaches most, and a slip of the hand least."""
    rank = {PLAIN_SKILL: 0, "chain": 1, "count": 1}.get(mistake.skill, 2)
    return rank, mistake.kind != Slip.RESTAGED, mistake.kind != Slip.PAUSE
