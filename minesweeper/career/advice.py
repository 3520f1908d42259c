"""The one piece of advice: a part of the clock, a cause of losses, or a skill that is missed."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ..engine import Action
from ..model import REDUCED, SKILLS
from ..model.habits import LossCause
from ..model.parts import Part
from .moments import JudgedGame, Moment, clearest

FEWEST_GAMES = 3  # for plain advice
RECENT_GAMES = 50  # that it goes by
# Of the games: what happens in fewer is not worth advice. Even experts take a chance now and then.
_RARE, _RARELY_SURVIVED = 0.1, 0.5


class PartAdvice(NamedTuple):
    """The part of the clock in which the player is furthest behind, with its means in a win."""

    part: Part
    times: float  # that it comes up, in a win; any action may be an extra click, so all count
    bbbv: float
    beat: float  # in milliseconds
    idle: Action | None  # the kind of click that is over half of those wasted, if any is
    skill: str  # that the patterns' time goes to most
    moments: tuple[Moment, ...]


class LossAdvice(NamedTuple):
    """The cause that loses the player most games, with the skill most often missed at their end."""

    cause: LossCause
    games: int  # that it lost
    skill: str  # empty if none would have helped
    moments: tuple[Moment, ...]


class SkillAdvice(NamedTuple):
    """The skill that the player misses in most games."""

    skill: str
    games: int
    guessed: bool  # in its place; else the player found the move, after a long wait
    moments: tuple[Moment, ...]


Advice = PartAdvice | LossAdvice | SkillAdvice


def part_advice(part: Part, wins: Sequence[JudgedGame]) -> PartAdvice:
    """Gather the evidence on one part from these wins. Each moment is from another game."""
    habits, patterns = [game.habits for game in wins], Counter[str]()
    for game in habits:
        patterns.update(game.patterns)
    wasted = [sum(kind) for kind in zip(*(game.wasted for game in habits), strict=True)]
    costs = [(game.id, game.habits.cost(part)) for game in wins]
    return PartAdvice(
        part,
        times=fmean(cost.times for _, cost in costs),
        bbbv=fmean(game.bbbv for game in habits),
        beat=fmean(game.beat for game in habits),
        idle=next((k for k, n in zip(Action, wasted, strict=True) if 2 * n > sum(wasted)), None),
        skill=_commonest(patterns) or REDUCED,
        moments=clearest(
            Moment(game, cost.move, part, cost.move_ms) for game, cost in costs if cost.move_ms
        ),
    )


def plain_advice(games: Sequence[JudgedGame]) -> LossAdvice | SkillAdvice | None:
    """Advice that needs no comparison, from these games, newest first.

    What loses games comes first, then what is missed in them. Bad luck is the last thing to name.
    """
    if len(games) < FEWEST_GAMES:
        return None
    avoidable = [_losses_by(cause, games) for cause in LossCause if cause is not LossCause.BAD_LUCK]
    for choices, rare in (
        (avoidable, _RARE),
        (_missed_skills(games, guessed=True), _RARELY_SURVIVED),
        (_missed_skills(games, guessed=False), _RARE),
        ([_losses_by(LossCause.BAD_LUCK, games)], _RARE),
    ):
        if often := [each for each in choices if each.games >= rare * len(games)]:
            return max(often, key=lambda each: each.games)
    return None


def _losses_by(cause: LossCause, games: Sequence[JudgedGame]) -> LossAdvice:
    """Count the games that one cause lost. Its clearest moments are the ends of the longest."""
    lost = [game for game in games if game.habits.cause is cause]
    fatal = Counter(
        missed.skill
        for _, habits in lost
        for missed in habits.missed
        if missed.guessed and missed.move == habits.last_open
    )
    ends = (Moment(game, habits.last_open, cause, habits.ms) for game, habits in lost)
    return LossAdvice(cause, len(lost), _commonest(fatal), clearest(ends))


def _missed_skills(games: Sequence[JudgedGame], guessed: bool) -> list[SkillAdvice]:
    """Count for each skill the games in which the player guessed at it, or else was stuck on it."""
    moments: dict[str, list[Moment]] = {}
    for game, habits in games:
        for skill, move, ms, was_guess in habits.missed:
            if was_guess == guessed:
                moments.setdefault(skill, []).append(Moment(game, move, skill, ms))
    return [
        SkillAdvice(skill, len({each.game_id for each in found}), guessed, clearest(found))
        for skill, found in moments.items()
    ]


def _commonest(counts: Counter[str]) -> str:
    """The skill with the highest count, and of equals the easiest; empty if there is none."""
    return max(sorted(counts, key=SKILLS.index), key=counts.__getitem__, default="")
