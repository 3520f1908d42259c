"""Rectangles, which behave as pygame's do so long as no size is negative."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import add
from typing import Any, Generic, Self, TypeVar

from .vector import Point

Number = TypeVar("Number", int, float)


def _flat(arguments: Sequence[Any]) -> Sequence[float]:
    """Return the numbers of arguments such as `1, 2, 3, 4`, `(1, 2), (3, 4)` or `(1, 2, 3, 4)`."""
    if len(arguments) == 1:
        return tuple(arguments[0])
    return [*arguments[0], *arguments[1]] if hasattr(arguments[0], "__len__") else arguments


class _Edge:
    """A coordinate that lies one or two half-lengths along a side. Setting it moves the whole."""

    def __init__(self, axis: int, halves: int) -> None:
        self._axis, self._halves = axis, halves

    def __get__(self, rect: "_Rect[Number]", _: object) -> Number:
        return rect.values[self._axis] + self._offset(rect)

    def __set__(self, rect: "_Rect[Any]", value: float) -> None:
        rect.values[self._axis] = rect.number(value) - self._offset(rect)

    def _offset(self, rect: "_Rect[Number]") -> Number:
        return rect.number(rect.values[self._axis + 2] * self._halves / 2)


class _Value:
    """One of the four numbers that a rectangle holds."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __get__(self, rect: "_Rect[Number]", _: object) -> Number:
        return rect.values[self._index]

    def __set__(self, rect: "_Rect[Any]", value: float) -> None:
        rect.values[self._index] = rect.number(value)


class _Pair:
    """Two coordinates as one, such as a corner."""

    def __init__(self, across: _Edge | _Value, down: _Edge | _Value) -> None:
        self._across, self._down = across, down

    def __get__(self, rect: "_Rect[Number]", _: object) -> tuple[Number, Number]:
        return self._across.__get__(rect, None), self._down.__get__(rect, None)

    def __set__(self, rect: "_Rect[Any]", pair: Point) -> None:
        self._across.__set__(rect, pair[0])
        self._down.__set__(rect, pair[1])


class _Rect(Generic[Number]):
    """What `Rect` and `FRect` share. Every number that goes in is converted by `number`."""

    __slots__ = ("values",)
    number: Callable[[float], Number]

    x = left = _Value(0)
    y = top = _Value(1)
    w, h = _Value(2), _Value(3)
    centerx, right, centery, bottom = _Edge(0, 1), _Edge(0, 2), _Edge(1, 1), _Edge(1, 2)
    size, center, midbottom = _Pair(w, h), _Pair(centerx, centery), _Pair(centerx, bottom)
    topleft, topright = _Pair(left, top), _Pair(right, top)
    bottomleft, bottomright = _Pair(left, bottom), _Pair(right, bottom)

    def __init__(self, *arguments: "float | Point | _Rect[Any]") -> None:
        self.values: list[Number] = list(map(self.number, _flat(arguments)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(self)}"

    def __iter__(self) -> Iterator[Number]:
        return iter(self.values)

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> Number:
        return self.values[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Rect) and self.values == other.values

    def __bool__(self) -> bool:
        """Whether it has an area."""
        return bool(self.values[2] and self.values[3])

    def copy(self) -> Self:
        return type(self)(self.values)

    def move_to(self, **places: float | Point) -> Self:
        """Return a copy with these attributes set, in order."""
        moved = self.copy()
        for name, value in places.items():
            setattr(moved, name, value)
        return moved

    def move(self, *by: float | Point) -> Self:
        (x, y, w, h), (across, down) = self.values, map(self.number, _flat(by))
        return type(self)((x + across, y + down, w, h))

    def inflate(self, *by: float | Point) -> Self:
        """Return a copy that is this much wider and higher, about the same centre."""
        (x, y, w, h), number = self.values, self.number
        wider, higher = map(number, _flat(by))
        return type(self)((x - number(wider / 2), y - number(higher / 2), w + wider, h + higher))

    def inflate_ip(self, *by: float | Point) -> None:
        """Inflate it in place."""
        self.values = self.inflate(*by).values

    def clip(self, other: Self) -> Self:
        """Return the part that is also in `other`. If there is none, that has no size."""
        (x, y, w, h), (a, b, c, d) = self.values, other.values
        left, top = max(x, a), max(y, b)
        width, height = min(x + w, a + c) - left, min(y + h, b + d) - top
        return type(self)((left, top, width, height) if width > 0 < height else (x, y, 0, 0))

    def clamp(self, other: Self) -> Self:
        """Return a copy that is moved inside `other`, or centred on it where it is too large."""
        moved = self.copy()
        moved.x = min(max(self.x, other.x), other.right - self.w)
        moved.y = min(max(self.y, other.y), other.bottom - self.h)
        if self.w >= other.w:
            moved.centerx = other.centerx
        if self.h >= other.h:
            moved.centery = other.centery
        return moved

    def union(self, other: Self) -> Self:
        return self.unionall([other])

    def unionall(self, others: Sequence[Self]) -> Self:
        """Return the smallest rectangle that holds this one and all the others."""
        xs, ys, widths, heights = zip(self, *others, strict=True)
        left, top = min(xs), min(ys)
        right, bottom = max(map(add, xs, widths)), max(map(add, ys, heights))
        return type(self)((left, top, right - left, bottom - top))

    def contains(self, other: Self) -> bool:
        inside = other.right <= self.right and other.bottom <= self.bottom
        return inside and self.collidepoint(other.topleft)

    def collidepoint(self, point: Point) -> bool:
        """Whether the point is inside. The right and bottom edges are not."""
        x, y, w, h = self.values
        return x <= self.number(point[0]) < x + w and y <= self.number(point[1]) < y + h

    def colliderect(self, other: Self) -> bool:
        return bool(self.collidelistall([other]))

    def collidelist(self, others: Sequence[Self]) -> int:
        """Return the index of the first that overlaps this one, or −1."""
        return next(iter(self.collidelistall(others)), -1)

    def collidelistall(self, others: Sequence[Iterable[Number]]) -> list[int]:
        """Return the indexes of all that overlap this one."""
        left, top, right, bottom = self.x, self.y, self.right, self.bottom
        return [
            index
            for index, (x, y, w, h) in enumerate(others if self else ())
            if x < right and y < bottom and x + w > left and y + h > top and w and h
        ]


class Rect(_Rect[int]):
    """A rectangle of whole pixels. Fractions are cut off."""

    __slots__ = ()
    number = staticmethod(int)


class FRect(_Rect[float]):
    """A rectangle whose numbers may have fractions."""

    __slots__ = ()
    number = staticmethod(float)
