"""What a turned board looks like: its rows are the screen's columns, and its columns the rows.

That is a reflection in the diagonal, so doing it twice gives back what there was.
"""

from collections.abc import Mapping
from typing import TypeVar

from ...engine import Cell
from ...play.findings import Page
from ...solver.proof.beats import Beat

T = TypeVar("T")


def turned_page(page: Page) -> Page:
    """Return a page of the coach's with all that it draws turned. Its finding is as it was."""
    return page._replace(
        marks=_turned_keys(page.marks),
        lit=list(map(_turned, page.lit)),
        ring=page.ring and _turned(page.ring),
        beat=page.beat and _turned_beat(page.beat),
        odds=None if page.odds is None else page.odds.T,
        stage=list(map(_turned, page.stage)),
        spared=list(map(_turned, page.spared)),
        callouts=[each._replace(cells=list(map(_turned, each.cells))) for each in page.callouts],
    )


def _turned_beat(beat: Beat) -> Beat:
    return beat._replace(
        numbers=tuple(each._replace(cell=_turned(each.cell)) for each in beat.numbers),
        groups=tuple(each._replace(cells=tuple(map(_turned, each.cells))) for each in beat.groups),
        gives=_turned_keys(beat.gives),
        suppositions=tuple(each._replace(cell=_turned(each.cell)) for each in beat.suppositions),
        supposed=_turned_keys(beat.supposed),
    )


def _turned_keys(marks: Mapping[Cell, T]) -> dict[Cell, T]:
    return {_turned(cell): mark for cell, mark in marks.items()}


def _turned(cell: Cell) -> Cell:
    return cell[1], cell[0]
