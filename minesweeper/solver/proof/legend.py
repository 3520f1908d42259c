"""What a beat draws, by row and column, for a reader who has no picture."""

from collections.abc import Callable, Iterable, Iterator

from ...engine import Cell
from ...text import listed, tr, translatable, trn
from .beats import Beat, Bound, Group, Idea, Number

_PAIR_LINES = (
    translatable("Solid group, of {number}: {group}"),
    translatable("Dotted group, of {number}: {group}"),
)


def places(cells: Iterable[Cell]) -> str:
    """Cells as text, such as "(0, 1) (0, 2)"."""
    return " ".join(map(str, cells))


def legend(beat: Beat, name: Callable[[Iterable[Cell]], str] = places) -> Iterator[str]:
    """Yield a line of text for each thing that a beat draws. `name` words a list of cells."""

    def at(number: Number) -> str:
        """A number and its place in words, such as "the 2 at (0, 1)"."""
        return tr("the {number} at {cell}", number=number.value, cell=name([number.cell]))

    if beat.opens:
        yield tr("Supposed: {cell}", cell=name([beat.suppositions[-1].cell]))
    if beat.numbers and not (beat.groups or beat.has_many_numbers):
        yield tr("Boxed: {numbers}", numbers=listed(map(at, beat.numbers)))
    # A sum's groups have each had a beat of their own, and all the undecided cells need no list.
    first = len(beat.groups) - beat.adds if beat.is_sum or beat.idea is Idea.LEFT else 0
    for index, group in enumerate(beat.groups[first:], first):
        mines = _group_words(group, name(group.cells))
        if index == len(beat.numbers):
            yield tr("Other cells: {group}", group=mines)
        else:
            line = (
                _PAIR_LINES[index] if beat.is_pair else translatable("Group of {number}: {group}")
            )
            yield tr(line, number=at(beat.numbers[index]), group=mines)
    would_be = beat.gives if beat.suppositions else {}
    for marks, mine, line in (
        (would_be, True, translatable("Would be mines: {cells}")),
        (would_be, False, translatable("Would be safe: {cells}")),
        (beat.proves, True, translatable("Mines: {cells}")),
        (beat.proves, False, translatable("Safe (✓): {cells}")),
    ):
        if cells := [cell for cell in marks if marks[cell] is mine]:
            yield tr(line, cells=name(cells))


def _group_words(group: Group, cells: str) -> str:
    """What a group holds, in words, such as "at least 2 mines in" these cells."""
    count = group.mines
    if group.bound is Bound.AT_LEAST:
        return trn(
            "at least {count} mine in {cells}",
            "at least {count} mines in {cells}",
            count,
            cells=cells,
        )
    if group.bound is Bound.AT_MOST:
        return trn(
            "at most {count} mine in {cells}",
            "at most {count} mines in {cells}",
            count,
            cells=cells,
        )
    return trn("{count} mine in {cells}", "{count} mines in {cells}", count, cells=cells)
