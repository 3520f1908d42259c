"""The reason for a best guess, in words. It is the ringed cell, and its rival the dotted one."""

from ...text import percent, sentences, tr, translatable, trn
from .reasons import Contest, FiftyFifty, Measure, Payoff

_CONTESTS = {
    Measure.MINE: (
        translatable("The ringed cell is the safest."),
        translatable("Its risk is {best}. The next safest, dotted, has {other}."),
    ),
    Measure.WIN: (
        translatable("The ringed cell wins more often."),
        translatable("Chance to win the game with the best play: ringed {best}, dotted {other}."),
    ),
    Measure.PROGRESS: (
        translatable("The ringed cell tells you more."),
        translatable("Chance that it gives you a safe next move: ringed {best}, dotted {other}."),
    ),
    Measure.SURVIVAL: (
        translatable("The ringed cell leaves a safer guess next."),
        translatable("Chance to survive two moves: ringed {best}, dotted {other}."),
    ),
}
_MUTE = (
    translatable("The ringed cell tells you more."),
    translatable("The dotted cell can show only one number, so opening it would tell nothing."),
)


def reason_words(reason: FiftyFifty | Contest | Payoff) -> tuple[str, str]:
    """The title and the text for one reason."""
    if isinstance(reason, FiftyFifty):
        return _fifty_fifty(reason)
    return (
        _contest(reason)
        if isinstance(reason, Contest)
        else (tr("What it may prove"), _payoff(reason))
    )


def _fifty_fifty(found: FiftyFifty) -> tuple[str, str]:
    """The words for cells that nothing can tell apart, and which may hold no mine at all."""
    title = tr("A 50/50: take it now.")
    if not found.has_mine:
        title = tr("A mine here would be a 50/50: try it now.")
    gain = tr("What this one shows may spare you another guess.")
    alike = tr("No number will ever tell the outlined cells apart, so waiting cannot help.")
    return title, sentences(alike, gain if found.tells else tr("Any of them will do."))


def _contest(contest: Contest) -> tuple[str, str]:
    """The words that set the best guess against another cell."""
    measure, best, other, is_mute = contest
    heading, text = _MUTE if is_mute else _CONTESTS[measure]
    told = tr(text, best=percent(best.chance), other=percent(other.chance))
    if measure is Measure.WIN and not is_mute and percent(best.chance) == percent(other.chance):
        heading = translatable("The ringed cell wins at least as often.")
    if is_mute or measure is not Measure.MINE:
        risks = {"best": percent(best.risk), "other": percent(other.risk)}
        alike = tr("Their risk is the same.") if len(set(risks.values())) == 1 else ""
        told = sentences(told, alike or tr("Risk: ringed {best}, dotted {other}.", **risks))
    return tr(heading), told


def _payoff(payoff: Payoff) -> str:
    """The sentences that say what a guess would prove."""
    then = trn("Then ✓ is safe too.", "Then each ✓ is safe too.", len(payoff.safe))
    if payoff.number is None:
        return sentences(tr("Suppose that it is no mine."), then)
    likely = tr(
        "If it is no mine, {chance} of the time it shows a {number}.",
        chance=percent(payoff.chance),
        number=payoff.number,
    )
    return sentences(likely, then)
