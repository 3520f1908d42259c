"""What the solver finds, as pages to turn: hints, and the verdict on a move."""

from collections.abc import Collection, Mapping
from math import dist

from ..engine import Cell, Game, Kind, Move, Position, cells_in
from ..solver import probabilities
from ..solver.guess.reasons import FiftyFifty, Guess, Measure, explain_guess
from ..solver.guess.sealed import sealed_cells
from ..solver.odds.examples import example_layouts
from ..solver.proof.beats import Beat, Idea, Proof, Technique, hardest
from ..solver.proof.hints import prove, prove_any_safe
from ..solver.verdicts import Verdict, judge
from ..solver.work import TooComplexError
from .findings import (
    Answer,
    BestGuess,
    Blunder,
    Callout,
    Example,
    FairGuess,
    Finding,
    Hesitation,
    Mark,
    NeedlessGuess,
    OpeningGuess,
    Page,
    PlainFinding,
    PoorGuess,
    Proved,
    Where,
)

_NEAR = 4  # cells; what a guess would prove further off would take the view far from it
_WORTH_TELLING = 0.2  # the chance of a number whose payoff is shown beside a contest
_MOST_SPARED = 12  # cells; a count may prove hundreds


def hint_pages(
    position: Position, flags: Collection[Cell], near: Cell | None, skips_teasers: bool = False
) -> list[Page]:
    """The pages of a hint about a safe cell, or else the best guess. Each tells a little more.

    The teasers are the first pages, which leave the player something to find.
    """
    if not (proof := prove_any_safe(position, flags, near)):
        pages = _guess_pages(position)
        return (pages[1:] if skips_teasers else []) or pages
    if skips_teasers:
        return proof_pages(proof, flags)
    wrong = any(cell in flags and not mine for cell, mine in proof[-1].proves.items())
    return [
        Page(PlainFinding.WRONG_FLAG if wrong else PlainFinding.SAFE_CELL),
        *_proof_with_intro(Where(hardest(proof)), proof, flags),
    ]


def cell_pages(position: Position, flags: Collection[Cell], cell: Cell) -> list[Page]:
    """The pages about one cell: its proof if it is certain, else its odds and a layout each way."""
    if proof := prove(position, cell):
        mine = proof[-1].proves[cell]
        return _proof_with_intro(
            Answer(mine, hardest(proof)), _up_to(cell, proof), flags, {cell: Mark(mine)}
        )
    risk, layouts = example_layouts(position, cell)
    pages, sealed = [], bool(sealed_cells(position, [cell]))
    for mines, others in (layouts, layouts[::-1]):
        marks = {each: Mark(True, supposed=True, fresh=each not in others) for each in mines}
        marks[cell] = Mark(cell in mines, supposed=True)
        pages.append(Page(Example(risk, cell in mines, sealed), marks, ring=cell))
    return pages


def _guess_pages(position: Position) -> list[Page]:
    """The pages for a position with no safe cell: that a guess is needed, and the best one."""
    odds = probabilities(position)
    if not (odds < 1).any():
        return [Page(PlainFinding.ALL_OPEN)]
    guess = explain_guess(position)
    risk = Callout([guess.cell], Measure.MINE, guess.risk)
    return [
        Page(PlainFinding.MUST_GUESS),
        Page(BestGuess(guess.risk, guess.least), ring=guess.cell, callouts=[risk]),
        *reason_pages(guess),
    ]


def reason_pages(guess: Guess) -> list[Page]:
    """The pages that draw why a guess is the best. There are none if no cell is worse."""
    if guess.fifty_fifty:
        return [fifty_fifty_page(guess.fifty_fifty, guess.cell, guess.risk)]
    pages, contest, payoff = [], guess.contest, guess.payoff
    if contest:
        measure, best, other, _ = contest
        callouts = [Callout([e.cell], measure, e.chance, e is other) for e in (other, best)]
        pages.append(
            Page(contest, ring=best.cell, stage=[other.cell, best.cell], callouts=callouts)
        )
    is_safest = contest and contest.measure is Measure.MINE and not contest.is_mute
    if payoff and not is_safest and (payoff.chance >= _WORTH_TELLING or not contest):
        near = [cell for cell in payoff.safe if dist(cell, guess.cell) < _NEAR] or payoff.safe[:1]
        marks = dict.fromkeys(near, Mark(False, supposed=True))
        shows = Callout([guess.cell], None, payoff.number)
        shown = payoff._replace(safe=tuple(near))
        pages.append(Page(shown, marks, ring=guess.cell, callouts=[shows]))
    return pages


def fifty_fifty_page(found: FiftyFifty, cell: Cell, risk: float) -> Page:
    """The page that outlines a 50/50, with the numbers and the mines that shut it in."""
    marks = dict.fromkeys(found.mines, Mark(True, fresh=False))
    each = Callout(found.cells, Measure.MINE, risk)
    return Page(found, marks, found.numbers, cell, stage=found.cells, callouts=[each])


def verdict_pages(before: Game, move: Move) -> list[Page]:
    """The pages that give the verdict on `move`, and then any proof that it missed."""
    verdict, risk = judge(before, move)
    position, flags, board = before.position, before.flags, before.board
    assert board
    hits = [cell for cell in before.targets(move) if board.mines[cell]]
    if hits and move.kind is Kind.CHORD:
        wrong = [c for c in before.level.around(move.cell) if c in flags and not board.mines[c]]
        proof = _proof_or_empty(position, wrong[0]) or _proof_or_empty(position, hits[0])
        return [Page(PlainFinding.WRONG_CHORD, lit=[move.cell]), *proof_pages(proof, flags)]
    if verdict is Verdict.FIRST:
        return [Page(PlainFinding.FIRST_CELL)]
    if risk is None:
        return [Page(PlainFinding.TOO_COMPLEX)]
    if verdict is Verdict.BLUNDER:
        proof = _proof_or_empty(position, hits[0])
        return (
            _proof_with_intro(Blunder(hardest(proof)), proof, flags)
            if proof
            else [Page(Blunder(None))]
        )
    if verdict is Verdict.NEEDLESS_GUESS:
        proof = prove_any_safe(position, near=move.cell)
        return _missed_proof_pages(NeedlessGuess(risk, hardest(proof)), proof, before)
    if verdict is Verdict.OPENING:
        return [Page(OpeningGuess(risk))]
    group = sealed_cells(position, before.targets(move))
    if verdict is Verdict.BEST_GUESS:
        return [Page(FairGuess(risk, bool(hits), bool(group)))]
    odds = probabilities(position)
    safest = min(group or cells_in(odds < 1), key=odds.__getitem__)
    return [Page(PoorGuess(risk, odds[safest], bool(group)), ring=safest)]


def hesitation_pages(game: Game, coming: Move, ms: int, rank: int) -> list[Page]:
    """The pages about a long think before a move: what could be proved just then."""
    proof = move_proof(game, coming) or prove_any_safe(game.position, near=coming.cell)
    finding = Hesitation(rank, ms, hardest(proof) if proof else None)
    return _missed_proof_pages(finding, proof, game) if proof else [Page(finding)]


def move_pages(game: Game, coming: Move) -> list[Page]:
    """The pages that prove the coming move safe; none if it is not proven."""
    return proof_pages(move_proof(game, coming), game.flags)


def move_proof(game: Game, coming: Move) -> Proof:
    """The proof of the hardest cell that a move opens; empty unless each is proven safe."""
    proofs = {cell: _proof_or_empty(game.position, cell) for cell in game.targets(coming)}
    if not all(proof and not proof[-1].proves[cell] for cell, proof in proofs.items()):
        return []
    return max(proofs.values(), key=lambda proof: hardest(proof).technique, default=[])


def _proof_or_empty(position: Position, cell: Cell) -> Proof:
    """The proof of a cell; empty if there is none, or if it is too long to find."""
    try:
        return _up_to(cell, prove(position, cell))
    except TooComplexError:
        return []


def _up_to(cell: Cell, proof: Proof) -> Proof:
    """Cut a proof short after the beat that proves `cell`."""
    if not proof:
        return []
    *earlier, last = proof
    end = next(index for index, beat in enumerate(last.beats, 1) if cell in beat.proves)
    return [*earlier, last._replace(beats=last.beats[:end])]


def _missed_proof_pages(
    finding: NeedlessGuess | Hesitation, proof: Proof, game: Game
) -> list[Page]:
    """A page with this finding and the safe cells that the player missed, then their proof."""
    safe = {cell: Mark(False) for cell, mine in proof[-1].proves.items() if not mine}
    return _proof_with_intro(finding, proof, game.flags, safe)


def _proof_with_intro(
    finding: Finding, proof: Proof, flags: Collection[Cell], marks: Mapping[Cell, Mark] = {}
) -> list[Page]:
    """A page that lights the numbers at the heart of a proof, and then the proof."""
    steps = proof if hardest(proof).technique < Technique.ONE_ONE else [hardest(proof)]
    return [
        Page(finding, marks, lit=[number.cell for step in steps for number in step.numbers]),
        *proof_pages(proof, flags),
    ]


def proof_pages(proof: Proof, flags: Collection[Cell], up_to: Cell | None = None) -> list[Page]:
    """A page for each beat, but none that would only find mines which are flagged already.

    Nor has a whole board of easy mines one, if the next page says how many they are.
    """
    proof = _up_to(up_to, proof) if up_to else proof
    known, beats = dict[Cell, Mark](), []
    for reason, coming in zip(proof, [*proof[1:], None], strict=False):
        is_summed_up = (
            coming and coming.beats[0].idea is Idea.LEFT and reason.beats[0].has_many_numbers
        )
        own = dict[Cell, Mark]()
        for beat in reason.beats:
            own = {cell: mark._replace(fresh=not mark.mine) for cell, mark in own.items()}
            own |= {cell: Mark(mine) for cell, mine in beat.proves.items()}
            is_old = is_summed_up or all(cell in flags for cell in beat.proves)
            if reason is proof[-1] or not (is_old and reason.technique is Technique.ALL_MINES):
                beats.append((reason, beat, known | _supposed_marks(beat) | own))
        known |= {cell: mark._replace(fresh=False) for cell, mark in own.items()}
    return [
        Page(
            Proved(
                reason,
                number,
                len(beats),
                wrong_flag=any(marks.get(cell) == Mark(mine=False) for cell in flags),
            ),
            marks,
            beat=beat,
            stage=[] if beat.has_many_numbers else [each.cell for each in reason.numbers],
            spared=list(reason.proves)[:_MOST_SPARED],
        )
        for number, (reason, beat, marks) in enumerate(beats, 1)
    ]


def _supposed_marks(beat: Beat) -> dict[Cell, Mark]:
    """The marks for what a beat only supposes, in a proof by cases; else none."""
    if not beat.suppositions:
        return {}
    added = {*beat.gives, *([beat.suppositions[-1].cell] if beat.opens else [])}
    marks = {**beat.supposed, **beat.gives}
    return {cell: Mark(mine, True, cell in added or beat.is_sum) for cell, mine in marks.items()}
