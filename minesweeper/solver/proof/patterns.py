"""What players call a step of two numbers."""

from ..numbering import Bitboard, Spot
from .beats import Technique
from .clues import Clue, Clues, Deduction, Known, by_two, scope

_BY_NEEDS = {(1, 1): Technique.ONE_ONE, (2, 1): Technique.ONE_TWO}
_ROWS = {(1, 2, 1): Technique.ONE_TWO_ONE, (1, 2, 2, 1): Technique.ONE_TWO_TWO_ONE}


def pattern(more: Clue, fewer: Clue, known: Known, board: Clues) -> Deduction:
    """The step of a pair that `by_two` holds for; or if it is half of a row, of the whole row."""
    needs = known.need(more).mines, known.need(fewer).mines
    clues: tuple[Clue, ...] = (fewer, more)
    technique, gives = _BY_NEEDS.get(needs, Technique.PAIR), by_two(more, fewer, known)
    stride, along = board.numbering.stride, more.spot - fewer.spot
    if across := {1: stride, stride: 1}.get(abs(along)):
        beyond = _three(fewer.spot - along, across)
        if needs == (1, 1) and gives.safe & beyond == beyond:
            technique = Technique.HOLE
        for row_needs, name in _ROWS.items() if needs == (2, 1) else ():
            spots = [fewer.spot + index * along for index in range(len(row_needs))]
            row = tuple(board.at[spot] for spot in spots if spot in board.at)
            fits = tuple(known.need(clue).mines for clue in row) == row_needs
            if fits and _along_a_wall(row, along, across, known):
                technique, clues = name, tuple(sorted(row))
                mines = gives.mines | by_two(row[-2], row[-1], known).mines
                gives = Known(scope(row) & ~(known.cells | mines), mines)
    return Deduction(technique, clues, gives, scope(clues) & known.cells)


def _along_a_wall(row: tuple[Clue, ...], along: int, across: int, known: Known) -> bool:
    return any(
        not any(known.need(clue).cells & ~_three(clue.spot + side, along) for clue in row)
        for side in (across, -across)
    )


def _three(middle: Spot, step: int) -> Bitboard:
    return 1 << middle - step | 1 << middle | 1 << middle + step
