"""A vector in the plane, which behaves as pygame's does."""

from collections.abc import Iterator, Sequence
from math import cos, hypot, radians, sin
from typing import overload


class Vector2:
    """A point or an offset, from an x and a y or from a pair. `*` of two is their dot product."""

    __slots__ = "x", "y"

    def __init__(self, x: "float | Point" = 0, y: float = 0) -> None:
        self.x, self.y = map(float, (x, y) if isinstance(x, int | float) else x)

    def __repr__(self) -> str:
        return f"Vector2({self.x:g}, {self.y:g})"

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, axis: int) -> float:
        return (self.x, self.y)[axis]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector2 | tuple) and tuple(self) == tuple(other)

    def __bool__(self) -> bool:
        return bool(self.x or self.y)

    def __add__(self, other: "Point") -> "Vector2":
        return Vector2(self.x + other[0], self.y + other[1])

    __radd__ = __add__

    def __sub__(self, other: "Point") -> "Vector2":
        return Vector2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: "Point") -> "Vector2":
        return Vector2(other) - self

    @overload
    def __mul__(self, other: float) -> "Vector2": ...
    @overload
    def __mul__(self, other: "Vector2") -> float: ...
    def __mul__(self, other: "float | Vector2") -> "Vector2 | float":
        if isinstance(other, Vector2):
            return self.x * other.x + self.y * other.y
        return Vector2(float(self.x * other), self.y * other)

    def __rmul__(self, factor: float) -> "Vector2":
        return self * factor

    def __truediv__(self, divisor: float) -> "Vector2":
        return self * (1 / divisor)

    @property
    def yx(self) -> "Vector2":
        """The vector with its x and y swapped."""
        return Vector2(self.y, self.x)

    def length(self) -> float:
        return hypot(self.x, self.y)

    def distance_to(self, other: "Point") -> float:
        return (self - other).length()

    def cross(self, other: "Point") -> float:
        return self.x * other[1] - self.y * other[0]

    def rotate(self, degrees: float) -> "Vector2":
        """Return the vector turned from the x axis towards the y axis."""
        c, s = cos(radians(degrees)), sin(radians(degrees))
        return Vector2(c * self.x - s * self.y, s * self.x + c * self.y)


Point = Sequence[float] | Vector2
