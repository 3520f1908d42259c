"""The few words that label cells in a proof, or in the reason for a guess."""

from ...play.findings import Callout
from ...solver.guess.reasons import Measure
from ...solver.proof.beats import Bound, Group
from ...text import percent, tr, translatable, trn

_CHANCES = {
    Measure.MINE: translatable("{chance} risk"),
    Measure.WIN: translatable("wins {chance}"),
    Measure.PROGRESS: translatable("helps {chance}"),
    Measure.SURVIVAL: translatable("two moves: {chance}"),
}


def group_captions(group: Group, parts: int) -> list[str]:
    """How many mines a group holds, for each of its separate parts. They read as one phrase."""
    further = tr("or here") if group.mines == 1 else tr("and here")
    if group.bound is Bound.AT_LEAST:
        first = tr("{count} or more", count=group.mines)
    elif group.bound is Bound.AT_MOST:
        first = tr("up to {count}", count=group.mines)
    elif parts > 1 and group.mines > 1:
        first = further = tr("{count} in all", count=group.mines)
    else:
        first = trn("{count} mine", "{count} mines", group.mines)
    return [first, *[further] * (parts - 1)]


def callout_caption(callout: Callout) -> str:
    """The chance that a callout gives, or the number that it supposes."""
    if callout.measure is None:
        shown = tr("If it is a {number}", number=callout.value)
        return tr("If it is safe") if callout.value < 0 else shown
    text = translatable("{chance} each") if callout.cells[1:] else _CHANCES[callout.measure]
    return tr(text, chance=percent(callout.value))
