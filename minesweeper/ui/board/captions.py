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


def group_caption(group: Group, letter: str) -> str:
    """How many mines a group holds. One whose cells lie apart has a `letter` on each of them."""
    mines = trn("{count} mine", "{count} mines", group.mines)
    if group.bound is Bound.AT_LEAST:
        mines = tr("{count} or more", count=group.mines)
    elif group.bound is Bound.AT_MOST:
        mines = tr("up to {count}", count=group.mines)
    return tr("{mines} in the {letter} cells", mines=mines, letter=letter) if letter else mines


def callout_caption(callout: Callout) -> str:
    """The chance that a callout gives, or the number that it supposes."""
    if callout.value is None:
        return tr("If it is safe")
    if callout.measure is None:
        return tr("If it is a {number}", number=callout.value)
    text = translatable("{chance} each") if callout.cells[1:] else _CHANCES[callout.measure]
    return tr(text, chance=percent(callout.value))
