"""Puzzles out of the player's own games, and when each comes back.

Games are looked through only when Learn is opened, so that playing costs nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from statistics import median_high
from typing import NamedTuple

from ..engine import Cell, Game, Kind, Move
from ..model import INTERVALS, PLAIN_SKILL, PUZZLE_CELLS, SKILLS, GameRecord, skill_of
from ..play.advice import move_proof
from ..solver import probabilities
from ..solver.proof.beats import hardest
from ..solver.proof.hints import prove, prove_any_safe
from ..solver.verdicts import Judgement, Verdict, judge, review
from ..storage import Store, UnreadableError
from ..storage.progress import Attempt, Mistake, Studied
from .progress import Progress
from .puzzles import Puzzle

MOST_NEW = 5  # puzzles that wait to be tried for the first time
LONG_PAUSE_MS = 8000
_BATCH = 40  # games whose findings are applied together
_MOST_MISTAKES = 5  # only this many of a game, the latest, are looked into


class MistakeKind(StrEnum):
    """What the player did wrong in a game. The values are stored, so they never change."""

    BLUNDER = "blunder"
    NEEDLESS_GUESS = "needless_guess"
    WRONG_FLAG = "wrong_flag"  # a chord over a flag that was not proven
    PAUSE = "pause"
    RESTAGED = "restaged"  # any of those, which an earlier release set on another board


class GameStudy(NamedTuple):
    """What looking through one game for mistakes has found."""

    game_id: int
    mistake: Mistake | None = None  # its puzzle, new or made anew
    disproved: str = ""  # the key of its stored puzzle, if that shows no mistake after all
    unearned: Sequence[Attempt] = ()  # what old rules may have stored of it as attempts


def study_games(
    store: Store, games: Mapping[int, Studied], known: Mapping[str, Mistake], today: date
) -> Iterator[list[GameStudy]]:
    """Look through stored games, given the puzzles already `known`, and yield them in batches.

    It is slow, and changes nothing.
    """
    studies = []
    for done, (game_id, studied) in enumerate(games.items(), 1):
        try:
            studies.append(_study_game(store.load(game_id), game_id, studied, known, today))
        except UnreadableError:
            return  # the rest wait for the next visit
        except ValueError:  # it is damaged, or too complex
            studies.append(GameStudy(game_id))
        if done % _BATCH == 0 or done == len(games):
            yield studies
            studies = []


def _study_game(
    record: GameRecord, game_id: int, studied: Studied, known: Mapping[str, Mistake], today: date
) -> GameStudy:
    """Find a game's puzzle, check the one that it has, and list what old rules made of it."""
    judgements, is_old = review(record.game), studied is Studied.BY_OLD_RULES
    mistakes = [each for each in judgements if _kind_of(record.game, each)]
    unearned = _unearned_attempts(record.game, judgements) if is_old else ()
    if old := known.get(record.key):
        same = [each for each in mistakes if _is_of_kind(record.game, each, old.kind)]
        return GameStudy(
            game_id,
            _best_puzzle(record, same, today, old.skill),
            disproved="" if same else record.key,
            unearned=unearned,
        )
    return GameStudy(
        game_id, None if is_old else _best_puzzle(record, mistakes, today), unearned=unearned
    )


def apply_studies(studies: Sequence[GameStudy], progress: Progress) -> None:
    """Keep what `study_games` found. A puzzle that is made anew keeps its schedule."""
    for study in studies:  # first, so that no false puzzle crowds out a true one
        if disproved := progress.mistakes.get(study.disproved):
            progress.drop(disproved)
    for study in studies:
        if (new := study.mistake) and (old := progress.mistakes.get(new.key)):
            progress.keep(new._replace(found=old.found, due=old.due, solved=old.solved))
        elif new:
            add_mistake(new, progress)
        progress.mark_studied(study.game_id, study.unearned)


def _best_puzzle(
    record: GameRecord, mistakes: list[Judgement], today: date, skill: str = ""
) -> Mistake | None:
    """The best puzzle that these mistakes of a game make, if they make any.

    That is one of this skill, or else the one that teaches most; of equals, the latest.
    """
    made = filter(
        None, (mistake_in(record, each, today) for each in mistakes[::-1][:_MOST_MISTAKES])
    )
    return max(made, key=lambda each: (each.skill == skill, _worth(each)), default=None)


def _unearned_attempts(game: Game, judgements: list[Judgement]) -> list[Attempt]:
    """The attempts that earlier releases stored for a game, among those of real puzzles.

    Each skill that a move could have used, even by luck, got a right answer in the median time.
    A mistake got a wrong one in no time, which no puzzle takes.
    """
    waits = defaultdict[str, list[int]](list)
    for each in [] if game.helped else judgements:
        if each.hard_technique and (proof := move_proof(game.before(each.index), each.move)):
            waits[skill_of(proof)].append(_thinking_ms(game, each))
    return [
        *(Attempt(skill, True, median_high(times)) for skill, times in waits.items()),
        *(Attempt(skill, False, 0) for skill in SKILLS),
    ]


def add_mistake(mistake: Mistake, progress: Progress) -> Mistake:
    """Add a mistake to the player's puzzles, and return it as it is kept.

    A game gives one at most, and only the few that teach most wait for their first try.
    """
    known = progress.mistakes.get(mistake.key)
    admitted = known if known and known.picture == mistake.picture else mistake
    progress.keep(admitted)
    untried = [each for each in progress.mistakes.values() if each.due == each.found]
    if len(untried) > MOST_NEW:
        progress.drop(min(untried, key=_worth))
    return admitted


def _kind_of(game: Game, judged: Judgement) -> MistakeKind | None:
    """What kind of mistake a judged move was; None if it was no mistake."""
    if judged.verdict in (Verdict.BLUNDER, Verdict.NEEDLESS_GUESS):
        return (
            MistakeKind.WRONG_FLAG
            if judged.move.kind is Kind.CHORD
            else MistakeKind(judged.verdict.value)
        )
    return (
        MistakeKind.PAUSE
        if judged.hard_technique and _thinking_ms(game, judged) >= LONG_PAUSE_MS
        else None
    )


def _is_of_kind(game: Game, judged: Judgement, kind: str) -> bool:
    """Whether a judged move is a mistake of this stored kind.

    Earlier releases stored a chord under its verdict, and any mistake as restaged.
    """
    return kind in (_kind_of(game, judged), judged.verdict.value, MistakeKind.RESTAGED)


def mistake_in(record: GameRecord, judged: Judgement, today: date) -> Mistake | None:
    """Make the position before a mistaken move into a puzzle; None if it makes none.

    The cell that was misjudged is ringed. A guess that only a hard step could have spared has no
    ring: the puzzle is to find that step.
    """
    game, kind = record.game, _kind_of(record.game, judged)
    if not kind or game.level.cells > PUZZLE_CELLS:
        return None
    assert game.board
    before = game.before(judged.index)
    position, cell = before.position, _misjudged_cell(before, judged.move, kind)
    if not (proof := prove(position, cell) or prove_any_safe(position, near=cell)):
        return None
    puzzle, skill = Puzzle(game.board, position.cells >= 0), skill_of(proof)
    if kind is not MistakeKind.NEEDLESS_GUESS or skill == PLAIN_SKILL:
        puzzle = puzzle._replace(flags=(before.flags & puzzle.flagged().flags) - {cell}, ring=cell)
    return Mistake(record.key, skill, kind, puzzle.picture, today, today)


def _misjudged_cell(before: Game, move: Move, kind: MistakeKind) -> Cell:
    """The cell that a mistake was about. For a chord, it is the worst flag or the hardest cell."""
    position = before.position
    if kind is MistakeKind.WRONG_FLAG:
        assert before.board
        mines, odds = before.board.mines, probabilities(position)
        flags = [cell for cell in before.level.around(move.cell) if cell in before.flags]
        return min(flags, key=lambda flag: (mines[flag], odds[flag]))
    if move.kind is Kind.CHORD:
        return max(before.targets(move), key=lambda cell: hardest(prove(position, cell)).technique)
    return move.cell


def last_mistake(record: GameRecord, today: date) -> Mistake | None:
    """The puzzle made from the move that lost a game; None if it makes none."""
    index = record.game.last_open or 0
    move = record.game.moves[index]
    verdict, risk = judge(record.game.before(index), move)
    return mistake_in(record, Judgement(index, move, verdict, risk, None), today)


def rescheduled(mistake: Mistake, solved: bool, today: date) -> Mistake | None:
    """Return a mistake with its next due date, after a try at its puzzle.

    None means that it is finished with: it has been solved after its longest wait.
    """
    if not solved:
        return mistake._replace(due=today + timedelta(INTERVALS[0]), solved=0)
    if not 0 <= mistake.solved < len(INTERVALS):
        return None
    return mistake._replace(
        due=today + timedelta(INTERVALS[mistake.solved]), solved=mistake.solved + 1
    )


def _thinking_ms(game: Game, judged: Judgement) -> int:
    """The milliseconds that the player thought before a move.

    They count from the last move that opened something: the flags between are part of the thought.
    """
    earlier = (move for move in reversed(game.moves[: judged.index]) if move.opens)
    return judged.move.at - next(earlier).at


def _worth(mistake: Mistake) -> tuple[int, bool]:
    """A sort key for how much a mistake teaches: a missed pattern most, a misclick least."""
    rank = {PLAIN_SKILL: 0, "chain": 1, "count": 1}.get(mistake.skill, 2)
    return rank, mistake.kind != MistakeKind.PAUSE
