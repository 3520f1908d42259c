"""Builds SVG markup as strings."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

Point = tuple[float, float]


@dataclass(frozen=True)
class Gradient:
    kind: str
    geometry: str
    stops: tuple[tuple[float, str], ...]

    @property
    def name(self) -> str:
        return "g" + sha256(repr(self).encode()).hexdigest()[:12]

    def __str__(self) -> str:
        return f"url(#{self.name})"

    def definition(self) -> str:
        stops = "".join(f'<stop offset="{at}" stop-color="{c}"/>' for at, c in self.stops)
        return f'<{self.kind} id="{self.name}" {self.geometry}>{stops}</{self.kind}>'


Paint = str | Gradient


def linear(*colours: str, towards: Point = (0, 1)) -> Gradient:
    """Evenly spaced colours across a shape, from top to bottom by default."""
    geometry = f'x2="{towards[0]}" y2="{towards[1]}"'
    return Gradient("linearGradient", geometry, _spaced(colours))


def radial(*colours: str, centre: Point = (0.5, 0.5), radius: float = 0.5) -> Gradient:
    geometry = f'cx="{centre[0]}" cy="{centre[1]}" r="{radius}"'
    return Gradient("radialGradient", geometry, _spaced(colours))


def _spaced(colours: tuple[str, ...]) -> tuple[tuple[float, str], ...]:
    return tuple((i / (len(colours) - 1), colour) for i, colour in enumerate(colours))


def tag(name: str, *children: str, **attributes: Paint | float) -> str:
    """An element, preceded by the definitions of the gradients it uses."""
    gradients = "".join(v.definition() for v in attributes.values() if isinstance(v, Gradient))
    pairs = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"{gradients}<{name} {pairs}>{''.join(children)}</{name}>"


def group(*children: str, **attributes: Paint | float) -> str:
    return tag("g", *children, **attributes)


def place(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    return group(*children, transform=f"translate({x} {y}) rotate({turn}) scale({scale})")


def clipped(outline: str, *children: str) -> str:
    name = "c" + sha256(outline.encode()).hexdigest()[:12]
    return tag("clipPath", outline, id=name) + group(*children, clip_path=f"url(#{name})")


def rect(x: float, y: float, width: float, height: float, fill: Paint, corner: float = 0) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, rx=corner, fill=fill)


def ellipse(x: float, y: float, rx: float, ry: float, fill: Paint) -> str:
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill)


def circle(x: float, y: float, radius: float, fill: Paint) -> str:
    return ellipse(x, y, radius, radius, fill)


def ring(x: float, y: float, radius: float, colour: Paint, width: float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill="none", stroke=colour, stroke_width=width)


def shape(path: str, fill: Paint) -> str:
    return tag("path", d=path, fill=fill)


def line(path: str, colour: Paint, width: float, fill: Paint = "none") -> str:
    """A stroke with round ends and corners."""
    stroke = tag("path", d=path, fill=fill, stroke=colour, stroke_width=width)
    return group(stroke, stroke_linecap="round", stroke_linejoin="round")


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines through the points."""
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)
