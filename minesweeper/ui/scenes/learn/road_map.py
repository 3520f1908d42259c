"""The road as a winding line, with a button at each stop."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, cos, pi, sin

from ....learn.road import Goal, Road, State, Stop, stops
from ....text import tr, trc
from ...draw import CLEAR, NOTE, Canvas, Ink, Viewport
from ...geometry import FRect, Vector2
from ...widgets import Art, Box, Call, Children, Column, Control, Paragraph, Placer, Widget, flat

_SIGN = 84  # the height of the room for a stop's sign
_ROW = 150  # the least height of a row of stops
_DOT = 16  # from one dot to the next, where the road is still ahead


def road_map(road: Road, columns: int, choose: Callable[[Stop], object]) -> Widget:
    """Return the road in rows of so many stops, which run right and left by turns."""
    controls = [_stop(stop, road.state_of(stop), choose) for stop in stops()]
    travelled = stops().index(road.next) if road.next else len(controls)
    placer = Placer(Call(_place, controls, columns, travelled))
    return Box(placer, height=ceil(len(controls) / columns) * _ROW, grow=1)


def _stop(stop: Stop, state: State, choose: Callable[[Stop], object]) -> Control:
    is_goal, title = isinstance(stop, Goal), tr(stop.title)
    ink: Ink = "quiet" if state is State.AHEAD else "text"
    name = Paragraph(
        title, NOTE, ink, "Bold" if is_goal or state is State.NEXT else "Regular", "centre"
    )
    content = Column(Art(Call(_draw_sign, is_goal, state), height=_SIGN), Box(name, grow=1))
    words = {
        State.DONE: trc("of a lesson", "Done"),
        State.PASSED: tr("Passed"),
        State.NEXT: tr("Next"),
        State.AHEAD: tr("Not yet"),
    }
    return Control(
        f"stop.{stop.name}", title, Call(choose, stop), content, flat, state=words[state]
    )


def _place(
    controls: Sequence[Control], columns: int, travelled: int, ui: Viewport, area: FRect
) -> Children:
    """Place the line and then the stops, in the order of the road, which Tab follows."""
    inner = area.inflate(-0.2 * area.w / columns, 0)  # room for the bends
    width, height = inner.w / columns, inner.h / ceil(len(controls) / columns)
    places = []
    for row, step in (divmod(number, columns) for number in range(len(controls))):
        col = columns - 1 - step if row % 2 else step
        places.append(
            FRect(inner.x + col * width, inner.y + (row + 0.5) * height - _ROW / 2, width, _ROW)
        )
    points = [(each.centerx, each.y + _SIGN / 2) for each in places]
    yield Art(Call(_draw_line, points, travelled, 0.56 * width)), area
    yield from zip(controls, places, strict=True)


def _draw_line(
    points: Sequence[tuple[float, float]], travelled: int, bend: float, ui: Canvas, area: FRect
) -> None:
    """Draw the road through these points: solid for so many stretches, and then dotted."""
    for number, (start, end) in enumerate(pairwise(map(Vector2, points))):
        path = [start, end]
        if start.y != end.y:  # half of a rounded square, which goes round the stop's name
            out, middle = bend if start.x > area.centerx else -bend, (start + end) / 2
            turns = (pi * step / 24 for step in range(25))
            path = [
                middle + Vector2(out * _bulged(sin(t)), (start.y - middle.y) * _bulged(cos(t)))
                for t in turns
            ]
        if number < travelled:
            ui.line(path, "safe", 5)
            continue
        past = 0.0
        for one, other in pairwise(path):
            length = one.distance_to(other)
            for at in range(ceil(past / _DOT) * _DOT, ceil(past + length), _DOT):
                ui.disc(one + (other - one) * (at - past) / length, 2.5, "quiet")
            past += length


def _bulged(value: float) -> float:
    return float(abs(value) ** 0.6) * (1 if value > 0 else -1)


def _draw_sign(is_goal: bool, state: State, ui: Canvas, area: FRect) -> None:
    """Draw a stop: a flag for a goal, and for a lesson a disc that has a tick once it is done."""
    centre, radius = area.center, 35 if is_goal else 26
    if state is State.NEXT:
        ui.disc(centre, 42, ui.theme["accent"].faded(0.28))
    inks: dict[State, Ink] = {State.NEXT: "accent", State.AHEAD: "quiet"}
    ink, ring = inks.get(state, "safe"), FRect(0, 0, 2 * radius, 2 * radius).move_to(center=centre)
    is_filled = state is State.DONE or (state is State.NEXT and not is_goal)
    ui.pill(
        ring,
        ink if is_filled else "button",
        CLEAR if is_filled else ink,
        2 if state is State.AHEAD else 4,
    )
    if is_goal:
        ui.icon("flag", centre, 38, "on_safe" if is_filled else "danger")
    elif state is State.DONE:
        ui.icon("check", centre, 30, "on_safe")
