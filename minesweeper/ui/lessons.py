"""What the solver finds, as pages for the strip: hints, and the verdict on a move."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..engine.game import Game
from ..engine.level import Cell
from ..engine.moves import Kind, Move
from ..engine.position import Position
from ..solver import best_move, probabilities
from ..solver.hints import Step, advise, prove
from ..solver.review import Verdict, judge
from .marks import Mark
from .theme import Ink
from .words import percent


class Page(NamedTuple):
    title: str
    text: str
    ink: Ink
    marks: Mapping[Cell, Mark] = {}
    onward: str = "Next step"  # the label of the button that turns this page


def hint_pages(position: Position, flags: Collection[Cell], near: Cell | None) -> list[Page]:
    """Each page tells a little more than the one before."""
    steps = advise(position, flags, near)
    if not steps:
        guess = best_move(position)
        risk = f"It has a {percent(probabilities(position)[guess])} chance of being a mine."
        return [
            Page("You must guess.", "No cell can be proved safe.", "clue", onward="Best guess"),
            Page("The ringed cell is the best guess.", risk, "clue", {guess: Mark.GUESS}),
        ]
    wrong_flag = any(cell in flags for cell in steps[-1].safe)
    title = "One of your flags is wrong." if wrong_flag else "There is a safe cell."
    clues = {cell: Mark.CLUE for step in steps for cell in step.clues}
    look = f"Look at the lit number{'s' * (len(clues) > 1)}." if clues else "Count the mines."
    count = "The number of mines that are left matters too." * any(s.uses_count for s in steps)
    return [
        Page(title, "Logic can find it: there is no need to guess.", "safe", onward="Show where"),
        Page(look, count if clues else "", "clue", clues, "Show why"),
        *_step_pages(steps),
    ]


def verdict_pages(before: Game, move: Move) -> list[Page]:
    """What logic says of `move`, then the proof that it missed."""
    verdict, risk = judge(before, move)
    position, flags, board = before.position, before.flags, before.board
    assert board
    hits = [cell for cell in before.targets(move) if board.mines[cell]]
    if hits and move.kind is Kind.CHORD:
        wrong = [c for c in before.level.around(move.cell) if c in flags and not board.mines[c]]
        steps = prove(position, wrong[0], flags)
        text = "The lit number had its count of flags, but one was not on a mine. "
        text += "Logic could show that." if steps else "That flag was a guess."
        page = Page("A chord over a wrong flag.", text, "danger", {move.cell: Mark.CLUE}, "Why?")
        return [page, *_step_pages(steps)]
    if verdict is Verdict.FIRST:
        return [Page("The first cell.", "There was nothing to go on yet.", "text")]
    if verdict is Verdict.PROVEN:
        return [Page("A safe move.", "Logic showed that it was.", "safe")]
    if risk is None:
        return [Page("Too complex to judge.", "The solver met its work limit here.", "text")]
    if verdict is Verdict.BLUNDER:
        steps = prove(position, hits[0], flags)
        text = f"{_cite(position, steps)} that it was a mine."
        page = Page("That one could be avoided.", text, "danger", _clues(steps), "Why?")
        return [page, *_step_pages(steps)]
    yours = f"That move had a {percent(risk)} risk"
    if verdict is Verdict.NEEDLESS_GUESS:
        steps = _safe_proof(before, move.cell)
        return _missed("There was no need to guess.", f"{yours}. ", "danger", position, steps)
    if verdict is Verdict.BEST_GUESS:
        text = f"No cell was safe. {yours}, and was as good a guess as any."
        return [Page("Plain bad luck." if hits else "A good guess.", text, "clue")]
    guess = best_move(position)
    text = f"{yours}; the ringed cell had {percent(probabilities(position)[guess])}."
    return [Page("No cell was safe, but one was better.", text, "clue", {guess: Mark.GUESS})]


def hesitation_pages(game: Game, ms: int, rank: int) -> list[Page]:
    """What could be proved while the player stopped to think."""
    title = f"The {('longest', 'second longest', 'third longest')[rank]} pause: {ms / 1000:.1f} s."
    steps = _safe_proof(game, game.moves[-1].cell)
    if not steps:
        return [Page(title, "Nothing could be proved here: it had to be a guess.", "clue")]
    return _missed(title, "", "clue", game.position, steps)


def _safe_proof(game: Game, near: Cell) -> list[Step]:
    """A wrong flag would lead the proof to itself, so only the right ones are passed on."""
    assert game.board
    return advise(game.position, [cell for cell in game.flags if game.board.mines[cell]], near)


def _missed(title: str, lead: str, ink: Ink, position: Position, steps: list[Step]) -> list[Page]:
    safe = steps[-1].safe
    text = f"{lead}{_cite(position, steps)} that {'each ' * (len(safe) > 1)}✓ was safe."
    marks = _clues(steps) | dict.fromkeys(safe, Mark.SAFE)
    return [Page(title, text, ink, marks, "Why?"), *_step_pages(steps)]


def _clues(steps: Sequence[Step]) -> dict[Cell, Mark]:
    return {cell: Mark.CLUE for step in steps for cell in step.clues}


def _cite(position: Position, steps: Sequence[Step]) -> str:
    numbers = [position.cells[cell] for cell in _clues(steps)]
    total = any(step.uses_count for step in steps)
    if not numbers:
        return "The mine count proves"
    if len(numbers) == 1 and not total:
        return f"The lit {numbers[0]} proves"
    return f"The lit number{'s' * (len(numbers) > 1)}{' and the mine count' * total} prove"


def _step_pages(steps: Sequence[Step]) -> list[Page]:
    pages, known = [], dict[Cell, Mark]()
    for number, step in enumerate(steps, 1):
        cells, sign, what = (step.safe, "✓", "safe") if step.safe else (step.mines, "✕", "")
        title = f"The {sign} cells are {what or 'mines'}."
        if len(cells) == 1:
            title = f"The {sign} cell is {what or 'a mine'}."
        marks = known | _clues([step])
        marks |= dict.fromkeys(step.safe, Mark.SAFE) | dict.fromkeys(step.mines, Mark.MINE)
        place = f"Step {number} of {len(steps)}: " * (len(steps) > 1)
        pages.append(Page(place + title, step.text, "safe" if step.safe else "danger", marks))
        known |= dict.fromkeys(step.safe, Mark.KNOWN_SAFE)
        known |= dict.fromkeys(step.mines, Mark.KNOWN_MINE)
    return pages
