"""What the coach finds, and a game's state, in words."""

from typing import TYPE_CHECKING, NamedTuple

from ....model import EFFICIENCY, SPEED, TIME, GameRecord, grade_title, level_title, mode_title
from ....model.figure_words import figure_title
from ....play.coach import LiveOdds
from ....play.events import Refusal
from ....play.findings import (
    Answer,
    BestGuess,
    Blunder,
    Example,
    FairGuess,
    Hesitation,
    Miscounted,
    NeedlessGuess,
    OpeningGuess,
    Page,
    PlainFinding,
    PoorGuess,
    Proved,
    Refused,
    Said,
    ShorterWay,
    Unsolved,
    Where,
    WrongAnswer,
)
from ....solver.guess.reasons import Contest, FiftyFifty, Payoff
from ....solver.guess.sentences import reason_words
from ....solver.proof.beats import Beat, ProofStep, Technique
from ....solver.proof.sentences import sum_of, title, words
from ....solver.work import MAX_CELLS
from ....text import (
    as_sentence,
    dates,
    dotted,
    listed,
    named,
    number,
    percent,
    sentences,
    tenths,
    tr,
    translatable,
    trn,
)
from ...draw import Ink
from ...platform import Device

if TYPE_CHECKING:
    from ....career.records import BrokenRecords

_NEXT, _WHY = translatable("Next"), translatable("Why?")
_SHOW_WHERE, _SHOW_WHY = translatable("Show where"), translatable("Show why")
_NO_NEED = translatable("Logic can find it, so your next move need not be a guess.")
_SEALED = translatable("No play elsewhere can tell anything about that cell.")
_WAS_SEALED = translatable("No play elsewhere could have told anything about that cell.")
_ANOTHER = translatable("Ask about another cell, or close this to go on.")
_COUNT_AROUND = translatable("Count the flags in the eight cells around a cell, corners too.")
_FLAG_BY_FINGER = translatable("Here the task is to flag.")
_NEVER = translatable("In No-guess mode this never happens.")
_POINT = {
    Device.MOUSE: translatable("Click any covered cell. It will not be opened."),
    Device.TOUCH: translatable("Tap any covered cell. It will not be opened."),
    Device.KEYS: translatable("Move to any covered cell and press Enter. It will not be opened."),
}
_REFUSALS = {
    Refusal.TOO_LARGE: translatable("The solver handles boards of up to {most} cells."),
    Refusal.START_IS_SAFE: translatable("The marked cell is safe."),
    Refusal.START_HERE: translatable("Start at the marked cell"),
    Refusal.ANY_CELL_IS_SAFE: translatable("Whichever cell you open first is safe."),
}
_PAUSES = (
    translatable("The longest pause: {seconds} s."),
    translatable("The second longest pause: {seconds} s."),
    translatable("The third longest pause: {seconds} s."),
)


class Worded(NamedTuple):
    """A page of the coach in words, with the colour of its title."""

    title: str
    text: str
    ink: Ink
    onward: str = _NEXT  # the button that turns the page, not yet translated

    def translated(self) -> "Worded":
        """The same, with its title and its text in the player's language."""
        return self._replace(title=tr(self.title), text=self.text and tr(self.text))


_FIXED = {  # the findings whose words never vary
    PlainFinding.THINKING: Worded(translatable("Thinking…"), "", "quiet"),
    PlainFinding.SAFE_CELL: Worded(
        translatable("There is a safe cell."), _NO_NEED, "safe", _SHOW_WHERE
    ),
    PlainFinding.WRONG_FLAG: Worded(
        translatable("One of your flags is wrong."), _NO_NEED, "danger", _SHOW_WHERE
    ),
    PlainFinding.ALL_OPEN: Worded(
        translatable("Every safe cell is open."), translatable("Only mines are left."), "safe"
    ),
    PlainFinding.WRONG_CHORD: Worded(
        translatable("A chord over a wrong flag."),
        translatable("The boxed number had its count of flags, but one was not on a mine."),
        "danger",
        _WHY,
    ),
    PlainFinding.FIRST_CELL: Worded(
        translatable("The first cell."), translatable("There was nothing to go on yet."), "text"
    ),
    PlainFinding.TOO_COMPLEX: Worded(
        translatable("Too complex to judge."),
        translatable("The solver met its work limit here."),
        "text",
    ),
    WrongAnswer.MINE: Worded(
        translatable("That cell is a mine."),
        translatable("In a game, that would have been the end."),
        "danger",
        _WHY,
    ),
    WrongAnswer.GUESS: Worded(
        translatable("That would be a guess."),
        translatable("The mines could lie as the dashed ones do, with one on that cell."),
        "danger",
        translatable("Show how"),
    ),
    WrongAnswer.SAFE: Worded(
        translatable("That cell is safe, so it needs no flag."), "", "danger", _WHY
    ),
    WrongAnswer.UNSURE: Worded(
        translatable("That need not be a mine."),
        translatable("The mines could lie as the dashed ones do, with none on that cell."),
        "danger",
    ),
    WrongAnswer.NO_FLAG: Worded(
        translatable("Open nothing yet."),
        translatable("Here the task is to flag: right-click a cell, or hold a finger on it."),
        "clue",
    ),
    WrongAnswer.NO_OPENING: Worded(
        translatable("That opens nothing."),
        translatable("Here the task is to open a cell."),
        "clue",
    ),
    WrongAnswer.FLAGGED: Worded(
        translatable("That cell is a mine."),
        translatable("Leave its flag where it is, and choose another cell."),
        "clue",
    ),
    WrongAnswer.OPEN_ALREADY: Worded(
        translatable("That cell is open already."), translatable("Choose a covered one."), "clue"
    ),
    WrongAnswer.CANNOT_CHORD: Worded(
        translatable("There is nothing to chord there."),
        translatable("A chord needs a number that has all its flags, and still a covered cell."),
        "clue",
    ),
    WrongAnswer.NO_CHORD: Worded(
        translatable("That cell is safe, but a chord opens more at once."),
        translatable("Find a number that touches all its flags, and open that number."),
        "clue",
    ),
    WrongAnswer.NO_FIFTY_FIFTY: Worded(
        translatable("That cell is in no 50/50."),
        translatable("A cell that is still covered may yet show a number that tells about it."),
        "clue",
    ),
    WrongAnswer.WRONG_CHORD: Worded(
        translatable("That chord could hit a mine."),
        translatable("A chord trusts the flags, and one beside the boxed number is not proven."),
        "danger",
    ),
}


def worded(page: Page, device: Device) -> Worded:
    """Put a page of the coach into words, for a player who uses this device."""
    lit = min(len(page.lit), 2)  # the count is not shown, and in Russian 21 would be singular
    match finding := page.finding:
        case PlainFinding.WHICH_CELL:
            return Worded(tr("Which cell?"), tr(_POINT[device]), "clue")
        case PlainFinding.TOO_LARGE:
            hit = tr("You hit a mine, on a board too large to explain.")
            return Worded(hit, refusal_text(Refusal.TOO_LARGE), "danger")
        case PlainFinding.MUST_GUESS:
            text = sentences(tr("No cell can be proved safe."), tr(_NEVER))
            return Worded(tr("You must guess."), text, "clue", translatable("Best guess"))
        case Refused(WrongAnswer.RISKIER, risk, least):
            return Worded(tr("There is a better guess."), _risks(risk, least), "clue")
        case PlainFinding():
            return _FIXED[finding].translated()
        case Refused(WrongAnswer.NO_FLAG) if device is Device.TOUCH:
            return _FIXED[WrongAnswer.NO_FLAG]._replace(text=_FLAG_BY_FINGER).translated()
        case Refused(wrong_answer):
            return _FIXED[wrong_answer].translated()
        case Unsolved(cause):
            return Worded(tr("The solver cannot tell."), as_sentence(cause), "text")
        case Where(ProofStep(Technique.COUNT)):
            return Worded(tr("Count the mines that are left."), "", "clue", _SHOW_WHY)
        case Where(reason):
            where = trn("Look at the boxed number.", "Look at the boxed numbers.", lit)
            return Worded(where, _technique_text(reason), "clue", _SHOW_WHY)
        case Proved():
            assert page.beat
            return _proved(finding, page.beat)
        case Answer(mine, reason):
            answer = tr("That cell is a mine.") if mine else tr("That cell is safe.")
            text = sentences(_technique_text(reason), tr(_ANOTHER))
            return Worded(answer, text, "danger" if mine else "safe", _WHY)
        case Example(risk, mine, sealed):
            odds = tr("It could be either: {risk} for a mine.", risk=percent(risk))
            if mine:
                text = tr("This layout fits every number, and has a mine there.")
                return Worded(odds, text, "clue", translatable("Other way"))
            text = tr("This one fits too, and has none.")
            return Worded(odds, sentences(text, tr(_SEALED if sealed else _ANOTHER)), "clue")
        case BestGuess(risk, least):
            others = tr("No cell is safer.")
            if percent(least) != percent(risk):
                others = tr(
                    "Another has only {least}, and yet this one is better.", least=percent(least)
                )
            text = sentences(
                tr("Its chance of being a mine is {risk}.", risk=percent(risk)), others
            )
            return Worded(tr("The ringed cell is the best guess."), text, "clue", _WHY)
        case FiftyFifty() | Contest() | Payoff():
            return Worded(*reason_words(finding), "clue")
        case Blunder(reason):
            return Worded(
                tr("That one could be avoided."), _was_a_mine(reason, lit), "danger", _WHY
            )
        case NeedlessGuess(risk, reason):
            yours = tr("That move had a risk of {risk}.", risk=percent(risk))
            text = sentences(yours, _was_safe(reason, lit))
            return Worded(tr("There was no need to guess."), text, "danger", _WHY)
        case FairGuess(risk, hit, sealed):
            text = sentences(
                tr(_WAS_SEALED) if sealed else tr("No cell was safe."),
                tr("That move had a risk of {risk}, and was a good guess.", risk=percent(risk)),
            )
            if hit:
                return Worded(tr("Plain bad luck."), sentences(text, tr(_NEVER)), "clue")
            return Worded(tr("A good guess."), text, "clue")
        case PoorGuess(risk, least, sealed=True):
            heading = tr("A guess was needed there, but one cell was safer.")
            return Worded(heading, _risks(risk, least), "clue")
        case PoorGuess(risk, least):
            return Worded(tr("No cell was safe, but one was safer."), _risks(risk, least), "clue")
        case OpeningGuess(risk):
            text = sentences(
                tr("That move had a risk of {risk}.", risk=percent(risk)),
                tr("Quick guesses at the start are no mistake: there is little to lose yet."),
            )
            return Worded(tr("An opening click."), text, "clue")
        case ShorterWay():
            key = tr("Numbers mark the shorter way. Crosses mark the clicks that it saves.")
            return Worded(_shorter_way(finding), key, "safe")
        case Said(text):
            return Worded("", tr(text), "text")
        case Miscounted(0):
            return Worded(tr("The ringed cell touches no mine."), tr(_COUNT_AROUND), "clue")
        case Miscounted(mines):
            told = trn(
                "The ringed cell touches one mine.", "The ringed cell touches {count} mines.", mines
            )
            return Worded(told, tr(_COUNT_AROUND), "clue")
        case Hesitation(rank, ms, missed):
            guess = tr("Nothing could be proved here: it had to be a guess.")
            pause = tr(_PAUSES[rank], seconds=tenths(ms))
            return Worded(pause, _was_safe(missed, lit) if missed else guess, "clue", _WHY)


def _shorter_way(way: ShorterWay) -> str:
    """The sentence that says what would have saved clicks, and how many."""
    how = tr("No chord here") if way.flags is None else tr("Just a chord here")
    if way.flags:
        how = trn("One flag and a chord here", "{count} flags and a chord here", way.flags)
    _, clicks, taken = way
    cost = trn("{count} click, not {taken}.", "{count} clicks, not {taken}.", clicks, taken=taken)
    return named(how, cost)


def _risks(taken: float, least: float) -> str:
    """The sentence that sets a move's risk beside the least that was to be had."""
    risks = {"risk": percent(taken), "least": percent(least)}
    return tr("That move had a risk of {risk}; the ringed cell had {least}.", **risks)


def _proved(finding: Proved, beat: Beat) -> Worded:
    """The words for one page of a proof."""
    wrong = tr("That flag is wrong") if finding.wrong_flag else ""
    ink: Ink = "safe" if False in beat.proves.values() else "text"
    heading = " · ".join(filter(None, (title(finding.reason), sum_of(beat), wrong)))
    return Worded(heading, words(beat), "danger" if wrong else ink)


def _technique_text(step: ProofStep) -> str:
    """The sentence that names a step's technique; empty if one number at a time is enough."""
    return "" if step.technique < Technique.ONE_ONE else tr("Technique: {name}.", name=title(step))


def _was_a_mine(reason: ProofStep | None, lit: int) -> str:
    """The sentence that says what proved the opened cell a mine. `lit` numbers are boxed."""
    if reason is None:
        return tr("Logic proves that it was a mine.")
    if reason.technique is Technique.COUNT:
        return tr("Counting the mines proves that it was one.")
    proved = trn(
        "The boxed number proves that it was a mine.",
        "The boxed numbers prove that it was a mine.",
        lit,
    )
    return sentences(proved, _technique_text(reason))


def _was_safe(reason: ProofStep, lit: int) -> str:
    """The sentence that says what proved the ticked cell safe. `lit` numbers are boxed."""
    if reason.technique is Technique.COUNT:
        return tr("Counting the mines proves that ✓ was safe.")
    proved = trn(
        "The boxed number proves that ✓ was safe.", "The boxed numbers prove that ✓ was safe.", lit
    )
    return sentences(proved, _technique_text(reason))


def refusal_text(refusal: Refusal) -> str:
    """Why a request did nothing, for the player."""
    return tr(_REFUSALS[refusal], most=number(MAX_CELLS))


def speed_text(speed: float) -> str:
    """A replay's speed, such as "2×"."""
    return f"{number(speed, 'g')}×"


def odds_text(odds: LiveOdds) -> str:
    """What the strip says of the odds on the board; empty while none are wanted."""
    if odds.error:
        return sentences(tr("No odds."), as_sentence(odds.error))
    if odds.chances is None:
        return tr("Working out the odds…") if odds.job.running else ""
    return tr("Each cell shows its chance of a mine, in per cent. The best move is ringed.")


def game_caption(record: GameRecord, kept: bool = True) -> str:
    """The line over a board: its level and mode, and whether it is unranked or not saved."""
    standing = "" if record.can_rank else tr("Practice") if record.origin.midway else tr("Unranked")
    titles = level_title(record.game.level), mode_title(record.mode.key)
    if record.day and record.mode.grade:
        titles = dates.day(record.day), grade_title(record.mode.grade)
    return dotted(*titles, standing, "" if kept else tr("Not saved"))


def luck_text(survival: float | None) -> str:
    """What a game's chance of surviving its guesses was, in words; empty if not known."""
    if not survival:  # it is 0 after a blunder, which is no guess
        return ""
    if survival == 1:
        return tr("All logic, and not one guess.")
    return tr("The chance of surviving every guess was {chance}.", chance=percent(survival))


def record_news(broken: "BrokenRecords | None", in_figures: bool, best_time: bool) -> str:
    """The sentence about broken records. Unless `in_figures`, it names one in plain words."""
    if broken is None:
        return ""
    if in_figures:
        names = [figure_title(each) for each in broken.figures]
        if broken.at_bbbv and TIME not in broken.figures:
            names.append(tr("Time at 3BV {bbbv}", bbbv=broken.at_bbbv))
        if broken.no_flags:
            return trn(
                "New record without flags: {names}",
                "New records without flags: {names}",
                len(names),
                names=listed(names),
            )
        return trn("New record: {names}", "New records: {names}", len(names), names=listed(names))
    if TIME in broken.figures and not best_time:
        return (
            tr("A record: your best time without flags.")
            if broken.no_flags
            else tr("A record: your best time with flags.")
        )
    if SPEED in broken.outright:
        return tr("A record: your quickest pace yet.")
    if EFFICIENCY in broken.outright:
        return tr("A record: you cleared more with each click than ever.")
    return ""
