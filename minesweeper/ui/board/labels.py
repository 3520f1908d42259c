"""Finds where a label hides least: on or beside the cells that it is about."""

from collections.abc import Callable, Collection, Iterator
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from ...engine import Cell
from ..geometry import Rect, Vector2

NEEDED = 1000  # the weight of what a proof uses, so that a label would rather go anywhere else

_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
_REACH = 2  # cells, from a group to the furthest middle of its label
_BESIDE_COST, _LINE_COST = 2, 1.5  # of a label that needs a line, and of that line by the cell


class PlacedLabel(NamedTuple):
    """A label's place in pixels, and the point on its cells' edge where its line ends."""

    rect: Rect
    end: Vector2 | None  # None if it lies on its cells


class Labels:
    """Places the labels of one page. `weigh` says how bad it is to hide a cell."""

    def __init__(
        self, rect_of: Callable[[Cell], Rect], weigh: Callable[[Cell], float], room: Rect
    ) -> None:
        self._rect_of, self._weigh, self.room = rect_of, weigh, room
        self._origin = rect_of((0, 0))
        self.taken: list[Rect] = []  # by badges and earlier labels

    def place(self, pill: Rect, cells: Collection[Cell], blank: Collection[Cell]) -> PlacedLabel:
        """Find the best place for a label of this size: on the `blank` cells, or tied to `cells`.

        On them it goes to their middle, and so does not seem to be about just some.
        """
        size = self._origin.w
        targets = [self._rect_of(cell).inflate(-size / 8, -size / 8) for cell in cells]
        middle = sum((Vector2(each.center) for each in targets), Vector2()) / len(targets)

        def rated(rect: Rect) -> tuple[float, PlacedLabel]:
            centre = Vector2(rect.center)
            away = 0.1 * centre.distance_to(middle) / size
            under = {self._cell_at(*centre + corner) for corner in product((-2, 2), repeat=2)}
            if under.issubset(blank):
                cost = self._covering_cost(rect, blank) + 0.03 * (len(under) == 1)
                return cost + away, PlacedLabel(rect, None)
            end = min((_nearest(each, centre) for each in targets), key=centre.distance_to)
            cost = _BESIDE_COST + self._covering_cost(rect, ()) + self._line_cost(rect, end)
            return cost + away, PlacedLabel(rect, end)

        return min(map(rated, self._places(pill, cells)), key=itemgetter(0))[1]

    def _places(self, pill: Rect, cells: Collection[Cell]) -> Iterator[Rect]:
        """Yield the label at each half cell around a group, moved into the room if need be."""
        near = range(-2 * _REACH, 2 * _REACH + 1)
        halves = {(2 * r + a, 2 * c + b) for r, c in cells for a, b in product(near, near)}
        for row, col in sorted(halves):
            centre = self._origin.center + Vector2(col, row) * self._origin.w / 2
            yield pill.move_to(center=centre).clamp(self.room)

    def _cell_at(self, x: float, y: float) -> Cell:
        size = self._origin.w
        return int((y - self._origin.y) // size), int((x - self._origin.x) // size)

    def _covering_cost(self, place: Rect, blank: Collection[Cell]) -> float:
        """How bad a label at `place` would be, by the cells and the other labels under it."""
        size = self._origin.w
        inset = size / 3 if blank else size / 12  # one on its own cells may overhang a little
        (top, left), (bottom, right) = (
            self._cell_at(*at) for at in (place.topleft, place.bottomright)
        )
        under = [(NEEDED * 1.0, each) for each in self.taken] + [
            (weight, self._rect_of(cell).inflate(-inset, -inset))
            for cell in product(range(top, bottom + 1), range(left, right + 1))
            if cell not in blank and (weight := self._weigh(cell))
        ]
        overlaps = ((weight, place.clip(other)) for weight, other in under)
        return sum(weight * (0.1 + part.w * part.h / size**2) for weight, part in overlaps if part)

    def _line_cost(self, label: Rect, end: Vector2) -> float:
        """How bad a label's line would be, by its length and by what it crosses on its way."""
        start = _nearest(label, end)
        length = start.distance_to(end) / self._origin.w
        steps = int(4 * length)
        points = [start + (end - start) * n / steps for n in range(steps)]
        crossed = {self._cell_at(*point) for point in points} - {self._cell_at(*end)}
        labels = sum(any(map(each.collidepoint, points)) for each in self.taken)
        hidden = sum(min(self._weigh(cell), 30) for cell in crossed) + 30 * labels
        # With no line at all, the label would hide the dot at its end.
        return _LINE_COST * abs(length - 0.2) + hidden / 3


def _nearest(rect: Rect, point: Vector2) -> Vector2:
    """The point of `rect` that is nearest to another."""
    return Vector2(
        min(max(point.x, rect.left), rect.right), min(max(point.y, rect.top), rect.bottom)
    )


def connected_parts(cells: Collection[Cell]) -> list[list[Cell]]:
    """Split `cells` into parts whose cells are joined side to side."""
    parts: list[list[Cell]] = []
    for row, col in cells:
        near = {(row + down, col + across) for down, across in _SIDES}
        joined = [cell for part in parts if near.intersection(part) for cell in part]
        parts = [*(part for part in parts if near.isdisjoint(part)), [*joined, (row, col)]]
    return parts
