"""What the coach can have to say, as data. The screen puts it into words."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import Cell
from ..model import GUESS, skill_of_step
from ..solver.guess.reasons import Contest, FiftyFifty, Measure, Payoff
from ..solver.proof.beats import Beat, ProofStep


class Mark(NamedTuple):
    """What the coach draws on a covered cell."""

    mine: bool
    supposed: bool = False
    fresh: bool = True  # what this page is about, and not what came before


class Callout(NamedTuple):
    """Cells to outline and label with a chance, or with a number that they may show."""

    cells: Sequence[Cell]
    measure: Measure | None  # None if `value` is such a number
    value: float | None  # None for any number
    second: bool = False  # it takes the second pen


class PlainFinding(Enum):
    """The findings that have no particulars."""

    THINKING = auto()
    WHICH_CELL = auto()
    SAFE_CELL = auto()
    WRONG_FLAG = auto()
    ALL_OPEN = auto()
    MUST_GUESS = auto()
    WRONG_CHORD = auto()
    FIRST_CELL = auto()
    TOO_COMPLEX = auto()
    TOO_LARGE = auto()


class Unsolved(NamedTuple):
    """The finding that the solver could give no answer, and why."""

    cause: str


class Where(NamedTuple):
    """The finding that says where to look for a safe cell, without giving it away."""

    reason: ProofStep  # the hardest step of the proof, here and below


class Proved(NamedTuple):
    """The finding of a page that shows one beat of a proof."""

    reason: ProofStep  # that the page's beat belongs to
    number: int  # among all the proof's beats
    of: int
    wrong_flag: bool = False


class Answer(NamedTuple):
    """The finding that a cell which the player asked about is surely a mine, or surely safe."""

    mine: bool
    reason: ProofStep


class Example(NamedTuple):
    """One of the two layouts that show a cell to be uncertain."""

    risk: float
    mine: bool
    sealed: bool = False  # here and below: no play elsewhere can tell more about the cell


class BestGuess(NamedTuple):
    """The finding that names the best guess, when no cell is safe."""

    risk: float
    least: float  # of any cell


class Blunder(NamedTuple):
    """The finding that a move opened a cell which was surely a mine."""

    reason: ProofStep | None  # None if the proof is too long to find


class NeedlessGuess(NamedTuple):
    """The finding that a move was a guess, though another cell was surely safe."""

    risk: float
    reason: ProofStep


class FairGuess(NamedTuple):
    """The finding that a guess was needed, and that the move was as good as any."""

    risk: float
    hit: bool
    sealed: bool


class PoorGuess(NamedTuple):
    """The finding that a guess was needed, but that another had less risk."""

    risk: float
    least: float
    sealed: bool


class OpeningGuess(NamedTuple):
    """The finding that a move was a guess in the first moments, before any proven move."""

    risk: float


class Hesitation(NamedTuple):
    """The finding that the player thought for long before a move."""

    rank: int  # 0 for the longest
    ms: int
    reason: ProofStep | None  # None if nothing could be proved


class ShorterWay(NamedTuple):
    """The finding that fewer clicks would have done: flags and a chord, or plain clicks."""

    flags: int | None  # that the chord needs; None if the shorter way has no chord
    clicks: int
    taken: int


class Said(NamedTuple):
    """A lesson's own words, shown as a finding."""

    text: str  # not yet translated


class WrongAnswer(Enum):
    """What is wrong with an answer to an exercise."""

    MINE = auto()
    GUESS = auto()
    SAFE = auto()  # where a flag was put
    UNSURE = auto()
    NO_FLAG = auto()
    NO_OPENING = auto()
    NO_CHORD = auto()
    FLAGGED = auto()
    OPEN_ALREADY = auto()
    CANNOT_CHORD = auto()
    WRONG_CHORD = auto()
    RISKIER = auto()
    NO_FIFTY_FIFTY = auto()


class Refused(NamedTuple):
    """The finding that an answer to an exercise is wrong, with the risks if it was a guess."""

    mistake: WrongAnswer
    risk: float = 0
    least: float = 0


class Miscounted(NamedTuple):
    """The finding that says how many mines a cell touches, in an exercise on reading numbers."""

    mines: int  # that the ringed cell touches


Finding = (
    PlainFinding | Unsolved | Where | Proved | Answer | Example
    | BestGuess | FiftyFifty | Contest | Payoff
    | Blunder | NeedlessGuess | FairGuess | PoorGuess | OpeningGuess | Hesitation
    | ShorterWay | Said | Refused | Miscounted
)  # fmt: skip


def topic_of(finding: Finding) -> str:
    """The technique that a finding names, as Learn knows it; empty if it names none."""
    match finding:
        case Proved(step) | Where(step) | Answer(_, step) | NeedlessGuess(_, step):
            return skill_of_step(step)
        case Blunder(ProofStep() as step) | Hesitation(_, _, ProofStep() as step):
            return skill_of_step(step)
        case FiftyFifty():
            return "fifty-fifty"
        case Contest(Measure.MINE) | PoorGuess():
            return "guessing"
        case Contest() | Payoff():
            return GUESS
    return ""


class Page(NamedTuple):
    """One screen of the coach's advice: a finding to put into words, and what to draw with it."""

    finding: Finding
    marks: Mapping[Cell, Mark] = {}
    lit: Sequence[Cell] = ()  # numbers to look at
    ring: Cell | None = None
    beat: Beat | None = None
    odds: NDArray[np.float64] | None = None  # that show with it
    stage: Sequence[Cell] = ()  # the numbers of its step, away from which the board is dimmed
    callouts: Sequence[Callout] = ()
    spared: Sequence[Cell] = ()  # that its step will prove, so that no label may lie on them
