"""How racers are named and coloured, and their lanes worded."""

from math import ceil

from ....engine import Level
from ....race.race import Race, Racer, Step
from ....race.words import name_of
from ....text import in_seconds, seconds, tr, translatable
from ...board.lanes import Hue, Lane

PLACES = (
    *(translatable("First"), translatable("Second"), translatable("Third")),
    *(translatable("Fourth"), translatable("Fifth"), translatable("Sixth")),
    *(translatable("Seventh"), translatable("Eighth")),
)
_OWN: Hue = "clue", "clue"
_HUES: tuple[Hue, ...] = (
    *(("plot", "plot"), ("safe", "safe"), ("plot", "danger"), ("danger", "danger")),
    *(("text", "text"), ("danger", "clue"), ("safe", "popup")),
)


def racer_name(race: Race, racer: Racer) -> str:
    return tr("You") if racer is race.me else name_of(racer, race.level)


def racer_hue(race: Race, racer: Racer) -> Hue:
    """A racer's colour, which is the same in the lanes and in the plot."""
    others = [each for each in race.racers if each is not race.me]
    return _OWN if racer is race.me else _HUES[others.index(racer)]


def lanes_of(race: Race, ms: int) -> list[Lane]:
    """Every racer's lane at this time of the race's clock."""
    return [
        _lane(racer_name(race, each), each.step_at(ms), ms, each.gone)._replace(
            hue=racer_hue(race, each), mine=each is race.me
        )
        for each in race.racers
    ]


def lanes_beside(ghost: Racer, own: Step, level: Level, ms: int) -> list[Lane]:
    """The lanes of a ghost and of the player, in a game that is no race."""
    mine = _lane(tr("You"), own, ms)._replace(hue=_OWN, mine=True)
    return [_lane(name_of(ghost, level), ghost.step_at(ms), ms), mine]


def _lane(name: str, step: Step, ms: int, gone: bool = False) -> Lane:
    lane = Lane(name, step.cleared, _HUES[0], False)
    if step.cleared == 1:
        return lane._replace(figure=seconds(step.at))
    if gone:
        return lane._replace(note=tr("gave up"), short_note="–")
    if (wait := ceil((step.frozen_until - ms) / 1000)) > 0 and step.hits:
        note = tr("hit a mine: {seconds} s", seconds=wait)
        return lane._replace(note=note, short_note=in_seconds(str(wait)))
    return lane
