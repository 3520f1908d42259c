"""What the coach says, in the sentences that the page and the command share."""

from ..engine import Action
from ..model.habits import LossCause
from ..model.part_words import part_title
from ..model.parts import Part
from ..model.skill_words import skill_title
from ..text import dotted, number, sentences, tr, translatable, trn
from .advice import FEWEST_GAMES, LossAdvice, PartAdvice, SkillAdvice
from .coaching import Coaching
from .comparison import FEWEST_WINS, LATELY, Change, Comparison, NoPeers, Seconds
from .insight import Insight

_CAUSES = {
    LossCause.PROVABLE_MINE: translatable("A provable mine"),
    LossCause.NEEDLESS_GUESS: translatable("A needless guess"),
    LossCause.WRONG_FLAG: translatable("A wrong flag"),
    LossCause.POOR_GUESS: translatable("A poor guess"),
    LossCause.BAD_LUCK: translatable("Bad luck"),
}
_WHY = {
    LossCause.PROVABLE_MINE: translatable(
        "You opened a cell that the numbers showed to be a mine."
    ),
    LossCause.NEEDLESS_GUESS: translatable("You guessed while another cell was sure to be safe."),
    LossCause.WRONG_FLAG: translatable("You chorded on a wrong flag."),
    LossCause.POOR_GUESS: translatable("You had to guess, but another cell was safer."),
    LossCause.BAD_LUCK: translatable("That is no mistake. A no-guess board needs no luck."),
}
_IDLE = {
    Action.OPEN: translatable("Most are left clicks that open nothing."),
    Action.FLAG: translatable("Most are right clicks that change no flag."),
    Action.CHORD: translatable("Most are chords that open nothing."),
}
_NO_PEERS = {
    NoPeers.LEVEL: translatable("There are no tournament players to compare with on this level."),
    NoPeers.RULES: translatable("There are no tournament players to compare with in this mode."),
    NoPeers.INPUT: translatable("Play by finger or keys is not compared with play by mouse."),
    NoPeers.SLOW: translatable("A comparison with tournament players needs half their pace."),
    NoPeers.FEW_WINS: translatable("A comparison needs {wins} wins without help or a pause."),
}


def advice_text(coaching: Coaching) -> tuple[str, str]:
    """The advice as a headline and its evidence, or else why there is none."""
    advice, comparison, seconds = coaching.advice, coaching.comparison, coaching.seconds
    if isinstance(advice, PartAdvice):
        assert seconds and isinstance(comparison, Comparison)
        return _part_text(advice, seconds, comparison, coaching.wins)
    if isinstance(comparison, Comparison):
        return _unsettled_text(comparison)
    if isinstance(advice, LossAdvice):
        return _loss_text(advice, coaching.games)
    if isinstance(advice, SkillAdvice):
        return _skill_text(advice, coaching.games)
    return _no_advice_text(coaching.games)


def change_text(change: Change) -> str:
    """Whether the part of the earlier advice has shrunk."""
    if not change.clear:
        text = tr("{part}: no clear change in your last {wins} wins.")
    elif change.now < change.before:
        text = tr("{part}: down from {before} s to {now} s in your last {wins} wins.")
    else:
        text = tr("{part}: up from {before} s to {now} s in your last {wins} wins.")
    before, now = seconds_text(change.before), seconds_text(change.now)
    return text.format(part=part_title(change.part), wins=LATELY, before=before, now=now)


def no_peers_text(reason: NoPeers) -> str:
    """Why the player's parts have no others beside them."""
    return tr(_NO_PEERS[reason], wins=FEWEST_WINS)


def split_title(seconds: Seconds) -> str:
    """The heading of the parts, with the mean time of a win."""
    return tr("Where your {seconds} s go", seconds=seconds_text(sum(seconds.values())))


def peers_title(comparison: Comparison) -> str:
    """Whose seconds stand beside the player's. Beyond the table's paces, they are only a goal."""
    seconds = _rough(sum(comparison.peers.values()))
    if comparison.in_table:
        return tr("Players at {seconds} s", seconds=seconds)
    return tr("A goal of {seconds} s", seconds=seconds)


def losses_text(found: Insight) -> str:
    """How many games were lost, and how many were false starts."""
    starts = trn("{count} false start", "{count} false starts", found.false_starts)
    losses = trn("{count} loss", "{count} losses", sum(found.losses.values()))
    scope = tr("all levels and modes") * found.coaching.anywhere
    return dotted(losses, starts * bool(found.false_starts), scope)


def cause_title(cause: LossCause) -> str:
    return tr(_CAUSES[cause])


def seconds_text(seconds: float, sign: str = "") -> str:
    """Seconds to a tenth, with a true minus sign. With the `sign` "+", a plus is written too."""
    return number(round(seconds, 1) + 0.0, f"{sign}.1f").replace("-", "\N{MINUS SIGN}")


def _rough(value: float) -> str:
    """A mean for a sentence: whole from ten up, and else to a tenth."""
    return number(value, ".0f" if value >= 9.95 else ".1f")


def _part_text(
    advice: PartAdvice, seconds: Seconds, comparison: Comparison, wins: int
) -> tuple[str, str]:
    part = advice.part
    fact, detail = _part_facts(advice, seconds[part])
    behind = _rough(seconds[part] - comparison.peers[part])
    if comparison.in_table:
        cost = tr("Faster players save {seconds} s there.", seconds=behind)
    else:
        goal = _rough(sum(comparison.peers.values()))
        cost = tr("That is {seconds} s too much for a goal of {goal} s.", seconds=behind, goal=goal)
    holds = trn(
        "The same shows in both halves of your last {count} win.",
        "The same shows in both halves of your last {count} wins.",
        wins,
    )
    return sentences(fact, cost), sentences(detail, holds)


def _part_facts(advice: PartAdvice, seconds: float) -> tuple[str, str]:
    """What the player does in a part, and a detail that helps to see it."""
    times, spent = round(advice.times), _rough(seconds)
    match advice.part:
        case Part.TEMPO:
            beat = number(advice.beat / 1000, ".2f")
            return (
                tr("Your tempo takes {seconds} s a game.", seconds=spent),
                tr("In full flow, a click takes you {seconds} s.", seconds=beat),
            )
        case Part.EXTRA_CLICKS:
            bbbv = round(advice.bbbv)
            return (
                trn("You make {count} move a game.", "You make {count} moves a game.", times),
                tr("Your boards have a 3BV of {bbbv}, and every flag is a move too.", bbbv=bbbv),
            )
        case Part.WASTED_CLICKS:
            return (
                trn("You waste {count} click a game.", "You waste {count} clicks a game.", times),
                tr(_IDLE[advice.idle]) if advice.idle else tr("They change nothing on the board."),
            )
        case Part.GUESSES:
            return (
                tr("You spend {seconds} s a game before guesses.", seconds=spent),
                tr("Guesses: {times} a game.", times=_rough(advice.times)),
            )
        case Part.TRAVEL:
            return (
                tr("Crossing the board takes you {seconds} s a game.", seconds=spent),
                tr("Long jumps: {times} a game.", times=_rough(advice.times)),
            )
        case Part.PATTERNS:
            return (
                tr("Patterns hold you up for {seconds} s a game.", seconds=spent),
                tr("The one that costs most: {skill}.", skill=skill_title(advice.skill)),
            )
    return (
        tr("You hesitate for {seconds} s a game.", seconds=spent),
        tr(
            "That is every wait before an easy move. Those of over 0.5 s: {times} a game.",
            times=_rough(advice.times),
        ),
    )


def _unsettled_text(comparison: Comparison) -> tuple[str, str]:
    first, second = map(part_title, comparison.leading)
    halves = tr("Your earlier and your later wins do not agree on one.")
    largest = tr("The largest gaps are in {first} and {second}.", first=first, second=second)
    count = comparison.more_wins
    more = trn("It needs {count} more win or so.", "It needs {count} more wins or so.", count)
    return tr("No one part stands out yet."), sentences(halves, largest, more * bool(count))


def _loss_text(advice: LossAdvice, games: int) -> tuple[str, str]:
    headline = trn(
        "{cause} ended {lost} of your last {count} game.",
        "{cause} ended {lost} of your last {count} games.",
        games,
        cause=cause_title(advice.cause),
        lost=advice.games,
    )
    missed = advice.skill and tr(
        "The technique to practise: {skill}.", skill=skill_title(advice.skill)
    )
    return headline, sentences(tr(_WHY[advice.cause]), missed)


def _skill_text(advice: SkillAdvice, games: int) -> tuple[str, str]:
    if advice.guessed:
        reason = trn(
            "In {times} of your last {count} game you took a risk that it would have spared you.",
            "In {times} of your last {count} games you took a risk that it would have spared you.",
            games,
            times=advice.games,
        )
    else:
        reason = trn(
            "In {times} of your last {count} game it held you up for several seconds.",
            "In {times} of your last {count} games it held you up for several seconds.",
            games,
            times=advice.games,
        )
    return tr("The technique to practise: {skill}.", skill=skill_title(advice.skill)), reason


def _no_advice_text(games: int) -> tuple[str, str]:
    if games >= FEWEST_GAMES:
        reason = trn(
            "No one mistake stands out in your last {count} game.",
            "No one mistake stands out in your last {count} games.",
            games,
        )
        return tr("Keep playing."), reason
    more = trn(
        "Finish {count} more game, won or lost.",
        "Finish {count} more games, won or lost.",
        FEWEST_GAMES - games,
    )
    return tr("Advice begins with your third game."), more
